//! Writes one record a repeat.

use std::io::{self, Seek, Write};

use benchname_grammar::Record;
use indexmap::IndexSet;
use tempfile::SpooledTempFile;

use crate::repeat::{Repeat, RepeatOutcome};
use crate::text::{csv_safe, visible, visible_json};

const MAX_PARAMETERS: usize = 1000;
const SPOOL_IN_MEMORY: usize = 4 << 20;

const COLUMNS: [&str; 12] = [
    "name",
    "language",
    "base",
    "facets",
    "method",
    "iterations",
    "elapsed",
    "rate",
    "ok",
    "status",
    "reason",
    "errors",
];

#[derive(serde::Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    name: Record,
    iterations: Option<u64>,
    elapsed: Option<f64>,
    rate: Option<f64>,
    ok: bool,
    status: &'static str,
    reason: Option<&'a str>,
}

impl<'a> Fields<'a> {
    fn of(repeat: &'a Repeat) -> Self {
        let (measurement, reason) = match &repeat.outcome {
            RepeatOutcome::Measured(measurement) => (Some(measurement), None),
            RepeatOutcome::Failed(reason) => (None, Some(reason.as_str())),
            RepeatOutcome::Skipped => (None, None),
        };
        Self {
            name: repeat.name.record(),
            iterations: measurement.map(|it| it.iterations),
            elapsed: measurement.map(|it| it.elapsed),
            rate: measurement.map(|it| it.rate),
            ok: measurement.is_some(),
            status: repeat.outcome.status(),
            reason,
        }
    }
}

/// Writes `repeat` as a line of JSON.
pub fn write_json(out: &mut impl Write, repeat: &Repeat) -> io::Result<()> {
    writeln!(out, "{}", visible_json(&serde_json::to_string(&Fields::of(repeat))?))
}

/// Why records cannot be written as CSV.
#[derive(Debug, thiserror::Error)]
pub enum CsvError {
    /// There would be too many columns.
    #[error("CSV is limited to {MAX_PARAMETERS} different parameters; use `--format json`")]
    TooManyParameters,
    /// The rows cannot be kept until the header is known.
    #[error("cannot keep the rows in a temporary file")]
    Spool(#[source] csv::Error),
}

/// Records as CSV, with a column for each parameter. The header is known only at the end, so the
/// rows wait in a temporary file.
pub struct CsvRecords {
    rows: csv::Writer<SpooledTempFile>,
    parameters: IndexSet<String>,
}

impl Default for CsvRecords {
    fn default() -> Self {
        let spool = SpooledTempFile::new(SPOOL_IN_MEMORY);
        let rows = csv::WriterBuilder::new().flexible(true).from_writer(spool);
        Self { rows, parameters: IndexSet::new() }
    }
}

impl CsvRecords {
    /// Adds the row of `repeat`.
    pub fn add(&mut self, repeat: &Repeat) -> Result<(), CsvError> {
        let Fields { name, iterations, elapsed, rate, ok, status, reason } = Fields::of(repeat);
        let errors: Vec<&str> = name.errors.iter().map(|error| error.rule).collect();
        let mut row = vec![
            name.name,
            name.language.into(),
            name.base,
            name.facets.join(","),
            name.method.unwrap_or_default(),
            cell(iterations),
            cell(elapsed),
            cell(rate),
            ok.to_string(),
            status.into(),
            cell(reason),
            errors.join(","),
        ];
        for parameter in name.parameters {
            let (index, _) = self.parameters.insert_full(parameter.name);
            if index == MAX_PARAMETERS {
                self.parameters.pop();
                return Err(CsvError::TooManyParameters);
            }
            let column = COLUMNS.len() + index;
            row.resize(row.len().max(column + 1), String::new());
            // A malformed name may give a parameter twice.
            if !row[column].is_empty() {
                row[column].push(',');
            }
            row[column] += &parameter.value;
        }
        write_row(&mut self.rows, &row).map_err(CsvError::Spool)
    }

    /// Writes the header and the rows, or nothing if there are none.
    pub fn finish(self, out: impl Write) -> csv::Result<()> {
        let mut spool = self.rows.into_inner().map_err(csv::IntoInnerError::into_error)?;
        if spool.stream_position()? == 0 {
            return Ok(());
        }
        spool.rewind()?;
        let parameters = self.parameters.into_iter().map(heading);
        let header: Vec<_> = COLUMNS.map(String::from).into_iter().chain(parameters).collect();
        let mut out = csv::Writer::from_writer(out);
        write_row(&mut out, &header)?;
        let rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(spool);
        for row in rows.into_byte_records() {
            let row = row?;
            out.write_record(row.iter().chain(std::iter::repeat(&b""[..])).take(header.len()))?;
        }
        Ok(out.flush()?)
    }
}

/// A parameter that has the name of a fixed column gets a prefix that no parameter can have.
fn heading(parameter: String) -> String {
    let is_taken = parameter.is_empty() || COLUMNS.contains(&parameter.as_str());
    if is_taken { format!("parameter:{parameter}") } else { parameter }
}

pub(crate) fn write_row(out: &mut csv::Writer<impl Write>, row: &[String]) -> csv::Result<()> {
    row.iter().try_for_each(|text| out.write_field(csv_safe(&visible(text)).as_bytes()))?;
    out.write_record(None::<&[u8]>)
}

pub(crate) fn cell(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}
