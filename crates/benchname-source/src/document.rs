//! A source with its syntax tree, which stays inside.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use benchname_grammar::{Language, Span};
use rustc_hash::FxHashSet;
use tree_sitter::{InputEdit, Node, ParseOptions, ParseState, Parser, Point, Tree};

use crate::flaw::Flaw;
use crate::program::Program;
use crate::syntax;
use crate::words::Words;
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
    tree: Option<Tree>,
    facts: Arc<Facts>,
    words: Arc<Words>,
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
        let old = self.tree.clone().map(|mut tree| {
            tree.edit(&difference(&with_line_feeds(&self.text), &with_line_feeds(text)));
            tree
        });
        Self::read(self.language, text, old.as_ref(), self.package_names.clone())
    }

    fn read(
        language: Language,
        text: &str,
        old: Option<&Tree>,
        package_names: Arc<PackageNames>,
    ) -> Result<Self, SourceError> {
        if text.len() > limits::FILE_SIZE {
            return Err(SourceError::TooLarge);
        }
        if text.contains('\0') {
            return Err(SourceError::Binary);
        }
        let tree =
            may_hold_names(language, text).then(|| parse(language, text, old)).transpose()?;
        let mut document = Self {
            language,
            text: text.into(),
            tree,
            facts: Arc::default(),
            words: Arc::default(),
            package_names,
        };
        if let Some((names, limit)) =
            document.with_program(|it| extract::names(it, &*document.package_names))
        {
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
        let found = self.nodes_at(starts, needle.len()).filter_map(|(span, node)| {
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

    /// Each place where `word` stands, with the smallest node around it.
    pub(crate) fn occurrences(&self, word: &str) -> impl Iterator<Item = (Span, Node<'_>)> {
        self.nodes_at(self.words.find(&self.text, word).into_iter(), word.len())
    }

    fn nodes_at(
        &self,
        starts: impl Iterator<Item = usize>,
        length: usize,
    ) -> impl Iterator<Item = (Span, Node<'_>)> {
        starts.filter_map(move |at| {
            Some((
                Span::new(at, at + length),
                self.root()?.descendant_for_byte_range(at, at + length)?,
            ))
        })
    }

    pub(crate) fn root(&self) -> Option<Node<'_>> {
        self.tree.as_ref().map(Tree::root_node)
    }

    pub(crate) fn with_program<T>(&self, read: impl FnOnce(&Program) -> T) -> Option<T> {
        let folded = (self.language == Language::Fortran).then(|| self.text.to_ascii_lowercase());
        let front = languages::frontend(self.language);
        Some(read(&Program::new(
            front,
            self.root()?,
            &self.text,
            folded.as_deref().unwrap_or(&self.text),
        )))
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

/// `text` with each lone CR, which the grammars don't take for a line end, turned into LF.
fn with_line_feeds(text: &str) -> Cow<'_, [u8]> {
    let mut bytes = Cow::Borrowed(text.as_bytes());
    for at in
        memchr::memchr_iter(b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"))
    {
        bytes.to_mut()[at] = b'\n';
    }
    bytes
}

pub(crate) fn parse(
    language: Language,
    text: &str,
    old: Option<&Tree>,
) -> Result<Tree, SourceError> {
    /// Recovery from errors can take quadratic time. No sound file of the largest size needs this.
    const PATIENCE: Duration = Duration::from_secs(5);
    thread_local!(static PARSER: RefCell<Parser> = RefCell::new(Parser::new()));
    let bytes = with_line_feeds(text);
    let deadline = Instant::now() + PATIENCE;
    let run = |old: Option<&Tree>| {
        PARSER.with_borrow_mut(|parser| {
            parser.set_language(&languages::frontend(language).grammar()).ok()?;
            let mut check = |state: &ParseState| {
                let is_lost = state.has_error() && Instant::now() > deadline;
                if is_lost { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let options = ParseOptions::new().progress_callback(&mut check);
            parser.parse_with_options(
                &mut |at, _| bytes.get(at..).unwrap_or_default(),
                old,
                Some(options),
            )
        })
    };
    // Recovery depends on what is reused, and the same text must always give the same names.
    let reused = old.and_then(|old| run(Some(old))).filter(|tree| !tree.root_node().has_error());
    reused.or_else(|| run(None)).ok_or(SourceError::Unparsable)
}

/// The one edit that turns `old` into `new`.
fn difference(old: &[u8], new: &[u8]) -> InputEdit {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let same = old[start..]
        .iter()
        .rev()
        .zip(new[start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let point = |before: &[u8]| Point {
        row: memchr::memchr_iter(b'\n', before).count(),
        column: before.len() - memchr::memrchr(b'\n', before).map_or(0, |at| at + 1),
    };
    let (old_end, new_end) = (old.len() - same, new.len() - same);
    InputEdit {
        start_byte: start,
        old_end_byte: old_end,
        new_end_byte: new_end,
        start_position: point(&old[..start]),
        old_end_position: point(&old[..old_end]),
        new_end_position: point(&new[..new_end]),
    }
}
