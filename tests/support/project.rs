//! A folder of files, and the built binary run in it.

use std::fs;
use std::path::PathBuf;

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
        let mut command = Command::new(BINARY);
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        let output = command.args(arguments).write_stdin(stdin).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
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
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
