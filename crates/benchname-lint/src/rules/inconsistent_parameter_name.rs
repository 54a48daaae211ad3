use crate::package::Package;
use crate::settings::Settings;
use crate::vocabulary::PARAMETERS;

use super::prelude::*;
use super::wrong_argument::sizes;

pub(crate) static RULE: Rule = Rule {
    name: "inconsistent-parameter-name",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: false,
    summary: "A parameter name is an alias, or a near miss of another.",
    details: "\
The other name is one of stdlib's usual ones, or one that the package uses more often;
`parameters.aliases` sets the aliases. A near miss differs in letter case, or by one typo in
four or more letters. The rule is quiet on a difference in the first letter (`xtype`), in a
digit, a last capital, `x`, `y` or `z` or a plural `s`, or inside brackets (`order(B)`), and on two names that
one benchmark uses together. The rule also reports `len=N` where the input is `N` by
`N`, which stdlib writes as `size` with `N*N`. The fix is unsafe.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:dtpye=%s,length=%d', pkg, dt, n ), f );",
        right: "bench( format( '%s:dtype=%s,len=%d', pkg, dt, n ), f );",
    },
};

/// Words that are one letter from a usual name, and mean something else.
const ORDINARY: [&str; 12] = [
    "dime", "model", "more", "move", "scape", "send", "shade", "share", "sine", "site", "slide",
    "speed",
];

pub(super) fn check(cx: &mut Context) {
    check_square(cx);
    for (word, range) in cx.parsed.words(Role::Parameter).filter(|(word, _)| !word.contains(HOLE)) {
        let (right, message) = match cx.settings.parameter_aliases.get(word) {
            Some(right) => {
                (right.as_str(), format!("the usual name for `{word}` is `{right}`; rename it"))
            }
            None => match near_miss(cx.package, cx.settings, word) {
                Some(right) => {
                    (right, format!("`{word}` looks like a misspelling of `{right}`; rename it"))
                }
                None => continue,
            },
        };
        if word != right && !cx.package.habits().uses_together(word, right) {
            cx.report(range, message).unsafe_fix(
                format!("Rename `{word}` to `{right}`"),
                Revision::default().replace(range, right),
            );
        }
    }
}

/// Reports `len=N` where the input is `N` by `N`.
fn check_square(cx: &mut Context) {
    let Some(len) =
        cx.description.parameter("len").filter(|_| cx.description.parameter("size").is_none())
    else {
        return;
    };
    let Some((given, (argument, code))) = sizes::side(cx, len).zip(len.argument) else { return };
    let (square, word) = (sizes::squared(code), cx.name.spelling(len.word));
    let related = cx.pointer(given.argument.span, "the side of the input");
    let message = format!(
        "the input is `{code}` by `{code}`, and `len` is for vectors; write `size` with `{square}`"
    );
    let finding = cx.report(len.word, message).relate([related]);
    if let Some(word) = word {
        let edits = vec![Edit::new(word, "size"), Edit::new(argument, &square)];
        finding.unsafe_fix(format!("Write `size` with `{square}`"), Change::of_holes(edits));
    }
}

impl Package<'_> {
    /// Whether `word` is an alias or a near miss of another parameter name.
    pub fn is_misnomer(&self, word: &str, settings: &Settings) -> bool {
        settings.severity(&RULE).is_some()
            && (settings.parameter_aliases.contains_key(word)
                || near_miss(self, settings, word).is_some())
    }
}

fn near_miss<'p>(package: &Package<'p>, settings: &Settings, word: &str) -> Option<&'p str> {
    let usual = || PARAMETERS.iter().map(|&(name, _)| name);
    let is_chosen = |name: &str| {
        settings.parameter_aliases.values().chain(&settings.order).any(|chosen| chosen == name)
    };
    if usual().chain(ORDINARY).any(|known| known == word) || is_chosen(word) {
        return None;
    }
    let habits = package.habits();
    let is_commoner = |other: &&str| habits.count(other) > habits.count(word);
    let commoner =
        habits.similar(word).filter(is_commoner).filter(|other| is_near_miss(word, other));
    let found = commoner.max_by_key(|&other| (habits.count(other), other));
    let found = usual().find(|other| is_near_miss(word, other)).or(found);
    found.filter(|right| !settings.parameter_aliases.contains_key(*right))
}

fn is_near_miss(word: &str, other: &str) -> bool {
    let stem = |name: &'_ str| name.split(['(', '[']).next().unwrap_or_default().len();
    let ((word, inside), (other, other_inside)) =
        (word.split_at(stem(word)), other.split_at(stem(other)));
    if inside != other_inside || word.len().abs_diff(other.len()) > 1 {
        return false;
    }
    // `N` and `n` may well be two things.
    if word.eq_ignore_ascii_case(other) {
        return word != other && word.len() > 1;
    }
    let bare = |name: &'_ str| {
        name.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase()).to_owned()
    };
    let (lower, other_lower) = (word.to_lowercase(), other.to_lowercase());
    word.chars().count() >= 4
        && lower.chars().next() == other_lower.chars().next()
        && bare(word) != bare(other)
        && word.strip_suffix(['s', 'x', 'y', 'z']) != Some(other)
        && !word.ends_with(|c: char| c.is_ascii_digit())
        && !word.contains(['<', '>', '!'])
        && strsim::osa_distance(&lower, &other_lower) == 1
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn aliases_and_near_misses() {
        for (wrong, right) in
            [("length", "len"), ("dtpye", "dtype"), ("Len", "len"), ("ordre(A)", "order(A)")]
        {
            named(&format!(":«{wrong}»=a")).reports_names(&RULE, &[&format!("†:{right}=a")]);
        }
        named(":«n»=1")
            .settings("parameters.aliases = { n = 'size' }")
            .reports_names(&RULE, &["†:size=1"]);
    }

    #[test]
    fn the_package_outvotes_one_name() {
        let others = "puts( \"# c::a:stride=1\" ); puts( \"# c::a:stride=2\" );";
        file("benchmark/a.js", &call(":«strdie»=1"))
            .beside("benchmark/c/a.c", others)
            .reports_names(&RULE, &["†:stride=1"]);
    }

    #[test]
    fn a_square_has_a_size() {
        let source = |name| {
            format!(
                "function create( n ) {{ A = zeros( n*n ); return function ( b ) {{ b.tic(); b.toc(); }}; }}\nN = 3; bench( format( {name} ), create( N ) );"
            )
        };
        js(&source("'%s:«len»=%d', pkg, N"))
            .reports(&RULE, &[format!("†{}", source("'%s:size=%d', pkg, N*N"))]);
    }

    #[test]
    fn names_that_differ_on_purpose() {
        for name in [
            "xtype",
            "ztype",
            "dims",
            "order(D)",
            "lne",
            "dtype2",
            "dim1",
            "lenx",
            "orderX",
            "shapes",
            "speed",
            "ndims>",
            "len=1,length",
            "size=1,sise",
        ] {
            named(&format!(":{name}=a")).is_clean();
        }
    }

    #[test]
    fn a_name_that_is_an_argument() {
        js("bench( format( '%s:%s=%d', pkg, '«length»', n ), f );")
            .reports(&RULE, &["†bench( format( '%s:%s=%d', pkg, 'len', n ), f );"]);
    }
}
