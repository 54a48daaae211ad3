//! The words that benchmarks share.

use benchname_grammar::{HOLE, Role, Span};
use benchname_source::Template;

/// A facet, a method, a parameter or a value, wherever it is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    /// Which of those it is.
    pub role: Role,
    /// Its text.
    pub word: Box<str>,
    /// For a value, the name of its parameter. Otherwise empty.
    pub parameter: Box<str>,
}

/// The symbols of `name` that are known in full, each with its range. In `c::cephes::sin` the
/// facet is `cephes`, as it is for [`Name::subject`](benchname_grammar::Name::subject).
pub fn symbols(name: &Template, libraries: &[String]) -> Vec<(Symbol, Span)> {
    let text = name.parsed.text();
    let library = name.parsed.library(libraries);
    let mut parameter = "";
    let known = name.parsed.parts().iter().filter_map(|part| {
        let word = &text[part.span];
        let role = match (part.role, library) {
            (Role::Base, Some(_)) => Role::Facet,
            (_, Some((_, subject))) if part.span == subject => return None,
            (Role::Language | Role::Base, _) => return None,
            (role, _) => role,
        };
        if role == Role::Parameter {
            parameter = word;
        }
        let parameter = if role == Role::Value { parameter } else { "" };
        let symbol = Symbol { role, word: word.into(), parameter: parameter.into() };
        (!word.is_empty() && !word.contains(HOLE)).then_some((symbol, part.span))
    });
    known.collect()
}
