use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "inconsistent-parameter-name",
    group: Group::Consistency,
    level: Level::Warning,
    summary: "A parameter name is an alias, or a near miss of another.",
    details: "\
Results line up only under the same parameter. The usual name is one of stdlib's, one that the package
uses more often, or the one that `parameters.aliases` gives. `len` is for vectors: where every array is
`N` by `N`, stdlib writes `size` with `N*N`. The unsafe fix renames the parameter.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s:dtpye=%s,length=%d', pkg, dt, n ), f );",
        right: "bench( format( '%s:dtype=%s,len=%d', pkg, dt, n ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    for Verdict { span, mistake } in cx.verdicts() {
        if let Mistake::SideAsLength { square, evidence } = mistake {
            report_square(cx, span, square, evidence);
        }
    }
    let (package, settings) = (cx.package, cx.settings);
    for (word, range) in cx.parsed.words(Role::Parameter).filter(|(word, _)| !word.contains(HOLE)) {
        let (right, message) = if let Some(right) = settings.parameter_aliases.get(word) {
            (right.as_str(), format!("the usual name for `{word}` is `{right}`; rename it"))
        } else if let Some(right) = package.right_spelling(word, settings) {
            (right, format!("`{word}` looks like a misspelling of `{right}`; rename it"))
        } else {
            continue;
        };
        if word != right && !package.habits().uses_together(word, right) {
            let renamed = Revision::default().replace(range, right);
            cx.report(range, message).unsafe_fix(format!("Rename `{word}` to `{right}`"), renamed);
        }
    }
}

fn report_square(cx: &mut Context, span: Span, square: String, evidence: Span) {
    let Some(len) = cx.parameter("len") else { return };
    let message = format!(
        "every array that is timed has `{square}` elements, and `len` is for vectors; write `size` with `{square}`"
    );
    let title = format!("Write `size` with `{square}`");
    let change =
        Change::filling(Revision::default().replace(len.word, "size"), vec![(len.value, square)]);
    let related = cx.pointer(evidence, "the timed call");
    cx.report_at(span, message).relate([related]).unsafe_fix(title, change);
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn aliases_and_near_misses() {
        for word in ["length→len", "dtpye→dtype", "Len→len", "ordre(A)→order(A)"] {
            named(&format!(":«{word}»=a")).has_unsafe_fix(&RULE);
        }
        named(":«n→size»=1").settings("parameters.aliases = { n = 'size' }").has_unsafe_fix(&RULE);
        js("bench( format( '%s:%s=%d', pkg, '«length→len»', n ), f );").has_unsafe_fix(&RULE);
    }

    #[test]
    fn the_package_outvotes_one_name() {
        let others = "puts( \"# c::a:stride=1\" ); puts( \"# c::a:stride=2\" );";
        let case = file("benchmark/a.js", &call(":«strdie→stride»=1"));
        case.beside("benchmark/c/a.c", others).has_unsafe_fix(&RULE);
    }

    #[test]
    fn a_square_has_a_size() {
        let case = |name, given| js(&sweep("var A = zeros( n*n ), x = zeros( n )", given, name));
        case("'%s:«len→size»=%d', pkg, ‹N→N*N›", "A").has_unsafe_fix(&RULE);
        case("'%s:len=%d', pkg, N", "x, A").is_clean();
        case("'%s:len=%d', pkg, N", "unknown(), A").is_clean();
    }

    #[test]
    fn a_rename_may_uncover_the_order() {
        let others = call("::a:dtype=int8,len=1") + &call("::b:dtype=int8,len=1");
        let case = js(&(call("::c:length=1,dtype=int8") + &others));
        assert_eq!(case.fixed(true), call("::c:dtype=int8,len=1") + &others);
    }

    #[test]
    fn names_that_differ_on_purpose() {
        let names = "xtype ztype dims order(D) lne dtype2 dim1 lenx orderX shapes speed ndims>";
        for name in names.split(' ').chain(["len=1,length", "size=1,sise"]) {
            named(&format!(":{name}=a")).is_clean();
        }
        js(&[":ldwork=1", "::a:lwork=1", "::b:lwork=1"].map(call).concat()).is_clean();
    }
}
