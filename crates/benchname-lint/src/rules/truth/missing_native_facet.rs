use benchname_grammar::Part;

use crate::rules::prelude::*;
use crate::words::spelling::is_typo;

pub(crate) static RULE: Rule = Rule {
    name: "missing-native-facet",
    group: Group::Truth,
    level: Level::Warning,
    summary: "A benchmark of the native add-on lacks the facet `native`.",
    details: "\
Its results would merge with those of the JavaScript or plain C benchmark. The add-on is measured by
`*.native.js` files and by the C files in `c/native/`. The unsafe fix adds the facet, or corrects the
word that was meant as it. If the file is named for the add-on and times JavaScript, there is no fix.",
    example: Example {
        file: "benchmark/c/native/benchmark.c",
        wrong: r##"#include "stdlib/special/sin.h"
printf( "# c::sin\n" );"##,
        right: r##"#include "stdlib/special/sin.h"
printf( "# c::native::sin\n" );"##,
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        match mistake {
            Mistake::MisspelledNative(part) => {
                let (word, change) = (cx.text(part.span), corrected(cx, part));
                let message = format!(
                    "this file measures the native add-on, so `{word}` is meant as a facet; write `::native`"
                );
                cx.report_at(span, message).unsafe_fix("Write `::native`", change);
            }
            Mistake::Native(dispute) if dispute.has_fix() => {
                let message = "this benchmark measures the native add-on, so its name needs the facet `native`; add it";
                let change = added(cx);
                cx.report_dispute(span, &dispute, message).unsafe_fix("Add `native`", change);
            }
            Mistake::Native(dispute) => {
                let message = "this file is named for the native add-on, but its code times JavaScript; load the add-on, and add `::native`";
                cx.report_dispute(span, &dispute, message);
            }
            _ => {}
        }
    }
}

/// In C, stdlib writes `c::native::sin`, unless the name has facets already.
fn added<'p>(cx: &Context<'_, 'p>) -> Reshape<'p> {
    let reshape = Reshape::new(cx.parsed);
    match (cx.parsed.word(Role::Base), cx.parsed.word(Role::Facet)) {
        (Some((_, base)), None) if cx.file.is(Language::C) => {
            reshape.replace(Span::at(base.start), "native::")
        }
        _ => reshape.add_first_facet(NATIVE),
    }
}

fn corrected<'p>(cx: &Context<'_, 'p>, Part { role, span, .. }: Part) -> Reshape<'p> {
    let (word, reshape) = (cx.text(span), Reshape::new(cx.parsed));
    let rest = if is_typo(word, NATIVE) { "" } else { &word[NATIVE.len()..] };
    let rest = rest.trim_start_matches(['-', '_']);
    let is_method = cx.parsed.word(Role::Method).is_none()
        && (readings::as_method(cx, rest) > Evidence::None || cx.code.reaches(rest));
    let prefix = Span::new(span.start, span.end - rest.len());
    match (role, rest) {
        (Role::Method, "") => reshape.remove(&[span]).add_first_facet(NATIVE),
        (Role::Method, _) => reshape.replace(prefix, "").add_first_facet(NATIVE),
        (_, "") => reshape.replace(span, NATIVE),
        _ if is_method => reshape.replace(span, NATIVE).add_method(rest),
        _ => reshape.replace(prefix, "native,"),
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const NATIVE: &str = "benchmark/benchmark.native.js";

    fn with_twin(text: &str, rest: &str) -> Fixture {
        file(NATIVE, text).beside("benchmark/benchmark.js", &call(rest))
    }

    #[test]
    fn adds_the_facet() {
        with_twin(&call("‹→::native›:len=1"), ":len=1").has_unsafe_fix(&RULE);
        assert_eq!(with_twin(&call("::a"), ":len=1").fixed(true), call("::native,a"));
        let bare = "var bench = require( '@stdlib/bench' );
‹→var format = require( '@stdlib/string/format' );\n›var pkg = require( './../package.json' ).name;
bench( «pkg→format( '%s::native', pkg )», f );";
        with_twin(bare, "").has_unsafe_fix(&RULE);
        assert_eq!(with_twin("bench( pkg+suffix, f );", ":len=1").rules(), ["no-name-found"]);
    }

    #[test]
    fn corrects_the_word_and_adds_no_second() {
        for rest in [
            "‹:→::›«native»:len=1",
            "::«natvie→native»",
            "::«nativendarray→native:ndarray»:len=1",
            "‹:→::›«nativendarray→native:ndarray»",
            "::«native_blocked→native,blocked»",
        ] {
            let case = file(NATIVE, &format!("f = x.ndarray;{}", call(rest)));
            case.exporting(&["ndarray"]).has_unsafe_fix(&RULE);
        }
    }

    #[test]
    fn a_c_name_with_facets_gets_one_more() {
        let source = |name| format!("#include \"stdlib/a.h\"\nputs( \"# c::{name}\" );");
        file("benchmark/c/native/a.c", &source("«sin»::‹→native,›fast")).has_unsafe_fix(&RULE);
        file("benchmark/c/native/a.c", &source("native::sin")).is_clean();
    }

    #[test]
    fn a_baseline_or_nothing_to_tell_it_from() {
        with_twin(&timing("::baseline", "Math.sin( x )"), "").is_clean();
        file(NATIVE, &call(":len=1")).is_clean();
        file("benchmark/c/native/a.c", "puts( \"# c::sin\" );").is_clean();
    }
}
