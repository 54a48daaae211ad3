//! Matches patterns against a tree.

use tree_sitter::Node;

use super::{Query, Step, Test};

/// One way in which a pattern fits.
pub(crate) struct Match<'m, 't> {
    /// The node at which the pattern starts.
    pub(crate) root: Node<'t>,
    /// The index of the pattern in its query.
    #[cfg_attr(not(test), expect(dead_code, reason = "the test orders matches by it"))]
    pub(crate) pattern: usize,
    found: &'m [(usize, usize)],
    nodes: &'m [Entry<'t>],
    names: &'m [&'static str],
}

/// Whether to look for matches below the root of a match.
#[derive(PartialEq)]
pub(crate) enum Visit {
    Children,
    Skip,
}

/// A node in a list of all nodes, parents first, which is far quicker to move in than the tree.
struct Entry<'t> {
    node: Node<'t>,
    kind: u16,
    field: Option<u16>,
    /// The index after the node's last descendant.
    end: usize,
}

impl<'t> Match<'_, 't> {
    pub(crate) fn captures(&self) -> impl Iterator<Item = (&'static str, Node<'t>)> {
        self.found.iter().map(|&(capture, at)| (self.names[capture], self.nodes[at].node))
    }

    pub(crate) fn get(&self, name: &str) -> Option<Node<'t>> {
        self.captures().find(|&(capture, _)| capture == name).map(|(_, node)| node)
    }
}

impl Query {
    /// Reports each match, parents first. The children of a node that `is_skipped` are not visited.
    pub(crate) fn run<'t>(
        &self,
        root: Node<'t>,
        text: &str,
        is_skipped: impl Fn(Node<'t>, u16) -> bool,
        mut report: impl FnMut(&Match<'_, 't>) -> Visit,
    ) {
        let nodes = flatten(root, is_skipped);
        let matcher = Matcher { nodes: &nodes };
        let mut found = Vec::new();
        let mut at = 0;
        while let Some(entry) = nodes.get(at) {
            let mut skip = false;
            for &index in &self.by_kind[usize::from(entry.kind).min(self.by_kind.len() - 1)] {
                let pattern = &self.patterns[index];
                matcher.step(&pattern.root, at, &mut found, &mut |found| {
                    let holds = pattern.conditions.iter().all(|condition| {
                        found.iter().filter(|it| it.0 == condition.capture).all(|it| {
                            let word = &text[nodes[it.1].node.byte_range()];
                            condition.words.contains(&word) == condition.wanted
                        })
                    });
                    let hit = Match {
                        root: entry.node,
                        pattern: index,
                        found,
                        nodes: &nodes,
                        names: &self.captures,
                    };
                    skip |= holds && report(&hit) == Visit::Skip;
                });
            }
            at = if skip { entry.end } else { at + 1 };
        }
    }
}

fn flatten<'t>(root: Node<'t>, is_skipped: impl Fn(Node<'t>, u16) -> bool) -> Vec<Entry<'t>> {
    let mut nodes = Vec::with_capacity(root.descendant_count());
    let mut open = Vec::new();
    let mut cursor = root.walk();
    loop {
        let (node, at) = (cursor.node(), nodes.len());
        let kind = node.kind_id();
        nodes.push(Entry { node, kind, field: cursor.field_id().map(u16::from), end: at + 1 });
        if !is_skipped(node, kind) && cursor.goto_first_child() {
            open.push(at);
            continue;
        }
        while !cursor.goto_next_sibling() {
            let Some(parent) = open.pop() else { return nodes };
            cursor.goto_parent();
            nodes[parent].end = nodes.len();
        }
    }
}

/// Pairs of a capture and the index of its node.
type Found = Vec<(usize, usize)>;

/// Backtracking search: each function calls `then` once for every way in which its steps fit.
struct Matcher<'m, 't> {
    nodes: &'m [Entry<'t>],
}

impl Matcher<'_, '_> {
    fn step(&self, step: &Step, at: usize, found: &mut Found, then: &mut dyn FnMut(&mut Found)) {
        let entry = &self.nodes[at];
        let fits = (step.field.is_none() || step.field == entry.field)
            && match step.test {
                Test::Named => entry.node.is_named(),
                Test::Kind(kind) => kind == entry.kind,
                Test::OneOf(_) => true,
            }
            && step.absent_fields.iter().all(|&id| entry.node.child_by_field_id(id).is_none());
        if !fits {
            return;
        }
        let before = found.len();
        found.extend(step.captures.iter().map(|&capture| (capture, at)));
        match &step.test {
            Test::OneOf(choices) => choices.iter().for_each(|it| self.step(it, at, found, then)),
            _ => self.siblings(&step.children, at + 1, entry.end, found, then),
        }
        found.truncate(before);
    }

    fn siblings(
        &self,
        steps: &[Step],
        mut at: usize,
        end: usize,
        found: &mut Found,
        then: &mut dyn FnMut(&mut Found),
    ) {
        let Some((step, rest)) = steps.split_first() else { return then(found) };
        while at < end {
            let entry = &self.nodes[at];
            if step.field.is_none() || step.field == entry.field {
                let mut go_on =
                    |found: &mut Found| self.siblings(rest, entry.end, end, found, then);
                self.step(step, at, found, &mut go_on);
            }
            if step.anchored && entry.node.is_named() {
                return;
            }
            at = entry.end;
        }
    }
}
