//! Decides which components of a name tell tables, rows and columns apart.

use std::collections::BTreeSet;

use super::key::NameKey;
use super::placed::Placed;
use super::{CompareError, Options};

/// What `--row` and `--col` can name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AxisChoice<'a> {
    Package,
    Method,
    /// With its facets.
    Language,
    Parameter(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Table,
    Row,
    Column,
}

/// The key of a benchmark on each axis. Every component is in one of the three, so no option makes
/// different benchmarks share a cell.
#[derive(Default)]
pub(super) struct CellKeys<'a> {
    pub(super) table: NameKey<'a>,
    pub(super) row: NameKey<'a>,
    pub(super) column: NameKey<'a>,
}

pub(super) struct Axes<'a> {
    rows: Vec<AxisChoice<'a>>,
    columns: Vec<AxisChoice<'a>>,
    has_default_columns: bool,
}

impl<'a> Axes<'a> {
    pub(super) fn new(
        options: &'a Options,
        placed: &[Placed<'_>],
        compares_inputs: bool,
    ) -> Result<Self, CompareError> {
        let parameters = placed.iter().flat_map(|benchmark| &benchmark.parameters);
        let known: BTreeSet<&str> = parameters.map(|(name, _)| *name).collect();
        let parse = |words: &'a [String]| -> Result<Vec<_>, _> {
            let words = words.iter().map(|word| word.trim()).map(|word| {
                let renamed = options.aliases.parameter(word);
                if !known.contains(word) && known.contains(renamed) { renamed } else { word }
            });
            words.map(|word| AxisChoice::parse(word, &known)).collect()
        };
        let (rows, mut columns) = (parse(&options.rows)?, parse(&options.columns)?);
        if let Some(index) = rows.iter().position(|it| columns.contains(it)) {
            return Err(CompareError::RowAndColumn(options.rows[index].clone()));
        }
        let has_default_columns =
            columns.is_empty() && !compares_inputs && !rows.contains(&AxisChoice::Language);
        if has_default_columns {
            columns.push(AxisChoice::Language);
        }
        Ok(Self { rows, columns, has_default_columns })
    }

    /// True if the columns are the implementations, and the user did not choose them.
    pub(super) fn has_default_columns(&self) -> bool {
        self.has_default_columns
    }

    /// True if the user asked for this parameter in the rows.
    pub(super) fn is_chosen_row(&self, parameter: &str) -> bool {
        self.rows.contains(&AxisChoice::Parameter(parameter))
    }

    pub(super) fn is_column(&self, parameter: &str) -> bool {
        self.columns.contains(&AxisChoice::Parameter(parameter))
    }

    pub(super) fn position<'k>(&self, key: NameKey<'k>) -> CellKeys<'k> {
        let mut position = CellKeys::default();
        position.on(self.axis(AxisChoice::Package)).subject = key.subject;
        position.on(self.axis(AxisChoice::Method)).method = key.method;
        position.on(self.axis(AxisChoice::Language)).variant = key.variant;
        position.row.cases = key.cases;
        for parameter in key.parameters {
            position.on(self.axis(AxisChoice::Parameter(parameter.0))).parameters.push(parameter);
        }
        position
    }

    fn axis(&self, component: AxisChoice<'_>) -> Axis {
        match component {
            _ if self.columns.contains(&component) => Axis::Column,
            _ if self.rows.contains(&component) => Axis::Row,
            AxisChoice::Language | AxisChoice::Parameter(_) if self.rows.is_empty() => Axis::Row,
            _ => Axis::Table,
        }
    }
}

impl<'a> AxisChoice<'a> {
    /// A parameter of the same name wins, so `:method` is the way to insist on the method.
    fn parse(word: &'a str, parameters: &BTreeSet<&str>) -> Result<Self, CompareError> {
        match word.trim_start_matches(':') {
            _ if parameters.contains(word) => Ok(Self::Parameter(word)),
            "package" => Ok(Self::Package),
            "method" => Ok(Self::Method),
            "language" => Ok(Self::Language),
            _ => {
                let known = parameters.iter().map(|&it| it.to_owned()).collect();
                Err(CompareError::UnknownParameter(word.to_owned(), known))
            }
        }
    }
}

impl<'a> CellKeys<'a> {
    fn on(&mut self, axis: Axis) -> &mut NameKey<'a> {
        match axis {
            Axis::Table => &mut self.table,
            Axis::Row => &mut self.row,
            Axis::Column => &mut self.column,
        }
    }
}
