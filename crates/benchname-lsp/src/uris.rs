//! From the client's URIs to paths and languages.

use std::path::{Path, PathBuf};

use benchname_grammar::Language;
use benchname_workspace::editor::DocumentKey;
use benchname_workspace::{absolute, language_of_path};
use tower_lsp::lsp_types::Url;

pub(crate) fn path_of(uri: &Url) -> Option<PathBuf> {
    let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file")?;
    Some(absolute(&path))
}

/// A document with no file gets a relative path of one component.
pub(crate) fn key_of(uri: &Url) -> DocumentKey {
    path_of(uri).unwrap_or_else(|| uri.as_str().replace('|', "||").replace(['/', '\\'], "|").into())
}

/// The language of a document: by its extension, or else by the client's language id.
pub(crate) fn language_of(uri: &Url, id: &str) -> Option<Language> {
    language_of_path(Path::new(uri.path())).or_else(|| match id {
        "ess-r" => Some(Language::R),
        "javascriptreact" | "js2" => Some(Language::JavaScript),
        _ if id.to_ascii_lowercase().starts_with("fortran") => Some(Language::Fortran),
        _ => Language::from_alias(id),
    })
}
