//! Chooses what each column is compared with.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use super::key::NameKey;
use super::placed::Placed;
use super::{Column, CompareError, Filter};

/// True if one benchmark ran in two inputs. The inputs are then compared with each other, and
/// otherwise joined. A benchmark that an input only skipped does not count.
pub(super) fn inputs_share_a_benchmark(placed: &[Placed<'_>]) -> bool {
    let mut first_input = BTreeMap::new();
    let mut ran = placed.iter().filter(|it| it.is_measured() || it.benchmark.failed > 0);
    ran.any(|it| *first_input.entry(NameKey::of(it)).or_insert(it.origin.input) != it.origin.input)
}

pub(super) enum BaselineChoice<'a> {
    /// The inputs are compared with the one of this index.
    Input(usize),
    /// In each table, the first column that has a measurement.
    FirstColumn,
    /// In each table, the column with this heading, or else the first whose measurements all come
    /// from this input or have this component.
    Column { heading: &'a str, input: Option<usize>, component: Option<Filter> },
}

impl<'a> BaselineChoice<'a> {
    pub(super) fn new(
        choice: Option<&'a str>,
        inputs: &[String],
        compares_inputs: bool,
    ) -> Result<Self, CompareError> {
        let Some(choice) = choice else {
            return Ok(if compares_inputs { Self::Input(0) } else { Self::FirstColumn });
        };
        let input = inputs.iter().position(|it| path(it).eq(path(choice)));
        if !compares_inputs {
            return Ok(Self::Column { heading: choice, input, component: choice.parse().ok() });
        }
        let unknown = || CompareError::UnknownBaseline(choice.to_owned(), inputs.to_vec());
        input.map(Self::Input).ok_or_else(unknown)
    }

    /// Sets the baseline of each of a table's columns. They come in groups, with one column for
    /// each of the `inputs`, and `members` has the benchmarks of each group.
    pub(super) fn assign<'p>(
        &self,
        columns: &mut [Column],
        mut members: impl Iterator<Item = &'p Vec<&'p Placed<'p>>>,
        inputs: usize,
    ) {
        let mut first_where = |is_wanted: &dyn Fn(&Placed<'_>) -> bool| {
            members.position(|members| {
                let mut measured = members.iter().filter(|it| it.is_measured()).peekable();
                measured.peek().is_some() && measured.all(|it| is_wanted(it))
            })
        };
        let (group_size, baseline) = match self {
            Self::Input(input) => (inputs, Some(*input)),
            Self::FirstColumn => (columns.len(), first_where(&|_| true)),
            Self::Column { heading, input, component } => {
                let is_wanted = |it: &Placed<'_>| {
                    *input == Some(it.origin.input)
                        || component.as_ref().is_some_and(|component| component.keeps(it))
                };
                let exact = columns.iter().position(|it| it.heading == *heading);
                (columns.len(), exact.or_else(|| first_where(&is_wanted)))
            }
        };
        for (index, column) in columns.iter_mut().enumerate() {
            column.baseline = baseline.map(|baseline| index - index % group_size + baseline);
        }
    }
}

/// The same for `a.tap` and `./a.tap`.
fn path(text: &str) -> impl Iterator<Item = Component<'_>> {
    Path::new(text).components().filter(|it| *it != Component::CurDir)
}
