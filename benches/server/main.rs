//! Times the language server over the wire, with a folder of stdlib packages as its workspace.
//! Without a folder, only the parts that generate their own files run.
//!
//!     cargo bench --bench server -- [FOLDER]

#[path = "../../tests/support/client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod client;
mod measure;
mod packages;
mod stray_manifest;
mod unrelated;

fn main() {
    if let Some(folder) = std::env::args().skip(1).find(|it| !it.starts_with('-')) {
        packages::run(&std::fs::canonicalize(folder).unwrap());
    }
    unrelated::run();
    stray_manifest::run();
}
