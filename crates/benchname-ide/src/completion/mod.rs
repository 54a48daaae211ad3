//! What may be written next in a name.

mod advice;
mod arguments;
mod gap;
mod overwrite;
mod starter;
mod suggestion;
mod value;
mod variables;
mod words;

use std::cmp::Reverse;

use benchname_grammar::{Component, HOLE, Language, Parsed, Role, Span, parse};
use benchname_source::NameAtCursor;
use benchname_workspace::editor::NameIndex;
use rustc_hash::FxHashSet;

use self::arguments::close_line;
use self::overwrite::{Rest, Split};
pub use self::suggestion::{SuggestedEdit, Suggestion};
use self::value::ValueWriter;
use self::words::{WordSource, words};
use crate::view::View;

/// The longest list. If there are more, the editor asks again as the user types on.
const MOST_SUGGESTIONS: usize = 200;

/// Takes the place of the word at the cursor while the name is parsed.
const STAND_IN: &str = "\u{E000}";

/// What may be written at a cursor.
pub struct Completions {
    /// The best first.
    pub suggestions: Vec<Suggestion>,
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
struct Expected<'p> {
    roles: &'static [Role],
    /// For a value, the name of its parameter.
    parameter: &'p str,
}

/// A word for the menu. The fields are in the order of their weight in its rank.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RankedWord {
    source: WordSource,
    uses: Reverse<usize>,
    role: Role,
    text: String,
}

/// Writes a word at the cursor, with what has to follow it.
struct WordWriter<'w> {
    at_cursor: &'w NameAtCursor,
    word: &'w WordAtCursor<'w>,
    split: Split<'w>,
    /// The part of the word that is before the cursor.
    typed: Span,
    /// For a value in the place of the whole word.
    replacing: Option<ValueWriter<'w>>,
    /// For a value before the rest of the word.
    inserting: Option<ValueWriter<'w>>,
}

/// Completes the name at `offset`, or offers a whole one where a name is missing.
pub fn complete(view: View, offset: usize, index: &NameIndex) -> Option<Completions> {
    let Some(at_cursor) = name_at_cursor(view, offset) else {
        let suggestions = starter::starters(view, offset)?;
        return Some(Completions { suggestions, is_truncated: false });
    };
    let word = WordAtCursor::new(view, &at_cursor, offset)?;
    let name = parse(&format!("{}{STAND_IN}{}", word.head, word.tail));
    let slot = slot(&name, &word, view.document().language())?;

    let mut ranked = ranked_words(view, index, &slot, &word, offset);
    let split = split(view, &slot, &word, &ranked);
    let is_taken = |word: &RankedWord| {
        matches!(word.role, Role::Facet | Role::Parameter)
            && name.words(word.role).any(|(text, _)| text == word.text)
    };
    ranked.retain(|word| !is_taken(word));
    let is_truncated = ranked.len() > MOST_SUGGESTIONS;
    if is_truncated {
        let typed = word.typed.to_lowercase();
        ranked.retain(|word| word.text.to_lowercase().contains(&typed));
        ranked.truncate(MOST_SUGGESTIONS);
    }

    let typed = Span::new(word.span.start, offset);
    let (replacing, inserting) = (None, None);
    let mut writer =
        WordWriter { at_cursor: &at_cursor, word: &word, split, typed, replacing, inserting };
    writer.prepare_values(view, &slot, &ranked);
    let code = match slot.roles {
        [Role::Value] => writer.replacing.as_ref().map(|writer| writer.value(slot.parameter)),
        _ => base_constant(view, &at_cursor, &word),
    };
    let words = ranked.into_iter().filter_map(|word| writer.suggestion(word));
    Some(Completions { suggestions: code.into_iter().chain(words).collect(), is_truncated })
}

/// The words that may stand in `slot`, the best first and each once.
fn ranked_words(
    view: View,
    index: &NameIndex,
    slot: &Expected,
    word: &WordAtCursor,
    offset: usize,
) -> Vec<RankedWord> {
    let (own, mut ranked) = (word.text(), Vec::new());
    for &role in slot.roles {
        for (source, uses, text) in words(view, index, role, slot.parameter, offset) {
            // The index has the word that is being typed too.
            let is_own = source == WordSource::Workspace && uses == 1 && text == own;
            if !is_own {
                ranked.push(RankedWord { source, uses: Reverse(uses), role, text });
            }
        }
    }
    ranked.sort();
    let mut seen = FxHashSet::default();
    ranked.retain(|word| seen.insert((word.role, word.text.clone())));
    ranked
}

fn split<'s>(
    view: View<'s>,
    slot: &Expected,
    word: &WordAtCursor<'s>,
    known: &[RankedWord],
) -> Split<'s> {
    let is_known = |text: &str| known.iter().any(|word| word.text == text);
    let own = word.text();
    Split {
        typed: word.typed,
        rest: word.rest,
        has_value: word.tail.starts_with('='),
        allows_method: slot.roles.contains(&Role::Method),
        is_rest_known: is_known(word.rest),
        is_whole_known: is_known(&own)
            || (!word.rest.is_empty() && view.loaded.package().is_misnomer(&own, view.settings())),
        libraries: &view.settings().libraries,
    }
}

impl<'w> WordWriter<'w> {
    /// Sets up the writers of values that `words` need. Each costs a few trial edits.
    fn prepare_values(&mut self, view: View<'w>, slot: &Expected, words: &[RankedWord]) {
        let word = self.word;
        let parameters = words.iter().filter(|word| word.role == Role::Parameter);
        let parameters: Vec<_> = parameters.map(|word| word.text.as_str()).collect();
        let lacks_value = word.tail.is_empty() || word.tail.starts_with([',', ':']);
        if slot.roles == [Role::Value] && lacks_value {
            let writer = ValueWriter::new(view, self.at_cursor, word.span, ("", ""));
            self.replacing = writer.map(|writer| writer.for_value_of(slot.parameter));
        }
        if parameters.is_empty() {
            return;
        }
        if lacks_value {
            let writer = ValueWriter::new(view, self.at_cursor, word.span, ("", ""));
            self.replacing = writer.map(|writer| writer.for_parameters(&parameters));
        }
        if !word.rest.is_empty() {
            let writer = ValueWriter::new(view, self.at_cursor, self.typed, ("", ","));
            self.inserting = writer.map(|writer| writer.for_parameters(&parameters));
        }
    }

    fn suggestion(&self, word: RankedWord) -> Option<Suggestion> {
        Some(Suggestion {
            insertion: self.insertion(word.role, &word.text)?,
            detail: word.source.describe(word.role, word.uses.0),
            advice: advice::advice(word.role, &word.text),
            role: Some(word.role),
            label: word.text,
        })
    }

    fn insertion(&self, role: Role, label: &str) -> Option<SuggestedEdit> {
        let whole = self.word.span;
        match (self.split.decide(role, label), role) {
            (Rest::Conflict, _) => None,
            (Rest::KeepAfter(_), Role::Parameter) if self.inserting.is_none() => {
                let insertion = self.plain(self.typed, label, "=,")?;
                Some(SuggestedEdit { final_cursor: Some(insertion.text.len() - 1), ..insertion })
            }
            (Rest::KeepAfter(_), Role::Parameter) => {
                self.with_value(self.inserting.as_ref()?, label)
            }
            (Rest::KeepAfter(separator), _) => self.plain(self.typed, label, separator),
            (Rest::Replace, Role::Parameter) if !self.split.has_value => match &self.replacing {
                Some(writer) => self.with_value(writer, label),
                None => self.plain(whole, label, "="),
            },
            (Rest::Replace, Role::Language) if !self.word.tail.starts_with("::") => {
                self.plain(whole, label, "::")
            }
            (Rest::Replace, _) => self.plain(whole, label, ""),
        }
    }

    fn plain(&self, span: Span, label: &str, end: &str) -> Option<SuggestedEdit> {
        Some(SuggestedEdit::plain(span, self.at_cursor.encode(&format!("{label}{end}"))?))
    }

    fn with_value(&self, writer: &ValueWriter, parameter: &str) -> Option<SuggestedEdit> {
        Some(writer.insertion(&self.at_cursor.encode(&format!("{parameter}="))?, parameter))
    }
}

/// Where the base is due, or the language and the base: the file's constant for it, as `%s` with
/// `NAME` in C.
fn base_constant(view: View, at_cursor: &NameAtCursor, word: &WordAtCursor) -> Option<Suggestion> {
    let language = format!("{}::", view.document().language().as_str());
    let is_library = |text: &str| view.settings().libraries.iter().any(|library| library == text);
    let prefix = match word.head.strip_prefix(&language) {
        None if word.head.is_empty() && word.tail.is_empty() => &language,
        Some(head) if head.is_empty() || head.strip_suffix("::").is_some_and(is_library) => "",
        _ => return None,
    };
    let lacks_base = word.rest.is_empty() && (word.tail.is_empty() || word.tail.starts_with(':'));
    if !lacks_base {
        return None;
    }
    ValueWriter::new(view, at_cursor, word.span, (prefix, ""))?.base(prefix)
}

/// The name around `offset`. While a call on its line is open, the name in the text as it is ends at
/// the cursor, so the rest is read with that call closed.
fn name_at_cursor(view: View, offset: usize) -> Option<NameAtCursor> {
    let as_written = view.document().name_at_cursor(offset)?;
    if as_written.after.is_empty()
        && let Some(closers) = close_line(view.document().text(), offset)
        && let Some(closed) = view.edited(&[closers])
        && let Some(name) = closed.document.name_at_cursor(offset)
    {
        return Some(name);
    }
    Some(as_written)
}

impl<'p> WordAtCursor<'p> {
    fn text(&self) -> String {
        format!("{}{}", self.typed, self.rest)
    }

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

fn slot<'p>(name: &'p Parsed, word: &WordAtCursor, language: Language) -> Option<Expected<'p>> {
    let at = word.head.len();
    let index = name.sections().iter().position(|section| section.body.contains(at))?;
    let section = &name.sections()[index];
    let item = section.items.iter().find(|item| item.span.contains(at))?;
    if item.value.is_some_and(|value| value.contains(at)) {
        let is_whole = item.value.is_some_and(|value| value.start == at);
        return is_whole
            .then(|| Expected { roles: &[Role::Value], parameter: &name.text()[item.word] });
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
    Some(Expected { roles, parameter: "" })
}
