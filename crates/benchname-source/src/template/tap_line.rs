//! Decides which printed lines are names, and whether they are valid TAP comments.

use benchname_grammar::{HOLE, Span};

use crate::evaluation::flaw::{Change, ChangeKind, Flaw, FlawKind, LineFlaw};
use crate::evaluation::printed::Printed;
use crate::evaluation::text::{HoleKind, Origin, Text};
use crate::syntax::edit::Edit;
use crate::syntax::revision::Revision;
use crate::syntax::tap::{has_inner_blank, starts_tap_line, starts_with_language};

/// A private-use character that marks the cursor in a source that is being typed.
pub(crate) const CURSOR: char = '\u{E000}';

/// Where the names stand in what is `printed`.
pub(super) fn ranges(printed: &Printed, source: &str) -> Vec<Span> {
    let string = printed.text.string.as_str();
    if printed.argument.is_some() {
        let start = string
            .trim_start()
            .strip_prefix('#')
            .map_or(0, |rest| string.len() - rest.trim_start().len());
        return vec![Span::new(start, string.trim_end_matches(['\r', '\n']).len().max(start))];
    }
    let mut names = Vec::new();
    let mut start = 0;
    while start < string.len() {
        let end_of = |from: usize| string[from..].find('\n').map_or(string.len(), |at| from + at);
        let mut end = end_of(start);
        if let Some(name_start) = name_start(&printed.text, Span::new(start, end), source) {
            while string.get(end + 1..).is_some_and(|next| goes_on(&string[..end], next)) {
                end = end_of(end + 1);
            }
            names.push(Span::new(name_start, end));
        }
        start = end + 1;
    }
    names
}

/// The flaws of the line that has the `name` in `text`, which is what is `printed`.
pub(super) fn flaws(printed: &Printed, text: &Text, name: Span) -> Vec<Flaw> {
    let fallback = printed.argument.unwrap_or(printed.site);
    let mut reader = SiteReader { text, fallback, name, flaws: Vec::new() };
    if printed.argument.is_some() {
        // The harness adds the `# ` and the line end itself.
        for (range, flaw) in [
            (Span::new(0, name.start), LineFlaw::HashInName),
            (Span::new(name.end, text.len()), LineFlaw::NewlineAfterName),
        ] {
            if !range.is_empty() {
                reader.report(range, "", flaw);
            }
        }
        return reader.finish();
    }
    let prefix =
        Span::new(text.string[..name.start].rfind('\n').map_or(0, |at| at + 1), name.start);
    if !(printed.is_start_unknown && prefix.start == 0 && !text.string[prefix].contains('#')) {
        reader.prefix(prefix);
    }
    if name.end == text.len() && !reader.may_end_in_hole() {
        reader.report(Span::at(name.end), "\n", LineFlaw::Unended);
    }
    reader.finish()
}

/// Whether `identifier` is what stdlib calls the constant that holds a benchmark's name.
pub(super) fn is_name_constant(identifier: &str) -> bool {
    let identifier = identifier.to_ascii_lowercase();
    let stem = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    stem == "name" || (stem.ends_with("_name") && stem.starts_with("bench"))
}

/// True if `text` has no recognised name but may be one. It is either a comment that starts with a
/// hole, or a name whose start is unknown.
pub(super) fn is_unclear(text: &Text, source: &str) -> bool {
    let is_comment = |line: &str| {
        let body = line.trim_start().strip_prefix('#').map(str::trim_start);
        body.is_some_and(|body| body.starts_with(HOLE) && !has_inner_blank(body))
    };
    text.string.lines().any(is_comment)
        || text.string.strip_prefix(HOLE).is_some_and(|rest| {
            !rest.starts_with(' ')
                && !has_inner_blank(rest)
                && uses_name_constant(text, Span::new(HOLE.len_utf8(), text.len()), source)
        })
}

fn uses_name_constant(text: &Text, range: Span, source: &str) -> bool {
    let mut inside = text
        .references
        .iter()
        .filter(|reference| !reference.is_parameter && range.overlaps(reference.range));
    inside.any(|reference| is_name_constant(&source[reference.identifier]))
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

/// True if a comment is prose and not a name, even if it has delimiters.
fn is_remark(body: &str) -> bool {
    const WORDS: [&str; 9] =
        ["error", "fail", "note", "ok", "pass", "skip", "todo", "total", "warning"];
    let is_labelled = body.split_once(':').is_some_and(|(word, rest)| {
        !rest.starts_with(':') && WORDS.iter().any(|known| word.eq_ignore_ascii_case(known))
    });
    is_labelled
        || has_inner_blank(body)
        || body.contains("://")
        || body.starts_with(|c: char| c.is_ascii_punctuation() && !"@_:".contains(c))
}

fn name_start(text: &Text, line: Span, source: &str) -> Option<usize> {
    let indented = text.string[line].trim_start();
    let comment = indented.strip_prefix('#');
    let body = comment.unwrap_or(indented).trim_start();
    let has_parameter = || body.split(':').skip(1).any(|part| part.contains('='));
    let means_name = || {
        !is_remark(body)
            && (body.contains("::")
                || body.contains(CURSOR)
                || has_parameter()
                || uses_name_constant(text, line, source))
    };
    let is_name = starts_with_language(body) || (comment.is_some() && means_name());
    is_name.then(|| {
        line.end - comment.map_or(body, |rest| rest.strip_prefix([' ', '\t']).unwrap_or(rest)).len()
    })
}

struct SiteReader<'r> {
    text: &'r Text,
    /// The span to report for text that has no source.
    fallback: Span,
    /// The range of the name in `text`.
    name: Span,
    flaws: Vec<Flaw>,
}

impl SiteReader<'_> {
    /// True if the end of the line may be unknown: it lies beyond a limit, or in a hole that is not
    /// a word, such as a macro for the newline.
    fn may_end_in_hole(&self) -> bool {
        let last = self.text.pieces.last().map(|piece| &piece.origin);
        let before = self.text.string.strip_suffix(HOLE);
        matches!(last, Some(Origin::Hole(hole)) if hole.kind == HoleKind::Limit)
            || before.is_some_and(|before| !before.ends_with([':', ',', '=', ' ', '#']))
    }

    fn prefix(&mut self, mut prefix: Span) {
        let first = self.text.piece_at(prefix.start).filter(|_| !prefix.is_empty());
        if let Some(piece) = first
            && let Origin::Blank(flaw) = &piece.origin
            && let FlawKind::Blank(cause) = &flaw.kind
        {
            let kind = FlawKind::TapLine(LineFlaw::StartsWithBlank(cause.clone()));
            self.flaws.push(Flaw { kind, ..self.at_cause(flaw) });
            prefix.start = piece.range.end.min(prefix.end);
        }
        let flaw = match &self.text.string[prefix] {
            "# " => return,
            "#" => LineFlaw::NoBlankAfterHash,
            text if text.contains('#') => LineFlaw::WrongStart,
            _ => LineFlaw::NoHash,
        };
        self.report(prefix, "# ", flaw);
    }

    /// Reports that `range` should be `right`, which leaves the name as it is.
    fn report(&mut self, range: Span, right: &str, flaw: LineFlaw) {
        let string = self.text.string.as_str();
        let near = match string[range.start..].chars().next() {
            _ if !range.is_empty() => range,
            Some(next) => Span::new(range.start, range.start + next.len_utf8()),
            None => Span::new(string.char_indices().last().map_or(0, |(at, _)| at), range.start),
        };
        let change = ChangeKind::Line(
            Revision::default().replace(range, right),
            self.text.render(self.name),
        );
        // Text that is missing beside an operand is reported there, and not at the operand's
        // definition.
        let mut operands = self.text.slots.iter().filter(|slot| !slot.is_open && range.is_empty());
        let operand = operands.find(|slot| slot.range.covers(near)).map(|slot| slot.place.span);
        let span = operand.or_else(|| self.text.locate(near)).unwrap_or(self.fallback);
        self.flaws.push(Flaw::new(FlawKind::TapLine(flaw), span).changed(change, true));
    }

    fn finish(mut self) -> Vec<Flaw> {
        let (text, name) = (self.text, self.name);
        let spelled = &text.string[name];
        if let Some(at) = spelled.find('\n') {
            let newlines = spelled
                .match_indices('\n')
                .map(|(at, _)| Span::new(at, at + 1).shifted(name.start));
            let revision = newlines.fold(Revision::default(), Revision::remove);
            let is_plain = spelled[..at].ends_with([':', ',', '='])
                || spelled[at + 1..].starts_with([':', ',']);
            let span =
                text.locate(Span::new(at, at + 1).shifted(name.start)).unwrap_or(self.fallback);
            let flaw = Flaw::new(FlawKind::TapLine(LineFlaw::NewlineInName), span);
            let change = ChangeKind::Line(revision, text.render(name).replace('\n', ""));
            self.flaws.push(flaw.changed(change, is_plain));
        }
        let mut seen: Vec<Span> = self.flaws.iter().map(|flaw| flaw.span).collect();
        for piece in text.pieces_in(name) {
            if let Origin::Blank(flaw) = &piece.origin
                && !seen.contains(&flaw.span)
            {
                seen.push(flaw.span);
                self.flaws.push(self.keeping_prefix(flaw));
            }
        }
        self.flaws
    }

    /// The flaw for a blank that the language adds. Its fix is unsafe if it would change other
    /// lines too.
    fn at_cause(&self, flaw: &Flaw) -> Flaw {
        let (string, name) = (&self.text.string, self.name);
        let start = string[..name.start].rfind('\n').map_or(0, |at| at + 1);
        let is_shared = self.text.pieces.iter().any(|piece| {
            matches!(&piece.origin, Origin::Blank(cause) if cause.span == flaw.span)
                && !Span::new(start, name.end).covers(piece.range)
        });
        Flaw { is_certain: flaw.is_certain && !is_shared, ..flaw.clone() }
    }

    /// In `cat( "#", name )` the first blank is needed, so the fix writes it into the literal.
    fn keeping_prefix(&self, flaw: &Flaw) -> Flaw {
        let mut flaw = self.at_cause(flaw);
        let piece = |back: usize| self.text.piece_at(self.name.start.checked_sub(back)?);
        if let (Some(hash), Some(Origin::Blank(cause))) =
            (piece(2), piece(1).map(|piece| &piece.origin))
            && cause.span == flaw.span
            && let Some(Change(ChangeKind::Code(edits))) = &mut flaw.change
        {
            edits.push(Edit::new(Span::at(hash.source.end), " "));
        }
        flaw
    }
}
