use super::prelude::*;
use crate::description::{Kind, Parameter};
use crate::spelling::only;

pub(crate) static RULE: Rule = Rule {
    name: "contradicted-value",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "The file's name or the benchmark's code contradicts the value of a parameter.",
    details: "\
The file is named for another data type, memory order or transposition. Or the timed call gets
another one, or another `uplo` or `side`. Or a JavaScript benchmark uses only another type or order.
The rule is quiet on complex types over buffers of floats, and on a file that is named for two
types. It reports all such values of a name at once, where the first is written. The unsafe fix
writes what the other witnesses agree on, also in a variable that the code reads. There is none if
they disagree with each other.",
    example: Example {
        file: "benchmark/benchmark.float32.js",
        wrong: "bench( format( '%s:dtype=%s', pkg, 'float64' ), f );",
        right: "bench( format( '%s:dtype=%s', pkg, 'float32' ), f );",
    },
};

/// What the witnesses say about one parameter, at least one of them against the name.
struct Dispute<'c, 'p> {
    parameter: &'c Parameter<'p>,
    value: &'p str,
    /// The literal that spells the value.
    source: Option<Span>,
    /// The value that the file is named for.
    file: Option<&'static str>,
    /// The value that the code has, apart from that literal, and where.
    code: Option<(&'static str, Span)>,
}

pub(super) fn check(cx: &mut Context) {
    let parameters = cx.description.parameters.iter();
    let disputes: Vec<_> = parameters.filter_map(|parameter| dispute(cx, parameter)).collect();
    let Some(first) = disputes.first() else { return };
    let listed = |value: &dyn Fn(&Dispute<'_, '_>) -> Option<String>| {
        let pairs = disputes
            .iter()
            .filter_map(|dispute| Some(format!("{}={}", dispute.parameter.name, value(dispute)?)));
        pairs.collect::<Vec<_>>().join(",")
    };
    let name = listed(&|dispute| Some(dispute.value.to_owned()));
    let file = listed(&|dispute| dispute.file.map(str::to_owned));
    let code = listed(&|dispute| dispute.code.map(|(value, _)| value.to_owned()));
    let edits: Option<Vec<_>> = disputes
        .iter()
        .map(|dispute| Some(Edit::new(dispute.source?, dispute.agreed()?)))
        .collect();
    // Where only the name spells the value, a copy's code still does what the original's does.
    let is_only_in_name = first.source.is_none_or(|source| cx.name.expression.covers(source));
    let original = cx.package.copy_of(cx.id).filter(|_| code.is_empty() && is_only_in_name);
    let original = original.map(|original| cx.point_to(original, "the same name and code"));
    let message = match &original {
        Some((place, _)) => format!(
            "this file is named for `{file}`, but it has the code and the name of {place}, with `{name}`; change both"
        ),
        _ if file == name => format!(
            "the name and the file say `{name}`, but the code has `{code}`; correct the code"
        ),
        _ if code == name => format!(
            "this file is named for `{file}`, but the name and the code have `{name}`; change both, or rename the file"
        ),
        _ if file == code => format!(
            "the name says `{name}`, but the file's name and the code say `{file}`; write that"
        ),
        _ if code.is_empty() => format!(
            "the name says `{name}`, but this file is named for `{file}`; write that, or rename the file"
        ),
        _ if file.is_empty() => format!(
            "the name says `{name}`, but the code has `{code}`; write that, or correct the code"
        ),
        _ => format!(
            "the name says `{name}`, the file's name says `{file}`, and the code has `{code}`; make them agree"
        ),
    };
    let mut related: Vec<_> = disputes
        .iter()
        .filter_map(|dispute| dispute.code)
        .map(|(value, span)| cx.pointer(span, format!("the code has `{value}`")))
        .collect();
    related.dedup_by_key(|place| place.span);
    let span = first.source.unwrap_or_else(|| cx.name.locate(first.parameter.value));
    let finding =
        cx.report_at(span, message).relate(related).relate(original.map(|(_, place)| place));
    if let Some(mut edits) = edits {
        edits.dedup();
        let mut values: Vec<_> = edits.iter().map(|edit| format!("`{}`", edit.text)).collect();
        values.dedup();
        finding.unsafe_fix(format!("Write {}", values.join(", ")), Change::of_holes(edits));
    }
}

impl Dispute<'_, '_> {
    /// The value that the file's name and the code agree on, as far as they say one.
    fn agreed(&self) -> Option<&'static str> {
        only(self.file.into_iter().chain(self.code.map(|(value, _)| value)))
    }
}

fn dispute<'c, 'p>(cx: &Context<'c, 'p>, parameter: &'c Parameter<'p>) -> Option<Dispute<'c, 'p>> {
    let (value, first) = (parameter.fixed_value()?, cx.name.expansions.first()?);
    let kind = kind_of(parameter)?;
    let source =
        cx.name.spelling(parameter.value).or_else(|| first.spelling(first.value(parameter.name)?));
    let counts = |other: &str| {
        // In `xtype=int8,ytype=int16`, a witness that has one type speaks of just one of the two.
        let is_of_another =
            |rival: &Parameter| rival.name != parameter.name && rival.values.contains(&Some(other));
        let is_buffer = [other, value].iter().any(|dtype| dtype.starts_with("complex"));
        let is_for_all = parameter.name.ends_with(')');
        other == value
            || (!is_buffer && (is_for_all || !cx.description.parameters.iter().any(is_of_another)))
    };
    let file = cx.description.place.value(parameter.name, kind).filter(|other| counts(other));
    let code = in_code(cx, parameter, kind, source).filter(|(other, _)| counts(other));
    let is_disputed =
        file.into_iter().chain(code.map(|(other, _)| other)).any(|other| other != value);
    is_disputed.then_some(Dispute { parameter, value, source, file, code })
}

/// The kind of a parameter's fixed value, if the other witnesses can speak of it.
fn kind_of(parameter: &Parameter) -> Option<Kind> {
    let value = parameter.fixed_value()?;
    let by_name = Kind::of_parameter(parameter.name).filter(|kind| kind.values().contains(&value));
    by_name
        .or(Kind::of_value(value))
        .filter(|kind| !matches!(kind, Kind::Number | Kind::List | Kind::Boolean))
}

/// The value that the code has for `parameter`. `None` if the code reads the name's own `source`,
/// since an edit of that changes both.
fn in_code(
    cx: &Context,
    parameter: &Parameter,
    kind: Kind,
    source: Option<Span>,
) -> Option<(&'static str, Span)> {
    let value = parameter.fixed_value()?;
    let mut arguments = cx.code.calls().iter().map(|call| kind.values_in(&call.arguments));
    let arguments = arguments.find(|arguments| !arguments.is_empty()).unwrap_or_default();
    let found = if matches!(kind, Kind::DataType | Kind::Order) {
        let mentions = [arguments.clone(), kind.values_in(cx.code.words())].concat();
        let own: Vec<_> = mentions.iter().copied().filter(|&(other, _)| other == value).collect();
        let single = |mentions: &[(&'static str, Span)]| {
            let typed = mentions.iter().copied().filter(|&(other, _)| other != "generic");
            only(typed.clone().map(|(other, _)| other)).and(typed.clone().next())
        };
        match own[..] {
            // A plain array needs no data type, so the one in the code may be that of a source.
            [] if value == "generic" => None,
            [] => single(&arguments).or_else(|| single(&mentions)),
            _ if own.iter().any(|&(_, span)| Some(span) == source) => None,
            [first, ..] => Some(first),
        }
    } else {
        // The first flag of a kind is for the first matrix, and so on.
        let peers: Vec<_> =
            cx.description.parameters.iter().filter(|peer| kind_of(peer) == Some(kind)).collect();
        let position = peers.iter().position(|peer| peer.name == parameter.name)?;
        arguments.get(position).copied().filter(|_| peers.len() == arguments.len())
    };
    found.filter(|&(_, span)| Some(span) != source)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn with_input(rest: &str, input: &str) -> String {
        format!(
            "bench( pkg+'{rest}', function ( b ) {{ var x = {input}; b.tic(); f( x ); b.toc(); }} );"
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
                "the name and the file say `trans(A)=false`, but the code has `trans(A)=true`; correct the code"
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
        assert!(
            case.messages()[0]
                .contains("has the code and the name of line 2 of `benchmark/a_ra.js`")
        );
    }

    #[test]
    fn the_code_uses_another_type() {
        let setup = "new Float32Array( 10 )";
        file("benchmark/a.js", &with_input(":dtype=«float64»", setup))
            .reports(&RULE, &[format!("†{}", with_input(":dtype=float32", setup))]);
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
