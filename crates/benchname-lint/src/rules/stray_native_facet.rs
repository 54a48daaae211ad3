use benchname_source::Word;

use super::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "stray-native-facet",
    group: Group::Package,
    level: Level::Warning,
    explains_collision: true,
    summary: "A benchmark that does not measure the native add-on says `native`.",
    details: "\
In C, stdlib keeps `native` for the files in `c/native/`. In JavaScript it is for files that load
the add-on. The unsafe fix removes the facet. There is none where the file's path agrees with the
name: a `*.native.js` file has to load the add-on, and a C file in another `native/` folder has to
move.",
    example: Example {
        file: "benchmark/c/benchmark.c",
        wrong: r##"printf( "# c::native::%s\n", NAME );"##,
        right: r##"printf( "# c::%s\n", NAME );"##,
    },
};

pub(super) fn check(cx: &mut Context) {
    let Some((range, removed)) = without_native(cx) else { return };
    if let Some(script) = readings::script_in_native_file(cx) {
        report_script(cx, cx.name.locate(range), script);
    } else if let Some(script) = cx.code.loads_only_script() {
        let related = cx.pointer(script.span, "JavaScript is loaded here");
        cx.report(range, "the name says `native`, but this file loads no native add-on; remove the facet, or load the add-on")
            .relate([related])
            .unsafe_fix("Remove `native`", removed);
    } else if let Some(folder) = &cx.description.place.wrong_folder {
        cx.report(range, format!("this C file is in `{folder}/native/`; move it to `c/native/`"));
    } else if is_out_of_place(cx) {
        cx.report(
            range,
            "`native` is for the benchmarks in `c/native/`; remove it, or move the file there",
        )
        .unsafe_fix("Remove `native`", removed);
    }
}

/// Reports `span` in a `*.native.js` file that loads `script` and no add-on.
pub(super) fn report_script(cx: &mut Context, span: Span, script: &Word) {
    let related = cx.pointer(script.span, "JavaScript is loaded here");
    let message = format!(
        "this file is named for the native add-on, but its code loads `{}`; load the add-on",
        script.text
    );
    cx.report_at(span, message).relate([related]);
}

/// The range of `native`, as a facet or in the place of the base, and the name without it.
fn without_native<'p>(cx: &Context<'_, 'p>) -> Option<(Span, Reshape<'p>)> {
    let reshape = Reshape::new(cx.parsed);
    let mut facets = cx.parsed.words(Role::Facet).map(|(_, range)| range);
    match (cx.parsed.word(Role::Base), facets.next(), facets.next()) {
        (Some(("native", base)), Some(subject), next) => {
            let reshape = reshape.replace(Span::new(base.start, subject.start), "");
            let comma = next.map(|next| Span::new(subject.end, next.start));
            Some((
                base,
                comma.into_iter().fold(reshape, |reshape, comma| reshape.replace(comma, "::")),
            ))
        }
        _ => {
            // In JavaScript, `unused-method` reports `:native`.
            let method = cx
                .parsed
                .word(Role::Method)
                .filter(|&(word, _)| word == "native" && is_out_of_place(cx));
            let range = cx.facet("native").or(method.map(|(_, range)| range))?;
            Some((range, reshape.remove(&[range])))
        }
    }
}

/// True if `native` does not belong in this C file.
pub(super) fn is_out_of_place(cx: &Context) -> bool {
    let place = &cx.description.place;
    cx.file.is(Language::C)
        && !place.is_native
        && place.wrong_folder.is_none()
        && cx.package.surroundings.folder().is_some()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn javascript_that_loads_no_addon() {
        let source = |path, rest| format!("var f = require( './../lib{path}' );\n{}", call(rest));
        file("benchmark/a.js", &source("", "::«native»:len=1"))
            .reports(&RULE, &[format!("†{}", source("", ":len=1"))]);
        file("benchmark/a.native.js", &source("/main.js", "::«native»")).reports_unfixable(&RULE);
        file("benchmark/a.js", &source("/native.js", "::native")).is_clean();
    }

    #[test]
    fn a_c_file_in_the_wrong_folder_keeps_the_facet() {
        let case = file("benchmark/julia/native/a.c", "puts( \"# c::«native»::sin\" );");
        case.reports_unfixable(&RULE);
        assert!(case.messages()[0].ends_with("move it to `c/native/`"));
    }

    #[test]
    fn removes_it_from_either_place() {
        for (wrong, right) in
            [("sin::«native»", "sin"), ("sin:«native»", "sin"), ("«native»::sin,fast", "sin::fast")]
        {
            file("benchmark/c/a.c", &format!("puts( \"# c::{wrong}\" );"))
                .reports(&RULE, &[format!("†puts( \"# c::{right}\" );")]);
        }
    }
}
