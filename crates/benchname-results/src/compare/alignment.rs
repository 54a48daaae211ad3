//! Finds rows that would line up if a parameter had the same name in both.

use std::collections::{BTreeMap, BTreeSet};

use super::Note;
use super::axes::{Axes, CellKeys};
use super::key::NameKey;
use super::placed::Placed;
use super::value::SortableValue;

type ParameterSet<'a> = BTreeSet<(&'a str, SortableValue)>;

/// The columns that a row fills, each with the input that fills it.
type Filled<'a> = BTreeSet<(NameKey<'a>, usize)>;

pub(super) fn renamed_parameters(placed: &[Placed<'_>], axes: &Axes<'_>) -> Vec<Note> {
    // Rows are grouped by everything but the names of their parameters.
    let mut groups: BTreeMap<_, BTreeMap<ParameterSet<'_>, Filled<'_>>> = BTreeMap::new();
    for it in placed.iter().filter(|it| it.is_measured()) {
        let CellKeys { mut table, mut row, column } = axes.position(NameKey::of(it));
        let parameters: ParameterSet<'_> =
            table.parameters.drain(..).chain(row.parameters.drain(..)).collect();
        let mut values: Vec<SortableValue> =
            parameters.iter().map(|(_, value)| value.clone()).collect();
        values.sort();
        let rows = groups.entry((table, row, values)).or_default();
        rows.entry(parameters).or_default().insert((column, it.origin.input));
    }
    let mut notes = Vec::new();
    for ((table, ..), rows) in &groups {
        // A parameter that all these rows have must also have the same value in both.
        let mut by_shared: BTreeMap<ParameterSet<'_>, (&ParameterSet<'_>, &Filled<'_>)> =
            BTreeMap::new();
        let shared = shared_names(rows.keys());
        for (parameters, filled) in rows {
            let key = parameters.iter().filter(|(name, _)| shared.contains(name)).cloned();
            let (first, first_filled) =
                *by_shared.entry(key.collect()).or_insert((parameters, filled));
            // A column that has both rows measures two things, such as `rows=9` and `columns=9`.
            if filled.is_disjoint(first_filled) {
                let names = [names_only_in(first, parameters), names_only_in(parameters, first)];
                notes.push(Note::RenamedParameter(table.label().to_string(), names));
            }
        }
    }
    notes
}

/// The names that occur in each of `rows`.
fn shared_names<'a: 'r, 'r>(rows: impl Iterator<Item = &'r ParameterSet<'a>>) -> BTreeSet<&'a str> {
    let names = rows.map(|row| row.iter().map(|(name, _)| *name).collect::<BTreeSet<_>>());
    names.reduce(|shared, names| &shared & &names).unwrap_or_default()
}

fn names_only_in(own: &ParameterSet<'_>, other: &ParameterSet<'_>) -> String {
    own.difference(other).map(|(name, _)| *name).collect::<Vec<_>>().join(",")
}
