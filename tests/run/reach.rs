//! `--against` runs only what the change can reach.

use std::fs;

use crate::checkout::{Checkout, Layout, Run, write};

#[test]
fn each_kind_of_change_starts_only_the_files_that_it_reaches() {
    let checkout = Checkout::new(Layout::Monorepo);
    let native = ["benchmark.native.js", "c/benchmark.c"];
    for (path, files) in [
        ("lib/main.js", &["benchmark.js"][..]),
        ("src/addon.c", &["benchmark.native.js"]),
        ("../term/include/term.h", &native),
        ("benchmark/c/benchmark.c", &["c/benchmark.c"]),
    ] {
        checkout.touch(path);
        let run = checkout.against_head(&["--runs=1"]);
        run.assert_says(0, &["Skipped, as the change cannot reach them", "python/benchmark.py"]);
        assert_eq!(run.files(), files, "{path}");
        assert_eq!(run.stderr.contains("Building"), path != "lib/main.js");
        checkout.git(&["checkout", "."]);
    }
    checkout.replace("benchmark/python/benchmark.py", "200)", "200)  # A comment.");
    assert_eq!(checkout.against_head(&["--runs=1"]).files(), ["python/benchmark.py"]);
}

#[test]
fn if_nothing_is_reached_the_gate_passes_and_all_runs_it() {
    let checkout = Checkout::clocked();
    checkout.write("README.md", "New.");
    let run = checkout.against_head(&["--fail-slower=5"]);
    run.assert_says(0, &["(--all runs them): benchmark.js"]);
    assert!(run.files().is_empty());
    assert_eq!(checkout.against_head(&["--all", "--runs=1"]).files(), ["benchmark.js"]);
}

#[test]
fn without_a_path_the_packages_with_a_changed_file_are_taken() {
    let checkout = Checkout::new(Layout::Monorepo);
    write(&checkout.root.join("package.json"), "{}");
    let from_root = || {
        let mut command = checkout.benchname(&["run", "--against=HEAD", "--runs=1"]);
        Run::from(command.current_dir(&checkout.root).output().unwrap())
    };
    from_root().assert_says(0, &["No package with benchmarks has changed"]);
    checkout.touch("lib/main.js");
    assert_eq!(from_root().files(), ["benchmark.js"]);
}

#[test]
fn a_change_is_seen_however_the_benchmark_gets_at_it() {
    let checkout = Checkout::clocked();
    let uses = "require('./../lib/lazy.js');
        require('fs').readFileSync(`${__dirname}/../lib/data.txt`);
        try { require('./../lib/optional.js'); } catch {}
        import('./../lib/module.mjs');
        b.tic();";
    checkout.replace("benchmark/benchmark.js", "b.tic();", uses);
    let used = ["lib/lazy.js", "lib/data.txt", "lib/module.mjs", "lib/optional.js"];
    used.iter().chain(&["lib/unused.js"]).for_each(|path| checkout.write(path, ""));
    checkout.commit();
    let is_run = || !checkout.against_head(&["--runs=1", "--filter=::fixed"]).files().is_empty();
    checkout.touch("lib/unused.js");
    assert!(!is_run());
    for path in used {
        if path == "lib/optional.js" {
            fs::remove_file(checkout.package.join(path)).unwrap();
        } else {
            checkout.touch(path);
        }
        assert!(is_run(), "{path}");
        checkout.git(&["checkout", "."]);
    }
}
