use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "inconsistent-role",
    group: Group::Consistency,
    level: Level::Warning,
    summary: "A word is a facet where `roles` makes it the method, or the other way round.",
    details: "\
stdlib writes both `::factory` and `:factory`, and their results don't line up. The rule keeps one
role across a project, and is quiet until that setting lists the word. The example has
`factory = \"method\"`. A word is left alone where the code shows its role to be right. The fix is unsafe.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::factory', pkg ), f );",
        right: "bench( format( '%s:factory', pkg ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    let reshape = Reshape::new(cx.parsed);
    if let Some((word, range)) = cx.parsed.word(Role::Method) {
        if has_wrong_role(cx, Role::Method, word) {
            let is_facet = cx.facet(word).is_some();
            let moved =
                if is_facet { reshape.remove(&[range]) } else { reshape.into_facets(&[range]) };
            cx.report(range, format!("`roles` makes `{word}` a facet; write it after `::`"))
                .unsafe_fix(format!("Make `{word}` a facet"), moved);
        }
    } else if let Some((word, range)) =
        cx.facets().find(|(word, _)| has_wrong_role(cx, Role::Facet, word))
        && !cx.name.may_hide_components()
    {
        cx.report(range, format!("`roles` makes `{word}` the method; write it after a single `:`"))
            .unsafe_fix(format!("Make `{word}` the method"), reshape.into_method(range));
    }
}

fn has_wrong_role(cx: &Context, role: Role, word: &str) -> bool {
    cx.role_of(word).is_some_and(|wanted| wanted != role)
        && cx.package.may_change_role(cx.id, role, word)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const METHOD: &str = "[roles]\nfactory = 'method'";
    const FACET: &str = "[roles]\nfactory = 'facet'";

    #[test]
    fn moves_the_word() {
        named("::«factory→a»‹,a→:factory›:n=1").settings(METHOD).has_unsafe_fix(&RULE);
        named("::a‹:→,›«factory»:n=1").settings(FACET).has_unsafe_fix(&RULE);
        named("::factory‹:→›«factory→»").settings(FACET).has_unsafe_fix(&RULE);
        file("a.c", "puts( \"# c::sin‹::→:›«factory»\" );").settings(METHOD).has_unsafe_fix(&RULE);
    }

    #[test]
    fn there_is_no_default_and_no_second_method() {
        named("::factory").is_clean();
        named(":factory").is_clean();
        named("::factory:get").settings(METHOD).is_clean();
    }

    #[test]
    fn the_code_shows_a_role_to_be_right() {
        timed("::cdf", "sin( cdf )").settings("roles.cdf = 'method'").is_clean();
        timed("::length", "sin( x.length )").settings("roles.length = 'method'").is_clean();
        timed(":generate", "sin.generate( 1 )").settings("roles.generate = 'facet'").is_clean();
        timed("::get:dtype", "v = x.dtype").settings("roles.dtype = 'facet'").is_clean();
    }

    #[test]
    fn other_rules_accept_the_chosen_role() {
        timed(":factory", "sin( x )").settings(METHOD).is_clean();
        let case = timed("::ndarray", "sin.ndarray( x )").exporting(&["ndarray"]);
        case.settings("roles.ndarray = 'facet'").is_clean();
    }
}
