//! Which value a variable has where a name is printed.

use crate::support::prints;

/// Asserts what `s` is where `HERE` stands.
#[track_caller]
fn value(extension: &str, source: &str, expected: &str) {
    let (language, print) = match extension {
        "js" => ("", "bench( 'a:s='+s, f );"),
        "c" => ("c::", r##"printf( "# c::a:s=%s\n", s );"##),
        "cpp" => ("cpp::", r##"std::cout << "# cpp::a:s=" << s << std::endl;"##),
        "f90" => ("fortran::", "print '(A,I0)', '# fortran::a:s=', s"),
        "py" => ("python::", "print(f'# python::a:s={s}')"),
        "jl" => ("julia::", r##"println( "# julia::a:s=$s" )"##),
        _ => ("r::", r"cat( paste0( '# r::a:s=', s, '\n' ) )"),
    };
    prints(extension, &source.replace("HERE", print), &[&format!("{language}a:s={expected}")]);
}

#[test]
fn the_assignment_that_reaches_the_use() {
    value("js", "var s = 'x'; s = 'y'; HERE s = 'z';", "y");
    value("js", "var s = 'x'; if ( a ) { s = 'y'; HERE }", "y");
    value("js", "var s = 'x'; if ( a ) { s = 'y'; } else if ( b ) { HERE }", "x");
    value("js", "var s; for ( ;; ) { s = 'x'; HERE s = 'y'; }", "x");
    value("py", "s = 'x'\nif a:\n    s = 'y'\nelif b:\n    s = 'z'\nelse:\n    HERE\n", "x");
    value("R", "'x' -> s\ns = paste0( s, 'y' )\nHERE\n", "xy");
    value("f90", "program p\ninteger :: s\ns = 1\ns = 2\nHERE\nend\n", "2");
}

#[test]
fn an_inner_variable_shadows_an_outer_one() {
    value("js", "var s = 'x'; function g() { var s = 'y'; HERE }", "y");
    value("js", "let s = 'x'; { let s = 'y'; } HERE", "x");
    value("js", "var s = 'x'; function g() { HERE var s = 'y'; }", "{s}");
    value("js", "var s = 'x'; list.forEach( s => { HERE } );", "{s}");
    value("js", "var s = 'x'; try {} catch ( s ) { HERE }", "{s}");
    value("js", "var s = 'x'; function g( { s } ) { HERE }", "{s}");
    value("c", r#"const char *s = "x"; void f() { { const char *s = "y"; } HERE }"#, "x");
    value(
        "cpp",
        r#"namespace a { auto s = "x"; } namespace b { auto s = "y"; void f() { HERE } }"#,
        "y",
    );
    value("py", "s = 'x'\ndef f():\n    s = 'y'\n[s for s in t]\nHERE\n", "x");
    value("R", "s <- 'x'\nf <- function() { s <- 'y' }\nHERE\n", "x");
    value(
        "f90",
        "program p\ninteger :: s\ns = 1\nHERE\ncontains\nsubroutine f()\ninteger :: s\ns = 2\nend subroutine\nend\n",
        "1",
    );
}

#[test]
fn what_a_loop_may_change_is_never_its_first_value() {
    value("js", "for ( var s = 0; s < 3; s++ ) { HERE }", "{s}");
    value("js", "var s = 'x'; while ( a ) { HERE s += 'y'; }", "{s}");
    value("js", "var s = 'x'; do { s = 'y'; } while ( a ); HERE", "{s}");
    value("js", "var s = 'x'; for ( s of list ) { HERE }", "{s}");
    value("c", r#"void f() { const char *s = "x"; while ( a ) { HERE s = "y"; } }"#, "{s}");
    value("cpp", "void f() { int s = 1; for ( auto s : list ) { HERE } }", "{s}");
    value("py", "s = 1\nwhile a:\n    HERE\n    s *= 2\n", "{s}");
    value("jl", "function f()\ns = 1\nfor i in 1:2\nHERE\ns += 1\nend\nend\n", "{s}");
    value("R", "s <- 1\nrepeat {\nHERE\ns <- s * 2\n}\n", "{s}");
    value("f90", "program p\ninteger :: s\ns = 1\ndo s = 1, 3\nHERE\nend do\nend\n", "{s}");
}

#[test]
fn what_a_branch_may_change_is_unknown() {
    value("js", "var s = 'x'; if ( a ) s = 'y'; HERE", "{s}");
    value("js", "var s = 'x'; a && ( s = 'y' ); HERE", "{s}");
    value("js", "var s = 'x'; switch ( a ) { case 1: s = 'y'; default: HERE }", "{s}");
    value("js", "var s = 'x'; try { s = 'y'; } catch ( e ) {} HERE", "{s}");
    value(
        "c",
        "#ifdef A\n#define s \"x\"\n#else\n#define s \"y\"\n#endif\nvoid f() { HERE }",
        "{s}",
    );
    value("py", "s = 'x'\ntry:\n    from m import s\nexcept E:\n    pass\nHERE\n", "{s}");
    value("R", "s <- 'x'\nswitch( a, b = { s <- 'y' } )\nHERE\n", "{s}");
    value("f90", "program p\ninteger :: s\ns = 1\nif (a) s = 2\nHERE\nend\n", "{s}");
}

#[test]
fn a_change_in_another_function_is_followed() {
    value("js", "var s = 'x'; function g() { s = 'y'; } g(); HERE", "y");
    value("py", "s = 'x'\ndef f():\n    global s\n    s = 'y'\nf()\nHERE\n", "y");
    value("R", "s <- 'x'\nf <- function() s <<- 'y'\nf()\nHERE\n", "y");
}

#[test]
fn what_unseen_code_may_change_is_unknown() {
    value("js", "var s = 'x'; function g() { s = 'y'; } later( g ); HERE", "{s}");
    value("f90", "program p\ninteger :: s\ns = 1\ncall next( s )\nHERE\nend\n", "{s}");
    value("js", "var t = [ 'x' ]; fill( t ); var s = t.join( '' ); HERE", "{s}");
}

#[test]
fn a_buffer_that_other_code_may_write_to_is_unknown() {
    for code in [
        r#"char s[ 9 ] = "x"; fill( s );"#,
        r#"char s[] = "x"; fill( s );"#,
        r#"char s[ 9 ] = "x"; sprintf( s + 1, "y" );"#,
        r#"char s[ 9 ] = "x"; sprintf( &s[ 1 ], "y" );"#,
        r#"char s[ 9 ] = "x"; char *p = s; p[ 0 ] = 'y';"#,
        r#"char *s = malloc( 9 ); strcpy( s, "x" ); fill( s );"#,
        r#"char s[ 9 ] = "x"; more( s );"#,
    ] {
        let head = "void more( char *t ) { strncat( t, \"y\", 1 ); }";
        value("c", &format!("{head} void f() {{ {code} HERE }}"), "{s}");
    }
    value(
        "cpp",
        r#"void g( string &t ) { t += "y"; } void f() { string s = "x"; g( s ); HERE }"#,
        "{s}",
    );
    value("cpp", "void f() { int s = 1; std::cin >> s; HERE }", "{s}");
}

#[test]
fn a_buffer_that_is_only_read_stays_known() {
    value(
        "c",
        r#"void g( char *t ) { puts( t ); } void f() { char s[ 9 ] = "x"; g( s ); HERE }"#,
        "x",
    );
    value("c", r#"void f() { const char s[] = "x"; use( s ); HERE }"#, "x");
    value("cpp", r#"void f() { const std::string s = "x"; use( s ); HERE }"#, "x");
}

#[test]
fn a_macro_has_the_value_of_its_place_in_the_text() {
    let source =
        "#define s \"x\"\nvoid f() { HERE }\n#undef s\n#define s \"y\"\nint main() { f(); }";
    value("c", source, "x");
}

#[test]
fn constants_defined_in_a_circle_are_unknown() {
    value("c", "#define s t\n#define t s\nvoid f() { HERE }", "{s}");
    value("js", "const s = t, t = s; HERE", "{s}");
}

#[test]
fn a_list_that_is_filled_later_is_unknown() {
    value("js", "var t = []; fill( t ); var s = t.join( 'x' ); HERE", "{s}");
    value("py", "t = []\nfill(t)\ns = 'x'.join(t)\nHERE\n", "{s}");
    value("jl", "t = [ 1 ]\npush!( t, 2 )\ns = join( t, \"x\" )\nHERE\n", "{s}");
}

#[test]
fn code_that_runs_later_may_see_another_value() {
    value("js", "var s = 'x'; async function g() { await 1; HERE } g(); s = 'y';", "{s}");
    value("js", "var s = 'x'; class A { a = HERE } s = 'y'; new A();", "{s}");
    value("py", "s = 'x'\ndef g():\n    HERE\n    yield\nit = g()\ns = 'y'\nnext(it)\n", "{s}");
    value("js", "async function g() { var s = 'x'; await 1; HERE } g();", "x");
}

#[test]
fn code_that_writes_variables_without_naming_them() {
    value("js", "var s = 'x'; eval( code ); HERE", "{s}");
    value("js", "function g( s ) { arguments[ 0 ] = 'y'; HERE } g( 'x' );", "{s}");
    value("py", "s = 'x'\nglobals()[key] = 'y'\nHERE\n", "{s}");
    value("R", "s <- 'x'\nassign( key, 'y' )\nHERE\n", "{s}");
}

#[test]
fn a_context_manager_may_swallow_an_exception() {
    value("py", "s = 'x'\nwith quiet():\n    g()\n    s = 'y'\nHERE\n", "{s}");
}

#[test]
fn a_manipulator_outlasts_its_statement() {
    value("cpp", "int main() { int s = 255; std::cout << std::hex; HERE }", "{s}");
}

#[test]
fn a_pointer_to_a_variable_may_be_kept() {
    value("c", "void f() { char *s; keep( &s ); s = \"x\"; go(); HERE }", "{s}");
    value("c", "void f() { char *s; box b = { &s }; s = \"x\"; *b.p = t; HERE }", "{s}");
}

#[test]
fn a_variable_of_another_file_may_change_at_any_time() {
    value("c", "#include \"a.h\"\nint main() { s = \"x\"; go(); HERE }", "{s}");
    value("c", "#include \"a.h\"\nextern char *s;\nint main() { s = \"x\"; go(); HERE }", "{s}");
    value("c", "int main() { s = \"x\"; HERE }", "x");
}

#[test]
fn python_works_out_a_default_early_and_a_generator_late() {
    value("py", "t = 'x'\ndef g(s=t):\n    HERE\nt = 'y'\ng()\n", "{s}");
    value("py", "t = 'x'\ndef g(s=t):\n    HERE\ng()\n", "x");
    value("py", "t = 'x'\nu = (t for i in [1])\nt = 'y'\ns = ''.join(u)\nHERE\n", "{s}");
}

#[test]
fn syntax_that_is_not_followed_makes_a_hole_of_what_it_may_write() {
    for (extension, source) in [
        ("js", "var s = 'x'; function g() { try { return; } finally { s = 'y'; } } g(); HERE"),
        ("js", "var s = 'x'; do { try { break; } finally { s = 'y'; } } while ( 0 ); HERE"),
        ("js", "var t = [ [ 'x' ] ]; t.every( u => { u[ 0 ] = 'y'; } ); var s = t[ 0 ][ 0 ]; HERE"),
        ("js", "Math.floor = g; var s = Math.floor( 1.5 ); HERE"),
        ("py", "t = [1]\n[u.append(1) for k in [1] for u in [t]]\ns = len(t)\nHERE\n"),
        ("jl", "t = [1]\nfor k in 1:1, u in [t]\nu[1] = 2\nend\ns = t[1]\nHERE\n"),
        ("py", "t = [1]\n[u.append(1) for u in [t]]\ns = len(t)\nHERE\n"),
        ("py", "s = 'x'\nclass C:\n    s = 'y'\n    HERE\n"),
        ("py", "s = 'x'\nclass C:\n    s = 'y'\n    def run(self):\n        HERE\n"),
        ("jl", "t = [1]\n[push!(u, 1) for u in [t]]\ns = length(t)\nHERE\n"),
        ("jl", "s = \"x\"\nmodule M\ns = \"z\"\nend\nHERE\n"),
        ("cpp", "int main() { int t[] = { 1 }; 0[t] = 2; int s = t[0]; HERE }"),
        ("cpp", "int main() { int s = 1; [=]() mutable { s = 2; }(); HERE }"),
        ("cpp", "int main() { int s = 1; ( s = 2 )++; HERE }"),
        ("cpp", "typedef int &R; int main() { int s = 1; R r = s; r = 2; HERE }"),
        ("cpp", "template <class T> void f( int s ) { HERE } void g() { f<int>( 2 ); }"),
    ] {
        value(extension, source, "{s}");
    }
    value("js", "var s = 'x', t; try { t = 1; } finally { t = 2; } HERE", "x");
}

#[test]
fn an_assignment_in_a_default_or_an_optional_call_may_not_run() {
    for code in [
        "function g( a = ( s = 'y' ) ) {} g( 1 );",
        "var { a = ( s = 'y' ) } = b;",
        "a ||= ( s = 'y' );",
        "a?.( s = 'y' );",
    ] {
        value("js", &format!("var s = 'x'; {code} HERE"), "{s}");
    }
}

#[test]
fn a_macro_belongs_to_the_file_even_inside_a_function() {
    let redefinition = "\n#undef s\n#define s \"y\"\n";
    value("c", &format!("#define s \"x\"\nint main() {{ HERE {redefinition} }}"), "x");
    value(
        "c",
        &format!("#define s \"x\"\nvoid g() {{ {redefinition} }}\nint main() {{ HERE }}"),
        "y",
    );
}

#[test]
fn every_declaration_of_cpp_shadows() {
    for code in [
        "int main() { try { g(); } catch ( int s ) { HERE } }",
        "template <int s> void g() { HERE }",
        "int main() { using n::s; HERE }",
        "int main() { HERE static const int s = 2; }",
    ] {
        value("cpp", &format!("const int s = 1; {code}"), "{s}");
    }
    value("cpp", "int main() { int s = 1; if ( int s = 2; s ) {} HERE }", "1");
}

#[test]
fn a_constructor_or_a_reference_may_change_a_variable() {
    for code in ["A a( s );", "A a{ s };", "int &r{ s }; r = 2;", "int *p = &( s ); *p = 2;"] {
        value("cpp", &format!("int main() {{ int s = 1; {code} HERE }}"), "{s}");
    }
    value("cpp", "int s = 1; struct A { A() { s = 2; } }; int main() { A a; HERE }", "{s}");
    let early = "__attribute__(( constructor )) void g( void ) { s = \"y\"; }";
    value("c", &format!("char *s = \"x\"; {early} int main() {{ HERE }}"), "{s}");
}
