//! Collects the matches of a language's query. Every query uses these captures:
//!
//! | Capture | Marks |
//! |---|---|
//! | `function`, `function.name`, `parameter` | a function; a parameter's `value` is its default |
//! | `entry` | the function at which the program starts |
//! | `implicit` | a function that runs without a call in the source, as a destructor does |
//! | `scope`, `class` | a block with variables of its own, and one whose functions don't see them |
//! | `declare`, `hoist`, `declare.file` | a variable of the block, of the function, or of the file |
//! | `global` | a variable that is not of the function |
//! | `constant`, `assign`, `append`, `update`, `push` | a variable that gets `value`, or its `member` |
//! | `change`, `mutate`, `reset` | a variable that gets an unknown value, unknown content, or no value |
//! | `lend` | a variable that `callee` may write to, or without one a pointer at any time |
//! | `share` | a variable that gets a second name, through which it may change at any time |
//! | `export` | a variable or a function that other files can use |
//! | `foreign` | a name that looks like a variable or a function here, and is a member or a keyword |
//! | `use`, `use.words` | an identifier, and text in which every word may be one |
//! | `call`, `callee`, `statement` | a call or a print statement, and one whose result is unused |
//! | `clock` | code that reads a clock |
//! | `reflection`, `reflection.write` | code that reads variables without naming them, and that may write them |
//! | `getter` | the name of a member that runs code when it is read |
//! | `suspend` | code after which its function goes on at an unknown time |
//! | `choice`, `switch` | code that branches, from its start or from its first `clause` |
//! | `clause`, `else`, `catch` | where a further branch starts, the last one, and one for a failure |
//! | `test`, `test.not`, `subject`, `case` | what decides a branch: a condition, or a value to compare |
//! | `loop`, `loop.endless` | code that repeats |
//! | `loop.test`, `loop.test.last`, `loop.update` | its condition, and what ends each turn |
//! | `loop.items`, `loop.item`, `loop.callback` | a list that it goes through, and what gets each item |
//! | `before`, `after` | parts of a loop or a choice that run once, in front of it or behind it |
//! | `finally` | the part of a statement that runs last, however the rest is left |
//! | `break`, `continue`, `return`, `stop`, `jump` | leaving a loop, a function, the program, or anything else |
//! | `skip` | code that plays no part |
//!
//! The parts of a loop or a choice are captured by patterns that start at the same node.

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::frontend::NodeKinds;
use super::model::{Declaration, Effect, Exit, Loan};
use super::scopes::ScopeKind;
use crate::syntax::Node;
use crate::syntax::query::{Match, Visit};
use crate::syntax::words::words;

/// A definition whose variable is not looked up yet.
#[derive(Clone, Copy)]
pub(super) struct Write<'t> {
    pub(super) effect: Effect,
    pub(super) identifier: Node<'t>,
    pub(super) value: Option<Node<'t>>,
    pub(super) given: Option<Node<'t>>,
    pub(super) member: Option<Node<'t>>,
    pub(super) span: Span,
}

/// A loop or a choice, with the captures of its parts.
pub(super) struct Construct<'t> {
    pub(super) node: Node<'t>,
    pub(super) parts: Vec<(&'static str, Node<'t>)>,
}

/// The scope that a declaration puts its variable in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Home {
    Block,
    Function,
    File,
}

#[derive(Default)]
pub(super) struct Captures<'t> {
    pub(super) scopes: Vec<(Span, ScopeKind)>,
    /// Each function with its name.
    pub(super) functions: Vec<(Node<'t>, Option<Node<'t>>)>,
    pub(super) entries: Vec<Span>,
    pub(super) implicit: Vec<Span>,
    /// Each parameter with its default value.
    pub(super) parameters: Vec<(Node<'t>, Option<Node<'t>>)>,
    pub(super) declarations: Vec<(Declaration<'t>, Home)>,
    pub(super) globals: Vec<Node<'t>>,
    pub(super) writes: Vec<Write<'t>>,
    pub(super) resets: Vec<Span>,
    pub(super) loans: Vec<Loan<'t>>,
    pub(super) shared: Vec<Span>,
    pub(super) exports: Vec<Span>,
    /// Where members and keywords are named.
    pub(super) foreign: FxHashSet<usize>,
    pub(super) identifiers: Vec<Span>,
    /// Each call with its callee.
    pub(super) calls: Vec<(Node<'t>, Option<Node<'t>>)>,
    pub(super) statements: FxHashSet<Span>,
    pub(super) clocks: Vec<usize>,
    pub(super) reflections: Vec<Span>,
    pub(super) has_reflective_write: bool,
    pub(super) getters: Vec<Span>,
    pub(super) suspensions: Vec<usize>,
    pub(super) ignored: Vec<Span>,
    pub(super) jumps: Vec<usize>,
    /// By the id of their node.
    pub(super) constructs: FxHashMap<usize, Construct<'t>>,
    /// Each statement that has a `finally`, and that part of it.
    pub(super) cleanups: Vec<(Span, Span)>,
    pub(super) exits: Vec<(Exit, Span, Option<Node<'t>>)>,
}

impl<'t> Captures<'t> {
    pub(super) fn take(&mut self, hit: &Match<'_, 't>, kinds: &NodeKinds, source: &str) -> Visit {
        for (capture, node) in hit.captures() {
            let span = node.span();
            let mut write =
                |effect| self.write(kinds, effect, node, hit.get("value"), hit.get("member"));
            match capture {
                "use" => self.identifiers.push(span),
                "export" => self.exports.push(span),
                "use.words" => {
                    self.identifiers.extend(words(&source[span]).map(|it| it.shifted(span.start)));
                }
                "constant" => write(Effect::Constant),
                "assign" => write(Effect::Assign),
                "append" => write(Effect::Append),
                "update" => write(Effect::Update),
                "push" => write(Effect::Push),
                "change" => write(Effect::Change),
                "mutate" => write(Effect::Mutate),
                "reset" => self.resets.push(span),
                "declare" => self.declare(kinds, node, hit.root, Home::Block),
                "hoist" => self.declare(kinds, node, hit.root, Home::Function),
                "declare.file" => self.declare(kinds, node, hit.root, Home::File),
                "global" => self.globals.push(node),
                "parameter" => self.parameters.push((node, hit.get("value"))),
                "function" => {
                    self.scopes.push((span, ScopeKind::Function));
                    self.functions.push((node, hit.get("function.name")));
                }
                "entry" => self.entries.push(span),
                "implicit" => self.implicit.push(span),
                "scope" => self.scopes.push((span, ScopeKind::Block)),
                "class" => self.scopes.push((span, ScopeKind::Class)),
                "lend" => {
                    let (callee, span) = (hit.get("callee"), hit.root.span());
                    self.loans.push(Loan { identifier: node, callee, span });
                }
                "share" => self.shared.push(span),
                "foreign" => drop(self.foreign.insert(span.start)),
                "call" => self.calls.push((node, hit.get("callee"))),
                "statement" => drop(self.statements.insert(span)),
                "clock" => self.clocks.push(span.start),
                "reflection" => self.reflections.push(span),
                "reflection.write" => {
                    self.reflections.push(span);
                    self.has_reflective_write = true;
                }
                "getter" => self.getters.push(span),
                "suspend" => self.suspensions.push(span.start),
                "jump" => self.jumps.push(span.start),
                "finally" => self.cleanups.push((hit.root.span(), span)),
                "break" => self.exits.push((Exit::Break, span, None)),
                "continue" => self.exits.push((Exit::Continue, span, None)),
                "return" => self.exits.push((Exit::Return, span, hit.get("value"))),
                "stop" => self.exits.push((Exit::Stop, span, None)),
                "skip" => {
                    self.ignored.push(span);
                    return Visit::Skip;
                }
                "callee" | "function.name" | "member" | "value" => {}
                _ if capture.starts_with('_') => {}
                _ => {
                    if capture == "loop.item" {
                        write(Effect::Item);
                    }
                    let new = || Construct { node: hit.root, parts: Vec::new() };
                    let construct = self.constructs.entry(hit.root.id()).or_insert_with(new);
                    construct.parts.push((capture, node));
                }
            }
        }
        Visit::Children
    }

    pub(super) fn declare(
        &mut self,
        kinds: &NodeKinds,
        declarator: Node<'t>,
        statement: Node<'t>,
        home: Home,
    ) {
        targets(kinds, declarator, |identifier, target| {
            if target != Target::Owner {
                let declaration = Declaration { identifier, declarator, statement };
                self.declarations.push((declaration, home));
            }
        });
    }

    pub(super) fn write(
        &mut self,
        kinds: &NodeKinds,
        effect: Effect,
        left: Node<'t>,
        value: Option<Node<'t>>,
        member: Option<Node<'t>>,
    ) {
        let span = value.map_or(left.span(), |value| left.span().hull(value.span()));
        let given = value;
        let is_flat = || left.parts().iter().all(|it| kinds.identifiers.contains(&it.kind()));
        targets(kinds, left, |identifier, target| {
            let (effect, value) = match target {
                Target::Whole => (effect, value),
                Target::Part if effect == Effect::Item && is_flat() => (effect, None),
                Target::Part if effect != Effect::Mutate => (Effect::Change, None),
                Target::Part | Target::Owner => (Effect::Mutate, None),
            };
            self.writes.push(Write { effect, identifier, value, given, member, span });
        });
    }
}

/// How an identifier takes part in the left side of an assignment.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    /// `x = …`
    Whole,
    /// `[x, y] = …`
    Part,
    /// `x[0] = …`
    Owner,
}

fn targets<'t>(kinds: &NodeKinds, mut node: Node<'t>, mut visit: impl FnMut(Node<'t>, Target)) {
    let is_identifier = |node: Node| kinds.identifiers.contains(&node.kind());
    let mut target = Target::Whole;
    while !is_identifier(node) {
        if kinds.accesses.contains(&node.kind()) {
            target = Target::Owner;
        } else if !kinds.declarators.contains(&node.kind()) {
            return node.walk(|inner| {
                if is_identifier(inner) {
                    visit(inner, if target == Target::Owner { target } else { Target::Part });
                }
                true
            });
        }
        let Some(inner) = node.field("declarator").or_else(|| node.first()) else { return };
        node = inner;
    }
    visit(node, target);
}
