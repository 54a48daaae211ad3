//! Keeps control characters in users' text from reaching the terminal.

use benchname_results::visible;

/// Like [`visible`], but tabs and line ends stay.
pub fn visible_source(text: &str) -> String {
    let pieces = text.split_inclusive(['\t', '\n']).map(|piece| {
        let end = ["\r\n", "\n", "\t"].into_iter().find(|end| piece.ends_with(end)).unwrap_or("");
        visible(&piece[..piece.len() - end.len()]) + end
    });
    pieces.collect()
}
