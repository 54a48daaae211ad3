//! What the witnesses say about one component of a name, and how that is weighed.

use benchname_grammar::Span;

use crate::package::NameId;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Witness {
    /// The benchmark's code, with the source that shows its claim if there is any.
    Code(Option<Span>),
    Path,
    Counterpart(NameId),
}

#[derive(Clone)]
pub(crate) struct Claim {
    pub(crate) witness: Witness,
    /// `None` if the name should not have the component.
    pub(crate) value: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The witnesses agree with each other, so the name can be fixed.
    NameIsWrong,
    /// The path or a counterpart agrees with the name, and the code does not.
    CodeWasCopied,
    /// The name sweeps over values, and the timed call always gets the same.
    SweepIsIgnored,
    /// They disagree in another way.
    Undecided,
}

/// A component on which some witness contradicts the name.
#[derive(Clone)]
pub(crate) struct Dispute {
    /// What the name has.
    pub(crate) said: Option<String>,
    /// Its range in the name, or else that of the whole name.
    pub(crate) range: Span,
    pub(crate) claims: Vec<Claim>,
    pub(crate) outcome: Outcome,
}

impl Claim {
    pub(super) fn new(witness: Witness, value: Option<&str>) -> Self {
        Self { witness, value: value.map(str::to_owned) }
    }

    pub(super) fn of_code(value: Option<&str>, span: Span) -> Self {
        Self::new(Witness::Code(Some(span)), value)
    }

    pub(crate) fn is_of_code(&self) -> bool {
        matches!(self.witness, Witness::Code(_))
    }
}

impl Dispute {
    /// `None` if no claim contradicts what the name has `said`.
    pub(super) fn weigh(said: Option<&str>, range: Span, claims: Vec<Claim>) -> Option<Self> {
        let (backing, opposing): (Vec<_>, Vec<_>) =
            claims.iter().partition(|claim| claim.value.as_deref() == said);
        let first = opposing.first()?;
        let outcome = if backing.is_empty() && opposing.iter().all(|c| c.value == first.value) {
            Outcome::NameIsWrong
        } else if !backing.is_empty() && opposing.iter().all(|claim| claim.is_of_code()) {
            Outcome::CodeWasCopied
        } else {
            Outcome::Undecided
        };
        Some(Self { said: said.map(str::to_owned), range, claims, outcome })
    }

    pub(crate) fn has_fix(&self) -> bool {
        self.outcome == Outcome::NameIsWrong
    }

    /// What the name should have, if the witnesses agree on that and it is not nothing.
    pub(crate) fn right(&self) -> Option<&str> {
        self.claims.first().filter(|_| self.has_fix())?.value.as_deref()
    }
}
