use std::ops::RangeInclusive;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

/// Far beyond any real rate or time, and well within what the axes can compute.
pub(super) const DRAWABLE: RangeInclusive<f64> = 1e-18..=1e18;

/// Past this ratio of highest to lowest, the lowest column of a linear axis is a sliver.
const LINEAR_SPAN: f64 = 20.0;

/// The share of an axis that is left free for the labels of the outermost values.
const LABEL_ROOM: f64 = 0.12;

/// The same for the caption at the bottom of a panel of ratios.
const CAPTION_ROOM: f64 = 0.08;

const MAX_TICKS: usize = 10;

/// The vertical axis of a panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    /// From zero, so that heights can be compared.
    Linear {
        top: f64,
    },
    Logarithmic {
        bottom: f64,
        top: f64,
    },
}

impl Scale {
    /// For columns with values from `lowest` to `highest`.
    pub(super) fn for_values(lowest: f64, highest: f64) -> Self {
        if highest / lowest <= LINEAR_SPAN {
            return Self::Linear { top: highest * (1.0 + LABEL_ROOM) };
        }
        // Halving leaves some height to a column that stands just above a power of ten.
        let bottom = 10_f64.powf((lowest / 2.0).log10().floor());
        Self::Logarithmic { bottom, top: highest * (highest / bottom).powf(LABEL_ROOM) }
    }

    /// For ratios, so that 2× and 0.5× are equally far from 1×. It includes 1×, and at least
    /// 10% on either side, so that a tiny change looks tiny.
    pub(super) fn for_ratios(lowest: f64, highest: f64) -> Self {
        let (lowest, highest) = (lowest.min(1.0 / 1.1), highest.max(1.1));
        let room = |share| (highest / lowest).powf(share);
        let bottom = lowest / room(LABEL_ROOM + CAPTION_ROOM);
        Self::Logarithmic { bottom, top: highest * room(LABEL_ROOM) }
    }

    /// How far up the axis `value` lies, from 0 to 1.
    pub(super) fn share(self, value: f64) -> f64 {
        match self {
            Self::Linear { top } => value / top,
            Self::Logarithmic { bottom, top } => (value / bottom).ln() / (top / bottom).ln(),
        }
    }

    /// Round values for the grid.
    pub(super) fn ticks(self) -> Vec<f64> {
        let even = |bottom, top| RangedCoordf64::from(bottom..top).key_points(MAX_TICKS);
        match self {
            Self::Linear { top } => even(0.0, top),
            Self::Logarithmic { bottom, top } if top / bottom < 4.0 => even(bottom, top),
            Self::Logarithmic { bottom, top } => {
                let exponents = bottom.log10().floor() as i32..=top.log10().ceil() as i32;
                let step = exponents.clone().count().div_ceil(MAX_TICKS + 2) as i32;
                let factors: &[f64] = match top / bottom {
                    ..20.0 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
                    ..2000.0 => &[1.0, 2.0, 5.0],
                    _ => &[1.0],
                };
                let powers = exponents.filter(|it| it % step == 0).map(|it| 10_f64.powi(it));
                let ticks = powers.flat_map(|power| factors.iter().map(move |it| it * power));
                ticks.filter(|&it| (-1e-9..=1.0).contains(&self.share(it))).collect()
            }
        }
    }
}
