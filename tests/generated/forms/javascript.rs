use benchname_grammar::Language;

use super::{Dialect, form, rigid};

pub static JAVASCRIPT: Dialect = Dialect {
    language: Language::JavaScript,
    extension: "js",
    frame: "'use strict';
var util = require( 'util' );
var bench = require( '@stdlib/bench-harness' );
var format = require( '@stdlib/string-format' );
var pkg = require( './../package.json' ).name;
var once = { 'iterations': 1, 'repeats': 1 };
var len = Math.pow( 10, 2 );
var size = Number( '2048' );
var dtype = 'FLOAT64'.toLowerCase();
var kind = 'BLOCKED'.toLowerCase();
const ndims = 3;
function run( b ) { b.tic(); b.toc(); b.end(); }
FUNCTIONS
CALLS
",
    function: |name, body| format!("function {name}() {{\n\t{body}\n}}\n"),
    call: "FUNCTION();\n",
    forms: &[
        form("format", |it| bench(&format!("format( {} )", it.printf('\'')))),
        form("lines", |it| {
            let arguments = it.formatted('"', ["%s", "%d"]).join(",\n\t\t");
            bench(&format!("format( // why\n\t\t{arguments}\n\t)"))
        }),
        rigid("positions", |it| {
            bench(&format!("format( {} )", it.formatted('\'', ["%#$s", "%#$d"]).join(", ")))
        }),
        form("util", |it| bench(&format!("util.format( {} )", it.printf('\'')))),
        form("plus", |it| bench(&it.operands('\'', "?").join("+"))),
        form("spaced", |it| bench(&it.operands('"', "( ? )").join(" +\n\t\t"))),
        form("template", |it| bench(&it.literal('`', ["${?}", "${ ? }"]))),
        form("join", |it| bench(&format!("[ {} ].join( '' )", it.operands('\'', "?").join(", ")))),
        form("variable", |it| {
            format!("const title = format( {} );\n\t{}", it.printf('\''), bench("title"))
        }),
        rigid("appended", |it| {
            let steps = it.operands('\'', "?").join(";\n\ttitle += ");
            format!("let title = {steps};\n\t{}", bench("title"))
        }),
        form("caller", |it| {
            format!(
                "const add = title => {}\n\tadd( {} );",
                bench("title"),
                it.literal('`', ["${?}"; 2])
            )
        }),
    ],
};

fn bench(name: &str) -> String {
    format!("bench( {name}, once, run );")
}
