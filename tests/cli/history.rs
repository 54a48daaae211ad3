//! `diff` and `check --since`.

use std::fs;

use crate::project::{Project, SCAL, script};

const OLD_FAULT: &str = "'%s::a::b', pkg";

/// A repository whose one commit has `a.js` with this text.
fn committed(text: &str) -> (Project, String) {
    let project = Project::package();
    let path = project.benchmark("a.js", text);
    project.start_repository();
    (project, path)
}

fn since(project: &Project) -> Vec<String> {
    project.findings(&["--since", "HEAD"])
}

#[test]
fn an_old_finding_stays_old_when_lines_move() {
    let (project, path) = committed(&script(&[OLD_FAULT]));
    assert_eq!(since(&project), [""; 0]);
    project.write(&path, script(&["'%s::c::d', pkg", " '%s::a::b',pkg"]));
    assert_eq!(since(&project), ["a.js:4 repeated-facets"]);
    project.run(&["check", "--since", "HEAD", "--fix"]);
    assert_eq!(project.read(&path), script(&["'%s::c,d', pkg", " '%s::a::b',pkg"]));
}

#[test]
fn a_moved_file_has_nothing_new_but_a_copy_has() {
    let (project, path) = committed(&script(&[OLD_FAULT]));
    let copy = project.benchmark("b.js", script(&[OLD_FAULT]));
    assert_eq!(since(&project), ["b.js:4 repeated-facets"]);
    assert_eq!(project.findings(&["--since", "HEAD", &copy]), ["b.js:4 repeated-facets"]);
    fs::remove_file(project.path(&path)).unwrap();
    assert_eq!(since(&project), [""; 0]);
}

#[test]
fn a_renamed_package_has_nothing_new() {
    let (project, _) = committed(&script(&[OLD_FAULT]));
    project.git(&["mv", SCAL, "scale"]);
    project.write("scale/package.json", r#"{ "name": "scale" }"#);
    assert_eq!(since(&project), [""; 0]);
    insta::assert_snapshot!(project.run(&["diff", "HEAD"]).stdout, @"
    scale/benchmark/a.js:4: changed base
      - @stdlib/blas/scal::a::b
      + scale::a::b
    ");
}

#[test]
fn a_new_file_can_give_an_old_one_a_finding() {
    let (project, _) = committed(&script(&["'%s::a', pkg"]));
    project.benchmark("b.js", script(&["'%s::a', pkg"]));
    project.git(&["add", "."]);
    assert_eq!(since(&project), ["a.js:4 duplicate-name", "b.js:4 duplicate-name"]);
}

#[test]
fn a_refactoring_that_keeps_every_name_shows_nothing() {
    let (project, path) =
        committed(&(script(&[]) + "bench( pkg+':len='+len, f );\nbench( pkg+'::a', f );\n"));
    project.write(&path, script(&["'%s:len=%d', pkg, size"]));
    project.benchmark("b.js", script(&["'%s::a', pkg"]));
    let run = project.run(&["diff", "HEAD"]);
    assert_eq!(
        (run.code, run.stdout.as_str(), run.stderr.as_str()),
        (0, "", "No name differs from HEAD.\n")
    );
}

#[test]
fn diff_follows_values_and_not_the_names_of_variables() {
    let sweep = |last: &str, variable: &str, value: &str| {
        script(&[])
            + &format!(
                "for ( i = 1; i <= {last}; i++ ) {{\n{variable} = Math.pow( 10, i );\n\
                 bench( format( '%s:len=%d', pkg, {value} ), f );\n}}\n"
            )
    };
    let diff = |before: String, after: String| {
        let (project, path) = committed(&before);
        project.write(&path, after);
        project.run(&["diff", "HEAD"]).stdout.replace(SCAL, "")
    };
    assert_eq!(diff(sweep("2", "len", "len"), sweep("2", "n", "n")), "");
    assert_eq!(diff(sweep("max()", "len", "len"), sweep("max()", "n", "n")), "");
    let changes = [
        diff(sweep("2", "len", "len"), sweep("3", "len", "len")),
        diff(sweep("2", "len", "len"), sweep("2", "len", "len*len")),
        diff(sweep("max()", "len", "len"), sweep("max()", "len", "len*len")),
    ];
    insta::assert_snapshot!(changes.concat(), @"
    /benchmark/a.js:6: changed values
      + @stdlib/blas/scal:len=1000
    /benchmark/a.js:6: changed values
      - @stdlib/blas/scal:len=10
      + @stdlib/blas/scal:len=10000
    /benchmark/a.js:6: changed expression
      - @stdlib/blas/scal:len={len}
      + @stdlib/blas/scal:len={len*len}
    ");
}

#[test]
fn diff_says_which_component_changed() {
    let before = [
        "'%s::a:len=%d', pkg, n",
        "'%s:get', pkg",
        "'%s:x=%s,y=%s', pkg, x, y",
        "'%s::gone:set:n=1', pkg",
    ];
    let (project, path) = committed(&script(&before));
    project.write(
        &path,
        script(&["'%s:x=%s,y=%s', pkg, y, x", "'%s::b:len=%d', pkg, n", "'%s:set', pkg"]),
    );
    project.benchmark("c/a.c", "puts( \"# c::scal\" );");
    let run = project.run(&["diff", "HEAD"]);
    assert_eq!(run.code, 1);
    insta::assert_snapshot!((run.stdout + &run.stderr).replace(SCAL, "…"), @"
    …/benchmark/a.js:4: changed parameters
      - @stdlib/blas/scal:x={x},y={y}
      + @stdlib/blas/scal:x={y},y={x}
    …/benchmark/a.js:5: changed facets
      - @stdlib/blas/scal::a:len={n}
      + @stdlib/blas/scal::b:len={n}
    …/benchmark/a.js:6: changed method
      - @stdlib/blas/scal:get
      + @stdlib/blas/scal:set
    …/benchmark/a.js:7: removed
      - @stdlib/blas/scal::gone:set:n=1
    …/benchmark/c/a.c:1: added
      + c::scal
    Names since HEAD: 1 added, 1 removed, 3 changed.
    ");
    let changes = project.run(&["diff", "HEAD", &path, "--format", "json"]).json();
    let shown =
        [&changes[1]["change"], &changes[1]["components"][0], &changes[1]["old"]["facets"][0]];
    assert_eq!((changes.len(), shown), (4, [&"changed".into(), &"facets".into(), &"a".into()]));
}

#[test]
fn a_name_is_paired_with_the_one_that_shares_most_words() {
    let (project, path) = committed(&script(&["'%s::0d,base', pkg", "'%s::0d,non-base', pkg"]));
    project.write(&path, script(&["'%s::non-base:ndims=0', pkg", "'%s::base:ndims=0', pkg"]));
    let changes = project.run(&["diff", "HEAD", "--format", "json"]).json();
    assert_eq!(changes[0]["old"]["facets"][1], "non-base");
}

#[test]
fn a_deleted_file_can_be_asked_about() {
    let (project, path) = committed(&script(&["'%s::a', pkg"]));
    fs::remove_file(project.path(&path)).unwrap();
    let run = project.run(&["diff", "HEAD", &path, "--format", "json"]);
    assert_eq!((run.code, &run.json()[0]["change"]), (1, &"removed".into()));
}

#[test]
fn before_the_first_commit_everything_is_new() {
    let project = Project::package();
    project.benchmark("a.js", script(&[OLD_FAULT]));
    project.git(&["init"]);
    assert_eq!(since(&project), ["a.js:4 repeated-facets"]);
}

#[test]
fn a_wrong_revision_and_no_repository() {
    let (project, _) = committed("");
    for (project, arguments, message) in [
        (&project, &["diff", "nonsense"][..], "git has no revision `nonsense`"),
        (&project, &["check", "--since=--output=x"], "git has no revision `--output=x`"),
        (&Project::package(), &["diff", "HEAD"], "not in a git repository"),
    ] {
        let run = project.run(arguments);
        assert_eq!((run.code, run.stderr), (2, format!("error: .: {message}\n")));
    }
}
