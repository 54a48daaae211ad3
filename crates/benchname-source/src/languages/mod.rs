//! One thin front end for each language: a query, and how its expressions and sinks are lowered.

mod c;
mod fortran;
mod javascript;
mod julia;
mod python;
#[cfg(test)]
mod query_tests;
mod r;
#[cfg(test)]
mod tree_tests;

use benchname_grammar::Language;

use crate::program::Frontend;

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
    frontend(language).comment_prefix()
}
