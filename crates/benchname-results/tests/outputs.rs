//! Charts and Markdown, as a parser of each reads them back.

mod common;

use std::collections::HashSet;

use benchname_results::{ChartError, ChartKind, Options as Choices, chart, render};
use common::{compare, comparison, named, repeats, runs};
use pulldown_cmark::{Event, Options, Parser, Tag};

const MARKUP: [&str; 5] = ["<b>&amp;</b>", "a|b", "`a`", "*a*[b](c)", r"a\|@b"];

fn svg(tap: &str) -> String {
    chart(&comparison(tap).tables, ChartKind::Values).unwrap()
}

fn ratio_svg(tap: &str) -> String {
    chart(&comparison(tap).tables, ChartKind::Ratios).unwrap()
}

/// JavaScript at a rate of 100, and C at each of `rates`, for lengths 1, 2 and so on.
fn sweep(rates: &[f64]) -> String {
    let row = |(len, &rate)| {
        repeats(&format!("a:len={len}"), &[100.0]) + &repeats(&format!("c::a:len={len}"), &[rate])
    };
    (1..).zip(rates).map(row).collect()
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
        render::markdown(&mut markdown, &comparison(&tap)).unwrap();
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
        assert_eq!(shown, format!("{text} / median ops/s / c / ::{text}:k={text} / 1.00 n=1"));
    }
}

#[test]
fn names_stay_text_in_a_chart() {
    for text in MARKUP {
        let tap = named(&[&format!("{text}:k={text}"), &format!("c::{text}:k={text}")]);
        let titles = [text.to_owned(), format!("{text}: speed against javascript")];
        for (svg, title) in [svg(&tap), ratio_svg(&tap)].iter().zip(titles) {
            let texts = texts(svg);
            for expected in [title, format!("k={text}")] {
                assert!(texts.contains(&expected), "{expected} is not in {texts:?}");
            }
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
    assert!(texts(&svg).contains(&"median ops/s".to_owned()));
    let columns = rectangles(&svg);
    assert!((columns[1].1 / columns[0].1 - 4.0).abs() < 0.1, "{columns:?}");
}

#[test]
fn distant_rates_all_keep_some_height() {
    let svg = svg(&(repeats("a", &[10.0]) + &repeats("c::a", &[1e9])));
    assert!(texts(&svg).contains(&"median ops/s (log scale)".to_owned()));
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
    let drawn = |tap: String| chart(&comparison(&tap).tables, ChartKind::Both);
    let many = |name: fn(u8) -> String| (0..60).map(|index| named(&[&name(index)])).collect();
    assert!(matches!(drawn(many(|it| format!("c::a{it}"))), Err(ChartError::TooManyTables(60))));
    assert!(matches!(
        drawn(many(|it| format!("a::{}", vec!["simd"; usize::from(it) + 1].join(",")))),
        Err(ChartError::TableTooLarge(_))
    ));
    assert!(matches!(drawn(repeats("a", &[1e300])), Err(ChartError::RateOutOfRange(_))));
}

#[test]
fn a_chart_of_ratios_labels_each_value_and_the_crossing() {
    let texts = texts(&ratio_svg(&sweep(&[50.0, 80.0, 200.0, 300.0])));
    let values = ["1×", "0.500×", "0.800×", "2.00×", "3.00×"];
    for text in values.into_iter().chain(["overtakes javascript", "between len=2 and len=3"]) {
        assert!(texts.contains(&text.to_owned()), "{text} is not in {texts:?}");
    }
}

/// How far down `svg` the text stands.
fn depth(svg: &str, text: &str) -> i32 {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let node = svg.descendants().find(|it| it.text().is_some_and(|it| it.trim() == text));
    node.unwrap().attribute("y").unwrap().parse().unwrap()
}

#[test]
fn the_labels_of_the_outermost_ratios_stay_off_the_captions() {
    let svg = ratio_svg(&sweep(&[10.0, 400.0]));
    assert!(depth(&svg, "slower than javascript") - depth(&svg, "0.100×") >= 15);
    assert!(depth(&svg, "4.00×") - depth(&svg, "faster than javascript") >= 15);
}

#[test]
fn a_label_stays_off_the_line_to_the_next_value() {
    let svg = ratio_svg(&sweep(&[200.0, 400.0, 50.0, 10.0]));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let markers = document.descendants().filter_map(|it| it.attribute("cy")?.parse::<i32>().ok());
    let labels = ["2.00×", "4.00×", "0.500×"].into_iter().zip(markers);
    let is_below: Vec<_> = labels.map(|(label, marker)| depth(&svg, label) > marker).collect();
    assert_eq!(is_below, [true, false, false]);
}

#[test]
fn a_long_title_is_wrapped_and_has_each_parameter_of_its_sweep() {
    let common = "order(A)=column-major,order(B)=column-major,order(C)=column-major";
    let mut tap = String::new();
    for (base, trans, size) in ["a", "c::a"].into_iter().flat_map(|base| {
        [("no", 1), ("no", 2), ("yes", 1), ("yes", 2)].map(|(trans, size)| (base, trans, size))
    }) {
        tap += &named(&[&format!("{base}:{common},trans={trans},size={size}")]);
    }
    let texts = texts(&ratio_svg(&tap));
    let first = "a (order(A)=column-major,order(B)=column-major,order(C)=column-major,";
    assert_eq!(texts[..2], [first, "trans=no): speed against javascript"]);
}

#[test]
fn a_series_that_does_not_cross_exactly_once_names_no_crossing() {
    for rates in [[200.0, 300.0, 400.0], [50.0, 200.0, 50.0]] {
        assert!(!ratio_svg(&sweep(&rates)).contains("between"), "{rates:?}");
    }
}

#[test]
fn twice_and_half_the_speed_are_equally_far_from_one() {
    let svg = ratio_svg(&sweep(&[50.0, 100.0, 200.0]));
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let heights = svg.descendants().filter_map(|node| node.attribute("cy")?.parse().ok());
    let heights: Vec<i32> = heights.collect();
    let (down, up) = (heights[0] - heights[1], heights[1] - heights[2]);
    assert!(down > 100 && down.abs_diff(up) <= 1, "{heights:?}");
}

#[test]
fn a_chart_of_changes_marks_those_that_are_unclear() {
    let before = runs("a:len=1", &[98.0, 99.0, 101.0, 102.0]);
    let footnote = |rates| {
        let found = compare(&[&before, &runs("a:len=1", rates)], &Choices::default()).unwrap();
        chart(&found.tables, ChartKind::Ratios).unwrap().contains("hollow: unclear")
    };
    assert!(footnote(&[50.0]));
    assert!(!footnote(&[50.0, 51.0, 52.0, 53.0]));
}

#[test]
fn a_chart_leaves_out_what_has_no_measurement() {
    let tap = sweep(&[50.0, 200.0]) + "# SKIP a::native:len=1\n# SKIP a:len=77\n# SKIP other\n";
    let svg = chart(&comparison(&tap).tables, ChartKind::Both).unwrap();
    assert!(svg.contains("len=2"));
    for text in ["native", "len=77", "other"] {
        assert!(!svg.contains(text), "{text} is drawn");
    }
}

#[test]
fn one_column_has_no_chart_of_ratios() {
    let drawn = chart(&comparison(&named(&["a"])).tables, ChartKind::Ratios);
    assert!(matches!(drawn, Err(ChartError::NoRatios)));
}
