//! Repositories as people have them: ignore files, submodules, sparse checkouts and links.

use serde_json::Value;

use crate::project::{BINARY, Project, Run, SCAL, script};

const BAD: &str = "'%s::a::b', pkg";

/// A repository whose commit has `a.js`, with a finding.
fn committed() -> (Project, String) {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&[BAD]));
    project.start_repository();
    (project, path)
}

#[track_caller]
fn nothing_differs(project: &Project) {
    assert_eq!(project.findings(&["--since", "HEAD"]), [""; 0]);
    let run = project.run(&["diff", "HEAD"]);
    assert_eq!((run.code, run.stdout.as_str()), (0, ""), "{}", run.stderr);
}

#[test]
fn a_tracked_file_is_never_ignored() {
    for ignore_file in [".config/git/ignore", ".git/info/exclude", ".gitignore"] {
        for pattern in ["node_modules", "benchmark/", "*.js"] {
            let (project, path) = committed();
            project.write(ignore_file, pattern);
            project.write("node_modules/other/benchmark/a.js", script(&[BAD]));
            assert_eq!(
                project.findings(&[]),
                ["a.js:4 repeated-facets"],
                "{ignore_file} {pattern}"
            );
            nothing_differs(&project);

            let twin = project.benchmark("b.js", script(&["'%s::c', pkg"]));
            project.git(&["add", "--force", &twin]);
            project.write(&path, script(&["'%s::c', pkg"]));
            assert_eq!(project.findings(&[&path]), ["a.js:4 duplicate-name"]);
            assert_eq!(project.findings(&["--since", "HEAD"]).len(), 2);
        }
    }
}

#[test]
fn nested_repositories_are_left_out_of_a_comparison() {
    let ((project, _), (library, _)) = (committed(), committed());
    project.add_submodule(&library, "sub");
    project.commit_all();
    project.git(&["worktree", "add", "inner"]);
    nothing_differs(&project);
    assert_eq!(project.findings(&[]).len(), 3);
    assert!(project.run(&["diff", "HEAD"]).stderr.contains("Skipped sub: it is a git repository"));

    // A hook passes the submodule's path, and the index of the outer repository.
    project.write(&format!("sub/{SCAL}/benchmark/b.js"), script(&["'%s::c::d', pkg"]));
    let mut check = project.command(BINARY);
    check.env("GIT_INDEX_FILE", project.path(".git/index"));
    let run = Run::of(check.args(["check", "--since", "HEAD", "--format", "concise", "sub"]));
    assert!(run.stdout.lines().count() == 1 && run.stdout.contains("b.js:4"), "{}", run.stdout);
}

#[test]
fn a_sparse_checkout_has_removed_nothing() {
    let (project, path) = committed();
    project.write("other/bench.js", "bench( 'a', f );");
    project.commit_all();
    project.write(&path, script(&["'%s::c', pkg"]));
    project.commit_all();
    project.git(&["sparse-checkout", "set", "other"]);
    assert!(!project.path(&path).exists());
    nothing_differs(&project);
    let changes = project.run(&["diff", "HEAD^", "--format", "json"]).json();
    assert_eq!(Vec::from_iter(changes.iter().map(|it| &it["change"])), ["changed"]);
}

#[cfg(unix)]
#[test]
fn a_path_through_a_link_is_the_same_path() {
    let ((project, path), outside) = (committed(), Project::new());
    std::os::unix::fs::symlink(project.path(""), outside.path("link")).unwrap();
    let linked = outside.path("link").join(&path);
    for arguments in [
        &["check", "--format", "github"][..],
        &["check", "--diff"],
        &["rename", "facet", "a", "c", "--diff"],
        &["check", "--since", "HEAD", "."],
        &["check", "--staged"],
        &["diff", "HEAD", "."],
    ] {
        let [direct, through] = [path.as_str(), linked.to_str().unwrap()]
            .map(|path| project.run(&[arguments, &[path]].concat()));
        assert_ne!(direct.code, 2, "{}", direct.stderr);
        assert_eq!((through.stdout, through.stderr), (direct.stdout, direct.stderr));
    }
}

#[test]
fn github_and_sarif_have_paths_from_the_root() {
    let ((project, path), outside) = (committed(), Project::new());
    for folder in [project.path(SCAL), outside.path("")] {
        let output = |format| {
            let mut command = project.command(BINARY);
            command.current_dir(&folder).args(["check", "--format", format]);
            Run::of(command.arg(project.path(&path))).stdout
        };
        assert!(output("github").starts_with(&format!("::error file={path},")));
        let log: Value = serde_json::from_str(&output("sarif")).unwrap();
        let location = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
        assert_eq!(location["artifactLocation"]["uri"], path);
    }
}

#[test]
fn staged_takes_the_staged_files_with_all_their_findings() {
    let (project, path) = committed();
    let new = project.benchmark("b.js", script(&["'%s::c::d', pkg"]));
    project.git(&["add", &new]);
    assert_eq!(project.findings(&["--staged"]), ["b.js:4 repeated-facets"]);
    project.write(&path, script(&[BAD, "'%s::e', pkg"]));
    project.git(&["add", &path]);
    assert_eq!(project.findings(&["--staged"]).len(), 2);
    assert_eq!(project.findings(&["--staged", "--since", "HEAD"]), ["b.js:4 repeated-facets"]);
    assert_eq!(project.run(&["check", "--staged", "--fix"]).code, 2);
    let untracked = project.benchmark("c.js", "");
    assert!(project.run(&["check", "--staged", &untracked]).stderr.contains("not in git's index"));
}

#[test]
fn an_empty_run_gives_its_cause() {
    #[track_caller]
    fn says(project: &Project, arguments: &[&str], cause: &str) {
        let run = project.run(arguments);
        assert!(
            run.stderr.contains(cause) && !run.stderr.contains("no problems"),
            "{}",
            run.stderr
        );
    }
    let (project, path) = committed();
    says(&project, &["check", "--since", "HEAD"], "no package with benchmarks has changed");
    says(&project, &["check", "--staged"], "no staged change affects a benchmark");
    says(
        &project,
        &["check", &format!("{SCAL}/package.json")],
        "none of the given files is in a supported",
    );
    says(&project, &["diff", "HEAD", &format!("{SCAL}/lib")], "`include` matched nothing");
    project.write(&path, "\0");
    says(&project, &["check"], "No file was checked");
    project.write("benchname.toml", "exclude = ['lib']");
    says(&project, &["check"], "`exclude` in benchname.toml");
    says(&project, &["check", "--force-exclude", &path], "`exclude` in benchname.toml");

    let untracked = Project::package();
    untracked.start_repository();
    untracked.benchmark("a.js", script(&[BAD]));
    untracked.write(".gitignore", "benchmark");
    says(&untracked, &["check"], "git ignores every benchmark here");
}

#[test]
fn findings_stay_old_in_many_files_that_were_renamed_and_edited() {
    let project = Project::new();
    let call = |n| format!("bench( 'p{n}::a::b', f );\n");
    (0..200).for_each(|n| project.write(&format!("old/bench{n}.js"), call(n)));
    project.start_repository();
    std::fs::remove_dir_all(project.path("old")).unwrap();
    (0..=200).for_each(|n| project.write(&format!("new/bench{n}.js"), format!("//\n{}", call(n))));
    assert_eq!(project.findings(&["--since", "HEAD"]), ["bench200.js:2 repeated-facets"]);
}
