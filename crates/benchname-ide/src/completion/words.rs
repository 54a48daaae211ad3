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

/// Whether a value is a number or a list of numbers, such as `1e6` or `[2,3]`.
fn is_numeric(value: &str) -> bool {
    let is_number =
        |it: &str| it.contains(|c: char| c.is_ascii_digit()) && it.parse::<f64>().is_ok();
    value.split(['[', ']', '(', ')', ',', ' ', 'x']).all(|it| it.is_empty() || is_number(it))
        && value.contains(|c: char| c.is_ascii_digit())
}

/// The words in a role, each with its source and its rank there: the higher, the earlier. The word
/// at `offset` is left out. `parameter` says whose values are wanted.
pub(super) fn words(
    view: View,
    index: &NameIndex,
    role: Role,
    parameter: &str,
    offset: usize,
) -> Vec<(WordSource, usize, String)> {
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
                in_order(WordSource::Package, vec![view.document().language().as_str()]),
                others.map(Language::as_str).collect(),
            )
        }
        Role::Base => {
            let folder = package.surroundings.folder().and_then(|it| it.file_name()?.to_str());
            (
                in_order(WordSource::Package, Vec::from_iter(folder)),
                view.settings().libraries.iter().map(String::as_str).collect(),
            )
        }
        Role::Method => {
            let methods = package.surroundings.library().methods().iter().cloned();
            (
                methods
                    .map(|it| (WordSource::Export, usize::from(!it.is_of_instances), it.name))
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
    // Another package's methods and sizes are of no use here.
    let mut elsewhere =
        if role == Role::Method { Vec::new() } else { index.words(role, parameter) };
    elsewhere.retain(|it| role != Role::Value || !is_numeric(&it.0));
    let mut words = own;
    words.extend(uses.into_iter().map(|(word, count)| (WordSource::Package, count, word.into())));
    words.extend(elsewhere.into_iter().map(|(word, count)| (WordSource::Workspace, count, word)));
    words.extend(in_order(WordSource::Vocabulary, known));
    words.retain(|it| role != Role::Parameter || !package.is_misnomer(&it.2, view.settings()));
    words
}
