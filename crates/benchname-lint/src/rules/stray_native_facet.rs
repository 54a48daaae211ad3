use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "stray-native-facet",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A C file outside `c/native/` says `native`.",
    details: "\
stdlib keeps `native` for the files in that folder. The fix is unsafe.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "# c::native::%s\n", NAME );"##,
        right: r##"printf( "# c::%s\n", NAME );"##,
    },
};

pub(super) fn check(cx: &mut Context) {
    if !is_out_of_place(cx) {
        return;
    }
    let reshape = Reshape::new(cx.parsed);
    let mut facets = cx.parsed.words(Role::Facet).map(|it| it.1);
    let (range, removed) = match (cx.parsed.word(Role::Base), facets.next(), facets.next()) {
        (Some(("native", base)), Some(subject), next) => {
            let reshape = reshape.replace(Span::new(base.start, subject.start), "");
            (
                base,
                next.into_iter()
                    .fold(reshape, |it, next| it.replace(Span::new(subject.end, next.start), "::")),
            )
        }
        _ => match cx.facet("native") {
            Some(facet) => (facet, reshape.remove(&[facet])),
            None => return,
        },
    };
    cx.report(range, "`native` is for the benchmarks in `c/native/`")
        .unsafe_fix("Remove `native`", removed);
}

/// Whether `native` does not belong in this file.
pub(super) fn is_out_of_place(cx: &Context) -> bool {
    cx.file.is(Language::C) && !cx.file.is_native() && cx.package.surroundings.folder().is_some()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn removes_it_from_either_place() {
        for (wrong, right) in [("sin::«native»", "sin"), ("«native»::sin,fast", "sin::fast")] {
            file("benchmark/c/a.c", &format!("puts( \"# c::{wrong}\" );"))
                .reports(&RULE, &[format!("†puts( \"# c::{right}\" );")]);
        }
    }
}
