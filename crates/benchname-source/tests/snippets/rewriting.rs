//! What an edit of a name does to the code around it. `«old→new»` marks the change, and `†` in
//! front an unsafe one.

use crate::support::{edits, replaced, swapped};

#[track_caller]
fn renames(extension: &str, old: &str, new: &str, marked: &str) {
    edits(marked, |source| replaced(extension, source, old, new));
}

#[track_caller]
pub fn swaps(extension: &str, marked: &str) {
    edits(marked, |source| swapped(extension, source));
}

fn fortran(head: &str) -> String {
    format!("program p\n{head}\nprint '(2A)', '# fortran::', name\nend\n")
}

#[test]
fn new_text_is_escaped_for_its_place() {
    renames("js", "b", "5%'", r"bench( format( '%s::«b→5%%\'»', pkg ), f );");
    renames("js", "b", "${x}", r"bench( `a::«b→\${x}»`, f );");
    renames("jl", "b", "$x", r##"println( "# julia::a::«b→\$x»" )"##);
    renames("f", "b", "it's", "print '(A)', '# fortran::a::«b→it''s»'");
}

#[test]
fn a_declared_length_follows_its_constant() {
    for head in [
        "character(«1→3»), parameter :: name = '«x→sin»'",
        "CHARACTER(LEN=«1→3»), PARAMETER :: NAME = \"«x→sin»\"",
        "character*«1→3», parameter :: name = '«x→sin»'",
        "character, parameter :: other*2 = 'ab', name*«1→3» = '«x→sin»'",
        "character(*), parameter :: name = '«x→sin»'",
    ] {
        renames("f90", "x", "sin", &fortran(head));
    }
    renames("f90", "sin", "é", &fortran("character(«3→2»), parameter :: name = '«sin→é»'"));
}

#[test]
fn a_length_that_cannot_follow_gives_no_fix() {
    for head in [
        "character(1), parameter :: other = 'y', name = 'x'",
        "integer, parameter :: n = 1\ncharacter(n), parameter :: name = 'x'",
        "character(1) :: name\nname = 'x'",
    ] {
        assert_eq!(replaced("f90", &fortran(head), "x", "sin"), None, "{head}");
    }
}

#[test]
fn fortran_stays_within_its_columns() {
    for (margin, columns) in [("", 132), ("      ", 72)] {
        let line = |width: usize| {
            format!("{:width$}'# fortran::x'", format!("{margin}print '(A)',"), width = width - 14)
        };
        let source = |width| format!("{} ! a comment\n{margin}end\n", line(width));
        assert!(replaced("f", &source(columns - 1), "x", "xy").is_some());
        assert_eq!(replaced("f", &source(columns), "x", "xy"), None);
    }
}

#[test]
fn a_format_that_is_not_understood_keeps_its_items_in_place() {
    for format in ["'(A,SS,I0,A,A)'", "layout"] {
        assert_eq!(swapped("f", &format!("print {format}, '# fortran::a:n=', n, ',s=', s")), None);
    }
    assert_eq!(swapped("f", "print '(A,2G0,L1)', '# fortran::a:n=', n, ',s=', s"), None);
}

#[test]
fn a_value_that_other_code_reads_is_unsafe_to_edit() {
    renames("js", "x", "y", "†var t = [ '«x→y»' ]; bench( 'a::'+t[ 0 ], f ); use( t );");
    renames("js", "x", "y", "†var s = '«x→y»'; var t = s; use( { t } ); bench( 'a::'+t, f );");
    renames("py", "x", "y", "†def f(s):\n    print('# python::' + s)\n    run(s)\nf('«x→y»')\n");
    renames(
        "c",
        "x",
        "y",
        "†#define S \"«x→y»\"\n#define PATH S \".txt\"\nvoid f() { puts( \"# c::\" S ); }",
    );
    renames(
        "js",
        "x",
        "y",
        "var s = '«x→y»'; o.s = 1; function g( s ) { use( s ); } bench( s, f );",
    );
}

#[test]
fn a_format_that_other_statements_use_is_unsafe_to_edit() {
    let source = |other| {
        format!(
            "print 10, '# fortran::a:«n→s»=', «n→s», ',«s→n»=', «s→n»\n{other}10 format (A,«I0→A»,A,«A→I0»)\nend\n"
        )
    };
    swaps("f90", &source(""));
    swaps("f90", &format!("†{}", source("print 10, 'ok ', 1, ' ', 'done'\n")));
}

#[test]
fn a_buffer_is_unsafe_to_fill_further() {
    let source = |text| {
        format!(
            r##"void f() {{ char s[ 4 ]; snprintf( s, sizeof s, "{text}" ); printf( "# c::%s\n", s ); }}"##
        )
    };
    renames("c", "ln", "sin", &format!("†{}", source("«l→si»n")));
    renames("c", "sin", "ln", &source("«si→l»n"));
}

#[test]
fn nothing_moves_safely_past_a_side_effect() {
    swaps("js", "†bench( format( 'a:«x→z»=%d,y=%d,«z→x»=%d', «i→k», i++, «k→i» ), f );");
    swaps("js", "bench( format( '%s:«x→z»=%d,«z→x»=%d', next(), «i→k», «k→i» ), f );");
    swaps("jl", "†println( \"# julia::a:«x→z»=\", «@next( i )→k», \",«z→x»=\", «k→@next( i )» )");
}

#[test]
fn cpp_never_comes_to_add_two_pointers() {
    let source = |head, sum| format!("void f( {head} ) {{ std::cout << {sum} << std::endl; }}");
    let sum = r##""# cpp::a:n=" + std::to_string( n ) + ",s=" + s"##;
    assert_eq!(swapped("cpp", &source("const char *s", sum)), None);
    assert!(swapped("cpp", &source("Text s", sum)).unwrap().starts_with('†'));
    let numbers = r##""# cpp::a:«n→m»=" + to_string( «n→m» ) + ",«m→n»=" + to_string( «m→n» )"##;
    swaps("cpp", &source("", numbers));
}

#[test]
fn an_interpolation_never_swallows_the_text_that_comes_to_follow_it() {
    assert_eq!(replaced("jl", "println( \"# julia::a:n=$n,m=1\" )", ",m=", "x"), None);
}

#[test]
fn a_constant_that_another_name_prints_is_not_edited_for_one() {
    let source = "var s = 'x'; bench( s+':a', f ); bench( s+':b', f );";
    assert_eq!(replaced("js", source, "x", "y"), None);
}

#[test]
fn no_quote_moves_into_an_f_string_that_it_would_end() {
    assert_eq!(swapped("py", r##"print(f"# python::a:n={d['n']}" + f',m={m}')"##), None);
}

#[test]
fn a_getter_may_have_side_effects() {
    let call = "bench( format( 'a:«n=%d,k=%d→k=%d,n=%d»', «o.next, o.last→o.last, o.next» ), f );";
    for head in
        ["var o = { get next() { return ++n; } };", "Object.defineProperty( o, 'next', d );"]
    {
        edits(&format!("†var format = require( '@stdlib/string/format' ); {head} {call}"), |it| {
            swapped("js", it)
        });
    }
}

#[test]
fn the_program_may_see_how_much_is_printed() {
    for (extension, marked) in [
        ("c", r##"†void f() { total += printf( "# c::a:«n=→len=»1\n" ); }"##),
        ("c", r##"†void f() { printf( "# c::a:«n=→len=»1%n\n", &total ); }"##),
        ("c", r##"void f() { (void)printf( "# c::a:«n=→len=»1\n" ); }"##),
        ("py", r"†total = sys.stdout.write('# python::a:«n=→len=»1\n')"),
    ] {
        edits(marked, |source| replaced(extension, source, "n=", "len="));
    }
}

#[test]
fn text_that_other_code_reads_indirectly_is_unsafe_to_edit() {
    let print = r##"printf( "# c::a::%s\n", s );"##;
    for (extension, source, other) in [
        (
            "js",
            "function g( s ) { bench( 'a::'+s, f ); OTHER } g( 'old' );".to_owned(),
            "h( arguments );",
        ),
        ("js", "s = 'old'; bench( 'a::'+s, f ); OTHER".to_owned(), "h( globalThis.s );"),
        (
            "cpp",
            format!(
                r#"namespace n {{ const char *s = "old"; void g() {{ {print} }} }} void h() {{ OTHER }}"#
            ),
            "i( n::s );",
        ),
        ("c", r##"int main() { OTHER puts( "# c::a::old" ); }"##.to_owned(), "int n ="),
    ] {
        let is_unsafe = |other| {
            replaced(extension, &source.replace("OTHER", other), "old", "new")
                .is_none_or(|edited| edited.starts_with('†'))
        };
        assert_eq!([other, ""].map(is_unsafe), [true, false], "in {source}");
    }
}
