//! A signal while files are being written.

use std::fs;
use std::process::{Command, Stdio};

use crate::project::{BINARY, Project};

const PACKAGES: usize = 24;
const FILES: usize = 12;

fn source(file: usize, name: &str) -> String {
    format!("bench( 'p::f{file}{name}', f );\n")
}

/// Runs a command that changes `old` to `new` in every file, and sends it `signal` twice as soon as
/// it has written a file. Checks that no package is half done. Returns false if the command had
/// already started its last package.
fn interrupt(arguments: &[&str], signal: &str, old: &str, new: &str) -> bool {
    let project = Project::new();
    let path = |package, file| format!("p{package}/benchmark/f{file}.js");
    for package in 0..PACKAGES {
        project.write(&format!("p{package}/package.json"), "{}");
        (0..FILES).for_each(|file| project.write(&path(package, file), source(file, old)));
    }
    let is_new = |package, file| project.read(&path(package, file)) == source(file, new);
    let mut command = Command::new(BINARY);
    command.args(arguments).current_dir(project.path("")).env("RAYON_NUM_THREADS", "2");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    while !(0..PACKAGES).any(|package| is_new(package, 0)) {
        assert!(child.try_wait().unwrap().is_none() || is_new(0, 0), "nothing was written");
    }
    let id = child.id().to_string();
    Command::new("sh").args(["-c", "kill -s $0 $1; kill -s $0 $1", signal, &id]).output().unwrap();
    let output = child.wait_with_output().unwrap();

    let mut done = 0;
    for package in 0..PACKAGES {
        let changed = (0..FILES).filter(|&file| is_new(package, file)).count();
        assert!(changed == 0 || changed == FILES, "{changed} files of p{package} changed");
        let entries = fs::read_dir(project.path(&format!("p{package}/benchmark"))).unwrap();
        assert_eq!(entries.count(), FILES, "a temporary file is left");
        done += changed / FILES;
    }
    if done == PACKAGES {
        return false;
    }
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(130), "{stderr}");
    let files = format!(" in {} files", done * FILES);
    assert!(stderr.contains(&files) && stderr.contains("Interrupted."), "{stderr}");
    assert_eq!(project.run(arguments).code, 0);
    assert!((0..PACKAGES).all(|package| is_new(package, FILES - 1)));
    true
}

/// On a busy machine the signal may come too late, so each is tried until it comes in time.
fn every_signal_leaves_packages_whole(arguments: &[&str], old: &str, new: &str) {
    for signal in ["INT", "TERM"] {
        assert!(
            (0..50).any(|_| interrupt(arguments, signal, old, new)),
            "{signal} never stopped it"
        );
    }
}

#[test]
fn rename_finishes_the_packages_that_it_has_started() {
    every_signal_leaves_packages_whole(&["rename", "facet", "old", "new"], ",old", ",new");
}

#[test]
fn fix_finishes_the_packages_that_it_has_started() {
    every_signal_leaves_packages_whole(&["check", "--fix"], "::a", ",a");
}
