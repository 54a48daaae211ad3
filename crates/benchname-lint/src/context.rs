//! What a rule gets to look at, and how it reports.

use std::cell::{OnceCell, RefCell};

use benchname_grammar::{Fault, Language, Parsed, Role, Span};
use benchname_source::{FlawKind, LineIndex, Template, Usage};
use rustc_hash::FxHashMap;

use crate::rules::analysis_limit;
use crate::{File, Finding, Group, Package, Rule, Settings};

/// What the names of one file share.
pub(crate) struct FileContext<'c, 'p> {
    pub(crate) package: &'c Package<'p>,
    pub(crate) index: usize,
    pub(crate) settings: &'c Settings,
}

/// What is worked out of a file once, when a rule first asks.
#[derive(Default)]
pub(crate) struct Derived<'p> {
    usage: OnceCell<Usage<'p>>,
    uses: RefCell<FxHashMap<String, Vec<Span>>>,
    lines: OnceCell<LineIndex<'p>>,
}

/// One name under one rule.
pub(crate) struct Context<'c, 'p> {
    pub(crate) shared: &'c FileContext<'c, 'p>,
    pub(crate) package: &'c Package<'p>,
    pub(crate) settings: &'c Settings,
    pub(crate) file: &'p File,
    pub(crate) index: usize,
    pub(crate) name: &'p Template,
    pub(crate) parsed: &'p Parsed,
    pub(crate) findings: Vec<Finding>,
    rule: &'static Rule,
    is_sound: bool,
}

impl<'c, 'p> FileContext<'c, 'p> {
    pub(crate) fn new(package: &'c Package<'p>, index: usize, settings: &'c Settings) -> Self {
        Self { package, index, settings }
    }

    pub(crate) fn usage(&self) -> &Usage<'p> {
        self.derived().usage.get_or_init(|| Usage::new(&self.package.files[self.index].document))
    }

    pub(crate) fn lines(&self) -> &LineIndex<'p> {
        self.derived()
            .lines
            .get_or_init(|| LineIndex::new(self.package.files[self.index].document.text()))
    }

    fn derived(&self) -> &Derived<'p> {
        &self.package.derived[self.index]
    }
}

/// Whether the name is free of errors of grammar, so that its components mean what they seem to.
pub(crate) fn is_sound(name: &Template, file: &File) -> bool {
    let is_broken = |kind| matches!(kind, FlawKind::FormatArguments | FlawKind::Limit);
    let written =
        name.parsed.word(Role::Language).and_then(|(word, _)| Language::from_canonical(word));
    name.parsed.faults().is_empty()
        && !name.flaws.iter().any(|flaw| is_broken(flaw.kind))
        && file.is(written.unwrap_or_default())
        && language_alias(&name.parsed).is_none()
}

/// The `py` of `py::sin`, which parses as a base, and the language that it means.
pub(crate) fn language_alias(parsed: &Parsed) -> Option<(Span, Language)> {
    let (word, range) =
        parsed.word(Role::Base).filter(|_| parsed.word(Role::Language).is_none())?;
    let has_facets = parsed.sections().get(1).is_some_and(|next| next.lead.len() >= 2);
    Some((range, Language::from_alias(word).filter(|_| has_facets)?))
}

impl<'c, 'p> Context<'c, 'p> {
    pub(crate) fn new(shared: &'c FileContext<'c, 'p>, index: usize) -> Self {
        let FileContext { package, settings, .. } = *shared;
        let file = &package.files[shared.index];
        let name = &file.document.facts().names[index];
        let (rule, is_sound) = (&analysis_limit::RULE, is_sound(name, file));
        Self {
            shared,
            package,
            settings,
            file,
            index,
            name,
            parsed: &name.parsed,
            findings: Vec::new(),
            rule,
            is_sound,
        }
    }

    pub(crate) fn run(&mut self, rule: &'static Rule) {
        // What is left of a name past a limit would only give false alarms.
        let is_cut_short = self.name.flaws.iter().any(|flaw| flaw.kind == FlawKind::Limit);
        if (self.is_sound || rule.group != Group::Package)
            && (!is_cut_short || rule.name == analysis_limit::RULE.name)
        {
            self.rule = rule;
            (rule.check)(self);
        }
    }

    /// Reports a range of the name.
    pub(crate) fn report(&mut self, range: Span, message: impl Into<String>) -> &mut Finding {
        self.report_at(self.name.locate(range), message)
    }

    /// Reports a span of the source.
    pub(crate) fn report_at(&mut self, span: Span, message: impl Into<String>) -> &mut Finding {
        let index = self.findings.len();
        self.findings.push(Finding::new(self.rule, span, message.into(), Some(self.index)));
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

    /// Reports the faults of one kind in the name's spelling, with their repairs.
    pub(crate) fn report_flaws(&mut self, kind: FlawKind) {
        for flaw in self.name.flaws.iter().filter(|flaw| flaw.kind == kind) {
            let finding = self.report_at(flaw.span, &flaw.message);
            for repair in &flaw.repairs {
                finding.propose(&repair.title, repair.safe, repair.change.clone());
            }
        }
    }

    pub(crate) fn text(&self, range: Span) -> &'p str {
        &self.parsed.text()[range]
    }

    pub(crate) fn facet(&self, word: &str) -> Option<Span> {
        self.parsed.words(Role::Facet).find(|it| it.0 == word).map(|it| it.1)
    }

    /// The library that stands in the place of the base, as in `c::cephes::sin`.
    pub(crate) fn library(&self) -> Option<Span> {
        self.parsed.library(&self.settings.libraries).map(|(library, _)| library)
    }

    /// Whether this JavaScript benchmark uses a member called `word`.
    pub(crate) fn reaches(&self, word: &str) -> bool {
        let usage = self.shared.usage();
        let mut uses = self.shared.derived().uses.borrow_mut();
        usage.reaches(self.name, uses.entry(word.to_owned()).or_insert_with(|| usage.uses(word)))
    }
}
