use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::cases::Word;
use crate::counterparts::{Counterpart, Relation};
use crate::file::File;

pub(crate) static RULE: Rule = Rule {
    name: "unmatched-name",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: false,
    summary: "A name would line up with one of the package's JavaScript names, but for one slip.",
    details: "\
A word has another role, a word is misspelled, or one parameter has another name. A `*.native.js`
file is held to its twin in the same way. The unsafe fix writes what JavaScript has. Where more
languages agree with each other than with JavaScript, the JavaScript name is the one reported. The
rule is quiet on a file that has more cases or fewer parameters, and on a language that names the
operation its own way.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "# c::sin:size=%d\n", len );"##,
        right: r##"printf( "# c::sin:len=%d\n", len );"##,
    },
};

pub(super) fn check(cx: &mut Context) {
    let files = cx.package.files;
    let is_related =
        |file: usize| is_model(&files[file], cx.file) || is_model(cx.file, &files[file]);
    if !(0..files.len()).any(is_related) {
        return;
    }
    let slips = cx.package.slips(cx.id, cx.settings, is_related);
    let cases = cx.package.cases(cx.settings);
    let found = slips.iter().find_map(|&Counterpart { id, relation }| {
        let Relation::Slip { own, other } = relation else { return None };
        let (follower, model) =
            match (is_model(&files[id.0], cx.file), is_model(cx.file, &files[id.0])) {
                (true, _) if columns(cx, own) <= columns(cx, other) => (cx.id, id),
                (_, true) if columns(cx, own) < columns(cx, other) => (id, cx.id),
                _ => return None,
            };
        // A file that also has the matching name has one more case, and no slip.
        let has_match = cases
            .files_with_same_words(follower)
            .any(|file| is_model(&files[file], &files[follower.0]))
            || cases.files_with_same_words(model).any(|file| file == follower.0);
        let is_misnomer = |word: Word| {
            word.role == Role::Parameter && cx.package.is_misnomer(word.text, cx.settings)
        };
        let has_other_finding = || {
            is_misnomer(own) || is_misnomer(other) || cx.is_explained(cx.id) || cx.is_explained(id)
        };
        (!has_match && !has_other_finding()).then_some((id, own, other))
    });
    let Some((other, own, right)) = found else { return };
    let spelled = |word: Word| match word.role {
        Role::Facet => format!("::{}", word.text),
        Role::Method => format!(":{}", word.text),
        _ => word.text.to_owned(),
    };
    let reshape = Reshape::new(cx.parsed);
    let change = match right.role {
        role if role == own.role => reshape.replace(own.range, right.text),
        Role::Method => reshape.into_method(own.range),
        _ => reshape.into_facets(&[own.range]),
    };
    let (place, related) = cx.point_to(other, "the name that it would line up with");
    let message = format!(
        "{place} has `{}` where this has `{}`, so their results don't line up",
        spelled(right),
        spelled(own)
    );
    cx.report(own.range, message)
        .unsafe_fix(format!("Write `{}`", spelled(right)), change)
        .related = Some(related);
}

/// Whether the names of `follower` are held to those of `model`.
fn is_model(model: &File, follower: &File) -> bool {
    let is_twin = || {
        // This is asked of every pair of files, and lengths are the quickest to compare.
        follower.path.as_os_str().len() == model.path.as_os_str().len() + ".native".len()
            && follower.is_native()
            && follower.path.parent() == model.path.parent()
            && follower.name().replace(".native.", ".") == model.name()
    };
    model.is(Language::JavaScript) && (!follower.is(Language::JavaScript) || is_twin())
}

/// How many languages have `word`, with the native add-on as one more.
fn columns(cx: &Context, word: Word) -> usize {
    let cases = cx.package.cases(cx.settings);
    let files = cases.files_with(word.role, word.text).iter().map(|&it| &cx.package.files[it]);
    files
        .map(|it| (it.document.language(), it.is(Language::JavaScript) && it.is_native()))
        .collect::<FxHashSet<_>>()
        .len()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    const SCRIPT: &str = "benchmark/benchmark.js";

    fn c(rest: &str) -> String {
        format!("printf( \"# c::sin{rest}\\n\", n );")
    }

    fn script(rest: &str) -> String {
        format!("x.ndarray; bench( format( '%s{rest}', pkg, n ), f );\n")
    }

    fn beside(wrong: &str, model: &str) -> Case {
        file("benchmark/c/a.c", &c(wrong)).beside(SCRIPT, &script(model))
    }

    #[test]
    fn each_kind_of_slip() {
        for (wrong, right) in [
            ("::«ndarray»:len=%d", ":ndarray:len=%d"),
            (":«square_matrix»:size=%d", "::square_matrix:size=%d"),
            (":«ndaray»:len=%d", ":ndarray:len=%d"),
            (":«N»=%d", ":len=%d"),
        ] {
            beside(wrong, right).reports(&RULE, &[format!("†{}", c(right))]);
        }
    }

    #[test]
    fn a_native_file_is_held_to_its_twin() {
        file("benchmark/benchmark.native.js", &script("::native:«size»=%d"))
            .beside(SCRIPT, &script(":len=%d"))
            .reports(&RULE, &[format!("†{}", script("::native:len=%d"))]);
    }

    #[test]
    fn javascript_may_be_the_odd_one_out() {
        let python = "print('# python::sin:len=%d' % n)";
        beside(":len=%d", ":N=%d").beside("benchmark/a.py", python).is_clean();
        file(SCRIPT, &script(":«N»=%d"))
            .beside("benchmark/c/a.c", &c(":len=%d"))
            .beside("benchmark/a.py", python)
            .reports(&RULE, &[format!("†{}", script(":len=%d"))]);
    }

    #[test]
    fn other_cases_are_no_slip() {
        beside(":len=%d", ":len=%d,dtype=int8").is_clean();
        beside("::2d:len=%d", "::3d:len=%d").is_clean();
        beside(":cdf:len=%d", ":len=%d").is_clean();
        beside(":len=%d,mode=wrap", ":len=%d,dtype=int8").is_clean();
        file("benchmark/c/a.c", &(c(":size=%d") + &c(":len=%d")))
            .beside(SCRIPT, &script(":len=%d"))
            .is_clean();
    }
}
