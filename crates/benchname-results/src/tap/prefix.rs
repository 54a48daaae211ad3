//! Removes the prefix that a log puts on each line, such as a timestamp or a container's name.
//!
//! No list of formats is needed: the prefix is whatever stands before `TAP version`. Later lines
//! have the same text there, apart from numbers and padding.

use super::line::{RUNNING, before_version};

#[derive(Default)]
pub(super) struct LogPrefix {
    /// A sample of the prefix that is being removed.
    confirmed: Option<String>,
    /// The text before the last `TAP version`. It may also be the unfinished line of a program that
    /// died, so it counts only once a comment follows the same text.
    candidate: Option<String>,
}

impl LogPrefix {
    pub(super) fn strip<'l>(&mut self, line: &'l str) -> &'l str {
        if let Some(before) = before_version(line.trim_end()) {
            self.candidate = Some(before.trim().to_owned()).filter(|before| !before.is_empty());
            self.confirmed.take_if(|sample| after(sample, line).is_none());
            return &line[before.len()..];
        }
        let has_comment = |sample: &mut String| {
            after(sample, line).is_some_and(|rest| rest.trim_start().starts_with('#'))
        };
        if let Some(sample) = self.candidate.take_if(has_comment) {
            self.confirmed = Some(sample);
        }
        let rest = self.confirmed.as_ref().and_then(|sample| after(sample, line));
        rest.or_else(|| running_line(line)).unwrap_or(line)
    }
}

/// `make` prints `Running benchmark: PATH` before the first document, when no prefix is known yet.
/// A comment with those words, or the echo of the recipe that prints them, does not count.
fn running_line(line: &str) -> Option<&str> {
    // Most lines are TAP, and have no capital R to search from.
    let start = line.contains('R').then(|| line.find(RUNNING))??;
    let (before, rest) = line.split_at(start);
    let is_prefix = before.ends_with(char::is_whitespace) && before.trim() != "#";
    (is_prefix && !rest.contains('$')).then_some(rest)
}

/// The rest of `line`, if it starts like `sample`.
fn after<'l>(mut sample: &str, mut line: &'l str) -> Option<&'l str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let in_number = |c: char| is_digit(c) || c == '.';
    while let Some(first) = sample.chars().next() {
        line = line.trim_start();
        (sample, line) = if is_digit(first) {
            (
                sample.trim_start_matches(in_number),
                line.strip_prefix(is_digit)?.trim_start_matches(in_number),
            )
        } else {
            (&sample[first.len_utf8()..], line.strip_prefix(first)?)
        };
        sample = sample.trim_start();
    }
    Some(line)
}
