//! Keeps control characters in users' text from reaching the terminal.

use benchname_results::visible;

/// Whether `character` would steer a terminal or reorder a line.
pub fn is_control(character: char) -> bool {
    let mut buffer = [0; 4];
    let text = character.encode_utf8(&mut buffer);
    !matches!(character, ' '..='~') && visible(text) != *text
}

/// Like [`visible`], but tabs and line ends stay.
pub fn visible_source(text: &str) -> String {
    let pieces = text.split_inclusive(['\t', '\n']).map(|piece| {
        let end = ["\r\n", "\n", "\t"].into_iter().find(|end| piece.ends_with(end)).unwrap_or("");
        visible(&piece[..piece.len() - end.len()]) + end
    });
    pieces.collect()
}

/// Escapes the control characters that JSON allows in a string, such as U+009B. The value that
/// `json` stands for does not change.
pub fn visible_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character != '\n' && is_control(character) {
            escaped += &format!("\\u{:04x}", character as u32);
        } else {
            escaped.push(character);
        }
    }
    escaped
}
