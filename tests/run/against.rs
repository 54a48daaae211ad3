//! `--against` with real clocks and real builds.

use std::fs;

use crate::checkout::{Checkout, Layout, Run, replace, write};

/// The languages that lost over 90% of their speed. The changes in these tests cost over 99%, and
/// no busy machine comes near either figure.
fn much_slower(run: &Run) -> Vec<String> {
    let changes = run.cells().into_values().filter(|cell| cell["column"] == "working tree");
    let changes: Vec<_> = changes.collect();
    assert_eq!(changes.len(), 3, "{}", run.stderr);
    let slower = changes.iter().filter(|cell| cell["change"].parse::<f64>().unwrap() < -90.0);
    let slower = slower.inspect(|cell| assert_eq!(cell["verdict"], "slower"));
    slower.map(|cell| cell["row"].replace(":len=100", "")).collect()
}

const AGAINST: [&str; 5] =
    ["--against=HEAD", "--all", "--runs=6", "--filter=len=100", "--filter=js|c"];

#[test]
fn a_slowdown_in_javascript_shows_there_even_beside_a_built_add_on() {
    let checkout = Checkout::new(Layout::Standalone);
    checkout.write("src/addon.node", "the user's own build");
    write(&checkout.root.join("stashed"), "");
    checkout.git(&["stash", "--include-untracked"]);
    replace(&checkout.package.join("lib/main.js"), "PASSES = 1;", "PASSES = 2;");
    checkout.git(&["add", "lib"]);
    replace(&checkout.package.join("lib/main.js"), "PASSES = 2;", "PASSES = 3000;");
    let state = || {
        let views = [
            &["stash", "list"][..],
            &["worktree", "list"],
            &["count-objects"],
            &["diff"],
            &["--no-optional-locks", "status"],
        ];
        (views.map(|view| checkout.git(view)), fs::read(checkout.root.join(".git/index")).unwrap())
    };
    let before = state();

    let run = checkout.run(&[&AGAINST[..], &["--fail-slower", "90"]].concat());
    assert_eq!(much_slower(&run), ["javascript"]);
    run.assert_says(1, &["[4/18] Running benchmark/benchmark.js, about ", " left\n"]);
    assert!(before == state());
    assert!(checkout.dependency.join("src/term.c").is_file());
    assert!(checkout.temporary_files().is_empty());
}

#[test]
fn a_slowdown_in_c_shows_in_the_add_on_and_in_c_after_an_earlier_build() {
    for layout in [Layout::Standalone, Layout::Monorepo] {
        let checkout = Checkout::new(layout);
        checkout.run(&AGAINST[3..]).assert_says(0, &[]);
        // In the monorepo the dependencies are part of the revision too.
        let file = match layout {
            Layout::Standalone => checkout.package.join("src/sum.c"),
            Layout::Monorepo => checkout.dependency.join("src/term.c"),
        };
        let turns = if layout == Layout::Standalone { 150_000 } else { 1500 };
        replace(
            &file,
            "\treturn",
            &format!("for ( volatile int k = 0; k < {turns}; k++ );\nreturn"),
        );
        let tap = checkout.outside("out.tap");
        let run = checkout.run(&[&AGAINST[..], &["--output", tap.to_str().unwrap()]].concat());
        assert_eq!(much_slower(&run), ["c", "javascript::native"]);

        let mut compare = checkout.benchname(&[
            "compare",
            "HEAD=out.before.tap",
            "working tree=out.tap",
            "--format=csv",
        ]);
        let again = compare.args(&AGAINST[3..]).current_dir(checkout.outside("")).output().unwrap();
        assert_eq!(Run::from(again).stdout, run.stdout);
    }
}

#[test]
fn a_benchmark_is_followed_into_another_file_and_a_new_one_is_shown_as_new() {
    let checkout = Checkout::new(Layout::Standalone);
    checkout.git(&["mv", "benchmark/benchmark.js", "benchmark/benchmark.moved.js"]);
    let run =
        || checkout.run(&["benchmark/benchmark.moved.js:11", "--against", "HEAD", "--runs", "1"]);
    run().assert_cells(&["javascript::short HEAD", "javascript::short working tree"]);
    replace(&checkout.package.join("benchmark/benchmark.moved.js"), "::short", "::tiny");
    run().assert_says(0, &["1 new"]);
}
