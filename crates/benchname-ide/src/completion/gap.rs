//! Finds where the argument of a new specifier goes, and spaces it as the call is spaced.

use benchname_grammar::{Language, Span};
use benchname_source::formats::{Dialect, Selector, Token};
use benchname_source::{Edit, apply};

use super::arguments::{close_line, items};
use super::variables::is_in_identifier;
use crate::view::View;

/// The argument in a trial edit. No file declares it.
const TRIAL_ARGUMENT: &str = "benchname_trial";

/// Where an argument goes: `span` is replaced by `before`, the argument, and `after`.
#[derive(Clone)]
pub(super) struct Gap {
    pub(super) span: Span,
    pub(super) before: String,
    after: &'static str,
}

/// A specifier that is tried out in the place of `span`.
#[derive(Clone, Copy)]
pub(super) struct Trial<'t> {
    pub(super) view: View<'t>,
    pub(super) dialect: Dialect,
    pub(super) span: Span,
    /// The text before and after the specifier.
    pub(super) around: (&'t str, &'t str),
}

/// The arguments that a format string has already.
struct Arguments {
    items: Vec<Span>,
    /// Where a new first one goes.
    first_gap: Gap,
    /// The end of the format string, which may go on in other literals.
    end_of_format: usize,
    /// Whether a blank follows the opening bracket of their list.
    is_padded: bool,
}

impl Gap {
    fn at(offset: usize, before: &str, after: &'static str) -> Self {
        Self { span: Span::at(offset), before: before.to_owned(), after }
    }

    pub(super) fn edit(&self, argument: &str) -> Edit {
        Edit::new(self.span, format!("{}{argument}{}", self.before, self.after))
    }
}

pub(super) fn selectors(dialect: Dialect, format: &str) -> impl Iterator<Item = Selector> {
    dialect.read(format).into_iter().filter_map(|token| match token {
        Token::Specifier(specifier) => Some(specifier.argument),
        _ => None,
    })
}

/// Where to add the argument for a new specifier in the literal `string`. Each answer is checked by
/// reading the edited source.
pub(super) fn find_gap(trial: Trial, string: Span) -> Option<Gap> {
    let text = trial.view.document().text();
    let operator = if trial.dialect == Dialect::Braces { ".format" } else { "%" };
    let operands = text[string.end..].trim_start().strip_prefix(operator).map(str::trim_start);
    let arguments = match operands {
        Some(list) if list.starts_with('(') => {
            in_own_list(trial.view, string, text.len() - list.len() + 1)?
        }
        Some(operand) => return new_tuple(trial, text.len() - operand.len()),
        None if trial.dialect == Dialect::C => after_format(trial.view, string)?,
        None => return None,
    };
    let mut gap = among(trial, &arguments)?;
    // An editor that closes brackets leaves no blank before the closing one.
    if arguments.is_padded && text[gap.span.end..].starts_with(')') {
        gap.after = " ";
    }
    Some(gap)
}

/// The arguments of Python's `% (…)` or `.format(…)`, whose list starts at `start`.
fn in_own_list(view: View, string: Span, start: usize) -> Option<Arguments> {
    let mut items = items_from(view, start)?;
    let first_gap = Gap::at(items[0].start, "", if items[0].is_empty() { "" } else { ", " });
    items.retain(|item| !item.is_empty());
    let is_padded = view.document().text()[start..].starts_with(' ');
    Some(Arguments { items, first_gap, end_of_format: string.end, is_padded })
}

/// The arguments that follow the format string in its own call.
fn after_format(view: View, string: Span) -> Option<Arguments> {
    let mut items = items_from(view, string.end)?;
    let end_of_format = items.remove(0).end;
    items.retain(|item| !item.is_empty());
    let call = view.line_before(string.start).rsplit_once('(');
    Some(Arguments {
        first_gap: Gap::at(end_of_format, separator(view, &items), ""),
        is_padded: call.is_some_and(|(_, inside)| inside.starts_with(' ')),
        items,
        end_of_format,
    })
}

fn items_from(view: View, start: usize) -> Option<Vec<Span>> {
    let (text, language) = (view.document().text(), view.document().language());
    items(text, start, language)
        .or_else(|| items(&apply(text, [&close_line(text, start)?]), start, language))
}

/// The comma before the last of `items`, with its blank unless the call has none there.
fn separator(view: View, items: &[Span]) -> &'static str {
    match items.last() {
        Some(last) if view.document().text()[..last.start].ends_with(',') => ",",
        _ => ", ",
    }
}

/// Python's `'…' % a` needs a tuple for a second value. `a` starts at `start`.
fn new_tuple(trial: Trial, start: usize) -> Option<Gap> {
    let rest = &trial.view.document().text()[start..];
    let length = rest.find(|c| !is_in_identifier(c) && c != '.').unwrap_or(rest.len());
    if length == 0 || rest[length..].starts_with(['(', '[']) {
        return None;
    }
    let before = format!("({}, ", &rest[..length]);
    let gap = Gap { span: Span::new(start, start + length), before, after: ")" };
    fits(trial, &gap).then_some(gap)
}

/// The gap among `arguments` from which the specifier would take its value.
fn among(trial: Trial, arguments: &Arguments) -> Option<Gap> {
    let (text, items) = (trial.view.document().text(), &arguments.items);
    let separator = separator(trial.view, items);
    let gap_before = |index: usize| match index.checked_sub(1) {
        Some(previous) => Gap::at(items[previous].end, separator, ""),
        None => arguments.first_gap.clone(),
    };
    if let Some(taken) = bound_argument(trial, None) {
        let index = items.iter().position(|item| item.covers(taken))?;
        let later = selectors(trial.dialect, &text[trial.span.end..arguments.end_of_format]);
        let is_there_already = items.len() - index > later.count();
        return if is_there_already { None } else { Some(gap_before(index)) };
    }
    let mut last = gap_before(items.len());
    if fits(trial, &last) {
        return Some(last);
    }
    // In a call that has only its string so far, the base comes first.
    let is_javascript = trial.view.document().language() == Language::JavaScript;
    if !items.is_empty() || !(is_javascript || text.contains("NAME")) {
        return None;
    }
    last.before += if is_javascript { "pkg, " } else { "NAME, " };
    fits(trial, &last).then_some(last)
}

/// Whether the specifier would take an argument in `gap`.
fn fits(trial: Trial, gap: &Gap) -> bool {
    bound_argument(trial, Some(gap)).is_some_and(|it| {
        it == Span::new(0, TRIAL_ARGUMENT.len()).shifted(gap.span.start + gap.before.len())
    })
}

/// The argument that a specifier at `span` would take, if `gap` were filled too. Its span does not
/// count the change in length at `span`.
fn bound_argument(trial: Trial, gap: Option<&Gap>) -> Option<Span> {
    let Trial { view, dialect, span, around: (before, after) } = trial;
    let specifier = if dialect == Dialect::Braces { "{}" } else { "%s" };
    let specifier = Edit::new(span, format!("{before}{specifier}{after}"));
    let argument = gap.map(|it| it.edit(TRIAL_ARGUMENT));
    let text = view.document().text();
    let read = |closers: Option<&Edit>| {
        let edited = apply(text, [&specifier].into_iter().chain(&argument).chain(closers));
        let document = view.document().update(&edited).ok()?;
        document.facts().names.iter().find_map(|name| {
            let at = name.offset_at(span.start + before.len())?;
            let part = name.parsed.parts().iter().find(|it| it.span.contains(at))?;
            name.operand(part.span)
        })
    };
    // In an editor that doesn't close brackets, the calls around the string are still open.
    let operand = read(None).or_else(|| read(Some(&close_line(text, span.start)?)))?;
    let unshifted = |offset: usize| (offset + span.len()).checked_sub(specifier.text.len());
    Some(Span::new(unshifted(operand.start)?, unshifted(operand.end)?))
}
