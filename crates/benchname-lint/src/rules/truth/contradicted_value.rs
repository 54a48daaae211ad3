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
    let title = format!("Write {}", values.join(", "));
    if disputes.iter().any(|(_, dispute, _)| cx.text(dispute.range).contains(HOLE)) {
        return Some((title, Change::of_holes(edits.into_iter().collect::<Option<_>>()?)));
    }
    Some((title, revision.into()))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn an_order_is_reported_once_where_it_is_written() {
        let names = "bench( pkg+'::a:xorder='+order, f );\nbench( pkg+'::b:xorder='+order, f );";
        for reader in ["", "x = zeros( order );\n"] {
            let own = format!("var order = '«row-major→column-major»';\n{reader}{names}");
            file("benchmark/a_columnmajor.js", &own)
                .beside("benchmark/a_rowmajor.js", &format!("var order = 'row-major';\n{names}"))
                .has_unsafe_fix(&RULE);
        }
    }

    #[test]
    fn all_values_of_a_name_have_one_finding_and_one_fix() {
        let rest = ":order(A)=«row-major→column-major»,order(B)=‹row→column›-major";
        timed(rest, "sin( 'column-major', A, B )").taking("order, A, B").has_unsafe_fix(&RULE);
    }

    #[test]
    fn no_fix_bends_the_name_where_the_other_witnesses_disagree() {
        let source = timing(":trans(A)=«false»,trans(B)=true", "sin( 'transpose', 'transpose' )");
        let case = file("benchmark/benchmark_nta_tb.js", &source);
        case.has_no_fix(&RULE);
        let message = "the name and the file's path have `trans(A)=false`, but the timed code has `trans(A)=true`; correct the code";
        assert_eq!(case.messages(), [message]);
        let source = timing(":order=«row-major»", "sin( 'row-major', A )");
        file("benchmark/benchmark_column_major.js", &source).has_no_fix(&RULE);
    }

    #[test]
    fn a_copy_needs_other_code_too() {
        let source = timing(":order(A)=«row-major»", "sin( A, N, 1 )");
        let case = file("benchmark/a_ca.js", &source).beside("benchmark/a_ra.js", &source);
        case.has_no_fix(&RULE);
        assert!(case.messages()[0].contains("the name and line 2 of `benchmark/a_ra.js` have"));
    }

    #[test]
    fn an_array_an_argument_or_an_option_has_another_value() {
        for (rest, call) in [
            (":dtype=«float64→float32»", "sin( new Float32Array( 10 ) )"),
            (":norm=«one→max»", "sin( 'one', 'max' )"),
            (":k=«1→-1»", "sin( 1, 1, -1 )"),
            (":copy=«true→false»", "sin( x, { copy: false } )"),
            (":dims=«[0]→[1]»", "sin( x, { dims: [ 1 ] } )"),
            (":scale=«\"max\"→\"min\"»", "sin( x, { scale: 'min' } )"),
            (":limit=«1→2»", "f = sin( { limit: 2 } ); f()"),
        ] {
            timed(rest, call).taking("x, norm, k").has_unsafe_fix(&RULE);
        }
    }

    #[test]
    fn values_of_different_kinds_are_not_compared() {
        timed(":order=descending", "sin( -1 )").taking("order").is_clean();
        timed(":order=descending", "sin( 'desc' )").taking("order").is_clean();
        timed(":order=ascending", "sin( 'row-major' )").taking("order").is_clean();
        timed(":order=<default>", "sin( 'up' )").taking("order").is_clean();
        timed(":order=comma", "sin( ',' )").taking("order").is_clean();
        timed(":order=0.33", "sin( 1/3 )").taking("order").is_clean();
    }

    #[test]
    fn the_code_ignores_a_sweep() {
        let case = js(&sweep("", "10", "'%s:k=«%d»', pkg, N")).taking("k");
        case.has_no_fix(&RULE);
        assert!(case.messages()[0].contains("ignores the sweep"));
    }

    #[test]
    fn a_twin_agrees_with_the_name() {
        let native = timing("::native:mode=«wrap»", "sin( { mode: 'clamp' } )");
        let case = file("benchmark/a.native.js", &native.replace("lib", "lib/native.js"));
        case.beside("benchmark/a.js", &timing(":mode=wrap", "sin( 'wrap' )")).has_no_fix(&RULE);
    }

    #[test]
    fn no_contradiction() {
        timed(":dtype=complex64,len=5", "sin( new Float32Array( 10 ) )").is_clean();
        timed(":dtype=int8", "sin( cast( new Float32Array( 1 ), 'int8' ) )").is_clean();
        file("benchmark/a.float32_int8.js", &call(":dtype=float64")).is_clean();
        file("benchmark/a.float32.js", &call(":xtype=float64,ytype=float32")).is_clean();
    }
}
