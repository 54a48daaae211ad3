//! The methods and properties that a JavaScript module defines.

use super::origins::unquoted;
use crate::syntax::Node;

/// A method or property that a module defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    /// Its name.
    pub name: String,
    /// True if it belongs to instances, and not to the export itself.
    pub is_of_instances: bool,
}

/// The public members that a module defines on what it exports, on prototypes and on `this`.
pub(crate) fn defined_methods(root: Node, source: &str) -> Vec<Method> {
    let text = |node: Node| unquoted(&source[node.span()]);
    let is_instance = |owner: Node| text(owner) == "this" || text(owner).ends_with("prototype");
    let mut methods = Vec::new();
    let mut add = |name: Node, is_of_instances| {
        let name = text(name);
        if !name.starts_with(['_', '#', '['])
            && !["exports", "constructor", "prototype"].contains(&name)
        {
            methods.push(Method { name: name.to_owned(), is_of_instances });
        }
    };
    // The end of the outermost function around the node.
    let mut function_end = 0;
    let mut read = |node: Node| {
        match node.kind() {
            // setReadOnly( main, 'ndarray', ndarray )
            "call_expression" => {
                let callee = node.field("function")?;
                let definer = text(callee.field("property").unwrap_or(callee));
                if (definer.starts_with("set") && definer != "set") || definer.starts_with("define")
                {
                    let [owner, name, _, ..] = node.field("arguments")?.parts()[..] else {
                        return None;
                    };
                    add(Some(name).filter(|name| name.kind() == "string")?, is_instance(owner));
                }
            }
            "assignment_expression" => {
                let (left, right) = (node.field("left")?, node.field("right")?);
                let (owner, name) = (left.field("object")?, left.field("property")?);
                // Inside a function, most assignments are to local objects.
                if is_instance(owner) || node.start_byte() >= function_end {
                    add(name, is_instance(owner));
                }
                // Box.prototype = { area: … }
                if right.kind() == "object" && ["prototype", "exports"].contains(&text(name)) {
                    for entry in right.parts() {
                        let shorthand =
                            Some(entry).filter(|key| key.kind().starts_with("shorthand"));
                        entry
                            .field("key")
                            .or(shorthand)
                            .into_iter()
                            .for_each(|key| add(key, is_instance(left)));
                    }
                }
            }
            "method_definition" | "field_definition" => {
                let name = node.field("name").or_else(|| node.field("property"))?;
                add(name, !text(node).starts_with("static "));
            }
            _ => {}
        }
        if node.is_named()
            && (node.kind().contains("function") || node.kind() == "method_definition")
        {
            function_end = function_end.max(node.end_byte());
        }
        Some(())
    };
    root.walk(|node| {
        read(node);
        true
    });
    methods
}
