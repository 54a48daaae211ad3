//! The methods that a JavaScript benchmark touches, and those that a module exports.

use std::sync::LazyLock;

use benchname_grammar::{Language, Span};
use tree_sitter::Node;

use super::JavaScript;
use crate::languages::Frontend;
use crate::query::{Query, Visit};
use crate::syntax::{self, Syntax};
use crate::{Document, SourceError, Template, document};

/// What the benchmarks of one JavaScript file do with members.
pub struct Usage<'d> {
    document: &'d Document,
    /// The calls of the harness, in order.
    sites: Vec<Span>,
}

impl<'d> Usage<'d> {
    /// The usage in `document`.
    pub fn new(document: &'d Document) -> Self {
        let mut sites: Vec<_> = document.facts().names.iter().map(|name| name.site).collect();
        sites.dedup();
        Self { document, sites }
    }

    /// Where `word` is used as a member: after a dot, in a pattern, as a key that is a string,
    /// or as the name of a file in `lib`.
    pub fn uses(&self, word: &str) -> Vec<Span> {
        let (Some(root), source) = (self.document.root(), self.document.text()) else {
            return Vec::new();
        };
        let simple = |text: &str| text.replace(['_', '-'], "").to_ascii_lowercase();
        let whole = syntax::occurrences(root, source, word).filter(|&(span, node)| {
            let is_key = node.kind() == "string_fragment"
                && source[..span.start - 1].trim_end().ends_with('[');
            node.span() == span && (is_key || node.kind().contains("property_identifier"))
        });
        let files = syntax::occurrences(root, source, "lib/").filter(|&(span, node)| {
            let file = source.get(span.end..node.end_byte()).unwrap_or_default();
            node.kind() == "string_fragment"
                && file.split(['.', '/']).any(|it| simple(it) == simple(word))
        });
        whole.chain(files).map(|(span, _)| span).collect()
    }

    /// Whether one of `uses` is in the benchmark of `name`, or in code that all benchmarks share.
    pub fn reaches(&self, name: &Template, uses: &[Span]) -> bool {
        uses.iter().any(|&span| {
            let before = self.sites.partition_point(|site| site.start <= span.start);
            let site = self.sites[..before].last().filter(|site| site.covers(span));
            site.is_none_or(|&site| site == name.site && !name.expression.covers(span))
        })
    }

    /// The members that the benchmark of `name` touches, with those in a loop first. `None` if
    /// its code is not in this file, or picks a method at run time.
    pub fn members(&self, name: &Template) -> Option<Vec<&'d str>> {
        let (root, source) = (self.document.root()?, self.document.text());
        let call = root.named_descendant_for_byte_range(name.site.start, name.site.end)?;
        let is_inline = call.field("arguments")?.parts().last()?.field("body").is_some();
        let (mut members, mut loops, mut timers) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_dynamic = false;
        syntax::walk(if is_inline { call } else { root }, |node| {
            match node.kind() {
                "member_expression" => {
                    let (object, member) = (node.field("object"), node.field("property"));
                    let text = |node: Option<Node>| node.map_or("", |it| &source[it.byte_range()]);
                    timers.extend((text(member) == "tic").then(|| text(object)));
                    let is_timed = loops.iter().any(|span: &Span| span.covers(node.span()));
                    members.push((!is_timed, text(object), text(member)));
                }
                "for_statement" | "while_statement" => {
                    let span = node.span();
                    loops.extend(source[span].contains(".iterations").then_some(span));
                }
                "call_expression" => {
                    is_dynamic |= node
                        .field("function")
                        .is_some_and(|it| it.kind() == "subscript_expression");
                }
                _ => {}
            }
            node.span() != name.expression
        });
        members.retain(|(_, object, _)| !timers.contains(object));
        members.sort_by_key(|member| member.0);
        (!timers.is_empty() && !is_dynamic).then(|| members.into_iter().map(|it| it.2).collect())
    }
}

/// A method or property that a module defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    /// Its name.
    pub name: String,
    /// Whether it belongs to instances, and not to the export itself.
    pub is_of_instances: bool,
}

/// The methods and properties that a module defines on what it exports, or on its instances.
pub fn exported_methods(source: &str) -> Result<Vec<Method>, SourceError> {
    static QUERY: LazyLock<Query> = LazyLock::new(|| {
        let query = include_str!("../../../queries/javascript-exports.scm");
        Query::new(&JavaScript.grammar(), &[query]).expect("a test reads every query")
    });
    let tree = document::parse(Language::JavaScript, source, None)?;
    let mut methods = Vec::new();
    QUERY.run(
        tree.root_node(),
        source,
        |_, _| false,
        |hit| {
            let text = |capture| hit.get(capture).map(|node| &source[node.byte_range()]);
            let defines = text("definer")
                .is_none_or(|it| it.starts_with("set") && it.len() > 3 || it.starts_with("define"));
            let member = text("member").filter(|it| {
                !it.starts_with('_') && !["exports", "constructor", "prototype"].contains(it)
            });
            let is_of_instances =
                text("owner").is_none_or(|it| it == "this" || it.ends_with("prototype"));
            methods.extend(
                member
                    .filter(|_| defines)
                    .map(|it| Method { name: it.to_owned(), is_of_instances }),
            );
            Visit::Children
        },
    );
    Ok(methods)
}
