//! Feeds any text to the reader of every kind of format string.
//!
//!     cargo +nightly fuzz run formats -- -max_len=128 -max_total_time=180

#![no_main]

use benchname_source::formats::{Dialect, Selector, Specifier, Token, fortran};

libfuzzer_sys::fuzz_target!(|format: &str| {
    use Dialect::{Braces, C, Julia, Node, Python, R, Stdlib};
    for dialect in [Stdlib, Node, C, Python, Braces, Julia, R] {
        let mut end = 0;
        for token in dialect.read(format) {
            let (Token::Escape(span) | Token::Specifier(Specifier { span, .. })) = token;
            assert!(end <= span.start, "{dialect:?}: the tokens overlap");
            assert!(format[span].starts_with(['%', '{', '}']));
            end = span.end;
            let Token::Specifier(specifier) = token else { continue };
            assert!(specifier.stars < span.len());
            if let Some((_, digits)) = specifier.width {
                assert!(
                    span.covers(digits) && format[digits].bytes().all(|it| it.is_ascii_digit())
                );
            }
            if let Selector::Keyword(keyword) = specifier.argument {
                assert!(span.covers(keyword) && format.get(keyword.range()).is_some());
            }
        }
    }

    let descriptors = fortran::read(format).unwrap_or_default();
    assert!(descriptors.len() <= 256);
    for descriptor in descriptors {
        let written = &format[descriptor.span];
        let shortest = if descriptor.edit == fortran::Edit::Text { 2 } else { 1 };
        assert!(written.len() >= shortest);
    }
});
