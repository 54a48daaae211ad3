use benchname_source::{Flaw, FormatFlaw, ValueType};

use crate::resolver::swaps::wrong_value;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "format-arguments",
    group: Group::Grammar,
    level: Level::Error,
    summary: "A format string and its arguments disagree.",
    details: "\
The program throws, or prints another name than was meant. Each language's own rules apply. Where
there is one likely reading, there is an unsafe fix. Arguments that belong to each other's parameter
are swapped, and keep their specifiers.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:dtype=%d', pkg, 'float64' ), f );",
        right: "bench( format( '%s:dtype=%s', pkg, 'float64' ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    cx.report_flaws(|kind| match kind {
        FlawKind::Format(flaw) => Some(describe(flaw)),
        _ => None,
    });
    if cx.name.flaws.iter().any(is_wrong_type) {
        // Another specifier would only hide that the value does not belong to its parameter.
        let swap = shared::swap_if_misplaced(cx);
        if swap.is_some() || cx.parameters.iter().any(|fed| wrong_value(fed.name, fed).is_some()) {
            for finding in cx.findings.iter_mut().filter(|finding| finding.rule.name == RULE.name) {
                finding.fixes = Vec::from_iter(swap.clone());
            }
        }
    }
    if let Some((range, load)) = readings::whole_manifest(cx) {
        let message =
            "this is the whole `package.json`, which prints as `[object Object]`; take its `name`";
        let span = cx.name.argument(range).unwrap_or(cx.name.locate(range));
        let related = cx.pointer(load, "loaded here");
        let change = Change::of_holes(vec![Edit::new(Span::at(load.end), ".name")]);
        cx.report_at(span, message).relate([related]).unsafe_fix("Add `.name`", change);
    }
}

fn is_wrong_type(flaw: &Flaw) -> bool {
    matches!(flaw.kind, FlawKind::Format(FormatFlaw::WrongType { .. }))
}

fn miscount(specifiers: usize, arguments: usize) -> String {
    let [a, b] = [specifiers, arguments].map(|count| if count == 1 { "" } else { "s" });
    format!("the format string has {specifiers} specifier{a} but gets {arguments} argument{b}")
}

fn noun(value: &ValueType) -> &'static str {
    match value {
        ValueType::String => "a string",
        ValueType::Integer => "an integer",
        ValueType::Number => "a number",
        ValueType::Boolean => "a boolean",
    }
}

fn describe(flaw: &FormatFlaw) -> Wording {
    match flaw {
        FormatFlaw::UnknownSpecifier { specifier, replacement } => Wording::new(
            format!("`{specifier}` is not a valid specifier"),
            match replacement {
                Some(replacement) => format!("Use `{replacement}`"),
                None => format!("Print a literal `{}`", &specifier[..1]),
            },
        ),
        FormatFlaw::WrongType { specifier, needs, argument, has, replacement } => Wording::new(
            format!("`{specifier}` needs {}, but `{argument}` is {}", noun(needs), noun(has)),
            format!("Use `{replacement}`"),
        ),
        FormatFlaw::TooFewArguments { specifiers, arguments } => {
            Wording::new(miscount(*specifiers, *arguments), "Pass `pkg` first")
        }
        FormatFlaw::TooManyArguments { specifiers, arguments } => {
            Wording::new(miscount(*specifiers, *arguments), "Remove what is not printed")
        }
        FormatFlaw::SkippedArgument => Wording::new("no specifier takes this argument", ""),
        FormatFlaw::MixedNumbering => {
            Wording::new("some fields have a number and others have none", "")
        }
        FormatFlaw::TooManyItems { room, items } => Wording::new(
            format!("the format has room for {room} of the {items} items, so the line breaks here"),
            "Add the missing edit descriptors",
        ),
        FormatFlaw::MissingCall => Wording::new(
            "the harness fills in no specifiers; `format` is missing",
            "Wrap it in `format`",
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn too_few_or_too_many() {
        named(":len=«%d»").has_no_fix(&RULE);
        file("a.py", "print('# python::a:n={},m=«{}»'.format(n))").has_no_fix(&RULE);
        js("var pkg = p;\nbench( format( '%s:len=«%d»', ‹→pkg, ›len ), f );").has_unsafe_fix(&RULE);
        formatted("'%s', pkg‹, →›«len, n→»").has_unsafe_fix(&RULE);
        let fortran = "print '(A,A‹→,A,A›)', '# fortran::', name, «':len='», trim(tmp)";
        file("a.f", fortran).has_unsafe_fix(&RULE);
    }

    #[test]
    fn no_such_specifier_or_a_wrong_type() {
        formatted("'%s:len=«%z→%s»', pkg, len").has_unsafe_fix(&RULE);
        named(":load=5«%p→%%p»").has_unsafe_fix(&RULE);
        file("a.c", r##"printf( "# c::«%d→%s»\n", "sin" );"##).has_unsafe_fix(&RULE);
    }

    #[test]
    fn swapped_arguments_keep_their_specifiers() {
        formatted("'%s:dtype=%s,len=«%d»', pkg, ‹len, 'bool'→'bool', len›").has_unsafe_fix(&RULE);
        formatted("'%s:len=«%d»', pkg, 'bool'").has_no_fix(&RULE);
    }

    #[test]
    fn the_whole_manifest() {
        let head = "var pkg = require( './../package.json' )‹→.name›;";
        let case = |name| file("benchmark/a.js", &format!("{head}\nbench( {name}, f );"));
        case("«pkg»").has_unsafe_fix(&RULE);
        case("format( '%s::a', «pkg» )").has_unsafe_fix(&RULE);
        case("pkg.name").is_clean();
    }

    #[test]
    fn a_forgotten_format_call() {
        let source = "var format = require( '@stdlib/string/format' );
            bench( ‹→format( ›«'%s:len=%d'», pkg, len‹→ )›, f );";
        js(source).has_unsafe_fix(&RULE);
        js("bench( 'load:at=5%s', { skip: true }, f );").is_clean();
    }

    #[test]
    fn what_each_dialect_allows() {
        formatted("'%s:len=%d,load=5%', pkg, '10'").is_clean();
        formatted("'%2$s:len=%1$d', len, pkg").is_clean();
        formatted("'%s:a=%d,b=%d', pkg, ...rest").is_clean();
        formatted("'%s:a=%.*f', pkg, 2, x").is_clean();
        file("a.c", r##"printf( "# c::a:n=%zu,m=%" PRId64 "\n", n, m );"##).is_clean();
        file("a.py", "print('# python::a:n=%d,m=%d' % both)").is_clean();
        file("a.f", "print '(A,A,A,A)', '# fortran::', name").is_clean();
    }
}
