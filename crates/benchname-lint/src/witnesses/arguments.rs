//! The arguments that reach the package's functions in one iteration of a sweep.

use benchname_grammar::Span;
use benchname_grammar::vocabulary::CBLAS;
use benchname_source::{Access, Expansion, Library, Template, TracedArray, TracedValue};

use super::provenance::Provenance;
use crate::words::ValueKind;

/// The timed calls of one expansion of a name.
pub(crate) struct Iteration<'p> {
    pub(crate) calls: Vec<OwnCall<'p>>,
    pub(crate) reaching: Reaching<'p>,
}

impl<'p> Iteration<'p> {
    pub(crate) fn all(name: &'p Template, is_javascript: bool) -> Vec<Self> {
        let all = name.expansions.iter().map(|printed| OwnCall::timed(printed, is_javascript));
        all.map(|calls| Self { reaching: Reaching::new(&calls), calls }).collect()
    }
}

/// A call into the package.
#[derive(Clone, Copy)]
pub(crate) struct OwnCall<'p> {
    callee: &'p TracedValue,
    pub(crate) arguments: &'p [TracedValue],
    /// The callee in the timed code.
    pub(crate) span: Span,
}

impl<'p> OwnCall<'p> {
    fn new(callee: &'p TracedValue, arguments: &'p [TracedValue], span: Span) -> Self {
        let arguments = match (callee, arguments) {
            (TracedValue::Member(_, name), _)
                if Provenance::of(callee).own_member() == Some(name) =>
            {
                arguments
            }
            (TracedValue::Member(_, name), [_, rest @ ..]) if **name == *"call" => rest,
            (TracedValue::Member(..), [_, TracedValue::List(listed)]) => listed,
            (TracedValue::Member(..), _) => &[TracedValue::Unknown],
            _ => arguments,
        };
        Self { callee, arguments, span }
    }

    /// The timed calls of `printed`: in JavaScript those into the package, and in C all.
    fn timed(printed: &'p Expansion, is_javascript: bool) -> Vec<Self> {
        let uses = printed.timed().unwrap_or_default().iter();
        let mut calls: Vec<_> = uses.filter(|used| used.access == Access::Call).collect();
        calls.retain(|used| !is_javascript || Provenance::of(&used.target).is_own());
        if calls.iter().any(|used| !used.is_check) {
            calls.retain(|used| !used.is_check);
        }
        calls.into_iter().map(|used| Self::new(&used.target, &used.arguments, used.span)).collect()
    }

    /// The calls that made its callee, or the instance that it is called on.
    pub(crate) fn makers(self) -> impl Iterator<Item = Self> {
        self.callee.chain().filter_map(move |link| {
            let TracedValue::Returned(callee, arguments) = link else { return None };
            Some(Self::new(callee, arguments, self.span))
        })
    }

    /// Its argument for the parameter `key`, by the function's definition in `library`. The key
    /// `trans(A)` stands for `transA`, or else for `trans`.
    pub(crate) fn argument_for(self, key: &str, library: &Library) -> Option<&'p TracedValue> {
        let parameters = match Provenance::of(self.callee) {
            Provenance::Export(stem) | Provenance::File(stem) => {
                library.parameters_of_file(stem)?
            }
            origin => library.parameters_of_method(origin.own_member()?)?,
        };
        let names = [&key.replace(['(', ')'], ""), key.split('(').next()?];
        let position = names.iter().find_map(|name| parameters.iter().position(|p| p == name))?;
        self.arguments.get(position)
    }
}

/// All that some calls are given, with the content of lists and objects.
#[derive(Default)]
pub(crate) struct Reaching<'p> {
    pub(crate) arrays: Vec<&'p TracedArray>,
    /// The strings and named constants, in order, each with its literal if it has one.
    words: Vec<(&'p str, Option<Span>)>,
    pub(crate) numbers: Vec<f64>,
    /// True if there is a plain list, which is a generic array.
    pub(crate) has_list: bool,
    /// True if something may be an array of which nothing is known.
    pub(crate) has_unknown: bool,
}

impl<'p> Reaching<'p> {
    fn new(calls: &[OwnCall<'p>]) -> Self {
        let mut reaching = Self::default();
        for call in calls {
            reaching.has_unknown |= call.makers().next().is_some();
            for argument in call.arguments {
                reaching.add(argument);
            }
        }
        reaching
    }

    fn add(&mut self, value: &'p TracedValue) {
        match value {
            TracedValue::Number(number) => self.numbers.push(*number),
            TracedValue::Text(text, literal) => self.words.push((text, *literal)),
            TracedValue::Global(name) => {
                self.words.push((name, None));
                self.has_unknown |= !CBLAS.iter().any(|(constant, _)| **constant == **name);
            }
            TracedValue::Array(array) => self.arrays.push(array),
            TracedValue::List(elements) => {
                self.has_list = true;
                elements.iter().for_each(|element| self.add(element));
            }
            // An object with a data type describes an array, whatever its other members are.
            TracedValue::Object(members) => {
                let was_unknown = self.has_unknown;
                members.iter().for_each(|(_, member)| self.add(member));
                let is_known = |key| matches!(value.get(key), Some(TracedValue::Text(..)));
                if is_known("dtype") && is_known("order") {
                    self.has_unknown = was_unknown;
                }
            }
            TracedValue::Boolean(_) | TracedValue::Scalar | TracedValue::Function(_) => {}
            TracedValue::Module(path) if path.starts_with("@stdlib/") => {}
            _ => self.has_unknown = true,
        }
    }

    /// The values of `kind` that are passed or that the arrays have, each with its literal.
    pub(crate) fn values(&self, kind: ValueKind) -> Vec<(&'static str, Option<Span>)> {
        let of_arrays = self.properties(kind).filter_map(|property| match property {
            TracedValue::Text(text, literal) => Some((&**text, *literal)),
            _ => None,
        });
        let words = self.words.iter().copied().chain(of_arrays);
        words.filter_map(|(word, literal)| Some((kind.value_in_code(word)?, literal))).collect()
    }

    /// True if an array may have any value of `kind`.
    pub(crate) fn may_have_any(&self, kind: ValueKind) -> bool {
        let is_known = |property: &TracedValue| match property {
            TracedValue::Text(text, _) => kind.value_in_code(text).is_some(),
            property => *property == TracedValue::Scalar,
        };
        self.has_unknown || !self.properties(kind).all(is_known)
    }

    fn properties(&self, kind: ValueKind) -> impl Iterator<Item = &'p TracedValue> {
        self.arrays.iter().filter_map(move |array| match kind {
            ValueKind::DataType => Some(&array.dtype),
            ValueKind::Order => Some(&array.order),
            _ => None,
        })
    }

    /// The number of elements of each array, where that is known.
    pub(crate) fn lengths(&self) -> impl Iterator<Item = Option<f64>> {
        self.arrays.iter().map(|array| array.shape.iter().copied().reduce(|a, b| a * b))
    }
}
