//! Comments that turn a rule off for a line, or for the rest of a file.

use benchname_grammar::Span;
use benchname_source::{Document, Edit, LineIndex, comment_prefix};

use crate::rules::unused_suppression;
use crate::{Finding, Proposal, Rule};

const MARK: &str = "benchname-disable";

pub(crate) struct Suppressions<'d> {
    pub(crate) document: &'d Document,
    pub(crate) directives: Vec<Directive>,
    /// `None` if there are no directives.
    pub(crate) lines: Option<LineIndex<'d>>,
}

pub(crate) struct Directive {
    pub(crate) comment: Span,
    /// The rules that it names, and whether each has suppressed something.
    pub(crate) rules: Vec<(Span, bool)>,
    first_line: usize,
    last_line: usize,
}

impl<'d> Suppressions<'d> {
    pub(crate) fn read(document: &'d Document) -> Self {
        let comments = document.comments_with(MARK);
        let lines = (!comments.is_empty()).then(|| LineIndex::new(document.text()));
        let read = |comment| Directive::read(document.text(), comment, lines.as_ref()?);
        Self { document, directives: comments.into_iter().filter_map(read).collect(), lines }
    }

    pub(crate) fn mention(&self, rule: &Rule) -> bool {
        let mut named = self.directives.iter().flat_map(|directive| &directive.rules);
        named.any(|&(span, _)| &self.document.text()[span] == rule.name)
    }

    /// Whether a directive covers the line of the finding, or the first line of its call.
    pub(crate) fn suppress(&mut self, finding: &Finding) -> bool {
        let Some(lines) = &self.lines else { return false };
        let site = finding.name.map(|index| self.document.facts().names[index].site);
        let site = site.filter(|site| site.covers(finding.span)).unwrap_or(finding.span);
        let places = [finding.span, site].map(|span| lines.line(span.start));
        let mut is_suppressed = false;
        for directive in &mut self.directives {
            if places.iter().any(|line| (directive.first_line..=directive.last_line).contains(line))
            {
                for (span, is_used) in &mut directive.rules {
                    let matches = &self.document.text()[*span] == finding.rule.name;
                    *is_used |= matches;
                    is_suppressed |= matches;
                }
            }
        }
        is_suppressed
    }
}

impl Directive {
    fn read(text: &str, comment: Span, lines: &LineIndex) -> Option<Self> {
        let body =
            text[comment].trim_start_matches(|c: char| "/*#!='".contains(c) || c.is_whitespace());
        let rest = body.strip_prefix(MARK)?;
        let (kind, list) =
            rest.split_at(rest.find(|c: char| c.is_whitespace() || c == '*').unwrap_or(rest.len()));
        let (start, end) = (lines.line(comment.start), lines.line(comment.end));
        let (first_line, last_line) = match kind {
            "" => (start, usize::MAX),
            "-line" => (start, start),
            "-next-line" => (end + 1, end + 1),
            _ => return None,
        };
        let mut at = comment.end - list.len();
        let list = list
            .trim_end_matches("*/")
            .trim_end_matches("=#")
            .split(" --")
            .next()
            .unwrap_or_default();
        let mut rules = Vec::new();
        for word in list.split_inclusive(|c: char| c == ',' || c.is_whitespace()) {
            let name = word.trim_end().trim_end_matches(',');
            rules.extend((!name.is_empty()).then_some((Span::new(at, at + name.len()), false)));
            at += word.len();
        }
        Some(Self { comment, rules, first_line, last_line })
    }
}

/// Proposes a comment that suppresses `finding`, on a line of its own above it.
pub fn suppress(document: &Document, finding: &Finding) -> Option<Proposal> {
    let rule = Some(finding.rule.name).filter(|&name| name != unused_suppression::RULE.name)?;
    let (text, lines) = (document.text(), LineIndex::new(document.text()));
    // Above the whole statement, since a comment inside it could land in a string.
    let site = finding.name.map(|index| document.facts().names[index].site);
    let line =
        lines.line(site.filter(|site| site.covers(finding.span)).unwrap_or(finding.span).start);
    let title = format!("Suppress `{rule}` on this line");
    let above = Suppressions::read(document)
        .directives
        .into_iter()
        .find(|it| (it.first_line, it.last_line) == (line, line) && !it.rules.is_empty());
    if let Some(&(last, _)) = above.as_ref().and_then(|directive| directive.rules.last()) {
        return Some(Proposal::of_comment(
            title,
            false,
            Edit::new(Span::at(last.end), format!(", {rule}")),
        ));
    }
    let code = &text[lines.span(line)];
    let indent = &code[..code.len() - code.trim_start_matches([' ', '\t']).len()];
    let comment = format!(
        "{indent}{} {MARK}-next-line {rule}{}",
        comment_prefix(document.language()),
        document.line_end()
    );
    Some(Proposal::of_comment(title, false, Edit::new(Span::at(lines.span(line).start), comment)))
}
