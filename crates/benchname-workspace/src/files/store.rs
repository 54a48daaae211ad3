//! Where files come from: the disk, git's index, or a git revision.

use std::io;
use std::path::{Path, PathBuf};

use super::error::FileError;
use super::paths::{is_hidden, language_of_path};

/// The file that makes a folder a package.
pub const MANIFEST: &str = "package.json";

/// How far down a listing goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Everything,
    /// Not into folders that are packages of their own.
    Package,
    /// Into no folder at all.
    Folder,
}

impl Depth {
    /// Whether a listing goes into `folder`, which is below where it started.
    pub(crate) fn enters(self, store: &dyn Store, folder: &Path) -> bool {
        match self {
            Self::Everything => true,
            Self::Package => !store.has(&folder.join(MANIFEST)),
            Self::Folder => false,
        }
    }
}

/// All paths are absolute, and without `.` and `..`.
pub(crate) trait Store: Send + Sync {
    /// The text of a regular file that is within the size limit.
    fn read(&self, path: &Path) -> io::Result<String>;

    /// Whether there is a file at `path`.
    fn has(&self, path: &Path) -> bool;

    /// Whether `path` is a folder. It is an error if there is nothing at `path`.
    fn is_folder(&self, path: &Path) -> io::Result<bool>;

    /// The files of the seven languages below `folder`, in any order.
    fn sources(&self, folder: &Path, depth: Depth) -> Vec<Result<PathBuf, FileError>>;
}

/// Whether a listing of `folder` gets to `file`. Listings skip what is hidden.
pub(crate) fn is_listed(store: &dyn Store, file: &Path, folder: &Path, depth: Depth) -> bool {
    let mut between = file.ancestors().take_while(|&it| it != folder);
    between.all(|it| !is_hidden(it) && (it == file || depth.enters(store, it)))
}

/// Whether `link` is a second name for a source in the same folder. Listings skip such a link,
/// since each of its names would be reported as a duplicate.
pub(crate) fn is_alias(link: &Path, target: &Path) -> bool {
    link.parent() == target.parent() && language_of_path(target).is_some()
}

pub(crate) fn decode(bytes: Vec<u8>) -> io::Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        io::Error::other(format!("the file is not UTF-8 text (see line {line})"))
    })
}
