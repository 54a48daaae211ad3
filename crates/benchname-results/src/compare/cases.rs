//! Tells the facets that name an implementation, such as `native` or `built-in`, from those that
//! name a case, such as `integers`. Cases become rows, so that a ratio compares the same work.

use std::collections::{BTreeMap, BTreeSet};

use benchname_grammar::package::squash;

use super::Options;
use super::placed::Placed;

/// Beside the libraries, stdlib's facets for another way to do the same work. Any other facet may
/// stand for other work, as `instantiation` and `throughput` do.
const IMPLEMENTATIONS: [&str; 8] =
    ["blocked", "builtin", "inlined", "loop", "polyfill", "simd", "unrolled", "wasm"];

/// Sets [`Placed::cases`], for the benchmarks of each subject and method.
pub(super) fn assign(placed: &mut [Placed<'_>], options: &Options) {
    let mut functions: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for benchmark in placed {
        functions.entry((benchmark.subject.clone(), benchmark.method)).or_default().push(benchmark);
    }
    let baseline = options.baseline.as_deref().unwrap_or_default();
    let baseline: BTreeSet<&str> =
        baseline.split([':', ',']).map(|word| options.aliases.facet(word)).collect();
    for benchmarks in functions.into_values() {
        let cases: Vec<_> = benchmarks.iter().map(|benchmark| case_facets(benchmark)).collect();
        // A facet that the user chose as the baseline has to stay a column.
        if cases.iter().flatten().any(|facet| baseline.contains(facet)) {
            continue;
        }
        for (benchmark, facets) in benchmarks.into_iter().zip(cases) {
            benchmark.cases = facets;
        }
    }
}

fn case_facets<'a>(benchmark: &Placed<'a>) -> Vec<&'a str> {
    let mut facets = benchmark.facets.clone();
    facets.retain(|facet| {
        !benchmark.implementation.contains(facet) && !IMPLEMENTATIONS.contains(&&*squash(facet))
    });
    facets
}
