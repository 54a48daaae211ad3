//! Tells an unfinished name from a wrong one, by trying out what the user may type next.

use benchname_grammar::{Parsed, Span, parse};
use benchname_lint::Finding;
use benchname_source::{Edit, FlawKind, FormatFlaw, NameAtCursor, Template, apply};
use benchname_workspace::editor::NameIndex;

use crate::completion::complete;
use crate::view::View;

/// What the grammar allows next in a name. `s` stands for any word, or the rest of one.
const CONTINUATIONS: [&str; 10] = ["s", "=s", "s=s", ":s", ":", "", "]", "s]", ")", "s)"];

/// What may part a continuation from a word that is there already.
const SEPARATORS: [&str; 3] = ["", ",", ":"];

/// How many entries of the completion menu are tried. Each costs a check of the package.
const MOST_COMPLETIONS: usize = 8;

/// One more word or parameter always mends its findings.
const DUPLICATE_RULE: &str = "duplicate-name";

/// A cursor in the code that gives a name.
pub(crate) struct Cursor<'v> {
    view: View<'v>,
    name: &'v Template,
    offset: usize,
    /// `None` if the cursor is not in a string of the name, but in an argument or between them.
    in_string: Option<NameAtCursor>,
}

impl<'v> Cursor<'v> {
    pub(crate) fn new(view: View<'v>, name: &'v Template, offset: usize) -> Self {
        Self { view, name, offset, in_string: view.document().name_at_cursor(offset) }
    }

    /// Whether typing on could make `finding` go away.
    pub(crate) fn could_mend(&self, finding: &Finding, index: &NameIndex) -> bool {
        let (now, rule) = (self.name_with(""), finding.rule.name);
        if fault_count(&now, rule) > 0 {
            return continuations().map(|text| self.name_with(&text)).any(|later| {
                later.faults().len() < now.faults().len()
                    && fault_count(&later, rule) < fault_count(&now, rule)
            });
        }
        // The other rules depend on the arguments, and those may be unfinished in any way.
        let Some(in_string) = &self.in_string else { return true };
        if rule == DUPLICATE_RULE
            || self.has_unfinished_format()
            || self.word().covers(finding.span)
        {
            return true;
        }
        // A new fault in the name would only silence the rule.
        let plausible = continuations()
            .filter(|text| self.name_with(text).faults().len() <= now.faults().len())
            .filter_map(|text| Some(Edit::new(Span::at(self.offset), in_string.encode(&text)?)));
        self.has_fix_that_only_adds(finding)
            || plausible.chain(self.completions(index)).any(|edit| self.mends(&edit, finding))
    }

    /// The name with `text` at the cursor, or at its end if the cursor is in no string.
    fn name_with(&self, text: &str) -> Parsed {
        match &self.in_string {
            Some(NameAtCursor { before, after, .. }) => parse(&format!("{before}{text}{after}")),
            None => parse(&format!("{}{text}", self.name.parsed.text())),
        }
    }

    /// The source of the word that ends at the cursor. It may be empty.
    fn word(&self) -> Span {
        let before = &self.view.document().text()[..self.offset];
        let start = before.trim_end_matches(|c: char| c.is_alphanumeric() || "_-./@".contains(c));
        Span::new(start.len(), self.offset)
    }

    /// True while a specifier is half typed, or specifiers and arguments differ in number.
    fn has_unfinished_format(&self) -> bool {
        self.name.flaws.iter().any(|flaw| match &flaw.kind {
            FlawKind::Format(FormatFlaw::UnknownSpecifier { .. }) => flaw.span.touches(self.offset),
            FlawKind::Format(FormatFlaw::WrongType { .. }) => false,
            kind => matches!(kind, FlawKind::Format(_)),
        })
    }

    /// True if a fix of `finding` only adds text at the cursor, such as `::native` or `\n`.
    fn has_fix_that_only_adds(&self, finding: &Finding) -> bool {
        let (view, text) = (self.view, self.view.document().text());
        let (before, after) = text.split_at(self.offset);
        let findings = std::slice::from_ref(finding);
        let fixes = view.loaded.package().fixes(view.index, view.settings(), findings);
        fixes.iter().flatten().any(|fix| {
            apply(text, &fix.edits).strip_prefix(before).is_some_and(|rest| rest.ends_with(after))
        })
    }

    /// The edits of the best completions that go on with the word at the cursor.
    fn completions(&self, index: &NameIndex) -> Vec<Edit> {
        let Some(completions) = complete(self.view, self.offset, index) else { return Vec::new() };
        let text = self.view.document().text();
        let insertions = completions.suggestions.into_iter().map(|suggestion| suggestion.insertion);
        insertions
            .filter(|insertion| {
                insertion.text.starts_with(&text[insertion.span.start..self.offset])
            })
            .take(MOST_COMPLETIONS)
            .map(|insertion| Edit::new(insertion.span, insertion.text))
            .collect()
    }

    fn mends(&self, edit: &Edit, finding: &Finding) -> bool {
        let later = self.view.findings_after(std::slice::from_ref(edit));
        !later
            .iter()
            .any(|other| other.rule.name == finding.rule.name && other.name == finding.name)
    }
}

fn continuations() -> impl Iterator<Item = String> {
    SEPARATORS.into_iter().flat_map(|end| CONTINUATIONS.map(|text| format!("{text}{end}")))
}

fn fault_count(name: &Parsed, rule: &str) -> usize {
    name.faults().iter().filter(|fault| fault.kind.rule() == rule).count()
}
