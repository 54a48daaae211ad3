use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-facet",
    group: Group::Style,
    level: Level::Warning,
    summary: "A name has one facet twice.",
    details: "Its results don't line up with those of other names. The safe fix removes the second.",
    example: Example {
        file: "benchmark/benchmark.js",
        wrong: "bench( format( '%s::blocked,blocked', pkg ), f );",
        right: "bench( format( '%s::blocked', pkg ), f );",
    },
};

pub(crate) fn check(cx: &mut Context) {
    // In `c::native::sin,native`, the library in the place of the base is a facet too.
    let mut seen: FxHashSet<_> = cx.library().map(|library| cx.text(library)).into_iter().collect();
    let repeated = cx.facets().find(|(word, _)| !word.contains(HOLE) && !seen.insert(*word));
    if let Some((word, range)) = repeated
        && cx.parsed.faults().is_empty()
    {
        let removed = Reshape::new(cx.parsed).remove(&[range]);
        cx.report(range, format!("the facet `{word}` is given twice; remove one"))
            .safe_fix("Remove it", removed);
    }
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn removes_the_second() {
        named("::a,b‹,→›«a→»:len=1").has_safe_fix(&RULE);
        js("bench( format( '%s::%s,%s', pkg, a, b ), f );").is_clean();
    }
}
