//! Reads the text of a query.

use std::iter::Peekable;

use super::{Condition, NodeTest, PatternNode, QueryPattern};
use crate::syntax::tree::Grammar;

type Read<T> = Result<T, String>;

pub(super) fn read(
    grammar: &Grammar,
    sources: &[&'static str],
) -> Read<(Vec<QueryPattern>, Vec<&'static str>)> {
    let lines = sources.iter().flat_map(|source| source.lines());
    let tokens: Vec<_> =
        lines.filter(|line| !line.trim_start().starts_with(';')).flat_map(tokens).collect();
    let tokens = tokens.into_iter().peekable();
    let mut reader = QueryReader { grammar, tokens, captures: Vec::new(), conditions: Vec::new() };
    let mut patterns = Vec::new();
    while let Some(token) = reader.tokens.next() {
        let root = reader.step(token)?;
        patterns.push(QueryPattern { root, conditions: std::mem::take(&mut reader.conditions) });
    }
    Ok((patterns, reader.captures))
}

fn tokens(mut line: &'static str) -> impl Iterator<Item = &'static str> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let length = match line.chars().next()? {
            '(' | ')' | '[' | ']' => 1,
            '"' => line[1..].find('"').map_or(line.len(), |end| end + 2),
            _ => line.find([' ', '(', ')', '[', ']']).unwrap_or(line.len()),
        };
        let token;
        (token, line) = line.split_at(length);
        Some(token)
    })
}

fn unsupported(token: &str) -> String {
    format!("unsupported syntax at {token}")
}

/// The content of a string without escapes.
fn unquoted(token: &'static str) -> Read<&'static str> {
    let content = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    content.filter(|content| !content.contains('\\')).ok_or_else(|| unsupported(token))
}

struct QueryReader<'a> {
    grammar: &'a Grammar,
    tokens: Peekable<std::vec::IntoIter<&'static str>>,
    captures: Vec<&'static str>,
    conditions: Vec<Condition>,
}

impl QueryReader<'_> {
    fn next(&mut self) -> Read<&'static str> {
        self.tokens.next().ok_or_else(|| "the query ends too early".to_owned())
    }

    /// The next token, unless it is `close`.
    fn until(&mut self, close: &str) -> Read<Option<&'static str>> {
        self.next().map(|token| Some(token).filter(|&token| token != close))
    }

    fn step(&mut self, token: &'static str) -> Read<PatternNode> {
        if token == "." || token.ends_with(':') {
            let next = self.next()?;
            let step = self.step(next)?;
            return Ok(match token.strip_suffix(':') {
                Some(field) => PatternNode { field: Some(self.field(field)?), ..step },
                None => PatternNode { anchored: true, ..step },
            });
        }
        let mut step = PatternNode::default();
        match token {
            "(" => self.node(&mut step)?,
            "[" => {
                let mut alternatives = Vec::new();
                while let Some(token) = self.until("]")? {
                    alternatives.push(self.step(token)?);
                }
                step.test = NodeTest::OneOf(alternatives);
            }
            _ => step.test = self.kind(unquoted(token)?, false)?,
        }
        while let Some(name) = self.tokens.next_if(|token| token.starts_with('@')) {
            step.captures.push(self.capture(name)?);
        }
        Ok(step)
    }

    fn node(&mut self, step: &mut PatternNode) -> Read<()> {
        let kind = self.next()?;
        // In `((identifier) @name (#any-of? …))`, the outer parentheses only group.
        if kind == "(" {
            *step = self.step(kind)?;
        } else if kind != "_" {
            if !kind.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') || kind == "MISSING" {
                return Err(unsupported(kind));
            }
            step.test = self.kind(kind, true)?;
        }
        while let Some(token) = self.until(")")? {
            if let Some(field) = token.strip_prefix('!') {
                step.absent_fields.push(self.field(field)?);
            } else if let Some(predicate) =
                self.tokens.next_if(|next| token == "(" && next.starts_with('#'))
            {
                self.condition(predicate)?;
            } else if kind == "(" {
                return Err(unsupported(token));
            } else {
                step.children.push(self.step(token)?);
            }
        }
        Ok(())
    }

    fn condition(&mut self, predicate: &str) -> Read<()> {
        let wanted = match predicate {
            "#any-of?" => true,
            "#not-any-of?" => false,
            _ => return Err(format!("unsupported predicate {predicate}")),
        };
        let capture = self.next().and_then(|name| self.capture(name))?;
        let mut words = Vec::new();
        while let Some(word) = self.until(")")? {
            words.push(unquoted(word)?);
        }
        self.conditions.push(Condition { capture, words, wanted });
        Ok(())
    }

    fn capture(&mut self, token: &'static str) -> Read<usize> {
        let is_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || "._".contains(c));
        let name = token.strip_prefix('@').filter(is_name).ok_or_else(|| unsupported(token))?;
        Ok(self.captures.iter().position(|&known| known == name).unwrap_or_else(|| {
            self.captures.push(name);
            self.captures.len() - 1
        }))
    }

    fn kind(&self, name: &str, named: bool) -> Read<NodeTest> {
        match self.grammar.language.id_for_node_kind(name, named) {
            0 => Err(format!("unknown node kind {name}")),
            id if self.grammar.language.node_kind_is_supertype(id) => Err(unsupported(name)),
            id => Ok(NodeTest::Kind(self.grammar.kind_id(id))),
        }
    }

    fn field(&self, name: &str) -> Read<u16> {
        let id = self.grammar.language.field_id_for_name(name);
        id.map(u16::from).ok_or_else(|| format!("unknown field {name}"))
    }
}
