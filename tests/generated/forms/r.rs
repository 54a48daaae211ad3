use benchname_grammar::Language;

use super::{Dialect, Line, form};

pub static R: Dialect = Dialect {
    language: Language::R,
    extension: "R",
    frame: r#"main <- function() {
name <- "daxpy"
ndims <- 3L
len <- strtoi( "100" )
size <- strtoi( "2048" )
dtype <- tolower( "FLOAT64" )
kind <- tolower( "BLOCKED" )
FUNCTIONS
CALLS
}
main()
"#,
    function: |name, body| format!("{name} <- function() {{\n\t{body}\n}}\n"),
    call: "FUNCTION()\ncat( \"  ---\\n\" )\n",
    forms: &[
        form("paste0", |it| format!("cat( paste0( {} ) );", items(&it.ended()))),
        form("paste", |it| format!("cat( paste( {}, sep = \"\" ) )", items(&it.ended()))),
        form("cat", |it| format!("cat( {}, sep = '' )", items(&it.ended()))),
        form("sprintf", |it| format!("cat( sprintf( {} ) )", it.ended().printf('\''))),
        form("lines", |it| format!("writeLines( paste0( {} ) )", items(it))),
        form("separator", |it| format!("cat( sprintf( {} ), sep = \"\\n\" )", it.printf('"'))),
    ],
};

fn items(line: &Line) -> String {
    line.operands('"', "?").join(", ")
}
