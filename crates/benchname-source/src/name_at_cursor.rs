//! Reads the name that is being typed at a cursor, even while its string is still open.

use benchname_grammar::Span;

use crate::document::Document;
use crate::evaluation::text::Origin;
use crate::program::Frontend;
use crate::syntax::literal::{Escapes, Quoting};
use crate::template::CURSOR;

/// The name around a cursor.
#[derive(Clone, Debug)]
pub struct NameAtCursor {
    /// The name up to the cursor, with [`HOLE`](benchname_grammar::HOLE) for what is unknown.
    pub before: String,
    /// The name after the cursor.
    pub after: String,
    quoting: Quoting,
}

impl NameAtCursor {
    /// How `text` is written at the cursor, if it can be.
    pub fn encode(&self, text: &str) -> Option<String> {
        self.quoting.encode(text)
    }
}

impl Document {
    /// The name that a character typed at `offset` would go into.
    pub fn name_at_cursor(&self, offset: usize) -> Option<NameAtCursor> {
        let (head, tail) = self.text().split_at_checked(offset)?;
        let line = &head[head.rfind(['\r', '\n']).map_or(0, |at| at + 1)..];
        let (quote, brackets) = open_at_end(line, self.front())?;
        let (rest_of_line, later) = tail.split_at(tail.find(['\r', '\n']).unwrap_or(tail.len()));
        let end = self.front().syntax.statement_end;
        let closings = [
            rest_of_line.to_owned(),
            format!("{quote}{rest_of_line}"),
            format!("{quote}{brackets}{end}"),
            format!("{quote}{brackets}){end}"),
        ];
        let skipped = usize::from(!rest_of_line.contains(quote));
        closings.iter().skip(skipped).find_map(|closing| {
            let document = self.update(&format!("{head}{CURSOR}{closing}{later}")).ok()?;
            document.facts().names.iter().find_map(|name| {
                let (before, after) = name.parsed.text().split_once(CURSOR)?;
                let cursor = Span::new(before.len(), before.len() + CURSOR.len_utf8());
                match name.text.piece_at(name.name.start + cursor.start)?.origin {
                    Origin::Literal { quoting, .. } if name.spelling(cursor)?.start == offset => {
                        Some(NameAtCursor {
                            before: before.to_owned(),
                            after: after.to_owned(),
                            quoting,
                        })
                    }
                    _ => None,
                }
            })
        })
    }
}

/// If `line` ends inside a string: its quote, and what closes the brackets around it.
fn open_at_end(line: &str, front: &Frontend) -> Option<(char, String)> {
    let mut quote = None;
    let mut brackets = Vec::new();
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        let before = &line[..line.len() - chars.as_str().len() - c.len_utf8()];
        let follows_value = before.ends_with(|c: char| c.is_alphanumeric() || ")]".contains(c));
        match (quote, c) {
            (Some(_), '\\') if front.syntax.quoting.escapes != Escapes::Fortran => _ = chars.next(),
            (None, '*') if before.ends_with('/') => {
                chars = chars.as_str().split_once("*/")?.1.chars()
            }
            (None, '\'') if front.syntax.has_transpose && follows_value => {}
            (Some(open), _) if c == open => quote = None,
            (None, '"' | '\'' | '`') => quote = Some(c),
            (None, '(') => brackets.push(')'),
            (None, '[') => brackets.push(']'),
            (None, ')' | ']') => drop(brackets.pop()),
            _ => {}
        }
    }
    Some((quote?, brackets.into_iter().rev().collect()))
}
