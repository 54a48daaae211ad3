//! How `--against` takes its samples and its rounds.

use std::collections::BTreeSet;

use crate::checkout::{Checkout, Run};

/// For one benchmark: the side, the iterations and the process of each call.
fn calls(checkout: &Checkout, kind: &str) -> Vec<(String, u64, String)> {
    let call = |line: &String| {
        let words: Vec<&str> = line.split(' ').collect();
        (words[1] == kind).then(|| (words[0].into(), words[2].parse().unwrap(), words[3].into()))
    };
    checkout.log().iter().filter_map(call).collect()
}

fn change(run: &Run, row: &str) -> (f64, String, String) {
    let cell = &run.cells()[&format!("{row} working tree")];
    (cell["change"].parse::<f64>().unwrap().round(), cell["verdict"].clone(), cell["runs"].clone())
}

/// A Python benchmark that prints the rate which `rate` gives for `side` and the number of the `run`.
pub fn python(checkout: &Checkout, rate: &str) {
    let script = format!(
        "import os
side = 'old' if '.git' in __file__ else 'new'
with open(os.environ['STARTED_LOG'], 'a+') as log:
    log.seek(0)
    run = len(log.readlines())
    log.write(side + '\\n')
print('# python::sum')
print('  ---\\n  iterations: 1\\n  elapsed: 1\\n  rate:', {rate}, '\\n  ...\\nok')
"
    );
    checkout.write("benchmark/python/benchmark.py", &script);
    checkout.commit();
}

#[test]
fn two_processes_take_turns_and_keep_a_benchmarks_own_iterations() {
    let checkout = Checkout::clocked();
    checkout.replace("lib/costs.js", "async: 300", "async: 600");
    let run = checkout.against_head(&["--all"]);
    assert_eq!(change(&run, "javascript::plain"), (0.0, "unclear".into(), "6".into()));
    assert_eq!(change(&run, "javascript::async"), (-50.0, "slower".into(), "6".into()));

    let fixed = calls(&checkout, "fixed");
    assert_eq!(BTreeSet::from_iter(fixed.iter().map(|call| call.1)), BTreeSet::from([1, 77]));
    assert_eq!(BTreeSet::from_iter(fixed.iter().map(|call| &call.2)).len(), 12);
    // A busy machine gets fewer samples, so a round is known by its two processes.
    let mut processes: Vec<&String> = Vec::new();
    for call in &fixed {
        if !processes.contains(&&call.2) {
            processes.push(&call.2);
        }
    }
    let last_turns = |round: usize| {
        let calls = fixed.iter().filter(|call| processes[2 * round..][..2].contains(&&call.2));
        Vec::from_iter(calls.rev().take(4).map(|call| &call.0))
    };
    assert_eq!(last_turns(0), ["old", "new", "new", "old"]);
    assert_eq!(last_turns(1), ["new", "old", "old", "new"]);

    let growth: Vec<u64> = calls(&checkout, "plain").iter().take(4).map(|call| call.1).collect();
    assert_eq!(growth, [1, 10, 100, 1000]);
}

#[test]
fn a_fixed_cost_in_the_timed_code_does_not_hide_a_change() {
    let checkout = Checkout::clocked();
    checkout.replace("benchmark/benchmark.js", "now += ", "now += 2e6 + ");
    checkout.commit();
    checkout.replace("lib/costs.js", "plain: 100", "plain: 200");
    let (percent, ..) =
        change(&checkout.against_head(&["--filter=::plain", "--runs=1"]), "javascript::plain");
    assert!((-50.0..-40.0).contains(&percent), "{percent}");
}

#[test]
fn assertions_that_hold_only_for_the_harnesss_iterations_pass() {
    let checkout = Checkout::clocked();
    checkout.replace(
        "benchmark/benchmark.js",
        "costs[kind] > 0",
        "[1, 1e6].includes(b.iterations)",
    );
    checkout.commit();
    let run = checkout.against_head(&["--all", "--filter=::plain", "--runs=1"]);
    assert_eq!(change(&run, "javascript::plain").0, 0.0);
}

#[test]
fn rounds_are_added_only_for_an_undecided_row_and_compare_agrees() {
    let checkout = Checkout::clocked();
    // The third process of the working tree is a stray one.
    let counter =
        "const log = `${process.env.STARTED_LOG}.count`; require('fs').appendFileSync(log, '.');
        const isStray = require('fs').statSync(log).size === 3;
        module.exports = { plain: isStray ? 50 : 200,";
    checkout.replace("lib/costs.js", "module.exports = { plain: 100,", counter);
    let tap = checkout.outside("out.tap");
    let run =
        checkout.against_head(&["--all", "--fail-slower=5", "--output", tap.to_str().unwrap()]);
    run.assert_says(1, &["is slower by 50.0%"]);
    assert_eq!(change(&run, "javascript::plain"), (-50.0, "slower".into(), "9".into()));
    assert_eq!(change(&run, "javascript::fixed").2, "6");

    let mut compare =
        checkout.benchname(&["compare", "HEAD=out.before.tap", "working tree=out.tap"]);
    compare.args(["--format=csv", "--fail-slower=5"]).current_dir(checkout.outside(""));
    let again = Run::from(compare.output().unwrap());
    assert_eq!((again.code, again.stdout), (run.code, run.stdout));
}

#[test]
fn a_slow_second_slot_is_no_slowdown() {
    let checkout = Checkout::clocked();
    python(&checkout, "50 if run % 2 else 100");
    let run = checkout.against_head(&["benchmark/python", "--all", "--runs=6"]);
    assert_eq!(checkout.log()[..4], ["old", "new", "new", "old"]);
    assert_eq!(change(&run, "python").1, "unclear");
}

#[test]
fn the_table_says_no_change_and_marks_an_edited_benchmark_within_the_width() {
    let checkout = Checkout::clocked();
    checkout.replace(
        "benchmark/benchmark.js",
        "sum::fixed",
        &format!("sum::{}", "long,".repeat(12) + "name"),
    );
    checkout.commit();
    checkout.touch("benchmark/benchmark.js");
    let mut command = checkout.benchname(&["run", "--against=HEAD"]);
    let table = Run::from(command.env("COLUMNS", "97").output().unwrap()).stdout;
    assert_eq!(table.matches("+0.0% [+0.0%, +0.0%] no change, within ±2% †").count(), 3, "{table}");
    assert!(table.contains("† The benchmark itself differs between the sides"), "{table}");
    assert!(table.lines().all(|line| line.chars().count() <= 97), "{table}");
}
