//! Builds TAP, and the tables that come of it.

// Each test binary uses a part of this.
#![allow(dead_code)]

use benchname_results::{CompareError, Comparison, Options, Samples, TapReader};

/// The block of a result.
pub fn block(rate: f64) -> String {
    format!("  ---\n  iterations: 100\n  elapsed: 0.5\n  rate: {rate}\n  ...\n")
}

/// One sound repeat for each rate.
pub fn repeats(name: &str, rates: &[f64]) -> String {
    let repeat = |&rate| format!("# {name}\n{}ok 1 benchmark finished\n", block(rate));
    rates.iter().map(repeat).collect()
}

/// One sound repeat for each name.
pub fn named(names: &[&str]) -> String {
    names.iter().map(|name| repeats(name, &[1.0])).collect()
}

/// `body` between a version and a summary.
pub fn document(body: &str) -> String {
    format!("TAP version 13\n{body}#\n1..1\n# total 1\n# pass  1\n#\n# ok\n")
}

/// One document for each rate, with a single repeat.
pub fn runs(name: &str, rates: &[f64]) -> String {
    rates.iter().map(|&rate| document(&repeats(name, &[rate]))).collect()
}

/// Each table as `title: column | column`.
pub fn outline(comparison: &Comparison) -> Vec<String> {
    let tables = comparison.tables.iter().map(|table| {
        let headings: Vec<&str> = table.columns.iter().map(|it| it.heading.as_str()).collect();
        format!("{}: {}", table.title(), headings.join(" | "))
    });
    tables.collect()
}

/// The label of each row of each table.
pub fn rows(comparison: &Comparison) -> Vec<String> {
    comparison.tables.iter().flat_map(|table| &table.rows).map(|it| it.label.to_string()).collect()
}

/// Compares inputs, which are labelled `a`, `b` and so on.
pub fn compare(inputs: &[&str], options: &Options) -> Result<Comparison, CompareError> {
    let mut samples = Samples::default();
    for (tap, label) in inputs.iter().zip('a'..) {
        samples.begin_input(&label.to_string());
        for event in TapReader::new(tap.as_bytes()) {
            samples.add(event.unwrap());
        }
    }
    samples.compare(options)
}

/// Compares one input, without options.
pub fn comparison(tap: &str) -> Comparison {
    compare(&[tap], &Options::default()).unwrap()
}
