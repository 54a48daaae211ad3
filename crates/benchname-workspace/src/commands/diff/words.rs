//! Compares two versions of a name word by word, so that one change to many names can be
//! recognized as the same change.

use std::collections::BTreeSet;

use benchname_grammar::{Component, Parsed, Role, Span};
use benchname_source::{Expansion, Template};
use rustc_hash::FxHashSet;

/// One difference between two versions of a name. It leaves out what they have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the fields are described by their variants")]
pub enum NameDifference {
    /// `old` became `new`, in the same role.
    Renamed { role: Role, old: String, new: String },
    /// A word changed its role.
    Moved { word: String, from: Role, to: Role },
    /// Only the new version has this word. A parameter comes with its values.
    Added { role: Role, word: String, values: Vec<String> },
    /// Only the old version has this word.
    Removed { role: Role, word: String },
    /// A parameter or a hole lost and gained these values.
    Values { word: String, removed: Vec<String>, added: Vec<String> },
    /// These words changed places.
    Reordered { old: Vec<String>, new: Vec<String> },
    /// The words, their roles and their order are the same, and the text is not.
    Punctuation,
    /// The whole name is new, or gone. `pattern` is the name with `…` for its base.
    Name { is_added: bool, pattern: String, values: Vec<(String, Vec<String>)> },
}

/// A language, base, facet, method or parameter, with holes written as `{label}`.
struct WrittenWord {
    /// The role of the section that the word is written in, even if it belongs in another.
    role: Role,
    text: String,
    /// The value of a parameter.
    value: Option<String>,
}

impl WrittenWord {
    fn all(parsed: &Parsed, render: impl Fn(Span) -> String) -> Vec<Self> {
        let items = parsed.sections().iter().flat_map(|section| {
            let role = match section.component {
                Component::Language => Role::Language,
                Component::Base => Role::Base,
                Component::Facets => Role::Facet,
                Component::Method => Role::Method,
                Component::Parameters => Role::Parameter,
            };
            section.filled().map(move |item| (role, item))
        });
        let words = items.map(|(role, item)| Self {
            role,
            text: render(item.word),
            value: item.value.map(&render),
        });
        words.collect()
    }

    fn value_or_text(&self) -> &str {
        self.value.as_ref().unwrap_or(&self.text)
    }
}

/// The words of a name as it is written, and the names that it prints.
pub(super) struct NameWords {
    written: Vec<WrittenWord>,
    /// The name with `…` for its base.
    pattern: String,
    expansions: Vec<Expansion>,
}

impl NameWords {
    /// As elsewhere, one of `libraries` in the place of the base counts as a facet.
    pub(super) fn new(name: &Template, expansions: &[&Expansion], libraries: &[String]) -> Self {
        let mut written = WrittenWord::all(&name.parsed, |span| name.render(span));
        let mut base = name.parsed.word(Role::Base).map_or(Span::at(0), |(_, span)| span);
        let position = |role| written.iter().position(|word| word.role == role);
        if let (Some((_, subject)), Some(first), Some(second)) =
            (name.parsed.library(libraries), position(Role::Base), position(Role::Facet))
        {
            (written[first].role, written[second].role, base) = (Role::Facet, Role::Base, subject);
        }
        let around = [Span::new(0, base.start), Span::new(base.end, name.whole().end)];
        Self {
            written,
            pattern: around.map(|span| name.render(span)).join("…"),
            expansions: expansions.iter().map(|&expansion| expansion.clone()).collect(),
        }
    }

    pub(super) fn expansions(&self) -> Vec<String> {
        self.expansions.iter().map(Expansion::printed).collect()
    }

    /// For each written word, the distinct values that it prints. `None` if a hole prints more or
    /// less than one word.
    fn values(&self) -> Option<Vec<Vec<String>>> {
        let printed = self.expansions.iter().map(|expansion| {
            let words = WrittenWord::all(&benchname_grammar::parse(&expansion.text), |span| {
                expansion.render(span)
            });
            (words.len() == self.written.len()).then_some(words)
        });
        let printed: Vec<_> = printed.collect::<Option<_>>()?;
        let of_word = |(index, written): (usize, &WrittenWord)| {
            let mut seen = FxHashSet::default();
            let values = printed.iter().map(|words| words[index].value_or_text());
            let values = values.chain(printed.is_empty().then(|| written.value_or_text()));
            values.filter(|&value| seen.insert(value)).map(str::to_owned).collect()
        };
        Some(self.written.iter().enumerate().map(of_word).collect())
    }

    /// The parameters and holes whose values the written name doesn't show, with those values.
    pub(super) fn hidden_values(&self) -> Vec<(String, Vec<String>)> {
        let Some(values) = self.values() else {
            return vec![("prints".to_owned(), self.expansions())];
        };
        let words = self.written.iter().zip(values);
        let hidden = words.filter(|(word, values)| *values != [word.value_or_text()]);
        hidden.map(|(word, values)| (word.text.clone(), values)).collect()
    }

    /// The difference that adding or removing this name makes.
    pub(super) fn as_difference(&self, is_added: bool) -> NameDifference {
        let values = if is_added { self.hidden_values() } else { Vec::new() };
        NameDifference::Name { is_added, pattern: self.pattern.clone(), values }
    }

    /// How `new` differs from `self`.
    pub(super) fn differences(&self, new: &Self) -> Vec<NameDifference> {
        let [old_values, new_values] = [self, new].map(|side| {
            let as_written = side.written.iter().map(|word| vec![word.value_or_text().to_owned()]);
            side.values().unwrap_or_else(|| as_written.collect())
        });
        let (old, new) = (&self.written, &new.written);
        let partners = match_words(old, new);
        let mut differences = Vec::new();
        for (index, before) in old.iter().enumerate() {
            let (role, word) = (before.role, before.text.clone());
            let Some(partner) = partners[index] else {
                differences.push(NameDifference::Removed { role, word });
                continue;
            };
            let after = &new[partner];
            if after.role != role {
                differences.push(NameDifference::Moved { word, from: role, to: after.role });
            } else if after.text != word {
                differences.push(NameDifference::Renamed {
                    role,
                    old: word,
                    new: after.text.clone(),
                });
                if before.value.is_none() && after.value.is_none() {
                    continue;
                }
            }
            let (before, word) = (&old_values[index], after.text.clone());
            let after = &new_values[partner];
            let (removed, added) = (only_in(before, after), only_in(after, before));
            if !removed.is_empty() || !added.is_empty() {
                differences.push(NameDifference::Values { word, removed, added });
            }
        }
        for (index, (word, values)) in new.iter().zip(new_values).enumerate() {
            if !partners.contains(&Some(index)) {
                let values = if values == [word.text.as_str()] { Vec::new() } else { values };
                let (role, word) = (word.role, word.text.clone());
                differences.push(NameDifference::Added { role, word, values });
            }
        }
        // A word that changed its role has to change its place too.
        let kept = old.iter().zip(partners).filter_map(|(word, partner)| {
            partner.filter(|&partner| new[partner].role == word.role)
        });
        differences.extend(reordering(&kept.collect::<Vec<_>>(), new));
        differences
    }
}

/// For each of `old`, the index of the word of `new` that it became. In order of priority, that has
/// the same text and role, the same text, or the same role.
fn match_words(old: &[WrittenWord], new: &[WrittenWord]) -> Vec<Option<usize>> {
    let (mut partners, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    for (by_text, by_role) in [(true, true), (true, false), (false, true)] {
        for (word, partner) in old.iter().zip(&mut partners).filter(|pair| pair.1.is_none()) {
            *partner = new.iter().zip(&is_taken).position(|(other, is_taken)| {
                !is_taken
                    && (!by_text || other.text == word.text)
                    && (!by_role || other.role == word.role)
            });
            partner.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    partners
}

/// The shortest stretch of words that changed places. `old_order` has indices into `new`.
fn reordering(old_order: &[usize], new: &[WrittenWord]) -> Option<NameDifference> {
    let mut new_order = old_order.to_vec();
    new_order.sort_unstable();
    let has_moved = |&position: &usize| old_order[position] != new_order[position];
    let stretch = (0..old_order.len()).find(has_moved)?..=(0..old_order.len()).rfind(has_moved)?;
    let [old, new] = [old_order, &new_order]
        .map(|order| order[stretch.clone()].iter().map(|&index| new[index].text.clone()).collect());
    Some(NameDifference::Reordered { old, new })
}

fn only_in(values: &[String], others: &[String]) -> Vec<String> {
    let others: BTreeSet<_> = others.iter().collect();
    values.iter().filter(|value| !others.contains(value)).cloned().collect()
}
