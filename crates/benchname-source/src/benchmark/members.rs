//! The methods and properties that JavaScript code uses.

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::code::Code;
use super::description::{Access, MemberUse, Owner, Word};
use super::origins::{Origin, Origins, path_of, unquoted};
use crate::program::{Call, Function, Lowering};
use crate::syntax::Node;

/// The object and the name of `x.name` or `x[ 'name' ]`.
fn member<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<(Node<'t>, &'t str)> {
    matches!(node.kind(), "member_expression" | "subscript_expression").then_some(())?;
    let key = node
        .field("property")
        .or_else(|| node.field("index").filter(|key| key.kind() == "string"))?;
    Some((node.field("object")?, unquoted(cx.text(key))))
}

/// The function that `call` runs. That is `f` in `f.call( … )` and `f.apply( … )` too.
pub(super) fn called<'t>(
    cx: &Lowering<'_, 't>,
    origins: &Origins<'_, 't>,
    call: &Call<'t>,
) -> Option<Node<'t>> {
    let callee = call.callee?;
    Some(match member(cx, callee) {
        Some((function, "call" | "apply"))
            if origins.of(function) != Origin::Instance || function.field("object").is_some() =>
        {
            function
        }
        _ => callee,
    })
}

/// The object whose member `node` uses without a dot, and the name of that member.
fn implicit<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<(Node<'t>, &'t str)> {
    let argument = || node.field("arguments")?.first();
    Some(match node.kind() {
        "for_in_statement" if node.field("operator")?.kind() == "of" => {
            (node.field("right")?, "iterator")
        }
        "spread_element" => (node.first()?, "iterator"),
        "array_pattern" => (node.parent()?.field("value")?, "iterator"),
        "template_substitution" => (node.first()?, "toString"),
        "shorthand_property_identifier_pattern" | "pair_pattern" => {
            let assignment = node.parent()?.parent()?;
            let object = assignment.field("value").or(assignment.field("right"))?;
            (object, cx.text(node.field("key").unwrap_or(node)))
        }
        "subscript_expression" => {
            let index = cx.text(node.field("index")?);
            let is_symbol =
                index == "Symbol.iterator" || index.eq_ignore_ascii_case("iterator_symbol");
            (node.field("object").filter(|_| is_symbol)?, "iterator")
        }
        "call_expression" => match cx.text(node.field("function")?) {
            "JSON.stringify" => (argument()?, "toJSON"),
            "String" => (argument()?, "toString"),
            _ => return None,
        },
        _ => return None,
    })
}

/// The members that the timed code at `spans` uses, other than those of the timer of `function`.
pub(super) fn used_in<'t>(
    cx: &Lowering<'_, 't>,
    origins: &Origins<'_, 't>,
    spans: &[Span],
    function: &Function,
) -> Vec<MemberUse> {
    let timer =
        function.parameters.first().copied().flatten().map(|index| cx.definitions[index].variable);
    let (mut members, mut seen) = (Vec::new(), FxHashSet::default());
    // The nodes that the call around them has accounted for, and the end of the latest check.
    let (mut handled, mut check) = (Vec::new(), Span::default());
    let mut visit = |node: Node<'t>| {
        let (mut used, mut access) = (node, Access::Read);
        match node.kind() {
            "if_statement" if fails(cx, node.field("consequence")?) => {
                check = node.field("condition")?.span()
            }
            "call_expression" | "new_expression" if implicit(cx, node).is_none() => {
                let call = cx.call_at(node.span())?;
                (used, access) = (called(cx, origins, call)?, Access::Call);
                handled = vec![used, call.callee?];
            }
            "member_expression" | "subscript_expression" if handled.contains(&node) => return None,
            "member_expression" | "subscript_expression" => {
                let is_assigned =
                    node.field_name() == "left" && node.parent()?.kind() == "assignment_expression";
                access = if is_assigned { Access::Assign } else { access };
            }
            _ => {}
        }
        let explicit = || member(cx, used).filter(|_| used.kind() != "identifier");
        let (name, owner) = match (implicit(cx, node).or_else(explicit), access) {
            (Some((object, _)), _) if timer.is_some() && cx.resolve(object.span()) == timer => {
                return None;
            }
            (Some((object, name)), _) => (name, origins.of(object).as_owner()),
            (None, Access::Call) => match origins.of(used) {
                Origin::Member(name) if used.kind() == "identifier" => (name, Owner::Export),
                Origin::File(name) => (name, Owner::File),
                _ => return None,
            },
            (None, _) => return None,
        };
        if implicit(cx, node).is_some() && !node.kind().contains("_pattern") {
            access = Access::Implicit;
        } else if check.covers(node.span()) {
            access = Access::Check;
        }
        let name = seen
            .insert((name, owner, access))
            .then(|| Word { text: name.to_owned(), span: used.span() })?;
        members.push(MemberUse { name, owner, access });
        Some(())
    };
    for &span in spans {
        cx.root.around(span).walk(|node| {
            if span.covers(node.span()) && node.is_named() && node.kind() != "identifier" {
                visit(node);
            }
            span.overlaps(node.span())
        });
    }
    members.sort_by_key(|used| used.access);
    members
}

/// True if `statement` starts with a call of `fail`.
fn fails<'t>(cx: &Lowering<'_, 't>, statement: Node<'t>) -> bool {
    let mut inner = std::iter::successors(Some(statement), |node| node.first()).take(5);
    inner.any(|node| node.field("property").is_some_and(|name| cx.text(name) == "fail"))
}

/// The members that `code` uses, those that set-up code elsewhere uses on its variables, and the
/// parts of the paths into `lib` that it loads.
pub(super) fn reached<'t>(cx: &Lowering<'_, 't>, code: &Code<'t>) -> Vec<String> {
    let mut names = Vec::new();
    let mut add = |node: Node<'t>| {
        if node.is_named() && node.kind() != "identifier" {
            names.extend(implicit(cx, node).or_else(|| member(cx, node)).map(|(_, name)| name));
        }
    };
    code.walk(&mut add);
    let variables = code.variables.iter().map(|&id| &cx.variables[id]);
    let reads = variables.clone().flat_map(|variable| &variable.reads);
    let set_up = reads.filter(|read| !cx.functions[read.function].is_deferred);
    set_up.filter_map(|read| read.node.parent()).for_each(add);
    let definitions = variables.flat_map(|variable| cx.definitions_of(variable));
    names.extend(definitions.filter_map(|definition| Some(cx.text(definition.member?))));
    names.sort_unstable();
    names.dedup();
    let mut names: Vec<_> = names.into_iter().map(str::to_owned).collect();
    for &load in cx.loads.iter().filter(|load| code.spans().any(|span| span.covers(load.span()))) {
        let path = path_of(cx, load);
        let parts = path.split(['.', '/']).skip_while(|&part| part != "lib").skip(1);
        names.extend(parts.map(str::to_owned));
    }
    names
}

pub(super) fn has_computed_call(cx: &Lowering, code: &Code) -> bool {
    let mut callees =
        code.spans().flat_map(|span| cx.calls_in(span)).filter_map(|call| call.callee);
    callees.any(|callee| {
        callee.kind() == "subscript_expression"
            && member(cx, callee).or(implicit(cx, callee)).is_none()
    })
}
