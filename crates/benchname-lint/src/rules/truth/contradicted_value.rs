use crate::resolver::Dispute;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "contradicted-value",
    group: Group::Truth,
    level: Level::Warning,
    summary: "The timed code or the file's name contradicts the value of a parameter.",
    details: "\
The results would be filed under a case that was not measured. The code's value is the option that
the timed call gets under that key, its argument for the parameter of that name in `lib/`, or the data
type or order of its arrays. The unsafe fix writes the value that the code and the file's name agree
on, where it is defined. There is none if they disagree, or if the code ignores a sweep.",
    example: Example {
        file: "benchmark/benchmark.float32.js",
        wrong: "bench( format( '%s:dtype=%s', pkg, 'float64' ), f );",
        right: "bench( format( '%s:dtype=%s', pkg, 'float32' ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        let Mistake::Values(disputes) = mistake else { continue };
        let (parameter, dispute, _) =
            disputes.iter().find(|(_, d, _)| !d.has_fix()).unwrap_or(&disputes[0]);
        let mut message =
            cx.explain(dispute, |value| format!("`{parameter}={}`", value.unwrap_or_default()));
        let others = disputes.iter().filter(|(other, ..)| other != parameter);
        let others: Vec<_> = others.map(|(other, ..)| format!("`{other}`")).collect();
        if !others.is_empty() {
            message += &format!(" (see also {})", others.join(" and "));
        }
        let fix = fix(cx, &disputes);
        let finding = cx.report_dispute(span, dispute, message);
        if let Some((title, change)) = fix {
            finding.unsafe_fix(title, change);
        }
    }
}

/// The fix for all values at once. A value that comes from a list or an object is a hole in the
/// name, and is edited in its literal.
fn fix(cx: &Context, disputes: &[(&str, Dispute, Option<Span>)]) -> Option<(String, Change)> {
    let (mut revision, mut edits, mut values) = (Revision::default(), Vec::new(), Vec::new());
    for (_, dispute, literal) in disputes {
        let (right, written) = (dispute.right()?, cx.text(dispute.range));
        let bare = written.trim_matches(['[', ']', '"']);
        let start = dispute.range.start + written.find(bare)?;
        revision = revision.replace(Span::new(start, start + bare.len()), right);
        edits.push(literal.map(|literal| Edit::new(literal, right)));
        values.push(format!("`{right}`"));
    }
    values.dedup();
    edits.dedup();
    let has_hole = disputes.iter().any(|(_, dispute, _)| cx.text(dispute.range).contains(HOLE));
    let change = if has_hole {
        Change::of_holes(edits.into_iter().collect::<Option<_>>()?)
    } else {
        revision.into()
    };
    Some((format!("Write {}", values.join(", ")), change))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn with_input(rest: &str, input: &str) -> String {
        format!(
            "var f = require( './../lib' );
            bench( pkg+'{rest}', function ( b ) {{ var x = {input}; b.tic(); f( x ); b.toc(); }} );"
        )
    }

    #[test]
    fn an_order_is_reported_once_where_it_is_written() {
        let source = |order, rest| {
            format!(
                "var order = '{order}';\n{rest}bench( pkg+'::a:xorder='+order, f );\nbench( pkg+'::b:xorder='+order, f );"
            )
        };
        let case = |rest| {
            file("benchmark/a_columnmajor.js", &source("«row-major»", rest))
                .beside("benchmark/a_rowmajor.js", &source("row-major", ""))
        };
        case("").reports(&RULE, &[format!("†{}", source("column-major", ""))]);
        let read = "x = zeros( order );\n";
        case(read).reports(&RULE, &[format!("†{}", source("column-major", read))]);
    }

    #[test]
    fn all_values_of_a_name_have_one_finding_and_one_fix() {
        let source =
            |a, b| timing(&format!(":order(A)={a},order(B)={b}"), "sin( 'column-major', A, B )");
        file("benchmark/a.js", &source("«row-major»", "row-major"))
            .taking("order, A, B")
            .reports(&RULE, &[format!("†{}", source("column-major", "column-major"))]);
    }

    #[test]
    fn no_fix_bends_the_name_where_the_other_witnesses_disagree() {
        let source =
            timing(":trans(A)=«false»,trans(B)=true", "sin( 'transpose', 'transpose', A, B )");
        let case = file("benchmark/benchmark_nta_tb.js", &source);
        case.reports_unfixable(&RULE);
        assert_eq!(
            case.messages(),
            [
                "the name and the file's path have `trans(A)=false`, but the timed code has `trans(A)=true`; correct the code"
            ]
        );
        let source = timing(":order=«row-major»", "sin( 'row-major', A )");
        file("benchmark/benchmark_column_major.js", &source).reports_unfixable(&RULE);
    }

    #[test]
    fn a_copy_needs_other_code_too() {
        let source = timing(":order(A)=«row-major»", "sin( A, N, 1 )");
        let case = file("benchmark/a_ca.js", &source).beside("benchmark/a_ra.js", &source);
        case.reports_unfixable(&RULE);
        assert!(case.messages()[0].contains("the name and line 2 of `benchmark/a_ra.js` have"));
    }

    #[test]
    fn the_code_uses_another_type() {
        let setup = "new Float32Array( 10 )";
        file("benchmark/a.js", &with_input(":dtype=«float64»", setup))
            .reports(&RULE, &[format!("†{}", with_input(":dtype=float32", setup))]);
    }

    #[test]
    fn an_argument_or_an_option_has_the_key() {
        for (wrong, right, call) in [
            (":norm=«one»", ":norm=max", "sin( 'one', 'max' )"),
            (":k=«1»", ":k=-1", "sin( 1, 1, -1 )"),
            (":copy=«true»", ":copy=false", "sin( x, { copy: false } )"),
            (":dims=«[0]»", ":dims=[1]", "sin( x, { dims: [ 1 ] } )"),
            (":scale=«\"max\"»", ":scale=\"min\"", "sin( x, { scale: 'min' } )"),
            (":limit=«1»", ":limit=2", "f = sin( { limit: 2 } ); f()"),
        ] {
            let case = |rest| file("benchmark/a.js", &timing(rest, call)).taking("x, norm, k");
            case(wrong).reports(&RULE, &[format!("†{}", timing(right, call))]);
            case(right).is_clean();
        }
    }

    #[test]
    fn values_of_different_kinds_are_not_compared() {
        for (rest, argument) in [
            (":order=descending", "-1"),
            (":order=descending", "'desc'"),
            (":order=ascending", "'row-major'"),
            (":order=<default>", "'up'"),
            (":order=comma", "','"),
            (":order=0.33", "1/3"),
        ] {
            file("benchmark/a.js", &timing(rest, &format!("sin( {argument} )")))
                .taking("order")
                .is_clean();
        }
    }

    #[test]
    fn the_code_ignores_a_sweep() {
        let case = js(&sweep("", "10", "'%s:k=«%d»', pkg, N")).taking("k");
        case.reports_unfixable(&RULE);
        assert!(case.messages()[0].contains("for every value of the sweep"));
    }

    #[test]
    fn a_twin_agrees_with_the_name() {
        let native =
            timing("::native:mode=«wrap»", "sin( 'clamp' )").replace("lib", "lib/native.js");
        let twin = timing(":mode=wrap", "sin( 'wrap' )");
        let case = file("benchmark/a.native.js", &native.replace("'clamp'", "{ mode: 'clamp' }"));
        case.beside("benchmark/a.js", &twin).reports_unfixable(&RULE);
    }

    #[test]
    fn no_contradiction() {
        file("benchmark/a.js", &with_input(":dtype=complex64,len=5", "new Float32Array( 10 )"))
            .is_clean();
        file("benchmark/a.js", &with_input(":dtype=int8", "cast( new Float32Array( 1 ), 'int8' )"))
            .is_clean();
        file("benchmark/a.float32_int8.js", &call(":dtype=float64")).is_clean();
        file("benchmark/a.float32.js", &call(":xtype=float64,ytype=float32")).is_clean();
    }
}
