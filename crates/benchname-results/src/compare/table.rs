use benchname_grammar::Parameter;

/// The benchmarks of one subject and method.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The package or operation.
    pub subject: String,
    /// The method.
    pub method: Option<String>,
    /// The headings of the columns.
    pub columns: Vec<String>,
    /// The rows, in order.
    pub rows: Vec<Row>,
}

/// One parameterization.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The language and facets, as in `c::cephes`, where they are not the columns.
    pub variant: Option<String>,
    /// The parameters that are not the columns.
    pub parameters: Vec<Parameter>,
    /// A cell for each column.
    pub cells: Vec<Cell>,
}

/// The repeats at one row and column. The default is a cell with none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    /// The rates, if any repeat was measured.
    pub rates: Option<Rates>,
    /// How they compare with the first column, if both have some.
    pub relative: Option<Relative>,
    /// How many repeats failed.
    pub failed: usize,
    /// How many were skipped.
    pub skipped: usize,
}

/// The measured repeats of a [`Cell`], in operations a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// How many there are.
    pub count: usize,
    /// The median.
    pub median: f64,
    /// The slowest.
    pub min: f64,
    /// The fastest.
    pub max: f64,
}

/// How a [`Cell`] compares with the first column. More is faster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relative {
    /// The ratio of the medians.
    Ratio(f64),
    /// The change of the median from the first input.
    Change {
        /// The change, in percent.
        percent: f64,
        /// Whether the two ranges of repeats overlap.
        is_noise: bool,
    },
}

impl Table {
    /// The subject and the method, as a name spells them.
    pub fn title(&self) -> String {
        match &self.method {
            Some(method) => format!("{}:{method}", self.subject),
            None => self.subject.clone(),
        }
    }
}

impl Row {
    /// The variant and the parameters, as a name spells them. Empty if there are none.
    pub fn label(&self) -> String {
        let parameters: Vec<String> = self.parameters.iter().map(pair).collect();
        let parameters = Some(parameters.join(",")).filter(|text| !text.is_empty());
        self.variant.iter().cloned().chain(parameters).collect::<Vec<_>>().join(":")
    }

    /// The variant and each `name=value`.
    pub(crate) fn label_parts(&self) -> Vec<String> {
        self.variant.iter().cloned().chain(self.parameters.iter().map(pair)).collect()
    }
}

fn pair(Parameter { name, value }: &Parameter) -> String {
    format!("{name}={value}")
}

impl Rates {
    pub(super) fn of(mut rates: Vec<f64>) -> Option<Self> {
        rates.sort_by(f64::total_cmp);
        let (&min, &max, count) = (rates.first()?, rates.last()?, rates.len());
        Some(Self { count, median: rates[(count - 1) / 2].midpoint(rates[count / 2]), min, max })
    }

    /// How far the farthest repeat is from the median, in percent. One repeat has no spread.
    pub fn spread(&self) -> Option<f64> {
        let farthest = (self.max - self.median).max(self.median - self.min);
        (self.count > 1).then(|| farthest / self.median * 100.0)
    }

    pub(super) fn ratio_to(&self, first: &Self) -> Relative {
        Relative::Ratio(self.median / first.median)
    }

    pub(super) fn change_from(&self, first: &Self) -> Relative {
        Relative::Change {
            percent: (self.median - first.median) / first.median * 100.0,
            is_noise: self.min <= first.max && first.min <= self.max,
        }
    }
}
