//! How long a save keeps the server busy when a stray `package.json` makes a huge package.

use std::fs;

use serde_json::json;

use crate::client::uri;
use crate::measure::{milliseconds, show, start};

const FOLDERS: usize = 900;
const FILES_IN_FOLDER: usize = 100;
const SAVES: usize = 50;

/// It has a method, so that the rules read the package's `lib` too.
const BENCHMARK: &str = "var bench = require( '@stdlib/bench' );
var scale = require( './../lib' );
bench( 'scale:ndarray', function ( b ) { b.tic(); scale.assign(); b.toc(); } );
";

pub fn run() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    fs::write(root.join("package.json"), "{}").unwrap();
    for number in 0..FOLDERS {
        let folder = root.join(format!("lib/{number}"));
        fs::create_dir_all(&folder).unwrap();
        (0..FILES_IN_FOLDER).for_each(|it| fs::write(folder.join(format!("{it}.js")), "").unwrap());
    }
    fs::write(root.join("bench.js"), BENCHMARK).unwrap();

    let (mut client, uri) = (start(root, ""), uri(&root.join("bench.js")));
    let opening = milliseconds(|| {
        client.open(&uri, "", BENCHMARK);
        client.diagnostics(&uri, 1);
    });
    client.wait_for_index();
    println!("in a package of {} files: opened in {opening:.0} ms", FOLDERS * FILES_IN_FOLDER);
    let document = json!({ "textDocument": { "uri": uri } });
    let save = |_| {
        milliseconds(|| {
            client.notify("textDocument/didSave", document.clone());
            assert!(client.request("textDocument/documentSymbol", document.clone()).is_array());
        })
    };
    show("  save to the next answer", &Vec::from_iter((0..SAVES).map(save)));
}
