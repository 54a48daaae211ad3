//! What a missing tool or library, or a failed build, costs.

use std::fs;

use crate::checkout::{Checkout, Layout, Run, replace, write};

#[test]
fn a_failed_build_costs_its_column_and_no_earlier_build_runs() {
    let checkout = Checkout::new(Layout::Standalone);
    let arguments = ["--filter", "len=100"];
    checkout.run(&arguments).assert_says(0, &[]);
    replace(&checkout.package.join("src/sum.c"), "return total;", "return totl;");
    let run = checkout.run(&arguments);
    run.assert_cells(&["len=100 fortran", "len=100 javascript"]);
    run.assert_says(
        0,
        &[
            "benchmark.native.js: not run: node-gyp cannot build the add-on",
            "benchmark.c: not run: the build failed",
        ],
    );
    assert_eq!(run.stderr.matches("\nFailed: benchmark/").count(), 2, "{}", run.stderr);
    assert!(run.stderr.contains("undeclared (first use"), "{}", run.stderr);
}

#[test]
fn a_missing_tool_or_library_says_how_to_get_it() {
    let checkout = Checkout::new(Layout::Standalone);
    let folder = checkout.package.join("benchmark");
    write(&folder.join("julia/benchmark.jl"), "println(\"# julia::sum\")");
    write(&folder.join("python/benchmark.py"), "import no_such_library\nprint('# python::sum')");
    write(&folder.join("c/cephes/benchmark.c"), "int main() { puts(\"# c::cephes::sum\"); }");
    write(&folder.join("c/cephes/Makefile"), "all:\n\t$(CC) $(CEPHES_SRC) benchmark.c\n");
    fs::remove_file(folder.join("fortran/Makefile")).unwrap();
    fs::remove_file(checkout.root.join("node_modules/@stdlib/bench-harness")).unwrap();
    let mut command = checkout.benchname(&["run", "--format=csv", "--filter", "!::native"]);
    let run = Run::from(
        command.env("JULIA", "/nowhere/julia").env_remove("CEPHES_SRC").output().unwrap(),
    );
    run.assert_cells(&["len=100 c", "len=1000 c"]);
    run.assert_says(
        0,
        &[
            "help: install Julia",
            "pip install no_such_library",
            "help: set CEPHES_SRC",
            "cannot read the Makefile",
            "help: run `npm install`",
        ],
    );
}

#[test]
fn a_crash_keeps_the_results_before_it() {
    let checkout = Checkout::new(Layout::Standalone);
    let crash = "if ( len > 100 ) { fputs( \"out of luck\", stderr ); __builtin_trap(); }\nclock_t";
    replace(&checkout.package.join("benchmark/c/benchmark.c"), "clock_t", crash);
    let run = checkout.run(&["benchmark/c", "--runs", "2"]);
    run.assert_cells(&["len=100 c"]);
    assert_eq!(run.cells()["len=100 c"]["runs"], "2");
    run.assert_says(0, &["`c::sum:len=1000` is left out"]);
    assert_eq!(run.stderr.matches("  | out of luck").count(), 1, "{}", run.stderr);
}

#[test]
fn measuring_nothing_is_trouble_and_overwrites_nothing() {
    let checkout = Checkout::new(Layout::Standalone);
    let tap = checkout.package.join("kept.tap");
    write(&tap, "TAP version 13\n");
    replace(&checkout.package.join("src/sum.c"), "return", "retrun");
    for (arguments, message) in [
        (&["benchmark/c", "--output", "kept.tap"][..], "error: nothing was measured"),
        (&["--filter", "r::"], "no benchmark matches the filter"),
        (&["node_modules/@stdlib/demo-term"], "no benchmark was found"),
        (&["missing"], "missing: "),
        (&["benchmark:3"], "a line number needs a benchmark file"),
        (&["--fail-slower", "5"], "add `--against REV`"),
        (&["--output", "benchmark/benchmark.js"], "would overwrite a source file"),
        (&["--output", "package.json"], "package.json, which holds no results"),
        (&["--timeout", "0"], "a number of seconds above 0"),
        (&["--output", "missing/out.tap"], "cannot write missing/out.tap"),
    ] {
        checkout.run(arguments).assert_says(2, &[message]);
    }
    assert_eq!(fs::read_to_string(tap).unwrap(), "TAP version 13\n");
    assert!(checkout.started().is_empty());
}
