//! A package with one sweep, and the ways to write it that all do the same.

use fastrand::Rng;

/// The package `work`. Its benchmark is given `N`, which is 10, 100 and 1,000, and `dt`, a data
/// type. In its code, `«…»` marks a value that can move into a variable.
#[derive(Clone)]
pub struct Sample {
    pub title: &'static str,
    pub path: &'static str,
    /// The rule that reports it.
    pub rule: Option<&'static str>,
    parameters: &'static str,
    setup: &'static str,
    timed: &'static str,
    /// The name after its base, and its arguments.
    name: &'static str,
    arguments: &'static str,
    /// What the fixes change in the name or its arguments.
    fix: Option<(&'static str, &'static str)>,
}

#[derive(Debug, Default)]
pub struct Rewrites {
    into_variables: bool,
    with_pow: bool,
    renamed: bool,
    unused_array: bool,
    unused_import: bool,
}

const MODULES: [(&str, &str); 19] = [
    ("Complex64Array", "array/complex64"),
    ("Complex128Array", "array/complex128"),
    ("Float32Array", "array/float32"),
    ("Float64Array", "array/float64"),
    ("Int32Array", "array/int32"),
    ("Uint8Array", "array/uint8"),
    ("array", "ndarray/array"),
    ("astype", "array/convert"),
    ("bernoulli", "random/array/bernoulli"),
    ("filled2d", "array/base/filled2d"),
    ("filledarray", "array/filled"),
    ("ndarray", "ndarray/ctor"),
    ("ndzeros", "ndarray/zeros"),
    ("pow", "math/base/special/pow"),
    ("reinterpret", "strided/base/reinterpret-complex128"),
    ("toAccessorArray", "array/base/to-accessor-array"),
    ("transpose", "ndarray/base/transpose"),
    ("uniform", "random/array/uniform"),
    ("zeros", "array/zeros"),
];

impl Rewrites {
    pub fn random(random: &mut Rng) -> Self {
        let [into_variables, with_pow, renamed, unused_array, unused_import] =
            std::array::from_fn(|_| random.bool());
        Self { into_variables, with_pow, renamed, unused_array, unused_import }
    }
}

/// A sample whose function has `parameters`. The benchmark runs `setup`, and then times `timed`.
pub fn sample(title: &'static str, [parameters, setup, timed]: [&'static str; 3]) -> Sample {
    let (path, name, arguments) = ("benchmark/benchmark.js", ":len=%d", "N");
    Sample { title, path, rule: None, parameters, setup, timed, name, arguments, fix: None }
}

impl Sample {
    pub fn named(self, name: &'static str, arguments: &'static str) -> Self {
        Self { name, arguments, ..self }
    }

    pub fn at(self, path: &'static str) -> Self {
        Self { path, ..self }
    }

    pub fn breaks(self, rule: &'static str) -> Self {
        Self { rule: Some(rule), ..self }
    }

    pub fn fixed_as(self, name: &'static str, arguments: &'static str) -> Self {
        Self { fix: Some((name, arguments)), ..self }
    }

    pub fn fixed(&self) -> Self {
        let (name, arguments) = self.fix.unwrap_or((self.name, self.arguments));
        self.clone().named(name, arguments)
    }

    pub fn files(&self, rewrites: &Rewrites) -> [(&str, String); 4] {
        let function = |name| {
            format!("function {name}( {} ) {{}}\nmodule.exports = {name};\n", self.parameters)
        };
        let index = "var main = require( './main.js' );
var ndarray = require( './ndarray.js' );
setReadOnly( main, 'ndarray', ndarray );
module.exports = main;";
        [
            ("lib/index.js", index.to_owned()),
            ("lib/main.js", function("work")),
            ("lib/ndarray.js", function("ndarray")),
            (self.path, self.benchmark(rewrites)),
        ]
    }

    pub fn benchmark(&self, rewrites: &Rewrites) -> String {
        let mut text =
            if self.path.ends_with(".c") { self.c(rewrites) } else { self.script(rewrites) };
        if rewrites.with_pow && self.path.ends_with(".js") {
            text = text.replace("N*N", "pow( N, 2 )");
        }
        if rewrites.renamed {
            let locals = ["N", "dt", "x", "y", "A", "out", "i", "createBenchmark", "iterations"];
            text = renamed(&text, &locals);
        }
        text
    }

    /// The set-up, the timed code, the declarations for the name, and its arguments.
    fn code(&self, rewrites: &Rewrites) -> [String; 4] {
        let keyword = if self.path.ends_with(".c") { "const int" } else { "var" };
        let (mut inner, mut outer) = (String::new(), String::new());
        let keyword = rewrites.into_variables.then_some(keyword);
        let setup = extract(self.setup, keyword, &mut inner);
        let timed = extract(self.timed, keyword, &mut inner);
        let arguments = extract(self.arguments, keyword, &mut outer);
        let comma = if arguments.is_empty() { "" } else { ", " };
        [inner + &setup, timed, outer, format!("{comma}{arguments}")]
    }

    fn script(&self, rewrites: &Rewrites) -> String {
        let [mut setup, timed, declarations, arguments] = self.code(rewrites);
        if rewrites.unused_array {
            setup += "\n\tvar spare = new Float32Array( N*N ), other = zeros( N, 'int16' );";
        }
        let mut imports = String::new();
        for (name, path) in MODULES {
            if name == "pow" || rewrites.unused_import || (setup.clone() + &timed).contains(name) {
                imports += &format!("var {name} = require( '@stdlib/{path}' );\n");
            }
        }
        let module = if self.path.ends_with(".native.js") { "lib/native.js" } else { "lib" };
        format!(
            "var bench = require( '@stdlib/bench' );
var format = require( '@stdlib/string/format' );
{imports}var pkg = require( './../package.json' ).name;
var work = require( './../{module}' );

function createBenchmark( N, dt ) {{
	{setup}
	return function benchmark( b ) {{
		var i, v;
		b.tic();
		for ( i = 0; i < b.iterations; i++ ) {{
			v = {timed};
		}}
		b.toc();
		b.end();
	}};
}}

function main() {{
	var dt = 'float32', N, i;
	for ( i = 1; i <= 3; i++ ) {{
		N = pow( 10, i );
		{declarations}
		bench( format( '%s{name}', pkg{arguments} ), createBenchmark( N, dt ) );
	}}
}}

main();
",
            name = self.name
        )
    }

    fn c(&self, rewrites: &Rewrites) -> String {
        let [setup, timed, declarations, arguments] = self.code(rewrites);
        let spare = if rewrites.unused_array { "float spare[ N*N ];" } else { "" };
        let header =
            if rewrites.unused_import { "#include \"stdlib/math/base/special/abs.h\"" } else { "" };
        format!(
            r##"#include "stdlib/work.h"
{header}
#define NAME "work"

static double createBenchmark( int iterations, int N ) {{
	{setup} {spare}
	double t = tic();
	for ( int i = 0; i < iterations; i++ ) {{
		{timed};
	}}
	return tic() - t;
}}

int main( void ) {{
	for ( int i = 1; i <= 3; i++ ) {{
		int N = pow( 10, i );
		int iter = 1000000 / N;
		{declarations}
		printf( "# c::%s{name}\n", NAME{arguments} );
		print_results( iter, createBenchmark( iter, N ) );
	}}
}}
"##,
            name = self.name
        )
    }
}

/// `code` without its marks. With a `keyword`, each marked value moves into `declarations`.
fn extract(code: &str, keyword: Option<&str>, declarations: &mut String) -> String {
    let mut text = String::new();
    for (index, piece) in code.split(['«', '»']).enumerate() {
        match keyword {
            Some(keyword) if index % 2 == 1 => {
                let variable = format!("value{}", declarations.len());
                *declarations += &format!("{keyword} {variable} = {piece}; ");
                text += &variable;
            }
            _ => text += piece,
        }
    }
    text
}

/// `text` with other names for `locals`. Strings and members stay.
fn renamed(text: &str, locals: &[&str]) -> String {
    let (mut result, mut is_string) = (String::new(), false);
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        match locals.iter().position(|local| *local == word) {
            Some(at) if !is_string && !result.ends_with('.') => result += &format!("q{at}"),
            _ => result += word,
        }
        result += &piece[word.len()..];
        is_string ^= piece.ends_with(['\'', '"']);
    }
    result
}
