//! The data types of the program model.

use std::cell::OnceCell;

use benchname_grammar::Span;
use rustc_hash::FxHashMap;

use super::expr::{Expr, Operand, Sink};
use super::number::{Precision, Width};
use super::scopes::{ScopeId, Scopes};
use crate::syntax::Node;

pub(crate) type VariableId = usize;
pub(crate) type FunctionId = usize;

/// The top level of the file, which counts as a function.
pub(crate) const FILE: FunctionId = 0;

/// Gives the `name` in the `package.json` at a path that is relative to the document.
pub type PackageNames = dyn Fn(&str) -> Option<String> + Send + Sync;

/// The path with which [`PackageNames`] is asked for the nearest `package.json` above the document.
pub const OWN_PACKAGE: &str = "";

pub(crate) struct Program<'t> {
    pub(crate) package_names: &'t PackageNames,
    pub(crate) root: Node<'t>,
    pub(crate) source: &'t str,
    /// The source that identifiers are compared in. It is in lower case for Fortran.
    pub(crate) folded: &'t str,
    pub(crate) scopes: Scopes,
    pub(crate) variables: Vec<Variable<'t>>,
    pub(crate) definitions: Vec<Definition<'t>>,
    pub(crate) functions: Vec<Function<'t>>,
    /// In the order of the source.
    pub(crate) calls: Vec<Call<'t>>,
    /// Every identifier that may name a variable, in the order of the source.
    pub(crate) identifiers: Vec<Identifier<'t>>,
    /// True if a function that may run implicitly, such as a destructor, has a sink.
    pub(crate) has_hidden_output: bool,
    /// True if code may reach variables without naming them, as `eval` does.
    pub(crate) has_reflection: bool,
    /// The code that is never compiled, such as that under `#if 0`.
    pub(crate) ignored: Vec<Span>,
    /// The paths of the headers that it includes, or the statements that import a module, in the order of the source.
    pub(crate) loads: Vec<Node<'t>>,
    /// A number for each name that a variable has.
    pub(super) names: FxHashMap<&'t str, usize>,
    /// The variables, by the number of their name and by their scope.
    pub(super) declared: FxHashMap<(usize, ScopeId), VariableId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Identifier<'t> {
    pub(crate) span: Span,
    /// The identifier, or the text that holds it.
    pub(crate) node: Node<'t>,
    pub(crate) variable: Option<VariableId>,
    /// The innermost function around it.
    pub(crate) function: FunctionId,
    /// False where a variable or a function is declared or defined.
    pub(crate) is_read: bool,
}

#[derive(Default)]
pub(crate) struct Variable<'t> {
    pub(crate) name: &'t str,
    /// The function that it belongs to.
    pub(crate) owner: FunctionId,
    pub(crate) declarations: Vec<Declaration<'t>>,
    /// Indices of its definitions, in the order of the source.
    pub(crate) definitions: Vec<usize>,
    /// The functions of this name, of which a call can mean any.
    pub(crate) functions: Vec<FunctionId>,
    /// Its uses other than declarations and definitions.
    pub(crate) reads: Vec<Identifier<'t>>,
    /// True if code that is not followed may change it, so that its value is never known.
    pub(crate) is_volatile: bool,
    /// True if code that runs at an unknown time uses it, and so may change a list in it.
    pub(crate) is_captured: bool,
    /// True if it is assigned exactly once in each call of its function.
    pub(crate) is_settled: bool,
    /// True if the source says that other files can use it.
    pub(crate) is_exported: bool,
    /// True if it is visible in its whole function, even before its declaration.
    pub(crate) is_hoisted: bool,
    /// True if it gets a value before the program starts, and so outlives each call.
    pub(crate) is_static: bool,
    /// True if all its definitions are constants.
    pub(crate) is_constant: bool,
    /// Computed lazily.
    pub(crate) declared: OnceCell<Option<Declared>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Declaration<'t> {
    pub(crate) identifier: Node<'t>,
    /// The identifier with its own part of the declaration, as in `name[64]`.
    pub(crate) declarator: Node<'t>,
    pub(crate) statement: Node<'t>,
}

/// What the declared type of a variable does to its values, or to the elements of an array.
#[derive(Clone, Copy)]
pub(crate) enum Declared {
    Integer(Width),
    Float(Precision),
    /// A type whose effect on a number is unknown.
    Opaque,
    /// A type whose effect on any value is unknown.
    Unknown,
    /// Text that is cut or filled with blanks to `length`.
    Character {
        length: usize,
        /// The source of the length, if it applies to just this constant.
        constant_length: Option<Span>,
    },
}

/// One place where a variable gets a value.
pub(crate) struct Definition<'t> {
    pub(crate) effect: Effect,
    pub(crate) variable: VariableId,
    pub(crate) identifier: Node<'t>,
    pub(crate) value: Option<Node<'t>>,
    /// With `const { name } = value`, the member of `value` that the variable gets.
    pub(crate) member: Option<Node<'t>>,
    /// The code that does it.
    pub(crate) span: Span,
    /// The innermost function around it.
    pub(crate) function: FunctionId,
    /// The innermost branch or loop of its function that it lies in.
    pub(crate) branch: Option<Span>,
    pub(crate) is_in_loop: bool,
    /// True if the assignment is itself an operand, as in `f( x = 1 )`.
    pub(crate) is_operand: bool,
    /// The value, lowered lazily.
    pub(crate) expr: OnceCell<Option<Expr>>,
}

/// What a definition does. If several patterns match one identifier, the first variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// Gives the value before the program starts. If the variable has other definitions too, it
    /// keeps its value from one call to the next.
    Constant,
    Assign,
    /// Adds to a string or a number.
    Append,
    /// Does other arithmetic on the variable, as `n *= 10` or `i++`.
    Update,
    /// Adds an element to a list.
    Push,
    /// Gives a parameter its argument, or else its default value.
    Parameter,
    /// Gives a loop's variable the item of an iteration.
    Item,
    /// Gives an unknown value.
    Change,
    /// Changes an element or a member.
    Mutate,
}

/// A function, the top level of the file, or an unknown region.
#[derive(Default)]
pub(crate) struct Function<'t> {
    pub(crate) span: Span,
    pub(crate) node: Option<Node<'t>>,
    /// The variable that names it.
    pub(crate) name: Option<VariableId>,
    /// The function directly around it.
    pub(crate) parent: FunctionId,
    /// The functions directly inside it.
    pub(crate) children: Vec<FunctionId>,
    pub(crate) variables: Vec<VariableId>,
    /// For each position, the index of the parameter's definition, if it is a plain one.
    pub(crate) parameters: Vec<Option<usize>>,
    pub(crate) steps: Vec<Step<'t>>,
    /// The value that it gives if it runs to its end. Lowered lazily.
    pub(crate) result: OnceCell<Option<Expr>>,
    /// Its timed code: what runs between two readings of a clock.
    pub(crate) timed: Vec<Span>,
    /// The functions that its calls and loops run.
    pub(crate) callees: Vec<FunctionId>,
    /// Where it is the callee of a call, or the callback of a loop. Sorted.
    pub(crate) references: Vec<Span>,
    /// True if the program starts here, as in C's `main`.
    pub(crate) is_entry: bool,
    /// True for an unknown region: code whose syntax is not understood.
    pub(crate) is_unknown: bool,
    /// True if its steps may run in an unknown order or at unknown times, as with `goto` or `await`.
    pub(crate) has_jump: bool,
    /// True if a call or a loop of this file runs it.
    pub(crate) is_called: bool,
    /// True if the evaluator follows its calls, because it has no jump and no recursion.
    pub(crate) is_followed: bool,
    /// True if only the harness runs it, which it does after it is given every name.
    pub(crate) is_deferred: bool,
    /// True if it has a caller that is not followed.
    pub(crate) escapes: bool,
    /// True if it, or one of its callers, escapes.
    pub(crate) runs_any_time: bool,

    // The next flags are also set if they are set for a callee or a nested function.
    /// True if it has a sink.
    pub(crate) prints: bool,
    /// True if it has a sink that may print a name.
    pub(crate) prints_names: bool,
    /// True if it has timed code.
    pub(crate) times: bool,
    /// True if it, or a function that it calls, uses a variable that outlives the call, or always
    /// ends the program.
    pub(crate) has_outer_state: bool,
}

pub(crate) struct Call<'t> {
    pub(crate) node: Node<'t>,
    pub(crate) callee: Option<Node<'t>>,
    /// The innermost function around it.
    pub(crate) function: FunctionId,
    /// The function of this file that it is sure to run.
    pub(crate) target: Option<FunctionId>,
    pub(crate) sink: Option<Sink>,
    /// True if its result is not used.
    pub(crate) is_statement: bool,
    /// Lowered lazily.
    pub(crate) arguments: OnceCell<Vec<Operand>>,
    /// True if it changes no list that it is given. Computed lazily.
    pub(crate) only_reads: OnceCell<bool>,
    /// Lowered lazily.
    pub(crate) callee_expr: OnceCell<Expr>,
    /// False if the front end lowers it to arithmetic or text. Computed lazily.
    pub(crate) is_opaque: OnceCell<bool>,
    /// Computed lazily.
    pub(crate) maker: OnceCell<Option<Maker>>,
}

/// A library function whose result is known well enough to describe a benchmark's input.
#[derive(Clone, Copy)]
pub(crate) enum Maker {
    /// It returns a real or a complex number.
    Scalar,
    /// It returns an array, and changes no list that it is given.
    Array {
        /// A length or a shape.
        size: MakerInput,
        dtype: MakerInput,
        order: MakerInput,
        /// The position of an argument that the array keeps, and may later change.
        shared: Option<usize>,
    },
}

/// How a maker is told one property of its array.
#[derive(Clone, Copy)]
pub(crate) enum MakerInput {
    /// The array has no such property.
    None,
    Fixed(&'static str),
    Argument(usize),
    /// By a member of its last argument.
    Option,
}

/// An expression that is lowered lazily.
pub(crate) struct LazyExpr<'t> {
    pub(crate) node: Node<'t>,
    pub(crate) expr: OnceCell<Expr>,
}

/// One action of a function: a write, a call, a loop, a conditional or an exit.
pub(crate) struct Step<'t> {
    pub(crate) span: Span,
    /// The steps in its operands, which run first.
    pub(crate) inner: Vec<Step<'t>>,
    pub(crate) kind: StepKind<'t>,
}

pub(crate) enum StepKind<'t> {
    /// The index of a definition.
    Write(usize),
    /// A declaration that leaves its variable without a value.
    Reset(VariableId),
    /// The index of a call.
    Call(usize),
    Branching(Box<Branching<'t>>),
    Loop(Box<Loop<'t>>),
    Exit(Exit, Option<Box<LazyExpr<'t>>>),
    /// A value is stored where it is not tracked, so a list in it is invalidated.
    Escape(Box<LazyExpr<'t>>),
    /// The place of an unknown region.
    Unknown(FunctionId),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    Break,
    Continue,
    Return,
    /// Ends the program, or throws.
    Stop,
}

/// A conditional or a `switch`. The first clause that applies runs.
pub(crate) struct Branching<'t> {
    /// The value that the cases of a `switch` are compared with.
    pub(crate) subject: Option<LazyExpr<'t>>,
    pub(crate) clauses: Vec<Clause<'t>>,
    /// True if a clause goes on into the next, unless it breaks.
    pub(crate) falls_through: bool,
}

pub(crate) struct Clause<'t> {
    pub(crate) start: usize,
    pub(crate) test: Test<'t>,
    pub(crate) test_steps: Vec<Step<'t>>,
    pub(crate) steps: Vec<Step<'t>>,
}

pub(crate) enum Test<'t> {
    Unknown,
    /// No other clause applies.
    Otherwise,
    Is(LazyExpr<'t>),
    IsNot(LazyExpr<'t>),
    /// The subject has this value.
    Equals(LazyExpr<'t>),
}

#[derive(Default)]
pub(crate) struct Loop<'t> {
    pub(crate) test: Option<LazyExpr<'t>>,
    /// True if the first iteration runs without the test.
    pub(crate) tests_last: bool,
    /// The list that it goes through.
    pub(crate) items: Option<LazyExpr<'t>>,
    /// The indices of the definitions that take the item, or its elements if there are several.
    pub(crate) item: Vec<usize>,
    /// The function that it calls with each item and its index.
    pub(crate) callback: Option<FunctionId>,
    /// True if only a `break` ends it.
    pub(crate) is_endless: bool,
    /// The variables that its own code writes.
    pub(crate) written: Vec<VariableId>,
    pub(crate) test_steps: Vec<Step<'t>>,
    pub(crate) body: Vec<Step<'t>>,
    pub(crate) update_steps: Vec<Step<'t>>,
}

impl<'t> LazyExpr<'t> {
    pub(super) fn new(node: Node<'t>) -> Self {
        Self { node, expr: OnceCell::new() }
    }
}

impl<'t> Program<'t> {
    pub(crate) fn text(&self, node: Node) -> &'t str {
        &self.source[node.span()]
    }

    /// An identifier or a keyword, in lower case if the language ignores case.
    pub(crate) fn word(&self, node: Node) -> &'t str {
        &self.folded[node.span()]
    }

    /// The variable that the identifier at `span` means.
    pub(crate) fn resolve(&self, span: Span) -> Option<VariableId> {
        self.lookup(&self.folded[span], span.start)
    }

    pub(crate) fn variable(&self, span: Span) -> Option<&Variable<'t>> {
        self.resolve(span).map(|id| &self.variables[id])
    }

    /// The variable that `name` would mean at `offset`.
    pub(crate) fn lookup(&self, name: &'t str, offset: usize) -> Option<VariableId> {
        self.lookup_in(name, self.scopes.at(offset))
    }

    pub(super) fn lookup_in(&self, name: &'t str, scope: ScopeId) -> Option<VariableId> {
        let name = *self.names.get(name)?;
        self.scopes.outwards(scope).find_map(|scope| self.declared.get(&(name, scope)).copied())
    }

    pub(crate) fn definitions_of(
        &self,
        variable: &Variable,
    ) -> impl DoubleEndedIterator<Item = &Definition<'t>> {
        variable.definitions.iter().map(|&index| &self.definitions[index])
    }

    /// The only definition of `variable`, ignoring assignments to its members.
    pub(crate) fn only_definition(&self, variable: &Variable) -> Option<&Definition<'t>> {
        let mut all = self.definitions_of(variable).filter(|write| write.effect != Effect::Mutate);
        all.next().filter(|_| all.next().is_none())
    }

    pub(crate) fn is_parameter(&self, variable: &Variable) -> bool {
        self.definitions_of(variable).next().is_some_and(|first| first.effect == Effect::Parameter)
    }

    pub(crate) fn identifiers_in(&self, span: Span) -> &[Identifier<'t>] {
        let first = self.identifiers.partition_point(|other| other.span.start < span.start);
        let rest = &self.identifiers[first..];
        &rest[..rest.partition_point(|other| other.span.end <= span.end)]
    }

    /// The variable of each identifier within `span` that has one.
    pub(crate) fn variables_in(&self, span: Span) -> impl Iterator<Item = VariableId> {
        self.identifiers_in(span).iter().filter_map(|identifier| identifier.variable)
    }

    /// The calls that start within `span`.
    pub(crate) fn calls_in(&self, span: Span) -> impl Iterator<Item = &Call<'t>> {
        let first = self.calls.partition_point(|call| call.node.start_byte() < span.start);
        self.calls[first..].iter().take_while(move |call| call.node.start_byte() < span.end)
    }

    /// The call that has exactly this span.
    pub(crate) fn call_at(&self, span: Span) -> Option<&Call<'t>> {
        let index = self.calls.binary_search_by_key(&span, |call| call.node.span());
        index.ok().map(|index| &self.calls[index])
    }

    pub(crate) fn sinks(&self) -> impl Iterator<Item = &Sink> + Clone {
        self.calls.iter().filter_map(|call| call.sink.as_ref())
    }

    /// The function `id` and those around it, the innermost first.
    pub(crate) fn functions_around(&self, id: FunctionId) -> impl Iterator<Item = FunctionId> {
        std::iter::successors(Some(id), |&id| (id != FILE).then(|| self.functions[id].parent))
    }

    /// The function of this file that the code at `span` is, or is sure to name.
    pub(crate) fn function_at(&self, span: Span) -> Option<FunctionId> {
        let Some(variable) = self.variable(span) else {
            return self.scopes.function_with(span).filter(|&id| !self.functions[id].is_unknown);
        };
        let [only] = *variable.functions else { return None };
        let is_its_own = |write: &Definition| {
            write.effect == Effect::Mutate || write.span.covers(self.functions[only].span)
        };
        self.definitions_of(variable).all(is_its_own).then_some(only)
    }
}
