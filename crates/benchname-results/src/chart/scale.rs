use std::ops::RangeInclusive;

use crate::{Rates, Table};

/// Far beyond any real benchmark, and well within what the axes can compute.
pub(super) const DRAWABLE: RangeInclusive<f64> = 1e-9..=1e18;

/// Past this ratio of fastest to slowest, the slowest column of a linear axis is a sliver.
const LINEAR_SPAN: f64 = 20.0;

/// The vertical axis of a panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    /// From zero, so that heights can be compared.
    Linear { top: f64 },
    /// From one power of ten to another.
    Logarithmic { bottom: f64, top: f64 },
}

pub(super) fn rates(table: &Table) -> impl Iterator<Item = Rates> {
    table.rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.rates)
}

impl Scale {
    /// None if a rate is not [`DRAWABLE`].
    pub(super) fn of(table: &Table) -> Option<Self> {
        let slowest = rates(table).map(|it| it.min).reduce(f64::min)?;
        let fastest = rates(table).map(|it| it.max).reduce(f64::max)?;
        if !DRAWABLE.contains(&slowest) || !DRAWABLE.contains(&fastest) {
            return None;
        }
        if fastest / slowest <= LINEAR_SPAN {
            return Some(Self::Linear { top: fastest * 1.05 });
        }
        // Halving leaves some height to a column that stands just above a power of ten.
        let bottom = 10_f64.powf((slowest / 2.0).log10().floor());
        Some(Self::Logarithmic { bottom, top: 10_f64.powf(fastest.log10().ceil()) })
    }
}
