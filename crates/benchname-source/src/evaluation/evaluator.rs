//! The evaluator's state, and the conversion of values to text. The other files in this folder add
//! methods by topic.

use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::Arc;

use benchname_grammar::{HOLE, Span};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::flaw::{Flaw, FlawKind, Limit};
use super::printed::{Invocation, Printed};
use super::state::{Binding, BindingId, Notes, Slots, State};
use super::text::{Derived, Hole, HoleKind, Origin, Text};
use super::tracing::Tracer;
use super::value::{Content, Value};
use crate::limits;
use crate::program::expr::{Expr, Type};
use crate::program::{FILE, FunctionId, Lowering};
use crate::syntax::source_map::Expanded;

/// The input of a run.
#[derive(Clone, Copy)]
pub(crate) struct Input<'e, 't> {
    pub(crate) cx: &'e Lowering<'e, 't>,
    /// If macros were expanded: the original source, and the map back to it.
    pub(crate) written: Option<(&'e str, &'e Expanded)>,
}

impl Input<'_, '_> {
    /// Where `span` is written, before macros are expanded.
    pub(crate) fn written_span(self, span: Span) -> Span {
        self.written.map_or(span, |(_, map)| map.original(span))
    }

    /// The code at `span` on one short line, without the braces that delimit a label.
    pub(crate) fn label(self, span: Span) -> String {
        const LONGEST: usize = 48;
        let written = self.written.and_then(|(source, map)| source.get(map.exact(span)?.range()));
        let mut label = String::new();
        for (index, c) in written.unwrap_or(&self.cx.source[span]).chars().enumerate() {
            match c {
                _ if index == LONGEST => return label + "…",
                '{' => label.push('('),
                '}' => label.push(')'),
                _ if !c.is_whitespace() && !c.is_control() && c != HOLE => label.push(c),
                _ if !label.ends_with(' ') => label.push(' '),
                _ => {}
            }
        }
        label
    }
}

/// A call that is running.
#[derive(Clone)]
pub(super) struct Frame {
    pub(super) function: FunctionId,
    /// `None` if the caller is unknown.
    pub(super) call: Option<Span>,
    /// The guard at its start.
    pub(super) guard: usize,
    /// Set if the function has timed code.
    pub(super) invocation: Option<Arc<Invocation>>,
}

/// The unknown conditions under which code runs.
#[derive(Clone, Default)]
pub(super) struct Guard {
    /// The arguments that those conditions test. A condition may filter out some of their values.
    pub(super) tested: Rc<Vec<BindingId>>,
    /// True if they test a value that depends on the iteration of a loop.
    pub(super) tests_iteration: bool,
}

/// The states of the paths that left by `break`, `continue` or `return`.
#[derive(Default)]
pub(super) struct Exits {
    pub(super) breaks: Vec<State>,
    pub(super) continues: Vec<State>,
    /// Each with the binding of its result.
    pub(super) returns: Vec<(State, BindingId)>,
}

/// What a run learns besides what is printed.
#[derive(Default)]
pub(crate) struct Observed {
    /// The starts of the sinks that were reached.
    pub(crate) reached: FxHashSet<usize>,
    /// The starts of the sinks that printed a line other than a name.
    pub(crate) other_output: FxHashSet<usize>,
    /// For each operand of a concatenation: whether it was an integer each time.
    pub(crate) integers: FxHashMap<Span, bool>,
    /// For each concatenation: how many operands come before the first that is a string.
    pub(crate) summands: FxHashMap<Span, usize>,
    /// The source of each literal with a `#` that a sink printed.
    pub(crate) printed_literals: FxHashSet<Span>,
    /// The offset at which the step budget ran out.
    pub(crate) exhausted_at: Option<usize>,
}

pub(super) struct Evaluator<'e, 't> {
    pub(super) input: Input<'e, 't>,
    pub(super) cx: &'e Lowering<'e, 't>,
    /// True if no condition, call or exit is followed, so that every sink is reached.
    pub(super) is_exhaustive: bool,
    pub(super) observed: Observed,
    pub(super) printed: Vec<Printed>,
    /// How many entries of `printed` each site has.
    pub(super) counts: FxHashMap<Span, usize>,
    /// The operands, other than plain variables, whose value was unknown at least once.
    pub(super) unknown_operands: FxHashSet<Span>,

    pub(super) state: State,
    /// False in unreachable code.
    pub(super) is_reached: bool,
    pub(super) bindings: Vec<Binding>,
    /// How many pieces the texts of `bindings` have.
    kept_pieces: usize,
    pub(super) guards: Vec<Guard>,
    pub(super) frames: Vec<Frame>,
    pub(super) exits: Exits,
    /// How many of the running loops are followed iteration by iteration.
    pub(super) iterated_loops: usize,
    /// The loops that had too many iterations or names.
    pub(super) abandoned: FxHashSet<Span>,
    /// Set when such a loop has printed too many names.
    pub(super) has_overflowed: bool,
    /// For each loop: the slots that calls in it were seen to change.
    pub(super) changed_in_loops: FxHashMap<Span, Vec<usize>>,
    /// The functions that had no effect on names, and were not run.
    pub(super) skipped: FxHashSet<FunctionId>,
    /// The binding of each call's latest result.
    pub(super) results: FxHashMap<Span, BindingId>,
    pub(super) next_list: usize,
    pub(super) next_serial: usize,

    pub(super) notes: Notes,
    /// The bindings that the operands of the current step made.
    pub(super) made_in_operands: std::ops::Range<BindingId>,
    pub(super) statement: usize,
    /// The constants that are being evaluated, by the index of their definitions.
    pub(super) active_constants: Vec<usize>,
    pub(super) depth: usize,
    pub(super) steps: usize,
    /// The value of `steps` at which the current expression is given up.
    pub(super) expression_ends_at: usize,

    /// Set if this evaluator only traces one benchmark.
    pub(super) tracer: Option<Tracer>,
    /// The steps that the traces have taken.
    pub(super) tracing_steps: usize,
}

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn new(input: Input<'e, 't>, is_exhaustive: bool) -> Self {
        let bindings = Vec::with_capacity(2 * input.cx.definitions.len());
        let mut this = Self { is_exhaustive, ..Self::with_bindings(input, bindings) };
        let varies = Value::hole(Span::default(), HoleKind::Varies, Type::Unknown);
        // `UNSET` and `VARIES`.
        this.bind(Span::default(), (varies.clone(), Notes::default()));
        this.bind(Span::default(), (varies, Notes::default()));
        this
    }

    pub(super) fn with_bindings(input: Input<'e, 't>, bindings: Vec<Binding>) -> Self {
        let state = State {
            slots: Slots::default(),
            guard: 0,
            lines: Vec::new(),
            may_start_line: true,
            is_start_unknown: false,
        };
        Self {
            input,
            cx: input.cx,
            is_exhaustive: false,
            observed: Observed::default(),
            printed: Vec::new(),
            counts: FxHashMap::default(),
            unknown_operands: FxHashSet::default(),
            state,
            is_reached: true,
            bindings,
            kept_pieces: 0,
            guards: vec![Guard::default()],
            frames: Vec::new(),
            exits: Exits::default(),
            iterated_loops: 0,
            abandoned: FxHashSet::default(),
            has_overflowed: false,
            changed_in_loops: FxHashMap::default(),
            skipped: FxHashSet::default(),
            results: FxHashMap::default(),
            next_list: input.cx.variables.len(),
            next_serial: 0,
            notes: Notes::default(),
            made_in_operands: 0..0,
            statement: 0,
            active_constants: Vec::new(),
            depth: 0,
            steps: 0,
            expression_ends_at: 0,
            tracer: None,
            tracing_steps: 0,
        }
    }

    /// The function that is running.
    pub(super) fn function(&self) -> FunctionId {
        self.frames.last().map_or(FILE, |frame| frame.function)
    }

    /// Runs `evaluate`, and returns its result with the notes that it made.
    pub(super) fn noted<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> (T, Notes) {
        if self.depth == 0 {
            self.expression_ends_at = self.steps + limits::STEPS_PER_EXPRESSION;
        }
        let outer = std::mem::take(&mut self.notes);
        let value = evaluate(self);
        (value, std::mem::replace(&mut self.notes, outer))
    }

    /// Runs `evaluate` for values that decide what is printed, but are not printed themselves.
    pub(super) fn indirectly<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let (value, notes) = self.noted(evaluate);
        self.notes.is_of_iteration |= notes.is_of_iteration;
        self.notes.iteration_hash =
            FxBuildHasher.hash_one((self.notes.iteration_hash, notes.iteration_hash));
        value
    }

    pub(super) fn bind_value_of(&mut self, expr: &Expr) -> BindingId {
        let noted = self.noted(|this| this.eval(expr));
        self.bind(expr.span, noted)
    }

    pub(super) fn bind(&mut self, definition: Span, (value, notes): (Value, Notes)) -> BindingId {
        let (frame, statement) = (self.frames.len().saturating_sub(1), self.statement);
        self.keep(Binding {
            value,
            notes,
            definition,
            is_exclusive: false,
            frame,
            statement,
            concatenation: None,
        })
    }

    pub(super) fn keep(&mut self, binding: Binding) -> BindingId {
        if let Content::Text(text) = &binding.value.content {
            self.kept_pieces += text.pieces.len();
        }
        self.bindings.push(binding);
        self.bindings.len() - 1
    }

    /// True if the run has used 1/`parts` of its step budget or of its memory budget.
    pub(super) fn has_used(&self, parts: usize) -> bool {
        self.steps * parts > limits::steps_per_file(self.cx.source.len())
            || (self.bindings.len() + self.kept_pieces / 3) * parts > limits::KEPT_VALUES
    }

    /// The value of a binding, which the code at `span` reads.
    pub(super) fn follow(&mut self, span: Span, id: BindingId) -> Value {
        self.depend_on_iteration(id);
        self.notes.reads.push((span, id));
        let binding = &self.bindings[id];
        self.notes.depend_on_call(binding.notes.outermost_call);
        binding.value.clone()
    }

    /// If the binding belongs to a loop iteration, marks the current value as belonging to it too.
    pub(super) fn depend_on_iteration(&mut self, id: BindingId) {
        if self.bindings[id].notes.is_of_iteration {
            self.notes.is_of_iteration = true;
            self.notes.iteration_hash =
                FxBuildHasher.hash_one((self.notes.iteration_hash, self.fingerprint(id).to_bits()));
        }
    }

    /// A number that identifies a binding's value: the value itself, or a hash of its inputs.
    pub(super) fn fingerprint(&self, id: BindingId) -> f64 {
        let Binding { value, notes, .. } = &self.bindings[id];
        let hash = || {
            value
                .string()
                .map_or(if notes.is_of_iteration { notes.iteration_hash } else { 0 }, |hashed| {
                    FxBuildHasher.hash_one(hashed)
                })
        };
        value.number().map_or_else(|| (hash() >> 12) as f64, |number| number.as_float())
    }

    pub(super) fn fork(&mut self) -> State {
        self.steps += self.state.slots.cost();
        self.state.clone()
    }

    /// The text that `value` prints as.
    pub(super) fn print(&mut self, mut value: Value) -> Text {
        let span = value.span;
        let computed = |text: String| Text::of(text, span, Origin::Computed);
        let known = match &mut value.content {
            Content::Text(text) => {
                // Reading the variable has added its reference to the text already.
                value.reference = None;
                Some(std::mem::take(text))
            }
            Content::Number(number) => self.cx.front.semantics.print_number(*number).map(computed),
            Content::Boolean(_, Some(literal)) => {
                Some(computed(self.cx.source[*literal].to_owned()))
            }
            Content::Stream { is_stdout: true } => Some(computed(String::new())),
            Content::List(slot) => {
                value.is_derived = true;
                self.print_list(span, *slot)
            }
            _ => None,
        };
        self.printed_as(&value, known)
    }

    /// The `known` text of `value`, or else a hole, with a record of where it came from.
    pub(super) fn printed_as(&self, value: &Value, known: Option<Text>) -> Text {
        let is_derived = value.is_derived && known.is_some();
        let mut text = known.unwrap_or_else(|| self.hole(value.span, value.hole));
        if is_derived {
            text.mark_derived(Derived::new(value.span, value.hole));
        }
        text.add_reference(value.reference);
        text
    }

    pub(super) fn hole(&self, span: Span, kind: HoleKind) -> Text {
        Text::hole(span, self.describe(span, kind))
    }

    pub(super) fn describe(&self, span: Span, kind: HoleKind) -> Hole {
        let label = match kind {
            HoleKind::Limit => "…".to_owned(),
            HoleKind::Missing => "?".to_owned(),
            _ => self.label(span),
        };
        Hole { label, kind, separator: None }
    }

    pub(super) fn label(&self, span: Span) -> String {
        self.input.label(span)
    }

    /// The hole that replaces the text beyond `limit`.
    pub(super) fn past(&mut self, limit: Limit, span: Span) -> Text {
        if !self.notes.flaws.iter().any(|flaw| matches!(flaw.kind, FlawKind::Limit(_))) {
            self.notes.flaws.push(Flaw::new(FlawKind::Limit(limit), span));
        }
        self.hole(span, HoleKind::Limit)
    }

    /// Truncates `text` to the limits on a name's length and on its number of parts.
    pub(super) fn shorten(&mut self, text: &mut Text, span: Span) {
        const KEPT_PIECES: usize = 64;
        if text.parts() > limits::PARTS {
            text.pieces.truncate(KEPT_PIECES);
            text.string.truncate(text.pieces.last().map_or(0, |piece| piece.range.end));
            (text.slots, text.references, text.derived) = Default::default();
            text.append(self.past(Limit::Depth, span));
        }
        if text.len() > limits::NAME_LENGTH {
            let end = text.string.floor_char_boundary(limits::NAME_LENGTH - HOLE.len_utf8());
            *text = text.slice(Span::new(0, end));
            text.append(self.past(Limit::NameLength, span));
        }
    }
}
