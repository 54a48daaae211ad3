use serde_json::Value;

use crate::editor::{Editor, each, edited};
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
    assert_eq!(after(9, ":order=$0"), ["row-major", "column-major"]);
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
        assert_eq!(
            first(1, name, &format!("{head}{language}::scal:order=$0{tail}")),
            ["row-major"],
            "{name}"
        );
    }
    assert_eq!(
        first(1, "a.js", &(script(&[]) + "bench( format( '%s:order=$0\nmain();\n")),
        ["row-major"]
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
        script(&["'%s:len=1,it\\'s%%=', pkg"])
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
