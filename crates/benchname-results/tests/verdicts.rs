//! Verdicts on changes, their summary, and the limit on slowdowns.

mod common;

use benchname_results::{
    Comparison, GateFailure, Need, Options, Relative, SpeedVerdict, Statistic,
};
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

fn count(changes: &[Relative], verdict: SpeedVerdict) -> usize {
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
        let verdicts =
            count(&changes, SpeedVerdict::Slower) + count(&changes, SpeedVerdict::Faster);
        assert!(verdicts * 20 <= changes.len(), "{verdicts} verdicts by the {statistic}");
    }
}

#[test]
fn a_real_slowdown_is_found() {
    for statistic in STATISTICS {
        let changes = changes_by(statistic, BEFORE, AFTER);
        assert_eq!(changes.len(), 10);
        assert!(count(&changes, SpeedVerdict::Slower) >= 6, "{changes:?}");
        assert_eq!(count(&changes, SpeedVerdict::Faster), 0);
    }
}

#[test]
fn one_run_against_one_gives_a_change_and_no_verdict() {
    let (before, after) = (repeats("a", &[100.0; 50]), repeats("a", &[10.0; 50]));
    let found = change(&document(&before), &document(&after));
    assert_eq!((found.percent, found.p, found.verdict), (-90.0, None, SpeedVerdict::Unclear));
}

#[test]
fn a_verdict_needs_four_runs_on_each_side() {
    let (before, after) = (runs("a", &AROUND_100), runs("a", &AROUND_80));
    let found = change(&before, &after);
    assert_eq!(
        (found.percent, found.p, found.verdict),
        (-20.0, Some(2.0 / 70.0), SpeedVerdict::Slower)
    );
    assert_eq!(change(&after, &before).verdict, SpeedVerdict::Faster);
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
    let expected = [(-50.0, SpeedVerdict::Slower), (50.0, SpeedVerdict::Faster)];
    assert_eq!(found.map(|it| (it.percent, it.verdict)), expected);
}

#[test]
fn the_summary_has_the_geometric_mean_of_what_both_sides_measure() {
    let before = runs("a:n=1", &[10.0]) + &runs("a:n=2", &[10.0]) + &runs("gone", &[1.0]);
    let after = runs("a:n=1", &[80.0]) + &runs("a:n=2", &[5.0]) + &runs("new", &[1.0]);
    let summary = &pair(&before, &after).summaries[0];
    assert!((summary.geometric_mean().unwrap() - 2.0).abs() < 1e-12);
    assert_eq!((summary.untested, summary.missing, summary.added), (2, 1, 1));
}

#[test]
fn there_is_no_mean_over_several_packages() {
    let both = runs("@s/a", &[10.0]) + &runs("@s/b", &[10.0]);
    assert_eq!(pair(&both, &both).summaries[0].geometric_mean(), None);
}

/// A run of `a` for each rate, each in a pair of its own.
fn paired(rates: &[f64]) -> String {
    let run = |(id, &rate)| format!("benchname: {{\"pair\":\"{id}\"}}\n{}", runs("a", &[rate]));
    rates.iter().enumerate().map(run).collect()
}

/// The two sides on a machine whose speed drifts widely, with these ratios between them.
fn drifting(ratios: &[f64]) -> Comparison {
    let before: Vec<f64> = (1..=ratios.len()).map(|round| 100.0 * round as f64).collect();
    let after: Vec<f64> = before.iter().zip(ratios).map(|(rate, ratio)| rate * ratio).collect();
    pair(&paired(&before), &paired(&after))
}

fn only_change(comparison: &Comparison) -> Relative {
    comparison.tables[0].rows[0].cells[1].relative.unwrap()
}

#[test]
fn pairs_cancel_drift_and_outvote_a_stray_process() {
    let found = only_change(&drifting(&[0.9, 0.91, 0.89, 0.9, 1.5, 0.9, 0.92, 0.88, 0.9]));
    let interval = found.interval.unwrap();
    assert_eq!(found.verdict, SpeedVerdict::Slower);
    assert_eq!([found.percent, interval.low, interval.high].map(f64::round), [-10.0, -11.0, -8.0]);
}

#[test]
fn a_small_steady_difference_is_no_change() {
    let found = drifting(&[0.985; 6]);
    assert_eq!(only_change(&found).verdict, SpeedVerdict::Unchanged);
    assert_eq!((found.gate(0.0), found.undecided(Some(0.0))), (vec![], vec![]));
}

#[test]
fn a_row_needs_runs_until_it_is_decided() {
    let need = |ratios: &[f64], limit| drifting(ratios).undecided(limit).first().map(|row| row.1);
    assert_eq!(need(&[0.5; 5], None), Some(Need::Pairs));
    assert_eq!(need(&[0.5; 6], Some(5.0)), None);
    let disturbed = [0.5, 0.5, 0.5, 0.5, 0.5, 1.2];
    assert_eq!(need(&disturbed, None), Some(Need::Precision));
    assert_eq!(need(&disturbed, Some(5.0)), Some(Need::Decision));
}

#[test]
fn beside_a_certain_slowdown_no_other_row_has_to_be_decided() {
    let with_b = |a: &[f64], b| paired(a) + &paired(&[b; 6]).replace("# a", "# b");
    let disturbed = [50.0, 50.0, 50.0, 50.0, 50.0, 120.0];
    for (b, need) in [(100.0, Need::Decision), (50.0, Need::Precision)] {
        let found = pair(&with_b(&[100.0; 6], 100.0), &with_b(&disturbed, b));
        assert_eq!(found.undecided(Some(5.0)), [("a", need)]);
    }
}

#[test]
fn the_gate_fails_past_its_limit_and_passes_only_what_is_within_it() {
    let found = pair(&runs("a", &AROUND_100), &runs("a", &AROUND_80));
    assert!(matches!(found.gate(19.9)[..], [GateFailure::Slower { percent: 20.0, .. }]));
    assert!(matches!(found.gate(20.0)[..], [GateFailure::Undecided(_)]));
    assert_eq!(found.gate(24.0), []);
}

#[test]
fn a_fall_that_one_disturbed_run_leaves_unclear_does_not_pass() {
    let found = pair(&runs("a", &AROUND_100), &runs("a", &[50.0, 50.0, 50.0, 200.0]));
    assert_eq!(found.gate(10.0), [GateFailure::Undecided(vec!["a javascript in b".into()])]);
    assert_eq!(found.gate(60.0), []);
}

#[test]
fn the_gate_refuses_what_was_not_measured_on_both_sides() {
    let sound = runs("a", &AROUND_100);
    let refusal = |before: &str, after: &str| pair(before, after).gate(10.0);
    let with_b = sound.clone() + &runs("b", &AROUND_100);
    let failing = sound.clone() + &document("# b\nnot ok 1 bad\n").repeat(4);
    let skipped = sound.clone() + &document("# SKIP b\n");
    let failing_once = with_b.clone() + &document("# b\nnot ok 1 bad\n");
    for (before, after) in [
        (&with_b, &sound),
        (&with_b, &failing),
        (&with_b, &failing_once),
        (&failing, &with_b),
        (&failing, &failing),
        (&sound, &failing),
        (&skipped, &with_b),
        (&skipped, &skipped),
    ] {
        assert!(matches!(refusal(before, after)[..], [GateFailure::Missing(_)]), "{before}{after}");
    }
    let nameless = document(&(common::block(1.0) + "ok 1\n"));
    for loss in
        ["Running benchmark: b.js\n", "TAP version 13\n", "benchname: {\"failed\n", &nameless]
    {
        let lossy = sound.clone() + loss;
        assert!(matches!(refusal(&lossy, &sound)[..], [GateFailure::FailedFiles(_)]), "{loss}");
    }
    let few = sound.clone() + &runs("b", &[100.0]);
    assert!(matches!(refusal(&with_b, &few)[..], [GateFailure::TooFewRuns(_)]));
    assert_eq!(refusal(&sound, &runs("c::a", &AROUND_100)), [GateFailure::NothingCompared]);
    // A new benchmark cannot have become slower.
    assert_eq!(refusal(&sound, &with_b), []);
}
