//! Asks the client to watch the files that the checks depend on.

use serde_json::json;
use tower_lsp::lsp_types::{Registration, Unregistration};

use crate::outbox::{Message, Outbox};

const METHOD: &str = "workspace/didChangeWatchedFiles";

#[derive(Default)]
pub(crate) struct Watchers {
    /// The globs that are being watched.
    globs: Vec<String>,
    registrations: usize,
}

impl Watchers {
    /// Registers watchers for these globs, unless that is done already.
    pub(crate) fn update(&mut self, globs: Vec<String>, outbox: &Outbox) {
        if self.globs == globs {
            return;
        }
        self.globs = globs;
        // The globs are relative to a settings file, which may be in any folder.
        let globs = self.globs.iter().map(|glob| format!("**/{}", glob.trim_start_matches("**/")));
        let globs: Vec<_> = globs.collect();
        tracing::debug!("watching {}", globs.join(", "));
        let watchers: Vec<_> = globs.iter().map(|glob| json!({ "globPattern": glob })).collect();

        let id = |number| format!("benchname-files-{number}");
        if self.registrations > 0 {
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
