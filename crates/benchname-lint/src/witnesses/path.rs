//! What a file's name and folder say about its benchmarks.

use benchname_grammar::package::squash;
use benchname_grammar::vocabulary::NATIVE;
use benchname_grammar::{BenchmarkPath, Language};

use crate::package::{Package, SearchArea};
use crate::words::ValueKind;
use crate::words::spelling::only;

/// What the path of a benchmark file says.
pub(crate) struct PathFacts {
    /// The parts of the file's name between the first and the extension, other than `native`. They
    /// are `copy_within` and `length` in `benchmark.copy_within.length.js`.
    pub(crate) parts: Vec<String>,
    /// True for `*.native.js`, and for a C file in `c/native`.
    pub(crate) is_native: bool,
    /// For a C file in another folder called `native`: the folder above that.
    pub(crate) wrong_folder: Option<String>,
    /// For `*.native.js`: the file that has the same name without `.native`.
    pub(crate) twin: Option<usize>,
    /// For `*.ndarray.js`: the file that has the same name without `.ndarray`.
    pub(crate) strided: Option<usize>,
    /// The file whose [`Self::strided`] this one is.
    pub(crate) ndarray: Option<usize>,
    /// The files whose names this file's are held to: the twin, or else JavaScript's.
    pub(crate) models: Vec<SearchArea>,
    /// The files whose names are held to this file's.
    pub(crate) followers: Vec<SearchArea>,
    /// The file's name, split at `.`, `_` and `-`.
    words: Vec<String>,
}

impl PathFacts {
    pub(crate) fn new(package: &Package, index: usize) -> Self {
        let file = package.file(index);
        let (name, is_native) = (file.name(), file.is_native());
        let beside = |name: String| package.file_beside(index, &name).filter(|&at| at != index);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let (plain, suffix) = stem.split_at(stem.strip_suffix(".native").unwrap_or(stem).len());
        let twin = beside(format!("{plain}.{extension}"));
        let (mut models, mut followers) = (Vec::new(), Vec::new());
        if file.is(Language::JavaScript) {
            models.extend(twin.map(SearchArea::File));
            followers.extend(beside(format!("{stem}.{NATIVE}.{extension}")).map(SearchArea::File));
            followers
                .extend(package.has_both_kinds_of_file().then_some(SearchArea::OtherLanguages));
        } else if package.has_both_kinds_of_file() {
            models.push(SearchArea::JavaScript);
        }
        let mut wrong_folder = None;
        if let Some(folder) = file.path.parent().filter(|folder| folder.ends_with(NATIVE))
            && file.is(Language::C)
            && !is_native
        {
            let above = folder.parent().and_then(|above| above.file_name());
            wrong_folder = above.map(|name| name.to_string_lossy().into_owned());
        }
        let path = BenchmarkPath::new(&name);
        let parts = path.qualifiers().filter(|&part| part != NATIVE).map(str::to_owned);
        Self {
            parts: parts.collect(),
            strided: beside(name.replace(".ndarray.", ".")),
            ndarray: beside(format!("{plain}.ndarray{suffix}.{extension}")),
            words: name.split(['.', '_', '-']).map(str::to_owned).collect(),
            is_native,
            wrong_folder,
            twin,
            models,
            followers,
        }
    }

    /// True if a part of the file's name spells `member`, as `copy_within` does `copyWithin`.
    pub(crate) fn names(&self, member: &str) -> bool {
        self.parts.iter().any(|part| squash(part) == squash(member))
    }

    /// The one value of `kind` that the file is named for.
    pub(crate) fn value(&self, parameter: &str, kind: ValueKind) -> Option<&'static str> {
        let abbreviations: &[_] = match kind {
            ValueKind::Order => &[("r", "row-major"), ("c", "column-major")],
            ValueKind::Transposed => &[("t", "true"), ("nt", "false")],
            ValueKind::DataType => &[],
            _ => return None,
        };
        // BLAS writes `ra` for `order(A)=row-major`, and `ntb` for `trans(B)=false`.
        if let Some((_, matrix)) = parameter.trim_end_matches(')').split_once('(') {
            let has = |prefix| self.words.contains(&format!("{prefix}{}", matrix.to_lowercase()));
            let found = abbreviations.iter().filter(|(prefix, _)| has(prefix));
            if let Some(value) = only(found.map(|&(_, value)| value)) {
                return Some(value);
            }
        }
        if kind == ValueKind::Transposed {
            return None;
        }
        only(kind.values().iter().copied().filter(|value| self.spells(value)))
    }

    /// True if one word of the file's name spells `value`, or two in a row do.
    fn spells(&self, value: &str) -> bool {
        self.words.windows(1).chain(self.words.windows(2)).any(|words| {
            words.iter().flat_map(|word| word.bytes()).eq(value.bytes().filter(|&c| c != b'-'))
        })
    }
}
