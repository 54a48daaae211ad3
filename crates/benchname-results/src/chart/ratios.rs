//! The panel of each column's speed relative to the baseline, over one sweep.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{
    Area, Drawn, GREY, LINE, MARGIN, PlotFrame, Point, style, text_width, wrap_title,
};
use super::look::Look;
use super::scale::Scale;
use super::sweep::ChartSweep;
use crate::compare::SIGNIFICANCE;
use crate::render::numbers;
use crate::text::excerpt;
use crate::{MIN_RUNS, Relative, SpeedVerdict, Table, Unit};

const MARKER: i32 = 4;
/// The room in the legend for a line with its marker.
const SAMPLE: i32 = 34;
/// The height of the label of a value.
const LABEL: i32 = 15;
const SLOWER_HALF: RGBColor = RGBColor(0xF5, 0xF5, 0xF5);

pub(super) struct RatioPanel {
    pub(super) frame: PlotFrame,
    baseline: String,
    is_ordered: bool,
    series: Vec<LineSeries>,
    /// The lines at the end of the legend, which explain hollow markers.
    footnote: Vec<String>,
}

/// One column of the table.
struct LineSeries {
    /// The heading, and then where the series crosses 1×.
    legend: Vec<String>,
    look: Look,
    /// For each row of the sweep.
    points: Vec<Option<DataPoint>>,
}

struct DataPoint {
    ratio: f64,
    label: String,
    /// Drawn hollow. A ratio of languages is in doubt only if it was tested.
    is_unclear: bool,
}

impl DataPoint {
    fn new(relative: Relative, is_change: bool) -> Self {
        let Relative { ratio, percent, p, verdict, .. } = relative;
        let label = if is_change { numbers::change(percent) } else { numbers::ratio(ratio) };
        let has_direction = matches!(verdict, SpeedVerdict::Faster | SpeedVerdict::Slower);
        Self { ratio, label, is_unclear: !has_direction && (is_change || p.is_some()) }
    }
}

impl RatioPanel {
    /// Every row of `sweep` has a ratio in one of `columns`.
    pub(super) fn new(table: &Table, sweep: &ChartSweep<'_>, columns: &[(usize, Look)]) -> Self {
        let baseline = table.compared_columns().next().map(|(_, it)| table.columns[it].name());
        let baseline = excerpt(baseline.unwrap_or_default());
        let groups =
            sweep.rows.iter().map(|(_, lines)| lines.iter().map(|it| excerpt(it)).collect());
        let groups: Vec<Vec<String>> = groups.collect();
        let series = columns.iter().filter_map(|&(index, look)| {
            let column = &table.columns[index];
            let relatives = sweep.rows.iter().map(|(row, _)| row.cells[index].relative);
            let points = relatives.map(|it| Some(DataPoint::new(it?, column.input.is_some())));
            let points: Vec<_> = points.collect();
            let mut legend = vec![excerpt(&column.heading)];
            if sweep.is_ordered {
                legend.extend(crossing(&points, &groups, &baseline).into_iter().flatten());
            }
            points.iter().any(Option::is_some).then_some(LineSeries { legend, look, points })
        });
        let series: Vec<LineSeries> = series.collect();

        let points = series.iter().flat_map(|it| it.points.iter().flatten());
        let ratios = points.clone().map(|it| it.ratio);
        let scale =
            Scale::for_ratios(ratios.clone().fold(1.0, f64::min), ratios.fold(1.0, f64::max));
        let footnote = match points.clone().any(|it| it.is_unclear) {
            true => vec![
                "hollow: unclear".into(),
                format!("(p ≥ {SIGNIFICANCE}, or under {MIN_RUNS} runs)"),
            ],
            false => Vec::new(),
        };
        let legend = series.iter().flat_map(|it| &it.legend).chain(&footnote);
        let legend_lines = legend.clone().count() + series.len() / 2 + 1;
        let title = excerpt(&table.label.joined(&sweep.common).title());
        let tick = |ratio| (ratio, numbers::tick(ratio, Unit::Operations) + "×");
        let frame = PlotFrame {
            title: wrap_title(&format!("{title}: speed against {baseline}")),
            y_description: format!("ratio of {} rates (log scale)", table.statistic),
            scale,
            ticks: scale.ticks().into_iter().map(tick).collect(),
            groups,
            min_group_width: 2 * (text_width(points.map(|it| &it.label)) + 2 * MARKER),
            legend: (SAMPLE + text_width(legend), LINE * legend_lines as i32),
        };
        Self { frame, baseline, is_ordered: sweep.is_ordered, series, footnote }
    }

    pub(super) fn draw(&self, area: &Area<'_>) -> Drawn {
        let frame = &self.frame;
        let (left, right, one) = (frame.left(), frame.right(), frame.y(1.0));
        area.draw(&Rectangle::new([(left, one), (right, frame.bottom())], SLOWER_HALF.filled()))?;
        frame.draw(area)?;
        area.draw(&PathElement::new([(left, one), (right, one)], BLACK.stroke_width(2)))?;
        for (side, y) in [("faster", frame.top() - LINE / 2), ("slower", frame.bottom() - LINE / 2)]
        {
            let text = format!("{side} than {}", self.baseline);
            area.draw_text(&text, &style(HPos::Left, GREY), (left + 6, y))?;
        }
        for series in self.series.iter().filter(|_| self.is_ordered) {
            let points = series.points.iter().zip(frame.centres());
            let points = points.filter_map(|(it, x)| Some((x, frame.y(it.as_ref()?.ratio))));
            series.look.line(area, points.collect())?;
        }
        for (group, x) in frame.centres().take(frame.groups.len()).enumerate() {
            self.draw_group(area, group, x)?;
        }
        self.draw_legend(area)
    }

    /// Draws the markers at `x`, and their labels beside them.
    fn draw_group(&self, area: &Area<'_>, group: usize, x: i32) -> Drawn {
        let frame = &self.frame;
        let points = self.series.iter().filter_map(|series| {
            let point = series.points[group].as_ref()?;
            Some((point, series.look, self.label_height(point, &series.points[group + 1..])))
        });
        let mut points: Vec<_> = points.collect();
        points.sort_by(|a, b| b.0.ratio.total_cmp(&a.0.ratio));
        let wanted = points.iter().map(|it| it.2);
        let heights = spread_out(wanted.collect(), frame.bottom() - LINE - LABEL / 2);
        for ((point, look, _), y) in points.into_iter().zip(heights) {
            let left = x + MARKER + 2;
            let corners =
                [(left - 1, y - LABEL / 2), (left + text_width([&point.label]), y + LABEL / 2)];
            area.draw(&Rectangle::new(corners, WHITE.mix(0.8).filled()))?;
            area.draw_text(&point.label, &style(HPos::Left, look.ink()), (left, y))?;
            draw_marker(area, (x, frame.y(point.ratio)), look, point.is_unclear)?;
        }
        Ok(())
    }

    /// A label stands on the side of its marker that faces away from the line to the next of
    /// `later`. If that line is level or there is none, it faces away from the line at 1×.
    fn label_height(&self, point: &DataPoint, later: &[Option<DataPoint>]) -> i32 {
        let y = self.frame.y(point.ratio);
        let next = later.iter().flatten().next().filter(|_| self.is_ordered);
        let rise = next.map(|it| y - self.frame.y(it.ratio)).filter(|it| it.abs() > MARKER);
        let is_below = rise.map_or(point.ratio < 1.0, |it| it > 0);
        if is_below { y + LABEL - 2 } else { y - LABEL + 2 }
    }

    fn draw_legend(&self, area: &Area<'_>) -> Drawn {
        let (left, mut y) = self.frame.legend_corner();
        let end = left + SAMPLE - MARGIN / 2;
        for series in &self.series {
            series.look.line(area, vec![(left, y), (end, y)])?;
            draw_marker(area, (left.midpoint(end), y), series.look, false)?;
            for (index, line) in series.legend.iter().enumerate() {
                let colour = if index == 0 { BLACK } else { series.look.ink() };
                area.draw_text(line, &style(HPos::Left, colour), (left + SAMPLE, y))?;
                y += LINE;
            }
            y += LINE / 2;
        }
        for (line, y) in self.footnote.iter().zip((y..).step_by(LINE as usize)) {
            area.draw_text(line, &style(HPos::Left, GREY), (left + SAMPLE, y))?;
        }
        Ok(())
    }
}

fn draw_marker(area: &Area<'_>, centre: Point, look: Look, is_hollow: bool) -> Drawn {
    area.draw(&Circle::new(centre, MARKER + 1, look.stroke().filled()))?;
    if is_hollow {
        area.draw(&Circle::new(centre, MARKER - 1, WHITE.filled()))?;
    }
    Ok(())
}

/// Two lines that say where a series crosses 1×, if it does so exactly once. Unclear points count
/// for neither side.
fn crossing(
    points: &[Option<DataPoint>],
    groups: &[Vec<String>],
    baseline: &str,
) -> Option<[String; 2]> {
    let sides = points.iter().zip(groups).filter_map(|(point, label)| {
        let point = point.as_ref().filter(|it| !it.is_unclear && it.ratio != 1.0)?;
        Some((point.ratio > 1.0, label.first()?))
    });
    let sides: Vec<_> = sides.collect();
    let mut crossings = sides.windows(2).filter(|pair| pair[0].0 != pair[1].0);
    let (Some(&[(_, from), (is_faster, to)]), None) = (crossings.next(), crossings.next()) else {
        return None;
    };
    let verb = if is_faster { "overtakes" } else { "falls behind" };
    Some([format!("{verb} {baseline}"), format!("between {from} and {to}")])
}

/// Moves labels apart until none overlap and none is below `lowest`. They go from top to bottom.
fn spread_out(mut heights: Vec<i32>, lowest: i32) -> Vec<i32> {
    for index in 1..heights.len() {
        heights[index] = heights[index].max(heights[index - 1] + LABEL);
    }
    let mut limit = lowest;
    for height in heights.iter_mut().rev() {
        *height = limit.min(*height);
        limit = *height - LABEL;
    }
    heights
}
