//! Fills a format string with its arguments, and finds where the two disagree.

use benchname_grammar::{HOLE, Span};

use super::evaluator::Evaluator;
use super::flaw::{BlankCause, Flaw, FlawKind, FormatFlaw, ValueType};
use super::padding::blanks;
use super::text::{HoleKind, Origin, Piece, Place, Slot, Text};
use super::value::{Content, Value};
use crate::limits;
use crate::program::expr::{Expr, Operand, Style, Type};
use crate::program::number::{Number, Operation, Precision, Width};
use crate::syntax::edit::Edit;
use crate::syntax::formats::{Conversion, Dialect, Notation, Selector, Specifier, Token};

/// One format call, while it is being filled.
struct Filling<'c> {
    dialect: Dialect,
    format: &'c Text,
    arguments: &'c [Operand],
    /// The format string's span, then those of the arguments.
    places: Vec<Span>,
    used: Vec<bool>,
    next: usize,
    /// The index of the first argument that stands for any number of them.
    first_spread: Option<usize>,
    /// How many specifiers there are.
    wanted: usize,
    /// True once it is no longer known which argument belongs to which specifier.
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
        let template_value = self.eval(template);
        // Python's `%` is also the remainder.
        if dialect == Dialect::Python && template_value.ty() != Type::Text {
            let divisor =
                arguments.iter().map(|argument| self.indirectly(|this| this.eval(&argument.expr)));
            let values: Vec<_> = [template_value].into_iter().chain(divisor).collect();
            return self.arithmetic(span, Operation::Modulo, &values);
        }
        let mut format = self.print(template_value);
        // Without arguments, Node prints the format as it is.
        if dialect == Dialect::Node && arguments.is_empty() {
            return Value::text(span, format);
        }
        for piece in &mut format.pieces {
            if let Origin::Literal { quoting, .. } = &mut piece.origin {
                quoting.doubled = dialect.doubled();
            }
        }
        let tokens = dialect.read(&format.string);
        let specifiers = || {
            tokens.iter().filter_map(|token| match token {
                Token::Specifier(specifier) => Some(specifier),
                Token::Escape(_) => None,
            })
        };
        let mut call = Filling {
            dialect,
            arguments,
            places: [template.span]
                .into_iter()
                .chain(arguments.iter().map(|argument| argument.place))
                .collect(),
            used: vec![false; arguments.len()],
            next: 0,
            first_spread: arguments.iter().position(|argument| argument.is_spread),
            wanted: specifiers()
                .filter(|specifier| specifier.conversion != Conversion::Nothing)
                .count(),
            is_lost: false,
            unfilled: Vec::new(),
            format: &format,
        };
        let mut flaws = Vec::new();
        let mut text = Text::with_room(2 * tokens.len() + 1);
        let mut start = 0;
        for token in &tokens {
            if text.len() > limits::NAME_LENGTH {
                return Value::text(span, text);
            }
            let (Token::Escape(span) | Token::Specifier(Specifier { span, .. })) = *token;
            text.append_slice(call.format, Span::new(start, span.start));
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
        text.append_slice(call.format, Span::new(start, call.format.len()));
        // A hole in the format may hold specifiers of its own.
        if !call.format.has_holes() && !call.is_lost {
            let is_automatic = |specifier: &&Specifier| {
                specifier.argument == Selector::Next && specifier.conversion != Conversion::Invalid
            };
            let numbered =
                specifiers().find(|specifier| matches!(specifier.argument, Selector::Index(_)));
            let mixed = numbered.filter(|_| {
                dialect == Dialect::Braces && specifiers().any(|specifier| is_automatic(&specifier))
            });
            let mixed = mixed.map(|specifier| {
                Flaw::new(FlawKind::Format(FormatFlaw::MixedNumbering), call.source(specifier.span))
            });
            // A wrong count also pairs arguments with the wrong specifiers. Only the count is
            // reported.
            let miscounted = mixed.or_else(|| self.miscount(&call));
            self.notes.flaws.extend(miscounted.map_or(flaws, |flaw| vec![flaw]));
        }
        Value::text(span, text)
    }

    fn fill(
        &mut self,
        call: &mut Filling,
        specifier: &Specifier,
        text: &mut Text,
        flaws: &mut Vec<Flaw>,
    ) {
        let written = call.source(specifier.span);
        let spelled = &call.format.string[specifier.span];
        let flaw = |kind| Flaw::new(FlawKind::Format(kind), written);
        let for_string = if call.dialect == Dialect::Braces { "{}" } else { "%s" };
        match specifier.conversion {
            Conversion::Nothing => return text.append(self.hole(written, HoleKind::Expression)),
            Conversion::Invalid if call.wanted > call.arguments.len() => {
                call.wanted -= 1;
                let doubled = Edit::new(Span::at(written.start), &spelled[..1]);
                flaws.push(
                    flaw(FormatFlaw::UnknownSpecifier {
                        specifier: spelled.to_owned(),
                        replacement: None,
                    })
                    .guessed(doubled),
                );
                return text.append_slice(call.format, specifier.span);
            }
            Conversion::Invalid => {
                let kind = FormatFlaw::UnknownSpecifier {
                    specifier: spelled.to_owned(),
                    replacement: Some(for_string),
                };
                flaws.push(flaw(kind).guessed(Edit::new(written, for_string)));
            }
            _ => {}
        }
        let Some(taken) = call.take_all(specifier, self.cx.folded) else {
            let kind = if call.is_lost { HoleKind::Varies } else { HoleKind::Missing };
            return text.append(self.hole(written, kind));
        };
        let operand = &call.arguments[taken.value];
        let mut value = self.eval(&operand.expr);
        if operand.is_spread && value.ty() == Type::List {
            value = Value::unknown(value.span, Type::Unknown);
        }
        if specifier.conversion == Conversion::Number {
            value = as_number(call.dialect, value);
        }
        let mismatch = match (specifier.conversion, value.ty()) {
            (Conversion::Number, Type::Text) if !call.may_parse(&value) => {
                Some((ValueType::Number, ValueType::String, for_string))
            }
            (Conversion::Number, Type::Boolean) if call.dialect == Dialect::Stdlib => {
                Some((ValueType::Number, ValueType::Boolean, for_string))
            }
            (Conversion::Text, Type::Integer) if call.dialect == Dialect::C => {
                Some((ValueType::String, ValueType::Number, "%d"))
            }
            _ => None,
        };
        let filled = match mismatch {
            Some((needs, has, replacement)) => {
                let argument = self.label(operand.expr.span);
                let kind = FormatFlaw::WrongType {
                    specifier: spelled.to_owned(),
                    needs,
                    argument,
                    has,
                    replacement,
                };
                flaws.push(flaw(kind).guessed(Edit::new(written, replacement)));
                self.print(value)
            }
            None => {
                self.fill_field(value, specifier, call.dialect, spelled, |range| call.source(range))
            }
        };
        let style = match call.origin(specifier.span) {
            Origin::Literal { quoting, .. } => Style::Inline(quoting),
            _ => Style::Fixed,
        };
        let mut slot = self.slot(&operand.expr, Place { span: written, cut: Some(written) }, style);
        let mut extras = (taken.first..=taken.last).filter(|&index| index != taken.value);
        slot.is_movable &= extras.all(|index| call.arguments[index].expr.is_plain());
        let is_in_order = [&specifier.argument]
            .into_iter()
            .chain(&specifier.extras)
            .all(|selector| *selector == Selector::Next);
        let companion = is_in_order.then(|| call.companion(taken.first, taken.last));
        self.append_operand(text, &operand.expr, Slot { companion, ..slot }, filled);
    }

    /// The text of a value with options of its own, as in an f-string.
    pub(super) fn formatted(&mut self, value: &Expr, specifier: &Specifier) -> Text {
        let (value, spelled) = (self.eval(value), self.label(specifier.span));
        let mut text = self.fill_field(value, specifier, Dialect::Braces, &spelled, |span| span);
        text.slots.clear();
        text
    }

    /// `value` as `specifier` prints it. `source` gives the place of a part of the specifier.
    fn fill_field(
        &mut self,
        value: Value,
        specifier: &Specifier,
        dialect: Dialect,
        spelled: &str,
        source: impl Fn(Span) -> Span,
    ) -> Text {
        let (span, written) = (value.span, source(specifier.span));
        let is_number = value.ty().is_numeric() || specifier.conversion == Conversion::Number;
        let is_negative = value.number().is_some_and(|number| number.as_float() < 0.0);
        let wraps = match (specifier.notation, value.number()) {
            (Some(Notation::Integer { is_signed, .. }), Some(Number::Integer(whole, _))) => {
                // Without a length, C reads 32 bits.
                let is_narrow =
                    dialect == Dialect::C && !spelled.contains(['l', 'j', 'z', 't', 'q', 'I']);
                let width = if is_signed { Width::Signed32 } else { Width::Unsigned32 };
                (is_negative && !is_signed) || (is_narrow && !width.holds(whole))
            }
            _ => false,
        };
        let noted = if wraps { None } else { value.number().zip(specifier.notation) };
        let is_as_it_is = !specifier.alters
            && !wraps
            && match (&value.content, specifier.conversion) {
                (Content::Number(Number::Float(..)), Conversion::Number) => false,
                (Content::Text(text), Conversion::Number) => text.has_holes(),
                // With any option, Python prints a boolean as a number.
                (Content::Boolean(..), _)
                    if dialect == Dialect::Braces && specifier.width.is_some() =>
                {
                    false
                }
                (Content::Boolean(..), _) => {
                    dialect != Dialect::C && specifier.conversion != Conversion::Number
                }
                (Content::List(_), _) => dialect == Dialect::Stdlib,
                _ => true,
            };
        let mut text =
            match noted.and_then(|(number, notation)| in_notation(number, notation, dialect)) {
                Some(digits) => {
                    let value = Value { is_derived: value.is_derived || specifier.alters, ..value };
                    self.printed_as(&value, Some(Text::of(digits, span, Origin::Computed)))
                }
                None if is_as_it_is => self.print(value),
                None => self.hole(span, HoleKind::Expression),
            };
        if let Some(flag) = specifier.sign_blank.filter(|_| !is_negative) {
            let cause = BlankCause::Sign { specifier: spelled.to_owned() };
            let mut signed = blanks(
                1,
                Flaw::new(FlawKind::Blank(cause), written).fixed(Edit::new(source(flag), "")),
            );
            signed.append(text);
            text = signed;
        }
        let Some((width, digits)) = specifier.width else { return text };
        let cause = BlankCause::Width { specifier: spelled.to_owned(), width, narrow: None };
        let flaw = Flaw::new(FlawKind::Blank(cause), written).fixed(Edit::new(source(digits), ""));
        // In braces, a number stands on the right unless the options say otherwise.
        let is_aligned = spelled.rsplit_once(':').is_some_and(|(_, options)| options.contains('<'));
        let pads_right =
            specifier.pads_right && !(dialect == Dialect::Braces && is_number && !is_aligned);
        self.pad(text, width, pads_right, flaw)
    }

    fn miscount(&mut self, call: &Filling) -> Option<Flaw> {
        let source = self.cx.source;
        let (specifiers, arguments) = (call.wanted, call.arguments.len());
        if let Some(&span) = call.unfilled.first() {
            let macros = self.cx.front.preprocessor;
            let may_be_several = |argument: &Operand| {
                macros.is_some_and(|macros| macros.may_be_macro(self.cx, argument.place))
            };
            if call.arguments.iter().any(may_be_several) {
                return None;
            }
            let is_package = |this: &mut Self, first: &Operand| {
                let pieces = this.indirectly(|this| this.text(&first.expr)).pieces;
                ["pkg", "name"].contains(&&*source[first.place].to_lowercase())
                    || pieces.iter().any(|piece| matches!(piece.origin, Origin::Package))
            };
            let lacks_package = call.dialect == Dialect::Stdlib
                && call.unfilled.len() == 1
                && call.format.string.starts_with("%s")
                && call.arguments.first().is_none_or(|first| !is_package(self, first))
                && self.cx.lookup("pkg", span.start).is_some();
            let insert = lacks_package.then(|| Edit::new(Span::at(call.places[0].end), ", pkg"));
            let kind = FormatFlaw::TooFewArguments { specifiers, arguments };
            return Some(Flaw::new(FlawKind::Format(kind), span).guessed(insert));
        }
        let first =
            (0..arguments).position(|at| !call.used[at] && !call.arguments[at].is_spread)?;
        if call.used[first..].contains(&true) {
            return Some(Flaw::new(
                FlawKind::Format(FormatFlaw::SkippedArgument),
                call.arguments[first].place,
            ));
        }
        let span = call.arguments[first].place.hull(call.arguments[arguments - 1].place);
        // The fix removes the extra arguments only if just commas lie between them.
        let mut gaps =
            call.places[first..].windows(2).map(|pair| source.get(pair[0].end..pair[1].start));
        let is_plain = gaps.all(|gap| gap.is_some_and(|gap| ["", ","].contains(&gap.trim())));
        let remove = is_plain.then(|| Edit::new(Span::new(call.places[first].end, span.end), ""));
        Some(
            Flaw::new(
                FlawKind::Format(FormatFlaw::TooManyArguments { specifiers, arguments }),
                span,
            )
            .guessed(remove),
        )
    }
}

/// Converts `value` as a numeric specifier does.
fn as_number(dialect: Dialect, value: Value) -> Value {
    let is_character = |piece: &Piece| matches!(piece.origin, Origin::Literal { quoting, .. } if quoting.is_character);
    let content = match &value.content {
        Content::Text(text) if text.pieces.first().is_some_and(is_character) => {
            Content::Unknown(Type::Integer)
        }
        // JavaScript parses a string.
        Content::Text(text) if matches!(dialect, Dialect::Stdlib | Dialect::Node) => {
            let is_plain = text.string.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let number = text.string.parse().ok().filter(|_| is_plain);
            match number.and_then(|number| Number::float(number, Precision::Double)) {
                Some(number) => Content::Number(number),
                None => return value,
            }
        }
        _ => return value,
    };
    Value { content, ..value }
}

/// The digits of `number` in `notation`, if they are certain.
fn in_notation(number: Number, notation: Notation, dialect: Dialect) -> Option<String> {
    match notation {
        Notation::Integer { radix, digits, is_signed } => {
            let whole = match (number, dialect) {
                (Number::Integer(value, _), _) => value,
                (Number::Float(value, precision), Dialect::Stdlib | Dialect::Python)
                    if value.abs() >= 1e-6 || value == 0.0 =>
                {
                    Number::Float(value.trunc(), precision).as_integer()?
                }
                (_, Dialect::R | Dialect::Julia) => number.as_integer()?,
                _ => return None,
            };
            let digits = Some(digits).filter(|&count| count <= limits::NAME_LENGTH)?;
            (is_signed || whole >= 0).then(|| match radix {
                10 if digits == 0 => whole.to_string(),
                10 => format!("{whole:0digits$}"),
                _ => format!("{whole:0digits$x}"),
            })
        }
        Notation::Fixed(digits) => {
            let value = number.as_float();
            // Libraries round a tie in different ways, and C needs a floating-point argument.
            let is_tie = (value * 10_f64.powi(digits.try_into().ok()?)).fract().abs() == 0.5;
            let is_mismatch = dialect == Dialect::C && matches!(number, Number::Integer(..));
            (digits <= 20 && value.abs() < 1e21 && !is_tie && !is_mismatch)
                .then(|| format!("{value:.digits$}"))
        }
    }
}

/// The indices of the arguments that one specifier takes.
struct Taken {
    value: usize,
    first: usize,
    last: usize,
}

impl Filling<'_> {
    /// Takes the arguments of `specifier`: its value, and those for its width and precision.
    fn take_all(&mut self, specifier: &Specifier, source: &str) -> Option<Taken> {
        // In stdlib's `format`, a position moves the cursor, and a `*` takes what is there.
        if let (Dialect::Stdlib, Selector::Index(index)) = (self.dialect, &specifier.argument) {
            self.next = *index;
        }
        let own =
            if self.dialect == Dialect::Stdlib { &Selector::Next } else { &specifier.argument };
        let extras = &specifier.extras;
        let (before, after) =
            extras.split_at(if self.dialect.takes_value_first() { 0 } else { extras.len() });
        let mut taken = Taken { value: 0, first: usize::MAX, last: 0 };
        for (at, selector) in before.iter().chain([own]).chain(after).enumerate() {
            let index = self.take(selector, specifier.span, source)?;
            (taken.first, taken.last) = (taken.first.min(index), taken.last.max(index));
            if at == before.len() {
                taken.value = index;
            }
        }
        Some(taken)
    }

    /// The index of the argument that `selector` means, in the specifier at `range`.
    fn take(&mut self, selector: &Selector, range: Span, source: &str) -> Option<usize> {
        let is_positional = |&index: &usize| {
            self.arguments.get(index).is_some_and(|argument| argument.keyword.is_none())
        };
        let index = match *selector {
            Selector::Keyword(key) => self.arguments.iter().position(|argument| {
                argument.keyword.is_some_and(|keyword| source[keyword] == self.format.string[key])
            }),
            Selector::Index(index) => Some(index).filter(is_positional),
            Selector::Next => Some(self.next).filter(is_positional),
        };
        // The operand of Python's `%` may be a tuple or a dictionary, unless the format has one
        // specifier.
        let is_single = self.dialect == Dialect::Python && self.wanted == 1 && index == Some(0);
        let reach = index.map_or(usize::MAX, |index| index + usize::from(!is_single));
        let follows_spread = self.first_spread.is_some_and(|spread| spread < reach);
        if follows_spread || (index.is_none() && self.format.string[..range.start].contains(HOLE)) {
            self.is_lost = true;
            return None;
        }
        let Some(index) = index else {
            self.unfilled.push(self.source(range));
            return None;
        };
        self.used[index] = true;
        if *selector == Selector::Next {
            self.next = index + 1;
        }
        Some(index)
    }

    /// Whether the dialect may find a number at the start of the string `value`.
    fn may_parse(&self, value: &Value) -> bool {
        let digits = match &value.content {
            Content::Text(text) => text.string.trim_start().trim_start_matches(['-', '+']),
            _ => "0",
        };
        matches!(self.dialect, Dialect::Stdlib | Dialect::Node)
            && digits.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == HOLE)
    }

    /// The place of the arguments from `first` to `last`.
    fn companion(&self, first: usize, last: usize) -> Place {
        let (first, last) = (Place::in_list(&self.places, first + 1), self.places[last + 1]);
        Place { span: first.span.hull(last), cut: first.cut.map(|cut| cut.hull(last)) }
    }

    fn origin(&self, range: Span) -> Origin {
        self.format.piece_at(range.start).map_or(Origin::Computed, |piece| piece.origin.clone())
    }

    /// The source of a part of the format string. For `%" PRId64 "` it includes the next quote.
    fn source(&self, range: Span) -> Span {
        let piece = |at| self.format.piece_at(at);
        let ends =
            [range.start, range.end - 1].map(|at| piece(at).map(|piece| piece.source_of(range)));
        let span = ends.into_iter().flatten().reduce(Span::hull).unwrap_or(self.places[0]);
        match (piece(range.end - 1), piece(range.end)) {
            (Some(last), Some(next)) if !last.is_literal() && next.is_literal() => {
                span.hull(Span::at(next.source.start))
            }
            _ => span,
        }
    }
}
