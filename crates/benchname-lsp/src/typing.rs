//! Recognizes typing, and holds back the findings that a half-typed name causes.

use std::time::{Duration, Instant};

use benchname_grammar::Span;
use tokio::sync::oneshot;
use tower_lsp::lsp_types::Diagnostic;

use crate::positions::Splice;

/// The most characters that one key inserts or deletes: editors add the closing quote or bracket.
const CHARACTERS_PER_KEY: usize = 2;

const PAIRS: [(char, char); 6] =
    [('(', ')'), ('[', ']'), ('{', '}'), ('\'', '\''), ('"', '"'), ('`', '`')];

/// A run of keystrokes in one document, until the user saves by hand, pastes or types in another.
pub(crate) struct Typing {
    /// Where the latest keys went, as offsets in the present text.
    pub(crate) cursors: Vec<usize>,
    /// When the user will have paused. `None` once that time has come.
    pub(crate) pause_at: Option<Instant>,
    /// Whether an inlay hint was left out, so that the client has to ask again at the pause.
    pub(crate) has_withheld_hint: bool,
    /// A request for inlay hints that is answered when this is dropped.
    pub(crate) waiting_request: Option<oneshot::Sender<()>>,
}

/// A diagnostic with its span in the present text.
#[derive(Clone, PartialEq)]
pub(crate) struct TrackedDiagnostic {
    pub(crate) span: Span,
    pub(crate) diagnostic: Diagnostic,
}

/// Whether one key may have made `splice`. Accepting a completion counts, as the name is not
/// finished then: `completions` are the texts that were last offered.
pub(crate) fn is_keystroke(splice: &Splice, completions: &[String]) -> bool {
    let is_small = |text: &str| text.trim().chars().nth(CHARACTERS_PER_KEY).is_none();
    let is_word = |text: &str| text.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_offered = |text: &str| completions.iter().any(|offered| offered.contains(text));
    let is_fine = |text: &str| is_small(text) || is_offered(text);
    let types_over_selection =
        !splice.inserted.is_empty() && is_small(&splice.inserted) && is_within_line(splice);
    types_over_selection
        || (is_fine(&splice.inserted) && (is_fine(&splice.removed) || is_word(&splice.removed)))
}

/// Whether `splice` leaves every line end as it is.
pub(crate) fn is_within_line(splice: &Splice) -> bool {
    !splice.inserted.contains(['\r', '\n']) && !splice.removed.contains(['\r', '\n'])
}

/// Where the cursor is after `key`. It stays before a closing quote or bracket that came with the
/// opening one, since the editor or a completion added that.
fn cursor_after(key: &Splice) -> usize {
    let end = key.start + key.inserted.len();
    let closes_pair = PAIRS.into_iter().any(|(open, close)| {
        key.inserted.strip_suffix(close).is_some_and(|rest| rest.contains(open))
    });
    if closes_pair { end - 1 } else { end }
}

impl Typing {
    /// Starts a run, or extends the one before, for keys that were pressed at `now`.
    pub(crate) fn after(
        earlier: Option<Self>,
        keys: &[Splice],
        now: Instant,
        delay: Duration,
    ) -> Self {
        let mut cursors = Vec::new();
        for key in keys {
            cursors.iter_mut().for_each(|cursor| *cursor = key.map(*cursor));
            cursors.push(cursor_after(key));
        }
        let (has_withheld_hint, waiting_request) =
            earlier.map_or((false, None), |run| (run.has_withheld_hint, run.waiting_request));
        Self { cursors, pause_at: Some(now + delay), has_withheld_hint, waiting_request }
    }
}

impl TrackedDiagnostic {
    /// Moves it as the editor does when the text changes.
    pub(crate) fn follow(&mut self, splices: &[Splice]) {
        for splice in splices {
            self.span = Span::new(splice.map(self.span.start), splice.map(self.span.end));
        }
    }

    fn is_same_finding(&self, other: &Self) -> bool {
        let (a, b) = (self.span, other.span);
        self.diagnostic.code == other.diagnostic.code && a.start <= b.end && b.start <= a.end
    }

    /// Whether the client shows this finding already, perhaps with other words.
    pub(crate) fn is_among(&self, shown: &[Self]) -> bool {
        shown.iter().any(|other| other.is_same_finding(self))
    }
}

/// Whether `list` differs from `shown` by more than positions, which editors move by themselves.
pub(crate) fn has_news(list: &[TrackedDiagnostic], shown: &[TrackedDiagnostic]) -> bool {
    let is_same = |(a, b): (&TrackedDiagnostic, &TrackedDiagnostic)| {
        a.is_same_finding(b)
            && a.diagnostic.message == b.diagnostic.message
            && a.diagnostic.severity == b.diagnostic.severity
    };
    list.len() != shown.len() || !list.iter().zip(shown).all(is_same)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn splice(start: usize, removed: &str, inserted: &str) -> Splice {
        Splice { start, removed: removed.to_owned(), inserted: inserted.to_owned() }
    }

    #[test]
    fn keys_are_told_from_larger_changes() {
        let offered = ["len=%d', pkg, len".to_owned()];
        let is_key = |(removed, inserted)| is_keystroke(&splice(0, removed, inserted), &offered);
        let keys =
            [("", "a"), ("", "''"), ("", "\r\n\t\t"), ("()", ""), ("word", "😀"), ("", "n=%d")];
        assert_eq!(keys.map(is_key), [true; 6]);
        assert!(is_key(("dtype=%s", "l")));
        assert_eq!([("", "size"), ("a:n=1", ""), ("f( a );\n", "b")].map(is_key), [false; 3]);
    }

    #[test]
    fn each_key_puts_the_pause_off_and_moves_the_cursors() {
        let (start, delay) = (Instant::now(), Duration::from_secs(5));
        let first = Typing::after(None, &[splice(9, "", "a")], start, delay);
        let keys = [splice(10, "", "b"), splice(2, "", "b")];
        let second = Typing::after(Some(first), &keys, start + delay / 2, delay);
        assert_eq!(second.cursors, [12, 3]);
        assert_eq!(second.pause_at, Some(start + delay / 2 + delay));
    }
}
