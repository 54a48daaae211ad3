//! Verdicts on changes, their summary, and the limit on slowdowns.

mod common;

use benchname_results::{Comparison, GateFailure, Options, Relative, Statistic, Verdict};
use common::{compare, document, repeats, runs};

/// Ten runs of stdlib's daxpy on a busy machine, and five with its loop unrolling off.
const BEFORE: &str = include_str!("../../../tests/fixtures/tap/daxpy-before.tap");
const AFTER: &str = include_str!("../../../tests/fixtures/tap/daxpy-after.tap");

const STATISTICS: [Statistic; 2] = [Statistic::Median, Statistic::Fastest];
const AROUND_100: [f64; 4] = [98.0, 99.0, 101.0, 102.0];
const AROUND_80: [f64; 4] = [78.0, 79.0, 81.0, 82.0];

fn documents(tap: &str) -> Vec<String> {
    tap.split("TAP version").skip(1).map(|rest| format!("TAP version{rest}")).collect()
}

fn changes_by(statistic: Statistic, before: &str, after: &str) -> Vec<Relative> {
    let found = compare(&[before, after], &Options { statistic, ..Options::default() }).unwrap();
    let rows = found.tables.iter().flat_map(|it| &it.rows);
    rows.map(|row| row.cells[1].relative.unwrap()).collect()
}

fn change(before: &str, after: &str) -> Relative {
    changes_by(Statistic::Median, before, after)[0]
}

fn count(changes: &[Relative], verdict: Verdict) -> usize {
    changes.iter().filter(|it| it.verdict == verdict).count()
}

fn pair(before: &str, after: &str) -> Comparison {
    compare(&[before, after], &Options::default()).unwrap()
}

#[test]
fn unchanged_code_gets_a_verdict_in_at_most_one_row_of_twenty() {
    // The main export and `ndarray` each print a document of their own.
    let runs: Vec<String> = documents(BEFORE).chunks(2).map(<[String]>::concat).collect();
    assert_eq!(runs.len(), 10);
    let half = |set: u32| -> String {
        (0..10).filter(|it| set >> it & 1 == 1).map(|it| runs[it].as_str()).collect()
    };
    for statistic in STATISTICS {
        // The last run is always in the second half, as swapping the halves changes no p.
        let sets = (0..1_u32 << 9).filter(|set| set.count_ones() == 5);
        let changes = sets.flat_map(|set| changes_by(statistic, &half(set), &half(!set)));
        let changes: Vec<Relative> = changes.collect();
        assert_eq!(changes.len(), 1260);
        let verdicts = changes.len() - count(&changes, Verdict::Unclear);
        assert!(verdicts * 20 <= changes.len(), "{verdicts} verdicts by the {statistic}");
    }
}

#[test]
fn a_real_slowdown_is_found() {
    for statistic in STATISTICS {
        let changes = changes_by(statistic, BEFORE, AFTER);
        assert_eq!(changes.len(), 10);
        assert!(count(&changes, Verdict::Slower) >= 6, "{changes:?}");
        assert_eq!(count(&changes, Verdict::Faster), 0);
    }
}

#[test]
fn one_run_against_one_gives_a_change_and_no_verdict() {
    let (before, after) = (repeats("a", &[100.0; 50]), repeats("a", &[10.0; 50]));
    let found = change(&document(&before), &document(&after));
    assert_eq!((found.percent, found.p, found.verdict), (-90.0, None, Verdict::Unclear));
}

#[test]
fn a_verdict_needs_four_runs_on_each_side() {
    let (before, after) = (runs("a", &AROUND_100), runs("a", &AROUND_80));
    let found = change(&before, &after);
    assert_eq!((found.percent, found.p, found.verdict), (-20.0, Some(2.0 / 70.0), Verdict::Slower));
    assert_eq!(change(&after, &before).verdict, Verdict::Faster);
    assert_eq!(change(&before.repeat(5), &runs("a", &AROUND_80[..3])).p, None);
}

#[test]
fn a_run_in_which_every_repeat_failed_is_not_counted() {
    let after = runs("a", &AROUND_80[..3]) + &document("# a\nnot ok 1 bad\n");
    assert_eq!(change(&runs("a", &AROUND_100), &after).p, None);
}

#[test]
fn a_run_counts_once_however_many_repeats_it_has() {
    let after = document(&repeats("a", &[1.0; 99])) + &runs("a", &[100.0, 100.0]);
    assert_eq!(change(&runs("a", &AROUND_100), &after).percent, 0.0);
}

#[test]
fn the_statistic_chooses_the_repeat_that_stands_for_a_run() {
    let each_run = |rates: [f64; 3]| document(&repeats("a", &rates)).repeat(4);
    let (before, after) = (each_run([50.0, 80.0, 100.0]), each_run([30.0, 40.0, 150.0]));
    let found = STATISTICS.map(|it| changes_by(it, &before, &after)[0]);
    let expected = [(-50.0, Verdict::Slower), (50.0, Verdict::Faster)];
    assert_eq!(found.map(|it| (it.percent, it.verdict)), expected);
}

#[test]
fn the_summary_has_the_geometric_mean_of_what_both_sides_measure() {
    let before = runs("a", &[10.0]) + &runs("b", &[10.0]) + &runs("gone", &[1.0]);
    let after = runs("a", &[80.0]) + &runs("b", &[5.0]) + &runs("new", &[1.0]);
    let summary = &pair(&before, &after).summaries[0];
    assert!((summary.geometric_mean().unwrap() - 2.0).abs() < 1e-12);
    assert_eq!((summary.untested, summary.missing, summary.added), (2, 1, 1));
}

#[test]
fn the_gate_fails_only_past_its_limit() {
    let found = pair(&runs("a", &AROUND_100), &runs("a", &AROUND_80));
    assert!(matches!(found.gate(19.9).failures[..], [GateFailure::Slower { percent: 20.0, .. }]));
    assert_eq!(found.gate(20.0).failures, []);
}

#[test]
fn an_unclear_fall_past_the_limit_passes_the_gate_with_a_note() {
    let found = pair(&runs("a", &AROUND_100), &runs("a", &[50.0, 50.0, 50.0, 200.0]));
    assert_eq!(found.gate(10.0).failures, []);
    assert!(found.gate(10.0).note.unwrap().to_string().contains("`a javascript in b`"));
    assert_eq!(found.gate(60.0).note, None);
}

#[test]
fn the_gate_refuses_what_it_cannot_test() {
    let sound = runs("a", &AROUND_100);
    let refusal = |before: &str, after: &str| pair(before, after).gate(10.0).failures;
    let with_b = sound.clone() + &runs("b", &AROUND_100);
    let failing = sound.clone() + &document("# b\nnot ok 1 bad\n").repeat(4);
    let few = sound.clone() + &runs("b", &[100.0]);
    assert!(matches!(refusal(&with_b, &few)[..], [GateFailure::TooFewRuns(_)]));
    assert!(matches!(refusal(&with_b, &sound)[..], [GateFailure::Missing(_)]));
    assert!(matches!(refusal(&with_b, &failing)[..], [GateFailure::Missing(_)]));
    assert_eq!(refusal(&sound, &runs("c::a", &AROUND_100)), [GateFailure::NothingCompared(None)]);
    // A new benchmark cannot have become slower.
    assert_eq!(refusal(&sound, &with_b), []);
}
