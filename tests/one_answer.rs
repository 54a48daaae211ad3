//! One answer for each text: skipping code and parsing incrementally change no name or finding.
//! `BENCHNAME_ROUNDS` makes the random edits longer.

#[path = "support/readings.rs"]
mod readings;

use std::path::Path;
use std::{env, fs};

use benchname_grammar::Language;
use benchname_source::language_of;
use fastrand::Rng;

use readings::read_every_way;

const TIMED: &str = "/**
* Licence. It's here, with a { brace.
*/
'use strict';

var bench = require( '@stdlib/bench' );
var randu = require( '@stdlib/random/base/randu' );
var pow = require( '@stdlib/math/base/special/pow' );
var format = require( '@stdlib/string/format' );
var pkg = require( './../package.json' ).name;
var sin = require( './../lib' );

var n = 1;

// Makes the timed function.
function createBenchmark( len ) {
	return benchmark;

	function benchmark( b ) {
		b.tic();
		for ( i = 0; i < b.iterations; i++ ) {
			n = sin.ndarray( len, randu() / 2 ); // a comment }
		}
		b.toc();
	}
}

bench( format( '%s::a::b:n=%d', pkg, n ), function benchmark( b ) {
	b.tic();
	/* benchname-disable-line */ sin.fill( '}' );
	b.toc();
});

for ( i = 1; i <= 3; i++ ) {
	len = pow( 10, i );
	f = createBenchmark( len );
	bench( format( '%s:len=%d', pkg, len ), f ); // the sweep
}
";

/// What an edit may insert.
const PIECES: [&str; 32] = [
    "",
    "{",
    "}",
    "(",
    ")",
    "[",
    "'",
    "\"",
    "`",
    "/",
    "/*",
    "*/",
    "//",
    "#",
    "!",
    "\\",
    "\n",
    ";",
    " ",
    "é",
    "::",
    "=",
    ".",
    "end\n",
    "n = 2;",
    "f( b );",
    "benchmark( b );",
    "randu()",
    "b.tic();",
    "bench( pkg+':x', f );",
    "// benchname-disable\n",
    "var format;",
];

/// The files below `folder` that are in one of the languages, and whose path `is_wanted`.
fn sources(folder: &Path, is_wanted: fn(&Path) -> bool) -> Vec<(Language, String)> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let of_path = |path: &Path| match path.extension().and_then(|it| language_of(it.to_str()?)) {
        _ if path.is_dir() => sources(path, is_wanted),
        Some(language) if is_wanted(path) => vec![(language, fs::read_to_string(path).unwrap())],
        _ => Vec::new(),
    };
    paths.iter().flat_map(|it| of_path(it)).collect()
}

fn edit(text: &mut String, random: &mut Rng) {
    let mut start = text.floor_char_boundary(random.usize(..=text.len()));
    // An edit at the start of a line often leaves the code valid.
    if random.bool() {
        start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    }
    let length = [0, 0, 0, 1, 3, 40][random.usize(..6)];
    text.replace_range(
        start..text.floor_char_boundary(start + length),
        PIECES[random.usize(..PIECES.len())],
    );
}

/// Makes random edits to `sample`, and counts the versions in which code was skipped.
fn edit_randomly(language: Language, sample: &str, seed: u64) -> u64 {
    let (mut random, needs_evidence) = (Rng::with_seed(seed), seed % 4 == 3);
    let (mut text, mut with_skips) = (sample.to_owned(), 0);
    let mut document = read_every_way(language, &text, needs_evidence, None);
    for _ in 0..4 {
        // Going back to the sample mends the syntax errors of earlier edits.
        if random.u8(..3) == 0 {
            sample.clone_into(&mut text);
        }
        edit(&mut text, &mut random);
        document = read_every_way(language, &text, needs_evidence, document.as_ref());
        with_skips += u64::from(document.as_ref().is_some_and(|it| it.skipped_bytes() > 0));
    }
    with_skips
}

fn rounds() -> u64 {
    env::var("BENCHNAME_ROUNDS").map_or(8, |it| it.parse().expect("a number of rounds"))
}

#[test]
fn random_edits_among_timed_bodies_and_comments() {
    let seeds = 20 * rounds();
    let with_skips: u64 =
        (0..seeds).map(|seed| edit_randomly(Language::JavaScript, TIMED, seed)).sum();
    // A seed makes four versions, and about one of them has code skipped.
    assert!(with_skips > seeds / 2, "only {with_skips} versions had code skipped");
}

#[test]
fn random_edits_in_every_language() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolchains/programs");
    let samples = sources(&folder, |_| true);
    assert_eq!(samples.len(), Language::ALL.len());
    for (language, sample) in samples {
        for seed in 0..rounds() {
            edit_randomly(language, &sample, seed);
        }
    }
}

#[test]
#[ignore = "needs BENCHNAME_FOLDER, a folder of stdlib packages"]
fn real_benchmarks() {
    let folder = env::var("BENCHNAME_FOLDER").expect("BENCHNAME_FOLDER is not set");
    let files = sources(Path::new(&folder), |path| path.iter().any(|it| it == "benchmark"));
    let (mut skipped, mut total) = (0, 0);
    for (language, text) in &files {
        skipped += read_every_way(*language, text, false, None).unwrap().skipped_bytes();
        read_every_way(*language, text, true, None);
        total += text.len();
    }
    assert!(skipped > 0);
    println!("{} files agree, with {skipped} of {total} bytes skipped", files.len());
}
