//! A package of generated benchmarks, and what the binary says of it.

use std::collections::BTreeMap;
use std::env;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::model::{ORDER, PACKAGE, filled};
use crate::project::Project;

pub struct Package {
    pub files: Project,
}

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

impl Package {
    pub fn new() -> Self {
        let files = Project::new();
        files.write("package.json", format!("{{ \"name\": {PACKAGE:?} }}"));
        // A fix that leaves a finding is not offered, and the random names repeat, and are not true.
        let off = "rules = { duplicate-name = 'off', unused-method = 'off' }";
        files.write("benchname.toml", format!("parameters.order = {ORDER:?}\n{off}"));
        Self { files }
    }

    fn run<T: DeserializeOwned>(&self, arguments: &[&str]) -> Vec<T> {
        let run = self.files.run(&[arguments, &["--format", "json"]].concat());
        assert!(run.code < 2, "{}", run.stderr);
        run.json().into_iter().map(|it| serde_json::from_value(it).unwrap()).collect()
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
