//! What is known of the benchmark behind a name, from its [`Code`] and its file's path.
//!
//! The third witness, its counterparts, is found by [`Package`].

mod arguments;
mod code;
mod path;
mod provenance;

use std::rc::Rc;

use benchname_grammar::{HOLE, Language, Parsed, Role, Span};
use benchname_source::Template;

pub(crate) use self::arguments::{Iteration, OwnCall};
pub(crate) use self::code::{Code, Shown};
pub(crate) use self::path::PathFacts;
pub(crate) use self::provenance::Provenance;

use crate::model::{File, Settings};
use crate::package::{Cases, NameId, Package, SearchArea};
use crate::words::number;
use crate::words::spelling::only;

/// One name with its witnesses.
pub(crate) struct Description<'c, 'p> {
    pub(crate) package: &'c Package<'p>,
    pub(crate) settings: &'c Settings,
    pub(crate) id: NameId,
    pub(crate) file: &'p File,
    pub(crate) name: &'p Template,
    pub(crate) parsed: &'p Parsed,
    pub(crate) code: Code<'p>,
    pub(crate) path: Rc<PathFacts>,
    pub(crate) parameters: Vec<FilledParameter<'p>>,
}

/// A parameter of a name, with its values.
pub(crate) struct FilledParameter<'p> {
    pub(crate) name: &'p str,
    /// The range of its name.
    pub(crate) word: Span,
    /// The range of its value.
    pub(crate) value: Span,
    /// The code of the argument that fills its value, and its source.
    pub(crate) argument: Option<Shown<'p>>,
    /// Its value in each of the name's expansions, without the brackets of a list.
    pub(crate) values: Vec<Option<&'p str>>,
}

/// Only this many parameters of a name are described, since some are compared in all pairs.
const MOST_PARAMETERS: usize = 32;

impl<'c, 'p> Description<'c, 'p> {
    pub(crate) fn new(
        package: &'c Package<'p>,
        settings: &'c Settings,
        id: NameId,
        path: Rc<PathFacts>,
    ) -> Self {
        let (file, name) = (package.file(id.0), package.name(id));
        let mut parameters = Vec::new();
        for pair in name.parsed.pairs().take(MOST_PARAMETERS) {
            let Some(value) = pair.value else { continue };
            let word = &name.parsed.text()[pair.word];
            let values = name.expansions.iter().map(|printed| {
                let value = printed.text[printed.value(word)?].trim_matches(['[', ']']);
                (!value.contains(HOLE)).then_some(value)
            });
            let argument = name.argument(value).map(|span| (&file.document.text()[span], span));
            let values = values.collect();
            parameters.push(FilledParameter {
                name: word,
                word: pair.word,
                value,
                argument,
                values,
            });
        }
        let (parsed, code) = (&name.parsed, Code::new(file, name));
        Self { package, settings, id, file, name, parsed, code, path, parameters }
    }

    pub(crate) fn is_javascript(&self) -> bool {
        self.file.is(Language::JavaScript)
    }

    /// The text of a range of the name.
    pub(crate) fn text(&self, range: Span) -> &'p str {
        &self.name.parsed.text()[range]
    }

    /// The text of a span of the source.
    pub(crate) fn source(&self, span: Span) -> &'p str {
        &self.file.document.text()[span]
    }

    pub(crate) fn facet(&self, word: &str) -> Option<Span> {
        let mut facets = self.name.parsed.words(Role::Facet);
        facets.find(|&(facet, _)| facet == word).map(|(_, range)| range)
    }

    /// The library that stands in the place of the base, as in `c::cephes::sin`.
    pub(crate) fn library(&self) -> Option<Span> {
        self.parsed.library(&self.settings.libraries).map(|(library, _)| library)
    }

    /// The base, or the facet that names what is measured after a library.
    pub(crate) fn subject(&self) -> Option<(&'p str, Span)> {
        self.parsed.word(if self.library().is_some() { Role::Facet } else { Role::Base })
    }

    /// The facets, without the one that names what is measured after a library.
    pub(crate) fn facets(&self) -> impl Iterator<Item = (&'p str, Span)> + use<'p> {
        self.parsed.words(Role::Facet).skip(usize::from(self.library().is_some()))
    }

    /// The role that the `roles` setting gives to `word`.
    pub(crate) fn role_of(&self, word: &str) -> Option<Role> {
        self.settings.roles.get(word).copied()
    }

    pub(crate) fn cases(&self) -> Cases<'c, 'p> {
        self.package.cases(self.settings)
    }

    /// The names that this one is held to, and that have its words.
    pub(crate) fn models(&self) -> Vec<NameId> {
        if self.path.models.is_empty() {
            Vec::new()
        } else {
            self.cases().alike(self.id, &self.path.models)
        }
    }

    /// A model that has this name's values too, unless another name of this file matches it.
    pub(crate) fn backer(&self) -> Option<NameId> {
        let has_values = |other: &NameId| {
            let fixed = self.parameters.iter().filter(|own| own.fixed_value().is_some());
            let other = self.package.name(*other);
            fixed.into_iter().all(|own| other.values_of(own.name) == self.name.values_of(own.name))
        };
        let model = self.models().into_iter().find(has_values)?;
        let rivals = self.cases().alike(self.id, &[SearchArea::File(self.id.0)]);
        (!rivals.iter().any(|other| *other != self.id && has_values(other))).then_some(model)
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<&FilledParameter<'p>> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    /// True if another parameter than `parameter` has `value`.
    pub(crate) fn has_value_elsewhere(&self, parameter: &FilledParameter, value: &str) -> bool {
        let mut others = self.parameters.iter().filter(|other| other.name != parameter.name);
        others.any(|other| other.values.contains(&Some(value)))
    }

    /// The first parameter that takes several numbers, and those numbers in ascending order.
    pub(crate) fn sweep(&self) -> Option<(&FilledParameter<'p>, Vec<f64>)> {
        self.parameters.iter().find_map(|parameter| {
            let mut numbers = parameter.numbers()?;
            numbers.sort_by(f64::total_cmp);
            numbers.dedup();
            (numbers.len() > 1).then_some((parameter, numbers))
        })
    }
}

impl<'p> FilledParameter<'p> {
    /// Its value, if that is known and always the same.
    pub(crate) fn fixed_value(&self) -> Option<&'p str> {
        only(self.values.iter().copied()).flatten()
    }

    /// Its value in each expansion, if all of those are numbers.
    pub(crate) fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| number((*value)?)).collect()
    }
}

impl Package<'_> {
    /// Another benchmark in the same folder that has the name and the code of `id`.
    pub(crate) fn copy_of(&self, id: NameId) -> Option<NameId> {
        let folder = |id: NameId| self.file(id.0).path.parent();
        let mut others = self.collisions(id, self.name(id).expansions.first()?).into_iter();
        others.find(|&other| folder(other) == folder(id) && self.has_same_code(id, other))
    }

    pub(crate) fn has_same_code(&self, a: NameId, b: NameId) -> bool {
        let code = |id: NameId| Code::new(self.file(id.0), self.name(id));
        code(a).is_same_as(code(b))
    }
}
