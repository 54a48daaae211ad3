//! The small tree to which every language lowers its expressions.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::sync::Arc;

use benchname_grammar::Span;

use super::number::{Number, Operation};
use crate::syntax::Node;
use crate::syntax::edit::Edit;
use crate::syntax::formats::{Conversion, Dialect, Specifier, Token};
use crate::syntax::literal::{Literal, Quoting};
use crate::syntax::tap;

/// An expression. Evaluating it has no side effects: those are separate steps.
#[derive(Clone)]
pub(crate) struct Expr {
    pub(crate) span: Span,
    pub(crate) kind: Kind,
}

#[derive(Clone)]
pub(crate) enum Kind {
    Literal(Literal),
    /// Text that is printed but not spelled in a string, such as the line end of `puts`.
    Implied(String),
    /// The blank that `function` puts between its arguments, and the edit that stops it.
    Separator {
        function: Span,
        removal: Edit,
    },
    Number(Number),
    /// A boolean, which prints as it is spelled.
    Boolean(bool),
    Null,
    /// Standard output, or else another stream.
    Stream {
        is_stdout: bool,
    },
    /// The index of a variable, unless the file doesn't declare it.
    Reference(Option<usize>),
    /// What the module at this path exports. The path is empty if it is not known.
    Module(Arc<str>),
    /// The function of this file that has this index.
    Function(usize),
    /// The `name` of the `package.json` at this relative path.
    Package(String),
    /// The name of the file's package, with a fallback for a file that has none.
    OwnPackage(Option<Box<Expr>>),
    /// A `pkg` that the file doesn't declare, which by convention is the package's name.
    UndeclaredPackage,
    Concat {
        operands: Vec<Operand>,
        style: Style,
        separator: Option<Box<Expr>>,
    },
    /// An operator that adds until an operand is a string and then concatenates, like JavaScript's
    /// `+`.
    Plus(Operation, Vec<Operand>),
    Format {
        dialect: Dialect,
        template: Box<Expr>,
        arguments: Vec<Operand>,
    },
    /// A value with options, as in Python's `f"{n:5d}"`. The spans of the options are the source's.
    Formatted(Box<Expr>, Specifier),
    /// Text that is truncated to fit a buffer of this size, which includes the null character.
    Bounded {
        text: Box<Expr>,
        size: Box<Expr>,
    },
    /// A list, or an object if its operands have keywords.
    List(Vec<Operand>),
    /// A list that flattens nested lists, as R's `c` does.
    Flat(Box<Expr>),
    /// A list that converts its elements to one type, as a vector of Julia or R does.
    Uniform(Box<Expr>),
    /// An array of `size` elements, which starts with those of `list`.
    Sized {
        list: Box<Expr>,
        size: Box<Expr>,
    },
    /// The numbers from `start` to `end`.
    Range {
        start: Box<Expr>,
        end: Box<Expr>,
        step: Option<Box<Expr>>,
        has_end: bool,
    },
    /// The results of `body`, with `variable` bound to each of `items`.
    Map {
        variable: usize,
        items: Box<Expr>,
        body: Box<Expr>,
    },
    Join {
        list: Box<Expr>,
        separator: Box<Expr>,
    },
    Length(Box<Expr>),
    /// An element of a list whose `first` index is given, or a member of an object.
    Element {
        list: Box<Expr>,
        index: Box<Expr>,
        first: i64,
    },
    Arithmetic(Operation, Vec<Expr>),
    /// Arithmetic that works on each element of a list.
    Elementwise(Operation, Vec<Expr>),
    /// An operation on all the elements of a list, such as their product.
    Reduce(Operation, Box<Expr>),
    /// True if the ordering of the two operands is one of these.
    Compare(&'static [Ordering], Box<[Expr; 2]>),
    Not(Box<Expr>),
    /// The second if the first is true, and else the third.
    Conditional(Box<[Expr; 3]>),
    /// The result of the call with this span, which ran as a step.
    Call,
    /// The text that a value prints as.
    Stringify(Box<Expr>),
    /// Fortran's `trim`.
    TrimEnd(Box<Expr>),
    /// Fortran's `adjustl`.
    AdjustLeft(Box<Expr>),
    Unknown(Type),
    TooDeep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Text,
    Integer,
    Number,
    Boolean,
    /// A list or an object whose content is unknown.
    List,
    Unknown,
}

/// An expression in its place in a list, a call or a string.
#[derive(Clone)]
pub(crate) struct Operand {
    /// Its span, including any parentheses, keyword or `${…}` around it.
    pub(crate) place: Span,
    pub(crate) keyword: Option<Span>,
    pub(crate) is_spread: bool,
    pub(crate) expr: Expr,
}

/// How an operand is joined to its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Inside a literal.
    Inline(Quoting),
    /// In a list that is joined with this operator or separator.
    Listed(&'static str),
    /// It is the whole name that a harness is given.
    Bare,
    /// It cannot move.
    Fixed,
}

/// A call or statement that may print a name.
pub(crate) struct Sink {
    pub(crate) span: Span,
    pub(crate) printed: Expr,
    pub(crate) target: Target,
    /// True if the program may use the number of bytes printed, such as the result of `printf`.
    pub(crate) is_measured: bool,
    /// Computed lazily.
    pub(crate) is_message: OnceCell<bool>,
}

/// Where a [`Sink`] prints to.
pub(crate) enum Target {
    Stdout,
    /// A stream that may be standard output.
    Stream(Expr),
    /// A harness, which takes the bare name and prints the line itself. If the name is a format
    /// string, `arguments` are the ones that could fill it. `callback` is the benchmark.
    Harness {
        arguments: Vec<Span>,
        callback: Option<Expr>,
    },
}

impl Type {
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Number)
    }
}

impl Kind {
    /// The comparison that `operator` makes, in the spelling of any of the languages.
    pub(crate) fn comparison(operator: &str, operands: [Expr; 2]) -> Option<Self> {
        use Ordering::{Equal, Greater, Less};
        let accepted: &[_] = match operator {
            "<" | ".lt." => &[Less],
            "<=" | ".le." => &[Less, Equal],
            ">" | ".gt." => &[Greater],
            ">=" | ".ge." => &[Greater, Equal],
            "==" | "===" | "is" | ".eq." => &[Equal],
            "!=" | "!==" | "is not" | "/=" | ".ne." => &[Less, Greater],
            _ => {
                let [left, right] = operands;
                let alternatives = match operator {
                    "&&" | "and" | ".and." => [left.clone(), right, left],
                    "||" | "or" | ".or." => [left.clone(), left, right],
                    _ => return None,
                };
                // The left side is evaluated twice, so a long chain is not followed.
                return (alternatives[0].span.len() <= 200 && alternatives[0].depth() < 4)
                    .then(|| Self::Conditional(Box::new(alternatives)));
            }
        };
        Some(Self::Compare(accepted, Box::new(operands)))
    }
}

impl Expr {
    pub(crate) fn new(node: Node, kind: Kind) -> Self {
        Self { span: node.span(), kind }
    }

    pub(crate) fn implied(span: Span, text: &str) -> Self {
        Self { span, kind: Kind::Implied(text.to_owned()) }
    }

    pub(crate) fn number(span: Span, number: Number) -> Self {
        Self { span, kind: Kind::Number(number) }
    }

    /// `operation` on this expression alone.
    pub(crate) fn then(self, operation: Operation) -> Self {
        Self { span: self.span, kind: Kind::Arithmetic(operation, vec![self]) }
    }

    /// This expression inside the kind that `outer` makes of it.
    pub(crate) fn inside(self, outer: fn(Box<Self>) -> Kind) -> Self {
        Self { span: self.span, kind: outer(Box::new(self)) }
    }

    /// This expression followed by `end`, which a print statement adds.
    pub(crate) fn followed_by(self, end: Self) -> Self {
        let span = self.span;
        let operands = vec![Operand::bare(self), Operand::bare(end)];
        Self { span, kind: Kind::Concat { operands, style: Style::Fixed, separator: None } }
    }

    /// This expression as a whole line.
    pub(crate) fn line(self) -> Self {
        let end = Self::implied(self.span, "\n");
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

    /// The expressions directly inside this one.
    pub(crate) fn children(&self) -> Vec<&Self> {
        fn of(operands: &[Operand]) -> impl Iterator<Item = &Expr> {
            operands.iter().map(|operand| &operand.expr)
        }
        match &self.kind {
            Kind::Concat { operands, separator, .. } => {
                of(operands).chain(separator.as_deref()).collect()
            }
            Kind::Plus(_, operands) | Kind::List(operands) => of(operands).collect(),
            Kind::Format { template, arguments, .. } => {
                of(arguments).chain([&**template]).collect()
            }
            Kind::Range { start, end, step, .. } => {
                [&**start, end].into_iter().chain(step.as_deref()).collect()
            }
            Kind::Bounded { text: a, size: b }
            | Kind::Sized { list: a, size: b }
            | Kind::Map { items: a, body: b, .. }
            | Kind::Join { list: a, separator: b }
            | Kind::Element { list: a, index: b, .. } => vec![a, b],
            Kind::Arithmetic(_, all) | Kind::Elementwise(_, all) => all.iter().collect(),
            Kind::Compare(_, both) => both.iter().collect(),
            Kind::Conditional(all) => all.iter().collect(),
            Kind::Formatted(only, _)
            | Kind::Flat(only)
            | Kind::Uniform(only)
            | Kind::Length(only)
            | Kind::Reduce(_, only)
            | Kind::Not(only)
            | Kind::Stringify(only)
            | Kind::TrimEnd(only)
            | Kind::AdjustLeft(only) => vec![only],
            _ => Vec::new(),
        }
    }

    /// How deep conditionals nest in this expression.
    fn depth(&self) -> usize {
        let below = self.children().into_iter().map(Self::depth).max().unwrap_or(0);
        below + usize::from(matches!(self.kind, Kind::Conditional(_)))
    }

    /// True for a literal or a variable, or for the text of one.
    pub(crate) fn is_plain(&self) -> bool {
        match &self.kind {
            Kind::Literal(_) | Kind::Number(_) | Kind::Boolean(_) | Kind::Reference(_) => true,
            Kind::Package(_) | Kind::OwnPackage(_) | Kind::UndeclaredPackage => true,
            Kind::Stringify(inner) | Kind::Formatted(inner, _) => inner.is_plain(),
            Kind::TrimEnd(inner) | Kind::AdjustLeft(inner) => inner.is_plain(),
            _ => false,
        }
    }

    /// True if it is known to have no side effects. An expression that a front end can't lower may
    /// have some.
    pub(crate) fn is_pure(&self) -> bool {
        !matches!(self.kind, Kind::Call | Kind::Unknown(_) | Kind::TooDeep | Kind::Implied(_))
            && !matches!(self.kind, Kind::Module(_) | Kind::Function(_))
            && self.children().into_iter().all(|child| child.is_pure() || child.is_implied_in(self))
    }

    /// True if this is text that `parent` implies, such as a member's name or a separator.
    fn is_implied_in(&self, parent: &Self) -> bool {
        matches!(
            (&self.kind, &parent.kind),
            (Kind::Implied(_), Kind::Element { .. } | Kind::Join { .. })
        )
    }

    /// Its text, if it consists of literals. Numeric specifiers are left unfilled.
    fn fixed_text(&self) -> Option<String> {
        match &self.kind {
            Kind::Literal(Literal { string, .. }) | Kind::Implied(string) => Some(string.clone()),
            Kind::Format { dialect: dialect @ (Dialect::C | Dialect::Julia), template, .. } => {
                let is_number = |token: &Token| {
                    matches!(
                        token,
                        Token::Specifier(Specifier { conversion: Conversion::Number, .. })
                    )
                };
                template.fixed_text().filter(|text| dialect.read(text).iter().all(is_number))
            }
            Kind::Concat { operands, separator: None, .. } => {
                operands.iter().map(|operand| operand.expr.fixed_text()).collect()
            }
            _ => None,
        }
    }

    /// True if its text is a literal at this place, so that a fix edits it and does not move it.
    pub(crate) fn is_spelled_out(&self) -> bool {
        match &self.kind {
            Kind::Literal(_) | Kind::Concat { .. } | Kind::Format { .. } => true,
            Kind::Plus(_, operands) => operands.iter().any(|operand| operand.expr.is_spelled_out()),
            _ => false,
        }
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

impl Sink {
    pub(crate) fn new(span: Span, printed: Expr, stream: Option<Expr>) -> Self {
        let target = stream.map_or(Target::Stdout, Target::Stream);
        Self { span, printed, target, is_measured: false, is_message: OnceCell::new() }
    }

    /// True if it always prints whole lines, none of which can be a name.
    pub(crate) fn is_message(&self) -> bool {
        *self.is_message.get_or_init(|| self.prints_only_message())
    }

    fn prints_only_message(&self) -> bool {
        let is_known_stream = matches!(
            self.target,
            Target::Stdout | Target::Stream(Expr { kind: Kind::Stream { .. }, .. })
        );
        is_known_stream && self.printed.fixed_text().is_some_and(|text| tap::is_other_lines(&text))
    }
}
