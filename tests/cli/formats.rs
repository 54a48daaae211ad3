use serde_json::{Value, json};

use crate::project::{BINARY, Project, Run, script};

/// A path and a message with characters that each format has to escape.
fn awkward(format: &str) -> String {
    let project = Project::new();
    project.write("benchmark/a, 100%.js", "// 😀\n/* 😀 */ bench( 'a:n=1,{0}[x](y)%0A', f );\n");
    project.run(&["check", "--format", format]).stdout
}

#[test]
fn full() {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s::a', pkg", "'%s:len=%d::%s', pkg, n, 'b'"]));
    project.benchmark("b.js", script(&["'%s::a', pkg"]));
    insta::assert_snapshot!(project.run(&["check"]).stdout, @"
    warning[duplicate-name]: line 4 of `benchmark/b.js` prints `@stdlib/blas/scal::a` too, so their results merge; add a facet or a parameter that tells them apart
     --> lib/node_modules/@stdlib/blas/scal/benchmark/a.js:4:8
      |
    4 | bench( format( '%s::a', pkg ), f );
      |        ^^^^^^^^^^^^^^^^^^^^^^
      |
     ::: lib/node_modules/@stdlib/blas/scal/benchmark/b.js:4:8
      |
    4 | bench( format( '%s::a', pkg ), f );
      |        ---------------------- the same name

    error[component-order]: facets come before the method and parameters, but `::b` follows them
     --> lib/node_modules/@stdlib/blas/scal/benchmark/a.js:5:26
      |
    5 | bench( format( '%s:len=%d::%s', pkg, n, 'b' ), f );
      |                          ^^^^
      |
    help: Move the facets after the base
      |
    5 - bench( format( '%s:len=%d::%s', pkg, n, 'b' ), f );
    5 + bench( format( '%s::%s:len=%d', pkg, 'b', n ), f );
      |

    warning[duplicate-name]: line 4 of `benchmark/a.js` prints `@stdlib/blas/scal::a` too, so their results merge; add a facet or a parameter that tells them apart
     --> lib/node_modules/@stdlib/blas/scal/benchmark/b.js:4:8
      |
    4 | bench( format( '%s::a', pkg ), f );
      |        ^^^^^^^^^^^^^^^^^^^^^^
      |
     ::: lib/node_modules/@stdlib/blas/scal/benchmark/a.js:4:8
      |
    4 | bench( format( '%s::a', pkg ), f );
      |        ---------------------- the same name
    ");
}

#[test]
fn json_counts_columns_in_characters() {
    let expected = json!({
        "path": "benchmark/a, 100%.js", "line": 2, "column": 23, "end_line": 2, "end_column": 35,
        "rule": "parameter-without-value", "severity": "error",
        "message": serde_json::from_str::<Value>(&awkward("json")).unwrap()["message"],
        "fixes": [{ "title": "Make it a facet", "safe": false }],
    });
    assert_eq!(serde_json::from_str::<Value>(&awkward("json")).unwrap(), expected);
}

#[test]
fn concise_and_github() {
    insta::assert_snapshot!(awkward("concise") + &awkward("github"), @"
    benchmark/a, 100%.js:2:23: error[parameter-without-value]: parameter `{0}[x](y)%0A` has no value
    ::error file=benchmark/a%2C 100%25.js,line=2,endLine=2,col=23,endColumn=35,title=benchname (parameter-without-value)::parameter `{0}[x](y)%250A` has no value%0A%0AMake it a facet (unsafe):%0A/* 😀 */ bench( 'a::{0}[x](y)%250A:n=1', f );
    ");
}

#[test]
fn sarif() {
    let log: Value = serde_json::from_str(&awkward("sarif")).unwrap();
    assert_eq!(log["version"], "2.1.0");
    let run = &log["runs"][0];
    assert_eq!(
        run["tool"]["driver"]["rules"].as_array().unwrap().len(),
        benchname_lint::RULES.len()
    );
    for rule in run["tool"]["driver"]["rules"].as_array().unwrap() {
        let description = rule["fullDescription"]["text"].as_str().unwrap();
        assert!((1..=1024).contains(&description.len()), "{rule}");
    }
    let result = &run["results"][0];
    let shown =
        ["ruleId", "level", "message", "locations", "fixes"].map(|key| result[key].to_string());
    insta::assert_snapshot!(shown.join("\n"), @r#"
    "parameter-without-value"
    "error"
    {"text":"parameter `{{0}}\\[x\\](y)%0A` has no value"}
    [{"physicalLocation":{"artifactLocation":{"uri":"benchmark/a%2C%20100%25.js"},"region":{"endColumn":35,"endLine":2,"startColumn":23,"startLine":2}}}]
    [{"artifactChanges":[{"artifactLocation":{"uri":"benchmark/a%2C%20100%25.js"},"replacements":[{"deletedRegion":{"endColumn":23,"endLine":2,"startColumn":19,"startLine":2},"insertedContent":{"text":":"}},{"deletedRegion":{"endColumn":35,"endLine":2,"startColumn":35,"startLine":2},"insertedContent":{"text":":n=1"}}]}],"description":{"text":"Make it a facet"},"properties":{"safe":false}}]
    "#);
}

#[test]
fn statistics() {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s::a=1', pkg", "'%s::a=2', pkg", "'%s:length=1', pkg"]));
    insta::assert_snapshot!(project.run(&["check", "--statistics"]).stdout, @"
    2  error    parameter-in-facets (2 fixable)
    1  warning  inconsistent-parameter-name
    ");
}

const CONTROLS: [char; 5] = ['\u{7}', '\u{7f}', '\u{9b}', '\u{202E}', '\u{2066}'];

#[test]
fn no_output_about_results_or_arguments_passes_a_control_character() {
    let word = format!("word{}", String::from_iter(CONTROLS));
    let (project, name) = (Project::new(), format!("c::{word}::{word}:{word}={word}"));
    let result = "  ---\n  iterations: 1\n  elapsed: 1\n  rate: 1\n  ...\nok 1";
    let file = "a\u{9b}\u{202E}.tap";
    project.write(file, format!("# {name}\n{result}\n# c::b\nnot ok 2 {word}\n"));
    let option = format!("--{word}");
    let mut commands = vec![vec![&*word], vec!["rule", &word], vec!["check", &option]];
    commands.extend(["json", "csv"].map(|it| vec!["results", file, "--format", it]));
    let formats = ["terminal", "bars", "markdown", "csv"];
    commands.extend(formats.map(|it| vec!["compare", file, file, "--format", it]));
    for arguments in commands {
        let run = Run::of(project.command(BINARY).env("CLICOLOR_FORCE", "1").args(&arguments));
        let shown = run.stdout + &run.stderr;
        assert!(shown.contains("word") && !shown.contains(CONTROLS), "{arguments:?}: {shown:?}");
    }
    assert_eq!(project.run(&["results", file]).json()[0]["name"], name);
    assert_eq!(project.run(&["check", &option]).code, 2);
}

#[test]
fn no_output_passes_a_control_character() {
    let word = format!("\u{1b}[2J{}", String::from_iter(CONTROLS));
    let project = Project::new();
    project.start_repository();
    let name = format!("a::old,{word}::b:x{word}=1,y");
    let file = if cfg!(unix) { "bench\u{1b}[2J\u{9b}.js" } else { "bench.js" };
    let text = format!("bench( '{name}', f );\nbench( 'a::old::{word}', f ); // {word}\n");
    project.write(file, text.repeat(2));
    let mut commands =
        vec![vec!["check", "--diff"], vec!["rename", "facet", "old", "new", "--diff"]];
    for (command, formats) in [
        (&["check"][..], &["full", "concise", "json", "github", "sarif"][..]),
        (&["list"], &["text", "json", "csv"]),
        (&["words"], &["text", "json", "csv"]),
        (&["diff", "HEAD"], &["text", "json", "markdown"]),
        (&["parse", &name], &["text", "json"]),
    ] {
        commands.extend(formats.iter().map(|format| [command, &["--format", format]].concat()));
    }
    for arguments in commands {
        // With colours on, nothing strips escape sequences from the output.
        let run = Run::of(project.command(BINARY).env("CLICOLOR_FORCE", "1").args(&arguments));
        let shown = run.stdout + &run.stderr;
        assert!(shown.contains("[2J"), "{arguments:?}: {shown}");
        assert!(
            !shown.contains(CONTROLS) && !shown.contains("\u{1b}[2J"),
            "{arguments:?}: {shown:?}"
        );
    }
    assert_eq!(project.run(&["list", "--format", "json"]).json()[0]["name"], name);
    // A patch in a pipe has the exact bytes.
    let patch = project.run(&["rename", "facet", "old", "new", "--diff"]).stdout;
    project.command("git").arg("apply").write_stdin(patch).assert().success();
    assert_eq!(project.read(file), text.replace("old", "new").repeat(2));
}

#[test]
fn output_is_proportional_to_the_findings_on_one_line() {
    let output = |format: &str, findings: usize| {
        let project = Project::new();
        let calls = (0..findings).map(|n| format!("bench( 'é::a{n:04}::b', f ); "));
        project.write("bench.js", calls.collect::<String>());
        project.run(&["check", "--format", format]).stdout
    };
    for format in ["full", "github", "sarif"] {
        assert!(output(format, 400).len() < 5 * output(format, 100).len(), "{format}");
    }
    let (concise, full) = (output("concise", 100), output("full", 100));
    for place in concise.lines().map(|line| line.split(": ").next().unwrap()) {
        assert!(full.contains(&format!("--> {place}\n")), "{place}: {full:.3000}");
    }
}

#[test]
fn an_annotation_shows_each_corrected_line() {
    let project = Project::package();
    let head = "var bench = require( '@stdlib/bench' );\r\nvar pkg = require( './../package.json' ).name;\r\n";
    project.benchmark("a.js", format!("{head}\r\n\tbench( pkg+':a='+a, f );\r\n"));
    let run = project.run(&["check", "--select", "string-concatenation", "--format", "github"]);
    insta::assert_snapshot!(run.stdout.split_once("%0A%0A").unwrap().1.replace("%0A", "\n"), @"
    Convert to a `format` call:
    var format = require( '@stdlib/string/format' );
    var pkg = require( './../package.json' ).name;
    bench( format( '%25s:a=%25s', pkg, a ), f );
    ");
}

#[test]
fn github_gets_errors_first_and_is_told_what_it_does_not_show() {
    let annotations = |errors: usize, warnings: usize, hints: usize| {
        let project = Project::new();
        for (file, total, name) in
            [("a", hints, ":s=[1,2]"), ("b", warnings, ":length=1"), ("c", errors, "::b")]
        {
            let calls = (0..total).map(|n| format!("bench( 'p::f{n}{name}', f );\n"));
            project.write(&format!("benchmark/{file}.js"), calls.collect::<String>());
        }
        let rules = "bracketed-list,inconsistent-parameter-name,repeated-facets";
        let output = project.run(&["check", "--format", "github", "--select", rules]).stdout;
        output.lines().map(str::to_owned).collect::<Vec<_>>()
    };
    let levels = |lines: &[String]| lines.iter().map(|line| &line[2..3]).collect::<String>();

    let fitting = annotations(10, 10, 10);
    assert_eq!(levels(&fitting), ["e", "w", "n"].map(|level| level.repeat(10)).concat());
    assert!(!fitting.concat().contains(".js:"));

    let lines = annotations(25, 11, 10);
    assert_eq!(levels(&lines), "e".repeat(25) + &"w".repeat(11) + &"n".repeat(11));
    assert_eq!(
        lines[36],
        "::notice title=benchname::GitHub shows only 10 annotations of each level. \
         The log of this step lists the rest: 15 more errors, 1 more warning, 1 more hint."
    );
    let only_in_log = lines.iter().filter(|line| line.contains(")::benchmark/"));
    assert_eq!(only_in_log.count(), 15 + 1 + 1);
    assert!(lines[10].contains(")::benchmark/c.js:11:15: repeated-facets: "), "{}", lines[10]);
}
