//! Draws tables as SVG: panels of ratios to the baseline, and panels of values.

mod canvas;
mod look;
mod ratios;
mod scale;
mod sweep;
mod values;

use indexmap::IndexSet;
use plotters::prelude::*;

use self::canvas::{Area, Drawn};
use self::look::Look;
use self::ratios::RatioPanel;
use self::scale::DRAWABLE;
use self::values::ValuePanel;
use crate::text::excerpt;
use crate::{Table, TableRow};

const MAX_TABLES: usize = 50;
const MAX_ROWS: usize = 200;

/// Which panels to draw for each table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChartKind {
    /// The ratios, where the table has some, and then the values.
    #[default]
    Both,
    /// Each column's speed relative to the baseline, as a line over the swept parameter.
    Ratios,
    /// The rates or times, as grouped columns.
    Values,
}

/// Why there is no chart.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ChartError {
    /// There are this many tables, which is too many.
    #[error("a chart holds up to {MAX_TABLES} tables, not {0}; choose some with `--filter`")]
    TooManyTables(usize),
    /// The table with this title has too many rows or columns.
    #[error(
        "`{}` has over {MAX_ROWS} rows or {} columns, too many for a chart; choose some with \
         `--filter`",
        excerpt(.0),
        Look::COUNT
    )]
    TableTooLarge(String),
    /// The table with this title has a rate that no benchmark reaches.
    #[error("`{}` has a rate outside {DRAWABLE:?}, which cannot be drawn", excerpt(.0))]
    RateOutOfRange(String),
    /// Only ratios were asked for, and there are none.
    #[error(
        "there are no ratios to draw: no row is measured in its baseline and in another column"
    )]
    NoRatios,
    /// The plotting library failed.
    #[error("cannot draw the chart")]
    Drawing(#[from] DrawingAreaErrorKind<std::io::Error>),
}

enum Panel {
    Ratios(RatioPanel),
    Values(ValuePanel),
}

impl Panel {
    fn size(&self) -> (i32, i32) {
        match self {
            Self::Ratios(panel) => panel.frame.size(),
            Self::Values(panel) => panel.frame.size(),
        }
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        match self {
            Self::Ratios(panel) => panel.draw(area),
            Self::Values(panel) => panel.draw(area),
        }
    }
}

/// An SVG picture with the panels of each table, one below the other. Tables, rows and columns
/// with no measurement are left out.
pub fn chart(tables: &[Table], kind: ChartKind) -> Result<String, ChartError> {
    let tables: Vec<&Table> =
        tables.iter().filter(|it| measured_columns(it).next().is_some()).collect();
    if tables.len() > MAX_TABLES {
        return Err(ChartError::TooManyTables(tables.len()));
    }
    let headings = tables
        .iter()
        .flat_map(|&table| measured_columns(table).map(move |index| &table.columns[index].heading));
    let headings: IndexSet<&String> = headings.collect();
    let mut panels = Vec::new();
    for table in tables {
        let columns = measured_columns(table).enumerate().map(|(position, index)| {
            // A column looks the same in every panel, as long as there are enough looks.
            let shared = headings.get_index_of(&table.columns[index].heading);
            (index, Look::nth(shared.filter(|_| headings.len() <= Look::COUNT).unwrap_or(position)))
        });
        panels.extend(panels_of(table, &columns.collect::<Vec<_>>(), kind)?);
    }
    if panels.is_empty() && kind == ChartKind::Ratios {
        return Err(ChartError::NoRatios);
    }
    let width = panels.iter().map(|it| it.size().0 as u32).max().unwrap_or(0);
    let height = panels.iter().map(|it| it.size().1 as u32).sum();
    let mut svg = String::new();
    draw(SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area(), &panels)?;
    Ok(svg)
}

fn measured_columns(table: &Table) -> impl Iterator<Item = usize> {
    (0..table.columns.len())
        .filter(|&it| table.rows.iter().any(|row| row.cells[it].rates.is_some()))
}

fn panels_of(
    table: &Table,
    columns: &[(usize, Look)],
    kind: ChartKind,
) -> Result<Vec<Panel>, ChartError> {
    let rows = table.rows.iter().filter(|row| row.cells.iter().any(|it| it.rates.is_some()));
    let rows: Vec<&TableRow> = rows.collect();
    if rows.len() > MAX_ROWS || columns.len() > Look::COUNT {
        return Err(ChartError::TableTooLarge(table.title()));
    }
    let mut rates = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.rates);
    if !rates.all(|it| DRAWABLE.contains(&it.min) && DRAWABLE.contains(&it.max)) {
        return Err(ChartError::RateOutOfRange(table.title()));
    }
    let mut panels = Vec::new();
    let has_ratio = |row: &&TableRow| row.cells.iter().any(|it| it.relative.is_some());
    let compared: Vec<&TableRow> = rows.iter().copied().filter(has_ratio).collect();
    if kind != ChartKind::Values && !compared.is_empty() {
        let sweeps = sweep::split(&compared);
        panels.extend(sweeps.iter().map(|it| Panel::Ratios(RatioPanel::new(table, it, columns))));
    }
    if kind != ChartKind::Ratios {
        panels.push(Panel::Values(ValuePanel::new(table, &rows, columns)));
    }
    Ok(panels)
}

fn draw(picture: Area<'_>, panels: &[Panel]) -> Drawn {
    // Without a background, the black text is lost on a dark page.
    picture.fill(&WHITE)?;
    let mut rest = picture.clone();
    for panel in panels {
        let (area, below) = rest.split_vertically(panel.size().1);
        panel.draw(&area)?;
        rest = below;
    }
    picture.present()
}
