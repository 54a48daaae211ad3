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
#[path = "../support/readings.rs"]
mod readings;

/// A test for each toolchain, which calls `$check` with its language.
macro_rules! for_each_language {
    ($check:ident) => {
        for_each_language!($check, node: JavaScript, gcc: C, gxx: Cpp, gfortran: Fortran,
            python: Python, julia: Julia, r: R);
    };
    ($check:ident, $($test:ident: $language:ident),*) => {$(
        #[test]
        fn $test() {
            $check(Language::$language);
        }
    )*};
}

mod expression_syntax;
mod expressions;
mod flow;
mod flow_syntax;
mod running;

use std::path::Path;

use benchname_grammar::Language;
use fastrand::Rng;

use package::{Package, rounds};

/// Asserts that the program at `path` prints the names that `list` gives, and gives those.
#[track_caller]
fn prints_what_is_listed(package: &Package, language: Language, path: &str) -> Vec<String> {
    let tap = running::output(&package.files, language, path);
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

for_each_language!(before_and_after_fixing);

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
