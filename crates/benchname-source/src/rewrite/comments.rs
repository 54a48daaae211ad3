//! Finds the comments that belong to an operand, so that they move with it.

use benchname_grammar::Span;

use crate::document::Document;

const BLANKS: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// The spans of the comments around an operand. A span is empty if there is no such comment.
pub(super) struct Commented {
    /// The operand, with the block comments that touch it.
    pub(super) core: Span,
    /// If it has its line to itself: the lines of comments above it.
    pub(super) above: Option<Span>,
    /// If it has its line to itself: the comment at the end of that line, with the blanks in front.
    pub(super) behind: Option<Span>,
}

pub(super) fn around(document: &Document, operand: Span) -> Commented {
    let text = document.text();
    let prefix = document.front().syntax.comment_prefix;
    let mut core = operand;
    loop {
        let (before, after) = (
            text[..core.start].trim_end_matches(BLANKS),
            text[core.end..].trim_start_matches(BLANKS),
        );
        let comment = match (before.ends_with("*/"), after.starts_with("/*")) {
            (true, _) => document.comment_at(before.len() - 1),
            (_, true) => document.comment_at(text.len() - after.len()),
            _ => None,
        };
        let Some(comment) = comment else { break };
        core = core.hull(comment);
    }
    // An operator or a comma may stand on either side of it.
    let is_glue = |c: char| BLANKS.contains(&c) || ",+*<&".contains(c);
    let before = text[..core.start].trim_end_matches(is_glue);
    let glued = text[..text.len() - text[core.end..].trim_start_matches(is_glue).len()]
        .trim_end_matches(BLANKS)
        .len();
    let rest = text[glued..].trim_start_matches(BLANKS);
    let behind = match rest.starts_with(prefix) || rest.starts_with("/*") {
        true => document
            .comment_at(text.len() - rest.len())
            .map(|comment| Span::new(glued, comment.end)),
        false => Some(Span::at(glued)),
    };
    let ends_line =
        |comment: &Span| text[comment.end..].trim_start_matches(BLANKS).starts_with(LINE_ENDS);
    let starts_line = before.ends_with(LINE_ENDS);
    let above = starts_line.then(|| {
        let earlier = |&start: &usize| {
            let comment = document.comment_at(text[..start].trim_end().len().checked_sub(1)?)?;
            Some(text[..comment.start].trim_end_matches(BLANKS))
                .filter(|before| before.ends_with(LINE_ENDS))
                .map(str::len)
        };
        Span::new(
            std::iter::successors(Some(before.len()), earlier).last().unwrap_or(before.len()),
            before.len(),
        )
    });
    Commented { core, above, behind: behind.filter(|comment| starts_line && ends_line(comment)) }
}
