//! Names with known parts. In their text, `{x}` stands for the variable `x`.

use benchname_grammar::Language;
use fastrand::Rng;

pub const PACKAGE: &str = "@stdlib/blas/daxpy";
pub const BASE: &str = "daxpy";

/// The order that the settings ask of parameters.
pub const ORDER: [&str; 6] = ["dtype", "order(A)", "len", "ndims", "load", "size"];

/// What every program defines. Only `ndims` is a constant: the checker can't know the others.
const VARIABLES: [(&str, &str); 5] =
    [("len", "100"), ("size", "2048"), ("ndims", "3"), ("dtype", "float64"), ("kind", "blocked")];

/// Words that some language or format string has to escape.
const ODD: [&str; 8] = ["5%", "it's", "\"max\"", "$1", "é", "<default>", "a\\b", "%d"];

/// From `least` to three of `items`, in their order.
fn some<T: Copy>(items: &[T], least: usize, random: &mut Rng) -> Vec<T> {
    let (mut kept, count) = (items.to_vec(), random.usize(least..=3));
    while kept.len() > count {
        kept.remove(random.usize(..kept.len()));
    }
    kept
}

pub fn pick<T: Copy>(items: &[T], random: &mut Rng) -> T {
    items[random.usize(..items.len())]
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
    pub fn random(language: Language, least: [usize; 3], random: &mut Rng) -> Self {
        let facets = some(&["2d", "{kind}", "non-base", "accessors"], least[0], random);
        let method = (least[1] > 0 || random.bool()).then(|| pick(&["ndarray", "assign"], random));
        let parameters = some(&ORDER, least[2], random).into_iter().map(|key| {
            let is_variable = VARIABLES.iter().any(|it| it.0 == key);
            match random.usize(..4) {
                1.. if is_variable => format!("{key}={{{key}}}"),
                0 | 1 => format!("{key}={}", pick(&["1", "row-major"], random)),
                _ => format!("{key}={}", pick(&ODD, random)),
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
