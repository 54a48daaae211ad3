//! What a language's query finds in a file: functions, control flow, variables and calls.
//!
//! Every query speaks through the same captures:
//!
//! | Capture | Marks |
//! |---|---|
//! | `function`, `function.name`, `signature`, `parameter` | a function; a signature is written like a call |
//! | `scope` | a block with variables of its own |
//! | `loop`, `loop.start` | code that may repeat, and the part in front that runs once |
//! | `branch`, `branch.else` | code that may not run, and an alternative to it |
//! | `test` | what decides whether a branch runs |
//! | `declare`, `hoist`, `global` | a variable of the block, of the function, or not of the function |
//! | `assign`, `constant`, `append` | a variable that gets `value`, or its `member` |
//! | `change`, `mutate`, `lend` | a variable whose value, or its content, changes or may change |
//! | `foreign` | a name that looks like a variable or a function here, and is a member of a class |
//! | `call`, `callee` | a call or a print statement |
//! | `skip` | code that plays no part |

mod build;
mod reach;
mod regions;

use std::cell::{Cell, OnceCell};

use benchname_grammar::Span;
use rustc_hash::FxHashMap;
use tree_sitter::Node;

pub(crate) use reach::Reach;
pub(crate) use regions::{RegionId, Regions};

use crate::languages::Frontend;
use crate::languages::javascript::format_call::Header;
use crate::syntax::Syntax;

pub(crate) struct Program<'t> {
    pub(crate) front: &'static dyn Frontend,
    pub(crate) root: Node<'t>,
    pub(crate) source: &'t str,
    /// The source in which identifiers are compared: in lower case, where case doesn't count.
    pub(crate) folded: &'t str,
    pub(crate) regions: Regions,
    /// In the order of the source.
    pub(crate) calls: Vec<Call<'t>>,
    /// How deep lowering is at the moment.
    pub(crate) depth: Cell<usize>,
    /// Whether an undeclared `bench` is another library's, once that has been asked.
    pub(crate) uses_other_library: OnceCell<bool>,
    /// What a JavaScript file imports, once that has been asked.
    pub(crate) header: OnceCell<Header<'t>>,
    /// Where blocks nest too deep. Nothing else is known of such a file.
    pub(crate) too_deep: Option<usize>,
    /// The conditions of branches, in the order of the source.
    tests: Vec<Span>,
    variables: FxHashMap<(&'t str, RegionId), Variable<'t>>,
    /// The name of each function that has one.
    function_names: FxHashMap<RegionId, &'t str>,
    /// The calls of each function, once that has been asked.
    callers: OnceCell<FxHashMap<RegionId, Vec<Node<'t>>>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Call<'t> {
    pub(crate) node: Node<'t>,
    pub(crate) callee: Option<Node<'t>>,
}

#[derive(Default)]
pub(crate) struct Variable<'t> {
    pub(crate) scope: RegionId,
    pub(crate) declarations: Vec<Declaration<'t>>,
    /// In the order in which they take effect.
    pub(crate) definitions: Vec<Definition<'t>>,
    /// Whether a function other than its own changes it.
    is_shared: bool,
    /// Whether every definition is a constant's.
    is_constant: bool,
    /// The functions of this name, of which a call can mean any.
    functions: Vec<RegionId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Declaration<'t> {
    pub(crate) identifier: Node<'t>,
    /// The identifier with what belongs to it alone, as in `name[64]`.
    pub(crate) declarator: Node<'t>,
    pub(crate) statement: Node<'t>,
}

/// One place where a variable gets a value.
#[derive(Clone, Copy)]
pub(crate) struct Definition<'t> {
    pub(crate) effect: Effect,
    pub(crate) identifier: Node<'t>,
    pub(crate) value: Option<Node<'t>>,
    /// With `const { name } = value`, the member of `value` that the variable gets.
    pub(crate) member: Option<Node<'t>>,
    /// The code that does it. The value holds from its end.
    pub(crate) span: Span,
    region: RegionId,
}

/// What a definition does, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// Gives the value, wherever in its scope the use stands.
    Constant,
    Assign,
    Append,
    /// The parameter at this position.
    Parameter(usize),
    Change,
    /// Changes an element or a member.
    Mutate,
}

impl<'t> Program<'t> {
    pub(crate) fn text(&self, node: Node) -> &'t str {
        &self.source[node.byte_range()]
    }

    /// An identifier or keyword, as it is compared.
    pub(crate) fn word(&self, node: Node) -> &'t str {
        &self.folded[node.byte_range()]
    }

    /// The variable that the identifier at `span` means.
    pub(crate) fn variable(&self, span: Span) -> Option<&Variable<'t>> {
        self.lookup(&self.folded[span], self.regions.at(span.start))
    }

    pub(crate) fn lookup(&self, name: &'t str, from: RegionId) -> Option<&Variable<'t>> {
        self.regions.outwards(from).find_map(|scope| self.variables.get(&(name, scope)))
    }

    /// The variables of the file's top level.
    pub(crate) fn globals(&self) -> impl Iterator<Item = (&'t str, &Variable<'t>)> {
        let all = self.variables.iter();
        all.filter(|((_, scope), _)| *scope == Regions::FILE).map(|((name, _), it)| (*name, it))
    }

    /// Where variables are declared or given a value, rather than read.
    pub(crate) fn written(&self) -> impl Iterator<Item = usize> {
        self.variables.values().flat_map(|variable| {
            let declared = variable.declarations.iter().map(|it| it.identifier);
            let given = variable.definitions.iter().filter(|it| it.effect < Effect::Change);
            declared.chain(given.map(|it| it.identifier)).map(|it| it.start_byte())
        })
    }

    /// The function of this file that `call` is sure to run.
    pub(crate) fn callee(&self, call: &Call<'t>) -> Option<RegionId> {
        match *self.variable(call.callee?.span())?.functions {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The calls of `function` in this file.
    pub(crate) fn callers(&self, function: RegionId) -> &[Node<'t>] {
        if !self.function_names.contains_key(&function) {
            return &[];
        }
        let callers = self.callers.get_or_init(|| {
            let mut callers: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for call in &self.calls {
                self.callee(call)
                    .into_iter()
                    .for_each(|it| callers.entry(it).or_default().push(call.node));
            }
            callers
        });
        callers.get(&function).map_or(&[], Vec::as_slice)
    }
}
