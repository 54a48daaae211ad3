use benchname_source::{Document, HoleKind};

use crate::model::Finding;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "no-name-found",
    group: Group::Coverage,
    level: Level::Warning,
    summary: "A benchmark has no name that could be found, or one that could not be followed.",
    details: "\
A name, or a part of one other than a value, is made in a way that is not followed, so it is not
checked. Write it in the call or statement that prints it. A file counts as a benchmark if it lies in
`include`, and requires the harness or prints `TAP version`.",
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
        || readings::has_wrong_delimiter(cx)
        || shared::swap_if_misplaced(cx).is_some()
    {
        return;
    }
    if hole.kind == HoleKind::RestOfLine {
        let message = "code that is not followed may add to this line, so the name is not fully checked; print the name in one statement";
        cx.report_at(cx.name.extent(), message);
    } else {
        let label = &hole.label;
        cx.report(range, format!("the value of `{label}` is not known, so the name is not fully checked; write that part as a string"));
    }
}

pub(crate) fn of_file(document: &Document) -> Vec<Finding> {
    let facts = document.facts();
    if let Some(mark) = facts.benchmark_mark
        && facts.names.is_empty()
        && facts.limit.is_none()
    {
        let message = "no name was found in this benchmark, so nothing is checked; write each name in the call or statement that prints it";
        return vec![Finding::new(&RULE, mark, message.to_owned())];
    }
    let message = if document.has_syntax_error() {
        "a name may be printed here, but it can't be checked; fix the file's syntax errors first"
    } else {
        "a name may be printed here, but it can't be followed and is not checked; write the name in the call or statement that prints it"
    };
    facts.unfollowed.iter().map(|name| Finding::new(&RULE, name.site, message.into())).collect()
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
