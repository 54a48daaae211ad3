//! Edits of source text.

use benchname_grammar::Span;

/// Puts `text` in the place of `span`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edit {
    /// The source to replace.
    pub span: Span,
    /// What to put there.
    pub text: String,
}

impl Edit {
    /// An edit that puts `text` in the place of `span`.
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// Applies `edits`, which must be sorted and must not overlap.
pub fn apply<'e>(source: &str, edits: impl IntoIterator<Item = &'e Edit>) -> String {
    let mut edited = String::with_capacity(source.len());
    let mut at = 0;
    for edit in edits {
        edited.extend([&source[at..edit.span.start], &edit.text]);
        at = edit.span.end;
    }
    edited + &source[at..]
}

/// The edits of whole lines that turn `old` into `new`.
pub fn difference(old: &str, new: &str) -> Vec<Edit> {
    let [a, b] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut at = 0;
    let operations = similar::capture_diff_slices(similar::Algorithm::Myers, &a, &b).into_iter();
    let edits = operations.filter_map(|operation| {
        let (tag, gone, come) = operation.as_tag_tuple();
        let span = Span::new(0, a[gone].iter().map(|line| line.len()).sum()).shifted(at);
        at = span.end;
        (tag != similar::DiffTag::Equal).then(|| Edit::new(span, b[come].concat()))
    });
    edits.collect()
}

/// Sorts `edits` and removes duplicates. Returns false if two of them overlap.
pub(crate) fn arrange(edits: &mut Vec<Edit>) -> bool {
    edits.sort();
    edits.dedup();
    edits
        .windows(2)
        .all(|pair| pair[0].span.end <= pair[1].span.start && pair[0].span != pair[1].span)
}

/// The line end that `text` uses.
pub(crate) fn line_end(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
