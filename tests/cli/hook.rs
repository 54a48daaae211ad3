//! Real commits through a hook with the lines from the docs.

use std::{env, fs};

use crate::docs::code_block;
use crate::project::{BINARY, Project, Run, SCAL, script};

const GOOD: &str = "'%s::a,b', pkg";
const BAD: &str = "'%s::a::b', pkg";

/// A hook that runs `before`, and then the lines from the docs above its final `exit`.
fn hook(before: &str) -> String {
    format!("#!/bin/sh\n{before}\n{}exit 0\n", code_block("adopt.md", "command -v benchname"))
}

fn install(project: &Project) {
    write_program(project, ".git/hooks/pre-commit", &hook(""));
}

/// A repository with the hook. Its commit has `old.js`, with a finding.
fn hooked() -> Project {
    let project = Project::package();
    project.benchmark("old.js", script(&["'%s::old::fault', pkg"]));
    project.start_repository();
    install(&project);
    project
}

fn stage(project: &Project, name: &str, call: &str) -> String {
    let path = project.benchmark(name, script(&[call]));
    project.git(&["add", "--force", &path]);
    path
}

fn write_program(project: &Project, path: &str, text: &str) {
    project.write(path, text);
    #[cfg(unix)]
    fs::set_permissions(project.path(path), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
}

fn commit(project: &Project, flags: &[&str]) -> Run {
    project.try_git(&[&["commit", "--message", "Change"], flags].concat())
}

#[track_caller]
fn passes(run: Run) -> String {
    assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
    run.stderr
}

/// Asserts that the hook refused for one reason, which has `words`.
#[track_caller]
fn is_refused(run: Run, words: &str) -> String {
    assert!(run.code == 1 && run.stderr.contains(words), "{}", run.stderr);
    assert!(!run.stderr.contains("old::fault"), "{}", run.stderr);
    run.stderr
}

#[test]
fn a_fix_counts_only_once_it_is_staged() {
    let project = hooked();
    let path = stage(&project, "a b.js", BAD);
    let advice = is_refused(commit(&project, &[]), "repeated-facets");
    let command = advice.split("fixed with ").nth(1).unwrap().split(".\n").next().unwrap();
    let arguments = command.strip_prefix("benchname ").unwrap().split(' ');
    project.command(BINARY).args(arguments).assert().success();
    assert_eq!(project.read(&path), script(&[GOOD]));
    is_refused(commit(&project, &[]), "`git add` the file again");
    project.git(&["add", &path]);
    passes(commit(&project, &[]));
    assert_eq!(project.git(&["show", &format!("HEAD:{path}")]), script(&[GOOD]));
}

#[test]
fn what_is_not_staged_does_not_count() {
    let project = hooked();
    let path = stage(&project, "a.js", GOOD);
    project.write(&path, script(&[BAD]));
    project.benchmark("untracked_twin.js", script(&[GOOD]));
    project.write("benchname.toml", "not toml");
    passes(commit(&project, &[]));
}

#[test]
fn siblings_and_settings_come_from_the_index() {
    let project = hooked();
    let twin = stage(&project, "twin.js", GOOD);
    passes(commit(&project, &[]));
    fs::remove_file(project.path(&twin)).unwrap();
    stage(&project, "a.js", GOOD);
    is_refused(commit(&project, &[]), "duplicate-name");
    project.write("benchname.toml", "rules.duplicate-name = 'off'");
    is_refused(commit(&project, &[]), "duplicate-name");
    project.git(&["add", "benchname.toml"]);
    fs::remove_file(project.path("benchname.toml")).unwrap();
    passes(commit(&project, &[]));

    project.write("benchname.toml", "rules.duplicate-nme = 'off'");
    project.git(&["add", "benchname.toml"]);
    is_refused(commit(&project, &[]), "benchname.toml:1:7: unknown rule");
}

#[test]
fn a_commit_with_a_temporary_index() {
    let project = hooked();
    let (a, b) = (stage(&project, "a.js", GOOD), stage(&project, "b.js", "'%s::c', pkg"));
    passes(commit(&project, &[]));
    project.write(&a, script(&[BAD]));
    project.write(&b, script(&["'%s::d', pkg"]));
    is_refused(commit(&project, &["--all"]), "repeated-facets");
    is_refused(commit(&project, &[&a]), "repeated-facets");
    project.git(&["add", &a]);
    passes(commit(&project, &[&b]));
}

#[test]
fn the_first_commit() {
    let project = Project::package();
    project.git(&["init"]);
    install(&project);
    stage(&project, "a.js", BAD);
    is_refused(commit(&project, &[]), "repeated-facets");
    stage(&project, "a.js", GOOD);
    passes(commit(&project, &[]));
}

#[test]
fn moving_and_deleting_old_findings_passes() {
    let project = hooked();
    project.git(&["mv", SCAL, "moved"]);
    passes(commit(&project, &[]));
    project.git(&["rm", "moved/benchmark/old.js"]);
    passes(commit(&project, &[]));
}

/// A clone of a repository that works like stdlib's: every pull copies the tracked hooks into
/// `.git/hooks`, and the tracked hook stages the changed files again. The clone has pulled the
/// commit that adds the lines from the docs.
fn clone_with_tracked_hooks() -> (Project, Project) {
    const RESTAGE: &str = "git add $(git diff --cached --name-only --diff-filter ACMR)";
    const INIT: &str = "#!/bin/sh\ncp tools/git/hooks/* .git/hooks && chmod +x .git/hooks/*\n";
    let (upstream, clone) = (Project::package(), Project::new());
    upstream.write("tools/git/hooks/post-merge", INIT);
    upstream.write("tools/git/hooks/pre-commit", format!("#!/bin/sh\n{RESTAGE}\nexit 0\n"));
    upstream.start_repository();
    clone.git(&["clone", upstream.path("").to_str().unwrap(), "."]);
    write_program(&clone, ".git/hooks/post-merge", INIT);
    upstream.write("tools/git/hooks/pre-commit", hook(RESTAGE));
    upstream.commit_all();
    clone.git(&["pull"]);
    (upstream, clone)
}

#[test]
fn the_check_survives_a_pull_that_reinstalls_the_tracked_hook() {
    let (upstream, clone) = clone_with_tracked_hooks();
    stage(&clone, "a.js", BAD);
    is_refused(commit(&clone, &[]), "repeated-facets");

    fs::remove_file(clone.path(".git/hooks/pre-commit")).unwrap();
    upstream.benchmark("old.js", script(&["'%s::old::fault', pkg"]));
    upstream.commit_all();
    clone.git(&["pull"]);
    is_refused(commit(&clone, &[]), "repeated-facets");
    stage(&clone, "a.js", GOOD);
    passes(commit(&clone, &[]));
}

#[test]
fn the_check_sees_what_the_tracked_hook_stages() {
    let (_upstream, clone) = clone_with_tracked_hooks();
    let path = stage(&clone, "a.js", GOOD);
    clone.write(&path, script(&[BAD]));
    is_refused(commit(&clone, &[]), "repeated-facets");
}

#[test]
fn a_contributor_without_benchname_commits_with_a_note() {
    let (_upstream, clone) = clone_with_tracked_hooks();
    let program = format!("benchname{}", env::consts::EXE_SUFFIX);
    let folders = env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let path = env::join_paths(folders.iter().filter(|dir| !dir.join(&program).exists())).unwrap();
    let commit = || Run::of(clone.command("git").env("PATH", &path).args(["commit", "-m", "Add"]));
    stage(&clone, "a.js", BAD);
    assert_eq!(
        passes(commit()).trim_end(),
        "Note: benchname is not installed, so benchmark names were not checked."
    );
    clone.write("README.md", "No benchmark changes.");
    clone.git(&["add", "README.md"]);
    assert_eq!(passes(commit()), "");
}

#[test]
fn a_merge_answers_only_for_what_neither_parent_had() {
    let project = hooked();
    project.git(&["switch", "--create", "side"]);
    stage(&project, "theirs.js", "'%s::their::fault', pkg");
    project.commit_all();
    project.git(&["switch", "main"]);
    stage(&project, "ours.js", GOOD);
    passes(commit(&project, &[]));
    project.git(&["merge", "--no-commit", "side"]);
    stage(&project, "ours.js", BAD);
    assert!(!is_refused(commit(&project, &[]), "ours.js").contains("theirs.js"));
    stage(&project, "ours.js", GOOD);
    passes(commit(&project, &[]));
}

#[test]
fn a_merge_that_only_takes_the_other_side_says_so() {
    let project = hooked();
    project.git(&["switch", "--create", "side"]);
    stage(&project, "theirs.js", BAD);
    project.commit_all();
    project.git(&["switch", "main"]);
    project.git(&["merge", "--no-commit", "--no-ff", "side"]);
    assert_eq!(project.findings(&["--staged"]), [""; 0]);
    assert!(passes(commit(&project, &[])).contains("unmodified from the merged branch"));
}

#[test]
fn a_global_ignore_file_hides_nothing_that_is_staged() {
    let project = hooked();
    project.write(".config/git/ignore", "node_modules\n");
    stage(&project, "a.js", BAD);
    is_refused(commit(&project, &[]), "repeated-facets");
}

#[test]
fn a_submodule_can_be_added_and_bumped() {
    let (project, library) = (hooked(), hooked());
    project.add_submodule(&library, "sub");
    passes(commit(&project, &[]));
    project.write("sub/benchmark/a.js", script(&[BAD]));
    project.git(&["-C", "sub", "add", "."]);
    project.git(&["-C", "sub", "commit", "--message", "Change"]);
    stage(&project, "a.js", BAD);
    assert!(!is_refused(commit(&project, &["--all"]), "repeated-facets").contains("sub/"));
    stage(&project, "a.js", GOOD);
    passes(commit(&project, &["--all"]));
    assert!(project.git(&["show", "--name-only"]).ends_with("sub\n"));
}

#[test]
fn a_worktree_inside_the_repository_has_its_own_index() {
    let project = hooked();
    project.git(&["worktree", "add", "inner"]);
    let path = format!("{SCAL}/benchmark/a.js");
    project.write(&format!("inner/{path}"), script(&[BAD]));
    project.git(&["-C", "inner", "add", &path]);
    is_refused(
        project.try_git(&["-C", "inner", "commit", "--message", "Change"]),
        "repeated-facets",
    );
    stage(&project, "a.js", GOOD);
    passes(commit(&project, &[]));
}

#[test]
fn a_sparse_checkout_sees_the_siblings_that_it_leaves_out() {
    let project = hooked();
    project.benchmark("absent/twin.js", script(&[GOOD]));
    project.benchmark("present/a.js", "");
    project.commit_all();
    project.git(&[
        "sparse-checkout",
        "set",
        "--sparse-index",
        &format!("{SCAL}/benchmark/present"),
    ]);
    assert!(!project.path(SCAL).join("benchmark/absent").exists());
    stage(&project, "present/a.js", GOOD);
    is_refused(commit(&project, &[]), "duplicate-name");
    stage(&project, "present/a.js", "'%s::c', pkg");
    passes(commit(&project, &[]));
}

#[cfg(unix)]
#[test]
fn a_repository_behind_a_symbolic_link() {
    let (project, outside) = (hooked(), Project::new());
    let link = outside.path("link");
    std::os::unix::fs::symlink(project.path(""), &link).unwrap();
    let commit = || {
        let mut git = project.command("git");
        Run::of(git.current_dir(&link).env("PWD", &link).args(["commit", "--message", "Change"]))
    };
    let path = stage(&project, "a.js", BAD);
    is_refused(commit(), &format!("--> {path}:4"));
    stage(&project, "a.js", GOOD);
    passes(commit());
}

#[test]
fn a_file_that_cannot_be_read_blocks_only_a_commit_that_touches_it() {
    for old in ["benchmark/latin.js", "package.json"].map(|file| format!("{SCAL}/{file}")) {
        let project = Project::package();
        project.write(&old, b"// caf\xE9");
        project.start_repository();
        install(&project);
        stage(&project, "a.js", GOOD);
        for arguments in [&["check", "--staged"][..], &["check", "--since", "HEAD"]] {
            passes(project.run(arguments));
        }
        assert_eq!(project.run(&["diff", "HEAD"]).code, 1);
        let note = passes(commit(&project, &[]));
        assert!(note.contains(&format!("Skipped {old}: the file is not UTF-8")), "{note}");

        project.write(&old, b"// th\xE9");
        project.git(&["add", "--force", &old]);
        is_refused(commit(&project, &[]), &format!("error: {old}: the file is not UTF-8"));
    }
}
