use crate::{Parameter, Parsed, Span};

/// A parsed name as plain data. These are the fields that benchname's commands write as JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Record {
    /// The name as written.
    pub name: String,
    /// The canonical language; `javascript` where it is implied.
    pub language: &'static str,
    /// The base.
    pub base: String,
    /// The facets.
    pub facets: Vec<String>,
    /// The method.
    pub method: Option<String>,
    /// The parameters.
    pub parameters: Vec<Parameter>,
    /// The faults.
    pub errors: Vec<RecordError>,
}

/// A fault of a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct RecordError {
    /// The rule that the name breaks.
    pub rule: &'static str,
    /// What is wrong.
    pub message: String,
}

impl Parsed {
    /// The name as plain data.
    pub fn record(&self) -> Record {
        self.record_with(|span| self.text()[span].to_owned())
    }

    /// The name as plain data, with all text spelled by `spell`, which may fill its holes.
    pub fn record_with(&self, spell: impl Fn(Span) -> String) -> Record {
        let name = self.name_with(&spell);
        let errors = self.faults().iter().map(|fault| RecordError {
            rule: fault.kind.rule(),
            message: fault.kind.message(&spell(fault.span)),
        });
        Record {
            name: spell(Span::new(0, self.text().len())),
            language: name.language.as_str(),
            base: name.base,
            facets: name.facets,
            method: name.method,
            parameters: name.parameters,
            errors: errors.collect(),
        }
    }
}
