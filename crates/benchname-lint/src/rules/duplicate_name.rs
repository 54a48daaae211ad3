use benchname_source::Template;
use rustc_hash::FxHashMap;

use super::{
    foreign_base, method_as_facet, missing_method, missing_native_facet, stray_native_facet,
    unused_method,
};
use crate::context::{FileContext, is_sound};
use crate::{Package, Related};

use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-name",
    group: Group::Package,
    level: Level::Warning,
    summary: "Two benchmarks of a package print the same name.",
    details: "\
Their results merge. Across files both are reported, and within one the later. An unknown `len`
or `size` counts as equal to another unknown one; a name with any other unknown value is never
reported. The rule is quiet on two branches of one `if`, and on a collision that another rule's
finding explains.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::2d', pkg ), f );
bench( format( '%s::2d', pkg ), g );",
        right: "",
    },
    check,
};

/// For each name that several print, the indices of their files and of themselves there.
pub(crate) type Twins = FxHashMap<String, Vec<(usize, usize)>>;

/// Rules whose fix gives the name that was meant, and so ends the collision.
static EXPLAINING: [&Rule; 6] = [
    &foreign_base::RULE,
    &method_as_facet::RULE,
    &missing_method::RULE,
    &missing_native_facet::RULE,
    &stray_native_facet::RULE,
    &unused_method::RULE,
];

/// How many twins of a name are looked at.
const MOST_TWINS: usize = 16;

fn check(cx: &mut Context) {
    let (package, this) = (cx.package, (cx.shared.index, cx.index));
    let twins = package.twins.get_or_init(|| twins(package));
    let Some(twins) = key(cx.name).and_then(|key| twins.get(&key)) else { return };
    let name_at =
        |(file, index): (usize, usize)| &package.files[file].document.facts().names[index];
    let is_explained = |(file, index)| {
        let shared = FileContext::new(package, file, cx.settings);
        let mut other = Context::new(&shared, index);
        EXPLAINING.iter().for_each(|rule| other.run(rule));
        !other.findings.is_empty()
    };
    let collides = |&other: &(usize, usize)| {
        let is_one_site = || name_at(other).site == cx.name.site && cx.parsed.text().contains(HOLE);
        let is_apart = other.0 == this.0
            && (other.1 >= this.1 || name_at(other).excludes(cx.name) || is_one_site());
        !is_apart && !is_explained(other)
    };
    let Some(other) =
        twins.iter().copied().take(MOST_TWINS).find(collides).filter(|_| !is_explained(this))
    else {
        return;
    };

    let file = &package.files[other.0];
    let span = name_at(other).origin();
    let line = FileContext::new(package, other.0, cx.settings).lines().line(span.start) + 1;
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

fn twins(package: &Package) -> Twins {
    let mut twins = Twins::default();
    for (at, name) in package.names().filter(|(at, name)| is_sound(name, &package.files[at.0])) {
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
}
