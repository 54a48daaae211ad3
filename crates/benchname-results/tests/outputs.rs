//! Charts and Markdown, as a parser of each reads them back.

mod common;

use std::collections::HashSet;

use benchname_results::{ChartError, chart, render};
use common::{comparison, named, repeats};
use pulldown_cmark::{Event, Options, Parser, Tag};

const MARKUP: [&str; 5] = ["<b>&amp;</b>", "a|b", "`a`", "*a*[b](c)", r"a\|@b"];

fn svg(tap: &str) -> String {
    chart(&comparison(tap).tables).unwrap()
}

fn texts(svg: &str) -> Vec<String> {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

/// The colour and the height of each rectangle but the background: columns first, then the legend.
fn rectangles(svg: &str) -> Vec<(String, f64)> {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let rectangles = svg.descendants().filter(|node| node.has_tag_name("rect")).skip(1);
    let look = |node: roxmltree::Node<'_, '_>| {
        Some((node.attribute("fill")?.to_owned(), node.attribute("height")?.parse().ok()?))
    };
    rectangles.map(|node| look(node).unwrap()).collect()
}

#[test]
fn names_stay_text_in_markdown() {
    for text in MARKUP {
        let mut markdown = Vec::new();
        let tap = named(&[&format!("c::{text}::{text}:k={text}")]);
        render::markdown(&mut markdown, &comparison(&tap).tables).unwrap();
        let markdown = String::from_utf8(markdown).unwrap();
        let mut shown = String::new();
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Text(text) | Event::Code(text) => shown += &text,
                Event::InlineHtml(html) => assert!(matches!(&*html, "<code>" | "</code>")),
                Event::Start(Tag::TableCell) => shown += " / ",
                _ => {}
            }
        }
        assert_eq!(shown, format!("{text} / median ops/s / c::{text} / k={text} / 1.00 n=1 1.00×"));
    }
}

#[test]
fn names_stay_text_in_a_chart() {
    for text in MARKUP {
        let texts = texts(&svg(&named(&[&format!("c::{text}::{text}:k={text}")])));
        for expected in [text.to_owned(), format!("c::{text}"), format!("k={text}")] {
            assert!(texts.contains(&expected), "{expected} is not in {texts:?}");
        }
    }
}

#[test]
fn control_characters_leave_a_chart_valid() {
    assert!(texts(&svg(&named(&["c::a\u{1}\u{FFFF}"]))).contains(&r"a\u{1}\u{ffff}".to_owned()));
}

#[test]
fn close_rates_are_drawn_in_proportion() {
    let svg = svg(&(repeats("a", &[100.0]) + &repeats("c::a", &[400.0])));
    assert!(texts(&svg).contains(&"median rate (ops/s)".to_owned()));
    let columns = rectangles(&svg);
    assert!((columns[1].1 / columns[0].1 - 4.0).abs() < 0.1, "{columns:?}");
}

#[test]
fn distant_rates_all_keep_some_height() {
    let svg = svg(&(repeats("a", &[10.0]) + &repeats("c::a", &[1e9])));
    assert!(texts(&svg).contains(&"median rate (ops/s, log scale)".to_owned()));
    let columns = rectangles(&svg);
    assert!(columns[0].1 > 20.0 && columns[1].1 > 5.0 * columns[0].1, "{columns:?}");
}

#[test]
fn a_language_keeps_its_colour_from_panel_to_panel() {
    let fills = rectangles(&svg(&named(&["a", "c::a", "c::b"])));
    let fills: Vec<&str> = fills.iter().map(|(fill, _)| fill.as_str()).collect();
    let (js, c) = (fills[0], fills[1]);
    assert_eq!(fills, [js, c, js, c, c, c]);
    assert_eq!(fills.iter().collect::<HashSet<_>>().len(), 2);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let drawn = |tap: String| chart(&comparison(&tap).tables);
    let many = |name: fn(u8) -> String| (0..60).map(|index| named(&[&name(index)])).collect();
    assert!(matches!(drawn(many(|it| format!("c::a{it}"))), Err(ChartError::TooManyTables(60))));
    assert!(matches!(drawn(many(|it| format!("a::f{it}"))), Err(ChartError::TableTooLarge(_))));
    assert!(matches!(drawn(repeats("a", &[1e300])), Err(ChartError::RateOutOfRange(_))));
}
