use benchname_source::Template;
use rustc_hash::FxHashMap;

use crate::finding::Related;
use crate::package::{NameId, Package};

use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-name",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: false,
    summary: "Two benchmarks of a package print the same name.",
    details: "\
Their results merge. Across files both are reported, and within one the later. An unknown `len`
or `size` counts as equal to another unknown one; a name with any other unknown value is never
reported. The rule is quiet on two branches of one `if`, and on a collision that another rule's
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
    let (package, this) = (cx.package, cx.id);
    let twins = package.twins.get_or_init(|| twins(package));
    let Some(twins) = key(cx.name).and_then(|key| twins.get(&key)) else { return };
    let name_at = |id| package.name(id);
    let collides = |&other: &(usize, usize)| {
        let is_one_site = || name_at(other).site == cx.name.site && cx.parsed.text().contains(HOLE);
        let is_apart = other.0 == this.0
            && (other.1 >= this.1
                || !name_at(other)
                    .expansions
                    .iter()
                    .any(|a| cx.name.expansions.iter().any(|b| a.runs_with(b)))
                || is_one_site());
        !is_apart && !cx.is_explained(other)
    };
    let Some(other) =
        twins.iter().copied().take(MOST_TWINS).find(collides).filter(|_| !cx.is_explained(this))
    else {
        return;
    };

    let file = &package.files[other.0];
    let span = name_at(other).origin();
    let line = package.lines(other.0).line(span.start) + 1;
    let message = match package.surroundings.folder().and_then(|it| file.path.strip_prefix(it).ok())
    {
        Some(path) if other.0 != this.0 => format!(
            "line {line} of `{}` prints this name too, so their results merge",
            path.display()
        ),
        _ => format!("line {line} prints this name too, so their results merge"),
    };
    let related = Related {
        file: other.0,
        path: file.path.clone(),
        span,
        message: "the same name".to_owned(),
    };
    cx.report_at(cx.name.origin(), message).related = Some(related);
}

fn twins(package: &Package) -> FxHashMap<String, Vec<NameId>> {
    let mut twins = FxHashMap::<_, Vec<_>>::default();
    for (at, name) in package.names().filter(|(at, name)| package.files[at.0].is_well_formed(name))
    {
        if let Some(key) = key(name) {
            twins.entry(key).or_default().push(at);
        }
    }
    twins.retain(|_, places| places.len() > 1);
    twins
}

/// What two names share if they are sure to collide.
fn key(name: &Template) -> Option<String> {
    let text = name.parsed.text();
    let mut key = text.to_owned();
    for pair in name.parsed.pairs() {
        let value = pair.value.filter(|&value| text[value].contains(HOLE));
        match (&text[pair.word], value) {
            (_, None) => {}
            ("len" | "size", Some(value)) if text[value].chars().eq([HOLE]) => {}
            // A shape that is written out in terms of the length goes with the length.
            ("shape", Some(value))
                if name.holes(value).all(|(_, it)| it.label.split('/').next() == Some("len")) =>
            {
                key += &name.render(value);
            }
            _ => return None,
        }
    }
    (!name.may_hide_components()).then_some(key)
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
