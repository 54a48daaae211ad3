use serde_json::{Value, json};

use crate::editor::{Editor, slice};
use crate::project::{Project, SCAL, script};

/// An editor on `a.js`, whose other files are on disk.
fn editor(marked: &str, files: &[(&str, &str)]) -> Editor {
    let project = Project::package();
    files.iter().for_each(|(name, text)| drop(project.benchmark(name, text)));
    let mut editor = Editor::new(project);
    editor.open(&format!("{SCAL}/benchmark/a.js"), marked);
    editor
}

fn renamed(editor: &mut Editor, new: &str) -> Vec<String> {
    let edit = editor.ask("rename", json!({ "newName": new }));
    editor.results(&edit)
}

fn refusal(editor: &mut Editor, new: &str) -> String {
    editor.try_ask("rename", json!({ "newName": new }))["error"]["message"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn across_three_languages_with_one_file_unsaved() {
    let js = |word: &str| script(&[&format!("'%s:{word}=%d', pkg, len")]);
    let c = |word: &str| format!("/* len */ printf( \"# c::scal:{word}=%d\\n\", len );");
    let fortran = |word: &str| format!("print '(A,I0)', '# fortran::scal:{word}=', len\n");
    let on_disk = format!("\u{FEFF}{}", c("len"));
    let mut editor = editor(&js("l$0en"), &[("c/a.c", &on_disk), ("fortran/a.f", "! empty")]);
    editor.open(&format!("{SCAL}/benchmark/fortran/a.f"), &fortran("len"));
    editor.project.write("other/benchmark/a.js", js("len"));
    let prepared = editor.ask("prepareRename", Value::Null);
    assert_eq!(
        (slice(&js("len"), &prepared["range"]), &prepared["placeholder"]),
        ("len", &"len".into())
    );
    assert_eq!(renamed(&mut editor, "size"), [js("size"), c("size"), fortran("size")]);
    assert_eq!(renamed(&mut editor, "a'\"%"), [js("a\\'\"%%"), c("a'\\\"%%"), fortran("a''\"%")]);
}

#[test]
fn a_method_and_a_facet_are_different_things() {
    let text = |method: &str, facet: &str| {
        script(&[&format!("'%s:{method}', pkg"), &format!("'%s::{facet}', pkg")])
    };
    assert_eq!(renamed(&mut editor(&text("g$0et", "get"), &[]), "at"), [text("at", "get")]);
    assert_eq!(renamed(&mut editor(&text("get", "get$0"), &[]), "at"), [text("get", "at")]);
}

#[test]
fn a_library_in_the_place_of_the_base_is_that_facet() {
    let c = |name: &str| {
        format!("#define NAME \"scal\"\nprintf( \"# c::{name}:len=%d\\n\", NAME, n );")
    };
    let mut editor =
        editor(&script(&["'%s::nat$0ive', pkg"]), &[("c/native/a.c", &c("native::%s"))]);
    assert_eq!(renamed(&mut editor, "addon")[1], c("%s::addon"));
    assert_eq!(renamed(&mut editor, "cephes")[1], c("cephes::%s"));
}

#[test]
fn it_refuses_with_the_reason() {
    let shared = "KEY = 'm'\nprint('# python::scal:' + KEY + '=1')\noptions[KEY] = 1";
    let text = |cursor: usize| {
        let words = ["n", "x", "m"]
            .iter()
            .enumerate()
            .map(|it| if it.0 == cursor { format!("$0{}", it.1) } else { it.1.to_string() });
        let [n, x, m] = words.collect::<Vec<_>>().try_into().unwrap();
        script(&[&format!("'%s::{x}:{n}=1,{m}=2', pkg"), "'%s::y:n=1,m=2', pkg"])
    };
    let reasons = [(0, "a=b"), (0, ""), (0, "m"), (1, "y"), (2, "k")]
        .map(|(cursor, new)| refusal(&mut editor(&text(cursor), &[("b.py", shared)]), new));
    let unreadable = refusal(&mut editor(&text(0), &[("b.py", "\0")]), "k");
    insta::assert_snapshot!(format!("{}\n{unreadable}", reasons.join("\n")).replace('\\', "/"), @"
    Cannot rename `n`: `=` is reserved and cannot be part of a parameter.
    Cannot rename `n`: a parameter cannot be empty.
    Cannot rename `n`: the name at benchmark/a.js:4 already has a parameter `m`.
    Cannot rename `x`: the benchmarks at benchmark/a.js:4 and benchmark/a.js:5 would have the same name.
    Cannot rename `m`: the name at benchmark/b.py:2 takes `m` from a string that other code reads too.
    Cannot rename `n`: benchmark/b.py may have `n` too, but the file is binary, or UTF-16; source must be UTF-8 text.
    ");
}

#[test]
fn an_argument_is_left_to_the_main_server() {
    let mut editor = editor(&script(&["'%s:len=%d', pkg, l$0en"]), &[]);
    assert_eq!(editor.ask("prepareRename", Value::Null), Value::Null);
}

#[test]
fn it_refuses_wherever_a_name_cannot_be_read() {
    let call = |facet: &str| {
        format!("bench( format( '%s::{facet}:len=%d', pkg, n ), function f( b ) {{\n")
    };
    let conflict =
        |ours: &str, theirs: &str| format!("<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> other\n");
    let define = |facet: &str| format!("#define NAME \"scal::{facet}:len=1\"\n");
    let js = script(&[]) + &conflict(&call("a"), &call("b")) + "});\n";
    let reasons = [
        ("b.js", js.clone()),
        ("b.js", js.replace('\n', "\r\n")),
        (
            "b.c",
            conflict(&define("a"), &define("b")) + "void f() { printf( \"# c::%s\\n\", NAME ); }",
        ),
        ("b.js", script(&["'%s::a', pkg"]) + "register( bench );"),
        ("b.py", "print('TAP version 13')\nreport(load())".to_owned()),
    ]
    .map(|(name, text)| {
        refusal(&mut editor(&script(&["'%s:l$0en=1', pkg"]), &[(name, &text)]), "n")
    });
    insta::assert_snapshot!(reasons.join("\n"), @"
    Cannot rename `len`: the merge conflict at benchmark/b.js:4 has to be resolved first.
    Cannot rename `len`: the merge conflict at benchmark/b.js:4 has to be resolved first.
    Cannot rename `len`: the merge conflict at benchmark/b.c:1 has to be resolved first.
    Cannot rename `len`: the benchmark at benchmark/b.js:5 has a name that cannot be read, which may hold `len` too.
    Cannot rename `len`: the benchmark at benchmark/b.py:1 has a name that cannot be read, which may hold `len` too.
    ");
}
