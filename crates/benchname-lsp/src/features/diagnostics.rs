use std::path::Path;

use benchname_grammar::Span;
use benchname_lint::{Finding, Severity};
use benchname_workspace::LoadedPackage;
use benchname_workspace::editor::Problem;
use tower_lsp::lsp_types::*;

use crate::outbox::SOURCE;
use crate::positions::{Text, place_of, range_of};
use crate::state::State;
use crate::typing::Placed;

/// The diagnostics to show now. Findings that are held back stay only if they are `shown` already.
pub(crate) fn of_document(state: &State, key: &Path, shown: &[Placed]) -> Vec<Placed> {
    let findings = match state.session.check(key) {
        Ok(findings) => findings,
        Err(problem) => {
            return vec![Placed { span: Span::at(0), diagnostic: of_problem(state, problem) }];
        }
    };
    let Some((view, text)) = state.view_of(key) else { return Vec::new() };
    let (typed, mut list) = (state.typed_names(key), Vec::new());
    for finding in &findings {
        let diagnostic = of_finding(state, view.loaded, text, finding);
        let placed = Placed { span: finding.span, diagnostic };
        if placed.is_among(shown) || !typed.as_ref().is_some_and(|typed| typed.holds_back(finding))
        {
            list.push(placed);
        }
    }
    list
}

pub(super) fn of_finding(
    state: &State,
    loaded: &LoadedPackage,
    text: &Text,
    finding: &Finding,
) -> Diagnostic {
    let related = finding.related.iter().map(|other| {
        let range = state.text_of(&loaded.files[other.file]).range(other.span);
        (other.path.clone(), place_of(range), other.message.clone())
    });
    let problem = Problem {
        place: place_of(text.range(finding.span)),
        rule: Some(finding.rule.name),
        severity: finding.severity,
        message: finding.message.clone(),
        related: related.collect(),
    };
    of_problem(state, problem)
}

pub(crate) fn of_problem(state: &State, problem: Problem) -> Diagnostic {
    let related = problem.related.into_iter().filter_map(|(path, place, message)| {
        let location = Location { uri: state.uri_of(&path)?, range: range_of(place) };
        Some(DiagnosticRelatedInformation { location, message })
    });
    Diagnostic {
        range: range_of(problem.place),
        severity: Some(match problem.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: problem.rule.map(|rule| NumberOrString::String(rule.to_owned())),
        source: Some(SOURCE.to_owned()),
        message: problem.message,
        related_information: Some(related.collect::<Vec<_>>()).filter(|list| !list.is_empty()),
        ..Default::default()
    }
}
