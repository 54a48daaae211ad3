//! Judges each component of a name against its code and its path.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::verdict::{Mistake, Verdict};
use super::{base, method, native, readings, values};
use crate::model::Settings;
use crate::package::{NameId, Package};
use crate::witnesses::{Description, PathFacts};

/// Gives the verdicts on the names of one package, under one file's settings.
pub(crate) struct Resolver<'c, 'p> {
    package: &'c Package<'p>,
    settings: &'c Settings,
    paths: RefCell<FxHashMap<usize, Rc<PathFacts>>>,
    descriptions: RefCell<FxHashMap<NameId, Rc<Description<'c, 'p>>>>,
    verdicts: RefCell<FxHashMap<NameId, Rc<[Verdict<'p>]>>>,
}

impl<'c, 'p> Resolver<'c, 'p> {
    pub(crate) fn new(package: &'c Package<'p>, settings: &'c Settings) -> Self {
        let (paths, descriptions, verdicts) = Default::default();
        Self { package, settings, paths, descriptions, verdicts }
    }

    pub(crate) fn describe(&self, id: NameId) -> Rc<Description<'c, 'p>> {
        let describe = || {
            let mut paths = self.paths.borrow_mut();
            let path =
                paths.entry(id.0).or_insert_with(|| PathFacts::new(self.package, id.0).into());
            Rc::new(Description::new(self.package, self.settings, id, path.clone()))
        };
        self.descriptions.borrow_mut().entry(id).or_insert_with(describe).clone()
    }

    /// The verdicts that don't compare the name with others.
    pub(super) fn truth(&self, id: NameId) -> Rc<[Verdict<'p>]> {
        let own = self.describe(id);
        self.verdicts.borrow_mut().entry(id).or_insert_with(|| judge(&own).into()).clone()
    }

    /// True if the user is shown that the name `id` is false. A rule that is off, a hidden hint
    /// and a suppressed finding explain nothing.
    pub(super) fn is_explained(&self, id: NameId) -> bool {
        self.truth(id).iter().any(|verdict| self.is_shown(id, verdict))
    }

    /// The same, for the words by which names line up. A wrong base or a missing `native` is not
    /// among those, and so is a mistake of its own.
    pub(super) fn has_wrong_words(&self, id: NameId) -> bool {
        self.truth(id).iter().any(|verdict| {
            let is_other_word = matches!(verdict.mistake, Mistake::Native(_) | Mistake::Base(..));
            (!is_other_word || verdict.mistake.blames_code()) && self.is_shown(id, verdict)
        })
    }

    fn is_shown(&self, id: NameId, verdict: &Verdict) -> bool {
        let (rule, suppressions) = (verdict.mistake.rule(), self.package.suppressions(id.0));
        self.settings.shows(rule)
            && suppressions.matching(rule, verdict.span, Some(id.1)).is_empty()
    }
}

fn judge<'p>(own: &Description<'_, 'p>) -> Vec<Verdict<'p>> {
    if !own.file.is_well_formed(own.name) || readings::has_wrong_delimiter(own) {
        return Vec::new();
    }
    if let Some(verdict) = base::lost_delimiter(own).or_else(|| native::misspelled(own)) {
        return vec![verdict];
    }
    let mut verdicts = Vec::new();
    for verdict in [native::judge(own), method::judge(own)].into_iter().flatten() {
        if verdict.mistake.blames_code() {
            return vec![verdict];
        }
        verdicts.push(verdict);
    }
    verdicts.dedup_by_key(|verdict| verdict.span);
    let of_values = values::judge(own);
    if !matches!(of_values[..], [Verdict { mistake: Mistake::Swapped(_), .. }]) {
        verdicts.extend(base::judge(own));
    }
    verdicts.extend(of_values);
    verdicts
}
