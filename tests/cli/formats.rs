use serde_json::{Value, json};

use crate::project::{Project, script};

/// A path and a message with characters that each format has to escape.
fn awkward(format: &str) -> String {
    let project = Project::new();
    project.write("benchmark/a, 100%.js", "// 😀\n/* 😀 */ bench( 'a:n=1,{0}[x](y)%0A', f );\n");
    project.run(&["check", "--format", format]).stdout
}

#[test]
fn full() {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s::a', pkg", "'%s:len=%d::%s', pkg, n, kind"]));
    project.benchmark("b.js", script(&["'%s::a', pkg"]));
    insta::assert_snapshot!(project.run(&["check"]).stdout, @"
    warning[duplicate-name]: line 4 of `benchmark/b.js` prints this name too, so their results merge
     --> lib/node_modules/@stdlib/blas/scal/benchmark/a.js:4:8
      |
    4 | bench( format( '%s::a', pkg ), f );
      |        ^^^^^^^^^^^^^^^^^^^^^^
      |
     ::: lib/node_modules/@stdlib/blas/scal/benchmark/b.js:4:8
      |
    4 | bench( format( '%s::a', pkg ), f );
      |        ---------------------- the same name

    error[component-order]: facets come before the method and parameters, but `::{kind}` follows them
     --> lib/node_modules/@stdlib/blas/scal/benchmark/a.js:5:26
      |
    5 | bench( format( '%s:len=%d::%s', pkg, n, kind ), f );
      |                          ^^^^
      |
    help: Move the facets after the base
      |
    5 - bench( format( '%s:len=%d::%s', pkg, n, kind ), f );
    5 + bench( format( '%s::%s:len=%d', pkg, kind, n ), f );
      |

    warning[duplicate-name]: line 4 of `benchmark/a.js` prints this name too, so their results merge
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
    benchmark/a, 100%.js:2:23: error[parameter-without-value]: `{0}[x](y)%0A` stands among the parameters but has no `=value`
    ::error file=benchmark/a%2C 100%25.js,line=2,endLine=2,col=23,endColumn=35,title=benchname (parameter-without-value)::`{0}[x](y)%250A` stands among the parameters but has no `=value`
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
    let result = &run["results"][0];
    let shown =
        ["ruleId", "level", "message", "locations", "fixes"].map(|key| result[key].to_string());
    insta::assert_snapshot!(shown.join("\n"), @r#"
    "parameter-without-value"
    "error"
    {"text":"`{{0}}\\[x\\](y)%0A` stands among the parameters but has no `=value`"}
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

#[test]
fn a_name_cannot_steer_the_terminal() {
    let project = Project::new();
    project.write("bench.js", "bench( 'a:n=1,\u{1b}[2J\\u202E', f );");
    for arguments in [&["check"][..], &["check", "--format", "concise"], &["list"]] {
        let stdout = project.run(arguments).stdout;
        assert!(stdout.contains("[2J") && !stdout.contains(['\u{1b}', '\u{202E}']), "{stdout}");
    }
}
