//! The benchmark files that are opened and edited, and the command line for comparison.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::client::{Client, uri};
use crate::measure::{keystroke, milliseconds};

const BINARY: &str = env!("CARGO_BIN_EXE_benchname");

/// A benchmark file, and the place in its first name where an edit goes.
pub struct Sample {
    pub path: PathBuf,
    pub text: String,
    pub cursor: Value,
}

/// The files that have a name with a `:` in a string, smallest first.
pub fn samples(folder: &Path) -> Vec<Sample> {
    let list = Command::new(BINARY)
        .args(["list", "--format", "json"])
        .current_dir(folder)
        .output()
        .unwrap();
    let mut samples = BTreeMap::new();
    for line in String::from_utf8(list.stdout).unwrap().lines() {
        let name: Value = serde_json::from_str(line).unwrap();
        let path = folder.join(name["path"].as_str().unwrap());
        let (text, line) = (fs::read_to_string(&path).unwrap(), name["line"].as_u64().unwrap() - 1);
        if let Some(colon) = text.lines().nth(line as usize).and_then(|it| it.rfind(':')) {
            let cursor = json!({ "line": line, "character": colon + 1 });
            samples.entry((text.len(), path.clone())).or_insert(Sample { path, text, cursor });
        }
    }
    samples.into_values().collect()
}

pub fn open(client: &mut Client, sample: &Sample) {
    client.open(&uri(&sample.path), "", &sample.text);
    client.diagnostics(&uri(&sample.path), 1);
}

pub fn edits(client: &mut Client, sample: &Sample, versions: std::ops::Range<u64>) -> Vec<f64> {
    let uri = uri(&sample.path);
    versions.map(|it| milliseconds(|| keystroke(client, &uri, &sample.cursor, it))).collect()
}

/// Runs `check`, and gives the number of its findings.
pub fn run_check(folder: &Path) -> usize {
    let output =
        Command::new(BINARY).args(["check", "--format", "concise"]).arg(folder).output().unwrap();
    assert!(output.status.code() < Some(2));
    String::from_utf8(output.stdout).unwrap().lines().count()
}
