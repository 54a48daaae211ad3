//! Workspace symbols, and the index behind them.

use serde_json::{Value, json};

use crate::editor::{Editor, each, eventually, params};
use crate::project::{Project, script};

fn search(editor: &mut Editor, query: &str) -> Value {
    editor.request("workspace/symbol", json!({ "query": query }))
}

fn found(editor: &mut Editor, query: &str) -> Vec<String> {
    each(&search(editor, query), "name")
}

#[track_caller]
fn comes_to_find(editor: &mut Editor, query: &str, expected: &[&str]) {
    eventually(|| found(editor, query), expected);
}

/// 200 names with the facet `native`, and then a longer one.
fn crowded() -> Project {
    let project = Project::package();
    let names = (0..200).map(|number| format!("bench( 'a{number}::native', f );\n"));
    project.write("other/benchmark/a.js", names.collect::<String>());
    project.benchmark("a.js", script(&["'%s::native:len=%d', pkg, n"]));
    project
}

#[test]
fn vscode_gets_every_match_of_its_one_word_to_filter_by_the_others() {
    let mut editor = Editor::new(crowded());
    eventually(|| found(&mut editor, "native").len(), 201);
    let containers = each(&search(&mut editor, "native"), "containerName");
    assert_eq!(containers[200], "@stdlib/blas/scal::native:len={n}");
}

#[test]
fn other_clients_get_the_best_matches_of_all_their_words() {
    let mut editor = Editor::with(crowded(), params("helix"));
    comes_to_find(&mut editor, "NATIV scal", &["@stdlib/blas/scal::native:len={n}"]);
    assert_eq!(found(&mut editor, "native").len(), 128);
}

#[test]
fn a_long_name_is_shown_from_the_part_that_tells_it_apart() {
    let (project, tail) =
        (Project::package(), "::blocked:ndims=2,xorder=column-major,xtype=float64");
    project.benchmark("a.js", script(&[&format!("'%s{tail}', pkg")]));
    let mut editor = Editor::new(project);
    comes_to_find(&mut editor, "blocked", &[&format!("…/scal{tail}")]);
    let containers = each(&search(&mut editor, "blocked"), "containerName");
    assert_eq!(containers, [format!("@stdlib/blas/scal{tail}")]);
}

#[test]
fn only_vscode_gets_a_very_long_name_without_the_names_of_its_parameters() {
    let tail = "order(A)=column-major,order(B)=column-major,order(C)=row-major,size=9";
    for (client, shown) in
        [("vscode", "column-major,column-major,row-major,size=9"), ("helix", tail)]
    {
        let project = Project::package();
        project.benchmark("a.js", script(&[&format!("'%s:{tail}', pkg")]));
        let mut editor = Editor::with(project, params(client));
        comes_to_find(&mut editor, "scal", &[&format!("…/scal:{shown}")]);
    }
}

#[test]
fn nothing_is_indexed_until_a_name_is_opened_or_searched_for() {
    let is_indexing = |editor: &mut Editor| {
        editor.received("$/progress");
        editor.backlog.iter().any(|it| it["method"] == "window/workDoneProgress/create")
    };
    let mut editor = Editor::new(crowded());
    editor.open("app.js", "var a = 1;");
    assert!(!is_indexing(&mut editor));
    editor.retype("app.js", &script(&["'%s', pkg"]));
    editor.wait_for_index();
    assert!(is_indexing(&mut editor));
}

#[test]
fn the_index_follows_buffers_files_and_folders() {
    let name = |word: &str| format!("bench( '{word}', f );");
    let project = Project::package();
    let [a, b] = ["a", "b"].map(|it| project.benchmark(&format!("{it}.js"), name(it)));
    let mut editor = Editor::new(project);
    editor.open(&a, &name("a"));
    editor.retype(&a, &name("c"));
    comes_to_find(&mut editor, "", &["c", "b"]);

    std::fs::remove_file(editor.project.path(&b)).unwrap();
    editor.tell("didSave", &a);
    comes_to_find(&mut editor, "", &["c"]);
    editor.tell("didClose", &a);
    comes_to_find(&mut editor, "", &["a"]);

    editor.project.write("new/benchmark/d.js", name("d"));
    let changes = json!({ "changes": [{ "uri": editor.uri("new/benchmark/d.js"), "type": 1 }] });
    editor.notify("workspace/didChangeWatchedFiles", changes);
    comes_to_find(&mut editor, "", &["a", "d"]);

    let other = Project::new();
    other.write("bench.js", name("e"));
    let [added, removed] = [crate::client::uri(&other.path("")), editor.uri("")]
        .map(|uri| json!([{ "uri": uri, "name": "" }]));
    editor.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({ "event": { "added": added, "removed": removed } }),
    );
    comes_to_find(&mut editor, "", &["e"]);
}
