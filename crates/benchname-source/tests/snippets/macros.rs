//! Macros with parameters, in C and C++.

use crate::support::{Kind, edits, expands, prints, read, repairs, replaced, swapped};

const PRINT: &str =
    "#define PRINT( format, ... ) printf( \"# c::\" format \"\\n\", __VA_ARGS__ )\n";

#[test]
fn arguments_take_the_places_of_parameters() {
    prints(
        "c",
        &format!("{PRINT}int main() {{ PRINT( \"%s:n=%d\", \"a\", 2 ); PRINT( \"%s\", \"b\" ); }}"),
        &["c::a:n=2", "c::b"],
    );
    let quoted = "#define TEXT( x ) #x\n#define NAME_OF( x ) TEXT( x )\n#define N 5\n";
    prints(
        "cpp",
        &format!("{quoted}int main() {{ puts( \"# cpp::\" TEXT( sin ) \":n=\" NAME_OF( N ) ); }}"),
        &["cpp::sin:n=5"],
    );
}

#[test]
fn a_macro_that_uses_itself_ends() {
    prints(
        "c",
        "#define A( x ) A( x ) B( x )\n#define B( x ) A( x )\nint main() { puts( \"# c::a\" ); A( 1 ); }",
        &["c::a"],
    );
}

#[test]
fn each_part_is_located_where_it_is_written() {
    let source = format!("{PRINT}int main() {{ PRINT( \"a::fast:len=%d\", n ); }}");
    let document = read("c", &source);
    let name = &document.facts().names[0];
    let parts: Vec<_> =
        name.parsed.parts().iter().map(|it| &source[name.locate(it.span).range()]).collect();
    assert_eq!(parts, ["c", "a", "fast", "len", "%d"]);
    assert_eq!(&source[name.site.range()], "PRINT( \"a::fast:len=%d\", n )");
}

#[test]
fn fixes_land_on_what_the_author_wrote() {
    let main = |call| format!("{PRINT}int main() {{ {call} }}");
    edits(&main("PRINT( \"a:«n→m»=%d,«m→n»=%d\", «x→y», «y→x» );"), |it| {
        swapped("c", it)
    });
    edits(&main("PRINT( \"a::«slow→fast»:n=%d\", n );"), |it| {
        replaced("c", it, "slow", "fast")
    });
    repairs(
        "c",
        Kind::TapLine,
        "#define SAY( s ) printf( \"# c::%s«→\\n»\", s )\nint main() { SAY( \"a\" ); }",
    );
}

#[test]
fn an_argument_that_the_macro_also_uses_for_something_else_is_unsafe_to_edit() {
    let source =
        "†#define RUN( s ) puts( \"# c::\" s ); load( s )\nint main() { RUN( \"«x→y»\" ); }";
    edits(source, |it| replaced("c", it, "x", "y"));
}

#[test]
fn the_harness_of_stdlib_is_built_in() {
    let source = "#include \"stdlib/bench.h\"\n#ifndef STDLIB_BENCH_NAME\n#define STDLIB_BENCH_NAME \"sin\"\n#endif\n\
        STDLIB_BENCH {\n  STDLIB_BENCH_LENGTH_PREAMBLE( 3, 1000, 1, 2 ) {\n\
        STDLIB_BENCH_PRINT_NAME_F( \"len=%d\", len );\n  }\n}\n";
    expands("c", source, &["c::@stdlib/sin:len=10", "c::@stdlib/sin:len=100"]);
}

#[test]
fn a_macro_is_the_second_part_of_a_string_in_cpp() {
    let program = |code: &str| {
        format!("#include \"a.h\"\nAPI g();\n#define NAME \"a\"\nint main() {{ {code} }}")
    };
    for code in [
        r##"std::cout << "# cpp::" NAME ":n=" << n << "\n";"##,
        r##"std::cout << "# cpp::" NAME << ":n=" << n << "\n";"##,
        r##"printf( "# cpp::%s:n=%" PRId64 "\n", NAME, n );"##,
    ] {
        prints("cpp", &program(code), &["cpp::a:n={n}"]);
    }
    let marked = program(r##"printf( "# cpp::" NAME ":«n=%d,k=%d→k=%d,n=%d»\n", «n, k→k, n» );"##);
    edits(&marked, |source| swapped("cpp", source));
}
