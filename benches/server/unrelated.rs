//! What the server costs in large files that are no benchmarks, but share words with them.

use serde_json::json;

use crate::client::{Client, uri};
use crate::measure::{keystroke, megabytes, milliseconds, show, start};

const FILE_SIZE: usize = 3_000_000;
const KEYS: u64 = 100;

/// In each file's code, `§` stands for a number, and the keys go after the `@`.
const JAVASCRIPT: &str = "function openPanel§( workbench, options ) {
    const items = options.items.filter( ( item ) => item.size > § );
    for ( const item of items ) {
        workbench.log( format( 'workbench.panel:@ opened %s', item.name ), `${item.size} bytes` );
    }
    return { id: 'workbench.panel.§', items };
}
";
const CPP: &str = r#"std::size_t geometry::Mesh::count§( const std::vector<math::Vector> &points ) {
    std::size_t total = 0;
    for ( const auto &point : points ) {
        total += static_cast<std::size_t>( std::abs( point.x ) > § );
    }
    std::cout << "Mesh::count:@ " << total << std::endl;
    printf( "counted %zu points\n", total );
    return total;
}
"#;

pub fn run() {
    for (name, code) in [("app.js", JAVASCRIPT), ("mesh.cpp", CPP)] {
        let copies = FILE_SIZE / code.len();
        let copy = |number: usize| code.replace('§', &number.to_string()).replace('@', "");
        let text: String = (0..copies).map(copy).collect();
        let (line, column) =
            code.lines().enumerate().find_map(|(line, it)| Some((line, it.find('@')?))).unwrap();
        let line = copies / 2 * code.lines().count() + line;
        let cursor = json!({ "line": line, "character": column });

        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), &text).unwrap();
        let (mut client, uri) = (start(folder.path(), "vscode"), uri(&folder.path().join(name)));
        let opening = milliseconds(|| {
            client.open(&uri, "", &text);
            assert!(client.diagnostics(&uri, 1).is_empty());
        });
        println!("unrelated {name} ({} bytes): opened in {opening:.0} ms", text.len());
        let (mut edits, mut totals) = (Vec::new(), Vec::new());
        for version in 2..2 + KEYS {
            totals.push(milliseconds(|| {
                edits.push(milliseconds(|| keystroke(&mut client, &uri, &cursor, version)));
                ask_as_after_a_key(&mut client, &uri, &cursor);
            }));
        }
        show("  edit to diagnostics", &edits);
        show("  with the requests that follow a key", &totals);
        println!("  peak memory: {:.0} MB", megabytes(&client, "VmHWM"));
    }
}

fn ask_as_after_a_key(client: &mut Client, uri: &str, cursor: &serde_json::Value) {
    let params = json!({
        "textDocument": { "uri": uri },
        "position": cursor,
        "range": { "start": cursor, "end": cursor },
        "context": { "diagnostics": [], "triggerKind": 1 },
    });
    for method in
        ["completion", "codeAction", "documentHighlight", "documentSymbol", "hover", "inlayHint"]
    {
        assert!(client.request(&format!("textDocument/{method}"), params.clone()).is_null());
    }
}
