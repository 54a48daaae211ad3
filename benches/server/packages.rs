//! The server at work on benchmarks, in a workspace of many packages.

use std::path::Path;

use serde_json::json;

use crate::client::{Client, uri};
use crate::measure::{megabytes, milliseconds, quantile, show, start};
use crate::samples::{Sample, edits, open, run_check};

const STARTS: usize = 5;
const REQUESTS: usize = 1000;

fn searches(client: &mut Client, queries: &[&str], count: usize) -> Vec<f64> {
    let search = |query| {
        milliseconds(|| drop(client.request("workspace/symbol", json!({ "query": query }))))
    };
    queries.iter().cycle().take(count).map(search).collect()
}

pub fn run(folder: &Path, samples: &[Sample]) {
    let (typical, largest) = (&samples[samples.len() / 2], &samples[samples.len() - 1]);
    for (what, sample) in [("typical", typical), ("largest", largest)] {
        println!(
            "{what}: {} ({} bytes)",
            sample.path.strip_prefix(folder).unwrap().display(),
            sample.text.len()
        );
    }

    let (mut checks, mut firsts, mut meanwhile, mut indexes) = (vec![], vec![], vec![], vec![]);
    for round in 0..STARTS {
        checks.push(milliseconds(|| _ = run_check(folder)));
        let mut client = start(folder, "");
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

    let mut client = start(folder, "");
    open(&mut client, typical);
    client.wait_for_index();
    println!("memory with the index: {:.0} MB", megabytes(&client, "VmRSS"));
    let at = json!({ "textDocument": { "uri": uri(&typical.path) }, "position": typical.cursor });
    let complete = |_| {
        milliseconds(|| assert!(client.request("textDocument/completion", at.clone()).is_object()))
    };
    show("completion", &Vec::from_iter((0..REQUESTS).map(complete)));
    let queries = ["", "a", "native", "len=", "sin", "blas ndarray", "no such name"];
    show("workspace symbols", &searches(&mut client, &queries, REQUESTS));

    show("edit to diagnostics, typical", &edits(&mut client, typical, 2..1002));
    let before = megabytes(&client, "VmRSS");
    edits(&mut client, typical, 1002..11_002);
    println!(
        "memory over 10,000 edits: {before:.1} MB, then {:.1} MB",
        megabytes(&client, "VmRSS")
    );
    open(&mut client, largest);
    show("edit to diagnostics, largest", &edits(&mut client, largest, 2..1002));

    // VS Code gets every match, so the time follows their number.
    let mut client = start(folder, "vscode");
    open(&mut client, typical);
    client.wait_for_index();
    for query in ["daxpy", "native", "ndarray"] {
        let found = client.request("workspace/symbol", json!({ "query": query }));
        let count = found.as_array().unwrap().len();
        let what = format!("workspace symbols for VS Code, {count} matches of `{query}`");
        show(&what, &searches(&mut client, &[query], REQUESTS / 20));
    }
}
