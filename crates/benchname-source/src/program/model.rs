//! The data that a file is turned into.

use std::cell::OnceCell;
use std::ops::Range;

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::expr::{Expr, Operand, Sink};
use super::number::{Precision, Width};
use super::scopes::{ScopeId, Scopes};
use crate::syntax::Node;

pub(crate) type VariableId = usize;
pub(crate) type FunctionId = usize;

/// The top level of the file, which counts as a function.
pub(crate) const FILE: FunctionId = 0;

pub(crate) struct Program<'t> {
    pub(crate) root: Node<'t>,
    pub(crate) source: &'t str,
    /// The source in which identifiers are compared: in lower case, where case doesn't count.
    pub(crate) folded: &'t str,
    pub(crate) scopes: Scopes,
    pub(crate) variables: Vec<Variable<'t>>,
    pub(crate) definitions: Vec<Definition<'t>>,
    pub(crate) functions: Vec<Function<'t>>,
    /// In the order of the source.
    pub(crate) calls: Vec<Call<'t>>,
    /// Every identifier that may name a variable, in the order of the source.
    pub(crate) identifiers: Vec<Span>,
    /// Where code can reach variables without naming them, as `eval` does.
    pub(crate) reflections: Vec<Span>,
    /// True if a function prints that runs without a call in the source, as a destructor does.
    pub(crate) has_hidden_output: bool,
    /// The names of the members that run code when they are read.
    pub(crate) getters: FxHashSet<&'t str>,
    /// The code that plays no part, such as that under `#if 0`.
    pub(crate) ignored: Vec<Span>,
    /// For each of `identifiers`: the variable that it means. Looked up lazily.
    pub(super) meanings: Vec<OnceCell<Option<VariableId>>>,
    /// A number for each name that a variable has.
    pub(super) names: FxHashMap<&'t str, usize>,
    /// The variables, by the number of their name and by their scope.
    pub(super) declared: FxHashMap<(usize, ScopeId), VariableId>,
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
    /// True if code that runs at an unknown time may change it.
    pub(crate) is_volatile: bool,
    /// True if it gets one value, once, each time that its function runs.
    pub(crate) is_settled: bool,
    /// True if the source says that other files can use it.
    pub(crate) is_exported: bool,
    /// True if it belongs to all of its function, even in front of its declaration.
    pub(crate) is_hoisted: bool,
    /// True if all its definitions are constants.
    pub(crate) is_constant: bool,
    /// Computed lazily.
    pub(crate) declared: OnceCell<Option<Declared>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Declaration<'t> {
    pub(crate) identifier: Node<'t>,
    /// The identifier with what belongs to it alone, as in `name[64]`.
    pub(crate) declarator: Node<'t>,
    pub(crate) statement: Node<'t>,
}

/// What the declared type of a variable does to its values, or to the elements of an array.
#[derive(Clone, Copy)]
pub(crate) enum Declared {
    Integer(Width),
    Float(Precision),
    /// A type of which it is unknown what it does to a number.
    Opaque,
    /// Text that is cut or filled with blanks to `length`.
    Character {
        length: usize,
        /// Where the length is written, if it is that of one constant alone.
        constant_length: Option<Span>,
    },
}

/// One place where a variable gets a value.
pub(crate) struct Definition<'t> {
    pub(crate) effect: Effect,
    pub(crate) variable: VariableId,
    pub(crate) identifier: Node<'t>,
    pub(crate) value: Option<Node<'t>>,
    /// The right side, of which the variable may get all, a part, or a new member.
    pub(crate) given: Option<Node<'t>>,
    /// With `const { name } = value`, the member of `value` that the variable gets.
    pub(crate) member: Option<Node<'t>>,
    /// The code that does it.
    pub(crate) span: Span,
    /// The innermost branch or loop of its function that it lies in.
    pub(crate) branch: Option<Span>,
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
    /// Gives a loop's variable the item of a turn.
    Item,
    /// Gives an unknown value.
    Change,
    /// Changes an element or a member.
    Mutate,
}

#[derive(Default)]
pub(crate) struct Function<'t> {
    pub(crate) span: Span,
    pub(crate) node: Option<Node<'t>>,
    /// The variable that names it.
    pub(crate) name: Option<VariableId>,
    /// The functions directly inside it.
    pub(crate) children: Vec<FunctionId>,
    pub(crate) variables: Vec<VariableId>,
    /// For each position, the index of the parameter's definition, if it is a plain one.
    pub(crate) parameters: Vec<Option<usize>>,
    pub(crate) steps: Vec<Step<'t>>,
    /// The value that it gives if it runs to its end. Lowered lazily.
    pub(crate) result: OnceCell<Option<Expr>>,
    /// True if the program starts here, as in C's `main`.
    pub(crate) is_entry: bool,
    /// True if a call or a loop of this file runs it.
    pub(crate) is_called: bool,
    /// True if it is also used in a way that is not followed, so that it has an unknown caller.
    pub(crate) escapes: bool,
    /// True if it may stop and go on at an unknown time, so that its calls are not followed.
    pub(crate) suspends: bool,
    /// True if it has a jump that is not followed, such as `goto`.
    pub(crate) has_jump: bool,
    /// True if it, or a function that it calls, reads a clock.
    pub(crate) reads_clock: bool,
    /// True if it reads a clock, and all that the rest of the program can learn of it is its result
    /// and fixed messages. That is the usual timed function.
    pub(crate) only_times: bool,
    /// The functions that it runs.
    pub(crate) callees: Vec<FunctionId>,
    /// True if it has a sink, or holds or calls a function that has one.
    pub(crate) prints: bool,
}

pub(crate) struct Call<'t> {
    pub(crate) node: Node<'t>,
    pub(crate) callee: Option<Node<'t>>,
    /// The function of this file that it is sure to run.
    pub(crate) target: Option<FunctionId>,
    pub(crate) sink: Option<Sink>,
    /// True if its result is not used.
    pub(crate) is_statement: bool,
    /// Lowered lazily.
    pub(crate) arguments: OnceCell<Vec<Operand>>,
    /// The answer of the front end's `keeps_lists`, once it has been asked.
    pub(crate) keeps_lists: OnceCell<bool>,
}

/// An expression that is lowered lazily.
pub(crate) struct Code<'t> {
    pub(crate) node: Node<'t>,
    pub(crate) expr: OnceCell<Expr>,
}

/// Something that a function does.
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
    Choice(Box<Choice<'t>>),
    Loop(Box<Loop<'t>>),
    Exit(Exit, Option<Box<Code<'t>>>),
    /// Steps that run after the inner ones, even if those leave early.
    Cleanup(Vec<Step<'t>>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    Break,
    Continue,
    Return,
    /// Ends the program, or throws.
    Stop,
}

/// Clauses of which the first that applies runs.
pub(crate) struct Choice<'t> {
    /// The value that the cases of a `switch` are compared with.
    pub(crate) subject: Option<Code<'t>>,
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
    Is(Code<'t>),
    IsNot(Code<'t>),
    /// The subject has this value.
    Equals(Code<'t>),
    /// The first clause failed at an unknown point.
    Failed,
}

#[derive(Default)]
pub(crate) struct Loop<'t> {
    pub(crate) test: Option<Code<'t>>,
    /// True if the first turn runs without the test.
    pub(crate) tests_last: bool,
    /// The list that it goes through.
    pub(crate) items: Option<Code<'t>>,
    /// The indices of the definitions that take the item, or its elements if there are several.
    pub(crate) item: Vec<usize>,
    /// The function that it calls with each item and its index.
    pub(crate) callback: Option<FunctionId>,
    /// True if only a `break` ends it.
    pub(crate) is_endless: bool,
    pub(crate) test_steps: Vec<Step<'t>>,
    pub(crate) body: Vec<Step<'t>>,
    pub(crate) update_steps: Vec<Step<'t>>,
}

impl<'t> Code<'t> {
    pub(super) fn new(node: Node<'t>) -> Self {
        Self { node, expr: OnceCell::new() }
    }
}

impl<'t> Step<'t> {
    /// Visits this step and all that it holds.
    pub(crate) fn visit<'s>(&'s self, visit: &mut dyn FnMut(&'s Self)) {
        let (mut first, mut pending) = (Some(self), Vec::new());
        while let Some(step) = first.take().or_else(|| pending.pop()) {
            visit(step);
            pending.extend(&step.inner);
            match &step.kind {
                StepKind::Choice(choice) => pending.extend(
                    choice.clauses.iter().flat_map(|it| it.test_steps.iter().chain(&it.steps)),
                ),
                StepKind::Loop(it) => {
                    pending.extend(it.test_steps.iter().chain(&it.body).chain(&it.update_steps));
                }
                StepKind::Cleanup(steps) => pending.extend(steps),
                _ => {}
            }
        }
    }
}

impl<'t> Program<'t> {
    pub(crate) fn text(&self, node: Node) -> &'t str {
        &self.source[node.span()]
    }

    /// An identifier or keyword, as it is compared.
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
        let name = *self.names.get(name)?;
        self.scopes.seen_from(offset).find_map(|scope| self.declared.get(&(name, scope)).copied())
    }

    pub(crate) fn definitions_of(
        &self,
        variable: &Variable,
    ) -> impl DoubleEndedIterator<Item = &Definition<'t>> {
        variable.definitions.iter().map(|&index| &self.definitions[index])
    }

    /// The identifiers within `span`.
    pub(crate) fn identifiers_in(&self, span: Span) -> &[Span] {
        &self.identifiers[self.identifier_indices(span)]
    }

    /// For each identifier within `span`: the variable that it means.
    pub(crate) fn variables_in(
        &self,
        span: Span,
    ) -> impl ExactSizeIterator<Item = Option<VariableId>> {
        let meaning =
            |at: usize| *self.meanings[at].get_or_init(|| self.resolve(self.identifiers[at]));
        self.identifier_indices(span).map(meaning)
    }

    fn identifier_indices(&self, span: Span) -> Range<usize> {
        let first = self.identifiers.partition_point(|it| it.start < span.start);
        first..first + self.identifiers[first..].partition_point(|it| it.end <= span.end)
    }

    /// The calls within `span`.
    pub(crate) fn calls_in(&self, span: Span) -> impl Iterator<Item = &Call<'t>> {
        let first = self.calls.partition_point(|it| it.node.start_byte() < span.start);
        self.calls[first..].iter().take_while(move |it| it.node.start_byte() < span.end)
    }

    /// The function of this file that the code at `span` is, or is sure to name, if a call of it
    /// can be followed.
    pub(crate) fn function_at(&self, span: Span) -> Option<FunctionId> {
        self.any_function_at(span).filter(|&id| !self.functions[id].suspends)
    }

    fn any_function_at(&self, span: Span) -> Option<FunctionId> {
        let Some(variable) = self.variable(span) else { return self.scopes.function_with(span) };
        let [only] = *variable.functions else { return None };
        let is_its_own = |it: &Definition| {
            it.effect == Effect::Mutate || it.span.covers(self.functions[only].span)
        };
        self.definitions_of(variable).all(is_its_own).then_some(only)
    }
}

/// A variable that a call may write to.
#[derive(Clone, Copy)]
pub(crate) struct Loan<'t> {
    pub(crate) identifier: Node<'t>,
    pub(crate) callee: Option<Node<'t>>,
    pub(super) span: Span,
}
