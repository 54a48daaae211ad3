//! What a benchmark's code loads, is given and times.

use benchname_grammar::{Language, Span};
use benchname_source::{
    Access, Benchmark, Given, MemberUse, Owner, Template, Timed, TimedCall, Word,
};

use crate::file::File;
use crate::spelling::folded;

/// The code of one benchmark. Beyond what its file loads, it is known for JavaScript and C.
#[derive(Clone, Copy)]
pub(crate) struct Code<'p> {
    file: &'p File,
    benchmark: Option<&'p Benchmark>,
}

impl<'p> Code<'p> {
    pub(super) fn new(file: &'p File, name: &'p Template) -> Self {
        Self { file, benchmark: name.benchmark.as_deref() }
    }

    /// The modules or headers that its file loads.
    pub(crate) fn loads(self) -> &'p [Word] {
        &self.file.document.facts().loads
    }

    /// The package's JavaScript that the file loads, if it is sure to load no native add-on.
    pub(crate) fn loads_only_script(self) -> Option<&'p Word> {
        let may_be_addon = |path: &Word| {
            path.text.is_empty()
                || ["native", "addon", ".node"].iter().any(|sign| path.text.contains(sign))
        };
        let is_own = |path: &&Word| {
            let mut parts = path.text.split('/').skip_while(|part| ["", ".", ".."].contains(part));
            path.text.contains("..") && parts.next().is_none_or(|part| part == "lib")
        };
        let is_certain =
            self.file.is(Language::JavaScript) && !self.loads().iter().any(may_be_addon);
        self.loads().iter().find(is_own).filter(|_| is_certain)
    }

    /// The arguments that it is given. [`Expansion::given`](benchname_source::Expansion::given) has their values.
    pub(crate) fn given(self) -> &'p [Given] {
        self.benchmark.map_or(&[], |benchmark| &benchmark.given)
    }

    /// The one-word strings and the constructors in it, set-up included.
    pub(crate) fn words(self) -> &'p [Word] {
        self.benchmark.map_or(&[], |benchmark| &benchmark.words)
    }

    /// The members that it uses, set-up included, and the files in `lib` that it loads.
    pub(crate) fn reached(self) -> impl Iterator<Item = &'p str> {
        self.benchmark.into_iter().flat_map(|benchmark| &benchmark.reached).map(String::as_str)
    }

    /// True if it uses the member `word`. The file `lib/to_json.js` counts as `toJSON`.
    pub(crate) fn reaches(self, word: &str) -> bool {
        let is_file_of =
            |member: &str| !member.contains(char::is_uppercase) && folded(member) == folded(word);
        self.reached().any(|member| member == word) || self.reached().any(is_file_of)
    }

    pub(crate) fn timed(self) -> Option<&'p Timed> {
        self.benchmark?.timed.as_ref()
    }

    /// True if its timed code is found, and it calls no member that is chosen at run time.
    pub(crate) fn is_known(self) -> bool {
        self.benchmark
            .is_some_and(|benchmark| benchmark.timed.is_some() && !benchmark.has_computed_call)
    }

    pub(crate) fn calls(self) -> &'p [TimedCall] {
        self.timed().map_or(&[], |timed| &timed.calls)
    }

    /// The members that its timed code uses, the likeliest to be measured first.
    pub(crate) fn members(self) -> &'p [MemberUse] {
        self.timed().map_or(&[], |timed| &timed.members)
    }

    /// The members of the main export, or of its instances, that it measures.
    pub(crate) fn measured(self) -> impl Iterator<Item = &'p Word> {
        // Beside a call, a property is read only to check the result.
        let is_own_call =
            |used: &MemberUse| used.access == Access::Call && used.owner != Owner::Other;
        let has_call = self.calls().iter().any(|call| call.is_export)
            || self.members().iter().any(is_own_call);
        let is_measured = move |used: &&MemberUse| {
            matches!(used.owner, Owner::Export | Owner::Instance)
                && (used.access == Access::Call || (used.access == Access::Read && !has_call))
        };
        self.members().iter().filter(is_measured).map(|used| &used.name)
    }

    /// True if its timed code calls a member `word`.
    pub(crate) fn is_called(self, word: &str) -> bool {
        self.members().iter().any(|used| used.access == Access::Call && used.name.text == word)
    }

    /// The timed call of the function that stands for the method `word` in C, as `c_daxpy_ndarray`
    /// does for `ndarray`.
    pub(crate) fn c_function_of(self, word: &str) -> Option<&'p Word> {
        let mut callees =
            self.calls().iter().map(|call| &call.callee).filter(|_| self.file.is(Language::C));
        callees.find(|callee| {
            callee.text.match_indices('_').any(|(at, _)| folded(&callee.text[at..]) == folded(word))
        })
    }

    /// True if the method `word` is what it measures.
    pub(crate) fn times(self, word: &str) -> bool {
        self.measured().any(|member| member.text == word) || self.c_function_of(word).is_some()
    }

    /// Its lines, trimmed, without those that are blank or comments.
    fn lines(self) -> impl Iterator<Item = (Span, &'p str)> {
        let text = self.file.document.text();
        let spans = self.benchmark.into_iter().flat_map(|benchmark| &benchmark.code);
        let lines = spans.flat_map(move |span| {
            text[*span].split_inclusive('\n').scan(span.start, move |start, line| {
                *start += line.len();
                Some(Span::new(*start - line.len(), *start).trimmed(text))
            })
        });
        let is_code = |line: &str| {
            !line.is_empty()
                && !["//", "/*", "* ", "*/"].iter().any(|mark| line.starts_with(mark))
                && line != "*"
        };
        lines.map(move |span| (span, &text[span])).filter(move |(_, line)| is_code(line))
    }

    /// The first of its lines that `other` does not have, spacing aside.
    pub(crate) fn first_difference(self, other: Self) -> Option<Span> {
        let squeezed = |line: &str| line.split_whitespace().collect::<String>();
        let theirs: rustc_hash::FxHashSet<_> =
            other.lines().map(|(_, line)| squeezed(line)).collect();
        self.lines().find(|(_, line)| !theirs.contains(&squeezed(line))).map(|(span, _)| span)
    }

    /// True if both are known, and have the same lines.
    pub(crate) fn is_same_as(self, other: Self) -> bool {
        let squeezed = |code: Self| {
            code.lines().flat_map(|(_, line)| line.chars()).filter(|c| !c.is_whitespace())
        };
        self.timed().is_some() && squeezed(self).eq(squeezed(other))
    }
}
