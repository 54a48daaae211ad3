//! Which table, row and column each benchmark gets.

mod common;

use benchname_results::{CompareError, Comparison, Note, Options, Rates, Relative, Row};
use common::{compare, comparison, document, named, repeats};

/// Each table as `title: column | column`.
fn outline(comparison: &Comparison) -> Vec<String> {
    let tables = comparison.tables.iter();
    tables.map(|it| format!("{}: {}", it.title(), it.columns.join(" | "))).collect()
}

fn rows(comparison: &Comparison) -> Vec<String> {
    comparison.tables.iter().flat_map(|table| &table.rows).map(Row::label).collect()
}

fn run_by_make(path: &str, name: &str) -> String {
    format!("Running benchmark: /lib/node_modules/@stdlib/{path}\n{}", document(&named(&[name])))
}

#[test]
fn languages_and_libraries_share_the_table_of_their_package() {
    let found = comparison(&named(&[
        "fortran::daxpy:len=1",
        "c::daxpy:len=1",
        "c::daxpy:ndarray:len=1",
        "@stdlib/blas/base/daxpy::native:len=1",
        "@stdlib/blas/base/daxpy:len=1",
        "c::cephes::sin",
        "@stdlib/math/base/special/sin",
        "@stdlib/math-base-assert-is-nan",
        "python::isnan",
    ]));
    let expected = [
        "@stdlib/blas/base/daxpy: javascript | javascript::native | c | fortran",
        "@stdlib/blas/base/daxpy:ndarray: c",
        "@stdlib/math-base-assert-is-nan: javascript | python",
        "@stdlib/math/base/special/sin: javascript | c::cephes",
    ];
    assert_eq!(outline(&found), expected);
    assert_eq!(found.notes, []);
}

#[test]
fn packages_that_end_in_the_same_word_stay_apart() {
    let (gamma, normal) = ("@stdlib/dists/gamma/pdf", "@stdlib/dists/normal/pdf");
    let found = comparison(&named(&[normal, gamma, "c::pdf", "r::normal-pdf"]));
    let expected =
        [&format!("{gamma}: javascript"), &format!("{normal}: javascript | r"), "pdf: c"];
    assert_eq!(outline(&found), expected);
    assert_eq!(found.notes, [Note::Ambiguous("pdf".into(), vec![gamma.into(), normal.into()])]);
}

#[test]
fn the_path_from_make_decides_the_package() {
    let tap = run_by_make("normal/pdf/benchmark/c/benchmark.c", "c::pdf")
        + &run_by_make("gamma/pdf/benchmark/c/benchmark.c", "c::pdf")
        + &run_by_make("gamma/pdf/benchmark/r/benchmark.R", "r::dgamma");
    let found = comparison(&tap);
    assert_eq!(outline(&found), ["@stdlib/gamma/pdf: c | r::dgamma", "@stdlib/normal/pdf: c"]);
    assert_eq!(found.notes, []);
}

#[test]
fn rows_are_in_numeric_order_however_parameters_are_written() {
    let found = comparison(&named(&["a:n=100,t=x", "c::a:t=x,n=100", "a:n=9,t=x", "a:t=x,n=20"]));
    assert_eq!(rows(&found), ["t=x,n=9", "t=x,n=20", "t=x,n=100"]);
    assert_eq!(found.notes, []);
}

#[test]
fn columns_are_in_numeric_order_however_facets_are_written() {
    let found = comparison(&named(&["a::10d", "a::x,2d:n=1", "a::2d,x:n=2"]));
    assert_eq!(outline(&found), ["a: javascript::2d,x | javascript::10d"]);
}

#[test]
fn a_cell_has_the_median_the_spread_and_the_ratio() {
    let tap = repeats("a", &[12.0, 5.0, 10.0]) + &repeats("c::a", &[40.0, 10.0, 20.0, 30.0]);
    let cells = &comparison(&tap).tables[0].rows[0].cells;
    assert_eq!(cells[0].rates.unwrap().spread(), Some(50.0));
    assert_eq!(cells[1].rates, Some(Rates { count: 4, median: 25.0, min: 10.0, max: 40.0 }));
    assert_eq!(cells[1].relative, Some(Relative::Ratio(2.5)));
}

#[test]
fn a_failed_repeat_is_counted_but_not_measured() {
    let tap = repeats("c::a", &[1.0, 900.0]) + "not ok 3 bad\n";
    let cell = comparison(&tap).tables[0].rows[0].cells[0];
    assert_eq!((cell.rates.unwrap().max, cell.failed), (1.0, 1));
}

#[test]
fn a_change_is_noise_where_the_ranges_overlap() {
    let before = repeats("c::a", &[9.0, 10.0, 11.0]);
    let (near, far) = (repeats("c::a", &[11.0, 15.0, 16.0]), repeats("c::a", &[4.0, 5.0, 8.0]));
    let found = compare(&[&before, &near, &far], &Options::default()).unwrap();
    assert_eq!(outline(&found), ["a: a | b | c"]);
    let changes: Vec<_> = found.tables[0].rows[0].cells.iter().map(|it| it.relative).collect();
    let change = |percent, is_noise| Some(Relative::Change { percent, is_noise });
    assert_eq!(changes, [None, change(50.0, true), change(-50.0, false)]);
}

#[test]
fn a_parameter_as_the_columns_moves_the_languages_to_the_rows() {
    let tap = named(&["a:order=row,n=1", "a:order=col,n=1", "c::a:order=row,n=1"]);
    let by = |name: &str| {
        compare(&[&tap], &Options { columns: vec![name.into()], ..Options::default() })
    };
    let found = by("order").unwrap();
    assert_eq!(outline(&found), ["a: order=col | order=row"]);
    assert_eq!(rows(&found), ["javascript:n=1", "c:n=1"]);
    let message = by("oder").unwrap_err().to_string();
    assert_eq!(message, "no benchmark has the parameter `oder`; they have `n`, `order`");
}

#[test]
fn filters_keep_a_component() {
    let tap = named(&["@s/a:n=1", "@s/a::native:n=2", "c::native::a:m:n=1", "r::b"]);
    let kept = |filters: &[&str]| {
        let filters = filters.iter().map(|it| it.parse().unwrap()).collect();
        compare(&[&tap], &Options { filters, ..Options::default() }).map(|it| outline(&it))
    };
    assert_eq!(kept(&["::native"]).unwrap(), ["@s/a: javascript::native", "@s/a:m: c::native"]);
    assert_eq!(kept(&["n=1", "js::"]).unwrap(), ["@s/a: javascript"]);
    assert_eq!(kept(&[":m|b"]).unwrap(), ["@s/a:m: c::native", "b: r"]);
    assert_eq!(kept(&["nat"]), Err(CompareError::NoMatch(vec!["nat".into()])));
}

#[test]
fn different_names_in_one_cell_are_reported() {
    let names = ["c::native::a", "c::a::native"];
    assert_eq!(comparison(&named(&names)).notes, [Note::Merged(names.map(Into::into).into())]);
}

#[test]
fn one_name_from_two_files_is_reported() {
    let tap = run_by_make("a/benchmark/one.js", "a") + &run_by_make("a/benchmark/two.js", "a");
    let merged = Note::Merged(vec!["a in one.js".into(), "a in two.js".into()]);
    assert_eq!(comparison(&tap).notes, [merged]);
}

#[test]
fn one_name_in_two_documents_is_reported_unless_it_is_a_second_run() {
    let unknown = document(&repeats("c::abs", &[1.0, 2.0])).repeat(2);
    assert_eq!(comparison(&unknown).notes, [Note::Pooled("c::abs".into(), 2)]);
    assert_eq!(comparison(&run_by_make("abs/benchmark/b.c", "c::abs").repeat(2)).notes, []);
}
