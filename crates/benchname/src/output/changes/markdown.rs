//! A comment for a pull request. A change to many names is shown once, and the other changes by
//! package.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use benchname_results::{markdown_code, visible};
use benchname_workspace::commands::{NameChange, NameChangeKind};
use benchname_workspace::with_slashes;

use super::repeated::{self, Repeated};
use super::{
    FEW_NAMES, MOST_NEW_NAMES, PackageChanges, description, diff_lines, list, sections, totals,
};
use crate::output::count;
use crate::output::paths::from_repository_root;

/// GitHub refuses a comment of more than 65,536 characters.
const LONGEST_COMMENT: usize = 60_000;

/// The changes of a package are folded if there are more than this, unless the package is new.
const MOST_UNFOLDED: usize = 10;

/// How much a comment shows.
struct Detail {
    /// The most packages that are listed for a repeated change.
    packages: usize,
    /// The most changes that are shown for one package.
    changes: usize,
    /// A new package with more names than this is summarized.
    new_names: usize,
}

/// The first level at which everything fits is used.
const LEVELS: [Detail; 4] = [
    Detail { packages: usize::MAX, changes: 100, new_names: MOST_NEW_NAMES },
    Detail { packages: 200, changes: 100, new_names: MOST_NEW_NAMES },
    Detail { packages: 50, changes: MOST_NEW_NAMES, new_names: MOST_NEW_NAMES },
    Detail { packages: 10, changes: FEW_NAMES, new_names: FEW_NAMES },
];

/// `unread` is the number of files that could not be read.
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
    let (repeated, others) = repeated::split(changes);
    let others = sections(others);
    let mut blocks = Vec::new();
    for detail in &LEVELS {
        blocks = repeated.iter().map(|group| repeated_block(group, detail)).collect();
        blocks.extend(others.iter().map(|section| package_block(section, detail)));
        if blocks.iter().map(String::len).sum::<usize>() <= LONGEST_COMMENT {
            break;
        }
    }
    let (mut room, mut omitted) = (LONGEST_COMMENT, 0);
    for block in blocks {
        if block.len() > room {
            omitted += 1;
        } else {
            room -= block.len();
            out.write_all(block.as_bytes())?;
        }
    }
    if omitted > 0 {
        let sections = count(omitted, "more section");
        writeln!(out, "\nThere is no room here for {sections}. `benchname diff` shows them all.")?;
    }
    Ok(())
}

/// A sentence, the simplest name as an example, and the packages, folded if there are several.
fn repeated_block(group: &Repeated, detail: &Detail) -> String {
    let example = group.changes().min_by_key(|change| change.differences.len());
    let example = code_block(example.into_iter().flat_map(diff_lines));
    let start = format!("\n**{}** in {}", group.sentence(), count(group.changes().count(), "name"));
    let paths: Vec<_> =
        group.packages.iter().map(|package| from_repository_root(package.path)).collect();
    if let [path] = &paths[..] {
        return format!("{start} of {}, such as:\n{example}", markdown_code(path));
    }
    let folder = common_folder(&paths);
    let names: Vec<_> = paths.iter().map(|path| &path[folder.len()..]).collect();
    let place = match folder {
        "" => String::new(),
        _ => format!("In {}: ", markdown_code(folder)),
    };
    let packages = place + &list(&names, detail.packages, markdown_code) + "\n";
    format!("{start}, such as:\n{example}{}", folded(&count(paths.len(), "package"), &packages))
}

/// The longest prefix of all `paths` that ends with `/`.
fn common_folder(paths: &[String]) -> &str {
    let first = &paths[0];
    let mut folders = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
    folders.find(|folder| paths.iter().all(|path| path.starts_with(folder))).unwrap_or("")
}

fn package_block(section: &PackageChanges, detail: &Detail) -> String {
    let title = markdown_code(&from_repository_root(section.path));
    if let Some((headline, lines)) = section.summary(detail.new_names, markdown_code) {
        return format!("\n{title}: {headline}\n- {}\n", lines.join("\n- "));
    }
    let file_of = |change: &NameChange| file_in(section.path, &change.latest().printed.path);
    let mut lines = Vec::new();
    if let Some(headline) = section.headline().filter(|_| section.is_wholly(NameChangeKind::Added))
    {
        for changes in section.changes.chunk_by(|a, b| file_of(a) == file_of(b)) {
            lines.push(format!("@@ {} @@", file_of(changes[0])));
            lines.extend(changes.iter().copied().flat_map(diff_lines));
        }
        return format!("\n{title}: {headline}\n{}", code_block(lines));
    }
    for change in section.changes.iter().take(detail.changes) {
        let line = change.latest().printed.position.0;
        lines.push(format!("@@ {}:{line}: {} @@", file_of(change), description(change)));
        lines.extend(diff_lines(change));
    }
    if section.changes.len() > detail.changes {
        lines.push(format!("@@ and {} more @@", section.changes.len() - detail.changes));
    }
    let mut block = code_block(lines);
    if section.changes.len() > MOST_UNFOLDED {
        block = folded(&totals(section.changes.iter().copied()), &block);
    }
    format!("\n{title}\n{block}")
}

/// The path of `file` within `package`, or its name if it is a package by itself.
fn file_in(package: &Path, file: &Path) -> String {
    let folder = if package == file { file.parent().unwrap_or(file) } else { package };
    let path = file.strip_prefix(folder).unwrap_or(file);
    visible(&with_slashes(path))
}

/// No line may start with users' text, which could close the block.
fn code_block(lines: impl IntoIterator<Item = String>) -> String {
    let mut block = "```diff\n".to_owned();
    lines.into_iter().for_each(|line| _ = writeln!(block, "{line}"));
    block + "```\n"
}

fn folded(summary: &str, body: &str) -> String {
    format!("<details><summary>{summary}</summary>\n\n{body}\n</details>\n")
}
