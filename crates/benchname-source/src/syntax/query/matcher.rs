//! Matches patterns against a tree.

use super::{NodeTest, PatternNode, Query};
use crate::syntax::tree::{Children, Node};

/// One match of a pattern.
pub(crate) struct Match<'m, 't, C> {
    /// The node at which the pattern starts.
    pub(crate) root: Node<'t>,
    found: &'m [(usize, Node<'t>)],
    captures: &'m [Option<C>],
}

impl<'t, C: Clone + PartialEq> Match<'_, 't, C> {
    pub(crate) fn captures(&self) -> impl Iterator<Item = (C, Node<'t>)> {
        self.found.iter().filter_map(|&(index, node)| Some((self.captures[index].clone()?, node)))
    }

    pub(crate) fn get(&self, wanted: C) -> Option<Node<'t>> {
        self.captures().find(|(capture, _)| *capture == wanted).map(|(_, node)| node)
    }
}

impl<C> Query<C> {
    /// Reports each match that starts at `root`. `found` is scratch space.
    pub(crate) fn matches_at<'t>(
        &self,
        root: Node<'t>,
        text: &str,
        found: &mut Found<'t>,
        mut report: impl FnMut(&Match<'_, 't, C>),
    ) {
        for &index in &self.by_kind[usize::from(root.kind_id())] {
            let pattern = &self.patterns[index];
            step(&pattern.root, root, found, &mut |found| {
                let holds = pattern.conditions.iter().all(|condition| {
                    let mut captured = found.iter().filter(|(at, _)| *at == condition.capture);
                    captured.all(|(_, node)| {
                        condition.words.contains(&&text[node.span()]) == condition.wanted
                    })
                });
                if holds {
                    report(&Match { root, found, captures: &self.captures });
                }
            });
        }
    }
}

/// Pairs of a capture and its node.
type Found<'t> = Vec<(usize, Node<'t>)>;

/// The continuation of a backtracking search. It is called once for each match.
type Then<'a, 't> = &'a mut dyn FnMut(&mut Found<'t>);

impl PatternNode {
    /// True if `node` passes the tests that don't involve its children.
    fn admits(&self, node: Node) -> bool {
        self.field.is_none_or(|field| field == node.field_id())
            && match self.test {
                NodeTest::Named => node.is_named(),
                NodeTest::Kind(kind) => kind == node.kind_id(),
                NodeTest::OneOf(_) => true,
            }
    }
}

fn step<'t>(step: &PatternNode, node: Node<'t>, found: &mut Found<'t>, then: Then<'_, 't>) {
    let has = |&field: &u16| node.children().any(|child| child.field_id() == field);
    if step.absent_fields.iter().any(has) {
        return;
    }
    let before = found.len();
    found.extend(step.captures.iter().map(|&capture| (capture, node)));
    match &step.test {
        NodeTest::OneOf(alternatives) => {
            for alternative in alternatives.iter().filter(|alternative| alternative.admits(node)) {
                self::step(alternative, node, found, then);
            }
        }
        _ => siblings(&step.children, node.children(), found, then),
    }
    found.truncate(before);
}

fn siblings<'t>(
    steps: &[PatternNode],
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
