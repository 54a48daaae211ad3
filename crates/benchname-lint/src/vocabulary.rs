//! The words that stdlib uses in names, and the habits of one package.

use benchname_grammar::{HOLE, Role};
use benchname_source::Template;
use rustc_hash::FxHashMap;

/// stdlib's parameter names, the most used first, each with its known values.
pub const PARAMETERS: &[(&str, &[&str])] = &[
    ("len", &[]),
    ("dtype", DTYPES),
    ("size", &[]),
    ("ndims", &[]),
    ("xtype", DTYPES),
    ("highWaterMark", &[]),
    ("xorder", ORDERS),
    ("shape", &[]),
    ("order", ORDERS),
    ("seed", &[]),
    ("ytype", DTYPES),
    ("dims", &[]),
    ("mode", &["throw", "normalize", "wrap", "clamp"]),
    ("yorder", ORDERS),
    ("order(A)", ORDERS),
    ("order(B)", ORDERS),
    ("order(C)", ORDERS),
    ("trans(A)", BOOLEANS),
    ("trans(B)", BOOLEANS),
    ("uplo", &["upper", "lower"]),
    ("side", &["left", "right"]),
];

/// stdlib's facets, the most used first.
pub const FACETS: &[&str] = &[
    "native",
    "blocked",
    "base",
    "factory",
    "2d",
    "instantiation",
    "get",
    "iteration",
    "non-base",
    "throughput",
    "accessors",
    "broadcast",
];

const BOOLEANS: &[&str] = &["true", "false"];
pub(crate) const ORDERS: &[&str] = &["row-major", "column-major"];
pub(crate) const DTYPES: &[&str] = &[
    "float64",
    "float32",
    "float16",
    "complex128",
    "complex64",
    "int32",
    "uint32",
    "int16",
    "uint16",
    "int8",
    "uint8",
    "uint8c",
    "bool",
    "generic",
];

/// The names of the parameters of `name`, in order, unless one of them is unknown.
pub(crate) fn parameter_names(name: &Template) -> Option<Vec<&str>> {
    name.parsed
        .words(Role::Parameter)
        .map(|(word, _)| (!word.contains(HOLE)).then_some(word))
        .collect()
}

/// How the names of one package write their parameters.
#[derive(Default)]
pub(crate) struct Habits<'p> {
    /// How many names have each parameter.
    pub(crate) counts: FxHashMap<&'p str, usize>,
    /// For each set of parameters, sorted: how many names have it in each order.
    orders: FxHashMap<Vec<&'p str>, FxHashMap<Vec<&'p str>, usize>>,
}

impl<'p> Habits<'p> {
    pub(crate) fn new(names: impl Iterator<Item = &'p Template>) -> Self {
        let mut habits = Self::default();
        for order in
            names.filter(|name| name.parsed.faults().is_empty()).filter_map(parameter_names)
        {
            order.iter().for_each(|word| *habits.counts.entry(word).or_default() += 1);
            *habits.orders.entry(sorted(&order)).or_default().entry(order).or_default() += 1;
        }
        habits
    }

    /// Whether some name has both parameters, which so mean different things.
    pub(crate) fn uses_together(&self, a: &str, b: &str) -> bool {
        self.orders.keys().any(|set| set.contains(&a) && set.contains(&b))
    }

    /// The order in which most names write these parameters. `None` for a tie.
    pub(crate) fn commonest_order(&self, parameters: &[&'p str]) -> Option<&[&'p str]> {
        let orders = self.orders.get(&sorted(parameters))?;
        let (order, most) = orders.iter().max_by_key(|it| it.1)?;
        (orders.values().filter(|&count| count == most).count() == 1).then_some(order)
    }
}

fn sorted<'p>(words: &[&'p str]) -> Vec<&'p str> {
    let mut words = words.to_vec();
    words.sort_unstable();
    words
}
