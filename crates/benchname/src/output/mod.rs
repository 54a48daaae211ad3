//! How findings, paths and messages are written.

mod excerpt;
mod lines;
pub mod patch;
mod sarif;
pub mod summary;

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};
use benchname_results::visible;
use benchname_source::LineIndex;
use benchname_workspace::{Diagnostic, FileError, Report, absolute};
pub use summary::Summary;

pub const BOLD: Style = Style::new().bold();
pub const ADDED: Style = AnsiColor::Green.on_default();
pub const REMOVED: Style = AnsiColor::Red.on_default();

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// With the source and its fixes
    Full,
    /// A line each
    Concise,
    /// One object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0
    Sarif,
}

/// A diagnostic in its file. Lines and columns start at 1.
struct Located<'r> {
    path: &'r str,
    text: &'r str,
    lines: &'r LineIndex<'r>,
    diagnostic: &'r Diagnostic,
    /// The text and the lines of the file that the finding points to.
    related: Option<(&'r str, &'r LineIndex<'r>)>,
    start: (usize, usize),
    end: (usize, usize),
}

impl Format {
    pub fn write(self, out: &mut dyn Write, reports: &[Report]) -> io::Result<()> {
        let write = match self {
            Self::Full => excerpt::write,
            Self::Concise => lines::concise,
            Self::Json => lines::json,
            Self::Github => lines::github,
            Self::Sarif => return sarif::write(out, reports),
        };
        each(reports, |located| write(out, located))
    }
}

fn each(reports: &[Report], mut visit: impl FnMut(&Located) -> io::Result<()>) -> io::Result<()> {
    for report in reports.iter().filter(|report| !report.diagnostics.is_empty()) {
        let (path, text) = (&relative(&report.path), &*report.text);
        let lines = &LineIndex::new(text);
        let mut others = HashMap::new();
        for diagnostic in &report.diagnostics {
            let related =
                diagnostic.finding.related.as_ref().zip(diagnostic.related_text.as_deref());
            let related = related.map(|(it, text)| {
                (text, &*others.entry(it.file).or_insert_with(|| LineIndex::new(text)))
            });
            let span = diagnostic.finding.span;
            let (start, end) = (lines.position(span.start), lines.position(span.end));
            visit(&Located { path, text, lines, diagnostic, related, start, end })?;
        }
    }
    Ok(())
}

/// Runs `write` on stdout, with colours only where they are wanted.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    write(&mut out)?;
    out.flush()
}

pub fn json_line(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(value)?)
}

/// `path` as seen from the working directory, with `/` between folders.
pub fn relative(path: &Path) -> String {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| absolute(Path::new(".")));
    let relative = pathdiff::diff_paths(path, &*HERE).unwrap_or_else(|| path.to_owned());
    let text = relative.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    if text.is_empty() { ".".to_owned() } else { text }
}

/// Says something on stderr. If that is closed, there is nobody to tell.
pub fn tell(message: &dyn Display) {
    writeln!(anstream::stderr(), "{message}").ok();
}

pub fn tell_error(message: &str) {
    let style = REMOVED.bold();
    tell(&format!("{style}error{style:#}: {}", visible(message)));
}

pub fn tell_file_error(error: &FileError) {
    tell_error(&FileError { path: relative(&error.path).into(), ..error.clone() }.to_string());
}

/// "1 file", "2 files", "2 fixes".
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}
