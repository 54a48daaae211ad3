//! Outside `include`, a name needs a sign of being one of stdlib's.

use benchname_source::Mode;

use crate::support::{names, read_in};

fn names_outside(extension: &str, source: &str) -> usize {
    read_in(extension, source, Mode { needs_evidence: true, ..Mode::default() }).facts().names.len()
}

/// True if `source` is parsed outside `include`, which shows by a syntax error behind it.
fn is_parsed(extension: &str, source: &str) -> bool {
    let mode = Mode { needs_evidence: true, ..Mode::default() };
    read_in(extension, &format!("{source}\n)("), mode).has_syntax_error()
}

#[test]
fn a_line_without_a_sign_is_a_name_only_inside() {
    for (extension, source) in [
        ("py", "print(f'# {name}')"),
        ("py", "print('# width:max=3')\nx = 'a::b'"),
        ("js", "bench( 'parse: small, cached', f );"),
    ] {
        assert_eq!(
            (names(extension, source).len(), names_outside(extension, source)),
            (1, 0),
            "in {source}"
        );
    }
}

#[test]
fn each_sign_is_enough() {
    for (extension, source) in [
        ("py", "print('# python::a')"),
        ("py", "print('# a::fast')"),
        ("py", "print(f'# {pkg}:len=1')"),
        ("py", "mark = '\\''; name = 'a::b'\nprint('# %s' % name)"),
        ("c", "void f() { printf( \"# %s:len=%d\\n\", NAME, len ); }"),
        ("js", "bench( pkg+':a', f );"),
        ("js", "bench( 'a::b', f );"),
        ("js", "bench( format( 'a:n=%d', n ), f );"),
        ("js", "var run = require( '@stdlib/bench' ); run( 'a', f );"),
        ("js", "var run = require( './../tools/bench' ); run( 'a::b', f );"),
    ] {
        assert_eq!(names_outside(extension, source), 1, "in {source}");
    }
}

#[test]
fn a_file_that_only_has_the_word_is_not_parsed() {
    for source in ["open( workbench( 1 ) );", "open( 'park/bench' );", "// On a bench.\nopen();"] {
        assert!(!is_parsed("js", source), "in {source}");
    }
}

#[test]
fn a_name_may_start_a_later_line_of_a_string() {
    for (extension, source) in [
        ("py", "print('''\n# python::a''')"),
        ("py", "print('''\r\n# a::fast\r\n''')"),
        ("py", "print('''\n# %s\n''' % 'a::fast')"),
        ("jl", "print(\"\"\"\n\t# julia::a\n\t\"\"\")"),
        ("R", "cat(\"\n# r::a\n\")"),
        ("cpp", "int main() { puts( R\"(\n# cpp::a)\" ); }"),
    ] {
        assert_eq!(names_outside(extension, source), 1, "in {source}");
    }
}

#[test]
fn comments_and_directives_are_no_reason_to_parse() {
    for (extension, source) in [
        ("py", "x = 1\n# Every other one.\nprint('a::b', NAME[::2])"),
        ("cpp", "#if A\n#include \"a.h\"\n#endif\nint x = std::puts( \"a::b\" );"),
    ] {
        assert!(!is_parsed(extension, source), "in {source}");
    }
}
