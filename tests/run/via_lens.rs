//! Runs what a lens of the server asks for, as an editor does.

#[path = "../support/client.rs"]
#[allow(dead_code, reason = "the tests of the server use the rest")]
mod client;

use std::fs;

use serde_json::json;

use self::client::{Client, uri};
use crate::checkout::{Checkout, Layout, Run, write};

#[test]
fn a_lens_on_a_python_benchmark_in_a_monorepo_runs_it_with_its_counterparts() {
    let checkout = Checkout::new(Layout::Monorepo);
    write(&checkout.root.join("package.json"), r#"{ "name": "@stdlib/stdlib" }"#);
    let file = checkout.package.join("benchmark/python/benchmark.py");
    let experimental = json!({ "commands": { "commands": ["benchname.run"] } });
    let mut client = Client::start(
        json!({ "rootUri": uri(&checkout.root), "capabilities": { "experimental": experimental } }),
    );
    client.open(&uri(&file), "python", &fs::read_to_string(&file).unwrap());
    let lenses =
        client.request("textDocument/codeLens", json!({ "textDocument": { "uri": uri(&file) } }));
    assert_eq!(lenses[0]["command"]["title"], "Run");

    let argument = &lenses[0]["command"]["arguments"][0];
    let arguments = argument["args"].as_array().unwrap().iter().map(|text| text.as_str().unwrap());
    let mut command = checkout.benchname(&Vec::from_iter(arguments));
    command.args(["--format", "csv"]).current_dir(argument["cwd"].as_str().unwrap());
    Run::from(command.output().unwrap()).assert_cells(&[
        "len=1000 c",
        "len=1000 javascript",
        "len=1000 javascript::native",
        "len=1000 python",
    ]);
}
