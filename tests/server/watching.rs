//! Files that change on disk.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Client, uri};
use crate::editor::{Editor, each, eventually, params};
use crate::project::{Project, SCAL, script};

#[test]
fn no_client_is_asked_to_watch_files() {
    for client in ["eglot", "lsp-mode", "helix", "neovim", "vscode"] {
        let mut editor = Editor::with(Project::package(), params(client));
        editor.open(&format!("{SCAL}/benchmark/a.js"), &script(&["'%s', pkg"]));
        let requests = json!(editor.received("client/registerCapability")).to_string();
        assert!(!requests.contains("didChangeWatchedFiles"), "{client}: {requests}");
    }
}

#[test]
fn a_change_in_lib_reaches_the_open_benchmark() {
    let project = Project::package();
    let path = project.benchmark("a.js", "");
    let mut editor = Editor::new(project);
    editor.open(&path, &script(&["'%s:$0', pkg"]));
    let first =
        |editor: &mut Editor| editor.ask("completion", Value::Null)["items"][0]["label"].take();
    assert_eq!(first(&mut editor), "ndarray");
    let main = format!("{SCAL}/lib/main.js");
    editor.project.write(&main, "setReadOnly( scal, 'assign', assign );");
    editor.report_change(&main);
    assert_eq!(first(&mut editor), "assign");
}

fn symbols(editor: &mut Editor) -> Vec<String> {
    let found = editor.request("workspace/symbol", json!({ "query": "" }));
    let files = found.as_array().unwrap().iter().map(|symbol| {
        symbol["location"]["uri"].as_str().unwrap().rsplit_once("@stdlib/").unwrap().1.to_owned()
    });
    files.collect()
}

#[test]
fn a_scan_reads_only_the_packages_that_have_changed() {
    let project = Project::package();
    project.benchmark("a.js", "bench( 'a', f );");
    project.write("other/benchmark/a.js", "");
    let mut params = params("vscode");
    params["initializationOptions"] = json!({ "logLevel": "debug" });
    let mut editor = Editor::with(project, params);
    assert_eq!(symbols(&mut editor).len(), 1);
    // A file that was written just before a scan is read once more.
    editor.report_change("other");
    symbols(&mut editor);

    let before = editor.log().len();
    editor.project.benchmark("b.js", "bench( 'b', f );");
    eventually(|| symbols(&mut editor).len(), 2);
    let log = editor.log().split_off(before);
    assert!(log.contains("(files read: 2)") && !log.contains("(files read: 3)"), "{log}");
}

#[test]
fn with_no_event_a_moved_folder_and_a_deleted_sibling_are_noticed() {
    let (project, text) = (Project::package(), script(&["'%s', pkg"]));
    let [_, old] = ["a.js", "b.js"].map(|name| project.benchmark(name, &text));
    let mut editor = Editor::new(project);
    editor.open(&old, &text);
    assert_eq!(symbols(&mut editor), ["blas/scal/benchmark/a.js", "blas/scal/benchmark/b.js"]);

    let moved = SCAL.replace("blas", "linalg");
    let blas = editor.project.path(SCAL).parent().unwrap().to_owned();
    fs::rename(&blas, blas.with_file_name("linalg")).unwrap();
    editor.project.write(&format!("{moved}/package.json"), r#"{ "name": "@stdlib/linalg/scal" }"#);
    editor.open(&format!("{moved}/benchmark/b.js"), &text);
    eventually(|| editor.findings(), ["a.js:4 duplicate-name", "b.js:4 duplicate-name"]);
    fs::remove_file(editor.project.path(&format!("{moved}/benchmark/a.js"))).unwrap();
    eventually(|| editor.findings(), [""; 0]);
    eventually(|| symbols(&mut editor), ["linalg/scal/benchmark/b.js"]);
    fs::remove_dir_all(editor.project.path(&moved)).unwrap();
    eventually(|| symbols(&mut editor), [""; 0]);
}

#[test]
fn the_buffer_of_a_deleted_file_counts_only_if_it_has_unsaved_edits() {
    let (project, text) = (Project::package(), script(&["'%s::fa$0st', pkg"]));
    let plain = text.replace("$0", "");
    let [gone, kept] = ["a.js", "b.js"].map(|name| project.benchmark(name, ""));
    let mut editor = Editor::new(project);
    editor.open(&gone, "");
    // The editor reloads the file, as after a switch of branches.
    editor.project.write(&gone, plain.replace('\n', "\r\n"));
    editor.retype(&gone, &plain);
    assert_eq!(editor.open(&kept, &text)[0]["code"], "duplicate-name");

    fs::remove_file(editor.project.path(&gone)).unwrap();
    let renamed = |editor: &mut Editor| {
        let edit = editor.ask("rename", json!({ "newName": "quick" }));
        editor.results(&edit).len()
    };
    assert_eq!(renamed(&mut editor), 1);
    let uri = editor.uri(&kept);
    assert!(!editor.shown().contains_key(&uri));

    editor.retype(&gone, &(plain + "// mine"));
    assert_eq!(renamed(&mut editor), 2);
    // It was saved, and is gone again by the time that the server hears of that.
    editor.tell("didSave", &gone);
    assert_eq!(renamed(&mut editor), 1);
}

#[test]
fn with_no_event_package_json_and_settings_above_the_folder_are_noticed() {
    let (project, manifest) = (Project::package(), format!("{SCAL}/package.json"));
    project.write(&manifest, r#"{ "name": "@stdlib/blas/copied" }"#);
    let text = script(&["'%s:shape=[1,2]', pkg"]);
    let path = uri(&project.path(&project.benchmark("a.js", &text)));
    let mut client = Client::start(json!({ "rootUri": uri(&project.path(SCAL)) }));
    client.open(&path, "", &text);
    let mut rules = || each(&json!(client.shown().get(&path)), "code");
    assert_eq!(rules(), ["stale-package-name", "bracketed-list"]);
    project.write(&manifest, r#"{ "name": "@stdlib/blas/scal" }"#);
    eventually(&mut rules, ["bracketed-list"]);
    project.write("benchname.toml", "rules.bracketed-list = 'off'");
    eventually(rules, [""; 0]);
}

#[test]
fn below_a_stray_package_json_new_files_are_found_in_the_background() {
    let project = Project::new();
    project.write("package.json", "{}");
    (0..2100).for_each(|number| project.write(&format!("files/{number}.txt"), ""));
    project.write("benchmark/a.js", "");
    let mut editor = Editor::new(project);
    assert_eq!(editor.open("benchmark/a.js", "bench( 'a', f );"), json!([]));
    assert!(editor.log().contains("looked for in the background"));

    editor.project.write("benchmark/b.js", "bench( 'a', f );");
    eventually(|| editor.findings(), ["a.js:1 duplicate-name", "b.js:1 duplicate-name"]);
}
