//! A client of the language server, over the stdio of the built binary.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

/// Only keeps a hung server from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    pub server: Child,
    pub stdin: Option<ChildStdin>,
    /// What the server offered.
    pub capabilities: Value,
    /// The answer to `workspace/configuration`.
    pub settings: Value,
    /// Messages of the server that nobody has asked for yet. Requests among them are answered.
    pub backlog: VecDeque<Value>,
    /// The answers to `workspace/configuration` for folders that have their own, by URI.
    pub folder_settings: BTreeMap<String, Value>,
    /// The last diagnostics of each file.
    published: BTreeMap<String, Vec<Value>>,
    messages: Receiver<Value>,
    last_id: u64,
    stderr: NamedTempFile,
}

pub fn uri(path: &Path) -> String {
    url::Url::from_file_path(path).unwrap().into()
}

fn read_message(input: &mut impl BufRead) -> Option<Value> {
    let headers = input.lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let length =
        headers.filter_map(|it| it.strip_prefix("Content-Length: ")?.parse().ok()).last()?;
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

impl Client {
    /// Starts a server and initializes it with `params`.
    pub fn start(params: Value) -> Self {
        Self::start_with(&["--stdio"], params)
    }

    pub fn start_with(arguments: &[&str], params: Value) -> Self {
        let stderr = NamedTempFile::new().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_benchname"));
        command.arg("server").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.stderr(stderr.reopen().unwrap()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it))
        });
        let (stdin, backlog) = (server.stdin.take(), VecDeque::new());
        let (capabilities, settings) = (Value::Null, Value::Null);
        let mut client = Self {
            server,
            stdin,
            capabilities,
            settings,
            backlog,
            folder_settings: BTreeMap::new(),
            published: BTreeMap::new(),
            messages,
            last_id: 0,
            stderr,
        };
        client.capabilities = client.request("initialize", params)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_bytes(message.to_string().as_bytes());
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.stdin.as_mut().unwrap().write_all(&[header.as_bytes(), body].concat()).unwrap();
    }

    /// What the server has logged so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.stderr.path()).unwrap()).into_owned()
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// The first message that `wanted` takes.
    pub fn wait(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(at) = self.backlog.iter().position(&wanted) {
            return self.backlog.remove(at).unwrap();
        }
        loop {
            let Ok(message) = self.messages.recv_timeout(PATIENCE) else {
                panic!("the message never came; these did: {:#?}", self.backlog);
            };
            if message["method"].is_string() && !message["id"].is_null() {
                let is_pull = message["method"] == "workspace/configuration";
                let items = message["params"]["items"].as_array().filter(|_| is_pull);
                let answer = |item: &Value| {
                    let folder = item["scopeUri"].as_str().unwrap_or_default();
                    self.folder_settings.get(folder).unwrap_or(&self.settings).clone()
                };
                let result = items.map(|items| Vec::from_iter(items.iter().map(answer)));
                self.send(json!({ "id": message["id"], "result": result }));
            }
            let params = &message["params"];
            if let Some((uri, list)) = params["uri"].as_str().zip(params["diagnostics"].as_array())
            {
                self.published.insert(uri.to_owned(), list.clone());
            }
            if wanted(&message) {
                return message;
            }
            self.backlog.push_back(message);
        }
    }

    /// The whole response, which may be an error.
    pub fn try_request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let id = self.last_id;
        self.send(json!({ "id": id, "method": method, "params": params }));
        self.wait(|it| it["id"] == id && it["method"].is_null())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.try_request(method, params);
        assert!(response["error"].is_null(), "{method}: {response}");
        response["result"].take()
    }

    pub fn open(&mut self, uri: &str, language: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": language, "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, version: u64, change: Value) {
        let document = json!({ "uri": uri, "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
    }

    /// The next diagnostics that are published for this version of a document.
    pub fn diagnostics(&mut self, uri: &str, version: impl Into<Value>) -> Vec<Value> {
        let version = version.into();
        let message = self.wait(|it| {
            it["method"] == "textDocument/publishDiagnostics"
                && it["params"]["uri"] == uri
                && it["params"]["version"] == version
        });
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Waits for every message that the server owes for what it has been sent.
    pub fn catch_up(&mut self) {
        // Messages leave in order, so those come before the diagnostics of this document.
        let marker = "untitled:marker";
        self.request("textDocument/documentSymbol", json!({ "textDocument": { "uri": marker } }));
        self.open(marker, "c", "");
        self.diagnostics(marker, 1);
    }

    /// The diagnostics that an editor would show now, by URI.
    pub fn shown(&mut self) -> BTreeMap<String, Vec<Value>> {
        self.catch_up();
        self.published.retain(|_, list| !list.is_empty());
        self.published.clone()
    }

    pub fn wait_for_index(&mut self) {
        self.wait(|it| it["method"] == "$/progress" && it["params"]["value"]["kind"] == "end");
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
        if std::thread::panicking() {
            eprintln!("the server's log:\n{}", self.log());
        }
    }
}
