//! One thin front end a language: a query, and how its expressions and print statements lower.

mod c;
mod fortran;
pub(crate) mod javascript;
mod julia;
mod python;
mod r;

use std::sync::OnceLock;

use benchname_grammar::{Language, Span};
use tree_sitter::Node;

use crate::eval::padding::Declared;
use crate::expr::Expr;
use crate::literal::{Escapes, Quoting};
use crate::program::{Call, Declaration, Definition, Program};
use crate::query::Query;

/// A statement that may print a name.
pub(crate) struct Sink {
    pub(crate) span: Span,
    /// All that it prints. In JavaScript, the name alone.
    pub(crate) printed: Expr,
}

pub(crate) trait Frontend: Sync {
    fn language(&self) -> Language;

    fn grammar(&self) -> tree_sitter::Language;

    fn queries(&self) -> &'static [&'static str];

    /// What `node` evaluates to, if it is a kind of expression that is followed.
    fn lower<'t>(&self, program: &Program<'t>, node: Node<'t>) -> Option<Expr>;

    fn sink<'t>(&self, program: &Program<'t>, call: &Call<'t>) -> Option<Sink>;

    /// The value that a definition gives.
    fn define<'t>(&self, program: &Program<'t>, definition: &Definition<'t>) -> Option<Expr> {
        definition.value.map(|value| program.lower(value))
    }

    /// What the declared type of a variable does to its values.
    fn declared<'t>(&self, _: &Program<'t>, _: &Declaration<'t>) -> Option<Declared> {
        None
    }

    /// Whether a function that is given the variable can write to it.
    fn is_buffer<'t>(&self, _: &Program<'t>, _: &Declaration<'t>) -> bool {
        false
    }

    /// Whether the variable has room for only so much text, and nothing checks that it fits.
    fn may_overflow<'t>(&self, _: &Program<'t>, _: &Declaration<'t>) -> bool {
        false
    }

    /// Whether an operand that is joined with `glue` compiles in any place of its list.
    fn is_movable(&self, _code: &str, _glue: &str) -> bool {
        true
    }

    /// The most bytes that a line of code may have.
    fn longest_line(&self, _source: &str) -> Option<usize> {
        None
    }

    /// Whether nothing inside `node`, whose kind has the given id, can bear on a name.
    fn is_inert(&self, _source: &str, _node: Node, _kind: u16) -> bool {
        false
    }

    /// Comments and statements that cannot bear on a name, as far as a glance at the text shows.
    fn inert_spans(&self, _source: &str) -> Vec<Span> {
        Vec::new()
    }

    /// The operator that joins strings.
    fn glue(&self) -> &'static str {
        "+"
    }

    /// How stdlib writes a string.
    fn quoting(&self) -> Quoting {
        Quoting::new('"', Escapes::Backslash)
    }
}

pub(crate) fn frontend(language: Language) -> &'static dyn Frontend {
    match language {
        Language::JavaScript => &javascript::JavaScript,
        Language::C => &c::C { is_cpp: false },
        Language::Cpp => &c::C { is_cpp: true },
        Language::Fortran => &fortran::Fortran,
        Language::Julia => &julia::Julia,
        Language::Python => &python::Python,
        Language::R => &r::R,
    }
}

pub(crate) fn query(front: &dyn Frontend) -> &'static Query {
    static QUERIES: [OnceLock<Query>; Language::ALL.len()] = [const { OnceLock::new() }; _];
    QUERIES[front.language() as usize].get_or_init(|| {
        Query::new(&front.grammar(), front.queries()).expect("a test reads every query")
    })
}

/// The language of a file with this extension, in any letter case.
pub fn language_of(extension: &str) -> Option<Language> {
    Some(match extension.to_ascii_lowercase().as_str() {
        "js" | "cjs" | "mjs" => Language::JavaScript,
        "c" | "h" => Language::C,
        "cpp" | "cc" | "cxx" | "hpp" | "hh" | "hxx" => Language::Cpp,
        "f" | "for" | "f77" | "f90" | "f95" | "f03" | "f08" | "f18" => Language::Fortran,
        "jl" => Language::Julia,
        "py" => Language::Python,
        "r" => Language::R,
        _ => return None,
    })
}

/// What starts a comment that runs to the end of its line.
pub fn comment_prefix(language: Language) -> &'static str {
    match language {
        Language::JavaScript | Language::C | Language::Cpp => "//",
        Language::Fortran => "!",
        Language::Julia | Language::Python | Language::R => "#",
    }
}
