//! A source with its syntax tree, which stays inside. It runs the stages in order.

use std::sync::{Arc, OnceLock};

use benchname_grammar::{Language, Span};

use crate::evaluation::flaw::Limit;
use crate::evaluation::{Input, PackageNames};
use crate::program::{self, Frontend, Lowering};
use crate::syntax::source_map::Expanded;
use crate::syntax::tree::{Node, Tree};
use crate::syntax::{edit, parse};
use crate::template::Facts;
use crate::usage::{Method, Usage, defined_methods};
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
    /// True for a file outside `include`. A name there needs a sign of being one of stdlib's.
    pub needs_evidence: bool,
    /// True to parse everything and take no shortcut. Tests compare the usual mode with it.
    pub is_reference: bool,
    /// True for a file that nobody is typing in. It takes less memory, and [`Document::update`]
    /// takes longer.
    pub is_at_rest: bool,
}

/// A source file, read.
#[derive(Clone)]
pub struct Document {
    language: Language,
    mode: Mode,
    text: Arc<str>,
    /// The text with its macros expanded, if it has any that need it.
    expanded: Option<Arc<Expanded>>,
    /// The tree of [`Self::code`] without `skipped`. `None` if the text has no sign of a name.
    tree: Option<Arc<Tree>>,
    /// In order.
    skipped: Vec<Span>,
    /// The tree of all of `text`, if `tree` is not that. Parsed lazily.
    whole: Arc<OnceLock<Option<Tree>>>,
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

    /// Reads `text` in the given way.
    pub fn with_mode(
        language: Language,
        text: &str,
        package_names: Arc<PackageNames>,
        mode: Mode,
    ) -> Result<Self, SourceError> {
        Self::read(language, text, package_names, mode, None)
    }

    /// Reads a later version of this document. Only what changed is parsed again.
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
            skipped: Vec::new(),
            whole: Arc::default(),
            facts: Arc::default(),
            package_names,
        };
        if mode.is_reference || !mode.needs_evidence || document.front().may_show_evidence(text) {
            document.expanded = document.front().expand(text).map(Arc::new);
            document.parse(earlier)?;
            document.facts = Arc::new(document.analyse()?);
        }
        Ok(document)
    }

    fn parse(&mut self, earlier: Option<(&Tree, &str)>) -> Result<(), SourceError> {
        let (front, code) = (self.front(), self.code());
        let grammar = front.grammar();
        let whole = || parse::whole(grammar, code).map(|tree| (tree, Vec::new()));
        let partial = || {
            let skipped = parse::joined(code, front.skippable(code));
            let is_block = |node: Node| front.kinds().blocks.contains(&node.kind());
            let is_faster = earlier.is_some() || !skipped.is_empty();
            let tree =
                is_faster.then(|| parse::partial(grammar, code, &skipped, earlier, is_block))??;
            Some((tree, skipped))
        };
        // A syntax error in a timed body changes no name, so the reference mode skips those too.
        let reference =
            self.mode.is_reference.then(whole).flatten().filter(|it| !it.0.root().has_error());
        let (tree, skipped) =
            reference.or_else(partial).or_else(whole).ok_or(SourceError::Unparsable)?;
        self.keep(tree, skipped);
        Ok(())
    }

    fn keep(&mut self, tree: Tree, skipped: Vec<Span>) {
        let tree = if self.mode.is_at_rest { tree.without_original() } else { tree };
        (self.tree, self.skipped) = (Some(Arc::new(tree)), skipped);
    }

    fn analyse(&mut self) -> Result<Facts, SourceError> {
        let (front, needs_evidence) = (self.front(), self.mode.needs_evidence);
        let attempt = |this: &Self, skips_timed_bodies| {
            let root = this.tree.as_ref().ok_or(SourceError::Unparsable)?.root();
            let facts = this.with_program(root, skips_timed_bodies, |input, bodies| {
                (bodies.is_empty() || front.are_timed_bodies(input.cx, bodies))
                    .then(|| Facts::new(input, needs_evidence))
            });
            let written = |span| this.expanded.as_ref().map_or(span, |it| it.original(span));
            Ok(facts.unwrap_or_else(|at| Some(Facts::past(Limit::Nesting, written(Span::at(at))))))
        };
        if let Some(facts) = attempt(self, true)? {
            return Ok(facts);
        }
        if !self.skipped.is_empty() {
            let tree = parse::whole(front.grammar(), self.code()).ok_or(SourceError::Unparsable)?;
            self.keep(tree, Vec::new());
        }
        attempt(self, false)?.ok_or(SourceError::Unparsable)
    }

    /// Gives `read` the program below `root`, and the timed bodies that it leaves out. Fails with
    /// the offset at which blocks nest too deep.
    fn with_program<T>(
        &self,
        root: Node,
        skips_timed_bodies: bool,
        read: impl FnOnce(Input, &[Span]) -> T,
    ) -> Result<T, usize> {
        let (front, code) = (self.front(), self.code());
        let folded = front.ignores_case().then(|| code.to_ascii_lowercase());
        let (program, bodies) = program::build(
            front,
            root,
            [code, folded.as_deref().unwrap_or(code)],
            skips_timed_bodies,
        )?;
        let written = self.expanded.as_deref().map(|map| (self.text(), map));
        let cx = Lowering::new(&program, front);
        Ok(read(Input { cx: &cx, package_names: &*self.package_names, written }, &bodies))
    }

    /// Gives `read` the whole program, timed bodies included.
    pub(crate) fn with_whole_program<T>(&self, read: impl FnOnce(Input) -> T) -> Option<T> {
        let expanded = match &self.expanded {
            Some(it) => Some(parse::whole(self.front().grammar(), &it.text)?),
            None => None,
        };
        let root = expanded.as_ref().map(Tree::root).or_else(|| self.root())?;
        self.with_program(root, false, |input, _| read(input)).ok()
    }

    pub(crate) fn front(&self) -> &'static dyn Frontend {
        languages::frontend(self.language)
    }

    /// The text that the program is built from.
    fn code(&self) -> &str {
        self.expanded.as_ref().map_or(&self.text, |it| &it.text)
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

    /// The source, to keep.
    pub fn shared_text(&self) -> Arc<str> {
        self.text.clone()
    }

    /// The names in it.
    pub fn facts(&self) -> &Arc<Facts> {
        &self.facts
    }

    /// How many bytes did not have to be parsed.
    pub fn skipped_bytes(&self) -> usize {
        match self.tree {
            Some(_) => self.skipped.iter().map(|it| it.len()).sum(),
            None => self.text.len(),
        }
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
        let is_in_tree =
            self.expanded.is_none() && !self.skipped.iter().any(|it| it.contains(offset));
        let root = if is_in_tree { self.tree.as_ref()?.root() } else { self.root()? };
        let node = root.around(Span::new(offset, offset + 1));
        if node.is_comment() {
            return Some(node.span().trimmed(&self.text));
        }
        let start = self.front().comment_in(&self.text, node, offset)?;
        Some(Span::new(start, node.end_byte()).trimmed(&self.text))
    }

    /// What its benchmarks use and time.
    pub fn usage(&self) -> Usage<'_> {
        let sites = self.facts.names.iter().map(|name| (name.site, name.expression));
        Usage::new(self.language, &self.text, sites, || self.root())
    }

    /// The tree of all of the text as it is written, which may have to be parsed first.
    fn root(&self) -> Option<Node<'_>> {
        let tree = self.tree.as_ref()?;
        if self.skipped.is_empty() && self.expanded.is_none() {
            return Some(tree.root());
        }
        self.whole
            .get_or_init(|| {
                parse::whole(self.front().grammar(), &self.text).map(Tree::without_original)
            })
            .as_ref()
            .map(Tree::root)
    }

    /// Whether it has no more syntax errors than `other`.
    pub(crate) fn parses_as_well_as(&self, other: &Self) -> bool {
        let is_clean = |it: &Self| it.tree.as_ref().is_some_and(|it| !it.root().has_error());
        let skips_the_same = || self.skipped_code().eq(other.skipped_code());
        (is_clean(self) && skips_the_same()) || self.syntax_errors() <= other.syntax_errors()
    }

    fn skipped_code(&self) -> impl Iterator<Item = &str> {
        self.skipped.iter().map(|&it| &self.code()[it])
    }

    fn syntax_errors(&self) -> usize {
        let root = if self.expanded.is_some() {
            self.tree.as_deref().map(Tree::root)
        } else {
            self.root()
        };
        root.map_or(0, parse::error_count)
    }
}

/// The methods and properties that a JavaScript module defines on its export or its instances.
pub fn exported_methods(source: &str) -> Result<Vec<Method>, SourceError> {
    let grammar = languages::frontend(Language::JavaScript).grammar();
    let tree = parse::whole(grammar, source).ok_or(SourceError::Unparsable)?;
    Ok(defined_methods(tree.root(), source))
}
