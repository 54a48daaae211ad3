//! Writes a call of stdlib's `format`, and the `require` that it needs.

use benchname_grammar::Span;
use tree_sitter::Node;

use super::imports;
use crate::Edit;
use crate::formats::Dialect;
use crate::program::{Program, Regions};
use crate::syntax::Syntax;

/// How a file gets at stdlib's `format`.
pub(crate) struct FormatImport {
    name: String,
    /// The line to add, if the file lacks it.
    pub(crate) edit: Option<Edit>,
    /// Whether the file shows that stdlib is there to be required.
    pub(crate) is_sure: bool,
}

impl FormatImport {
    /// `None` if `format` means something else at `offset`.
    pub(crate) fn find(program: &Program, offset: usize) -> Option<Self> {
        let here = program.regions.at(offset);
        let mut definitions: Vec<_> = program
            .globals()
            .filter(|&(name, _)| {
                program.lookup(name, here).is_some_and(|it| it.scope == Regions::FILE)
            })
            .filter_map(|(name, variable)| Some((name, variable.definitions.first()?)))
            .collect();
        definitions.sort_by_key(|(_, definition)| definition.span.start);
        let imported =
            definitions.iter().map(|&(name, it)| (name, it.span, imports::defined(program, it)));
        let (mut harness, mut package) = (None, None);
        for (name, span, import) in imported {
            if import.format_dialect() == Some(Dialect::Stdlib) {
                let is_ready =
                    span.end <= offset || program.regions.function(here) != Regions::FILE;
                return is_ready.then(|| Self { name: name.to_owned(), edit: None, is_sure: true });
            }
            harness = harness.or(import.harness_module().map(|module| (module, span)));
            package = package.or(program.source[span].contains("/package").then_some(span));
        }
        if program.lookup("format", here).is_some() {
            return None;
        }
        let is_standalone = harness.is_some_and(|(module, _)| module.ends_with("-harness"));
        let module = if is_standalone { "@stdlib/string-format" } else { "@stdlib/string/format" };
        let edit = require(program, module, harness.map(|it| it.1), package, offset)?;
        Some(Self { name: "format".to_owned(), edit: Some(edit), is_sure: harness.is_some() })
    }

    /// The call, spaced like the call that it goes into at `span`.
    pub(crate) fn call(&self, source: &str, span: Span, arguments: &[String]) -> Edit {
        let space = if source[..span.start].ends_with('(') { "" } else { " " };
        Edit::new(span, format!("{}({space}{}{space})", self.name, arguments.join(", ")))
    }
}

/// Adds the line above the one for the package, or else below the one for the harness.
fn require(
    program: &Program,
    module: &str,
    harness: Option<Span>,
    package: Option<Span>,
    needed_at: usize,
) -> Option<Edit> {
    let source = program.source;
    let statements = program.root.parts();
    let statement = |span: Span| {
        statements.iter().find(|it| it.span().covers(span) && it.end_byte() <= needed_at).copied()
    };
    let (harness, package) = (harness.and_then(statement), package.and_then(statement));
    let is_prologue = |it: &&Node| {
        it.kind() == "hash_bang_line" || it.first().is_some_and(|it| it.kind() == "string")
    };
    let anchor = package.or(harness).or(statements.iter().find(|it| !is_prologue(it)).copied())?;

    let model = harness.or(package).map_or("var x = require( 'x' );", |it| program.text(it));
    let quote = model.chars().find(|&c| c == '"' || c == '\'').unwrap_or('\'');
    let end = if model.ends_with(';') { ";" } else { "" };
    let space = if model.contains("require(") && !model.contains("require( ") { "" } else { " " };
    let is_module = statements.iter().any(|it| it.kind() == "import_statement");
    let line = match model.split_whitespace().next().filter(|it| ["const", "let"].contains(it)) {
        _ if is_module => format!("import format from {quote}{module}{quote}{end}"),
        keyword => {
            format!(
                "{} format = require({space}{quote}{module}{quote}{space}){end}",
                keyword.unwrap_or("var")
            )
        }
    };
    let newline = crate::document::line_end(source);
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
    // A directive for the next line stays with its line.
    let directive = anchor
        .prev_sibling()
        .filter(|it| it.kind() == "comment" && program.text(*it).contains("-next-line"));
    Some(Edit::new(
        Span::at(directive.unwrap_or(anchor).start_byte()),
        format!("{line}{newline}{indent}"),
    ))
}
