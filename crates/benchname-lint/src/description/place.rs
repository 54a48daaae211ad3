//! What a file's name and folder say about its benchmarks.

use std::ffi::OsStr;

use benchname_grammar::Language;

use super::kinds::Kind;
use crate::file::File;
use crate::spelling::{folded, only};

/// What the path of a benchmark file says.
pub(crate) struct Place {
    /// The parts of the file's name between the first and the extension, other than `native`. They
    /// are `copy_within` and `length` in `benchmark.copy_within.length.js`.
    pub(crate) parts: Vec<String>,
    /// True for `*.native.js`, and for a C file in `c/native`.
    pub(crate) is_native: bool,
    /// For a C file in another folder called `native`: the folder above that.
    pub(crate) wrong_folder: Option<String>,
    /// For `*.native.js`: the index of the file that has the same name without `.native`.
    pub(crate) twin: Option<usize>,
    /// For `*.ndarray.js`: the index of the file that has the same name without `.ndarray`.
    pub(crate) strided: Option<usize>,
    /// The file's name, split at `.`, `_` and `-`.
    words: Vec<String>,
}

impl Place {
    pub(crate) fn new(file: &File, files: &[File]) -> Self {
        let (name, folder) = (file.name(), file.path.parent());
        let without = |part: &str| {
            let wanted = name.contains(part).then(|| name.replace(part, "."))?;
            files.iter().position(|other| {
                other.path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(&wanted))
                    && other.path.parent() == folder
            })
        };
        let parts = name.rsplit_once('.').into_iter().flat_map(|(stem, _)| stem.split('.').skip(1));
        let is_native = file.is_native();
        let native_folder = folder
            .filter(|folder| folder.ends_with("native") && file.is(Language::C) && !is_native);
        Self {
            parts: parts.filter(|&part| part != "native").map(str::to_owned).collect(),
            is_native,
            wrong_folder: native_folder
                .and_then(|folder| folder.parent()?.file_name().and_then(OsStr::to_str))
                .map(str::to_owned),
            twin: without(".native."),
            strided: without(".ndarray."),
            words: name.split(['.', '_', '-']).map(str::to_owned).collect(),
        }
    }

    /// True if a part of the file's name spells `member`, as `copy_within` does `copyWithin`.
    pub(crate) fn names(&self, member: &str) -> bool {
        self.parts.iter().any(|part| folded(part) == folded(member))
    }

    /// The one value of `kind` that the file is named for. For a parameter of one matrix, BLAS
    /// abbreviates it: `ra` is `order(A)=row-major`, and `ntb` is `trans(B)=false`.
    pub(crate) fn value(&self, parameter: &str, kind: Kind) -> Option<&'static str> {
        let abbreviations: &[_] = match kind {
            Kind::Order => &[("r", "row-major"), ("c", "column-major")],
            Kind::Transposed => &[("t", "true"), ("nt", "false")],
            Kind::DataType => &[],
            _ => return None,
        };
        let matrix = parameter.strip_suffix(')').and_then(|rest| rest.split_once('('));
        let abbreviated = abbreviations.iter().filter(|(prefix, _)| {
            matrix.is_some_and(|(_, matrix)| {
                self.words.contains(&format!("{prefix}{}", matrix.to_lowercase()))
            })
        });
        let spelled = kind.values().iter().copied().filter(|value| {
            let is_spelled_by = |words: &[String]| {
                words
                    .iter()
                    .flat_map(|word| word.bytes())
                    .eq(value.bytes().filter(|&byte| byte != b'-'))
            };
            kind != Kind::Transposed
                && self.words.windows(1).chain(self.words.windows(2)).any(is_spelled_by)
        });
        only(abbreviated.map(|&(_, value)| value)).or_else(|| only(spelled))
    }
}
