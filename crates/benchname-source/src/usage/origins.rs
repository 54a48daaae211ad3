//! Follows a JavaScript value back to the package's main export, or to another module.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::bindings::{Bindings, Definition, Variable};
use super::mentions::unquoted;
use crate::syntax::Node;

/// Past this many steps, an origin is unknown.
const MOST_STEPS: usize = 32;

/// Where a value comes from. For a variable with several values, the earliest variant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin<'d> {
    /// The package's main export.
    Export,
    /// What the export, or one of its methods, returned or constructed.
    Instance,
    /// A member of the export.
    Member(&'d str),
    /// The file of this name in the package's `lib`.
    File(&'d str),
    Unknown,
    /// The module at this path, which is not part of the package.
    Module(&'d str),
    /// Any other value that is not the package's.
    Other,
}

/// Follows values for one benchmark.
pub(super) struct Origins<'b, 'd> {
    bindings: &'b Bindings<'d>,
    known: &'b Cache<'d>,
}

/// The origins of a file's variables, as far as they have been asked for.
pub(super) type Cache<'d> = RefCell<FxHashMap<Variable<'d>, Origin<'d>>>;

impl<'b, 'd> Origins<'b, 'd> {
    pub(super) fn new(bindings: &'b Bindings<'d>, known: &'b Cache<'d>) -> Self {
        Self { bindings, known }
    }

    pub(super) fn of(&self, node: Node<'d>) -> Origin<'d> {
        self.follow(node, 0).unwrap_or(Origin::Unknown)
    }

    fn follow(&self, node: Node<'d>, steps: usize) -> Option<Origin<'d>> {
        let next = |node| self.follow(node, Some(steps + 1).filter(|&it| it < MOST_STEPS)?);
        match node.kind() {
            "identifier" => self.of_variable(node, steps),
            "parenthesized_expression" | "await_expression" => next(node.first()?),
            "subscript_expression" => next(node.field("object")?),
            "array" => node.first().map_or(Some(Origin::Other), next),
            "ternary_expression" => next(node.field("consequence")?)
                .into_iter()
                .chain(next(node.field("alternative")?))
                .min(),
            "member_expression" => Some(member(
                next(node.field("object")?)?,
                self.bindings.text(node.field("property")?),
            )),
            "call_expression" | "new_expression" => {
                let callee = node.field("function").or_else(|| node.field("constructor"))?;
                if ["require", "tryRequire", "import"].contains(&self.bindings.text(callee)) {
                    return self.of_module(node.field("arguments")?);
                }
                Some(match next(callee)? {
                    Origin::Export | Origin::Instance | Origin::Member(_) | Origin::File(_) => {
                        Origin::Instance
                    }
                    Origin::Module(_) => Origin::Other,
                    Origin::Unknown | Origin::Other => Origin::Unknown,
                })
            }
            "string" if node.parent()?.kind() == "import_statement" => self.of_module(node),
            _ => Some(Origin::Other),
        }
    }

    fn of_variable(&self, identifier: Node<'d>, steps: usize) -> Option<Origin<'d>> {
        let (variable, binding) =
            self.bindings.resolve(identifier).filter(|_| steps < MOST_STEPS)?;
        if let Some(&known) = self.known.borrow().get(&variable) {
            return Some(known);
        }
        // This ends a cycle such as `x = x.next()`.
        self.known.borrow_mut().insert(variable, Origin::Unknown);
        let next = |node| self.follow(node, steps + 1).unwrap_or(Origin::Unknown);
        let origins = binding.definitions.iter().filter_map(|definition| match *definition {
            Definition::Value(value) => Some(next(value)),
            Definition::Member(value, name) => Some(member(next(value), name)),
            Definition::Parameter(index) => Some(
                self.bindings
                    .arguments(variable.0, index)
                    .map(next)
                    .min()
                    .unwrap_or(Origin::Unknown),
            ),
            Definition::Element(value) => Some(next(value)).filter(|&it| it == Origin::Instance),
        });
        let origin = origins.min().unwrap_or(Origin::Unknown);
        self.known.borrow_mut().insert(variable, origin);
        Some(origin)
    }

    /// The module whose path is spelled by the strings in `path`.
    fn of_module(&self, path: Node<'d>) -> Option<Origin<'d>> {
        let mut strings = Vec::new();
        path.walk(|node| {
            strings.extend((node.kind() == "string").then(|| unquoted(self.bindings.text(node))));
            true
        });
        let last = *strings.last()?;
        let parts =
            strings.iter().flat_map(|it| it.split('/')).filter(|it| !["", "."].contains(it));
        let parts: Vec<_> = parts.collect();
        let ups = parts.iter().take_while(|&&it| it == "..").count();
        Some(match (ups, &parts[ups..]) {
            (1, []) | (1.., ["lib"]) => Origin::Export,
            (1.., ["lib", .., file]) => match file.split('.').next()? {
                "index" | "main" | "native" => Origin::Export,
                stem => Origin::File(stem),
            },
            _ => Origin::Module(last),
        })
    }
}

fn member<'d>(object: Origin<'d>, name: &'d str) -> Origin<'d> {
    match (object, name) {
        (Origin::Export | Origin::File(_), "prototype") => Origin::Instance,
        (Origin::Export, "default") | (Origin::Member(_), "call" | "apply" | "bind") => object,
        (Origin::Export | Origin::File(_) | Origin::Instance, _) => Origin::Member(name),
        (Origin::Member(_) | Origin::Unknown | Origin::Other, _) => Origin::Unknown,
        (Origin::Module(_), _) => object,
    }
}
