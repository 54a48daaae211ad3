use benchname_grammar::CaseWord;
use benchname_source::Insertion;

use crate::model::{ProposedFix, Severity};
use crate::package::NameId;
use crate::rules::prelude::*;
use crate::witnesses::Description;

pub(crate) static RULE: Rule = Rule {
    name: "unmatched-name",
    group: Group::Consistency,
    level: Level::Warning,
    summary: "A name almost lines up with one of the package's JavaScript names.",
    details: "\
Their results can't be compared: a word has another role or spelling, a delimiter is lost, a parameter
is missing, or the two sweep over different values. A `*.native.js` file is held to its twin, and other
languages to JavaScript, unless more of them agree with each other. The unsafe fix writes what the
counterpart has, with its argument. Outside JavaScript, a missing parameter is only a hint.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "# c::sin:size=%d\n", len );"##,
        right: r##"printf( "# c::sin:len=%d\n", len );"##,
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        match mistake {
            Mistake::LostDelimiter { gap, delimiter, word } => {
                let message = format!(
                    "`{word}` has become part of the base, so the name lines up with no other; write `{delimiter}` before it"
                );
                shared::write(cx.report_at(span, message), gap, delimiter);
            }
            Mistake::Slip { other, own, right, arguments } => {
                report_slip(cx, other, [own, right], arguments)
            }
            Mistake::OtherSweep { other, arguments } => report_sweep(cx, span, other, arguments),
            Mistake::MissingParameters { other, missing, is_certain } => {
                report_missing(cx, span, other, &missing, is_certain);
            }
            Mistake::NotInTwin(twin) => {
                let file =
                    cx.short_path(twin).map_or("its twin".to_owned(), |path| format!("`{path}`"));
                let message = format!(
                    "{file} has no such name without `native`, so this result has nothing to line up with; use one of its names, or add this case to it"
                );
                let (_, related) = cx.point_to((twin, 0), "the names of the twin");
                cx.report_at(span, message).relate([related]);
            }
            _ => {}
        }
    }
}

fn report_slip(
    cx: &mut Context,
    other: NameId,
    [own, right]: [CaseWord; 2],
    arguments: Vec<String>,
) {
    let reshape = Reshape::new(cx.parsed);
    let change = match right.role {
        role if role == own.role => reshape.replace(own.range, right.text),
        Role::Method => reshape.into_method(own.range),
        _ => reshape.into_facets(&[own.range]),
    };
    let (place, related) = cx.point_to(other, "its counterpart");
    let message = format!(
        "{place} has `{right}` where this has `{own}`, so their results don't line up; write `{right}`"
    );
    let with_argument = sweep_fixes(cx, other, arguments).unwrap_or_default();
    let finding = cx.report(own.range, message).relate([related]);
    finding.fixes.extend(with_argument);
    finding.unsafe_fix(format!("Write `{right}`"), change);
}

fn report_sweep(cx: &mut Context, span: Span, other: NameId, arguments: Vec<String>) {
    let (place, related) = cx.point_to(other, "its counterpart");
    let (own, theirs) = (start_of_sweep(cx), start_of_sweep(&cx.resolver.describe(other)));
    let message = format!(
        "{place} sweeps {theirs} and this sweeps {own}, so their results don't line up; print the same quantity in both"
    );
    let fixes = sweep_fixes(cx, other, arguments).unwrap_or_default();
    cx.report_at(span, message).relate([related]).fixes.extend(fixes);
}

fn start_of_sweep(name: &Description) -> String {
    let Some((parameter, values)) = name.sweep() else { return String::new() };
    format!("`{}` over {}, {}, …", parameter.name, values[0], values[1])
}

/// For each of `arguments`, a fix that sweeps it under the parameter that `other` sweeps.
fn sweep_fixes(cx: &Context, other: NameId, arguments: Vec<String>) -> Option<Vec<ProposedFix>> {
    let (own, right) = (cx.sweep()?.0, cx.resolver.describe(other).sweep()?.0.name);
    let fixes = arguments.into_iter().map(|code| {
        let title = format!("Write `{right}` with `{code}`");
        let change =
            Change::filling(Revision::default().replace(own.word, right), vec![(own.value, code)]);
        ProposedFix::new(title, false, vec![(cx.id.1, change)])
    });
    Some(fixes.collect())
}

fn report_missing(cx: &mut Context, span: Span, other: NameId, missing: &[&str], is_certain: bool) {
    let (place, related) = cx.point_to(other, "its counterpart");
    let (change, has_twin) = (like_twin(cx, &cx.resolver.describe(other)), cx.path.twin.is_some());
    let missing = format!("`{}`", missing.join("` and `"));
    let message =
        format!("{place} also has {missing}, so their results don't line up; add {missing}");
    let finding = cx.report_at(span, message).relate([related]);
    if !has_twin {
        finding.severity = Severity::Hint;
    } else if is_certain {
        finding.unsafe_fix(format!("Add {missing}, as the twin has it"), change);
    }
}

/// Adds each parameter that only `twin` has, in its place there and with its arguments.
fn like_twin(cx: &Context, twin: &Description) -> Change {
    let mut insertions: Vec<(usize, Vec<Insertion>)> = Vec::new();
    let mut previous = None;
    for theirs in &twin.parameters {
        if let Some(own) = cx.parameter(theirs.name) {
            previous = Some(own);
            continue;
        }
        let (offset, before, after) = match (previous, cx.parameters.first()) {
            (Some(previous), _) => (previous.value.end, ",", ""),
            (None, Some(first)) => (first.word.start, "", ","),
            (None, None) if insertions.is_empty() => (cx.name.whole().end, ":", ""),
            (None, None) => (cx.name.whole().end, ",", ""),
        };
        let (mut parts, mut text, mut at) =
            (Vec::new(), format!("{before}{}=", theirs.name), theirs.value.start);
        for operand in twin.name.operands() {
            let Some(code) = twin.name.argument(operand) else { continue };
            if operand.start < at || operand.end > theirs.value.end {
                continue;
            }
            let is_integer = twin.source(twin.name.locate(operand)) == "%d";
            let code = twin.source(code).to_owned();
            text += twin.text(Span::new(at, operand.start));
            parts.push(Insertion::Text(std::mem::take(&mut text)));
            parts.push(if is_integer { Insertion::Integer(code) } else { Insertion::Value(code) });
            at = operand.end;
        }
        text = text + twin.text(Span::new(at, theirs.value.end)) + after;
        parts.extend((!text.is_empty()).then_some(Insertion::Text(text)));
        match insertions.last_mut() {
            Some((same, earlier)) if *same == offset => earlier.extend(parts),
            _ => insertions.push((offset, parts)),
        }
    }
    Change::inserting(insertions)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const SCRIPT: &str = "benchmark/benchmark.js";
    const NATIVE: &str = "benchmark/benchmark.native.js";

    fn c(rest: &str) -> String {
        format!("printf( \"# c::sin{rest}\\n\", n );")
    }

    fn script(rest: &str) -> String {
        format!("x.ndarray; bench( format( '%s{rest}', pkg, n ), f );\n")
    }

    fn beside(own: &str, model: &str) -> Fixture {
        file("benchmark/c/a.c", &c(own)).beside(SCRIPT, &script(model))
    }

    fn sweep(name: &str) -> String {
        format!("for ( N = 10; N < 9999; N *= 10 ) bench( format( '%s{name} ), f );\n")
    }

    #[test]
    fn each_kind_of_slip() {
        beside("‹::→:›«ndarray»:len=%d", ":ndarray:len=%d").has_unsafe_fix(&RULE);
        beside("‹:→::›«square»:size=%d", "::square:size=%d").has_unsafe_fix(&RULE);
        beside(":«ndaray→ndarray»:len=%d", ":ndarray:len=%d").has_unsafe_fix(&RULE);
        beside(":«N→len»=%d", ":len=%d").has_unsafe_fix(&RULE);
        let native = file(NATIVE, &script("::native:«size→len»=%d"));
        native.beside(SCRIPT, &script(":len=%d")).has_unsafe_fix(&RULE);
    }

    #[test]
    fn javascript_may_be_the_odd_one_out() {
        let python = "print('# python::sin:len=%d' % n)";
        beside(":len=%d", ":N=%d").beside("benchmark/a.py", python).is_clean();
        let odd = file(SCRIPT, &script(":«N→len»=%d")).beside("benchmark/c/a.c", &c(":len=%d"));
        odd.beside("benchmark/a.py", python).has_unsafe_fix(&RULE);
    }

    #[test]
    fn sweeps_that_disagree() {
        let model = sweep(":size=%d', pkg, N*N");
        for rest in [":size=%d', pkg, «N→N*N»", ":«len→size»=%d', pkg, ‹N→N*N›"] {
            let native = file(NATIVE, &sweep(&format!("::native{rest}")));
            native.beside(SCRIPT, &model).has_unsafe_fix(&RULE);
            let ndarray =
                file("benchmark/benchmark.ndarray.js", &sweep(&format!(":ndarray{rest}")));
            ndarray.beside(SCRIPT, &model).has_unsafe_fix(&RULE);
        }
    }

    #[test]
    fn a_native_name_that_its_twin_lacks() {
        let twin = sweep(":dtype=%s,len=%d', pkg, 'int8', N");
        let case = |name| file(NATIVE, &sweep(name)).beside(SCRIPT, &twin);
        case("::native:‹→dtype=%s,›len=%d', pkg, ‹→'int8', ›N").has_unsafe_fix(&RULE);
        case("::native,other:k=%d', pkg, N").has_no_fix(&RULE);
        file(NATIVE, "t = 'int8'; bench( pkg+'::native:k=1'‹→+',dtype='+t›, f );")
            .beside(SCRIPT, "t = 'int8'; bench( pkg+':k=1,dtype='+t, f );")
            .has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_lost_or_wrong_delimiter() {
        beside("‹→:›ndarray:len=%d", ":ndarray:len=%d").has_unsafe_fix(&RULE);
        file(SCRIPT, &script("‹.→:›ndarray:len=%d")).exporting(&["ndarray"]).has_unsafe_fix(&RULE);
        let named_for_it = file("benchmark/benchmark.ndarray.js", &script("ndarray:len=%d"));
        assert_eq!(named_for_it.exporting(&["ndarray"]).rules(), [RULE.name]);
        file("benchmark/a.py", "print('# python::«scipysin→scipy::sin»')").has_unsafe_fix(&RULE);
    }

    #[test]
    fn other_cases_are_no_slip() {
        assert_eq!(beside(":len=%d", ":len=%d,dtype=int8").messages(), [""; 0]);
        beside("::2d:len=%d", "::3d:len=%d").is_clean();
        beside(":cdf:len=%d", ":len=%d").is_clean();
        beside(":len=%d,mode=wrap", ":len=%d,dtype=int8").is_clean();
        let both = file("benchmark/c/a.c", &(c(":size=%d") + &c(":len=%d")));
        both.beside(SCRIPT, &script(":len=%d")).is_clean();
    }
}
