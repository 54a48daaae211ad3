//! A folder of files, and the built binary run in it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_benchname");

/// Where [`Project::package`] puts `@stdlib/blas/scal`.
pub const SCAL: &str = "lib/node_modules/@stdlib/blas/scal";

pub struct Project(TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A JavaScript benchmark with one line for each of `calls`, from line 4 on.
pub fn script(calls: &[&str]) -> String {
    let head = "var bench = require( '@stdlib/bench' );
var format = require( '@stdlib/string/format' );
var pkg = require( './../package.json' ).name;
";
    calls
        .iter()
        .fold(head.to_owned(), |text, call| text + &format!("bench( format( {call} ), f );\n"))
}

impl Project {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("project").tempdir().unwrap())
    }

    /// A project with the package [`SCAL`], whose export has the method `ndarray`.
    pub fn package() -> Self {
        let project = Self::new();
        project.write(&format!("{SCAL}/package.json"), r#"{ "name": "@stdlib/blas/scal" }"#);
        project.write(&format!("{SCAL}/lib/main.js"), "setReadOnly( scal, 'ndarray', ndarray );");
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    /// Writes a file into the `benchmark` folder of [`SCAL`], and gives its path.
    pub fn benchmark(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = format!("{SCAL}/benchmark/{name}");
        self.write(&path, content);
        path
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], stdin: &str) -> Run {
        Run::of(self.command(BINARY).args(arguments).write_stdin(stdin))
    }

    /// A command that runs in the project, with the built binary first on its `PATH`. The user's
    /// git settings, and the variables of a hook that runs these tests, don't reach it.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in env::vars_os().filter(|it| it.0.to_string_lossy().starts_with("GIT_")) {
            command.env_remove(name);
        }
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = [Path::new(BINARY).parent().unwrap().to_owned()].into_iter();
        command.env("PATH", env::join_paths(path.chain(env::split_paths(&inherited))).unwrap());
        command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", self.path(".config/none"));
        command.env("XDG_CONFIG_HOME", self.path(".config")).env_remove("CLICOLOR_FORCE");
        for person in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{person}_NAME"), "test");
            command.env(format!("GIT_{person}_EMAIL"), "test@example.invalid");
        }
        command.current_dir(self.0.path());
        command
    }

    /// What `check` finds, each as `file:line rule`.
    pub fn findings(&self, arguments: &[&str]) -> Vec<String> {
        let run = self.run(&[&["check", "--format", "json"], arguments].concat());
        assert_ne!(run.code, 2, "{}", run.stderr);
        let brief = |it: &Value| {
            let file = it["path"].as_str().unwrap().rsplit('/').next().unwrap();
            format!("{file}:{} {}", it["line"], it["rule"].as_str().unwrap())
        };
        run.json().iter().map(brief).collect()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
