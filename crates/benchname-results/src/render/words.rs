//! How numbers and cells are put for people.

use crate::{Cell, Relative, Row};

/// Heads the column of row labels, and so gives the unit of the table.
pub(super) const CORNER: &str = "median ops/s";

pub(super) fn row_label(row: &Row) -> Option<String> {
    Some(row.label()).filter(|label| !label.is_empty())
}

/// The rate, its spread, how it compares, and a remark. Any of them may be empty.
pub(super) fn cell(cell: &Cell) -> [String; 4] {
    let Some(rates) = cell.rates else {
        let word = match (cell.failed, cell.skipped) {
            (0, 0) => "-",
            (0, _) => "skipped",
            _ => "failed",
        };
        return [word.into(), String::new(), String::new(), String::new()];
    };
    let spread = rates.spread().map_or("n=1".into(), |spread| format!("±{spread:.1}%"));
    let (relative, is_noise) = match cell.relative {
        Some(Relative::Ratio(ratio)) => (format!("{}×", three_digits(ratio)), false),
        Some(Relative::Change { percent, is_noise }) => (format!("{percent:+.1}%"), is_noise),
        None => (String::new(), false),
    };
    let remark = match (is_noise, cell.failed) {
        (false, 0) => String::new(),
        (true, 0) => "(noise)".into(),
        (false, failed) => format!("({failed} failed)"),
        (true, failed) => format!("(noise, {failed} failed)"),
    };
    [rate(rates.median), spread, relative, remark]
}

/// Three digits and an SI prefix.
fn rate(rate: f64) -> String {
    let (scaled, prefix) = prefixed(rate);
    three_digits(scaled) + prefix
}

/// As short as a round number on an axis can be.
pub(crate) fn tick(rate: f64) -> String {
    let (scaled, prefix) = prefixed(rate);
    format!("{scaled}{prefix}")
}

fn prefixed(rate: f64) -> (f64, &'static str) {
    // Rounding comes first, so that 999,999 is 1.00M and not 1000k.
    let rate = rounded(rate);
    let prefixes = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let fitting = prefixes.into_iter().find(|&(size, _)| (size..size * 1e3).contains(&rate));
    fitting.map_or((rate, ""), |(size, prefix)| (rounded(rate / size), prefix))
}

fn rounded(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

fn three_digits(number: f64) -> String {
    let number = rounded(number);
    if !(1e-4..1e6).contains(&number) {
        return format!("{number:.2e}");
    }
    let decimals = (2.0 - number.log10().floor()).max(0.0) as usize;
    format!("{number:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_have_three_digits() {
        let rates = [39_840_637.45, 999_999.0, 1000.0, 999.4, 12.0, 0.012_34, 2.5e9, 1e300];
        let shown = ["39.8M", "1.00M", "1.00k", "999", "12.0", "0.0123", "2.50G", "1.00e300"];
        assert_eq!(rates.map(rate), shown);
    }

    #[test]
    fn ticks_have_no_idle_zeros() {
        assert_eq!([0.0, 0.1 + 0.2, 1e3, 2.5e6, 1e8].map(tick), ["0", "0.3", "1k", "2.5M", "100M"]);
    }
}
