use super::prelude::*;
use crate::cases::NameId;
use crate::package::Package;

pub(crate) static RULE: Rule = Rule {
    name: "inconsistent-role",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: false,
    summary: "A word is a facet where `roles` makes it the method, or the other way round.",
    details: "\
stdlib writes both `::factory` and `:factory`. The rule keeps one of them across a project, and is
quiet until that setting lists the word. The example has `factory = \"method\"`. A name has only
one method, so a facet is not reported where the name has a method already. The rule also leaves
a word alone where the code shows its role to be right: a method that is timed, the property in
`::get:dtype`, and a facet that is not a timed member. Other rules do not question the
role of a listed word. The fix is unsafe.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::factory', pkg ), f );",
        right: "bench( format( '%s:factory', pkg ), f );",
    },
};

pub(super) fn check(cx: &mut Context) {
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
        let is_shown = |id: NameId| {
            let (code, parsed) = (self.describe(id).code, &self.name(id).parsed);
            let is_option = || code.words().iter().any(|string| string.text == word);
            let is_timed = code.times(word) || code.is_called(word);
            match (role, word) {
                (Role::Facet, _) if parsed.word(Role::Method).is_some() => true,
                // stdlib writes it in both roles, over the same code.
                (_, "factory") => role == Role::Facet && code.is_known() && !code.reaches(word),
                (Role::Method, _) => readings::is_accessor(parsed) || is_timed,
                _ => (code.is_known() || is_option()) && !is_timed,
            }
        };
        let is_script = |file: usize| self.files[file].is(Language::JavaScript);
        let mut scripts = self.names().filter(|&((file, _), name)| {
            is_script(file) && name.parsed.words(role).any(|(other, _)| other == word)
        });
        !is_shown(id) && (is_script(id.0) || !scripts.any(|(other, _)| is_shown(other)))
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
    fn the_code_shows_a_role_to_be_right() {
        let roles =
            "[roles]\nlength = 'method'\ncdf = 'method'\ngenerate = 'facet'\ndtype = 'facet'";
        for (rest, code) in [
            ("::cdf", "sin( cdf )"),
            ("::length", "sin( x.length )"),
            (":generate", "sin.generate( 1 )"),
            ("::get:dtype", "v = x.dtype"),
        ] {
            file("benchmark/a.js", &timing(rest, code)).settings(roles).is_clean();
        }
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
