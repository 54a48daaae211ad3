//! The settings that apply to a file, after all layers are merged.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use benchname_grammar::Role;
use globset::GlobSet;

use super::rule::{Level, Rule, Severity};

/// The settings that apply to a file.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The libraries that may stand in the place of the base.
    pub libraries: Vec<String>,
    /// The order that these parameters must keep.
    pub order: Vec<String>,
    /// Parameter names to replace, each with the name to use.
    pub parameter_aliases: BTreeMap<String, String>,
    /// Facets to replace, each with the facet to use.
    pub facet_aliases: BTreeMap<String, String>,
    /// Words that must be written as a [`Role::Facet`], or as a [`Role::Method`].
    pub roles: BTreeMap<String, Role>,
    pub(crate) include: GlobSet,
    pub(crate) exclude: GlobSet,
    pub(crate) levels: BTreeMap<&'static str, Level>,
    /// The levels that the rules which `--select` left out would have.
    pub(crate) unselected: BTreeMap<&'static str, Level>,
    /// True if `--select` chose the rules.
    pub(crate) is_selected: bool,
}

impl Settings {
    /// The severity of a rule's findings, or `None` if it is off.
    pub fn severity(&self, rule: &Rule) -> Option<Severity> {
        self.levels.get(rule.name)?.severity()
    }

    /// True if the user is shown the findings of the rule that is called `rule`.
    pub(crate) fn shows(&self, rule: &str) -> bool {
        let severity = self.levels.get(rule).and_then(|level| level.severity());
        severity.is_some_and(|severity| self.acts_on(severity))
    }

    /// Whether a finding is printed and fixed in bulk. A hint is, only if its rule was selected.
    pub fn acts_on(&self, severity: Severity) -> bool {
        severity > Severity::Hint || self.is_selected
    }

    /// These settings, with the rules that `--select` left out.
    pub(crate) fn without_selection(&self) -> Cow<'_, Self> {
        let mut settings = Cow::Borrowed(self);
        if self.is_selected {
            settings.to_mut().levels.extend(&self.unselected);
            settings.to_mut().is_selected = false;
        }
        settings
    }

    /// Whether a walk takes the file at `path`, which is relative to where the settings apply.
    pub fn includes(&self, path: &Path) -> bool {
        self.include.is_match(path) && !self.excludes(path)
    }

    /// Whether `include` matches `path`, whatever `exclude` says.
    pub fn matches_include(&self, path: &Path) -> bool {
        self.include.is_match(path)
    }

    /// Whether `exclude` matches `path` or a folder above it.
    pub fn excludes(&self, path: &Path) -> bool {
        !self.exclude.is_empty() && path.ancestors().any(|folder| self.exclude.is_match(folder))
    }
}
