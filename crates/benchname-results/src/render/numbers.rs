//! Rounds numbers for people.

use crate::{Interval, Unit};

const RATE_PREFIXES: [(f64, &str); 4] = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
const TIME_UNITS: [(f64, &str); 4] = [(1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"), (1e-12, "ps")];

/// A rate or a time, with three digits and an SI prefix.
pub(crate) fn quantity(value: f64, unit: Unit) -> String {
    let (scaled, suffix) = scaled(value, unit);
    three_digits(scaled) + suffix
}

/// The same for a round number on an axis, without trailing zeros.
pub(crate) fn tick(value: f64, unit: Unit) -> String {
    let (scaled, suffix) = scaled(value, unit);
    format!("{scaled}{suffix}")
}

pub(crate) fn ratio(ratio: f64) -> String {
    three_digits(ratio) + "×"
}

pub(crate) fn change(percent: f64) -> String {
    format!("{percent:+.1}%")
}

pub(crate) fn interval(Interval { low, high }: Interval) -> String {
    format!("[{}, {}]", change(low), change(high))
}

fn scaled(value: f64, unit: Unit) -> (f64, &'static str) {
    // Rounding comes first, so that 999,999 is 1.00M and not 1000k.
    let value = rounded(value);
    let (suffixes, plain) = match unit {
        Unit::Time => (TIME_UNITS, "s"),
        Unit::Operations | Unit::Elements => (RATE_PREFIXES, ""),
    };
    let fits = |&(size, _): &(f64, _)| (1.0..1e3).contains(&rounded(value / size));
    let fitting = suffixes.into_iter().find(fits);
    fitting.map_or((value, plain), |(size, suffix)| (rounded(value / size), suffix))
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
        assert_eq!(rates.map(|it| quantity(it, Unit::Operations)), shown);
    }

    #[test]
    fn times_have_a_unit() {
        let times = [2.51e-8, 1e-6, 9.9999e-7, 0.5, 1.0, 90.0];
        let shown = ["25.1ns", "1.00µs", "1.00µs", "500ms", "1.00s", "90.0s"];
        assert_eq!(times.map(|it| quantity(it, Unit::Time)), shown);
    }

    #[test]
    fn ticks_have_no_trailing_zeros() {
        let ticks = [0.0, 0.1 + 0.2, 1e3, 2.5e6, 1e8].map(|it| tick(it, Unit::Operations));
        assert_eq!(ticks, ["0", "0.3", "1k", "2.5M", "100M"]);
    }
}
