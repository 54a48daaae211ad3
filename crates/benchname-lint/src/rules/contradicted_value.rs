use benchname_source::{Change, Edit};

use super::prelude::*;
use crate::spelling::folded;
use crate::vocabulary::{DTYPES, ORDERS};

pub(crate) static RULE: Rule = Rule {
    name: "contradicted-value",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "The file's name or the benchmark's code contradicts the value of a parameter.",
    details: "\
The file is named for another data type or memory order. Or, in JavaScript, the name spells out a
data type, and the benchmark uses only another one. The rule is quiet on complex types
over buffers of floats, and on a file that is named for two types. It reports once, where the value
is written. There is an unsafe fix if only names read the value.",
    example: Example {
        file: "benchmark/benchmark.float32.js",
        wrong: "bench( format( '%s:dtype=%s', pkg, 'float64' ), f );",
        right: "bench( format( '%s:dtype=%s', pkg, 'float32' ), f );",
    },
};

/// The value of a parameter, which is the same in all that the name prints.
struct Value {
    parameter: String,
    text: String,
    /// Its range in the name.
    range: Span,
    /// The literal that spells it.
    source: Option<Span>,
}

pub(super) fn check(cx: &mut Context) {
    let values = fixed_values(cx);
    for known in [DTYPES, ORDERS] {
        let values: Vec<_> = values.iter().filter(|it| known.contains(&&*it.text)).collect();
        let Some(&first) =
            values.first().filter(|first| values.iter().all(|it| it.text == first.text))
        else {
            continue;
        };
        let differs = |right: &&str| {
            *right != first.text
                && ![*right, &first.text].iter().any(|it| it.starts_with("complex"))
        };
        let named = only(known.iter().copied().filter(|it| is_named_for(&cx.file.name(), it)));
        let (right, cause) = match named {
            Some(right) => (Some(right), "this file is named for"),
            None if known == DTYPES => (used_type(cx, first), "the benchmark uses only"),
            None => continue,
        };
        // Another parameter may take the right value from a list.
        let is_printed =
            |right: &&str| cx.name.expansions.iter().any(|it| it.text.contains(*right));
        if let Some(right) = right.filter(differs).filter(|it| !is_printed(it)) {
            values.into_iter().for_each(|value| report(cx, value, cause, right));
        }
    }
}

fn report(cx: &mut Context, value: &Value, cause: &str, right: &str) {
    let Value { parameter, text, range, source } = value;
    let span = source.unwrap_or_else(|| cx.name.locate(*range));
    let change = match source {
        _ if cx.name.spelling(*range).is_some() => {
            Some(Revision::default().replace(*range, right).into())
        }
        Some(source) => Some(Change::of_holes(vec![Edit::new(*source, right)])),
        None => None,
    };
    let finding =
        cx.report_at(span, format!("the name says `{parameter}={text}`, but {cause} `{right}`"));
    if let Some(change) = change {
        finding.unsafe_fix(format!("Write `{right}`"), change);
    }
}

fn fixed_values(cx: &Context) -> Vec<Value> {
    let Some(first) = cx.name.expansions.first().filter(|_| cx.parsed.pairs().next().is_some())
    else {
        return Vec::new();
    };
    let printed = benchname_grammar::parse(&first.text);
    let values = cx.parsed.pairs().zip(printed.pairs()).filter_map(|(written, pair)| {
        let (range, value) = (written.value?, pair.value?);
        let (parameter, text) = (&first.text[pair.word], &first.text[value]);
        let is_of_interest = DTYPES.contains(&text) || ORDERS.contains(&text);
        let is_fixed = || cx.text(range) == text || cx.name.values_of(parameter).len() == 1;
        let source = cx.name.spelling(range).or_else(|| first.spelling(value));
        (is_of_interest && is_fixed()).then(|| Value {
            parameter: parameter.to_owned(),
            text: text.to_owned(),
            range,
            source,
        })
    });
    values.collect()
}

/// The one distinct item.
fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|it| it == *first))
}

/// Whether `file` has `value` as a word, or as two: `columnmajor`, `column_major`.
fn is_named_for(file: &str, value: &str) -> bool {
    let words: Vec<_> = file.split(['.', '_', '-']).collect();
    words.contains(&&*folded(value)) || words.windows(2).any(|it| it.join("-") == value)
}

/// The data type that a word of code stands for: `'int8'` or `Int8Array`.
fn type_of(word: &str) -> Option<&'static str> {
    let stem = match word.strip_suffix("Array").unwrap_or(word) {
        "Uint8Clamped" => "uint8c",
        "Boolean" if word != "Boolean" => "bool",
        stem => stem,
    };
    DTYPES.iter().copied().find(|it| it.eq_ignore_ascii_case(stem))
}

/// The one data type that the benchmark's code names, if its name alone has `value`.
fn used_type(cx: &Context, value: &Value) -> Option<&'static str> {
    value.source.filter(|&it| {
        cx.file.is(Language::JavaScript) && cx.name.expression.covers(it) && value.text != "generic"
    })?;
    only(cx.name.benchmark.as_ref()?.words.iter().filter_map(|word| type_of(&word.text)))
        .filter(|&it| it != "generic")
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn timing(rest: &str, setup: &str) -> String {
        format!(
            "bench( pkg+'{rest}', function ( b ) {{ var x = {setup}; b.tic(); f( x ); b.toc(); }} );"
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
        case("x = zeros( order );\n").reports_unfixable(&RULE);
    }

    #[test]
    fn a_type_from_an_object() {
        file(
            "benchmark/a.int8.js",
            "var o = { 'dtype': '«int16»' }; x = o.dtype;\nbench( pkg+':dtype='+o.dtype, f );",
        )
        .reports(&RULE, &[""; 0]);
    }

    #[test]
    fn the_code_uses_another_type() {
        let setup = "new Float32Array( 10 )";
        file("benchmark/a.js", &timing(":dtype=«float64»", setup))
            .reports(&RULE, &[format!("†{}", timing(":dtype=float32", setup))]);
    }

    #[test]
    fn no_contradiction() {
        file("benchmark/a.js", &timing(":dtype=complex64,len=5", "new Float32Array( 10 )"))
            .is_clean();
        file("benchmark/a.js", &timing(":dtype=int8", "cast( new Float32Array( 1 ), 'int8' )"))
            .is_clean();
        file("benchmark/a.float32_int8.js", &call(":dtype=float64")).is_clean();
        file("benchmark/a.float32.js", &call(":xtype=float64,ytype=float32")).is_clean();
    }
}
