use std::collections::BTreeSet;

use super::{Label, Relative, Statistic, Unit};

/// Benchmarks that are lined up with each other. By default, those of one subject and method.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// What all of its benchmarks have in common.
    pub label: Label,
    /// Which repeat stands for a run.
    pub statistic: Statistic,
    /// The unit in which to show its rates.
    pub unit: Unit,
    /// The columns, in order.
    pub columns: Vec<Column>,
    /// The rows, in order.
    pub rows: Vec<TableRow>,
}

/// A column of a [`Table`]. By default, one language with its facets, or one input.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// What its benchmarks have in common, apart from their input.
    pub label: Label,
    /// Its input, where inputs are compared with each other. Its cells then show changes, not
    /// ratios.
    pub input: Option<String>,
    /// The label and the input, as text.
    pub heading: String,
    /// The index of the column that it is compared with, which is its own for a baseline.
    pub baseline: Option<usize>,
}

/// A row of a [`Table`]. By default, one parameterization.
#[derive(Clone, Debug, PartialEq)]
pub struct TableRow {
    /// What tells it from the other rows.
    pub label: Label,
    /// Its variant and parameters as text, including those in the table's label.
    pub case: String,
    /// The names of its benchmarks, as they were printed.
    pub names: BTreeSet<String>,
    /// The short paths of its benchmark files that differ between the sides, if it has a change.
    pub edited_files: BTreeSet<String>,
    /// A cell for each column.
    pub cells: Vec<Cell>,
}

/// The repeats at one row and column. The default is a cell with none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    /// The rates, if any repeat was measured.
    pub rates: Option<Rates>,
    /// How they compare with the baseline's, if both have some. None in the baseline itself.
    pub relative: Option<Relative>,
    /// How many repeats failed.
    pub failed: usize,
    /// How many were skipped.
    pub skipped: usize,
}

/// The measured repeats of a [`Cell`], in operations a second, or in elements a second where that
/// is the table's unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// How many repeats there are.
    pub repeats: usize,
    /// How many runs they come from. A run is one TAP document.
    pub runs: usize,
    /// The median over the runs of each run's [`Statistic`]. Comparisons use this.
    pub value: f64,
    /// The median over the runs of each run's median.
    pub median: f64,
    /// The lowest of all repeats.
    pub min: f64,
    /// The highest of all repeats.
    pub max: f64,
}

impl Table {
    /// The label as text.
    pub fn title(&self) -> String {
        self.label.title()
    }

    /// The index of each column that is compared with another, and the index of that other.
    pub(crate) fn compared_columns(&self) -> impl Iterator<Item = (usize, usize)> {
        let columns = self.columns.iter().enumerate();
        columns.filter_map(|(index, it)| Some((index, it.baseline.filter(|&it| it != index)?)))
    }
}

impl Column {
    /// The input, or else the heading.
    pub(crate) fn name(&self) -> &str {
        self.input.as_ref().unwrap_or(&self.heading)
    }
}

impl Rates {
    /// The numbers to show: for [`Unit::Time`], seconds for one operation.
    pub fn shown_in(self, unit: Unit) -> Self {
        if unit != Unit::Time {
            return self;
        }
        let [value, median, min, max] =
            [self.value, self.median, self.max, self.min].map(f64::recip);
        Self { value, median, min, max, ..self }
    }

    /// How far the farthest repeat is from the median, in percent. One repeat has no spread.
    pub fn spread(&self) -> Option<f64> {
        let farthest = (self.max - self.median).max(self.median - self.min);
        (self.repeats > 1).then(|| farthest / self.median * 100.0)
    }
}
