//! Tests on printed text that tell names from the other lines of TAP.

use benchname_grammar::{HOLE, Language, Span};

/// Whether `printed` could hold a name, once more is known of its holes or more is printed.
pub(crate) fn may_hold_name(printed: &str) -> bool {
    printed.split_inclusive('\n').any(|line| {
        let body = line.trim_start();
        let is_comment = body.strip_prefix('#').is_some_and(|rest| {
            !has_inner_blank(rest) && (!rest.trim().is_empty() || !rest.ends_with('\n'))
        });
        is_comment
            || body.starts_with(HOLE)
            || starts_with_language(body.trim_start_matches(['#', ' ']))
    })
}

/// Whether `printed` starts with a line of TAP, and so is not the rest of a name.
pub(crate) fn starts_tap_line(printed: &str) -> bool {
    ["#", "  ", "ok ", "not ok", "1..", "TAP ", "---"]
        .iter()
        .any(|start| printed.starts_with(start))
}

/// Whether `printed` starts with a sentence, such as that of a failed check.
pub(crate) fn starts_sentence(printed: &str) -> bool {
    let words = printed.split([':', ',', '=', '\r', '\n']).next().unwrap_or_default();
    words.starts_with(char::is_alphabetic) && words.trim_end().contains(' ')
}

/// Whether `body` starts with a language, or an alias of one, and `::`.
pub(crate) fn starts_with_language(body: &str) -> bool {
    body.split_once("::").is_some_and(|(word, _)| Language::from_alias(word.trim_end()).is_some())
}

/// Each `# c::` and the like in `source`: where its `#` is, and the language with its colons.
pub(crate) fn language_prefixes(source: &str) -> impl Iterator<Item = (usize, Span)> {
    memchr::memmem::find_iter(source.as_bytes(), "::").filter_map(|at| {
        let before = source[..at].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '+');
        Language::from_alias(&source[before.len()..at])?;
        let hash = before.trim_end_matches(' ').strip_suffix('#')?.len();
        Some((hash, Span::new(before.len(), at + "::".len())))
    })
}

/// Whether a blank stands between two words, as in a sentence.
pub(crate) fn has_inner_blank(body: &str) -> bool {
    let is_prose =
        body.trim_start().split_once(": ").is_some_and(|(word, _)| !word.contains([':', '=']));
    is_prose || body.split([':', ',', '=']).any(|word| word.trim().contains(char::is_whitespace))
}

/// A quick test on a source that prints its own lines. True if a string in it starts with a
/// language and `::`, or if it has a string that starts a comment and a `::` or `NAME` to go with it.
pub(crate) fn may_show_name(source: &str) -> bool {
    let bytes = source.as_bytes();
    let starts_string = |at: usize| {
        let before = source[..at].trim_end_matches([' ', '\t']);
        before.ends_with(['"', '\'']) || before.ends_with("\\n")
    };
    let follows_language = |at: usize| {
        let before = source[..at].trim_end_matches(' ');
        let start = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '+').len();
        Language::from_alias(&before[start..]).is_some()
            && starts_string(source[..start].trim_end_matches([' ', '#']).len())
    };
    let mut facets = memchr::memmem::find_iter(bytes, "::");
    if facets.any(follows_language) {
        return true;
    }
    let is_in_string = |at: usize| {
        let line = &bytes[memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |it| it + 1)..at];
        line.len() > 1000 || b"\"'".iter().any(|&it| memchr::memchr_iter(it, line).count() % 2 == 1)
    };
    let has_constant = |word| super::words::find_word(source, word).next().is_some();
    memchr::memchr_iter(b'#', bytes).any(starts_string)
        && (has_constant("NAME") || memchr::memmem::find_iter(bytes, "::").any(is_in_string))
}
