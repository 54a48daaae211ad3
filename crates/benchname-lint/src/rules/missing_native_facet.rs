use benchname_grammar::Part;

use super::prelude::*;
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
meant as it: `:native`, `::natvie`, `::nativendarray`.",
    example: Example {
        file: "benchmark/c/native/benchmark.c",
        wrong: r##"#include "stdlib/special/sin.h"
printf( "# c::sin\n" );"##,
        right: r##"#include "stdlib/special/sin.h"
printf( "# c::native::sin\n" );"##,
    },
};

pub(super) fn check(cx: &mut Context) {
    let has_native = || {
        cx.parsed.parts().iter().any(|it| it.role <= Role::Facet && cx.text(it.span) == "native")
    };
    if !cx.file.is_native() || has_native() || cx.name.may_hide_components() {
        return;
    }
    let is_c = cx.file.is(Language::C);
    let has_counterpart = if is_c {
        let mut includes =
            cx.file.document.text().lines().filter(|line| line.trim_start().starts_with('#'));
        includes.any(|line| line.contains("include") && line.contains("stdlib/"))
    } else {
        let mut scripts = cx.package.files.iter().filter(|it| it.is(Language::JavaScript));
        scripts.any(|it| !it.is_native() && !it.document.facts().names.is_empty())
    };
    if let Some(part) = attempt(cx) {
        let (word, change) = (cx.text(part.span), corrected(cx, part));
        let message = format!(
            "this file measures the native add-on, so `{word}` is meant as the facet `::native`"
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
    let span = Some(cx.name.locate(base)).filter(|&it| cx.name.site.covers(it));
    let message = "this file measures the native add-on, but the name lacks the facet `native`";
    cx.report_at(span.unwrap_or(cx.name.extent()), message).unsafe_fix("Add `native`", added);
}

/// In a native file whose name lacks the facet: the word that is meant as it.
pub(super) fn attempt(cx: &Context) -> Option<Part> {
    let words = || {
        cx.parsed
            .parts()
            .iter()
            .copied()
            .filter(|it| (Role::Base..=Role::Method).contains(&it.role))
    };
    let is_meant = |part: &Part| match (part.role, cx.text(part.span)) {
        (Role::Base, word) => is_typo(word, "native") && cx.parsed.word(Role::Facet).is_some(),
        (_, word) => word.starts_with("native") || is_typo(word, "native"),
    };
    let has_facet = words().any(|it| it.role != Role::Method && cx.text(it.span) == "native");
    words().find(is_meant).filter(|_| cx.file.is_native() && !has_facet)
}

fn corrected<'p>(cx: &Context<'_, 'p>, Part { role, span, .. }: Part) -> Reshape<'p> {
    let (word, reshape) = (cx.text(span), Reshape::new(cx.parsed));
    let rest = word
        .strip_prefix("native")
        .filter(|_| !is_typo(word, "native"))
        .unwrap_or_default()
        .trim_start_matches(['-', '_']);
    let is_method = cx.parsed.word(Role::Method).is_none()
        && (cx.is_meant_as_method(rest) > Evidence::None || cx.reaches(rest));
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
        beside(&call("::a")).reports_names(&RULE, &["†::native,a"]);
        beside(&format!("{HEAD}{PACKAGE}bench( «pkg», f );")).reports(
            &RULE,
            &[format!(
                "†{HEAD}var format = require( '@stdlib/string/format' );\n{PACKAGE}{}",
                call("::native")
            )],
        );
        beside("bench( pkg+suffix, f );").is_clean();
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
