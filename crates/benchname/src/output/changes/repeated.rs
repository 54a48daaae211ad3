//! Finds the differences that many names share, and says each in a sentence.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use benchname_grammar::Role;
use benchname_results::markdown_code;
use benchname_workspace::commands::{NameChange, NameDifference};

use super::{FEW_NAMES, MOST_WORDS, PackageChanges, list, sections};

/// A difference, with the names that have it.
pub(super) struct Repeated<'c> {
    difference: &'c NameDifference,
    pub(super) packages: Vec<PackageChanges<'c>>,
}

/// The differences that occur in several packages or in many names, the commonest first, and the
/// changes that those do not describe in full. New and deleted packages are among the latter.
pub(super) fn split(changes: &[NameChange]) -> (Vec<Repeated<'_>>, Vec<&NameChange>) {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for change in changes.iter().filter(|change| !change.is_of_whole_package()) {
        for difference in &change.differences {
            groups.entry(difference).or_default().push(change);
        }
    }
    let mut repeated = BTreeMap::new();
    for (difference, changes) in groups {
        let group = Repeated { difference, packages: sections(changes) };
        if group.packages.len() > 1 || group.changes().count() > FEW_NAMES {
            repeated.insert(difference, group);
        }
    }
    let is_described = |change: &NameChange| {
        !change.is_of_whole_package()
            && !change.differences.is_empty()
            && change.differences.iter().all(|difference| repeated.contains_key(difference))
    };
    let others = changes.iter().filter(|change| !is_described(change)).collect();
    let mut repeated: Vec<_> = repeated.into_values().collect();
    repeated.sort_by_cached_key(|group| Reverse(group.changes().count()));
    (repeated, others)
}

impl<'c> Repeated<'c> {
    pub(super) fn changes(&self) -> impl Iterator<Item = &'c NameChange> {
        self.packages.iter().flat_map(|package| &package.changes).copied()
    }

    /// The difference in words, as Markdown.
    pub(super) fn sentence(&self) -> String {
        let code = markdown_code;
        let codes = |words: &[String]| list(words, MOST_WORDS, markdown_code);
        let place = |role: &Role| match role {
            Role::Facet => "facets",
            Role::Parameter => "parameters",
            other => other.as_str(),
        };
        match self.difference {
            NameDifference::Renamed { role, old, new } => {
                format!("Changed the {} {} to {}", role.as_str(), code(old), code(new))
            }
            NameDifference::Moved { word, from, to } => {
                format!("Moved {} from the {} to the {}", code(word), place(from), place(to))
            }
            NameDifference::Added { role, word, values } if values.is_empty() => {
                format!("Added the {} {}", role.as_str(), code(word))
            }
            NameDifference::Added { role, word, values } => {
                format!("Added the {} {} = {}", role.as_str(), code(word), codes(values))
            }
            NameDifference::Removed { role, word } => {
                format!("Removed the {} {}", role.as_str(), code(word))
            }
            NameDifference::Values { word, removed, added } => match (&removed[..], &added[..]) {
                ([], _) => format!("Added {} to the values of {}", codes(added), code(word)),
                (_, []) => format!("Removed {} from the values of {}", codes(removed), code(word)),
                _ => format!("Changed {} from {} to {}", code(word), codes(removed), codes(added)),
            },
            NameDifference::Reordered { old, new } => {
                format!("Reordered {} to {}", codes(old), codes(new))
            }
            NameDifference::Punctuation => "Changed only the punctuation".to_owned(),
            NameDifference::Name { is_added: true, pattern, .. } => {
                format!("Added {}", code(pattern))
            }
            NameDifference::Name { pattern, .. } => format!("Removed {}", code(pattern)),
        }
    }
}
