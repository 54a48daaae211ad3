use serde_json::Value;

use crate::editor::{Editor, params};
use crate::project::{Project, script};

fn hover(editor: &mut Editor, path: &str, marked: &str) -> String {
    editor.open(path, marked);
    let root = editor.uri("");
    editor.ask("hover", Value::Null)["contents"]["value"].as_str().unwrap().replace(&root, "…")
}

#[test]
fn the_parts_the_unknowns_the_role_and_the_peers() {
    let project = Project::package();
    project.benchmark(
        "c/a.c",
        "printf( \"# c::scal:ndarray:len=%d,dtype=%s\\n\", n, t );\nputs( \"# c::scal\" );",
    );
    let path = project.benchmark("a.js", "");
    let text = script(&["'%s::native:ndarray:l$0en=%d,dtype=%s', pkg, len, dt"])
        .replace("bench( f", "len = pow( 10, i );\nbench( f");
    insta::assert_snapshot!(hover(&mut Editor::new(project), &path, &text), @"
    ```text
    @stdlib/blas/scal::native:ndarray:len={len},dtype={dt}
    ```

    - Language: `javascript` (implied)
    - Base: `@stdlib/blas/scal`, from package.json
    - Facet: `native`
    - Method: `ndarray`
    - Parameter: `len` = `{len}`, from `len = pow( 10, i )` (line 4)
    - Parameter: `dtype` = `{dt}`, which is not defined in this file

    Lines up with:

    - `c::scal:ndarray:len={n},dtype={t}` in [`benchmark/c/a.c:1`](<…/lib/node_modules/@stdlib/blas/scal/benchmark/c/a.c#L1>)

    A parameter is an input. Results with the same values are grouped.
    ");
}

#[test]
fn plain_text_on_a_constant_with_a_library_for_a_base() {
    let mut editor = Editor::with(Project::new(), params("eglot"));
    let text = "#define NAME \"s$0in\"\nprintf( \"# c::cephes::%s\\n\", NAME );\nprintf( \"# c::%s\\n\", NAME );";
    insta::assert_snapshot!(hover(&mut editor, "a.c", text), @"
    c::cephes::sin

    - Language: c
    - Base: cephes
    - Facet: sin, from NAME (line 1)

    Also part of:

    - c::sin

    Lines up with:

    - c::sin in a.c:3

    By the grammar, cephes is the base and sin a facet. But what is measured is sin, so the library lines up as a facet.
    ");
}

#[test]
fn a_base_and_a_method_that_spell_the_package_line_up_with_its_main_export() {
    let project = Project::package();
    project.benchmark("a.py", "print( '# python::blas:scal' )\nprint( '# python::blas:dot' )");
    let path = project.benchmark("a.js", "");
    let text = hover(&mut Editor::new(project), &path, &script(&["'%$0s', pkg"]));
    assert!(text.contains("- `python::blas:scal` in") && !text.contains("dot"), "{text}");
}

#[test]
fn a_broken_name_stays_text() {
    let mut editor = Editor::new(Project::new());
    insta::assert_snapshot!(hover(&mut editor, "a.js", "bench( 'a::```<b>::$0[x](y):n=', f );"), @"
    ````text
    a::```<b>::[x](y):n=
    ````

    - Language: `javascript` (implied)
    - Base: `a`
    - Facet: ```` ```<b> ````
    - Facet: `[x](y)`
    - Parameter: `n`

    A facet is a variant, compared side by side with the others.
    ");
}

#[test]
fn anywhere_on_the_name_and_nowhere_else() {
    let mut editor = Editor::new(Project::new());
    for (path, marked) in [
        ("a.js", "bench( «format( '%s:len=%d', pkg, n )», f );"),
        ("a.c", "printf( \"«# c::%s:len=%d\\n\", NAME, n» );"),
        ("a.py", "print( «'# python::' + NAME» )"),
    ] {
        let text = marked.replace(['«', '»'], "");
        editor.open(path, &format!("$0{text}"));
        let answered = (0..=text.len()).filter(|&column| {
            editor.cursor["position"]["character"] = column.into();
            !editor.ask("hover", Value::Null).is_null()
        });
        let (start, end) = (marked.find('«').unwrap(), marked.find('»').unwrap() - '«'.len_utf8());
        assert_eq!(answered.collect::<Vec<_>>(), Vec::from_iter(start..=end), "{marked}");
    }
}

fn sweep(name: &str, last: u32) -> String {
    format!(
        "for ( i = 1; i <= {last}; i++ ) {{\nlen = Math.pow( 10, i );\nbench( format( {name} ), f );\n}}\n"
    )
}

#[test]
fn the_values_and_the_peers_with_other_sizes() {
    let project = Project::package();
    project.benchmark("a.native.js", sweep("'%s::native:len=%d', pkg, len", 3));
    project.benchmark("a.py", "for n in [10, 100]:\n    print(f'# python::scal:size={n}')");
    let path = project.benchmark("a.js", "");
    let text = sweep("'%s:l$0en=%d', pkg, len", 6);
    insta::assert_snapshot!(hover(&mut Editor::new(project), &path, &text), @"
    ```text
    {pkg}:len={len}
    ```

    - Language: `javascript` (implied)
    - Base: `{pkg}`, which is not defined here, and is taken to be the package's name
    - Parameter: `len` = `10, 100, … 1000000` (6 values), from `len = Math.pow( 10, i )` (line 2)

    This line makes 6 benchmarks.

    Lines up with:

    - `…::native:len={len}` in [`benchmark/a.native.js:3`](<…/lib/node_modules/@stdlib/blas/scal/benchmark/a.native.js#L3>), with other sizes: `len=10, 100, 1000`

    Near matches:

    - `python::scal:size={n}` in [`benchmark/a.py:2`](<…/lib/node_modules/@stdlib/blas/scal/benchmark/a.py#L2>), which has `size` for `len`

    A parameter is an input. Results with the same values are grouped.
    ");
}

#[test]
fn an_argument_gets_one_line() {
    let mut editor = Editor::new(Project::new());
    let values = hover(&mut editor, "a.js", &sweep("'%s:len=%d', pkg, l$0en", 6));
    assert_eq!(values.trim(), "Benchmark parameter `len` = `10, 100, … 1000000` (6 values)");
    let base = hover(&mut editor, "b.js", &sweep("'%s:len=%d', p$0kg, len", 6));
    assert_eq!(base.trim(), "Part of the benchmark name `{pkg}:len={len}`");
}
