use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use benchname_results::{CsvRecords, Event, write_json};

use super::{Status, tap_input};

#[derive(clap::Args)]
pub struct Args {
    /// Files of TAP output. Without any, or for `-`, stdin
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// How to write the records
    #[arg(long, value_enum, default_value_t = RecordFormat::Json)]
    format: RecordFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RecordFormat {
    /// One object a line, written as the input comes in
    Json,
    /// A column for each parameter, written when the input ends
    Csv,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let mut csv = CsvRecords::default();
    let mut take = |event| {
        match (event, args.format) {
            (Event::Repeat(repeat), RecordFormat::Json) => write_json(&mut out, &repeat)?,
            (Event::Repeat(repeat), RecordFormat::Csv) => csv.add(&repeat)?,
            _ => out.flush()?,
        }
        Ok(())
    };
    let status = args.files.iter().try_fold(Status::Success, |status, path| {
        anyhow::Ok(status.max(tap_input::read(path, &mut take)?))
    });
    // The rows so far are written even after an error, as a pipe cannot be read again.
    let written = csv.finish(&mut out);
    let status = status?;
    written?;
    out.flush()?;
    Ok(status)
}
