use serde_json::{Value, json};

use crate::editor::{Editor, each, edited, params};
use crate::project::{Project, SCAL, script};

fn labels(editor: &mut Editor) -> Vec<String> {
    each(&editor.ask("completion", Value::Null)["items"], "label")
}

/// The first candidates for a new file of the package.
fn first(count: usize, name: &str, marked: &str) -> Vec<String> {
    let mut editor = Editor::new(Project::package());
    editor.open(&format!("{SCAL}/benchmark/{name}"), marked);
    labels(&mut editor).into_iter().take(count).collect()
}

#[test]
fn by_position() {
    let after = |count, rest: &str| first(count, "a.js", &script(&[&format!("'%s{rest}', pkg")]));
    assert_eq!(after(2, "::$0"), ["native", "blocked"]);
    assert_eq!(after(1, "::native,$0"), ["blocked"]);
    assert_eq!(after(3, ":$0"), ["ndarray", "len", "dtype"]);
    assert_eq!(after(1, ":ndarray:$0"), ["len"]);
    assert_eq!(after(1, ":len=1,$0,dtype=a"), ["size"]);
    assert_eq!(after(9, ":order=$0"), ["%s", "row-major", "column-major"]);
    assert_eq!(first(1, "a.c", "printf( \"# c::$0\\n\" );"), ["scal"]);
}

#[test]
fn in_every_language_while_the_string_is_open() {
    for (name, language, head) in [
        ("a.c", "c", "int main() {\n\tprintf( \"# "),
        ("a.cpp", "cpp", "int main() {\n\tstd::cout << \"# "),
        ("a.f", "fortran", "program p\n  print '(A)', '# "),
        ("a.jl", "julia", "function f()\n\t@printf( \"# "),
        ("a.py", "python", "def f():\n    print(\"# "),
        ("a.R", "r", "f <- function() {\n\tcat( paste0( '# "),
    ] {
        let tail = match language {
            "fortran" => "\nend program p\n",
            "julia" => "\nend\n",
            "python" => "\n",
            _ => "\n}\n",
        };
        assert_eq!(first(1, name, &format!("{head}$0{tail}")), [language]);
        let values = first(2, name, &format!("{head}{language}::scal:order=$0{tail}"));
        assert!(values.contains(&"row-major".into()), "{name}: {values:?}");
    }
    assert_eq!(
        first(2, "a.js", &(script(&[]) + "bench( format( '%s:order=$0\nmain();\n")),
        ["%s", "row-major"]
    );
}

#[test]
fn the_package_then_the_workspace_then_stdlib() {
    let project = Project::package();
    project.benchmark("c/a.c", "puts( \"# c::scal::own\" );");
    project.write("other/benchmark/a.js", "bench( 'a::rare,common', f ); bench( 'b::common', f );");
    let mut editor = Editor::new(project);
    editor.open(&format!("{SCAL}/benchmark/a.js"), &script(&["'%s::o$0', pkg"]));
    editor.wait_for_index();
    assert_eq!(labels(&mut editor)[..4], ["own", "common", "rare", "native"]);
}

#[test]
fn a_candidate_replaces_what_is_typed_and_is_escaped() {
    let project = Project::package();
    project.benchmark("b.py", "print(\"# python::scal:it's%=1\")");
    let mut editor = Editor::new(project);
    let path = format!("{SCAL}/benchmark/a.js");
    editor.open(&path, &script(&["'%s:len=1,i$0', pkg"]));
    let edit = editor.ask("completion", Value::Null)["items"][0]["textEdit"].take();
    assert_eq!(
        edited(&editor.text(&editor.uri(&path)), &[edit]),
        script(&[r"'%s:len=1,it\\'s%%=%d$0', pkg, ${1:its}"])
    );
}

#[test]
fn a_misspelling_is_not_passed_on() {
    let text = script(&["'%s:dtpye=1,length=2,own=3', pkg", "'%s:ndarray:$0', pkg"]);
    assert_eq!(first(2, "a.js", &text), ["own", "len"]);
}

#[test]
fn other_strings_get_nothing() {
    assert_eq!(first(1, "a.js", &(script(&["'%s', pkg"]) + "b.fail( 'error:$0' );")), [""; 0]);
    assert_eq!(
        first(1, "a.c", "puts( \"# c::a\" );\nputs( \"  rate:$0\" );\nputs( \"# total $0\" );"),
        [""; 0]
    );
}

/// The text after accepting the candidate with this label. It keeps the marks of a snippet.
fn accept(editor: &mut Editor, label: &str) -> String {
    let items = editor.ask("completion", Value::Null)["items"].take();
    let item = items.as_array().into_iter().flatten().find(|it| it["label"] == label);
    let item = item.unwrap_or_else(|| panic!("only {:?}", each(&items, "label")));
    let mut edits = item["additionalTextEdits"].as_array().cloned().unwrap_or_default();
    edits.push(item["textEdit"].clone());
    edits.sort_by_key(|it| it["range"]["start"]["line"].as_u64());
    edited(&editor.text(editor.cursor["textDocument"]["uri"].as_str().unwrap()), &edits)
}

fn accepted(name: &str, marked: &str, label: &str) -> String {
    let mut editor = Editor::new(Project::package());
    editor.open(&format!("{SCAL}/benchmark/{name}"), marked);
    accept(&mut editor, label)
}

#[test]
fn a_parameter_comes_with_its_specifier_and_its_argument() {
    for (before, after) in [
        ("'%s:l$0', pkg", "'%s:len=%d$0', pkg, ${1:len}"),
        ("'%s:l$0'", "'%s:len=%d$0', pkg, ${1:len}"),
        (
            "'%s:$0,dtype=%s', pkg, f( a, ')' )",
            "'%s:len=%d$0,dtype=%s', pkg, ${1:len}, f( a, ')' )",
        ),
        ("'%s:a=%s,$0', pkg, a /* b, c */", "'%s:a=%s,len=%d$0', pkg, a, ${1:len} /* b, c */"),
        ("'%s:$0', pkg, n", "'%s:len=%d', pkg, n"),
        ("'%s:$0',\n\tpkg", "'%s:len=%d',\n\tpkg, len"),
        ("'%s:$0',\n\tpkg, n", "'%s:len=%d',\n\tpkg, n"),
        ("'%1$s:$0', pkg", "'%1$s:len=', pkg"),
    ] {
        assert_eq!(accepted("a.js", &script(&[before]), "len"), script(&[after]));
    }
}

#[test]
fn the_argument_is_added_while_the_calls_around_the_string_are_open() {
    let js = |line: &str| script(&[]) + "function main() {\n\t" + line + "\n}\n";
    let c = |line: &str| format!("int main() {{\n\t{line}\n\treturn 0;\n}}\n");
    let python = |line: &str| format!("def main():\n    {line}\n    return 0\n");
    let r = |line: &str| format!("main <- function() {{\n\t{line}\n}}\n");
    for (name, before, after) in [
        (
            "a.js",
            js("bench( format( '%s:l$0', pkg )"),
            js("bench( format( '%s:len=%d$0', pkg, ${1:len} )"),
        ),
        (
            "a.js",
            js("bench( format( '%s:$0,a=%s', pkg, a ), "),
            js("bench( format( '%s:len=%d$0,a=%s', pkg, ${1:len}, a ), "),
        ),
        (
            "a.js",
            js("bench( format( '%s:l$0', pkg"),
            js("bench( format( '%s:len=%d$0', pkg, ${1:len}"),
        ),
        (
            "a.c",
            c("printf( \"# c::%s:l$0\", NAME"),
            c("printf( \"# c::%s:len=%d$0\", NAME, ${1:len}"),
        ),
        (
            "a.py",
            python("print('# python::%s:$0' % (a,)"),
            python("print('# python::%s:len=%d$0' % (a, ${1:len},)"),
        ),
        (
            "a.R",
            r("cat( sprintf( '# r::%s:$0', a )"),
            r("cat( sprintf( '# r::%s:len=%d$0', a, ${1:len} )"),
        ),
    ] {
        assert_eq!(accepted(name, &before, "len"), after);
    }
}

#[test]
fn a_value_is_written_as_its_language_and_its_string_have_it() {
    for (name, before, after) in [
        ("a.js", "bench( `${pkg}:$0`, f );", r"bench( `${pkg}:len=\${${1:len}}`, f );"),
        ("a.js", "bench( pkg+':$0', f );", "bench( pkg+':len=', f );"),
        ("a.c", r##"printf( "# c::a:$0\n" );"##, r##"printf( "# c::a:len=%d$0\\n", ${1:len} );"##),
        ("a.py", "print(f'# python::a:$0')", "print(f'# python::a:len={${1:len}}')"),
        ("a.py", "print('# python::%s:$0' % a)", "print('# python::%s:len=%d$0' % (a, ${1:len}))"),
        (
            "a.py",
            "print('# python::{}:$0'.format(a))",
            "print('# python::{}:len={}$0'.format(a, ${1:len}))",
        ),
        (
            "a.py",
            "print('# python::%s:$0' % (\n    a\n))",
            "print('# python::%s:len=%d' % (\n    a, len\n))",
        ),
        (
            "a.js",
            "bench( format( '%s:$0', pkg ), function f( b ) {\n\tb.end();\n});",
            "bench( format( '%s:len=%d$0', pkg, ${1:len} ), function f( b ) {\n\tb.end();\n});",
        ),
        ("a.jl", r##"println("# julia::a:$0")"##, r##"println("# julia::a:len=\$(${1:len})")"##),
        (
            "a.R",
            r"cat( sprintf( '# r::a:$0\n' ) )",
            r"cat( sprintf( '# r::a:len=%d$0\\n', ${1:len} ) )",
        ),
    ] {
        assert_eq!(accepted(name, before, "len"), after);
    }
}

#[test]
fn a_client_without_snippets_gets_plain_text_with_the_variable_that_the_file_uses() {
    let mut editor = Editor::with(Project::new(), params("eglot"));
    editor.open("bench.js", &script(&["'%s:len=%u', pkg, N", "'%s::a:$0', pkg"]));
    let expected = script(&["'%s:len=%u', pkg, N", "'%s::a:len=%u', pkg, N"]);
    assert_eq!(accept(&mut editor, "len"), expected);
}

#[test]
fn after_the_equals_sign_comes_the_specifier_and_no_number_of_another_package() {
    let project = Project::package();
    project.benchmark("b.js", script(&["'%s::b:len=10', pkg"]));
    let others = "bench( 'a:len=77', f ); bench( 'a:len=1e6', f ); bench( 'a:len=max', f );";
    project.write("other/benchmark/a.js", others);
    let mut editor = Editor::new(project);
    editor.open(&format!("{SCAL}/benchmark/a.js"), &script(&["'%s:len=$0', pkg"]));
    editor.wait_for_index();
    assert_eq!(labels(&mut editor), ["%d", "10", "max"]);
    assert_eq!(accept(&mut editor, "%d"), script(&["'%s:len=%d$0', pkg, ${1:len}"]));
}

#[test]
fn an_empty_call_gets_a_whole_name_that_fits_the_file() {
    for (name, head) in [
        ("benchmark.js", "%s"),
        ("benchmark.native.js", "%s::native"),
        ("benchmark.ndarray.js", "%s:ndarray"),
        ("benchmark.ndarray.native.js", "%s::native:ndarray"),
    ] {
        for call in ["bench( $0", "bench( $0 )", "bench( fo$0, f );"] {
            let expected = format!("format( '{head}:len=%d', pkg, len )");
            assert_eq!(first(1, name, &(script(&[]) + "var len;\n" + call)), [expected], "{call}");
        }
    }
    let vitest = "import { bench } from 'vitest';\nbench( $0 )";
    for text in [vitest, &(script(&[]) + "other( $0 )"), &(script(&[]) + "// bench( $0")] {
        assert_eq!(first(1, "benchmark.js", text), [""; 0], "{text}");
    }
}

#[test]
fn a_whole_name_is_preselected_only_while_nothing_is_typed() {
    for (call, expected) in [("bench( $0", json!(true)), ("bench( fo$0", Value::Null)] {
        let mut editor = Editor::new(Project::package());
        editor
            .open(&format!("{SCAL}/benchmark/benchmark.js"), &(script(&[]) + "var len;\n" + call));
        let item = editor.ask("completion", Value::Null)["items"][0].take();
        assert_eq!(item["label"], "format( '%s:len=%d', pkg, len )");
        assert_eq!(item["preselect"], expected, "{call}");
    }
}

#[test]
fn a_whole_name_brings_the_import_of_format() {
    let text = script(&[]).replace("var format = require( '@stdlib/string/format' );\n", "");
    let label = "format( '%s:len=%d', pkg, len )";
    assert_eq!(
        accepted("benchmark.js", &(text + "var len;\nbench( $0, f );\n"), label),
        script(&[]) + "var len;\nbench( format( '%s:len=%d', pkg, ${1:len} ), f );\n"
    );
}

#[test]
fn inside_a_word_the_whole_word_is_replaced() {
    for (before, label, after) in [
        ("'%s:nd$0array', pkg", "ndarray", "'%s:ndarray', pkg"),
        ("'%s::$0nativ,a', pkg", "native", "'%s::native,a', pkg"),
        ("'%s:l$0ength=%d', pkg, n", "len", "'%s:len=%d', pkg, n"),
        ("'%s:order=ro$0w,a=1', pkg", "row-major", "'%s:order=row-major,a=1', pkg"),
    ] {
        for end in [", f );\n", "\n"] {
            let text =
                |name| script(&[]) + &format!("function g() {{\nbench( format( {name} ){end}}}");
            assert_eq!(accepted("a.js", &text(before), label), text(after));
        }
    }
}

#[test]
fn what_neovim_leaves_of_the_replaced_text_is_removed() {
    let mut editor = Editor::with(Project::package(), params("neovim"));
    editor.open(&format!("{SCAL}/benchmark/a.js"), &script(&["'%s:nd$0array', pkg"]));
    let command = editor.ask("completion", Value::Null)["items"][0]["command"].take();
    editor.splice(2, "ndarray");
    editor.request("workspace/executeCommand", command);
    let request = editor.wait(|it| it["method"] == "workspace/applyEdit");
    assert_eq!(editor.results(&request["params"]["edit"]), [script(&["'%s:ndarray', pkg"])]);
}

#[test]
fn common_words_say_when_to_use_them() {
    let mut editor = Editor::new(Project::new());
    editor.open("bench.js", &script(&["'%s:$0', pkg"]));
    let items = editor.ask("completion", json!({}))["items"].take();
    let detail = |label: &str| {
        items.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap()["detail"].clone()
    };
    assert_eq!(detail("len"), "For vectors: the number of elements");
    assert_eq!(detail("size"), "For matrices: the number of elements");
}

#[test]
fn a_word_that_is_begun_before_another_keeps_that_one() {
    for (before, label, after) in [
        ("'%s:dt$0len=%d', pkg, n", "dtype", "'%s:dtype=%s,$0len=%d', pkg, ${1:dtype}, n"),
        ("'%s:d$0len=%d', pkg, n", "dtype", "'%s:dtype=%s,$0len=%d', pkg, ${1:dtype}, n"),
        ("'%s:$0n=%d', pkg, n", "ndims", "'%s:ndims=%d,$0n=%d', pkg, ${1:ndims}, n"),
        ("'%s:a=%s,dt$0own=1', pkg, a", "dtype", "'%s:a=%s,dtype=%s,$0own=1', pkg, a, ${1:dtype}"),
        ("'%s:nd$0len=%d', pkg, n", "ndarray", "'%s:ndarray:len=%d', pkg, n"),
        ("'%s::na$0own', pkg", "native", "'%s::native,own', pkg"),
    ] {
        assert_eq!(accepted("a.js", &script(&[before]), label), script(&[after]));
    }
    for (name, before, label, after) in [
        ("a.js", "bench( pkg+':dt$0len='+n, f );", "dtype", "bench( pkg+':dtype=$0,len='+n, f );"),
        ("a.c", "puts( \"# c::ce$0scal\" );", "cephes", "puts( \"# c::cephes::scal\" );"),
        (
            "a.py",
            "print(f'# python::a:$0n={n}')",
            "len",
            "print(f'# python::a:len={${1:len}},n={n}')",
        ),
    ] {
        assert_eq!(accepted(name, before, label), after);
    }
    assert_eq!(first(9, "a.js", &script(&["'%s:$0own', pkg"])), ["ndarray"]);
}

#[test]
fn the_constant_with_the_base_follows_the_language() {
    let c = |call: &str| format!("#define NAME \"scal\"\nint main() {{\n\tprintf( {call}\n}}\n");
    for (before, label, after) in [
        (r##""# $0\n" );"##, "c::%s", r##""# c::%s$0\\n", NAME );"##),
        (r##""# c::$0\n" );"##, "%s", r##""# c::%s$0\\n", NAME );"##),
        (r##""# c::$0\n", NAME );"##, "%s", r##""# c::%s\n", NAME );"##),
        (r##""# c::$0""##, "%s", r##""# c::%s$0", NAME"##),
        (r##""# c::native::$0:n=%d", n );"##, "%s", r##""# c::native::%s$0:n=%d", NAME, n );"##),
    ] {
        assert_eq!(first(1, "a.c", &c(before)), [label], "{before}");
        assert_eq!(accepted("a.c", &c(before), label), c(after));
    }
    let python = |line: &str| format!("NAME = 'scal'\nprint(f'# python::{line}')");
    assert_eq!(accepted("a.py", &python("$0"), "{NAME}"), python("{NAME}"));
    assert_eq!(first(1, "a.c", "// No NAME here.\nprintf( \"# c::$0\" );"), ["scal"]);

    let mut editor = Editor::new(Project::new());
    editor.open("bench.c", "puts( \"# $0\" );");
    let language = editor.ask("completion", Value::Null)["items"][0].take();
    assert_eq!(language["command"]["command"], "editor.action.triggerSuggest");
}

#[test]
fn a_whole_name_follows_the_others_and_uses_only_variables_that_exist() {
    let file = |inside: &str, outside: &str| {
        let other = "bench( format( '%s:assign:dtype=%s,size=%u,a=1', pkg, TYPES[ i ], N*N ), f );";
        let main = format!("for ( var i = 0; i < 2; i++ ) {{\nvar N = 3;\n{other}\n{inside}\n}}");
        script(&[])
            + &format!(
                "var TYPES = [ 'x', 'y' ];\nfunction main() {{\n{main}\n}}\nmain();\n{outside}"
            )
    };
    let plain = "format( '%s:assign', pkg )";
    for (text, whole) in [
        (file("bench( $0", ""), "format( '%s:assign:dtype=%s,size=%u,a=1', pkg, TYPES[ i ], N*N )"),
        (
            file("", "var size;\nbench( $0 )"),
            "format( '%s:assign:dtype=x,size=%d,a=1', pkg, size )",
        ),
    ] {
        assert_eq!(first(9, "a.js", &text), [whole, plain]);
    }
    assert_eq!(first(9, "a.js", &(script(&[]) + "bench( $0")), ["pkg"]);
    let text = script(&["'%s::assign,other', pkg"]) + "bench( $0";
    assert_eq!(first(9, "benchmark.assign.js", &text), ["format( '%s::assign', pkg )"]);
    assert_eq!(first(9, "a.js", "bench( $0"), ["'@stdlib/blas/scal'"]);
    let harness = "var bench = require( '@stdlib/bench' );\n";
    assert_eq!(
        accepted("a.js", &format!("{harness}bench( $0, f );"), "pkg"),
        format!("{harness}var pkg = require( './../package.json' ).name;\nbench( pkg, f );")
    );
}

#[test]
fn a_value_that_is_known_to_be_an_integer_gets_its_specifier() {
    let js = |call: &str| {
        script(&[])
            + &format!(
                "var mode = 'a', half = 0.5;\nfor ( var seed = 0; seed < 3; seed++ ) bench( format( {call} ), f );"
            )
    };
    let c =
        |call: &str| format!("void f( int order, char *mode ) {{ printf( \"# c::a:{call} ); }}");
    for (name, text, label, expected) in [
        ("a.js", js("'%s:$0', pkg"), "seed", "seed=%d"),
        ("a.js", js("'%s:$0', pkg"), "mode", "mode=%s"),
        ("a.js", js("'%s:$0', pkg, seed"), "order", "order=%d"),
        ("a.js", js("'%s:$0', pkg, half"), "order", "order=%s"),
        ("a.js", js("'%s:$0mode=a', pkg"), "seed", "seed=%d"),
        ("a.js", js("'%s:start=$0', pkg, seed"), "%d", "start=%d"),
        ("a.js", js("'%s:$0', pkg"), "start", "start=%d"),
        ("a.c", c("$0\\n\""), "order", "order=%d"),
        ("a.c", c("$0\\n\""), "mode", "mode=%s"),
        ("a.py", "seed = 1\nprint('# python::%s:$0' % (a,))".to_owned(), "seed", "seed=%d"),
        ("a.py", "seed = '1'\nprint('# python::%s:$0' % (a,))".to_owned(), "seed", "seed=%s"),
    ] {
        let project = Project::package();
        project.benchmark("b.R", "writeLines( '# r::scal:start=0' )");
        let mut editor = Editor::new(project);
        editor.open(&format!("{SCAL}/benchmark/{name}"), &text);
        let result = accept(&mut editor, label);
        assert!(result.contains(expected), "{result}");
    }
}

#[test]
fn a_new_argument_is_spaced_as_its_call_is() {
    for (before, after) in [
        ("format( '%s:$0')", "format( '%s:len=%d$0', pkg, ${1:len} )"),
        ("format( '%s:$0', pkg)", "format( '%s:len=%d$0', pkg, ${1:len} )"),
        ("format('%s:$0', pkg)", "format('%s:len=%d$0', pkg, ${1:len})"),
        ("format('%s:$0',pkg)", "format('%s:len=%d$0',pkg,${1:len})"),
    ] {
        let text = |name: &str| script(&[]) + &format!("bench( {name}, f );");
        let mut editor = Editor::new(Project::package());
        editor.open(&format!("{SCAL}/benchmark/a.js"), &text(before));
        assert_eq!(accept(&mut editor, "len"), text(after));
    }
}
