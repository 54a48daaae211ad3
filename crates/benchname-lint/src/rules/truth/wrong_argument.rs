use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "wrong-argument",
    group: Group::Truth,
    level: Level::Warning,
    summary: "A parameter is filled with the wrong argument.",
    details: "\
The name prints another value than the benchmark uses: two arguments have changed places, a value is
of the wrong kind, or a size is the loop's counter, the number of iterations or one side of a matrix.
The unsafe fix swaps the arguments, or writes what the benchmark is given.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:xorder=%s,xtype=%s', pkg, 'int8', 'row-major' ), f );",
        right: "bench( format( '%s:xorder=%s,xtype=%s', pkg, 'row-major', 'int8' ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        match mistake {
            Mistake::Swapped(pair) => {
                let Some([a, b]) = shared::arguments_of(cx, pair) else { continue };
                let fix = shared::swap(cx, pair);
                let message = format!("`{a}` and `{b}` are in each other's place; swap them");
                cx.report_at(span, message).fixes.extend(fix);
            }
            Mistake::WrongKind { parameter, value, has, needs } => {
                let (has, needs) = (has.noun(), needs.noun());
                cx.report_at(
                    span,
                    format!("`{parameter}` takes {needs}, but `{value}` is {has}; give it {needs}, or rename it"),
                );
            }
            Mistake::WrongArgument { parameter, range, right, evidence } => {
                let (code, first) = (cx.source(span), &right[0]);
                let message = format!(
                    "`{parameter}` is filled with `{code}`, but the benchmark measures `{first}`; write that"
                );
                let evidence = cx.pointer(evidence, "what the benchmark gets");
                let finding = cx.report_at(span, message).relate([evidence]);
                for code in right {
                    let title = format!("Write `{code}`");
                    finding.unsafe_fix(
                        title,
                        Change::filling(Revision::default(), vec![(range, code)]),
                    );
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    /// A sweep over `len`, whose benchmark is made by `create( given )` with the `parameters`.
    fn sweep(parameters: &str, given: &str, name: &str) -> String {
        format!(
            "var f = require( './../lib' );
            function create( {parameters} ) {{ var x = new Int8Array( M*M ); return function ( b ) {{ b.tic(); f( x ); b.toc(); }}; }}
            for ( i = 1; i <= 3; i++ ) {{ len = Math.pow( 10, i ); sh = [ len/2, 2 ]; t1 = 'int8'; t2 = 'int16';
            bench( format( {name} ), create( {given} ) ); }}"
        )
    }

    #[track_caller]
    fn fixes(parameters: &str, given: &str, wrong: &str, right: &str) {
        js(&sweep(parameters, given, wrong))
            .reports(&RULE, &[format!("†{}", sweep(parameters, given, right))]);
        js(&sweep(parameters, given, right)).is_clean();
    }

    #[test]
    fn a_value_of_the_wrong_kind() {
        named(":dtype=«10»").reports_unfixable(&RULE);
        named(":xorder=«generic»").reports_unfixable(&RULE);
        named(":order=2,size=small,dims=1").is_clean();
    }

    #[test]
    fn arguments_that_belong_to_each_other() {
        fixes(
            "n, shape",
            "len, sh",
            "'%s:ndims=%d,len=%d', pkg, «len, sh.length»",
            "'%s:ndims=%d,len=%d', pkg, sh.length, len",
        );
        fixes(
            "xtype, ytype, n",
            "t1, t2, len",
            "'%s:xtype=%s,ytype=%s,len=%d', pkg, «t2, t1», len",
            "'%s:xtype=%s,ytype=%s,len=%d', pkg, t1, t2, len",
        );
    }

    #[test]
    fn a_twin_shows_the_order_of_two_arguments() {
        let name = |facet, arguments| {
            format!(
                "M = 2; N = 3; bench( format( '%s{facet}:rows=%d,cols=%d', pkg, {arguments} ), f );"
            )
        };
        file("benchmark/a.native.js", &name("::native", "«N, M»"))
            .beside("benchmark/a.js", &name("", "M, N"))
            .reports(&RULE, &[format!("†{}", name("::native", "M, N"))]);
    }

    #[test]
    fn the_package_belongs_in_the_base() {
        let source = |specifier, arguments| {
            let name = format!("format( '%s:len={specifier}', {arguments} )");
            format!(
                "var pkg = require( './../package.json' ).name;\nfor ( n = 1; n < 4; n++ ) bench( {name}, f );"
            )
        };
        for specifier in ["%s", "%d"] {
            let case = file("benchmark/a.js", &source(specifier, "n, pkg"));
            assert_eq!(case.messages().len(), 1);
            assert_eq!(case.fixed(true), source(specifier, "pkg, n"));
        }
    }

    #[test]
    fn the_timed_call_gets_another_input() {
        let source = |name| crate::testing::sweep("", "n", name);
        js(&source("'%s:nrows=%d', pkg, «i»"))
            .taking("nrows")
            .reports(&RULE, &[format!("†{}", source("'%s:nrows=%d', pkg, N"))]);
    }

    #[test]
    fn a_size_that_the_benchmark_is_not_given() {
        fixes("n", "len", "'%s:len=%d', pkg, «i»", "'%s:len=%d', pkg, len");
        fixes("M", "len", "'%s:size=%d', pkg, «len»", "'%s:size=%d', pkg, len*len");
        js(&sweep("", "", "'%s:len=%d', pkg, i")).is_clean();
        js(&sweep("x, k", "ones( len ), 3", "'%s:len=%d', pkg, len")).is_clean();
        js(&sweep("n", "len", "'%s:size=%d', pkg, 2*len")).is_clean();
    }

    #[test]
    fn the_number_of_iterations_is_no_size() {
        let source = |size| {
            format!(
                "double run( int n, int len ) {{ t = tic(); for ( i = 0; i < n; i++ ) {{ f( len ); }} return tic() - t; }}
                int main() {{ for ( int len = 10; len < 999; len *= 10 ) {{ int iter = 1000 / len;
                printf( \"# c::a:len=%d\\n\", {size} ); run( iter, len ); }} }}"
            )
        };
        file("a.c", &source("«iter»")).reports(&RULE, &[format!("†{}", source("len"))]);
    }
}
