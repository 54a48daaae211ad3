//! What edits may do to a program besides changing its names.

use std::cell::OnceCell;

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::Edit;
use crate::Template;
use crate::program::{Program, RegionId};
use crate::syntax::{self, Syntax};
use crate::words::words;

/// Functions that are taken to change nothing.
const PURE: [&str; 19] = [
    "String",
    "abs",
    "adjustl",
    "as.character",
    "c_str",
    "ceil",
    "floor",
    "join",
    "len",
    "length",
    "numel",
    "pow",
    "round",
    "sqrt",
    "str",
    "string",
    "toString",
    "to_string",
    "trim",
];

/// Parts of the kinds of node that change something, in any of the grammars.
const EFFECTS: [&str; 8] =
    ["update", "assignment", "await", "yield", "new_", "named_expr", "<-", "macrocall"];

pub(super) struct Risks<'r, 't> {
    program: &'r Program<'t>,
    names: &'r [Template],
    /// The variables that are read for something else than a name, once that has been asked.
    shared: OnceCell<FxHashSet<(&'t str, RegionId)>>,
}

impl<'r, 't> Risks<'r, 't> {
    pub(super) fn new(program: &'r Program<'t>, names: &'r [Template]) -> Self {
        Self { program, names, shared: OnceCell::new() }
    }

    /// Whether evaluating the code at `span` may change anything.
    pub(super) fn has_effects(&self, span: Span) -> bool {
        let Some(node) = self.program.root.descendant_for_byte_range(span.start, span.end) else {
            return true;
        };
        let mut has_effects = false;
        syntax::walk(node, |node| {
            let kind = node.kind();
            if matches!(kind, "call" | "call_expression") {
                let callee = node.first().map_or("", |callee| self.program.text(callee));
                has_effects |= !PURE.iter().any(|pure| {
                    callee.eq_ignore_ascii_case(pure)
                        || callee.strip_suffix(pure).is_some_and(|it| it.ends_with(['.', ':']))
                });
            }
            has_effects |= EFFECTS.iter().any(|it| kind.contains(it));
            !has_effects
        });
        has_effects
    }

    /// Whether `edits` change the value of a variable that other code reads too, or lengthen
    /// what a buffer has to hold.
    pub(super) fn reach_further(&self, name: &Template, edits: &[Edit]) -> bool {
        let program = self.program;
        // For each variable on the trail: by how much its value grows, if it changes.
        let mut changes: Vec<Option<isize>> = vec![None; name.trail.len()];
        for (index, followed) in name.trail.iter().enumerate().rev() {
            let inside = edits.iter().filter(|edit| followed.definition.covers(edit.span));
            let growths =
                inside.map(|it| it.text.len().cast_signed() - it.span.len().cast_signed());
            let Some(growth) = growths.chain(changes[index]).reduce(|a, b| a + b) else { continue };
            if let Some(parent) = followed.parent {
                *changes[parent].get_or_insert(0) += growth;
            }
            let Some(variable) = program.variable(followed.identifier) else { continue };
            let key = (&program.folded[followed.identifier], variable.scope);
            let may_overflow = |it| program.front.may_overflow(program, it);
            if (growth > 0 && variable.declarations.iter().any(may_overflow))
                || self.shared().contains(&key)
            {
                return true;
            }
        }
        false
    }

    fn shared(&self) -> &FxHashSet<(&'t str, RegionId)> {
        self.shared.get_or_init(|| {
            let program = self.program;
            let mut harmless: FxHashSet<usize> = program.written().collect();
            for name in self.names {
                harmless.extend(name.text.references.iter().map(|it| it.identifier.start));
                harmless.extend(name.trail.iter().map(|it| it.identifier.start));
            }
            let mut shared = FxHashSet::default();
            let mut read = |span: Span| {
                if !harmless.contains(&span.start) {
                    shared
                        .extend(program.variable(span).map(|it| (&program.folded[span], it.scope)));
                }
            };
            syntax::walk(program.root, |node| {
                match node.kind() {
                    "identifier"
                    | "shorthand_property_identifier"
                    | "statement_label_reference" => {
                        read(node.span());
                    }
                    // C's grammar leaves the body of a macro as text.
                    "preproc_arg" => {
                        words(program.text(node)).for_each(|it| read(it.shifted(node.start_byte())))
                    }
                    // `sizeof name` is the room that it has, whatever it holds.
                    "sizeof_expression" => return false,
                    _ => {}
                }
                true
            });
            shared
        })
    }
}
