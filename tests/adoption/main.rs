//! The recipes of `docs/adopt.md` and `docs/ci.md`, taken from their text and run by the real
//! programs. `tests/cli/hook.rs` does the same for the git hook.

#[path = "../support/docs.rs"]
mod docs;
#[path = "../support/project.rs"]
#[allow(dead_code, reason = "each test program uses a part of it")]
mod project;
#[path = "../support/repository.rs"]
mod repository;
mod workflows;

use docs::code_block;
use project::{Project, Run, script};

const GOOD: &str = "'%s::a,b', pkg";
const BAD: &str = "'%s::a::b', pkg";

/// A repository with the recommended settings. Its commit has `old.js`, with a finding.
fn adopted() -> Project {
    let project = Project::package();
    project.write("benchname.toml", code_block("adopt.md", "[rules]"));
    project.benchmark("old.js", script(&["'%s::old::fault', pkg"]));
    project.start_repository();
    project
}

#[track_caller]
fn ends(run: Run, code: i32, words: &str) {
    let output = run.stdout + &run.stderr;
    assert!(run.code == code && output.contains(words), "exit code {}: {output}", run.code);
}

#[test]
fn concatenation_is_an_error_and_one_command_converts_it() {
    let project = adopted();
    let path = project.benchmark("a.js", script(&[]) + "bench( pkg+':dtype='+'a', f );\n");
    project.commit_all();
    ends(project.run(&["check", &path]), 1, "error[string-concatenation]");
    let command = code_block("adopt.md", "--select string-concatenation");
    project.command("sh").args(["-c", &command]).assert().success();
    assert!(project.read(&path).contains("bench( format( '%s:dtype="));
    ends(project.run(&["check", &path]), 0, "no problems");
    ends(project.run(&["diff", "HEAD"]), 0, "No name differs");
}

#[test]
fn the_make_recipe() {
    let project = adopted();
    project.write("Makefile", code_block("adopt.md", "lint-benchmark-names:"));
    let make = |variables: &[&str]| {
        Run::of(project.command("make").arg("lint-benchmark-names").args(variables))
    };
    let files = format!("FILES={} Makefile", project.benchmark("a.js", script(&[BAD])));
    ends(make(&[&files]), 2, "a.js:4");
    ends(make(&[&files, "BENCHNAME_FLAGS=--fix"]), 0, "Made 1 fix in 1 file");
    ends(make(&[&files]), 0, "1 name in 1 file: no problems");
    ends(make(&[]), 2, "old.js:4");
}

/// A project that uses the manifest, under pre-commit.
struct PreCommit {
    project: Project,
    /// A repository with benchname's sources. It also holds pre-commit's cache.
    hooks: Project,
}

impl PreCommit {
    fn new(config: &str) -> Self {
        let (project, hooks) = (adopted(), Project::new());
        let sources = ["Cargo.toml", "Cargo.lock", "benches", "crates", ".pre-commit-hooks.yaml"];
        let sources = sources.map(|it| format!("{}/{it}", env!("CARGO_MANIFEST_DIR")));
        hooks.command("cp").arg("-R").args(sources).arg(".").assert().success();
        // Cargo wants every test program that the manifest names.
        for name in ["adoption", "run", "toolchains"] {
            hooks.write(&format!("tests/{name}.rs"), "");
        }
        hooks.start_repository();
        hooks.git(&["tag", concat!("v", env!("CARGO_PKG_VERSION"))]);
        let config = config.replace("/path/to/benchname", hooks.path("").to_str().unwrap());
        project.write(".pre-commit-config.yaml", config);
        project.commit_all();
        let this = Self { project, hooks };
        ends(this.run("pre-commit", &["install"]), 0, "installed");
        this
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Run {
        let mut command = self.project.command(program);
        Run::of(command.env("PRE_COMMIT_HOME", self.hooks.path("cache")).args(arguments))
    }

    fn all_files(&self) -> Run {
        self.run("pre-commit", &["run", "--all-files"])
    }

    fn judges_commits(&self) {
        let commit = || self.run("git", &["commit", "--message", "Change"]);
        let path = self.project.benchmark("a.js", script(&[BAD]));
        self.project.git(&["add", &path]);
        ends(commit(), 1, "a.js:4");
        self.project.write(&path, script(&[GOOD]));
        ends(commit(), 1, "a.js:4");
        self.project.git(&["add", &path]);
        ends(commit(), 0, "Passed");
    }
}

#[test]
fn pre_commit_judges_commits_and_all_files() {
    let pre_commit = PreCommit::new(&code_block("ci.md", "repos:"));
    pre_commit.judges_commits();
    ends(pre_commit.all_files(), 1, "old.js:4");
}

#[test]
fn pre_commit_with_a_baseline_fails_in_ci_for_a_newer_finding() {
    let config = code_block("ci.md", "repos:");
    let (start, _) = config.split_once("        args:").unwrap();
    let pre_commit =
        PreCommit::new(&format!("{start}{}", code_block("ci.md", "benchname-baseline")));
    pre_commit.project.git(&["tag", "benchname-baseline"]);
    pre_commit.judges_commits();
    ends(pre_commit.all_files(), 0, "Passed");
    pre_commit.project.benchmark("b.js", script(&["'%s::c::d', pkg"]));
    pre_commit.project.commit_all();
    ends(pre_commit.all_files(), 1, "b.js:4");
}

#[test]
#[ignore = "makes a release build, which takes minutes"]
fn pre_commit_builds_benchname() {
    let config = code_block("ci.md", "repos:").replace("benchname-system", "benchname");
    PreCommit::new(&config).judges_commits();
}
