//! Classifies one line, without context.

use crate::annotation::PREFIX;

/// C and Fortran benchmarks have no `not ok`. They print a line that starts with one of these,
/// leave their loop early, and then report the rate as if every iteration had run.
const FAILURE_PREFIXES: [&str; 4] =
    ["should ", "unexpected ", "unable to allocate", "something went wrong"];

/// What `make` prints before the path of each file.
pub const RUNNING: &str = "Running benchmark:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TapLine<'a> {
    /// `Running benchmark: PATH`
    Running(&'a str),
    /// The JSON of an [`Annotation`](crate::Annotation).
    Annotation(&'a str),
    Version,
    /// `1..3`
    Plan,
    BailOut,
    /// A name, or a comment that looks like one.
    Comment(&'a str),
    /// `# SKIP name` or `# TODO name`
    Skip(&'a str),
    /// `# WARNING: …`
    Warning(&'a str),
    /// `# Error: …`
    Error(&'a str),
    /// A line that starts with one of [`FAILURE_PREFIXES`].
    FailureMessage(&'a str),
    Assertion(Assertion<'a>),
    BlockStart,
    BlockEnd,
    /// A field of a block, the summary, or noise.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assertion<'a> {
    /// `ok 1 benchmark finished`, with which stdlib ends a repeat.
    Finished,
    Passed,
    Skipped,
    Failed(&'a str),
}

impl<'a> TapLine<'a> {
    pub(super) fn classify(text: &'a str) -> Self {
        let text = text.trim();
        if before_version(text).is_some() {
            return Self::Version;
        }
        if let Some(comment) = text.strip_prefix('#') {
            return Self::comment(comment.trim_start());
        }
        if let Some(path) = text.strip_prefix(RUNNING) {
            return Self::Running(path.trim_start());
        }
        if let Some(json) = text.strip_prefix(PREFIX).filter(|json| json.starts_with('{')) {
            return Self::Annotation(json);
        }
        match first_word(text) {
            ("---", "") => Self::BlockStart,
            ("...", "") => Self::BlockEnd,
            ("ok", rest) if !rest.starts_with(char::is_alphabetic) => Self::assertion(true, rest),
            ("not", rest) if first_word(rest).0 == "ok" => {
                Self::assertion(false, first_word(rest).1)
            }
            ("Bail", rest) if rest.starts_with("out!") => Self::BailOut,
            (word, _) if word.strip_prefix("1..").is_some_and(is_digits) => Self::Plan,
            _ if FAILURE_PREFIXES.iter().any(|start| text.starts_with(start)) => {
                Self::FailureMessage(text)
            }
            _ => Self::Other,
        }
    }

    fn comment(text: &'a str) -> Self {
        match first_word(text) {
            ("" | "ok", "") => Self::Other,
            ("total" | "pass" | "fail" | "skip" | "todo", rest) if is_digits(rest) => Self::Other,
            ("SKIP" | "TODO", name) => Self::Skip(name),
            ("WARNING:", _) => Self::Warning(text),
            ("Error:", _) => Self::Error(text),
            _ => Self::Comment(text),
        }
    }

    fn assertion(ok: bool, rest: &'a str) -> Self {
        let message = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let message = message.trim_start().trim_start_matches("- ");
        let is_skip = |directive: &str| {
            let word = first_word(directive.trim_start()).0;
            word.eq_ignore_ascii_case("SKIP") || word.eq_ignore_ascii_case("TODO")
        };
        Self::Assertion(match (ok, message) {
            _ if message.split('#').skip(1).any(is_skip) => Assertion::Skipped,
            (true, "benchmark finished") => Assertion::Finished,
            (true, _) => Assertion::Passed,
            (false, "") => Assertion::Failed("not ok"),
            (false, _) => Assertion::Failed(message),
        })
    }
}

/// True if `text` starts as the output of stdlib's benchmarks or of `benchname run` does.
pub fn starts_results(text: &str) -> bool {
    let first = text.trim_start_matches('\u{FEFF}').trim_start().lines().next().unwrap_or_default();
    first.starts_with("TAP version ")
        || matches!(TapLine::classify(first), TapLine::Annotation(_) | TapLine::Running(_))
}

/// True if carriage returns separate lines of TAP inside `text`. Those of a progress bar, which
/// redraws one line, do not count.
pub(super) fn has_cr_line_ends(text: &str) -> bool {
    let Some((lines, _)) = text.trim_end().rsplit_once('\r') else { return false };
    lines.split('\r').any(|line| {
        matches!(
            TapLine::classify(line),
            TapLine::Version | TapLine::BlockStart | TapLine::BlockEnd | TapLine::Assertion(_)
        )
    })
}

/// The text before `TAP version 13`, if the line ends with that. It is a log's prefix, or the last
/// words of a program that died in the middle of a line.
pub(super) fn before_version(text: &str) -> Option<&str> {
    text.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix("TAP version ")
}

/// True if `text` is TAP that was decoded wrongly: UTF-16 as UTF-8, or UTF-8 as UTF-16.
pub(super) fn has_other_encoding(text: &str) -> bool {
    let has_tap =
        |text: &str| ["TAP version ", "iterations: "].iter().any(|mark| text.contains(mark));
    if text.contains('\0') {
        return !has_tap(text) && has_tap(&text.replace('\0', ""));
    }
    !text.is_ascii()
        && [u16::to_le_bytes, u16::to_be_bytes].into_iter().any(|to_bytes| {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
            has_tap(&String::from_utf8_lossy(&bytes))
        })
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
