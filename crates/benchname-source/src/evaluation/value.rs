//! What an expression evaluates to.

use std::sync::Arc;

use benchname_grammar::Span;

use super::printed::Invocation;
use super::text::{HoleKind, Reference, Text};
use super::trace::TracedValue;
use crate::program::expr::Type;
use crate::program::number::Number;

#[derive(Clone)]
pub(super) struct Value {
    pub(super) content: Content,
    /// Its source, which is the label if it prints as a hole.
    pub(super) span: Span,
    /// Why it is a hole, if it prints as one.
    pub(super) hole: HoleKind,
    /// True if it comes from arithmetic, a loop or a lookup, and not from a literal.
    pub(super) is_derived: bool,
    /// The variable that it was last read from. A text value tracks its own references.
    pub(super) reference: Option<Reference>,
    /// Where it comes from, if its content is unknown.
    pub(super) origin: Option<Arc<TracedValue>>,
}

#[derive(Clone)]
pub(super) enum Content {
    Text(Text),
    Number(Number),
    /// With the literal that spells it, if there is one.
    Boolean(bool, Option<Span>),
    Null,
    Stream {
        is_stdout: bool,
    },
    /// A list or an object, by the slot of the state that holds its elements.
    List(usize),
    /// The list's elements.
    Elements(Vec<Element>),
    /// The result of a call that makes a timed function.
    Benchmark(Arc<Invocation>),
    Unknown(Type),
}

#[derive(Clone)]
pub(super) struct Element {
    pub(super) key: Option<String>,
    /// The index of the binding that holds its value.
    pub(super) binding: usize,
}

impl Value {
    pub(super) fn new(span: Span, content: Content) -> Self {
        let hole = HoleKind::Expression;
        Self { content, span, hole, is_derived: false, reference: None, origin: None }
    }

    pub(super) fn foreign(span: Span, origin: TracedValue) -> Self {
        Self { origin: Some(Arc::new(origin)), ..Self::unknown(span, Type::Unknown) }
    }

    pub(super) fn text(span: Span, text: Text) -> Self {
        Self::new(span, Content::Text(text))
    }

    pub(super) fn unknown(span: Span, ty: Type) -> Self {
        Self::new(span, Content::Unknown(ty))
    }

    pub(super) fn hole(span: Span, hole: HoleKind, ty: Type) -> Self {
        Self { hole, ..Self::unknown(span, ty) }
    }

    /// The result of arithmetic, which is unknown if there is no `number`.
    pub(super) fn computed(span: Span, number: Option<Number>, ty: Type) -> Self {
        Self::new(span, number.map_or(Content::Unknown(ty), Content::Number)).derived(span)
    }

    /// This value as the result of the code at `span`.
    pub(super) fn derived(self, span: Span) -> Self {
        Self { is_derived: true, origin: self.origin, ..Self::new(span, self.content) }
    }

    pub(super) fn ty(&self) -> Type {
        match self.content {
            Content::Text(_) => Type::Text,
            Content::Number(Number::Integer(..)) => Type::Integer,
            Content::Number(Number::Float(..)) => Type::Number,
            Content::Boolean(..) => Type::Boolean,
            Content::List(_) | Content::Elements(_) => Type::List,
            Content::Null | Content::Stream { .. } | Content::Benchmark(_) => Type::Unknown,
            Content::Unknown(ty) => ty,
        }
    }

    pub(super) fn number(&self) -> Option<Number> {
        match self.content {
            Content::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The string, if all of it is known.
    pub(super) fn string(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) if !text.has_holes() => Some(&text.string),
            _ => None,
        }
    }

    /// Whether it is known to be a whole number.
    pub(super) fn is_whole(&self) -> bool {
        self.ty() == Type::Integer
            || self.number().is_some_and(|number| number.as_integer().is_some())
    }

    pub(super) fn is_unknown(&self) -> bool {
        matches!(self.content, Content::Unknown(_))
    }
}
