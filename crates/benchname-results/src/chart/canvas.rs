//! What both kinds of panel draw: text, the title, the axes and the grid. Lengths are in pixels.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

use super::scale::Scale;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Point = (i32, i32);

// The viewer chooses the font, so the width of a character is a generous guess.
const CHARACTER: i32 = 8;
const TITLE_CHARACTER: i32 = 11;
pub(super) const LINE: i32 = 17;
pub(super) const MARGIN: i32 = 16;
const TITLE_LINE: i32 = 22;
/// The most characters in a line of a title, unless one word has more.
const TITLE_LENGTH: usize = 72;
/// The height of the room for a title, without its lines.
const AROUND_TITLE: i32 = 38;
const Y_AXIS: i32 = 84;
const MIN_PLOT: (i32, i32) = (560, 280);

const FONT: &str = "sans-serif";
const TEXT_SIZE: i32 = 16;
const GRID: RGBColor = RGBColor(0xDD, 0xDD, 0xDD);
pub(super) const GREY: RGBColor = RGBColor(0x55, 0x55, 0x55);

/// The parts of a panel around its data: the title, a vertical axis with its grid, a label below
/// each group of data, and room for a legend on the right.
pub(super) struct PlotFrame {
    /// The lines of the title, as [`wrap_title`] gives them.
    pub(super) title: Vec<String>,
    pub(super) y_description: String,
    pub(super) scale: Scale,
    /// The values of the grid lines, each with its label.
    pub(super) ticks: Vec<(f64, String)>,
    /// The lines of text below each group.
    pub(super) groups: Vec<Vec<String>>,
    /// The width that the data of one group needs.
    pub(super) min_group_width: i32,
    /// The width and height of the legend.
    pub(super) legend: (i32, i32),
}

impl PlotFrame {
    pub(super) fn size(&self) -> (i32, i32) {
        let title = text_width(&self.title) / CHARACTER * TITLE_CHARACTER;
        let labels = self.groups.iter().map(Vec::len).max().unwrap_or(0) as i32;
        let width = (self.legend_corner().0 + self.legend.0).max(self.left() + title);
        (width + MARGIN, self.bottom() + LINE * (labels + 1) + MARGIN)
    }

    pub(super) fn left(&self) -> i32 {
        Y_AXIS
    }

    pub(super) fn right(&self) -> i32 {
        self.left() + self.group_width() * self.groups.len() as i32
    }

    pub(super) fn top(&self) -> i32 {
        AROUND_TITLE + TITLE_LINE * self.title.len() as i32
    }

    pub(super) fn bottom(&self) -> i32 {
        self.top() + MIN_PLOT.1.max(self.legend.1)
    }

    pub(super) fn legend_corner(&self) -> Point {
        (self.right() + MARGIN, self.top())
    }

    pub(super) fn group_width(&self) -> i32 {
        let labels = text_width(self.groups.iter().flatten()) + MARGIN;
        self.min_group_width.max(labels).max(MIN_PLOT.0 / self.groups.len().max(1) as i32)
    }

    /// The centre of each group.
    pub(super) fn centres(&self) -> impl Iterator<Item = i32> {
        let width = self.group_width();
        (self.left() + width / 2..).step_by(width as usize)
    }

    pub(super) fn y(&self, value: f64) -> i32 {
        let height = f64::from(self.bottom() - self.top());
        self.bottom() - (self.scale.share(value) * height).round() as i32
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let (left, right, top, bottom) = (self.left(), self.right(), self.top(), self.bottom());
        let bold = (FONT, 20, FontStyle::Bold).into_text_style(area);
        for (line, y) in self.title.iter().zip((MARGIN..).step_by(TITLE_LINE as usize)) {
            area.draw_text(line, &bold, (left, y))?;
        }
        let upright = style(HPos::Center, BLACK).transform(FontTransform::Rotate270);
        area.draw_text(&self.y_description, &upright, (MARGIN, top.midpoint(bottom)))?;
        for (value, label) in &self.ticks {
            let y = self.y(*value);
            area.draw(&PathElement::new([(left, y), (right, y)], GRID))?;
            area.draw_text(label, &style(HPos::Right, BLACK), (left - 8, y))?;
        }
        area.draw(&PathElement::new([(left, top), (left, bottom), (right, bottom)], BLACK))?;
        for (lines, x) in self.groups.iter().zip(self.centres()) {
            for (line, y) in lines.iter().zip((bottom + LINE..).step_by(LINE as usize)) {
                area.draw_text(line, &style(HPos::Center, BLACK), (x, y))?;
            }
        }
        Ok(())
    }
}

/// Breaks a title after spaces and commas, so that many parameters don't widen the picture.
pub(super) fn wrap_title(title: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in title.split_inclusive([' ', ',']) {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() <= TITLE_LENGTH => *line += word,
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Text that is centred vertically on its position.
pub(super) fn style(align: HPos, colour: RGBColor) -> TextStyle<'static> {
    (FONT, TEXT_SIZE).into_font().color(&colour).pos(Pos::new(align, VPos::Center))
}

pub(super) fn text_width<'a>(lines: impl IntoIterator<Item = &'a String>) -> i32 {
    lines.into_iter().map(|line| line.width() as i32 * CHARACTER).max().unwrap_or(0)
}
