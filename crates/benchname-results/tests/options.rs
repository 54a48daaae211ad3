//! The options that choose rows, columns, the baseline, the benchmarks and the unit.

mod common;

use benchname_results::{CompareError, Comparison, Filter, Note, Options, Unit};
use common::{compare, named, outline, repeats, rows};

fn arranged(tap: &str, rows: &[&str], columns: &[&str]) -> Result<Comparison, CompareError> {
    let owned = |words: &[&str]| words.iter().map(|&it| it.to_owned()).collect();
    compare(&[tap], &Options { rows: owned(rows), columns: owned(columns), ..Options::default() })
}

fn filtered(tap: &str, filters: &[&str]) -> Result<Comparison, CompareError> {
    let filters = filters.iter().map(|it| it.parse().unwrap()).collect();
    compare(&[tap], &Options { filters, ..Options::default() })
}

fn against(inputs: &[&str], baseline: &str) -> Result<Comparison, CompareError> {
    compare(inputs, &Options { baseline: Some(baseline.into()), ..Options::default() })
}

/// The ratios of the first row.
fn ratios(comparison: &Comparison) -> Vec<Option<f64>> {
    comparison.tables[0].rows[0].cells.iter().map(|it| Some(it.relative?.ratio)).collect()
}

#[test]
fn a_parameter_as_the_columns_moves_the_languages_to_the_rows() {
    let tap = named(&["a:order=row,n=1", "a:order=col,n=1", "c::a:order=row,n=1"]);
    let found = arranged(&tap, &[], &["order"]).unwrap();
    assert_eq!(outline(&found), ["a (n=1): order=col | order=row"]);
    assert_eq!(rows(&found), ["javascript", "c"]);
    let message = arranged(&tap, &[], &["oder"]).unwrap_err().to_string();
    assert_eq!(message, "no benchmark has the parameter `oder`; they have `n`, `order`");
}

#[test]
fn methods_can_be_the_columns() {
    let tap = repeats("a:len=1", &[10.0]) + &repeats("a:ndarray:len=1", &[20.0]);
    let found = arranged(&tap, &[], &["method"]).unwrap();
    assert_eq!(outline(&found), ["a (javascript): main | :ndarray"]);
    assert_eq!(ratios(&found), [None, Some(2.0)]);
}

#[test]
fn packages_can_be_the_columns() {
    let tap = repeats("@s/daxpy:len=1", &[10.0]) + &repeats("@s/saxpy:len=1", &[20.0]);
    let found = arranged(&tap, &[], &["package"]).unwrap();
    assert_eq!(outline(&found), ["main (javascript): @s/daxpy | @s/saxpy"]);
    assert_eq!(ratios(&found), [None, Some(2.0)]);
}

#[test]
fn with_chosen_rows_each_value_of_another_parameter_gets_a_table() {
    let tap = named(&["a:t=x,size=1", "a:t=x,size=4", "a:t=y,size=1", "c::a:t=y,size=1"]);
    let found = arranged(&tap, &["size"], &[]).unwrap();
    assert_eq!(outline(&found), ["a (t=x): javascript", "a (t=y): javascript | c"]);
    assert_eq!(rows(&found), ["size=1", "size=4", "size=1"]);
    assert_eq!(arranged(&tap, &["t"], &["t"]), Err(CompareError::RowAndColumn("t".into())));
}

#[test]
fn the_baseline_can_be_a_column_or_an_input() {
    let (js, c) = (repeats("a", &[10.0]), repeats("c::a", &[40.0]));
    for choice in ["c", "c::", "b", "./b"] {
        assert_eq!(ratios(&against(&[&js, &c], choice).unwrap()), [Some(0.25), None], "{choice}");
    }
    let faster = repeats("a", &[20.0]);
    assert_eq!(ratios(&against(&[&js, &faster], "b").unwrap()), [Some(0.5), None]);
    let message = against(&[&js, &c], "julia").unwrap_err().to_string();
    assert_eq!(message, "unknown baseline `julia`; expected one of `javascript`, `c`");
}

#[test]
fn a_table_without_the_chosen_baseline_is_reported() {
    let found = against(&[&named(&["x", "c::x", "y", "r::y"])], "c").unwrap();
    assert_eq!(found.notes, [Note::NoBaseline("y".into())]);
}

#[test]
fn the_default_baseline_is_the_first_column_with_a_measurement() {
    let tap = repeats("c::a", &[10.0]) + &repeats("r::a", &[5.0]) + "# SKIP @s/a\n";
    assert_eq!(ratios(&compare(&[&tap], &Options::default()).unwrap()), [None, None, Some(0.5)]);
}

#[test]
fn filters_keep_a_component() {
    let tap = named(&["@s/a:n=1", "@s/a::native:n=2", "c::native::a:m:n=1", "r::b"]);
    let kept = |filters| filtered(&tap, filters).map(|it| outline(&it));
    assert_eq!(kept(&["::native"]).unwrap(), ["@s/a: javascript::native", "@s/a:m: c::native"]);
    assert_eq!(kept(&["n=1", "js::"]).unwrap(), ["@s/a: javascript"]);
    assert_eq!(kept(&[":m|b"]).unwrap(), ["@s/a:m: c::native", "b: r"]);
    assert_eq!(kept(&["!::native"]).unwrap(), ["@s/a: javascript", "b: r"]);
    assert_eq!(kept(&["nat"]), Err(CompareError::NoMatch(vec!["nat".into()])));
}

#[test]
fn filters_keep_a_range_or_a_negation() {
    let tap = named(&["a", "a:len=10", "a:len=1000", "a:len=1e+06"]);
    let cases: [(&[&str], &[&str]); 7] = [
        (&["len>=1000"], &["len=1000", "len=1000000"]),
        (&["len > 1e3"], &["len=1000000"]),
        (&["len<=1000", "len>10"], &["len=1000"]),
        (&["len<1000|len>1000"], &["len=10", "len=1000000"]),
        (&["len!=1000"], &["", "len=10", "len=1000000"]),
        (&["!len>=1000"], &["", "len=10"]),
        (&["!len"], &[""]),
    ];
    for (filters, expected) in cases {
        assert_eq!(rows(&filtered(&tap, filters).unwrap()), expected, "{filters:?}");
    }
}

#[test]
fn a_range_needs_a_parameter_and_a_number() {
    for text in ["len>=", "len>big", ">=10", "len>nan"] {
        assert!(text.parse::<Filter>().is_err(), "{text}");
    }
}

#[test]
fn a_negation_that_leaves_nothing_out_is_reported() {
    let found = filtered(&named(&["a::native"]), &["!::nativ"]).unwrap();
    assert_eq!(found.notes, [Note::NothingNegated("!::nativ".into())]);
}

#[test]
fn elements_are_counted_by_len_or_size() {
    let tap = ["a:len=100", "b:size=9", "d"].map(|name| repeats(name, &[2.0])).concat();
    let options = Options { unit: Unit::Elements, ..Options::default() };
    let found = compare(&[&tap], &options).unwrap();
    let values = found.tables.iter().map(|it| (it.unit, it.rows[0].cells[0].rates.unwrap().value));
    let expected = [(Unit::Elements, 200.0), (Unit::Elements, 18.0), (Unit::Operations, 2.0)];
    assert_eq!(values.collect::<Vec<_>>(), expected);
    assert_eq!(found.notes, [Note::NoElementCount("d".into())]);
    assert!(matches!(compare(&[&named(&["d"])], &options), Err(CompareError::NoElementCount(_))));
}
