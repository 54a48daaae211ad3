use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use benchname_lint::Layer;
use benchname_results::{Event, Filter, Options, Samples, chart, render};
use benchname_workspace::Workspace;

use super::Status;
use super::tap_input::{self, Inputs, Warnings};

#[derive(clap::Args)]
#[command(after_help = "Several files become the columns, with the change from the first.")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Keep the benchmarks with this component: `c::`, `::native`, `:ndarray`, `len=10` or a bare
    /// word. `a|b` keeps either; a second filter narrows further
    #[arg(long, value_name = "COMPONENT")]
    filter: Vec<Filter>,
    /// Make the values of this parameter the columns
    #[arg(long, value_name = "PARAMETER", value_delimiter = ',')]
    col: Vec<String>,
    /// How to write the tables
    #[arg(long, value_enum, default_value_t = Format::Terminal)]
    format: Format,
    /// Also draw the tables as grouped column charts
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    chart: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Aligned text
    #[value(alias = "text")]
    Terminal,
    /// For a pull request
    #[value(alias = "md")]
    Markdown,
    /// One line a cell, with numbers in full
    Csv,
}

/// Also keeps `--chart before.tap after.tap` from overwriting results.
fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    is_svg.then_some(path).ok_or("the chart is SVG, so its file must end in `.svg`")
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let libraries = Workspace::new(Layer::default()).settings_in(Path::new("."))?.libraries;
    let mut samples = Samples::default();
    for path in &args.inputs.files {
        samples.begin_input(&tap_input::label(path));
        let status = tap_input::read(path, |event| {
            if let Event::Repeat(repeat) = event {
                samples.add(repeat);
            }
            Ok(())
        })?;
        if status != Status::Success {
            return Ok(status);
        }
    }
    let comparison =
        samples.compare(&Options { filters: args.filter, columns: args.col, libraries })?;
    let mut warnings = Warnings::default();
    comparison.notes.iter().for_each(|note| warnings.show(note));
    warnings.finish();

    // Neither output depends on the other: a closed pipe still leaves a chart, and a chart that
    // fails still leaves the tables.
    let charted = args.chart.map(|path| {
        fs::write(&path, chart(&comparison.tables)?)
            .with_context(|| format!("cannot write {}", tap_input::label(&path)))
    });
    let mut out = anstream::stdout().lock();
    let printed = match args.format {
        Format::Terminal => render::terminal(&mut out, &comparison.tables).map_err(Into::into),
        Format::Markdown => render::markdown(&mut out, &comparison.tables).map_err(Into::into),
        Format::Csv => render::csv(&mut out, &comparison.tables).map_err(anyhow::Error::from),
    };
    charted.transpose()?;
    printed?;
    out.flush()?;
    Ok(Status::Success)
}
