//! What `compare` and `run` share: the options of the tables, and printing them.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anstream::eprintln;
use anyhow::Context;
use benchname_lint::Layer;
use benchname_results::{
    self as results, Aliases, Comparison, Filter, GateFailure, Options, Remarks, render,
};
use benchname_workspace::Workspace;

use super::Status;
use super::tap_input::{self, Warnings};

#[derive(clap::Args)]
pub struct Tables {
    /// Keep the benchmarks with this component: `c::`, `::native`, `:ndarray`, `len=10`,
    /// `len>=1000` or a bare word. `!a` keeps the others, `a|b` keeps either, and a second filter
    /// narrows further
    #[arg(long, value_name = "COMPONENT")]
    filter: Vec<Filter>,
    /// Make this the columns: a parameter, `method`, `package` or `language`
    #[arg(long, value_name = "PARAMETER", value_delimiter = ',')]
    col: Vec<String>,
    /// Make only this the rows; it takes the same values as `--col`. Other parameters then get a table for each value
    #[arg(long, value_name = "PARAMETER", value_delimiter = ',')]
    row: Vec<String>,
    /// Compare with this file or column, and not with the first
    #[arg(long, value_name = "FILE|COLUMN")]
    baseline: Option<String>,
    /// Which repeat represents a run
    #[arg(long, value_enum, default_value_t = Statistic::Median)]
    statistic: Statistic,
    /// The unit of the values. Ratios and changes are always of speed
    #[arg(long, value_enum, default_value_t = Unit::Ops)]
    unit: Unit,
    /// Show elements a second, as counted by this parameter
    #[arg(long, value_name = "PARAMETER", conflicts_with = "unit")]
    elements: Option<String>,
    /// Exit with 1 if a benchmark is `slower` by more than this, and with 2 if that cannot be ruled out
    ///
    /// Half the speed is a fall of 50%. The exit code is 0 only if each benchmark's interval stays
    /// within the limit, or within 2% for a lower limit, or the benchmark is new and ran. A benchmark
    /// or a file that failed, was skipped or was removed gives 2; leave it out with `--filter`.
    #[arg(long, value_name = "PERCENT", value_parser = percent, allow_negative_numbers = true)]
    fail_slower: Option<f64>,
    /// How to write the tables
    #[arg(long, value_enum, default_value_t = TableFormat::Terminal)]
    format: TableFormat,
    /// Also draw the tables
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    chart: Option<PathBuf>,
    /// What the chart shows
    #[arg(long, value_name = "KIND", value_enum, default_value_t = ChartKind::Both, requires = "chart")]
    chart_kind: ChartKind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Statistic {
    Median,
    Fastest,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Unit {
    /// Operations a second
    Ops,
    /// The time for one operation
    Time,
    /// Elements a second, as counted by `len`, or else `size`
    Elements,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TableFormat {
    /// Aligned text
    #[value(alias = "text")]
    Terminal,
    /// Aligned text, with a bar for each cell
    Bars,
    /// For a pull request
    #[value(alias = "md")]
    Markdown,
    /// One line a cell, with numbers in full
    Csv,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ChartKind {
    /// The ratios, and then the values
    Both,
    /// Speed relative to the baseline, over the parameter
    Ratios,
    /// Rates or times, as grouped columns
    Values,
}

/// Speed cannot fall by 100% or more, so such a limit would let everything pass.
fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().trim_end_matches('%').parse().ok();
    let percent = percent.filter(|it| (0.0..100.0).contains(it));
    percent.ok_or("expected a loss of speed from 0 to below 100, such as 10; half the speed is 50")
}

/// Also keeps `--chart before.tap after.tap` from overwriting results.
fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    is_svg.then_some(path).ok_or("the chart is SVG, so its file must end in `.svg`")
}

impl Tables {
    /// The options, with the settings that apply in `folder`.
    pub fn options(&self, folder: &Path) -> anyhow::Result<Options> {
        let settings = Workspace::new(Layer::default()).settings_in(folder)?;
        Ok(Options {
            filters: self.filter.clone(),
            columns: self.col.clone(),
            rows: self.row.clone(),
            baseline: self.baseline.as_ref().map(|it| tap_input::label(it.as_ref())),
            statistic: match self.statistic {
                Statistic::Median => results::Statistic::Median,
                Statistic::Fastest => results::Statistic::Fastest,
            },
            unit: match (self.unit, &self.elements) {
                (Unit::Elements, _) | (_, Some(_)) => results::Unit::Elements,
                (Unit::Ops, None) => results::Unit::Operations,
                (Unit::Time, None) => results::Unit::Time,
            },
            element_counts: match &self.elements {
                Some(parameter) => vec![parameter.clone()],
                None => Options::default().element_counts,
            },
            libraries: settings.libraries,
            aliases: Aliases {
                parameters: settings.parameter_aliases,
                facets: settings.facet_aliases,
            },
        })
    }

    /// The limit of `--fail-slower`.
    pub fn limit(&self) -> Option<f64> {
        self.fail_slower
    }

    /// True if the format states the commits, the tools and the CPU.
    pub fn shows_environment(&self) -> bool {
        matches!(self.format, TableFormat::Markdown)
    }

    /// Prints the remarks of a run that has no table.
    pub fn report_remarks(&self, remarks: Remarks) -> anyhow::Result<()> {
        print(&Comparison { remarks, ..Comparison::default() }, self.format)
    }

    /// Prints the warnings and the tables, draws the chart, and applies `--fail-slower`.
    pub fn report(&self, comparison: &Comparison) -> anyhow::Result<Status> {
        let mut warnings = Warnings::default();
        comparison.notes.iter().for_each(|note| warnings.show(note));
        warnings.finish();

        // No step depends on another: a closed pipe still leaves a chart, a chart that fails still
        // leaves the tables, and neither lets a slowdown pass.
        let charted = self.chart.as_ref().map(|path| draw(comparison, path, self.chart_kind));
        let printed = print(comparison, self.format);
        let status = self.fail_slower.map_or(Status::Success, |limit| gate(comparison, limit));
        charted.transpose()?;
        if status == Status::Success {
            printed?;
        }
        Ok(status)
    }
}

fn draw(comparison: &Comparison, path: &Path, kind: ChartKind) -> anyhow::Result<()> {
    let kind = match kind {
        ChartKind::Both => results::ChartKind::Both,
        ChartKind::Ratios => results::ChartKind::Ratios,
        ChartKind::Values => results::ChartKind::Values,
    };
    fs::write(path, results::chart(&comparison.tables, kind)?)
        .with_context(|| format!("cannot write {}", tap_input::label(path)))
}

fn print(comparison: &Comparison, format: TableFormat) -> anyhow::Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match format {
        TableFormat::Terminal => render::terminal(&mut out, comparison, width())?,
        TableFormat::Bars => render::bars(&mut out, comparison, width())?,
        TableFormat::Markdown => render::markdown(&mut out, comparison)?,
        TableFormat::Csv => {
            render::csv(&mut out, comparison)?;
            render::conclusion(&mut anstream::stderr(), comparison, usize::MAX)?;
        }
    }
    Ok(out.flush()?)
}

/// The columns that a table may take: those of the terminal, or `COLUMNS`, or else any number.
fn width() -> usize {
    let terminal = console::Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    let variable = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    terminal.or(variable).filter(|&columns| columns > 0).unwrap_or(usize::MAX)
}

/// A slowdown that is certain decides the status, even if other benchmarks cannot be tested.
fn gate(comparison: &Comparison, limit: f64) -> Status {
    let failures = comparison.gate(limit);
    failures.iter().for_each(|failure| eprintln!("error: {failure}"));
    if failures.iter().any(|it| matches!(it, GateFailure::Slower { .. })) {
        Status::Findings
    } else if failures.is_empty() {
        Status::Success
    } else {
        Status::Trouble
    }
}
