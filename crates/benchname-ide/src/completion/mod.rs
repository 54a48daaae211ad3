//! What may be written next in a name.

mod advice;
mod arguments;
mod candidate;
mod starter;
mod value;
mod words;

use std::cmp::Reverse;

use benchname_grammar::{Component, HOLE, Language, Parsed, Role, Span, parse};
use benchname_source::NameAtCursor;
use benchname_workspace::editor::Index;
use rustc_hash::FxHashSet;

use self::arguments::close_line;
pub use self::candidate::{Candidate, Insertion};
use self::value::ValueWriter;
use self::words::{Source, words};
use crate::view::View;

/// The longest list. If there are more, the editor asks again as the user types on.
const MOST_CANDIDATES: usize = 200;

/// Takes the place of the word at the cursor while the name is parsed.
const STAND_IN: &str = "\u{E000}";

/// What may be written at a cursor.
pub struct Completions {
    /// The best first.
    pub candidates: Vec<Candidate>,
    /// Whether there are more.
    pub is_truncated: bool,
}

/// The word of a name that the cursor is in. It may be empty.
struct WordAtCursor<'p> {
    /// Its source.
    span: Span,
    /// Its text before the cursor.
    typed: &'p str,
    /// Its text after the cursor.
    rest: &'p str,
    /// The name before it.
    head: &'p str,
    /// The name after it.
    tail: &'p str,
}

/// What the grammar allows at the cursor.
struct Slot<'p> {
    roles: &'static [Role],
    /// For a value, the name of its parameter.
    parameter: &'p str,
}

/// Completes the name at `offset`, or offers a whole one where a name is missing.
pub fn complete(view: View, offset: usize, index: &Index) -> Option<Completions> {
    let Some(at_cursor) = name_at_cursor(view, offset) else {
        return Some(Completions {
            candidates: starter::starters(view, offset)?,
            is_truncated: false,
        });
    };
    let word = WordAtCursor::new(view, &at_cursor, offset)?;
    let name = parse(&format!("{}{STAND_IN}{}", word.head, word.tail));
    let slot = slot(&name, word.head.len(), view.document().language())?;

    let mut ranked = Vec::new();
    for &role in slot.roles {
        let is_unique = matches!(role, Role::Facet | Role::Parameter);
        let taken: FxHashSet<_> = name.words(role).map(|it| it.0).filter(|_| is_unique).collect();
        let own = format!("{}{}", word.typed, word.rest);
        for (source, uses, text) in words(view, index, role, slot.parameter, offset) {
            // The index has the word that is being typed too.
            let is_own = source == Source::Workspace && uses == 1 && text == own;
            if !is_own && !taken.contains(text.as_str()) {
                ranked.push((source, Reverse(uses), role, text));
            }
        }
    }
    ranked.sort();
    let mut seen = FxHashSet::default();
    ranked.retain(|it| seen.insert((it.2, it.3.clone())));
    let is_truncated = ranked.len() > MOST_CANDIDATES;
    if is_truncated {
        let typed = word.typed.to_lowercase();
        ranked.retain(|it| it.3.to_lowercase().contains(&typed));
    }

    let lacks_value = matches!(slot.roles.last(), Some(Role::Parameter | Role::Value))
        && (word.tail.is_empty() || word.tail.starts_with([',', ':']));
    let writer = lacks_value.then(|| ValueWriter::new(view, &at_cursor, word.span)).flatten();
    let specifier =
        writer.as_ref().filter(|_| slot.roles == [Role::Value]).map(|writer| Candidate {
            label: writer.label(slot.parameter),
            role: Some(Role::Value),
            detail: "the value of a variable".to_owned(),
            advice: None,
            insertion: writer.insertion("", slot.parameter),
        });
    let words =
        ranked.into_iter().take(MOST_CANDIDATES).filter_map(|(source, uses, role, label)| {
            let delimiter = match role {
                Role::Language if !word.tail.starts_with("::") => "::",
                Role::Parameter if !word.tail.starts_with('=') => "=",
                _ => "",
            };
            let text = at_cursor.encode(&format!("{label}{delimiter}"))?;
            let insertion = match &writer {
                Some(writer) if role == Role::Parameter => writer.insertion(&text, &label),
                _ => Insertion::plain(word.span, text),
            };
            let (detail, advice) = (source.describe(role, uses.0), advice::advice(role, &label));
            Some(Candidate { label, role: Some(role), detail, advice, insertion })
        });
    Some(Completions { candidates: specifier.into_iter().chain(words).collect(), is_truncated })
}

/// The name around `offset`. While a call on its line is open, the name in the text as it is ends at
/// the cursor, so the rest is read with that call closed.
fn name_at_cursor(view: View, offset: usize) -> Option<NameAtCursor> {
    let as_written = view.document().name_at_cursor(offset)?;
    let closers = close_line(view.document().text(), offset);
    let closed = closers.filter(|_| as_written.after.is_empty()).and_then(|it| view.edited(&[it]));
    Some(closed.and_then(|it| it.document.name_at_cursor(offset)).unwrap_or(as_written))
}

impl<'p> WordAtCursor<'p> {
    /// `None` if the start of the word is not written directly before the cursor.
    fn new(view: View, at_cursor: &'p NameAtCursor, offset: usize) -> Option<Self> {
        let (before, after) = view.document().text().split_at(offset);
        let is_delimiter = |c| [':', ',', '='].contains(&c);
        let typed = at_cursor.before.rsplit(is_delimiter).next()?.trim_start();
        let start = before.strip_suffix(&at_cursor.encode(typed)?)?.len();
        let rest = at_cursor
            .after
            .split(|c: char| is_delimiter(c) || c == HOLE || c.is_whitespace())
            .next()?;
        // The word may go on in another string or in an argument, which is left alone.
        let (rest, end) = match at_cursor.encode(rest).filter(|it| after.starts_with(it)) {
            Some(written) => (rest, offset + written.len()),
            None => ("", offset),
        };
        let head = &at_cursor.before[..at_cursor.before.len() - typed.len()];
        Some(Self {
            span: Span::new(start, end),
            typed,
            rest,
            head,
            tail: &at_cursor.after[rest.len()..],
        })
    }
}

fn slot(name: &Parsed, at: usize, language: Language) -> Option<Slot<'_>> {
    let index = name.sections().iter().position(|section| section.body.contains(at))?;
    let section = &name.sections()[index];
    let item = section.items.iter().find(|item| item.span.contains(at))?;
    if item.value.is_some_and(|value| value.contains(at)) {
        let is_whole = item.value.is_some_and(|value| value.start == at);
        return is_whole
            .then(|| Slot { roles: &[Role::Value], parameter: &name.text()[item.word] });
    }
    let mut earlier = name.sections()[..index].iter();
    let roles: &[Role] = match section.component {
        _ if index == 0 && language == Language::JavaScript => return None,
        _ if index == 0 => &[Role::Language],
        Component::Language | Component::Base => &[Role::Base],
        Component::Facets => &[Role::Facet],
        Component::Method if earlier.all(|it| it.component <= Component::Facets) => {
            &[Role::Method, Role::Parameter]
        }
        Component::Method | Component::Parameters => &[Role::Parameter],
    };
    Some(Slot { roles, parameter: "" })
}
