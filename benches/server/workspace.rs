//! What polling costs an idle server, and what findings for the whole workspace cost.

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use crate::client::{Client, uri};
use crate::measure::{megabytes, milliseconds, quantile, show, start};
use crate::samples::{Sample, edits, open, run_check};

const ROUNDS: usize = 5;
const OPEN_PACKAGES: usize = 10;
const IDLE_TIME: Duration = Duration::from_secs(30);

/// The share of one core that the server uses while it is sent nothing, in percent.
fn idle_load(client: &Client) -> f64 {
    // Linux counts in hundredths of a second.
    let ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", client.server.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum::<f64>()
    };
    let before = ticks();
    std::thread::sleep(IDLE_TIME);
    (ticks() - before) / IDLE_TIME.as_secs_f64()
}

fn check_workspace(folder: &Path) -> Client {
    let mut client = Client::start(json!({
        "rootUri": uri(folder),
        "capabilities": { "window": { "workDoneProgress": true } },
        "initializationOptions": { "typingDelay": 0, "diagnosticScope": "workspace" },
    }));
    client.wait_for_index();
    client
}

pub fn run(folder: &Path, samples: &[Sample]) {
    let mut client = start(folder, "");
    let spread = samples.iter().rev().step_by(samples.len().div_ceil(OPEN_PACKAGES));
    spread.for_each(|sample| open(&mut client, sample));
    client.wait_for_index();
    println!("idle with {OPEN_PACKAGES} files open: {:.2}% of a core", idle_load(&client));
    drop(client);

    let (mut ratios, mut peaks) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (mut found, mut client) = (0, None);
        let check = milliseconds(|| found = run_check(folder));
        let server = milliseconds(|| client = Some(check_workspace(folder)));
        let mut client = client.unwrap();
        assert_eq!(client.shown().values().map(Vec::len).sum::<usize>(), found);
        println!("  {found} findings: `check` in {check:.0} ms, the server in {server:.0} ms");
        ratios.push(server / check);
        peaks.push(megabytes(&client, "VmHWM"));
    }
    let (ratio, peak) = (quantile(&ratios, 0.5), quantile(&peaks, 1.0));
    println!("the workspace's findings: {ratio:.2} times `check`, in at most {peak:.0} MB");

    let (mut client, typical) = (check_workspace(folder), &samples[samples.len() / 2]);
    open(&mut client, typical);
    show("  edit to diagnostics, typical", &edits(&mut client, typical, 2..1002));
    println!("  idle: {:.2}% of a core", idle_load(&client));
}
