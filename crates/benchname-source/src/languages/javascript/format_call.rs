//! Writes a call of stdlib's `format`, and the `require` that it needs.

use std::cell::LazyCell;

use benchname_grammar::Span;

use super::imports;
use crate::program::{Call, Effect, FILE, FormatCall, FormatWriter, Lowering, Program};
use crate::syntax::Node;
use crate::syntax::edit::{Edit, line_end};
use crate::syntax::formats::Dialect;
use crate::syntax::words::find_word;

/// What the top level of a file declares about `format`. Computed once for all its names.
struct Header<'t> {
    /// The variables that hold stdlib's `format`, and whether each is assigned before any name is
    /// built.
    formats: Vec<(&'t str, bool)>,
    /// The module of the harness, and the statement that imports it.
    harness: Option<(&'t str, Option<Node<'t>>)>,
    /// The statement that reads `package.json`.
    package: Option<Node<'t>>,
    /// The first statement after the directives.
    first: Option<Node<'t>>,
    has_imports: bool,
    /// True if the file defines `valueOf`, which `+` calls and `%s` does not.
    defines_value_of: bool,
    /// The start of the first call that may build a name.
    first_call: Option<usize>,
}

impl<'t> Header<'t> {
    fn new(program: &Program<'t>) -> Self {
        let globals = program.functions[FILE].variables.iter().map(|&id| &program.variables[id]);
        let mut definitions: Vec<_> = globals
            .filter_map(|variable| Some((variable, program.definitions_of(variable).next()?)))
            .collect();
        definitions.sort_by_key(|(_, definition)| definition.span.start);
        // Code before a definition can build a name only through such a call.
        let mut calls = program.calls.iter().filter(|call| call.function == FILE);
        let has_callbacks =
            program.functions.iter().any(|function| function.prints && function.escapes);
        let is_import = |callee| {
            program.text(callee) == "require"
                || imports::resolve(program, callee).stdlib_path().is_some()
        };
        let may_make_name = |call: &&Call<'t>| {
            let is_given_function = || {
                program
                    .variables_in(call.node.span())
                    .any(|id| !program.variables[id].functions.is_empty())
            };
            let holds_function = || program.source[call.node.span()].contains(['{', '>']);
            call.sink.is_some()
                || (!call.callee.is_some_and(is_import)
                    && (has_callbacks || is_given_function() || holds_function()))
        };
        let first_call = calls.find(may_make_name).map(|call| call.node.start_byte());
        let statements = program.root.parts();
        let statement =
            |span: Span| statements.iter().find(|statement| statement.span().covers(span)).copied();
        let (mut formats, mut harness, mut package) = (Vec::new(), None, None);
        for (variable, definition) in definitions {
            let (span, import) = (definition.span, imports::defined(program, definition));
            if import.format_dialect() == Some(Dialect::Stdlib) {
                let is_early = definition.effect == Effect::Constant
                    || first_call.is_none_or(|call_start| span.end <= call_start);
                let is_sure = variable.definitions.len() == 1
                    && definition.branch.is_none()
                    && import.stdlib_path().is_some_and(|path| path.contains("format"));
                formats.push((variable.name, is_early && is_sure));
            }
            harness = harness.or_else(|| Some((import.harness_module()?, statement(span))));
            package = package.or(import.is_of_package().then_some(span));
        }
        let is_prologue = |statement: &&Node| {
            statement.kind() == "hash_bang_line"
                || statement.first().is_some_and(|first| first.kind() == "string")
        };
        Self {
            formats,
            harness,
            first_call,
            package: package.and_then(statement),
            first: statements.iter().find(|statement| !is_prologue(statement)).copied(),
            has_imports: statements.iter().any(|statement| statement.kind() == "import_statement"),
            defines_value_of: ["valueOf", "toPrimitive"].into_iter().any(|word| {
                find_word(program.source, word).any(|found| !is_method_call(program.source, found))
            }),
        }
    }
}

/// Whether the word at `span` is used as in `x.word( … )`.
fn is_method_call(source: &str, span: Span) -> bool {
    source[..span.start].ends_with('.') && source[span.end..].trim_start().starts_with('(')
}

pub(super) fn writer<'a>(cx: &'a Lowering) -> FormatWriter<'a> {
    let header = LazyCell::new(|| Header::new(cx));
    Box::new(move |span, arguments| {
        let is_visible = |name| {
            cx.lookup(name, span.start).is_some_and(|id| {
                cx.variables[id].owner == FILE && cx.lookup(name, usize::MAX - 1) == Some(id)
            })
        };
        let (name, is_available, require) =
            match header.formats.iter().find(|(name, _)| is_visible(name)) {
                Some(&(name, false)) if is_set_later(cx, name, span.start) => return None,
                Some(&(name, is_ready)) => (name, is_ready, None),
                // A new variable would replace the file's existing `format`.
                None if cx
                    .variables
                    .iter()
                    .any(|variable| variable.name == "format" && variable.owner == FILE)
                    || cx.lookup("format", span.start).is_some() =>
                {
                    return None;
                }
                None => {
                    let edit = require(cx, &header, span.start)?;
                    let is_stdlib =
                        header.harness.is_some_and(|(path, _)| path.starts_with("@stdlib/"));
                    let is_early =
                        header.first_call.is_none_or(|call_start| edit.span.end <= call_start);
                    let is_free = !cx
                        .identifiers
                        .iter()
                        .any(|used| &cx.source[used.span] == "format" && used.variable.is_none());
                    ("format", is_stdlib && is_early && is_free, Some(edit))
                }
            };
        // Use the spacing of the surrounding call.
        let space = if cx.source[..span.start].ends_with('(') { "" } else { " " };
        let call = Edit::new(span, format!("{name}({space}{}{space})", arguments.join(", ")));
        let is_sure = is_available && !header.defines_value_of;
        Some(FormatCall { edits: require.into_iter().chain([call]).collect(), is_sure })
    })
}

/// Whether the code at `offset` is at the top level, and in front of the definition of `name`.
fn is_set_later<'t>(program: &Program<'t>, name: &'t str, offset: usize) -> bool {
    let first = program
        .lookup(name, offset)
        .and_then(|id| program.definitions_of(&program.variables[id]).next());
    program.scopes.function_at(offset) == FILE
        && first.is_some_and(|definition| definition.span.start > offset)
}

/// Adds the line above the one for the package, or else below the one for the harness.
fn require<'t>(program: &Program<'t>, header: &Header<'t>, needed_at: usize) -> Option<Edit> {
    let source = program.source;
    let is_early = |statement: &Node| statement.end_byte() <= needed_at;
    let harness = header.harness.and_then(|(_, statement)| statement).filter(is_early);
    let package = header.package.filter(is_early);
    let anchor = package.or(harness).or(header.first)?;

    let model =
        harness.or(package).map_or("var x = require( 'x' );", |statement| program.text(statement));
    let quote = model.chars().find(|&c| c == '"' || c == '\'').unwrap_or('\'');
    let end = if model.ends_with(';') { ";" } else { "" };
    let space = if model.contains("require(") && !model.contains("require( ") { "" } else { " " };
    let is_module = harness.map_or(header.has_imports, |_| !model.contains("require"));
    let module = match header.harness {
        Some((module, _)) if module.ends_with("-harness") => "@stdlib/string-format",
        // Node's `import` needs a file, and not a folder.
        _ if is_module => "@stdlib/string/format/lib/index.js",
        _ => "@stdlib/string/format",
    };
    let line = match model
        .split_whitespace()
        .next()
        .filter(|keyword| ["const", "let"].contains(keyword))
    {
        _ if is_module => format!("import format from {quote}{module}{quote}{end}"),
        keyword => {
            format!(
                "{} format = require({space}{quote}{module}{quote}{space}){end}",
                keyword.unwrap_or("var")
            )
        }
    };
    let newline = line_end(source);
    let before = &source[..anchor.start_byte()];
    let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
    if package.is_none() && harness.is_some() {
        let rest = &source[anchor.end_byte()..];
        let trailing = &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())];
        let skipped = if trailing.trim_start().starts_with("//") { trailing.len() } else { 0 };
        return Some(Edit::new(
            Span::at(anchor.end_byte() + skipped),
            format!("{newline}{indent}{line}"),
        ));
    }
    // A comment such as `eslint-disable-next-line` must stay directly above its line.
    let directive = anchor.previous_sibling().filter(|sibling| {
        sibling.kind() == "comment" && program.text(*sibling).contains("-next-line")
    });
    Some(Edit::new(
        Span::at(directive.unwrap_or(anchor).start_byte()),
        format!("{line}{newline}{indent}"),
    ))
}
