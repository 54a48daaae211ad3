use crate::package::{NameId, Package};
use crate::rules::prelude::*;
use crate::witnesses::Code;
use crate::words::vocabulary::FACTORY;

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
    match cx.parsed.word(Role::Method) {
        Some((word, range))
            if cx.role_of(word) == Some(Role::Facet) && is_open(cx, Role::Method, word) =>
        {
            let moved = match cx.facet(word) {
                Some(_) => reshape.remove(&[range]),
                None => reshape.into_facets(&[range]),
            };
            cx.report(range, format!("`roles` makes `{word}` a facet; write it after `::`"))
                .unsafe_fix(format!("Make `{word}` a facet"), moved);
        }
        None if !cx.settings.roles.is_empty() && !cx.name.may_hide_components() => {
            let found = cx.facets().find(|&(word, _)| {
                cx.role_of(word) == Some(Role::Method) && is_open(cx, Role::Facet, word)
            });
            let Some((word, range)) = found else { return };
            cx.report(
                range,
                format!("`roles` makes `{word}` the method; write it after a single `:`"),
            )
            .unsafe_fix(format!("Make `{word}` the method"), reshape.into_method(range));
        }
        _ => {}
    }
}

fn is_open(cx: &Context, role: Role, word: &str) -> bool {
    cx.package.may_change_role(cx.id, role, word)
}

impl Package<'_> {
    /// False if the name `id` can't have `word` in the other role than `role`, a facet or a method,
    /// or if code shows `role` to be right. JavaScript's code speaks for the other languages too.
    pub fn may_change_role(&self, id: NameId, role: Role, word: &str) -> bool {
        if self.shows_role(id, role, word) {
            return false;
        }
        let is_script = |id: NameId| self.file(id.0).is(Language::JavaScript);
        is_script(id)
            || !self.names().any(|(other, name)| {
                is_script(other)
                    && name.parsed.words(role).any(|(other, _)| other == word)
                    && self.shows_role(other, role, word)
            })
    }

    fn shows_role(&self, id: NameId, role: Role, word: &str) -> bool {
        let (code, parsed) = (Code::new(self.file(id.0), self.name(id)), &self.name(id).parsed);
        let is_timed = code.times(word) || code.calls(word);
        match role {
            Role::Facet if parsed.word(Role::Method).is_some() => true,
            _ if word == FACTORY => role == Role::Facet && code.is_known() && !code.reaches(word),
            Role::Method => readings::is_accessor(parsed) || is_timed,
            _ => (code.is_known() || code.has_as_value(word)) && !is_timed,
        }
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
