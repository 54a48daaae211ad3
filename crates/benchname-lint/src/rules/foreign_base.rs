use std::path::Path;

use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "foreign-base",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "The base is the name of a sibling package.",
    details: "\
A copied file kept its `NAME`. The base may also be the sibling's name after that of the parent
folder, as `gamma-cdf` in `gamma/logcdf`. The rule is quiet on a base that is contained in the
package's own name, as `min` in `minn`. The fix is unsafe.",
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
    let Some((base, range)) =
        subject.filter(|&(word, range)| !word.contains(HOLE) && !cx.name.is_package(range))
    else {
        return;
    };
    let name_of = |folder: Option<&Path>| Some(folder?.file_name()?.to_str()?.to_owned());
    let (Some(own), Some(parent)) =
        (name_of(around.folder()), name_of(around.folder().and_then(Path::parent)))
    else {
        return;
    };
    // C spells `is-nan` as `is_nan`.
    let plain = base.replace('_', "-");
    if format!("{parent}-{own}").contains(&plain) {
        return;
    }
    let scope = around.name().and_then(|name| name.strip_suffix(&own).map(str::to_owned));
    let mut prefixes =
        [String::new(), format!("{parent}-"), format!("{parent}/")].into_iter().chain(scope);
    let is_sibling = |name: &str| {
        name != own
            && !name.contains(['/', '\\', '.'])
            && !name.is_empty()
            && around.has_sibling(name)
    };
    let Some(prefix) = prefixes.find(|prefix| plain.strip_prefix(prefix).is_some_and(is_sibling))
    else {
        return;
    };
    let own = if base.contains('_') { own.replace('-', "_") } else { own };
    let right = format!("{}{own}", &base[..prefix.len()]);
    cx.report(range, format!("`{base}` is a sibling package; this one is `{right}`"))
        .unsafe_fix(format!("Write `{right}`"), Revision::default().replace(range, &right));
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
    fn a_part_of_its_own_name_or_no_package() {
        for name in ["si", "sin", "poch"] {
            file("benchmark/a.py", &source(name)).is_clean();
        }
    }
}
