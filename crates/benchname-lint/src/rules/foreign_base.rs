use std::path::Path;

use super::prelude::*;
use crate::spelling::{folded, is_typo};

pub(crate) static RULE: Rule = Rule {
    name: "foreign-base",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "The base is not the name of this package.",
    details: "\
A copied file kept its `NAME`: the base is a sibling package's name, alone or after that of the
parent folder, as `gamma-cdf` in `gamma/logcdf`. A base that is contained in the package's own name,
as `tan` in `tanh`, is reported only if the timed C code calls this package's function and no
function of that name. Also reported are `TODO`, a misspelling of the package's name, and that name
twice. The fix is unsafe.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"#define NAME "cos"
printf( "# c::%s\n", NAME );"##,
        right: r##"#define NAME "sin"
printf( "# c::%s\n", NAME );"##,
    },
};

pub(super) fn check(cx: &mut Context) {
    let around = cx.package.surroundings;
    let subject = cx.parsed.word(if cx.library().is_some() { Role::Facet } else { Role::Base });
    let Some((base, range)) = subject else { return };
    if let Some(first) = doubled(cx, range) {
        cx.report(range, "the package's name stands here twice")
            .unsafe_fix("Write it once", Revision::default().remove(first));
        return;
    }
    if base.contains(HOLE) || cx.name.is_package(range) {
        return;
    }
    let name_of = |folder: Option<&Path>| Some(folder?.file_name()?.to_str()?.to_owned());
    let (Some(own), Some(parent)) =
        (name_of(around.folder()), name_of(around.folder().and_then(Path::parent)))
    else {
        return;
    };
    // C spells `is-nan` as `is_nan`.
    let plain = base.replace('_', "-");
    let scope = around.name().and_then(|name| name.strip_suffix(&own).map(str::to_owned));
    let prefixes =
        [String::new(), format!("{parent}-"), format!("{parent}/")].into_iter().chain(scope);
    let is_sibling = |name: &str| {
        !name.contains(['/', '\\', '.']) && !name.is_empty() && around.has_sibling(name)
    };
    let cause = |name: &str| match name {
        _ if folded(name) == folded(&own) => None,
        "TODO" => Some("a placeholder"),
        _ if own.contains(name) => {
            times_own_function(cx, &own, name).then_some("not what is timed")
        }
        _ if format!("{parent}-{own}").contains(&plain) => None,
        _ if is_sibling(name) => Some("a sibling package"),
        // A library's function of that name would be called somewhere in the file.
        _ => (is_typo(name, &own)
            && cx.file.document.text().matches(base).count() == 1
            && !is_variant(name, &own))
        .then_some("a misspelling"),
    };
    let found = prefixes
        .into_iter()
        .find_map(|prefix| Some((cause(plain.strip_prefix(&prefix)?)?, prefix.len())));
    let Some((cause, prefix)) = found else { return };
    let own = if base.contains('_') { own.replace('-', "_") } else { own };
    let right = format!("{}{own}", &base[..prefix]);
    cx.report(range, format!("`{base}` is {cause}; this package is `{right}`"))
        .unsafe_fix(format!("Write `{right}`"), Revision::default().replace(range, &right));
}

/// Whether two names differ only at their ends, as `ellipe` and `ellipk`, or `gamma` and `gammaf`.
fn is_variant(a: &str, b: &str) -> bool {
    let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    same + 1 >= a.chars().count().max(b.chars().count())
}

/// The first half of the `base`, if each half is the package's name.
fn doubled(cx: &Context, base: Span) -> Option<Span> {
    let middle = base.start + base.len() / 2;
    let halves = [Span::new(base.start, middle), Span::new(middle, base.end)];
    let is_package = |half: Span| {
        cx.name.is_package(half)
            || cx.name.holes(half).any(|(range, hole)| range == half && hole.kind.is_package())
    };
    halves.into_iter().all(is_package).then_some(halves[0])
}

/// Whether the timed C code calls the function of the package `own`, and none called `other`.
fn times_own_function(cx: &Context, own: &str, other: &str) -> bool {
    let is = |function: &str, name: &str| {
        function
            .strip_suffix(&name.replace('-', "_"))
            .is_some_and(|it| it.is_empty() || it.ends_with('_'))
    };
    let timed = cx.timed().filter(|_| cx.file.is(Language::C));
    timed.is_some_and(|timed| {
        timed.calls.iter().map(|call| &call.callee.text).any(|it| is(it, own))
            && !timed
                .calls
                .iter()
                .map(|call| &call.callee.text)
                .any(|it| is(it, other) && !is(it, own))
    })
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    fn source(name: &str) -> String {
        format!("print('# python::{name}')")
    }

    #[test]
    fn every_spelling_of_a_sibling() {
        for (wrong, right) in [
            ("scipy::«cos»", "scipy::sin"),
            ("«special-cos»", "special-sin"),
            ("«@stdlib/special/cos»", "@stdlib/special/sin"),
        ] {
            file("benchmark/a.py", &source(wrong)).reports(&RULE, &[format!("†{}", source(right))]);
        }
    }

    #[test]
    fn a_part_of_its_own_name_over_its_own_function() {
        let source = |name, function| {
            format!(
                "void f() {{ puts( \"# c::{name}\" ); t = tic(); for ( ;; ) {{ {function}( x ); }} tic(); }}"
            )
        };
        for function in ["sin", "stdlib_base_sin"] {
            file("benchmark/a.c", &source("«si»", function))
                .reports(&RULE, &[format!("†{}", source("sin", function))]);
        }
        file("benchmark/a.c", &source("si", "si")).is_clean();
        file("benchmark/a.c", &source("si", "fsi")).is_clean();
    }

    #[test]
    fn a_placeholder_and_the_name_twice() {
        file("benchmark/a.py", &source("«TODO»")).reports(&RULE, &[format!("†{}", source("sin"))]);
        js("bench( format( «pkg+'%s»::a', pkg ), f );").reports_names(&RULE, &["†::a"]);
    }

    #[test]
    fn a_part_of_its_own_name_or_no_package() {
        for name in ["si", "sin", "poch"] {
            file("benchmark/a.py", &source(name)).is_clean();
        }
    }
}
