//! Asks the client to watch the files that the checks depend on.

use std::collections::BTreeSet;
use std::path::Path;

use benchname_workspace::{SETTINGS_FILE, language_of_path};
use serde_json::json;
use tower_lsp::lsp_types::{Registration, Unregistration};

use crate::outbox::{Message, Outbox};

const METHOD: &str = "workspace/didChangeWatchedFiles";

/// The files that say which package a benchmark is in, and which files are benchmarks.
const PROJECT_FILES: [&str; 3] = ["package.json", SETTINGS_FILE, ".gitignore"];

/// What the rules read of a package besides its benchmarks.
const READ_BY_RULES: [&str; 1] = ["lib/*.js"];

#[derive(Default)]
pub(crate) struct Watchers {
    /// The globs of `include` that are being watched.
    include: Option<BTreeSet<String>>,
    registrations: usize,
}

impl Watchers {
    /// Registers watchers for these globs of `include`, unless that is done already.
    pub(crate) fn update(&mut self, include: BTreeSet<String>, outbox: &Outbox) {
        if self.include.as_ref() == Some(&include) {
            return;
        }
        // The globs are relative to a settings file, which may be in any folder.
        let globs = include.iter().map(String::as_str).chain(PROJECT_FILES).chain(READ_BY_RULES);
        let globs: Vec<_> =
            globs.map(|it| format!("**/{}", it.trim_start_matches("**/"))).collect();
        tracing::debug!("watching {}", globs.join(", "));
        let watchers: Vec<_> = globs.iter().map(|glob| json!({ "globPattern": glob })).collect();

        let id = |number| format!("benchname-files-{number}");
        if self.include.replace(include).is_some() {
            let id = id(self.registrations);
            outbox.send(Message::Unregister(Unregistration { id, method: METHOD.to_owned() }));
        }
        self.registrations += 1;
        outbox.send(Message::Register(Registration {
            id: id(self.registrations),
            method: METHOD.to_owned(),
            register_options: Some(json!({ "watchers": watchers })),
        }));
    }
}

/// False for a file that no check reads, such as a compiler's output in a `benchmark` folder.
/// A path that is gone may have been a folder.
pub(crate) fn may_matter(path: &Path) -> bool {
    language_of_path(path).is_some()
        || PROJECT_FILES.iter().any(|name| path.ends_with(name))
        || !path.is_file()
}
