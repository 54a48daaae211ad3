//! The small tree to which every language lowers its expressions.

use benchname_grammar::Span;
use tree_sitter::Node;

use crate::eval::padding;
use crate::flaw::Flaw;
use crate::formats::Dialect;
use crate::limits;
use crate::literal::{self, Quoting};
use crate::program::Program;
use crate::syntax::{self, Argument, Syntax};
use crate::text::{Origin, Style, Text};

#[derive(Clone)]
pub(crate) struct Expr {
    pub(crate) span: Span,
    pub(crate) kind: Kind,
}

#[derive(Clone)]
pub(crate) enum Kind {
    /// A string literal.
    Literal(Text),
    /// A value whose printed form is known but is not spelled in a string.
    Known(Text, Type),
    /// The variable that the span names.
    Reference,
    /// The `name` of the `package.json` at this relative path.
    Package(String),
    Concat {
        operands: Vec<Operand>,
        style: Style,
        separator: Option<Box<Expr>>,
    },
    /// An operator that does arithmetic until it meets a string, as JavaScript's `+`.
    Plus(Vec<Operand>),
    Format {
        dialect: Dialect,
        template: Box<Expr>,
        arguments: Vec<Operand>,
    },
    List(Vec<Operand>),
    Join {
        list: Box<Expr>,
        separator: Box<Expr>,
    },
    Length(Box<Expr>),
    /// Some element of a list.
    Element(Box<Expr>),
    /// The text that a value prints as.
    Stringify(Box<Expr>),
    /// Fortran's `trim`.
    TrimEnd(Box<Expr>),
    /// Fortran's `adjustl`.
    AdjustLeft(Box<Expr>),
    Unknown(Type),
    TooComplex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Text,
    Integer,
    Number,
    Boolean,
    Unknown,
}

/// An expression in its place in a list, a call or a string.
#[derive(Clone)]
pub(crate) struct Operand {
    /// With what belongs to it there: parentheses, a keyword, `${…}`.
    pub(crate) place: Span,
    pub(crate) keyword: Option<Span>,
    pub(crate) is_spread: bool,
    pub(crate) expr: Expr,
}

/// More operands than any name has room for.
const MOST_OPERANDS: usize = 4096;

impl Type {
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Number)
    }
}

impl Expr {
    pub(crate) fn new(node: Node, kind: Kind) -> Self {
        Self { span: node.span(), kind }
    }

    /// Text that `span` prints without spelling it in a string.
    pub(crate) fn known(span: Span, text: &str, ty: Type) -> Self {
        Self { span, kind: Kind::Known(Text::of(text, span, Origin::Computed), ty) }
    }

    /// The blank that a function puts between its arguments, with the flaw that it is in a name.
    pub(crate) fn blank(flaw: Flaw) -> Self {
        Self { span: flaw.span, kind: Kind::Known(padding::blanks(1, flaw), Type::Text) }
    }

    /// This expression followed by `end`, which a print statement adds.
    pub(crate) fn followed_by(self, end: Self) -> Self {
        let span = self.span;
        let operands = vec![Operand::bare(self), Operand::bare(end)];
        Self { span, kind: Kind::Concat { operands, style: Style::Fixed, separator: None } }
    }

    /// This expression as a whole line.
    pub(crate) fn line(self) -> Self {
        let end = Self::known(self.span, "\n", Type::Text);
        self.followed_by(end)
    }

    /// `operands` in a row, which the source joins with `glue`.
    pub(crate) fn list(span: Span, operands: Vec<Operand>, glue: &'static str) -> Self {
        Self::separated(span, operands, glue, None)
    }

    /// Like [`Self::list`], with `separator` printed between them.
    pub(crate) fn separated(
        span: Span,
        operands: Vec<Operand>,
        glue: &'static str,
        separator: Option<Self>,
    ) -> Self {
        let (style, separator) = (Style::Listed(glue), separator.map(Box::new));
        Self { span, kind: Kind::Concat { operands, style, separator } }
    }

    /// A call of a format function whose first operand is the format string.
    pub(crate) fn format(span: Span, dialect: Dialect, mut operands: Vec<Operand>) -> Self {
        if operands.is_empty() {
            return Self { span, kind: Kind::Unknown(Type::Text) };
        }
        let template = Box::new(operands.remove(0).expr);
        Self { span, kind: Kind::Format { dialect, template, arguments: operands } }
    }
}

impl Operand {
    pub(crate) fn bare(expr: Expr) -> Self {
        Self::at(expr.span, expr)
    }

    pub(crate) fn at(place: Span, expr: Expr) -> Self {
        Self { place, keyword: None, is_spread: false, expr }
    }
}

/// What the front ends share.
impl<'t> Program<'t> {
    pub(crate) fn lower(&self, node: Node<'t>) -> Expr {
        let depth = self.depth.get();
        if depth >= limits::DEPTH {
            return Expr::new(node, Kind::TooComplex);
        }
        self.depth.set(depth + 1);
        let expr = match node.kind() {
            "identifier" => Some(Expr::new(node, Kind::Reference)),
            "parenthesized_expression" => match node.parts().as_slice() {
                [inner] => Some(self.lower(*inner)),
                _ => None,
            },
            _ => self.front.lower(self, node),
        };
        self.depth.set(depth);
        expr.unwrap_or_else(|| Expr::new(node, Kind::Unknown(Type::Unknown)))
    }

    pub(crate) fn boxed(&self, node: Node<'t>) -> Box<Expr> {
        Box::new(self.lower(node))
    }

    pub(crate) fn operands(&self, nodes: &[Node<'t>]) -> Vec<Operand> {
        let (within, beyond) = nodes.split_at(nodes.len().min(MOST_OPERANDS));
        let within = within.iter().map(|&node| Operand::at(node.span(), self.lower(node)));
        let beyond = beyond.first().map(|&node| Operand::bare(Expr::new(node, Kind::TooComplex)));
        within.chain(beyond).collect()
    }

    /// A list literal whose elements are all written out.
    pub(crate) fn list(&self, node: Node<'t>) -> Option<Expr> {
        const LONGEST: usize = 64;
        let items = (node.named_child_count() <= LONGEST).then(|| syntax::items(node))?;
        let is_plain = items.iter().all(|item| !item.is_spread);
        is_plain.then(|| Expr::new(node, Kind::List(self.arguments(&items))))
    }

    pub(crate) fn arguments(&self, arguments: &[Argument<'t>]) -> Vec<Operand> {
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
        let is_named = |it: &Argument| it.keyword.is_some_and(|span| &self.folded[span] == keyword);
        Some(arguments.remove(arguments.iter().position(is_named)?).value)
    }

    /// A whole number in plain digits, which every language prints as it is written.
    pub(crate) fn number(&self, node: Node<'t>, digits: &str) -> Expr {
        match digits.parse::<u32>() {
            Ok(number) if number.to_string() == digits => {
                Expr::known(node.span(), digits, Type::Integer)
            }
            _ => Expr::new(node, Kind::Unknown(Type::Number)),
        }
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

    /// `node` without its first `open` and its last `close` bytes. `None` if the parser may have
    /// made up its end, as it does for some strings that are left open.
    pub(crate) fn inside(&self, node: Node<'t>, open: usize, close: usize) -> Option<Span> {
        let span = Span::new(node.start_byte() + open, node.end_byte().checked_sub(close)?);
        let is_open = close > 0 && node.has_error();
        self.source.get(span.range()).filter(|_| !is_open).map(|_| span)
    }
}
