//! The features that show every name of a file: document symbols and semantic tokens.

use benchname_grammar::{Role, Span};

use crate::view::View;

/// A benchmark, as a document symbol.
pub struct BenchmarkSymbol {
    /// Its name as it prints.
    pub name: String,
    /// All of its code.
    pub span: Span,
    /// The code that gives its name.
    pub name_span: Span,
}

/// The benchmarks of a file.
pub fn benchmarks(view: View) -> Vec<BenchmarkSymbol> {
    let names = view.document().facts().distinct().filter(|it| !it.parsed.text().trim().is_empty());
    let benchmarks = names.map(|name| BenchmarkSymbol {
        name: name.printed(),
        span: name.callers.last().copied().unwrap_or(name.site),
        name_span: name.origin(),
    });
    benchmarks.collect()
}

/// The words of names that are written in strings, sorted and without overlaps.
pub fn components(view: View) -> Vec<(Span, Role)> {
    let spelled = view.names().iter().flat_map(|name| {
        name.parsed.parts().iter().filter_map(|part| Some((name.spelling(part.span)?, part.role)))
    });
    let mut words: Vec<_> =
        spelled.filter(|it| !view.document().text()[it.0].contains(['\r', '\n'])).collect();
    words.sort_unstable();
    words.dedup_by(|next, first| next.0.start < first.0.end);
    words
}
