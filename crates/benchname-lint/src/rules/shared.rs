//! What several rules word or fix in the same way. No rule imports another.

use benchname_grammar::{Language, Span};
use benchname_source::{BlankCause, Change, Edit, Revision};

use super::context::{Context, Wording};
use crate::model::{Finding, ProposedFix};
use crate::resolver::swaps;

pub(super) fn show_method(method: Option<&str>) -> String {
    method.map_or("no method".to_owned(), |method| format!("the method `{method}`"))
}

/// The code of the arguments that fill two ranges of the name.
pub(super) fn arguments_of<'p>(cx: &Context<'_, 'p>, [a, b]: [Span; 2]) -> Option<[&'p str; 2]> {
    Some([cx.source(cx.name.argument(a)?), cx.source(cx.name.argument(b)?)])
}

/// The fix that exchanges the arguments of two ranges. Their specifiers stay.
pub(super) fn swap(cx: &Context, ranges: [Span; 2]) -> Option<ProposedFix> {
    let [a, b] = arguments_of(cx, ranges)?;
    let arguments = vec![(ranges[0], b.to_owned()), (ranges[1], a.to_owned())];
    let change = Change::filling(Revision::default(), arguments);
    Some(ProposedFix::new(format!("Swap `{a}` and `{b}`"), false, vec![(cx.id.1, change)]))
}

/// For a name that two swapped arguments have broken: the fix that swaps them back.
pub(super) fn swap_if_misplaced(cx: &Context) -> Option<ProposedFix> {
    swap(cx, swaps::find(cx)?)
}

/// Reports the `separator` that a list is joined with, at `span`.
pub(super) fn report_join(cx: &mut Context, (separator, span): (&str, Span), message: String) {
    let (swap, is_written) = (swap_if_misplaced(cx), cx.source(span) == separator);
    let finding = cx.report_at(span, message);
    finding.fixes.extend(swap);
    if is_written {
        finding.unsafe_fix("Join with `x`", Change::of_holes(vec![Edit::new(span, "x")]));
    }
}

/// Reports the language at `range`. The fix writes that of the file, which in JavaScript is none.
pub(super) fn report_language(cx: &mut Context, range: Span, message: String, safe: bool) {
    let (own, prefix) = (cx.file.document.language(), range.hull(cx.parsed.sections()[1].lead));
    let (finding, revision) = (cx.report(range, message), Revision::default());
    if own == Language::JavaScript {
        finding.add_fix("Remove the language", safe, revision.remove(prefix));
    } else {
        finding.add_fix(format!("Write `{own}`"), safe, revision.replace(range, own.as_str()));
    }
}

/// Adds the unsafe fix that writes `text` in the place of a `range` of the name.
pub(super) fn write(finding: &mut Finding, range: Span, text: &str) {
    finding.unsafe_fix(format!("Write `{text}`"), Revision::default().replace(range, text));
}

/// Replaces each comma, and the blanks after it.
pub(super) fn replace_commas(cx: &Context, commas: &[Span], with: &str) -> Revision {
    let text = cx.parsed.text();
    commas.iter().fold(Revision::default(), |revision, comma| {
        let end = text.len() - text[comma.end..].trim_start_matches(' ').len();
        revision.replace(Span::new(comma.start, end), with)
    })
}

pub(super) fn describe_blank(cause: &BlankCause) -> Wording {
    match cause {
        BlankCause::Separator { function, remedy } => Wording::new(
            format!("`{function}` puts a blank between its arguments"),
            format!("{} `{remedy}`", if remedy.contains('=') { "Add" } else { "Use" }),
        ),
        BlankCause::Width { specifier, width, narrow } => Wording::new(
            format!("`{specifier}` fills the value with blanks to {width} characters"),
            narrow.as_ref().map_or("Remove the width".into(), |narrow| format!("Use `{narrow}`")),
        ),
        BlankCause::Sign { specifier } => Wording::new(
            format!("`{specifier}` puts a blank in front of the number"),
            "Remove the blank from the specifier",
        ),
        BlankCause::Skip => Wording::new("this `X` prints a blank", "Remove the `X`"),
        BlankCause::ListDirected { format } => Wording::new(
            "list-directed output starts with a blank",
            format!("Use the format `{format}`"),
        ),
        BlankCause::Untrimmed { variable, length } => Wording::new(
            format!("`{variable}` is filled with blanks to its length of {length}"),
            "Wrap it in `trim`",
        ),
        BlankCause::LongConstant { variable, length, needs } => Wording::new(
            format!("`{variable}` holds {length} characters, so blanks follow its {needs}"),
            format!("Change the length to {needs}"),
        ),
    }
}
