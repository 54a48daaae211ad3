//! Feeds any bytes to the TAP reader, and what it finds to every output.
//!
//!     mkdir -p fuzz/corpus/tap && cp tests/fixtures/tap/*.tap fuzz/corpus/tap
//!     cargo +nightly fuzz run tap -- -dict=fuzz/tap.dict -max_len=1024 -max_total_time=180

#![no_main]

use std::io::sink;

use benchname_results::{
    ChartError, CsvRecords, Event, Options, Outcome, Reader, Samples, chart, render, write_json,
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
        match event {
            Event::Repeat(repeat) => {
                if let Outcome::Measured(it) = repeat.outcome {
                    assert!(it.rate.is_finite() && it.rate > 0.0 && it.elapsed >= 0.0);
                }
                write_json(&mut sink(), &repeat).unwrap();
                csv.add(&repeat).unwrap();
                samples.add(repeat);
            }
            Event::Warning(it) => {
                assert!(it.line > 0);
                assert!(!it.problem.to_string().contains(char::is_control));
            }
            Event::Waiting => {}
        }
    }
    csv.finish(sink()).unwrap();

    let Ok(comparison) = samples.compare(&Options::default()) else { return };
    render::terminal(&mut sink(), &comparison.tables).unwrap();
    render::markdown(&mut sink(), &comparison.tables).unwrap();
    render::csv(&mut sink(), &comparison.tables).unwrap();
    assert!(!matches!(chart(&comparison.tables), Err(ChartError::Drawing(_))));
});

fn read(tap: &[u8]) -> Vec<Event> {
    Reader::new(tap).map_while(Result::ok).filter(|event| *event != Event::Waiting).collect()
}
