//! One description of each benchmark, which every package rule reads.
//!
//! A name has three other witnesses: its [`Code`], the [`Place`] of its file, and its counterparts.
//! [`Package`](crate::Package) finds the counterparts, and each has a description of its own.

mod code;
mod kinds;
mod place;

use std::rc::Rc;

use benchname_grammar::{HOLE, Span};
use benchname_source::{Given, Template};

pub(crate) use self::code::Code;
pub(crate) use self::kinds::Kind;
pub(crate) use self::place::Place;

use crate::file::File;
use crate::spelling::only;

/// What is known of the benchmark behind one name.
pub(crate) struct Description<'p> {
    pub(crate) code: Code<'p>,
    pub(crate) place: Rc<Place>,
    pub(crate) parameters: Vec<Parameter<'p>>,
}

/// A parameter of a name, with its values.
pub(crate) struct Parameter<'p> {
    pub(crate) name: &'p str,
    /// The range of its name.
    pub(crate) word: Span,
    /// The range of its value.
    pub(crate) value: Span,
    /// The argument that fills its value, and that argument's code.
    pub(crate) argument: Option<(Span, &'p str)>,
    /// The argument of the benchmark that has the same code.
    pub(crate) given: Option<&'p Given>,
    /// Its value in each of the name's expansions, without the brackets of a list.
    pub(crate) values: Vec<Option<&'p str>>,
}

/// Only this many parameters of a name are described, since some rules compare all pairs.
const MOST_PARAMETERS: usize = 32;

impl<'p> Description<'p> {
    pub(crate) fn new(file: &'p File, name: &'p Template, place: Rc<Place>) -> Self {
        let code = Code::new(file, name);
        let parameters = name.parsed.pairs().take(MOST_PARAMETERS).filter_map(|pair| {
            let (word, value) = (&name.parsed.text()[pair.word], pair.value?);
            let values = name.expansions.iter().map(|printed| {
                let value = printed.text[printed.value(word)?].trim_matches(['[', ']']);
                (!value.contains(HOLE)).then_some(value)
            });
            let argument = name.argument(value).map(|span| (span, &file.document.text()[span]));
            let given = code
                .given()
                .iter()
                .find(|given| argument.is_some_and(|(_, code)| code == given.argument.text));
            Some(Parameter {
                name: word,
                word: pair.word,
                value,
                argument,
                given,
                values: values.collect(),
            })
        });
        Self { parameters: parameters.collect(), code, place }
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<&Parameter<'p>> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    /// The first parameter that takes several numbers, and those numbers in ascending order.
    pub(crate) fn sweep(&self) -> Option<(&Parameter<'p>, Vec<f64>)> {
        self.parameters.iter().find_map(|parameter| {
            let mut numbers: Vec<_> = parameter.numbers().collect::<Option<_>>()?;
            numbers.sort_by(f64::total_cmp);
            numbers.dedup();
            (numbers.len() > 1).then_some((parameter, numbers))
        })
    }
}

impl<'p> Parameter<'p> {
    /// Its value, if that is known and always the same.
    pub(crate) fn fixed_value(&self) -> Option<&'p str> {
        only(self.values.iter().copied()).flatten()
    }

    /// Its value in each expansion, where that is a number.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = Option<f64>> {
        self.values.iter().map(|value| (*value)?.parse().ok())
    }

    /// What its value is: the benchmark's own name for it, or else the code of its argument.
    pub(crate) fn meaning(&self) -> Option<&'p str> {
        self.given.map(|given| given.parameter.as_str()).or(self.argument.map(|(_, code)| code))
    }
}
