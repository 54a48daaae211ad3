//! The evaluator's data, and how values become text. Its other methods are in the files beside
//! this one, by topic.

use std::hash::BuildHasher;
use std::rc::Rc;

use benchname_grammar::{HOLE, Span};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::flaw::{Flaw, FlawKind, Limit};
use super::printed::Printed;
use super::state::{Binding, BindingId, Giver, Notes, Slots, State};
use super::text::{Hole, HoleKind, Origin, Reference, Text};
use super::value::{Content, Value};
use crate::limits;
use crate::program::expr::Type;
use crate::program::{FunctionId, Lowering};
use crate::syntax::source_map::Expanded;

/// Gives the `name` in the `package.json` at a path that is relative to the document.
pub type PackageNames = dyn Fn(&str) -> Option<String> + Send + Sync;

/// The path with which [`PackageNames`] is asked for the nearest `package.json` above the document.
pub const OWN_PACKAGE: &str = "";

/// What a run works on.
#[derive(Clone, Copy)]
pub(crate) struct Input<'e, 't> {
    pub(crate) cx: &'e Lowering<'e, 't>,
    pub(crate) package_names: &'e PackageNames,
    /// The source as it is written, and the map to it, if the program's has macros expanded.
    pub(crate) written: Option<(&'e str, &'e Expanded)>,
}

/// How much a run works out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Each loop runs once, for all its turns, and derived values print as holes.
    Templates,
    /// As `Templates`, but no condition, call or exit is followed, so that every sink is reached.
    EverySink,
    /// Loops run turn by turn. Only derived numbers print as holes.
    Words,
    /// Loops run turn by turn, and every value that is known prints.
    Values,
}

/// A call that is running.
pub(super) struct Frame {
    pub(super) function: FunctionId,
    /// `None` if the caller is unknown.
    pub(super) call: Option<Span>,
    /// The guard at its start.
    pub(super) guard: usize,
    pub(super) inputs: Vec<f64>,
}

/// The unknown conditions under which code runs.
#[derive(Clone, Default)]
pub(super) struct Guard {
    /// The arguments that those conditions test. They may keep some values from getting here.
    pub(super) tested: Rc<Vec<BindingId>>,
    /// True if they test a value that depends on the turn of a loop.
    pub(super) tests_turn: bool,
}

/// The states in which code has left, and that go on elsewhere.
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
    /// The starts of the sinks that printed a line that is no name.
    pub(crate) other_output: FxHashSet<usize>,
    /// For the start of each sink that printed: whether that was whole lines without a name, each time.
    pub(super) whole_other_lines: FxHashMap<usize, bool>,
    /// The loops and functions in which something was printed that may be a name.
    pub(super) printing: FxHashSet<Span>,
    /// True if a name was printed in a loop.
    pub(crate) prints_in_loop: bool,
    /// For each operand of a concatenation: whether it was an integer each time.
    pub(crate) integers: FxHashMap<Span, bool>,
    /// For each concatenation: how many operands come before the first that is a string.
    pub(crate) summands: FxHashMap<Span, usize>,
    /// Where the steps ran out.
    pub(crate) exhausted_at: Option<usize>,
}

pub(super) struct Evaluator<'e, 't> {
    pub(super) input: Input<'e, 't>,
    pub(super) cx: &'e Lowering<'e, 't>,
    pub(super) detail: Detail,
    /// What the run for templates observed, if that is over.
    pub(super) known: &'e Observed,
    pub(super) observed: Observed,
    pub(super) printed: Vec<Printed>,
    /// How many entries of `printed` each site has.
    pub(super) counts: FxHashMap<Span, usize>,
    /// The hashes of those entries, in runs that drop repeats.
    pub(super) seen: FxHashMap<u64, usize>,

    pub(super) state: State,
    /// False where no path of the program leads.
    pub(super) is_reached: bool,
    pub(super) bindings: Vec<Binding>,
    /// How many pieces the texts of `bindings` have.
    kept_pieces: usize,
    pub(super) guards: Vec<Guard>,
    pub(super) frames: Vec<Frame>,
    pub(super) exits: Exits,
    /// The loops that are running, and whether each runs turn by turn.
    pub(super) loops: Vec<(Span, bool)>,
    /// The loops that had too many turns or names.
    pub(super) abandoned: FxHashSet<Span>,
    /// Set when a loop that runs turn by turn has printed too many names.
    pub(super) has_overflowed: bool,
    /// For each loop: the slots that calls in it were seen to change.
    pub(super) changed_in_loops: FxHashMap<Span, Vec<usize>>,
    /// The functions that were called while they ran.
    pub(super) recursive: FxHashSet<FunctionId>,
    /// The functions that only time, and were not run.
    pub(super) passed_over: FxHashSet<FunctionId>,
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
}

impl<'e, 't> Evaluator<'e, 't> {
    pub(super) fn new(input: Input<'e, 't>, detail: Detail, known: &'e Observed) -> Self {
        let state = State {
            slots: Slots::default(),
            guard: 0,
            lines: Vec::new(),
            may_start_line: true,
            is_start_unknown: false,
        };
        let mut this = Self {
            input,
            cx: input.cx,
            detail,
            known,
            observed: Observed::default(),
            printed: Vec::new(),
            counts: FxHashMap::default(),
            seen: FxHashMap::default(),
            state,
            is_reached: true,
            bindings: Vec::with_capacity(2 * input.cx.definitions.len()),
            kept_pieces: 0,
            guards: vec![Guard::default()],
            frames: Vec::new(),
            exits: Exits::default(),
            loops: Vec::new(),
            abandoned: FxHashSet::default(),
            has_overflowed: false,
            changed_in_loops: FxHashMap::default(),
            recursive: FxHashSet::default(),
            passed_over: FxHashSet::default(),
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
        };
        let varies = Value::hole(Span::default(), HoleKind::Varies, Type::Unknown);
        // `UNSET` and `VARIES`.
        this.bind(Span::default(), Giver::Other, (varies.clone(), Notes::default()));
        this.bind(Span::default(), Giver::Other, (varies, Notes::default()));
        this
    }

    pub(super) fn follows_turns(&self) -> bool {
        matches!(self.detail, Detail::Words | Detail::Values)
    }

    /// Whether the run keeps what a fix needs. Names with their values are never rewritten.
    pub(super) fn tracks_sources(&self) -> bool {
        self.detail != Detail::Values
    }

    /// What `evaluate` gives, with the notes that it makes.
    pub(super) fn noted<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> (T, Notes) {
        if self.depth == 0 {
            self.expression_ends_at = self.steps + limits::STEPS_PER_EXPRESSION;
        }
        let outer = std::mem::take(&mut self.notes);
        let value = evaluate(self);
        (value, std::mem::replace(&mut self.notes, outer))
    }

    /// What `evaluate` gives, where the values that it reads are not printed themselves.
    pub(super) fn indirectly<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let (value, notes) = self.noted(evaluate);
        self.notes.is_of_turn |= notes.is_of_turn;
        self.notes.turn_hash = FxBuildHasher.hash_one((self.notes.turn_hash, notes.turn_hash));
        value
    }

    pub(super) fn bind(
        &mut self,
        definition: Span,
        giver: Giver,
        (value, notes): (Value, Notes),
    ) -> BindingId {
        let (frame, statement) = (self.frames.len().saturating_sub(1), self.statement);
        self.keep(Binding {
            value,
            notes,
            definition,
            giver,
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

    /// Whether the run has taken all the work or the memory that it may.
    pub(super) fn is_exhausted(&self) -> bool {
        self.steps > limits::steps_per_file(self.cx.source.len())
            || self.bindings.len() + self.kept_pieces / 3 > limits::KEPT_VALUES
    }

    /// The value of a binding, which the code at `span` reads.
    pub(super) fn follow(&mut self, span: Span, id: BindingId) -> Value {
        self.depend_on_turn(id);
        if self.tracks_sources() {
            self.notes.reads.push((span, id));
        }
        let binding = &self.bindings[id];
        self.notes.depend_on_call(binding.notes.outermost_call);
        binding.value.clone()
    }

    /// Notes that the value being worked out depends on a binding, if that belongs to a turn.
    pub(super) fn depend_on_turn(&mut self, id: BindingId) {
        if self.bindings[id].notes.is_of_turn {
            self.notes.is_of_turn = true;
            self.notes.turn_hash =
                FxBuildHasher.hash_one((self.notes.turn_hash, self.input_of(id).to_bits()));
        }
    }

    /// A number that stands for the value of a binding, or else for the values that it was made of.
    pub(super) fn input_of(&self, id: BindingId) -> f64 {
        let Binding { value, notes, .. } = &self.bindings[id];
        let hash = || {
            value.string().map_or(notes.turn_hash * u64::from(notes.is_of_turn), |it| {
                FxBuildHasher.hash_one(it)
            })
        };
        value.number().map_or_else(|| (hash() >> 12) as f64, |it| it.as_float())
    }

    pub(super) fn fork(&mut self) -> State {
        self.steps += self.state.slots.cost();
        self.state.clone()
    }

    /// Whether `value` prints as what it is in this run, and not as a hole.
    pub(super) fn shows(&self, value: &Value) -> bool {
        match (self.detail, &value.content) {
            (_, Content::Unknown(_)) => false,
            (Detail::Values, _) | (Detail::Words, Content::Text(_)) => true,
            _ => !value.is_derived,
        }
    }

    /// The text that `value` prints as.
    pub(super) fn print(&mut self, value: Value) -> Text {
        let (is_shown, span) = (self.shows(&value), value.span);
        let computed = |text: String| Text::of(text, span, Origin::Computed);
        let known = match value.content {
            _ if !is_shown => None,
            Content::Text(text) => return text,
            Content::Number(number) => self.cx.front.print_number(number).map(computed),
            Content::Boolean(_, Some(literal)) => {
                Some(computed(self.cx.source[literal].to_owned()))
            }
            Content::Stream { is_stdout: true } => Some(computed(String::new())),
            Content::List(slot) if self.detail == Detail::Values => self.print_list(span, slot),
            _ => None,
        };
        let mut text = known.unwrap_or_else(|| self.hole(span, value.hole));
        self.add_reference(&mut text, value.reference);
        text
    }

    /// Notes that all of `text` came through a variable.
    pub(super) fn add_reference(&self, text: &mut Text, reference: Option<Reference>) {
        // The label of a hole, and where a limit cuts a name, depend on these in every run.
        let matters = |it: &Reference| self.tracks_sources() || it.is_parameter || text.has_holes();
        let reference = reference.filter(matters).map(|it| Reference { range: text.whole(), ..it });
        text.references.extend(reference);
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

    /// The code at `span` on one short line, without the braces that delimit a label.
    pub(super) fn label(&self, span: Span) -> String {
        const LONGEST: usize = 48;
        let written =
            self.input.written.and_then(|(source, map)| source.get(map.exact(span)?.range()));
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

    /// The hole for what lies past `limit`.
    pub(super) fn past(&mut self, limit: Limit, span: Span) -> Text {
        if !self.notes.flaws.iter().any(|flaw| matches!(flaw.kind, FlawKind::Limit(_))) {
            self.notes.flaws.push(Flaw::new(FlawKind::Limit(limit), span));
        }
        self.hole(span, HoleKind::Limit)
    }

    /// Cuts `text` to the length of the longest name, and to a number of parts that is quick to copy.
    pub(super) fn shorten(&mut self, text: &mut Text, span: Span) {
        const KEPT_PIECES: usize = 64;
        if text.pieces.len() + text.slots.len() + text.references.len() > limits::PARTS {
            text.pieces.truncate(KEPT_PIECES);
            text.string.truncate(text.pieces.last().map_or(0, |it| it.range.end));
            (text.slots, text.references) = (Vec::new(), Vec::new());
            text.append(self.past(Limit::Depth, span));
        }
        if text.len() > limits::NAME_LENGTH {
            let end = text.string.floor_char_boundary(limits::NAME_LENGTH - HOLE.len_utf8());
            *text = text.slice(Span::new(0, end));
            text.append(self.past(Limit::NameLength, span));
        }
    }
}
