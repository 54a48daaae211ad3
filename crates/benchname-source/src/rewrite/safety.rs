//! The one place that decides whether edits are safe. These are, and no others:
//!
//! 1. An edit inside a statement that does nothing but print names.
//! 2. An edit of a variable's value, if only such statements read it, and it has room for the text.
//! 3. Moving or removing an operand, with its comments, if it is a literal, a plain variable, or
//!    has a known value.
//! 4. Writing a call of a format function that is known to be there.
//!
//! None is safe while the name's format string and its arguments disagree.

use std::cell::OnceCell;

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::Draft;
use crate::evaluation::Input;
use crate::evaluation::flaw::FlawKind;
use crate::evaluation::printed::Followed;
use crate::evaluation::text::Slot;
use crate::program::expr::{Sink, Style};
use crate::program::{Effect, VariableId};
use crate::syntax::Node;
use crate::template::{Facts, Template};

pub(super) struct Safety<'s, 't> {
    input: Input<'s, 't>,
    facts: &'s Facts,
    /// Each sink, and whether it prints nothing but names. In order.
    sinks: Vec<(Span, bool)>,
    /// The variables that are read by other code than names. Computed lazily.
    shared: OnceCell<FxHashSet<VariableId>>,
}

impl<'s, 't> Safety<'s, 't> {
    pub(super) fn new(input: Input<'s, 't>, facts: &'s Facts) -> Self {
        let sinks = input.cx.sinks();
        let has_other_effect =
            |sink: &Sink| sink.is_measured || facts.other_output.contains(&sink.span.start);
        let mut sinks: Vec<_> = sinks.map(|sink| (sink.span, !has_other_effect(sink))).collect();
        sinks.sort_unstable();
        Self { input, facts, sinks, shared: OnceCell::new() }
    }

    /// Whether `draft` is proven to change nothing but names.
    pub(super) fn allows(&self, name: &Template, draft: &Draft) -> bool {
        !name.flaws.iter().any(|flaw| matches!(flaw.kind, FlawKind::Format(_)))
            && !draft.doubts_format
            && !draft.leaves_comment
            && draft.moved.iter().all(|slot| self.may_move(slot))
            && self.reaches_only_names(name, draft)
    }

    fn may_move(&self, slot: &Slot) -> bool {
        let source = self.input.written.map_or(self.input.cx.source, |(text, _)| text);
        let (cx, code) = (self.input.cx, &source[slot.expression]);
        let copies =
            || self.input.written.into_iter().flat_map(|(_, map)| map.copies(slot.expression));
        let expanded = copies().next().unwrap_or(slot.expression);
        let fits_anywhere = match (slot.style, cx.front.types) {
            (Style::Listed(operator), Some(types)) => types.is_movable(code, operator),
            _ => true,
        };
        slot.is_movable
            && fits_anywhere
            && !cx.front.preprocessor.is_some_and(|macros| macros.may_be_macro(cx, expanded))
    }

    fn reaches_only_names(&self, name: &Template, draft: &Draft) -> bool {
        // For each value that went into the name and changes: by how many bytes it grows.
        let mut growths: FxHashMap<usize, isize> = FxHashMap::default();
        for edit in &draft.edits {
            let copies: Vec<_> = match self.input.written {
                Some((_, map)) => map.copies(edit.span).collect(),
                None => vec![edit.span],
            };
            let growth = edit.text.len().cast_signed() - edit.span.len().cast_signed();
            for &copy in &copies {
                let values: FxHashSet<_> = name
                    .trail
                    .iter()
                    .filter(|followed| self.defines(followed, copy))
                    .map(|followed| followed.value)
                    .collect();
                if values.is_empty() && self.sink_at(copy) != Some(true) {
                    return false;
                }
                values.into_iter().for_each(|value| *growths.entry(value).or_default() += growth);
            }
            if copies.is_empty() {
                return false;
            }
        }
        let mut trail: Vec<_> = name.trail.iter().collect();
        trail.sort_by_key(|followed| followed.value);
        trail.into_iter().all(|followed| {
            let Some(&growth) = growths.get(&followed.value) else { return true };
            if let Some(reader) = followed.reader {
                *growths.entry(reader).or_default() += growth;
            }
            self.may_change(followed, growth > 0 && !draft.only_shortens)
        })
    }

    /// Whether the code at `span` gives the `followed` value, or declares its variable.
    fn defines(&self, followed: &Followed, span: Span) -> bool {
        let declarations = self
            .input
            .cx
            .variable(followed.read_at)
            .into_iter()
            .flat_map(|variable| &variable.declarations);
        let is_in_type = |statement: Span, declarator: Span| {
            statement.covers(span) && span.end <= declarator.end
        };
        followed.definition.covers(span)
            || (self.sink_at(span).is_none()
                && declarations.into_iter().any(|declaration| {
                    is_in_type(declaration.statement.span(), declaration.declarator.span())
                }))
    }

    fn may_change(&self, followed: &Followed, grows: bool) -> bool {
        let cx = self.input.cx;
        cx.resolve(followed.read_at).is_some_and(|id| {
            let variable = &cx.variables[id];
            followed.is_exclusive
                && !cx.has_reflection
                && !variable.is_exported
                && (!grows || cx.front.types.is_none_or(|types| types.can_grow(cx, variable)))
                && !self.shared().contains(&id)
        })
    }

    /// If `span` lies in a sink: whether that prints nothing but names.
    fn sink_at(&self, span: Span) -> Option<bool> {
        let before =
            &self.sinks[..self.sinks.partition_point(|(sink, _)| sink.start <= span.start)];
        before.last().filter(|(sink, _)| sink.covers(span)).map(|&(_, only_names)| only_names)
    }

    fn shared(&self) -> &FxHashSet<VariableId> {
        self.shared.get_or_init(|| {
            let cx = self.input.cx;
            let declared = cx
                .variables
                .iter()
                .flat_map(|variable| &variable.declarations)
                .map(|declaration| declaration.identifier);
            let written = cx.definitions.iter().filter(|definition| {
                definition.effect <= Effect::Append || definition.effect == Effect::Parameter
            });
            let mut harmless: FxHashSet<_> = declared
                .chain(written.map(|definition| definition.identifier))
                .map(Node::span)
                .collect();
            let reads = self
                .facts
                .names
                .iter()
                .flat_map(|name| &name.trail)
                .map(|followed| followed.read_at);
            harmless.extend(reads.filter(|&read| self.sink_at(read) != Some(false)));
            // One statement may print a variable in the name and on another line too.
            for name in &self.facts.names {
                for reference in name.text.references.iter().filter(|reference| {
                    reference.range.start > name.name.end || reference.range.end < name.name.start
                }) {
                    match self.input.written {
                        Some((_, map)) => map
                            .copies(reference.identifier)
                            .for_each(|copy| _ = harmless.remove(&copy)),
                        None => _ = harmless.remove(&reference.identifier),
                    }
                }
            }
            let others =
                cx.identifiers.iter().filter(|identifier| !harmless.contains(&identifier.span));
            let volatile = (0..cx.variables.len()).filter(|&id| cx.variables[id].is_volatile);
            others.filter_map(|identifier| identifier.variable).chain(volatile).collect()
        })
    }
}
