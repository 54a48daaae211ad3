//! Which module a JavaScript expression comes from.

use tree_sitter::Node;

use crate::formats::Dialect;
use crate::program::{Definition, Effect, Program, Reach};
use crate::syntax::Syntax;

/// Benchmark libraries that also export a `bench`.
const OTHER_LIBRARIES: [&str; 6] =
    ["vitest", "mitata", "tinybench", "tatami-ng", "nanobench", "bun:test"];

#[derive(Default)]
pub(super) struct Import<'t> {
    source: Source<'t>,
    /// The members taken from it, one after the other.
    members: Vec<&'t str>,
    /// The variable that it was last given to.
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
        let path = program.inside(string, 1, 1).filter(|_| string.kind() == "string")?;
        Some(Import { source: Source::Module(&program.source[path]), ..Import::default() })
    };
    match node.kind() {
        "identifier" => {
            let Some(variable) = program.variable(node.span()) else {
                return Some(Import {
                    source: Source::Undeclared(program.text(node)),
                    ..Import::default()
                });
            };
            // `bench.option = 1` leaves `bench` what it was.
            let mut given = variable.definitions.iter().filter(|it| it.effect != Effect::Mutate);
            let definition = match (given.next(), given.next()) {
                (Some(only), None) => only,
                _ => match program.reach(variable, node.start_byte()) {
                    Reach::Definition(index) => &variable.definitions[index],
                    _ => return None,
                },
            };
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
    Some(definition.member.into_iter().fold(import, |import, it| import.member(program.text(it))))
}

pub(super) fn is_harness<'t>(program: &Program<'t>, callee: Node<'t>) -> bool {
    let import = resolve(program, callee);
    match import.source {
        Source::Undeclared("bench") if import.members.is_empty() => !uses_other_library(program),
        _ => import.harness_module().is_some(),
    }
}

fn uses_other_library(program: &Program) -> bool {
    *program.uses_other_library.get_or_init(|| {
        let mut callees = program.calls.iter().filter_map(|call| call.callee);
        callees.any(|callee| program.text(callee) == "describe")
            || OTHER_LIBRARIES.iter().any(|library| {
                ["'", "\""]
                    .iter()
                    .any(|quote| program.source.contains(&format!("{quote}{library}{quote}")))
            })
    })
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

    pub(super) fn harness_module(&self) -> Option<&'t str> {
        self.module().filter(|&path| {
            let is_relative = path.starts_with('.')
                && (path.ends_with("/bench") || path.ends_with("/bench/harness"));
            self.members.is_empty()
                && (is_relative
                    || ["@stdlib/bench", "@stdlib/bench/harness", "@stdlib/bench-harness"]
                        .contains(&path))
        })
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
