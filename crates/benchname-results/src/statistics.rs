//! The median, the sign test for paired runs, and the Mann-Whitney U test for unpaired ones.
//!
//! The U test is written here because that of `statrs` 0.19 is unfit: its exact p is wrong unless
//! the first sample is the larger, takes exponential time, and allows no ties.

use std::cmp::Ordering;
use std::f64::consts::{LN_2, SQRT_2};

/// Up to this product of the two sample sizes, p is exact. Past it, the normal approximation is
/// close, and the exact distribution would cost more than reading the input.
const MAX_EXACT_PAIRS: usize = 400;

/// Sorts `values` and returns their median, or None if there are none.
pub(crate) fn median(values: &mut [f64]) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    Some(values[(values.len() - 1) / 2].midpoint(*upper))
}

/// Tests whether the median of `ratios`, which are sorted, is 1. Returns the two-sided p, and the
/// interval that misses the median with a probability of at most `significance`.
pub(crate) fn sign_test(ratios: &[f64], significance: f64) -> (f64, [f64; 2]) {
    let below = ratios.iter().filter(|&&ratio| ratio < 1.0).count();
    let above = ratios.iter().filter(|&&ratio| ratio > 1.0).count();
    let tail = binomial_tails(below + above).nth(below.min(above)).unwrap_or(1.0);
    let rare = binomial_tails(ratios.len()).take_while(|tail| 2.0 * tail <= significance);
    let trimmed = rare.count().saturating_sub(1);
    ((2.0 * tail).min(1.0), [ratios[trimmed], ratios[ratios.len() - 1 - trimmed]])
}

/// For each k from 0, the probability of at most k heads in `tosses` of a fair coin.
fn binomial_tails(tosses: usize) -> impl Iterator<Item = f64> {
    let ln_factorial = |number: usize| libm::lgamma(number as f64 + 1.0);
    (0..=tosses).scan(0.0, move |tail, heads| {
        let ln_ways = ln_factorial(tosses) - ln_factorial(heads) - ln_factorial(tosses - heads);
        *tail += (ln_ways - tosses as f64 * LN_2).exp();
        Some(*tail)
    })
}

/// The 95% interval of the factor between two samples that goes with the U test (Hodges and
/// Lehmann's): the ratios of all values to all others, without the most extreme.
pub(crate) fn ratio_interval(first: &[f64], second: &[f64]) -> [f64; 2] {
    const NORMAL_QUANTILE: f64 = 1.96;
    let (first, second) = (quantiles(first), quantiles(second));
    let ratios = first.iter().flat_map(|own| second.iter().map(move |other| own / other));
    let mut ratios: Vec<f64> = ratios.collect();
    ratios.sort_unstable_by(f64::total_cmp);
    let count = ratios.len() as f64;
    let deviation = (count * (first.len() + second.len() + 1) as f64 / 12.0).sqrt();
    let trimmed = (count / 2.0 - NORMAL_QUANTILE * deviation - 0.5).max(0.0) as usize;
    [ratios[trimmed], ratios[ratios.len() - 1 - trimmed]]
}

/// Thins a large sample evenly. That bounds the cost of an interval, and can only widen it.
fn quantiles(sample: &[f64]) -> Vec<f64> {
    const MAX_SIZE: usize = 100;
    let mut sorted = sample.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let step = sample.len().div_ceil(MAX_SIZE);
    sorted.into_iter().skip(step / 2).step_by(step).collect()
}

/// The result of [`mann_whitney`].
pub(crate) struct RankTest {
    /// The two-sided p-value.
    pub(crate) p: f64,
    /// `Greater` if the values of the first sample tend to be the larger.
    pub(crate) direction: Ordering,
}

/// Tests whether two samples, neither of them empty, come from one distribution.
pub(crate) fn mann_whitney(first: &[f64], second: &[f64]) -> RankTest {
    if first.len() > second.len() {
        // The cost of the exact test grows with the size of the first sample.
        let RankTest { p, direction } = mann_whitney(second, first);
        return RankTest { p, direction: direction.reverse() };
    }
    let ranks = Ranks::of(first, second);
    let is_small = first.len().saturating_mul(second.len()) <= MAX_EXACT_PAIRS;
    let tail = if is_small { ranks.exact_tail() } else { ranks.normal_tail() };
    RankTest { p: (2.0 * tail).min(1.0), direction: ranks.first_sum.cmp(&ranks.expected_sum()) }
}

/// The ranks of two pooled samples. Tied values share their mean rank, and every rank is doubled
/// to keep it an integer.
struct Ranks {
    /// In ascending order.
    all: Vec<u64>,
    first_size: usize,
    first_sum: u64,
}

impl Ranks {
    fn of(first: &[f64], second: &[f64]) -> Self {
        let mut pooled: Vec<(f64, bool)> = first.iter().map(|&it| (it, true)).collect();
        pooled.extend(second.iter().map(|&it| (it, false)));
        pooled.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut ranks = Self { all: Vec::new(), first_size: first.len(), first_sum: 0 };
        for tied in pooled.chunk_by(|a, b| a.0 == b.0) {
            let rank = (2 * ranks.all.len() + tied.len() + 1) as u64;
            ranks.all.extend(tied.iter().map(|_| rank));
            ranks.first_sum += rank * tied.iter().filter(|(_, is_first)| *is_first).count() as u64;
        }
        ranks
    }

    fn expected_sum(&self) -> u64 {
        self.first_size as u64 * (self.all.len() as u64 + 1)
    }

    /// The smaller tail of the rank sum, over every way to choose the first sample from the pool.
    fn exact_tail(&self) -> f64 {
        let largest_sum: u64 = self.all.iter().rev().take(self.first_size).sum();
        // `ways[k][sum]` counts the sets of `k` of the ranks so far that add up to `sum`.
        let mut ways = vec![vec![0.0; largest_sum as usize + 1]; self.first_size + 1];
        ways[0][0] = 1.0;
        for &rank in &self.all {
            for k in (1..=self.first_size).rev() {
                let (smaller, larger) = ways.split_at_mut(k);
                for (with, without) in larger[0][rank as usize..].iter_mut().zip(&smaller[k - 1]) {
                    *with += without;
                }
            }
        }
        let (ways, observed) = (&ways[self.first_size], self.first_sum as usize);
        let total = |ways: &[f64]| ways.iter().sum::<f64>();
        total(&ways[..=observed]).min(total(&ways[observed..])) / total(ways)
    }

    /// The same by the normal approximation, with corrections for ties and for continuity.
    fn normal_tail(&self) -> f64 {
        let (size, first) = (self.all.len() as f64, self.first_size as f64);
        let tied = self.all.chunk_by(|a, b| a == b).map(|tied| tied.len() as f64);
        let ties: f64 = tied.map(|count| count.powi(3) - count).sum();
        let variance = first * (size - first) / 12.0 * (size + 1.0 - ties / (size * (size - 1.0)));
        let distance = self.first_sum.abs_diff(self.expected_sum()) as f64 / 2.0 - 0.5;
        if distance <= 0.0 {
            return 0.5;
        }
        libm::erfc(distance / variance.sqrt() / SQRT_2) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn p_agrees_with_scipy() {
        let cases = include_str!("../../../tests/fixtures/tap/mann-whitney.jsonl");
        assert!(cases.lines().count() > 50);
        for case in cases.lines() {
            let (first, second, u, p): (Vec<f64>, Vec<f64>, f64, f64) =
                serde_json::from_str(case).unwrap();
            let found = mann_whitney(&first, &second);
            assert!((found.p / p - 1.0).abs() < 1e-9, "{} for {case}", found.p);
            let expected_u = (first.len() * second.len()) as f64 / 2.0;
            assert_eq!(found.direction, u.total_cmp(&expected_u), "{case}");
        }
    }

    #[test]
    fn the_sign_test_trims_as_the_binomial_table_says() {
        for (size, trimmed) in [(6, 0), (8, 0), (9, 1), (12, 2), (17, 4), (100, 39)] {
            let ratios: Vec<f64> = (0..size).map(|index| f64::from(index + 2)).collect();
            let (p, interval) = sign_test(&ratios, 0.05);
            assert_eq!(interval, [trimmed + 2, size + 1 - trimmed].map(f64::from));
            assert!((p / 0.5_f64.powi(size - 1) - 1.0).abs() < 1e-9);
        }
        assert_eq!(sign_test(&[1.0; 6], 0.05), (1.0, [1.0, 1.0]));
    }

    #[test]
    fn the_interval_of_unpaired_runs_trims_as_the_table_of_u_says() {
        for (size, trimmed) in [(4, 0), (5, 2), (6, 5), (10, 23)] {
            // Every ratio is another power of two.
            let first: Vec<f64> = (0..size).map(|index| 2_f64.powi(index * size)).collect();
            let second: Vec<f64> = (0..size).map(|index| 2_f64.powi(-index)).collect();
            let expected = [trimmed, size * size - 1 - trimmed].map(|power| 2_f64.powi(power));
            assert_eq!(ratio_interval(&first, &second), expected);
        }
    }

    #[test]
    fn equal_values_are_no_evidence() {
        for size in [4, 100] {
            assert_eq!(mann_whitney(&vec![7.0; size], &vec![7.0; size]).p, 1.0);
        }
    }

    #[test]
    fn the_median_of_an_even_count_is_a_midpoint() {
        assert_eq!(median(&mut [9.0, 1.0, 2.0]), Some(2.0));
        assert_eq!(median(&mut [9.0, 1.0, 2.0, 4.0]), Some(3.0));
        assert_eq!(median(&mut []), None);
    }
}
