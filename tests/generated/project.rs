//! A package in a temporary folder, and the binary run on it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::model::{ORDER, PACKAGE, filled};

pub struct Project(TempDir);

#[derive(Deserialize)]
pub struct Finding {
    pub path: String,
    pub line: usize,
    pub rule: String,
}

/// The seeds to try.
pub fn rounds() -> Range<u64> {
    0..env::var("BENCHNAME_ROUNDS").map_or(1, |it| it.parse().expect("a number of rounds"))
}

impl Project {
    pub fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::create_dir(project.path().join("benchmark")).unwrap();
        project.write("package.json", &format!("{{ \"name\": {PACKAGE:?} }}"));
        project.write("benchname.toml", &format!("parameters.order = {ORDER:?}"));
        project
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::write(self.path().join(path), text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path().join(path)).unwrap()
    }

    fn run<T: DeserializeOwned>(&self, arguments: &[&str]) -> Vec<T> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_benchname"));
        command.current_dir(self.path()).args(arguments).args(["--format", "json"]);
        let output = command.output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{stderr}");
        let objects = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        objects.map(Result::unwrap).collect()
    }

    /// The names of each file, with the value of the variable in each hole.
    pub fn names(&self) -> BTreeMap<String, Vec<String>> {
        #[derive(Deserialize)]
        struct Listed {
            path: String,
            name: String,
        }
        let mut names: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for Listed { path, name } in self.run(&["list"]) {
            names.entry(path).or_default().push(filled(&name));
        }
        names
    }

    pub fn findings(&self, rules: &str) -> Vec<Finding> {
        self.run(&["check", "--select", rules])
    }

    /// Fixes the findings of `rules`, and gives those that are left.
    pub fn fix(&self, rules: &str, allow_unsafe: bool) -> Vec<Finding> {
        let arguments = ["check", "--select", rules, "--fix", "--unsafe-fixes"];
        self.run(&arguments[..4 + usize::from(allow_unsafe)])
    }
}
