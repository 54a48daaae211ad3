//! The helpers with which every front end lowers its expressions.

use std::cell::Cell;

use benchname_grammar::Span;

use super::expr::{Expr, Kind, Operand, Sink, Style, Type};
use super::frontend::{Frontend, Lowering};
use super::model::{Call, Definition, Effect, LazyExpr, Program, Variable};
use super::number::{Number, Operation, Width};
use crate::limits;
use crate::syntax::literal::{self, Quoting};
use crate::syntax::{self, Node};

/// One argument of a call.
pub(crate) struct Argument<'t> {
    /// The whole argument, with its keyword.
    pub(crate) place: Span,
    pub(crate) keyword: Option<Span>,
    pub(crate) value: Node<'t>,
    /// `...rest` and the like, which stand for any number of arguments.
    pub(crate) is_spread: bool,
}

/// The limit on the operands of one concatenation.
const MOST_OPERANDS: usize = 4096;

impl<'p, 't> Lowering<'p, 't> {
    pub(crate) fn new(program: &'p Program<'t>, front: &'static Frontend) -> Self {
        Self { program, front, depth: Cell::new(0) }
    }

    pub(crate) fn lower(&self, node: Node<'t>) -> Expr {
        let depth = self.depth.get();
        if depth >= limits::DEPTH {
            return Expr::new(node, Kind::TooDeep);
        }
        self.depth.set(depth + 1);
        let (kinds, kind) = (&self.front.kinds, node.kind());
        let expr = if kinds.parentheses.contains(&kind) {
            <[_; 1]>::try_from(node.parts()).ok().map(|[inner]| self.lower(inner))
        } else {
            let reference =
                || kinds.identifiers.contains(&kind).then(|| self.reference(node.span()));
            limits::with_stack(|| self.front.lower.lower(self, node)).or_else(reference)
        };
        self.depth.set(depth);
        expr.unwrap_or_else(|| Expr::new(node, Kind::Unknown(Type::Unknown)))
    }

    pub(crate) fn code<'c>(&self, code: &'c LazyExpr<'t>) -> &'c Expr {
        code.expr.get_or_init(|| self.lower(code.node))
    }

    pub(crate) fn reference(&self, span: Span) -> Expr {
        Expr { span, kind: Kind::Reference(self.resolve(span)) }
    }

    pub(crate) fn boxed(&self, node: Node<'t>) -> Box<Expr> {
        Box::new(self.lower(node))
    }

    pub(crate) fn all(&self, nodes: impl IntoIterator<Item = Node<'t>>) -> Vec<Expr> {
        nodes.into_iter().map(|node| self.lower(node)).collect()
    }

    /// The values of `arguments`, if none has a keyword or stands for several.
    pub(crate) fn positional(&self, arguments: &[Argument<'t>]) -> Option<Vec<Expr>> {
        let is_plain =
            arguments.iter().all(|argument| argument.keyword.is_none() && !argument.is_spread);
        is_plain.then(|| self.all(arguments.iter().map(|argument| argument.value)))
    }

    pub(crate) fn operands(&self, nodes: &[Node<'t>]) -> Vec<Operand> {
        let (within, beyond) = nodes.split_at(nodes.len().min(MOST_OPERANDS));
        let within = within.iter().map(|&node| Operand::at(node.span(), self.lower(node)));
        let beyond = beyond.first().map(|&node| Operand::bare(Expr::new(node, Kind::TooDeep)));
        within.chain(beyond).collect()
    }

    /// A list or an object whose elements are all written out.
    pub(crate) fn list(&self, node: Node<'t>) -> Kind {
        if node.named_children().count() > 2 * limits::ELEMENTS || syntax::has_gap(node) {
            return Kind::Unknown(Type::Unknown);
        }
        let items = self.items(node);
        if items.len() > limits::ELEMENTS || items.iter().any(|item| item.is_spread) {
            return Kind::Unknown(Type::Unknown);
        }
        Kind::List(self.lowered(&items))
    }

    /// The member `key` of `object`.
    pub(crate) fn member(&self, object: Node<'t>, key: Node<'t>) -> Kind {
        let index = Box::new(Expr::implied(key.span(), self.text(key)));
        Kind::Element { list: self.boxed(object), index, first: 0 }
    }

    /// Arithmetic, a comparison or logic.
    pub(crate) fn binary(&self, operator: &str, sides: [Node<'t>; 2]) -> Option<Kind> {
        let sides = sides.map(|side| self.lower(side));
        let is_logic = matches!(operator, "&&" | "||");
        match self.front.lower.operation(operator) {
            Some(operation) => Some(Kind::Arithmetic(operation, sides.into())),
            None if is_logic && !self.front.semantics.logic_gives_operand => {
                let truths = sides.map(|side| side.inside(Kind::Not).inside(Kind::Not));
                Kind::comparison(operator, truths)
            }
            None => Kind::comparison(operator, sides),
        }
    }

    /// A sign or a negation, in the spelling of any of the languages.
    pub(crate) fn unary(&self, operator: &str, operand: Node<'t>) -> Option<Kind> {
        match operator {
            "-" => Some(Kind::Arithmetic(Operation::Negate, vec![self.lower(operand)])),
            "!" | "not" | ".not." => Some(Kind::Not(self.boxed(operand))),
            _ => None,
        }
    }

    /// `then` if `test` holds, and else `otherwise`.
    pub(crate) fn conditional(&self, parts: [Option<Node<'t>>; 3]) -> Option<Kind> {
        let [test, then, otherwise] = parts.map(|part| part.map(|part| self.lower(part)));
        Some(Kind::Conditional(Box::new([test?, then?, otherwise?])))
    }

    /// A call of a pure function. The first of `operations` applies to the arguments, and each
    /// later one to the previous result.
    pub(crate) fn computed(&self, call: Node<'t>, operations: &[Operation]) -> Option<Expr> {
        let (first, others) = operations.split_first()?;
        let operands = self
            .positional(&self.arguments(call))
            .filter(|arguments| first.takes(arguments.len()))?;
        let result = Expr::new(call, Kind::Arithmetic(*first, operands));
        Some(others.iter().fold(result, |result, &operation| result.then(operation)))
    }

    /// The results of `body` for each of `items`, if `body` has no side effects.
    pub(crate) fn map(&self, [variable, items, body]: [Node<'t>; 3]) -> Option<Kind> {
        let variable = self.resolve(variable.span())?;
        let body = Some(self.boxed(body)).filter(|body| body.is_pure())?;
        Some(Kind::Map { variable, items: self.boxed(items), body })
    }

    /// The value that `definition` gives in most languages.
    pub(crate) fn defined(&self, definition: &Definition<'t>) -> Option<Expr> {
        let (identifier, span) = (definition.identifier.span(), definition.span);
        let after = self.source.get(identifier.end..)?.trim_start();
        match (definition.effect, definition.value) {
            (Effect::Update, Some(operand)) => {
                let operator = self.source.get(identifier.end..operand.start_byte())?;
                let operation = self.front.lower.operation(operator.trim().strip_suffix('=')?)?;
                let operands = vec![self.reference(identifier), self.lower(operand)];
                Some(Expr { span, kind: Kind::Arithmetic(operation, operands) })
            }
            (Effect::Update, None) => {
                let before = self.source[..identifier.start].trim_end();
                let has = |operator| before.ends_with(operator) || after.starts_with(operator);
                let step = i64::from(has("++")) - i64::from(has("--"));
                let step = Number::Integer(step, Width::Signed32);
                let operands = vec![self.reference(identifier), Expr::number(span, step)];
                Some(Expr { span, kind: Kind::Arithmetic(Operation::Add, operands) })
                    .filter(|_| has("++") != has("--"))
            }
            (_, value) => value.map(|value| self.lower(value)),
        }
    }

    pub(crate) fn arguments(&self, call: Node<'t>) -> Vec<Argument<'t>> {
        let lists = self.front.kinds.argument_lists;
        let list = call.named_children().find(|child| lists.contains(&child.kind()));
        list.map(|list| self.items(list)).unwrap_or_default()
    }

    /// The children of `list` as arguments.
    pub(crate) fn items(&self, list: Node<'t>) -> Vec<Argument<'t>> {
        let kinds = &self.front.kinds;
        let read = |node: Node<'t>| {
            let mut parts = if kinds.keyword_arguments.contains(&node.kind()) {
                node.parts()
            } else {
                vec![node]
            };
            let value = parts.pop()?;
            let keyword = parts.first().map(|keyword| keyword.span());
            let is_spread = kinds.spreads.contains(&value.kind());
            Some(Argument { place: node.span(), keyword, value, is_spread })
        };
        let parts =
            list.parts().into_iter().filter(|part| !kinds.separators.contains(&part.kind()));
        parts.filter_map(read).collect()
    }

    pub(crate) fn lowered(&self, arguments: &[Argument<'t>]) -> Vec<Operand> {
        let lowered = arguments.iter().map(|&Argument { place, keyword, value, is_spread }| {
            Operand { place, keyword, is_spread, expr: self.lower(value) }
        });
        lowered.collect()
    }

    /// Takes the argument called `keyword` out of `arguments`.
    pub(crate) fn take_keyword(
        &self,
        arguments: &mut Vec<Argument<'t>>,
        keyword: &str,
    ) -> Option<Node<'t>> {
        let is_named = |argument: &Argument| {
            argument.keyword.is_some_and(|span| &self.folded[span] == keyword)
        };
        Some(arguments.remove(arguments.iter().position(is_named)?).value)
    }

    /// Resolves an alias: if `node` is a variable with one assignment, returns the assigned value.
    pub(crate) fn unaliased(&self, node: Node<'t>) -> Node<'t> {
        let aliased = |node: &Node<'t>| {
            let variable =
                self.variable(node.span()).filter(|variable| variable.functions.is_empty())?;
            let only = self.only_definition(variable)?;
            only.value.filter(|_| only.effect <= Effect::Assign && only.member.is_none())
        };
        std::iter::successors(Some(node), aliased).take(limits::DEPTH).last().unwrap_or(node)
    }

    /// The normalised name of a callee, unless it is a function or a variable of this file.
    pub(crate) fn library_name(&self, callee: Node<'t>) -> &'t str {
        let callee = self.unaliased(callee);
        let is_own = |variable: &Variable| {
            !variable.functions.is_empty() || !variable.definitions.is_empty()
        };
        if self.variable(callee.span()).is_some_and(is_own) { "" } else { self.word(callee) }
    }

    pub(crate) fn literal(&self, span: Span, content: Span, quoting: Quoting) -> Expr {
        Expr { span, kind: Kind::Literal(literal::decode(self.source, content, quoting)) }
    }

    /// A string literal, in which `inserts` are interpolated.
    pub(crate) fn string(
        &self,
        node: Node<'t>,
        content: Span,
        quoting: Quoting,
        inserts: Vec<Operand>,
    ) -> Expr {
        if inserts.is_empty() {
            return self.literal(node.span(), content, quoting);
        }
        let text = |start, end| {
            let span = Span::new(start, end);
            Operand::bare(self.literal(span, span, quoting))
        };
        let mut operands = Vec::new();
        let mut start = content.start;
        for insert in inserts {
            let Span { start: end, end: next } = insert.place;
            operands.extend([text(start, end), insert]);
            start = next;
        }
        operands.push(text(start, content.end));
        Expr::new(node, Kind::Concat { operands, style: Style::Inline(quoting), separator: None })
    }

    /// The span of `node` without its first `open` and last `close` bytes. `None` if the parser may
    /// have inserted its end, as it does for some unterminated strings.
    pub(crate) fn inside(&self, node: Node<'t>, open: usize, close: usize) -> Option<Span> {
        let span = Span::new(node.start_byte() + open, node.end_byte().checked_sub(close)?);
        let is_open = close > 0 && node.has_error();
        self.source.get(span.range()).filter(|_| !is_open).map(|_| span)
    }

    /// Applies `sink` to each call that has no syntax error.
    pub(crate) fn each_whole_call(
        &self,
        sink: impl Fn(&Call<'t>) -> Option<Sink>,
    ) -> Vec<Option<Sink>> {
        self.calls
            .iter()
            .map(|call| if call.node.has_error() { None } else { sink(call) })
            .collect()
    }
}
