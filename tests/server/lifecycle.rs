use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::client::Client;
use crate::editor::{Editor, each};
use crate::project::{BINARY, Project, script};

fn bare() -> Client {
    Client::start(json!({ "capabilities": {}, "rootUri": null, "initializationOptions": null }))
}

#[test]
fn exit_without_shutdown_ends_with_1_while_stdin_is_open() {
    let mut client = bare();
    client.send(json!({ "method": "exit" }));
    let stdin = client.stdin.take();
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
    drop(stdin);
}

#[test]
fn a_closed_stdin_ends_it() {
    let mut client = bare();
    client.request("shutdown", Value::Null);
    client.stdin = None;
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
}

#[test]
fn what_is_due_is_sent_before_it_ends() {
    let mut client = bare();
    client.open("untitled:1", "javascript", "bench( 'a:', f );");
    client.send(json!({ "id": "last", "method": "shutdown" }));
    client.send(json!({ "method": "exit" }));
    assert_eq!(client.wait(|it| it["id"] == "last").get("result"), Some(&Value::Null));
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
}

#[test]
fn a_closed_stdout_ends_it_without_a_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(BINARY);
    command.arg("server").stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let mut stdin = server.stdin.take().unwrap();
    let body = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}"#;
    write!(stdin, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    let output = server.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn with_no_root_the_package_is_found_from_the_file() {
    let project = Project::package();
    project.benchmark("b.js", script(&["'%s::a', pkg"]));
    let uri = crate::client::uri(&project.path(&project.benchmark("a.js", "")));
    let mut client = bare();
    client.open(&uri, "javascript", &script(&["'%s::a', pkg"]));
    assert_eq!(client.diagnostics(&uri, 1)[0]["code"], "duplicate-name");
}

#[test]
fn documents_with_no_file_and_odd_language_ids() {
    let mut editor = Editor::new(Project::new());
    for (uri, language, text) in [
        ("untitled:Untitled-1", "js", "bench( 'a::n=1', f );"),
        ("untitled:Untitled-2", "c++", "puts( \"# cpp::a::n=1\" );"),
        ("untitled:Untitled-3", "f90", "print '(A)', '# fortran::a::n=1'\n"),
        ("untitled:Untitled-4", "ess-r", "writeLines( '# r::a::n=1' )"),
        ("git:/a/b.f?%7B%22ref%22%7D", "plaintext", "print '(A)', '# fortran::a::n=1'\n"),
        ("file:///c%3A/nowhere/a.PY", "plaintext", "print('# python::a::n=1')"),
    ] {
        assert_eq!(
            each(&editor.open_uri(uri, language, text), "code"),
            ["parameter-in-facets"],
            "{uri}"
        );
    }
}

#[test]
fn outside_a_name_every_answer_is_null() {
    let mut editor = Editor::new(Project::new());
    editor.open("a.js", "var le$0n = 'len=1';\nbench( 'a::b::c:len='+len, f );");
    let unknown = json!({ "textDocument": { "uri": "untitled:never" }, "position": { "line": 0, "character": 0 } });
    for cursor in [editor.cursor.clone(), unknown] {
        editor.cursor = cursor;
        for method in
            ["hover", "completion", "prepareRename", "rename", "references", "documentHighlight"]
        {
            let more = json!({ "newName": "n", "context": { "includeDeclaration": true, "triggerKind": 1 } });
            assert_eq!(editor.ask(method, more), Value::Null, "{method}");
        }
        assert_eq!(editor.actions(Value::Null), Value::Null);
    }
}
