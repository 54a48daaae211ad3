use benchname_grammar::Part;

use super::prelude::*;
use crate::file::File;
use crate::spelling::is_typo;

pub(crate) static RULE: Rule = Rule {
    name: "missing-native-facet",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A benchmark of the native add-on lacks the facet `native`.",
    details: "\
Its results would merge with those of the JavaScript or plain C benchmark. This holds for
`*.native.js` and for C files in `c/native/`, where `native` may also stand in the place of the
base. The rule is quiet in a package whose only JavaScript benchmarks are native, and in a C
file that includes no `stdlib/` header. The unsafe fix adds the facet, or corrects the word that was
meant as it: `:native`, `::natvie`, `::nativendarray`. If the file loads the package's JavaScript
and no add-on, its code is what is wrong, and there is no fix.",
    example: Example {
        file: "benchmark/c/native/benchmark.c",
        wrong: r##"#include "stdlib/special/sin.h"
printf( "# c::sin\n" );"##,
        right: r##"#include "stdlib/special/sin.h"
printf( "# c::native::sin\n" );"##,
    },
};

pub(super) fn check(cx: &mut Context) {
    let is_native = |part: &Part| part.role <= Role::Facet && cx.text(part.span) == "native";
    if !cx.description.place.is_native
        || cx.parsed.parts().iter().any(is_native)
        || cx.name.may_hide_components()
        || readings::lost_delimiter(cx).is_some()
    {
        return;
    }
    if let Some(script) = readings::script_in_native_file(cx) {
        return super::stray_native_facet::report_script(cx, cx.name.extent(), script);
    }
    let is_c = cx.file.is(Language::C);
    let has_counterpart = if is_c {
        cx.code.loads().iter().any(|header| header.text.starts_with("stdlib/"))
    } else {
        let is_script = |file: &&File| file.is(Language::JavaScript) && !file.is_native();
        cx.package.files.iter().filter(is_script).any(|file| !file.names().is_empty())
    };
    if let Some(part) = readings::attempt_at_native(cx) {
        let (word, change) = (cx.text(part.span), corrected(cx, part));
        let message = format!(
            "this file measures the native add-on, so `{word}` is meant as a facet; write `::native`"
        );
        cx.report(part.span, message).unsafe_fix("Write `::native`", change);
        return;
    }
    let Some((_, base)) = cx.parsed.word(Role::Base).filter(|_| has_counterpart) else { return };
    let reshape = Reshape::new(cx.parsed);
    let added = match cx.parsed.word(Role::Facet) {
        None if is_c => reshape.replace(Span::at(base.start), "native::"),
        _ => reshape.add_first_facet("native"),
    };
    // The constant that gives the base is not at fault.
    let span = Some(cx.name.locate(base)).filter(|&span| cx.name.site.covers(span));
    let message =
        "this file measures the native add-on, so its name needs the facet `native`; add it";
    cx.report_at(span.unwrap_or(cx.name.extent()), message).unsafe_fix("Add `native`", added);
}

fn corrected<'p>(cx: &Context<'_, 'p>, Part { role, span, .. }: Part) -> Reshape<'p> {
    let (word, reshape) = (cx.text(span), Reshape::new(cx.parsed));
    let rest = word
        .strip_prefix("native")
        .filter(|_| !is_typo(word, "native"))
        .unwrap_or_default()
        .trim_start_matches(['-', '_']);
    let is_method = cx.parsed.word(Role::Method).is_none()
        && (readings::as_method(cx, rest) > Evidence::None || cx.code.reaches(rest));
    let prefix = Span::new(span.start, span.end - rest.len());
    match (role, rest) {
        (Role::Method, "") => reshape.remove(&[span]).add_first_facet("native"),
        (Role::Method, _) => reshape.replace(prefix, "").add_first_facet("native"),
        (_, "") => reshape.replace(span, "native"),
        _ if is_method => reshape.replace(span, "native").add_method(rest),
        _ => reshape.replace(prefix, "native,"),
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const NATIVE: &str = "benchmark/benchmark.native.js";
    const HEAD: &str = "var bench = require( '@stdlib/bench' );\n";
    const PACKAGE: &str = "var pkg = require( './../package.json' ).name;\n";

    #[test]
    fn adds_the_facet() {
        let beside =
            |text: &str| file(NATIVE, text).beside("benchmark/benchmark.js", &call(":len=1"));
        beside(&call(":len=1")).reports_names(&RULE, &["†::native:len=1"]);
        assert_eq!(beside(&call("::a")).fixed(true), call("::native,a"));
        file(NATIVE, &format!("{HEAD}{PACKAGE}bench( «pkg», f );"))
            .beside("benchmark/benchmark.js", &call(""))
            .reports(
                &RULE,
                &[format!(
                    "†{HEAD}var format = require( '@stdlib/string/format' );\n{PACKAGE}{}",
                    call("::native")
                )],
            );
        assert_eq!(beside("bench( pkg+suffix, f );").rules(), ["no-name-found"]);
    }

    #[test]
    fn corrects_the_word_and_adds_no_second() {
        let case =
            |rest| file(NATIVE, &format!("f = x.ndarray;{}", call(rest))).exporting(&["ndarray"]);
        for (wrong, right) in [
            (":«native»:len=1", "::native:len=1"),
            ("::«natvie»", "::native"),
            ("::«nativendarray»:len=1", "::native:ndarray:len=1"),
            (":«nativendarray»", "::native:ndarray"),
            ("::«native_blocked»", "::native,blocked"),
        ] {
            case(wrong).reports(&RULE, &[format!("†f = x.ndarray;{}", call(right))]);
        }
    }

    #[test]
    fn a_c_name_with_facets_gets_one_more() {
        let source = |name| format!("#include \"stdlib/a.h\"\nputs( \"# c::{name}\" );");
        file("benchmark/c/native/a.c", &source("«sin»::fast"))
            .reports(&RULE, &[format!("†{}", source("sin::native,fast"))]);
        file("benchmark/c/native/a.c", &source("native::sin")).is_clean();
    }

    #[test]
    fn nothing_to_tell_it_from() {
        file(NATIVE, &call(":len=1")).is_clean();
        file("benchmark/c/native/a.c", "puts( \"# c::sin\" );").is_clean();
    }
}
