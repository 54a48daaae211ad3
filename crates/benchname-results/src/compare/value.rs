use std::cmp::Ordering;

use crate::text::{count, number};

/// A facet or a parameter's value, in people's order: numbers by size and before other text, in
/// which runs of digits go by size too (`int8` before `int16`, `[2,3]` before `[2,10]`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SortableValue(String);

impl SortableValue {
    pub(super) fn new(text: &str) -> Self {
        // R's `1e+06` must meet the `1000000` of other languages. `1.10` may be a version: it stays.
        let expanded = count(text).filter(|_| text.contains("e+"));
        Self(expanded.map_or_else(|| text.to_owned(), |count| count.to_string()))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn number(&self) -> Option<f64> {
        number(&self.0)
    }

    /// Runs of digits and of other text, each with a key that orders the digits by size.
    fn runs(&self) -> impl Iterator<Item = (bool, usize, &[u8])> {
        let runs = self.0.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(|run| match run.iter().all(u8::is_ascii_digit) {
            true => (false, run.len(), run),
            false => (true, 0, run),
        })
    }
}

impl Ord for SortableValue {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_size = match (self.number(), other.number()) {
            (Some(this), Some(other)) => this.total_cmp(&other),
            (this, other) => this.is_none().cmp(&other.is_none()),
        };
        by_size.then_with(|| self.runs().cmp(other.runs()))
    }
}

impl PartialOrd for SortableValue {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_sort_as_people_would() {
        let sorted = [
            "-2", "-1", "0.25", "0.5", "9", "10", "1e3", "[2,3]", "[2,10]", "int8", "int16", "nan",
        ];
        let mut values: Vec<SortableValue> =
            sorted.iter().rev().map(|text| SortableValue::new(text)).collect();
        values.sort();
        assert_eq!(values.iter().map(SortableValue::as_str).collect::<Vec<_>>(), sorted);
    }

    #[test]
    fn only_exponents_are_respelled() {
        assert_eq!(SortableValue::new("1e+06"), SortableValue::new("1000000"));
        assert_ne!(SortableValue::new("1.10"), SortableValue::new("1.1"));
    }
}
