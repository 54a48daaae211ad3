//! Follows a variable to its definition, and a parameter to its caller.

use std::sync::Arc;

use benchname_grammar::{HOLE, Span};
use tree_sitter::Node;

use super::{Evaluator, Followed, Value, label};
use crate::expr::{Expr, Kind, Operand, Type};
use crate::program::{Definition, Effect, Reach, RegionId, Variable};
use crate::syntax::{self, Argument, Syntax};
use crate::text::{Origin, Place, Provenance, Reference, Slot, Style};

impl<'t> Evaluator<'_, 't> {
    pub(super) fn reference(&mut self, identifier: Span) -> Value {
        let variable = self.program.variable(identifier);
        let first = variable.and_then(|variable| variable.definitions.first());
        let is_parameter = first.is_some_and(|it| matches!(it.effect, Effect::Parameter(_)));
        let mut value = match variable {
            Some(variable) => {
                // Conditions are not evaluated. They most often keep out what a caller leaves empty.
                let is_guarded = is_parameter && self.program.is_tested(identifier);
                let value = (!is_guarded)
                    .then(|| self.value_at(variable, identifier, identifier.start))
                    .filter(|it| {
                        it.text.len() > 0 || !self.program.is_conditional(identifier.start)
                    })
                    .unwrap_or_else(|| self.hole(identifier, Provenance::Varies, Type::Unknown));
                self.declared(variable, identifier, value)
            }
            None => self.hole(identifier, Provenance::Undeclared, Type::Unknown),
        };
        // A value that is nothing but unknown goes by the name of its variable.
        if value.text.string.trim().chars().eq([HOLE]) {
            value.text.slots.clear();
            for piece in &mut value.text.pieces {
                if let Origin::Hole(hole) = &mut piece.origin {
                    Arc::make_mut(hole).label = label(&self.program.source[identifier]);
                    piece.source = identifier;
                }
            }
        }
        let range = value.text.whole();
        value.text.references.push(Reference { range, identifier, is_parameter });
        value
    }

    fn value_at(&mut self, variable: &Variable<'t>, identifier: Span, at: usize) -> Value {
        let varies = |this: &Self| this.hole(identifier, Provenance::Varies, Type::Unknown);
        self.nested(identifier, |this| match this.program.reach(variable, at) {
            Reach::Varies => varies(this),
            Reach::Caller(function) => match this.caller(function) {
                Some(call) if !this.active.contains(&call.start_byte()) => {
                    this.active.push(call.start_byte());
                    let value = this.value_at(variable, identifier, call.start_byte());
                    this.active.pop();
                    value
                }
                _ => varies(this),
            },
            Reach::Definition(index) => {
                let start = variable.definitions[index].identifier.start_byte();
                if this.active.contains(&start) {
                    return varies(this);
                }
                this.active.push(start);
                let written = variable.definitions[index].span;
                let value =
                    this.follow(identifier, written, |it| it.defined(variable, index, identifier));
                this.active.pop();
                value.unwrap_or_else(|provenance| this.hole(identifier, provenance, Type::Unknown))
            }
        })
    }

    fn defined(
        &mut self,
        variable: &Variable<'t>,
        index: usize,
        identifier: Span,
    ) -> Result<Value, Provenance> {
        let definition = &variable.definitions[index];
        let frame = self.program.run_start(variable, index);
        let assigned = Provenance::Assigned(definition.span);
        match definition.effect {
            Effect::Constant | Effect::Assign => {
                let expr = self.value_of(definition).ok_or(assigned)?;
                let mut value = self.eval_in(frame, &expr);
                for piece in &mut value.text.pieces {
                    if let Origin::Hole(hole) = &mut piece.origin
                        && hole.provenance == Provenance::Expression
                        && piece.source == expr.span
                    {
                        Arc::make_mut(hole).provenance = assigned;
                    }
                }
                Ok(value)
            }
            Effect::Append => {
                let mut value = self.value_at(variable, identifier, definition.span.start);
                let operand = Operand::bare(self.value_of(definition).ok_or(assigned)?);
                let more = self.eval_in(frame, &operand.expr);
                if value.ty != Type::Text && more.ty != Type::Text {
                    return Err(assigned);
                }
                let place = Place { span: operand.place, cut: None };
                let slot = self.slot(&operand, place, Style::Listed(self.program.front.glue()));
                let is_open = super::is_spelled_out(&operand.expr);
                value.text.append_in(Slot { frame, is_open, ..slot }, more.text);
                Ok(Value { ty: Type::Text, ..value })
            }
            Effect::Parameter(position) => {
                let call = self.caller(variable.scope).ok_or(Provenance::Parameter)?;
                let argument =
                    self.argument(call, position, definition).ok_or(Provenance::Parameter)?;
                self.steps += argument.span().len() / 8;
                let (frame, expr) = (argument.start_byte(), self.program.lower(argument));
                Ok(self.follow(identifier, argument.span(), |it| it.eval_in(frame, &expr)))
            }
            Effect::Change | Effect::Mutate => Err(Provenance::Varies),
        }
    }

    /// Notes that what `evaluate` reads at `definition` goes into the variable at `identifier`.
    fn follow<T>(
        &mut self,
        identifier: Span,
        definition: Span,
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let parent = self.following.replace(self.trail.len());
        self.trail.push(Followed { identifier, definition, parent });
        let value = evaluate(self);
        self.following = parent;
        value
    }

    fn value_of(&mut self, definition: &Definition<'t>) -> Option<Expr> {
        self.steps += definition.span.len() / 8;
        self.program.front.define(self.program, definition)
    }

    fn caller(&mut self, function: RegionId) -> Option<Node<'t>> {
        let chosen = self.callers.iter().find(|it| it.0 == function).map(|it| it.1);
        if chosen.is_none() && self.wanted.is_none() && !self.program.callers(function).is_empty() {
            self.wanted = Some(function);
        }
        chosen
    }

    /// What `call` passes for a parameter, or else the parameter's default.
    fn argument(
        &self,
        call: Node<'t>,
        position: usize,
        parameter: &Definition<'t>,
    ) -> Option<Node<'t>> {
        let arguments = syntax::arguments(call);
        let name = self.program.word(parameter.identifier);
        let is_named =
            |it: &&Argument| it.keyword.is_some_and(|span| &self.program.folded[span] == name);
        if let Some(named) = arguments.iter().find(is_named) {
            return Some(named.value);
        }
        let positional: Vec<_> = arguments.iter().filter(|it| it.keyword.is_none()).collect();
        let mut before = arguments.iter().take(position + 1);
        // R matches keywords first, so one in front shifts the positions.
        if positional.iter().take(position + 1).any(|it| it.is_spread)
            || (before.any(|it| it.keyword.is_some())
                && arguments.last().is_some_and(|it| it.keyword.is_none()))
        {
            return None;
        }
        positional.get(position).map(|it| it.value).or(parameter.value)
    }

    /// Evaluates with the elements of a list literal, or of the one that a variable still holds.
    pub(super) fn with_elements(
        &mut self,
        list: &Expr,
        evaluate: impl FnOnce(&mut Self, Option<&[Operand]>) -> Value,
    ) -> Value {
        if let Kind::List(elements) = &list.kind {
            return evaluate(self, Some(elements));
        }
        match self.assigned(list) {
            // An empty list is there to be filled, by code that may not be seen here.
            Some(Expr { span, kind: Kind::List(elements) }) if !elements.is_empty() => {
                self.follow(list.span, span, |this| evaluate(this, Some(&elements)))
            }
            _ => evaluate(self, None),
        }
    }

    /// The expression that `reference` was last assigned.
    fn assigned(&mut self, reference: &Expr) -> Option<Expr> {
        let span = matches!(reference.kind, Kind::Reference).then_some(reference.span)?;
        let variable = self.program.variable(span)?;
        let Reach::Definition(index) = self.program.reach(variable, span.start) else {
            return None;
        };
        let definition = &variable.definitions[index];
        self.value_of(definition).filter(|_| definition.effect == Effect::Assign)
    }
}
