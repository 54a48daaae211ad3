//! Matches patterns against a tree.

use super::{Query, Step, Test};
use crate::syntax::tree::{Children, Node};

/// One way in which a pattern fits.
pub(crate) struct Match<'m, 't> {
    /// The node at which the pattern starts.
    pub(crate) root: Node<'t>,
    /// The index of the pattern in its query.
    #[cfg_attr(not(test), expect(dead_code, reason = "the test orders matches by it"))]
    pub(crate) pattern: usize,
    found: &'m [(usize, Node<'t>)],
    names: &'m [&'static str],
}

/// Whether to look for matches below the root of a match.
#[derive(PartialEq)]
pub(crate) enum Visit {
    Children,
    Skip,
}

impl<'t> Match<'_, 't> {
    pub(crate) fn captures(&self) -> impl Iterator<Item = (&'static str, Node<'t>)> {
        self.found.iter().map(|&(capture, node)| (self.names[capture], node))
    }

    #[inline]
    pub(crate) fn get(&self, name: &str) -> Option<Node<'t>> {
        self.captures().find(|&(capture, _)| capture == name).map(|(_, node)| node)
    }
}

impl Query {
    /// Reports each match, parents first. No match starts below a node that `is_skipped`.
    pub(crate) fn run<'t>(
        &self,
        root: Node<'t>,
        text: &str,
        mut is_skipped: impl FnMut(Node<'t>) -> bool,
        mut report: impl FnMut(&Match<'_, 't>) -> Visit,
    ) {
        let mut found = Vec::new();
        root.walk(|root| {
            let mut skip = is_skipped(root);
            for &index in &self.by_kind[usize::from(root.kind_id())] {
                let pattern = &self.patterns[index];
                step(&pattern.root, root, &mut found, &mut |found| {
                    let holds = pattern.conditions.iter().all(|condition| {
                        let mut captured = found.iter().filter(|it| it.0 == condition.capture);
                        captured.all(|it| {
                            condition.words.contains(&&text[it.1.span()]) == condition.wanted
                        })
                    });
                    let hit = Match { root, pattern: index, found, names: &self.captures };
                    skip |= holds && report(&hit) == Visit::Skip;
                });
            }
            !skip
        });
    }
}

/// Pairs of a capture and its node.
type Found<'t> = Vec<(usize, Node<'t>)>;

/// What a backtracking search calls, once for every way in which its steps fit.
type Then<'a, 't> = &'a mut dyn FnMut(&mut Found<'t>);

impl Step {
    /// Whether `node` passes the tests that need no look at its children.
    fn admits(&self, node: Node) -> bool {
        self.field.is_none_or(|it| it == node.field_id())
            && match self.test {
                Test::Named => node.is_named(),
                Test::Kind(kind) => kind == node.kind_id(),
                Test::OneOf(_) => true,
            }
    }
}

fn step<'t>(step: &Step, node: Node<'t>, found: &mut Found<'t>, then: Then<'_, 't>) {
    let has = |&field: &u16| node.children().any(|it| it.field_id() == field);
    if step.absent_fields.iter().any(has) {
        return;
    }
    let before = found.len();
    found.extend(step.captures.iter().map(|&capture| (capture, node)));
    match &step.test {
        Test::OneOf(choices) => {
            for choice in choices.iter().filter(|it| it.admits(node)) {
                self::step(choice, node, found, then);
            }
        }
        _ => siblings(&step.children, node.children(), found, then),
    }
    found.truncate(before);
}

fn siblings<'t>(
    steps: &[Step],
    mut nodes: Children<'t>,
    found: &mut Found<'t>,
    then: Then<'_, 't>,
) {
    let Some((first, rest)) = steps.split_first() else { return then(found) };
    while let Some(node) = nodes.next() {
        match rest {
            _ if !first.admits(node) => {}
            [] => step(first, node, found, then),
            _ => step(first, node, found, &mut |found| siblings(rest, nodes, found, then)),
        }
        if first.anchored && node.is_named() {
            return;
        }
    }
}
