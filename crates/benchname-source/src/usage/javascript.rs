//! Finds the code of a JavaScript benchmark, and reads what it does between `tic` and `toc`.

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::bindings::{Bindings, Definition, Variable, is_function};
use super::mentions::{Sites, unquoted};
use super::origins::{Cache, Origin, Origins};
use super::timed::{Access, MemberUse, Owner, Timed};
use crate::syntax::Node;

/// What a benchmark times is unknown if its code has more syntax nodes than this.
const MOST_NODES: usize = 20_000;

/// A parsed JavaScript file.
pub(super) struct Script<'d> {
    root: Node<'d>,
    bindings: Bindings<'d>,
}

/// Reads one benchmark.
struct Reader<'s, 'd> {
    bindings: &'s Bindings<'d>,
    origins: Origins<'s, 'd>,
    timed: Timed<'d>,
    /// The calls of `tic` and of `toc`.
    starts: Vec<Node<'d>>,
    stops: Vec<Span>,
    /// The conditions under which the benchmark fails.
    checks: Vec<Span>,
}

impl<'d> Script<'d> {
    pub(super) fn new(root: Node<'d>, text: &'d str) -> Self {
        Self { root, bindings: Bindings::new(root, text) }
    }

    pub(super) fn timed(&self, site: Span, sites: &Sites) -> Option<Timed<'d>> {
        let call = self.root.named_around(site);
        let callback = *call.field("arguments")?.parts().get(1..)?.last()?;
        // A cache of its own keeps the answer independent of what was asked before.
        let cache = Cache::default();
        let mut reader = Reader {
            bindings: &self.bindings,
            origins: Origins::new(&self.bindings, &cache),
            timed: Timed::default(),
            starts: Vec::new(),
            stops: Vec::new(),
            checks: Vec::new(),
        };
        reader.read_all(self.last_value(callback).unwrap_or(callback), site, sites)?;
        reader.read_timed();
        (!reader.starts.is_empty()).then_some(reader.timed)
    }

    /// For `f` in `f = create( n ); bench( name, f );`, the value that the same block assigned last.
    fn last_value(&self, identifier: Node<'d>) -> Option<Node<'d>> {
        let definitions = &self.bindings.resolve(identifier)?.1.definitions;
        let before = definitions.partition_point(|it| match it {
            Definition::Value(value) => value.start_byte() < identifier.start_byte(),
            _ => true,
        });
        let &Definition::Value(value) = definitions[..before].last()? else { return None };
        let block = value.parent()?.parent()?.parent()?;
        block.span().covers(identifier.span()).then_some(value)
    }

    /// True if the literal at `span` is assigned to a variable that only names read.
    pub(super) fn is_only_in_names(&self, span: Span, sites: &Sites) -> bool {
        let is_only_in_names = || {
            let mut node = self.root.named_around(span);
            while matches!(
                node.kind(),
                "string" | "string_fragment" | "number" | "binary_expression"
            ) {
                node = node.parent()?;
            }
            let (_, binding) =
                self.bindings.resolve(node.field("name").or_else(|| node.field("left"))?)?;
            Some(binding.reads.iter().all(|&read| sites.is_in_name(read)))
        };
        is_only_in_names() == Some(true)
    }
}

impl<'d> Reader<'_, 'd> {
    /// Reads `callback` and the definition of everything that it uses, and so on.
    fn read_all(&mut self, callback: Node<'d>, site: Span, sites: &Sites) -> Option<()> {
        let (mut pending, mut budget) = (vec![callback], MOST_NODES);
        let (mut variables, mut nodes) = (FxHashSet::default(), FxHashSet::default());
        while let Some(code) = pending.pop() {
            code.walk(|node| {
                budget = budget.saturating_sub(1);
                if budget == 0 || sites.is_in_name(node.span()) || !nodes.insert(node.id()) {
                    return false;
                }
                self.note(node);
                if matches!(node.kind(), "identifier" | "shorthand_property_identifier") {
                    self.queue_definitions(node, site, &mut variables, &mut pending);
                }
                true
            });
            if budget == 0 {
                return None;
            }
        }
        self.starts.sort_by_key(|it| it.start_byte());
        self.stops.sort_unstable();
        self.checks.sort_unstable();
        Some(())
    }

    fn queue_definitions(
        &self,
        identifier: Node<'d>,
        site: Span,
        seen: &mut FxHashSet<Variable<'d>>,
        pending: &mut Vec<Node<'d>>,
    ) {
        let resolved = self.bindings.resolve(identifier).filter(|it| seen.insert(it.0));
        let Some(((scope, _), binding)) = resolved else { return };
        for definition in &binding.definitions {
            match *definition {
                Definition::Value(value)
                | Definition::Member(value, _)
                | Definition::Element(value) => {
                    pending.push(value);
                }
                // The arguments of any other function are in the call that led to it.
                Definition::Parameter(index)
                    if self.bindings.node_of(scope).span().covers(site) =>
                {
                    pending.extend(self.bindings.arguments(scope, index));
                }
                Definition::Parameter(_) => {}
            }
        }
    }

    /// Notes what one node of the benchmark's code says, whether it is timed or not.
    fn note(&mut self, node: Node<'d>) -> Option<()> {
        let text = self.bindings.text(node);
        match node.kind() {
            "identifier" | "property_identifier" | "number" | "string_fragment" => {
                self.timed.words.insert(unquoted(text));
            }
            "if_statement" if self.fails(node.field("consequence")?) => {
                self.checks.push(node.field("condition")?.span());
            }
            "call_expression" | "new_expression" => {
                let callee = callee(node)?;
                match callee.field("property").map(|it| self.bindings.text(it)) {
                    Some("tic") => self.starts.push(node),
                    Some("toc") => self.stops.push(node.span()),
                    _ => {}
                }
                self.timed.has_computed_call |=
                    callee.kind() == "subscript_expression" && self.member(callee).is_none();
            }
            _ => {}
        }
        Some(())
    }

    /// True if `statement` starts by calling `fail`.
    fn fails(&self, statement: Node<'d>) -> bool {
        let mut inner = std::iter::successors(Some(statement), |it| it.first()).take(5);
        inner.any(|it| it.field("property").is_some_and(|it| self.bindings.text(it) == "fail"))
    }

    /// Reads the code from each `tic` to its `toc`, and the functions that this code uses.
    fn read_timed(&mut self) {
        let mut pending: Vec<(Node, Span)> = Vec::new();
        for start in &self.starts {
            let scope = self.bindings.scope_at(start.span());
            let function = self.bindings.node_of(scope);
            let later = &self.stops[self.stops.partition_point(|it| it.start < start.end_byte())..];
            let stop = later.first().filter(|&&it| self.bindings.scope_at(it) == scope);
            let end = stop.map_or(function.end_byte(), |it| it.start);
            pending.push((function, Span::new(start.end_byte(), end)));
        }
        let timers = self.starts.iter().filter_map(|&it| callee(it)?.field("object"));
        let timers: FxHashSet<_> = timers.map(|it| self.bindings.text(it)).collect();
        // Members that the call or the assignment around them has accounted for.
        let mut handled = FxHashSet::default();
        let mut followed = FxHashSet::default();
        let mut next = 0;
        while let Some(&(code, range)) = pending.get(next) {
            next += 1;
            code.walk(|node| {
                if !range.covers(node.span()) {
                    return range.overlaps(node.span());
                }
                let (used, access) = match node.kind() {
                    "call_expression" | "new_expression" => {
                        (self.called(node, &mut handled), Access::Call)
                    }
                    "assignment_expression" => (node.field("left"), Access::Assign),
                    "member_expression" | "subscript_expression" => (Some(node), Access::Read),
                    "identifier" => {
                        let resolved =
                            self.bindings.resolve(node).filter(|it| followed.insert(it.0));
                        for definition in resolved.into_iter().flat_map(|it| &it.1.definitions) {
                            if let &Definition::Value(value) = definition
                                && is_function(value)
                            {
                                pending.push((value, value.span()));
                            }
                        }
                        return false;
                    }
                    // A declaration does nothing until it is used.
                    "function_declaration" => return node == code,
                    _ => return true,
                };
                let is_timer = |it: Node| timers.contains(self.bindings.text(it));
                let used = used.filter(|it| !it.field("object").is_some_and(is_timer));
                if let Some(used) = used.filter(|it| handled.insert(it.id())) {
                    self.record(used, access);
                }
                true
            });
        }
        let mut seen = FxHashSet::default();
        self.timed.members.retain(|&it| seen.insert(it));
        self.timed.members.sort_by_key(|it| it.access);
    }

    /// The function that `call` runs: `f` also in `f.call( … )` and `f.apply( … )`.
    fn called(&self, call: Node<'d>, handled: &mut FxHashSet<usize>) -> Option<Node<'d>> {
        let callee = callee(call)?;
        match self.member(callee) {
            Some((function, "call" | "apply"))
                if self.origins.of(function) != Origin::Instance
                    || function.field("object").is_some() =>
            {
                handled.insert(callee.id());
                Some(function)
            }
            _ => Some(callee),
        }
    }

    /// The object and the name of `x.name` or `x[ 'name' ]`.
    fn member(&self, node: Node<'d>) -> Option<(Node<'d>, &'d str)> {
        let key = node
            .field("property")
            .or_else(|| node.field("index").filter(|it| it.kind() == "string"))?;
        Some((node.field("object")?, unquoted(self.bindings.text(key))))
    }

    fn record(&mut self, node: Node<'d>, access: Access) {
        let before = self.checks.partition_point(|it| it.start <= node.start_byte());
        let is_check = self.checks[..before].last().is_some_and(|it| it.covers(node.span()));
        let (name, owner) = match self.member(node) {
            Some((object, name)) => match self.origins.of(object) {
                Origin::Export | Origin::File(_) => (name, Owner::Export),
                Origin::Instance => (name, Owner::Instance),
                Origin::Member(_) | Origin::Unknown => (name, Owner::Unknown),
                Origin::Module(_) | Origin::Other => (name, Owner::Other),
            },
            None if access == Access::Call && node.kind() == "identifier" => {
                self.timed.functions.push(self.bindings.text(node));
                match self.origins.of(node) {
                    Origin::Member(name) => (name, Owner::Export),
                    Origin::File(name) => (name, Owner::File),
                    origin => return self.timed.calls_export |= origin == Origin::Export,
                }
            }
            None => return,
        };
        let access = if is_check { Access::Check } else { access };
        self.timed.members.push(MemberUse { name, owner, access });
    }
}

fn callee(call: Node) -> Option<Node> {
    call.field("function").or_else(|| call.field("constructor"))
}
