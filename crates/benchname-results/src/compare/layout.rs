//! Gives each benchmark its table, row and column.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use benchname_grammar::{Language, Parameter};

use super::subject::Placed;
use super::value::Value;
use super::{Cell, CompareError, Note, Row, Table, cell};

pub(super) const MAX_CELLS: usize = 1_000_000;

/// A language with facets, which are sorted because their order has no meaning.
type Variant = (Language, Vec<Value>);
type Parameters<'a> = Vec<(&'a str, Value)>;

/// The place of a benchmark along one side of its table. What one side lacks, the other has, so
/// no option makes benchmarks share a cell.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a> {
    variant: Option<Variant>,
    parameters: Parameters<'a>,
}

type Members<'a> = Vec<&'a Placed<'a>>;

pub(super) fn tables(
    placed: &[Placed<'_>],
    inputs: &[String],
    column_parameters: &[String],
    notes: &mut BTreeSet<Note>,
) -> Result<Vec<Table>, CompareError> {
    let mut groups: BTreeMap<_, Members<'_>> = BTreeMap::new();
    for it in placed {
        groups.entry((&it.subject, it.benchmark.name.method())).or_default().push(it);
    }
    let mut layout = Layout { inputs, column_parameters, notes, room: MAX_CELLS };
    let tables = groups.into_iter().map(|((subject, method), members)| {
        let (columns, rows) = layout.grid(&members)?;
        Ok(Table { subject: subject.clone(), method: method.map(str::to_owned), columns, rows })
    });
    tables.collect()
}

struct Layout<'a> {
    inputs: &'a [String],
    column_parameters: &'a [String],
    notes: &'a mut BTreeSet<Note>,
    /// How many more cells may be made.
    room: usize,
}

impl Layout<'_> {
    fn grid(&mut self, members: &Members<'_>) -> Result<(Vec<String>, Vec<Row>), CompareError> {
        let parameters = members.iter().flat_map(|it| it.benchmark.name.parameters());
        let categories = parameters.filter(|it| Value::new(&it.value).number().is_none());
        let categories: HashSet<&str> = categories.map(|it| it.name.as_str()).collect();

        let mut columns = BTreeSet::new();
        let mut rows: BTreeMap<Key<'_>, BTreeMap<_, Members<'_>>> = BTreeMap::new();
        for &it in members {
            let (row, column) = self.keys(it, &categories);
            columns.insert(column.clone());
            rows.entry(row).or_default().entry((column, it.origin.input)).or_default().push(it);
        }
        let inputs = 0..self.inputs.len().max(1);
        let size = rows.len().saturating_mul(columns.len()).saturating_mul(inputs.len());
        self.room = self.room.checked_sub(size).ok_or(CompareError::TooLarge)?;
        let columns = columns.into_iter();
        let columns: Vec<_> =
            columns.flat_map(|key| inputs.clone().map(move |input| (key.clone(), input))).collect();

        let headings = columns.iter().map(|(key, input)| self.heading(key, *input)).collect();
        let rows = rows.into_iter().map(|(key, filled)| {
            let members = columns.iter().map(|column| filled.get(column));
            let mut cells: Vec<Cell> =
                members.map(|it| it.map(|it| cell::of(it)).unwrap_or_default()).collect();
            cell::relate(&mut cells, inputs.len());
            self.notes.extend(filled.values().filter_map(|it| cell::merged(it)));
            key.row(cells)
        });
        Ok((headings, rows.collect()))
    }

    /// The row and the column.
    fn keys<'a>(&self, it: &'a Placed<'_>, categories: &HashSet<&str>) -> (Key<'a>, Key<'a>) {
        let mut parameters = sorted_parameters(it);
        // With categories first, each series of sizes stays together.
        parameters.sort_by_key(|(name, _)| !categories.contains(name));
        let (across, down) = parameters
            .into_iter()
            .partition(|(name, _)| self.column_parameters.iter().any(|it| it == name));
        let mut row = Key { variant: None, parameters: down };
        let mut column = Key { variant: None, parameters: across };
        let is_plain = self.inputs.len() < 2 && self.column_parameters.is_empty();
        (if is_plain { &mut column } else { &mut row }).variant = Some(variant(it));
        (row, column)
    }

    fn heading(&self, key: &Key<'_>, input: usize) -> String {
        let mut heading = key.row(Vec::new()).label();
        if heading.is_empty() && !self.column_parameters.is_empty() {
            heading = format!("no {}", self.column_parameters.join(","));
        }
        match self.inputs.get(input).filter(|_| self.inputs.len() > 1) {
            Some(file) if heading.is_empty() => file.clone(),
            Some(file) => format!("{heading} {file}"),
            None => heading,
        }
    }
}

impl Key<'_> {
    fn row(&self, cells: Vec<Cell>) -> Row {
        let variant = self.variant.as_ref().map(|(language, facets)| match facets.as_slice() {
            [] => language.to_string(),
            _ => format!(
                "{language}::{}",
                facets.iter().map(Value::as_str).collect::<Vec<_>>().join(",")
            ),
        });
        let parameters = self.parameters.iter().map(|(name, value)| Parameter {
            name: (*name).to_owned(),
            value: value.as_str().to_owned(),
        });
        Row { variant, parameters: parameters.collect(), cells }
    }
}

fn variant(it: &Placed<'_>) -> Variant {
    let mut facets: Vec<Value> = it.facets.iter().map(|facet| Value::new(facet)).collect();
    facets.sort_unstable();
    (it.benchmark.name.language(), facets)
}

fn sorted_parameters<'a>(it: &Placed<'a>) -> Parameters<'a> {
    let parameters = it.benchmark.name.parameters().iter();
    let mut parameters: Vec<_> = parameters.map(|it| (&*it.name, Value::new(&it.value))).collect();
    parameters.sort();
    parameters
}
