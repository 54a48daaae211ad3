//! `--against`, and Ctrl-C.

use std::os::unix::fs::symlink;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::checkout::{Checkout, Layout, Run, replace, write};

/// The languages that lost over 90% of their speed. The changes in these tests cost over 99%, and
/// no busy machine comes near either figure.
fn much_slower(run: &Run) -> Vec<String> {
    let changes = run.cells().into_values().filter(|cell| cell["column"] == "working tree");
    let changes: Vec<_> = changes.collect();
    assert_eq!(changes.len(), 3, "{}", run.stderr);
    let slower = changes.iter().filter(|cell| cell["change"].parse::<f64>().unwrap() < -90.0);
    let slower =
        slower.inspect(|cell| assert_eq!([&cell["verdict"], &cell["runs"]], ["slower", "5"]));
    slower.map(|cell| cell["row"].replace(":len=100", "")).collect()
}

const AGAINST: [&str; 6] = ["--against", "HEAD", "--filter", "len=100", "--filter", "js|c"];

#[test]
fn a_slowdown_in_javascript_shows_there_even_beside_a_built_add_on() {
    let checkout = Checkout::new(Layout::Standalone);
    checkout.run(&["benchmark/benchmark.native.js"]).assert_says(0, &[]);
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
    run.assert_says(1, &["[7/30] Running benchmark/benchmark.js (HEAD)\n[8/30] Running benchmark/benchmark.js (working tree)"]);
    assert!(before == state());
    assert!(checkout.dependency.join("src/term.c").is_file());
    assert!(checkout.temporary_files().is_empty());
}

#[test]
fn a_slowdown_in_c_shows_in_the_add_on_and_in_c_after_an_earlier_build() {
    for layout in [Layout::Standalone, Layout::Monorepo] {
        let checkout = Checkout::new(layout);
        checkout.run(&AGAINST[2..]).assert_says(0, &[]);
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
        let again = compare.args(&AGAINST[2..]).current_dir(checkout.outside("")).output().unwrap();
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

#[test]
fn a_link_back_into_the_working_tree_is_not_measured_as_the_revision() {
    let checkout = Checkout::new(Layout::Standalone);
    symlink(&checkout.root, checkout.root.join("node_modules/linked")).unwrap();
    replace(&checkout.package.join("benchmark/benchmark.js"), "./../lib", "linked");
    checkout.commit();
    let run = checkout.run(&["benchmark/benchmark.js:11", "--against", "HEAD", "--runs", "1"]);
    run.assert_cells(&["javascript::short working tree"]);
    run.assert_says(0, &["lib/index.js from the working tree"]);
}

#[test]
fn an_unknown_revision_is_refused_before_anything_runs() {
    let checkout = Checkout::new(Layout::Standalone);
    checkout.run(&["--against", "nowhere"]).assert_says(2, &["git has no revision `nowhere`"]);
    assert!(checkout.started().is_empty() && checkout.temporary_files().is_empty());
}

fn eventually(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "timed out until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn ctrl_c_stops_the_children_removes_the_copy_and_prints_the_table() {
    let checkout = Checkout::new(Layout::Standalone);
    // A child of make, which ignores the polite request to stop.
    let endless = r##"#include <signal.h>
        #include <stdio.h>
        #include <unistd.h>
        int main( void ) {
            signal( SIGTERM, SIG_IGN );
            FILE *file = fopen( "pid.part", "w" );
            fprintf( file, "%d", getpid() );
            fclose( file );
            rename( "pid.part", "pid" );
            sleep( 300 );
            puts( "# c::sum" );
        }"##;
    write(&checkout.package.join("benchmark/c/benchmark.c"), endless);
    let mut command =
        checkout.benchname(&["run", "benchmark/benchmark.js", "benchmark/c", "--against", "HEAD"]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let pid = checkout.package.join("benchmark/c/pid");
    eventually("the C program runs", || pid.exists());
    assert!(!checkout.temporary_files().is_empty());

    checkout.command("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    run.assert_says(130, &["Interrupted: these results are incomplete."]);
    assert!(
        run.stdout.contains("too few runs: 1 vs 1") && !run.stderr.contains("warning"),
        "{}",
        run.stdout
    );
    assert!(checkout.temporary_files().is_empty());
    let pid = fs::read_to_string(pid).unwrap();
    eventually("the C program has ended", || {
        let state = checkout.command("ps").args(["-o", "stat=", "-p", &pid]).output().unwrap();
        matches!(state.stdout.trim_ascii().first(), None | Some(b'Z'))
    });
}
