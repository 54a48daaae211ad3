//! The words that a name may use, and where each is from.

use benchname_grammar::vocabulary::{FACETS, PARAMETERS};
use benchname_grammar::{Language, Role};
use benchname_workspace::editor::NameIndex;
use benchname_workspace::symbols;
use rustc_hash::FxHashMap;

use crate::view::View;

/// Where a word is from, in the order of the menu.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WordSource {
    Package,
    Export,
    Workspace,
    Vocabulary,
}

impl WordSource {
    pub(super) fn describe(self, role: Role, uses: usize) -> String {
        match self {
            _ if role == Role::Language => role.as_str().to_owned(),
            Self::Package => format!("{} in this package", role.as_str()),
            Self::Export => "method of this package's export".to_owned(),
            Self::Workspace => format!("{}, {uses}× in the workspace", role.as_str()),
            Self::Vocabulary => format!("{} in stdlib", role.as_str()),
        }
    }
}

/// A word with its source and its rank there: the higher, the earlier.
type KnownWord = (WordSource, usize, String);

/// The words in a role. The word at `offset` is left out. `parameter` says whose values are wanted.
pub(super) fn words(
    view: View,
    index: &NameIndex,
    role: Role,
    parameter: &str,
    offset: usize,
) -> Vec<KnownWord> {
    let mut words = of_surroundings(view, role);
    for (word, count) in uses_in_package(view, role, parameter, offset) {
        words.push((WordSource::Package, count, word.into()));
    }
    // Another package's methods and sizes are of no use here.
    if role != Role::Method {
        for (word, count) in index.words(role, parameter) {
            if role != Role::Value || !is_numeric(&word) {
                words.push((WordSource::Workspace, count, word));
            }
        }
    }
    for (rank, word) in of_stdlib(view, role, parameter).into_iter().rev().enumerate() {
        words.push((WordSource::Vocabulary, rank, word.to_owned()));
    }
    if role == Role::Parameter {
        let package = view.loaded.package();
        words.retain(|(_, _, word)| !package.is_misnomer(word, view.settings()));
    }
    words
}

/// The file's language, the package's folder, or the methods of its export.
fn of_surroundings(view: View, role: Role) -> Vec<KnownWord> {
    let surroundings = view.loaded.package().surroundings;
    let own = match role {
        Role::Language => Some(view.document().language().as_str()),
        Role::Base => surroundings.folder().and_then(|folder| folder.file_name()?.to_str()),
        Role::Method => {
            let methods = surroundings.library().methods().iter().map(|method| {
                (WordSource::Export, usize::from(!method.is_of_instances), method.name.clone())
            });
            return methods.collect();
        }
        Role::Facet | Role::Parameter | Role::Value => None,
    };
    Vec::from_iter(own.map(|word| (WordSource::Package, 0, word.to_owned())))
}

/// How often the package's well-formed names have each word, apart from the one at `offset`.
fn uses_in_package(
    view: View,
    role: Role,
    parameter: &str,
    offset: usize,
) -> FxHashMap<Box<str>, usize> {
    let mut uses = FxHashMap::default();
    for file in view.package() {
        for name in file.names().iter().filter(|name| name.parsed.faults().is_empty()) {
            for (symbol, range) in symbols(name, &file.settings().libraries) {
                if symbol.role != role || &*symbol.parameter != parameter {
                    continue;
                }
                let is_typed = file.index == view.index && name.locate(range).touches(offset);
                if !is_typed {
                    *uses.entry(symbol.word).or_default() += 1;
                }
            }
        }
    }
    uses
}

/// The words that any package may use, the likeliest first.
fn of_stdlib<'v>(view: View<'v>, role: Role, parameter: &str) -> Vec<&'v str> {
    match role {
        Role::Language => {
            let others = Language::ALL.into_iter().filter(|&other| other != Language::JavaScript);
            others.map(Language::as_str).collect()
        }
        Role::Base => view.settings().libraries.iter().map(String::as_str).collect(),
        Role::Method => Vec::new(),
        Role::Facet => FACETS.to_vec(),
        Role::Parameter => PARAMETERS.iter().map(|&(name, _)| name).collect(),
        Role::Value => {
            let known = PARAMETERS.iter().find(|&&(name, _)| name == parameter);
            known.map(|(_, values)| values.to_vec()).unwrap_or_default()
        }
    }
}

/// Whether a value is a number or a list of numbers, such as `1e6` or `[2,3]`.
fn is_numeric(value: &str) -> bool {
    let mut items = value.split(['[', ']', '(', ')', ',', ' ', 'x']);
    has_digit(value)
        && items.all(|item| item.is_empty() || (has_digit(item) && item.parse::<f64>().is_ok()))
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}
