//! The sentences that follow the tables.

use std::collections::BTreeSet;

use super::numbers;
use super::words::EDITED;
use crate::text::listing_with;
use crate::{ColumnSummary, Comparison, MIN_RUNS, SpeedVerdict};

/// With more files, languages or packages than this, a list of them would be no summary.
const MAX_LISTED: usize = 12;

/// Escapes a name or a command for the output's format.
type Quote = fn(&str) -> String;

/// The lines of the conclusion.
pub(super) fn lines(comparison: &Comparison, quote: Quote) -> Vec<String> {
    let mut lines = file_lines(comparison, quote);
    let summaries = &comparison.summaries;
    if summaries.iter().any(|summary| summary.is_change && summary.untested > 0) {
        lines.push(format!(
            "A verdict needs at least {MIN_RUNS} runs on each side. A run is one TAP document, \
             however many repeats it has."
        ));
        let command = quote("benchname run --against REV");
        lines.push(format!("Append more runs to each file, or make enough with: {command}"));
    }
    for summary in summaries {
        let sentences = [mean(summary), verdicts(summary), unpaired(summary)];
        let sentences: Vec<String> = sentences.into_iter().flatten().collect();
        if sentences.is_empty() {
            continue;
        }
        let (name, baseline) = (quote(&summary.name), quote(&summary.baseline));
        lines.push(format!("{name} against {baseline}: {}", sentences.join(" ")));
        for (title, verdict) in [("Slower", SpeedVerdict::Slower), ("Faster", SpeedVerdict::Faster)]
        {
            let groups = groups_with(summary, verdict, quote);
            lines.extend(groups.map(|groups| format!("{title}: {groups}.")));
        }
    }
    lines.extend(different_benchmarks(summaries, quote));
    lines
}

/// The files that were edited, were skipped or failed.
fn file_lines(comparison: &Comparison, quote: Quote) -> Vec<String> {
    let mut lines = Vec::new();
    let rows = comparison.tables.iter().flat_map(|table| &table.rows);
    let edited: BTreeSet<&String> = rows.flat_map(|row| &row.edited_files).collect();
    if !edited.is_empty() {
        let files = listing_with(edited, MAX_LISTED, quote);
        lines.push(format!(
            "{EDITED} The benchmark itself differs between the sides, so it may time other work: {files}"
        ));
    }
    if !comparison.remarks.skipped.is_empty() {
        let (files, all) =
            (listing_with(&comparison.remarks.skipped, MAX_LISTED, quote), quote("--all"));
        lines.push(format!("Skipped, as the change cannot reach them ({all} runs them): {files}"));
    }
    for (file, reason) in &comparison.remarks.failures {
        lines.push(format!("Failed: {}: {}", quote(file), quote(reason)));
    }
    lines
}

fn speed(summary: &ColumnSummary, ratio: f64) -> String {
    if summary.is_change { numbers::change((ratio - 1.0) * 100.0) } else { numbers::ratio(ratio) }
}

fn mean(summary: &ColumnSummary) -> Option<String> {
    let count = summary.compared();
    if count == 0 {
        return Some("no benchmark is measured in both.".into());
    }
    let speed = speed(summary, summary.geometric_mean()?);
    let plural = if count == 1 { "" } else { "s" };
    Some(format!("{speed} in speed, as the geometric mean of {count} benchmark{plural}."))
}

/// The packages that have this verdict, or in one package the languages, as in `c (5 of 6)`.
fn groups_with(summary: &ColumnSummary, wanted: SpeedVerdict, quote: Quote) -> Option<String> {
    let groups =
        if summary.by_subject.len() > 1 { &summary.by_subject } else { &summary.by_variant };
    let counts = groups.iter().filter_map(|(group, verdicts)| {
        let count = verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        (count > 0).then(|| format!("{} ({count} of {})", quote(group), verdicts.len()))
    });
    let counts: Vec<String> = counts.collect();
    let is_useful = groups.len() > 1 && (1..=MAX_LISTED).contains(&counts.len());
    is_useful.then(|| counts.join(", "))
}

/// A warning if the means are over different benchmarks, with the means over those in common.
fn different_benchmarks(summaries: &[ColumnSummary], quote: Quote) -> Option<String> {
    let with_mean: Vec<&ColumnSummary> =
        summaries.iter().filter(|summary| summary.geometric_mean().is_some()).collect();
    if with_mean.windows(2).all(|pair| pair[0].has_same_benchmarks(pair[1])) {
        return None;
    }
    let warning = "These means are not over the same benchmarks";
    let Some((count, means)) = ColumnSummary::common_means(&with_mean) else {
        return Some(format!("{warning}, so do not compare them with each other."));
    };
    let means = with_mean.iter().zip(means);
    let means =
        means.map(|(summary, mean)| format!("{} {}", quote(&summary.name), speed(summary, mean)));
    let means: Vec<String> = means.collect();
    Some(format!("{warning}. Over the {count} that they share: {}.", means.join(", ")))
}

fn verdicts(summary: &ColumnSummary) -> Option<String> {
    let &ColumnSummary { faster, slower, unchanged, unclear, untested, .. } = summary;
    if untested == summary.compared() {
        return (summary.is_change && untested > 0).then(|| "Too few runs for a verdict.".into());
    }
    let mut text = format!("{slower} slower, {faster} faster, ");
    if unchanged > 0 {
        text += &format!("{unchanged} unchanged, ");
    }
    text += &format!("{} unclear", unclear + untested);
    if untested > 0 {
        text += &format!(" ({untested} with too few runs)");
    }
    if faster + slower > 0 && (faster + slower) * 9 <= unchanged + unclear {
        text += "; up to 1 in 20 gets a verdict by chance";
    }
    Some(text + ".")
}

fn unpaired(summary: &ColumnSummary) -> Option<String> {
    let sides = [(summary.missing, "measured only in the baseline"), (summary.added, "new")];
    let sides = sides.iter().filter(|(count, _)| summary.is_change && *count > 0);
    let sides: Vec<String> = sides.map(|(count, side)| format!("{count} {side}")).collect();
    (!sides.is_empty()).then(|| format!("Left out: {}.", sides.join(", and ")))
}
