use std::path::{Path, PathBuf};

use benchname_results::Samples;

use super::tables::Tables;
use super::{Status, tap_input};

#[derive(clap::Args)]
#[command(
    after_help = "Files that share a benchmark become the columns, and each change from the \
first gets a 95% interval and a verdict. Files that share no benchmark are joined.

A run is one TAP document, and counts as one value however many repeats it has. The two files of \
`run --against --output` are compared in pairs of runs, with the sign test. Other files, and fewer \
than 6 pairs, get the Mann-Whitney U test, which needs 4 runs in each file."
)]
pub struct Args {
    /// Files of TAP output. Without any, or for `-`, stdin. A label is the heading of the file's
    /// column, and files with the same label are one column
    #[arg(value_name = "[LABEL=]FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    tables: Tables,
}

/// Splits `LABEL=FILE`. A file that exists with `=` in its name has no label.
fn split_label(argument: &Path) -> (Option<String>, &Path) {
    let parts = argument.to_str().and_then(|text| text.split_once('='));
    match parts.filter(|(label, file)| !label.is_empty() && !file.is_empty() && !argument.exists())
    {
        Some((label, file)) => (Some(tap_input::label(label.as_ref())), file.as_ref()),
        None => (None, argument),
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut options = args.tables.options(Path::new("."))?;
    let mut samples = Samples::default();
    for (label, path) in args.files.iter().map(|argument| split_label(argument)) {
        match &label {
            Some(label) => samples.resume_input(label),
            None => samples.begin_input(&tap_input::label(path)),
        }
        if label.is_some() && options.baseline == Some(tap_input::label(path)) {
            options.baseline = label;
        }
        let status = tap_input::read(path, |event| {
            samples.add(event);
            Ok(())
        })?;
        if status != Status::Success {
            return Ok(status);
        }
    }
    args.tables.report(&samples.compare(&options)?)
}
