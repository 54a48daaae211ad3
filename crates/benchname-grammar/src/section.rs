//! Splits a name at its delimiters, losing nothing.

use crate::{HOLE, Language, Span};

/// What a [`Section`] is, going by its delimiter and its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Component {
    /// The language.
    Language,
    /// The base.
    Base,
    /// A list after `::`.
    Facets,
    /// One word after `:`.
    Method,
    /// A list, or anything with `=`, after `:`.
    Parameters,
}

/// The text from one run of colons to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// What the section is.
    pub component: Component,
    /// The colons in front. Empty for the first section.
    pub lead: Span,
    /// Everything after the colons.
    pub body: Span,
    /// What the commas of the body separate, empty items included. Never an empty list.
    pub items: Vec<Item>,
}

/// A facet, a method or a parameter, as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    /// The item without blanks around it.
    pub span: Span,
    /// The item with them.
    pub outer: Span,
    /// What precedes the first `=`, or the whole item.
    pub word: Span,
    /// What follows the first `=`.
    pub value: Option<Span>,
}

impl Section {
    /// The colons and the body.
    pub fn span(&self) -> Span {
        self.lead.hull(self.body)
    }

    /// The items that are not empty.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = &Item> + Clone {
        self.items.iter().filter(|item| !item.span.is_empty())
    }

    /// The items of the form `name=value`.
    pub fn pairs(&self) -> impl DoubleEndedIterator<Item = &Item> + Clone {
        self.items.iter().filter(|item| item.value.is_some())
    }

    /// The items that are one word, without `=`.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &Item> + Clone {
        self.filled().filter(|item| item.value.is_none())
    }
}

impl Item {
    fn new(text: &str, outer: Span) -> Self {
        let span = outer.trimmed(text);
        let Some(equals) = text[span].find('=').map(|at| span.start + at) else {
            return Self { span, outer, word: span, value: None };
        };
        let word = Span::new(span.start, equals).trimmed(text);
        Self { span, outer, word, value: Some(Span::new(equals + 1, span.end).trimmed(text)) }
    }
}

pub(crate) fn split(text: &str) -> Vec<Section> {
    let mut sections = scan(text);
    let has_language = has_language(text, &sections);
    let mut has_method = false;
    for (index, section) in sections.iter_mut().enumerate() {
        if index <= usize::from(has_language) {
            let is_language = has_language && index == 0;
            section.component = if is_language { Component::Language } else { Component::Base };
            let span = section.body.trimmed(text);
            section.items = vec![Item { span, outer: section.body, word: span, value: None }];
        } else {
            section.component = classify(text, section, has_method);
            has_method |= section.component == Component::Method && section.filled().count() > 0;
        }
    }
    sections
}

fn scan(text: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut start = 0;
    loop {
        let colons = text[start..].bytes().take_while(|&byte| byte == b':').count();
        let lead = Span::new(start, if sections.is_empty() { start } else { start + colons });
        let mut items: Vec<Item> = Vec::new();
        let mut end = lead.end;
        loop {
            let item = Item::new(text, Span::new(end, item_end(text, end)));
            end = item.outer.end;
            match items.last_mut() {
                Some(last) if continues_number(text, last, &item) => {
                    last.span.end = item.span.end;
                    last.outer.end = item.outer.end;
                    last.value = last.value.map(|value| value.hull(item.span));
                }
                _ => items.push(item),
            }
            if !text[end..].starts_with(',') {
                break;
            }
            end += 1;
        }
        let body = Span::new(lead.end, end);
        sections.push(Section { component: Component::Base, lead, body, items });
        if end == text.len() {
            return sections;
        }
        start = end;
    }
}

/// Where the item at `start` ends. In a value, a closed `[…]` or `(…)` shields its delimiters.
fn item_end(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let mut may_shield = false;
    let mut at = start;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b':' | b',' => break,
            b'=' => may_shield = true,
            b'[' | b'(' if may_shield => match group_length(&bytes[at..]) {
                Some(length) => at += length - 1,
                None => may_shield = false,
            },
            _ => {}
        }
        at += 1;
    }
    at
}

/// The length of the bracketed group that `bytes` starts with, if it closes before any `=`.
pub(crate) fn group_length(bytes: &[u8]) -> Option<usize> {
    let open = *bytes.first()?;
    let close = if open == b'[' { b']' } else { b')' };
    let mut depth = 0_usize;
    for (at, &byte) in bytes.iter().enumerate().take_while(|&(_, &byte)| byte != b'=') {
        depth = depth + usize::from(byte == open) - usize::from(byte == close);
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

/// `shape=2,3` is one value with a comma in it, not a parameter and a stray `3`.
fn continues_number(text: &str, last: &Item, item: &Item) -> bool {
    let is_number =
        |word: &str| word.parse::<f64>().is_ok() && word.bytes().any(|byte| byte.is_ascii_digit());
    let previous = last.value.and_then(|value| text[value].rsplit(',').next()).map(str::trim);
    is_number(&text[item.span])
        && previous.is_some_and(|word| is_number(word) || word.chars().eq([HOLE]))
}

fn has_language(text: &str, sections: &[Section]) -> bool {
    let doubled = |index: usize| sections.get(index).is_some_and(|next| next.lead.len() >= 2);
    let first = sections.first().map_or("", |section| text[section.body].trim());
    // `py::sin` is a base and a facet, but `py::scipy::sin` leaves no such reading.
    doubled(1)
        && (Language::from_canonical(first).is_some()
            || (doubled(2) && Language::from_alias(first).is_some()))
}

fn classify(text: &str, section: &Section, has_method: bool) -> Component {
    let has_pairs = section.pairs().next().is_some();
    match section.lead.len() {
        1 if has_pairs || section.filled().count() > 1 => Component::Parameters,
        1 if has_method && text[section.body].contains(HOLE) => Component::Parameters,
        1 => Component::Method,
        3.. if has_pairs => Component::Parameters,
        _ => Component::Facets,
    }
}
