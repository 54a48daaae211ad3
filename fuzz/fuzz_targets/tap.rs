//! Feeds any bytes to the TAP reader, and what it finds to every output.
//!
//!     mkdir -p fuzz/corpus/tap && cp tests/fixtures/tap/*.tap fuzz/corpus/tap
//!     cargo +nightly fuzz run tap -- -dict=fuzz/tap.dict -max_len=1024 -max_total_time=180

#![no_main]

use std::io::sink;

use benchname_results::{
    ChartError, ChartKind, CsvRecords, Event, Options, RepeatOutcome, Samples, Statistic,
    TapReader, Unit, chart, render, write_json,
};

libfuzzer_sys::fuzz_target!(|tap: &[u8]| {
    let events = read(tap);
    // Line ends are other bytes in UTF-16, which starts with one of these.
    if !tap.starts_with(&[0xFF]) && !tap.starts_with(&[0xFE]) {
        let crlf = tap.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
        assert_eq!(read(&crlf), events, "CRLF makes a difference");
    }

    let mut csv = CsvRecords::default();
    let mut samples = Samples::default();
    samples.begin_input("first");
    for event in events {
        match event.clone() {
            Event::Repeat(repeat) => {
                if let RepeatOutcome::Measured(it) = repeat.outcome {
                    assert!(it.rate.is_finite() && it.rate > 0.0 && it.elapsed >= 0.0);
                }
                write_json(&mut sink(), &repeat).unwrap();
                csv.add(&repeat).unwrap();
            }
            Event::Warning(it) => {
                assert!(it.line > 0);
                assert!(!it.problem.to_string().contains(char::is_control));
            }
            Event::Annotation(_) | Event::Waiting => {}
        }
        samples.add(event);
    }
    csv.finish(sink()).unwrap();
    compare(&samples);

    // The same repeats as a second input, so that the inputs are compared with each other.
    samples.begin_input("second");
    for event in read(tap) {
        samples.add(event);
    }
    compare(&samples);
});

fn compare(samples: &Samples) {
    let plain = Options::default;
    let choices = [
        plain(),
        Options { unit: Unit::Time, columns: vec!["method".into()], ..plain() },
        Options { unit: Unit::Elements, statistic: Statistic::Fastest, ..plain() },
    ];
    for comparison in choices.iter().filter_map(|options| samples.compare(options).ok()) {
        for summary in comparison.summaries.iter().filter(|it| it.is_change) {
            assert_eq!(summary.faster + summary.slower, 0, "an input differs from itself");
        }
        comparison.gate(0.0);
        render::terminal(&mut sink(), &comparison, 97).unwrap();
        render::bars(&mut sink(), &comparison, 20).unwrap();
        render::markdown(&mut sink(), &comparison).unwrap();
        render::csv(&mut sink(), &comparison).unwrap();
        assert!(!matches!(chart(&comparison.tables, ChartKind::Both), Err(ChartError::Drawing(_))));
    }
}

fn read(tap: &[u8]) -> Vec<Event> {
    TapReader::new(tap).map_while(Result::ok).filter(|event| *event != Event::Waiting).collect()
}
