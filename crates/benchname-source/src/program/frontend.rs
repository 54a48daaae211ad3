//! What a language supplies besides its query, and the helpers that it lowers expressions with.

use std::cell::Cell;
use std::ops::Deref;
use std::sync::OnceLock;

use benchname_grammar::{Language, Span};

use super::expr::{Expr, Kind, Operand, Sink, Style, Type};
use super::model::{
    Call, Code, Declaration, Declared, Definition, Effect, Loan, Program, Variable,
};
use super::number::{MathLibrary, Number, Operation, Width};
use crate::limits;
use crate::syntax::edit::Edit;
use crate::syntax::literal::{self, Escapes, Quoting};
use crate::syntax::query::Query;
use crate::syntax::source_map::Expanded;
use crate::syntax::tree::Grammar;
use crate::syntax::{Node, tap};

/// The kinds of node that shared code has to tell apart in a grammar.
pub(crate) struct NodeKinds {
    pub(crate) identifiers: &'static [&'static str],
    pub(crate) parentheses: &'static [&'static str],
    /// On the left of an assignment: an element or a member of their first child.
    pub(crate) accesses: &'static [&'static str],
    /// On the left of an assignment: the variable with its type or size.
    pub(crate) declarators: &'static [&'static str],
    /// The child of a call that holds its arguments.
    pub(crate) argument_lists: &'static [&'static str],
    /// An argument whose last child is its value, and whose first may be a keyword.
    pub(crate) keyword_arguments: &'static [&'static str],
    /// An argument that stands for any number of arguments.
    pub(crate) spreads: &'static [&'static str],
    /// Named children of a list that are no items.
    pub(crate) separators: &'static [&'static str],
    /// Nodes whose children are statements.
    pub(crate) blocks: &'static [&'static str],
}

/// A call of the language's format function, ready to be written into a file.
pub(crate) struct FormatCall {
    pub(crate) edits: Vec<Edit>,
    /// True if the function is known to be there when the call runs, and to print a value as a
    /// concatenation does.
    pub(crate) is_sure: bool,
}

/// Writes a call with these arguments in the place of a span.
pub(crate) type FormatWriter<'a> = Box<dyn Fn(Span, &[String]) -> Option<FormatCall> + 'a>;

type PerLanguage<T> = [OnceLock<T>; Language::ALL.len()];

pub(crate) trait Frontend: Sync {
    fn language(&self) -> Language;

    fn parser_language(&self) -> tree_sitter::Language;

    fn grammar(&self) -> &'static Grammar {
        static LANGUAGES: PerLanguage<tree_sitter::Language> = [const { OnceLock::new() }; _];
        static GRAMMARS: PerLanguage<Grammar> = [const { OnceLock::new() }; _];
        let index = self.language() as usize;
        GRAMMARS[index]
            .get_or_init(|| Grammar::new(LANGUAGES[index].get_or_init(|| self.parser_language())))
    }

    /// The texts of its query.
    fn query_sources(&self) -> &'static [&'static str];

    fn query(&self) -> &'static Query {
        static QUERIES: PerLanguage<Query> = [const { OnceLock::new() }; _];
        QUERIES[self.language() as usize].get_or_init(|| {
            Query::new(self.grammar(), self.query_sources()).expect("a test reads every query")
        })
    }

    fn kinds(&self) -> &'static NodeKinds;

    /// What `node` evaluates to, if it is a kind of expression that is followed.
    fn lower<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr>;

    /// For each call of the program: the sink that it is, if any.
    fn sinks(&self, cx: &Lowering) -> Vec<Option<Sink>>;

    /// The value that a definition gives.
    fn define<'t>(&self, cx: &Lowering<'_, 't>, definition: &Definition<'t>) -> Option<Expr> {
        cx.defined(definition)
    }

    /// The arithmetic that a binary operator does.
    fn operation(&self, operator: &str) -> Option<Operation>;

    /// The expression whose value `function` gives when it runs to its end.
    fn result<'t>(&self, _function: Node<'t>) -> Option<Node<'t>> {
        None
    }

    /// True for a call of a library that is known to print nothing.
    fn is_silent<'t>(&self, _cx: &Lowering<'_, 't>, _call: &Call<'t>) -> bool {
        false
    }

    /// True for a call of a library that is known to change no list that it is given.
    fn keeps_lists<'t>(&self, cx: &Lowering<'_, 't>, call: &Call<'t>) -> bool {
        self.is_silent(cx, call)
    }

    fn declared<'t>(&self, _: &Lowering<'_, 't>, _: &Variable<'t>) -> Option<Declared> {
        None
    }

    /// Whether the callee, or else a pointer, can write to the variable that it is given.
    fn is_buffer<'t>(&self, _: &Program<'t>, _: &Declaration<'t>, _: &Loan<'t>) -> bool {
        false
    }

    /// Whether the variable belongs to another file, whose code may change it at any time.
    fn is_external<'t>(&self, _: &Program<'t>, _: &Variable<'t>) -> bool {
        false
    }

    /// Whether a list is copied when it is assigned or passed, and not shared.
    fn copies_lists(&self) -> bool {
        false
    }

    /// The built-in objects through which code can read parameters and undeclared variables.
    fn variable_holders(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether the argument at `span` may turn into several, as an unseen macro can.
    fn may_be_several(&self, _: &Program, _span: Span) -> bool {
        false
    }

    /// Whether the variable has room for any text, or else is checked for it.
    fn can_grow<'t>(&self, _: &Program<'t>, _: &Variable<'t>) -> bool {
        true
    }

    /// Whether an operand that is joined with `glue` means the same in any place of its list.
    fn is_movable(&self, _code: &str, _glue: &str) -> bool {
        true
    }

    /// How a number prints when no format says otherwise.
    fn print_number(&self, number: Number) -> Option<String> {
        match number {
            Number::Integer(value, _) => Some(value.to_string()),
            Number::Float(..) => None,
        }
    }

    /// What stands between the elements of a list that is printed, if nothing else is added.
    fn list_separator(&self) -> Option<&'static str> {
        None
    }

    /// Whether an empty string is false in a condition.
    fn is_empty_text_false(&self) -> bool {
        false
    }

    /// The range of a length or an index.
    fn integer_width(&self) -> Width {
        Width::Signed64
    }

    fn math_library(&self) -> &'static MathLibrary {
        &MathLibrary::SYSTEM
    }

    /// The operator that joins strings, and what it does to numbers.
    fn glue(&self) -> (&'static str, Operation) {
        ("+", Operation::Add)
    }

    /// How stdlib writes a string.
    fn quoting(&self) -> Quoting {
        Quoting::new('"', Escapes::Backslash)
    }

    /// What starts a comment that runs to the end of its line.
    fn comment_prefix(&self) -> &'static str {
        "#"
    }

    /// Where the comment starts that `offset` lies in, if `node` is no comment but holds one.
    fn comment_in(&self, _source: &str, _node: Node, _offset: usize) -> Option<usize> {
        None
    }

    fn statement_end(&self) -> &'static str {
        ""
    }

    /// Whether `'` after a value is an operator.
    fn has_transpose(&self) -> bool {
        false
    }

    fn ignores_case(&self) -> bool {
        false
    }

    /// How many lines of `source` have more code than the compiler reads.
    fn overlong_lines(&self, _source: &str) -> usize {
        0
    }

    /// `source` with its macros expanded, if it has any that need it.
    fn expand(&self, _source: &str) -> Option<Expanded> {
        None
    }

    /// Ranges that need no parsing: comments, unused imports, and timed bodies.
    fn skippable(&self, _source: &str) -> Vec<Span> {
        Vec::new()
    }

    /// Whether `node` looks like the body of a function that only a harness calls, after every
    /// name is printed.
    fn is_timed_body(&self, _source: &str, _node: Node) -> bool {
        false
    }

    /// Whether `program`, which was built without these `bodies`, proves that they bear on no name.
    fn are_timed_bodies(&self, _cx: &Lowering, _bodies: &[Span]) -> bool {
        true
    }

    /// Where the program shows that it is a benchmark, which has to print a name.
    fn benchmark_mark(&self, cx: &Lowering) -> Option<Span> {
        cx.tap_header()
    }

    /// A quick test on the text of a file outside `include`. If it fails, no name there has
    /// evidence of being one of stdlib's.
    fn may_show_evidence(&self, source: &str) -> bool {
        tap::may_show_name(source)
    }

    /// Where the harness goes to code that is not followed. `None` if the language has no harness.
    fn harness_escapes(&self, _cx: &Lowering) -> Option<Vec<Span>> {
        None
    }

    /// Whether the harness that a sink calls is known to be stdlib's.
    fn has_stdlib_harness(&self, _cx: &Lowering) -> bool {
        false
    }

    fn format_writer<'a>(&self, _cx: &'a Lowering) -> FormatWriter<'a> {
        Box::new(|_, _| None)
    }
}

/// One argument of a call.
pub(crate) struct Argument<'t> {
    /// The whole argument, with its keyword.
    pub(crate) place: Span,
    pub(crate) keyword: Option<Span>,
    pub(crate) value: Node<'t>,
    /// `...rest` and the like, which stand for any number of arguments.
    pub(crate) is_spread: bool,
}

/// A program with its front end.
pub(crate) struct Lowering<'p, 't> {
    pub(crate) program: &'p Program<'t>,
    pub(crate) front: &'static dyn Frontend,
    depth: Cell<usize>,
}

impl<'t> Deref for Lowering<'_, 't> {
    type Target = Program<'t>;

    fn deref(&self) -> &Program<'t> {
        self.program
    }
}

/// More operands than any name has room for.
const MOST_OPERANDS: usize = 4096;

impl<'p, 't> Lowering<'p, 't> {
    pub(crate) fn new(program: &'p Program<'t>, front: &'static dyn Frontend) -> Self {
        Self { program, front, depth: Cell::new(0) }
    }

    pub(crate) fn lower(&self, node: Node<'t>) -> Expr {
        let depth = self.depth.get();
        if depth >= limits::DEPTH {
            return Expr::new(node, Kind::TooDeep);
        }
        self.depth.set(depth + 1);
        let (kinds, kind) = (self.front.kinds(), node.kind());
        let expr = if kinds.parentheses.contains(&kind) {
            <[_; 1]>::try_from(node.parts()).ok().map(|[inner]| self.lower(inner))
        } else {
            let reference =
                || kinds.identifiers.contains(&kind).then(|| self.reference(node.span()));
            limits::with_stack(|| self.front.lower(self, node)).or_else(reference)
        };
        self.depth.set(depth);
        expr.unwrap_or_else(|| Expr::new(node, Kind::Unknown(Type::Unknown)))
    }

    pub(crate) fn code<'c>(&self, code: &'c Code<'t>) -> &'c Expr {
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
        let is_plain = arguments.iter().all(|it| it.keyword.is_none() && !it.is_spread);
        is_plain.then(|| self.all(arguments.iter().map(|it| it.value)))
    }

    pub(crate) fn operands(&self, nodes: &[Node<'t>]) -> Vec<Operand> {
        let (within, beyond) = nodes.split_at(nodes.len().min(MOST_OPERANDS));
        let within = within.iter().map(|&node| Operand::at(node.span(), self.lower(node)));
        let beyond = beyond.first().map(|&node| Operand::bare(Expr::new(node, Kind::TooDeep)));
        within.chain(beyond).collect()
    }

    /// A list or an object whose elements are all written out.
    pub(crate) fn list(&self, node: Node<'t>) -> Kind {
        let items =
            (node.named_children().count() <= 2 * limits::ELEMENTS).then(|| self.items(node));
        match items.filter(|it| it.len() <= limits::ELEMENTS && it.iter().all(|it| !it.is_spread)) {
            Some(items) => Kind::List(self.lowered(&items)),
            None => Kind::Unknown(Type::Unknown),
        }
    }

    /// The member `key` of `object`.
    pub(crate) fn member(&self, object: Node<'t>, key: Node<'t>) -> Kind {
        if self.getters.contains(self.text(key)) {
            return Kind::Unknown(Type::Unknown);
        }
        let index = Box::new(Expr::implied(key.span(), self.text(key)));
        Kind::Element { list: self.boxed(object), index, first: 0 }
    }

    /// Arithmetic, a comparison or logic.
    pub(crate) fn binary(&self, operator: &str, sides: [Node<'t>; 2]) -> Option<Kind> {
        let sides = sides.map(|side| self.lower(side));
        match self.front.operation(operator) {
            Some(operation) => Some(Kind::Arithmetic(operation, sides.into())),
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
        let [test, then, otherwise] = parts.map(|part| part.map(|it| self.lower(it)));
        Some(Kind::Conditional(Box::new([test?, then?, otherwise?])))
    }

    /// A call of a pure function: the first of `operations` on its arguments, and each of the
    /// others on the result.
    pub(crate) fn computed(&self, call: Node<'t>, operations: &[Operation]) -> Option<Expr> {
        let (first, others) = operations.split_first()?;
        let operands = self.positional(&self.arguments(call)).filter(|it| first.takes(it.len()))?;
        let result = Expr::new(call, Kind::Arithmetic(*first, operands));
        Some(others.iter().fold(result, |result, &operation| result.then(operation)))
    }

    /// The list of what `body` is for each of `items`, if it does nothing but give a value.
    pub(crate) fn map(&self, [variable, items, body]: [Node<'t>; 3]) -> Option<Kind> {
        let variable = self.resolve(variable.span())?;
        let body = Some(self.boxed(body)).filter(|it| it.is_pure())?;
        Some(Kind::Map { variable, items: self.boxed(items), body })
    }

    /// The value that `definition` gives in most languages.
    pub(crate) fn defined(&self, definition: &Definition<'t>) -> Option<Expr> {
        let (identifier, span) = (definition.identifier.span(), definition.span);
        let after = self.source.get(identifier.end..)?.trim_start();
        match (definition.effect, definition.value) {
            (Effect::Update, Some(operand)) => {
                let operator = self.source.get(identifier.end..operand.start_byte())?;
                let operation = self.front.operation(operator.trim().strip_suffix('=')?)?;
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
            // Only a call that adds one element is followed.
            (Effect::Push, Some(element)) => {
                let is_last = self.source[element.end_byte()..].trim_start().starts_with(')');
                let is_one = !self.front.kinds().spreads.contains(&element.kind());
                (is_last && is_one).then(|| self.lower(element))
            }
            (_, value) => value.map(|value| self.lower(value)),
        }
    }

    pub(crate) fn arguments(&self, call: Node<'t>) -> Vec<Argument<'t>> {
        let lists = self.front.kinds().argument_lists;
        let list = call.named_children().find(|it| lists.contains(&it.kind()));
        list.map(|list| self.items(list)).unwrap_or_default()
    }

    /// The children of `list` as arguments.
    pub(crate) fn items(&self, list: Node<'t>) -> Vec<Argument<'t>> {
        let kinds = self.front.kinds();
        let read = |node: Node<'t>| {
            let mut parts = if kinds.keyword_arguments.contains(&node.kind()) {
                node.parts()
            } else {
                vec![node]
            };
            let value = parts.pop()?;
            let keyword = parts.first().map(|it| it.span());
            let is_spread = kinds.spreads.contains(&value.kind());
            Some(Argument { place: node.span(), keyword, value, is_spread })
        };
        let parts = list.parts().into_iter().filter(|it| !kinds.separators.contains(&it.kind()));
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
        let is_named = |it: &Argument| it.keyword.is_some_and(|span| &self.folded[span] == keyword);
        Some(arguments.remove(arguments.iter().position(is_named)?).value)
    }

    /// What `node` is another name for: the value of a variable that is assigned just once.
    pub(crate) fn unaliased(&self, node: Node<'t>) -> Node<'t> {
        let aliased = |node: &Node<'t>| {
            let variable = self.variable(node.span()).filter(|it| it.functions.is_empty())?;
            let mut given = self.definitions_of(variable).filter(|it| it.effect != Effect::Mutate);
            let only =
                given.next().filter(|it| it.effect <= Effect::Assign && it.member.is_none())?;
            only.value.filter(|_| given.next().is_none())
        };
        std::iter::successors(Some(node), aliased).take(limits::DEPTH).last().unwrap_or(node)
    }

    /// The code of a callee as it is compared, unless it is a function or a variable of this file.
    pub(crate) fn library_name(&self, callee: Node<'t>) -> &'t str {
        let callee = self.unaliased(callee);
        let is_own = |it: &Variable| !it.functions.is_empty() || !it.definitions.is_empty();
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

    /// `node` without its first `open` and its last `close` bytes. `None` if the parser may have
    /// made up its end, as it does for some strings that are left open.
    pub(crate) fn inside(&self, node: Node<'t>, open: usize, close: usize) -> Option<Span> {
        let span = Span::new(node.start_byte() + open, node.end_byte().checked_sub(close)?);
        let is_open = close > 0 && node.has_error();
        self.source.get(span.range()).filter(|_| !is_open).map(|_| span)
    }

    /// The sink that prints the first line of TAP.
    pub(crate) fn tap_header(&self) -> Option<Span> {
        let mut sinks = self.calls.iter().filter_map(|call| call.sink.as_ref());
        sinks.find(|it| self.source[it.span].contains("TAP version")).map(|it| it.span)
    }

    /// `sink` of each call that has no syntax error.
    pub(crate) fn each_whole_call(
        &self,
        sink: impl Fn(&Call<'t>) -> Option<Sink>,
    ) -> Vec<Option<Sink>> {
        self.calls.iter().map(|it| if it.node.has_error() { None } else { sink(it) }).collect()
    }
}
