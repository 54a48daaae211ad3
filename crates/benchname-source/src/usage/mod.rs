//! What the benchmarks of a JavaScript or C file use, and what they time.
//!
//! There are two kinds of question. Those about *mentions* need only tokens, and are cheap. Those
//! about *timed code* need the whole syntax tree, which for JavaScript has to be parsed first. So
//! rules ask about mentions first, and about timed code only when the answer can matter.

mod bindings;
mod c;
mod exports;
mod javascript;
mod mentions;
mod origins;
mod timed;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use benchname_grammar::{Language, Span};
use rustc_hash::FxHashMap;

pub use self::exports::Method;
pub(crate) use self::exports::defined_methods;
pub use self::timed::{Access, MemberUse, Owner, Timed};

use self::c::Functions;
use self::javascript::Script;
use self::mentions::{Mentions, Sites};
use crate::syntax::Node;

/// What the benchmarks of one file use. Everything is computed lazily.
///
/// A benchmark is identified by its `site`: the call that gives or prints its name.
pub struct Usage<'d> {
    language: Language,
    text: &'d str,
    sites: Sites,
    root: Box<dyn Fn() -> Option<Node<'d>> + 'd>,
    mentions: OnceCell<Mentions<'d>>,
    script: OnceCell<Option<Script<'d>>>,
    functions: OnceCell<Option<Functions<'d>>>,
    timed: RefCell<FxHashMap<Span, Option<Rc<Timed<'d>>>>>,
}

impl<'d> Usage<'d> {
    /// `sites` gives each site with the expression of its name. `root` gives the whole tree.
    pub(crate) fn new(
        language: Language,
        text: &'d str,
        sites: impl Iterator<Item = (Span, Span)>,
        root: impl Fn() -> Option<Node<'d>> + 'd,
    ) -> Self {
        Self {
            language,
            text,
            sites: Sites::new(sites),
            root: Box::new(root),
            mentions: OnceCell::new(),
            script: OnceCell::new(),
            functions: OnceCell::new(),
            timed: RefCell::default(),
        }
    }

    fn mentions(&self) -> &Mentions<'d> {
        self.mentions.get_or_init(|| match self.language {
            Language::JavaScript => Mentions::read(self.text, &self.sites, &self.root),
            _ => Mentions::default(),
        })
    }

    fn script(&self) -> Option<&Script<'d>> {
        let read = || Some(Script::new((self.root)()?, self.text));
        self.script.get_or_init(|| (self.language == Language::JavaScript).then(read)?).as_ref()
    }

    /// True if the JavaScript benchmark at `site`, or code outside all benchmarks, mentions the
    /// member `word`: after a dot, in a pattern, as a quoted key, or as a file in `lib`.
    pub fn mentions_member(&self, site: Span, word: &str) -> bool {
        self.mentions().has_member(site, word)
    }

    /// The mentioned member that is spelled like `word`, apart from letter case, `_` and `-`.
    pub fn member_like(&self, site: Span, word: &str) -> Option<&'d str> {
        self.mentions().member_like(site, word)
    }

    /// The identifiers, numbers and contents of strings in the JavaScript at `span`, without
    /// those in the expressions of names.
    pub fn words_in(&self, span: Span) -> impl Iterator<Item = &'d str> {
        self.mentions().words_in(span)
    }

    /// What the benchmark at `site` times. `None` if that is not known: the language is another
    /// than JavaScript or C, the timed code is not in this file, or there is too much code.
    pub fn timed(&self, site: Span) -> Option<Rc<Timed<'d>>> {
        let read = || match self.language {
            Language::C => {
                let read = || Some(Functions::new((self.root)()?, self.text));
                self.functions.get_or_init(read).as_ref()?.timed(site, self.sites.after(site))
            }
            _ => self.script()?.timed(site, &self.sites),
        };
        self.timed.borrow_mut().entry(site).or_insert_with(|| read().map(Rc::new)).clone()
    }

    /// True if nothing but names reads the literal at `span`, so that an edit of it leaves the
    /// benchmarks as they are.
    pub fn is_only_in_names(&self, span: Span) -> bool {
        self.sites.is_in_name(span)
            || self.script().is_some_and(|it| it.is_only_in_names(span, &self.sites))
    }
}
