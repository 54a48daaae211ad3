//! What a rule can ask about a name, and how it reports.

use std::cell::RefCell;

use benchname_grammar::{Fault, Parsed, Role, Span};
use benchname_source::{FlawKind, Template};
use rustc_hash::FxHashMap;

use crate::cases::NameId;
use crate::description::{Code, Description};
use crate::file::File;
use crate::finding::{Finding, Related};
use crate::package::Package;
use crate::rule::{Group, Rule};
use crate::settings::Settings;

/// A rule with the function that runs it on one name.
pub(crate) struct Check {
    pub(crate) rule: &'static Rule,
    pub(crate) run: fn(&mut Context),
}

/// What is said about a flaw.
pub(crate) struct Wording {
    pub(crate) message: String,
    /// The title of its fix.
    pub(crate) fix: String,
}

impl Wording {
    pub(crate) fn new(message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { message: message.into(), fix: fix.into() }
    }
}

/// What all names share while one file is checked.
pub(crate) struct Run<'c, 'p> {
    package: &'c Package<'p>,
    settings: &'c Settings,
    checks: &'static [Check],
    /// The cache of [`Context::is_explained`].
    explained: RefCell<FxHashMap<NameId, bool>>,
}

/// One name, as the rules see it.
pub(crate) struct Context<'c, 'p> {
    pub(crate) package: &'c Package<'p>,
    pub(crate) settings: &'c Settings,
    pub(crate) file: &'p File,
    pub(crate) id: NameId,
    pub(crate) name: &'p Template,
    pub(crate) parsed: &'p Parsed,
    pub(crate) description: &'c Description<'p>,
    /// The code in the description.
    pub(crate) code: Code<'p>,
    pub(crate) findings: Vec<Finding>,
    run: &'c Run<'c, 'p>,
    /// The rule that is running.
    rule: &'static Rule,
    is_well_formed: bool,
}

impl<'c, 'p> Run<'c, 'p> {
    pub(crate) fn new(
        package: &'c Package<'p>,
        settings: &'c Settings,
        checks: &'static [Check],
    ) -> Self {
        Self { package, settings, checks, explained: RefCell::default() }
    }
}

impl<'c, 'p> Context<'c, 'p> {
    pub(crate) fn new(run: &'c Run<'c, 'p>, id: NameId) -> Self {
        let (file, name) = (&run.package.files[id.0], run.package.name(id));
        let description = run.package.describe(id);
        Self {
            package: run.package,
            settings: run.settings,
            file,
            id,
            name,
            parsed: &name.parsed,
            description,
            code: description.code,
            findings: Vec::new(),
            run,
            rule: run.checks[0].rule,
            is_well_formed: file.is_well_formed(name),
        }
    }

    pub(crate) fn run(&mut self, check: &Check) {
        if self.is_well_formed || check.rule.group != Group::Package {
            self.rule = check.rule;
            (check.run)(self);
        }
    }

    /// True if the user is shown a finding on the name `id` that explains a collision: see
    /// [`Rule::explains_collision`]. A rule that is off, a hidden hint and a suppressed finding
    /// explain nothing. A rule that explains collisions must not call this.
    pub(crate) fn is_explained(&self, id: NameId) -> bool {
        if let Some(&known) = self.run.explained.borrow().get(&id) {
            return known;
        }
        let is_shown = |rule| {
            self.settings.severity(rule).is_some_and(|severity| self.settings.acts_on(severity))
        };
        let mut other = Self::new(self.run, id);
        for check in self.run.checks {
            if check.rule.explains_collision && is_shown(check.rule) {
                other.run(check);
            }
        }
        let suppressions = self.package.suppressions(id.0);
        let is_explained =
            other.findings.iter().any(|finding| suppressions.matching(finding).next().is_none());
        self.run.explained.borrow_mut().insert(id, is_explained);
        is_explained
    }

    /// Reports a range of the name.
    pub(crate) fn report(&mut self, range: Span, message: impl Into<String>) -> &mut Finding {
        self.report_at(self.name.locate(range), message)
    }

    /// Reports a span of the source.
    pub(crate) fn report_at(&mut self, span: Span, message: impl Into<String>) -> &mut Finding {
        let index = self.findings.len();
        self.findings.push(Finding::new(self.rule, span, message.into(), Some(self.id.1)));
        &mut self.findings[index]
    }

    /// The parser's faults that belong to this rule.
    pub(crate) fn faults(&self) -> impl Iterator<Item = Fault> + use<'p> {
        let rule = self.rule.name;
        self.parsed.faults().iter().copied().filter(move |fault| fault.kind.rule() == rule)
    }

    pub(crate) fn report_fault(&mut self, fault: Fault) -> &mut Finding {
        self.report(fault.span, fault.kind.message(&self.name.render(fault.span)))
    }

    /// Reports the flaws in the code of the name that `describe` gives a wording for.
    pub(crate) fn report_flaws(&mut self, describe: impl Fn(&FlawKind) -> Option<Wording>) {
        for flaw in &self.name.flaws {
            let Some(Wording { message, fix }) = describe(&flaw.kind) else { continue };
            let finding = self.report_at(flaw.span, message);
            if let Some(change) = &flaw.change {
                finding.add_fix(fix, flaw.is_certain, change.clone());
            }
        }
    }

    pub(crate) fn text(&self, range: Span) -> &'p str {
        &self.parsed.text()[range]
    }

    pub(crate) fn facet(&self, word: &str) -> Option<Span> {
        self.parsed.words(Role::Facet).find(|&(facet, _)| facet == word).map(|(_, range)| range)
    }

    /// The library that stands in the place of the base, as in `c::cephes::sin`.
    pub(crate) fn library(&self) -> Option<Span> {
        self.parsed.library(&self.settings.libraries).map(|(library, _)| library)
    }

    /// The facets, without the one that names what is measured after a library.
    pub(crate) fn facets(&self) -> impl Iterator<Item = (&'p str, Span)> + use<'p> {
        self.parsed.words(Role::Facet).skip(usize::from(self.library().is_some()))
    }

    /// The role that the `roles` setting gives to `word`.
    pub(crate) fn role_of(&self, word: &str) -> Option<Role> {
        self.settings.roles.get(word).copied()
    }

    /// For a message: "line 3 of `benchmark/a.js`", where the name `other` is. Also a pointer to it.
    pub(crate) fn point_to(&self, other: NameId, what: &str) -> (String, Related) {
        let (file, span) = (&self.package.files[other.0], self.package.name(other).origin());
        let mut place = format!("line {}", self.package.lines(other.0).line(span.start) + 1);
        let path = self
            .package
            .surroundings
            .folder()
            .and_then(|folder| file.path.strip_prefix(folder).ok());
        if let Some(path) = path.filter(|_| other.0 != self.id.0) {
            place += &format!(
                " of `{}`",
                path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
            );
        }
        (place, Related { file: other.0, path: file.path.clone(), span, message: what.to_owned() })
    }

    /// A pointer to `span` of this file.
    pub(crate) fn pointer(&self, span: Span, what: impl Into<String>) -> Related {
        Related { file: self.id.0, path: self.file.path.clone(), span, message: what.into() }
    }

    pub(crate) fn source(&self, span: Span) -> &'p str {
        &self.file.document.text()[span]
    }
}
