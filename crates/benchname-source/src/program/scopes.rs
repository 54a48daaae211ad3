//! The nesting of functions and blocks, which decides what an identifier means.

use std::cmp::Reverse;

use benchname_grammar::Span;

use crate::limits;

pub(crate) type ScopeId = usize;

/// The kinds of scope. If two scopes have the same span, the earlier variant is the outer one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ScopeKind {
    /// An unknown region. It counts as a function, but has no hoisted variables.
    Unknown,
    Function,
    Block,
}

struct Scope {
    span: Span,
    kind: ScopeKind,
    parent: ScopeId,
    depth: usize,
    /// The index of the innermost function. The file itself is function 0.
    function: usize,
}

/// Sorted by start, parents first.
pub(crate) struct Scopes {
    scopes: Vec<Scope>,
    /// The scope of each function.
    functions: Vec<ScopeId>,
}

impl Scopes {
    /// Fails with the offset at which they nest too deep, since every look-up walks outwards.
    pub(super) fn new(mut found: Vec<(Span, ScopeKind)>) -> Result<Self, usize> {
        found.sort_unstable_by_key(|&(span, kind)| (span.start, Reverse(span.end), kind));
        found.dedup();
        let file = Scope {
            span: Span::new(0, usize::MAX),
            kind: ScopeKind::Function,
            parent: 0,
            depth: 0,
            function: 0,
        };
        let mut all = Self { scopes: vec![file], functions: vec![0] };
        for (span, kind) in found {
            let id = all.scopes.len();
            let parent = all.outwards(id - 1).find(|&outer| all.scopes[outer].span.covers(span));
            let parent = parent.unwrap_or(0);
            let Scope { depth, mut function, .. } = all.scopes[parent];
            if depth >= limits::NESTING {
                return Err(span.start);
            }
            if kind != ScopeKind::Block {
                function = all.functions.len();
                all.functions.push(id);
            }
            all.scopes.push(Scope { span, kind, parent, depth: depth + 1, function });
        }
        Ok(all)
    }

    /// The innermost scope at `offset`.
    pub(crate) fn at(&self, offset: usize) -> ScopeId {
        let last = self.scopes.partition_point(|scope| scope.span.start <= offset) - 1;
        self.outwards(last).find(|&id| self.scopes[id].span.contains(offset)).unwrap_or(0)
    }

    /// `from` and the scopes around it.
    pub(crate) fn outwards(&self, from: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(from), |&id| (id != 0).then(|| self.scopes[id].parent))
    }

    /// The scope of the variables that are hoisted from `offset`.
    pub(crate) fn of_hoisted(&self, offset: usize) -> ScopeId {
        let mut around = self.outwards(self.at(offset));
        around.find(|&id| self.scopes[id].kind == ScopeKind::Function).unwrap_or(0)
    }

    pub(crate) fn function_of(&self, scope: ScopeId) -> usize {
        self.scopes[scope].function
    }

    pub(crate) fn function_at(&self, offset: usize) -> usize {
        self.function_of(self.at(offset))
    }

    /// The function that has exactly this span.
    pub(crate) fn function_with(&self, span: Span) -> Option<usize> {
        let mut around = self.outwards(self.at(span.start)).map(|id| self.function_of(id));
        around.find(|&function| self.scopes[self.functions[function]].span == span)
    }

    pub(super) fn of_function(&self, function: usize) -> ScopeId {
        self.functions[function]
    }

    /// Each function's span and kind, and the scope around it.
    pub(super) fn functions(&self) -> impl Iterator<Item = (Span, ScopeKind, ScopeId)> {
        let scopes = self.functions.iter().map(|&id| &self.scopes[id]);
        scopes.map(|scope| (scope.span, scope.kind, scope.parent))
    }
}
