//! Which files are read, and what happens to those that cannot be.

use crate::project::{Project, SCAL, script};

const WRONG: &str = "bench( 'a::b::c', f );\n";

#[test]
fn a_walk_takes_benchmarks_and_honours_gitignore() {
    let project = Project::package();
    project.write(".gitignore", "build/\n");
    for path in
        ["benchmark/a.js", "benchmarks/deep/b.js", "bench_c.js", "lib/d.js", "benchmark/build/e.js"]
    {
        project.write(&format!("{SCAL}/{path}"), WRONG.replace("'a", &format!("'{}", path.len())));
    }
    let found =
        ["bench_c.js:1 repeated-facets", "a.js:1 repeated-facets", "b.js:1 repeated-facets"];
    assert_eq!(project.findings(&[]), found);
    assert_eq!(project.findings(&[&format!("{SCAL}/lib/d.js")]), ["d.js:1 repeated-facets"]);
}

#[test]
fn with_no_files_it_says_why() {
    let project = Project::new();
    project.write("README.md", WRONG);
    let run = project.run(&["check"]);
    assert!(run.code == 0 && run.stderr.contains("`include` matched nothing"), "{}", run.stderr);
    let run = project.run(&["check", "README.md"]);
    assert_eq!((run.code, run.stdout.as_str()), (0, ""));
}

#[test]
fn a_bad_file_costs_only_itself() {
    let project = Project::new();
    project.write("benchmark/binary.js", b"bench(\0\x01");
    project.write("benchmark/empty.js", "");
    project.write("benchmark/half.js", "bench( format( '%s:len=");
    project.write("benchmark/large.js", " ".repeat(5 << 20));
    project.write("benchmark/latin.js", b"//\n// caf\xE9\n");
    project.write("benchmark/wrong.js", WRONG);
    let run = project.run(&["check", "--fix"]);
    assert_eq!(run.code, 2);
    insta::assert_snapshot!(run.stderr, @"
    error: benchmark/binary.js: the file is binary, or UTF-16; source must be UTF-8 text
    error: benchmark/large.js: the file is larger than 4 MiB
    error: benchmark/latin.js: the file is not UTF-8 text (see line 2)
    Checked 1 name in 3 files: 1 warning left.
    Could not read or fix 3 files.
    Made 1 fix in 1 file.
    ");
    assert_eq!(project.read("benchmark/wrong.js"), "bench( 'a::b,c', f );\n");
}

#[test]
fn files_as_people_save_them_have_the_same_findings_and_fixes() {
    let plain = [
        ("js", script(&["'%s::len=%d', pkg, n"]) + "// benchname-disable-next-line empty-component\nbench( 'a:', f );\n"),
        ("c", "#define NAME \"scal\"\nprintf( \"# c::%s::len=%d\\n\", NAME, n );\n".to_owned()),
        ("cpp", "#define NAME \"scal\"\nstd::cout << \"# cpp::\" << NAME << \"::len=\" << n << std::endl;\n".to_owned()),
        ("f", "program p\ncharacter(4), parameter :: name = 'scal'\nprint '(A,A,A)', '# fortran::', &\n name, '::len=1'\nend program p\n".to_owned()),
        ("py", "NAME = 'scal'\nif True:\n    print('# python::' + NAME + '::len=1')\n".to_owned()),
        ("jl", "name = \"scal\"\nprintln(\"# julia::$(name)::len=1\")\n".to_owned()),
        ("r", "name <- 'scal'\ncat( paste0( '# r::', name, '::len=1\\n' ) )\n".to_owned()),
    ];
    let variants: [fn(&str) -> String; 6] = [
        str::to_owned,
        |text| format!("\u{FEFF}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.trim_end().to_owned(),
        |text| text.replace("scal", "scä"),
    ];
    for (extension, text) in &plain {
        let line = text.lines().position(|it| it.contains("::len")).unwrap() + 1;
        for (index, vary) in variants.iter().enumerate() {
            let project = Project::package();
            let name = format!(
                "é {index}.{}",
                if index % 2 == 0 { extension.to_uppercase() } else { extension.to_string() }
            );
            let path = project.benchmark(&name, vary(text));
            assert_eq!(project.findings(&[]), [format!("{name}:{line} parameter-in-facets")]);
            assert_eq!(project.findings(&["--fix"]), [""; 0], "{name}");
            assert_eq!(project.read(&path), vary(&text.replace("::len", ":len")));
        }
    }
}

#[test]
fn a_package_json_may_have_a_mark_or_be_broken() {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s::a', pkg"]));
    for (manifest, name) in
        [("\u{FEFF}{\r\n\"name\": \"é\"}", "é::a"), ("{ \"name\": ", "{pkg}::a")]
    {
        project.write(&format!("{SCAL}/package.json"), manifest);
        assert_eq!(project.run(&["list", "--format", "json"]).json()[0]["name"], name);
    }
}

#[test]
fn a_package_json_that_cannot_be_read_is_an_error_if_the_package_has_names() {
    let project = Project::package();
    let manifest = format!("{SCAL}/package.json");
    project.write(&manifest, "{");
    project.benchmark("helper.js", "module.exports = 1;");
    assert_eq!(project.run(&["check"]).code, 0);

    project.benchmark("a.c", "puts( \"# c::scal\" );");
    for (text, cause) in [
        (&b"{\n\"name\": \"a\",\n}"[..], ":3:1: this is not valid JSON: trailing comma"),
        (b"{ \"name\": 1 }", ":1:11: this is not a valid package.json: invalid type"),
        (b"{ \"author\": \"Ren\xE9\" }", ": the file is not UTF-8 text"),
    ] {
        project.write(&manifest, text);
        for command in ["check", "list"] {
            let run = project.run(&[command]);
            assert!(run.stderr.starts_with(&format!("error: {manifest}{cause}")), "{}", run.stderr);
            assert!(run.code == 2 && !run.stderr.contains("no problems"), "{}", run.stderr);
        }
    }
}

/// Beside a name with a method, this makes a rule ask for the methods of the package.
const TIMES_EXPORT: &str = "var scal = require( './../lib' );
function f( b ) { b.tic(); scal( 1 ); b.toc(); }";

#[test]
fn a_module_that_a_rule_needs_and_cannot_read_is_an_error() {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s:ndarray', pkg"]) + TIMES_EXPORT);
    for (text, cause) in [(&b"// caf\xE9"[..], "is not UTF-8"), (b"/\0/\0", "is binary, or UTF-16")]
    {
        project.write(&format!("{SCAL}/lib/index.js"), text);
        let run = project.run(&["check"]);
        let expected = format!("error: {SCAL}/lib/index.js: the file {cause}");
        assert!(run.code == 2 && run.stderr.contains(&expected), "{}", run.stderr);
    }
}

#[test]
fn a_named_file_passes_with_a_note_about_a_sibling_that_cannot_be_read() {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&["'%s', pkg"]));
    let sibling = project.benchmark("b.js", b"// caf\xE9");
    let run = project.run(&["check", &path]);
    let note = format!("Skipped {sibling}: the file is not UTF-8 text (see line 1).\n");
    assert!(run.code == 0 && run.stderr.starts_with(&note), "{}", run.stderr);
}
