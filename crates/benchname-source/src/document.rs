//! A source file and its syntax tree, which is private. [`Document`] runs the stages in order.

use std::sync::{Arc, OnceLock};

use benchname_grammar::{Language, Span};

use crate::evaluation::Input;
use crate::evaluation::flaw::Limit;
use crate::program::{self, Frontend, Lowering, PackageNames};
use crate::syntax::source_map::Expanded;
use crate::syntax::tree::{Node, Tree};
use crate::syntax::words::find_word;
use crate::syntax::{edit, parse, tap};
use crate::template::Facts;
use crate::{languages, limits};

/// Why a source was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SourceError {
    /// It is longer than [`limits::FILE_SIZE`].
    #[error("the file is larger than {} MiB", limits::FILE_SIZE >> 20)]
    TooLarge,
    /// It has a zero byte.
    #[error("the file is binary, or UTF-16; source must be UTF-8 text")]
    Binary,
    /// Recovery from its syntax errors takes more work than is allowed.
    #[error("the file has so many syntax errors that parsing it was given up")]
    Unparsable,
}

/// How a source is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode {
    /// True for a file outside `include`, where a name counts only if it looks like one of
    /// stdlib's.
    pub needs_evidence: bool,
    /// True for a file that is not being edited. This saves memory, and makes [`Document::update`]
    /// slower.
    pub is_at_rest: bool,
}

/// An analysed source file.
#[derive(Clone)]
pub struct Document {
    language: Language,
    mode: Mode,
    text: Arc<str>,
    /// The text with its macros expanded, if it has any that need it.
    expanded: Option<Arc<Expanded>>,
    /// The tree of [`Self::code`]. `None` if the file was not parsed, because it can't hold a name.
    tree: Option<Arc<Tree>>,
    /// The tree of `text`, if that has macros. Parsed lazily.
    written: Arc<OnceLock<Option<Tree>>>,
    facts: Arc<Facts>,
    package_names: Arc<PackageNames>,
}

impl Document {
    /// Reads `text`, which is known to be a benchmark.
    pub fn new(
        language: Language,
        text: &str,
        package_names: Arc<PackageNames>,
    ) -> Result<Self, SourceError> {
        Self::with_mode(language, text, package_names, Mode::default())
    }

    /// Analyses `text` in the given mode.
    pub fn with_mode(
        language: Language,
        text: &str,
        package_names: Arc<PackageNames>,
        mode: Mode,
    ) -> Result<Self, SourceError> {
        Self::read(language, text, package_names, mode, None)
    }

    /// Reads a later version of this document. It is parsed incrementally.
    pub fn update(&self, text: &str) -> Result<Self, SourceError> {
        let earlier = self.tree.as_deref().map(|tree| (tree, self.code()));
        Self::read(self.language, text, self.package_names.clone(), self.mode, earlier)
    }

    fn read(
        language: Language,
        text: &str,
        package_names: Arc<PackageNames>,
        mode: Mode,
        earlier: Option<(&Tree, &str)>,
    ) -> Result<Self, SourceError> {
        if text.len() > limits::FILE_SIZE {
            return Err(SourceError::TooLarge);
        }
        if text.contains('\0') {
            return Err(SourceError::Binary);
        }
        let mut document = Self {
            language,
            mode,
            text: text.into(),
            expanded: None,
            tree: None,
            written: Arc::default(),
            facts: Arc::default(),
            package_names,
        };
        let front = document.front();
        if mode.needs_evidence && !may_have_evidence(front, text) {
            return Ok(document);
        }
        document.expanded = front.preprocessor.and_then(|macros| macros.expand(text)).map(Arc::new);
        let tree = parse::parse(&front.loaded().grammar, document.code(), earlier)
            .ok_or(SourceError::Unparsable)?;
        document.tree =
            Some(Arc::new(if mode.is_at_rest { tree.without_original() } else { tree }));
        let facts = document.with_program(|input| Facts::new(input, mode.needs_evidence));
        document.facts = Arc::new(facts.unwrap_or_else(|offset| {
            let span = Span::at(offset);
            Facts::past(
                Limit::Nesting,
                document.expanded.as_ref().map_or(span, |map| map.original(span)),
            )
        }));
        Ok(document)
    }

    /// Builds the program, and passes it to `read`. Fails with the offset at which blocks nest too
    /// deep, or with 0 if the text is not parsed.
    pub(crate) fn with_program<T>(&self, read: impl FnOnce(Input) -> T) -> Result<T, usize> {
        let (front, code) = (self.front(), self.code());
        let folded = front.syntax.ignores_case.then(|| code.to_ascii_lowercase());
        let root = self.tree.as_ref().ok_or(0_usize)?.root();
        let texts = [code, folded.as_deref().unwrap_or(code)];
        let program = program::build(front, root, texts, &*self.package_names)?;
        let written = self.expanded.as_deref().map(|map| (self.text(), map));
        let cx = Lowering::new(&program, front);
        Ok(read(Input { cx: &cx, written }))
    }

    pub(crate) fn front(&self) -> &'static Frontend {
        languages::frontend(self.language)
    }

    /// The text that the program is built from.
    fn code(&self) -> &str {
        self.expanded.as_ref().map_or(&self.text, |expanded| &expanded.text)
    }

    /// The language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// How it was read.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The source.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The source, as a shared string.
    pub fn shared_text(&self) -> Arc<str> {
        self.text.clone()
    }

    /// The names in it.
    pub fn facts(&self) -> &Arc<Facts> {
        &self.facts
    }

    /// The line end that the source uses.
    pub fn line_end(&self) -> &'static str {
        edit::line_end(&self.text)
    }

    /// The comments that contain `needle`, with their markers.
    pub fn comments_with(&self, needle: &str) -> Vec<Span> {
        let starts = memchr::memmem::find_iter(self.text.as_bytes(), needle);
        let mut comments: Vec<_> = starts.filter_map(|at| self.comment_at(at)).collect();
        comments.dedup();
        comments
    }

    /// The comment that the byte at `offset` lies in.
    pub fn comment_at(&self, offset: usize) -> Option<Span> {
        let node = self.written_root()?.around(Span::new(offset, offset + 1));
        if node.is_comment() {
            return Some(node.span().trimmed(&self.text));
        }
        let start = self.front().preprocessor?.comment_in(&self.text, node, offset)?;
        Some(Span::new(start, node.end_byte()).trimmed(&self.text))
    }

    /// The tree of the text as it is written.
    fn written_root(&self) -> Option<Node<'_>> {
        let parse = || {
            parse::parse(&self.front().loaded().grammar, &self.text, None)
                .map(Tree::without_original)
        };
        match &self.expanded {
            Some(_) => self.written.get_or_init(parse).as_ref().map(Tree::root),
            None => self.tree.as_deref().map(Tree::root),
        }
    }

    /// How often `word` is in the source as a whole word, outside comments.
    pub fn count_word(&self, word: &str) -> usize {
        find_word(&self.text, word).filter(|span| self.comment_at(span.start).is_none()).count()
    }

    /// True if some of the source does not parse.
    pub fn has_syntax_error(&self) -> bool {
        self.tree.as_ref().is_some_and(|tree| tree.root().has_error())
    }

    pub(crate) fn syntax_errors(&self) -> usize {
        self.tree.as_ref().map_or(0, |tree| parse::error_count(tree.root()))
    }
}

/// Outside `include`, a file is parsed only if its text has a sign of a name.
fn may_have_evidence(front: &Frontend, text: &str) -> bool {
    match front.harness {
        Some(harness) => harness.may_be_used(text),
        None => tap::may_show_name(text) || text.contains("STDLIB_BENCH"),
    }
}
