//! What a rule can ask about a name, and how it reports.

use std::ops::Deref;
use std::rc::Rc;

use benchname_grammar::{Fault, Span};
use benchname_source::FlawKind;

use crate::model::{Finding, Group, Related, Rule};
use crate::package::NameId;
use crate::resolver::{Claim, Dispute, Outcome, Resolver, Verdict, Witness};
use crate::witnesses::Description;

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

/// One name, as the rules see it.
pub(crate) struct Context<'c, 'p> {
    description: Rc<Description<'c, 'p>>,
    pub(crate) resolver: &'c Resolver<'c, 'p>,
    pub(crate) findings: Vec<Finding>,
    verdicts: Vec<Verdict<'p>>,
    /// The rule that is running.
    rule: &'static Rule,
}

impl<'c, 'p> Deref for Context<'c, 'p> {
    type Target = Description<'c, 'p>;

    fn deref(&self) -> &Self::Target {
        &self.description
    }
}

impl<'c, 'p> Context<'c, 'p> {
    /// Runs `checks` on the name `id`.
    pub(crate) fn run(
        resolver: &'c Resolver<'c, 'p>,
        id: NameId,
        checks: &[&Check],
    ) -> Vec<Finding> {
        let Some(Check { rule, .. }) = checks.first() else { return Vec::new() };
        let (description, verdicts) = (resolver.describe(id), resolver.verdicts(id));
        let is_well_formed = description.file.is_well_formed(description.name);
        let mut cx = Self { description, resolver, findings: Vec::new(), verdicts, rule };
        for check in checks {
            if is_well_formed || !matches!(check.rule.group, Group::Truth | Group::Consistency) {
                cx.rule = check.rule;
                (check.run)(&mut cx);
            }
        }
        cx.findings
    }

    /// Reports a range of the name.
    pub(crate) fn report(&mut self, range: Span, message: impl Into<String>) -> &mut Finding {
        self.report_at(self.name.locate(range), message)
    }

    /// Reports a span of the source.
    pub(crate) fn report_at(&mut self, span: Span, message: impl Into<String>) -> &mut Finding {
        let (index, finding) = (self.findings.len(), Finding::new(self.rule, span, message.into()));
        self.findings.push(Finding { name: Some(self.id.1), ..finding });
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

    /// The resolver's verdicts that belong to this rule.
    pub(crate) fn verdicts(&self) -> Vec<Verdict<'p>> {
        let own = self.verdicts.iter().filter(|verdict| verdict.mistake.rule() == self.rule.name);
        own.cloned().collect()
    }

    /// Reports `span`, and points to the places that the claims in `dispute` come from.
    pub(crate) fn report_dispute(
        &mut self,
        span: Span,
        dispute: &Dispute,
        message: impl Into<String>,
    ) -> &mut Finding {
        let mut places = Vec::new();
        for claim in &dispute.claims {
            match claim.witness {
                Witness::Code(Some(span)) => places.push(self.pointer(span, "what the code does")),
                Witness::Counterpart(id) => places.push(self.point_to(id, "the same name").1),
                Witness::Code(None) | Witness::Path => {}
            }
        }
        places.dedup_by_key(|place| (place.file, place.span));
        self.report_at(span, message).relate(places)
    }

    /// What the name and each witness say, and what to do about it. `show` words one value.
    pub(crate) fn explain(
        &self,
        dispute: &Dispute,
        show: impl Fn(Option<&str>) -> String,
    ) -> String {
        let mut sides = vec![(dispute.said.as_deref(), vec!["the name".to_owned()])];
        for claim in &dispute.claims {
            let (value, speaker) = (claim.value.as_deref(), self.speaker(claim));
            match sides.iter_mut().find(|(said, _)| *said == value) {
                Some((_, speakers)) if speakers.contains(&speaker) => {}
                Some((_, speakers)) => speakers.push(speaker),
                None => sides.push((value, vec![speaker])),
            }
        }
        let sentences = sides.iter().take(3).map(|(value, speakers)| {
            let verb = if speakers.len() == 1 { "has" } else { "have" };
            format!("{} {verb} {}", speakers.join(" and "), show(*value))
        });
        let sentences: Vec<_> = sentences.collect();
        let is_of_code = dispute.claims[0].is_of_code();
        let advice = match dispute.outcome {
            Outcome::NameIsWrong if dispute.claims.len() > 1 => "correct the name",
            Outcome::NameIsWrong if is_of_code => "correct the name, or the code",
            Outcome::NameIsWrong => "correct the name, or rename the file",
            Outcome::CodeWasCopied => "correct the code",
            Outcome::SweepIsIgnored => "the code ignores the sweep, so pass it the printed value",
            Outcome::Undecided => "make them agree",
        };
        format!("{}, but {}; {advice}", sentences[0], sentences[1..].join(", and "))
    }

    fn speaker(&self, claim: &Claim) -> String {
        match claim.witness {
            Witness::Code(_) => "the timed code".to_owned(),
            Witness::Path => "the file's path".to_owned(),
            Witness::Counterpart(id) => self.point_to(id, "").0,
        }
    }

    /// For a message: "line 3 of `benchmark/a.js`", where the name `other` is. Also a pointer to it.
    pub(crate) fn point_to(&self, other: NameId, what: &str) -> (String, Related) {
        let path = self.package.file(other.0).path.clone();
        let span = self.package.name(other).origin();
        let mut place = format!("line {}", self.package.line(other.0, span.start));
        if other.0 != self.id.0
            && let Some(file) = self.short_path(other.0)
        {
            place += &format!(" of `{file}`");
        }
        (place, Related { file: other.0, path, span, message: what.to_owned() })
    }

    /// The path of a file within the package's folder.
    pub(crate) fn short_path(&self, file: usize) -> Option<String> {
        let path = self.package.file(file).path.strip_prefix(self.package.surroundings.folder()?);
        Some(path.ok()?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// A pointer to `span` of this file.
    pub(crate) fn pointer(&self, span: Span, what: impl Into<String>) -> Related {
        Related { file: self.id.0, path: self.file.path.clone(), span, message: what.into() }
    }
}
