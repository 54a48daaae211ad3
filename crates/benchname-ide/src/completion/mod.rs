//! What may be written next in a name.

mod advice;
mod arguments;
mod candidate;
mod overwrite;
mod starter;
mod value;
mod variables;
mod words;

use std::cell::LazyCell;
use std::cmp::Reverse;

use benchname_grammar::{Component, HOLE, Language, Parsed, Role, Span, parse};
use benchname_source::NameAtCursor;
use benchname_workspace::editor::Index;
use rustc_hash::FxHashSet;

use self::arguments::close_line;
pub use self::candidate::{Candidate, Insertion};
use self::overwrite::{Rest, Split};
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
    let slot = slot(&name, &word, view.document().language())?;

    let (mut ranked, mut known) = (Vec::new(), FxHashSet::default());
    let own = format!("{}{}", word.typed, word.rest);
    for &role in slot.roles {
        let is_unique = matches!(role, Role::Facet | Role::Parameter);
        let taken: FxHashSet<_> = name.words(role).map(|it| it.0).filter(|_| is_unique).collect();
        for (source, uses, text) in words(view, index, role, slot.parameter, offset) {
            // The index has the word that is being typed too.
            let is_own = source == Source::Workspace && uses == 1 && text == own;
            known.extend((!is_own).then(|| text.clone()));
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

    let split = Split {
        typed: word.typed,
        rest: word.rest,
        has_value: word.tail.starts_with('='),
        allows_method: slot.roles.contains(&Role::Method),
        is_rest_known: known.contains(word.rest),
        is_whole_known: known.contains(&own)
            || (!word.rest.is_empty() && view.loaded.package().is_misnomer(&own, view.settings())),
        libraries: &view.settings().libraries,
    };
    let before_rest = Span::new(word.span.start, offset);
    let lacks_value = word.tail.is_empty() || word.tail.starts_with([',', ':']);
    let writer_at = |span, separator| ValueWriter::new(view, &at_cursor, span, ("", separator));
    let replacing = LazyCell::new(|| lacks_value.then(|| writer_at(word.span, "")).flatten());
    let inserting = LazyCell::new(|| writer_at(before_rest, ","));
    let words =
        ranked.into_iter().take(MOST_CANDIDATES).filter_map(|(source, uses, role, label)| {
            let plain = |span, end: &str| {
                Some(Insertion::plain(span, at_cursor.encode(&format!("{label}{end}"))?))
            };
            let with_value = |writer: &Option<ValueWriter>| {
                Some(writer.as_ref()?.insertion(&at_cursor.encode(&format!("{label}="))?, &label))
            };
            let insertion = match (split.decide(role, &label), role) {
                (Rest::Conflict, _) => None,
                (Rest::KeepAfter(_), Role::Parameter) => with_value(&inserting).or_else(|| {
                    let insertion = plain(before_rest, "=,")?;
                    Some(Insertion { final_cursor: Some(insertion.text.len() - 1), ..insertion })
                }),
                (Rest::KeepAfter(separator), _) => plain(before_rest, separator),
                (Rest::Replace, Role::Parameter) if !split.has_value => {
                    with_value(&replacing).or_else(|| plain(word.span, "="))
                }
                (Rest::Replace, Role::Language) if !word.tail.starts_with("::") => {
                    plain(word.span, "::")
                }
                (Rest::Replace, _) => plain(word.span, ""),
            }?;
            let (detail, advice) = (source.describe(role, uses.0), advice::advice(role, &label));
            Some(Candidate { label, role: Some(role), detail, advice, insertion })
        });
    let code = match slot.roles {
        [Role::Value] => replacing.as_ref().map(|writer| Candidate {
            label: writer.label(slot.parameter),
            role: Some(Role::Value),
            detail: "the value of a variable".to_owned(),
            advice: None,
            insertion: writer.insertion("", slot.parameter),
        }),
        _ => base_constant(view, &at_cursor, &word),
    };
    Some(Completions { candidates: code.into_iter().chain(words).collect(), is_truncated })
}

/// Where the base is due, or the language and the base: the file's constant for it, as `%s` with
/// `NAME` in C.
fn base_constant(view: View, at_cursor: &NameAtCursor, word: &WordAtCursor) -> Option<Candidate> {
    let language = format!("{}::", view.document().language().as_str());
    let is_library = |text: &str| view.settings().libraries.iter().any(|library| library == text);
    let prefix = match word.head.strip_prefix(&language) {
        None if word.head.is_empty() && word.tail.is_empty() => &language,
        Some(head) if head.is_empty() || head.strip_suffix("::").is_some_and(is_library) => "",
        _ => return None,
    };
    let lacks_base = word.rest.is_empty() && (word.tail.is_empty() || word.tail.starts_with(':'));
    lacks_base.then(|| ValueWriter::new(view, at_cursor, word.span, (prefix, ""))?.base(prefix))?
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

fn slot<'p>(name: &'p Parsed, word: &WordAtCursor, language: Language) -> Option<Slot<'p>> {
    let at = word.head.len();
    let index = name.sections().iter().position(|section| section.body.contains(at))?;
    let section = &name.sections()[index];
    let item = section.items.iter().find(|item| item.span.contains(at))?;
    if item.value.is_some_and(|value| value.contains(at)) {
        let is_whole = item.value.is_some_and(|value| value.start == at);
        return is_whole
            .then(|| Slot { roles: &[Role::Value], parameter: &name.text()[item.word] });
    }
    let has_no_method =
        name.sections()[..index].iter().all(|earlier| earlier.component <= Component::Facets);
    // A method may be begun directly before the first parameter.
    let may_be_method = section.component == Component::Method
        || (section.body.start == at && !word.rest.is_empty());
    let roles: &[Role] = match section.component {
        _ if index == 0 && language == Language::JavaScript => return None,
        _ if index == 0 => &[Role::Language],
        Component::Language | Component::Base => &[Role::Base],
        Component::Facets => &[Role::Facet],
        _ if has_no_method && may_be_method => &[Role::Method, Role::Parameter],
        Component::Method | Component::Parameters => &[Role::Parameter],
    };
    Some(Slot { roles, parameter: "" })
}
