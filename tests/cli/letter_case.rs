//! Paths that are typed in another letter case than they have on disk.

use std::fs;

use crate::project::{BINARY, Project, Run, SCAL, script};

/// Makes `other` a second name of `path`. Where letter case doesn't count, it is one already.
fn make_variant(project: &Project, path: &str, other: &str) {
    if !project.path(other).exists() {
        fs::hard_link(project.path(path), project.path(other)).unwrap();
    }
}

#[test]
fn a_file_is_not_its_own_duplicate() {
    let project = Project::package();
    let path = project.benchmark("benchmark.js", script(&["'%s::a', pkg"]));
    let other = path.replace("benchmark.js", "Benchmark.js");
    make_variant(&project, &path, &other);
    for paths in [&[&*other][..], &[&other, &path], &[&other, "."]] {
        let run = project.run(&[&["check"], paths].concat());
        assert_eq!(run.stderr, "Checked 1 name in 1 file: no problems.\n", "{}", run.stdout);
    }
    let run = project.pipe(&["check", "--stdin-filename", &other], &project.read(&path));
    assert_eq!(run.stderr, "Checked 1 name in 1 file: no problems.\n", "{}", run.stdout);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a file system where letter case counts")]
fn two_files_whose_names_differ_in_case_are_both_checked() {
    let project = Project::package();
    for name in ["benchmark.js", "Benchmark.js"] {
        project.benchmark(name, script(&["'%s::a', pkg"]));
    }
    assert_eq!(project.findings(&[]).len(), 2);
}

/// The first line that a command prints in `SCAL`, when that folder is typed in capitals.
fn first_line_in_capitals(project: &Project, arguments: &[&str]) -> String {
    let mut command = project.command(BINARY);
    let run = Run::of(command.current_dir(project.path(&SCAL.to_uppercase())).args(arguments));
    run.stdout.lines().next().unwrap_or(&run.stderr).to_owned()
}

#[test]
#[cfg_attr(target_os = "linux", ignore = "needs a file system where letter case doesn't count")]
fn paths_are_short_in_a_working_directory_typed_in_another_case() {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&["'%s::a::b', pkg"]));
    let absolute = project.path(&path);
    for given in [".", "BENCHMARK/A.JS", absolute.to_str().unwrap()] {
        let line = first_line_in_capitals(&project, &["check", "--format", "concise", given]);
        assert!(line.starts_with("benchmark/a.js:4:"), "{given}: {line}");
    }
}

#[test]
#[cfg_attr(target_os = "linux", ignore = "needs a file system where letter case doesn't count")]
fn paths_from_git_are_short_in_a_working_directory_typed_in_another_case() {
    let project = Project::package();
    project.start_repository();
    project.benchmark("a.js", script(&["'%s::a::b', pkg"]));
    project.git(&["add", "."]);
    for arguments in [
        &["check", "--format", "concise", "--since", "HEAD"][..],
        &["check", "--format", "concise", "--staged"],
        &["diff", "HEAD"],
    ] {
        let line = first_line_in_capitals(&project, arguments);
        assert!(line.starts_with("benchmark/a.js:4:"), "{arguments:?}: {line}");
    }
}
