use crate::project::{Project, SCAL, script};

#[test]
fn the_nearest_file_applies_and_flags_override_it() {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s:n=1,shape=[1,2]', pkg"]));
    project.write("benchname.toml", "strict = true");
    assert_eq!(project.findings(&[]), ["a.js:4 bracketed-list"]);
    project.write(
        &format!("{SCAL}/benchname.toml"),
        "\u{FEFF}[parameters]\r\naliases = { n = 'size' }\r\n",
    );
    assert_eq!(project.findings(&[]), ["a.js:4 inconsistent-parameter-name"]);
    let flags = ["--strict", "--ignore", "inconsistent-parameter-name"];
    assert_eq!(project.findings(&flags), ["a.js:4 bracketed-list"]);
}

#[test]
fn every_key_of_the_first_format_opens() {
    let project = Project::package();
    project.write(
        "benchname.toml",
        r#"strict = false
include = ["**/perf/**"]
exclude = ["**/perf/old"]
libraries = ["gsl"]

[rules]
library-as-base = "error"

[parameters]
order = ["b", "a"]
aliases = { n = "len" }
"#,
    );
    let code = "puts( \"# c::gsl::scal:a=1,b=2,n=3\" );";
    ["perf/a.c", "perf/old/b.c", "benchmark/c.c"].iter().for_each(|it| project.write(it, code));
    let rules = ["library-as-base", "inconsistent-parameter-order", "inconsistent-parameter-name"];
    assert_eq!(project.findings(&[]), rules.map(|rule| format!("a.c:1 {rule}")));
    assert_eq!(project.findings(&["perf/old/b.c"]).len(), 3);
    assert_eq!(project.findings(&["perf/old/b.c", "--force-exclude"]), [""; 0]);
}

#[test]
fn facet_aliases_and_roles_are_reported_and_fixed() {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&["'%s::builtin,factory:n=1', pkg"]));
    assert_eq!(project.findings(&[]), [""; 0]);
    let settings = "[facets]\naliases = { builtin = 'built-in' }\n[roles]\nfactory = 'method'";
    project.write("benchname.toml", settings);
    let expected = ["a.js:4 inconsistent-facet-name", "a.js:4 inconsistent-role"];
    assert_eq!(project.findings(&[]), expected);
    project.run(&["check", "--fix", "--unsafe-fixes"]);
    assert_eq!(project.read(&path), script(&["'%s::built-in:factory:n=1', pkg"]));
}

#[test]
fn every_form_of_suppression_in_the_first_format_opens() {
    let project = Project::new();
    let code = "bench( 'a::n=1', f );";
    for text in [
        format!("// benchname-disable-next-line parameter-in-facets\n{code}"),
        format!("/* benchname-disable-next-line parameter-in-facets */\r\n{code}"),
        format!("/**\n* benchname-disable-next-line parameter-in-facets\n*/\n{code}"),
        format!("{code} // benchname-disable-line parameter-in-facets -- a reason"),
        format!("{code} /*benchname-disable-line parameter-in-facets*/"),
        format!("{code} /* benchname-disable parameter-in-facets */"),
        format!("// benchname-disable parameter-in-facets\n\n{code}\n{code}"),
        "bench( // benchname-disable-line parameter-in-facets\n'a::n=1', f );".to_owned(),
        "// benchname-disable parameter-in-facets,empty-component\nbench( 'a::n=1:', f );"
            .to_owned(),
        "// benchname-disable parameter-in-facets empty-component\nbench( 'a::n=1:', f );"
            .to_owned(),
    ] {
        project.write("bench.js", &text);
        assert_eq!(project.findings(&[]), [""; 0], "{text}");
        project.write("bench.js", text.replace("benchname-", ""));
        assert_eq!(project.run(&["check"]).code, 1, "{text}");
    }
}

#[test]
fn a_broken_file_is_named_with_its_line_and_nothing_is_fixed() {
    let project = Project::new();
    project.write("bench.js", "bench( 'a::len=1', f );");
    let texts = [
        "\nstrcit = true",
        "[rules]\nduplicate-nam = 'off'",
        "[rules]\nforeign-base = 'warn'",
        "strict = ",
        "include = ['[']",
        "[roles]\nfactory = 'methods'",
        "[facets]\naliases = { a = 'b,c' }",
        "[facets]\naliases = { a = 'b', b = 'a' }",
    ];
    let messages = texts.map(|text| {
        project.write("benchname.toml", text);
        let run = project.run(&["check", "--fix"]);
        assert_eq!((run.code, project.run(&["list", "bench.js"]).code), (2, 2));
        run.stderr
    });
    insta::assert_snapshot!(messages.concat(), @"
    error: benchname.toml:2:1: unknown key `strcit`; the nearest is `strict`
    error: benchname.toml:2:1: unknown rule `duplicate-nam`; the nearest is `duplicate-name`
    error: benchname.toml:2:16: unknown level `warn`; the nearest is `warning`
    error: benchname.toml:1:10: string values must be quoted, expected literal string
    error: benchname.toml:1:11: error parsing glob '[': unclosed character class; missing ']'
    error: benchname.toml:2:11: unknown role `methods`; the nearest is `method`
    error: benchname.toml:2:17: `,` is reserved and cannot be part of a facet
    error: benchname.toml:2:11: `a` is replaced by `b`, which is replaced too; give the final spelling
    ");
    assert_eq!(project.read("bench.js"), "bench( 'a::len=1', f );");
}

#[test]
fn compare_takes_its_libraries_from_the_settings() {
    let project = Project::new();
    let result = "\n  ---\n  iterations: 1\n  elapsed: 1\n  rate: 1\n  ...\nok 1\n";
    let tap = format!("# c::gsl::sin{result}");
    assert!(project.pipe(&["compare"], &tap).stdout.starts_with("gsl\n"));
    project.write("benchname.toml", "libraries = ['gsl']");
    assert!(project.pipe(&["compare"], &tap).stdout.starts_with("sin\n"));
}

#[test]
fn suppressions_in_all_seven_languages() {
    for (extension, comment, code) in [
        ("js", "//", "bench( 'a::n=1', f );"),
        ("c", "//", "puts( \"# c::a::n=1\" );"),
        ("cpp", "//", "puts( \"# cpp::a::n=1\" );"),
        ("f", "!", "print '(A)', '# fortran::a::n=1'"),
        ("py", "#", "print('# python::a::n=1')"),
        ("jl", "#", "println(\"# julia::a::n=1\")"),
        ("R", "#", "writeLines( '# r::a::n=1' )"),
    ] {
        let project = Project::new();
        let directive =
            |kind: &str| format!("{comment} benchname-disable{kind} parameter-in-facets");
        let lines = [
            directive("-next-line"),
            code.to_owned(),
            format!("{code} {}", directive("-line")),
            directive("-line"),
            code.to_owned(),
            directive(""),
            code.to_owned(),
        ];
        project.write(&format!("bench.{extension}"), lines.join("\n") + "\n");
        let expected = ["4 unused-suppression", "5 parameter-in-facets"];
        assert_eq!(project.findings(&[]), expected.map(|it| format!("bench.{extension}:{it}")));
    }
}
