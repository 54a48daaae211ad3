//! The rewriter, which serves every language.
//!
//! It treats a name as operands with runs of literal text between them. An operand that the
//! revision keeps whole is swapped with another, or removed. An operand that the revision changes
//! inside is treated as literal text. Each run of text is then edited in the literal that holds it.

use std::collections::BTreeMap;

use benchname_grammar::Span;
use similar::{Algorithm, DiffTag};

use super::comments;
use super::draft::{Draft, Tools};
use crate::evaluation::text::{Origin, Place, Slot, Text};
use crate::program::expr::Style;
use crate::syntax::edit::Edit;
use crate::syntax::revision::{Chunk, Revision};

/// A character, and its offset in the present text if it has one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Atom {
    character: char,
    offset: Option<usize>,
}

struct Rewriter<'r, 'n> {
    tools: Tools<'r>,
    text: &'n Text,
    result: Draft<'n>,
    /// For each declared length, how many bytes its constant grows by.
    growth: BTreeMap<Span, isize>,
    /// What goes in front of and behind a name that was a bare expression.
    around_bare: [String; 2],
}

pub(super) fn rewrite<'n>(tools: Tools, text: &'n Text, revision: &Revision) -> Option<Draft<'n>> {
    let kept = |range: Span| {
        let characters = text.string[range].char_indices();
        characters.map(move |(at, character)| Atom { character, offset: Some(range.start + at) })
    };
    let mut atoms = Vec::new();
    for chunk in revision.chunks(text.len()) {
        match chunk {
            Chunk::Kept(range) => atoms.extend(kept(range)),
            Chunk::New(new) => {
                atoms.extend(new.chars().map(|character| Atom { character, offset: None }))
            }
        }
    }
    let mut position = vec![None; text.len()];
    for (index, atom) in atoms.iter().enumerate() {
        atom.offset.into_iter().for_each(|offset| position[offset] = Some(index));
    }

    // The outermost operands that are kept whole, each with its new position, and those that are
    // removed.
    let (mut whole, mut dropped) = (Vec::new(), Vec::new());
    let mut end = 0;
    for slot in text.slots.iter().filter(|slot| !slot.is_open && !slot.range.is_empty()) {
        let count = kept(slot.range).count();
        let place = position[slot.range.start].map(|start| Span::new(start, start + count));
        match place.filter(|place| {
            atoms.get(place.range()).is_some_and(|moved| kept(slot.range).eq(moved.iter().copied()))
        }) {
            _ if slot.range.start < end => continue,
            Some(place) => whole.push((slot, place)),
            None if position[slot.range.range()].iter().any(Option::is_some)
                || revision.renames(slot.range) =>
            {
                continue;
            }
            None => dropped.push(slot),
        }
        end = slot.range.end;
    }
    let mut reordered = whole.clone();
    reordered.sort_by_key(|&(_, place)| place);

    let mut rewriter = Rewriter {
        tools,
        text,
        result: Draft::default(),
        growth: BTreeMap::new(),
        around_bare: Default::default(),
    };
    for index in 0..=whole.len() {
        let (left, right) = (index.checked_sub(1), whole.get(index));
        let old = Span::new(
            left.map_or(0, |index| whole[index].0.range.end),
            right.map_or(text.len(), |(slot, _)| slot.range.start),
        );
        let stays = |atom: &Atom| {
            !dropped.iter().any(|slot| atom.offset.is_some_and(|at| slot.range.contains(at)))
        };
        let old: Vec<_> = kept(old).filter(stays).collect();
        let new = left.map_or(0, |index| reordered[index].1.end)
            ..reordered.get(index).map_or(atoms.len(), |(_, place)| place.start);
        rewriter.run(
            &old,
            &atoms[new],
            left.map(|index| whole[index].0),
            right.map(|&(slot, _)| slot),
        )?;
    }
    let mut latest = 0;
    for (&(place, _), &(operand, _)) in whole.iter().zip(&reordered) {
        if !std::ptr::eq(operand, place) {
            rewriter.put(operand, place)?;
        }
        if !std::ptr::eq(operand, place) || operand.range.start < latest {
            rewriter.result.moved.push(operand);
        }
        latest = latest.max(operand.range.start);
    }
    for slot in dropped {
        rewriter.result.moved.push(slot);
        rewriter.cut(slot)?;
    }
    rewriter.finish()
}

impl<'r, 'n> Rewriter<'r, 'n> {
    fn source(&self, span: Span) -> &'r str {
        &self.tools.document.text()[span]
    }

    fn edit(&mut self, span: Span, text: impl Into<String>) {
        self.result.edits.push(Edit::new(span, text));
    }

    /// Makes the `old` text between two operands read as `new`.
    fn run(
        &mut self,
        old: &[Atom],
        new: &[Atom],
        left: Option<&Slot>,
        right: Option<&Slot>,
    ) -> Option<()> {
        if old.iter().map(|atom| atom.character).eq(new.iter().map(|atom| atom.character)) {
            return Some(());
        }
        for operation in similar::capture_diff_slices(Algorithm::Myers, old, new) {
            let (tag, mut gone, mut come) = operation.as_tag_tuple();
            let replaced = gone.clone();
            let is_same = |a: usize, b: usize| old[a].character == new[b].character;
            while !gone.is_empty() && !come.is_empty() && is_same(gone.start, come.start) {
                (gone.start, come.start) = (gone.start + 1, come.start + 1);
            }
            while !gone.is_empty() && !come.is_empty() && is_same(gone.end - 1, come.end - 1) {
                (gone.end, come.end) = (gone.end - 1, come.end - 1);
            }
            if tag == DiffTag::Equal || (gone.is_empty() && come.is_empty()) {
                continue;
            }
            let mut added: String = new[come].iter().map(|atom| atom.character).collect();
            // A word that grows is edited where it is written, and not in the nearer literal.
            if gone.is_empty() && gone.start > replaced.start {
                self.respell(old[gone.start - 1], |span| Span::at(span.end), &added, false)?;
            } else if gone.is_empty() && gone.end < replaced.end {
                self.respell(old[gone.end], |span| Span::at(span.start), &added, false)?;
            } else if gone.is_empty() {
                let (before, after) =
                    (gone.start.checked_sub(1).map(|at| old[at]), old.get(gone.start).copied());
                self.insert(
                    &added,
                    [before, after],
                    left.filter(|_| before.is_none()),
                    right.filter(|_| after.is_none()),
                )?;
            }
            for &atom in &old[gone] {
                self.respell(atom, |span| span, &std::mem::take(&mut added), true)?;
            }
        }
        Some(())
    }

    /// Writes `text` at the span that `place` computes from the source of `atom`.
    fn respell(
        &mut self,
        atom: Atom,
        place: impl Fn(Span) -> Span,
        text: &str,
        replaces: bool,
    ) -> Option<()> {
        let range = Span::new(0, atom.character.len_utf8()).shifted(atom.offset?);
        let piece = self.text.piece_at(range.start)?;
        let Origin::Literal { quoting, length } = piece.origin else { return None };
        let span = place(piece.source_of(range));
        self.edit(span, quoting.encode_after(self.source(Span::new(0, span.start)), text)?);
        if let Some(length) = length {
            let lost = if replaces { range.len() } else { 0 };
            *self.growth.entry(length).or_default() += text.len().checked_signed_diff(lost)?;
        }
        Some(())
    }

    /// Adds `text` between two characters: in the nearer literal, or else in a new one.
    fn insert(
        &mut self,
        text: &str,
        [before, after]: [Option<Atom>; 2],
        left: Option<&Slot>,
        right: Option<&Slot>,
    ) -> Option<()> {
        let distance = |atom: Option<Atom>| {
            let offset = atom?.offset?;
            let Origin::Literal { quoting, .. } = self.text.piece_at(offset)?.origin else {
                return None;
            };
            let references =
                self.text.references.iter().filter(|reference| reference.range.contains(offset));
            (!quoting.is_character).then(|| references.count())
        };
        match (distance(before), distance(after)) {
            (Some(near), far) if far.is_none_or(|far| near <= far) => {
                self.respell(before?, |source| Span::at(source.end), text, false)
            }
            (_, Some(_)) => self.respell(after?, |source| Span::at(source.start), text, false),
            _ => self.attach(text, left.or(right)?, left.is_some()),
        }
    }

    /// Adds `text` behind an operand, or in front of it.
    fn attach(&mut self, text: &str, slot: &Slot, is_behind: bool) -> Option<()> {
        let beside =
            |place: Place| Span::at(if is_behind { place.span.end } else { place.span.start });
        let joined = |item: &str, glue: &str| {
            if is_behind { format!("{glue}{item}") } else { format!("{item}{glue}") }
        };
        match slot.style {
            Style::Inline(quoting) => self.edit(beside(slot.place), quoting.encode(text)?),
            Style::Bare => self.around_bare[usize::from(is_behind)].push_str(text),
            Style::Fixed => return None,
            Style::Listed(glue) => {
                let is_tight = slot.place.cut.is_some_and(|cut| {
                    !self
                        .source(cut)
                        .replace(self.source(slot.place.span), "")
                        .contains(char::is_whitespace)
                });
                let glue = match (glue, slot.companion) {
                    // No descriptor can be added beside one with a repeat count, so the strings are
                    // concatenated.
                    (_, Some(Place { cut: None, span }))
                        if self.source(span).eq_ignore_ascii_case("a") =>
                    {
                        "//".to_owned()
                    }
                    (_, Some(Place { cut: None, .. })) => return None,
                    ("", _) => " ".to_owned(),
                    _ if is_tight => glue.to_owned(),
                    (",", _) => ", ".to_owned(),
                    _ => format!(" {glue} "),
                };
                if let Some(descriptor) =
                    slot.companion.filter(|descriptor| descriptor.cut.is_some())
                {
                    self.edit(beside(descriptor), joined("A", ","));
                }
                self.edit(beside(slot.place), joined(&self.tools.literal(self.text, text)?, &glue));
            }
        }
        Some(())
    }

    /// Writes `operand` in the place of `slot`.
    fn put(&mut self, operand: &Slot, slot: &Slot) -> Option<()> {
        let is_alike = match (operand.style, slot.style) {
            // Before Python 3.12, the quote of an f-string ends it even inside braces.
            (Style::Inline(a), Style::Inline(b)) => {
                a.doubled == b.doubled
                    && (a.quote == b.quote || !self.source(operand.place.span).contains(b.quote))
            }
            (Style::Listed(a), Style::Listed(b)) => a == b,
            _ => false,
        };
        if !is_alike
            || operand.statement != slot.statement
            || operand.companion.is_some() != slot.companion.is_some()
        {
            return None;
        }
        let companions = operand.companion.zip(slot.companion);
        for (from, to) in [(operand.place, slot.place)].into_iter().chain(companions) {
            let is_companion = slot.companion == Some(to);
            // A descriptor with a repeat count serves other items too.
            if is_companion && to.cut.is_none() && self.source(from.span) != self.source(to.span) {
                return None;
            }
            if is_companion || matches!(slot.style, Style::Listed(_)) {
                self.copy_with_comments(from.span, to.span);
            } else {
                self.copy(from.span, to.span);
            }
        }
        Some(())
    }

    fn copy(&mut self, from: Span, to: Span) {
        if self.source(from) != self.source(to) {
            self.edit(to, self.source(from));
        }
    }

    fn copy_with_comments(&mut self, from: Span, to: Span) {
        let [from, to] = [from, to].map(|span| comments::around(self.tools.document, span));
        self.copy(from.core, to.core);
        for (from, to) in [(from.above, to.above), (from.behind, to.behind)] {
            match from.zip(to) {
                Some((from, to)) if self.source(from) != self.source(to) => {
                    self.result.neutral_edits.push(Edit::new(to, self.source(from)));
                }
                Some(_) => {}
                None => {
                    self.result.leaves_comment |= from.is_some_and(|comment| !comment.is_empty())
                }
            }
        }
    }

    /// Removes an operand with its comma or operator, unless that would also remove a comment or
    /// other code.
    fn cut(&mut self, slot: &Slot) -> Option<()> {
        let cuts = [slot.place].into_iter().chain(slot.companion).map(|place| {
            let cut = place.cut.filter(|_| slot.style != Style::Fixed)?;
            let glue = [Span::new(cut.start, place.span.start), Span::new(place.span.end, cut.end)];
            let is_plain = |glue: &str| {
                let mark = glue.trim_matches(|c: char| c.is_whitespace() || c == '&');
                ["", ",", "+", "*", "//", "<<"].contains(&mark)
            };
            glue.iter().all(|&span| is_plain(self.source(span))).then_some(Edit::new(cut, ""))
        });
        let cuts: Vec<_> = cuts.collect::<Option<_>>()?;
        self.result.edits.extend(cuts);
        Some(())
    }

    fn finish(mut self) -> Option<Draft<'n>> {
        self.result.edits.sort_by_key(|edit| edit.span);
        // A separator is spelled once and printed many times.
        self.result.edits.dedup();
        self.result.edits.dedup_by(|next, edit| {
            let touches = edit.span.end == next.span.start;
            if touches {
                edit.span.end = next.span.end;
                edit.text.push_str(&next.text);
            }
            touches
        });
        let text = self.text;
        for slot in
            text.slots.iter().filter(|slot| slot.is_open && matches!(slot.style, Style::Listed(_)))
        {
            let content =
                Span::new(slot.place.span.start + 1, slot.place.span.end.saturating_sub(1));
            let emptied = self
                .result
                .edits
                .iter()
                .position(|edit| edit.span == content && edit.text.is_empty());
            if let Some(index) = emptied
                && self.cut(slot).is_some()
            {
                self.result.edits.remove(index);
            }
        }
        for (span, growth) in std::mem::take(&mut self.growth) {
            let length = self.source(span).parse::<usize>().ok()?.checked_add_signed(growth)?;
            self.edit(span, length.to_string());
        }
        if let [before, after] = &self.around_bare
            && !(before.is_empty() && after.is_empty())
        {
            let span = text.slots.first()?.place.span;
            let format = format!("{}%s{}", before.replace('%', "%%"), after.replace('%', "%%"));
            let arguments = [self.tools.literal(self.text, &format)?, self.source(span).to_owned()];
            let call = self.result.format_call(self.tools, span, &arguments)?;
            self.result.edits.push(call);
        }
        Some(self.result)
    }
}
