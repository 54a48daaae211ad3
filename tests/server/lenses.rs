use serde_json::{Value, json};

use crate::editor::{Editor, params};
use crate::project::{Project, SCAL, script};

fn able_client() -> Value {
    let mut params = params("vscode");
    params["capabilities"]["experimental"] =
        json!({ "commands": { "commands": ["benchname.run"] } });
    params["capabilities"]["workspace"]["codeLens"] = json!({ "refreshSupport": true });
    params
}

/// Each lens as `line title: arguments`.
fn lenses(editor: &mut Editor) -> Vec<String> {
    let lenses = editor.ask("codeLens", Value::Null);
    let shown = lenses.as_array().into_iter().flatten().map(|lens| {
        let (command, line) = (&lens["command"], &lens["range"]["start"]["line"]);
        let args: Vec<String> =
            serde_json::from_value(command["arguments"][0]["args"].clone()).unwrap();
        format!(
            "{line} {}: {}",
            command["title"].as_str().unwrap(),
            args.join(" ").replace('\\', "/")
        )
    });
    shown.collect()
}

#[test]
fn each_line_with_a_name_can_be_run_and_in_git_compared() {
    let project = Project::package();
    project.write(".git/HEAD", "");
    let mut editor = Editor::with(project, able_client());
    editor.open(&format!("{SCAL}/benchmark/a.js"), &script(&["'%s$0', pkg"]));
    let expected = [
        "3 Run: run ./benchmark/a.js:4",
        "3 Compare with HEAD: run ./benchmark/a.js:4 --against HEAD",
    ];
    assert_eq!(lenses(&mut editor), expected);
    let folder = editor.ask("codeLens", Value::Null)[0]["command"]["arguments"][0]["cwd"].clone();
    assert!(std::path::Path::new(folder.as_str().unwrap()).ends_with(SCAL), "{folder}");

    let mut editor = Editor::with(Project::new(), able_client());
    editor.open("a.py", "$0def f(s):\n    print('# python::a' + s)\nf(':b'); f(':c')\nf(':d')\n");
    assert_eq!(lenses(&mut editor), ["2 Run: run ./a.py:3", "3 Run: run ./a.py:4"]);
}

#[test]
fn there_are_none_without_a_client_that_runs_them_a_file_or_the_setting() {
    let text = "$0print('# python::a')";
    let mut editor = Editor::new(Project::new());
    editor.open("a.py", text);
    assert_eq!(lenses(&mut editor), [""; 0]);

    let mut editor = Editor::with(Project::new(), able_client());
    editor.open_uri("untitled:1", "python", text);
    assert_eq!(lenses(&mut editor), [""; 0]);
    editor.open("a.py", text);
    assert_eq!(lenses(&mut editor).len(), 1);
    editor.settings = json!({ "codeLens": false });
    editor.notify(
        "workspace/didChangeConfiguration",
        json!({ "settings": { "benchname": { "codeLens": false } } }),
    );
    editor.wait(|message| message["method"] == "workspace/codeLens/refresh");
    assert_eq!(lenses(&mut editor), [""; 0]);
}
