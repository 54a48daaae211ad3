//! Rewrites the messages that tower-lsp would reject, or stop reading at.

use std::borrow::Cow;

use serde_json::json;
use tower_lsp::jsonrpc::Request;

/// The body of a message as valid Unicode. Neovim sends a buffer's bytes as they are, and a
/// JavaScript string may hold half of a surrogate pair.
pub(crate) fn unicode(body: &[u8]) -> String {
    let text = String::from_utf8_lossy(body);
    let has_invalid_bytes = matches!(text, Cow::Owned(_));
    let mut text = text.into_owned();
    let lone = lone_surrogates(&text);
    for &at in &lone {
        text.replace_range(at..at + ESCAPE_LENGTH, "\\ufffd");
    }
    if has_invalid_bytes || !lone.is_empty() {
        tracing::warn!("a message is not valid Unicode; U+FFFD replaces what is invalid");
    }
    text
}

const ESCAPE_LENGTH: usize = "\\uD800".len();

/// The offsets of the `\uXXXX` escapes in `json` that are half of a surrogate pair.
fn lone_surrogates(json: &str) -> Vec<usize> {
    let unit = |at: usize| {
        u16::from_str_radix(json.get(at..at + ESCAPE_LENGTH)?.strip_prefix("\\u")?, 16).ok()
    };
    let (mut lone, mut end_of_escape) = (Vec::new(), 0);
    for (at, _) in json.match_indices('\\') {
        if at < end_of_escape {
            continue;
        }
        end_of_escape = at + 2;
        match unit(at) {
            Some(0xD800..0xDC00) if matches!(unit(at + ESCAPE_LENGTH), Some(0xDC00..0xE000)) => {
                end_of_escape = at + 2 * ESCAPE_LENGTH;
            }
            Some(0xD800..0xE000) => lone.push(at),
            _ => {}
        }
    }
    lone
}

/// What to give tower-lsp in the place of `request`, if it needs a change.
pub(crate) fn request(request: &Request) -> Option<Request> {
    let id = request.id()?.clone();
    match request.method() {
        // tower-lsp rejects the `null` and `{}` that Emacs's clients send as parameters.
        "shutdown" => Some(Request::build("shutdown").id(id).finish()),
        // lsp-types rejects values from later versions of the protocol. So the parameters travel
        // in the one field that takes any JSON, and the handler reads them from there.
        "initialize" => {
            let params = json!({ "capabilities": {}, "initializationOptions": request.params() });
            Some(Request::build("initialize").id(id).params(params).finish())
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_invalid_is_replaced() {
        for (json, expected) in [
            (&br#""\ud83d\ude00 \\ud800 \u00e9""#[..], "😀 \\ud800 é"),
            (br#""\uD83D\ud83d\ude00\ude00\\\ud800""#, "\u{FFFD}😀\u{FFFD}\\\u{FFFD}"),
            (b"\"caf\xE9\"", "caf\u{FFFD}"),
        ] {
            assert_eq!(serde_json::from_str::<String>(&unicode(json)).unwrap(), expected);
        }
    }
}
