use benchname_source::{Document, HoleKind};

use crate::model::Finding;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "no-name-found",
    group: Group::Coverage,
    level: Level::Warning,
    summary: "A benchmark has no name that could be found, or one that could not be followed.",
    details: "\
The file lies in `include`, and requires the harness or prints `TAP version`. Its names are
missing, or are made in a way that is not followed, so none of them is checked. Also reported, even
beside other names, are an unknown part of a name that is not a parameter's value, a `# ` line with
unknown text, a string that starts like a name and reaches no known print statement, a harness that
is passed on, and a call that a syntax error or a conflict marker breaks up.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r#"printf( "TAP version 13\n" );
print_name( argv[ 1 ] );"#,
        right: "",
    },
};

pub(crate) fn check(cx: &mut Context) {
    let is_fragment = cx.file.document.facts().benchmark_mark.is_none();
    let Some((range, hole)) = cx.name.hidden_structure(is_fragment) else { return };
    // Each of these causes has a finding of its own.
    if cx.name.flaws.iter().any(|flaw| matches!(flaw.kind, FlawKind::Format(_)))
        || readings::whole_manifest(cx).is_some()
        || readings::colon_for_equals(cx).is_some()
        || readings::blank_for_equals(cx).is_some()
        || readings::has_joined_value(cx)
        || shared::swap_if_misplaced(cx).is_some()
    {
        return;
    }
    match hole.kind {
        HoleKind::RestOfLine => cx.report_at(
            cx.name.extent(),
            "code that is not followed may add to this line, so the name is not fully checked; print the name in one statement",
        ),
        _ => cx.report(
            range,
            format!("the value of `{}` is not known, so the name is not fully checked; write that part as a string", hole.label),
        ),
    };
}

pub(crate) fn of_file(document: &Document) -> Vec<Finding> {
    let facts = document.facts();
    let finding = |span, message: &str| Finding::new(&RULE, span, message.to_owned(), None);
    match facts.benchmark_mark.filter(|_| facts.names.is_empty() && facts.limit.is_none()) {
        Some(mark) => {
            vec![finding(
                mark,
                "no name was found in this benchmark, so nothing is checked; write each name in the call or statement that prints it",
            )]
        }
        None => {
            let message = match document.has_syntax_error() {
                true => {
                    "a name may be printed here, but it can't be checked; fix the file's syntax errors first"
                }
                false => {
                    "a name may be printed here, but it can't be followed and is not checked; write the name in the call or statement that prints it"
                }
            };
            facts.unfollowed.iter().map(|name| finding(name.site, message)).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn a_harness_that_is_passed_on() {
        js("var «bench = require( '@stdlib/bench' )»;\nregister( bench );").has_no_fix(&RULE);
    }

    #[test]
    fn a_header_with_no_name() {
        file("a.py", "«print('TAP version 13')»\nreport(load())").has_no_fix(&RULE);
    }

    #[test]
    fn a_name_that_is_not_followed_beside_one_that_is() {
        js("var bench = require( '@stdlib/bench' );\nbench( 'a', f );\nregister( «bench» );")
            .has_no_fix(&RULE);
        file("a.py", "print('# python::a')\nreport('«# python::a:b»')").has_no_fix(&RULE);
    }

    #[test]
    fn a_helper_is_no_benchmark() {
        assert_eq!(js("module.exports = [ 1, 2 ];").rules(), [""; 0]);
    }
}
