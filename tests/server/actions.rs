use serde_json::{Value, json};

use crate::editor::{Editor, each, params};
use crate::project::{Project, script};

#[test]
fn only_is_honoured() {
    let mut editor = Editor::new(Project::new());
    editor.open("a.js", &script(&["'%s::a::b:x=1,$0y=2', pkg"]));
    let mut kinds = |only| each(&editor.actions(only), "kind");
    assert_eq!(
        kinds(Value::Null),
        ["quickfix", "refactor.rewrite", "quickfix", "source.fixAll.benchname"]
    );
    assert_eq!(kinds(json!(["quickfix"])), ["quickfix", "quickfix"]);
    assert_eq!(kinds(json!(["refactor"])), ["refactor.rewrite"]);
    assert_eq!(kinds(json!(["source.fixAll"])), ["source.fixAll.benchname"]);
    assert_eq!(
        kinds(json!(["source.fix", "source.fixAll.eslint", "source.organizeImports"])),
        [""; 0]
    );
}

#[test]
fn a_right_name_lets_its_parameters_move() {
    let mut editor = Editor::new(Project::new());
    editor.open("a.js", &script(&["'%s:a=%d,b=%s,c=1', pkg, a, b$0b"]));
    assert_eq!(each(&editor.actions(Value::Null), "title"), ["Move `b` left", "Move `b` right"]);
    assert_eq!(editor.act("Move `b` left"), [script(&["'%s:b=%s,a=%d,c=1', pkg, bb, a"])]);
    assert_eq!(editor.act("Move `b` right"), [script(&["'%s:a=%d,c=1,b=%s', pkg, a, bb"])]);
}

#[test]
fn fix_all_makes_the_safe_fixes_from_anywhere_in_the_file() {
    let mut editor = Editor::new(Project::new());
    let kept = ["'%s:x=1,y', pkg", "'%s:shape=[1,2]', pkg"];
    let text = script(&["'%s::a::b:n=1:m=2', pkg", kept[0], kept[1], "'%s::n=1', pkg"]);
    editor.open("a.js", &format!("$0{}", text.replace('\n', "\r\n")));
    let actions = editor.actions(json!(["source.fixAll.benchname"]));
    let fixed = script(&["'%s::a,b:n=1,m=2', pkg", kept[0], kept[1], "'%s:n=1', pkg"]);
    assert_eq!(editor.perform(&actions[0]), [fixed.replace('\n', "\r\n")]);
    editor.retype("a.js", &fixed);
    assert_eq!(editor.actions(json!(["source.fixAll"])), Value::Null);
}

#[test]
fn a_suppression_goes_above_the_statement() {
    let mut editor = Editor::new(Project::new());
    editor.open("a.py", "if x:\n    print('# python::a::$0n=1')\n");
    let suppressed = editor.act("Suppress `parameter-in-facets` on this line");
    let comment = "    # benchname-disable-next-line parameter-in-facets\n";
    assert_eq!(suppressed, [format!("if x:\n{comment}    print('# python::a::n=1')\n")]);
    assert_eq!(editor.retype("a.py", &suppressed[0]), json!([]));
}

#[test]
fn a_rename_reaches_one_name_the_file_or_the_package() {
    let project = Project::package();
    let c = |word: &str| format!("printf( \"# c::scal:{word}=%d\\n\", n );");
    let js = |a: &str, b: &str| {
        script(&[&format!("'%s::a:{a}=%d', pkg, n"), &format!("'%s::b:{b}=%d', pkg, n")])
    };
    let path = project.benchmark("a.js", "");
    project.benchmark("c/a.c", "");
    let mut editor = Editor::new(project);
    editor.open(&path, &js("len$0gth", "length"));
    editor.project.benchmark("c/a.c", c("length"));
    editor.tell("didSave", &path);
    assert_eq!(editor.act("Rename `length` to `len`"), [js("len", "length")]);
    assert_eq!(editor.act("Rename `length` to `len` in this file"), [js("len", "len")]);
    // The edit must fit the file as it is now, though nobody told the server.
    editor.project.benchmark("c/a.c", format!("\n{}", c("length")));
    assert_eq!(
        editor.act("Rename `length` to `len` in this package"),
        [js("len", "len"), format!("\n{}", c("len"))]
    );
}

#[test]
fn the_package_is_not_offered_when_only_this_name_is_wrong() {
    let project = Project::package();
    project.benchmark("b.js", script(&["'%s::b:len=1', pkg"]));
    let path = project.benchmark("a.js", "");
    let mut editor = Editor::new(project);
    editor.open(&path, &script(&["'%s:len$0gth=1', pkg"]));
    let expected =
        ["Rename `length` to `len`", "Suppress `inconsistent-parameter-name` on this line"];
    assert_eq!(each(&editor.actions(Value::Null), "title"), expected);
}

#[test]
fn a_reordering_reaches_the_package() {
    let project = Project::package();
    project.write("benchname.toml", "parameters.order = ['dtype', 'len']");
    project.benchmark("b.py", "print(f'# python::scal:len={n},dtype={t}')");
    let path = project.benchmark("a.js", "");
    let mut editor = Editor::new(project);
    editor.open(&path, &script(&["'%s:len=%d,dtype=%s', pkg, $0n, t"]));
    let js = script(&["'%s:dtype=%s,len=%d', pkg, t, n"]);
    assert_eq!(editor.act("Reorder the parameters"), std::slice::from_ref(&js));
    let python = "print(f'# python::scal:dtype={t},len={n}')".to_owned();
    assert_eq!(editor.act("Reorder the parameters in this package"), [js, python]);
}

#[test]
fn a_move_reaches_the_package_and_says_when_a_save_would_undo_it() {
    let project = Project::package();
    project.benchmark("b.py", "print(f'# python::scal:len={n},dtype={t}')");
    project.benchmark("b.R", "writeLines( '# r::scal:len=1,dtype=a' )");
    project.benchmark("c.c", "printf( \"# c::scal:len=%d,x=1,dtype=%s\\n\", n, t );");
    let path = project.benchmark("a.js", "");
    let mut editor = Editor::new(project);
    editor.open(&path, &script(&["'%s:len=%d,dt$0ype=%s', pkg, n, t"]));
    let titles =
        ["Move `dtype` left (fix-on-save would move it back)", "Move `dtype` left in this package"];
    assert_eq!(each(&editor.actions(Value::Null), "title"), titles);
    let js = script(&["'%s:dtype=%s,len=%d', pkg, t, n"]);
    let python = "print(f'# python::scal:dtype={t},len={n}')";
    let r = "writeLines( '# r::scal:dtype=a,len=1' )";
    let c = "printf( \"# c::scal:dtype=%s,len=%d,x=1\\n\", t, n );";
    assert_eq!(editor.act(titles[1]), [js.as_str(), r, python, c]);

    editor.retype(&path, &js);
    let fix_all = editor.actions(json!(["source.fixAll"]));
    assert_eq!(editor.perform(&fix_all[0]), [script(&["'%s:len=%d,dtype=%s', pkg, n, t"])]);
}

#[test]
fn a_move_against_the_order_in_the_settings_is_undone_in_the_package_too() {
    let project = Project::package();
    project.write("benchname.toml", "parameters.order = ['len', 'dtype']");
    let path = project.benchmark("a.js", "");
    let mut editor = Editor::new(project);
    editor.open(&path, &script(&["'%s:l$0en=1,dtype=a', pkg", "'%s::b:len=1,dtype=a', pkg"]));
    assert_eq!(
        each(&editor.actions(Value::Null), "title")[1],
        "Move `len` right in this package (fix-on-save would move it back)"
    );
}

#[test]
fn large_edits_are_computed_when_chosen_if_the_client_resolves_actions() {
    let other = "'%s::a::c', pkg";
    for (client, resolves) in [("vscode", true), ("helix", true), ("lsp-mode", false)] {
        let project = Project::package();
        project.benchmark("b.js", script(&["'%s::b:length=1', pkg"]));
        let path = project.benchmark("a.js", "");
        let mut editor = Editor::with(project, params(client));
        assert_eq!(editor.capabilities["codeActionProvider"]["resolveProvider"] == true, resolves);
        editor.open(&path, &script(&["'%s:len$0gth=1', pkg", other]));
        let actions = editor.actions(Value::Null);
        let find = |end: &str| {
            let mut all = actions.as_array().unwrap().iter();
            all.find(|it| it["title"].as_str().unwrap().ends_with(end)).unwrap()
        };
        let [here, in_package, fix_all] = ["`len`", "this package", "of this file"].map(find);
        let is_deferred = [here, in_package, fix_all].map(|it| it["edit"].is_null());
        assert_eq!(is_deferred, [false, resolves, resolves], "{client}");

        // The text may change while the menu is open.
        let moved = if resolves { "\n" } else { "" };
        editor.retype(&path, &(moved.to_owned() + &script(&["'%s:length=1', pkg", other])));
        let renamed = moved.to_owned() + &script(&["'%s:len=1', pkg", other]);
        assert_eq!(editor.perform(in_package), [renamed, script(&["'%s::b:len=1', pkg"])]);
    }
}

#[test]
fn a_move_is_offered_at_the_end_of_the_last_value() {
    let c = |call: &str| format!("printf( \"# c::a:{call} );");
    for (name, before, after) in [
        ("a.js", script(&["'%s:a=%s,b=%d$0', pkg, a, b"]), script(&["'%s:b=%d,a=%s', pkg, b, a"])),
        ("a.js", script(&["'%s:a=%s,b=%d', pkg, a, b$0"]), script(&["'%s:b=%d,a=%s', pkg, b, a"])),
        ("a.c", c(r#"a=%s,b=%d$0\n", a, b"#), c(r#"b=%d,a=%s\n", b, a"#)),
        ("a.c", c(r#"a=1,b=2$0\n""#), c(r#"b=2,a=1\n""#)),
    ] {
        let mut editor = Editor::new(Project::new());
        editor.open(name, &before);
        assert_eq!(editor.act("Move `b` left"), [after]);
    }
}

#[test]
fn a_suppression_leaves_the_comments_of_other_tools_next_to_their_line() {
    let (js, c) = ("bench( 'a::$0n=1', f );\n", "puts( \"# c::a::$0n=1\" );\n");
    for (name, before, ours, after) in [
        ("a.js", "f();\n", "//", format!("// eslint-disable-next-line max-len\n{js}")),
        ("a.js", "", "//", format!("// Why.\n/* eslint-disable-next-line\n max-len */\n{js}")),
        ("a.js", "f(); // eslint-disable-line\n", "//", js.to_owned()),
        ("a.js", "// Heading\n\n", "//", format!("// @ts-expect-error\n{js}")),
        ("a.c", "int n;\n", "//", format!("// NOLINTNEXTLINE\n{c}")),
        (
            "a.py",
            "#!/usr/bin/env python\n",
            "#",
            "# pylint: disable-next=x\nprint('# python::a::$0n=1')".into(),
        ),
    ] {
        let mut editor = Editor::new(Project::new());
        editor.open(name, &format!("{before}{after}"));
        let suppressed = editor.act("Suppress `parameter-in-facets` on this line");
        let comment = format!("{ours} benchname-disable-next-line parameter-in-facets\n");
        assert_eq!(suppressed, [format!("{before}{comment}{}", after.replace("$0", ""))]);
        assert_eq!(editor.retype(name, &suppressed[0]), json!([]), "{after}");
    }
}

#[test]
fn a_move_is_not_offered_where_a_fix_makes_the_same_edit() {
    let project = Project::package();
    project.write("benchname.toml", "parameters.order = ['dtype', 'len']");
    project.benchmark("b.py", "print(f'# python::scal:len={n},dtype={t}')");
    let path = project.benchmark("a.js", "");
    let mut editor = Editor::new(project);
    let mut moves = |call: &str, only: Value| {
        editor.open(&path, &script(&[call]));
        let mut titles = each(&editor.actions(only), "title");
        titles.retain(|title| title.starts_with("Move"));
        titles
    };
    assert_eq!(moves("'%s:l$0en=%d,dtype=%s', pkg, n, t", Value::Null), [""; 0]);
    let both = ["Move `len` right", "Move `len` right in this package"];
    assert_eq!(moves("'%s:l$0en=%d,dtype=%s', pkg, n, t", json!(["refactor"])), both);
    let other = moves("'%s:a=1,l$0en=%d,dtype=%s', pkg, n, t", Value::Null);
    assert!(other.len() == 1 && other[0].starts_with("Move `len` left"), "{other:?}");
}
