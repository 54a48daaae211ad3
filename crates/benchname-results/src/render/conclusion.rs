//! The sentences that follow the tables.

use super::numbers;
use crate::{MIN_RUNS, Summary};

const MORE_RUNS: &str =
    "for i in 1 2 3 4 5; do make benchmark-lang BENCHMARKS_FILTER=… >> FILE; done";

/// The lines of the conclusion. `quote` escapes a name or a command for the output's format.
pub(super) fn lines(summaries: &[Summary], quote: impl Fn(&str) -> String) -> Vec<String> {
    let mut lines = Vec::new();
    if summaries.iter().any(|it| it.is_change && it.untested > 0) {
        lines.push(format!(
            "A verdict needs at least {MIN_RUNS} runs on each side. A run is one TAP document, \
             however many repeats it has."
        ));
        lines.push(format!("To make them, append to each file: {}", quote(MORE_RUNS)));
    }
    lines.extend(summaries.iter().map(|it| {
        let sentences = [mean(it), verdicts(it), unpaired(it)].into_iter().flatten();
        let sentences: Vec<String> = sentences.collect();
        format!("{} against {}: {}", quote(&it.name), quote(&it.baseline), sentences.join(" "))
    }));
    lines
}

fn mean(summary: &Summary) -> Option<String> {
    let Some(mean) = summary.geometric_mean() else {
        return Some("no benchmark is measured in both.".into());
    };
    let mean = if summary.is_change {
        numbers::change((mean - 1.0) * 100.0)
    } else {
        numbers::ratio(mean)
    };
    let count = summary.compared();
    let plural = if count == 1 { "" } else { "s" };
    Some(format!("{mean} in speed, as the geometric mean of {count} benchmark{plural}."))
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
        text += "; chance alone gives a verdict to up to 1 in 20";
    }
    Some(text + ".")
}

fn unpaired(summary: &Summary) -> Option<String> {
    let sides = [(summary.missing, "measured only in the baseline"), (summary.added, "new")];
    let sides = sides.iter().filter(|(count, _)| summary.is_change && *count > 0);
    let sides: Vec<String> = sides.map(|(count, side)| format!("{count} {side}")).collect();
    (!sides.is_empty()).then(|| format!("Left out: {}.", sides.join(", and ")))
}
