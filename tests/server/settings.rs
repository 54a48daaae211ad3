use serde_json::{Value, json};

use crate::editor::{Editor, each, params};
use crate::project::Project;

const LISTED: &str = "bench( 'a::b:shape=[1,2]', f );";
const HINT: u8 = 4;

fn severities(editor: &mut Editor) -> Vec<Value> {
    let uri = editor.uri("a.js");
    editor.diagnostics(&uri, 1).iter().map(|it| it["severity"].clone()).collect()
}

fn complaint(editor: &mut Editor) -> String {
    editor.wait(|it| it["method"] == "window/showMessage")["params"]["message"].to_string()
}

#[test]
fn a_broken_file_is_told_once_and_the_last_good_settings_stay() {
    let mut editor = Editor::new(Project::new());
    assert_eq!(editor.open("a.js", LISTED)[0]["severity"], HINT);
    editor.project.write("benchname.toml", "strict = true");
    editor.tell("didSave", "a.js");
    assert_eq!(severities(&mut editor), [1]);

    editor.project.write("benchname.toml", "\nstirct = false");
    editor.tell("didSave", "a.js");
    let complaint = complaint(&mut editor);
    assert!(
        complaint.starts_with("\"unknown key `stirct`; the nearest is `strict`"),
        "{complaint}"
    );
    assert!(complaint.contains("benchname.toml:2:1"), "{complaint}");
    editor.tell("didSave", "a.js");
    assert_eq!(editor.retype("a.js", LISTED)[0]["severity"], 1);
    editor.retype("a.js", LISTED);
    assert!(editor.backlog.iter().all(|it| it["method"] != "window/showMessage"));
}

#[test]
fn the_editor_overrides_the_file_whenever_its_settings_come() {
    let project = Project::new();
    project.write("benchname.toml", "rules.bracketed-list = 'warning'");
    let mut editor = Editor::new(project);
    editor.wait(|it| it["method"] == "workspace/configuration");
    assert_eq!(editor.open("a.js", LISTED)[0]["severity"], 2);

    editor.settings =
        json!({ "rules": { "bracketed-list": "error" }, "trace": { "server": "off" } });
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    assert_eq!(severities(&mut editor), [1]);

    let push = |editor: &mut Editor, settings| {
        editor.notify(
            "workspace/didChangeConfiguration",
            json!({ "settings": { "benchname": settings } }),
        )
    };
    push(&mut editor, json!({ "rules": { "bracketed": "off" } }));
    assert!(complaint(&mut editor).contains("the nearest is `bracketed-list`"));
    push(&mut editor, json!({ "rules": [] }));
    assert_eq!(severities(&mut editor), [2]);
}

#[test]
fn initialization_options_count_from_the_first_diagnostics() {
    for options in
        [json!({ "strict": true }), json!({ "settings": { "benchname": { "strict": true } } })]
    {
        let mut params = params("helix");
        params["initializationOptions"] = options;
        assert_eq!(Editor::with(Project::new(), params).open("a.js", LISTED)[0]["severity"], 1);
    }
}

#[test]
fn an_excluded_file_gets_nothing_until_the_setting_goes() {
    let project = Project::new();
    project.write("benchname.toml", "exclude = ['benchmark/old/**']");
    let (mut editor, path) = (Editor::new(project), "benchmark/old/a.js");
    assert_eq!(editor.open(path, "bench( 'a::$0n=1', f );"), json!([]));
    assert_eq!(editor.ask("hover", Value::Null), Value::Null);
    assert_eq!(editor.actions(json!(["source.fixAll"])), Value::Null);
    assert_eq!(editor.request("workspace/symbol", json!({ "query": "" })), json!([]));

    editor.project.write("benchname.toml", "");
    editor.report_change("benchname.toml");
    let uri = editor.uri(path);
    assert_eq!(editor.diagnostics(&uri, 1)[0]["code"], "parameter-in-facets");
}

#[test]
fn an_excluded_file_plays_no_part_in_its_package_even_while_it_is_open() {
    let (project, text) = (Project::package(), "bench( 'a::fa$0st', f );");
    project.write("benchname.toml", "exclude = ['**/old*']");
    let [kept, _, open] =
        ["a.js", "old.js", "older.js"].map(|it| project.benchmark(it, text.replace("$0", "")));
    let mut editor = Editor::new(project);
    editor.open(&open, text);
    for method in ["completion", "prepareRename", "references", "documentSymbol"] {
        let more = json!({ "context": { "includeDeclaration": true, "triggerKind": 1 } });
        assert_eq!(editor.ask(method, more), Value::Null, "{method}");
    }

    assert_eq!(editor.open(&kept, text), json!([]));
    editor.wait_for_index();
    let references = editor.ask("references", json!({ "context": { "includeDeclaration": true } }));
    assert_eq!(each(&references, "uri"), [editor.uri(&kept)]);
    let edit = editor.ask("rename", json!({ "newName": "quick" }));
    assert_eq!(editor.results(&edit), ["bench( 'a::quick', f );"]);
}

#[test]
fn exclude_may_come_from_the_editor() {
    let mut editor = Editor::new(Project::new());
    editor.wait(|it| it["method"] == "workspace/configuration");
    assert_eq!(editor.open("a.js", LISTED)[0]["severity"], HINT);
    let settings = json!({ "settings": { "benchname": { "exclude": ["**/a.js"] } } });
    editor.notify("workspace/didChangeConfiguration", settings);
    assert_eq!(severities(&mut editor), [0; 0]);
}
