//! Git, run in a project.

use crate::project::{Project, Run};

impl Project {
    /// Runs git, which may fail.
    pub fn try_git(&self, arguments: &[&str]) -> Run {
        Run::of(self.command("git").args(arguments))
    }

    /// Runs git, and gives its output.
    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let run = self.try_git(arguments);
        assert_eq!(run.code, 0, "git {arguments:?}: {}{}", run.stdout, run.stderr);
        run.stdout
    }

    /// Commits every file, without running hooks.
    pub fn commit_all(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--no-verify", "--allow-empty", "--message", "Change"]);
    }

    /// Stages `other` as a submodule in `folder`.
    #[allow(dead_code, reason = "not every test program uses it")]
    pub fn add_submodule(&self, other: &Project, folder: &str) {
        let url = other.path("");
        let url = url.to_str().unwrap();
        self.git(&["-c", "protocol.file.allow=always", "submodule", "add", url, folder]);
    }

    /// Makes the project a repository, whose branch `main` has the files in one commit.
    pub fn start_repository(&self) {
        self.git(&["init", "--initial-branch", "main"]);
        self.commit_all();
    }
}
