//! What is held back while a name is typed. With [`ENDLESS`], no result depends on the clock.

use serde_json::{Value, json};

use crate::editor::{Editor, each, eventually, params};
use crate::project::{Project, SCAL, script};

/// A delay of a day.
const ENDLESS: u64 = 24 * 60 * 60 * 1000;

/// An editor with `marked` open as a benchmark of a package, and the path of that file.
fn start(client: &str, delay: u64, name: &str, marked: &str) -> (Editor, String) {
    let mut params = params(client);
    params["initializationOptions"] = json!({ "typingDelay": delay });
    let mut editor = Editor::with(Project::package(), params);
    let path = format!("{SCAL}/benchmark/{name}");
    editor.open(&path, marked);
    (editor, path)
}

/// Types each key, and has the server analyse each text.
fn press(editor: &mut Editor, keys: &str) {
    for key in keys.chars() {
        editor.splice(0, &key.to_string());
        editor.actions(Value::Null);
    }
}

/// Like [`press`], in an editor that closes quotes and brackets and types over what it added.
fn press_with_pairs(editor: &mut Editor, keys: &str) {
    type_with_pairs(editor, keys, |editor| drop(editor.actions(Value::Null)));
}

fn type_with_pairs(editor: &mut Editor, keys: &str, mut after_key: impl FnMut(&mut Editor)) {
    let mut closers = Vec::new();
    for key in keys.chars() {
        let closer = "()''\"\"{}".chars().collect::<Vec<_>>();
        let closer = closer.chunks(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
        if closers.pop_if(|it| *it == key).is_some() {
            let column = &mut editor.cursor["position"]["character"];
            *column = (column.as_u64().unwrap() + 1).into();
        } else {
            editor.splice(0, &format!("{key}$0{}", String::from_iter(closer)));
            closers.extend(closer);
        }
        after_key(editor);
    }
}

/// The rules of each list that has been published since the last call.
fn published(editor: &mut Editor) -> Vec<Vec<String>> {
    let lists = editor.received("textDocument/publishDiagnostics");
    lists.iter().map(|it| each(&it["diagnostics"], "code")).collect()
}

const NOTHING: [[&str; 0]; 0] = [];

fn whole_file() -> Value {
    json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 99, "character": 0 } } })
}

/// For each language: a file's name, its text, and a correct name to type at its cursor.
fn new_names() -> [(&'static str, String, &'static str); 8] {
    let js =
        script(&["'%s:len=%d', pkg, len"]) + "$0\nbench( format( '%s::z:len=%d', pkg, n ), f );\n";
    [
        (
            "a.js",
            js.as_str(),
            "bench( format( '%s:ndarray:shape=[%d,%d],order(A)=%s', pkg, m, n, o ), f );",
        ),
        (
            "a.js",
            js.as_str(),
            "bench( format( '%s::blocked:ndarray:len=%d,stride=%d', pkg, len, i ), f );",
        ),
        (
            "a.c",
            "#define NAME \"scal\"\nint main() {\n\t$0\n\tprintf( \"# c::%s::z\\n\", NAME );\n}\n",
            r##"printf( "# c::%s::blocked:ndarray:len=%d\n", NAME, len );"##,
        ),
        (
            "a.cpp",
            "int main() {\n\t$0\n\tstd::cout << \"# cpp::scal::z\" << std::endl;\n}\n",
            r##"std::cout << "# cpp::scal:ndarray:len=" << len << std::endl;"##,
        ),
        (
            "a.f",
            "program p\n  $0\n  print '(A)', '# fortran::scal::z'\nend program p\n",
            "print '(A,I0)', '# fortran::scal:ndarray:len=', n",
        ),
        (
            "a.py",
            "def main():\n    $0\n    print('# python::scal::z')\n",
            "print(f'# python::scal::blocked:ndarray:len={n}')",
        ),
        (
            "a.jl",
            "function main()\n\t$0\n\tprintln( \"# julia::scal::z\" );\nend\n",
            r##"@printf( "# julia::scal:ndarray:len=%d\n", n );"##,
        ),
        (
            "a.R",
            "main <- function() {\n\t$0\n\tcat( '# r::scal::z\\n' );\n}\n",
            r"cat( paste0( '# r::scal:ndarray:len=', n, '\n' ) );",
        ),
    ]
    .map(|(name, around, line)| (name, around.to_owned(), line))
}

#[test]
fn a_correct_name_shows_nothing_on_the_way_in_any_language() {
    for (name, around, line) in new_names().into_iter().skip(1) {
        for press in [press, press_with_pairs] {
            let (mut editor, path) = start("vscode", ENDLESS, name, &around);
            press(&mut editor, line);
            assert_eq!(editor.text(&editor.uri(&path)), around.replace("$0", line));
            assert_eq!(published(&mut editor), NOTHING, "{name}");
            editor.tell("didSave", &path);
            assert_eq!(published(&mut editor), [[""; 0]], "{name}");
        }
    }
}

#[test]
fn with_no_delay_each_key_is_answered() {
    let (mut editor, _) = start("vscode", 0, "a.js", &script(&["'%s$0', pkg"]));
    press(&mut editor, "::a");
    assert_eq!(published(&mut editor), [&["empty-component"][..], &["empty-component"], &[]]);
}

#[test]
fn a_mistake_shows_after_a_pause_by_default() {
    let mut client = crate::client::Client::start(params("vscode"));
    client.open("untitled:1", "javascript", "bench( 'a::b', f );");
    let at = json!({ "line": 0, "character": 12 });
    client.change("untitled:1", 2, json!({ "range": { "start": at, "end": at }, "text": "=1" }));
    assert_eq!(client.diagnostics("untitled:1", 2)[0]["code"], "parameter-in-facets");
}

#[test]
fn a_mistake_shows_on_a_save_and_when_typing_moves_elsewhere() {
    let endings: [fn(&mut Editor, &str); 3] = [
        |editor, path| editor.tell("didSave", path),
        |editor, _| {
            editor.go_past("var bench");
            editor.splice(0, " ");
        },
        |editor, _| {
            editor.open("other.c", "$0");
            editor.splice(0, "a");
        },
    ];
    for end_typing in endings {
        let (mut editor, path) = start("vscode", ENDLESS, "a.js", &script(&["'%s$0', pkg"]));
        press(&mut editor, "::n=1");
        assert_eq!(published(&mut editor), NOTHING);
        end_typing(&mut editor, &path);
        assert_eq!(published(&mut editor), [["parameter-in-facets"]]);
    }
}

#[test]
fn a_paste_is_answered_at_once_even_if_keys_follow() {
    let (mut editor, _) = start("vscode", ENDLESS, "a.js", &script(&["'%s$0', pkg"]));
    editor.splice(0, "::n=1");
    editor.splice(0, "0");
    assert_eq!(published(&mut editor)[0], ["parameter-in-facets"]);
}

#[test]
fn an_accepted_completion_is_part_of_typing() {
    let (mut editor, _) = start("vscode", ENDLESS, "a.js", "bench( pkg+':len=1$0', f );");
    press(&mut editor, ",d");
    editor.ask("completion", Value::Null);
    editor.splice(1, "dtype=");
    assert_eq!(published(&mut editor), NOTHING);
}

#[test]
fn a_finding_stays_while_it_holds_and_goes_as_soon_as_it_is_mended() {
    let (mut editor, _) = start("vscode", ENDLESS, "a.js", &script(&["'%s:a=1,a$0=2', pkg"]));
    editor.go_past("a=2");
    press(&mut editor, "0");
    assert_eq!(published(&mut editor), NOTHING);
    editor.go_past(",a");
    press(&mut editor, "b");
    assert_eq!(published(&mut editor), [[""; 0]]);
}

#[test]
fn a_finding_on_another_name_is_not_delayed() {
    let text = script(&["'%s::a$0', pkg", "'%s::ab', pkg"]);
    let (mut editor, _) = start("vscode", ENDLESS, "a.js", &text);
    press(&mut editor, "b");
    let lists = editor.received("textDocument/publishDiagnostics");
    assert_eq!(each(&lists[0]["diagnostics"], "code"), ["duplicate-name"]);
    assert_eq!(lists[0]["diagnostics"][0]["range"]["start"]["line"], 4);
}

#[test]
fn a_quick_fix_is_there_for_a_finding_that_is_held_back() {
    let (mut editor, _) = start("vscode", ENDLESS, "a.js", &script(&["'%s$0', pkg"]));
    press(&mut editor, "::a::b");
    let actions = editor.actions(json!(["quickfix"]));
    assert_eq!(editor.perform(&actions[0]), [script(&["'%s::a,b', pkg"])]);
    assert_eq!(published(&mut editor), NOTHING);
}

#[test]
fn the_hint_of_the_typed_name_waits_and_the_client_is_told_to_ask_again() {
    let text = script(&["'%s:n=%d$0', pkg, 1", "'%s:b=%d', pkg, 2"]);
    let (mut editor, path) = start("vscode", ENDLESS, "a.js", &text);
    press(&mut editor, "0");
    assert_eq!(each(&editor.ask("inlayHint", whole_file()), "label"), [":b=2"]);
    editor.tell("didSave", &path);
    editor.wait(|it| it["method"] == "workspace/inlayHint/refresh");
    assert_eq!(each(&editor.ask("inlayHint", whole_file()), "label").len(), 2);
}

#[test]
fn a_client_that_cannot_be_told_gets_its_hints_when_typing_ends() {
    let (mut editor, path) = start("helix", ENDLESS, "a.js", &script(&["'%s$0:n=%d', pkg, 1"]));
    press(&mut editor, "::a");
    let mut params = whole_file();
    params["textDocument"] = json!({ "uri": editor.uri(&path) });
    editor.send(json!({ "id": "hints", "method": "textDocument/inlayHint", "params": params }));
    press(&mut editor, "b");
    editor.tell("didSave", &path);
    let hints = editor.wait(|it| it["id"] == "hints")["result"].take();
    assert_eq!(each(&hints, "label"), ["::ab:n=1"]);
}

/// Waits for the pause after a key, with a delay of 1 ms. Gives the diagnostics of `path` then.
fn pause(editor: &mut Editor, path: &str) -> Value {
    editor.catch_up();
    // The clock only has to pass the delay, so a slow machine changes nothing.
    std::thread::sleep(std::time::Duration::from_millis(5));
    let uri = editor.uri(path);
    json!(editor.shown().get(&uri))
}

/// Saves as an editor does that gives its `reason`: 1 for the user, and 2 for Auto Save.
fn save(editor: &mut Editor, path: &str, reason: u8) {
    let uri = editor.uri(path);
    let params = json!({ "textDocument": { "uri": uri }, "reason": reason });
    editor.notify("textDocument/willSave", params);
    editor.project.write(path, editor.text(&uri));
    editor.tell("didSave", path);
}

/// Presses each key, and waits for the pause after it. Gives the rules that were ever shown.
fn press_slowly(editor: &mut Editor, path: &str, keys: &str) -> Vec<String> {
    let mut rules = Vec::new();
    for key in keys.chars() {
        editor.splice(0, &key.to_string());
        rules.extend(each(&pause(editor, path), "code"));
    }
    rules
}

#[test]
fn a_correct_name_shows_nothing_with_a_pause_and_an_automatic_save_after_every_key() {
    for (name, around, line) in new_names() {
        for closes_pairs in [false, true] {
            let (mut editor, path) = start("vscode", 1, name, &around);
            let after_key = |editor: &mut Editor| {
                save(editor, &path, 2);
                let shown = pause(editor, &path);
                let mut rules = each(&shown, "code");
                rules.retain(|rule| rule != "bracketed-list");
                assert_eq!(rules, [""; 0], "{}\n{shown}", editor.text(&editor.uri(&path)));
            };
            if closes_pairs {
                type_with_pairs(&mut editor, line, after_key);
            } else {
                for key in line.chars() {
                    editor.splice(0, &key.to_string());
                    after_key(&mut editor);
                }
            }
        }
    }
}

#[test]
fn a_word_that_may_go_on_waits_until_the_user_saves_by_hand() {
    for (file, call, keys, rule) in [
        ("a.js", "'%s:ndarray$0', pkg", ":le", "multiple-methods"),
        ("a.js", "'%s:len=1$0', pkg", ",start", "parameter-without-value"),
        ("a.js", "'%s:len=1$0', pkg", ",len", "parameter-without-value"),
        ("a.js", "'%s:a=1,$0=2', pkg", "a", "duplicate-parameter"),
        ("a.js", "'%s:$0len=1', pkg", "a=1", "reserved-character"),
        ("a.js", "'%s:a=%d$0', pkg, a, b", ",b=1", "format-arguments"),
        ("a.js", "'%s:len=1', $0", "pk", "no-name-found"),
    ] {
        let (mut editor, path) = start("vscode", 1, file, &script(&[call]));
        let at_start = each(&pause(&mut editor, &path), "code");
        let mut shown = press_slowly(&mut editor, &path, keys);
        save(&mut editor, &path, 2);
        shown.extend(each(&pause(&mut editor, &path), "code"));
        shown.retain(|rule| !at_start.contains(rule));
        assert_eq!(shown, [""; 0], "{call}");
        save(&mut editor, &path, 1);
        let shown = each(&pause(&mut editor, &path), "code");
        assert!(shown.contains(&rule.to_owned()), "{call}: {shown:?}");
    }
}

#[test]
fn a_mistake_that_no_more_typing_can_mend_shows_after_a_pause() {
    for (call, keys, rule) in [
        ("'%s$0', pkg", "::len=1", "parameter-in-facets"),
        ("'%s$0', pkg", "::a::b", "repeated-facets"),
        ("'%s:len=1$0', pkg", ",len=%d", "duplicate-parameter"),
        ("'%s$0', pkg", ":length=1", "inconsistent-parameter-name"),
    ] {
        let (mut editor, path) = start("vscode", 1, "a.js", &script(&[call]));
        keys.chars().for_each(|key| editor.splice(0, &key.to_string()));
        assert_eq!(each(&pause(&mut editor, &path), "code"), [rule], "{keys}");
    }
}

#[test]
fn a_word_that_was_left_unfinished_shows_once_the_user_types_elsewhere() {
    for elsewhere in ["var bench", "), f );"] {
        let (mut editor, path) = start("vscode", 1, "a.js", &script(&["'%s:ndarray$0', pkg"]));
        assert_eq!(press_slowly(&mut editor, &path, ":le"), [""; 0]);
        editor.go_past(elsewhere);
        assert_eq!(press_slowly(&mut editor, &path, " "), ["multiple-methods"]);
    }
}

#[test]
fn keys_that_eglot_sends_as_one_change_are_typing() {
    let (mut editor, path) = start("eglot", 1, "a.js", &script(&["'%s$0', pkg"]));
    editor.splice(0, ":ndarray:le");
    assert_eq!(pause(&mut editor, &path), Value::Null);
}

#[test]
fn an_unfinished_name_waits_for_a_save_however_long_the_pause() {
    let c = |line: &str| format!("#define NAME \"scal\"\nint main() {{\n\t{line}\n}}\n");
    for (name, text, keys) in [
        ("a.js", script(&["'%s$0', pkg"]), "::"),
        ("a.js", script(&["'%s::a$0', pkg"]), ","),
        ("a.js", script(&["'%s$0:len=1', pkg"]), "::"),
        ("a.js", script(&["'%s:len=1$0', pkg"]), ","),
        ("a.js", script(&["'%s:a=1,len$0', pkg"]), "=%d,"),
        ("a.js", script(&["'%s:len$0,a=%s', pkg, a"]), "=%d"),
        ("a.js", script(&["'%s:len=%d$0', pkg, n"]), ","),
        ("a.c", c(r##"printf( "# c$0\n" );"##), "::%s::"),
        ("a.c", c(r##"printf( "# c::%s:len$0\n", NAME );"##), "=%d"),
        ("a.py", "print(f'# python::scal:len={n}$0')".to_owned(), ","),
    ] {
        let (mut editor, path) = start("vscode", 1, name, &text);
        let uri = editor.uri(&path);
        let at_start = each(&json!(editor.shown().get(&uri)), "code");
        let mut shown = press_slowly(&mut editor, &path, keys);
        shown.retain(|rule| !at_start.contains(rule));
        assert_eq!(shown, [""; 0], "{text}");
        editor.tell("didSave", &path);
        assert!(!editor.findings().is_empty(), "{text}");
    }
}

#[test]
fn a_pause_shows_the_other_mistakes_of_an_unfinished_name() {
    let (mut editor, path) = start("vscode", 1, "a.js", &script(&["'%s:a=1,ab$0=2', pkg"]));
    editor.splice(1, "");
    editor.go_past("a=2");
    editor.splice(0, ",");
    eventually(|| editor.findings(), ["a.js:4 duplicate-parameter"]);
    editor.go_past("var bench");
    let rules = press_slowly(&mut editor, &path, " ");
    assert_eq!(rules, ["duplicate-parameter", "empty-component"]);
}

#[test]
fn closed_files_wait_for_the_end_of_typing() {
    let (mut editor, path) = start("vscode", ENDLESS, "a.js", &script(&["'%s::a$0', pkg"]));
    editor.project.benchmark("a.js", "");
    editor.project.benchmark("b.js", script(&["'%s::ab', pkg"]));
    editor.tell("didSave", &path);
    press(&mut editor, "b");
    assert_eq!(editor.findings(), [""; 0]);
    editor.tell("didSave", &path);
    assert_eq!(editor.findings(), ["a.js:4 duplicate-name", "b.js:4 duplicate-name"]);
}
