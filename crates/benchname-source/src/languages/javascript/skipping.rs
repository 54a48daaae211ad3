//! What plays no part in a name: timed functions, comments, and modules that only those use.

use benchname_grammar::Span;
use rustc_hash::FxHashSet;

use super::timed_bodies;
use crate::syntax::lexer::{Kind, Token, Tokens};

/// The stretches of `source` that can be left out.
pub(super) fn skippable(source: &str) -> Vec<Span> {
    let mut reader = Tokens::new(source, 0);
    let (mut skipped, mut kept) =
        (Vec::new(), Vec::<Token>::with_capacity(source.len().min(1 << 16) / 8));
    // For each open brace, its index in `kept` and how much was skipped before it.
    let mut open = Vec::new();
    for token in reader.by_ref() {
        match token.kind {
            Kind::Comment if kept.last().is_none_or(ends_statement) => skipped.push(token.span),
            Kind::Sign(b'{') => open.push((kept.len(), skipped.len())),
            Kind::Sign(b'}') => {
                let block = |&(brace, _): &(usize, usize)| kept[brace].span.hull(token.span);
                if let Some((brace, before)) =
                    open.pop().filter(|it| timed_bodies::looks_timed(source, block(it)))
                {
                    skipped.truncate(before);
                    skipped.push(Span::new(kept[brace].span.end, token.span.start));
                    kept.truncate(brace + 1);
                }
            }
            _ => {}
        }
        kept.extend((token.kind != Kind::Comment).then_some(token));
    }
    if reader.is_done() {
        skipped.extend(unused_prologue(source, &kept));
    }
    skipped
}

fn ends_statement(token: &Token) -> bool {
    matches!(token.kind, Kind::Sign(b';' | b'}'))
}

/// Of the directives and `require`s that `tokens` start with, those that nothing after them needs.
fn unused_prologue(source: &str, mut tokens: &[Token]) -> Vec<Span> {
    let mut prologue = Vec::new();
    while let Some(end) = tokens.iter().position(ends_statement) {
        let words: Vec<_> = tokens[..=end].iter().map(|it| &source[it.span]).collect();
        let variable = match words[..] {
            ["'use strict'" | "\"use strict\"", ";"] => "",
            ["var" | "const", variable, "=", "require", "(", _, ")", ";"]
            | ["var" | "const", variable, "=", "require", "(", _, ")", ".", _, ";"] => variable,
            _ => break,
        };
        prologue.push((variable, tokens[0].span.hull(tokens[end].span)));
        tokens = &tokens[end + 1..];
    }
    let mut unused: FxHashSet<_> = prologue.iter().map(|it| it.0).collect();
    for word in tokens.iter().filter(|it| it.kind == Kind::Word) {
        unused.remove(&source[word.span]);
    }
    // These matter even where nothing uses them yet.
    let matters = |statement: Span| {
        ["bench", "format", "package", "pkg"].iter().any(|it| source[statement].contains(it))
    };
    prologue
        .into_iter()
        .filter(|it| unused.contains(it.0) && !matters(it.1))
        .map(|it| it.1)
        .collect()
}
