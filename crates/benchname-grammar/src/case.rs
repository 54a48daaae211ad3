//! What makes two names counterparts: they measure the same case, in whatever language or library.

use std::fmt;

use crate::vocabulary::NATIVE;
use crate::{Language, Parsed, Part, Role, Span, package};

/// A facet, a method or the name of a parameter. Words with the same role and text are equal.
#[derive(Clone, Copy, Debug)]
pub struct CaseWord<'p> {
    /// Its role.
    pub role: Role,
    /// Its text.
    pub text: &'p str,
    /// Where it stands in its name.
    pub range: Span,
}

impl<'p> CaseWord<'p> {
    /// What it is compared and sorted by.
    pub fn key(&self) -> (Role, &'p str) {
        (self.role, self.text)
    }
}

impl PartialEq for CaseWord<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

/// Writes a facet and a method with their delimiters.
impl fmt::Display for CaseWord<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.role {
            Role::Facet => write!(f, "::{}", self.text),
            Role::Method => write!(f, ":{}", self.text),
            _ => f.write_str(self.text),
        }
    }
}

impl Parsed {
    /// The words that say which case the name measures, sorted. Counterparts have the same. The
    /// base, `native` and `libraries` are left out, and so is a method that is part of the name of
    /// the `package`.
    ///
    /// ```
    /// use benchname_grammar::{LIBRARIES, parse};
    ///
    /// let (a, b) = (parse("python::scipy::beta:cdf:len=1"), parse("@stdlib/beta/cdf:len=10"));
    /// let package = || Some("@stdlib/beta/cdf".to_owned());
    /// assert_eq!(a.case_words(&LIBRARIES, package), b.case_words(&LIBRARIES, package));
    /// ```
    pub fn case_words(
        &self,
        libraries: &[impl AsRef<str>],
        package: impl Fn() -> Option<String>,
    ) -> Vec<CaseWord<'_>> {
        let subject = self.library(libraries).map(|(_, subject)| subject);
        let mut words = Vec::new();
        for &Part { role, span } in self.parts() {
            let text = &self.text()[span];
            let tells_case = match role {
                Role::Facet => {
                    let is_library = libraries.iter().any(|library| library.as_ref() == text);
                    Some(span) != subject && text != NATIVE && !is_library
                }
                Role::Method if self.word(Role::Language).is_some() => {
                    let (name, package) = (self.name(), package().unwrap_or_default());
                    name.language() == Language::JavaScript
                        || !package::is_spelled_by(&package, name.subject(libraries).base, text)
                }
                _ => role == Role::Method || role == Role::Parameter,
            };
            if tells_case {
                words.push(CaseWord { role, text, range: span });
            }
        }
        words.sort_by_key(CaseWord::key);
        words.dedup();
        words
    }
}
