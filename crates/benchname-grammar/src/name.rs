use std::fmt;
use std::str::FromStr;

use crate::section::group_length;
use crate::{Language, Parsed, Part, Role, Span, check, parse};

/// The components of a benchmark name.
///
/// A name that was built here prints as text that parses back to an equal name.
///
/// ```
/// use benchname_grammar::{Language, Name};
///
/// let name = Name::new("daxpy")?
///     .with_language(Language::C)
///     .with_method("ndarray")?
///     .with_parameter("len", "100")?;
/// assert_eq!(name.to_string(), "c::daxpy:ndarray:len=100");
/// assert_eq!(name.to_string().parse(), Ok(name));
/// assert!(Name::new("a:b").is_err());
/// # Ok::<(), benchname_grammar::BuildError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name {
    pub(crate) language: Language,
    pub(crate) base: String,
    pub(crate) facets: Vec<String>,
    pub(crate) method: Option<String>,
    pub(crate) parameters: Vec<Parameter>,
}

/// One `name=value` pair.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Parameter {
    /// What precedes the `=`.
    pub name: String,
    /// What follows it.
    pub value: String,
}

/// What a benchmark measures, whichever way round its name is written. See [`Name::subject`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject<'a> {
    /// The package or operation.
    pub base: &'a str,
    /// The facets, with a library from the place of the base first.
    pub facets: Vec<&'a str>,
}

/// Why a word or a text makes no name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The word is empty.
    #[error("a {} cannot be empty", .0.as_str())]
    Empty(Role),
    /// The word holds a delimiter.
    #[error("`{}` is reserved and cannot be part of a {}", .1, .0.as_str())]
    Reserved(Role, char),
    /// The word holds a control character, or starts or ends with a blank.
    #[error("a {} cannot hold a control character, or start or end with a blank", .0.as_str())]
    Blank(Role),
    /// A bracket in a value would take in what follows the value.
    #[error("a bracket in the value is never closed")]
    Unclosed,
    /// The name has this parameter already.
    #[error("the parameter `{0}` is given twice")]
    Duplicate(String),
    /// The text breaks the grammar. This is the message of its first fault.
    #[error("{0}")]
    Malformed(String),
}

/// Checks that `word` can stand in a name in the given role.
///
/// ```
/// use benchname_grammar::{Role, validate};
///
/// assert!(validate(Role::Value, "[2,3]").is_ok());
/// assert!(validate(Role::Facet, "a,b").is_err());
/// ```
pub fn validate(role: Role, word: &str) -> Result<(), BuildError> {
    if word.is_empty() {
        return Err(BuildError::Empty(role));
    }
    if word.trim() != word || word.contains(char::is_control) {
        return Err(BuildError::Blank(role));
    }
    let is_value = role == Role::Value;
    let listed = is_value && check::commas(word, Span::new(0, word.len()), false).is_empty();
    if let Some(reserved) = word.chars().find(|&c| c == ':' || c == '=' || (c == ',' && !listed)) {
        return Err(BuildError::Reserved(role, reserved));
    }
    let mut opening = word.match_indices(['[', '(']);
    if is_value && opening.any(|(at, _)| group_length(&word.as_bytes()[at..]).is_none()) {
        return Err(BuildError::Unclosed);
    }
    Ok(())
}

fn checked(role: Role, word: &str) -> Result<String, BuildError> {
    validate(role, word).map(|()| word.to_owned())
}

impl Name {
    /// The name of a JavaScript benchmark that has only a base.
    pub fn new(base: &str) -> Result<Self, BuildError> {
        Ok(Self { base: checked(Role::Base, base)?, ..Self::default() })
    }

    /// Sets the language.
    pub fn with_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Adds a facet after the others.
    pub fn with_facet(mut self, facet: &str) -> Result<Self, BuildError> {
        self.facets.push(checked(Role::Facet, facet)?);
        Ok(self)
    }

    /// Sets the method.
    pub fn with_method(self, method: &str) -> Result<Self, BuildError> {
        Ok(Self { method: Some(checked(Role::Method, method)?), ..self })
    }

    /// Adds a parameter after the others.
    pub fn with_parameter(mut self, name: &str, value: &str) -> Result<Self, BuildError> {
        if self.parameter(name).is_some() {
            return Err(BuildError::Duplicate(name.to_owned()));
        }
        let (name, value) = (checked(Role::Parameter, name)?, checked(Role::Value, value)?);
        self.parameters.push(Parameter { name, value });
        Ok(self)
    }

    /// The language, which is JavaScript where the name gives none.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The base.
    pub fn base(&self) -> &str {
        &self.base
    }

    /// The facets, in the order written.
    pub fn facets(&self) -> &[String] {
        &self.facets
    }

    /// The method.
    pub fn method(&self) -> Option<&str> {
        self.method.as_deref()
    }

    /// The parameters, in the order written.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The value of the parameter called `name`.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|it| it.name == name).map(|it| it.value.as_str())
    }

    /// What is measured. By the grammar `c::cephes::sin` has the base `cephes` and the facet
    /// `sin`; to line names up across languages, such a library counts as a facet.
    ///
    /// ```
    /// use benchname_grammar::{LIBRARIES, parse};
    ///
    /// let name = parse("c::cephes::sin").name();
    /// let subject = name.subject(&LIBRARIES);
    /// assert_eq!((subject.base, subject.facets), ("sin", vec!["cephes"]));
    /// ```
    pub fn subject(&self, libraries: &[impl AsRef<str>]) -> Subject<'_> {
        let mut base = self.base();
        let mut facets: Vec<&str> = self.facets.iter().map(String::as_str).collect();
        if let Some(first) = facets.first_mut()
            && libraries.iter().any(|library| library.as_ref() == base)
        {
            std::mem::swap(first, &mut base);
        }
        Subject { base, facets }
    }
}

impl Parsed {
    /// The name. For a text with faults this is the likeliest reading.
    pub fn name(&self) -> Name {
        self.name_with(|span| self.text()[span].to_owned())
    }

    /// The name, with each word spelled by `spell`, which may fill its holes.
    pub fn name_with(&self, spell: impl Fn(Span) -> String) -> Name {
        let mut name = Name::default();
        for &Part { role, span } in self.parts() {
            match role {
                Role::Language => {
                    name.language = Language::from_alias(&self.text()[span]).unwrap_or_default();
                }
                Role::Base => name.base = spell(span),
                Role::Facet => name.facets.push(spell(span)),
                Role::Method => name.method = Some(spell(span)),
                Role::Parameter => {
                    name.parameters.push(Parameter { name: spell(span), value: String::new() });
                }
                Role::Value => {
                    if let Some(parameter) = name.parameters.last_mut() {
                        parameter.value = spell(span);
                    }
                }
            }
        }
        name
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reads_as_language =
            !self.facets.is_empty() && Language::from_canonical(&self.base).is_some();
        if self.language != Language::JavaScript || reads_as_language {
            write!(f, "{}::", self.language)?;
        }
        f.write_str(&self.base)?;
        for (index, facet) in self.facets.iter().enumerate() {
            write!(f, "{}{facet}", if index == 0 { "::" } else { "," })?;
        }
        if let Some(method) = &self.method {
            write!(f, ":{method}")?;
        }
        for (index, Parameter { name, value }) in self.parameters.iter().enumerate() {
            write!(f, "{}{name}={value}", if index == 0 { ":" } else { "," })?;
        }
        Ok(())
    }
}

/// Parses a name and refuses one with a fault.
impl FromStr for Name {
    type Err = BuildError;

    fn from_str(text: &str) -> Result<Self, BuildError> {
        let parsed = parse(text);
        match parsed.faults().first() {
            Some(fault) => Err(BuildError::Malformed(fault.kind.message(&text[fault.span]))),
            None => Ok(parsed.name()),
        }
    }
}
