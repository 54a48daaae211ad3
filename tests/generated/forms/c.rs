use benchname_grammar::Language;

use super::{Dialect, Line, form, rigid};

pub static C: Dialect = Dialect {
    language: Language::C,
    extension: "c",
    frame: r#"#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#define name "daxpy"
#define ndims 3
static int len, size;
static const char *dtype, *kind;
static const char *same( const char *text ) { return text; }
FUNCTIONS
int main( void ) {
	len = atoi( "100" );
	size = atoi( "2048" );
	dtype = same( "float64" );
	kind = same( "blocked" );
CALLS
}
"#,
    function,
    call: "\tFUNCTION();\n\tputs( \"  ---\" );\n",
    forms: &[
        form("printf", |it| format!("printf( {} );", it.ended().printf('"'))),
        form("fprintf", |it| format!("fprintf(stdout, {});", it.ended().printf('"'))),
        form("macros", |it| {
            let arguments = it.ended().formatted('"', ["%s", "%\" PRId32 \""]);
            format!("printf( {} );", arguments.join(", "))
        }),
        rigid("adjacent", |it| {
            let (head, tail) = it.ended().halves();
            format!("printf( {}\n\t\t{} );", head.operands('"', "?").join(" "), tail.printf('"'))
        }),
        form("constant", |it| {
            let mut arguments = it.ended().formatted('"', ["%s", "%d"]);
            let format = std::mem::replace(&mut arguments[0], "line".to_owned());
            format!("static const char *line = {format};\n\tprintf( {} );", arguments.join(", "))
        }),
        rigid("statements", |it| {
            let (head, tail) = it.ended().halves();
            format!("printf( {} );\n\tprintf( {} );", head.printf('"'), tail.printf('"'))
        }),
    ],
};

pub static CPP: Dialect = Dialect {
    language: Language::Cpp,
    extension: "cpp",
    frame: r#"#include <cstdio>
#include <iostream>
#include <string>
static const char *same( const char *text ) { return text; }
static const char *name = "daxpy";
constexpr int ndims = 3;
static const int len = std::stoi( "100" );
static const int size = std::stoi( "2048" );
static const char *dtype = same( "float64" );
static const char *kind = same( "blocked" );
FUNCTIONS
int main() {
CALLS
}
"#,
    function,
    call: "\tFUNCTION();\n\tstd::cout << \"  ---\\n\";\n",
    forms: &[
        form("printf", |it| format!("std::printf( {} );", it.ended().printf('"'))),
        form("endl", |it| format!("std::cout << {} << std::endl;", streamed(it))),
        form("newline", |it| format!("using std::cout;\n\tcout << {};", streamed(&it.ended()))),
        form("character", |it| format!("std::cout<<{}<<'\\n';", it.operands('"', "?").join("<<"))),
        rigid("plus", |it| {
            let sum = it.operands('"', "std::to_string( ? )").join(" + ");
            format!(
                "const std::string line = std::string( \"\" ) + {sum};\n\tstd::puts( line.c_str() );"
            )
        }),
    ],
};

fn function(name: &str, body: &str) -> String {
    format!("static void {name}( void ) {{\n\t{body}\n}}\n")
}

fn streamed(line: &Line) -> String {
    line.operands('"', "?").join(" << ")
}
