//! `rename`.

use std::fs;

use crate::project::{Project, SCAL, script};

/// A file in each language that prints `rest` after the base, and has the old words elsewhere.
fn seven_files(rest: &str) -> [(&'static str, String); 7] {
    [
        (
            "a.js",
            script(&[&format!("'%s{rest}%d', pkg, len")])
                + "// '::builtin:get:len='\nuse( 'builtin' );\n",
        ),
        (
            "a.c",
            format!(
                "\u{FEFF}#define NAME \"scal\"\r\nvoid f() {{ printf( \"# c::%s{rest}%d\\n\", NAME, len ); }}\r\n"
            ),
        ),
        (
            "a.cpp",
            format!(
                "void f() {{ std::cout << \"# cpp::scal{rest}\" << std::get<0>( len ) << std::endl; }}\n"
            ),
        ),
        ("a.f90", format!("print '(A,I0)', '# fortran::scal{rest}', len\nend\n")),
        (
            "a.py",
            format!(
                "def f(name):\n    print('# python::scal' + name)\nf('{rest}' + str(g(1,len=2)))\n"
            ),
        ),
        ("a.jl", format!("println(\"# julia::scal{rest}$(len)\")\n")),
        ("a.R", format!("cat( paste0( '# r::scal{rest}', len, '\\n' ) )\n")),
    ]
}

#[test]
fn every_role_in_every_language() {
    let project = Project::package();
    seven_files("::builtin:get:len=").iter().for_each(|it| drop(project.benchmark(it.0, &it.1)));
    for (arguments, rest) in [
        (["facet", "builtin", "built-in"], "::built-in:get:len="),
        (["method", "get", "at"], "::built-in:at:len="),
        (["parameter", "len", "size"], "::built-in:at:size="),
    ] {
        let run = project.run(&[&["rename"], &arguments[..]].concat());
        assert!(
            run.code == 0 && run.stderr.ends_with("7 names, in 7 files of 1 package.\n"),
            "{}",
            run.stderr
        );
        for (name, text) in seven_files(rest) {
            assert_eq!(project.read(&format!("{SCAL}/benchmark/{name}")), text);
        }
    }
}

#[test]
fn diff_changes_nothing_and_gives_a_patch() {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&["'%s::a', pkg"]));
    let run = project.run(&["rename", "facet", "a", "b", "--diff"]);
    assert_eq!((run.code, project.read(&path)), (1, script(&["'%s::a', pkg"])));
    project.start_repository();
    project.command("git").arg("apply").write_stdin(run.stdout).assert().success();
    assert_eq!(project.read(&path), script(&["'%s::b', pkg"]));
}

#[test]
fn a_named_file_stands_for_its_package() {
    let project = Project::package();
    let texts = |word| [1, 2, 3].map(|n| script(&[&format!("'%s::{word}:n={n}', pkg")]));
    let paths = ["benchmark/a.js", "benchmark/b.js", "tools/c.js"].map(|it| format!("{SCAL}/{it}"));
    paths.iter().zip(texts("a")).for_each(|(path, text)| project.write(path, text));
    project.write("other/bench.js", "bench( 'p::a', f );");
    assert_eq!(project.run(&["rename", "facet", "a", "b", &paths[0], &paths[2]]).code, 0);
    assert_eq!(paths.map(|path| project.read(&path)), texts("b"));
    assert_eq!(project.read("other/bench.js"), "bench( 'p::a', f );");
}

/// Renames `a` to `b` in a package that has `bench.js` with `own`, and one more file. Gives the
/// reason if it refuses, after checking that nothing changed there and another package did.
fn refusal(role: &str, own: &str, (name, text): (&str, &str)) -> Option<String> {
    let project = Project::new();
    let own = format!("bench( 'own{own}', f );");
    project.write("p/package.json", r#"{ "name": "p" }"#);
    project.write("p/bench.js", &own);
    project.write(&format!("p/benchmark/{name}"), text);
    project.write("q/bench.js", "bench( 'q::a:a:a=1', f );");
    let run = project.run(&["rename", role, "a", "b"]);
    assert!(project.read("q/bench.js").replace("bench", "").contains('b'));
    let reason = run.stderr.lines().find_map(|it| it.strip_prefix("error: p: not renamed: "));
    assert_eq!(run.code, if reason.is_some() { 2 } else { 0 }, "{}", run.stderr);
    if reason.is_some() {
        assert_eq!(project.read("p/bench.js"), own);
        assert_eq!(project.read(&format!("p/benchmark/{name}")), text);
    }
    reason.map(str::to_owned)
}

#[test]
fn a_package_that_cannot_change_wholly_is_named_with_the_reason() {
    let reasons = [
        ("z.js", "bench( 'own::b', f );"),
        ("z.js", "bench( 'z::a,b', f );"),
        ("z.py", "KIND = 'a'\nprint('# python::z::' + KIND)\nrun(KIND)\n"),
        ("z.js", "\0"),
    ];
    insta::assert_snapshot!(reasons.map(|it| refusal("facet", "::a", it).unwrap()).join("\n"), @"
    the benchmarks at bench.js:1 and benchmark/z.js:1 would have the same name
    the name at benchmark/z.js:1 already has a facet `b`
    the name at benchmark/z.py:2 takes `a` from a string that other code reads too
    benchmark/z.js may have `a` too, but the file is binary, or UTF-16; source must be UTF-8 text
    ");
}

#[test]
fn it_refuses_what_it_cannot_see_through() {
    let reasons = [
        ("facet", "::a", ("z.js", "\nbench( 'z::' + kind(), f );")),
        ("facet", "::a", ("z.js", "bench( pkg + rest(), f );")),
        ("facet", "::a", ("z.js", "bench( name(), f );")),
        ("facet", "::a", ("z.c", "#include \"z.h\"\nvoid f() { printf( \"# c::%s\\n\", NAME ); }")),
        ("facet", "", ("z.js", "bench( 'z::' + pick( 'a', 'c' ), f );")),
        ("facet", "", ("names.js", "module.exports = [ '::a' ];")),
        ("method", ":a", ("z.js", "bench( 'z:' + member(), f );")),
        ("parameter", ":a=1", ("z.py", "print('# python::z:' + options())")),
        ("parameter", ":a=1", ("z.js", "bench( 'z:n=' + n() + more(), f );")),
        ("parameter", "", ("z.js", "bench( 'z:n=' + pick( '1', '1,a=2' ), f );")),
    ];
    let reasons = reasons.map(|(role, own, file)| refusal(role, own, file).expect(file.1));
    insta::assert_snapshot!(reasons.join("\n"), @"
    the name at benchmark/z.js:2 has the unknown part `{kind()}`, which may hold `a` too
    the name at benchmark/z.js:1 has the unknown part `{pkg + rest()}`, which may hold `a` too
    the name at benchmark/z.js:1 has the unknown part `{name()}`, which may hold `a` too
    the name at benchmark/z.c:2 has the unknown part `{NAME}`, which may hold `a` too
    the name at benchmark/z.js:1 has the unknown part `{pick( 'a', 'c' )}`, which may hold `a` too
    the string at benchmark/names.js:1 has `a` and may be part of a name that is not known
    the name at benchmark/z.js:1 has the unknown part `{member()}`, which may hold `a` too
    the name at benchmark/z.py:1 has the unknown part `{options()}`, which may hold `a` too
    the name at benchmark/z.js:1 has the unknown part `{n()}{more()}`, which may hold `a` too
    the string at benchmark/z.js:1 has `a` and may be part of a name that is not known
    ");
}

#[test]
fn an_unknown_part_that_cannot_be_the_word_is_no_obstacle() {
    for (role, own, text) in [
        ("facet", "", "bench( 'z::' + kind(), f ); // 'a'"),
        ("facet", "::a", "bench( pkg + ':n=' + n(), f );"),
        ("facet", "::a", "bench( 'z::' + n() + 'd', f );"),
        ("parameter", ":a=1", "bench( 'z::' + kind() + ':size=' + n() + 'x' + m(), f );"),
        ("parameter", ":a=1", "bench( 'z:n=' + n(), f );\n// bench( 'z:n=1,a=2', f );"),
    ] {
        assert_eq!(refusal(role, own, ("z.js", text)), None, "{text}");
    }
}

#[test]
fn a_read_only_file_keeps_its_package_as_it_is() {
    let project = Project::package();
    let first = project.benchmark("a.js", script(&["'%s::a:n=1', pkg"]));
    let second = project.path(&project.benchmark("b.js", script(&["'%s::a:n=2', pkg"])));
    let mut permissions = fs::metadata(&second).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&second, permissions).unwrap();
    let run = project.run(&["rename", "facet", "a", "b"]);
    assert!(run.code == 2 && run.stderr.contains("b.js cannot be written: the file is read-only"));
    assert_eq!(project.read(&first), script(&["'%s::a:n=1', pkg"]));
    assert_eq!(fs::read_dir(second.parent().unwrap()).unwrap().count(), 2);
}

#[test]
fn bad_arguments_change_nothing() {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&["'%s::a', pkg"]));
    for (arguments, code, message) in [
        (&["facet", "a", "b,c"][..], 2, "`,` is reserved"),
        (&["facet", "a", "a"], 2, "are the same"),
        (&["facet", "a", "b", "lib", "typo"], 2, "Nothing was renamed"),
        (&["method", "a", "b"], 0, "No name has the method `a`"),
    ] {
        let run = project.run(&[&["rename"], arguments].concat());
        assert!(run.code == code && run.stderr.contains(message), "{}", run.stderr);
        assert_eq!(project.read(&path), script(&["'%s::a', pkg"]));
    }
}
