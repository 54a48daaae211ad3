//! How findings, paths and messages are written.

pub mod changes;
pub mod escape;
mod excerpt;
mod github;
mod lines;
mod located;
pub mod patch;
mod paths;
pub mod progress;
mod sarif;
pub mod summary;
pub mod tap_files;
pub mod words;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use benchname_results::{visible, visible_json};
use benchname_workspace::FileError;
use benchname_workspace::commands::Report;
use located::each;
pub use paths::relative;
pub use summary::CheckSummary;

pub const BOLD: Style = Style::new().bold();
pub const ADDED: Style = AnsiColor::Green.on_default();
pub const REMOVED: Style = AnsiColor::Red.on_default();

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum FindingsFormat {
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

impl FindingsFormat {
    pub fn write(self, out: &mut dyn Write, reports: &[Report]) -> io::Result<()> {
        match self {
            Self::Full => each(reports, relative, |at| excerpt::write(out, at)),
            Self::Concise => each(reports, relative, |at| lines::concise(out, at)),
            Self::Json => each(reports, relative, |at| lines::json(out, at)),
            Self::Github => github::write(out, reports),
            Self::Sarif => sarif::write(out, reports),
        }
    }
}

/// Runs `write` on stdout, with colours only where they are wanted.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    write(&mut out)?;
    out.flush()
}

pub fn json_line(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(out, "{}", visible_json(&serde_json::to_string(value)?))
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
