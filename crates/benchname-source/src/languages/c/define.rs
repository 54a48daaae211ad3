//! The body of a `#define`, which the grammar leaves as raw text.

use benchname_grammar::Span;

use super::{STRING, adjacent};
use crate::expr::{Expr, Kind, Operand, Type};
use crate::program::Program;

/// The body at `start`, if it is strings and macros in a row, or one number.
pub(super) fn body(program: &Program, start: usize) -> Option<Expr> {
    let source = program.source;
    let mut operands = Vec::new();
    let mut at = start;
    loop {
        let rest = &source[at..];
        let length = match rest.as_bytes() {
            [] | [b'\r' | b'\n', ..] | [b'/', b'/', ..] => break,
            [b'/', b'*', ..] => rest.find("*/")? + 2,
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', b'\r' | b'\n', ..] => 2,
            [b' ' | b'\t' | b'(' | b')', ..] => 1,
            [b'"', ..] => {
                let span = Span::new(at, at + string_length(rest)?);
                let content = Span::new(span.start + 1, span.end - 1);
                operands.push(Operand::bare(program.literal(span, content, STRING)));
                span.len()
            }
            _ => {
                let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
                let span = Span::new(at, at + word.len());
                if word.is_empty() || source[span.end..].trim_start_matches(' ').starts_with('(') {
                    return None;
                }
                operands.push(Operand::bare(match word.parse::<u32>() {
                    Ok(number) if number.to_string() == word => {
                        Expr::known(span, word, Type::Integer)
                    }
                    _ if word.starts_with(|c: char| c.is_ascii_digit()) => return None,
                    _ => Expr { span, kind: Kind::Reference },
                }));
                span.len()
            }
        };
        at += length;
    }
    let span = operands.iter().map(|operand| operand.place).reduce(Span::hull)?;
    if operands.len() == 1 {
        operands.pop().map(|it| it.expr)
    } else {
        Some(adjacent(program, span, operands))
    }
}

fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (at, b'"') => return Some(at + 1),
            (_, b'\n') => return None,
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}
