use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "repeated-facets",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A name has more than one list of facets.",
    details: "\
Facets follow one `::` and are separated by commas. The fix joins them. It is safe unless the name
has another reading: the last word may be a method, or the base a library.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::polyfill::array:set', pkg ), f );",
        right: "bench( format( '%s::polyfill,array:set', pkg ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for fault in cx.faults() {
        let section = &cx.parsed.sections()[fault.section];
        let library = cx.library();
        if let Some(native) = library
            && cx.text(native) == NATIVE
            && readings::is_plain_c_file(cx)
        {
            let removed = Revision::default().remove(Span::new(native.start, native.end + 2));
            cx.report_fault(fault).unsafe_fix("Remove `native`", removed);
            continue;
        }
        let as_method = as_method(cx, section.body);
        let reading = library.and_then(|library| library_as_facet(cx, library));
        let keeps_form = library.is_some_and(|library| is_base_of_others(cx, cx.text(library)));
        let finding = cx.report_fault(fault);
        if as_method > Evidence::None {
            finding
                .unsafe_fix("Make it the method", Revision::default().replace(section.lead, ":"));
        }
        if as_method == Evidence::Strong {
            continue;
        }
        if let Some(revision) = reading {
            finding.unsafe_fix("Make the library a facet, and join the facets", revision);
        }
        let joined = Revision::default().replace(section.lead, ",");
        let safe = library.is_none() && as_method == Evidence::None;
        finding.add_fix("Join the facets with `,`", safe, joined);
        if keeps_form && let [.., other_form, same_form] = &mut finding.fixes[..] {
            std::mem::swap(other_form, same_form);
        }
    }
}

fn as_method(cx: &Context, word: Span) -> Evidence {
    let last = cx.parsed.words(Role::Facet).next_back().map(|(_, range)| range);
    if last != Some(word) || cx.parsed.word(Role::Method).is_some() {
        return Evidence::None;
    }
    readings::as_method(cx, cx.text(word))
}

fn is_base_of_others(cx: &Context, library: &str) -> bool {
    let others = cx.file.names().iter().filter(|name| name.parsed.faults().is_empty());
    others.filter_map(|name| name.parsed.word(Role::Base)).any(|(base, _)| base == library)
}

fn library_as_facet(cx: &Context, library: Span) -> Option<Revision> {
    let sections =
        cx.parsed.sections().iter().skip_while(|section| section.component != Component::Facets);
    let lists = sections.take_while(|section| section.component == Component::Facets);
    let mut words: Vec<_> =
        lists.flat_map(|section| section.filled()).map(|item| item.span).collect();
    let end = words.last()?.end;
    // In `scipy::special::` + NAME, the constant tells what is measured.
    let base =
        words.remove(words.iter().position(|&word| cx.name.is_referenced(word)).unwrap_or(0));
    let facets = Chunk::list([library].into_iter().chain(words));
    let chunks = [base.into(), "::".into()].into_iter().chain(facets).collect();
    Some(Revision::default().splice(Span::new(library.start, end), chunks))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn the_names_of_a_file_keep_one_form() {
        let source =
            |name| format!("puts( \"# c::cephes::sin\" ); puts( \"# c::cephes::{name}\" );");
        assert_eq!(file("a.c", &source("sin::fast")).fixed(true), source("sin,fast"));
    }

    #[test]
    fn joins_the_lists() {
        named("::polyfill«::array→,array»:set").has_safe_fix(&RULE);
        assert_eq!(named("::a::b::c").fixed(false), call("::a,b,c"));
    }

    #[test]
    fn the_last_word_may_be_the_method() {
        on_instance("benchmark/a.js", "::small«::area→:area»", "box.area()").has_unsafe_fix(&RULE);
        let case = file("benchmark/a.js", &call("::a«::ndarray»")).exporting(&["ndarray"]);
        case.has_unsafe_fixes(&RULE, ["::a:ndarray", "::a,ndarray"]);
        let case = file("benchmark/a.jl", "println(\"# julia::ndarray::get«::dtype→:dtype»\")");
        case.beside("benchmark/a.js", &call("::get:dtype")).has_unsafe_fix(&RULE);
    }

    #[test]
    fn native_goes_where_it_is_out_of_place() {
        file("benchmark/c/a.c", "puts( \"# c::‹native::→›sin«::next»\" );").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_library_has_two_readings() {
        let c = |name| format!(r##"printf( "# c::{name}\n", NAME );"##);
        let fixes = ["%s::cephes,tail", "cephes::%s,tail"].map(|name| format!("†{}", c(name)));
        file("a.c", &c("cephes::%s«::tail»")).reports(&RULE, &fixes);
        let first = "†print('# python::' + NAME + '::scipy,special')";
        let fixes = [first, "†print('# python::scipy::special,' + NAME)"];
        file("a.py", "print('# python::scipy::special«::' + NAME»)").reports(&RULE, &fixes);
    }

    #[test]
    fn a_fault_in_a_constant_is_reported_there_once() {
        let prints = "\nprintln(\"# julia::\", name)\nprintln(\"# julia::$name:n=1\")";
        file("a.jl", &format!("name = \"a::get«::shape→,shape»\"{prints}")).has_safe_fix(&RULE);
    }
}
