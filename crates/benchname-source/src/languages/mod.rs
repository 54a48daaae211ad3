//! One thin front end for each language: a query, and how its expressions and sinks are lowered.

mod c;
mod fortran;
pub(crate) mod javascript;
mod julia;
mod python;
#[cfg(test)]
mod query_tests;
mod r;
#[cfg(test)]
mod tree_tests;

use benchname_grammar::Language;

use crate::program::Frontend;

pub(crate) fn frontend(language: Language) -> &'static Frontend {
    match language {
        Language::JavaScript => &javascript::FRONTEND,
        Language::C => &c::FRONTEND,
        Language::Cpp => &c::CPP_FRONTEND,
        Language::Fortran => &fortran::FRONTEND,
        Language::Julia => &julia::FRONTEND,
        Language::Python => &python::FRONTEND,
        Language::R => &r::FRONTEND,
    }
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
    frontend(language).syntax.comment_prefix
}
