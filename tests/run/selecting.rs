//! Which benchmarks run, and the table that they give.

use std::fs;

use crate::checkout::{Checkout, Layout, Run, write};

#[test]
fn one_command_runs_every_language_in_both_layouts() {
    for layout in [Layout::Standalone, Layout::Monorepo] {
        let checkout = Checkout::new(layout);
        let tap = checkout.outside("all.tap");
        let run = checkout.run(&["--output", tap.to_str().unwrap()]);
        run.assert_cells(&[
            "::short javascript",
            "len=100 c",
            "len=100 fortran",
            "len=100 javascript",
            "len=100 javascript::native",
            "len=1000 c",
            "len=1000 javascript",
            "len=1000 javascript::native",
            "len=1000 python",
        ]);
        run.assert_says(0, &["[1/5] Running benchmark/benchmark.js\n", "19 repeats measured"]);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        assert_eq!(checkout.git(&["status", "--porcelain"]), "");

        let file = checkout.package.join("benchmark/c/benchmark.c");
        assert!(
            fs::read_to_string(&tap)
                .unwrap()
                .contains(&format!("Running benchmark: {}\n", file.display()))
        );
        let again = checkout.benchname(&["compare", "--format", "csv"]).arg(tap).output().unwrap();
        assert_eq!(Run::from(again).stdout, run.stdout);
    }
}

#[test]
fn a_filter_skips_benchmarks_and_whole_files() {
    let checkout = Checkout::new(Layout::Monorepo);
    let run = checkout.run(&["--filter", "len<1000", "--filter", "!fortran", "--runs", "2"]);
    run.assert_cells(&["len=100 c", "len=100 javascript", "len=100 javascript::native"]);
    assert_eq!(run.cells()["len=100 c"]["runs"], "2");
    assert_eq!(checkout.started(), ["::native:len=100", ":len=100"]);
    for word in ["fortran", "python", "warning"] {
        assert!(!run.stderr.contains(word), "{}", run.stderr);
    }
}

#[test]
fn a_line_runs_its_benchmarks_and_their_counterparts() {
    let checkout = Checkout::new(Layout::Standalone);
    let run = checkout.run(&["benchmark/benchmark.js:11"]);
    run.assert_cells(&["::short javascript"]);
    run.assert_says(0, &["[1/1]"]);
    assert_eq!(checkout.started(), ["::short"]);

    let run = checkout.run(&["benchmark/python/benchmark.py:5"]);
    run.assert_cells(&[
        "len=1000 c",
        "len=1000 javascript",
        "len=1000 javascript::native",
        "len=1000 python",
    ]);
    assert_eq!(checkout.started(), ["::native:len=1000", ":len=1000"]);

    checkout
        .run(&["benchmark/benchmark.js:1"])
        .assert_says(2, &["no benchmark on line 1; the nearest is on line 9"]);
}

#[test]
fn names_that_only_running_reveals_are_filtered_too() {
    let checkout = Checkout::new(Layout::Standalone);
    let script = "import bench from '@stdlib/bench-harness';
        import timed from './fixtures/timed.js';
        const harness = bench.createHarness({ autoclose: true });
        harness.createStream().pipe(process.stdout);
        for (const name of JSON.parse('[\"sum::a\", \"sum::b\"]')) {
            harness(name, { iterations: 9 }, timed(Math.sqrt, 2));
        }";
    write(&checkout.package.join("benchmark/benchmark.mjs"), script);
    checkout.run(&["benchmark/benchmark.mjs", "--filter", "::b"]).assert_cells(&["::b javascript"]);
    assert_eq!(checkout.started(), ["::b"]);
}

#[test]
fn each_program_of_a_makefile_runs_by_itself() {
    let checkout = Checkout::new(Layout::Standalone);
    let folder = checkout.package.join("benchmark/c");
    let source = fs::read_to_string(folder.join("benchmark.c")).unwrap();
    write(&folder.join("benchmark.other.c"), &source.replace("c::sum", "c::sum::other"));
    let rules = "run: benchmark.out benchmark.other.out\n\t./$<\n%.out: %.c\n\t$(CC) $(INCLUDE) -o $@ $(SOURCE_FILES) $<\n";
    write(&folder.join("Makefile"), rules);
    checkout
        .run(&["benchmark/c", "--filter", "len=100"])
        .assert_cells(&["::other:len=100 c", "len=100 c"]);
}

#[test]
fn any_path_in_a_package_means_that_package() {
    let checkout = Checkout::clocked();
    for path in ["lib/costs.js", "lib/costs.js:3", "lib", "package.json"] {
        assert_eq!(
            checkout.against_head(&[path, "--all", "--runs=1"]).files(),
            ["benchmark.js"],
            "{path}"
        );
    }
}

#[test]
fn a_line_works_on_a_file_that_reads_stdin_and_prints_half_a_line() {
    let checkout = Checkout::new(Layout::Standalone);
    let noise = "require('fs').readFileSync(0); process.stdout.write('half');";
    checkout.replace("benchmark/benchmark.js", "\"use strict\";", noise);
    checkout.replace("benchmark/fixtures/timed.js", "b.tic();", &format!("{noise} b.tic();"));
    checkout.commit();
    checkout.run(&["benchmark/benchmark.js:11"]).assert_cells(&["::short javascript"]);
    let run = checkout.against_head(&["benchmark/benchmark.js:11", "--all", "--runs=1"]);
    run.assert_cells(&["javascript::short HEAD", "javascript::short working tree"]);
}
