//! When something goes wrong, the user can see it, and the server goes on.

use serde_json::{Value, json};

use crate::client::{Client, uri};
use crate::editor::{Editor, each, params, slice};
use crate::project::{Project, SCAL, script};

#[test]
fn the_log_says_what_was_done_with_each_file_and_why() {
    let project = Project::package();
    project.write("benchname.toml", "exclude = ['**/old.js']");
    let [new, old] = ["new.js", "old.js"].map(|it| project.benchmark(it, ""));
    let mut editor = Editor::new(project);
    editor.open(&new, &script(&["'%s', pkg"]));
    editor.open(&old, &script(&["'%s', pkg"]));
    editor.open("app.py", "print(1)");
    let notes = editor.uri("notes.txt");
    Client::open(&mut editor, &notes, "plaintext", "");
    editor.received("");
    let log = editor.log();
    for expected in [
        "new.js: checked with the package",
        "old.js: not checked: `exclude` matches it; settings from",
        "app.py: no benchmark name found; read as python; outside `include`",
        "notes.txt: not checked: neither its extension nor `plaintext` is a known language",
    ] {
        assert!(log.contains(expected), "{expected}");
    }
    assert!(!log.contains("DEBUG"));
}

#[test]
fn the_level_of_the_log_comes_from_a_flag_or_a_setting() {
    let mut client = Client::start_with(&["--log-level", "off"], params("helix"));
    client.open("untitled:1", "c", "");
    client.diagnostics("untitled:1", 1);
    assert_eq!(client.log(), "");

    let mut params = params("helix");
    params["initializationOptions"] = json!({ "logLevel": "debug" });
    let mut client = Client::start_with(&["--log-level", "off"], params);
    client.open("untitled:1", "c", "");
    client.diagnostics("untitled:1", 1);
    assert!(client.log().contains("diagnostics for version 1: 0"));
}

#[test]
fn a_mistake_in_the_settings_file_is_a_diagnostic_there() {
    let (project, text) = (Project::new(), "\u{FEFF}# é\r\nstirct = true\r\n");
    project.write("benchname.toml", text);
    let mut editor = Editor::new(project);
    editor.open("bench.js", "bench( 'a', f );");
    let settings = editor.uri("benchname.toml");
    let found = editor.diagnostics(&settings, Value::Null).remove(0);
    assert_eq!(slice(text, &found["range"]), "stirct");
    let message = found["message"].as_str().unwrap();
    assert!(message.starts_with("unknown key `stirct`; the nearest is `strict`"), "{message}");

    editor.project.write("benchname.toml", "strict = true");
    editor.report_change("benchname.toml");
    assert_eq!(editor.diagnostics(&settings, Value::Null).len(), 0);

    Client::open(&mut editor, &settings, "toml", "strict = 1");
    assert_eq!(slice("strict = 1", &editor.diagnostics(&settings, Value::Null)[0]["range"]), "1");
    editor.change(&settings, 2, json!({ "text": "strict = false" }));
    assert_eq!(editor.diagnostics(&settings, Value::Null).len(), 0);
}

#[test]
fn a_package_json_that_does_not_parse_is_reported_until_it_does() {
    let (project, manifest) = (Project::package(), format!("{SCAL}/package.json"));
    project.write(&manifest, "{\n  \"name\": \"é\",\n}");
    let path = project.benchmark("a.js", "");
    let mut editor = Editor::new(project);
    editor.open(&path, &script(&["'%s', pkg"]));
    let uri = editor.uri(&manifest);
    let found = editor.diagnostics(&uri, Value::Null).remove(0);
    assert_eq!(found["range"]["start"], json!({ "line": 2, "character": 0 }));
    let shown = each(&editor.received("window/showMessage").into(), "message");
    assert!(shown[0].starts_with("this is not valid JSON: trailing comma."), "{shown:?}");
    assert!(shown[0].ends_with("package.json:3:1)"), "{shown:?}");

    editor.project.write(&manifest, "{}");
    editor.tell("didSave", &path);
    assert_eq!(editor.diagnostics(&uri, Value::Null).len(), 0);
}

#[test]
fn a_module_that_cannot_be_read_is_reported_until_it_can() {
    let (project, module) = (Project::package(), format!("{SCAL}/lib/index.js"));
    project.write(&module, b"// caf\xE9");
    let path = project.benchmark("a.js", "");
    let mut editor = Editor::new(project);
    editor.open(&path, &script(&["'%s', pkg"]));
    assert_eq!(editor.findings(), ["index.js:1 (no rule)"]);
    let shown = each(&editor.received("window/showMessage").into(), "message");
    assert!(shown[0].starts_with("the file is not UTF-8 text (see line 1)."), "{shown:?}");

    editor.open(&module, "// café");
    assert_eq!(editor.findings(), ["index.js:1 (no rule)"]);
    editor.project.write(&module, "// café");
    editor.tell("didSave", &module);
    assert_eq!(editor.findings(), [""; 0]);
}

#[test]
fn a_message_that_is_not_unicode_or_not_json_does_not_end_it() {
    let mut client = Client::start(params("neovim"));
    client.send_bytes(b"{ not json");
    for invalid in [&b"\xE9"[..], br"\ud83d"] {
        let head = br#"{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":
            {"uri":"untitled:1","languageId":"javascript","version":1,"text":"/*"#;
        client.send_bytes(&[head, invalid, br#"*/ bench( 'a::n=1', f );"}}}"#].concat());
        assert_eq!(client.diagnostics("untitled:1", 1)[0]["range"]["start"]["character"], 17);
    }
    assert!(client.log().contains("not valid Unicode"));
}

#[test]
fn unknown_capabilities_and_a_process_id_are_accepted() {
    let project = Project::new();
    let mut params = params("vscode");
    params["rootUri"] = uri(&project.path("")).into();
    params["trace"] = "compact".into();
    params["capabilities"]["textDocument"]["hover"]["contentFormat"] = json!(["html", "markdown"]);
    params["capabilities"]["workspace"]["workspaceEdit"]["resourceOperations"] = json!(["copy"]);
    for arguments in [&["--clientProcessId=1"][..], &["--stdio", "--clientProcessId", "1"]] {
        let mut client = Client::start_with(arguments, params.clone());
        client.open("untitled:1", "javascript", "bench( 'a::b', f );");
        let at = json!({ "textDocument": { "uri": "untitled:1" }, "position": { "line": 0, "character": 11 } });
        assert_eq!(client.request("textDocument/hover", at)["contents"]["kind"], "markdown");
    }
}

#[test]
fn the_hover_leaves_room_for_javascripts_own_from_the_start_of_a_variable_to_its_end() {
    for argument in ["$0len", "le$0n", "len$0"] {
        let mut editor = Editor::new(Project::new());
        editor.open("bench.js", &script(&[&format!("'%s:n=%d,m=%d', pkg, {argument}, m")]));
        let hover = editor.ask("hover", Value::Null)["contents"]["value"].take();
        assert_eq!(hover, "Benchmark parameter `n` = `{len}`", "{argument}");
    }
}

#[test]
fn a_bad_delay_is_named() {
    let mut params = params("helix");
    params["initializationOptions"] = json!({ "typingDelay": "long" });
    let shown = Client::start(params).wait(|it| it["method"] == "window/showMessage");
    let message = shown["params"]["message"].as_str().unwrap();
    assert!(message.starts_with("`typingDelay` must be a number of milliseconds"), "{message}");
}
