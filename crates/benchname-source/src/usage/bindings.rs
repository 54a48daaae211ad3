//! The variables of a JavaScript file, and all the values that each is given.
//!
//! Only functions open a scope here. Two block-scoped variables of one name in one function count
//! as one variable with the values of both.

use benchname_grammar::Span;
use rustc_hash::FxHashMap;

use crate::syntax::Node;

/// A variable: the index of its scope, and its name.
pub(super) type Variable<'d> = (usize, &'d str);

/// One way in which a variable gets or changes its value.
#[derive(Clone, Copy)]
pub(super) enum Definition<'d> {
    /// It is given this expression, function or module path.
    Value(Node<'d>),
    /// A pattern or an import gives it a member of this expression or module path.
    Member(Node<'d>, &'d str),
    /// It is the parameter with this index of the function that is its scope.
    Parameter(usize),
    /// This expression is stored in it, as in `x.a = value` or `x.push( value )`.
    Element(Node<'d>),
}

/// What is known of one variable. Each list is in the order of the source.
#[derive(Default)]
pub(super) struct Binding<'d> {
    pub(super) definitions: Vec<Definition<'d>>,
    /// The calls of it.
    calls: Vec<Node<'d>>,
    /// Where it is read.
    pub(super) reads: Vec<Span>,
}

struct Scope<'d> {
    node: Node<'d>,
    parent: Option<usize>,
}

pub(super) struct Bindings<'d> {
    text: &'d str,
    /// The file and its functions, in the order of their starts.
    scopes: Vec<Scope<'d>>,
    variables: FxHashMap<Variable<'d>, Binding<'d>>,
}

pub(super) fn is_function(node: Node) -> bool {
    node.is_named() && (node.kind().contains("function") || node.kind() == "method_definition")
}

impl<'d> Bindings<'d> {
    pub(super) fn new(root: Node<'d>, text: &'d str) -> Self {
        let scopes = vec![Scope { node: root, parent: None }];
        let mut bindings = Self { text, scopes, variables: FxHashMap::default() };
        // Declarations are hoisted, so all must be known before a use is resolved.
        root.walk(|node| {
            bindings.declare(node);
            true
        });
        let mut target = None;
        root.walk(|node| {
            bindings.record(node, &mut target);
            true
        });
        bindings
    }

    pub(super) fn text(&self, node: Node) -> &'d str {
        &self.text[node.span()]
    }

    /// The innermost scope around `span`.
    pub(super) fn scope_at(&self, span: Span) -> usize {
        let started = self.scopes.partition_point(|it| it.node.start_byte() <= span.start);
        let mut outwards = self.outwards(started.saturating_sub(1));
        outwards.find(|&it| self.scopes[it].node.span().covers(span)).unwrap_or(0)
    }

    fn outwards(&self, scope: usize) -> impl Iterator<Item = usize> {
        /// Keeps a lookup quick in absurdly nested code.
        const DEEPEST: usize = 64;
        std::iter::successors(Some(scope), |&it| self.scopes[it].parent).take(DEEPEST)
    }

    /// The function of a scope, or the root for the outermost one.
    pub(super) fn node_of(&self, scope: usize) -> Node<'d> {
        self.scopes[scope].node
    }

    /// The variable that `identifier` refers to. `None` if the file doesn't declare it.
    pub(super) fn resolve(&self, identifier: Node) -> Option<(Variable<'d>, &Binding<'d>)> {
        let name = self.text(identifier);
        let mut scopes = self.outwards(self.scope_at(identifier.span()));
        scopes.find_map(|scope| Some(((scope, name), self.variables.get(&(scope, name))?)))
    }

    /// What the file's calls pass for the parameter `index` of the function that is `scope`.
    pub(super) fn arguments(&self, scope: usize, index: usize) -> impl Iterator<Item = Node<'d>> {
        let function = self.node_of(scope);
        let name = function.field("name").or_else(|| {
            let parent = function.parent()?;
            parent.field("name").or_else(|| parent.field("left"))
        });
        let calls = name.and_then(|it| self.resolve(it)).into_iter().flat_map(|it| &it.1.calls);
        calls.filter_map(move |call| call.field("arguments")?.parts().get(index).copied())
    }

    fn define(&mut self, scope: usize, name: Node, definition: Option<Definition<'d>>) {
        self.variables.entry((scope, self.text(name))).or_default().definitions.extend(definition);
    }

    fn declare(&mut self, node: Node<'d>) {
        match node.kind() {
            "variable_declarator" => {
                let (scope, value) = (self.scope_at(node.span()), node.field("value"));
                match node.field("name") {
                    Some(name) if name.kind() == "identifier" => {
                        self.define(scope, name, value.map(Definition::Value));
                    }
                    Some(pattern) => self.declare_pattern(scope, pattern, value),
                    None => {}
                }
            }
            "import_statement" => {
                if let Some(clause) = node.part("import_clause") {
                    self.declare_pattern(0, clause, node.field("source"));
                }
            }
            "for_in_statement" if node.field("kind").is_some() => {
                if let Some(pattern) = node.field("left") {
                    self.declare_pattern(self.scope_at(node.span()), pattern, node.field("right"));
                }
            }
            "class_declaration" => {
                if let Some(name) = node.field("name") {
                    self.define(self.scope_at(node.span()), name, Some(Definition::Value(node)));
                }
            }
            _ if is_function(node) => {
                let (parent, own) = (self.scope_at(node.span()), self.scopes.len());
                self.scopes.push(Scope { node, parent: Some(parent) });
                if let Some(name) = node.field("name").filter(|it| it.kind() == "identifier") {
                    let scope = if node.kind().ends_with("declaration") { parent } else { own };
                    self.define(scope, name, Some(Definition::Value(node)));
                }
                let listed = node.field("parameters").map(Node::parts).unwrap_or_default();
                for (index, parameter) in
                    listed.into_iter().chain(node.field("parameter")).enumerate()
                {
                    match parameter.kind() {
                        "identifier" => {
                            self.define(own, parameter, Some(Definition::Parameter(index)))
                        }
                        _ => self.declare_pattern(own, parameter, parameter.field("right")),
                    }
                }
            }
            _ => {}
        }
    }

    /// Declares the variables of a destructuring pattern or an import clause.
    fn declare_pattern(&mut self, scope: usize, pattern: Node<'d>, value: Option<Node<'d>>) {
        pattern.walk(|node| {
            let (key, name) = match node.kind() {
                "shorthand_property_identifier_pattern" => (Some(node), Some(node)),
                "pair_pattern" => (node.field("key"), node.field("value")),
                "import_specifier" => {
                    (node.field("name"), node.field("alias").or(node.field("name")))
                }
                "assignment_pattern" => (None, node.field("left")),
                "identifier" => (None, Some(node)),
                _ => return true,
            };
            let definition = value.map(|value| match key {
                Some(key) => Definition::Member(value, self.text(key)),
                None => Definition::Value(value),
            });
            name.into_iter().for_each(|name| self.define(scope, name, definition));
            false
        });
    }

    fn binding_mut(&mut self, identifier: Node) -> Option<&mut Binding<'d>> {
        let (variable, _) =
            self.resolve(identifier).filter(|_| identifier.kind() == "identifier")?;
        self.variables.get_mut(&variable)
    }

    /// Records an assignment, a call or a read. `target` is the identifier that was last seen
    /// being written, which so is no read.
    fn record(&mut self, node: Node<'d>, target: &mut Option<Node<'d>>) -> Option<()> {
        match node.kind() {
            "variable_declarator" => *target = node.field("name"),
            "assignment_expression" | "augmented_assignment_expression" => {
                let (mut left, value) = (node.field("left")?, node.field("right")?);
                let mut definition = Definition::Value(value);
                *target = Some(left);
                while let Some(object) = left.field("object") {
                    (left, definition) = (object, Definition::Element(value));
                }
                self.binding_mut(left)?.definitions.push(definition);
            }
            "call_expression" => {
                let callee = node.field("function")?;
                if callee.field("property").is_some_and(|it| self.text(it) == "push") {
                    let element = Definition::Element(node.field("arguments")?.first()?);
                    self.binding_mut(callee.field("object")?)?.definitions.push(element);
                } else {
                    self.binding_mut(callee)?.calls.push(node);
                }
            }
            "identifier" | "shorthand_property_identifier" if *target != Some(node) => {
                let (variable, _) = self.resolve(node)?;
                self.variables.get_mut(&variable)?.reads.push(node.span());
            }
            _ => {}
        }
        Some(())
    }
}
