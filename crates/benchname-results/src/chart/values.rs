//! The panel of a table's rates or times, as grouped columns.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn, LINE, MARGIN, PlotFrame, style, text_width, wrap_title};
use super::look::Look;
use super::scale::Scale;
use crate::render::{numbers, words};
use crate::text::excerpt;
use crate::{Rates, Table, TableRow, Unit};

const SWATCH: i32 = 13;
const MAX_COLUMN: i32 = 64;

pub(super) struct ValuePanel {
    pub(super) frame: PlotFrame,
    unit: Unit,
    series: Vec<BarSeries>,
}

/// One column of the table.
struct BarSeries {
    heading: String,
    look: Look,
    /// For each group, in the table's unit.
    values: Vec<Option<Rates>>,
}

impl ValuePanel {
    /// `rows` and `columns` are those that have a measurement.
    pub(super) fn new(table: &Table, rows: &[&TableRow], columns: &[(usize, Look)]) -> Self {
        let unit = table.unit;
        let series = columns.iter().map(|&(index, look)| BarSeries {
            heading: excerpt(&table.columns[index].heading),
            look,
            values: rows.iter().map(|row| Some(row.cells[index].rates?.shown_in(unit))).collect(),
        });
        let series: Vec<BarSeries> = series.collect();
        let values = series.iter().flat_map(|it| it.values.iter().flatten());
        let scale = Scale::for_values(
            values.clone().map(|it| it.min).fold(f64::MAX, f64::min),
            values.clone().map(|it| it.max).fold(0.0, f64::max),
        );
        let labels: Vec<String> = values.map(|it| numbers::quantity(it.value, unit)).collect();
        let log = if matches!(scale, Scale::Linear { .. }) { "" } else { " (log scale)" };
        let headings = text_width(series.iter().map(|it| &it.heading));
        let lines = |row: &&TableRow| row.label.parts().iter().map(|it| excerpt(it)).collect();
        let frame = PlotFrame {
            title: wrap_title(&excerpt(&table.title())),
            y_description: words::measure(table) + log,
            scale,
            ticks: scale.ticks().into_iter().map(|it| (it, numbers::tick(it, unit))).collect(),
            groups: rows.iter().map(lines).collect(),
            min_group_width: (text_width(&labels) + 4) * series.len() as i32 + 2 * MARGIN,
            legend: (2 * SWATCH + headings, LINE * series.len() as i32),
        };
        Self { frame, unit, series }
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let frame = &self.frame;
        frame.draw(area)?;
        let count = self.series.len() as i32;
        let width = MAX_COLUMN.min((frame.group_width() - 2 * MARGIN) / count);
        for (series, position) in self.series.iter().zip(0..) {
            for (rates, centre) in series.values.iter().zip(frame.centres()) {
                let Some(rates) = rates else { continue };
                let left = centre - width * count / 2 + width * position;
                let corners =
                    [(left + 1, frame.y(rates.value)), (left + width - 1, frame.bottom())];
                series.look.fill(area, corners)?;
                let (x, low, high) = (left + width / 2, frame.y(rates.min), frame.y(rates.max));
                if rates.repeats > 1 {
                    let cap = |y| [(x, y), (x - 3, y), (x + 3, y), (x, y)];
                    area.draw(&PathElement::new([cap(low), cap(high)].concat(), BLACK))?;
                }
                let label = numbers::quantity(rates.value, self.unit);
                area.draw_text(&label, &style(HPos::Center, BLACK), (x, high - LINE / 2 - 1))?;
            }
        }
        self.draw_legend(area)
    }

    fn draw_legend(&self, area: &Area<'_>) -> Drawn {
        let (left, top) = self.frame.legend_corner();
        for (series, top) in self.series.iter().zip((top..).step_by(LINE as usize)) {
            series.look.fill(area, [(left, top), (left + SWATCH, top + SWATCH)])?;
            let position = (left + SWATCH * 3 / 2, top + SWATCH / 2);
            area.draw_text(&series.heading, &style(HPos::Left, BLACK), position)?;
        }
        Ok(())
    }
}
