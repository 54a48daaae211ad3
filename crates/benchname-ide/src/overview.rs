//! The features that show every name of a file: document symbols, inlay hints and semantic tokens.

use benchname_grammar::{Language, Role, Span};

use crate::view::View;

/// A benchmark, as a document symbol.
pub struct Benchmark {
    /// Its name as it prints.
    pub name: String,
    /// All of its code.
    pub span: Span,
    /// The code that gives its name.
    pub name_span: Span,
}

/// The benchmarks of a file.
pub fn benchmarks(view: View) -> Vec<Benchmark> {
    let names = view.document().facts().distinct().filter(|it| !it.parsed.text().trim().is_empty());
    let benchmarks = names.map(|name| Benchmark {
        name: name.printed(),
        span: name.callers.last().copied().unwrap_or(name.site),
        name_span: name.origin(),
    });
    benchmarks.collect()
}

/// Each name as it prints, with the offset to show it at. A name that the code spells out has none.
pub fn hints(view: View) -> Vec<(usize, String)> {
    let mut hints: Vec<(usize, String, usize)> = Vec::new();
    let text = view.document().text();
    for name in view.document().facts().distinct() {
        let (printed, origin) = (name.printed(), name.origin());
        let is_script = view.document().language() == Language::JavaScript;
        let is_bare = is_script && printed == format!("{{{}}}", &text[origin]);
        if !is_bare && !text[origin].contains(&printed) {
            hints.push((origin.end, printed, 0));
        }
    }
    hints.sort_by_key(|hint| hint.0);
    hints.dedup_by(|next, first| {
        first.2 += usize::from(next.0 == first.0);
        next.0 == first.0
    });
    let label =
        |(at, name, more)| (at, if more == 0 { name } else { format!("{name} and {more} more") });
    hints.into_iter().map(label).collect()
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
