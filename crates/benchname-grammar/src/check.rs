//! Finds the faults of a name that is already split into sections.

use std::collections::HashSet;

use crate::section::group_length;
use crate::{Component, Fault, FaultKind, HOLE, Item, Language, Section, Span};

pub(crate) fn faults(text: &str, sections: &[Section]) -> Vec<Fault> {
    let mut checker = Checker { text, ..Checker::default() };
    for (index, section) in sections.iter().enumerate() {
        checker.index = index;
        checker.section(section);
    }
    checker.faults.sort_by_key(|fault| fault.span.start);
    checker.faults
}

#[derive(Default)]
struct Checker<'a> {
    text: &'a str,
    index: usize,
    faults: Vec<Fault>,
    has_facets: bool,
    has_method: bool,
    has_parameters: bool,
    parameter_names: HashSet<&'a str>,
}

impl Checker<'_> {
    fn report(&mut self, kind: FaultKind, span: Span) {
        self.faults.push(Fault { kind, span, section: self.index });
    }

    fn section(&mut self, section: &Section) {
        let is_empty = section.filled().next().is_none();
        if section.lead.len() > 2 && !is_empty {
            self.report(FaultKind::ExtraColons, section.lead);
        }
        match section.component {
            Component::Language => return self.language(section),
            Component::Base if is_empty => {
                return self.report(FaultKind::MissingBase, section.span());
            }
            Component::Base => return self.base(section),
            _ if is_empty => return self.report(FaultKind::StrayDelimiter, section.span()),
            Component::Facets => self.facets(section),
            Component::Method => self.method(section),
            Component::Parameters => self.parameters(section),
        }
        self.stray_commas(section);
        for pair in section.pairs() {
            if section.component == Component::Facets && is_operator(&self.text[pair.span]) {
                self.report(FaultKind::ReservedInFacet, pair.span);
            } else {
                self.pair(pair);
            }
        }
    }

    fn language(&mut self, section: &Section) {
        let span = section.body.trimmed(self.text);
        let word = &self.text[span];
        if let Some(language) = Language::from_alias(word).filter(|it| it.as_str() != word) {
            self.report(FaultKind::UnknownLanguage(language), span);
        }
    }

    fn base(&mut self, section: &Section) {
        let body = &self.text[section.body];
        if let Some(at) = body.find([',', '=', ':']).filter(|&at| !hides_structure(&body[..at])) {
            self.report(
                FaultKind::ReservedInBase,
                Span::new(at, at + 1).shifted(section.body.start),
            );
        }
    }

    fn facets(&mut self, section: &Section) {
        let text = self.text;
        let visible = section.items.iter().take_while(|item| !hides_structure(&text[item.word]));
        let pairs = visible.filter(|item| item.value.is_some() && !is_operator(&text[item.span]));
        let pairs = pairs.map(|item| item.span);
        if let Some(span) = pairs.reduce(Span::hull) {
            self.report(FaultKind::ParameterInFacets, span);
        }
        if section.words().next().is_none() {
            return;
        }
        // With `:::` it is open whether facets were meant at all.
        if section.lead.len() == 2 {
            if self.has_method || self.has_parameters {
                self.report(FaultKind::FacetsOutOfOrder, section.span());
            } else if self.has_facets {
                self.report(FaultKind::RepeatedFacets, section.span());
            }
        }
        self.has_facets = true;
    }

    fn method(&mut self, section: &Section) {
        if self.has_method {
            self.report(FaultKind::MultipleMethods, section.span());
        } else if self.has_parameters {
            self.report(FaultKind::MethodOutOfOrder, section.span());
        }
        self.has_method = true;
    }

    fn parameters(&mut self, section: &Section) {
        let text = self.text;
        let bare = section.words().map(|item| item.span).filter(|&span| !text[span].contains(HOLE));
        if section.pairs().next().is_none() && !text[section.body].contains(HOLE) {
            return self.report(FaultKind::ListWithoutValues, section.body.trimmed(text));
        }
        bare.for_each(|span| self.report(FaultKind::ParameterWithoutValue, span));
        if self.has_parameters && section.lead.len() == 1 {
            self.report(FaultKind::RepeatedParameters, section.lead);
        }
        self.has_parameters = true;
    }

    fn stray_commas(&mut self, section: &Section) {
        let mut follows_item = false;
        for Item { span, outer, .. } in &section.items {
            match (span.is_empty(), follows_item) {
                (false, _) => follows_item = true,
                (true, true) => {
                    self.report(FaultKind::StrayDelimiter, Span::new(outer.start - 1, outer.start));
                }
                (true, false) => {
                    self.report(FaultKind::StrayDelimiter, Span::new(outer.end, outer.end + 1));
                }
            }
        }
    }

    fn pair(&mut self, pair: &Item) {
        let text = self.text;
        let (name, value) = (&text[pair.word], pair.value.unwrap_or_default());
        if name.is_empty() {
            self.report(FaultKind::MissingParameterName, pair.span);
        } else if value.is_empty() {
            self.report(FaultKind::MissingValue, pair.span);
        } else if !name.contains(HOLE) && !self.parameter_names.insert(name) {
            self.report(FaultKind::DuplicateParameter, pair.word);
        }
        if let Some(at) = text[value].find(['=', ':']) {
            if !hides_structure(&text[value][..at]) {
                self.report(FaultKind::ReservedInValue, Span::new(at, at + 1).shifted(value.start));
            }
        } else if let Some(span) = commas(text, value, false).into_iter().reduce(Span::hull) {
            self.report(FaultKind::CommaInValue, span);
        }
    }
}

/// Whether a hole is glued to the last word of `text`, as in `pkg + suffix` or `prefix + 'len'`,
/// where it may well bring a delimiter of its own.
fn hides_structure(text: &str) -> bool {
    let before = text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    before.ends_with(HOLE) && text.len() > HOLE.len_utf8()
}

/// The commas of `value` that are inside `[…]`, or those that are not.
pub(crate) fn commas(text: &str, value: Span, bracketed: bool) -> Vec<Span> {
    let bytes = text[value].as_bytes();
    let mut list_end = 0;
    let mut found = Vec::new();
    for (at, &byte) in bytes.iter().enumerate() {
        if byte == b'[' && at >= list_end {
            list_end = group_length(&bytes[at..]).map_or(bytes.len(), |length| at + length);
        } else if byte == b',' && (at < list_end) == bracketed {
            found.push(Span::new(at, at + 1).shifted(value.start));
        }
    }
    found
}

/// True for `=`, `>=` and the like, which have neither a name nor a value.
fn is_operator(item: &str) -> bool {
    !item.contains(|c: char| c.is_alphanumeric() || c == HOLE)
}
