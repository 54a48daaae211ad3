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

/// What the top level of a file says of `format`. It is worked out once for all its names.
pub(crate) struct Header<'t> {
    /// The variables that hold stdlib's `format`, each with the end of its definition.
    formats: Vec<(&'t str, usize)>,
    /// The module of the harness, and the statement that imports it.
    harness: Option<(&'t str, Option<Node<'t>>)>,
    /// The statement that reads `package.json`.
    package: Option<Node<'t>>,
    /// The first statement after the directives.
    first: Option<Node<'t>>,
    has_imports: bool,
}

impl<'t> Header<'t> {
    fn new(program: &Program<'t>) -> Self {
        let mut definitions: Vec<_> = program
            .globals()
            .filter_map(|(name, variable)| Some((name, variable.definitions.first()?)))
            .collect();
        definitions.sort_by_key(|(_, definition)| definition.span.start);
        let statements = program.root.parts();
        let statement = |span: Span| statements.iter().find(|it| it.span().covers(span)).copied();
        let (mut formats, mut harness, mut package) = (Vec::new(), None, None);
        for (name, definition) in definitions {
            let (span, import) = (definition.span, imports::defined(program, definition));
            if import.format_dialect() == Some(Dialect::Stdlib) {
                formats.push((name, span.end));
            }
            harness = harness.or_else(|| Some((import.harness_module()?, statement(span))));
            package = package.or(import.is_of_package().then_some(span));
        }
        let is_prologue = |it: &&Node| {
            it.kind() == "hash_bang_line" || it.first().is_some_and(|it| it.kind() == "string")
        };
        Self {
            formats,
            harness,
            package: package.and_then(statement),
            first: statements.iter().find(|it| !is_prologue(it)).copied(),
            has_imports: statements.iter().any(|it| it.kind() == "import_statement"),
        }
    }
}

impl FormatImport {
    /// `None` if `format` means something else at `offset`.
    pub(crate) fn find(program: &Program, offset: usize) -> Option<Self> {
        let header = program.header.get_or_init(|| Header::new(program));
        let here = program.regions.at(offset);
        let is_visible =
            |name| program.lookup(name, here).is_some_and(|it| it.scope == Regions::FILE);
        if let Some(&(name, end)) = header.formats.iter().find(|it| is_visible(it.0)) {
            let is_ready = end <= offset || program.regions.function(here) != Regions::FILE;
            return is_ready.then(|| Self { name: name.to_owned(), edit: None, is_sure: true });
        }
        if program.lookup("format", here).is_some() {
            return None;
        }
        let edit = Some(require(program, header, offset)?);
        Some(Self { name: "format".to_owned(), edit, is_sure: header.harness.is_some() })
    }

    /// The call, spaced like the call that it goes into at `span`.
    pub(crate) fn call(&self, source: &str, span: Span, arguments: &[String]) -> Edit {
        let space = if source[..span.start].ends_with('(') { "" } else { " " };
        Edit::new(span, format!("{}({space}{}{space})", self.name, arguments.join(", ")))
    }
}

/// Adds the line above the one for the package, or else below the one for the harness.
fn require<'t>(program: &Program<'t>, header: &Header<'t>, needed_at: usize) -> Option<Edit> {
    let source = program.source;
    let is_early = |statement: &Node| statement.end_byte() <= needed_at;
    let harness = header.harness.and_then(|it| it.1).filter(is_early);
    let package = header.package.filter(is_early);
    let anchor = package.or(harness).or(header.first)?;

    let model = harness.or(package).map_or("var x = require( 'x' );", |it| program.text(it));
    let quote = model.chars().find(|&c| c == '"' || c == '\'').unwrap_or('\'');
    let end = if model.ends_with(';') { ";" } else { "" };
    let space = if model.contains("require(") && !model.contains("require( ") { "" } else { " " };
    let is_module = harness.map_or(header.has_imports, |_| !model.contains("require"));
    let module = match header.harness {
        Some((module, _)) if module.ends_with("-harness") => "@stdlib/string-format",
        // Node imports no folder.
        _ if is_module => "@stdlib/string/format/lib/index.js",
        _ => "@stdlib/string/format",
    };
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
