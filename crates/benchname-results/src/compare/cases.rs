//! Tells the facets that name a case, such as `integers`, from those that name an implementation,
//! such as `native` or `built-in`. Cases become rows, so that a ratio compares like with like.

use std::collections::{BTreeMap, BTreeSet};

use benchname_grammar::Language;

use super::Options;
use super::placed::Placed;

type Facets<'a> = BTreeSet<&'a str>;

/// A language with its libraries. It sorts as the columns do.
type Implementation<'a> = (Language, usize, Facets<'a>);

/// Sets [`Placed::cases`], for the benchmarks of each subject and method.
pub(super) fn assign(placed: &mut [Placed<'_>], options: &Options) {
    let mut functions: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for benchmark in placed {
        functions.entry((benchmark.subject.clone(), benchmark.method)).or_default().push(benchmark);
    }
    let baseline = options.baseline.as_deref().unwrap_or_default();
    let baseline: Facets =
        baseline.split([':', ',']).map(|word| options.aliases.facet(word)).collect();
    for mut benchmarks in functions.into_values() {
        let cases = cases(&benchmarks);
        // A facet that the user chose as the baseline has to stay a column.
        if cases.iter().all(|facets| facets.is_disjoint(&baseline)) {
            for (benchmark, facets) in benchmarks.iter_mut().zip(cases) {
                benchmark.cases = facets.into_iter().collect();
            }
        }
    }
}

/// The case facets of each benchmark, or nothing if the facets name no cases.
fn cases<'a>(benchmarks: &[&mut Placed<'a>]) -> Vec<Facets<'a>> {
    let split: Vec<_> = benchmarks.iter().map(|benchmark| split(benchmark)).collect();
    let mut by_implementation: BTreeMap<&Implementation, BTreeSet<&Facets>> = BTreeMap::new();
    let mut users: BTreeMap<&str, BTreeSet<&Implementation>> = BTreeMap::new();
    for (implementation, facets) in &split {
        by_implementation.entry(implementation).or_default().insert(facets);
        for facet in facets {
            users.entry(facet).or_default().insert(implementation);
        }
    }
    // A facet that two implementations have is a case.
    users.retain(|_, implementations| implementations.len() > 1);
    let Some((_, baseline)) = by_implementation.first_key_value() else { return Vec::new() };
    // With one implementation, or one baseline for all, the facets are what is being compared.
    if users.is_empty() && (by_implementation.len() == 1 || baseline.len() == 1) {
        return Vec::new();
    }
    let cases = split.iter().map(|(_, facets)| {
        let shared: Facets =
            facets.iter().copied().filter(|facet| users.contains_key(facet)).collect();
        // The other facets make a column, if the baseline has the benchmark without them.
        if baseline.contains(&shared) { shared } else { facets.clone() }
    });
    cases.collect()
}

/// The implementation of a benchmark, and its other facets.
fn split<'a>(benchmark: &Placed<'a>) -> (Implementation<'a>, Facets<'a>) {
    let (libraries, others): (Facets, Facets) =
        benchmark.facets.iter().partition(|facet| benchmark.implementation.contains(facet));
    ((benchmark.benchmark.name.language(), libraries.len(), libraries), others)
}
