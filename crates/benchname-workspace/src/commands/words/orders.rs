//! Parameters that come in both orders, and one order for all of them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use benchname_grammar::Role;
use rustc_hash::FxHashMap;

use super::counts::{Count, WordCounts};

/// Two parameters that come in both orders.
pub struct OrderConflict {
    /// The parameters, in the order that more names have.
    pub parameters: [String; 2],
    /// How widely that order is used.
    pub usual: Count,
    /// How widely the other one is.
    pub reversed: Count,
}

/// For two parameters of one name, how widely they come in that order.
fn parameter_pairs(counts: &WordCounts) -> impl Iterator<Item = ((&str, &str), Count)> {
    let pairs = counts.pairs.iter();
    let pairs = pairs.filter(|((a, b), _)| a.0 == Role::Parameter && b.0 == Role::Parameter);
    pairs.map(|((a, b), &count)| ((&*a.1, &*b.1), count))
}

pub(super) fn conflicts(counts: &WordCounts) -> Vec<OrderConflict> {
    let pairs: FxHashMap<_, _> = parameter_pairs(counts).collect();
    let conflicts = pairs.iter().filter_map(|(&(a, b), &usual)| {
        let reversed = *pairs.get(&(b, a))?;
        let conflict = || OrderConflict { parameters: [a, b].map(str::to_owned), usual, reversed };
        ((usual, b) > (reversed, a)).then(conflict)
    });
    let mut conflicts: Vec<_> = conflicts.collect();
    conflicts.sort_by_cached_key(|it| {
        (Reverse(it.usual.names + it.reversed.names), it.parameters.clone())
    });
    conflicts
}

/// An order of the parameters of `conflicts`. It follows the majority for every pair of them,
/// unless the majorities form a cycle.
pub(super) fn best_order(conflicts: &[OrderConflict], counts: &WordCounts) -> Vec<String> {
    let pairs: FxHashMap<_, _> = parameter_pairs(counts).collect();
    // For each parameter: by how many names the others that are left should come before it.
    let mut penalties: BTreeMap<&str, usize> =
        conflicts.iter().flat_map(|it| &it.parameters).map(|it| (it.as_str(), 0)).collect();
    let mut successors: FxHashMap<&str, Vec<(&str, usize)>> = FxHashMap::default();
    for (&(first, second), count) in &pairs {
        let margin =
            count.names.saturating_sub(pairs.get(&(second, first)).map_or(0, |it| it.names));
        if penalties.contains_key(first) {
            penalties.entry(second).and_modify(|it| *it += margin);
            successors.entry(first).or_default().push((second, margin));
        }
    }
    let mut order = Vec::new();
    while let Some((&next, _)) = penalties.iter().min_by_key(|it| it.1) {
        penalties.remove(next);
        for &(second, margin) in successors.get(next).into_iter().flatten() {
            penalties.entry(second).and_modify(|it| *it -= margin);
        }
        order.push(next.to_owned());
    }
    order
}
