//! Findings in files that are not open.

use serde_json::json;

use crate::client::Client;
use crate::editor::{Editor, eventually, params};
use crate::project::{Project, SCAL, script};

const WRONG_C: &str = "puts( \"# c::scal::n=1\" );";
const NONE: [&str; 0] = [];

/// One mistake in the C file of [`SCAL`], one in another package, and a hint in each.
fn start(scope: Option<&str>) -> Editor {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s', pkg"]));
    project.benchmark("c/a.c", WRONG_C);
    project.benchmark("hint.js", script(&["'%s:shape=[1,2]', pkg"]));
    project.write("other/package.json", r#"{ "name": "other" }"#);
    project.write("other/benchmark/b.js", "bench( 'other:n=1,n=2', f );\nbench( 'a:s=[1,2]', f );");
    let mut params = params("vscode");
    params["initializationOptions"] = json!({ "diagnosticScope": scope });
    Editor::with(project, params)
}

fn open_script(editor: &mut Editor) -> String {
    let path = format!("{SCAL}/benchmark/a.js");
    editor.open(&path, &editor.project.read(&path));
    path
}

#[test]
fn by_default_a_package_has_findings_while_one_of_its_files_is_open() {
    for path in
        ["benchmark/a.js", "lib/main.js", "package.json"].map(|file| format!("{SCAL}/{file}"))
    {
        let mut editor = start(None);
        assert_eq!(editor.findings(), NONE);
        let (uri, text) = (editor.uri(&path), editor.project.read(&path));
        Client::open(&mut editor, &uri, "", &text);
        assert_eq!(editor.findings(), ["a.c:1 parameter-in-facets"]);
        editor.tell("didClose", &path);
        assert_eq!(editor.findings(), NONE);
    }
}

#[test]
fn the_scope_can_be_changed_at_any_time() {
    let mut editor = start(Some("file"));
    open_script(&mut editor);
    assert_eq!(editor.findings(), NONE);
    let both = ["a.c:1 parameter-in-facets", "b.js:1 duplicate-parameter"];
    for (scope, expected) in [("workspace", &both[..]), ("package", &both[..1]), ("file", &[])] {
        let settings = json!({ "settings": { "benchname": { "diagnosticScope": scope } } });
        editor.notify("workspace/didChangeConfiguration", settings);
        eventually(|| editor.findings(), expected);
    }
}

#[test]
fn the_workspace_shows_what_check_says_with_no_file_open() {
    let mut editor = start(Some("workspace"));
    let agree = |editor: &mut Editor, count| {
        let expected = editor.project.findings(&[]);
        assert_eq!(expected.len(), count);
        eventually(|| editor.findings(), expected);
    };
    agree(&mut editor, 2);
    editor.project.write("new/benchmark/c.js", "bench( 'new::n=1', f );");
    agree(&mut editor, 3);
    editor.project.benchmark("c/a.c", "puts( \"# c::scal\" );");
    agree(&mut editor, 2);
    std::fs::remove_dir_all(editor.project.path("other")).unwrap();
    agree(&mut editor, 1);
}

#[test]
fn a_file_keeps_its_findings_when_it_is_closed_and_loses_its_hints() {
    let mut editor = start(None);
    open_script(&mut editor);
    let (path, text) = (format!("{SCAL}/benchmark/c/a.c"), "puts( \"# c::scal:shape=[1,2]\" );");
    editor.open(&path, &format!("{WRONG_C}\n{text}"));
    assert_eq!(editor.findings(), ["a.c:1 parameter-in-facets", "a.c:2 bracketed-list"]);
    editor.project.write(&path, format!("{WRONG_C}\n{text}"));
    editor.tell("didClose", &path);
    assert_eq!(editor.findings(), ["a.c:1 parameter-in-facets"]);
}

#[test]
fn an_unsaved_buffer_counts_for_closed_files_in_every_scope() {
    for scope in ["package", "workspace"] {
        let mut editor = start(Some(scope));
        editor.project.benchmark("z.js", script(&["'%s::z', pkg"]));
        let path = open_script(&mut editor);
        editor.wait_for_index();
        editor.retype(&path, &script(&["'%s::z', pkg"]));
        let duplicate = "z.js:4 duplicate-name".to_owned();
        assert!(editor.findings().contains(&duplicate));
        let uri = editor.uri(&format!("{SCAL}/benchmark/z.js"));
        let related = editor.shown()[&uri][0]["relatedInformation"][0]["location"].clone();
        assert_eq!(related["uri"], editor.uri(&path));
        editor.tell("didClose", &path);
        assert!(!editor.findings().contains(&duplicate));
    }
}

#[test]
fn a_closed_file_that_cannot_be_read_says_so() {
    let mut editor = start(None);
    let path = editor.project.benchmark("c/a.c", b"// \xE9");
    open_script(&mut editor);
    let uri = editor.uri(&path);
    assert_eq!(
        editor.shown()[&uri][0]["message"],
        "benchmark names are not checked here: the file is not UTF-8 text (see line 1)"
    );
}

#[test]
fn a_file_that_is_opened_under_another_spelling_of_its_uri_is_not_listed_twice() {
    let mut editor = start(None);
    open_script(&mut editor);
    assert_eq!(editor.findings().len(), 1);
    let uri = editor.uri(&format!("{SCAL}/benchmark/c/a.c")).replace('@', "%40");
    editor.open_uri(&uri, "c", WRONG_C);
    assert_eq!(Vec::from_iter(editor.shown().into_keys()), [uri]);
}

#[test]
fn closed_files_say_that_they_are_not_checked_while_the_editors_settings_have_a_mistake() {
    let in_package = ["a.js:1 (no rule)", "a.c:1 (no rule)", "hint.js:1 (no rule)"];
    let in_workspace = [&in_package[..], &["b.js:1 (no rule)"]].concat();
    for (scope, expected, mended) in
        [("package", &in_package[..], 1), ("workspace", &in_workspace, 2)]
    {
        let mut editor = start(Some(scope));
        if scope == "package" {
            editor.open(&format!("{SCAL}/lib/main.js"), "");
        }
        editor.wait(|it| it["method"] == "workspace/configuration");
        let configure = |editor: &mut Editor, rule: &str| {
            editor.settings = json!({ "rules": { rule: "off" } });
            editor.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
        };
        configure(&mut editor, "bracketed");
        eventually(|| editor.findings(), expected);
        let shown = json!(editor.shown()).to_string();
        assert!(shown.contains("the nearest is `bracketed-list`"), "{shown}");
        configure(&mut editor, "bracketed-list");
        eventually(|| editor.findings().len(), mended);
    }
}
