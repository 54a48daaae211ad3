//! One session for each real client, with its capabilities and its habits.

use serde_json::{Value, json};

use crate::editor::{Editor, each, params, slice};
use crate::project::{Project, script};

struct Habits {
    at: &'static str,
    language: &'static str,
    shutdown: Option<Value>,
}

fn session(client: &str, habits: Habits) {
    let params = params(client);
    let abilities = params["capabilities"].clone();
    let project = Project::package();
    let path = project.benchmark("benchmark.js", "");
    let mut editor = Editor::with(project, params);
    let uri = editor.uri(&path).replace('@', habits.at);
    for absent in ["diagnosticProvider", "documentFormattingProvider", "semanticTokensProvider"] {
        assert_eq!(editor.capabilities[absent], Value::Null);
    }
    assert_eq!(editor.capabilities["positionEncoding"], "utf-16");
    let prepares = abilities["textDocument"]["rename"]["prepareSupport"] == true;
    assert_eq!(editor.capabilities["renameProvider"].is_object(), prepares);

    let text = script(&["'%s::😀:len=%d:nd$0array', pkg, n"]);
    let diagnostics = editor.open_uri(&uri, habits.language, &text);
    assert_eq!(each(&diagnostics, "code"), ["component-order"]);
    assert_eq!(slice(&editor.text(&uri), &diagnostics[0]["range"]), ":ndarray");

    let hover = editor.ask("hover", Value::Null)["contents"].take();
    assert_eq!(hover["kind"], abilities["textDocument"]["hover"]["contentFormat"][0]);
    let hover = hover["value"].as_str().unwrap();
    assert!(hover.contains("@stdlib/blas/scal::😀:len={n}:ndarray"), "{hover}");

    let action = editor.actions(Value::Null)[0].take();
    let is_versioned = abilities["workspace"]["workspaceEdit"]["documentChanges"] == true;
    assert_eq!(action["edit"]["documentChanges"][0]["textDocument"]["version"] == 1, is_versioned);
    assert_eq!(editor.results(&action["edit"]), [script(&["'%s::😀:ndarray:len=%d', pkg, n"])]);
    assert_eq!(editor.ask("documentSymbol", Value::Null).as_array().unwrap().len(), 1);

    let mut shutdown = json!({ "id": "last", "method": "shutdown" });
    habits.shutdown.into_iter().for_each(|params| shutdown["params"] = params);
    editor.send(shutdown);
    assert_eq!(editor.wait(|it| it["id"] == "last").get("result"), Some(&Value::Null));
    editor.send(json!({ "method": "exit" }));
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn neovim() {
    session("neovim", Habits { at: "@", language: "javascript", shutdown: None });
}

#[test]
fn helix() {
    session("helix", Habits { at: "@", language: "javascript", shutdown: None });
}

#[test]
fn eglot() {
    session("eglot", Habits { at: "@", language: "js", shutdown: Some(Value::Null) });
}

#[test]
fn lsp_mode() {
    session("lsp-mode", Habits { at: "%40", language: "javascript", shutdown: Some(json!({})) });
}

#[test]
fn vscode() {
    session("vscode", Habits { at: "%40", language: "javascript", shutdown: None });
}

#[test]
fn triggers_go_only_to_clients_that_keep_them_apart_for_each_server() {
    let triggers = |params| {
        let mut editor = Editor::with(Project::new(), params);
        editor.capabilities["completionProvider"]["triggerCharacters"].take()
    };
    let mut fork = json!({ "clientInfo": { "name": "A fork" }, "capabilities": {} });
    for params in [params("helix"), params("lsp-mode"), fork.clone()] {
        assert_eq!(triggers(params), Value::Null);
    }
    fork["initializationOptions"]["editor"] = "vscode".into();
    for params in [params("vscode"), params("neovim"), params("eglot"), fork] {
        assert_eq!(triggers(params), json!([":", ",", "=", " "]));
    }
}

#[test]
fn lsp_mode_gets_completion_by_a_registration_which_replaces_nothing() {
    let mut editor = Editor::with(Project::new(), params("lsp-mode"));
    assert_eq!(editor.capabilities.get("completionProvider"), None);
    editor.wait(|it| it["params"]["registrations"][0]["method"] == "textDocument/completion");
}
