use serde_json::{Value, json};

use crate::editor::{Editor, each, slice};
use crate::project::{Project, SCAL, script};

#[test]
fn they_follow_each_edit_and_go_on_close() {
    let mut editor = Editor::new(Project::new());
    let uri = editor.uri("a.c");
    assert_eq!(editor.open("a.c", "puts( \"# c::a:n=1\" );"), json!([]));
    let at = json!({ "line": 0, "character": 13 });
    editor.change(&uri, 2, json!({ "range": { "start": at, "end": at }, "text": ":" }));
    let found = editor.diagnostics(&uri, 2);
    assert_eq!((&found[0]["source"], &found[0]["severity"]), (&"benchname".into(), &1.into()));
    assert_eq!(slice("puts( \"# c::a::n=1\" );", &found[0]["range"]), "n=1");
    editor.tell("didClose", "a.c");
    assert_eq!(editor.diagnostics(&uri, Value::Null), Vec::<Value>::new());
}

#[test]
fn an_unsaved_buffer_counts_for_its_open_siblings() {
    let project = Project::package();
    let [a, b] = ["a", "b"]
        .map(|it| project.benchmark(&format!("{it}.js"), script(&[&format!("'%s::{it}', pkg")])));
    let mut editor = Editor::new(project);
    editor.open(&a, &script(&["'%s::a', pkg"]));
    editor.open(&b, "");
    let found = editor.retype(&b, &script(&["'%s::a', pkg"]));
    assert_eq!(found[0]["relatedInformation"][0]["location"]["uri"], editor.uri(&a));
    let uri = editor.uri(&a);
    assert_eq!(editor.diagnostics(&uri, 1)[0]["code"], "duplicate-name");
    editor.tell("didClose", &b);
    assert_eq!(editor.diagnostics(&uri, 1).len(), 0);
}

#[test]
fn a_file_outside_include_sees_its_package_and_is_not_seen() {
    let project = Project::package();
    let (inside, outside) = (project.benchmark("a.js", ""), format!("{SCAL}/test/a.js"));
    let mut editor = Editor::new(project);
    editor.open(&inside, "");
    editor.open(&outside, &script(&["'%s::a', pkg"]));
    assert_eq!(editor.retype(&inside, &script(&["'%s::a', pkg"])), json!([]));
    let uri = editor.uri(&outside);
    assert_eq!(editor.diagnostics(&uri, 1)[0]["code"], "duplicate-name");
}

#[test]
fn a_save_notices_what_no_watcher_told_of() {
    let project = Project::package();
    let path = project.benchmark("a.js", "");
    let mut editor = Editor::new(project);
    let uri = editor.uri(&path);
    assert_eq!(editor.open(&path, &script(&["'%s::$0a', pkg"])), json!([]));
    editor.project.benchmark("b.js", script(&["'%s::a', pkg"]));
    editor.project.write(&format!("{SCAL}/package.json"), r#"{ "name": "renamed" }"#);
    editor.tell("didSave", &path);
    assert_eq!(editor.diagnostics(&uri, 1)[0]["code"], "duplicate-name");
    assert_eq!(each(&editor.ask("documentSymbol", Value::Null), "name"), ["renamed::a"]);
}

#[test]
fn a_file_past_the_limit_says_so_only_if_it_is_a_benchmark() {
    let mut editor = Editor::new(Project::new());
    let large = " ".repeat(5 << 20);
    assert_eq!(editor.open("bundle.js", &large), json!([]));
    let found = editor.open("benchmark/a.js", &large);
    assert_eq!(
        each(&found, "message"),
        ["benchmark names are not checked here: the file is larger than 4 MiB"]
    );
    assert_eq!(
        each(&editor.retype("benchmark/a.js", "bench( 'a:', f );"), "code"),
        ["empty-component"]
    );
}

#[cfg(unix)]
#[test]
fn a_link_in_the_uri_is_kept() {
    let project = Project::package();
    std::os::unix::fs::symlink(SCAL, project.path("link")).unwrap();
    project.benchmark("b.js", script(&["'%s::a', pkg"]));
    let mut editor = Editor::new(project);
    let found = editor.open("link/benchmark/a.js", &script(&["'%s::a', pkg"]));
    assert_eq!(
        found[0]["relatedInformation"][0]["location"]["uri"],
        editor.uri("link/benchmark/b.js")
    );
}

#[test]
fn a_file_opened_in_another_letter_case_is_not_its_own_duplicate() {
    let (project, text) = (Project::package(), script(&["'%s::a', pkg"]));
    let path = project.benchmark("benchmark.js", &text);
    let other = path.replace("benchmark.js", "Benchmark.js");
    // Where letter case counts, a hard link gives the file its second name.
    if !project.path(&other).exists() {
        std::fs::hard_link(project.path(&path), project.path(&other)).unwrap();
    }
    assert_eq!(Editor::new(project).open(&other, &text), json!([]));
}
