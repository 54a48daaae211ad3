//! Gives each benchmark its table, row and column.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::axes::Axes;
use super::baseline::BaselineChoice;
use super::cell::{self, Measured};
use super::key::NameKey;
use super::message::MAX_CELLS;
use super::placed::Placed;
use super::remarks::short_path;
use super::{Column, CompareError, Label, Note, Options, Samples, Table, TableRow, Unit};
use crate::text::number;

type Members<'a> = Vec<&'a Placed<'a>>;

/// The key of a column, and the index of its input where inputs are compared, else 0.
type ColumnKey<'a> = (NameKey<'a>, usize);

pub(super) struct Layout<'a> {
    pub(super) samples: &'a Samples,
    /// See [`Samples::edited_files`].
    pub(super) edited_files: HashSet<&'a str>,
    pub(super) options: &'a Options,
    pub(super) axes: &'a Axes<'a>,
    pub(super) baseline: &'a BaselineChoice<'a>,
    /// The inputs, if they are compared with each other. Empty if they are joined.
    pub(super) inputs: &'a [String],
}

/// The benchmarks of one table, by row and column.
#[derive(Default)]
struct GroupedTable<'a> {
    rows: BTreeMap<NameKey<'a>, GroupedRow<'a>>,
    columns: BTreeMap<NameKey<'a>, Members<'a>>,
}

struct GroupedRow<'a> {
    case: String,
    cells: BTreeMap<ColumnKey<'a>, Members<'a>>,
}

impl Layout<'_> {
    pub(super) fn tables(
        &self,
        placed: &[Placed<'_>],
        notes: &mut BTreeSet<Note>,
    ) -> Result<Vec<Table>, CompareError> {
        let mut groups: BTreeMap<NameKey<'_>, Members<'_>> = BTreeMap::new();
        for it in placed {
            groups.entry(self.axes.position(NameKey::of(it)).table).or_default().push(it);
        }
        let mut room = MAX_CELLS;
        let tables = groups.into_iter().map(|(key, members)| {
            let grid = self.grid(&members);
            let columns = grid.columns.len().saturating_mul(self.inputs.len().max(1));
            let size = grid.rows.len().saturating_mul(columns);
            room = room.checked_sub(size).ok_or(CompareError::TooLarge)?;
            let cells = grid.rows.values().flat_map(|row| row.cells.values());
            notes.extend(cells.filter_map(|it| cell::merged(it)));
            let unit = self.unit(&members);
            if unit != self.options.unit {
                notes.insert(Note::NoElementCount(key.label().to_string()));
            }
            Ok(self.table(key.label(), grid, unit))
        });
        tables.collect()
    }

    fn grid<'a>(&self, members: &Members<'a>) -> GroupedTable<'a> {
        let parameters = members.iter().flat_map(|member| &member.parameters);
        let categories = parameters.filter(|(_, value)| number(value).is_none());
        let categories: HashSet<&str> = categories.map(|(name, _)| *name).collect();

        let mut grid = GroupedTable::default();
        for &it in members {
            let mut key = NameKey::of(it);
            // With categories first, each series of sizes stays together.
            key.parameters.sort_by_key(|(name, _)| !categories.contains(name));
            let position = self.axes.position(key.clone());
            let row = grid.rows.entry(position.row).or_insert_with(|| {
                key.variant.take_if(|_| position.column.variant.is_some());
                key.parameters.retain(|(name, _)| !self.axes.is_column(name));
                GroupedRow { case: key.label().case().unwrap_or_default(), cells: BTreeMap::new() }
            });
            let input = if self.inputs.is_empty() { 0 } else { it.origin.input };
            row.cells.entry((position.column.clone(), input)).or_default().push(it);
            grid.columns.entry(position.column).or_default().push(it);
        }
        grid
    }

    fn table(&self, label: Label, grid: GroupedTable<'_>, unit: Unit) -> Table {
        let inputs = self.inputs.len().max(1);
        let keys = grid.columns.keys().flat_map(|key| (0..inputs).map(move |it| (key.clone(), it)));
        let keys: Vec<ColumnKey<'_>> = keys.collect();
        let mut columns: Vec<Column> = keys.iter().map(|key| self.column(key)).collect();
        self.baseline.assign(&mut columns, grid.columns.values(), inputs);

        let statistic = self.options.statistic;
        let scale = |it: &Placed<'_>| match unit {
            Unit::Elements => self.element_count(it).unwrap_or(1.0),
            Unit::Operations | Unit::Time => 1.0,
        };
        let rows = grid.rows.into_iter().map(|(key, GroupedRow { case, cells })| {
            let members = keys.iter().map(|it| cells.get(it).map_or(&[][..], Vec::as_slice));
            let members: Vec<_> = members.collect();
            let cells = cell::row(&members, &columns, |it| {
                Measured::of(it, self.samples, statistic, scale)
            });
            let origins = members.iter().copied().flatten().map(|member| member.origin);
            let names = origins.clone().map(|origin| origin.text.clone()).collect();
            let mut edited_files = BTreeSet::new();
            if !self.inputs.is_empty() && cells.iter().any(|cell| cell.relative.is_some()) {
                let sources = origins.filter_map(|origin| origin.source.as_deref());
                let edited = sources.filter(|source| self.edited_files.contains(source));
                edited_files.extend(edited.map(short_path));
            }
            TableRow { label: key.label(), case, names, edited_files, cells }
        });
        let mut table = Table { label, statistic, unit, rows: rows.collect(), columns };
        self.move_constants_to_title(&mut table);
        table
    }

    fn column(&self, (key, input): &ColumnKey<'_>) -> Column {
        let (label, input) = (key.label(), self.inputs.get(*input).cloned());
        let text = match label.to_string() {
            text if !text.is_empty() => Some(text),
            _ if self.options.columns.is_empty() => None,
            _ => Some(format!("no {}", self.options.columns.join(","))),
        };
        let parts: Vec<String> = text.into_iter().chain(input.clone()).collect();
        let heading = if parts.is_empty() { "all".into() } else { parts.join(" ") };
        Column { label, input, heading, baseline: None }
    }

    /// The unit that was asked for, unless that is elements and a benchmark does not count them.
    fn unit(&self, members: &Members<'_>) -> Unit {
        let lacks_count = |it: &&Placed<'_>| it.is_measured() && self.element_count(it).is_none();
        match self.options.unit {
            Unit::Elements if members.iter().any(lacks_count) => Unit::Operations,
            unit => unit,
        }
    }

    fn element_count(&self, it: &Placed<'_>) -> Option<f64> {
        let mut names = self.options.element_counts.iter();
        let value = names.find_map(|name| it.parameter(name))?;
        number(value).filter(|&count| count >= 1.0)
    }

    /// Moves the variant and the parameters that every row has to the label of the table.
    fn move_constants_to_title(&self, Table { label: title, rows, .. }: &mut Table) {
        let Some((first, others)) = rows.split_first() else { return };
        let first = first.label.clone();
        // A single row keeps its last parameter, so that it still has a label.
        let movable = first.parameters.len().saturating_sub(usize::from(others.is_empty()));
        let movable = &first.parameters[..movable];
        let mut constants: HashSet<_> =
            movable.iter().filter(|it| !self.axes.is_chosen_row(&it.name)).collect();
        for row in others {
            constants =
                row.label.parameters.iter().filter_map(|it| constants.get(it).copied()).collect();
        }
        let moves_variant = first.variant.is_some()
            && others.iter().all(|row| row.label.variant == first.variant)
            && rows.iter().any(|row| row.label.parameters.len() > constants.len());
        if moves_variant {
            title.variant = first.variant.clone();
        }
        title.parameters.extend(movable.iter().filter(|it| constants.contains(it)).cloned());
        for row in rows {
            row.label.variant.take_if(|_| moves_variant);
            row.label.parameters.retain(|it| !constants.contains(it));
        }
    }
}
