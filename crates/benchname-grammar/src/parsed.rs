use crate::{Component, Fault, HOLE, Item, Section, Span, check, section};

/// Parses a name. See the [crate's documentation](crate).
pub fn parse(text: &str) -> Parsed {
    let sections = section::split(text);
    let faults = check::faults(text, &sections);
    Parsed { parts: parts(text, &sections), text: text.to_owned(), sections, faults }
}

/// A name as it was written: its parts, where they stand, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed {
    text: String,
    sections: Vec<Section>,
    parts: Vec<Part>,
    faults: Vec<Fault>,
}

/// One word of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// What the word is taken for.
    pub role: Role,
    /// Where it stands, without blanks around it.
    pub span: Span,
}

/// What a word of a name is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    /// The language of the benchmark.
    Language,
    /// What is measured.
    Base,
    /// A category to compare side by side.
    Facet,
    /// A method or property of the main export.
    Method,
    /// The name of a parameter.
    Parameter,
    /// The value of a parameter.
    Value,
}

impl Role {
    /// The role in a word or two, for messages.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Language => "language",
            Self::Base => "base",
            Self::Facet => "facet",
            Self::Method => "method",
            Self::Parameter => "parameter",
            Self::Value => "value",
        }
    }
}

impl Parsed {
    /// The text that was parsed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is wrong with the name, in the order of the text.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The text split at its colons. Together the sections cover all of it.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The words in the order of the text.
    ///
    /// ```
    /// use benchname_grammar::{Role, Span, parse};
    ///
    /// let last = *parse("sin:len=10").parts().last().unwrap();
    /// assert_eq!((last.role, last.span), (Role::Value, Span::new(8, 10)));
    /// ```
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The words with a given role, and where they stand.
    pub fn words(&self, role: Role) -> impl DoubleEndedIterator<Item = (&str, Span)> + Clone {
        let parts = self.parts.iter().filter(move |part| part.role == role);
        parts.map(|part| (&self.text()[part.span], part.span))
    }

    /// The first word with a given role, and where it stands.
    pub fn word(&self, role: Role) -> Option<(&str, Span)> {
        self.words(role).next()
    }

    /// If one of `libraries` stands in the place of the base, as in `c::cephes::sin`: where it is,
    /// and where the facet is that names what is measured. See
    /// [`Name::subject`](crate::Name::subject).
    pub fn library(&self, libraries: &[impl AsRef<str>]) -> Option<(Span, Span)> {
        let ((base, library), (_, subject)) = (self.word(Role::Base)?, self.word(Role::Facet)?);
        libraries.iter().any(|it| it.as_ref() == base).then_some((library, subject))
    }

    /// Every `name=value` as written, wherever it stands.
    pub fn pairs(&self) -> impl DoubleEndedIterator<Item = &Item> + Clone {
        self.sections.iter().flat_map(Section::pairs)
    }

    /// White space next to a delimiter or at either end. It is no fault, and no part of a word.
    pub fn blanks(&self) -> Vec<Span> {
        let mut blanks = Vec::new();
        for item in self.sections.iter().flat_map(|section| &section.items) {
            blanks.push(Span::new(item.outer.start, item.span.start));
            if let Some(value) = item.value {
                let equals = Span::new(item.word.end, value.start).trimmed(&self.text);
                blanks.push(Span::new(item.word.end, equals.start));
                blanks.push(Span::new(equals.end, value.start));
            }
            blanks.push(Span::new(item.span.end, item.outer.end));
        }
        blanks.retain(|span| !span.is_empty());
        blanks
    }

    /// The commas inside the `[…]` lists of a value. The naming guide reserves the comma, but
    /// stdlib writes `shape=[2,3]` so often that it is one value here, and no fault.
    pub fn list_commas(&self, value: Span) -> Vec<Span> {
        check::commas(&self.text, value, true)
    }
}

fn parts(text: &str, sections: &[Section]) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut has_method = false;
    for section in sections {
        for item in section.filled() {
            let role = match section.component {
                Component::Language => Role::Language,
                Component::Base => Role::Base,
                _ if item.value.is_some() => Role::Parameter,
                Component::Method if !has_method => Role::Method,
                Component::Parameters if text[item.span].contains(HOLE) => Role::Parameter,
                _ => Role::Facet,
            };
            has_method |= role == Role::Method;
            parts.push(Part { role, span: item.word });
            parts.extend(item.value.map(|span| Part { role: Role::Value, span }));
        }
    }
    parts
}
