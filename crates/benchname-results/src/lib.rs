//! Reads the TAP output of stdlib benchmarks into records, tables and charts.
//!
//! A [`TapReader`] turns output into [`Repeat`]s, as a stream. These are written as records
//! ([`write_json`], [`CsvRecords`]), or gathered into [`Samples`] and laid out as a
//! [`Comparison`], which [`render`] prints and [`chart`] draws.
//!
//! ```
//! use benchname_results::{Options, TapReader, Samples};
//!
//! let tap = "# c::sin\n  ---\n  iterations: 10\n  elapsed: 0.5\n  rate: 20\n  ...\nok 1\n";
//! let mut samples = Samples::default();
//! samples.begin_input("sin.tap");
//! for event in TapReader::new(tap.as_bytes()) {
//!     samples.add(event?);
//! }
//! let comparison = samples.compare(&Options::default())?;
//! let cell = &comparison.tables[0].rows[0].cells[0];
//! assert_eq!(cell.rates.map(|rates| rates.median), Some(20.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
mod chart;
mod compare;
mod records;
pub mod render;
mod repeat;
mod statistics;
mod tally;
mod tap;
mod text;

pub use annotation::{Annotation, FailedFile, RESULTS_VERSION, ResultsHeader};
pub use chart::{ChartError, ChartKind, chart};
pub use compare::{
    Aliases, Case, Cell, Column, ColumnSummary, CompareError, Comparison, Filter, FilterError,
    GateFailure, Interval, Label, MIN_PAIRS, MIN_RUNS, NameSelector, Need, Note, Options, Rates,
    Relative, Remarks, Samples, SpeedVerdict, Statistic, Table, TableRow, Unit,
};
pub use records::{CsvError, CsvRecords, write_json};
pub use repeat::{Measurement, Repeat, RepeatOutcome};
pub use tally::Tally;
pub use tap::{Event, Problem, RUNNING, ReadError, TapReader, Warning, starts_results};
pub use text::{csv_safe, is_control, markdown_code, visible, visible_json};
