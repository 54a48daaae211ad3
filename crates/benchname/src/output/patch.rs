//! Changes to files as a unified diff.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use similar::TextDiff;

use super::escape::visible_source;
use super::paths::relative;
use super::{ADDED, BOLD, REMOVED};

/// Writes a patch for each path with its old and new text. In a pipe or a file the patch has the
/// source's exact bytes, so that it applies. For a reader, control characters are spelled out.
pub fn write<'f>(files: impl Iterator<Item = (&'f Path, &'f str, &'f str)>) -> io::Result<()> {
    let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let is_for_reader = is_coloured || io::stdout().is_terminal();
    // Not through the stream that strips colours, which would strip such bytes of the source too.
    let mut out = io::BufWriter::new(io::stdout().lock());
    for (path, old, new) in files {
        let [a, b] = ["a", "b"].map(|side| quoted(&format!("{side}/{}", relative(path))));
        let mut patch = TextDiff::from_lines(old, new).unified_diff().header(&a, &b).to_string();
        if is_for_reader {
            patch = visible_source(&patch);
        }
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

/// `path` as git writes it in a header: in quotes with octal escapes, if it needs any.
fn quoted(path: &str) -> String {
    let needs_escape = |c: char| c.is_control() || c == '"' || c == '\\';
    if !path.contains(needs_escape) {
        return path.to_owned();
    }
    let spell = |c: char| match needs_escape(c) {
        true => c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        false => c.to_string(),
    };
    format!("\"{}\"", path.chars().map(spell).collect::<String>())
}
