//! What `diff` shows a reviewer.

use std::fs;

use crate::project::{Project, script};

/// Writes `packages` packages, each with the benchmark that `source` gives for its number.
fn write_packages(project: &Project, packages: usize, source: impl Fn(usize) -> String) {
    for number in 0..packages {
        let folder = format!("lib/node_modules/@stdlib/math/base/special/p{number}");
        project.write(&format!("{folder}/package.json"), format!(r#"{{ "name": "p{number}" }}"#));
        project.write(&format!("{folder}/benchmark/a.js"), source(number));
    }
}

/// A repository in which the benchmark of each package changed from `old` to `new`.
fn changed(
    packages: usize,
    old: impl Fn(usize) -> String,
    new: impl Fn(usize) -> String,
) -> Project {
    let project = Project::new();
    write_packages(&project, packages, old);
    project.start_repository();
    write_packages(&project, packages, new);
    project
}

fn comment(project: &Project) -> String {
    let run = project.run(&["diff", "HEAD", "--format", "markdown"]);
    assert!(run.code == 1 && run.stdout.len() < 65_536, "{}", run.stderr);
    run.stdout
}

#[test]
fn one_change_is_said_once() {
    let project = changed(
        3,
        |n| script(&[&format!("'%s::builtin,f{n}', pkg"), "'%s::factory:length=1,dtype=a', pkg"]),
        |n| {
            let own = if n == 2 { 20 } else { n };
            script(&[&format!("'%s::built-in,f{own}', pkg"), "'%s:factory:dtype=a,len=1', pkg"])
        },
    );
    insta::assert_snapshot!(comment(&project), @"
    **Benchmark names:** 0 added, 0 removed, 6 changed.

    **Changed the facet `builtin` to `built-in`** in 3 names, such as:
    ```diff
    - p0::builtin,f0
    + p0::built-in,f0
    ```
    <details><summary>3 packages</summary>

    In `lib/node_modules/@stdlib/math/base/special/`: `p0`, `p1`, `p2`

    </details>

    **Changed the parameter `length` to `len`** in 3 names, such as:
    ```diff
    - p0::factory:length=1,dtype=a
    + p0:factory:dtype=a,len=1
    ```
    <details><summary>3 packages</summary>

    In `lib/node_modules/@stdlib/math/base/special/`: `p0`, `p1`, `p2`

    </details>

    **Moved `factory` from the facets to the method** in 3 names, such as:
    ```diff
    - p0::factory:length=1,dtype=a
    + p0:factory:dtype=a,len=1
    ```
    <details><summary>3 packages</summary>

    In `lib/node_modules/@stdlib/math/base/special/`: `p0`, `p1`, `p2`

    </details>

    **Reordered `len`, `dtype` to `dtype`, `len`** in 3 names, such as:
    ```diff
    - p0::factory:length=1,dtype=a
    + p0:factory:dtype=a,len=1
    ```
    <details><summary>3 packages</summary>

    In `lib/node_modules/@stdlib/math/base/special/`: `p0`, `p1`, `p2`

    </details>

    `lib/node_modules/@stdlib/math/base/special/p2`
    ```diff
    @@ benchmark/a.js:4: changed facets @@
    - p2::builtin,f2
    + p2::built-in,f20
    ```
    ");
}

#[test]
fn a_clean_up_of_hundreds_of_packages_loses_none() {
    let source = |word: &'static str| {
        move |n| script(&[&format!("'%s::{word}:len={n}', pkg"), &format!("'%s::a,{word}', pkg")])
    };
    let comment = comment(&changed(400, source("builtin"), source("built-in")));
    assert!(comment.contains("**Changed the facet `builtin` to `built-in`** in 800 names"));
    assert!(comment.lines().count() < 15 && comment.len() < 5000, "{comment}");
    assert!((0..400).all(|n| comment.contains(&format!("`p{n}`"))));
}

#[test]
fn a_slip_in_a_clean_up_stands_out() {
    let source = |call: &str| {
        script(&[]) + &format!("for ( n = 1; n < 3; n++ ) {{ bench( format( {call} ), f ); }}\n")
    };
    let project = changed(
        3,
        |_| source("'%s:len=%s,dtype=%s', pkg, n, 'a'"),
        |number| match number {
            1 => source("'%s:dtype=%s,len=%s', pkg, n, 'a'"),
            _ => source("'%s:dtype=%s,len=%s', pkg, 'a', n"),
        },
    );
    let comment = comment(&project);
    assert!(comment.contains("**Reordered `len`, `dtype` to `dtype`, `len`** in 3 names"));
    let (_, rest) = comment.split_once("</details>").unwrap();
    assert!(rest.contains("+ p1:dtype={n},len=") && rest.matches("```diff").count() == 1, "{rest}");
}

#[test]
fn a_library_before_the_base_is_an_added_facet() {
    let source = |library: &'static str| move |n| format!("bench( 'c::{library}f{n}', f );");
    let comment = comment(&changed(2, source(""), source("native::")));
    assert!(comment.contains("**Added the facet `native`** in 2 names"), "{comment}");
    assert_eq!(comment.matches("```diff").count(), 1);
}

#[test]
fn a_word_that_changed_its_role_is_not_punctuation() {
    for (old, new, components) in [
        (":len=1,fast", "::fast:len=1", "facets, parameters"),
        ("::len=1", ":len=1", "facets, parameters"),
        (":get:fast", "::fast:get", "facets, method"),
        ("::factory", ":factory", "facets, method"),
        (":len=1::fast", "::fast:len=1", "order"),
        ("::a::b", "::a,b", "punctuation"),
    ] {
        let source = |name: &'static str| move |_| format!("bench( 'p{name}', f );");
        let text = changed(1, source(old), source(new)).run(&["diff", "HEAD"]).stdout;
        assert!(text.contains(&format!(": changed {components}\n")), "{text}");
    }
}

#[test]
fn a_new_package_shows_its_names_and_values() {
    let project = Project::new();
    project.start_repository();
    project.write("new/package.json", r#"{ "name": "@stdlib/new" }"#);
    let sweep = "for ( const kind of [ 'a', '```' ] ) for ( let i = 1; i <= 3; i++ ) {
        bench( format( '%s::%s:len=%d,seed=%d', pkg, kind, Math.pow( 10, i ), seed() ), f );
    }";
    project.write("new/benchmark/a.js", script(&["'%s:get:len=5', pkg"]) + sweep);
    project.write("new/benchmark/c/a.c", "int main() { puts( \"# c::new\" ); }");
    insta::assert_snapshot!(comment(&project), @"
    **Benchmark names:** 3 added, 0 removed, 0 changed.

    `new`: new package, with 3 names in 2 files
    ```diff
    @@ benchmark/a.js @@
    + @stdlib/new:get:len=5
    + @stdlib/new::{kind}:len={Math.pow( 10, i )},seed={seed()}
        {kind}: a, ```
        len: 10, 100, 1000
    @@ benchmark/c/a.c @@
    + c::new
    ```
    ");

    let more = (0..17).map(|n| format!("bench( 'q::f{n}', f );\n"));
    project.write("new/benchmark/b.js", more.collect::<String>());
    for output in [comment(&project), project.run(&["diff", "HEAD"]).stdout] {
        assert_eq!(output.matches("+ ").count(), 20, "{output}");
        assert!(output.contains("len: 10, 100, 1000\n") && !output.contains("<details>"));
    }
}

#[test]
fn a_large_new_package_is_a_few_lines() {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&["'%s::a', pkg"]));
    project.start_repository();
    project.write(&path, script(&["'%s::```\\n@all', pkg"]));
    let calls: Vec<_> = (0..245).map(|n| format!("'%s::f{}:get:len={n}', pkg", n % 14)).collect();
    project.write("new/package.json", r#"{ "name": "@stdlib/new" }"#);
    project.write("new/benchmark/a.js", script(&Vec::from_iter(calls.iter().map(String::as_str))));
    let run = project.run(&["diff", "HEAD", "--format", "markdown"]);
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.stdout, @r"
    **Benchmark names:** 245 added, 0 removed, 1 changed.

    `lib/node_modules/@stdlib/blas/scal`
    ```diff
    @@ benchmark/a.js:4: changed facets @@
    - @stdlib/blas/scal::a
    + @stdlib/blas/scal::```\n@all
    ```

    `new`: new package, with 245 names in 1 file
    - bases: `@stdlib/new`
    - facets: `f0`, `f1`, `f10`, `f11`, `f12`, `f13`, `f2`, `f3`, `f4`, `f5`, `f6`, `f7` and 2 more
    - methods: `get`
    - parameters: `len`
    ");
    insta::assert_snapshot!(project.run(&["diff", "HEAD", "new"]).stdout, @"
    new: new package, with 245 names in 1 file
      bases: @stdlib/new
      facets: f0, f1, f10, f11, f12, f13, f2, f3, f4, f5, f6, f7 and 2 more
      methods: get
      parameters: len
    ");
    assert_eq!(project.run(&["diff", "HEAD", "new", "--format", "json"]).json().len(), 245);

    project.commit_all();
    assert_eq!(
        project.run(&["diff", "HEAD", "--format", "markdown"]).stdout,
        "**Benchmark names:** none changed.\n"
    );
    fs::remove_dir_all(project.path("new")).unwrap();
    assert!(project.run(&["diff", "HEAD"]).stdout.starts_with("new: deleted package, with 245"));
}

#[test]
fn changes_that_share_nothing_are_cut_to_fit() {
    let source = |word: &'static str| {
        move |package| {
            let name = |n| format!("{word}{package}_{n}_{}", "x".repeat(100));
            (0..12).map(|n| format!("bench( 'p::{}:len={n}', f );\n", name(n))).collect()
        }
    };
    let comment = comment(&changed(80, source("old"), source("new")));
    assert!(comment.starts_with("**Benchmark names:** 0 added, 0 removed, 960 changed."));
    assert!(comment.contains("@@ and 8 more @@"));
    let shown = comment.matches("</details>").count();
    assert!(comment.contains(&format!("no room here for {} more sections", 80 - shown)));
}
