//! The names that changed since a revision, as text and as Markdown.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use benchname_grammar::Record;
use benchname_results::{markdown_code, visible};
use benchname_workspace::commands::{NameChange, Version};

use super::paths::{from_repository_root, relative};
use super::{ADDED, BOLD, REMOVED, count};

/// A new or deleted package with more names than this is summarized, and so are changed values.
const FEW_NAMES: usize = 4;

/// The most words of one role in such a summary.
const MOST_WORDS: usize = 12;

/// In Markdown, the changes of a package are folded if there are more than this.
const MOST_UNFOLDED: usize = 10;

/// In Markdown, the most changes that are shown for one package.
const MOST_SHOWN: usize = 100;

/// GitHub refuses a comment of more than 65,536 characters.
const LONGEST_COMMENT: usize = 60_000;

pub fn kind(change: &NameChange) -> &'static str {
    match (&change.old, &change.new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

/// "2 added, 0 removed, 1 changed".
pub fn totals<'c>(changes: impl Iterator<Item = &'c NameChange> + Clone) -> String {
    let total = |wanted| changes.clone().filter(|change| kind(change) == wanted).count();
    ["added", "removed", "changed"].map(|kind| format!("{} {kind}", total(kind))).join(", ")
}

/// The changes of one package.
struct Section<'c> {
    /// The folder of the package, or the path of a file outside any.
    path: &'c Path,
    /// Each with the name as it is now, or else as it was.
    changes: Vec<(&'c NameChange, &'c Version)>,
}

fn sections(changes: &[NameChange]) -> impl Iterator<Item = Section<'_>> {
    let mut by_package: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for change in changes {
        let Some(name) = change.new.as_ref().or(change.old.as_ref()) else { continue };
        by_package
            .entry(name.package.as_ref().unwrap_or(&name.printed.path))
            .or_default()
            .push((change, name));
    }
    by_package.into_iter().map(|(path, changes)| Section { path, changes })
}

impl Section<'_> {
    /// For a large package that is new or deleted: a headline, and a line for each kind of word.
    fn summary(&self, quote: fn(&str) -> String) -> Option<(String, Vec<String>)> {
        let is_whole = |wanted| {
            self.changes
                .iter()
                .all(|(change, name)| name.is_in_lone_package && kind(change) == wanted)
        };
        let kinds = [("added", "new"), ("removed", "deleted")];
        let (_, adjective) =
            kinds.into_iter().find(|it| self.changes.len() > FEW_NAMES && is_whole(it.0))?;
        let files: BTreeSet<_> = self.changes.iter().map(|it| &it.1.printed.path).collect();
        let (names, files) = (count(self.changes.len(), "name"), count(files.len(), "file"));
        type Words = fn(&Record) -> Vec<&str>;
        let roles: [(&str, Words); 4] = [
            ("bases", |it| vec![&it.base]),
            ("facets", |it| it.facets.iter().map(String::as_str).collect()),
            ("methods", |it| it.method.as_deref().into_iter().collect()),
            ("parameters", |it| it.parameters.iter().map(|it| it.name.as_str()).collect()),
        ];
        let lines = roles.into_iter().filter_map(|(role, words_of)| {
            let words: BTreeSet<_> =
                self.changes.iter().flat_map(|it| words_of(&it.1.printed.record)).collect();
            let shown: Vec<_> = words.iter().take(MOST_WORDS).map(|word| quote(word)).collect();
            let more = match words.len() - shown.len() {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            (!words.is_empty()).then(|| format!("{role}: {}{more}", shown.join(", ")))
        });
        Some((format!("{adjective} package, with {names} in {files}"), lines.collect()))
    }

    fn markdown(&self) -> String {
        let title = markdown_code(&from_repository_root(self.path));
        if let Some((headline, lines)) = self.summary(markdown_code) {
            return format!("\n{title}: {headline}\n- {}\n", lines.join("\n- "));
        }
        // No line of the block starts with users' text, so none can close it.
        let mut block = "```diff\n".to_owned();
        for (change, name) in self.changes.iter().take(MOST_SHOWN) {
            let file = name.printed.path.strip_prefix(
                name.package.as_deref().or(name.printed.path.parent()).unwrap_or(self.path),
            );
            let file = file
                .unwrap_or(&name.printed.path)
                .to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/");
            _ = writeln!(
                block,
                "@@ {}:{}: {} @@",
                visible(&file),
                name.printed.position.0,
                description(change)
            );
            for (sign, name) in sides(change) {
                _ = writeln!(block, "{sign} {name}");
            }
        }
        if self.changes.len() > MOST_SHOWN {
            _ = writeln!(block, "@@ and {} more @@", self.changes.len() - MOST_SHOWN);
        }
        block += "```\n";
        if self.changes.len() <= MOST_UNFOLDED {
            return format!("\n{title}\n{block}");
        }
        let totals = totals(self.changes.iter().map(|it| it.0));
        format!("\n{title}\n<details><summary>{totals}</summary>\n\n{block}\n</details>\n")
    }
}

/// "added", or "changed facets, method".
fn description(change: &NameChange) -> String {
    format!("{} {}", kind(change), change.components.join(", ")).trim_end().to_owned()
}

/// The old name and the new one, each with its sign. If the values changed: the names that only
/// one side prints.
fn sides(change: &NameChange) -> Vec<(char, String)> {
    let mut lines = Vec::new();
    for (sign, name, other) in [('-', &change.old, &change.new), ('+', &change.new, &change.old)] {
        match (name, other) {
            (Some(name), Some(other)) if change.components.contains(&"values") => {
                let others: BTreeSet<_> = other.expansions.iter().collect();
                let mut own = name.expansions.iter().filter(|it| !others.contains(it));
                lines.extend(own.by_ref().take(FEW_NAMES).map(|it| (sign, visible(it))));
                lines.extend(
                    Some(own.count())
                        .filter(|&it| it > 0)
                        .map(|it| (sign, format!("and {it} more"))),
                );
            }
            (Some(name), _) => lines.push((sign, visible(&name.printed.record.name))),
            (None, _) => {}
        }
    }
    lines
}

pub fn write_text(out: &mut dyn Write, changes: &[NameChange]) -> io::Result<()> {
    for section in sections(changes) {
        if let Some((headline, lines)) = section.summary(visible) {
            writeln!(out, "{BOLD}{}{BOLD:#}: {headline}", visible(&relative(section.path)))?;
            lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
            continue;
        }
        for (change, name) in section.changes {
            let path = visible(&relative(&name.printed.path));
            writeln!(
                out,
                "{BOLD}{path}{BOLD:#}:{}: {}",
                name.printed.position.0,
                description(change)
            )?;
            for (sign, name) in sides(change) {
                let style = if sign == '+' { ADDED } else { REMOVED };
                writeln!(out, "  {style}{sign} {name}{style:#}")?;
            }
        }
    }
    Ok(())
}

/// Writes a comment for a pull request. `unread` is the number of files that could not be read.
pub fn write_markdown(
    out: &mut dyn Write,
    changes: &[NameChange],
    unread: usize,
) -> io::Result<()> {
    match changes {
        [] => writeln!(out, "**Benchmark names:** none changed.")?,
        _ => writeln!(out, "**Benchmark names:** {}.", totals(changes.iter()))?,
    }
    if unread > 0 {
        writeln!(out, "\nThis leaves out {} that could not be read.", count(unread, "file"))?;
    }
    let (mut room, mut omitted) = (LONGEST_COMMENT, 0);
    for text in sections(changes).map(|section| section.markdown()) {
        if text.len() > room {
            omitted += 1;
        } else {
            room -= text.len();
            out.write_all(text.as_bytes())?;
        }
    }
    if omitted > 0 {
        let packages = count(omitted, "more package");
        writeln!(out, "\nThere is no room here for {packages}. `benchname diff` shows them.")?;
    }
    Ok(())
}
