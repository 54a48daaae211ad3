//! When git fails, a command gives git's message and no results. It never writes to the index.

use std::fs;
use std::time::{Duration, SystemTime};

use crate::project::{BINARY, Project, Run, SCAL, script};

const BAD: &str = "'%s::a::b', pkg";

#[track_caller]
fn fails(run: Run, message: &str) {
    assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{}", run.stderr);
    assert!(run.stderr.starts_with("error: .: ") && run.stderr.contains(message), "{}", run.stderr);
    assert_eq!(run.stderr.matches("error: .").count(), 1, "{}", run.stderr);
}

/// A clone with `filter`, and its remote. Its last commit edits a file with an old finding.
fn partial_clone(filter: &str) -> (Project, Project, String) {
    let (origin, clone) = (Project::package(), Project::new());
    let path = origin.benchmark("a.js", script(&[BAD]));
    origin.start_repository();
    origin.write(&path, script(&[BAD]) + "// edited\n");
    origin.commit_all();
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    clone.git(&["clone", "--no-local", "--filter", filter, origin.path("").to_str().unwrap(), "."]);
    (clone, origin, path)
}

#[test]
fn a_partial_clone_whose_remote_is_gone() {
    for filter in ["blob:none", "tree:0"] {
        let (clone, origin, path) = partial_clone(filter);
        let text = clone.read(&path);
        clone.git(&["remote", "set-url", "origin", origin.path("gone").to_str().unwrap()]);
        for arguments in [
            &["check", "--since", "HEAD^"][..],
            &["check", "--since", "HEAD^", "--fix"],
            &["check", "--since", "HEAD^", "--staged", "--format", "sarif"],
            &["diff", "HEAD^", "--format", "markdown"],
        ] {
            fails(clone.run(arguments), "does not appear to be a git repository");
        }
        assert_eq!(clone.read(&path), text);

        clone.git(&["remote", "set-url", "origin", origin.path("").to_str().unwrap()]);
        assert_eq!(clone.findings(&["--since", "HEAD^"]), [""; 0]);
        assert_eq!(clone.run(&["diff", "HEAD^"]).code, 0);
    }
}

#[test]
fn a_damaged_repository() {
    for lost in [&format!("HEAD:{SCAL}/package.json"), "HEAD^{tree}", "HEAD"] {
        let project = Project::package();
        let path = project.benchmark("a.js", script(&[BAD]));
        project.start_repository();
        project.write(&path, script(&[BAD]) + "// edited\n");
        project.git(&["add", &path]);
        let id = project.git(&["rev-parse", lost]);
        let object = project.path(&format!(".git/objects/{}/{}", &id[..2], id[2..].trim()));
        fs::rename(object, project.path(".git/lost")).unwrap();
        for arguments in
            [&["check", "--staged"][..], &["check", "--since", "HEAD"], &["diff", "HEAD"]]
        {
            fails(project.run(arguments), "git ");
        }
    }
}

#[test]
fn a_repository_of_another_owner() {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&[BAD]));
    project.benchmark("ignored.js", script(&["'%s::a', pkg"]));
    project.start_repository();
    let run = |arguments: &[&str]| {
        Run::of(project.command(BINARY).env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1").args(arguments))
    };
    for arguments in [&["check", "--staged"][..], &["check", "--since", "HEAD"], &["diff", "HEAD"]]
    {
        fails(run(arguments), "dubious ownership");
    }
    // Git is needed only to tell which ignored files are tracked.
    assert_eq!(run(&["check"]).code, 1);

    for pattern in ["node_modules", "ignored.js"] {
        project.write(".gitignore", pattern);
        for command in ["check", "list", "words"] {
            fails(run(&[command]), "safe.directory");
        }
    }
    fails(run(&["check", "--fix", &path]), "dubious ownership");
    fails(run(&["rename", "facet", "a", "c", &path]), "dubious ownership");
    assert_eq!(project.read(&path), script(&[BAD]));
}

#[test]
fn a_repository_without_git_installed() {
    let project = Project::package();
    project.benchmark("a.js", script(&[BAD]));
    project.write(".git/HEAD", "ref: refs/heads/main\n");
    let check = || Run::of(project.command(BINARY).env("PATH", project.path("none")).arg("check"));
    assert_eq!(check().code, 1);
    project.write(".gitignore", "node_modules");
    fails(check(), "cannot run git");
}

#[test]
fn the_index_is_never_written_or_locked() {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&[BAD]));
    project.start_repository();
    // A new time stamp on the same text makes `git diff` refresh the index.
    let file = fs::File::options().write(true).open(project.path(&path)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    let state = || {
        let modified = fs::metadata(project.path(".git")).unwrap().modified().unwrap();
        (fs::read(project.path(".git/index")).unwrap(), modified)
    };
    let before = state();
    for arguments in [
        &["check", "--since", "HEAD"][..],
        &["check", "--staged", "--since", "HEAD"],
        &["diff", "HEAD"],
    ] {
        let run = project.run(arguments);
        assert!(run.code == 0 && !run.stderr.contains("Checked"), "{}", run.stderr);
        assert!(state() == before, "{arguments:?}");
    }
}
