//! Where files come from: the disk, or a revision in git.

use std::io;
use std::path::{Path, PathBuf};

use crate::Trouble;

pub(crate) const MANIFEST: &str = "package.json";

/// How far down a listing goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Everything,
    /// Not into folders that are packages of their own.
    Package,
}

/// All paths are absolute, and without `.` and `..`.
pub(crate) trait Store: Send + Sync {
    /// The text of a regular file that is within the size limit.
    fn read(&self, path: &Path) -> io::Result<String>;

    fn has(&self, path: &Path) -> bool;

    /// The files of the seven languages below `folder`.
    fn sources(&self, folder: &Path, depth: Depth) -> Vec<Result<PathBuf, Trouble>>;
}

pub(crate) fn decode(bytes: Vec<u8>) -> io::Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        io::Error::other(format!("the file is not UTF-8 text (see line {line})"))
    })
}
