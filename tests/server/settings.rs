use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::client::uri;
use crate::editor::{Editor, each, eventually, params};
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
fn under_a_broken_file_nothing_is_checked_or_fixed_whatever_came_before() {
    let (valid, path) = ("exclude = ['benchmark/old.js']", "benchmark/old.js");
    let broken = format!("{valid}\nstirct = true");
    for at_start in [&broken, valid] {
        let project = Project::new();
        project.write("benchname.toml", at_start);
        let mut editor = Editor::new(project);
        editor.open(path, "bench( 'a::b::$0c', f );");
        editor.project.write("benchname.toml", &broken);
        let complaint = complaint(&mut editor);
        let expected = "unknown key `stirct`; the nearest is `strict`. Until that is corrected, \
            nothing below this file is checked or fixed";
        assert!(complaint.contains(expected) && complaint.contains("toml:2:1"), "{complaint}");
        assert_eq!(editor.actions(json!(["source.fixAll"])), Value::Null);
        assert_eq!(editor.ask("rename", json!({ "newName": "d" })), Value::Null);
        assert_eq!(editor.findings(), ["old.js:1 (no rule)", "benchname.toml:2 (no rule)"]);
        editor.tell("didSave", path);
        assert_eq!(editor.received("window/showMessage"), [Value::Null; 0]);

        editor.project.write("benchname.toml", "");
        eventually(|| editor.findings(), ["old.js:1 repeated-facets"]);
    }
}

#[test]
fn a_fix_on_save_sees_settings_that_have_just_changed() {
    for settings in ["exclude = ['a.js']", "stirct = true"] {
        let mut editor = Editor::new(Project::new());
        editor.open("a.js", "bench( 'a::b::$0c', f );");
        assert!(editor.actions(json!(["source.fixAll"])).is_array());
        editor.project.write("benchname.toml", settings);
        assert_eq!(editor.actions(json!(["source.fixAll"])), Value::Null);
    }
}

#[test]
fn under_broken_settings_of_the_editor_nothing_is_fixed() {
    let mut params = params("helix");
    params["initializationOptions"] = json!({ "exclude": ["**/bench.js"], "stirct": true });
    let mut editor = Editor::with(Project::new(), params);
    let found = editor.open("bench.js", "bench( 'a::b::$0c', f );");
    assert!(found[0]["message"].to_string().contains("the editor's settings"), "{found}");
    assert!(complaint(&mut editor).contains("Nothing is checked or fixed until"));
    assert_eq!(editor.actions(json!(["source.fixAll"])), Value::Null);
}

#[test]
fn each_folder_has_its_own_settings() {
    let (mut editor, other) = (Editor::new(Project::new()), Project::new());
    other.write("bench1.js", LISTED);
    editor.project.write("bench2.js", "bench( 'a::n=1', f );");
    editor.open("a.js", LISTED);
    let folder = uri(&other.path("")).trim_end_matches('/').to_owned();
    let settings = json!({ "strict": true, "diagnosticScope": "workspace" });
    editor.folder_settings.insert(folder.clone(), settings);
    let event = json!({ "added": [{ "uri": folder, "name": "" }], "removed": [] });
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    let expected = [(editor.uri("a.js"), json!(HINT)), (format!("{folder}/bench1.js"), json!(1))];
    let severities = |editor: &mut Editor| {
        let shown = editor.shown().into_iter();
        BTreeMap::from_iter(shown.map(|(uri, list)| (uri, list[0]["severity"].clone())))
    };
    eventually(|| severities(&mut editor), BTreeMap::from(expected));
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
    assert_eq!(severities(&mut editor), [2]);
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
