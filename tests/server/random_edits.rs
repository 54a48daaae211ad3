//! Bursts of random edits. `BENCHNAME_ROUNDS` makes the run longer.

use serde_json::{Value, json};

use crate::editor::{Editor, offset, position};
use crate::project::{Project, script};

const PIECES: [&str; 20] = [
    "", "😀", "é", "\r\n", "\r", "\n", "\u{2028}", "\u{c}", ":", "::", ",", "=", "'", "\"", "(",
    ")", " ", "%d", "len", "#",
];

fn samples() -> [(&'static str, String); 7] {
    [
        ("javascript", script(&["'%s::a:len=%d', pkg, n", "'%s:n=%d::b', pkg, n"]) + "bench( pkg+':x', f );\n"),
        ("c", "#define NAME \"a\"\nint main() {\n\tprintf( \"# c::%s::len=%d\\n\", NAME, n );\n}\n".into()),
        ("cpp", "int main() {\n\tstd::cout << \"# cpp::a::len=\" << n << std::endl;\n}\n".into()),
        ("fortran", "program p\ncharacter(1), parameter :: name = 'a'\nprint '(A,A,A)', '# fortran::', name, '::n=1'\nend program p\n".into()),
        ("python", "def f(s):\n    print('# python::a' + s)\nf('::n=1')\nf(f':b:{n}=1,')\n".into()),
        ("julia", "function f(s)\n\t@printf( \"# julia::%s\\n\", s )\nend\nf(\"a::n=$n\")\n".into()),
        ("r", "name <- 'a'\ncat( paste0( '# r::', name, '::n=1\\n' ) )\n".into()),
    ]
}

fn edit(random: &mut fastrand::Rng, text: &mut String) -> Value {
    let start = random.usize(..=text.len());
    let mut ends =
        [start, (start + random.usize(..3)).min(text.len())].map(|at| position(text, at));
    match random.u8(..20) {
        0 => ends[1]["character"] = 9999.into(),
        1 => ends = [0, 1].map(|_| json!({ "line": 9999, "character": 3 })),
        _ => {}
    }
    let piece = PIECES[random.usize(..PIECES.len())];
    text.replace_range(offset(text, &ends[0])..offset(text, &ends[1]), piece);
    json!({ "range": { "start": ends[0], "end": ends[1] }, "text": piece })
}

#[test]
fn diagnostics_equal_those_of_a_fresh_open() {
    let rounds = std::env::var("BENCHNAME_ROUNDS").map_or(30, |it| it.parse().unwrap());
    let mut editor = Editor::new(Project::new());
    let mut with_findings = 0;
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        for (language, mut text) in samples() {
            let (uri, fresh) = ("untitled:edited", "untitled:fresh");
            editor.open_uri(uri, language, &text);
            let mut version = 1;
            for _ in 0..2 {
                for _ in 0..random.u8(1..5) {
                    version += 1;
                    editor.change(uri, version, edit(&mut random, &mut text));
                }
                let found =
                    Value::from(editor.diagnostics(uri, version)).to_string().replace(uri, fresh);
                assert!(!found.contains("please report the bug"), "seed {seed}: {text:?}");
                with_findings += usize::from(found != "[]");
                assert_eq!(
                    found,
                    editor.open_uri(fresh, language, &text).to_string(),
                    "seed {seed}: {text:?}"
                );

                // No request may fail on such a text either.
                editor.cursor = json!({ "textDocument": { "uri": uri }, "position": position(&text, random.usize(..=text.len())) });
                editor.actions(Value::Null);
                ["hover", "completion", "prepareRename", "documentSymbol"]
                    .iter()
                    .for_each(|it| drop(editor.ask(it, Value::Null)));
                editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": fresh } }));
            }
            editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
            editor.diagnostics(uri, Value::Null);
            editor.backlog.clear();
        }
    }
    assert!(with_findings as u64 > 4 * rounds, "the edits destroy too many names");
}
