use benchname_source::Document;

use super::prelude::*;
use crate::finding::Finding;

pub(crate) static RULE: Rule = Rule {
    name: "no-name-found",
    group: Group::Style,
    level: Level::Warning,
    explains_collision: false,
    summary: "A benchmark has no name that could be found, or one that could not be followed.",
    details: "\
The file lies in `include`, and requires the harness or prints `TAP version`. Its names are
missing, or are made in a way that is not followed, so none of them is checked. In a file with
other names, it reports a string that starts like a name and reaches no known print statement, and
a harness that is passed on.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r#"printf( "TAP version 13\n" );
print_name( argv[ 1 ] );"#,
        right: "",
    },
};

/// The rule is about files, so it has nothing to do for one name.
pub(super) fn check(_: &mut Context) {}

pub(crate) fn of_file(document: &Document) -> Vec<Finding> {
    let facts = document.facts();
    let finding = |span, message: &str| Finding::new(&RULE, span, message.to_owned(), None);
    match facts.benchmark_mark.filter(|_| facts.names.is_empty() && facts.limit.is_none()) {
        Some(mark) => {
            vec![finding(
                mark,
                "this is a benchmark, but no name was found in it, so nothing is checked",
            )]
        }
        None => {
            let message =
                "this leads to a name in a way that is not followed, so that name is not checked";
            facts.unfollowed.iter().map(|it| finding(it.site, message)).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn a_harness_that_is_passed_on() {
        js("var «bench = require( '@stdlib/bench' )»;\nregister( bench );")
            .reports_unfixable(&RULE);
    }

    #[test]
    fn a_header_with_no_name() {
        file("a.py", "«print('TAP version 13')»\nreport(load())").reports_unfixable(&RULE);
    }

    #[test]
    fn a_name_that_is_not_followed_beside_one_that_is() {
        js("var bench = require( '@stdlib/bench' );\nbench( 'a', f );\nregister( «bench» );")
            .reports_unfixable(&RULE);
        file("a.py", "print('# python::a')\nreport('«# python::a:b»')").reports_unfixable(&RULE);
    }

    #[test]
    fn a_helper_is_no_benchmark() {
        assert_eq!(js("module.exports = [ 1, 2 ];").rules(), [""; 0]);
    }
}
