//! What the resolver finds wrong with a name.

use benchname_grammar::{CaseWord, Part, Span};
use benchname_source::Expansion;

use super::claims::Dispute;
use crate::package::NameId;
use crate::words::ValueKind;

#[derive(Clone)]
pub(crate) struct Verdict<'p> {
    /// The source at fault.
    pub(crate) span: Span,
    pub(crate) mistake: Mistake<'p>,
}

/// A `Span` in here is a range of the name, unless its comment says otherwise.
#[derive(Clone)]
pub(crate) enum Mistake<'p> {
    /// A word has become part of the base, since `gap` lacks its `delimiter`.
    LostDelimiter { gap: Span, delimiter: &'static str, word: &'p str },
    /// In a native file, this word is meant as the facet `native`.
    MisspelledNative(Part),
    /// The name has the facet `native` or lacks it, and a witness disagrees.
    Native(Dispute),
    /// A C file says `native`, and lies in the `native` folder below this one.
    NativeFolder(String),
    /// The same, for the method.
    Method(Dispute),
    /// The method is none. It may be the value of this `parameter`.
    NoMethod { range: Span, parameter: Option<&'static str> },
    /// This facet is the method that is measured.
    MethodAsFacet(Span),
    /// The base is not this package.
    Base(Dispute, BaseCause),
    /// The package's name is written twice. This is the first.
    DoubledBase(Span),
    /// Parameters, each with the dispute about its value and the source of the literal for that.
    Values(Vec<(&'p str, Dispute, Option<Span>)>),
    /// The arguments that fill these ranges belong in each other's place.
    Swapped([Span; 2]),
    /// A value is of a kind that its parameter does not take.
    WrongKind { parameter: &'p str, value: &'p str, has: ValueKind, needs: ValueKind },
    /// The argument for the value at `range` is not what the benchmark gets. Each of `right` is code
    /// that may be, the likeliest first. `evidence` is the source that shows it.
    WrongArgument { parameter: &'p str, range: Span, right: Vec<String>, evidence: Span },
    /// `len` is the side of a square input. `evidence` is the source of the timed call.
    SideAsLength { square: String, evidence: Span },
    /// The name `other` is printed the same.
    Duplicate { other: NameId, printed: &'p Expansion, difference: Difference<'p> },
    /// A loop prints this name for different inputs.
    Repeated(&'p Expansion),
    /// A counterpart has the word `right` in the place of `own`.
    Slip { other: NameId, own: CaseWord<'p>, right: CaseWord<'p>, arguments: Vec<String> },
    /// A counterpart sweeps over other values. `arguments` is code that may give those.
    OtherSweep { other: NameId, arguments: Vec<String> },
    /// A counterpart has more parameters. `is_certain` if no other name may be the counterpart.
    MissingParameters { other: NameId, missing: Vec<&'p str>, is_certain: bool },
    /// No name of the twin, which is this file, lines up with it.
    NotInTwin(usize),
}

#[derive(Clone, Copy)]
pub(crate) enum BaseCause {
    Sibling,
    Placeholder,
    Misspelling,
    NotTimed,
}

/// What sets a benchmark apart from another that has its name. A `Span` is the source of that.
/// In a `Sweep`, one has a fixed value of the parameter, which the sweep of the other reaches.
#[derive(Clone)]
pub(crate) enum Difference<'p> {
    SameCode,
    Method(&'p str, Span),
    Value { parameter: &'static str, own: &'static str, other: &'static str },
    Sweep { parameter: &'p str, is_own: bool },
    Line(Span),
    Unknown,
}

impl<'p> Mistake<'p> {
    pub(super) fn at(self, span: Span) -> Verdict<'p> {
        Verdict { span, mistake: self }
    }

    /// The name of the rule that reports it.
    pub(crate) fn rule(&self) -> &'static str {
        match self {
            Self::Native(Dispute { said: None, .. }) | Self::MisspelledNative(_) => {
                "missing-native-facet"
            }
            Self::Native(_) | Self::NativeFolder(_) => "stray-native-facet",
            Self::Method(Dispute { said: None, .. }) => "missing-method",
            Self::Method(_) | Self::NoMethod { .. } => "unused-method",
            Self::MethodAsFacet(_) => "method-as-facet",
            Self::Base(..) | Self::DoubledBase(_) => "foreign-base",
            Self::Values(_) => "contradicted-value",
            Self::Swapped(_) | Self::WrongKind { .. } | Self::WrongArgument { .. } => {
                "wrong-argument"
            }
            Self::SideAsLength { .. } => "inconsistent-parameter-name",
            Self::Duplicate { .. } | Self::Repeated(_) => "duplicate-name",
            Self::LostDelimiter { .. } | Self::NotInTwin(_) => "unmatched-name",
            Self::Slip { .. } | Self::OtherSweep { .. } => "unmatched-name",
            Self::MissingParameters { .. } => "unmatched-name",
        }
    }

    /// True if the code has to change. It was then copied, which explains all else about the name.
    pub(super) fn blames_code(&self) -> bool {
        matches!(self, Self::Native(dispute) | Self::Method(dispute) if !dispute.has_fix())
    }
}
