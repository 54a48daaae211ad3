//! `benchname results`, through the built binary.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_benchname");
const RESULT: &str = "  ---\n  iterations: 10\n  elapsed: 0.5\n  rate: 20\n  ...\nok 1\n";

/// Runs among the fixtures, checks the exit code, and gives stdout and stderr.
fn results(args: &[&str], stdin: &str, code: i32) -> (String, String) {
    let mut command = Command::new(BINARY);
    command.current_dir("tests/fixtures/tap").arg("results").args(args).write_stdin(stdin);
    let run = command.assert().code(code);
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

fn records(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_record_has_the_name_and_the_numbers() {
    let (stdout, stderr) = results(&[], &format!("# c::daxpy::native:ndarray:len=1\n{RESULT}"), 0);
    let expected = json!({
        "name": "c::daxpy::native:ndarray:len=1", "language": "c", "base": "daxpy",
        "facets": ["native"], "method": "ndarray", "parameters": [{"name": "len", "value": "1"}],
        "errors": [], "iterations": 10, "elapsed": 0.5, "rate": 20.0, "ok": true,
        "status": "measured", "reason": null,
    });
    assert_eq!(records(&stdout), [expected]);
    assert_eq!(stderr, "stdin: 1 repeat measured\n");
}

#[test]
fn only_sound_repeats_of_the_real_harness_have_a_rate() {
    let (stdout, stderr) = results(&["outcomes.tap"], "", 0);
    let summary = |it: &Value| {
        assert_eq!(it["rate"].is_number(), it["ok"] == true);
        format!("{} {} {}", it["facets"], it["status"], it["errors"][0]["rule"])
    };
    let mut found: Vec<String> = records(&stdout).iter().map(summary).collect();
    found.dedup();
    insta::assert_snapshot!(found.join("\n"), @r#"
    [] "measured" null
    ["skipped"] "skipped" null
    ["todo"] "skipped" null
    ["fails_early"] "failed" null
    ["fails_late"] "failed" null
    ["comments"] "measured" null
    ["malformed"] "measured" "component-order"
    "#);
    let tally = "6 repeats measured, 2 failed, 2 skipped; 2 with a malformed name";
    assert!(stderr.contains(tally), "{stderr}");
}

#[test]
fn csv_has_a_column_for_each_parameter_and_no_formula() {
    let tap = format!("# @a/b:len=-1\n{RESULT}# c::b:rate=+A1,shape=[2,3]\n{RESULT}");
    insta::assert_snapshot!(results(&["--format", "csv"], &tap, 0).0, @r#"
    name,language,base,facets,method,iterations,elapsed,rate,ok,status,reason,errors,len,parameter:rate,shape
    '@a/b:len=-1,javascript,'@a/b,,,10,0.5,20,true,measured,,,-1,,
    "c::b:rate=+A1,shape=[2,3]",c,b,,,10,0.5,20,true,measured,,,,'+A1,"[2,3]"
    "#);
}

#[test]
fn cut_off_output_gives_what_was_complete_and_the_line() {
    let tap = format!("TAP version 13\n# c::a\n{RESULT}# c::b\n  ---\n  iterations: 1");
    let (stdout, stderr) = results(&[], &tap, 0);
    assert_eq!(records(&stdout).iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["c::a"]);
    assert!(stderr.starts_with("warning: stdin:11: the output is cut off"), "{stderr}");
}

#[test]
fn input_without_results_is_trouble() {
    for tap in ["", "make: Nothing to be done.\n", "TAP version 13\n# SKIP @a/b\n1..0\n"] {
        let (_, stderr) = results(&[], tap, 2);
        assert!(stderr.starts_with("error: stdin: no results"), "{stderr}");
    }
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let (stdout, stderr) = results(&["missing.tap", "daxpy.tap"], "", 2);
    assert_eq!(records(&stdout).len(), 45);
    assert!(stderr.starts_with("error: missing.tap: "), "{stderr}");
}

#[test]
fn records_come_while_the_input_is_open_and_a_closed_pipe_ends_the_run() {
    let mut command = std::process::Command::new(BINARY);
    command.arg("results").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let document = format!("TAP version 13\n# c::a\n{RESULT}1..1\n");
    stdin.write_all(document.as_bytes()).unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(records(&first)[0]["name"], "c::a");

    // Another test's child may hold the pipe for a moment, so one more document is not enough.
    while stdin.write_all(document.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
