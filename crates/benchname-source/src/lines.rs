//! Which printed lines are names, and whether they are good TAP comments.

use benchname_grammar::{HOLE, Language, Span};

use crate::flaw::{Flaw, FlawKind};
use crate::probe::CURSOR;
use crate::text::{Origin, Text};
use crate::{Change, Edit, Revision};

pub(crate) struct Line {
    /// Where the name stands in the printed text.
    pub(crate) name: Span,
    pub(crate) flaws: Vec<Flaw>,
}

/// Whether `printed` could hold a name, once more is known of its holes or more is printed.
pub(crate) fn may_hold_name(printed: &str) -> bool {
    printed.lines().any(|line| {
        let body = line.trim_start();
        let is_comment = body.strip_prefix('#').is_some_and(|rest| !has_inner_blank(rest));
        is_comment
            || body.starts_with(HOLE)
            || starts_with_language(body.trim_start_matches(['#', ' ']))
    })
}

/// Whether `printed` starts with a line of TAP, rather than going on with a name.
pub(crate) fn starts_tap_line(printed: &str) -> bool {
    ["#", "  ", "ok ", "not ok", "1..", "TAP ", "---"]
        .iter()
        .any(|start| printed.starts_with(start))
}

/// Whether `printed` starts with a sentence, such as that of a failed check.
pub(crate) fn starts_sentence(printed: &str) -> bool {
    let words = printed.split([':', ',', '=', '\r', '\n']).next().unwrap_or_default();
    words.starts_with(char::is_alphabetic) && words.trim_end().contains(' ')
}

fn starts_with_language(body: &str) -> bool {
    body.split_once("::").is_some_and(|(word, _)| Language::from_alias(word.trim_end()).is_some())
}

/// Whether a blank stands between two words, as in a sentence.
fn has_inner_blank(body: &str) -> bool {
    let is_prose =
        body.trim_start().split_once(": ").is_some_and(|(word, _)| !word.contains([':', '=']));
    is_prose || body.split([':', ',', '=']).any(|word| word.trim().contains(char::is_whitespace))
}

/// The name that a JavaScript harness is given, to which it adds `# ` and the line end itself.
pub(crate) fn argument(text: &Text, fallback: Span) -> Line {
    let string = text.string.as_str();
    let start = string
        .trim_start()
        .strip_prefix('#')
        .map_or(0, |rest| string.len() - rest.trim_start().len());
    let end = string.trim_end_matches(['\r', '\n']).len().max(start);
    let mut line =
        Reader { text, fallback, line: Line { name: Span::new(start, end), flaws: Vec::new() } };
    if start > 0 {
        let message = "the harness adds the `# `; it is no part of the name";
        line.mend(Span::new(0, start), "", message, "Remove the `#`");
    }
    if end < string.len() {
        line.mend(
            Span::new(end, string.len()),
            "",
            "the harness ends the line itself",
            "Remove the newline",
        );
    }
    line.finish()
}

/// The names among the lines that a statement prints.
pub(crate) fn printed(text: &Text, source: &str, fallback: Span) -> Vec<Line> {
    let string = text.string.as_str();
    let mut lines = Vec::new();
    let mut start = 0;
    while start < string.len() {
        let end_of = |from: usize| string[from..].find('\n').map_or(string.len(), |at| from + at);
        let mut end = end_of(start);
        if let Some(name_start) = name_start(text, Span::new(start, end), source) {
            while let Some(next) =
                string.get(end + 1..).filter(|next| goes_on(&string[..end], next))
            {
                end = end_of(string.len() - next.len());
            }
            let line = Line { name: Span::new(name_start, end), flaws: Vec::new() };
            let mut reader = Reader { text, fallback, line };
            reader.prefix(Span::new(start, name_start));
            if end == string.len() && !reader.may_end_in_hole() {
                let message = "the line does not end, so the next output joins the name";
                reader.mend(Span::at(end), "\n", message, "End the line");
            }
            lines.push(reader.finish());
        }
        start = end + 1;
    }
    lines
}

/// Whether the text after a name's newline is more of the name.
fn goes_on(name: &str, next: &str) -> bool {
    let line = next.lines().next().unwrap_or_default();
    !line.trim().is_empty()
        && (!line.starts_with(HOLE) || name.ends_with([':', ',', '=']))
        && !starts_tap_line(line)
        && !has_inner_blank(line)
        && line.contains(|c: char| c.is_alphanumeric() || c == HOLE)
}

/// Whether a comment is something else than a name, whatever delimiters it has.
fn is_remark(body: &str) -> bool {
    const WORDS: [&str; 9] =
        ["error", "fail", "note", "ok", "pass", "skip", "todo", "total", "warning"];
    let is_labelled = body.split_once(':').is_some_and(|(word, rest)| {
        !rest.starts_with(':') && WORDS.iter().any(|it| word.eq_ignore_ascii_case(it))
    });
    is_labelled
        || has_inner_blank(body)
        || body.contains("://")
        || body.starts_with(|c: char| c.is_ascii_punctuation() && !"@_:".contains(c))
}

fn name_start(text: &Text, line: Span, source: &str) -> Option<usize> {
    let indented = text.string[line.range()].trim_start();
    let comment = indented.strip_prefix('#');
    let body = comment.unwrap_or(indented).trim_start();
    let uses_name_constant = || {
        text.references.iter().filter(|it| !it.is_parameter && line.overlaps(it.range)).any(|it| {
            let identifier = source[it.identifier].to_ascii_lowercase();
            let stem = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
            stem == "name" || (stem.ends_with("_name") && stem.starts_with("bench"))
        })
    };
    let has_parameter = || body.split(':').skip(1).any(|part| part.contains('='));
    let means_name = || {
        !is_remark(body)
            && (body.contains("::")
                || body.contains(CURSOR)
                || has_parameter()
                || uses_name_constant())
    };
    let is_name = starts_with_language(body) || (comment.is_some() && means_name());
    is_name.then(|| {
        line.end - comment.map_or(body, |rest| rest.strip_prefix([' ', '\t']).unwrap_or(rest)).len()
    })
}

struct Reader<'r> {
    text: &'r Text,
    /// Where to report what is written nowhere.
    fallback: Span,
    line: Line,
}

impl Reader<'_> {
    /// Whether the line may end in what is unknown: past a limit, or in a hole that is no word of
    /// its own, such as a macro for the line end.
    fn may_end_in_hole(&self) -> bool {
        let last = self.text.pieces.last().map(|piece| &piece.origin);
        let before = self.text.string.strip_suffix(HOLE);
        matches!(last, Some(Origin::Hole(hole)) if hole.provenance == crate::Provenance::Limit)
            || before.is_some_and(|before| !before.ends_with([':', ',', '=', ' ', '#']))
    }

    fn prefix(&mut self, mut prefix: Span) {
        let first = self.text.piece_at(prefix.start).filter(|_| !prefix.is_empty());
        if let Some(piece) = first
            && let Origin::Blank(flaw) = &piece.origin
        {
            let message = format!("{}, so the line is no TAP comment", flaw.message);
            self.line.flaws.push(Flaw { kind: FlawKind::TapLine, message, ..self.at_cause(flaw) });
            prefix.start = piece.range.end.min(prefix.end);
        }
        let (message, title) = match &self.text.string[prefix.range()] {
            "# " => return,
            "#" => ("a blank belongs between `#` and the name", "Add a blank after `#`"),
            text if text.contains('#') => {
                ("the line must start with `# `", "Start the line with `# `")
            }
            _ => ("the line lacks the `# ` of a TAP comment", "Start the line with `# `"),
        };
        self.mend(prefix, "# ", message, title);
    }

    /// Reports that `range` should be `right`, which leaves the name as it is.
    fn mend(&mut self, range: Span, right: &str, message: &str, title: &str) {
        let string = self.text.string.as_str();
        let near = match string[range.start..].chars().next() {
            _ if !range.is_empty() => range,
            Some(next) => Span::new(range.start, range.start + next.len_utf8()),
            None => Span::new(string.char_indices().last().map_or(0, |it| it.0), range.start),
        };
        let change = Change::line(
            Revision::default().replace(range, right),
            self.text.render(self.line.name),
        );
        // What is missing beside an operand is missing there, and not where its value is written.
        let mut operands = self.text.slots.iter().filter(|it| !it.is_open && range.is_empty());
        let operand = operands.find(|it| it.range.covers(near)).map(|it| it.place.span);
        let span = operand.or_else(|| self.text.locate(near)).unwrap_or(self.fallback);
        let flaw = Flaw::new(FlawKind::TapLine, span, message);
        self.line.flaws.push(flaw.repaired(title, true, change));
    }

    fn finish(mut self) -> Line {
        let (text, name) = (self.text, self.line.name);
        let spelled = &text.string[name.range()];
        if let Some(at) = spelled.find('\n') {
            let newlines = spelled
                .match_indices('\n')
                .map(|(at, _)| Span::new(at, at + 1).shifted(name.start));
            let revision = newlines.fold(Revision::default(), Revision::remove);
            let is_plain = spelled[..at].ends_with([':', ',', '='])
                || spelled[at + 1..].starts_with([':', ',']);
            let span =
                text.locate(Span::new(at, at + 1).shifted(name.start)).unwrap_or(self.fallback);
            let flaw = Flaw::new(FlawKind::TapLine, span, "this newline breaks the name in two");
            let change = Change::line(revision, text.render(name).replace('\n', ""));
            self.line.flaws.push(flaw.repaired("Remove the newline", is_plain, change));
        }
        let mut seen: Vec<Span> = self.line.flaws.iter().map(|flaw| flaw.span).collect();
        for piece in text.pieces_in(name) {
            if let Origin::Blank(flaw) = &piece.origin
                && !seen.contains(&flaw.span)
            {
                seen.push(flaw.span);
                self.line.flaws.push(self.keeping_prefix(flaw));
            }
        }
        self.line
    }

    /// The flaw of a blank. Its repair is unsafe if it would take blanks from other lines too.
    fn at_cause(&self, flaw: &Flaw) -> Flaw {
        let (string, name) = (&self.text.string, self.line.name);
        let start = string[..name.start].rfind('\n').map_or(0, |at| at + 1);
        let is_shared = self.text.pieces.iter().any(|piece| {
            matches!(&piece.origin, Origin::Blank(cause) if cause.span == flaw.span)
                && !Span::new(start, name.end).covers(piece.range)
        });
        let mut flaw = flaw.clone();
        flaw.repairs.iter_mut().for_each(|repair| repair.safe &= !is_shared);
        flaw
    }

    /// In `cat( "#", name )` one of the blanks is wanted, so its repair has to write that one out.
    fn keeping_prefix(&self, flaw: &Flaw) -> Flaw {
        let mut flaw = self.at_cause(flaw);
        let piece = |back: usize| self.text.piece_at(self.line.name.start.checked_sub(back)?);
        if let (Some(hash), Some(Origin::Blank(cause))) = (piece(2), piece(1).map(|it| &it.origin))
            && cause.span == flaw.span
        {
            let blank = Edit::new(Span::at(hash.source.end), " ");
            flaw.repairs.iter_mut().for_each(|repair| repair.change.add(blank.clone()));
        }
        flaw
    }
}
