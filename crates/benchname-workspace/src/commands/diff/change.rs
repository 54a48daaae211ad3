//! The two versions of a name, and what differs between them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use benchname_grammar::{Name, Role};
use benchname_source::{HoleKind, Template};

use super::words::{NameDifference, NameWords};
use crate::commands::list::{ListedName, Site};
use crate::files::MANIFEST;
use crate::packages::{Job, Workspace};

/// A name on one side of a comparison.
pub struct Version {
    /// The name as it is written, with its place.
    pub printed: ListedName,
    /// The folder of the file's package.
    pub package: Option<PathBuf>,
    /// True if the other side has no package in that folder.
    is_in_lone_package: bool,
    /// True if the other side has no file at this path.
    pub(super) is_in_lone_file: bool,
    /// The text with unlabelled holes, and its components: renaming a variable changes neither.
    pub(super) shape: (String, Name),
    /// The names that it prints, with unlabelled holes.
    pub(super) values: BTreeSet<String>,
    /// If some of its values are unknown: the labels of its holes, and the code behind them.
    unknown: Option<(Vec<String>, String)>,
    words: NameWords,
}

impl Version {
    /// The name at `site`, of a job of `own`. `other` is the other side of the comparison.
    pub(super) fn new(site: Site, job: &Job, own: &Workspace, other: &Workspace) -> Self {
        let Site { file, name, expansions, .. } = site;
        let labels = || name.holes(name.whole()).map(|(_, hole)| hole.label.clone()).collect();
        let is_known = expansions.iter().all(|name| name.is_known()) && !expansions.is_empty();
        let is_lone = |package: &PathBuf| !other.store.has(&package.join(MANIFEST));
        Self {
            printed: site.printed(),
            package: job.package.clone(),
            is_in_lone_package: job.package.as_ref().is_some_and(is_lone),
            is_in_lone_file: !other.store.has(&file.path),
            shape: (name.parsed.text().to_owned(), name.parsed.name()),
            values: expansions.iter().map(|name| name.text.clone()).collect(),
            unknown: (!is_known).then(|| (labels(), code_of_holes(name, file.document.text()))),
            words: NameWords::new(name, expansions, &own.scopes.of(&file.path).settings.libraries),
        }
    }

    /// The names that it prints.
    pub fn expansions(&self) -> Vec<String> {
        self.words.expansions()
    }

    /// The parameters and holes whose values the written name doesn't show, with those values.
    pub fn hidden_values(&self) -> Vec<(String, Vec<String>)> {
        self.words.hidden_values()
    }
}

/// What happened to a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameChangeKind {
    /// Only the working tree has it.
    Added,
    /// Only the revision has it.
    Removed,
    /// It became another name.
    Changed,
}

impl NameChangeKind {
    /// The kind as the output has it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
        }
    }
}

/// A name that only one side has, or one that became another.
#[non_exhaustive]
pub struct NameChange {
    /// The name in the revision.
    pub old: Option<Version>,
    /// The name in the working tree.
    pub new: Option<Version>,
    /// The components that differ, if both sides have the name.
    pub components: Vec<&'static str>,
    /// The whole change, word by word. Empty if it cannot be described that way.
    pub differences: Vec<NameDifference>,
}

impl NameChange {
    pub(super) fn added(new: Version) -> Self {
        let differences = vec![new.words.as_difference(true)];
        Self { old: None, new: Some(new), components: Vec::new(), differences }
    }

    pub(super) fn removed(old: Version) -> Self {
        let differences = vec![old.words.as_difference(false)];
        Self { old: Some(old), new: None, components: Vec::new(), differences }
    }

    /// `None` if the two versions print the same names.
    pub(super) fn between(old: Version, new: Version) -> Option<Self> {
        let mut components = Some(components(&old, &new)).filter(|all| !all.is_empty())?;
        let mut differences = old.words.differences(&new.words);
        if components.contains(&"expression") {
            differences.clear();
        } else if components == ["punctuation"] {
            // The parser reads a misplaced word as it was meant, so the components are equal.
            components = misplaced_components(&differences);
            if components == ["punctuation"] && differences.is_empty() {
                differences.push(NameDifference::Punctuation);
            }
        }
        Some(Self { old: Some(old), new: Some(new), components, differences })
    }

    /// Whether the name was added, removed or changed.
    pub fn kind(&self) -> NameChangeKind {
        match (&self.old, &self.new) {
            (None, _) => NameChangeKind::Added,
            (_, None) => NameChangeKind::Removed,
            _ => NameChangeKind::Changed,
        }
    }

    /// The new version, or the old one if the name was removed.
    pub fn latest(&self) -> &Version {
        self.new.as_ref().or(self.old.as_ref()).expect("every constructor sets one side")
    }

    /// True if the name was added or removed together with its package.
    pub fn is_of_whole_package(&self) -> bool {
        self.kind() != NameChangeKind::Changed && self.latest().is_in_lone_package
    }
}

/// For two texts that parse to the same name: the components that a word left or entered.
fn misplaced_components(differences: &[NameDifference]) -> Vec<&'static str> {
    let has_moved = |role| {
        differences.iter().any(|difference| {
            matches!(difference, NameDifference::Moved { from, to, .. } if [*from, *to].contains(&role))
        })
    };
    let roles =
        [(Role::Facet, "facets"), (Role::Method, "method"), (Role::Parameter, "parameters")];
    let moved =
        roles.into_iter().filter_map(|(role, component)| has_moved(role).then_some(component));
    let is_reordered =
        differences.iter().any(|difference| matches!(difference, NameDifference::Reordered { .. }));
    let components: Vec<_> = moved.chain(is_reordered.then_some("order")).collect();
    if components.is_empty() { vec!["punctuation"] } else { components }
}

/// The components in which the parsed names differ. Empty if they print the same names.
pub(super) fn components(old: &Version, new: &Version) -> Vec<&'static str> {
    // A value may move from the string into a variable.
    if old.unknown.is_none() && old.values == new.values {
        return Vec::new();
    }
    let sorted = |labels: &[String]| labels.iter().cloned().collect::<BTreeSet<_>>();
    let (a, b) = (&old.shape.1, &new.shape.1);
    let is_same_shape = old.shape.0 == new.shape.0;
    let unknown = old.unknown.as_ref().zip(new.unknown.as_ref()).filter(|_| is_same_shape);
    // Variables may be renamed, but the same ones in other places print other values.
    let is_swapped =
        unknown.is_some_and(|(old, new)| old.0 != new.0 && sorted(&old.0) == sorted(&new.0));
    let is_half_known = old.unknown.is_some() != new.unknown.is_some();
    let differences = [
        ("language", a.language() != b.language()),
        ("base", a.base() != b.base()),
        ("facets", a.facets() != b.facets()),
        ("method", a.method() != b.method()),
        ("parameters", a.parameters() != b.parameters() || is_swapped),
        ("punctuation", a == b && !is_same_shape),
        ("values", is_same_shape && !is_half_known && old.values != new.values),
        (
            "expression",
            (is_same_shape && is_half_known)
                || (!is_swapped && unknown.is_some_and(|(old, new)| old.1 != new.1)),
        ),
    ];
    differences
        .into_iter()
        .filter_map(|(component, differs)| differs.then_some(component))
        .collect()
}

/// The code that fills the holes of `name`, without blanks, and with `_` for each variable.
fn code_of_holes(name: &Template, source: &str) -> String {
    let code = name.holes(name.whole()).map(|(_, hole)| match hole.kind {
        HoleKind::Assigned(span) => &source[span],
        _ => &hole.label,
    });
    let mut plain = String::new();
    for code in code {
        let is_of_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let mut rest = code.trim_start();
        while let Some(first) = rest.chars().next() {
            let length = rest.find(|c| !is_of_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            let (token, after) = (&rest[..length], rest[length..].trim_start());
            let is_variable = is_of_word(first)
                && !first.is_numeric()
                && !after.starts_with('(')
                && !plain.ends_with(['.', '\'', '"']);
            plain.push_str(if is_variable { "_" } else { token });
            rest = after;
        }
        plain.push(';');
    }
    plain
}
