//! Finds a file's package and settings, and loads the package from any store of files.

mod fixing;
mod loading;
mod per_folder;
mod rename;
mod settings;
mod surroundings;
mod symbol;
mod workspace;

pub(crate) use loading::Buffer;
pub use loading::LoadedPackage;
pub use per_folder::PerFolder;
pub use rename::RenamedFile;
pub(crate) use settings::FolderSettings;
pub use settings::SETTINGS_FILE;
pub use symbol::{Symbol, symbols};
pub(crate) use workspace::Discovery;
pub use workspace::{Job, Workspace};
