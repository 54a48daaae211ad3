//! Files that change on disk.

use serde_json::{Value, json};

use crate::editor::{Editor, each, eventually, params};
use crate::project::{Project, SCAL, script};

fn next_globs(editor: &mut Editor) -> Vec<String> {
    let request = editor.wait(|it| it["method"] == "client/registerCapability");
    each(&request["params"]["registrations"][0]["registerOptions"]["watchers"], "globPattern")
}

#[test]
fn the_watchers_follow_include_and_cover_what_the_rules_read() {
    let others = ["**/package.json", "**/benchname.toml", "**/.gitignore", "**/lib/*.js"];
    let project = Project::new();
    project.write("benchname.toml", "include = ['perf/**']");
    let mut editor = Editor::new(project);
    assert_eq!(next_globs(&mut editor), [&["**/perf/**"][..], &others].concat());

    editor.project.write("benchname.toml", "include = ['**/*.bench.js']");
    editor.report_change("benchname.toml");
    assert_eq!(next_globs(&mut editor), [&["**/*.bench.js"][..], &others].concat());
    editor.wait(|it| it["method"] == "client/unregisterCapability");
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

#[test]
fn many_events_for_one_change_of_the_settings_cost_one_scan() {
    let project = Project::new();
    project.write("perf/a.js", "bench( 'a', f );");
    let mut params = params("vscode");
    params["initializationOptions"] = json!({ "logLevel": "debug" });
    let mut editor = Editor::with(project, params);
    let found = |editor: &mut Editor| {
        each(&editor.request("workspace/symbol", json!({ "query": "" })), "name")
    };
    assert_eq!(found(&mut editor), [""; 0]);
    editor.wait_for_index();

    editor.project.write("benchname.toml", "include = ['perf/**']");
    for _ in 0..40 {
        editor.report_change("benchname.toml");
        found(&mut editor);
    }
    // Scans run in order, so once this file is found, all that those events caused is done.
    eventually(|| found(&mut editor), ["a"]);
    editor.project.write("perf/b.js", "bench( 'b', f );");
    editor.report_change("perf/b.js");
    eventually(|| found(&mut editor), ["a", "b"]);
    assert_eq!(editor.log().matches("because its settings changed").count(), 1);
}

#[test]
fn below_a_stray_package_json_new_files_are_found_in_the_background() {
    let project = Project::new();
    project.write("package.json", "{}");
    (0..2100).for_each(|number| project.write(&format!("files/{number}.txt"), ""));
    let mut editor = Editor::new(project);
    assert_eq!(editor.open("benchmark/a.js", "bench( 'a', f );"), json!([]));
    assert!(editor.log().contains("looked for in the background"));

    editor.project.write("benchmark/b.js", "bench( 'a', f );");
    editor.tell("didSave", "benchmark/a.js");
    let uri = editor.uri("benchmark/a.js");
    assert_eq!(editor.diagnostics(&uri, 1)[0]["code"], "duplicate-name");
}
