use serde_json::json;

use crate::project::{Project, SCAL, script};

#[test]
fn list_in_three_formats() {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s::native,x:ndarray:len=%d', pkg, n"]));
    let expected = json!({
        "path": format!("{SCAL}/benchmark/a.js"), "line": 4, "column": 1,
        "name": "@stdlib/blas/scal::native,x:ndarray:len={n}", "language": "javascript",
        "base": "@stdlib/blas/scal", "facets": ["native", "x"], "method": "ndarray",
        "parameters": [{ "name": "len", "value": "{n}" }], "errors": [],
    });
    assert_eq!(project.run(&["list", "--format", "json"]).json(), [expected]);
    let shown = ["text", "csv"].map(|format| project.run(&["list", "--format", format]).stdout);
    insta::assert_snapshot!(shown.concat(), @r#"
    lib/node_modules/@stdlib/blas/scal/benchmark/a.js:4:1: @stdlib/blas/scal::native,x:ndarray:len={n}
    path,line,column,name,language,base,facets,method,parameters,errors
    lib/node_modules/@stdlib/blas/scal/benchmark/a.js,4,1,"'@stdlib/blas/scal::native,x:ndarray:len={n}",javascript,'@stdlib/blas/scal,"native,x",ndarray,len={n},
    "#);
}

#[test]
fn a_print_statement_gives_each_of_its_names_once() {
    let project = Project::new();
    project
        .write("bench.py", "def f(s):\n    print('# python::a' + s)\nf(':b')\nf(':c')\nf(':b')\n");
    assert_eq!(
        project.run(&["list"]).stdout,
        "bench.py:2:5: python::a:b\nbench.py:2:5: python::a:c\n"
    );
}

#[test]
fn expand_gives_each_printed_name_and_keeps_what_is_unknown() {
    let project = Project::new();
    let source = "for i in range(1, 3):\n    n = 10**i\n    \
        print(f'# python::a:len={n},half={n // 2},seed={seed()}')\n";
    project.write("bench.py", source);
    assert_eq!(project.run(&["list"]).stdout.lines().count(), 1);
    insta::assert_snapshot!(project.run(&["list", "--expand"]).stdout, @"
    bench.py:3:5: python::a:len=10,half=5,seed={seed()}
    bench.py:3:5: python::a:len=100,half=50,seed={seed()}
    ");
    let objects = project.run(&["list", "--expand", "--format", "json"]).json();
    assert_eq!(objects[1]["parameters"][0], json!({ "name": "len", "value": "100" }));
}

#[test]
fn parse_takes_arguments_or_lines() {
    let project = Project::new();
    let run = project.run(&["parse", "--format", "json", "c::sin::a,b:m:x=1"]);
    let expected = json!({
        "name": "c::sin::a,b:m:x=1", "language": "c", "base": "sin", "facets": ["a", "b"],
        "method": "m", "parameters": [{ "name": "x", "value": "1" }], "errors": [],
    });
    assert_eq!((run.code, run.json()), (0, vec![expected]));
    let run = project.pipe(&["parse"], "\u{FEFF}# sin\r\n\r\nsin::len=1\r\n");
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.stdout, @"
    sin
      language   javascript
      base       sin
    sin::len=1
      language   javascript
      base       sin
      parameter  len = 1
      error      `len=1` is a parameter in the list of facets; parameters follow a single `:` [parameter-in-facets]
    ");
}
