//! Sums up the benchmarks that share a row and a column.

use std::collections::HashSet;

use super::subject::Placed;
use super::{Cell, Note, Rates};

pub(super) fn of(members: &[&Placed<'_>]) -> Cell {
    let benchmarks = members.iter().map(|it| it.benchmark);
    Cell {
        rates: Rates::of(benchmarks.clone().flat_map(|it| &it.rates).copied().collect()),
        relative: None,
        failed: benchmarks.clone().map(|it| it.failed).sum(),
        skipped: benchmarks.map(|it| it.skipped).sum(),
    }
}

/// Compares each cell of a row with the first. With several inputs, their cells stand side by
/// side, and each is compared with the first input's.
pub(super) fn relate(row: &mut [Cell], inputs: usize) {
    let by_input = inputs > 1;
    let compare = if by_input { Rates::change_from } else { Rates::ratio_to };
    for group in row.chunks_mut(if by_input { inputs } else { row.len() }) {
        let Some(first) = group[0].rates else { continue };
        for cell in &mut group[usize::from(by_input)..] {
            cell.relative = cell.rates.map(|rates| compare(&rates, &first));
        }
    }
}

/// One name may stand for two benchmarks: both `abs` and `fast/abs` print `c::native::abs`. Only a
/// path from `make` tells that from a second run.
pub(super) fn pooled(placed: &Placed<'_>) -> Option<Note> {
    let documents = placed.benchmark.documents.len();
    let is_doubtful = documents > 1 && placed.origin.source.is_none();
    is_doubtful.then(|| Note::Pooled(placed.origin.text.clone(), documents))
}

/// Members of a cell agree in all but their base, their file and how they are written. The mere
/// order of facets or parameters makes no difference, but a fault may hide one.
pub(super) fn merged(members: &[&Placed<'_>]) -> Option<Note> {
    let measured = members.iter().filter(|it| !it.benchmark.rates.is_empty());
    let spellings = measured
        .clone()
        .map(|it| (it.benchmark.name.base(), it.benchmark.is_malformed.then_some(&it.origin.text)));
    let sources = measured.clone().filter_map(|it| it.origin.source.as_deref());
    let has_two_sources = sources.collect::<HashSet<_>>().len() > 1;
    let described = measured.map(|it| match &it.origin.source {
        Some(source) if has_two_sources => {
            let file = source.rsplit_once("/benchmark/").map_or(&**source, |(_, file)| file);
            format!("{} in {file}", it.origin.text)
        }
        _ => it.origin.text.clone(),
    });
    let differ = has_two_sources || spellings.collect::<HashSet<_>>().len() > 1;
    differ.then(|| Note::Merged(described.collect()))
}
