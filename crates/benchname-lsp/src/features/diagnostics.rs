use std::path::Path;

use benchname_grammar::Span;
use benchname_lint::{Finding, Severity};
use benchname_workspace::LoadedPackage;
use tower_lsp::lsp_types::*;

use crate::outbox::SOURCE;
use crate::positions::Text;
use crate::state::State;
use crate::typing::Placed;

/// The diagnostics to show now. A name that is being typed keeps only those that are `shown`.
pub(crate) fn of_document(state: &State, key: &Path, shown: &[Placed]) -> Vec<Placed> {
    match (state.session.check(key), state.view_of(key)) {
        (Ok(findings), Some((view, text))) => {
            let typed = state.typed_names(key);
            let visible = findings.iter().filter_map(|finding| {
                let diagnostic = diagnostic(state, view.loaded, text, finding);
                let placed = Placed { span: finding.span, diagnostic };
                let is_typed = typed.as_ref().is_some_and(|it| it.may_cause(finding));
                (!is_typed || placed.is_among(shown)).then_some(placed)
            });
            visible.collect()
        }
        // Outside `include`, a file that is too large is most likely a bundle.
        (Err(error), _) if state.session.is_benchmark(key) => {
            let diagnostic = Diagnostic {
                severity: Some(DiagnosticSeverity::WARNING),
                code: Some(NumberOrString::String("analysis-limit".to_owned())),
                source: Some(SOURCE.to_owned()),
                message: format!("benchmark names are not checked here: {}", error.message),
                ..Default::default()
            };
            vec![Placed { span: Span::at(0), diagnostic }]
        }
        _ => Vec::new(),
    }
}

pub(super) fn diagnostic(
    state: &State,
    loaded: &LoadedPackage,
    text: &Text,
    finding: &Finding,
) -> Diagnostic {
    let related = finding.related.as_ref().and_then(|related| {
        let range = state.text_of(&loaded.files[related.file]).range(related.span);
        let location = Location { uri: state.uri_of(&related.path)?, range };
        Some(vec![DiagnosticRelatedInformation { location, message: related.message.clone() }])
    });
    Diagnostic {
        range: text.range(finding.span),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(finding.rule.name.to_owned())),
        source: Some(SOURCE.to_owned()),
        message: finding.message.clone(),
        related_information: related,
        ..Default::default()
    }
}
