//! The words that stdlib uses in names, and the habits of one package.

use std::cell::OnceCell;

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

/// The methods whose benchmarks stdlib keeps in files such as `benchmark.ndarray.js`.
pub const USUAL_METHODS: [&str; 2] = ["ndarray", "assign"];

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
    /// For each parameter: the positions of the names that have it, in order.
    having: FxHashMap<&'p str, Vec<usize>>,
    /// The parameters, by each of their [`spellings`]. Computed lazily.
    by_spelling: OnceCell<FxHashMap<String, Vec<&'p str>>>,
    /// For each set of parameters, sorted: how many names have it in each order.
    orders: FxHashMap<Vec<&'p str>, FxHashMap<Vec<&'p str>, usize>>,
}

impl<'p> Habits<'p> {
    pub(crate) fn new(names: impl Iterator<Item = &'p Template>) -> Self {
        let mut habits = Self::default();
        let orders = names.filter(|name| name.parsed.faults().is_empty());
        for (at, order) in orders.filter_map(parameter_names).enumerate() {
            order.iter().for_each(|word| habits.having.entry(word).or_default().push(at));
            *habits.orders.entry(sorted(&order)).or_default().entry(order).or_default() += 1;
        }
        habits
    }

    /// How many names have the parameter `word`.
    pub(crate) fn count(&self, word: &str) -> usize {
        self.having.get(word).map_or(0, Vec::len)
    }

    /// Whether some name has both parameters, which so mean different things.
    pub(crate) fn uses_together(&self, a: &str, b: &str) -> bool {
        let (Some(a), Some(b)) = (self.having.get(a), self.having.get(b)) else { return false };
        let (fewer, more) = if a.len() < b.len() { (a, b) } else { (b, a) };
        fewer.iter().any(|position| more.binary_search(position).is_ok())
    }

    /// Some of the parameters, among them all that are one edit from `word`, letter case aside.
    pub(crate) fn similar(&self, word: &str) -> impl Iterator<Item = &'p str> {
        let index = self.by_spelling.get_or_init(|| {
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for &word in self.having.keys() {
                spellings(word)
                    .into_iter()
                    .for_each(|spelling| index.entry(spelling).or_default().push(word));
            }
            index
        });
        spellings(word).into_iter().filter_map(|spelling| index.get(&spelling)).flatten().copied()
    }

    /// The order in which most names write these parameters. `None` for a tie.
    pub(crate) fn commonest_order(&self, parameters: &[&'p str]) -> Option<&[&'p str]> {
        let orders = self.orders.get(&sorted(parameters))?;
        let (order, most) = orders.iter().max_by_key(|&(_, count)| count)?;
        (orders.values().filter(|&count| count == most).count() == 1).then_some(order)
    }
}

/// `word` in lower case: whole, and without each of its letters in turn. Two words that are one
/// edit apart have one of these in common. A word too long to be a name has none.
fn spellings(word: &str) -> Vec<String> {
    const LONGEST: usize = 64;
    if word.len() > LONGEST {
        return Vec::new();
    }
    let lower = word.to_lowercase();
    let shorter =
        lower.char_indices().map(|(at, c)| [&lower[..at], &lower[at + c.len_utf8()..]].concat());
    shorter.chain([lower.clone()]).collect()
}

fn sorted<'p>(words: &[&'p str]) -> Vec<&'p str> {
    let mut words = words.to_vec();
    words.sort_unstable();
    words
}
