//! Each rule is one file, with its check, its fixes, its documentation and its tests.

pub(crate) mod analysis_limit;
mod bracketed_list;
mod component_order;
mod contradicted_value;
mod duplicate_facet;
pub(crate) mod duplicate_name;
mod duplicate_parameter;
mod empty_component;
mod foreign_base;
mod format_arguments;
mod inconsistent_facet_name;
mod inconsistent_parameter_name;
mod inconsistent_parameter_order;
mod inconsistent_role;
mod library_as_base;
mod malformed_tap_line;
mod method_as_facet;
mod missing_language;
mod missing_method;
pub(crate) mod missing_native_facet;
mod multiple_methods;
pub(crate) mod no_name_found;
mod parameter_in_facets;
mod parameter_without_value;
mod prelude;
mod readings;
mod redundant_language;
mod repeated_facets;
mod repeated_parameters;
mod reserved_character;
mod stale_package_name;
mod stray_native_facet;
mod stray_whitespace;
mod string_concatenation;
mod truncated_name;
mod unknown_language;
pub(crate) mod unmatched_name;
mod unused_method;
pub(crate) mod unused_suppression;
mod wrong_argument;
mod wrong_language;

use crate::context::Check;
use crate::rule::Rule;

macro_rules! rules {
    ($($module:ident,)*) => {
        /// Every rule, in the order of the reference.
        pub static RULES: &[&Rule] = &[$(&$module::RULE),*];

        /// Every rule with the function that runs it, in the order in which they run.
        pub(crate) static CHECKS: &[Check] =
            &[$(Check { rule: &$module::RULE, run: $module::check }),*];
    };
}

rules![
    component_order,
    repeated_facets,
    repeated_parameters,
    parameter_in_facets,
    multiple_methods,
    parameter_without_value,
    duplicate_parameter,
    empty_component,
    reserved_character,
    unknown_language,
    missing_language,
    wrong_language,
    format_arguments,
    malformed_tap_line,
    redundant_language,
    duplicate_facet,
    stray_whitespace,
    truncated_name,
    bracketed_list,
    string_concatenation,
    library_as_base,
    unused_suppression,
    analysis_limit,
    no_name_found,
    missing_native_facet,
    stray_native_facet,
    missing_method,
    unused_method,
    method_as_facet,
    duplicate_name,
    foreign_base,
    stale_package_name,
    unmatched_name,
    contradicted_value,
    wrong_argument,
    inconsistent_parameter_name,
    inconsistent_parameter_order,
    inconsistent_facet_name,
    inconsistent_role,
];

#[cfg(test)]
mod tests {
    use super::RULES;
    use crate::testing::*;

    /// The settings that the examples mention.
    const VOCABULARY: &str = "facets.aliases.builtin = 'built-in'\nroles.factory = 'method'";

    #[test]
    fn every_documented_example_holds() {
        for rule in RULES {
            let example = &rule.example;
            let case = match rule.name {
                "stale-package-name" => {
                    file(example.file, example.wrong).called("@stdlib/special/cos")
                }
                "unmatched-name" => file(example.file, example.wrong)
                    .beside("benchmark/a.js", "bench( pkg+':len='+n, f );"),
                _ => file(example.file, example.wrong),
            };
            let case = case
                .exporting(&["ndarray", "every", "some"])
                .settings(&format!("rules.{} = 'error'\n{VOCABULARY}", rule.name));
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
