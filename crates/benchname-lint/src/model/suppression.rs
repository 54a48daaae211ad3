//! Comments that turn a rule off for a line, or for the rest of a file.

use benchname_grammar::Span;
use benchname_source::{Document, Edit, LineIndex, comment_prefix};
use rustc_hash::FxHashMap;

use super::finding::{Finding, ProposedFix};
use super::rule::Rule;

const MARK: &str = "benchname-disable";

/// The name of the rule that reports unused comments. No comment suppresses it.
pub(crate) const UNUSED: &str = "unused-suppression";

/// The suppression comments of one file.
pub(crate) struct Suppressions<'d> {
    pub(crate) document: &'d Document,
    pub(crate) directives: Vec<Directive>,
    /// `None` if there are no directives.
    pub(crate) lines: Option<LineIndex<'d>>,
    /// Where comments name each rule, keyed by the rule and the line that they cover. For a
    /// comment that covers the rest of the file, the line is `None`.
    index: FxHashMap<(&'d str, Option<usize>), Vec<Span>>,
}

/// One suppression comment.
pub(crate) struct Directive {
    pub(crate) comment: Span,
    /// The names of the rules that it lists.
    pub(crate) rules: Vec<Span>,
    /// The line that it covers, or `None` if it covers its own line and all later ones.
    line: Option<usize>,
}

impl<'d> Suppressions<'d> {
    pub(crate) fn read(document: &'d Document) -> Self {
        let (text, comments) = (document.text(), document.comments_with(MARK));
        let lines = (!comments.is_empty()).then(|| LineIndex::new(text));
        let read = |comment| Directive::read(document, comment, lines.as_ref()?);
        let directives: Vec<_> = comments.into_iter().filter_map(read).collect();
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for directive in &directives {
            for &rule in &directive.rules {
                index.entry((&text[rule], directive.line)).or_default().push(rule);
            }
        }
        Self { document, directives, lines, index }
    }

    /// True if any comment names `rule`.
    pub(crate) fn mention(&self, rule: &Rule) -> bool {
        self.index.keys().any(|key| key.0 == rule.name)
    }

    /// The rule names in the comments that suppress a finding of `rule` at `span`, on the `name`
    /// with this index. A comment must cover the finding's line, or the first line of its call.
    pub(crate) fn matching(
        &self,
        rule: &'static str,
        span: Span,
        name: Option<usize>,
    ) -> Vec<Span> {
        let Some(lines) = &self.lines else { return Vec::new() };
        let (own, call) = (lines.line(span.start), statement(self.document, span, name));
        let mut found = Vec::new();
        for line in [Some(own), Some(lines.line(call.start)), None] {
            let comments = self.index.get(&(rule, line)).into_iter().flatten();
            found.extend(comments.take_while(|at| line.is_some() || lines.line(at.start) <= own));
        }
        found
    }
}

/// The call that prints `name`, if `span` is inside it. Else `span`.
fn statement(document: &Document, span: Span, name: Option<usize>) -> Span {
    let site = name.map(|index| document.facts().names[index].site);
    site.filter(|site| site.covers(span)).unwrap_or(span)
}

impl Directive {
    fn read(document: &Document, comment: Span, lines: &LineIndex) -> Option<Self> {
        let text = document.text();
        let body =
            text[comment].trim_start_matches(|c: char| "/*#!='".contains(c) || c.is_whitespace());
        let rest = body.strip_prefix(MARK)?;
        let (kind, list) =
            rest.split_at(rest.find(|c: char| c.is_whitespace() || c == '*').unwrap_or(rest.len()));
        let line = match kind {
            "" => None,
            "-line" => Some(lines.line(comment.start)),
            "-next-line" => {
                let mut line = lines.line(comment.end) + 1;
                while let Some(other) = comment_filling(document, lines, line) {
                    line = lines.line(other.end) + 1;
                }
                Some(line)
            }
            _ => return None,
        };
        let mut at = comment.end - list.len();
        let list = list.trim_end_matches("*/").trim_end_matches("=#");
        let list = list.split(" --").next()?;
        let mut rules = Vec::new();
        for word in list.split_inclusive(|c: char| c == ',' || c.is_whitespace()) {
            let name = word.trim_end().trim_end_matches(',');
            rules.extend((!name.is_empty()).then_some(Span::new(at, at + name.len())));
            at += word.len();
        }
        Some(Self { comment, rules, line })
    }
}

/// The comment on `line`, if no code shares a line with it.
fn comment_filling(document: &Document, lines: &LineIndex, line: usize) -> Option<Span> {
    let code = |line| lines.span(line).trimmed(document.text());
    let comment = document.comment_at(Some(code(line)).filter(|span| !span.is_empty())?.start)?;
    let (first, last) = (code(lines.line(comment.start)), code(lines.line(comment.end)));
    (first.start == comment.start && last.end == comment.end).then_some(comment)
}

/// Proposes a comment that suppresses `finding`, on a line of its own above it.
pub fn suppress(document: &Document, finding: &Finding) -> Option<ProposedFix> {
    let rule = finding.rule.name;
    if rule == UNUSED {
        return None;
    }
    let (text, lines) = (document.text(), LineIndex::new(document.text()));
    // Above the whole statement, since a comment inside it could land in a string.
    let line = lines.line(statement(document, finding.span, finding.name).start);
    let title = format!("Suppress `{rule}` on this line");
    let mut directives = Suppressions::read(document).directives;
    directives.retain(|directive| directive.line == Some(line));
    if let Some(last) = directives.iter().find_map(|directive| directive.rules.last()) {
        let edit = Edit::new(Span::at(last.end), format!(", {rule}"));
        return Some(ProposedFix::of_comment(title, false, edit));
    }
    let code = &text[lines.span(line)];
    let indent = &code[..code.len() - code.trim_start_matches([' ', '\t']).len()];
    // The comments directly above may be other tools' directives, which must stay next to the line.
    let mut line = line;
    while let Some(other) = line.checked_sub(1).and_then(|up| comment_filling(document, &lines, up))
        && !text[other].starts_with("#!")
    {
        line = lines.line(other.start);
    }
    let (prefix, end) = (comment_prefix(document.language()), document.line_end());
    let comment = format!("{indent}{prefix} {MARK}-next-line {rule}{end}");
    let edit = Edit::new(Span::at(lines.span(line).start), comment);
    Some(ProposedFix::of_comment(title, false, edit))
}
