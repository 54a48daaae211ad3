//! The chart of one table.

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

use super::fill::Fill;
use super::scale::Scale;
use super::{Area, ChartError, Drawn};
use crate::render::words;
use crate::text::excerpt;
use crate::{Row, Table};

// Lengths are in pixels. The viewer chooses the font, so the width of a character is a generous
// guess.
const CHARACTER: u32 = 8;
const TITLE_CHARACTER: u32 = 11;
const LINE: u32 = 17;
const MARGIN: u32 = 16;
const TITLE: u32 = 52;
const Y_AXIS: u32 = 76;
const SWATCH: u32 = 13;
const MIN_COLUMN: u32 = 14;
const MAX_COLUMN: i32 = 56;
const MIN_PLOT: (u32, u32) = (560, 260);

const FONT: (&str, u32) = ("sans-serif", 16);
const GRID: RGBColor = RGBColor(0xDD, 0xDD, 0xDD);

pub(super) struct Panel<'a> {
    table: &'a Table,
    fills: Vec<Fill>,
    scale: Scale,
    title: String,
    /// The lines of text below each group.
    groups: Vec<Vec<String>>,
    legend: Vec<String>,
}

impl<'a> Panel<'a> {
    pub(super) fn new(table: &'a Table, fills: Vec<Fill>) -> Result<Self, ChartError> {
        let lines = |texts: &[String]| texts.iter().map(|text| excerpt(text)).collect();
        Ok(Self {
            table,
            fills,
            scale: Scale::of(table).ok_or_else(|| ChartError::RateOutOfRange(table.title()))?,
            title: excerpt(&table.title()),
            groups: table.rows.iter().map(|row| lines(&row.label_parts())).collect(),
            legend: lines(&table.columns),
        })
    }

    pub(super) fn width(&self) -> u32 {
        let columns = MIN_COLUMN * (self.fills.len() as u32 + 2);
        let group = columns.max(text_width(self.groups.iter().flatten()) + MARGIN);
        let plot = MIN_PLOT.0.max(group * self.groups.len() as u32);
        let title = self.title.width() as u32 * TITLE_CHARACTER;
        MARGIN + Y_AXIS + (plot + self.legend_width()).max(title)
    }

    pub(super) fn height(&self) -> u32 {
        TITLE + MIN_PLOT.1.max(LINE * self.legend.len() as u32) + self.x_axis_height() + MARGIN
    }

    fn legend_width(&self) -> u32 {
        MARGIN + 2 * SWATCH + text_width(&self.legend) + MARGIN
    }

    fn x_axis_height(&self) -> u32 {
        LINE * (self.groups.iter().map(Vec::len).max().unwrap_or(0) as u32 + 2)
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let title = (FONT.0, 20, FontStyle::Bold).into_text_style(area);
        area.draw_text(&self.title, &title, ((MARGIN + Y_AXIS) as i32, MARGIN as i32))?;
        match self.scale {
            Scale::Linear { top } => self.plot(area, 0.0..top, 0.0, "median rate (ops/s)"),
            Scale::Logarithmic { bottom, top } => {
                self.plot(area, (bottom..top).log_scale(), bottom, "median rate (ops/s, log scale)")
            }
        }?;
        self.draw_legend(area)
    }

    fn plot<Y>(&self, area: &Area<'_>, axis: Y, bottom: f64, description: &str) -> Drawn
    where
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let mut chart = ChartBuilder::on(area)
            .margin(MARGIN)
            .margin_top(TITLE)
            .margin_right(self.legend_width())
            .x_label_area_size(self.x_axis_height())
            .y_label_area_size(Y_AXIS)
            .build_cartesian_2d(0.0..self.groups.len() as f64, axis)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .x_labels(0)
            .y_labels(10)
            .max_light_lines(0)
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .label_style(FONT)
            .y_label_formatter(&|&rate| words::tick(rate))
            .x_desc(self.x_description())
            .y_desc(description)
            .draw()?;

        let origin = area.get_base_pixel();
        let pixel = |x: f64, rate: f64| {
            let (x, y) = chart.backend_coord(&(x, rate));
            (x - origin.0, y - origin.1)
        };
        let centred = FONT.into_text_style(area).pos(Pos::new(HPos::Center, VPos::Top));
        for (index, (row, lines)) in self.table.rows.iter().zip(&self.groups).enumerate() {
            let (left, floor) = pixel(index as f64, bottom);
            let (right, _) = pixel(index as f64 + 1.0, bottom);
            self.draw_group(area, row, (left, right), floor, |rate| pixel(0.0, rate).1)?;
            for (line, y) in lines.iter().zip((floor + 10..).step_by(LINE as usize)) {
                area.draw_text(line, &centred, (left.midpoint(right), y))?;
            }
        }
        Ok(())
    }

    /// What differs from group to group.
    fn x_description(&self) -> &'static str {
        let rows = &self.table.rows;
        let has_variants = rows.iter().any(|row| row.variant.is_some());
        match (has_variants, rows.iter().any(|row| !row.parameters.is_empty())) {
            (true, true) => "language, facets and parameters",
            (true, false) => "language and facets",
            (false, true) => "parameters",
            (false, false) => "no parameters",
        }
    }

    fn draw_group(
        &self,
        area: &Area<'_>,
        row: &Row,
        (left, right): (i32, i32),
        floor: i32,
        y: impl Fn(f64) -> i32,
    ) -> Drawn {
        let count = self.fills.len() as i32;
        let step = MAX_COLUMN.min((right - left) / (count + 2));
        let starts = (left.midpoint(right) - step * count / 2..).step_by(step.max(1) as usize);
        for ((cell, fill), x) in row.cells.iter().zip(&self.fills).zip(starts) {
            let Some(rates) = cell.rates else { continue };
            fill.draw(area, [(x + 1, y(rates.median)), (x + step - 1, floor)])?;
            if rates.count > 1 {
                let (x, low, high) = (x + step / 2, y(rates.min), y(rates.max));
                let cap = |y| [(x, y), (x - 3, y), (x + 3, y), (x, y)];
                area.draw(&PathElement::new([cap(low), cap(high)].concat(), BLACK))?;
            }
        }
        Ok(())
    }

    /// The library's own legend lies on top of the plot, where it hides columns.
    fn draw_legend(&self, area: &Area<'_>) -> Drawn {
        let left = (area.dim_in_pixel().0 + MARGIN - self.legend_width()) as i32;
        let style = FONT.into_text_style(area).pos(Pos::new(HPos::Left, VPos::Center));
        let (swatch, tops) = (SWATCH as i32, (TITLE as i32..).step_by(LINE as usize));
        for ((heading, fill), top) in self.legend.iter().zip(&self.fills).zip(tops) {
            fill.draw(area, [(left, top), (left + swatch, top + swatch)])?;
            area.draw_text(heading, &style, (left + swatch * 3 / 2, top + swatch / 2))?;
        }
        Ok(())
    }
}

fn text_width<'a>(lines: impl IntoIterator<Item = &'a String>) -> u32 {
    lines.into_iter().map(|line| line.width() as u32 * CHARACTER).max().unwrap_or(0)
}
