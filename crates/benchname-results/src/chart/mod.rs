//! Draws tables as grouped column charts.

mod fill;
mod panel;
mod scale;

use indexmap::IndexSet;
use plotters::coord::Shift;
use plotters::prelude::*;

use self::fill::Fill;
use self::panel::Panel;
use crate::Table;
use crate::text::excerpt;

const MAX_PANELS: usize = 50;
const MAX_GROUPS: usize = 200;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Why there is no chart.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ChartError {
    /// There are this many tables, which is too many.
    #[error("a chart holds up to {MAX_PANELS} tables, not {0}; choose some with `--filter`")]
    TooManyTables(usize),
    /// The table with this title has too many rows or columns.
    #[error(
        "`{}` has over {MAX_GROUPS} rows or {} columns, too many for a chart; choose some with \
         `--filter`",
        excerpt(.0),
        Fill::COUNT
    )]
    TableTooLarge(String),
    /// The table with this title has a rate that no benchmark reaches.
    #[error("`{}` has a rate outside {:?}, which no axis shows", excerpt(.0), scale::DRAWABLE)]
    RateOutOfRange(String),
    /// The plotting library failed.
    #[error("cannot draw the chart")]
    Drawing(#[from] DrawingAreaErrorKind<std::io::Error>),
}

/// An SVG picture with one panel for each table that has a measurement: its rows are the groups,
/// and its columns the columns.
pub fn chart(tables: &[Table]) -> Result<String, ChartError> {
    let tables: Vec<&Table> = tables.iter().filter(|it| scale::rates(it).count() > 0).collect();
    if tables.len() > MAX_PANELS {
        return Err(ChartError::TooManyTables(tables.len()));
    }
    let headings: IndexSet<&String> = tables.iter().flat_map(|table| &table.columns).collect();
    let mut panels = Vec::new();
    for table in tables {
        if table.rows.len() > MAX_GROUPS || table.columns.len() > Fill::COUNT {
            return Err(ChartError::TableTooLarge(table.title()));
        }
        // A column looks the same in every panel, as long as there are enough fills.
        let shared =
            |heading| headings.get_index_of(heading).filter(|_| headings.len() <= Fill::COUNT);
        let columns = table.columns.iter().enumerate();
        let fills = columns.map(|(index, heading)| Fill::nth(shared(heading).unwrap_or(index)));
        panels.push(Panel::new(table, fills.collect())?);
    }
    let width = panels.iter().map(Panel::width).max().unwrap_or(0);
    let height = panels.iter().map(Panel::height).sum();
    let mut svg = String::new();
    draw(SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area(), &panels)?;
    Ok(svg)
}

fn draw(picture: Area<'_>, panels: &[Panel<'_>]) -> Drawn {
    // Without a background, the black text is lost on a dark page.
    picture.fill(&WHITE)?;
    let mut rest = picture.clone();
    for panel in panels {
        let (area, below) = rest.split_vertically(panel.height());
        panel.draw(&area)?;
        rest = below;
    }
    picture.present()
}
