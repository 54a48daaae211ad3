use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "stray-native-facet",
    group: Group::Truth,
    level: Level::Warning,
    summary: "A benchmark that does not measure the native add-on says `native`.",
    details: "\
Its results would pass for those of the add-on. In JavaScript, `native` is for code that times the
add-on, and in C for the files in `c/native/`. The unsafe fix removes the facet. There is none where
the file's path agrees with the name: then the code has to change, or the file has to move.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "# c::native::%s\n", NAME );"##,
        right: r##"printf( "# c::%s\n", NAME );"##,
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        if let Mistake::NativeFolder(folder) = &mistake {
            let message = format!("this C file is in `{folder}/native/`; move it to `c/native/`");
            cx.report_at(span, message);
        }
        let Mistake::Native(dispute) = mistake else { continue };
        let message = if !dispute.has_fix() {
            "this file is named for the native add-on, but its code times JavaScript; load the add-on"
        } else if cx.is_javascript() {
            "the name says `native`, but the code times no native add-on; remove the facet, or load the add-on"
        } else {
            "`native` is for the benchmarks in `c/native/`; remove it, or move the file there"
        };
        let removed = without_native(cx, dispute.range);
        let finding = cx.report_dispute(span, &dispute, message);
        if dispute.has_fix() {
            finding.unsafe_fix("Remove `native`", removed);
        }
    }
}

/// If `native` is in the place of the base, the facet after it becomes the base.
fn without_native<'p>(cx: &Context<'_, 'p>, native: Span) -> Reshape<'p> {
    let mut reshape = Reshape::new(cx.parsed);
    let mut facets = cx.parsed.words(Role::Facet).map(|(_, range)| range);
    let Some(subject) = facets.next().filter(|first| native.end < first.start) else {
        return reshape.remove(&[native]);
    };
    reshape = reshape.replace(Span::new(native.start, subject.start), "");
    match facets.next() {
        Some(next) => reshape.replace(Span::new(subject.end, next.start), "::"),
        None => reshape,
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn javascript_that_loads_no_addon() {
        let source = |path, rest| format!("var f = require( './../lib{path}' );\n{}", call(rest));
        file("benchmark/a.js", &source("", "‹::→›«native→»:len=1")).has_unsafe_fix(&RULE);
        file("benchmark/a.native.js", &source("/main.js", "::«native»")).has_no_fix(&RULE);
        file("benchmark/a.js", &source("/native.js", "::native")).is_clean();
    }

    #[test]
    fn a_c_file_in_the_wrong_folder_keeps_the_facet() {
        let case = file("benchmark/julia/native/a.c", "puts( \"# c::«native»::sin\" );");
        case.has_no_fix(&RULE);
        assert!(case.messages()[0].ends_with("move it to `c/native/`"));
    }

    #[test]
    fn removes_it_from_either_place() {
        for name in ["sin‹::→›«native→»", "sin‹:→›«native→»", "«native→sin»::‹sin,→›fast"]
        {
            file("benchmark/c/a.c", &format!("puts( \"# c::{name}\" );")).has_unsafe_fix(&RULE);
        }
    }
}
