//! An intended name, expressed as replacements in the current one.

use benchname_grammar::Span;

/// A part of a revised name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chunk {
    /// A range of the present name. It keeps its identity, so its arguments move with it.
    Kept(Span),
    /// New text.
    New(String),
}

/// A set of replacements in the text of a name, which must not overlap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    splices: Vec<(Span, Vec<Chunk>)>,
}

impl Chunk {
    /// The ranges `words`, with commas between them.
    pub fn list(words: impl IntoIterator<Item = Span>) -> Vec<Self> {
        words.into_iter().flat_map(|word| [",".into(), word.into()]).skip(1).collect()
    }
}

impl From<Span> for Chunk {
    fn from(range: Span) -> Self {
        Self::Kept(range)
    }
}

impl From<&str> for Chunk {
    fn from(text: &str) -> Self {
        Self::New(text.to_owned())
    }
}

impl Revision {
    /// Puts `chunks` in the place of `range`.
    pub fn splice(mut self, range: Span, chunks: Vec<Chunk>) -> Self {
        let index = self.splices.partition_point(|(other, _)| *other <= range);
        self.splices.insert(index, (range, chunks));
        self
    }

    /// Puts `text` in the place of `range`.
    pub fn replace(self, range: Span, text: &str) -> Self {
        self.splice(range, vec![text.into()])
    }

    /// Removes `range`.
    pub fn remove(self, range: Span) -> Self {
        self.splice(range, Vec::new())
    }

    /// Adds `chunks` at `offset`, after any that were added there before.
    pub fn insert(self, offset: usize, chunks: Vec<Chunk>) -> Self {
        self.splice(Span::at(offset), chunks)
    }

    /// Puts the ranges of `order` in the places of `ranges`, one for one.
    pub fn permute(self, ranges: &[Span], order: &[Span]) -> Self {
        let moves = ranges.iter().zip(order).filter(|(range, new)| range != new);
        moves.fold(self, |revision, (&range, &new)| revision.splice(range, vec![new.into()]))
    }

    /// The revised text. `spell` renders a range of the current text, whose length is `end`.
    pub fn spell(&self, end: usize, spell: impl Fn(Span) -> String) -> String {
        let chunks = self.chunks(end).into_iter();
        chunks
            .map(|chunk| match chunk {
                Chunk::Kept(range) => spell(range),
                Chunk::New(text) => text,
            })
            .collect()
    }

    /// The chunks of the whole revised text, for a current text of length `end`.
    pub(crate) fn chunks(&self, end: usize) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        let mut at = 0;
        for (range, replacement) in &self.splices {
            chunks.push(Chunk::Kept(Span::new(at, range.start.max(at))));
            chunks.extend(replacement.iter().cloned());
            at = range.end.max(at);
        }
        chunks.push(Chunk::Kept(Span::new(at, end)));
        chunks
    }

    /// True if a new word replaces `range`. The range is then edited, and not removed.
    pub(crate) fn renames(&self, range: Span) -> bool {
        let is_word = |chunk: &Chunk| matches!(chunk, Chunk::New(text) if text.contains(|c| !":,=".contains(c)));
        self.splices
            .iter()
            .any(|(replaced, chunks)| replaced.covers(range) && chunks.iter().any(is_word))
    }

    /// The same revision, for a text that has `by` more bytes in front.
    pub(crate) fn shifted(&self, by: usize) -> Self {
        let shift = |chunk: &Chunk| match chunk {
            Chunk::Kept(range) => Chunk::Kept(range.shifted(by)),
            new => new.clone(),
        };
        let splices = self.splices.iter();
        Self {
            splices: splices
                .map(|(range, chunks)| (range.shifted(by), chunks.iter().map(shift).collect()))
                .collect(),
        }
    }
}
