//! Decides whether a name is true.
//!
//! A benchmark has three witnesses besides its name: its code, its path and its counterparts. For
//! each component of the name they make [`Claim`]s, which [`Dispute::weigh`] turns into one outcome.
//! All precedence between mistakes is settled here. The rules only put the verdicts into words.

// Each module imports only from those above it.

mod claims;

mod verdict;

pub(crate) mod readings;

mod base;
mod method;
mod native;
mod observed;
mod sizes;
pub(crate) mod swaps;

mod values;

mod truth;

mod alignment;
mod duplicates;

pub(crate) use self::claims::{Claim, Dispute, Outcome, Witness};
pub(crate) use self::truth::Resolver;
pub(crate) use self::verdict::{BaseCause, Difference, Mistake, Verdict};

use crate::package::NameId;

impl<'p> Resolver<'_, 'p> {
    /// What is wrong with the name `id`. A false name explains why it collides with another, or
    /// fails to line up with one, so that is then reported on neither.
    pub(crate) fn verdicts(&self, id: NameId) -> Vec<Verdict<'p>> {
        let own = self.describe(id);
        if !own.file.is_well_formed(own.name) {
            return Vec::new();
        }
        let mut verdicts = self.truth(id).to_vec();
        verdicts.extend(duplicates::judge(self, &own));
        verdicts.extend(alignment::judge(self, &own));
        verdicts
    }
}
