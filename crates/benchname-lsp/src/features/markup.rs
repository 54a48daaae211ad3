//! Prose as Markdown or as plain text. In both, a user's text stays text.

use benchname_ide::{Inline, Paragraph};
use tower_lsp::lsp_types::{MarkupContent, MarkupKind};

use crate::state::ServerState;

pub(super) fn render(state: &ServerState, paragraphs: &[Paragraph]) -> MarkupContent {
    let is_markdown = state.abilities.reads_markdown;
    let inline = |inline: &Inline| match inline {
        Inline::Words(words) => words.clone(),
        Inline::Code(text) | Inline::Link(text, ..) if !is_markdown => on_one_line(text),
        Inline::Code(text) => code(text),
        Inline::Link(text, path, line) => match state.uri_of(path) {
            Some(uri) => format!("[{}](<{uri}#L{line}>)", code(text)),
            None => code(text),
        },
    };
    let line = |inlines: &[Inline]| inlines.iter().map(inline).collect::<String>();
    let blocks = paragraphs.iter().map(|paragraph| match paragraph {
        Paragraph::Name(name) if is_markdown => {
            format!("{0}text\n{1}\n{0}", fence(name, 3), on_one_line(name))
        }
        Paragraph::Name(name) => on_one_line(name),
        Paragraph::Line(inlines) => line(inlines),
        Paragraph::List(items) => {
            items.iter().map(|item| format!("- {}", line(item))).collect::<Vec<_>>().join("\n")
        }
    });
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    MarkupContent { kind, value: blocks.collect::<Vec<_>>().join("\n\n") }
}

/// `text` with its control characters escaped.
pub(super) fn on_one_line(text: &str) -> String {
    if !text.contains(char::is_control) {
        return text.to_owned();
    }
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().collect() } else { c.to_string() })
        .collect()
}

/// A run of at least `least` backticks that is longer than any in `text`.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn code(text: &str) -> String {
    let (fence, padding) =
        (fence(text, 1), if text.contains('`') || text.is_empty() { " " } else { "" });
    format!("{fence}{padding}{}{padding}{fence}", on_one_line(text))
}
