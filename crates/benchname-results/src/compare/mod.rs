//! Lines benchmarks up in tables, and compares them.

mod alignment;
mod axes;
mod baseline;
mod cases;
mod cell;
mod filter;
mod gate;
mod key;
mod label;
mod layout;
mod message;
mod options;
mod placed;
mod remarks;
mod samples;
mod selector;
mod subject;
mod summary;
mod table;
mod value;
mod verdict;

use std::collections::BTreeSet;

use indexmap::IndexSet;

use self::axes::Axes;
use self::baseline::BaselineChoice;
pub use self::filter::{Filter, FilterError};
pub use self::gate::{GateFailure, Need};
pub use self::label::Label;
pub(crate) use self::label::pair;
use self::layout::Layout;
pub use self::message::{CompareError, Note};
pub use self::options::{Aliases, Options, Statistic, Unit};
use self::placed::Placed;
pub use self::remarks::Remarks;
pub use self::samples::Samples;
pub use self::selector::{Case, NameSelector};
pub use self::summary::ColumnSummary;
pub use self::table::{Cell, Column, Rates, Table, TableRow};
pub use self::verdict::{Interval, MIN_PAIRS, MIN_RUNS, Relative, SpeedVerdict};
pub(crate) use self::verdict::{RESOLUTION, SIGNIFICANCE};

/// Benchmarks, lined up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    /// The tables, in alphabetical order.
    pub tables: Vec<Table>,
    /// How each input or column compares with its baseline, over all tables.
    pub summaries: Vec<ColumnSummary>,
    /// What belongs below the tables.
    pub remarks: Remarks,
    /// The warnings.
    pub notes: Vec<Note>,
}

impl Samples {
    /// Lays the benchmarks out. Inputs that share a benchmark become the columns. Inputs that
    /// share none are joined.
    pub fn compare(&self, options: &Options) -> Result<Comparison, CompareError> {
        // Filtering comes after these two steps, so that it changes the result of neither.
        let mut placed = subject::place(self, options);
        let compares_inputs = self.inputs().len() > 1
            && (self.has_both_sides() || baseline::inputs_share_a_benchmark(&placed));
        let mut notes = apply_filters(&mut placed, &options.filters)?;

        let axes = Axes::new(options, &placed, compares_inputs)?;
        if axes.has_default_columns() {
            cases::assign(&mut placed, options);
        }
        let baseline =
            BaselineChoice::new(options.baseline.as_deref(), self.inputs(), compares_inputs)?;
        let inputs = if compares_inputs { self.inputs() } else { &[] };
        let layout = Layout {
            samples: self,
            edited_files: self.edited_files(),
            options,
            axes: &axes,
            baseline: &baseline,
            inputs,
        };
        let tables = layout.tables(&placed, &mut notes)?;
        check_unit(&tables, options)?;
        if let Some(choice) = &options.baseline {
            notes.extend(check_baseline(&tables, choice)?);
        }
        notes.extend(placed.iter().filter_map(|it| it.note.clone()));
        notes.extend(alignment::renamed_parameters(&placed, &axes));
        let summaries = summary::summaries(&tables);
        Ok(Comparison {
            tables,
            summaries,
            remarks: self.remarks(options),
            notes: notes.into_iter().collect(),
        })
    }
}

fn apply_filters(
    placed: &mut Vec<Placed<'_>>,
    filters: &[Filter],
) -> Result<BTreeSet<Note>, CompareError> {
    let idle = filters.iter().filter(|it| it.negates_nothing(placed));
    let notes = idle.map(|it| Note::NothingNegated(it.to_string())).collect();
    placed.retain(|it| filters.iter().all(|filter| filter.keeps(it)));
    if placed.is_empty() && !filters.is_empty() {
        return Err(CompareError::NoMatch(filters.iter().map(Filter::to_string).collect()));
    }
    if !placed.iter().any(Placed::is_measured) {
        return Err(CompareError::NothingMeasured);
    }
    Ok(notes)
}

fn check_unit(tables: &[Table], options: &Options) -> Result<(), CompareError> {
    if tables.iter().any(|it| it.unit == options.unit) {
        return Ok(());
    }
    Err(CompareError::NoElementCount(options.element_counts.clone()))
}

/// A baseline that no table has is an error. One that some tables lack gives a note for each.
fn check_baseline(tables: &[Table], choice: &str) -> Result<Vec<Note>, CompareError> {
    let lacks_baseline = |table: &&Table| table.columns.iter().all(|it| it.baseline.is_none());
    if tables.iter().all(|it| lacks_baseline(&it)) {
        let headings = tables.iter().flat_map(|it| &it.columns).map(|it| it.heading.clone());
        let headings: IndexSet<String> = headings.collect();
        return Err(CompareError::UnknownBaseline(choice.into(), headings.into_iter().collect()));
    }
    let tables = tables.iter().filter(lacks_baseline).filter(|it| it.columns.len() > 1);
    Ok(tables.map(|it| Note::NoBaseline(it.title())).collect())
}
