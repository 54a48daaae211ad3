//! Moves one parameter past another.

use benchname_source::{Revision, Template};
use serde::{Deserialize, Serialize};

/// A move of one parameter, which can be repeated in other names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParameterMove {
    parameter: String,
    /// The parameter that it passes.
    neighbour: String,
    is_left: bool,
}

impl ParameterMove {
    /// Moves the parameter at the source `offset` by one place.
    pub(crate) fn at(name: &Template, offset: usize, is_left: bool) -> Option<(Self, Revision)> {
        let pairs: Vec<_> = name.parsed.pairs().collect();
        let pair_at = |offset| {
            let at = name.offset_at(offset)?;
            pairs.iter().position(|pair| pair.span.touches(at))
        };
        // The cursor may be just past the last specifier, or past an argument.
        let from = pair_at(offset).or_else(|| pair_at(offset.checked_sub(1)?))?;
        let to = if is_left { from.checked_sub(1)? } else { from + 1 };
        let neighbour = name.render(pairs.get(to)?.word);
        let parameter = name.render(pairs[from].word);
        Some((Self { parameter, neighbour, is_left }, shift(name, from, to)))
    }

    /// The same move in `name`, if that has both parameters and in the order they had.
    pub(crate) fn repeat_in(&self, name: &Template) -> Option<Revision> {
        let position = |word: &str| name.parsed.pairs().position(|it| name.render(it.word) == word);
        let (from, to) = (position(&self.parameter)?, position(&self.neighbour)?);
        (from != to && (to < from) == self.is_left).then(|| shift(name, from, to))
    }

    /// Whether it puts the two parameters the other way round than `order` has them.
    pub(crate) fn is_against(&self, order: &[String]) -> bool {
        let rank = |word: &String| order.iter().position(|it| it == word);
        let ranks = rank(&self.parameter).zip(rank(&self.neighbour));
        ranks.is_some_and(|(own, other)| (other < own) == self.is_left)
    }

    pub(crate) fn title(&self) -> String {
        format!("Move `{}` {}", self.parameter, if self.is_left { "left" } else { "right" })
    }
}

/// Takes the parameter with the index `from` out, and inserts it at the index `to`.
fn shift(name: &Template, from: usize, to: usize) -> Revision {
    let pairs: Vec<_> = name.parsed.pairs().map(|pair| pair.span).collect();
    let places = &pairs[from.min(to)..=from.max(to)];
    let mut order = places.to_vec();
    if to < from {
        order.rotate_right(1)
    } else {
        order.rotate_left(1)
    }
    Revision::default().permute(places, &order)
}
