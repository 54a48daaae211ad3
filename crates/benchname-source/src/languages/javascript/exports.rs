//! What the files in a package's `lib` define: methods, properties, and the parameters of functions.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::FRONTEND;
use super::imports::unquoted;
use crate::syntax::words::find_word;
use crate::syntax::{Node, parse};

/// A method or property that a module defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    /// Its name.
    pub name: String,
    /// True if it belongs to instances, and not to the export itself.
    pub is_of_instances: bool,
}

/// The JavaScript files in a package's `lib`. Each is parsed lazily.
#[derive(Default)]
pub struct Library {
    files: Vec<LibraryFile>,
    /// Computed lazily.
    methods: OnceLock<Vec<Method>>,
}

struct LibraryFile {
    /// Its name, without `.js`.
    stem: String,
    source: String,
    module: OnceLock<Module>,
}

#[derive(Default)]
struct Module {
    /// What each variable of the top level is defined as. `module.exports` has the empty name.
    variables: FxHashMap<String, Vec<ValueSource>>,
    members: Vec<(Method, Option<ValueSource>)>,
}

enum ValueSource {
    /// A function with these parameters.
    Function(Vec<String>),
    Variable(String),
    /// The export of the file in `lib` that has this stem.
    File(String),
}

/// The most variables and files that are followed to a function.
const MOST_STEPS: usize = 8;

impl Library {
    /// The library that has these files, each given by its name and its text.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let files = files.into_iter().map(|(name, source)| LibraryFile {
            stem: name.trim_end_matches(".js").to_owned(),
            source,
            module: OnceLock::new(),
        });
        Self { files: files.collect(), methods: OnceLock::new() }
    }

    /// The public members that the files define on their exports, on prototypes and on `this`.
    pub fn methods(&self) -> &[Method] {
        self.methods.get_or_init(|| {
            let members = self.files.iter().flat_map(|file| &file.module().members);
            members.map(|(method, _)| method.clone()).collect()
        })
    }

    /// The members that are called `name`.
    pub fn methods_called(&self, name: &str) -> impl Iterator<Item = &Method> {
        self.members_called(name).map(|(_, (method, _))| method)
    }

    /// True if a file mentions a compiled add-on. A `lib/native.js` may also wrap a built-in.
    pub fn has_addon(&self) -> bool {
        self.files.iter().any(|file| file.source.contains("addon.node"))
    }

    /// The parameters of the function that `lib/STEM.js` exports.
    pub fn parameters_of_file(&self, stem: &str) -> Option<&[String]> {
        self.exported(stem, MOST_STEPS)
    }

    /// The parameters of the method `name`, unless its definitions disagree on them.
    pub fn parameters_of_method(&self, name: &str) -> Option<&[String]> {
        let mut all = self.members_called(name).filter_map(|(module, (_, definition))| {
            self.follow(module, definition.as_ref()?, MOST_STEPS)
        });
        let first = all.next()?;
        all.all(|other| other == first).then_some(first)
    }

    fn members_called(
        &self,
        name: &str,
    ) -> impl Iterator<Item = (&Module, &(Method, Option<ValueSource>))> {
        let files = self.files.iter().filter(move |file| file.may_define(name));
        files.map(LibraryFile::module).flat_map(move |module| {
            let members = module.members.iter().filter(move |(method, _)| method.name == name);
            members.map(move |member| (module, member))
        })
    }

    fn exported(&self, stem: &str, steps: usize) -> Option<&[String]> {
        self.variable(self.files.iter().find(|file| file.stem == stem)?.module(), "", steps)
    }

    fn variable<'l>(
        &'l self,
        module: &'l Module,
        name: &str,
        steps: usize,
    ) -> Option<&'l [String]> {
        let steps = steps.checked_sub(1)?;
        let mut definitions = module.variables.get(name)?.iter().take(3);
        definitions.find_map(|definition| self.follow(module, definition, steps))
    }

    fn follow<'l>(
        &'l self,
        module: &'l Module,
        definition: &'l ValueSource,
        steps: usize,
    ) -> Option<&'l [String]> {
        match definition {
            ValueSource::Function(parameters) => Some(parameters),
            ValueSource::Variable(name) => self.variable(module, name, steps),
            ValueSource::File(stem) => self.exported(stem, steps),
        }
    }
}

impl LibraryFile {
    /// False if the file need not be parsed to know that it has no member `name`: that word is
    /// not in it, or only as a part of paths.
    fn may_define(&self, name: &str) -> bool {
        find_word(&self.source, name).any(|word| !self.source[..word.start].ends_with("./"))
    }

    fn module(&self) -> &Module {
        self.module.get_or_init(|| {
            let mut reader = ModuleReader { source: &self.source, ..ModuleReader::default() };
            if let Some(tree) = parse::parse(&FRONTEND.loaded().grammar, &self.source, None) {
                tree.root().walk(|node| {
                    reader.read(node);
                    true
                });
            }
            reader.module
        })
    }
}

#[derive(Default)]
struct ModuleReader<'s> {
    source: &'s str,
    module: Module,
    /// The end of the outermost function around the node that is being read.
    function_end: usize,
}

impl<'s> ModuleReader<'s> {
    fn text(&self, node: Node) -> &'s str {
        unquoted(&self.source[node.span()])
    }

    fn read(&mut self, node: Node) -> Option<()> {
        let is_top_level = node.start_byte() >= self.function_end;
        let is_function = node.field("parameters").is_some() || node.kind() == "arrow_function";
        if is_function {
            self.function_end = self.function_end.max(node.end_byte());
        }
        match node.kind() {
            "function_declaration" if is_top_level => {
                self.add_variable(self.text(node.field("name")?), node);
            }
            "variable_declarator" if is_top_level => {
                self.add_variable(self.text(node.field("name")?), node.field("value")?);
            }
            "export_statement" if node.children().any(|child| child.kind() == "default") => {
                self.add_variable("", node.field("value").or(node.field("declaration"))?);
            }
            "call_expression" => self.read_call(node)?,
            "assignment_expression" => self.read_assignment(node, is_top_level)?,
            "method_definition" | "field_definition" => {
                let name = node.field("name").or_else(|| node.field("property"))?;
                self.add_member(name, !self.text(node).starts_with("static "), Some(node));
            }
            _ => {}
        }
        Some(())
    }

    /// Reads `setReadOnly( main, 'ndarray', ndarray )` and the like.
    fn read_call(&mut self, node: Node) -> Option<()> {
        let callee = node.field("function")?;
        let definer = self.text(callee.field("property").unwrap_or(callee));
        if !definer.starts_with("define") && (!definer.starts_with("set") || definer == "set") {
            return None;
        }
        let [owner, name, value, ..] = node.field("arguments")?.parts()[..] else { return None };
        if name.kind() == "string" {
            self.add_member(name, self.is_instance(owner), Some(value));
        }
        Some(())
    }

    fn read_assignment(&mut self, node: Node, is_top_level: bool) -> Option<()> {
        let (left, right) = (node.field("left")?, node.field("right")?);
        match self.text(left) {
            "module.exports" => self.add_variable("", right),
            name if is_top_level && left.kind() == "identifier" => self.add_variable(name, right),
            _ => {}
        }
        let (owner, name) = (left.field("object")?, left.field("property")?);
        // Inside a function, most assignments are to local objects.
        if is_top_level || self.is_instance(owner) {
            self.add_member(name, self.is_instance(owner), Some(right));
        }
        // Box.prototype = { area: … }
        if right.kind() == "object" && ["prototype", "exports"].contains(&self.text(name)) {
            for entry in right.parts() {
                if let Some(key) = entry.field("key") {
                    self.add_member(key, self.is_instance(left), entry.field("value"));
                } else if entry.kind() == "shorthand_property_identifier" {
                    self.add_member(entry, self.is_instance(left), Some(entry));
                }
            }
        }
        Some(())
    }

    fn is_instance(&self, owner: Node) -> bool {
        self.text(owner) == "this" || self.text(owner).ends_with("prototype")
    }

    fn add_variable(&mut self, name: &str, value: Node) {
        if let Some(definition) = self.definition(value) {
            self.module.variables.entry(name.to_owned()).or_default().push(definition);
        }
    }

    fn add_member(&mut self, name: Node, is_of_instances: bool, value: Option<Node>) {
        let name = self.text(name);
        if name.starts_with(['_', '#', '['])
            || ["exports", "constructor", "prototype"].contains(&name)
        {
            return;
        }
        let definition = value.and_then(|value| self.definition(value));
        self.module.members.push((Method { name: name.to_owned(), is_of_instances }, definition));
    }

    fn definition(&self, value: Node) -> Option<ValueSource> {
        if let Some(list) = value.field("parameters") {
            let names = list.parts().into_iter().map(|part| part.field("left").unwrap_or(part));
            return Some(ValueSource::Function(names.map(|name| self.text(name).into()).collect()));
        }
        if value.kind().ends_with("identifier") {
            return Some(ValueSource::Variable(self.text(value).to_owned()));
        }
        if self.text(value.field("function")?) != "require" {
            return None;
        }
        let path = self.text(value.field("arguments")?.first()?).strip_prefix("./")?;
        Some(ValueSource::File(path.trim_end_matches(".js").to_owned()))
    }
}
