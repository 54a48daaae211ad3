//! A syntax tree, flattened into a list of nodes in preorder.
//!
//! Navigating tree-sitter's own tree is slow, because it passes through hidden nodes and looks
//! names up in C strings. So that tree is walked once, and all other code reads this copy.

use benchname_grammar::Span;
use tree_sitter::{Language, TreeCursor};

/// A grammar of tree-sitter, with the names that it gives to kinds of nodes and to fields.
pub(crate) struct Grammar {
    pub(crate) language: &'static Language,
    /// By id: the name, and whether the nodes are named. The last entry is for errors.
    kinds: Vec<(&'static str, bool)>,
    /// By id. The first entry is empty, and stands for no field.
    fields: Vec<&'static str>,
}

impl Grammar {
    pub(crate) fn new(language: &'static Language) -> Self {
        let kind = |id| {
            (language.node_kind_for_id(id).unwrap_or_default(), language.node_kind_is_named(id))
        };
        let field = |id| language.field_name_for_id(id).unwrap_or_default();
        Self {
            language,
            kinds: (0..language.node_kind_count() as u16).chain([u16::MAX]).map(kind).collect(),
            fields: (0..=language.field_count() as u16).map(field).collect(),
        }
    }

    /// The name of each kind of node by its id, and whether those nodes are named.
    pub(crate) fn kinds(&self) -> &[(&'static str, bool)] {
        &self.kinds
    }

    /// The [`Node::kind_id`] for an id of tree-sitter, whose id for errors is out of range.
    pub(crate) fn kind_id(&self, id: u16) -> u16 {
        id.min(self.kinds.len() as u16 - 1)
    }
}

pub(crate) struct Tree {
    grammar: &'static Grammar,
    entries: Vec<NodeData>,
    /// Tree-sitter's tree, kept so that a later version of the text can be parsed incrementally.
    pub(crate) original: Option<tree_sitter::Tree>,
}

#[derive(Clone, Copy)]
struct NodeData {
    start: u32,
    end: u32,
    /// How many entries the node and its descendants take.
    size: u32,
    /// How many entries back its parent is.
    to_parent: u32,
    kind: u16,
    field: u16,
    is_named: bool,
    has_error: bool,
    is_missing: bool,
}

impl Tree {
    pub(super) fn new(grammar: &'static Grammar, original: tree_sitter::Tree) -> Self {
        let entries = Vec::with_capacity(original.root_node().descendant_count());
        let mut tree = Self { grammar, entries, original: None };
        tree.add_all(original.walk());
        Self { original: Some(original), ..tree }
    }

    fn add_all(&mut self, mut cursor: TreeCursor) {
        // The ancestors of the cursor: the index of each, and how many of its children remain.
        let mut open: Vec<(usize, u32)> = Vec::new();
        loop {
            let at = self.entries.len();
            let children = self.add(&cursor, open.last().map_or(0, |&(index, _)| index));
            if children > 0 && cursor.goto_first_child() {
                open.push((at, children - 1));
                continue;
            }
            loop {
                let Some((parent, to_come)) = open.last_mut() else { return };
                if *to_come > 0 && cursor.goto_next_sibling() {
                    *to_come -= 1;
                    break;
                }
                self.entries[*parent].size = (self.entries.len() - *parent) as u32;
                cursor.goto_parent();
                open.pop();
            }
        }
    }

    /// Adds the node at `cursor`, and returns the number of its children.
    fn add(&mut self, cursor: &TreeCursor, parent: usize) -> u32 {
        let (node, at) = (cursor.node(), self.entries.len());
        let kind = self.grammar.kind_id(node.kind_id());
        let has_error =
            self.entries.get(parent).is_none_or(|entry| entry.has_error) && node.has_error();
        self.entries.push(NodeData {
            start: node.start_byte() as u32,
            end: node.end_byte() as u32,
            size: 1,
            to_parent: (at - parent) as u32,
            kind,
            field: cursor.field_id().map_or(0, u16::from),
            is_named: self.grammar.kinds[usize::from(kind)].1,
            has_error,
            is_missing: has_error && node.is_missing(),
        });
        node.child_count()
    }

    /// Frees most of its memory. A later version of the text is then parsed from the start.
    pub(crate) fn without_original(self) -> Self {
        Self { original: None, ..self }
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    tree: &'t Tree,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t NodeData {
        &self.tree.entries[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// Its index in the tree, in preorder.
    pub(crate) fn id(self) -> usize {
        self.index
    }

    pub(crate) fn kind(self) -> &'static str {
        self.tree.grammar.kinds[usize::from(self.entry().kind)].0
    }

    pub(crate) fn kind_id(self) -> u16 {
        self.entry().kind
    }

    /// The id of the field that holds it in its parent, or 0.
    pub(crate) fn field_id(self) -> u16 {
        self.entry().field
    }

    /// The field of its parent that it is in, or else an empty string.
    pub(crate) fn field_name(self) -> &'static str {
        self.tree.grammar.fields[usize::from(self.field_id())]
    }

    pub(crate) fn start_byte(self) -> usize {
        self.entry().start as usize
    }

    pub(crate) fn end_byte(self) -> usize {
        self.entry().end as usize
    }

    pub(crate) fn span(self) -> Span {
        Span::new(self.start_byte(), self.end_byte())
    }

    /// False for keywords and punctuation.
    pub(crate) fn is_named(self) -> bool {
        self.entry().is_named
    }

    pub(crate) fn is_comment(self) -> bool {
        self.kind().ends_with("comment")
    }

    /// Whether it is a syntax error, or has one below it.
    pub(crate) fn has_error(self) -> bool {
        self.entry().has_error
    }

    /// True for an error node, or a missing node that the parser inserted.
    pub(crate) fn is_error(self) -> bool {
        self.entry().is_missing || self.kind() == "ERROR"
    }

    /// The number of nodes in its subtree.
    pub(crate) fn size(self) -> usize {
        self.entry().size as usize
    }

    pub(crate) fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| self.at(self.index - self.entry().to_parent as usize))
    }

    pub(crate) fn previous_sibling(self) -> Option<Self> {
        let before = self.at(self.index.checked_sub(1)?);
        let around = std::iter::successors(Some(before), |node| node.parent());
        let parent = self.parent()?;
        around.take_while(|&node| node != parent).last()
    }

    pub(crate) fn children(self) -> Children<'t> {
        Children { next: self.at(self.index + 1), end: self.index + self.size() }
    }

    pub(crate) fn named_children(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_named())
    }

    /// The first child in a field.
    #[inline]
    pub(crate) fn field(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.field_name() == name)
    }

    /// The named children, without comments.
    pub(crate) fn parts(self) -> Vec<Self> {
        self.named_children().filter(|child| !child.is_comment()).collect()
    }

    /// The first named child of a kind.
    pub(crate) fn part(self, kind: &str) -> Option<Self> {
        self.named_children().find(|child| child.kind() == kind)
    }

    /// The first named child that is no comment.
    pub(crate) fn first(self) -> Option<Self> {
        self.named_children().find(|child| !child.is_comment())
    }

    /// The smallest node of its tree that holds all of `span`, or else the root.
    pub(crate) fn around(self, span: Span) -> Self {
        let last = self.tree.entries.partition_point(|entry| entry.start as usize <= span.start);
        let mut outwards =
            std::iter::successors(Some(self.at(last.max(1) - 1)), |node| node.parent());
        let holds = |node: &Self| node.end_byte() >= span.end && node.end_byte() > span.start;
        outwards.find(holds).unwrap_or(self.at(0))
    }

    /// Like [`Self::around`], among the named nodes.
    pub(crate) fn named_around(self, span: Span) -> Self {
        let mut outwards = std::iter::successors(Some(self.around(span)), |node| node.parent());
        outwards.find(|node| node.is_named()).unwrap_or(self.at(0))
    }

    /// Visits it and the nodes below it, and the children of a node only if `visit` says so.
    pub(crate) fn walk(self, mut visit: impl FnMut(Self) -> bool) {
        let (mut node, end) = (self, self.index + self.size());
        while node.index < end {
            node.index += if visit(node) { 1 } else { node.size() };
        }
    }
}

/// The children of a node that are still to come.
#[derive(Clone, Copy)]
pub(crate) struct Children<'t> {
    next: Node<'t>,
    end: usize,
}

impl<'t> Iterator for Children<'t> {
    type Item = Node<'t>;

    fn next(&mut self) -> Option<Node<'t>> {
        let child = Some(self.next).filter(|child| child.index < self.end)?;
        self.next.index += child.size();
        Some(child)
    }
}
