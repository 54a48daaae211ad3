//! What a benchmark's code loads, is given and times.

use benchname_grammar::package::squash;
use benchname_grammar::{Language, Span};
use benchname_source::{
    Access, BenchmarkCode, Expansion, Given, Load, Template, TimedUse, TracedValue,
};

use super::provenance::{Provenance, is_addon};
use crate::model::File;

/// The code of one benchmark. Beyond what its file loads, it is known for JavaScript and C.
#[derive(Clone, Copy)]
pub(crate) struct Code<'p> {
    file: &'p File,
    found: Option<&'p BenchmarkCode>,
    /// What its timed code does in the first iteration of its sweep.
    timed: Option<&'p [TimedUse]>,
}

/// A word that code shows, and the source that shows it.
pub(crate) type Shown<'p> = (&'p str, Span);

impl<'p> Code<'p> {
    pub(crate) fn new(file: &'p File, name: &'p Template) -> Self {
        let timed = name.expansions.first().and_then(Expansion::timed);
        Self { file, found: name.benchmark.as_deref(), timed }
    }

    /// The modules or headers that its file loads.
    pub(crate) fn loads(self) -> &'p [Load] {
        &self.file.document.facts().loads
    }

    /// The modules that the benchmark itself uses, set-up included.
    fn used_loads(self) -> impl Iterator<Item = &'p Load> {
        let spans = self.found.map_or(&[][..], |found| &found.spans);
        self.loads().iter().filter(move |load| spans.iter().any(|span| span.covers(load.span)))
    }

    /// The arguments that it is given, other than its number of iterations, each with its position.
    pub(crate) fn inputs(self) -> impl Iterator<Item = (usize, &'p Given)> {
        let given = self.found.into_iter().flat_map(|found| found.given.iter().enumerate());
        given.filter(|(_, given)| !given.counts_iterations)
    }

    /// True if its timed code is found, and it calls no member that is chosen at run time.
    pub(crate) fn is_known(self) -> bool {
        self.timed.is_some() && self.found.is_some_and(|found| !found.has_computed_call)
    }

    /// What its timed JavaScript uses, each with its origin.
    pub(crate) fn uses(self) -> impl Iterator<Item = (Provenance<'p>, &'p TimedUse)> + Clone {
        let uses = self.timed.filter(|_| self.file.is(Language::JavaScript)).unwrap_or_default();
        uses.iter().map(|used| (Provenance::of(&used.target), used))
    }

    /// What it measures of the package: what it calls, or else what it reads. What only checks a
    /// result counts if there is nothing else.
    pub(crate) fn measured(self) -> Vec<(Provenance<'p>, &'p TimedUse)> {
        let rank = |used: &TimedUse| (used.is_check, used.access != Access::Call);
        let uses = self.uses().filter(|(origin, used)| {
            let may_be_own_call =
                matches!(origin, Provenance::UnknownMember(_)) && used.access == Access::Call;
            used.access != Access::Assign && (origin.is_own() || may_be_own_call)
        });
        let best = uses.clone().map(|(_, used)| rank(used)).min();
        uses.filter(|(origin, used)| origin.is_own() && Some(rank(used)) == best).collect()
    }

    /// True if it is sure to time none of the package's code.
    pub(crate) fn is_baseline(self) -> bool {
        if self.timed.is_none() || !self.file.is(Language::JavaScript) {
            return false;
        }
        let is_foreign = |load: &Load| Provenance::of_module(&load.path) == Provenance::Foreign;
        let mut calls = self.uses().filter(|(_, used)| !used.is_check).peekable();
        let times_only_foreign_code = calls.peek().is_some()
            && calls.all(|(origin, used)| {
                let mut passed = used.arguments.iter().map(Provenance::of);
                origin == Provenance::Foreign && !passed.any(Provenance::is_own)
            });
        (times_only_foreign_code && self.measured().is_empty())
            || (!self.loads().iter().all(is_foreign) && self.used_loads().all(is_foreign))
    }

    /// Whether what it times of the package is the add-on, and the code that shows it.
    pub(crate) fn times_addon(self) -> Option<(bool, Span)> {
        let mut modules = Vec::new();
        for (_, used) in self.measured() {
            if let Some(TracedValue::Module(path)) = used.target.chain().last() {
                modules.push(self.loads().iter().find(|load| *load.path == **path)?);
            }
        }
        if let Some(load) = modules.iter().find(|load| is_addon(&load.path)).or(modules.first()) {
            return Some((is_addon(&load.path), load.span));
        }
        // Whatever it times, that is no add-on if its file loads none.
        let may_be_addon = |load: &Load| {
            is_addon(&load.path) || Provenance::of_module(&load.path) == Provenance::Unknown
        };
        let own = self.loads().iter().find(|load| Provenance::of_module(&load.path).is_own())?;
        (!self.loads().iter().any(may_be_addon)).then_some((false, own.span))
    }

    /// The members that it uses, set-up included, and the files in `lib` that it loads.
    pub(crate) fn reached(self) -> impl Iterator<Item = &'p str> {
        let members = self.found.into_iter().flat_map(|found| &found.members);
        let own = self.used_loads().filter(|load| Provenance::of_module(&load.path).is_own());
        let files = own.flat_map(|load| load.path.split(['.', '/']).skip_while(|&p| p != "lib"));
        members.map(String::as_str).chain(files)
    }

    /// True if it uses the member `word`. The file `lib/to_json.js` counts as `toJSON`.
    pub(crate) fn reaches(self, word: &str) -> bool {
        let is_file_of =
            |member: &str| !member.contains(char::is_uppercase) && squash(member) == squash(word);
        self.leads_through(word) || self.reached().any(|used| used == word || is_file_of(used))
    }

    /// True if its timed code uses the member `word`, or something that came from that member.
    pub(crate) fn leads_through(self, word: &str) -> bool {
        let is_word = |link: &TracedValue| match link {
            TracedValue::Member(_, name) => **name == *word,
            TracedValue::Module(path) => {
                path.split(['.', '/']).any(|part| squash(part) == squash(word))
            }
            _ => false,
        };
        self.found.is_some_and(|found| found.timed_members.iter().any(|member| member == word))
            || self.uses().any(|(_, used)| used.target.chain().any(is_word))
    }

    /// True if its code has `word` other than as a member, as in an option.
    pub(crate) fn has_as_value(self, word: &str) -> bool {
        let mut spans = self.found.into_iter().flat_map(|found| &found.spans);
        spans.any(|&span| self.file.document.text()[span].contains(word)) && !self.reaches(word)
    }

    /// True if the method `word` is what it measures.
    pub(crate) fn times(self, word: &str) -> bool {
        let is_function_of = |callee: &str| {
            callee.match_indices('_').any(|(at, _)| squash(&callee[at..]) == squash(word))
        };
        self.measured().iter().any(|(origin, _)| origin.own_member() == Some(word))
            || self.c_functions().any(|(callee, _)| is_function_of(callee))
    }

    /// True if its timed code calls a member `word`, of whatever object.
    pub(crate) fn calls(self, word: &str) -> bool {
        self.uses().any(|(origin, used)| {
            let is_named = matches!(&used.target, TracedValue::Member(_, name) if **name == *word);
            used.access == Access::Call && (is_named || origin.own_member() == Some(word))
        })
    }

    /// The arguments of what it measures, as far as they can be printed.
    pub(crate) fn passed(self) -> Vec<Option<String>> {
        let measured = self.measured().into_iter();
        measured.flat_map(|(_, used)| &used.arguments).map(TracedValue::printed).collect()
    }

    /// The functions of other files that its timed C code calls.
    pub(crate) fn c_functions(self) -> impl Iterator<Item = Shown<'p>> + Clone {
        let uses = self.timed.filter(|_| self.file.is(Language::C)).unwrap_or_default();
        uses.iter().filter_map(|used| match &used.target {
            TracedValue::Global(name) => Some((&**name, used.span)),
            _ => None,
        })
    }

    /// Its lines without any blanks, other than those that are empty or comments.
    fn lines(self) -> Vec<(String, Span)> {
        let mut lines = Vec::new();
        for span in self.found.into_iter().flat_map(|found| &found.spans) {
            let (text, mut start) = (self.file.document.text(), span.start);
            for line in text[*span].split_inclusive('\n') {
                let span = Span::new(start, start + line.len()).trimmed(text);
                start += line.len();
                if !span.is_empty() && self.file.document.comment_at(span.start).is_none() {
                    lines.push((line.split_whitespace().collect(), span));
                }
            }
        }
        lines
    }

    /// The first of its lines that `other` does not have, spacing aside.
    pub(crate) fn first_difference(self, other: Self) -> Option<Span> {
        other.timed?;
        let theirs: rustc_hash::FxHashSet<_> = other.lines().into_iter().map(|l| l.0).collect();
        self.lines().into_iter().find(|(line, _)| !theirs.contains(line)).map(|(_, span)| span)
    }

    /// True if both are known, and have the same lines.
    pub(crate) fn is_same_as(self, other: Self) -> bool {
        let text = |code: Self| code.lines().into_iter().map(|(line, _)| line).collect::<String>();
        let own = text(self);
        self.timed.is_some() && !own.is_empty() && own == text(other)
    }
}
