use benchname_source::{Change, Expansion};
use rustc_hash::FxHashMap;

use crate::cases::NameId;
use crate::package::Package;

use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-name",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: false,
    summary: "Two benchmarks of a package print the same name.",
    details: "\
Their results merge. Names are compared with their values, so a fixed `len=10` collides with a
sweep that reaches 10. Across files both are reported, and within one the later. One site collides
with itself if a loop gives its timed code different inputs under one name; the unsafe fix adds the
loop's `len` or `size`. A name with an unknown value is never
reported. Both names have to run: the rule is quiet if one
depends on a condition that the other does not. It is also quiet on a collision that another rule's
finding explains, unless that rule is off or the finding is suppressed.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::2d', pkg ), f );
bench( format( '%s::2d', pkg ), g );",
        right: "",
    },
};

/// How many twins of a name are looked at.
const MOST_TWINS: usize = 16;

pub(super) fn check(cx: &mut Context) {
    if let Some((other, expansion)) = twin(cx).filter(|_| !cx.is_explained(cx.id)) {
        let (place, related) = cx.point_to(other, "the same name");
        // Two ways to one site are told apart by the outermost call in which they differ.
        let theirs = cx.package.name(other).callers.iter().rev();
        let own_call =
            cx.name.callers.iter().rev().zip(theirs).find(|(a, b)| a != b && other.0 == cx.id.0);
        let message =
            format!("{place} prints `{}` too, so their results merge", expansion.printed());
        cx.report_at(own_call.map_or(cx.name.origin(), |it| *it.0), message).related =
            Some(related);
    } else if let Some(expansion) =
        cx.name.expansions.iter().find(|it| it.has_several_inputs && it.is_known())
    {
        if cx.is_explained(cx.id) {
            return;
        }
        let parameters: Vec<_> = cx.parsed.words(Role::Parameter).map(|it| it.0).collect();
        let message = format!(
            "a loop prints `{}` for different inputs, so their results merge",
            expansion.printed()
        );
        let finding = cx.report_at(cx.name.origin(), message);
        for (variable, parameter) in [("len", "len"), ("size", "size"), ("N", "len"), ("n", "len")]
        {
            if !parameters.contains(&parameter) {
                let text = format!("{}{parameter}=", if parameters.is_empty() { ':' } else { ',' });
                finding.unsafe_fix(
                    format!("Add `{variable}` as the parameter `{parameter}`"),
                    Change::appending(text, variable.to_owned()),
                );
            }
        }
    }
}

/// Another name that prints what this one prints, and what that is.
fn twin<'p>(cx: &Context<'_, 'p>) -> Option<(NameId, &'p Expansion)> {
    let twins = cx.package.twins.get_or_init(|| twins(cx.package));
    cx.name.expansions.iter().find_map(|own| {
        let collides = |&&(other, theirs): &&(NameId, &Expansion)| {
            let both_run = if other.0 == cx.id.0 {
                other.1 < cx.id.1 && own.runs_with(theirs)
            } else {
                own.is_certain() && theirs.is_certain()
            };
            both_run && own.is_known() && !cx.is_explained(other)
        };
        Some((twins.get(&*own.text)?.iter().take(MOST_TWINS).find(collides)?.0, own))
    })
}

fn twins<'p>(package: &Package<'p>) -> FxHashMap<&'p str, Vec<(NameId, &'p Expansion)>> {
    let mut twins = FxHashMap::<_, Vec<_>>::default();
    for (id, name) in package.names() {
        let file = &package.files[id.0];
        if file.is_well_formed(name) && file.document.facts().limit.is_none() {
            for expansion in name.expansions.iter().filter(|expansion| expansion.is_known()) {
                twins.entry(&*expansion.text).or_default().push((id, expansion));
            }
        }
    }
    twins.retain(|_, places| places.len() > 1);
    twins
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const FIRST: &str = "benchmark/benchmark.js";

    fn sized(value: &str) -> String {
        format!("bench( pkg+':len='+{value}, f );\n")
    }

    #[test]
    fn in_one_file_the_later_is_reported() {
        js("bench( pkg, f );\nbench( «pkg», g );").reports_unfixable(&RULE);
        file("a.py", "def f(s):\n    print('# python::a' + s)\nf(':b')\nf(':c')\n«f(':b')»")
            .reports_unfixable(&RULE);
    }

    #[test]
    fn an_unknown_length_equals_only_an_unknown_one() {
        file(FIRST, &sized("n")).beside("benchmark/b.js", &sized("m")).reports_unfixable(&RULE);
        file(FIRST, &sized("n")).beside("benchmark/b.js", &sized("10")).is_clean();
        js(&"bench( pkg+':dtype='+dt, f );\n".repeat(2)).is_clean();
    }

    #[test]
    fn a_sweep_reaches_a_fixed_size() {
        let sweep = format!("for ( n = 10; n <= 100; n *= 10 ) {}", sized("n"));
        let case = |size| file(FIRST, &sized(size)).beside("benchmark/b.js", &sweep);
        assert_eq!(
            case("100").messages(),
            ["line 1 of `benchmark/b.js` prints `{pkg}:len=100` too, so their results merge"]
        );
        case("1000").is_clean();
    }

    #[test]
    fn one_name_for_different_inputs() {
        let head = "var format = require( '@stdlib/string/format' );\n";
        let sweep = |name| {
            format!(
                "{head}for ( len = 10; len <= 100; len *= 10 ) {{ f = create( len ); bench( {name}, f ); }}"
            )
        };
        for (wrong, right) in [
            ("«pkg»", "format( '%s:len=%d', pkg, len )"),
            ("«pkg+':a=1'»", "pkg+':a=1'+',len='+len"),
            ("«format( '%s::a', pkg )»", "format( '%s::a:len=%d', pkg, len )"),
        ] {
            js(&sweep(wrong)).reports(&RULE, &[format!("†{}", sweep(right))]);
        }
        let c = |body| {
            format!(
                "double run( int n ) {{ return tic(); }}\nint main() {{ for ( int len = 10; len <= 100; len *= 10 ) for ( int i = 0; i < 3; i++ ) {{ {body} }} }}"
            )
        };
        file("a.c", &c(r##"«printf( "# c::%s\n", "a" )»; run( len );"##)).reports(
            &RULE,
            &[format!("†{}", c(r##"printf( "# c::%s:len=%d\n", "a", len ); run( len );"##))],
        );
        file("a.c", &c(r##"printf( "# c::a:len=%d\n", len ); run( i );"##)).is_clean();
    }

    #[test]
    fn only_one_of_them_runs() {
        js("if ( a ) { bench( pkg, f ); } else if ( b ) { bench( pkg, g ); } else { bench( pkg, h ); }").is_clean();
        let name = "print('# python::a')";
        let code = format!(
            "def f():\n    {name}\ndef main():\n    f()\nif new:\n    main()\nelse:\n    {name}"
        );
        file("a.py", &code).is_clean();
        js("for ( i = 0; i < 3; i++ ) { bench( pkg, f ); }").is_clean();
    }

    #[test]
    fn another_rule_explains_it() {
        file(FIRST, &sized("n")).beside("benchmark/benchmark.native.js", &sized("n")).is_clean();
    }

    #[test]
    fn a_finding_that_is_not_shown_explains_nothing() {
        let beside =
            |text: &str| file(FIRST, &sized("n")).beside("benchmark/benchmark.native.js", text);
        for level in ["off", "hint"] {
            let settings = format!("rules.missing-native-facet = '{level}'");
            beside(&sized("n")).settings(&settings).reports_unfixable(&RULE);
        }
        beside(&format!("// benchname-disable missing-native-facet\n{}", sized("n")))
            .reports_unfixable(&RULE);
    }
}
