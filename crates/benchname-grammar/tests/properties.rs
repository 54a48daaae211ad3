//! What holds for every name and every text.

use benchname_grammar::{Language, Name, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const WORD: &str =
    r"c|r|py|javascript|[0-9]{1,2}|\[[0-9,]{0,4}\]|[a-zA-Z0-9é😀@/<>*%()\[\] .-]{1,6}";

fn names() -> impl Strategy<Value = Name> {
    let language = prop::sample::select(Language::ALL.to_vec());
    let facets = prop::collection::vec(WORD, 0..3);
    let parameters = prop::collection::vec((WORD, WORD), 0..4);
    (language, WORD, facets, prop::option::of(WORD), parameters).prop_filter_map(
        "the builder refused a word",
        |(language, base, facets, method, parameters)| {
            let mut name = Name::new(&base).ok()?.with_language(language);
            name = facets.iter().try_fold(name, |name, it| name.with_facet(it)).ok()?;
            name = method.iter().try_fold(name, |name, it| name.with_method(it)).ok()?;
            parameters.iter().try_fold(name, |name, (k, v)| name.with_parameter(k, v)).ok()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn printing_then_parsing_gives_the_same_name(name in names()) {
        prop_assert_eq!(name.to_string().parse(), Ok(name));
    }

    #[test]
    fn any_text_is_covered_by_its_sections(text in r"\PC{0,20}|[c1é:,= \[\]()\u{FFFC}\n]{0,24}") {
        let parsed = parse(&text);
        let text = text.as_str();
        let joined: String = parsed.sections().iter().map(|it| &text[it.span()]).collect();
        prop_assert_eq!(joined, text);
        prop_assert_eq!(parsed.record().errors.len(), parsed.faults().len());
        prop_assert!(parsed.blanks().iter().all(|&span| text[span].trim().is_empty()));
    }
}
