//! The colours and patterns that tell the columns of a table apart.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::canvas::{Area, Drawn, Point};

const YELLOW: RGBColor = RGBColor(0xF0, 0xE4, 0x42);

/// The palette of Okabe and Ito, which stays distinct under the common kinds of colour blindness.
/// Grey stands in for its black, on which the whiskers would not show. Yellow is last, since
/// as a line it is close to the orange.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0x55, 0x55, 0x55),
    YELLOW,
];

/// More colours could not be told apart, so later columns reuse them with a pattern.
#[derive(Clone, Copy)]
enum FillPattern {
    Solid,
    Striped,
    Hollow,
}

const PATTERNS: [FillPattern; 3] = [FillPattern::Solid, FillPattern::Striped, FillPattern::Hollow];

/// The look of one column, in the plot and in the legend.
#[derive(Clone, Copy)]
pub(super) struct Look(RGBColor, FillPattern);

impl Look {
    pub(super) const COUNT: usize = COLOURS.len() * PATTERNS.len();

    pub(super) fn nth(index: usize) -> Self {
        Self(COLOURS[index % COLOURS.len()], PATTERNS[index / COLOURS.len() % PATTERNS.len()])
    }

    /// For lines and markers. The palette's yellow is too light for a thin line on white.
    pub(super) fn stroke(self) -> RGBColor {
        if self.0 == YELLOW { RGBColor(0xA8, 0x9C, 0x00) } else { self.0 }
    }

    /// For text, which needs more contrast than a line.
    pub(super) fn ink(self) -> RGBColor {
        let RGBColor(red, green, blue) = self.stroke();
        RGBColor(red / 4 * 3, green / 4 * 3, blue / 4 * 3)
    }

    /// Draws a line through `points`, with dashes in place of a pattern.
    pub(super) fn line(self, area: &Area<'_>, points: Vec<Point>) -> Drawn {
        let style = self.stroke().stroke_width(2);
        match self.1 {
            FillPattern::Solid => area.draw(&PathElement::new(points, style)),
            FillPattern::Striped => area.draw(&DashedPathElement::new(points, 8, 4, style)),
            FillPattern::Hollow => area.draw(&DashedPathElement::new(points, 2, 4, style)),
        }
    }

    /// Fills a rectangle that is given in pixels.
    pub(super) fn fill(self, area: &Area<'_>, corners: [Point; 2]) -> Drawn {
        let [(left, top), (right, bottom)] = corners;
        area.draw(&Rectangle::new(corners, self.0.filled()))?;
        let clear = |corners| area.draw(&Rectangle::new(corners, WHITE.filled()));
        match self.1 {
            FillPattern::Solid => Ok(()),
            FillPattern::Striped => (top + 3..bottom - 2)
                .step_by(6)
                .try_for_each(|y| clear([(left, y), (right, y + 2)])),
            FillPattern::Hollow if bottom - top > 6 => {
                clear([(left + 3, top + 3), (right - 3, bottom - 3)])
            }
            FillPattern::Hollow => Ok(()),
        }
    }
}
