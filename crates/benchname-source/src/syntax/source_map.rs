//! A source whose macros are expanded, and where each part of it is written.

use benchname_grammar::Span;

/// The text after expansion, with its map.
#[derive(Debug, Default)]
pub(crate) struct Expanded {
    pub(crate) text: String,
    /// They cover the text, in order.
    segments: Vec<Segment>,
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    range: Span,
    /// The source that has the same bytes. `None` for text that the expansion generated.
    written: Option<Span>,
    /// The outermost use of a macro that led to it.
    invocation: Option<Span>,
}

impl Expanded {
    /// `source` as it is written.
    pub(crate) fn unchanged(source: &str) -> Self {
        let mut expanded = Self::default();
        expanded.push(source, Some(Span::new(0, source.len())), None);
        expanded
    }

    /// This with `inserted` at each of the `offsets`, which are in order and above 0.
    pub(crate) fn with_insertions(&self, offsets: &[usize], inserted: &str) -> Self {
        let mut result = Self::default();
        let mut offsets = offsets.iter().copied().peekable();
        for &Segment { range, written, invocation } in &self.segments {
            let mut start = range.start;
            loop {
                let offset = offsets.next_if(|&offset| offset <= range.end);
                let part = Span::new(start, offset.unwrap_or(range.end));
                let source = written.map(|written| {
                    Span::new(0, part.len()).shifted(written.start + start - range.start)
                });
                result.push(&self.text[part], source, invocation);
                let Some(offset) = offset else { break };
                result.push(
                    inserted,
                    None,
                    invocation.or(source.map(|source| Span::at(source.end))),
                );
                start = offset;
            }
        }
        result
    }

    /// Adds `text`, which is a copy of the source at `written` if that is given.
    pub(crate) fn push(&mut self, text: &str, written: Option<Span>, invocation: Option<Span>) {
        let range = Span::new(0, text.len()).shifted(self.text.len());
        self.text.push_str(text);
        match (self.segments.last_mut(), written) {
            _ if text.is_empty() => {}
            (
                Some(Segment { range: before, written: Some(last), invocation: same }),
                Some(next),
            ) if last.end == next.start && *same == invocation => {
                (before.end, last.end) = (range.end, next.end);
            }
            _ => self.segments.push(Segment { range, written, invocation }),
        }
    }

    fn segment(&self, offset: usize) -> Option<&Segment> {
        let index = self.segments.partition_point(|segment| segment.range.end <= offset);
        self.segments.get(index).or(self.segments.last())
    }

    /// Where `span` is written, if the source has the same bytes in one place.
    pub(crate) fn exact(&self, span: Span) -> Option<Span> {
        // An insertion belongs to the text in front of it, or else to the text behind it.
        let before = span.start.checked_sub(1).filter(|_| span.is_empty());
        before.into_iter().chain([span.start]).find_map(|offset| {
            let segment = self.segment(offset).filter(|segment| segment.range.covers(span))?;
            let start = segment.written?.start + span.start - segment.range.start;
            Some(Span::new(start, start + span.len()))
        })
    }

    /// The original source of `span`: the same bytes, or else the code that invokes the macro.
    pub(crate) fn original(&self, span: Span) -> Span {
        self.exact(span).unwrap_or_else(|| self.outside_macros(span))
    }

    /// The code outside any macro's definition that leads to `span`.
    pub(crate) fn outside_macros(&self, span: Span) -> Span {
        let place = |byte: usize| {
            let invocation = self.segment(byte)?.invocation;
            invocation.or_else(|| self.exact(Span::new(byte, byte + 1)))
        };
        let ends = [span.start, span.end.saturating_sub(1).max(span.start)];
        ends.into_iter().filter_map(place).reduce(Span::hull).unwrap_or_default()
    }

    /// Where the expanded text has a copy of the source at `span`.
    pub(crate) fn copies(&self, span: Span) -> impl Iterator<Item = Span> {
        self.segments.iter().filter_map(move |segment| {
            let written = segment.written.filter(|written| written.covers(span))?;
            Some(Span::new(0, span.len()).shifted(segment.range.start + span.start - written.start))
        })
    }
}
