//! What plays no part in a name: includes, comments, and functions that print only other lines.

use benchname_grammar::{HOLE, Span};
use rustc_hash::FxHashSet;

use super::PRINTERS;
use crate::glance::{Kind, Token, Tokens};
use crate::lines;
use crate::probe::CURSOR;

/// The stretches of `source` that can be left out. `None` unless it holds nothing but includes,
/// macros and functions, so that its functions share no variable.
pub(super) fn inert(source: &str) -> Option<Vec<Span>> {
    let mut reader = Tokens::new(source, 0);
    let tokens: Vec<_> = reader.by_ref().collect();
    let (mut inert, mut functions) = (Vec::new(), Vec::new());
    let mut rest = reader.is_done().then_some(tokens.as_slice())?;
    while let Some(first) = rest.first() {
        let length = match first.kind {
            Kind::Comment => 1,
            Kind::Sign(b'#') => through_line(source, rest),
            _ => through_block(rest)?,
        };
        let item = rest.split_off(..length)?;
        match (first.kind, item.get(1).map(|it| &source[it.span])) {
            (Kind::Comment, _) | (Kind::Sign(b'#'), Some("include")) => inert.push(span(item)),
            (Kind::Sign(b'#'), Some("define")) => {}
            _ => functions.push(Function::new(source, item)?),
        }
    }
    let (silent, loud): (Vec<_>, Vec<_>) = functions.iter().partition(|it| it.is_silent());
    let needed: FxHashSet<_> = loud.iter().map(|it| it.name).collect();
    let calls_needed = |it: &&Function| it.words().any(|(callee, _)| needed.contains(callee));
    if !silent.iter().any(calls_needed) {
        inert.extend(silent.iter().map(|it| span(it.head).hull(span(it.body))));
    }
    Some(inert)
}

fn span(tokens: &[Token]) -> Span {
    tokens[0].span.hull(tokens[tokens.len() - 1].span)
}

/// How many tokens there are before a line ends between two.
fn through_line(source: &str, tokens: &[Token]) -> usize {
    let breaks =
        |pair: &[Token]| source[pair[0].span.end..pair[1].span.start].contains(['\r', '\n']);
    tokens.windows(2).position(breaks).map_or(tokens.len(), |it| it + 1)
}

/// How many tokens it takes to close the first brace among them.
fn through_block(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(token.kind == Kind::Sign(b'{'));
        depth -= i32::from(token.kind == Kind::Sign(b'}'));
        depth == 0 && token.kind == Kind::Sign(b'}')
    };
    Some(tokens.iter().position(closes)? + 1)
}

struct Function<'s> {
    source: &'s str,
    name: &'s str,
    head: &'s [Token],
    body: &'s [Token],
}

impl<'s> Function<'s> {
    /// `None` if `tokens` are something else, or hold a directive.
    fn new(source: &'s str, tokens: &'s [Token]) -> Option<Self> {
        let find = |sign| tokens.iter().position(|it| it.kind == Kind::Sign(sign));
        let (head, body) = tokens.split_at(find(b'{')?);
        let name = &source[head.get(find(b'(')?.checked_sub(1)?)?.span];
        let is_plain = find(b'#').is_none()
            && head.iter().filter(|it| it.kind == Kind::Sign(b'(')).count() == 1
            && head.iter().all(|it| !matches!(it.kind, Kind::Sign(b';' | b'=')));
        is_plain.then_some(Self { source, name, head, body })
    }

    /// Each word of the body, with the tokens after it.
    fn words(&self) -> impl Iterator<Item = (&'s str, &'s [Token])> {
        let words = self.body.iter().enumerate().filter(|it| it.1.kind == Kind::Word);
        words.map(|(at, word)| (&self.source[word.span], &self.body[at + 1..]))
    }

    /// Whether it is given no text, and prints only whole lines that are no names.
    fn is_silent(&self) -> bool {
        let is_silent = |(callee, after): (&str, &[Token])| match after {
            _ if !PRINTERS.contains(&callee) => true,
            [_, format, end, ..] if matches!(end.kind, Kind::Sign(b',' | b')')) => {
                callee == "printf" && is_other_line(&self.source[format.span])
            }
            _ => false,
        };
        self.head.iter().all(|it| &self.source[it.span] != "char") && self.words().all(is_silent)
    }
}

/// Whether the string `format` prints one line that is no name and no part of one.
fn is_other_line(format: &str) -> bool {
    let Some(line) = format.strip_prefix('"').and_then(|it| it.strip_suffix("\\n\"")) else {
        return false;
    };
    let prints_text = |after: &str| {
        after
            .trim_start_matches(|c: char| !c.is_ascii_alphabetic() || c == 'l')
            .starts_with(['c', 's'])
    };
    let is_suspect = line.contains(['\\', '=', CURSOR, HOLE])
        || line.contains("::")
        || line.split('%').skip(1).any(prints_text)
        || (line.contains('%') && lines::may_hold_name(line));
    (lines::starts_tap_line(line) || lines::starts_sentence(line)) && !is_suspect
}
