//! Which table, row and column each benchmark gets.

mod common;

use benchname_results::{Aliases, Comparison, Note, Options, Rates};
use common::{compare, comparison, document, named, outline, repeats, rows};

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
fn the_column_with_the_fewest_facets_is_the_baseline() {
    let found = comparison(&named(&["a::native,simd", "c::a", "a::unrolled"]));
    assert_eq!(outline(&found), ["a: javascript::unrolled | javascript::native,simd | c"]);
    assert_eq!(found.tables[0].columns[1].baseline, Some(0));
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
    assert_eq!(rows(&found), ["n=9", "n=20", "n=100"]);
    assert_eq!(found.notes, []);
}

#[test]
fn columns_are_in_numeric_order_however_facets_are_written() {
    let options = Options { columns: vec!["language".into()], ..Options::default() };
    let found = compare(&[&named(&["a::10d,x", "a::x,2d:n=1", "a::2d,x:n=2"])], &options).unwrap();
    assert_eq!(outline(&found), ["a: javascript::2d,x | javascript::10d,x"]);
}

#[test]
fn a_cell_has_the_median_the_spread_and_the_ratio() {
    let tap = repeats("a", &[12.0, 5.0, 10.0]) + &repeats("c::a", &[40.0, 10.0, 20.0, 30.0]);
    let cells = &comparison(&tap).tables[0].rows[0].cells;
    assert_eq!(cells[0].rates.unwrap().spread(), Some(50.0));
    let rates = Rates { repeats: 4, runs: 1, value: 25.0, median: 25.0, min: 10.0, max: 40.0 };
    assert_eq!(cells[1].rates, Some(rates));
    assert_eq!(cells[1].relative.unwrap().ratio, 2.5);
}

#[test]
fn a_failed_repeat_is_counted_but_not_measured() {
    let tap = repeats("c::a", &[1.0, 900.0]) + "not ok 3 bad\n";
    let cell = comparison(&tap).tables[0].rows[0].cells[0];
    assert_eq!((cell.rates.unwrap().max, cell.failed), (1.0, 1));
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
fn several_runs_in_one_input_need_no_warning() {
    let found = comparison(&document(&repeats("c::abs", &[1.0, 2.0])).repeat(3));
    let rates = found.tables[0].rows[0].cells[0].rates.unwrap();
    assert_eq!((rates.runs, rates.repeats), (3, 6));
    assert_eq!(found.notes, []);
}

#[test]
fn inputs_that_share_no_benchmark_are_joined() {
    let (js, c) = (repeats("@s/a:len=1", &[10.0]), repeats("c::a:len=1", &[30.0]));
    // A benchmark that one input only skips is not shared.
    let found = compare(&[&(js + "# SKIP c::a:len=1\n"), &c], &Options::default()).unwrap();
    assert_eq!(outline(&found), ["@s/a: javascript | c"]);
    assert_eq!(found.tables[0].rows[0].cells[1].relative.unwrap().ratio, 3.0);
}

#[test]
fn inputs_that_share_a_benchmark_are_the_columns() {
    let (first, second) = (named(&["@s/a:len=1", "c::a:len=1"]), named(&["c::a:len=1"]));
    let found = compare(&[&first, &second], &Options::default()).unwrap();
    assert_eq!(outline(&found), ["@s/a (len=1): a | b"]);
    assert_eq!(rows(&found), ["javascript", "c"]);
}

#[test]
fn parameters_that_every_row_has_move_to_the_title() {
    let found = comparison(&named(&["a:dtype=f64,len=1,k=2", "a:k=2,dtype=f64,len=10"]));
    assert_eq!(outline(&found), ["a (dtype=f64,k=2): javascript"]);
    assert_eq!(rows(&found), ["len=1", "len=10"]);
    assert_eq!(found.tables[0].rows[0].case, "dtype=f64,k=2,len=1");
}

#[test]
fn rows_that_differ_only_in_the_name_of_a_parameter_are_reported() {
    let note = [Note::RenamedParameter("a".into(), ["len".into(), "size".into()])];
    let languages = named(&["a:len=1,t=x", "a:len=2,t=x", "c::a:size=1,t=x", "c::a:size=2,t=x"]);
    assert_eq!(comparison(&languages).notes, note);
    let (before, after) = (named(&["a:len=1"]), named(&["a:size=1"]));
    assert_eq!(compare(&[&before, &after], &Options::default()).unwrap().notes, note);
}

#[test]
fn rows_that_measure_different_things_are_not_reported() {
    for names in
        [["a:rows=9", "a:columns=9"], ["a:len=1", "c::a:size=2"], ["a:m=1,n=2", "c::a:m=2,n=1"]]
    {
        assert_eq!(comparison(&named(&names)).notes, [], "{names:?}");
    }
}

/// Each ratio as `row column ratio`.
fn ratios(found: &Comparison) -> Vec<String> {
    let table = &found.tables[0];
    let cells = table
        .rows
        .iter()
        .flat_map(|row| row.cells.iter().zip(&table.columns).map(move |cell| (row, cell)));
    let ratios = cells.filter_map(|(row, (cell, column))| {
        Some(format!("{} {} {}", row.case, column.heading, cell.relative?.ratio))
    });
    ratios.collect()
}

fn rated(benchmarks: &[(&str, f64)]) -> String {
    benchmarks.iter().map(|&(name, rate)| repeats(name, &[rate])).collect()
}

#[test]
fn each_result_is_set_against_its_own_twin() {
    let tap = rated(&[
        ("a::integers", 40.0),
        ("a::decimals", 2.0),
        ("a::native,integers", 10.0),
        ("a::decimals,native", 1.0),
        ("a::integers,built-in", 20.0),
        ("c::cephes::a,integers", 80.0),
        ("a::huge", 5.0),
        ("r::a", 7.0),
    ]);
    let found = comparison(&tap);
    assert_eq!(
        outline(&found),
        ["a: javascript | javascript::built-in | javascript::native | c::cephes | r"]
    );
    assert_eq!(rows(&found), ["", "::decimals", "::huge", "::integers"]);
    let expected = [
        "::decimals javascript::native 0.5",
        "::integers javascript::built-in 0.5",
        "::integers javascript::native 0.25",
        "::integers c::cephes 2",
    ];
    assert_eq!(ratios(&found), expected);
}

#[test]
fn a_result_with_several_possible_twins_has_no_ratio() {
    assert_eq!(ratios(&comparison(&named(&["a::integers", "a::decimals", "c::a"]))), [""; 0]);
}

#[test]
fn there_is_no_ratio_between_different_work() {
    for names in [["minstd", "c::minstd::instantiation"], ["a", "a::baseline,throughput"]] {
        assert_eq!(ratios(&comparison(&named(&names))), [""; 0], "{names:?}");
    }
}

#[test]
fn a_native_file_that_lacks_the_facet_has_its_own_column() {
    let tap = run_by_make("a/benchmark/benchmark.js", "@stdlib/a")
        + &run_by_make("a/benchmark/benchmark.native.js", "@stdlib/a");
    let found = comparison(&tap);
    assert_eq!(outline(&found), ["@stdlib/a: javascript | javascript::native"]);
    assert_eq!(found.notes, []);
}

#[test]
fn facets_that_name_only_implementations_stay_columns() {
    let found = comparison(&named(&["a", "a::built-in", "c::a::simd", "c::a::unrolled"]));
    assert_eq!(outline(&found), ["a: javascript | javascript::built-in | c::simd | c::unrolled"]);
}

#[test]
fn cases_stay_columns_on_request() {
    let tap = named(&["a::x", "a::y", "c::a::x"]);
    let by_language = Options { columns: vec!["language".into()], ..Options::default() };
    let against_case = Options { baseline: Some("javascript::x".into()), ..Options::default() };
    for options in [by_language, against_case] {
        let found = compare(&[&tap], &options).unwrap();
        assert_eq!(outline(&found), ["a: javascript::x | javascript::y | c::x"]);
    }
}

#[test]
fn a_base_and_a_method_may_spell_the_package() {
    for cdf in ["@stdlib/dists/beta/cdf", "@stdlib/dists-beta-cdf"] {
        let names = [cdf, "@stdlib/random/beta", "python::beta:cdf", "python::scipy::beta:cdf"];
        let expected = [
            &format!("{cdf}: javascript | python | python::scipy"),
            "@stdlib/random/beta: javascript",
        ];
        assert_eq!(outline(&comparison(&named(&names))), expected);
    }
    let tap = run_by_make("beta/cdf/benchmark/julia/benchmark.jl", "julia::beta:cdf");
    assert_eq!(outline(&comparison(&tap)), ["@stdlib/beta/cdf: julia"]);
}

#[test]
fn a_method_that_the_package_has_stays_a_method() {
    let found = comparison(&named(&["@s/list:map", "@s/util/list/map", "c::list:map"]));
    assert_eq!(outline(&found), ["@s/list:map: javascript | c", "@s/util/list/map: javascript"]);
}

#[test]
fn aliases_line_up_results_from_before_a_rename() {
    let pairs =
        |pairs: &[(&str, &str)]| pairs.iter().map(|&(old, new)| (old.into(), new.into())).collect();
    let aliases = Aliases {
        parameters: pairs(&[("N", "length"), ("length", "len")]),
        facets: pairs(&[("builtin", "built-in")]),
    };
    // The old words still work in options.
    let filters = vec!["N=1".parse().unwrap(), "::builtin".parse().unwrap()];
    let options = Options { aliases, filters, rows: vec!["N".into()], ..Options::default() };
    let (before, after) = (named(&["a::builtin:N=1"]), rated(&[("a::built-in:len=1", 2.0)]));
    let found = compare(&[&before, &after], &options).unwrap();
    assert_eq!(ratios(&found), ["javascript::built-in:len=1 b 2"]);
    assert_eq!(found.notes, []);
}
