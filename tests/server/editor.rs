//! A client that keeps buffers, as an editor does. In a text, `$0` marks the cursor.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::{Client, uri};
use crate::project::Project;

pub struct Editor {
    pub project: Project,
    client: Client,
    /// By URI.
    buffers: BTreeMap<String, String>,
    /// The document and the position of the last `$0`.
    pub cursor: Value,
    pub version: u64,
}

impl Deref for Editor {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl DerefMut for Editor {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.client
    }
}

/// The `initialize` parameters of one of the clients in `tests/fixtures/clients`.
pub fn params(client: &str) -> Value {
    let folder = std::env::var("BENCHNAME_CLIENTS").unwrap_or("tests/fixtures/clients".into());
    serde_json::from_str(&std::fs::read_to_string(format!("{folder}/{client}.json")).unwrap())
        .unwrap()
}

/// Each offset at which a cursor can stand, with its line and its column in UTF-16.
fn places(text: &str) -> impl Iterator<Item = (usize, u64, u64)> {
    let characters = text.char_indices().chain([(text.len(), '\n')]);
    let characters =
        characters.filter(|&(at, c)| !(c == '\n' && at < text.len() && text[..at].ends_with('\r')));
    characters.scan((0, 0), |(line, column), (at, c)| {
        let place = (at, *line, *column);
        (*line, *column) = if "\r\n".contains(c) {
            (*line + 1, 0)
        } else {
            (*line, *column + c.len_utf16() as u64)
        };
        Some(place)
    })
}

pub fn position(text: &str, offset: usize) -> Value {
    let (_, line, character) = places(text).find(|it| it.0 >= offset).unwrap();
    json!({ "line": line, "character": character })
}

pub fn offset(text: &str, position: &Value) -> usize {
    let wanted = (position["line"].as_u64().unwrap(), position["character"].as_u64().unwrap());
    places(text).take_while(|it| (it.1, it.2) <= wanted).last().unwrap().0
}

pub fn slice<'t>(text: &'t str, range: &Value) -> &'t str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

pub fn edited(text: &str, edits: &[Value]) -> String {
    edits.iter().rev().fold(text.to_owned(), |mut result, edit| {
        let range = offset(text, &edit["range"]["start"])..offset(text, &edit["range"]["end"]);
        result.replace_range(range, edit["newText"].as_str().unwrap());
        result
    })
}

/// Repeats `attempt` until it gives `expected`, for what the server does in the background.
#[track_caller]
pub fn eventually<T: PartialEq<E> + Debug, E: Debug>(mut attempt: impl FnMut() -> T, expected: E) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while Instant::now() < deadline {
        if attempt() == expected {
            return;
        }
        std::thread::sleep(Duration::from_millis(25));
    }
    assert_eq!(attempt(), expected);
}

/// A field of each of `items`. A null has no items.
pub fn each(items: &Value, field: &str) -> Vec<String> {
    items
        .as_array()
        .into_iter()
        .flatten()
        .map(|it| it[field].as_str().unwrap().to_owned())
        .collect()
}

impl Editor {
    pub fn new(project: Project) -> Self {
        Self::with(project, params("vscode"))
    }

    /// Unless `params` give a typing delay, there is none.
    pub fn with(project: Project, mut params: Value) -> Self {
        if params["initializationOptions"]["typingDelay"].is_null() {
            params["initializationOptions"]["typingDelay"] = 0.into();
        }
        let root = uri(&project.path(""));
        params["rootUri"] = root.clone().into();
        params["workspaceFolders"] = json!([{ "uri": root, "name": "project" }]);
        Self {
            project,
            client: Client::start(params),
            buffers: BTreeMap::new(),
            cursor: Value::Null,
            version: 1,
        }
    }

    pub fn uri(&self, path: &str) -> String {
        uri(&self.project.path(path))
    }

    fn take(&mut self, uri: &str, marked: &str) -> String {
        let text = marked.replace("$0", "");
        if let Some(at) = marked.find("$0") {
            self.cursor =
                json!({ "textDocument": { "uri": uri }, "position": position(&text, at) });
        }
        self.buffers.insert(uri.to_owned(), text.clone());
        text
    }

    /// Opens a buffer, and gives its diagnostics.
    pub fn open_uri(&mut self, uri: &str, language: &str, marked: &str) -> Value {
        let text = self.take(uri, marked);
        self.client.open(uri, language, &text);
        self.diagnostics(uri, 1).into()
    }

    pub fn open(&mut self, path: &str, marked: &str) -> Value {
        self.open_uri(&self.uri(path), "plaintext", marked)
    }

    /// Replaces the text of a buffer, and gives its diagnostics.
    pub fn retype(&mut self, path: &str, marked: &str) -> Value {
        let (uri, version) = (self.uri(path), self.version + 1);
        let text = self.take(&uri, marked);
        self.version = version;
        self.change(&uri, version, json!({ "text": text }));
        self.diagnostics(&uri, version).into()
    }

    /// Sends a notification that is only about a document, such as `didSave`.
    pub fn tell(&mut self, method: &str, path: &str) {
        let params = json!({ "textDocument": { "uri": self.uri(path) } });
        self.notify(&format!("textDocument/{method}"), params);
    }

    /// The whole response to a request at the cursor, with `more` parameters.
    pub fn try_ask(&mut self, method: &str, more: Value) -> Value {
        let mut params = self.cursor.clone();
        params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        self.try_request(&format!("textDocument/{method}"), params)
    }

    pub fn ask(&mut self, method: &str, more: Value) -> Value {
        let mut response = self.try_ask(method, more);
        assert!(response["error"].is_null(), "{response}");
        response["result"].take()
    }

    pub fn actions(&mut self, only: Value) -> Value {
        let range = json!({ "start": self.cursor["position"], "end": self.cursor["position"] });
        self.ask(
            "codeAction",
            json!({ "range": range, "context": { "diagnostics": [], "only": only } }),
        )
    }

    /// What the action with this title does. See [`Self::results`].
    pub fn act(&mut self, title: &str) -> Vec<String> {
        let actions = self.actions(Value::Null);
        let action = actions.as_array().unwrap().iter().find(|it| it["title"] == title);
        self.perform(action.unwrap_or_else(|| panic!("only {:?}", each(&actions, "title"))))
    }

    /// What an action does, after resolving it if it has no edit. See [`Self::results`].
    pub fn perform(&mut self, action: &Value) -> Vec<String> {
        let mut action = action.clone();
        if action["edit"].is_null() {
            action = self.request("codeAction/resolve", action);
        }
        self.results(&action["edit"])
    }

    /// Replaces the `removed` bytes before the cursor with `marked`, as one change. The cursor goes
    /// to the `$0` in it, or else to its end.
    pub fn splice(&mut self, removed: usize, marked: &str) {
        let uri = self.cursor["textDocument"]["uri"].as_str().unwrap().to_owned();
        let text = self.text(&uri);
        let end = offset(&text, &self.cursor["position"]);
        let range = json!({ "start": position(&text, end - removed), "end": position(&text, end) });
        let marker = if marked.contains("$0") { "" } else { "$0" };
        self.take(&uri, &format!("{}{marked}{marker}{}", &text[..end - removed], &text[end..]));
        self.version += 1;
        let change = json!({ "range": range, "text": marked.replace("$0", "") });
        self.client.change(&uri, self.version, change);
    }

    /// Moves the cursor to the end of the first `text` in its document, and tells nobody.
    pub fn go_past(&mut self, text: &str) {
        let all = self.text(self.cursor["textDocument"]["uri"].as_str().unwrap());
        self.cursor["position"] = position(&all, all.find(text).unwrap() + text.len());
    }

    /// Takes the parameters of every message with this method that the server owes for what it
    /// has been sent.
    pub fn received(&mut self, method: &str) -> Vec<Value> {
        self.catch_up();
        let (wanted, others): (Vec<_>, Vec<_>) =
            self.backlog.drain(..).partition(|it| it["method"] == method);
        self.backlog.extend(others);
        wanted.into_iter().map(|mut it| it["params"].take()).collect()
    }

    /// What is shown now, in the form of [`Project::findings`].
    pub fn findings(&mut self) -> Vec<String> {
        let files = self.shown().into_iter().flat_map(|(uri, list)| {
            list.into_iter().map(move |found| {
                let line = found["range"]["start"]["line"].as_u64().unwrap() + 1;
                let rule = found["code"].as_str().unwrap_or("(no rule)");
                format!("{}:{line} {rule}", uri.rsplit('/').next().unwrap())
            })
        });
        files.collect()
    }

    /// Reports a change of a file, as a watcher does.
    pub fn report_change(&mut self, path: &str) {
        let changes = json!({ "changes": [{ "uri": self.uri(path), "type": 2 }] });
        self.notify("workspace/didChangeWatchedFiles", changes);
    }

    /// The text of a buffer, or else of the file as an editor would load it.
    pub fn text(&self, uri: &str) -> String {
        self.buffers.get(uri).cloned().unwrap_or_else(|| {
            let path = url::Url::parse(uri).unwrap().to_file_path().unwrap();
            std::fs::read_to_string(path).unwrap().trim_start_matches('\u{FEFF}').to_owned()
        })
    }

    /// The texts that a workspace edit results in, in the order of their URIs.
    pub fn results(&self, edit: &Value) -> Vec<String> {
        let versioned = edit["documentChanges"].as_array().into_iter().flatten();
        let versioned =
            versioned.map(|it| (it["textDocument"]["uri"].as_str().unwrap(), &it["edits"]));
        let plain =
            edit["changes"].as_object().into_iter().flatten().map(|it| (it.0.as_str(), it.1));
        let files: BTreeMap<_, _> = versioned.chain(plain).collect();
        files
            .iter()
            .map(|(uri, edits)| edited(&self.text(uri), edits.as_array().unwrap()))
            .collect()
    }
}
