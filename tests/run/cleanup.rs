//! A run loses nothing, leaves nothing, and does not hang.

use std::fs;

use crate::checkout::{Checkout, Layout, Run, assert_ends, eventually, signal, spawn};

/// Makes the C benchmark wait after its first result, until the file `go` exists. It ignores the
/// polite request to stop, and writes its id to the file `pid`.
fn pause_c(checkout: &Checkout) {
    let pause = r#"if ( len > 100 ) {
            signal( SIGTERM, SIG_IGN );
            FILE *file = fopen( "pid.part", "w" );
            fprintf( file, "%d", getpid() );
            fclose( file );
            rename( "pid.part", "pid" );
            while ( access( "go", F_OK ) ) usleep( 10000 );
        }
        clock_t"#;
    checkout.replace("benchmark/c/benchmark.c", "clock_t", pause);
    checkout.replace(
        "benchmark/c/benchmark.c",
        "#define",
        "#include <signal.h>\n#include <unistd.h>\n#define",
    );
}

#[test]
fn no_add_on_stays_behind_and_the_users_own_build_does() {
    let checkout = Checkout::new(Layout::Monorepo);
    let leftovers = || checkout.git(&["status", "--porcelain", "--ignored"]);
    let run = || checkout.run(&["benchmark/benchmark.native.js", "--filter=len=100"]);
    let before = leftovers();
    run().assert_cells(&["len=100 javascript::native"]);
    assert_eq!(leftovers(), before);

    let own = ["src/addon.node", "build/config"];
    own.iter().for_each(|path| checkout.write(path, "own"));
    run().assert_cells(&["len=100 javascript::native"]);
    checkout.replace("src/sum.c", "return", "retrun");
    run().assert_says(2, &["cannot build the add-on"]);
    for path in own {
        assert_eq!(fs::read_to_string(checkout.package.join(path)).unwrap(), "own");
    }
}

#[test]
fn a_run_in_which_every_benchmark_fails_keeps_the_earlier_results() {
    let checkout = Checkout::clocked();
    let run =
        || checkout.against_head(&["--all", "--runs=1", "--filter=::plain", "--output=../out.tap"]);
    let kept =
        || ["out.tap", "out.before.tap"].map(|name| fs::read(checkout.outside(name)).unwrap());
    run().assert_says(0, &[]);
    let first = kept();
    run().assert_says(0, &[]);
    let second = kept();
    assert!(first != second);
    checkout.replace("lib/costs.js", "plain: 100", "plain: 0");
    checkout.commit();
    run().assert_says(2, &["nothing was measured"]);
    assert!(kept() == second);
}

#[test]
fn a_timeout_stops_a_program_and_keeps_its_results() {
    let checkout = Checkout::new(Layout::Standalone);
    pause_c(&checkout);
    let run = checkout.run(&["benchmark/c", "--timeout=10"]);
    run.assert_cells(&["len=100 c"]);
    run.assert_says(0, &["Failed: benchmark/c/benchmark.c: it was stopped after 10 s"]);
    assert_ends(&checkout.package.join("benchmark/c/pid"));
}

#[test]
fn a_timeout_stops_a_pair() {
    let checkout = Checkout::clocked();
    checkout.replace("benchmark/benchmark.js", "b.tic();", "for (;;);");
    let run = checkout.against_head(&["--timeout=1", "--fail-slower=5"]);
    run.assert_says(2, &["(working tree): it was stopped after 1 s"]);
}

#[test]
fn a_program_that_floods_stdout_or_stderr_is_stopped_even_after_its_summary() {
    for stream in ["stdout", "stderr"] {
        let checkout = Checkout::clocked();
        let script = format!(
            "import sys, time
print('# python::sum')
print('not ok 1 wrong\\n1..1\\n# fail  1')
sys.{stream}.write(('x' * 65535 + '\\n') * 1025)
time.sleep(1000)
"
        );
        checkout.write("benchmark/python/benchmark.py", &script);
        checkout.run(&["benchmark/python"]).assert_says(2, &["it printed over 64 MiB"]);
    }
}

#[test]
fn what_a_program_leaves_running_is_stopped_and_holds_nothing_up() {
    let checkout = Checkout::new(Layout::Standalone);
    // Only Linux can find a daemon, which has left the program's process group.
    let starter = format!(
        "const options = {{ stdio: 'inherit', detached: {} }};
        const child = require('child_process').spawn('sleep', ['1000'], options);
        require('fs').writeFileSync('pid', String(child.pid));
        child.unref();",
        cfg!(target_os = "linux")
    );
    checkout.replace("benchmark/benchmark.js", "\"use strict\";", &starter);
    checkout
        .run(&["benchmark/benchmark.js", "--filter=::short"])
        .assert_cells(&["::short javascript"]);
    assert_ends(&checkout.package.join("pid"));
}

#[test]
fn ctrl_c_stops_the_children_and_prints_what_they_had_measured() {
    let checkout = Checkout::new(Layout::Standalone);
    pause_c(&checkout);
    let child =
        spawn(&mut checkout.benchname(&["run", "benchmark/c", "--against=HEAD", "--format=csv"]));
    let pid = checkout.package.join("benchmark/c/pid");
    eventually("the C program waits", || pid.exists());
    signal(&child, "INT");
    let run = Run::from(child.wait_with_output().unwrap());
    run.assert_says(130, &["Interrupted: these results are incomplete."]);
    run.assert_cells(&["c:len=100 HEAD", "c:len=100 working tree", "c:len=1000 HEAD"]);
    assert!(checkout.temporary_files().is_empty());
    assert_ends(&pid);
}

#[test]
fn a_hangup_stops_a_run_unless_it_is_under_nohup() {
    for (launcher, code) in [("env", 130), ("nohup", 0)] {
        let checkout = Checkout::new(Layout::Standalone);
        pause_c(&checkout);
        let mut command = checkout.command(launcher);
        if launcher == "env" {
            // The tests themselves may run under `nohup`.
            command.args(["python3", "-c", "import os, signal, sys; signal.signal(signal.SIGHUP, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])"]);
        }
        let child = spawn(command.args([env!("CARGO_BIN_EXE_benchname"), "run", "benchmark/c"]));
        eventually("the C program waits", || checkout.package.join("benchmark/c/pid").exists());
        signal(&child, "HUP");
        if code == 0 {
            checkout.write("benchmark/c/go", "");
        }
        Run::from(child.wait_with_output().unwrap()).assert_says(code, &[]);
    }
}
