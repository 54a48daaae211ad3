use super::prelude::*;
use crate::spelling::{folded, is_typo};

pub(crate) static RULE: Rule = Rule {
    name: "foreign-base",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "The base is not the name of this package.",
    details: "\
A copied file kept its `NAME`: the base is a sibling package's name, alone or after those of parent
folders, as `gamma-cdf` in `gamma/logcdf` and `random-poisson` in `random/base/logistic`. A base that
is contained in the package's own name, as `tan` in `tanh`, is reported only if the timed C code
calls this package's function and no function of that name. Also reported are `TODO`, a misspelling
of the package's name or of a parent folder's, and the package's name twice. The fix is unsafe.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"#define NAME "cos"
printf( "# c::%s\n", NAME );"##,
        right: r##"#define NAME "sin"
printf( "# c::%s\n", NAME );"##,
    },
};

pub(super) fn check(cx: &mut Context) {
    let subject = cx.parsed.word(if cx.library().is_some() { Role::Facet } else { Role::Base });
    let Some((base, range)) = subject else { return };
    if let Some(first) = doubled(cx, range) {
        cx.report(range, "the package's name is here twice; write it once")
            .unsafe_fix("Write it once", Revision::default().remove(first));
        return;
    }
    let is_written =
        !base.contains(HOLE) && !cx.name.is_package(range) && base.len() <= LONGEST_BASE;
    let Some(own) =
        cx.package.folder_name().filter(|own| is_written && folded(own) != folded(base))
    else {
        return;
    };
    let Some((cause, right)) = mistake(cx, base, own) else { return };
    cx.report(range, format!("`{base}` is {cause}; write `{right}`"))
        .unsafe_fix(format!("Write `{right}`"), Revision::default().replace(range, &right));
}

/// No package has a longer name.
const LONGEST_BASE: usize = 256;
const SEPARATORS: [char; 3] = ['-', '_', '/'];

/// What is wrong with `base` in the package `own`, and the base that is meant.
fn mistake(cx: &Context, base: &str, own: &str) -> Option<(&'static str, String)> {
    let folders = cx
        .package
        .surroundings
        .folder()?
        .ancestors()
        .skip(1)
        .filter_map(|folder| folder.file_name()?.to_str());
    let parents: Vec<_> = folders
        .take_while(|&folder| folder != "node_modules")
        .flat_map(|folder| folder.split('-'))
        .collect();
    // C spells `is-nan` as `is_nan`.
    let spelled = if base.contains('_') { own.replace('-', "_") } else { own.to_owned() };
    let starts = [0].into_iter().chain(base.match_indices(SEPARATORS).map(|(at, _)| at + 1));
    let readings =
        starts.map_while(|start| Some((start, with_parents_corrected(&base[..start], &parents)?)));
    let readings: Vec<_> = readings.collect();
    if let Some((start, prefix)) =
        readings.iter().find(|(start, _)| folded(&base[*start..]) == folded(own))
    {
        return (*prefix != base[..*start])
            .then(|| ("a misspelling", format!("{prefix}{}", &base[*start..])));
    }
    let with_parent = format!("{}-{own}", parents.first().unwrap_or(&""));
    readings.into_iter().find_map(|(start, prefix)| {
        let name = base[start..].replace('_', "-");
        let is_sibling =
            || !name.contains(['/', '\\', '.']) && cx.package.surroundings.has_sibling(&name);
        let cause = match &*name {
            "" => None,
            "TODO" => Some("a placeholder"),
            _ if own.contains(&name) && (start == 0 || !is_sibling()) => {
                times_own_function(cx, own, &name).then_some("not what is timed")
            }
            _ if with_parent.contains(&base.replace('_', "-")) => None,
            _ if is_sibling() => Some("a sibling package"),
            // A function of that name, which a library may have, would be used in the file.
            _ => (is_typo(&name, own)
                && !is_variant(&name, own)
                && cx.file.document.count_word(&base[start..]) <= 1)
                .then_some("a misspelling"),
        };
        Some((cause?, format!("{prefix}{spelled}")))
    })
}

/// `prefix` with its misspellings corrected, if each of its words stands for one of the `parents`.
fn with_parents_corrected(prefix: &str, parents: &[&str]) -> Option<String> {
    let words = prefix.split_inclusive(SEPARATORS).map(|part| {
        let (word, separator) = part.split_at(part.len() - 1);
        // `dist` stands for `dists`, and `stdlib` for `@stdlib`.
        let is_right =
            |parent: &&str| parent.trim_matches(['@', 's']) == word.trim_matches(['@', 's']);
        match parents.iter().any(is_right) {
            true => Some(part.to_owned()),
            false => parents
                .iter()
                .find(|parent| is_typo(word, parent))
                .map(|parent| format!("{parent}{separator}")),
        }
    });
    words.collect()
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

/// True if the timed C code calls the function of the package `own`, and none called `other`.
fn times_own_function(cx: &Context, own: &str, other: &str) -> bool {
    let is = |function: &str, name: &str| {
        function
            .strip_suffix(&name.replace('-', "_"))
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('_'))
    };
    let callees = || cx.code.calls().iter().map(|call| &call.callee.text);
    cx.file.is(Language::C)
        && callees().any(|callee| is(callee, own))
        && !callees().any(|callee| is(callee, other) && !is(callee, own))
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
            ("«stdlib_special_cos»", "stdlib_special_sin"),
            ("«specail-sin»", "special-sin"),
            ("«@stdlib/special/cos»", "@stdlib/special/sin"),
        ] {
            file("benchmark/a.py", &source(wrong)).reports(&RULE, &[format!("†{}", source(right))]);
        }
    }

    #[test]
    fn a_part_of_its_own_name_over_its_own_function() {
        let source = |name, function| c_timing(name, &format!("{function}( x )"));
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
