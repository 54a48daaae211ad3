use std::path::Path;

use benchname_grammar::Span;
use benchname_lint::{Finding, Severity};
use benchname_workspace::LoadedPackage;
use benchname_workspace::editor::LocatedFinding;
use tower_lsp::lsp_types::*;

use crate::outbox::SOURCE;
use crate::positions::{ClientText, place_of, range_of};
use crate::state::ServerState;
use crate::typing::TrackedDiagnostic;

/// The diagnostics to show now. Findings that are held back stay only if they are `shown` already.
pub(crate) fn of_document(
    state: &ServerState,
    key: &Path,
    shown: &[TrackedDiagnostic],
) -> Vec<TrackedDiagnostic> {
    let findings = match state.session.check(key) {
        Ok(findings) => findings,
        Err(problem) => {
            return vec![TrackedDiagnostic {
                span: Span::at(0),
                diagnostic: of_problem(state, problem),
            }];
        }
    };
    let Some((view, text)) = state.view_of(key) else { return Vec::new() };
    let (typed, mut list) = (state.typed_names(key), Vec::new());
    for finding in &findings {
        let diagnostic = of_finding(state, view.loaded, text, finding);
        let placed = TrackedDiagnostic { span: finding.span, diagnostic };
        if placed.is_among(shown) || !typed.as_ref().is_some_and(|typed| typed.holds_back(finding))
        {
            list.push(placed);
        }
    }
    list
}

pub(super) fn of_finding(
    state: &ServerState,
    loaded: &LoadedPackage,
    text: &ClientText,
    finding: &Finding,
) -> Diagnostic {
    let related = finding.related.iter().map(|other| {
        let range = state.text_of(&loaded.files[other.file]).range(other.span);
        (other.path.clone(), place_of(range), other.message.clone())
    });
    let problem = LocatedFinding {
        place: place_of(text.range(finding.span)),
        rule: Some(finding.rule.name),
        severity: finding.severity,
        message: finding.message.clone(),
        related: related.collect(),
    };
    of_problem(state, problem)
}

pub(crate) fn of_problem(state: &ServerState, problem: LocatedFinding) -> Diagnostic {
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
