//! Parses numbers, and escapes names for CSV, JSON, Markdown, SVG and the terminal.

use std::borrow::Cow;

/// Makes `text` safe for a CSV cell: what a spreadsheet would run as a formula gets a leading `'`.
/// Numbers stay as they are. Quoting is left to the CSV writer.
///
/// ```
/// use benchname_results::csv_safe;
///
/// assert_eq!(csv_safe("=1+1"), "'=1+1");
/// assert_eq!(csv_safe("@stdlib/array/base"), "'@stdlib/array/base");
/// assert_eq!(csv_safe("-1"), "-1");
/// ```
pub fn csv_safe(text: &str) -> Cow<'_, str> {
    // In many locales a spreadsheet splits at these and not at commas, so each starts a cell.
    let cells = text.split_inclusive([';', '\t', '\r', '\n']);
    if !cells.clone().any(is_formula) {
        return text.into();
    }
    cells.flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell]).collect()
}

fn is_formula(cell: &str) -> bool {
    let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && number(cell).is_none()
}

/// The finite number in `text`.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The count in `text`. R writes a million as `1e+06`.
pub(crate) fn count(text: &str) -> Option<u64> {
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let is_count = |number: &f64| number.fract() == 0.0 && (0.0..EXACT).contains(number);
    text.parse().ok().or_else(|| number(text).filter(is_count).map(|number| number as u64))
}

/// Whether `character` would control a terminal, reorder a line or make XML invalid.
pub fn is_control(character: char) -> bool {
    let is_layout = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    character.is_control() || is_layout || matches!(character, '\u{FFFE}' | '\u{FFFF}')
}

/// Escapes the characters for which [`is_control`] is true.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Escapes the control characters that JSON allows in a string, such as U+009B. The value that
/// `json` stands for does not change.
pub fn visible_json(json: &str) -> Cow<'_, str> {
    // A JSON writer has escaped those below U+007F.
    if json.is_ascii() && !json.contains('\u{7F}') {
        return json.into();
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character != '\n' && is_control(character) {
            escaped += &format!("\\u{:04x}", character as u32);
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// As [`visible`], and short enough for a message or a label.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 160;
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => visible(&text[..end]) + "…",
        None => visible(text),
    }
}

/// The first few of `items`, for a message.
pub(crate) fn listing(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    listing_with(items, 6, |item| format!("`{}`", excerpt(item)))
}

/// Up to `limit` of `items`, each as `quote` gives it.
pub(crate) fn listing_with(
    items: impl IntoIterator<Item = impl AsRef<str>>,
    limit: usize,
    quote: fn(&str) -> String,
) -> String {
    let mut items = items.into_iter();
    let quoted = items.by_ref().take(limit).map(|item| quote(item.as_ref()));
    let shown = quoted.collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// `text` as Markdown code, in which `@stdlib` mentions nobody and nothing is a link.
pub fn markdown_code(text: &str) -> String {
    let text = visible(text);
    // Renderers disagree on how these are escaped between backticks in a table.
    if !text.contains(['`', '|', '\\', '<']) {
        return format!("`{text}`");
    }
    let escape =
        |c: char| if c.is_ascii_punctuation() { format!("&#{};", c as u32) } else { c.into() };
    format!("<code>{}</code>", text.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_escaped_wherever_a_cell_may_start() {
        for formula in ["=A1", "+A1", "-A1", "@A1", " =A1", "\"=A1", "＝A1", "-1+1", "-inf"] {
            assert_eq!(csv_safe(formula), format!("'{formula}"));
        }
        assert_eq!(csv_safe("a;=A1\t@A2"), "a;'=A1\t'@A2");
    }

    #[test]
    fn numbers_and_plain_text_stay() {
        for text in ["", "-1", "+2.5", "-1e-3", "c::sin:len=1", "a;b"] {
            assert_eq!(csv_safe(text), text);
        }
    }

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(visible("é\u{7}\u{9b}\u{202e}\t"), r"é\u{7}\u{9b}\u{202e}\t");
    }
}
