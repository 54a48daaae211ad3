//! `--fail-slower` passes only what was measured.

use std::fs;

use crate::checkout::{Checkout, Run};
use crate::pairs::python;

const SECOND: &str = "benchmark/benchmark.second.js";
const SOUND: &str = "require('./../lib/costs.js');
require('@stdlib/bench-harness')('sum::second', { iterations: 1 }, (b) => { b.tic(); b.toc(); b.pass(); b.end(); });\n";

/// Runs the gate, and checks that `compare` on the kept results gives the same code.
fn gate(checkout: &Checkout) -> Run {
    checkout.touch("lib/costs.js");
    let options = ["--fail-slower=5", "--format=markdown", "--filter=::plain|::second"];
    let mut run = checkout.benchname(&["run", "--against=HEAD", "--output=../out.tap"]);
    let run = Run::from(run.args(options).output().unwrap());
    let mut compare = checkout.benchname(&["compare", "../out.before.tap", "../out.tap"]);
    assert_eq!(compare.args(options).output().unwrap().status.code(), run.code, "{}", run.stderr);
    run
}

#[test]
fn a_file_that_throws_on_any_side_is_named_and_does_not_pass() {
    let broken = format!("{SOUND}throw new Error('out of luck');");
    for (old, new, sides) in [
        (Some(&*broken), SOUND, &["HEAD"][..]),
        (Some(&*broken), &*broken, &["HEAD", "working tree"]),
        (None, &*broken, &["working tree"]),
    ] {
        let checkout = Checkout::clocked();
        if let Some(old) = old {
            checkout.write(SECOND, old);
            checkout.commit();
        }
        checkout.write(SECOND, new);
        let run = gate(&checkout);
        run.assert_says(2, &["cannot check for slowdowns"]);
        for side in sides {
            let line = format!("Failed: `{SECOND} ({side})`: ");
            assert!(
                run.stdout.contains(&line) && run.stdout.contains("out of luck"),
                "{}",
                run.stdout
            );
        }
    }
}

#[test]
fn a_file_that_cannot_be_read_does_not_pass() {
    let checkout = Checkout::clocked();
    fs::write(checkout.package.join(SECOND), b"bench('\xFF', f);").unwrap();
    let run = gate(&checkout);
    run.assert_says(2, &["benchmark.second.js (working tree)` failed"]);
}

#[test]
fn a_failed_assertion_does_not_pass() {
    let checkout = Checkout::clocked();
    checkout.replace("lib/costs.js", "plain: 100", "plain: 0");
    gate(&checkout).assert_says(2, &["failed: the cost is positive", "no sound measurement"]);
}

#[test]
fn new_benchmarks_that_ran_pass_even_if_there_are_no_others() {
    let checkout = Checkout::clocked();
    checkout.write(SECOND, SOUND);
    gate(&checkout).assert_says(0, &[]);
    checkout.git(&["rm", "--quiet", "benchmark/benchmark.js"]);
    checkout.git(&["commit", "--quiet", "--message=Remove"]);
    gate(&checkout).assert_says(0, &[]);
}

#[test]
fn a_fall_that_a_disturbed_run_leaves_unclear_does_not_pass() {
    let checkout = Checkout::clocked();
    python(&checkout, "100 if side == 'old' else 200 if run == 1 else 50");
    let arguments = ["benchmark/python", "--all", "--fail-slower=10"];
    let fixed = checkout.against_head(&[&arguments[..], &["--runs=6"]].concat());
    fixed.assert_says(2, &["cannot rule out a slowdown"]);
    fs::remove_file(checkout.outside("started")).unwrap();
    checkout.against_head(&arguments).assert_says(1, &["is slower by 50.0%"]);
}
