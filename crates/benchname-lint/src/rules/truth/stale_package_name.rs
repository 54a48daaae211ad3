use benchname_grammar::package::identity;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "stale-package-name",
    group: Group::Truth,
    level: Level::Warning,
    summary: "The name in `package.json` is not that of its folder.",
    details: "\
The folder was copied, so its benchmarks print the name of another package. This holds below
`@stdlib/`, where `-` and `/` count as alike. It is reported once for each file that prints the
name. There is no fix, since the mistake is in `package.json`.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "var pkg = require( './../package.json' ).name;
bench( pkg, f );",
        right: "",
    },
};

pub(crate) fn check(cx: &mut Context) {
    let Some(range) = cx.name.package_names().next() else { return };
    let Some(folder) = cx.package.surroundings.folder() else { return };
    let folders: Vec<_> = folder.iter().map(|part| part.to_string_lossy()).collect();
    let Some(scope) = folders.iter().rposition(|part| part == "@stdlib" || part == "node_modules")
    else {
        return;
    };
    let (name, expected) = (cx.text(range), folders[scope..].join("/"));
    if folders[scope] != "@stdlib"
        || scope + 1 == folders.len()
        || identity(name) == identity(&expected)
    {
        return;
    }
    let mut names = cx.file.names().iter();
    let first = names.position(|n| cx.file.is_well_formed(n) && n.package_names().next().is_some());
    if first == Some(cx.id.1) && cx.package.surroundings.name().as_deref() == Some(name) {
        cx.report(range, format!("`package.json` has the name `{name}`, but this folder is `{expected}`; correct `package.json`"));
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const SOURCE: &str = "var pkg = require( './../package.json' ).name;\nbench( «pkg», f );\nbench( pkg+'::a', f );";

    #[test]
    fn a_copied_folder_is_reported_once() {
        file("benchmark/a.js", SOURCE).called("@stdlib/special/cos").has_no_fix(&RULE);
    }

    #[test]
    fn a_published_package_has_hyphens() {
        file("benchmark/a.js", SOURCE).called("@stdlib/special-sin").is_clean();
    }
}
