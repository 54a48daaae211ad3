//! The methods that a JavaScript benchmark touches.

use std::cell::OnceCell;

use benchname_grammar::Span;
use rustc_hash::FxHashSet;
use tree_sitter::Node;

use crate::glance::{Kind, Token, Tokens};
use crate::syntax::{self, Syntax};
use crate::{Document, Template};

/// What the benchmarks of one JavaScript file do with members.
pub struct Usage<'d> {
    document: &'d Document,
    /// The members that the whole file touches, once that has been asked.
    everywhere: OnceCell<Option<Vec<&'d str>>>,
}

impl<'d> Usage<'d> {
    /// The usage in `document`.
    pub fn new(document: &'d Document) -> Self {
        Self { document, everywhere: OnceCell::new() }
    }

    /// Where `word` is used as a member: after a dot, in a pattern, as a key that is a string,
    /// or as the name of a file in `lib`. Uses outside any benchmark come first.
    pub fn uses(&self, word: &str) -> Vec<Span> {
        const LONGEST_PATH: usize = 256;
        let source = self.document.text();
        let simple = |text: &str| text.replace(['_', '-'], "").to_ascii_lowercase();
        let whole = self.document.occurrences(word).filter(|&span| self.is_member(span));
        let files = self.document.occurrences("lib/").filter(|&span| {
            let rest = &source[span.end..source.floor_char_boundary(span.end + LONGEST_PATH)];
            let path = rest.split(['\'', '"', '`', '\\', '$', '\r', '\n']).next();
            path.unwrap_or_default().split(['.', '/']).any(|it| simple(it) == simple(word))
                && self.is_in_string(span)
        });
        let mut uses: Vec<_> = whole.chain(files).collect();
        uses.sort_by_cached_key(|&span| (self.around(span).is_some(), span));
        uses
    }

    fn is_member(&self, span: Span) -> bool {
        let before = &self.document.text()[..span.start];
        let is_key =
            before.strip_suffix(['\'', '"', '`']).is_some_and(|it| it.trim_end().ends_with('['));
        let before = before.trim_end();
        let token = if is_key { None } else { self.omitted_token(span) };
        match token {
            Some(token) if token.span != span => false,
            Some(_) if !before.ends_with(['{', ',']) && !before.ends_with("..") => {
                before.ends_with('.')
            }
            _ => self.document.node_at(span).is_some_and(|node| {
                let is_key = is_key && node.kind() == "string_fragment";
                node.span() == span && (is_key || node.kind().contains("property_identifier"))
            }),
        }
    }

    fn is_in_string(&self, span: Span) -> bool {
        match self.omitted_token(span) {
            Some(token) => token.kind == Kind::String,
            None => self.document.node_at(span).is_some_and(|it| it.kind() == "string_fragment"),
        }
    }

    /// The token at `span` in code that was left unparsed, which can save parsing it now.
    fn omitted_token(&self, span: Span) -> Option<Token> {
        /// Further in, the parser is asked, so that no question takes long.
        const FARTHEST: usize = 16 << 10;
        let gap = self.document.trees.as_ref()?.omitted_at(span.start)?;
        let start = (span.start - gap.start <= FARTHEST).then_some(gap.start)?;
        Tokens::new(self.document.text(), start).find(|it| it.span.contains(span.start))
    }

    /// Whether one of `uses` is in the benchmark of `name`, or in code that all benchmarks share.
    pub fn reaches(&self, name: &Template, uses: &[Span]) -> bool {
        let later = &uses[uses.partition_point(|span| span.start < name.site.start)..];
        let mut own = later.iter().take_while(|&&span| name.site.covers(span));
        uses.first().is_some_and(|&span| self.around(span).is_none())
            || own.any(|&span| !name.expression.covers(span))
    }

    /// A name of the benchmark in which `span` lies.
    fn around(&self, span: Span) -> Option<&'d Template> {
        let names = &self.document.facts().names;
        let before = names.partition_point(|name| name.site.start <= span.start);
        names[..before].last().filter(|name| name.site.covers(span))
    }

    /// The members that the benchmark of `name` touches, with those in a loop first. `None` if
    /// its code is not in this file, or picks a method at run time.
    pub fn members(&self, name: &Template) -> Option<Vec<&'d str>> {
        let root = self.document.root()?;
        let call = root.named_descendant_for_byte_range(name.site.start, name.site.end)?;
        match call.field("arguments")?.parts().last()?.field("body") {
            Some(_) => self.members_in(call),
            None => self.everywhere.get_or_init(|| self.members_in(root)).clone(),
        }
    }

    fn members_in(&self, code: Node) -> Option<Vec<&'d str>> {
        let source = self.document.text();
        let (mut members, mut timers) = (Vec::new(), FxHashSet::default());
        let (mut timed_until, mut is_dynamic) = (0, false);
        syntax::walk(code, |node| {
            let span = node.span();
            match node.kind() {
                "member_expression" => {
                    let (object, member) = (node.field("object"), node.field("property"));
                    let text = |node: Option<Node>| node.map_or("", |it| &source[it.byte_range()]);
                    timers.extend((text(member) == "tic").then(|| text(object)));
                    members.push((span.end > timed_until, text(object), text(member)));
                }
                "for_statement" | "while_statement" if source[span].contains(".iterations") => {
                    timed_until = timed_until.max(span.end);
                }
                "call_expression" => {
                    is_dynamic |= node
                        .field("function")
                        .is_some_and(|it| it.kind() == "subscript_expression");
                }
                _ => {}
            }
            self.around(span).is_none_or(|name| name.expression != span)
        });
        members.retain(|(_, object, _)| !timers.contains(object));
        members.sort_by_key(|member| member.0);
        let mut seen = FxHashSet::default();
        let distinct = members.into_iter().map(|it| it.2).filter(|&member| seen.insert(member));
        (!timers.is_empty() && !is_dynamic).then(|| distinct.collect())
    }
}
