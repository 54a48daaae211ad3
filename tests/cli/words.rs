//! `words`.

use serde_json::json;

use crate::project::Project;

/// A project with one package for each list of names, which are given without their base.
fn project(packages: &[&[&str]]) -> Project {
    let project = Project::new();
    for (index, names) in packages.iter().enumerate() {
        let calls = names.iter().map(|rest| format!("bench( \"p{index}{rest}\", f );\n"));
        project.write(&format!("my code/p{index}/package.json"), "{}");
        project.write(&format!("my code/p{index}/bench.js"), calls.collect::<String>());
    }
    project
}

const MIXED: &[&[&str]] = &[
    &["::built-in:nrows=1", "::built-in:nrows=2", ":factory", ":dtype=a,len=1"],
    &["::built-in:ncols=1", ":factory", ":dtype=a,len=1"],
    &["::builtin:num_rows=1", "::factory", ":len=1,dtype=a"],
];

#[test]
fn variants_come_first_with_what_settles_them() {
    let run = project(MIXED).run(&["words"]);
    assert_eq!(run.code, 0);
    insta::assert_snapshot!(run.stdout + &run.stderr, @r#"
    Variants of one word

      facet      built-in                  3 names in 2 packages
                 first at my code/p0/bench.js:1
      facet      builtin                   1 name in 1 package
                 first at my code/p2/bench.js:1
        run: benchname rename facet builtin built-in

      method     factory                   2 names in 2 packages
                 first at my code/p0/bench.js:3
      facet      factory                   1 name in 1 package
                 first at my code/p2/bench.js:2
        set: roles.factory = "method"
        run: benchname check --select inconsistent-role --fix --unsafe-fixes

      parameter  nrows                     2 names in 1 package
                 first at my code/p0/bench.js:1
      parameter  num_rows                  1 name in 1 package
                 first at my code/p2/bench.js:1
        run: benchname rename parameter num_rows nrows

    Parameters in both orders

      order      dtype,len                 2 names in 2 packages
      order      len,dtype                 1 name in 1 package

        set: parameters.order = ["dtype", "len"]
        run: benchname check --select inconsistent-parameter-order --fix

    All words

      facet      built-in                  3 names in 2 packages
      facet      builtin                   1 name in 1 package
      facet      factory                   1 name in 1 package
      method     factory                   2 names in 2 packages
      parameter  dtype                     3 names in 3 packages
      parameter  len                       3 names in 3 packages
      parameter  nrows                     2 names in 1 package
      parameter  ncols                     1 name in 1 package
      parameter  num_rows                  1 name in 1 package
    Found 9 words in 10 names of 3 packages: 3 groups of variants, and 1 pair of parameters in both orders.
    "#);
}

#[test]
fn json_and_csv() {
    let project = project(MIXED);
    project.write("my code/p0/bench.c", "puts( \"# c::cephes::p0,built-in\" );");
    let rows = project.run(&["words", "--format", "json"]).json();
    let expected = json!({
        "role": "facet", "word": "built-in", "names": 4, "packages": 2,
        "variants": [{ "role": "facet", "word": "builtin" }], "both_orders": [],
        "guesses": [], "path": "my code/p0/bench.c", "line": 1,
    });
    assert_eq!(rows[0], expected);
    let len = rows.iter().find(|row| row["word"] == "len").unwrap();
    assert_eq!(len["both_orders"], json!([{ "word": "dtype", "before": 1, "after": 2 }]));
    insta::assert_snapshot!(project.run(&["words", "--format", "csv"]).stdout, @"
    role,word,names,packages,variants,both_orders
    facet,built-in,4,2,facet:builtin,
    facet,builtin,1,1,facet:built-in,
    method,factory,2,2,facet:factory,
    facet,factory,1,1,method:factory,
    parameter,nrows,2,1,parameter:num_rows,
    parameter,num_rows,1,1,parameter:nrows,
    facet,cephes,1,1,,
    parameter,dtype,3,3,,len
    parameter,len,3,3,,dtype
    parameter,ncols,1,1,,
    ");
}

#[test]
fn words_that_are_used_differently_are_no_variants() {
    let project = project(&[
        &[":dim=0,dims=[1,2]", ":N=1", ":n=1"],
        &["::get:length", "::get:stride", "::get:strides", ":get"],
        &["::iteration,map", ":map", "::order", ":order=a", "::byte_offset", ":byteOffset"],
    ]);
    for row in project.run(&["words", "--format", "json"]).json() {
        assert_eq!(row["variants"], json!([]), "{row}");
    }
}

#[test]
fn a_facet_that_names_an_option_is_no_variant_of_a_method() {
    for (code, variants) in [("group( x, { 'returns': 'keys' } )", 0), ("x.keys()", 1)] {
        let project = project(&[&[":keys"]]);
        project.write("q/bench.js", format!("bench( 'q::keys', function run() {{ {code}; }} );"));
        let rows = project.run(&["words", "--format", "json"]).json();
        assert_eq!(rows[0]["variants"].as_array().unwrap().len(), variants, "{code}");
    }
}

#[test]
fn a_plural_is_a_guess_with_no_command() {
    let project = project(&[&["::object", "::object:n=1"], &["::objects"]]);
    let rows = project.run(&["words", "--format", "json"]).json();
    assert_eq!(rows[0]["variants"], json!([]));
    assert_eq!(rows[0]["guesses"], json!([{ "role": "facet", "word": "objects" }]));
    let text = project.run(&["words"]).stdout;
    assert!(text.contains("first at my code/p1/bench.js:1") && !text.contains("run:"), "{text}");
}

#[test]
fn a_role_that_the_code_shows_is_no_variant() {
    for (rest, code, others) in [
        ("::get:dtype", "v = x.dtype", ["::dtype", "::dtype:n=1"]),
        (":generate", "random.generate( 1 )", ["::generate", "::generate:n=1"]),
        ("::cdf", "test( x, cdf )", [":cdf", ":cdf:n=1"]),
    ] {
        let project = project(&[&others]);
        project.write(
            "q/bench.js",
            format!("bench( 'q{rest}', function ( b ) {{ b.tic(); {code}; b.toc(); }} );"),
        );
        assert!(!project.run(&["words"]).stdout.contains("roles."), "{rest}");
    }
}

#[cfg(unix)]
#[test]
fn the_suggested_steps_settle_everything() {
    let awkward: &[&[&str]] = &[&["::-it's $a", "::new one"], &["::-It's $A", ":new one"]];
    let project = project(&[MIXED, awkward].concat());
    let mut settings = String::new();
    for line in project.run(&["words", "my code"]).stdout.lines().map(str::trim) {
        if let Some(setting) = line.strip_prefix("set: ") {
            settings += &format!("{setting}\n");
            project.write("benchname.toml", &settings);
        } else if let Some(command) = line.strip_prefix("run: ") {
            project.command("sh").args(["-c", command]).assert().success();
        }
    }
    let summary = project.run(&["words"]).stderr;
    assert!(summary.contains("0 groups of variants, and 0 pairs"), "{summary}");
}
