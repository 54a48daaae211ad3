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
                cx.report_at(span, format!("`{parameter}` takes {needs}, but `{value}` is {has}; give it {needs}, or rename it"));
            }
            Mistake::WrongArgument { parameter, range, right, evidence } => {
                let (code, first) = (cx.source(span), &right[0]);
                let message = format!(
                    "`{parameter}` is filled with `{code}`, but the benchmark measures `{first}`; write that"
                );
                let evidence = cx.pointer(evidence, "what the benchmark gets");
                let finding = cx.report_at(span, message).relate([evidence]);
                for code in right {
                    let change = Change::filling(Revision::default(), vec![(range, code.clone())]);
                    finding.unsafe_fix(format!("Write `{code}`"), change);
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
    fn case(parameters: &str, given: &str, name: &str) -> Fixture {
        js(&format!(
            "var f = require( './../lib' );
            function create( {parameters} ) {{ var x = new Int8Array( M*M ); return function ( b ) {{ b.tic(); f( x ); b.toc(); }}; }}
            for ( i = 1; i <= 3; i++ ) {{ len = Math.pow( 10, i ); sh = [ len/2, 2 ]; t1 = 'int8'; t2 = 'int16';
            bench( format( {name} ), create( {given} ) ); }}"
        ))
    }

    #[test]
    fn a_value_of_the_wrong_kind() {
        named(":dtype=«10»").has_no_fix(&RULE);
        named(":xorder=«generic»").has_no_fix(&RULE);
        named(":order=2,size=small,dims=1").is_clean();
    }

    #[test]
    fn arguments_that_belong_to_each_other() {
        let name = "'%s:ndims=%d,len=%d', pkg, «len, sh.length→sh.length, len»";
        case("n, shape", "len, sh", name).has_unsafe_fix(&RULE);
        let name = "'%s:xtype=%s,ytype=%s,len=%d', pkg, «t2, t1→t1, t2», len";
        case("xtype, ytype, n", "t1, t2, len", name).has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_twin_shows_the_order_of_two_arguments() {
        let twin = "M = 2; N = 3; bench( format( '%s:rows=%d,cols=%d', pkg, M, N ), f );";
        let own = twin.replace("%s", "%s::native").replace("M, N", "«N, M→M, N»");
        file("benchmark/a.native.js", &own).beside("benchmark/a.js", twin).has_unsafe_fix(&RULE);
    }

    #[test]
    fn the_package_belongs_in_the_base() {
        let source = "var pkg = require( './../package.json' ).name;
            for ( n = 1; n < 4; n++ ) bench( format( '%s:len=%d', n, pkg ), f );";
        for source in [source.to_owned(), source.replace("%d", "%s")] {
            let case = file("benchmark/a.js", &source);
            assert_eq!(case.messages().len(), 1);
            assert_eq!(case.fixed(true), source.replace("n, pkg", "pkg, n"));
        }
    }

    #[test]
    fn the_timed_call_gets_another_input() {
        js(&sweep("", "n", "'%s:nrows=%d', pkg, «i→N»")).taking("nrows").has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_size_that_the_benchmark_is_not_given() {
        case("n", "len", "'%s:len=%d', pkg, «i→len»").has_unsafe_fix(&RULE);
        case("M", "len", "'%s:size=%d', pkg, «len→len*len»").has_unsafe_fix(&RULE);
        case("", "", "'%s:len=%d', pkg, i").is_clean();
        case("x, k", "ones( len ), 3", "'%s:len=%d', pkg, len").is_clean();
        case("n", "len", "'%s:size=%d', pkg, 2*len").is_clean();
    }

    #[test]
    fn the_number_of_iterations_is_no_size() {
        let source = r##"
            double run( int n, int len ) { t = tic(); for ( i = 0; i < n; i++ ) { f( len ); } return tic() - t; }
            int main() { for ( int len = 10; len < 999; len *= 10 ) { int iter = 1000 / len;
            printf( "# c::a:len=%d\n", «iter→len» ); run( iter, len ); } }"##;
        file("a.c", source).has_unsafe_fix(&RULE);
    }
}
