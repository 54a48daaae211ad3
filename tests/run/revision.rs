//! The copy of the revision, and what must not reach it.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};

use crate::checkout::{Checkout, Layout, Run, spawn, write};
use crate::pairs::python;

const PLAIN: [&str; 3] = ["--all", "--runs=1", "--filter=::plain"];

fn plain_change(run: &Run) -> f64 {
    run.assert_says(0, &[]);
    run.cells()["javascript::plain working tree"]["change"].parse::<f64>().unwrap().round()
}

#[test]
fn the_copy_is_kept_repaired_and_moved_to_each_revision() {
    let checkout = Checkout::clocked();
    checkout.git(&["branch", "fork"]);
    checkout.replace("lib/costs.js", "plain: 100", "plain: 200");
    checkout.git(&["commit", "--quiet", "--all", "--message=Double the cost"]);
    checkout.replace("lib/costs.js", "plain: 200", "plain: 400");
    let against = |revision| checkout.run(&[&["--against", revision], &PLAIN[..]].concat());
    let copy = checkout.root.join(".git/benchname/tree");
    let identity = || copy.join("package.json").metadata().unwrap().ino();

    against("HEAD").assert_says(0, &["the copy of HEAD in .git/benchname"]);
    let first = identity();
    write(&copy.join("lib/costs.js"), "damaged");
    write(&copy.join("lib/stray.js"), "");
    assert_eq!(plain_change(&against("HEAD")), -50.0);
    assert!(!copy.join("lib/stray.js").exists());
    assert_eq!(plain_change(&against("HEAD...fork")), -75.0);
    assert_eq!(plain_change(&against(":/Double")), -50.0);
    assert_eq!(identity(), first);
    against("nowhere").assert_says(2, &["git has no revision `nowhere`"]);
}

#[test]
fn the_copy_lacks_the_extras_of_other_packages() {
    let checkout = Checkout::new(Layout::Monorepo);
    checkout.write("../term/test/test.js", "");
    checkout.write("test/data.json", "");
    checkout.commit();
    checkout.against_head(&[]).assert_says(0, &[]);
    let copy = checkout.root.join(".git/benchname/tree/lib/node_modules/@stdlib/demo");
    assert!(copy.join("sum/test/data.json").exists() && copy.join("term/src/term.c").exists());
    assert!(!copy.join("term/test").exists());
}

#[test]
fn a_partial_clone_fetches_once() {
    let checkout = Checkout::clocked();
    for path in ["lib/costs.js", "lib/main.js", "lib/index.js", "src/sum.c"] {
        checkout.touch(path);
    }
    checkout.commit();
    checkout.git(&["config", "uploadpack.allowFilter", "true"]);
    let clone = checkout.outside("clone");
    let url = format!("file://{}", checkout.root.display());
    checkout.git(&["clone", "--quiet", "--filter=blob:none", &url, clone.to_str().unwrap()]);
    symlink(checkout.root.join("node_modules"), clone.join("node_modules")).unwrap();
    let mut command = checkout.benchname(&["run", "--against=HEAD~", "--format=csv"]);
    command.args(PLAIN).current_dir(clone).env("GIT_TRACE", checkout.outside("trace"));
    assert_eq!(plain_change(&command.output().unwrap().into()), 0.0);
    let trace = fs::read_to_string(checkout.outside("trace")).unwrap();
    assert_eq!(trace.matches("built-in: git fetch").count(), 1, "{trace}");
}

#[test]
fn a_link_back_into_the_working_tree_is_not_measured_as_the_revision() {
    for loading in ["require('linked/lib/main.js');", "import('linked/lib/module.mjs');"] {
        let checkout = Checkout::clocked();
        symlink(&checkout.root, checkout.root.join("node_modules/linked")).unwrap();
        checkout.write("lib/module.mjs", "");
        checkout.replace("benchmark/benchmark.js", "\"use strict\";", loading);
        checkout.commit();
        let run = checkout.against_head(&PLAIN);
        run.assert_cells(&["javascript::plain working tree"]);
        run.assert_says(0, &["js from the working tree"]);
    }
}

#[test]
fn a_package_that_the_revision_lacks_is_not_lent_to_it() {
    let checkout = Checkout::new(Layout::Monorepo);
    checkout.replace("lib/main.js", "\"use strict\";", "require('@stdlib/fresh');");
    checkout.commit();
    checkout.write("../../fresh/index.js", "");
    let run = checkout.against_head(&["benchmark/benchmark.js:11", "--runs=1"]);
    run.assert_cells(&["javascript::short working tree"]);
    run.assert_says(0, &["benchmark.js (HEAD): not run", "Cannot find module '@stdlib/fresh'"]);
}

#[test]
fn a_search_path_into_the_working_tree_leads_into_the_copy() {
    let checkout = Checkout::clocked();
    checkout.write("lib/speed.py", "RATE = 100");
    python(&checkout, "__import__(\"speed\").RATE");
    checkout.write("lib/speed.py", "RATE = 50");
    let mut command = checkout.benchname(&["run", "--against=HEAD", "--runs=1", "--format=csv"]);
    let run = Run::from(command.env("PYTHONPATH", checkout.package.join("lib")).output().unwrap());
    assert_eq!(run.cells()["python working tree"]["change"], "-50");

    // As after `pip install -e`.
    let mut command = checkout.benchname(&["run", "--against=HEAD", "--runs=1", "--format=csv"]);
    symlink(checkout.package.join("lib/speed.py"), checkout.outside("speed.py")).unwrap();
    let run = Run::from(command.env("PYTHONPATH", checkout.outside("")).output().unwrap());
    run.assert_cells(&["python working tree"]);
    run.assert_says(0, &["speed.py from the working tree"]);
}

#[test]
fn two_runs_in_one_package_do_not_mix_their_builds() {
    let checkout = Checkout::new(Layout::Standalone);
    checkout.replace("benchmark/c/benchmark.c", "ITERATIONS / elapsed", "RATE");
    checkout.replace("benchmark/c/Makefile", "-O1", "-DRATE=$(RATE)");
    checkout.replace("benchmark/c/Makefile", "@./$<", "@sleep 0.5; ./$<");
    let runs = ["7.0", "9.0"].map(|rate| {
        spawn(
            checkout
                .benchname(&["run", "benchmark/c", "--runs=2", "--format=csv"])
                .env("RATE", rate),
        )
    });
    for (run, rate) in runs.into_iter().zip(["7", "9"]) {
        let cells = Run::from(run.wait_with_output().unwrap()).cells();
        assert_eq!([&cells["len=100 c"]["min"], &cells["len=100 c"]["max"]], [rate; 2]);
    }
}
