//! Finds Boost, Cephes and OpenBLAS, where stdlib's `make install-deps` puts them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::toolchain::variable;

/// The last Boost that is known to build with the `-std=c++11` of stdlib's Makefiles.
const LAST_BOOST_FOR_CPP11: u32 = 108_300;

/// The folder that holds `boost/`: stdlib's download, or else the system's.
pub(crate) fn boost(folder: &Path) -> Option<PathBuf> {
    let system = ["/usr/include", "/usr/local/include", "/opt/homebrew/include"].map(PathBuf::from);
    let mut candidates = downloads(folder, "").chain(system);
    candidates.find(|candidate| candidate.join("boost/version.hpp").is_file())
}

pub(crate) fn boost_needs_newer_cpp(boost: &Path) -> bool {
    let header = fs::read_to_string(boost.join("boost/version.hpp")).unwrap_or_default();
    let version = header.lines().find_map(|line| line.strip_prefix("#define BOOST_VERSION "));
    version
        .and_then(|text| text.trim().parse().ok())
        .is_none_or(|version: u32| version > LAST_BOOST_FOR_CPP11)
}

/// The folder of the BLAS library that `BLAS` names, if it is not the system's.
pub(crate) fn blas(folder: &Path) -> Option<PathBuf> {
    let library = variable("BLAS")?;
    match variable("BLAS_DIR") {
        Some(path) => std::path::absolute(path).ok(),
        None => downloads(folder, &library).next(),
    }
}

/// The folder of Cephes, and its C files.
pub(crate) fn cephes(folder: &Path) -> Option<(PathBuf, Vec<PathBuf>)> {
    downloads(folder, "cephes").find_map(|download| {
        let sources =
            listed_cephes_sources(&download).unwrap_or_else(|| library_sources(&download));
        (!sources.is_empty()).then_some((download, sources))
    })
}

/// The entries of each `deps/build` above `folder` whose names contain `word`.
fn downloads(folder: &Path, word: &str) -> impl Iterator<Item = PathBuf> {
    let entries = folder.ancestors().flat_map(|root| sorted_entries(&root.join("deps/build")));
    entries
        .filter(move |path| path.file_name().unwrap_or_default().to_string_lossy().contains(word))
}

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Not all files of Cephes link together, so stdlib has a list for each of its distributions.
fn listed_cephes_sources(download: &Path) -> Option<Vec<PathBuf>> {
    // In the copy of a revision, the download is a link into the working tree.
    let root = download.ancestors().nth(3)?;
    sorted_entries(&root.join("tools/make/lib/install")).iter().find_map(|recipe| {
        let text = fs::read_to_string(recipe).ok()?;
        let words = text.split_once("deps_cephes_src :=")?.1.split_whitespace();
        let names = words.filter(|&word| word != "\\").take_while(|word| word.ends_with(".c"));
        let sources: Vec<PathBuf> = names.map(|name| download.join("cephes").join(name)).collect();
        sources.iter().all(|source| source.is_file()).then_some(sources)
    })
}

/// The C files below `folder` that are no programs, one for each file name.
fn library_sources(folder: &Path) -> Vec<PathBuf> {
    let (mut pending, mut sources) = (vec![folder.to_owned()], BTreeMap::new());
    while let Some(path) = pending.pop() {
        pending.extend(sorted_entries(&path));
        if path.extension().is_some_and(|extension| extension == "c") && !has_main(&path) {
            sources.insert(path.file_name().map(ToOwned::to_owned), path);
        }
    }
    sources.into_values().collect()
}

fn has_main(source: &Path) -> bool {
    let text = String::from_utf8_lossy(&fs::read(source).unwrap_or_default()).replace(' ', "");
    text.lines()
        .any(|line| ["main(", "intmain(", "voidmain("].iter().any(|start| line.starts_with(start)))
}
