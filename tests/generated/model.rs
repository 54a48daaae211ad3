//! Names with known parts. In their text, `{x}` stands for the variable `x`.

use benchname_grammar::Language;

pub const PACKAGE: &str = "@stdlib/blas/daxpy";
pub const BASE: &str = "daxpy";

/// The order that the settings ask of parameters.
pub const ORDER: [&str; 6] = ["dtype", "order(A)", "len", "ndims", "load", "size"];

/// What every program defines. Only `ndims` is a constant: the checker can't know the others.
const VARIABLES: [(&str, &str); 5] =
    [("len", "100"), ("size", "2048"), ("ndims", "3"), ("dtype", "float64"), ("kind", "blocked")];

/// Words that some language or format string has to escape.
const ODD: [&str; 8] = ["5%", "it's", "\"max\"", "$1", "é", "<default>", "a\\b", "%d"];

/// SplitMix64, so that a seed gives the same names everywhere.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// From `least` to three of `items`, in their order.
    fn some<T: Copy>(&mut self, items: &[T], least: usize) -> Vec<T> {
        let (mut kept, count) = (items.to_vec(), least + self.below(4 - least));
        while kept.len() > count {
            kept.remove(self.below(kept.len()));
        }
        kept
    }
}

/// A well-formed name.
#[derive(Clone)]
pub struct Name {
    pub language: Language,
    pub facets: Vec<String>,
    pub method: Option<&'static str>,
    pub parameters: Vec<String>,
}

impl Name {
    /// One with at least so many facets, methods and parameters.
    pub fn random(language: Language, least: [usize; 3], random: &mut Random) -> Self {
        let facets = random.some(&["2d", "{kind}", "non-base", "accessors"], least[0]);
        let method = (least[1] + random.below(2) > 0).then(|| random.pick(&["ndarray", "assign"]));
        let parameters = random.some(&ORDER, least[2]).into_iter().map(|key| {
            let is_variable = VARIABLES.iter().any(|it| it.0 == key);
            match random.below(4) {
                1.. if is_variable => format!("{key}={{{key}}}"),
                0 | 1 => format!("{key}={}", random.pick(&["1", "row-major"])),
                _ => format!("{key}={}", random.pick(&ODD)),
            }
        });
        let facets = facets.into_iter().map(String::from).collect();
        Self { language, facets, method, parameters: parameters.collect() }
    }

    /// The text of the five components, each with its delimiter.
    pub fn components(&self) -> [String; 5] {
        let list = |lead: &str, items: &[String]| match items {
            [] => String::new(),
            _ => format!("{lead}{}", items.join(",")),
        };
        let is_implied = self.language == Language::JavaScript;
        [
            if is_implied { String::new() } else { format!("{}::", self.language) },
            "{name}".to_owned(),
            list("::", &self.facets),
            self.method.map(|method| format!(":{method}")).unwrap_or_default(),
            list(":", &self.parameters),
        ]
    }

    pub fn text(&self) -> String {
        self.components().concat()
    }
}

/// A stretch of a name.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Text(&'a str),
    Word(&'a str),
    Number(&'a str),
}

pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let parts = text.split(['{', '}']).enumerate().filter(|(_, part)| !part.is_empty());
    let piece = |(index, part)| match value(part) {
        _ if index % 2 == 0 => Piece::Text(part),
        Some(value) if value.parse::<u32>().is_ok() => Piece::Number(part),
        _ => Piece::Word(part),
    };
    parts.map(piece).collect()
}

fn value(variable: &str) -> Option<&'static str> {
    VARIABLES.iter().find(|it| it.0 == variable).map(|it| it.1)
}

/// What `text` prints, with the value of the variable in each hole. Any other hole stays.
pub fn filled(text: &str) -> String {
    let fill = |label: &str| {
        let mut words = label.split(|c: char| !c.is_alphanumeric());
        words
            .find_map(|word| value(&word.to_lowercase()))
            .map_or(format!("{{{label}}}"), String::from)
    };
    let parts = text.split(['{', '}']).enumerate();
    parts.map(|(index, part)| if index % 2 == 0 { part.to_owned() } else { fill(part) }).collect()
}
