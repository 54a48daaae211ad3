//! Names with known parts, spelled in every form of every language and broken in every way that
//! a rule covers. The binary must list each, report each fault where it is, and fix it.
//!
//! A round tries every fault in every form, with its number as the seed. For a long run:
//!
//!     BENCHNAME_ROUNDS=200 cargo test --test generated

mod faults;
mod forms;
mod model;
mod one_line;
mod package;
#[path = "../support/project.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod project;
#[path = "../support/readings.rs"]
mod readings;

use benchname_grammar::Language;
use fastrand::Rng;

use faults::{Case, FAULTS, Fix};
use forms::{Dialect, Form};
use model::pick;
use package::{Package, rounds};
use readings::read_every_way;

/// One file for each form, with one benchmark for each fault that the form can have.
struct Round {
    dialect: &'static Dialect,
    package: Package,
    files: Vec<(String, &'static Form, Vec<Case>)>,
}

impl Round {
    fn new(language: Language, seed: u64) -> Self {
        let (dialect, package) = (forms::dialect(language), Package::new());
        let mut random = Rng::with_seed(seed);
        let files = dialect.forms.iter().map(|form| {
            let cases = faults::cases(dialect, form, &mut random);
            let path = format!("benchmark/{}-{seed}.{}", form.name, dialect.extension);
            let line_end = pick(&["\n", "\r\n"], &mut random);
            package.files.write(&path, dialect.program(&cases).replace('\n', line_end));
            (path, form, cases)
        });
        Self { dialect, files: files.collect(), package }
    }

    /// Asserts that each benchmark has one of the names that `allowed` gives for it.
    #[track_caller]
    fn lists(&self, allowed: impl Fn(&Form, &Case) -> Vec<String>) {
        let listed = self.package.names();
        for (path, form, cases) in &self.files {
            let (names, source) = (&listed[path], self.package.files.read(path));
            assert_eq!(names.len(), cases.len(), "{path} gives {names:#?}:\n{source}");
            for (name, case) in names.iter().zip(cases) {
                let allowed = allowed(form, case);
                assert!(
                    allowed.contains(name),
                    "{path} gives {name}, not {allowed:?}:\n{}",
                    case.code
                );
            }
        }
    }

    /// Asserts that each benchmark has its one finding, and no other.
    fn reports(&self) {
        let findings = self.package.findings(&faults::rules());
        for (path, _, cases) in &self.files {
            let source = self.package.files.read(path).replace('\r', "");
            let mut start = 0;
            for case in cases {
                start += source[start..].find(&case.code).unwrap();
                let first = source[..start].matches('\n').count() + 1;
                let lines = first..first + case.code.lines().count();
                let own = findings.iter().filter(|it| it.path == *path && lines.contains(&it.line));
                let rules: Vec<_> = own.map(|it| it.rule.as_str()).collect();
                assert_eq!(rules, case.rule.as_slice(), "in {path}:\n{}", case.code);
            }
        }
        let faulty = self.files.iter().flat_map(|it| &it.2).filter(|case| case.rule.is_some());
        assert_eq!(findings.len(), faulty.count());
    }

    /// Fixes, and asserts that the files parse, that every way of reading them agrees, and that
    /// fixing again changes nothing.
    fn fixes(&self, rules: &str, allow_unsafe: bool) {
        let read =
            || self.files.iter().map(|it| self.package.files.read(&it.0)).collect::<Vec<_>>();
        let (language, before) = (self.dialect.language, read());
        self.package.fix(rules, allow_unsafe);
        let fixed = read();
        for (before, after) in before.iter().zip(&fixed) {
            let earlier = read_every_way(language, before, false, None);
            read_every_way(language, after, false, earlier.as_ref()).unwrap();
        }
        self.package.fix(rules, allow_unsafe);
        assert_eq!(read(), fixed, "the fixes do not converge");
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&grammar(language)).unwrap();
        for source in fixed {
            assert!(!parser.parse(&source, None).unwrap().root_node().has_error(), "{source}");
        }
    }
}

fn grammar(language: Language) -> tree_sitter::Language {
    let grammar = match language {
        Language::C => tree_sitter_c::LANGUAGE,
        Language::Cpp => tree_sitter_cpp::LANGUAGE,
        Language::Fortran => tree_sitter_fortran::LANGUAGE,
        Language::JavaScript => tree_sitter_javascript::LANGUAGE,
        Language::Julia => tree_sitter_julia::LANGUAGE,
        Language::Python => tree_sitter_python::LANGUAGE,
        Language::R => tree_sitter_r::LANGUAGE,
    };
    grammar.into()
}

/// The names that a benchmark may have once the fixes up to `reach` are made.
fn fixed(reach: Fix) -> impl Fn(&Form, &Case) -> Vec<String> {
    move |form, case| match case.fix <= reach {
        true if form.is_rigid && case.moves => vec![case.after.clone(), case.before.clone()],
        true => vec![case.after.clone()],
        false => vec![case.before.clone()],
    }
}

fn lists_reports_and_fixes(language: Language) {
    let mut count = 0;
    for seed in rounds() {
        let round = Round::new(language, seed);
        round.lists(|_, case| vec![case.before.clone()]);
        round.reports();
        for reach in [Fix::Safe, Fix::Unsafe] {
            round.fixes(&faults::rules(), reach == Fix::Unsafe);
            round.lists(fixed(reach));
        }
        count += round.files.iter().map(|it| it.2.len()).sum::<usize>();
    }
    println!("{language}: {count} cases");
}

#[test]
fn javascript() {
    lists_reports_and_fixes(Language::JavaScript);
}

#[test]
fn c() {
    lists_reports_and_fixes(Language::C);
}

#[test]
fn cpp() {
    lists_reports_and_fixes(Language::Cpp);
}

#[test]
fn fortran() {
    lists_reports_and_fixes(Language::Fortran);
}

#[test]
fn python() {
    lists_reports_and_fixes(Language::Python);
}

#[test]
fn julia() {
    lists_reports_and_fixes(Language::Julia);
}

#[test]
fn r() {
    lists_reports_and_fixes(Language::R);
}

#[test]
fn converting_concatenations_leaves_none_and_changes_no_name() {
    const RULE: &str = "string-concatenation";
    for seed in rounds() {
        let round = Round::new(Language::JavaScript, seed);
        assert!(!round.package.findings(RULE).is_empty());
        round.fixes(RULE, false);
        assert_eq!(round.package.findings(RULE).len(), 0);
        round.lists(|_, case| vec![case.before.clone()]);
    }
}

#[test]
fn every_rule_of_grammar_and_style_has_a_fault_that_some_form_can_have() {
    use benchname_lint::{Group, RULES};
    const ELSEWHERE: [&str; 4] =
        ["analysis-limit", "no-name-found", "string-concatenation", "unused-suppression"];
    let mut random = Rng::with_seed(0);
    let mut tried = Vec::new();
    for dialect in Language::ALL.map(forms::dialect) {
        for form in dialect.forms {
            tried.extend(faults::cases(dialect, form, &mut random).iter().map(|it| it.fault));
        }
    }
    assert!((0..FAULTS.len()).all(|fault| tried.contains(&fault)));
    for rule in RULES.iter().filter(|it| !matches!(it.group, Group::Truth | Group::Consistency)) {
        let is_covered = FAULTS.iter().any(|fault| fault.rule == Some(rule.name));
        assert_ne!(is_covered, ELSEWHERE.contains(&rule.name), "{}", rule.name);
    }
}
