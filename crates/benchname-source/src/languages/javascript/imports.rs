//! Which module a JavaScript expression comes from.

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use crate::program::{Definition, Effect, Lowering, Program};
use crate::syntax::Node;
use crate::syntax::formats::Dialect;
use crate::syntax::words::find_word;

/// Benchmark libraries that also export a `bench`.
const OTHER_LIBRARIES: [&str; 6] =
    ["vitest", "mitata", "tinybench", "tatami-ng", "nanobench", "bun:test"];

#[derive(Default)]
pub(super) struct Import<'t> {
    source: Source<'t>,
    /// The chain of members that is accessed on it.
    members: Vec<&'t str>,
    /// The variable that it was last assigned to.
    variable: &'t str,
}

#[derive(Default, PartialEq)]
enum Source<'t> {
    Module(&'t str),
    Undeclared(&'t str),
    #[default]
    Other,
}

pub(super) fn resolve<'t>(program: &Program<'t>, node: Node<'t>) -> Import<'t> {
    follow(program, node, 0).unwrap_or_default()
}

pub(super) fn defined<'t>(program: &Program<'t>, definition: &Definition<'t>) -> Import<'t> {
    follow_definition(program, definition, 0).unwrap_or_default()
}

fn follow<'t>(program: &Program<'t>, node: Node<'t>, steps: usize) -> Option<Import<'t>> {
    const MOST_STEPS: usize = 8;
    let next = |node| (steps < MOST_STEPS).then(|| follow(program, node, steps + 1))?;
    let module = |string: Node<'t>| {
        let quoted = Some(program.text(string))
            .filter(|_| string.kind() == "string" && !string.has_error())?;
        Some(Import {
            source: Source::Module(quoted.get(1..quoted.len().checked_sub(1)?)?),
            ..Import::default()
        })
    };
    match node.kind() {
        "identifier" => {
            let Some(variable) = program.variable(node.span()) else {
                return Some(Import {
                    source: Source::Undeclared(program.text(node)),
                    ..Import::default()
                });
            };
            // `bench.option = 1` does not change what `bench` refers to.
            let definition = program.only_definition(variable)?;
            (steps < MOST_STEPS).then(|| follow_definition(program, definition, steps + 1))?
        }
        "member_expression" => {
            Some(next(node.field("object")?)?.member(program.text(node.field("property")?)))
        }
        "call_expression" => {
            let callee = node.field("function")?;
            if matches!(program.text(callee), "require" | "import") {
                return module(node.field("arguments")?.first()?);
            }
            let mut import = next(callee)?;
            (import.members.pop() == Some("createHarness")).then_some(import)
        }
        "import_statement" => module(node.field("source")?),
        "await_expression" | "parenthesized_expression" => next(node.first()?),
        _ => None,
    }
}

fn follow_definition<'t>(
    program: &Program<'t>,
    definition: &Definition<'t>,
    steps: usize,
) -> Option<Import<'t>> {
    let value = definition.value.filter(|_| definition.effect <= Effect::Assign)?;
    let import =
        Import { variable: program.text(definition.identifier), ..follow(program, value, steps)? };
    Some(
        definition
            .member
            .into_iter()
            .fold(import, |import, member| import.member(program.text(member))),
    )
}

/// The path that `node` loads, if it is an import or a call of a loader. A path may be in parts, as
/// in `join( __dirname, 'lib', 'a.js' )`. It is empty if it is not known.
pub(super) fn loaded_path<'t>(cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<String> {
    let mut strings = Vec::new();
    if node.kind() == "import_statement" {
        add_strings(cx, node.field("source")?, &mut strings, 0);
        return Some(strings.concat());
    }
    let callee = node.field("function")?;
    let is_loader = matches!(cx.text(callee), "require" | "import" | "tryRequire")
        || (callee.kind() == "identifier" && resolve(cx, callee).is_try_require(cx));
    if !is_loader {
        return None;
    }
    add_strings(cx, node.field("arguments")?, &mut strings, 0);
    Some(strings.join("/"))
}

/// Adds the strings in `code`, and those in the variables that it reads.
fn add_strings<'t>(
    cx: &Lowering<'_, 't>,
    code: Node<'t>,
    strings: &mut Vec<&'t str>,
    depth: usize,
) {
    code.walk(|node| {
        if node.kind().ends_with("string") {
            strings.push(unquoted(cx.text(node)));
            return false;
        }
        if node.kind() == "identifier" && node.field_name() != "function" && depth < 2 {
            let value = cx.unaliased(node);
            if resolve(cx, value).module().is_none() && value != node && value.size() < 64 {
                add_strings(cx, value, strings, depth + 1);
            }
        }
        true
    });
}

/// The text of a string literal without its quotes.
pub(super) fn unquoted(literal: &str) -> &str {
    literal.trim_matches(['\'', '"', '`'])
}

/// The uses of the harness that are neither a sink nor an alias. Among them are the calls that a
/// syntax error has broken up.
pub(super) fn harness_escapes(program: &Program) -> Vec<Span> {
    let gives_harness = |write: &&Definition| defined(program, write).harness_module().is_some();
    let (mut variables, mut followed) = (FxHashSet::default(), FxHashSet::default());
    for definition in program.definitions.iter().filter(gives_harness) {
        variables.insert(definition.variable);
        followed.extend(definition.value.map(Node::start_byte));
    }
    followed.extend(program.sinks().map(|sink| sink.span.start));
    let variables = variables.iter().map(|&id| &program.variables[id]);
    let reads = variables.clone().flat_map(|variable| &variable.reads);
    let mut uses: Vec<_> = reads.map(|read| read.span).collect();
    if program.root.has_error() {
        // A string that is left open may have swallowed the call, so the text is searched.
        let undeclared = (!uses_other_library(program)).then_some("bench");
        let names: FxHashSet<_> =
            variables.map(|variable| variable.name).chain(undeclared).collect();
        let words = names.into_iter().flat_map(|name| find_word(program.source, name));
        uses.extend(words.filter(|&word| {
            program.source[word.end..].trim_start().starts_with('(')
                && !program.source[..word.start].trim_end().ends_with(['.'])
                && !program.root.around(word).is_comment()
                && program.function_at(word).is_none()
        }));
    }
    uses.retain(|span| {
        let after = program.source[span.end..].trim_start().strip_prefix('.').map(str::trim_start);
        let passes_on =
            |rest: &str| ["apply", "bind", "call"].iter().any(|method| rest.starts_with(method));
        !followed.contains(&span.start)
            && after.is_none_or(passes_on)
            && !program.source[..span.start].trim_end().ends_with("typeof")
    });
    uses.sort_unstable();
    uses.dedup();
    uses
}

/// Whether an undeclared `bench` is more likely that of another library.
pub(super) fn uses_other_library(program: &Program) -> bool {
    let is_quoted = |library: &&str| {
        ["'", "\""].iter().any(|quote| program.source.contains(&format!("{quote}{library}{quote}")))
    };
    let mut callees = program.calls.iter().filter_map(|call| call.callee);
    callees.any(|callee| program.text(callee) == "describe")
        || OTHER_LIBRARIES.iter().any(is_quoted)
}

impl<'t> Import<'t> {
    fn member(mut self, name: &'t str) -> Self {
        if name != "default" {
            self.members.push(name);
        }
        self
    }

    /// The path of the module itself, without a file name that a directory implies.
    fn module(&self) -> Option<&'t str> {
        let Source::Module(path) = self.source else { return None };
        let endings = ["/lib/index.js", "/index.js", ".js", "/"];
        Some(endings.iter().find_map(|ending| path.strip_suffix(ending)).unwrap_or(path))
    }

    pub(super) fn is_undeclared(&self, name: &str) -> bool {
        self.source == Source::Undeclared(name) && self.members.is_empty()
    }

    /// Whether it is the harness or a member of it.
    pub(super) fn is_from_harness(&self) -> bool {
        self.is_undeclared("bench") || self.module().is_some_and(is_harness_path)
    }

    pub(super) fn harness_module(&self) -> Option<&'t str> {
        self.module().filter(|_| self.members.is_empty() && self.is_from_harness())
    }

    /// The path of a stdlib module, after `@stdlib/`. Inside one of stdlib's repositories, paths
    /// are relative and lack the namespace.
    pub(super) fn stdlib_path(&self) -> Option<&'t str> {
        let path = self.module()?;
        let relative = || path.strip_prefix("./../").map(|rest| rest.trim_start_matches("../"));
        path.strip_prefix("@stdlib/").or_else(relative)
    }

    /// The whole path of the stdlib package that it is, with `/` for each `-`.
    pub(super) fn stdlib_package(&self, program: &Program) -> Option<String> {
        let module = self.module().filter(|_| self.members.is_empty())?;
        let name = if module.starts_with('.') { &package_at(program, module)? } else { module };
        Some(name.strip_prefix("@stdlib/")?.replace('-', "/"))
    }

    fn is_try_require(&self, program: &Program) -> bool {
        // Every call is asked this, and the whole path takes longer to find than its end.
        self.module().is_some_and(|path| path.ends_with("require"))
            && self.stdlib_package(program).is_some_and(|path| path == "utils/try/require")
    }

    /// Its name, if it is a global that the file does not declare.
    pub(super) fn global(&self) -> Option<&'t str> {
        match self.source {
            Source::Undeclared(name) if self.members.is_empty() => Some(name),
            _ => None,
        }
    }

    /// Its name, if it is a function of `Math`.
    pub(super) fn math_function(&self) -> Option<&'t str> {
        match (&self.source, &*self.members) {
            (Source::Undeclared("Math"), [function]) => Some(function),
            _ => None,
        }
    }

    pub(super) fn format_dialect(&self) -> Option<Dialect> {
        let path = match self.source {
            Source::Undeclared("format") => "@stdlib/string/format",
            Source::Undeclared("util") => "util",
            _ => self.module()?,
        };
        // In the `string` repository the path is relative, and in `format` itself just `lib`.
        let is_relative = path.starts_with("./../") || path.starts_with("../");
        let is_local = is_relative
            && (path.ends_with("/format") || (path.ends_with("/lib") && self.variable == "format"));
        match (path, self.members.as_slice()) {
            ("@stdlib/string/format" | "@stdlib/string-format", [])
            | ("@stdlib/string", ["format"]) => Some(Dialect::Stdlib),
            ("util" | "node:util", ["format"]) => Some(Dialect::Node),
            (_, []) if is_local => Some(Dialect::Stdlib),
            _ => None,
        }
    }

    pub(super) fn is_of_package(&self) -> bool {
        self.module().is_some_and(|path| path.trim_end_matches(".json").ends_with("/package"))
    }

    /// The path of the `package.json` whose `name` this is.
    pub(super) fn package_json(&self) -> Option<String> {
        let path =
            self.module().filter(|path| path.starts_with('.') && self.members == ["name"])?;
        let folder = path.strip_suffix(".json").unwrap_or(path).strip_suffix("/package")?;
        Some(format!("{folder}/package.json"))
    }
}

/// The name of the package at a relative `path` that leaves the file's own. In stdlib's
/// repositories, a package is named for its folder.
fn package_at(program: &Program, path: &str) -> Option<String> {
    let rest = path.trim_start_matches("./").trim_start_matches("../");
    let levels = path.matches("../").count();
    let (inside, own) = (1..levels).find_map(|inside| {
        let manifest = format!("./{}package.json", "../".repeat(inside));
        Some((inside, (program.package_names)(&manifest)?))
    })?;
    let mut folder = own.as_str();
    for _ in inside..levels {
        folder = folder.rsplit_once('/')?.0;
    }
    Some(format!("{folder}/{rest}"))
}

fn is_harness_path(path: &str) -> bool {
    let is_relative =
        path.starts_with('.') && (path.ends_with("/bench") || path.ends_with("/bench/harness"));
    is_relative
        || ["@stdlib/bench", "@stdlib/bench/harness", "@stdlib/bench-harness"].contains(&path)
}

/// Whether the path of the harness stands between two quotes anywhere in `source`.
pub(super) fn may_import_harness(source: &str) -> bool {
    source.contains("/bench") && source.split(['\'', '"', '`']).any(is_harness_path)
}
