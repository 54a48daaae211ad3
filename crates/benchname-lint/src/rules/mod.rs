//! Each rule is one file, with its check, its fixes, its documentation and its tests. The folders
//! group the rules by what they judge.

mod context;
mod prelude;
mod shared;

mod consistency;
pub(crate) mod coverage;
mod grammar;
mod style;
mod truth;

pub(crate) use self::context::{Check, Context};
use crate::model::Rule;

macro_rules! rules {
    ($($group:ident: [$($module:ident,)*],)*) => {
        /// Every rule, in the order of the reference.
        pub static RULES: &[&Rule] = &[$($(&$group::$module::RULE,)*)*];

        /// Every rule with the function that runs it, in the order in which they run.
        pub(crate) static CHECKS: &[Check] =
            &[$($(Check { rule: &$group::$module::RULE, run: $group::$module::check },)*)*];
    };
}

rules! {
    grammar: [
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
    ],
    style: [
        redundant_language,
        duplicate_facet,
        stray_whitespace,
        truncated_name,
        bracketed_list,
        string_concatenation,
        library_as_base,
    ],
    coverage: [
        unused_suppression,
        analysis_limit,
        no_name_found,
    ],
    truth: [
        missing_native_facet,
        stray_native_facet,
        missing_method,
        unused_method,
        method_as_facet,
        foreign_base,
        stale_package_name,
        contradicted_value,
        wrong_argument,
    ],
    consistency: [
        duplicate_name,
        unmatched_name,
        inconsistent_parameter_name,
        inconsistent_parameter_order,
        inconsistent_facet_name,
        inconsistent_role,
    ],
}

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
