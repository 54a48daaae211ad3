use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "repeated-facets",
    group: Group::Grammar,
    level: Level::Error,
    explains_collision: false,
    summary: "A name has more than one list of facets.",
    details: "\
Facets follow one `::` and are separated by commas. Joining them is safe, unless the base is a
library, as in `c::cephes::gammainc::complement`: then the first fix makes what is measured the
base, and both are unsafe.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::polyfill::array:set', pkg ), f );",
        right: "bench( format( '%s::polyfill,array:set', pkg ), f );",
    },
};

pub(super) fn check(cx: &mut Context) {
    for fault in cx.faults() {
        let sections = cx.parsed.sections();
        let join = Revision::default().replace(sections[fault.section].lead, ",");
        let reading = cx.library().and_then(|library| library_as_facet(cx, library));
        let is_only_reading = cx.library().is_none();
        let finding = cx.report_fault(fault);
        if let Some(revision) = reading {
            finding.unsafe_fix("Make the library a facet, and join the facets", revision);
        }
        finding.add_fix("Join the facets with `,`", is_only_reading, join);
    }
}

fn library_as_facet(cx: &Context, library: Span) -> Option<Revision> {
    let sections = cx.parsed.sections().iter().skip_while(|it| it.component != Component::Facets);
    let lists = sections.take_while(|it| it.component == Component::Facets);
    let mut words: Vec<_> = lists.flat_map(|it| it.filled()).map(|item| item.span).collect();
    let end = words.last()?.end;
    // In `scipy::special::` + NAME, the constant tells what is measured.
    let base = words.remove(words.iter().position(|&it| cx.name.is_referenced(it)).unwrap_or(0));
    let facets = list([library].into_iter().chain(words));
    let chunks = [base.into(), "::".into()].into_iter().chain(facets).collect();
    Some(Revision::default().splice(Span::new(library.start, end), chunks))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn joins_the_lists() {
        named("::polyfill«::array»:set").reports_names(&RULE, &["::polyfill,array:set"]);
        assert_eq!(named("::a::b::c").fixed(false), call("::a,b,c"));
    }

    #[test]
    fn a_library_has_two_readings() {
        file("a.c", r##"printf( "# c::cephes::%s«::complement»\n", NAME );"##).reports(
            &RULE,
            &[
                r##"†printf( "# c::%s::cephes,complement\n", NAME );"##,
                r##"†printf( "# c::cephes::%s,complement\n", NAME );"##,
            ],
        );
        file("a.py", "print('# python::scipy::special«::' + NAME»)").reports(
            &RULE,
            &[
                "†print('# python::' + NAME + '::scipy,special')",
                "†print('# python::scipy::special,' + NAME)",
            ],
        );
    }

    #[test]
    fn a_fault_in_a_constant_is_reported_there_once() {
        let prints = "\nprintln(\"# julia::\", name)\nprintln(\"# julia::$name:n=1\")";
        file("a.jl", &format!("name = \"a::get«::shape»\"{prints}"))
            .reports(&RULE, &[format!("name = \"a::get,shape\"{prints}")]);
    }
}
