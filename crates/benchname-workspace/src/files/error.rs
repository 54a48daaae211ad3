//! An error in one file or folder. The other files are still processed.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use super::paths::with_slashes;

/// A file or folder that could not be read, understood or written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileError {
    /// The file or folder.
    pub path: PathBuf,
    /// The line and the column, from 1.
    pub position: Option<(usize, usize)>,
    /// The cause.
    pub message: String,
}

impl FileError {
    /// An error with no position.
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), position: None, message: cause.to_string() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&with_slashes(&self.path))?;
        if let Some((line, column)) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for FileError {}

/// Runs `work` on the file at `path`, and turns a panic into an error for that file.
pub fn guard<T>(path: &Path, work: impl FnOnce() -> T) -> Result<T, FileError> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| FileError::new(path, "benchname failed on this file; please report the bug"))
}
