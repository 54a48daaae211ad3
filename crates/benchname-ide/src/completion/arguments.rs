//! Splits the rest of an argument list, in any of the languages. It only looks at brackets, quotes
//! and comments, so an edit that is based on it has to be verified.

use benchname_grammar::{Language, Span};
use benchname_source::Edit;

/// No call that prints a name is longer than this, in bytes.
const LONGEST_CALL: usize = 4096;

/// The offset after the `quote` that closes the string which `from` is in, if it is on this line.
pub(super) fn end_of_string(text: &str, from: usize, quote: char) -> Option<usize> {
    let mut characters = text[from..].char_indices().take_while(|it| !['\r', '\n'].contains(&it.1));
    while let Some((at, c)) = characters.next() {
        if c == quote {
            return Some(from + at + 1);
        } else if c == '\\' {
            characters.next();
        }
    }
    None
}

/// The comma-separated items from `from` up to the bracket that closes their list, without the
/// blanks and comments around them. An item with no code is an empty span.
pub(super) fn items(text: &str, from: usize, language: Language) -> Option<Vec<Span>> {
    let has_slash_comments = matches!(language, Language::JavaScript | Language::C | Language::Cpp);
    let line_comment = if has_slash_comments { "//" } else { "#" };
    let (mut items, mut item) = (Vec::new(), Span::at(from));
    let (mut at, mut depth) = (from, 0_usize);
    while at < from + LONGEST_CALL {
        let rest = &text[at..];
        let c = rest.chars().next()?;
        let mut end = at + c.len_utf8();
        match c {
            _ if c.is_whitespace() => {}
            _ if rest.starts_with(line_comment) => end = at + rest.find(['\r', '\n'])?,
            _ if has_slash_comments && rest.starts_with("/*") => end = at + rest.find("*/")? + 2,
            ';' if depth == 0 => return None,
            ',' if depth == 0 => items.push(std::mem::replace(&mut item, Span::at(end))),
            ')' | ']' | '}' if depth == 0 => return Some([items, vec![item]].concat()),
            _ => {
                match c {
                    '(' | '[' | '{' => depth += 1,
                    ')' | ']' | '}' => depth -= 1,
                    '"' | '\'' | '`' => end = end_of_string(text, end, c).unwrap_or(end),
                    _ => {}
                }
                item = Span::new(if item.is_empty() { at } else { item.start }, end);
            }
        }
        at = end;
    }
    None
}

/// The edit that closes the round brackets which the line at `offset` leaves open, if it has any.
pub(super) fn close_line(text: &str, offset: usize) -> Option<Edit> {
    let end = text[offset..].find(['\r', '\n']).map_or(text.len(), |it| offset + it);
    let line = text[..end].rsplit(['\r', '\n']).next()?;
    let open = line.matches('(').count().saturating_sub(line.matches(')').count());
    (open > 0).then(|| Edit::new(Span::at(end), ")".repeat(open) + ";"))
}
