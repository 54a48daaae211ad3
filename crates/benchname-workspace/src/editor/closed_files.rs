//! The findings in files that are not open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use benchname_lint::{Finding, Severity};

use super::index::{LineRange, Locator};
use crate::files::guard;
use crate::packages::{FolderSettings, LoadedPackage};

/// A finding in a form that can be shown without its file.
#[derive(Clone, Debug, PartialEq)]
pub struct LocatedFinding {
    /// Where it is.
    pub place: LineRange,
    /// The name of its rule. `None` for a mistake in the settings.
    pub rule: Option<&'static str>,
    /// How bad it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The other places that are involved, each with what is there.
    pub related: Vec<(PathBuf, LineRange, String)>,
}

/// Keyed by file. A file with no problem has no entry.
pub(super) type FindingsByFile = BTreeMap<PathBuf, Vec<LocatedFinding>>;

impl LocatedFinding {
    /// Says at the start of a file why it is not checked.
    pub(super) fn unchecked(cause: &str) -> Self {
        Self {
            place: LineRange::default(),
            rule: Some("analysis-limit"),
            severity: Severity::Warning,
            message: format!("benchmark names are not checked here: {cause}"),
            related: Vec::new(),
        }
    }

    /// Says that a mistake in the settings keeps a file from being checked.
    pub(super) fn bad_settings(mistake: &str) -> Self {
        Self { rule: None, ..Self::unchecked(mistake) }
    }
}

/// Says in each of `files` that a mistake in the editor's settings keeps it from being checked.
pub(super) fn not_checked<'f>(
    files: impl Iterator<Item = (&'f PathBuf, &'f FolderSettings)>,
) -> FindingsByFile {
    let problems = files.filter_map(|(path, scope)| {
        Some((path.clone(), vec![LocatedFinding::bad_settings(&scope.editor_mistake()?)]))
    });
    problems.collect()
}

/// The errors and warnings in the `wanted` files of a package.
pub(super) fn check(
    loaded: &LoadedPackage,
    locator: Locator,
    wanted: impl Fn(&Path) -> bool,
) -> FindingsByFile {
    let package = loaded.package();
    let locator_of = |file: usize| locator(loaded.files[file].document.text());
    let problems_of = |file: usize| {
        let mut findings = package.check(file, loaded.settings(file));
        findings.retain(|finding| finding.severity > Severity::Hint);
        let locate = std::cell::LazyCell::new(|| locator_of(file));
        let problem = |finding: Finding| {
            let related = finding.related.into_iter().map(|other| {
                let place = locator_of(other.file)(other.span);
                (other.path, place, other.message)
            });
            LocatedFinding {
                place: locate(finding.span),
                rule: Some(finding.rule.name),
                severity: finding.severity,
                message: finding.message,
                related: related.collect(),
            }
        };
        findings.into_iter().map(problem).collect::<Vec<_>>()
    };
    let files = loaded.files.iter().enumerate().filter(|(_, file)| wanted(&file.path));
    let checked = files.map(|(index, file)| (&file.path, guard(&file.path, || problems_of(index))));
    let unreadable = loaded.errors.iter().filter(|error| wanted(&error.path));
    let outcomes = checked.chain(unreadable.map(|error| (&error.path, Err(error.clone()))));
    let lists = outcomes.map(|(path, outcome)| {
        (
            path.clone(),
            outcome.unwrap_or_else(|error| vec![LocatedFinding::unchecked(&error.message)]),
        )
    });
    lists.filter(|(_, problems)| !problems.is_empty()).collect()
}

/// The problems that the editor shows for closed files.
#[derive(Default)]
pub(super) struct ShownFindings(FindingsByFile);

impl ShownFindings {
    pub(super) fn has(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    /// The editor's list for `file` has been replaced, since it was opened or closed.
    pub(super) fn forget(&mut self, file: &Path) {
        self.0.remove(file);
    }

    /// Takes `current` to be shown from now on. Returns the lists that the editor has to be sent.
    pub(super) fn update(
        &mut self,
        current: BTreeMap<&PathBuf, &Vec<LocatedFinding>>,
    ) -> FindingsByFile {
        let gone = self.0.extract_if(.., |file, _| !current.contains_key(file));
        let mut changed: FindingsByFile = gone.map(|(file, _)| (file, Vec::new())).collect();
        for (file, problems) in current {
            if self.0.get(file) != Some(problems) {
                self.0.insert(file.clone(), problems.clone());
                changed.insert(file.clone(), problems.clone());
            }
        }
        changed
    }
}
