use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "redundant-language",
    group: Group::Style,
    level: Level::Warning,
    summary: "A name starts with `javascript::`.",
    details: "\
A name without a language is a JavaScript benchmark, and stdlib never writes it.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( 'javascript::%s:get', pkg ), f );",
        right: "bench( format( '%s:get', pkg ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    let Some(("javascript", range)) = cx.parsed.word(Role::Language) else { return };
    // In `javascript::c::fast` the prefix keeps the base from being read as a language.
    let is_needed =
        cx.parsed.word(Role::Base).is_none_or(|(base, _)| Language::from_alias(base).is_some());
    if cx.file.is(Language::JavaScript) && !is_needed {
        let prefix = range.hull(cx.parsed.sections()[1].lead);
        cx.report(prefix, "JavaScript is implied, and stdlib leaves it out")
            .safe_fix("Remove the language", Revision::default().remove(prefix));
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn removes_the_prefix() {
        js("bench( '«javascript::→»foo::beep,boop:bar:x=1,y=2', f );").has_safe_fix(&RULE);
    }

    #[test]
    fn keeps_it_where_it_decides_the_reading() {
        js("bench( 'javascript::c::fast', f );").is_clean();
    }
}
