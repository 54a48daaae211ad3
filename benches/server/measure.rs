//! What the parts of the benchmark share.

use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};

use crate::client::{Client, uri};

/// A server with `folder` as its workspace, which answers each key at once.
pub fn start(folder: &Path, editor: &str) -> Client {
    Client::start(json!({
        "rootUri": uri(folder),
        "capabilities": { "window": { "workDoneProgress": true } },
        "initializationOptions": { "typingDelay": 0, "editor": editor },
    }))
}

/// Types a letter at `cursor` if `version` is even, and else deletes it. Waits for the diagnostics.
pub fn keystroke(client: &mut Client, uri: &str, cursor: &Value, version: u64) {
    let (removed, text) = if version.is_multiple_of(2) { (0, "x") } else { (1, "") };
    let column = cursor["character"].as_u64().unwrap() + removed;
    let range = json!({ "start": cursor, "end": { "line": cursor["line"], "character": column } });
    client.change(uri, version, json!({ "range": range, "text": text }));
    client.diagnostics(uri, version);
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn quantile(times: &[f64], share: f64) -> f64 {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times[((times.len() - 1) as f64 * share).round() as usize]
}

pub fn show(what: &str, times: &[f64]) {
    let [median, tail] = [0.5, 0.99].map(|share| quantile(times, share));
    println!("{what}: median {median:.2} ms, 99th percentile {tail:.2} ms, of {}", times.len());
}

/// The server's resident memory by Linux's count: `VmRSS` is the present, and `VmHWM` the peak.
pub fn megabytes(client: &Client, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", client.server.id())).unwrap();
    let line = status.lines().find(|it| it.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}
