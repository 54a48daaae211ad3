use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "inconsistent-facet-name",
    group: Group::Consistency,
    level: Level::Warning,
    summary: "A facet is one that `facets.aliases` replaces.",
    details: "\
The rule keeps one spelling of a facet across a project, and is quiet until that setting lists
one. The example has `aliases = { builtin = \"built-in\" }`. The fix is unsafe.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::builtin', pkg ), f );",
        right: "bench( format( '%s::built-in', pkg ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for (word, range) in cx.facets() {
        let Some(right) = cx.settings.facet_aliases.get(word) else { continue };
        let reshape = Reshape::new(cx.parsed);
        let (title, reshape) = match cx.facet(right) {
            Some(_) => (format!("Remove `{word}`"), reshape.remove(&[range])),
            None => (format!("Rename `{word}` to `{right}`"), reshape.replace(range, &**right)),
        };
        cx.report(range, format!("`facets.aliases` asks for `{right}` in the place of `{word}`"))
            .unsafe_fix(title, reshape);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const ALIASES: &str = "[facets]\naliases = { builtin = 'built-in' }";

    #[test]
    fn renames_the_facet() {
        named("::a,«builtin→built-in»:n=1").settings(ALIASES).has_unsafe_fix(&RULE);
        named("::«builtin→»‹,→›built-in").settings(ALIASES).has_unsafe_fix(&RULE);
        let after_library = file("a.py", "print('# python::numpy::sin,«builtin→built-in»')");
        after_library.settings(ALIASES).has_unsafe_fix(&RULE);
    }

    #[test]
    fn there_is_no_default_and_other_roles_are_left_alone() {
        named("::builtin").is_clean();
        named(":builtin:builtin=builtin").settings(ALIASES).is_clean();
        file("a.py", "print('# python::numpy::builtin')").settings(ALIASES).is_clean();
    }
}
