pub(super) mod sizes;
pub(super) mod swap;

use super::prelude::*;
use crate::description::{Kind, Parameter};

pub(crate) static RULE: Rule = Rule {
    name: "wrong-argument",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A parameter is filled with the wrong argument.",
    details: "\
The value is of the wrong kind, as in `dtype=10` or `len=float64`. Or two arguments belong to each
other's parameter, as their variables' names, the shape or the package's other names show. Or, in
JavaScript and C, a `len` or `size` is not what the benchmark is given, nor a multiple or the `numel`
of that: the loop's counter, the number of iterations, or `N` where the input is `N` by `N`. The rule
is quiet about sizes where the benchmark is given nothing. The unsafe fixes swap the arguments, or
write what the benchmark is given.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:xorder=%s,xtype=%s', pkg, 'int8', 'row-major' ), f );",
        right: "bench( format( '%s:xorder=%s,xtype=%s', pkg, 'row-major', 'int8' ), f );",
    },
};

pub(super) fn check(cx: &mut Context) {
    if let Some(pair @ [a, b]) = swap::find(cx) {
        let (Some((first, a_code)), Some((second, b_code))) = (a.argument, b.argument) else {
            return;
        };
        let message = format!(
            "`{}` gets `{a_code}` and `{}` gets `{b_code}`, which is the wrong way round; swap them",
            a.name, b.name
        );
        let fix = swap::fix(cx, pair);
        cx.report_at(first.hull(second), message).fixes.extend(fix);
        return;
    }
    for parameter in &cx.description.parameters {
        let name = parameter.name;
        if let Some((value, has, needs)) = wrong_value(parameter, parameter) {
            let span = parameter.argument.map_or(cx.name.locate(parameter.value), |(span, _)| span);
            let (has, needs) = (has.noun(), needs.noun());
            cx.report_at(
                span,
                format!(
                    "`{name}` takes {needs}, but `{value}` is {has}; give it {needs}, or rename it"
                ),
            );
        } else if let Some((span, code)) = parameter.argument {
            check_size(cx, parameter, span, code);
        }
    }
}

fn check_size<'p>(cx: &mut Context<'_, 'p>, parameter: &Parameter<'p>, span: Span, code: &str) {
    let name = parameter.name;
    let (message, sizes) = if let Some(given) =
        sizes::side(cx, parameter).filter(|_| name == "size")
    {
        let square = sizes::squared(code);
        (
            format!(
                "`size` is the number of elements, and the input is `{code}` by `{code}`; write `{square}`"
            ),
            vec![(given, square)],
        )
    } else if sizes::is_not_given(cx, parameter, parameter) {
        let sizes = sizes::candidates(cx, parameter);
        let Some((given, right)) = sizes.first() else { return };
        (
            format!(
                "`{name}` is filled with `{code}`, but the benchmark is given `{}`; write `{right}`",
                given.argument.text
            ),
            sizes,
        )
    } else {
        return;
    };
    let given = cx.pointer(sizes[0].0.argument.span, "what the benchmark is given");
    let finding = cx.report_at(span, message).relate([given]);
    for (_, size) in sizes {
        finding
            .unsafe_fix(format!("Write `{size}`"), Change::of_holes(vec![Edit::new(span, size)]));
    }
}

/// A value of `fed` that `parameter` can't take, with its kind and the kind that is needed.
pub(super) fn wrong_value<'p>(
    parameter: &Parameter,
    fed: &Parameter<'p>,
) -> Option<(&'p str, Kind, Kind)> {
    let needs = Kind::of_parameter(parameter.name)?;
    fed.values.iter().flatten().find_map(|&value| {
        let has = Kind::of_value(value)?;
        let is_wrong = match (needs, has) {
            // A list may have one element, and a polynomial has an order too.
            (Kind::List, Kind::Number) => false,
            (Kind::Order, Kind::Number) => parameter.name != "order",
            (Kind::Number | Kind::List | Kind::DataType | Kind::Order, _) => has != needs,
            _ => matches!(has, Kind::DataType | Kind::Order),
        };
        is_wrong.then_some((value, has, needs))
    })
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    /// A sweep over `len`, whose benchmark is made by `create( given )` with the `parameters`.
    fn sweep(parameters: &str, given: &str, name: &str) -> String {
        format!(
            "function create( {parameters} ) {{ x = zeros( M*M ); return function ( b ) {{ b.tic(); f( x ); b.toc(); }}; }}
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
    fn other_names_show_the_order_of_two_arguments() {
        let name = |facet, arguments| {
            format!("bench( format( '%s::{facet}:rows=%d,cols=%d', pkg, {arguments} ), f );\n")
        };
        let others = name("a", "M, N") + &name("b", "M, N");
        js(&(name("c", "«N, M»") + &others))
            .reports(&RULE, &[format!("†{}{others}", name("c", "M, N"))]);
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
