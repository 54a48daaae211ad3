//! One answer for each text: parsing incrementally changes no name or finding.
//! `BENCHNAME_ROUNDS` makes the random edits longer.

#[path = "support/readings.rs"]
mod readings;

use std::path::{Path, PathBuf};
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

/// Makes random edits to `sample`, and reads each version in every way.
fn edit_randomly(language: Language, sample: &str, seed: u64) {
    let (mut random, needs_evidence) = (Rng::with_seed(seed), seed % 4 == 3);
    let mut text = sample.to_owned();
    let mut document = read_every_way(language, &text, needs_evidence, None);
    for _ in 0..4 {
        // Going back to the sample mends the syntax errors of earlier edits.
        if random.u8(..3) == 0 {
            sample.clone_into(&mut text);
        }
        edit(&mut text, &mut random);
        document = read_every_way(language, &text, needs_evidence, document.as_ref());
    }
}

fn rounds() -> u64 {
    env::var("BENCHNAME_ROUNDS").map_or(8, |it| it.parse().expect("a number of rounds"))
}

#[test]
fn random_edits_among_timed_bodies_and_comments() {
    (0..20 * rounds()).for_each(|seed| edit_randomly(Language::JavaScript, TIMED, seed));
}

#[test]
fn random_edits_in_every_language() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolchains/programs");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        Some((language_of(path.extension()?.to_str()?)?, fs::read_to_string(&path).unwrap()))
    };
    let samples: Vec<_> = paths.filter_map(read).collect();
    assert_eq!(samples.len(), Language::ALL.len());
    for (language, sample) in samples {
        for seed in 0..rounds() {
            edit_randomly(language, &sample, seed);
        }
    }
}
