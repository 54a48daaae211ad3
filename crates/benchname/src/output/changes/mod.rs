//! The names that changed since a revision, as text and as Markdown.

mod markdown;
mod repeated;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use benchname_grammar::Record;
use benchname_results::visible;
use benchname_workspace::commands::{NameChange, NameChangeKind};
pub use markdown::write_markdown;

use super::paths::relative;
use super::{ADDED, BOLD, REMOVED, count};

/// A deleted package with more names than this is summarized, and so are changed values.
const FEW_NAMES: usize = 4;

/// A new package with more names than this is summarized.
const MOST_NEW_NAMES: usize = 24;

/// The most words or values in a list.
const MOST_WORDS: usize = 12;

/// "2 added, 0 removed, 1 changed".
pub fn totals<'c>(changes: impl Iterator<Item = &'c NameChange> + Clone) -> String {
    let total = |kind| changes.clone().filter(|change| change.kind() == kind).count();
    let kinds = [NameChangeKind::Added, NameChangeKind::Removed, NameChangeKind::Changed];
    kinds.map(|kind| format!("{} {}", total(kind), kind.as_str())).join(", ")
}

/// The changes of one package.
struct PackageChanges<'c> {
    /// The folder of the package, or the path of a file outside any.
    path: &'c Path,
    changes: Vec<&'c NameChange>,
}

fn sections<'c>(changes: impl IntoIterator<Item = &'c NameChange>) -> Vec<PackageChanges<'c>> {
    let mut by_package: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for change in changes {
        let name = change.latest();
        let path = name.package.as_ref().unwrap_or(&name.printed.path);
        by_package.entry(path).or_default().push(change);
    }
    by_package.into_iter().map(|(path, changes)| PackageChanges { path, changes }).collect()
}

impl PackageChanges<'_> {
    /// True if the whole package was added or removed, as `kind` says.
    fn is_wholly(&self, kind: NameChangeKind) -> bool {
        self.changes.iter().all(|change| change.is_of_whole_package() && change.kind() == kind)
    }

    /// "new package, with 3 names in 2 files". `None` unless the package is new or deleted.
    fn headline(&self) -> Option<String> {
        let kinds = [(NameChangeKind::Added, "new"), (NameChangeKind::Removed, "deleted")];
        let (_, adjective) = kinds.into_iter().find(|(kind, _)| self.is_wholly(*kind))?;
        let files: BTreeSet<_> =
            self.changes.iter().map(|change| &change.latest().printed.path).collect();
        let (names, files) = (count(self.changes.len(), "name"), count(files.len(), "file"));
        Some(format!("{adjective} package, with {names} in {files}"))
    }

    /// For a large package that is new or deleted: its headline, and a line for each role. A new
    /// package is large if it has more than `most_new` names.
    fn summary(&self, most_new: usize, quote: fn(&str) -> String) -> Option<(String, Vec<String>)> {
        let most = if self.is_wholly(NameChangeKind::Added) { most_new } else { FEW_NAMES };
        let headline = self.headline().filter(|_| self.changes.len() > most)?;
        type Words = fn(&Record) -> Vec<&str>;
        let roles: [(&str, Words); 4] = [
            ("bases", |name| vec![&name.base]),
            ("facets", |name| name.facets.iter().map(String::as_str).collect()),
            ("methods", |name| name.method.as_deref().into_iter().collect()),
            ("parameters", |name| name.parameters.iter().map(|pair| &*pair.name).collect()),
        ];
        let lines = roles.into_iter().filter_map(|(role, words_of)| {
            let records = self.changes.iter().map(|change| &change.latest().printed.record);
            let words = Vec::from_iter(records.flat_map(words_of).collect::<BTreeSet<_>>());
            (!words.is_empty()).then(|| format!("{role}: {}", list(&words, MOST_WORDS, quote)))
        });
        Some((headline, lines.collect()))
    }
}

/// "a, b, c and 2 more", with at most `most` of `items`.
fn list(items: &[impl AsRef<str>], most: usize, quote: fn(&str) -> String) -> String {
    let shown: Vec<_> = items.iter().take(most).map(|item| quote(item.as_ref())).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// "added", or "changed facets, method".
fn description(change: &NameChange) -> String {
    format!("{} {}", change.kind().as_str(), change.components.join(", ")).trim_end().to_owned()
}

/// The lines of a diff for one change: the old name and the new one or, if the values changed, the
/// names that only one side prints. The values of an added name follow it, indented.
fn diff_lines(change: &NameChange) -> Vec<String> {
    let mut lines = Vec::new();
    for (sign, name, other) in [('-', &change.old, &change.new), ('+', &change.new, &change.old)] {
        let Some(name) = name else { continue };
        let Some(other) = other.as_ref().filter(|_| change.components.contains(&"values")) else {
            lines.push(format!("{sign} {}", visible(&name.printed.record.name)));
            continue;
        };
        let others: BTreeSet<_> = other.expansions().into_iter().collect();
        let mut own = name.expansions().into_iter().filter(|name| !others.contains(name));
        lines.extend(own.by_ref().take(FEW_NAMES).map(|name| format!("{sign} {}", visible(&name))));
        match own.count() {
            0 => {}
            more => lines.push(format!("{sign} and {more} more")),
        }
    }
    if change.kind() == NameChangeKind::Added {
        // In Markdown, a line with four spaces in front cannot close the code block.
        lines.extend(change.latest().hidden_values().iter().map(|(word, values)| {
            format!("    {}: {}", visible(word), list(values, MOST_WORDS, visible))
        }));
    }
    lines
}

pub fn write_text(out: &mut dyn Write, changes: &[NameChange]) -> io::Result<()> {
    for section in sections(changes) {
        if let Some((headline, lines)) = section.summary(MOST_NEW_NAMES, visible) {
            writeln!(out, "{BOLD}{}{BOLD:#}: {headline}", visible(&relative(section.path)))?;
            lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
            continue;
        }
        for change in section.changes {
            let printed = &change.latest().printed;
            let (path, line) = (visible(&relative(&printed.path)), printed.position.0);
            writeln!(out, "{BOLD}{path}{BOLD:#}:{line}: {}", description(change))?;
            for line in diff_lines(change) {
                let style = if line.starts_with('-') { REMOVED } else { ADDED };
                writeln!(out, "  {style}{line}{style:#}")?;
            }
        }
    }
    Ok(())
}
