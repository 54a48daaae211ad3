//! Times the language server over the wire, with a folder of stdlib packages as its workspace.
//!
//!     cargo bench --bench server -- FOLDER

#[path = "../tests/support/client.rs"]
mod client;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use client::{Client, uri};
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_benchname");
const STARTS: usize = 5;
const REQUESTS: usize = 1000;

/// A benchmark file, and the place in its first name where an edit goes.
struct Sample {
    path: PathBuf,
    text: String,
    cursor: Value,
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn quantile(times: &[f64], share: f64) -> f64 {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times[((times.len() - 1) as f64 * share).round() as usize]
}

fn show(what: &str, times: &[f64]) {
    let [median, tail] = [0.5, 0.99].map(|share| quantile(times, share));
    println!("{what}: median {median:.2} ms, 99th percentile {tail:.2} ms, of {}", times.len());
}

fn resident_megabytes(client: &Client) -> f64 {
    let ps = Command::new("ps")
        .args(["-o", "rss=", "-p", &client.server.id().to_string()])
        .output()
        .unwrap();
    String::from_utf8(ps.stdout).unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// The files that have a name with a `:` in a string, smallest first.
fn samples(folder: &Path) -> Vec<Sample> {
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

fn open(client: &mut Client, sample: &Sample) {
    client.open(&uri(&sample.path), "", &sample.text);
    client.diagnostics(&uri(&sample.path), 1);
}

/// Types a letter into a name and deletes it again, `count` edits in all.
fn edits(client: &mut Client, sample: &Sample, versions: std::ops::Range<u64>) -> Vec<f64> {
    let (uri, start) = (uri(&sample.path), &sample.cursor);
    let end =
        json!({ "line": start["line"], "character": start["character"].as_u64().unwrap() + 1 });
    let changes = [
        json!({ "range": { "start": start, "end": start }, "text": "x" }),
        json!({ "range": { "start": start, "end": end }, "text": "" }),
    ];
    let edit = |version| {
        milliseconds(|| {
            client.change(&uri, version, changes[version as usize % 2].clone());
            client.diagnostics(&uri, version);
        })
    };
    versions.map(edit).collect()
}

fn main() {
    let Some(folder) = std::env::args().skip(1).find(|it| !it.starts_with('-')) else {
        return eprintln!("usage: cargo bench --bench server -- FOLDER");
    };
    let folder = fs::canonicalize(folder).unwrap();
    let samples = samples(&folder);
    let (typical, largest) = (&samples[samples.len() / 2], &samples[samples.len() - 1]);
    for (what, sample) in [("typical", typical), ("largest", largest)] {
        println!(
            "{what}: {} ({} bytes)",
            sample.path.strip_prefix(&folder).unwrap().display(),
            sample.text.len()
        );
    }
    let params = json!({ "rootUri": uri(&folder), "capabilities": { "window": { "workDoneProgress": true } } });

    let (mut checks, mut firsts, mut meanwhile, mut indexes) = (vec![], vec![], vec![], vec![]);
    for round in 0..STARTS {
        let mut check = Command::new(BINARY);
        check.arg("check").arg(&folder).stdout(Stdio::null()).stderr(Stdio::null());
        checks.push(milliseconds(|| assert!(check.status().unwrap().code() < Some(2))));
        let mut client = Client::start(params.clone());
        indexes.push(milliseconds(|| {
            firsts.push(milliseconds(|| open(&mut client, typical)));
            client.wait(|it| it["params"]["value"]["kind"] == "begin");
            let other = &samples[samples.len() * (round + 1) / (STARTS + 2) + 1];
            meanwhile.push(milliseconds(|| open(&mut client, other)));
            client.wait_for_index();
        }));
    }
    show("first diagnostics", &firsts);
    show("first diagnostics of another file, while indexing", &meanwhile);
    let [check, index] = [&checks, &indexes].map(|times| quantile(times, 0.5));
    println!("index: {index:.0} ms, {:.2} times `check` ({check:.0} ms)", index / check);

    let mut client = Client::start(params);
    open(&mut client, typical);
    client.wait_for_index();
    println!("memory with the index: {:.0} MB", resident_megabytes(&client));
    let at = json!({ "textDocument": { "uri": uri(&typical.path) }, "position": typical.cursor });
    let complete = |_| {
        milliseconds(|| assert!(client.request("textDocument/completion", at.clone()).is_object()))
    };
    show("completion", &Vec::from_iter((0..REQUESTS).map(complete)));
    let queries = ["", "a", "native", "len=", "sin", "blas ndarray", "no such name"].iter().cycle();
    let search = |query| {
        milliseconds(|| drop(client.request("workspace/symbol", json!({ "query": query }))))
    };
    show("workspace symbols", &Vec::from_iter(queries.take(REQUESTS).map(search)));

    show("edit to diagnostics, typical", &edits(&mut client, typical, 2..1002));
    let before = resident_megabytes(&client);
    edits(&mut client, typical, 1002..11_002);
    println!(
        "memory over 10,000 edits: {before:.1} MB, then {:.1} MB",
        resident_megabytes(&client)
    );
    open(&mut client, largest);
    show("edit to diagnostics, largest", &edits(&mut client, largest, 2..1002));
}
