//! The sentences that follow the tables.

use super::numbers;
use crate::{MIN_RUNS, Summary, Verdict};

/// With more languages and facets than this, a list of them would be no summary.
const MAX_VARIANTS: usize = 12;

/// The lines of the conclusion. `quote` escapes a name or a command for the output's format.
pub(super) fn lines(summaries: &[Summary], quote: impl Fn(&str) -> String) -> Vec<String> {
    let mut lines = Vec::new();
    if summaries.iter().any(|summary| summary.is_change && summary.untested > 0) {
        lines.push(format!(
            "A verdict needs at least {MIN_RUNS} runs on each side. A run is one TAP document, \
             however many repeats it has."
        ));
        let command = quote("benchname run --against REV");
        lines.push(format!("Append more runs to each file, or make five a side with: {command}"));
    }
    for summary in summaries {
        let sentences = [Some(mean(summary)), verdicts(summary), unpaired(summary)];
        let sentences: Vec<String> = sentences.into_iter().flatten().collect();
        let (name, baseline) = (quote(&summary.name), quote(&summary.baseline));
        lines.push(format!("{name} against {baseline}: {}", sentences.join(" ")));
        let sides = [("Slower", Verdict::Slower), ("Faster", Verdict::Faster)];
        lines.extend(sides.into_iter().filter_map(|(title, verdict)| {
            Some(format!("{title}: {}.", variants_with(summary, verdict, &quote)?))
        }));
    }
    lines.extend(different_benchmarks(summaries, quote));
    lines
}

fn speed(summary: &Summary, ratio: f64) -> String {
    if summary.is_change { numbers::change((ratio - 1.0) * 100.0) } else { numbers::ratio(ratio) }
}

fn mean(summary: &Summary) -> String {
    let Some(mean) = summary.geometric_mean() else {
        return "no benchmark is measured in both.".into();
    };
    let count = summary.compared();
    let plural = if count == 1 { "" } else { "s" };
    format!(
        "{} in speed, as the geometric mean of {count} benchmark{plural}.",
        speed(summary, mean)
    )
}

/// The languages and facets that have this verdict, as in `c (5 of 6)`, if there are several.
fn variants_with(
    summary: &Summary,
    wanted: Verdict,
    quote: impl Fn(&str) -> String,
) -> Option<String> {
    let counts = summary.by_variant.iter().filter_map(|(variant, verdicts)| {
        let count = verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        (count > 0).then(|| format!("{} ({count} of {})", quote(variant), verdicts.len()))
    });
    let counts: Vec<String> = counts.collect();
    let is_useful = summary.by_variant.len() > 1 && (1..=MAX_VARIANTS).contains(&counts.len());
    is_useful.then(|| counts.join(", "))
}

/// A warning if the means are over different benchmarks, with the means over those in common.
fn different_benchmarks(summaries: &[Summary], quote: impl Fn(&str) -> String) -> Option<String> {
    let with_mean: Vec<&Summary> =
        summaries.iter().filter(|summary| summary.compared() > 0).collect();
    if with_mean.windows(2).all(|pair| pair[0].has_same_benchmarks(pair[1])) {
        return None;
    }
    let warning = "These means are not over the same benchmarks";
    let Some((count, means)) = Summary::common_means(&with_mean) else {
        return Some(format!("{warning}, so do not compare them with each other."));
    };
    let means = with_mean.iter().zip(means);
    let means =
        means.map(|(summary, mean)| format!("{} {}", quote(&summary.name), speed(summary, mean)));
    let means: Vec<String> = means.collect();
    Some(format!("{warning}. Over the {count} that they share: {}.", means.join(", ")))
}

fn verdicts(summary: &Summary) -> Option<String> {
    let &Summary { faster, slower, unclear, untested, .. } = summary;
    if untested == summary.compared() {
        return (summary.is_change && untested > 0).then(|| "Too few runs for a verdict.".into());
    }
    let mut text = format!("{slower} slower, {faster} faster, {} unclear", unclear + untested);
    if untested > 0 {
        text += &format!(" ({untested} with too few runs)");
    }
    if faster + slower > 0 && (faster + slower) * 9 <= unclear {
        text += "; up to 1 in 20 gets a verdict by chance";
    }
    Some(text + ".")
}

fn unpaired(summary: &Summary) -> Option<String> {
    let sides = [(summary.missing, "measured only in the baseline"), (summary.added, "new")];
    let sides = sides.iter().filter(|(count, _)| summary.is_change && *count > 0);
    let sides: Vec<String> = sides.map(|(count, side)| format!("{count} {side}")).collect();
    (!sides.is_empty()).then(|| format!("Left out: {}.", sides.join(", and ")))
}
