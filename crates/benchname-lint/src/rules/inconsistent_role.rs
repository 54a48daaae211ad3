use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "inconsistent-role",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: false,
    summary: "A word is a facet where `roles` makes it the method, or the other way round.",
    details: "\
stdlib writes both `::factory` and `:factory`. The rule keeps one of them across a project, and is
quiet until that setting lists the word. The example has `factory = \"method\"`. A name has only
one method, so a facet is not reported where the name has a method already. Other rules do not
question the role of a listed word. The fix is unsafe.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::factory', pkg ), f );",
        right: "bench( format( '%s:factory', pkg ), f );",
    },
};

pub(super) fn check(cx: &mut Context) {
    let reshape = Reshape::new(cx.parsed);
    match cx.parsed.word(Role::Method) {
        Some((word, range)) if cx.role_of(word) == Some(Role::Facet) => {
            let moved = match cx.facet(word) {
                Some(_) => reshape.remove(&[range]),
                None => reshape.into_facets(&[range]),
            };
            cx.report(range, format!("`roles` makes `{word}` a facet, which follows `::`"))
                .unsafe_fix(format!("Make `{word}` a facet"), moved);
        }
        None if !cx.settings.roles.is_empty() && !cx.name.may_hide_components() => {
            let found = cx.facets().find(|it| cx.role_of(it.0) == Some(Role::Method));
            let Some((word, range)) = found else { return };
            cx.report(
                range,
                format!("`roles` makes `{word}` the method, which follows a single `:`"),
            )
            .unsafe_fix(format!("Make `{word}` the method"), reshape.into_method(range));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const METHOD: &str = "[roles]\nfactory = 'method'";
    const FACET: &str = "[roles]\nfactory = 'facet'";

    #[test]
    fn moves_the_word() {
        named("::«factory»,a:n=1").settings(METHOD).reports_names(&RULE, &["†::a:factory:n=1"]);
        named("::a:«factory»:n=1").settings(FACET).reports_names(&RULE, &["†::a,factory:n=1"]);
        named("::factory:«factory»").settings(FACET).reports_names(&RULE, &["†::factory"]);
        file("a.c", r##"puts( "# c::sin::«factory»" );"##)
            .settings(METHOD)
            .reports(&RULE, &[r##"†puts( "# c::sin:factory" );"##]);
    }

    #[test]
    fn there_is_no_default_and_no_second_method() {
        named("::factory").is_clean();
        named(":factory").is_clean();
        named("::factory:get").settings(METHOD).is_clean();
    }

    #[test]
    fn other_rules_accept_the_chosen_role() {
        let timed = |rest, code| {
            let head = "var sin = require( './../lib' );\n";
            let text =
                format!("{head}bench( pkg+'{rest}', function ( b ) {{ b.tic(); {code}; }} );");
            file("benchmark/benchmark.js", &text).exporting(&["ndarray"])
        };
        timed(":factory", "sin( x )").settings(METHOD).is_clean();
        timed("::ndarray", "sin.ndarray( x )").settings("roles.ndarray = 'facet'").is_clean();
    }
}
