use crate::{Language, Span};

/// One way in which a name breaks the grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// The characters at fault. Empty where something is missing at the start or the end.
    pub span: Span,
    /// The index of the [`Section`](crate::Section) that holds them.
    pub section: usize,
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// `sin:ndarray::native`
    FacetsOutOfOrder,
    /// `sin:len=1:ndarray`
    MethodOutOfOrder,
    /// `sin::polyfill::array`
    RepeatedFacets,
    /// `sin:dtype=int8:len=1`
    RepeatedParameters,
    /// `sin::len=1`
    ParameterInFacets,
    /// `sin:ndarray:native`
    MultipleMethods,
    /// `sin:len=1,sorted`
    ParameterWithoutValue,
    /// `stack:push,pop`
    ListWithoutValues,
    /// `sin:len=1,len=2`
    DuplicateParameter,
    /// `sin::a,,b` or `sin:from:`
    StrayDelimiter,
    /// `sin:::native`
    ExtraColons,
    /// `c::` or `:len=1`
    MissingBase,
    /// `sin:=1`
    MissingParameterName,
    /// `sin:len=`
    MissingValue,
    /// `sin,cos`
    ReservedInBase,
    /// `umask::set,=`
    ReservedInFacet,
    /// `sin:expr=a=b`
    ReservedInValue,
    /// `sin:shape=2,3`
    CommaInValue,
    /// `py::scipy::sin`, with the language that is meant.
    UnknownLanguage(Language),
}

impl FaultKind {
    /// The name of the benchname rule that reports it.
    pub const fn rule(self) -> &'static str {
        match self {
            Self::FacetsOutOfOrder | Self::MethodOutOfOrder => "component-order",
            Self::RepeatedFacets => "repeated-facets",
            Self::RepeatedParameters => "repeated-parameters",
            Self::ParameterInFacets => "parameter-in-facets",
            Self::MultipleMethods => "multiple-methods",
            Self::ParameterWithoutValue | Self::ListWithoutValues => "parameter-without-value",
            Self::DuplicateParameter => "duplicate-parameter",
            Self::StrayDelimiter
            | Self::ExtraColons
            | Self::MissingBase
            | Self::MissingParameterName
            | Self::MissingValue => "empty-component",
            Self::ReservedInBase
            | Self::ReservedInFacet
            | Self::ReservedInValue
            | Self::CommaInValue => "reserved-character",
            Self::UnknownLanguage(_) => "unknown-language",
        }
    }

    /// Says what is wrong, given the text of the fault's span.
    pub fn message(self, text: &str) -> String {
        let word = text.trim_start_matches(':').trim();
        match self {
            Self::FacetsOutOfOrder => {
                format!("facets come before the method and parameters, but `{text}` follows them")
            }
            Self::MethodOutOfOrder => {
                format!("the method comes before the parameters, but `{word}` follows them")
            }
            Self::RepeatedFacets => {
                format!("`{text}` starts a second list of facets; separate facets with `,`")
            }
            Self::RepeatedParameters => {
                "this `:` starts a second list of parameters; separate parameters with `,`".into()
            }
            Self::ParameterInFacets => {
                format!(
                    "`{word}` is a parameter in the list of facets; parameters follow a single `:`"
                )
            }
            Self::MultipleMethods => format!("`{word}` is a second method; a name has at most one"),
            Self::ParameterWithoutValue => {
                format!("parameter `{word}` has no value")
            }
            Self::ListWithoutValues => {
                format!("the comma makes `{word}` a list of parameters, but they have no `=value`")
            }
            Self::DuplicateParameter => format!("the parameter `{word}` is given twice"),
            Self::StrayDelimiter => format!("this `{}` separates nothing", text.trim()),
            Self::ExtraColons => {
                format!("`{text}` is not a delimiter; facets follow `::`, and the rest follows `:`")
            }
            Self::MissingBase => "the name has no base".into(),
            Self::MissingParameterName => format!("the parameter `{word}` has no name"),
            Self::MissingValue => format!("the value of parameter `{word}` is empty"),
            Self::ReservedInBase => format!("`{text}` is reserved and cannot be part of the base"),
            Self::ReservedInFacet => {
                format!("`=` is reserved and cannot be part of a facet; spell `{text}` as a word")
            }
            Self::ReservedInValue => format!("`{text}` is reserved and cannot be part of a value"),
            Self::CommaInValue => "`,` separates parameters and cannot be part of a value".into(),
            Self::UnknownLanguage(language) => {
                format!("`{word}` is not a canonical language name; write `{language}`")
            }
        }
    }
}
