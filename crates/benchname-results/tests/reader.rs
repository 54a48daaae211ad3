//! The reader, on valid and broken TAP.

mod common;

use benchname_results::{Event, Problem, ReadError, RepeatOutcome, TapReader};
use common::{block, document, named, repeats};

/// A line for each repeat and each warning.
fn read(tap: impl AsRef<[u8]>) -> Vec<String> {
    let lines = TapReader::new(tap.as_ref()).filter_map(|event| match event.unwrap() {
        Event::Repeat(repeat) => Some(match repeat.outcome {
            RepeatOutcome::Measured(it) => format!("{} = {}", repeat.name.text(), it.rate),
            other => format!("{} {}", repeat.name.text(), other.status()),
        }),
        Event::Warning(it) => Some(format!("{}: {}", it.line, it.problem)),
        Event::Annotation(_) | Event::Waiting => None,
    });
    lines.collect()
}

#[test]
fn noise_between_documents_is_passed_over() {
    let noise = "make[1]: Entering directory '/x'\nb.c:3:1: warning: unused\n\
                 # 1 \"b.c\"\n    3 | ok = 1;\nok then\n---\n...\n";
    let tap = [noise, &document(&named(&["c::a"])), noise, &document(&named(&["r::b"])), noise];
    assert_eq!(read(tap.concat()), ["c::a = 1", "r::b = 1"]);
}

#[test]
fn stderr_may_land_inside_a_block() {
    let tap = named(&["c::a"]).replace("  rate", "(node:1) Warning: slow\n  rate");
    assert_eq!(read(document(&tap)), ["c::a = 1"]);
}

#[test]
fn the_numbers_of_every_language_are_read() {
    let tap = "# r::a\n---\n iterations: 1e+06\n elapsed: .25\n rate: 4e+06\n...\nok 1\n";
    assert_eq!(read(tap), ["r::a = 4000000"]);
}

#[test]
fn a_comment_does_not_take_the_place_of_a_name() {
    for name in ["@a/b", "c::b", "b"] {
        let repeat = format!("# {name}\n# warm\n{}# done\nok 1 benchmark finished\n", block(1.0));
        assert_eq!(read(document(&repeat.repeat(2))), vec![format!("{name} = 1"); 2]);
    }
}

#[test]
fn a_failure_spoils_its_repeat_wherever_it_stands() {
    let result = block(1.0);
    for body in [
        format!("not ok 1 bad\n{result}ok 2 benchmark finished\n"),
        format!("{result}not ok 1 bad\nok 2 benchmark finished\n"),
        format!("{result}ok 1 benchmark finished\nnot ok 2 bad\n"),
        format!("should not return NaN\n{result}ok 1 benchmark finished\n"),
        format!("# Error: bad\n{result}ok 1 benchmark finished\n"),
    ] {
        let lines = read(document(&format!("# c::a\n{body}{}", named(&["c::b"]))));
        assert!(lines[0].starts_with("2: `c::a` failed: "), "{body}");
        assert_eq!(lines[1..], ["c::a failed", "c::b = 1"], "{body}");
    }
}

#[test]
fn each_failure_message_of_a_c_benchmark_fails_the_repeat() {
    for message in [
        "unexpected result",
        "unexpected value",
        "unexpected return value",
        "unable to allocate memory",
        "something went wrong!",
    ] {
        let tap = format!("# c::a\n{message}\n{}ok 1 benchmark finished\n", block(1.0));
        assert_eq!(read(document(&tap)), [&format!("2: `c::a` failed: {message}"), "c::a failed"]);
    }
}

#[test]
fn cr_line_ends_are_refused_with_the_cause() {
    // The longer inputs are past the limits for a name and for a line.
    for count in [1, 1000, 20_000] {
        let body = repeats("c::a", &vec![1.0; count]);
        for tap in [document(&body), body] {
            let tap = tap.replace('\n', "\r");
            let error = TapReader::new(tap.as_bytes()).find_map(Result::err).unwrap();
            assert!(error.to_string().starts_with("line 1 ends in a lone carriage return (CR)"));
        }
    }
}

#[test]
fn a_progress_bar_is_not_taken_for_cr_line_ends() {
    let tap = format!("10%\r50%\r100%\r{}", document(&named(&["c::a"])).replace('\n', "\r\r\n"));
    assert_eq!(read(tap), ["c::a = 1"]);
}

#[test]
fn a_stack_trace_is_not_read_as_tap() {
    let failure = "# c::a\nnot ok 1 bad\n  ---\n  stack: |-\n    # c::b\n    rate: 5\n  ...\n";
    assert_eq!(read(document(failure)), ["2: `c::a` failed: bad", "c::a failed"]);
}

#[test]
fn an_unusable_rate_is_no_measurement() {
    for rate in ["inf", "Infinity", "NaN", "0", "-1", "1,5", "*****", ""] {
        let tap = named(&["c::a"]).replace("rate: 1", &format!("rate: {rate}"));
        let warning = format!("1: `c::a` failed: `rate: {rate}` is not a usable number");
        assert_eq!(read(tap), [&warning, "c::a failed"]);
    }
}

#[test]
fn skipped_benchmarks_are_no_measurements() {
    let directive = format!("# c::c\n{}ok 1 # SKIP no add-on\n", block(1.0));
    let tap = document(&format!("# SKIP @a/a\n# TODO @a/b\n{directive}"));
    assert_eq!(read(tap), ["@a/a skipped", "@a/b skipped", "c::c skipped"]);
}

#[test]
fn a_result_without_a_name_is_not_given_the_last_one() {
    let tap = document(&format!("{}{}ok 2\n", named(&["c::a"]), block(2.0)));
    let warning = "13: this result has no `# name` line before it, and is left out";
    assert_eq!(read(tap), ["c::a = 1", warning]);
}

#[test]
fn a_cut_at_any_byte_gives_the_complete_repeats_and_a_warning() {
    let tap = document(&repeats("c::a:len=10", &[123.0, 456.0]));
    let whole = read(&tap);
    for end in tap.find('\n').unwrap()..=tap.find("1..").unwrap() {
        let cut = &tap[..end];
        let mut lines = read(cut);
        let warning = format!("{}: the output is cut off here", cut.trim_end().lines().count());
        assert!(lines.pop().unwrap().starts_with(&warning), "{cut}");
        assert_eq!(lines, whole[..cut.matches("\nok").count()], "{cut}");
    }
}

#[test]
fn a_crash_does_not_spoil_the_next_document() {
    let tap = format!("TAP version 13\n# c::a\n  ---\n  iter{}", document(&named(&["c::b"])));
    let warning = "3: the output is cut off here; the unfinished repeat of `c::a` is left out";
    assert_eq!(read(tap), [warning, "c::b = 1"]);
}

#[test]
fn a_file_that_never_starts_is_reported() {
    let sound = document(&named(&["c::b"]));
    let tap = format!(
        "Running benchmark: a.js\nError: Cannot find module\n\
         Running benchmark: b.c\n{sound}Running benchmark: c.f\nmake: *** Error 1\n"
    );
    assert_eq!(read(tap), ["1: `a.js` printed no TAP", "c::b = 1", "18: `c.f` printed no TAP"]);
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let tap = document(&named(&["@a/é:len=1", "c::é"])).repeat(2);
    let expected = ["@a/é:len=1 = 1", "c::é = 1"].repeat(2);
    let each_line = |before: &str, after: &str| -> String {
        tap.lines().map(|line| format!("{before}{line}{after}\n")).collect()
    };
    assert_eq!(read(each_line("", "\r")), expected);
    assert_eq!(read(each_line("\x1b[1;32m", "\x1b[0m")), expected);
    assert_eq!(read(each_line(" \t", "  \n")), expected);
    assert_eq!(read(tap.replace("TAP", "\u{FEFF}TAP")), expected);
    let utf16 = format!("\u{FEFF}{tap}");
    assert_eq!(read(utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), expected);
}

#[test]
fn a_name_that_is_not_utf8_is_reported() {
    let tap = [b"# c::\xE9\n", block(1.0).as_bytes(), b"ok 1\n"].concat();
    assert_eq!(read(tap), ["1: the name `c::\u{FFFD}` is not valid UTF-8", "c::\u{FFFD} = 1"]);
}

#[test]
fn an_endless_line_is_refused() {
    let mut errors = TapReader::new(std::io::repeat(0)).filter_map(Result::err);
    assert!(matches!(errors.next(), Some(ReadError::LongLine(1))));
    assert!(errors.next().is_none());
}

#[test]
fn a_warning_escapes_control_characters() {
    let warning = Problem::Reported("\u{7}\u{9b}2J".into()).to_string();
    assert_eq!(warning, r"the benchmark reports `\u{7}\u{9b}2J`");
}

#[test]
fn a_prefix_on_each_line_makes_no_difference() {
    let failure = "# c::b\nnot ok 1 bad\n  ---\n  stack: |-\n    rate: 5\n\n    ok 9\n  ...\n";
    let tap = [
        "Running benchmark: /p/benchmark/a.js\n",
        &document(&named(&["a:len=10", "a:len=20"])),
        "\nRunning benchmark: /p/benchmark/b.c\n",
        &document(failure),
    ]
    .concat();
    let events = |tap: &str| -> Vec<_> {
        TapReader::new(tap.as_bytes())
            .map(Result::unwrap)
            .filter(|event| *event != Event::Waiting)
            .collect()
    };
    let prefixes: [fn(usize) -> String; 8] = [
        |line| format!("2025-03-01T10:00:{line:02}.1234567Z "),
        |line| format!("bench\tRun benchmarks\t2025-03-01T10:00:{line:02}.1234567Z "),
        |line| format!("[2025-03-01T10:00:{line:02}.123Z] "),
        |line| format!("10:00:{line:02}  "),
        |_| "bench-1  | ".to_owned(),
        |_| "\x1b[36mbench-1  |\x1b[0m ".to_owned(),
        |line| format!("#12 {} ", line as f64 / 2.0),
        |line| format!("[{line:>3}] "),
    ];
    for prefix in prefixes {
        let log: String = tap
            .lines()
            .enumerate()
            .map(|(index, line)| format!("{}{line}\r\n", prefix(index)))
            .collect();
        assert_eq!(events(&log), events(&tap), "{log}");
    }
}

#[test]
fn an_unfinished_line_is_no_prefix() {
    let tap =
        "TAP version 13\n# a\n  ---\n  rate: 12".to_owned() + &document(&repeats("b", &[34.0]));
    assert_eq!(read(tap).last().unwrap(), "b = 34");
}

#[test]
fn mixed_encodings_are_refused() {
    let tap = document(&named(&["a"]));
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let (plain, marked) = (utf16(&tap), utf16(&format!("\u{FEFF}{tap}")));
    let tap = tap.as_bytes();
    for parts in [[tap, &plain], [tap, &marked], [&marked, tap]] {
        let error = TapReader::new(&*parts.concat()).find_map(Result::err);
        assert!(matches!(error, Some(ReadError::MixedEncodings(15))), "{error:?}");
    }
}
