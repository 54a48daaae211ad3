//! Follows a JavaScript value back to the package's main export, or to another module.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::description::Owner;
use crate::program::{Call, Definition, Effect, Lowering, VariableId};
use crate::syntax::Node;

/// Past this many steps, an origin is unknown.
const MOST_STEPS: usize = 32;

/// Where a value comes from. For a variable with several values, the earliest variant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin<'t> {
    /// The package's main export.
    Export,
    /// What the export, or one of its methods, returned or constructed.
    Instance,
    /// A member of the export.
    Member(&'t str),
    /// The file of this name in the package's `lib`.
    File(&'t str),
    Unknown,
    /// A module that is not part of the package.
    Module,
    /// Any other value that is not the package's.
    Other,
}

impl<'t> Origin<'t> {
    pub(super) fn is_of_package(self) -> bool {
        self < Self::Unknown
    }

    /// What a member of this value belongs to.
    pub(super) fn as_owner(self) -> Owner {
        match self {
            Self::Export | Self::File(_) => Owner::Export,
            Self::Instance => Owner::Instance,
            Self::Member(_) | Self::Unknown => Owner::Unknown,
            Self::Module | Self::Other => Owner::Other,
        }
    }

    fn member(self, name: &'t str) -> Self {
        match (self, name) {
            (Self::Export | Self::File(_), "prototype") => Self::Instance,
            (Self::Export, "default") | (Self::Member(_), "call" | "apply" | "bind") => self,
            (Self::Export | Self::File(_) | Self::Instance, _) => Self::Member(name),
            (Self::Member(_) | Self::Unknown | Self::Other, _) => Self::Unknown,
            (Self::Module, _) => self,
        }
    }
}

/// Follows values for one benchmark.
pub(super) struct Origins<'o, 't> {
    cx: &'o Lowering<'o, 't>,
    /// The call that makes the benchmark.
    made: Option<&'o Call<'t>>,
    cache: RefCell<FxHashMap<VariableId, Origin<'t>>>,
}

impl<'o, 't> Origins<'o, 't> {
    pub(super) fn new(cx: &'o Lowering<'o, 't>, made: Option<&'o Call<'t>>) -> Self {
        Self { cx, made, cache: RefCell::default() }
    }

    pub(super) fn of(&self, node: Node<'t>) -> Origin<'t> {
        self.follow(node, 0).unwrap_or(Origin::Unknown)
    }

    fn follow(&self, node: Node<'t>, steps: usize) -> Option<Origin<'t>> {
        let next = |node| (steps < MOST_STEPS).then(|| self.follow(node, steps + 1))?;
        let is_load =
            |path: &Node| self.cx.loads.binary_search_by_key(&path.id(), |load| load.id()).is_ok();
        if let Some(path) = node.named_children().find(is_load) {
            return module_at(self.cx, path);
        }
        match node.kind() {
            "identifier" => self.of_variable(self.cx.resolve(node.span())?, steps),
            "parenthesized_expression" | "await_expression" => next(node.first()?),
            "subscript_expression" => next(node.field("object")?),
            "array" => node.first().map_or(Some(Origin::Other), next),
            "ternary_expression" => ["consequence", "alternative"]
                .into_iter()
                .filter_map(|part| next(node.field(part)?))
                .min(),
            "member_expression" => {
                Some(next(node.field("object")?)?.member(self.cx.text(node.field("property")?)))
            }
            "call_expression" | "new_expression" => Some(match next(node.first()?)? {
                origin if origin.is_of_package() => Origin::Instance,
                Origin::Module => Origin::Other,
                _ => Origin::Unknown,
            }),
            _ => Some(Origin::Other),
        }
    }

    fn of_variable(&self, id: VariableId, steps: usize) -> Option<Origin<'t>> {
        let cx = self.cx;
        if let Some(&known) = self.cache.borrow().get(&id) {
            return Some(known);
        }
        // This ends a cycle such as `x = x.next()`.
        self.cache.borrow_mut().insert(id, Origin::Unknown);
        let definitions = cx.definitions_of(&cx.variables[id]).filter(|_| steps < MOST_STEPS);
        let origins = definitions.take(MOST_STEPS).filter_map(|definition| {
            let values = values_of(cx, definition, self.made).into_iter().take(MOST_STEPS);
            let origin = values
                .map(|value| self.follow(value, steps + 1).unwrap_or(Origin::Unknown))
                .min()?;
            match (definition.effect, definition.member) {
                (Effect::Mutate | Effect::Push, _) => {
                    Some(origin).filter(|&origin| origin == Origin::Instance)
                }
                (_, Some(member)) => Some(origin.member(cx.text(member))),
                _ => Some(origin),
            }
        });
        let origin = origins.min().unwrap_or(Origin::Unknown);
        self.cache.borrow_mut().insert(id, origin);
        Some(origin)
    }
}

/// The code whose value `definition` gives to its variable, or stores in it. A parameter gets the
/// argument of the call that `made` the benchmark, or else those of all calls.
pub(super) fn values_of<'t>(
    cx: &Lowering<'_, 't>,
    definition: &Definition<'t>,
    made: Option<&Call<'t>>,
) -> Vec<Node<'t>> {
    if definition.effect != Effect::Parameter {
        let right = || cx.root.named_around(definition.span).field("right");
        return Vec::from_iter(definition.value.or_else(right));
    }
    let function = &cx.functions[definition.function];
    let is_own = |index: &Option<usize>| {
        index.is_some_and(|index| cx.definitions[index].span == definition.span)
    };
    let Some(position) = function.parameters.iter().position(is_own) else { return Vec::new() };
    let argument = |call: &Call<'t>| Some(cx.arguments(call.node).get(position)?.value);
    if let Some(call) = made.filter(|call| call.target == Some(definition.function)) {
        return Vec::from_iter(argument(call));
    }
    let calls = function.references.iter().filter_map(|&callee| cx.calls_in(callee).next());
    calls.filter_map(argument).collect()
}

/// The strings in the path of a load, which may be in parts: `join( __dirname, 'lib', 'a.js' )`.
fn strings_in<'t>(cx: &Lowering<'_, 't>, path: Node<'t>) -> Vec<&'t str> {
    let mut strings = Vec::new();
    path.walk(|node| {
        let is_string = node.kind().contains("string");
        strings.extend(is_string.then(|| unquoted(cx.text(node))));
        !is_string
    });
    strings
}

pub(super) fn path_of<'t>(cx: &Lowering<'_, 't>, path: Node<'t>) -> String {
    strings_in(cx, path).join("/")
}

fn module_at<'t>(cx: &Lowering<'_, 't>, path: Node<'t>) -> Option<Origin<'t>> {
    let strings = Some(strings_in(cx, path)).filter(|strings| !strings.is_empty())?;
    let parts = strings.iter().flat_map(|string| string.split('/'));
    let parts: Vec<_> = parts.filter(|part| !["", "."].contains(part)).collect();
    let ups = parts.iter().take_while(|&&part| part == "..").count();
    Some(match (ups, &parts[ups..]) {
        (1, []) | (1.., ["lib"]) => Origin::Export,
        (1.., ["lib", .., file]) => match file.split('.').next()? {
            "index" | "main" | "native" => Origin::Export,
            stem => Origin::File(stem),
        },
        _ => Origin::Module,
    })
}

/// The text of a string literal without its quotes.
pub(super) fn unquoted(literal: &str) -> &str {
    literal.trim_matches(['\'', '"', '`'])
}
