//! Feeds any text to the name parser.
//!
//!     cargo +nightly fuzz run name -- -dict=fuzz/name.dict -max_len=128 -max_total_time=180

#![no_main]

use benchname_grammar::{Role, parse};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let parsed = parse(text);
    let covered: String = parsed.sections().iter().map(|it| &text[it.span()]).collect();
    assert_eq!(covered, text, "the sections lose something");
    assert!(parsed.parts().is_sorted_by(|a, b| a.span.end <= b.span.start));
    for fault in parsed.faults() {
        assert!(fault.section < parsed.sections().len());
        assert!(!fault.kind.message(&text[fault.span]).is_empty());
    }
    for blank in parsed.blanks() {
        assert_eq!(text[blank].trim(), "");
    }
    for (_, value) in parsed.words(Role::Value) {
        assert!(parsed.list_commas(value).iter().all(|&comma| &text[comma] == ","));
    }

    let name = parsed.name();
    if parsed.faults().is_empty() && !text.contains(benchname_grammar::HOLE) {
        let again = parse(&name.to_string());
        assert_eq!(again.faults(), [], "a sound name prints as a broken one");
        assert_eq!(again.name(), name, "a sound name prints as another");
    }
});
