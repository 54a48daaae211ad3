//! The words of a project, with the commands and settings that would settle their variants.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use benchname_grammar::Role;
use benchname_results::{csv_safe, visible};
use benchname_workspace::commands::{Count, Vocabulary, WordUsage, WordVariants};

use super::paths::relative;
use super::{BOLD, count, json_line};

pub struct WordsOutput<'w> {
    pub vocabulary: &'w Vocabulary,
    /// The paths that the user gave. The suggested commands have them too.
    pub paths: &'w [PathBuf],
}

/// A word as JSON and CSV have it.
#[derive(serde::Serialize)]
struct WordRecord<'w> {
    role: &'static str,
    word: &'w str,
    names: usize,
    packages: usize,
    variants: Vec<RelatedWord<'w>>,
    both_orders: Vec<BothOrders<'w>>,
    guesses: Vec<RelatedWord<'w>>,
    path: String,
    line: usize,
}

#[derive(serde::Serialize)]
struct RelatedWord<'w> {
    role: &'static str,
    word: &'w str,
}

/// Another parameter, and how many names have the row's parameter before it and after it.
#[derive(serde::Serialize)]
struct BothOrders<'w> {
    word: &'w str,
    before: usize,
    after: usize,
}

impl WordsOutput<'_> {
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Vocabulary { words, groups, guesses, .. } = self.vocabulary;
        if !groups.is_empty() {
            writeln!(out, "{BOLD}Variants of one word{BOLD:#}\n")?;
        }
        for group in groups {
            write_group(out, group)?;
            self.remedies(group).iter().try_for_each(|it| writeln!(out, "    {}", visible(it)))?;
            writeln!(out)?;
        }
        if !guesses.is_empty() {
            writeln!(out, "{BOLD}Guesses, which may mean different things{BOLD:#}\n")?;
        }
        for group in guesses {
            write_group(out, group)?;
            writeln!(out)?;
        }
        self.write_orders(out)?;
        if !words.is_empty() {
            writeln!(out, "{BOLD}All words{BOLD:#}\n")?;
        }
        words.iter().try_for_each(|word| write_word(out, word))
    }

    fn write_orders(&self, out: &mut dyn Write) -> io::Result<()> {
        let Vocabulary { order_conflicts, parameter_order, .. } = self.vocabulary;
        if order_conflicts.is_empty() {
            return Ok(());
        }
        writeln!(out, "{BOLD}Parameters in both orders{BOLD:#}\n")?;
        for conflict in order_conflicts {
            let [a, b] = &conflict.parameters;
            write_line(out, "order", &format!("{a},{b}"), conflict.usual)?;
            write_line(out, "order", &format!("{b},{a}"), conflict.reversed)?;
            writeln!(out)?;
        }
        let order: Vec<_> = parameter_order.iter().map(|it| toml_string(it)).collect();
        let setting = format!("parameters.order = [{}]", order.join(", "));
        for line in self.setting(&setting, "inconsistent-parameter-order --fix") {
            writeln!(out, "    {}", visible(&line))?;
        }
        writeln!(out)
    }

    /// The steps that give every word of `group` the spelling and the role of the most used one.
    fn remedies(&self, group: &WordVariants) -> Vec<String> {
        let preferred = group.preferred();
        let renames = group.other_spellings().map(|word| {
            self.command(&format!("rename {}", word.role.as_str()), &[&word.text, &preferred.text])
        });
        let mut steps: Vec<_> = renames.map(|command| format!("run: {command}")).collect();
        if group.has_two_roles() {
            let (key, role) = (toml_key(&preferred.text), preferred.role.as_str());
            let setting = format!("roles.{key} = \"{role}\"");
            steps.extend(self.setting(&setting, "inconsistent-role --fix --unsafe-fixes"));
        }
        steps
    }

    /// A line for `benchname.toml`, and the command that applies it.
    fn setting(&self, setting: &str, rule_and_flags: &str) -> [String; 2] {
        let command = self.command(&format!("check --select {rule_and_flags}"), &[]);
        [format!("set: {setting}"), format!("run: {command}")]
    }

    /// A command for a POSIX shell, with `words` and the paths as its last arguments.
    fn command(&self, start: &str, words: &[&str]) -> String {
        let paths = self.paths.iter().filter(|_| self.paths != [Path::new(".")]);
        let arguments =
            words.iter().map(|&it| it.into()).chain(paths.map(|it| it.to_string_lossy()));
        let mut arguments: Vec<_> = arguments.collect();
        if arguments.iter().any(|it| it.starts_with('-')) {
            arguments.insert(0, "--".into());
        }
        let quoter = shlex::Quoter::new().allow_nul(true);
        let quoted = arguments.iter().flat_map(|it| quoter.quote(it));
        quoted.fold(format!("benchname {start}"), |command, it| command + " " + &it)
    }

    /// The words of the groups, and then the others.
    fn rows(&self) -> Vec<WordRecord<'_>> {
        let Vocabulary { words, groups, guesses, order_conflicts, .. } = self.vocabulary;
        let mut orders: HashMap<_, Vec<_>> = HashMap::new();
        for conflict in order_conflicts {
            let ([a, b], usual, reversed) =
                (&conflict.parameters, conflict.usual.names, conflict.reversed.names);
            for (own, word, before, after) in [(a, b, usual, reversed), (b, a, reversed, usual)] {
                let list = orders.entry((Role::Parameter, own)).or_default();
                list.push(BothOrders { word, before, after });
            }
        }
        let mut seen = std::collections::HashSet::new();
        let all = groups.iter().flat_map(|group| &group.0).chain(words);
        let rows = all.filter(|word| seen.insert((word.role, &word.text))).map(|word| WordRecord {
            role: word.role.as_str(),
            word: &word.text,
            names: word.count.names,
            packages: word.count.packages,
            variants: others(groups, word),
            both_orders: orders.remove(&(word.role, &word.text)).unwrap_or_default(),
            guesses: others(guesses, word),
            path: relative(&word.place.0),
            line: word.place.1,
        });
        rows.collect()
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.rows().iter().try_for_each(|row| json_line(out, row))
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(["role", "word", "names", "packages", "variants", "both_orders"])?;
        for row in self.rows() {
            let variants = row.variants.iter().map(|it| format!("{}:{}", it.role, it.word));
            let cells = [
                row.role.to_owned(),
                row.word.to_owned(),
                row.names.to_string(),
                row.packages.to_string(),
                variants.collect::<Vec<_>>().join(","),
                row.both_orders.iter().map(|it| it.word).collect::<Vec<_>>().join(","),
            ];
            table.write_record(cells.iter().map(|cell| csv_safe(&visible(cell)).into_owned()))?;
        }
        out.write_all(&table.into_inner().map_err(|it| it.into_error())?)
    }
}

/// Each word of `group`, with a place that has it.
fn write_group(out: &mut dyn Write, group: &WordVariants) -> io::Result<()> {
    group.0.iter().try_for_each(|word| {
        write_word(out, word)?;
        writeln!(out, "{:13}first at {}:{}", "", visible(&relative(&word.place.0)), word.place.1)
    })
}

/// The other words of the group that has `word`.
fn others<'w>(groups: &'w [WordVariants], word: &WordUsage) -> Vec<RelatedWord<'w>> {
    let group = groups.iter().filter(|group| group.0.contains(word)).flat_map(|group| &group.0);
    group
        .filter(|&other| other != word)
        .map(|other| RelatedWord { role: other.role.as_str(), word: &other.text })
        .collect()
}

fn write_word(out: &mut dyn Write, word: &WordUsage) -> io::Result<()> {
    write_line(out, word.role.as_str(), &word.text, word.count)
}

fn write_line(out: &mut dyn Write, kind: &str, text: &str, used: Count) -> io::Result<()> {
    let (names, packages) = (count(used.names, "name"), count(used.packages, "package"));
    writeln!(out, "  {kind:9}  {:24}  {names} in {packages}", visible(text))
}

fn toml_string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn toml_key(text: &str) -> String {
    let is_bare = text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    if is_bare { text.to_owned() } else { toml_string(text) }
}
