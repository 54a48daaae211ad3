//! Times the language server over the wire, with a folder of stdlib packages as its workspace.
//! Without a folder, only the parts that generate their own files run.
//!
//!     cargo bench --bench server -- [FOLDER]

#[path = "../../tests/support/client.rs"]
mod client;
mod measure;
mod packages;
mod samples;
mod stray_manifest;
mod unrelated;
mod workspace;

fn main() {
    if let Some(folder) = std::env::args().skip(1).find(|it| !it.starts_with('-')) {
        let folder = std::fs::canonicalize(folder).unwrap();
        let samples = samples::samples(&folder);
        packages::run(&folder, &samples);
        workspace::run(&folder, &samples);
    }
    unrelated::run();
    stray_manifest::run();
}
