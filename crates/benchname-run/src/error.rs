use std::io;

use benchname_workspace::FileError;

/// Why no benchmark is run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A path, or the revision, cannot be used.
    #[error("{0}")]
    File(FileError),
    /// No temporary file can be written.
    #[error("cannot write a temporary file: {0}")]
    Temporary(#[from] io::Error),
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}
