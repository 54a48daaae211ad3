//! Random edits in the editor, mixed with random changes on disk. After each step, the server must
//! come to show what a fresh one shows. `BENCHNAME_ROUNDS` gives the number of seeds.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::client::{Client, uri};
use crate::editor::{Editor, eventually, params};
use crate::project::{Project, script};

const STEPS: usize = 16;
const FOLDERS: [&str; 4] = ["root/a", "root/b", "root/a/inner", "root/group/c"];
const FILES: [&str; 5] =
    ["benchmark/a.js", "benchmark/b.js", "benchmark/c/a.c", "benchmark/old/a.js", "lib/main.js"];

/// The names collide or disagree with each other, so that findings depend on other files.
const NAMES: [&str; 6] = ["", "::x", "::n=1", ":a=1,b=2", ":b=2,a=1", "::y:a=1,b=2"];

const SETTINGS: [&str; 5] = [
    "exclude = ['**/old/**']",
    "include = ['**/benchmark/*.js']",
    "rules.duplicate-name = 'off'",
    "parameters.order = ['b', 'a']",
    "stirct = true",
];

struct Buffer {
    /// The text when it was last opened, saved or reloaded.
    saved: String,
    text: String,
}

struct World {
    editor: Editor,
    random: fastrand::Rng,
    sends_events: bool,
    settings: Value,
    buffers: BTreeMap<String, Buffer>,
}

/// The findings that a server shows, and its symbols.
fn state_of(client: &mut Client) -> (BTreeMap<String, Vec<Value>>, Vec<String>) {
    // This waits for the scan, and so for its findings.
    let symbols = client.request("workspace/symbol", json!({ "query": "" }));
    let mut symbols: Vec<_> = symbols.as_array().unwrap().iter().map(Value::to_string).collect();
    symbols.sort();
    (client.shown(), symbols)
}

impl World {
    fn new(seed: u64, scope: &str, sends_events: bool) -> Self {
        let settings = json!({ "diagnosticScope": scope });
        let editor = Editor::with(Project::new(), Self::params(&settings));
        let random = fastrand::Rng::with_seed(seed);
        let mut world = Self { editor, random, sends_events, settings, buffers: BTreeMap::new() };
        world.editor.project.start_repository();
        for branch in ["other", "main"] {
            for folder in &FOLDERS[..2] {
                world.write_manifest(folder);
            }
            (0..16).for_each(|_| world.write_source());
            world.editor.project.git(&["checkout", "-B", branch]);
            world.editor.project.commit_all();
        }
        (0..3).for_each(|_| world.open());
        world
    }

    fn params(settings: &Value) -> Value {
        let mut params = params("vscode");
        params["capabilities"]["workspace"]["configuration"] = false.into();
        params["initializationOptions"] = settings.clone();
        params["initializationOptions"]["typingDelay"] = 0.into();
        params
    }

    fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.random.choice(Vec::from_iter(items))
    }

    fn any_source(&mut self) -> String {
        format!("{}/{}", self.pick(FOLDERS).unwrap(), self.pick(FILES).unwrap())
    }

    fn existing_source(&mut self) -> Option<String> {
        let all = FOLDERS.iter().flat_map(|folder| FILES.map(|file| format!("{folder}/{file}")));
        let existing: Vec<_> = all.filter(|path| self.editor.project.path(path).exists()).collect();
        self.pick(existing)
    }

    /// A text that no other step has made.
    fn text_for(&mut self, path: &str) -> String {
        let [first, second] = [(); 2].map(|()| self.pick(NAMES).unwrap());
        let code = if path.ends_with(".c") {
            format!("puts( \"# c::a{first}\" );\nputs( \"# c::b{second}\" );\n")
        } else if path.ends_with("main.js") {
            format!("setReadOnly( a, '{}', f );\n", self.pick(["x", "y"]).unwrap())
        } else {
            script(&[&format!("'%s{first}', pkg"), &format!("'%s{second}', pkg")])
        };
        format!("{code}// {}\n", self.random.u64(..))
    }

    fn report(&mut self, path: &str) {
        if self.sends_events {
            self.editor.report_change(path);
        }
    }

    fn write(&mut self, path: &str, text: &str) {
        self.editor.project.write(path, text);
        self.report(path);
    }

    fn remove(&mut self, path: &str) {
        let full = self.editor.project.path(path);
        fs::remove_file(&full).or_else(|_| fs::remove_dir_all(&full)).ok();
        self.report(path);
    }

    fn write_source(&mut self) {
        let path = self.any_source();
        let text = self.text_for(&path);
        self.write(&path, &text);
    }

    fn write_manifest(&mut self, folder: &str) {
        let name = self.pick(["a", "b", "c"]).unwrap();
        self.write(
            &format!("{folder}/package.json"),
            &format!(r#"{{ "name": "@stdlib/{name}" }}"#),
        );
    }

    fn open(&mut self) {
        let Some(path) = self.existing_source() else { return };
        if !self.buffers.contains_key(&path) {
            let (uri, text) = (self.editor.uri(&path), self.editor.project.read(&path));
            Client::open(&mut self.editor, &uri, "", &text);
            self.buffers.insert(path, Buffer { saved: text.clone(), text });
        }
    }

    fn set_text(&mut self, path: &str, text: String) {
        self.editor.retype(path, &text);
        self.buffers.get_mut(path).unwrap().text = text;
    }

    /// Does something at random, and says what.
    fn step(&mut self) -> &'static str {
        let folder = self.pick(FOLDERS).unwrap();
        let any_folder = self.pick([".", "root", folder]).unwrap();
        let open = self.pick(self.buffers.keys().cloned().collect::<Vec<_>>());
        match (self.random.u8(..16), open) {
            (0 | 1, Some(path)) => {
                let text = self.text_for(&path);
                self.set_text(&path, text);
                "edit"
            }
            (2, Some(path)) => {
                let buffer = self.buffers.get_mut(&path).unwrap();
                buffer.saved = buffer.text.clone();
                self.editor.project.write(&path, &buffer.text);
                self.editor.tell("didSave", &path);
                "save"
            }
            (3, Some(path)) => {
                self.buffers.remove(&path);
                self.editor.tell("didClose", &path);
                "close"
            }
            (0..=4, _) => {
                self.open();
                "open"
            }
            (5 | 6, _) => {
                self.write_source();
                "write a file"
            }
            (7, _) => {
                self.existing_source().inspect(|path| self.remove(path));
                "delete a file"
            }
            (8, _) => {
                let path =
                    self.pick([folder.to_owned(), format!("{folder}/package.json")]).unwrap();
                self.remove(&path);
                "delete a folder or its package.json"
            }
            (9, _) => {
                let target = self.pick(FOLDERS).unwrap();
                let [from, to] = [folder, target].map(|path| self.editor.project.path(path));
                fs::create_dir_all(to.parent().unwrap()).unwrap();
                // It fails if the target is taken.
                fs::rename(from, to).ok();
                [folder, target].into_iter().for_each(|path| self.report(path));
                "move a folder"
            }
            (10, _) => {
                self.write_manifest(folder);
                "write a package.json"
            }
            (11, _) => {
                self.editor.project.commit_all();
                let is_main = self.editor.project.git(&["branch", "--show-current"]) == "main\n";
                self.editor.project.git(&["checkout", if is_main { "other" } else { "main" }]);
                self.report("root");
                "switch the branch"
            }
            (12, _) => {
                let text = self.pick(SETTINGS).unwrap();
                self.write(&format!("{any_folder}/benchname.toml"), text);
                "write settings"
            }
            (13, _) => {
                for folder in [".", "root"].into_iter().chain(FOLDERS) {
                    self.remove(&format!("{folder}/benchname.toml"));
                }
                "delete the settings"
            }
            (14, _) => {
                let pattern = self.pick(["", "b.js", "c/"]).unwrap();
                self.write(&format!("{any_folder}/.gitignore"), pattern);
                "write a .gitignore"
            }
            _ => {
                self.settings["exclude"] = self.pick([json!([]), json!(["**/b.js"])]).unwrap();
                let settings = json!({ "settings": { "benchname": self.settings } });
                self.editor.notify("workspace/didChangeConfiguration", settings);
                "change the editor's settings"
            }
        }
    }

    /// Some editors load a changed file into a buffer that has no unsaved edits.
    fn reload_some(&mut self) {
        for path in self.buffers.keys().cloned().collect::<Vec<_>>() {
            let Ok(text) = fs::read_to_string(self.editor.project.path(&path)) else { continue };
            let buffer = self.buffers.get_mut(&path).unwrap();
            if buffer.text == buffer.saved && buffer.text != text && self.random.bool() {
                buffer.saved = text.clone();
                self.set_text(&path, text);
            }
        }
    }

    fn fresh_server(&self) -> Client {
        let mut params = Self::params(&self.settings);
        params["workspaceFolders"] = json!([{ "uri": uri(&self.editor.project.path("")) }]);
        let mut client = Client::start(params);
        for (path, buffer) in &self.buffers {
            let uri = self.editor.uri(path);
            client.open(&uri, "", &buffer.saved);
            client.change(&uri, 2, json!({ "text": buffer.text }));
        }
        client
    }
}

fn compare_with_fresh_servers(scope: &str, sends_events: bool, first_seed: u64) {
    let rounds = std::env::var("BENCHNAME_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let (mut changes, mut with_findings) = (0, 0);
    for seed in (0..rounds).map(|round| first_seed + round * 10) {
        let (mut world, mut last) = (World::new(seed, scope, sends_events), Default::default());
        for number in 0..STEPS {
            println!("seed {seed}, step {number}: {}", world.step());
            world.reload_some();
            let expected = state_of(&mut world.fresh_server());
            eventually(|| state_of(&mut world.editor), expected.clone());
            with_findings += usize::from(!expected.0.is_empty());
            changes += usize::from(std::mem::replace(&mut last, expected) != last);
        }
    }
    let least = rounds as usize * STEPS / 4;
    assert!(changes >= least && with_findings >= least, "the steps test too little");
}

#[test]
fn open_files_with_events() {
    compare_with_fresh_servers("file", true, 1);
}

#[test]
fn open_files_without_events() {
    compare_with_fresh_servers("file", false, 2);
}

#[test]
fn packages_with_events() {
    compare_with_fresh_servers("package", true, 3);
}

#[test]
fn packages_without_events() {
    compare_with_fresh_servers("package", false, 4);
}

#[test]
fn the_workspace_with_events() {
    compare_with_fresh_servers("workspace", true, 5);
}

#[test]
fn the_workspace_without_events() {
    compare_with_fresh_servers("workspace", false, 6);
}
