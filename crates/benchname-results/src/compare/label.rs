use std::fmt;

use benchname_grammar::Parameter;

/// The components of a name that a table, a row or a column stands for. Each component of a
/// benchmark is in exactly one of its three labels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label {
    /// The package or operation.
    pub subject: Option<String>,
    /// The method. `Some(None)` is the main export.
    pub method: Option<Option<String>>,
    /// The language and facets, as in `c::cephes`.
    pub variant: Option<String>,
    /// The facets that name a case, and so are not in the variant.
    pub cases: Vec<String>,
    /// The parameters.
    pub parameters: Vec<Parameter>,
}

impl Label {
    /// The label as text, which is never empty.
    pub(crate) fn title(&self) -> String {
        Some(self.to_string()).filter(|it| !it.is_empty()).unwrap_or("all benchmarks".into())
    }

    /// The components of both labels.
    pub(crate) fn joined(&self, other: &Self) -> Self {
        Self {
            subject: self.subject.clone().or(other.subject.clone()),
            method: self.method.clone().or(other.method.clone()),
            variant: self.variant.clone().or(other.variant.clone()),
            cases: [&*self.cases, &other.cases].concat(),
            parameters: [&*self.parameters, &other.parameters].concat(),
        }
    }

    /// The subject and the method, as a name spells them.
    pub(crate) fn function(&self) -> Option<String> {
        match (&self.subject, &self.method) {
            (subject, Some(Some(method))) => {
                Some(format!("{}:{method}", subject.as_deref().unwrap_or_default()))
            }
            (None, Some(None)) => Some("main".into()),
            (subject, _) => subject.clone(),
        }
    }

    /// The variant and the cases, as in `c::native` or `::integers`.
    fn facets(&self) -> Option<String> {
        if self.cases.is_empty() {
            return self.variant.clone();
        }
        let variant = self.variant.as_deref().unwrap_or_default();
        let separator = if variant.contains("::") { "," } else { "::" };
        Some(format!("{variant}{separator}{}", self.cases.join(",")))
    }

    /// The variant and the parameters, as a name spells them.
    pub(crate) fn case(&self) -> Option<String> {
        let parameters: Vec<String> = self.parameters.iter().map(pair).collect();
        let parameters = Some(parameters.join(",")).filter(|text| !text.is_empty());
        let parts: Vec<String> = self.facets().into_iter().chain(parameters).collect();
        Some(parts.join(":")).filter(|text| !text.is_empty())
    }

    /// The function, the variant and each `name=value`.
    pub(crate) fn parts(&self) -> Vec<String> {
        let parameters = self.parameters.iter().map(pair);
        self.function().into_iter().chain(self.facets()).chain(parameters).collect()
    }
}

pub(crate) fn pair(Parameter { name, value }: &Parameter) -> String {
    format!("{name}={value}")
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.function(), self.case()) {
            (Some(function), Some(case)) => write!(f, "{function} ({case})"),
            (function, case) => f.write_str(&function.or(case).unwrap_or_default()),
        }
    }
}
