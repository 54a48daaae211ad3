//! The GitHub workflows in the docs, run as for a pull request from a fork.

use std::env;
use std::path::PathBuf;

use yaml_rust2::{Yaml, YamlLoader};

use crate::docs::code_block;
use crate::project::{BINARY, Project, Run, script};
use crate::{BAD, adopted, ends};

/// A repository for `cargo install` to build. Its program starts the binary under test, which
/// saves a release build.
fn benchname_repository() -> Project {
    let repository = Project::new();
    let package = "name = \"benchname\"\nversion = \"0.1.0\"\n";
    repository.write("Cargo.toml", format!("[package]\n{package}edition = \"2024\"\n"));
    repository.write("Cargo.lock", format!("version = 4\n\n[[package]]\n{package}"));
    let main = format!(
        "use std::os::unix::process::CommandExt;
        fn main() {{
            let error = std::process::Command::new({BINARY:?}).args(std::env::args().skip(1)).exec();
            panic!(\"{{error}}\");
        }}"
    );
    repository.write("src/main.rs", main);
    repository.start_repository();
    repository
}

/// The entries of the `env` of a workflow, a job or a step. An expression, such as
/// `${{ vars.URL }}`, is empty, since a fork has no variables and no secrets.
fn environment(node: &Yaml) -> impl Iterator<Item = (&str, &str)> {
    let entries = node["env"].as_hash().into_iter().flatten();
    entries.map(|(name, value)| {
        let value = value.as_str().unwrap();
        (name.as_str().unwrap(), if value.contains("${{") { "" } else { value })
    })
}

/// Fills in and lints `workflow`, and runs its shell steps with an empty cache and without
/// benchname installed. Returns the result of the first step that fails, or else of the last.
fn run_workflow(project: &Project, workflow: &str) -> Run {
    assert!(!workflow.contains("vars.") && !workflow.contains("secrets."));
    let (source, runner) = (benchname_repository(), Project::new());
    let workflow = workflow
        .replace(
            "https://github.com/OWNER/benchname",
            &format!("file://{}", source.path("").display()),
        )
        .replace("FULL-COMMIT-ID", source.git(&["rev-parse", "HEAD"]).trim());
    project.write(".github/workflows/names.yml", &workflow);
    ends(Run::of(&mut project.command("actionlint")), 0, "");

    let inherited: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
    let folders = inherited.into_iter().filter(|folder| !folder.join("benchname").exists());
    let path = env::join_paths([runner.path("bin")].into_iter().chain(folders)).unwrap();
    let workflow = &YamlLoader::load_from_str(&workflow).unwrap()[0];
    let job = &workflow["jobs"]["check"];
    let mut last = None;
    for step in job["steps"].as_vec().unwrap() {
        let Some(script) = step["run"].as_str() else { continue };
        let mut shell = project.command("bash");
        shell.envs([workflow, job, step].into_iter().flat_map(environment));
        shell.env("PATH", &path).env("CARGO_HOME", runner.path("")).env_remove("CARGO_TARGET_DIR");
        shell.env("GITHUB_STEP_SUMMARY", project.path("summary"));
        if last.insert(Run::of(shell.args(["-e", "-c", script]))).code != 0 {
            break;
        }
    }
    last.unwrap()
}

#[test]
fn a_pull_request_from_a_fork_is_checked_in_a_shallow_clone() {
    let origin = adopted();
    origin.git(&["switch", "--create", "pull"]);
    let path = origin.benchmark("a.js", script(&[BAD]));
    origin.commit_all();
    origin.git(&["commit", "--allow-empty", "--message", "Change"]);
    origin.git(&["switch", "main"]);
    origin.git(&["merge", "--no-ff", "--no-edit", "pull"]);
    let runner = Project::new();
    runner.git(&["clone", "--depth", "2", "--no-local", origin.path("").to_str().unwrap(), "."]);

    let run = run_workflow(&runner, &code_block("adopt.md", "runs-on"));
    assert_eq!(run.stdout.lines().count(), 1, "{}", run.stderr);
    ends(run, 1, &format!("::error file={path},line=4"));
    assert!(runner.read("summary").contains("+ @stdlib/blas/scal::a::b"));
}

#[test]
fn code_scanning() {
    let (project, workflow) = (adopted(), code_block("adopt.md", "runs-on"));
    let (start, _) = workflow.split_once("      - name: Show the names").unwrap();
    let permissions = code_block("ci.md", "security-events");
    let start = start.replace("permissions:\n  contents: read\n", &permissions);
    assert!(start.contains("security-events"));
    ends(run_workflow(&project, &(start + &code_block("ci.md", "upload-sarif"))), 0, "1 error");
    assert!(project.read("benchname.sarif").contains(r#""ruleId": "repeated-facets""#));
}

#[test]
fn actions_are_pinned_by_commit() {
    let own = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.github/workflows")).unwrap();
    let own = own.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    for workflow in own.chain([code_block("adopt.md", "runs-on")]) {
        let actions: Vec<_> = workflow.split("uses: ").skip(1).collect();
        assert!(!actions.is_empty());
        for action in actions.iter().filter_map(|rest| rest.split_whitespace().next()) {
            let (_, commit) = action.split_once('@').unwrap();
            assert!(
                commit.len() == 40 && commit.chars().all(|c| c.is_ascii_hexdigit()),
                "{action}"
            );
        }
    }
}
