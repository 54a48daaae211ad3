//! The words that may follow in a name.

use std::cmp::Reverse;

use benchname_grammar::{Component, HOLE, Language, Parsed, Role, Span, parse};
use benchname_lint::vocabulary::{FACETS, PARAMETERS};
use benchname_workspace::{Index, symbols};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::View;

/// More than anybody scrolls through. Typing on asks again.
const MOST: usize = 200;

/// Stands for the word at the cursor while the name is parsed.
const STAND_IN: &str = "\u{E000}";

/// What may be written at a cursor.
pub struct Completions {
    /// The start of a word that is there already, and that a candidate replaces.
    pub span: Span,
    /// The best first.
    pub candidates: Vec<Candidate>,
    /// Whether there are more.
    pub is_cut: bool,
}

/// One word.
pub struct Candidate {
    /// The word.
    pub word: String,
    /// Its role.
    pub role: Role,
    /// How it is written in the source, with the delimiter that must follow.
    pub text: String,
    /// Where it is from.
    pub detail: String,
}

/// Where a word is from, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Package,
    Export,
    Workspace,
    Vocabulary,
}

/// What is wanted at the cursor.
struct Slot<'p> {
    roles: &'static [Role],
    /// For a value, the name of its parameter.
    parameter: &'p str,
}

/// Completes the name at `offset`.
pub fn complete(view: View, offset: usize, index: &Index) -> Option<Completions> {
    let probe = view.document().probe(offset)?;
    let is_delimiter = |c| [':', ',', '='].contains(&c);
    let typed = probe.before.rsplit(is_delimiter).next()?.trim_start();
    let rest = probe.after.split(is_delimiter).next()?;
    let written = probe.encode(typed).filter(|it| view.document().text()[..offset].ends_with(it));
    let span = Span::new(offset - written.filter(|_| !typed.contains(HOLE))?.len(), offset);

    let head = &probe.before[..probe.before.len() - typed.len()];
    let name = parse(&format!("{head}{STAND_IN}{}", &probe.after[rest.len()..]));
    let slot = slot(&name, head.len(), view.document().language())?;
    let mut ranked = Vec::new();
    for &role in slot.roles {
        let taken: FxHashSet<_> = name
            .words(role)
            .map(|it| it.0)
            .filter(|_| matches!(role, Role::Facet | Role::Parameter))
            .collect();
        let mut found = words(view, index, role, slot.parameter, offset);
        // The index has the word that is being typed too.
        found.retain(|it| {
            !(it.0 == Source::Workspace && it.1 == 1 && it.2 == format!("{typed}{rest}"))
        });
        found.retain(|it| !taken.contains(it.2.as_str()));
        ranked.extend(
            found.into_iter().map(|(source, uses, word)| (source, Reverse(uses), role, word)),
        );
    }
    ranked.sort();
    let mut seen = FxHashSet::default();
    ranked.retain(|it| seen.insert((it.2, it.3.clone())));
    let is_cut = ranked.len() > MOST;
    if is_cut {
        let typed = typed.to_lowercase();
        ranked.retain(|it| it.3.to_lowercase().contains(&typed));
    }

    let candidates =
        ranked.into_iter().take(MOST).filter_map(|(source, Reverse(uses), role, word)| {
            let delimiter = match role {
                Role::Language => "::",
                Role::Parameter => "=",
                _ => "",
            };
            let is_there = probe.after[rest.len()..].starts_with(delimiter)
                || !(rest.is_empty() || rest.starts_with(HOLE));
            let text = probe.encode(&format!("{word}{}", if is_there { "" } else { delimiter }))?;
            let detail = match source {
                _ if role == Role::Language => role.as_str().to_owned(),
                Source::Package => format!("{} in this package", role.as_str()),
                Source::Export => "method of this package's export".to_owned(),
                Source::Workspace => format!("{}, {uses}× in the workspace", role.as_str()),
                Source::Vocabulary => format!("{} in stdlib", role.as_str()),
            };
            Some(Candidate { word, role, text, detail })
        });
    Some(Completions { span, candidates: candidates.collect(), is_cut })
}

fn slot(name: &Parsed, at: usize, language: Language) -> Option<Slot<'_>> {
    let index = name.sections().iter().position(|section| section.body.contains(at))?;
    let section = &name.sections()[index];
    let item = section.items.iter().find(|item| item.span.contains(at))?;
    if item.value.is_some_and(|value| value.contains(at)) {
        let is_whole = item.value.is_some_and(|value| value.start == at);
        return is_whole
            .then(|| Slot { roles: &[Role::Value], parameter: &name.text()[item.word] });
    }
    let mut earlier = name.sections()[..index].iter();
    let roles: &[Role] = match section.component {
        _ if index == 0 && language == Language::JavaScript => return None,
        _ if index == 0 => &[Role::Language],
        Component::Language | Component::Base => &[Role::Base],
        Component::Facets => &[Role::Facet],
        Component::Method if earlier.all(|it| it.component <= Component::Facets) => {
            &[Role::Method, Role::Parameter]
        }
        Component::Method | Component::Parameters => &[Role::Parameter],
    };
    Some(Slot { roles, parameter: "" })
}

/// The words in a role, each with its source and a number that ranks it there.
fn words(
    view: View,
    index: &Index,
    role: Role,
    parameter: &str,
    offset: usize,
) -> Vec<(Source, usize, String)> {
    let in_order = |source, words: Vec<&str>| -> Vec<_> {
        words
            .into_iter()
            .rev()
            .enumerate()
            .map(|(rank, word)| (source, rank, word.to_owned()))
            .collect()
    };
    let package = view.loaded.package();
    let (own, known) = match role {
        Role::Language => {
            let others = Language::ALL.into_iter().filter(|&it| it != Language::JavaScript);
            (
                in_order(Source::Package, vec![view.document().language().as_str()]),
                others.map(Language::as_str).collect(),
            )
        }
        Role::Base => {
            let folder = package.surroundings.folder().and_then(|it| it.file_name()?.to_str());
            (
                in_order(Source::Package, Vec::from_iter(folder)),
                view.settings().libraries.iter().map(String::as_str).collect(),
            )
        }
        Role::Method => {
            let methods = package.surroundings.methods(None).into_iter();
            (
                methods
                    .map(|it| (Source::Export, usize::from(!it.is_of_instances), it.name))
                    .collect(),
                Vec::new(),
            )
        }
        Role::Facet => (Vec::new(), FACETS.to_vec()),
        Role::Parameter => (Vec::new(), PARAMETERS.iter().map(|it| it.0).collect()),
        Role::Value => {
            let values = PARAMETERS.iter().filter(|it| it.0 == parameter).flat_map(|it| it.1);
            (Vec::new(), values.copied().collect())
        }
    };

    let mut uses: FxHashMap<Box<str>, usize> = FxHashMap::default();
    for file in view.package() {
        for name in file.names().iter().filter(|it| it.parsed.faults().is_empty()) {
            for (symbol, range) in symbols(name, &file.settings().libraries) {
                let is_typed = || file.index == view.index && name.locate(range).touches(offset);
                if symbol.role == role && &*symbol.parameter == parameter && !is_typed() {
                    *uses.entry(symbol.word).or_default() += 1;
                }
            }
        }
    }
    // Another package's methods are of no use here.
    let elsewhere = if role == Role::Method { Vec::new() } else { index.words(role, parameter) };
    let mut words = own;
    words.extend(uses.into_iter().map(|(word, count)| (Source::Package, count, word.into())));
    words.extend(elsewhere.into_iter().map(|(word, count)| (Source::Workspace, count, word)));
    words.extend(in_order(Source::Vocabulary, known));
    words.retain(|it| role != Role::Parameter || !package.is_misnomer(&it.2, view.settings()));
    words
}
