use benchname_source::Template;

use super::prelude::*;
use crate::spelling::{folded, only};
use crate::vocabulary::USUAL_METHODS;

pub(crate) static RULE: Rule = Rule {
    name: "missing-method",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A name lacks the method that its benchmark measures.",
    details: "\
Its results would merge with those of the main export. In JavaScript this holds for
`benchmark.ndarray.js` and `benchmark.assign.js` if a file in `lib/` defines that method, and for any
member that the file's name gives and the timed code calls: `benchmark.copy_within.js` gives
`copyWithin`. It also holds for a name without facets that times one member, in a file where most
names have the member that they time. In C it holds if the timed code calls the method's function, such as `c_daxpy_ndarray`.
The rule is quiet where the word is a facet, as for `::ndarray` inputs, where the name has another
method, and on `main`. The fix is unsafe. There is none if the code does not use the method.",
    example: Example {
        file: "benchmark/benchmark.ndarray.js",
        wrong: "bench( format( '%s:len=%d', pkg, len ), f );",
        right: "bench( format( '%s:ndarray:len=%d', pkg, len ), f );",
    },
};

/// How many of a file's names are asked about its habit.
const MOST_COMPARED: usize = 64;

pub(super) fn check(cx: &mut Context) {
    if cx.parsed.word(Role::Method).is_some() || readings::script_in_native_file(cx).is_some() {
        return;
    }
    let is_facet = |method: &&str| {
        cx.parsed.words(Role::Facet).any(|(word, _)| folded(word) == folded(method))
    };
    let Some(method) =
        expected(cx).filter(|method| !is_facet(method) && !cx.name.may_hide_components())
    else {
        return;
    };
    if readings::lost_delimiter(cx).is_some() {
        return;
    }
    let is_unused =
        cx.file.is(Language::JavaScript) && cx.code.is_known() && !cx.code.reaches(method);
    match cx.code.timed().filter(|_| is_unused) {
        Some(timed) => {
            let related =
                cx.pointer(timed.function.span.trimmed(cx.file.document.text()), "the timed code");
            let message = format!(
                "this file is named for the method `{method}`, but its code does not use that; time `{method}` and add `:{method}`, or rename the file"
            );
            cx.report(cx.name.whole(), message).relate([related]);
        }
        None => {
            let added = Reshape::new(cx.parsed).add_method(method);
            cx.report(
                cx.name.whole(),
                format!(
                    "this benchmark measures the method `{method}`; add `:{method}` to its name"
                ),
            )
            .unsafe_fix(format!("Add `:{method}`"), added);
        }
    }
}

/// The method that the name should have.
fn expected<'c>(cx: &Context<'c, '_>) -> Option<&'c str> {
    let place = &cx.description.place;
    match (cx.file.document.language(), &place.parts[..]) {
        (Language::C, _) => readings::timed_method(cx).map(|(method, _)| method),
        (Language::JavaScript, [part])
            if USUAL_METHODS.contains(&&**part)
                && cx.facet(part).is_none()
                && cx.package.defines(part) =>
        {
            Some(part)
        }
        (Language::JavaScript, _) => {
            let mut members = cx.code.measured().map(|member| &*member.text);
            let is_named = |member: &&str| {
                *member != "main" && place.names(member) && cx.code.is_called(member)
            };
            members.find(is_named).or_else(|| like_the_others(cx))
        }
        _ => None,
    }
}

/// The one member that the benchmark measures, if it has no facet to say what it does, and most of
/// the file's other names have as their method the member that they measure.
fn like_the_others<'p>(cx: &Context<'_, 'p>) -> Option<&'p str> {
    let is_bare = cx.facets().all(|(word, _)| word == "native")
        && !cx.code.calls().iter().any(|call| call.is_export);
    let member = only(cx.code.measured().map(|member| &*member.text)).filter(|_| is_bare)?;
    let has_own_method = |(index, name): &(usize, &Template)| {
        let code = cx.package.describe((cx.id.0, *index)).code;
        name.parsed.word(Role::Method).is_some_and(|(method, _)| code.times(method))
    };
    let names = cx.file.names().iter().enumerate().take(MOST_COMPARED);
    (2 * names.clone().filter(has_own_method).count() > names.count() && cx.package.defines(member))
        .then_some(member)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn adds_the_method() {
        file("benchmark/benchmark.assign.native.js", &call("::native:len=1"))
            .exporting(&["assign"])
            .reports_names(&RULE, &["†::native:assign:len=1"]);
    }

    #[test]
    fn a_member_that_the_file_is_named_for() {
        let timing = |rest, code| {
            format!(
                "var Box = require( './../lib' );\nbench( pkg+'{rest}', function ( b ) {{ var x = new Box(); b.tic(); {code}; b.toc(); }} );"
            )
        };
        for (word, code, right) in [
            ("of", "Box.of( 1 )", ":of:len=5"),
            ("copy_within", "x.copyWithin( 1 )", ":copyWithin:len=5"),
        ] {
            file(&format!("benchmark/benchmark.{word}.js"), &timing(":len=5", code))
                .reports(&RULE, &[format!("†{}", timing(right, code))]);
        }
        file("benchmark/benchmark.module.main.js", &timing(":len=5", "x.main()")).is_clean();
        file("benchmark/benchmark.of.js", &timing(":len=5", "Box( other.of( 1 ) )")).is_clean();
    }

    #[test]
    fn a_file_whose_other_names_have_their_members() {
        let source = |mode| {
            [(":mean", "mean"), (":median", "median"), (mode, "mode")]
                .map(|(rest, member)| timing(rest, &format!("y = sin.{member}")))
                .concat()
        };
        file("benchmark/a.js", &source(":k=1"))
            .exporting(&["mode"])
            .reports(&RULE, &[format!("†{}", source(":mode:k=1"))]);
    }

    #[test]
    fn c_code_that_times_the_function_of_a_method() {
        let case = |name| {
            file("benchmark/c/a.c", &c_timing(name, "c_sin_ndarray( x )")).exporting(&["ndarray"])
        };
        case("sin")
            .reports(&RULE, &[format!("†{}", c_timing("sin:ndarray", "c_sin_ndarray( x )"))]);
        file("benchmark/c/a.c", &c_timing("sin", "stdlib_base_sin( x )")).is_clean();
    }

    #[test]
    fn a_name_is_not_bent_to_a_file_whose_code_was_copied() {
        let source = timing(":len=5", "sin( x )");
        file("benchmark/benchmark.ndarray.js", &source)
            .exporting(&["ndarray"])
            .reports_unfixable(&RULE);
    }

    #[test]
    fn ndarray_may_be_a_kind_of_input() {
        file("benchmark/benchmark.ndarray.js", &call("::ndarray:len=1"))
            .exporting(&["ndarray"])
            .is_clean();
        file("benchmark/benchmark.ndarray.js", &call(":len=1")).is_clean();
    }
}
