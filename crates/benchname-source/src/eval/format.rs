//! Fills a format string with its arguments, and finds where the two disagree.

use benchname_grammar::{HOLE, Span};

use super::{Evaluator, Value};
use crate::expr::{Expr, Operand, Type};
use crate::flaw::{Flaw, FlawKind};
use crate::formats::{Conversion, Dialect, Selector, Specifier, Token};
use crate::text::{Origin, Piece, Place, Provenance, Slot, Style, Text};
use crate::{Edit, limits};

/// One format call, while it is being filled.
struct Call<'c> {
    dialect: Dialect,
    format: Text,
    arguments: &'c [Operand],
    /// The format string's span, then those of the arguments.
    places: Vec<Span>,
    used: Vec<bool>,
    next: usize,
    /// How many specifiers there are.
    wanted: usize,
    /// Whether it has become unknown which argument goes where.
    is_lost: bool,
    /// The specifiers without an argument.
    unfilled: Vec<Span>,
}

impl Evaluator<'_, '_> {
    pub(super) fn format(
        &mut self,
        span: Span,
        dialect: Dialect,
        template: &Expr,
        arguments: &[Operand],
    ) -> Value {
        let Value { text: mut format, ty } = self.eval(template);
        // Python's `%` is also the remainder.
        if dialect == Dialect::Python && ty != Type::Text {
            return self.unknown(span, Type::Unknown);
        }
        for piece in &mut format.pieces {
            if let Origin::Literal { quoting, .. } = &mut piece.origin {
                quoting.doubled = dialect.doubled();
            }
        }
        let tokens = dialect.read(&format.string);
        let mut call = Call {
            dialect,
            arguments,
            places: [template.span]
                .into_iter()
                .chain(arguments.iter().map(|it| it.place))
                .collect(),
            used: vec![false; arguments.len()],
            next: 0,
            wanted: tokens.iter().filter(|token| matches!(token, Token::Specifier(_))).count(),
            is_lost: false,
            unfilled: Vec::new(),
            format,
        };
        let mut flaws = Vec::new();
        let mut text = Text::default();
        let mut start = 0;
        for token in &tokens {
            let (Token::Escape(span) | Token::Specifier(Specifier { span, .. })) = *token;
            if text.len() > limits::NAME_LENGTH {
                return Value { text, ty: Type::Text };
            }
            text.append(call.format.slice(Span::new(start, span.start)));
            start = span.end;
            match token {
                Token::Escape(_) => {
                    let character = &call.format.string[span.start..=span.start];
                    text.push(character, call.source(span), call.origin(span));
                }
                Token::Specifier(specifier) => {
                    self.fill(&mut call, specifier, &mut text, &mut flaws)
                }
            }
        }
        text.append(call.format.slice(Span::new(start, call.format.len())));
        // A hole in the format may hold specifiers of its own.
        if !call.format.has_holes() && !call.is_lost {
            let miscounted = self.miscount(&call);
            // With a wrong count, arguments meet the wrong specifiers: that is one mistake.
            self.flaws.extend(miscounted.map_or(flaws, |flaw| vec![flaw]));
        }
        Value { text, ty: Type::Text }
    }

    fn fill(
        &mut self,
        call: &mut Call,
        specifier: &Specifier,
        text: &mut Text,
        flaws: &mut Vec<Flaw>,
    ) {
        let written = call.source(specifier.span);
        let spelled = &call.format.string[specifier.span.range()].to_owned();
        let flaw = |message: String| Flaw::new(FlawKind::FormatArguments, written, message);
        let use_string =
            Edit::new(written, if call.dialect == Dialect::Braces { "{}" } else { "%s" });
        if specifier.conversion == Conversion::Invalid {
            let invalid = flaw(format!("`{spelled}` is no specifier"));
            if call.wanted > call.arguments.len() {
                call.wanted -= 1;
                let doubled = Edit::new(Span::at(written.start), &spelled[..1]);
                flaws
                    .push(invalid.guessed(format!("Print a literal `{}`", &spelled[..1]), doubled));
                return text.append(call.format.slice(specifier.span));
            }
            flaws.push(invalid.guessed(format!("Use `{}`", use_string.text), use_string.clone()));
        }
        let Some(index) = call.take(specifier, self.program.folded) else {
            let provenance = if call.is_lost { Provenance::Varies } else { Provenance::Missing };
            return text.append(self.hole(written, provenance, Type::Unknown).text);
        };
        let operand = &call.arguments[index];
        let mut value = self.eval(&operand.expr);
        if specifier.conversion == Conversion::Number {
            value = self.as_number(call.dialect, operand.expr.span, value);
        }
        let code = super::label(&self.program.source[operand.expr.span]);
        let mut keeps_text = !specifier.alters;
        match specifier.conversion {
            Conversion::Number if !call.takes_as_number(&value) => {
                let what = if value.ty == Type::Text { "a string" } else { "no number" };
                let mismatch = flaw(format!("`{spelled}` needs a number, but `{code}` is {what}"));
                flaws.push(mismatch.guessed(format!("Use `{}`", use_string.text), use_string));
            }
            Conversion::Number => {
                keeps_text &= value.text.has_holes() || value.text.string.parse::<u64>().is_ok();
            }
            Conversion::Text if call.dialect == Dialect::C && value.ty == Type::Integer => {
                let mismatch =
                    flaw(format!("`{spelled}` needs a string, but `{code}` is a number"));
                flaws.push(mismatch.guessed("Use `%d`", Edit::new(written, "%d")));
            }
            _ => {}
        }
        let mut filled =
            if keeps_text { value.text } else { self.unknown(operand.expr.span, value.ty).text };
        if let Some((width, digits)) = specifier.width {
            let message = format!("`{spelled}` fills the value with blanks to {width} characters");
            let has_flag = call.format.string[..digits.start].ends_with('-');
            let digits = Span::new(digits.start - usize::from(has_flag), digits.end);
            let padded = Flaw::new(FlawKind::Blank, written, message)
                .fixed("Remove the width", Edit::new(call.source(digits), ""));
            filled = self.pad(filled, width, specifier.pads_right, padded);
        }
        let style = match call.origin(specifier.span) {
            Origin::Literal { quoting, .. } => Style::Inline(quoting),
            _ => Style::Fixed,
        };
        let slot = self.slot(operand, Place { span: written, cut: Some(written) }, style);
        let companion =
            (specifier.argument == Selector::Next).then(|| call.companion(index, specifier.stars));
        text.append_in(Slot { companion, ..slot }, filled);
    }

    /// `value` as a specifier for integers takes it.
    fn as_number(&self, dialect: Dialect, span: Span, value: Value) -> Value {
        let is_character = |piece: &Piece| matches!(piece.origin, Origin::Literal { quoting, .. } if quoting.is_character);
        match (dialect, value.ty, value.text.string.split_once('.')) {
            (Dialect::Stdlib, Type::Number, Some((whole, _))) => {
                Value { text: Text::of(whole, span, Origin::Computed), ty: Type::Integer }
            }
            _ if value.text.pieces.first().is_some_and(is_character) => {
                self.unknown(span, Type::Integer)
            }
            _ => value,
        }
    }

    fn miscount(&mut self, call: &Call) -> Option<Flaw> {
        let source = self.program.source;
        let count = |n: usize, noun: &str| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
        let message = format!(
            "the format string has {} but gets {}",
            count(call.wanted, "specifier"),
            count(call.arguments.len(), "argument")
        );
        if let Some(&span) = call.unfilled.first() {
            let flaw = Flaw::new(FlawKind::FormatArguments, span, message);
            let lacks_package = call.dialect == Dialect::Stdlib
                && call.unfilled.len() == 1
                && call.format.string.starts_with("%s")
                && call.arguments.first().is_none_or(|first| {
                    !["pkg", "name"].contains(&&*source[first.place].to_lowercase())
                        && !self
                            .eval(&first.expr)
                            .text
                            .pieces
                            .iter()
                            .any(|it| matches!(it.origin, Origin::Package))
                })
                && self.program.lookup("pkg", self.program.regions.at(span.start)).is_some();
            let insert = Edit::new(Span::at(call.places[0].end), ", pkg");
            return Some(if lacks_package {
                flaw.guessed("Pass `pkg` first", insert)
            } else {
                flaw
            });
        }
        let first = call.used.iter().position(|used| !used)?;
        let is_tail = call.used[first..].iter().all(|used| !used);
        let last = if is_tail { call.arguments.len() - 1 } else { first };
        let span = call.arguments[first].place.hull(call.arguments[last].place);
        if !is_tail {
            return Some(Flaw::new(
                FlawKind::FormatArguments,
                span,
                "no specifier takes this argument",
            ));
        }
        let flaw = Flaw::new(FlawKind::FormatArguments, span, message);
        // Nothing but commas may go with them: no comment, and no bracket.
        let mut gaps = call.places[first..].windows(2).map(|it| source.get(it[0].end..it[1].start));
        if !gaps.all(|gap| gap.is_some_and(|gap| ["", ","].contains(&gap.trim()))) {
            return Some(flaw);
        }
        let remove = Edit::new(Span::new(call.places[first].end, span.end), "");
        Some(flaw.guessed("Remove what is not printed", remove))
    }
}

impl Call<'_> {
    /// The index of the argument for `specifier`.
    fn take(&mut self, specifier: &Specifier, source: &str) -> Option<usize> {
        let is_positional =
            |&index: &usize| self.arguments.get(index).is_some_and(|it| it.keyword.is_none());
        let index = match specifier.argument {
            Selector::Keyword(key) => self.arguments.iter().position(|argument| {
                argument.keyword.is_some_and(|it| source[it] == self.format.string[key.range()])
            }),
            Selector::Index(index) => {
                Some(index.saturating_add(specifier.stars)).filter(is_positional)
            }
            Selector::Next => Some(self.next + specifier.stars).filter(is_positional),
        };
        // What follows Python's `%` may be a tuple or a dictionary, unless one value is wanted.
        let is_single = self.dialect == Dialect::Python && self.wanted == 1 && index == Some(0);
        let reach = index.map_or(usize::MAX, |index| index + usize::from(!is_single));
        let mut before = self.arguments.iter().take(reach);
        let follows_hole = self.format.string[..specifier.span.start].contains(HOLE);
        if before.any(|argument| argument.is_spread) || (follows_hole && index.is_none()) {
            self.is_lost = true;
            return None;
        }
        let Some(index) = index else {
            self.unfilled.push(self.source(specifier.span));
            return None;
        };
        self.used[index.saturating_sub(specifier.stars)..=index].fill(true);
        if specifier.argument == Selector::Next || self.dialect == Dialect::Stdlib {
            self.next = index + 1;
        }
        Some(index)
    }

    fn takes_as_number(&self, value: &Value) -> bool {
        let is_lenient = matches!(self.dialect, Dialect::Stdlib | Dialect::Node);
        let digits = value.text.string.trim_start().trim_start_matches(['-', '+']);
        match value.ty {
            Type::Text if is_lenient => {
                digits.starts_with(|c: char| c.is_ascii_digit() || c == HOLE)
            }
            Type::Text => false,
            Type::Boolean => self.dialect != Dialect::Stdlib,
            _ => true,
        }
    }

    /// The argument at `index`, with those that its `*`s take.
    fn companion(&self, index: usize, stars: usize) -> Place {
        let (first, last) =
            (Place::in_list(&self.places, index + 1 - stars), self.places[index + 1]);
        Place { span: first.span.hull(last), cut: first.cut.map(|cut| cut.hull(last)) }
    }

    fn origin(&self, range: Span) -> Origin {
        self.format.piece_at(range.start).map_or(Origin::Computed, |piece| piece.origin.clone())
    }

    /// The source of a part of the format string. For `%" PRId64 "` it takes in the next quote.
    fn source(&self, range: Span) -> Span {
        let piece = |at| self.format.piece_at(at);
        let ends = [range.start, range.end - 1].map(|at| piece(at).map(|it| it.source_of(range)));
        let span = ends.into_iter().flatten().reduce(Span::hull).unwrap_or(self.places[0]);
        match (piece(range.end - 1), piece(range.end)) {
            (Some(last), Some(next)) if !last.is_literal() && next.is_literal() => {
                span.hull(Span::at(next.source.start))
            }
            _ => span,
        }
    }
}
