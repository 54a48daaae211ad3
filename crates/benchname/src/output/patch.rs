//! Fixes as a unified diff.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use benchname_workspace::Report;
use similar::TextDiff;

use super::{ADDED, BOLD, REMOVED, relative};

/// Writes past the stream that strips colours, which would strip such bytes of the source too.
pub fn write(reports: &[Report]) -> io::Result<()> {
    let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let mut out = io::BufWriter::new(io::stdout().lock());
    for report in reports {
        let Some(original) = &report.original else { continue };
        let path = relative(&report.path);
        let diff = TextDiff::from_lines(&**original, &*report.text);
        let patch =
            diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string();
        for (index, line) in patch.split_terminator('\n').enumerate() {
            let style = match line.as_bytes().first().filter(|_| is_coloured) {
                Some(_) if index < 2 => BOLD,
                Some(b'+') => ADDED,
                Some(b'-') => REMOVED,
                _ => Style::new(),
            };
            writeln!(out, "{style}{line}{style:#}")?;
        }
    }
    out.flush()
}
