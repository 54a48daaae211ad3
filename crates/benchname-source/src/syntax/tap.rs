//! Tests on printed text that tell names from the other lines of TAP.

use benchname_grammar::{HOLE, Language};

/// True if `printed` may be a name, or may become one when its holes or the rest of its line are
/// known.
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

/// Whether `printed` is whole lines, none of which can hold a name.
pub(crate) fn is_other_lines(printed: &str) -> bool {
    printed.ends_with('\n') && !may_hold_name(printed)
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

/// If `text` ends with a language, or an alias of one: the text before that word.
fn strip_language(text: &str) -> Option<&str> {
    let before = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '+');
    Language::from_alias(&text[before.len()..]).map(|_| before)
}

/// If a string that starts with `#` looks like a name's line: its language with the colons. That is
/// empty if it has none.
pub(crate) fn start_of_name(string: &str) -> Option<&str> {
    let body = string.strip_prefix('#')?.trim_start();
    if starts_with_language(body) {
        return body.find("::").map(|at| &body[..at + "::".len()]);
    }
    let has_sign = string == "# " || body.contains("::") || body.contains(['=', '%', '{', '$']);
    (string.starts_with("# ") && has_sign && !has_inner_blank(body)).then_some("")
}

/// Whether a blank stands between two words, as in a sentence.
pub(crate) fn has_inner_blank(body: &str) -> bool {
    let is_prose =
        body.trim_start().split_once(": ").is_some_and(|(word, _)| !word.contains([':', '=']));
    is_prose || body.split([':', ',', '=']).any(|word| word.trim().contains(char::is_whitespace))
}

/// A quick test of whether a source may print a name, without parsing it. True if a printed line
/// may start with a language and `::`, or if one may start with `#` and the source has another part
/// of a name.
pub(crate) fn may_show_name(source: &str) -> bool {
    let bytes = source.as_bytes();
    let follows_language = |at: usize| {
        strip_language(source[..at].trim_end_matches(' '))
            .is_some_and(|before| may_start_line(source, before.trim_end_matches([' ', '#']).len()))
    };
    let delimiters = || memchr::memmem::find_iter(bytes, "::");
    if delimiters().any(follows_language) {
        return true;
    }
    let has_constant = |word| super::words::find_word(source, word).next().is_some();
    memchr::memchr_iter(b'#', bytes).any(|at| may_start_line(source, at))
        && (has_constant("NAME")
            || has_constant("pkg")
            || delimiters().any(|at| may_be_in_string(source, at)))
}

/// True if the source at `at` may start a printed line. It either follows a quote or `\n`, or it
/// starts a line of what may be a multi-line string and looks like a name or a format.
fn may_start_line(source: &str, at: usize) -> bool {
    let before = source[..at].trim_end_matches([' ', '\t']);
    if !before.ends_with(['\n', '\r']) {
        return before.ends_with(['"', '\'']) || before.ends_with("\\n");
    }
    let rest = source[at..].trim_start_matches(['#', ' ', '\t']);
    let first_word = rest.split(char::is_whitespace).next().unwrap_or_default();
    first_word.contains("::") || first_word.contains(['%', '{', '$', '"', '\''])
}

/// Whether the source at `at` may lie in a string, going by its line alone.
fn may_be_in_string(source: &str, at: usize) -> bool {
    let start =
        memchr::memrchr2(b'\n', b'\r', &source.as_bytes()[..at]).map_or(0, |line_end| line_end + 1);
    let line = &source[start..at];
    // An escaped quote, or the end of a multi-line string, makes the count of quotes unreliable.
    let word = line.rsplit(char::is_whitespace).next().unwrap_or_default();
    let is_open = |quote| word.contains(quote) || line.matches(quote).count() % 2 == 1;
    line.len() > 1000
        || ['"', '\''].into_iter().any(is_open)
        || (line.trim_start().starts_with('#') && may_start_line(source, start))
}
