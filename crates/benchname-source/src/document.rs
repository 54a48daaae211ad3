//! A source with its syntax tree, which stays inside.

use std::sync::Arc;

use benchname_grammar::{Language, Span};
use rustc_hash::FxHashSet;
use tree_sitter::Node;

use crate::flaw::Flaw;
use crate::parse::Trees;
use crate::program::Program;
use crate::syntax;
use crate::usage::{Method, Usage, defined_methods};
use crate::{Template, extract, languages, limits};

/// Gives the `name` in the `package.json` at a path that is relative to the document.
pub type PackageNames = dyn Fn(&str) -> Option<String> + Send + Sync;

/// Why a source was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SourceError {
    /// It is longer than [`limits::FILE_SIZE`].
    #[error("the file is larger than {} MiB", limits::FILE_SIZE >> 20)]
    TooLarge,
    /// It has a zero byte.
    #[error("the file is binary, or UTF-16; source must be UTF-8 text")]
    Binary,
    /// The parser found no way through it in time.
    #[error("the file has so many syntax errors that parsing it was given up")]
    Unparsable,
}

/// What a source says about benchmark names.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The names, in the order of their sites. A site has one for each way it is reached.
    pub names: Vec<Template>,
    /// Set if a limit kept names from being found.
    pub limit: Option<Flaw>,
}

impl Facts {
    /// The names, less those that their site has printed already.
    pub fn distinct(&self) -> impl Iterator<Item = &Template> {
        let mut seen = FxHashSet::default();
        let is_alone = |name: &Template| name.callers.is_empty();
        self.names.iter().filter(move |it| is_alone(it) || seen.insert((it.site, it.printed())))
    }
}

/// A source file, read.
#[derive(Clone)]
pub struct Document {
    language: Language,
    text: Arc<str>,
    /// `None` for a source in which a glance shows that there is no name.
    pub(crate) trees: Option<Trees>,
    facts: Arc<Facts>,
    pub(crate) package_names: Arc<PackageNames>,
}

impl Document {
    /// Reads `text`.
    pub fn new(
        language: Language,
        text: &str,
        package_names: Arc<PackageNames>,
    ) -> Result<Self, SourceError> {
        Self::read(language, text, None, package_names)
    }

    /// Reads a later version of this document. Only what changed is parsed again.
    pub fn update(&self, text: &str) -> Result<Self, SourceError> {
        let earlier = self.trees.as_ref().map(|trees| (trees, self.text()));
        Self::read(self.language, text, earlier, self.package_names.clone())
    }

    fn read(
        language: Language,
        text: &str,
        earlier: Option<(&Trees, &str)>,
        package_names: Arc<PackageNames>,
    ) -> Result<Self, SourceError> {
        if text.len() > limits::FILE_SIZE {
            return Err(SourceError::TooLarge);
        }
        if text.contains('\0') {
            return Err(SourceError::Binary);
        }
        let trees = may_hold_names(language, text)
            .then(|| Trees::new(language, text, earlier))
            .transpose()?;
        let mut document =
            Self { language, text: text.into(), trees, facts: Arc::default(), package_names };
        if let Some(outline) = document.trees.as_ref().map(Trees::outline) {
            let (names, limit) =
                document.with_program(outline, |it| extract::names(it, &*document.package_names));
            document.facts = Arc::new(Facts { names, limit });
        }
        Ok(document)
    }

    /// The language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The source.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The source, to keep.
    pub fn shared_text(&self) -> Arc<str> {
        self.text.clone()
    }

    /// The names in it.
    pub fn facts(&self) -> &Arc<Facts> {
        &self.facts
    }

    /// The line end that the source uses.
    pub fn line_end(&self) -> &'static str {
        line_end(&self.text)
    }

    /// The comments that contain `needle`, with their markers.
    pub fn comments_with(&self, needle: &str) -> Vec<Span> {
        let starts = memchr::memmem::find_iter(self.text.as_bytes(), needle);
        let found = starts.map(|at| Span::new(at, at + needle.len())).filter_map(|span| {
            let node = self.node_at(span)?;
            // C's grammar leaves a comment at the end of a `#define` in the macro's body.
            let in_macro =
                || Some(node.start_byte() + self.text[node.start_byte()..span.start].rfind("//")?);
            let start = if syntax::is_comment(node) {
                node.start_byte()
            } else {
                in_macro().filter(|_| node.kind() == "preproc_arg")?
            };
            Some(Span::new(start, node.end_byte()).trimmed(&self.text))
        });
        let mut comments: Vec<_> = found.collect();
        comments.dedup();
        comments
    }

    /// What its benchmarks use and time.
    pub fn usage(&self) -> Usage<'_> {
        let sites = self.facts.names.iter().map(|name| (name.site, name.expression));
        Usage::new(self.language, &self.text, sites, || self.root())
    }

    pub(crate) fn node_at(&self, span: Span) -> Option<Node<'_>> {
        self.trees.as_ref()?.node_at(&self.text, span)
    }

    /// The whole tree, which may have to be parsed first.
    pub(crate) fn root(&self) -> Option<Node<'_>> {
        self.trees.as_ref()?.whole(&self.text)
    }

    pub(crate) fn with_program<T>(&self, root: Node, read: impl FnOnce(&Program) -> T) -> T {
        let folded = (self.language == Language::Fortran).then(|| self.text.to_ascii_lowercase());
        let front = languages::frontend(self.language);
        read(&Program::new(front, root, &self.text, folded.as_deref().unwrap_or(&self.text)))
    }

    pub(crate) fn syntax_errors(&self) -> usize {
        let mut count = 0;
        if let Some(root) = self.root() {
            syntax::walk(root, |node| {
                count += usize::from(node.is_error() || node.is_missing());
                node.has_error()
            });
        }
        count
    }
}

/// The methods and properties that a JavaScript module defines on its export or its instances.
pub fn exported_methods(source: &str) -> Result<Vec<Method>, SourceError> {
    Ok(defined_methods(crate::parse::parse(Language::JavaScript, source)?.root_node(), source))
}

/// A glance that saves parsing most files that are no benchmarks.
fn may_hold_names(language: Language, text: &str) -> bool {
    let needles: &[&str] = match language {
        Language::JavaScript => &["bench"],
        _ => &["\"#", "'#", "\" #", "' #", "n#", "::", "benchname-"],
    };
    needles.iter().any(|needle| text.contains(needle))
}

pub(crate) fn line_end(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
