use benchname_grammar::Language;

use super::{Dialect, form};

pub static JULIA: Dialect = Dialect {
    language: Language::Julia,
    extension: "jl",
    frame: r#"using Printf
name = "daxpy"
const ndims = 3
len = parse( Int, "100" )
size = parse( Int, "2048" )
dtype = lowercase( "FLOAT64" )
kind = lowercase( "BLOCKED" )
FUNCTIONS
CALLS
"#,
    function: |name, body| format!("function {name}()\n\t{body}\nend\n"),
    call: "FUNCTION()\nprintln( \"  ---\" )\n",
    forms: &[
        form("printf", |it| format!("@printf( {} );", it.ended().printf('"'))),
        form("bare", |it| format!("@printf {}", it.ended().formatted('"', ["%s", "%d"]).join(" "))),
        form("dollar", |it| format!("println( {} )", it.literal('"', ["$?", "$(?)"]))),
        form("items", |it| format!("print( {} )", it.ended().operands('"', "?").join(", "))),
        form("times", |it| format!("println( {} )", it.operands('"', "string( ? )").join(" * "))),
        form("caller", |it| {
            let items = it.operands('"', "?").join(", ");
            format!("show( line ) = @printf( \"%s\\n\", line )\n\tshow( string( {items} ) )")
        }),
    ],
};
