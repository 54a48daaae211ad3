use serde_json::{Value, json};

use crate::editor::{Editor, each, params, slice};
use crate::project::{Project, SCAL, script};

#[test]
fn references_and_highlights() {
    let project = Project::package();
    project.benchmark("c/a.c", "puts( \"# c::scal::len:len=1\" );");
    project.write("other/benchmark/a.py", "\u{FEFF}print('# python::😀:len=1')");
    let mut editor = Editor::new(project);
    let path = format!("{SCAL}/benchmark/a.js");
    editor.open(&path, &script(&["'%s:l$0en=%d', pkg, len", "'%s::a:len=%d', pkg, len"]));
    editor.wait_for_index();
    let references = editor.ask("references", json!({ "context": { "includeDeclaration": true } }));
    let shown = references.as_array().unwrap().iter().map(|it| {
        let uri = it["uri"].as_str().unwrap();
        format!("{} {}", uri.rsplit('/').next().unwrap(), slice(&editor.text(uri), &it["range"]))
    });
    assert_eq!(shown.collect::<Vec<_>>(), ["a.js len", "a.js len", "a.c len", "a.py len"]);
    assert_eq!(editor.ask("documentHighlight", Value::Null).as_array().unwrap().len(), 2);
}

#[test]
fn symbols_and_hints_stand_at_the_callers() {
    let text =
        "def f(s):\n    print('# python::a' + s)\nf(':b')\nf(':c')\nprint('# python::plain')\n";
    let mut editor = Editor::new(Project::new());
    editor.open("a.py", &format!("$0{text}"));
    let symbols = editor.ask("documentSymbol", Value::Null);
    assert_eq!(each(&symbols, "name"), ["python::a:b", "python::a:c", "python::plain"]);
    assert_eq!(slice(text, &symbols[1]["range"]), "f(':c')");

    let all = json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 99, "character": 0 } } });
    let hints = editor.ask("inlayHint", all.clone());
    assert_eq!(each(&hints, "label"), ["python::a:b", "python::a:c"]);
    assert_eq!(hints[0]["position"], json!({ "line": 2, "character": 7 }));
    editor.settings = json!({ "inlayHints": false });
    editor.notify(
        "workspace/didChangeConfiguration",
        json!({ "settings": { "benchname": { "inlayHints": false } } }),
    );
    assert_eq!(editor.ask("inlayHint", all), Value::Null);
}

#[test]
fn semantic_tokens_when_asked_for() {
    let mut params = params("neovim");
    params["initializationOptions"] = json!({ "semanticTokens": true });
    let mut editor = Editor::with(Project::new(), params);
    editor.open("a.c", "$0#define NAME \"é\"\nprintf( \"# c::%s::a:get:n=%d,m=10\\n\", NAME, n );");
    let legend = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    let data: Vec<usize> =
        serde_json::from_value(editor.ask("semanticTokens/full", Value::Null)["data"].take())
            .unwrap();
    let tokens = data
        .chunks(5)
        .map(|it| format!("{} {} {} {}", it[0], it[1], it[2], legend[it[3]].as_str().unwrap()));
    let expected = [
        "0 14 1 type",
        "1 11 1 namespace",
        "0 7 1 enumMember",
        "0 2 3 method",
        "0 4 1 parameter",
        "0 5 1 parameter",
        "0 2 2 number",
    ];
    assert_eq!(tokens.collect::<Vec<_>>(), expected);
}

#[test]
fn a_hint_leaves_the_package_out_and_shows_the_values() {
    let sweep = |name: &str| {
        let call =
            format!("for ( const t of [ 'float64', 'int8' ] ) bench( format( {name} ), f );");
        script(&[]) + &format!("for ( var n = 10; n <= 1e6; n *= 10 ) {call}")
    };
    let c = |call: &str| format!("#define NAME \"scal\"\nint main() {{ printf( {call} ); }}");
    let all = json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 99, "character": 0 } } });
    for (name, text, expected) in [
        (
            "a.js",
            sweep("'%s::a:dtype=%s,len=%d', pkg, t, n"),
            &["::a:dtype=float64|int8,len=10…1000000"][..],
        ),
        ("a.js", sweep("'%s::%s:m=%d', pkg, t, m"), &["::float64|int8:m={m}"]),
        (
            "a.js",
            sweep("'%s::a:order=column-major,ndims=2,xtype=%s', pkg, t"),
            &["::a:order=column-major,xtype=float64|int8,…"],
        ),
        (
            "a.js",
            sweep("'%s::blocked:ndarray:xtype=%s,len=%d', pkg, t, n"),
            &["::blocked:ndarray:xtype=float64|int8,…"],
        ),
        ("a.js", sweep("'%s::a', pkg"), &[]),
        ("a.js", sweep("'%s:len=%d', 'other', n"), &["other:len=10…1000000"]),
        ("a.c", c(r##""# c::native::%s:len=%d\n", NAME, 5"##), &["::native:len=5"]),
        ("a.c", c(r##""# c::%s\n", NAME"##), &[]),
    ] {
        let mut editor = Editor::new(Project::package());
        editor.open(&format!("{SCAL}/benchmark/{name}"), &format!("$0{text}"));
        assert_eq!(each(&editor.ask("inlayHint", all.clone()), "label"), expected, "{text}");
    }
}
