use std::path::Path;

use benchname_lint::{Finding, Severity};
use benchname_workspace::Loaded;
use tower_lsp::lsp_types::*;

use crate::positions::Text;
use crate::state::State;

pub(super) const SOURCE: &str = "benchname";

pub(crate) fn of_document(state: &State, key: &Path) -> Vec<Diagnostic> {
    match (state.session.check(key), state.session.find(key), state.document(key)) {
        (Ok(findings), Some((loaded, _)), Some(document)) => {
            findings.iter().map(|it| diagnostic(state, loaded, &document.text, it)).collect()
        }
        // A large bundle of JavaScript is no concern of ours.
        (Err(trouble), ..) if state.session.is_benchmark(key) => vec![Diagnostic {
            severity: Some(DiagnosticSeverity::WARNING),
            code: Some(NumberOrString::String("analysis-limit".to_owned())),
            source: Some(SOURCE.to_owned()),
            message: format!("benchmark names are not checked here: {}", trouble.message),
            ..Default::default()
        }],
        _ => Vec::new(),
    }
}

pub(super) fn diagnostic(
    state: &State,
    loaded: &Loaded,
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
