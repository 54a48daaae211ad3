//! One file a rule: its check, its fixes, its documentation and its tests.

pub(crate) mod analysis_limit;
mod bracketed_list;
mod component_order;
pub(crate) mod duplicate_name;
mod duplicate_parameter;
mod empty_component;
mod foreign_base;
mod format_arguments;
mod inconsistent_parameter_name;
mod inconsistent_parameter_order;
mod library_as_base;
mod malformed_tap_line;
mod method_as_facet;
mod missing_language;
mod missing_method;
mod missing_native_facet;
mod multiple_methods;
mod parameter_in_facets;
mod parameter_without_value;
mod redundant_language;
mod repeated_facets;
mod repeated_parameters;
mod reserved_character;
mod stray_native_facet;
mod stray_whitespace;
mod string_concatenation;
mod truncated_name;
mod unknown_language;
mod unused_method;
pub(crate) mod unused_suppression;
mod wrong_language;

use crate::Rule;

/// Every rule, in the order of the reference.
pub static RULES: &[&Rule] = &[
    &component_order::RULE,
    &repeated_facets::RULE,
    &repeated_parameters::RULE,
    &parameter_in_facets::RULE,
    &multiple_methods::RULE,
    &parameter_without_value::RULE,
    &duplicate_parameter::RULE,
    &empty_component::RULE,
    &reserved_character::RULE,
    &unknown_language::RULE,
    &missing_language::RULE,
    &wrong_language::RULE,
    &format_arguments::RULE,
    &malformed_tap_line::RULE,
    &redundant_language::RULE,
    &stray_whitespace::RULE,
    &truncated_name::RULE,
    &bracketed_list::RULE,
    &string_concatenation::RULE,
    &library_as_base::RULE,
    &unused_suppression::RULE,
    &analysis_limit::RULE,
    &missing_native_facet::RULE,
    &stray_native_facet::RULE,
    &missing_method::RULE,
    &unused_method::RULE,
    &method_as_facet::RULE,
    &duplicate_name::RULE,
    &foreign_base::RULE,
    &inconsistent_parameter_name::RULE,
    &inconsistent_parameter_order::RULE,
];

/// What nearly every rule needs.
mod prelude {
    pub(super) use benchname_grammar::{Component, FaultKind, HOLE, Language, Role, Span};
    pub(super) use benchname_source::{FlawKind, Revision};

    pub(super) use crate::context::Context;
    pub(super) use crate::reshape::{Reshape, list};
    pub(super) use crate::{Example, Group, Level, Rule};
}

#[cfg(test)]
mod tests {
    use super::RULES;
    use crate::testing::*;

    #[test]
    fn every_documented_example_holds() {
        for rule in RULES {
            let example = &rule.example;
            let case = file(example.file, example.wrong)
                .exporting(&["ndarray", "every", "some"])
                .settings(&format!("rules.{} = 'error'", rule.name));
            assert!(case.rules().contains(&rule.name), "{rule:?} misses its example");
            let right = if example.right.is_empty() { example.wrong } else { example.right };
            assert_eq!(case.fixed(true), right, "{rule:?}");
        }
    }

    #[test]
    fn the_examples_of_the_naming_guide_are_clean() {
        let matrices = "order(A)=column-major,order(B)=row-major,order(C)=row-major,trans(A)=false,trans(B)=false,size=%d";
        let formatted = |format: &str, argument| {
            format!("bench( format( '%s{format}', pkg, {argument} ), f );")
        };
        for (path, code) in [
            ("a.js", "bench( pkg, f );"),
            ("a.js", &formatted(":len=%d", "len")),
            ("a.js", &formatted("::native:len=%d", "len")),
            ("a.js", &formatted("::square_matrix:size=%d", "numel( sh )")),
            ("a.js", &formatted(&format!(":{matrices}"), "len*len")),
            ("a.js", &formatted(&format!(":ndarray:{matrices}"), "len*len")),
            ("a.js", &formatted(&format!("::native:ndarray:{matrices}"), "len*len")),
            ("a.c", r##"printf( "# c::%s\n", NAME );"##),
            ("a.c", r##"printf( "# c::%s:len=%d\n", NAME, len );"##),
            ("a.c", r##"printf( "# c::%s:ndarray:len=%d\n", NAME, len );"##),
            ("a.c", r##"printf( "# c::cephes::%s\n", NAME );"##),
            ("a.cpp", r##"printf( "# cpp::boost::%s\n", NAME );"##),
            ("a.f", "print '(A,A,A,A)', '# fortran::', name, ':len=', trim(tmp)"),
            ("a.py", r##"print("# python::" + NAME)"##),
            ("a.py", r##"print("# python::scipy::" + NAME)"##),
            ("a.jl", r##"@printf( "# julia::%s\n", name );"##),
            ("a.R", r"cat( paste0( '# r::', name, '\n' ) );"),
        ] {
            file(path, code).is_clean();
            file(path, code).settings("strict = true").is_clean();
        }
    }
}
