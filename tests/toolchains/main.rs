//! Runs generated programs with the real toolchains, before and after fixing: what they print is
//! what `benchname list` said. `tests/toolchains/run` installs the tools and runs this.

// The generator is that of `tests/generated`, which also uses the parts that are dead here.
#![allow(dead_code)]

#[path = "../generated/faults.rs"]
mod faults;
#[path = "../generated/forms/mod.rs"]
mod forms;
#[path = "../generated/model.rs"]
mod model;
#[path = "../generated/package.rs"]
mod package;
#[path = "../support/project.rs"]
mod project;

use std::path::Path;
use std::process::Command;

use benchname_grammar::Language;
use fastrand::Rng;

use package::{Package, rounds};

/// The shell command that runs the program `$0`.
fn command(language: Language) -> &'static str {
    match language {
        Language::C => "gcc -Werror=format -Wno-format-zero-length $0 -o program && ./program",
        Language::Cpp => "g++ -std=c++17 -Werror=format $0 -o program && ./program",
        Language::Fortran => "gfortran $0 -o program && ./program",
        Language::JavaScript => "node $0",
        Language::Julia => "julia --startup-file=no --compile=min -O0 $0",
        Language::Python => "python3 $0",
        Language::R => "Rscript --vanilla $0",
    }
}

/// Asserts that the program at `path` prints the names that `list` gives, and gives those.
#[track_caller]
fn prints_what_is_listed(package: &Package, language: Language, path: &str) -> Vec<String> {
    let modules = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolchains/node_modules");
    let mut shell = Command::new("sh");
    shell.args(["-c", command(language), path]).current_dir(package.files.path(""));
    let output = shell.env("NODE_PATH", modules).env("LC_ALL", "C.UTF-8").output().unwrap();
    assert!(output.status.success(), "{path}: {}", String::from_utf8_lossy(&output.stderr));

    let mut tap = String::from_utf8(output.stdout).unwrap();
    if language == Language::JavaScript {
        // The harness prints each byte of UTF-8 as a character of its own.
        tap = String::from_utf8(tap.chars().map(|c| u8::try_from(c).unwrap()).collect()).unwrap();
    }
    // Each name is followed by the start of its block of results.
    let blocks = tap.rsplit_once("  ---\n").map_or("", |it| it.0).split("  ---\n");
    let printed = blocks.map(|block| {
        let line = block.lines().last().unwrap_or_default();
        line.trim_start_matches(['#', ' ']).to_owned()
    });
    let printed: Vec<_> = printed.collect();
    let listed = package.names().remove(path).unwrap();
    for (printed, listed) in printed.iter().zip(&listed) {
        assert_eq!(printed, listed, "{path} prints the left, and `list` gives the right");
    }
    assert_eq!(printed.len(), listed.len(), "{path}");
    listed
}

/// Writes one program with every form and fault, and gives its path.
fn generate(package: &Package, language: Language, seed: u64) -> String {
    let (dialect, mut random) = (forms::dialect(language), Rng::with_seed(seed));
    let cases = dialect.forms.iter().flat_map(|form| faults::cases(dialect, form, &mut random));
    // With a wrong number of arguments, most languages print nothing.
    let cases: Vec<_> = cases.filter(|case| case.rule != Some("format-arguments")).collect();
    let path = format!("benchmark/seed{seed}.{}", dialect.extension);
    package.files.write(&path, dialect.program(&cases));
    path
}

fn before_and_after_fixing(language: Language) {
    let mut count = 0;
    for seed in rounds() {
        let package = Package::new();
        let path = generate(&package, language, seed);
        let before = prints_what_is_listed(&package, language, &path);
        package.fix(&faults::rules(), true);
        assert_ne!(prints_what_is_listed(&package, language, &path), before);
        count += before.len();
    }
    println!("{language}: {count} names");
}

#[test]
fn node() {
    before_and_after_fixing(Language::JavaScript);
}

#[test]
fn gcc() {
    before_and_after_fixing(Language::C);
}

#[test]
fn gxx() {
    before_and_after_fixing(Language::Cpp);
}

#[test]
fn gfortran() {
    before_and_after_fixing(Language::Fortran);
}

#[test]
fn python() {
    before_and_after_fixing(Language::Python);
}

#[test]
fn julia() {
    before_and_after_fixing(Language::Julia);
}

#[test]
fn r() {
    before_and_after_fixing(Language::R);
}

#[test]
fn a_converted_concatenation_prints_the_same() {
    for seed in rounds() {
        let package = Package::new();
        let path = generate(&package, Language::JavaScript, seed);
        let (source, before) = (package.files.read(&path), package.names().remove(&path).unwrap());
        assert_eq!(package.fix("string-concatenation", false).len(), 0);
        assert_ne!(package.files.read(&path), source);
        assert_eq!(prints_what_is_listed(&package, Language::JavaScript, &path), before);
    }
}

/// Programs with the corners of each language that the generator does not reach.
#[test]
fn written_programs_before_and_after_fixing() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolchains/programs");
    for language in Language::ALL {
        let name = format!("corners.{}", forms::dialect(language).extension);
        let (package, path) = (Package::new(), format!("benchmark/{name}"));
        package.files.write(&path, std::fs::read_to_string(folder.join(name)).unwrap());
        let before = prints_what_is_listed(&package, language, &path);
        package.fix(&(faults::rules() + ",string-concatenation"), true);
        assert_ne!(prints_what_is_listed(&package, language, &path), before, "{path}");
    }
}
