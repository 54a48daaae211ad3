//! `benchname compare`, through the built binary.

use std::collections::BTreeMap;
use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

const DAXPY: &str = "tests/fixtures/tap/daxpy.tap";
const CROSSOVER: &str = "tests/fixtures/tap/crossover.tap";
const BEFORE: &str = "tests/fixtures/tap/daxpy-before.tap";
const AFTER: &str = "tests/fixtures/tap/daxpy-after.tap";

fn compare(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_benchname"));
    command.arg("compare").args(args).env_remove("COLUMNS");
    command
}

fn stdout(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

fn trouble(run: Assert) -> String {
    String::from_utf8(run.code(2).get_output().stderr.clone()).unwrap()
}

fn tap(benchmarks: &[(&str, [u32; 3])]) -> String {
    let repeats = benchmarks.iter().flat_map(|(name, rates)| rates.map(|rate| (name, rate)));
    let repeat = |(name, rate)| {
        format!("# {name}\n  ---\n  iterations: {rate}\n  elapsed: 1\n  rate: {rate}\n  ...\nok\n")
    };
    repeats.map(repeat).collect()
}

fn two_languages() -> String {
    let measured = tap(&[
        ("@a/dot:len=100", [900, 1000, 1050]),
        ("@a/dot:len=20", [5000, 5000, 5000]),
        ("c::dot:len=100", [2500, 2450, 2600]),
    ]);
    measured + "# SKIP @a/dot::native:len=20\n"
}

#[test]
fn the_table_needs_no_options() {
    insta::assert_snapshot!(stdout(compare(&[]).write_stdin(two_languages()).assert()), @r"
    @a/dot
    median ops/s    javascript            javascript::native    c
    len=20          5.00k  ±0.0% 1.00×    skipped                   -
    len=100         1.00k ±10.0% 1.00×          -               2.50k ±4.0% 2.50×
    ");
}

#[test]
fn a_single_column_has_no_ratio() {
    let mut command = compare(&["--filter", "c::"]);
    insta::assert_snapshot!(stdout(command.write_stdin(two_languages()).assert()), @r"
    @a/dot
    median ops/s    c
    len=100         2.50k ±4.0%
    ");
}

#[test]
fn markdown_with_a_filter_and_a_parameter_as_the_columns() {
    let mut command = compare(&["--format", "markdown", "--filter", "js::", "--col", "len"]);
    insta::assert_snapshot!(stdout(command.write_stdin(two_languages()).assert()), @r"
    ### `@a/dot`

    | median ops/s | `len=20` | `len=100` |
    | :-- | --: | --: |
    | `javascript` | 5.00k ±0.0% 1.00× | 1.00k ±10.0% 0.200× |
    | `javascript::native` | skipped | - |
    ");
}

#[test]
fn files_become_the_columns() {
    let folder = tempfile::tempdir().unwrap();
    let before = tap(&[("c::dot:len=10", [90, 100, 110]), ("c::dot:len=100", [90, 100, 110])]);
    let after = tap(&[("c::dot:len=10", [105, 105, 105]), ("c::dot:len=100", [200, 200, 200])]);
    fs::write(folder.path().join("before.tap"), before).unwrap();
    fs::write(folder.path().join("after.tap"), after).unwrap();
    let run = compare(&["before.tap", "after.tap"]).current_dir(&folder).assert();
    insta::assert_snapshot!(stdout(run), @"
    dot (c)
    median ops/s    before.tap    after.tap
    len=10          100           105   +5.0% unclear (too few runs: 1 vs 1)
    len=100         100           200 +100.0% unclear (too few runs: 1 vs 1)

    A verdict needs at least 4 runs on each side. A run is one TAP document, however many repeats it has.
    Append more runs to each file, or make enough with: benchname run --against REV
    after.tap against before.tap: +44.9% in speed, as the geometric mean of 2 benchmarks. Too few runs for a verdict.
    ");
}

#[test]
fn a_label_names_a_column_and_gathers_its_files() {
    let folder = tempfile::tempdir().unwrap();
    // The settings of the working directory apply, where `length` is an alias of `len` by default.
    fs::write(folder.path().join("a.tap"), tap(&[("c::dot:length=10", [100; 3])])).unwrap();
    fs::write(folder.path().join("n=2.tap"), tap(&[("c::dot:len=10", [50; 3])])).unwrap();
    let mut command = compare(&["n=2.tap", "old=a.tap", "old=a.tap", "--baseline", "a.tap"]);
    let table = stdout(command.current_dir(&folder).assert());
    assert_eq!(
        table.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>()[2..],
        ["n=2.tap", "old"]
    );
    assert!(table.contains("-50.0% unclear (too few runs: 2 vs 1)"), "{table}");
}

#[test]
fn means_over_different_benchmarks_say_so() {
    let sweep = |name: &str, rates: &[u32]| -> String {
        let repeats = |(len, &rate)| tap(&[(&format!("{name}:len={len}"), [rate; 3])]);
        rates.iter().enumerate().map(repeats).collect()
    };
    let results =
        sweep("a", &[10, 10, 10]) + &sweep("c::a", &[20, 20, 160]) + &sweep("r::a", &[30, 30]);
    let table = stdout(compare(&[]).write_stdin(results).assert());
    insta::assert_snapshot!(table.split_once("\n\n").unwrap().1, @r"
    c against javascript: 4.00× in speed, as the geometric mean of 3 benchmarks.
    r against javascript: 3.00× in speed, as the geometric mean of 2 benchmarks.
    These means are not over the same benchmarks. Over the 2 that they share: c 2.00×, r 3.00×.
    ");
}

#[test]
fn the_conclusion_names_the_languages_that_changed() {
    let folder = tempfile::tempdir().unwrap();
    for (file, rate) in [("a", 100), ("b", 50)] {
        let run =
            format!("TAP version 13\n{}1..6\n", tap(&[("dot", [9; 3]), ("c::dot", [rate; 3])]));
        fs::write(folder.path().join(file), run.repeat(4)).unwrap();
    }
    let table = stdout(compare(&["a", "b"]).current_dir(&folder).assert());
    assert!(
        table.ends_with("1 slower, 0 faster, 1 unchanged, 0 unclear.\nSlower: c (1 of 1).\n"),
        "{table}"
    );
}

#[test]
fn the_medians_of_real_output_agree_with_python() {
    let medians = fs::read_to_string("tests/fixtures/tap/daxpy.medians").unwrap();
    let expected = medians.lines().map(|line| {
        let (name, median) = line.split_once(' ').unwrap();
        let name: benchname_grammar::Name = name.parse().unwrap();
        let column = [&[name.language().to_string()], name.facets()].concat().join("::");
        ((format!("len={}", name.parameter("len").unwrap()), column), median.parse().unwrap())
    });
    let table = stdout(compare(&[DAXPY, "--format", "csv", "--col", "language"]).assert());
    let found = csv::Reader::from_reader(table.as_bytes()).into_records().map(|cell| {
        let cell = cell.unwrap();
        assert_eq!(&cell[0], "'@stdlib/blas/base/daxpy");
        ((cell[2].to_owned(), cell[3].to_owned()), cell[5].parse().unwrap())
    });
    let found: BTreeMap<_, f64> = found.collect();
    assert_eq!(found.len(), 15);
    assert_eq!(found, expected.collect());
}

#[test]
fn the_docs_show_what_the_command_gives() {
    let page = fs::read_to_string("docs/compare.md").unwrap();
    let examples: Vec<&str> = page.split("```console\n$ benchname compare ").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (arguments, shown) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
        let mut command = compare(&[]);
        command.args(shlex::split(arguments).unwrap()).current_dir("tests/fixtures/tap");
        assert_eq!(stdout(command.assert()), shown, "{arguments}");
    }
}

#[test]
fn the_docs_show_the_chart_that_it_draws() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    compare(&[CROSSOVER, "--chart"]).arg(&chart).assert().success();
    assert!(
        fs::read(chart).unwrap() == fs::read("docs/images/chart.svg").unwrap(),
        "run `benchname compare {CROSSOVER} --chart docs/images/chart.svg`"
    );
}

#[test]
fn the_gate_gives_its_exit_codes() {
    let gate = |files: [&str; 2], limit| compare(&files).args(["--fail-slower", limit]).assert();
    let failed = gate([BEFORE, AFTER], "50").code(1);
    let stderr = String::from_utf8_lossy(&failed.get_output().stderr);
    assert_eq!(stderr.matches("error: ").count(), 1, "{stderr}");
    assert!(stderr.contains("is slower by 52.5%, and the limit is 50%"), "{stderr}");
    assert!(trouble(gate([BEFORE, AFTER], "60")).contains("cannot rule out a slowdown"));
    gate([BEFORE, AFTER], "80").success();
    gate([AFTER, BEFORE], "30").success();
    assert!(trouble(gate([DAXPY, DAXPY], "10")).contains("a verdict needs 4 runs on each side"));
    assert!(trouble(gate([BEFORE, AFTER], "100")).contains("from 0 to below 100"));
}

#[test]
fn tables_fit_the_width_and_lose_no_value() {
    let long = tap(&[
        (&format!("c::dot:{}len=1", "parameter=value,".repeat(5)), [7; 3]),
        ("c::dot", [9; 3]),
    ]);
    for (arguments, stdin) in [
        (&[DAXPY, "--col", "language"][..], ""),
        (&[BEFORE, AFTER], ""),
        (&[BEFORE, AFTER, "--format", "bars"], ""),
        (&[CROSSOVER, "--col", "len"], ""),
        (&[], &long),
    ] {
        let table = |columns| {
            stdout(compare(arguments).env("COLUMNS", columns).write_stdin(stdin).assert())
        };
        let values = |table: &str| {
            let words = table.split_whitespace().filter(|word| word.ends_with(['k', 'M', '×']));
            let mut values: Vec<String> = words.map(str::to_owned).collect();
            values.sort();
            values
        };
        let narrow = table("97");
        assert!(narrow.lines().all(|line| line.chars().count() <= 97), "{narrow}");
        assert_eq!(values(&narrow), values(&table("1000")));
    }
}

#[test]
fn several_packages_get_counts_and_no_mean() {
    let folder = tempfile::tempdir().unwrap();
    for (file, rate) in [("a", 100), ("b", 50)] {
        let run =
            format!("TAP version 13\n{}1..6\n", tap(&[("@s/x", [9; 3]), ("@s/y", [rate; 3])]));
        fs::write(folder.path().join(file), run.repeat(4)).unwrap();
    }
    let table = stdout(compare(&["a", "b"]).current_dir(&folder).assert());
    insta::assert_snapshot!(table.rsplit_once("\n\n").unwrap().1, @"
    b against a: 1 slower, 0 faster, 1 unchanged, 0 unclear.
    Slower: @s/y (1 of 1).
    ");
}

#[test]
fn a_merged_cell_gets_a_warning() {
    let tap = tap(&[("c::is_nan", [1; 3]), ("c::isnan", [2; 3])]);
    compare(&[]).write_stdin(tap).assert().success().stderr(
        "stdin: 6 repeats measured\n\
         warning: one cell merges different benchmarks: `c::is_nan`, `c::isnan`\n",
    );
}

#[test]
fn a_forgotten_chart_name_overwrites_no_results() {
    let stderr = trouble(compare(&["--chart", "before.tap", "after.tap"]).assert());
    assert!(stderr.contains("its file must end in `.svg`"), "{stderr}");
}

#[test]
fn a_chart_that_cannot_be_written_still_leaves_the_table() {
    let run = compare(&[DAXPY, "--chart", "missing/chart.svg"]).assert();
    assert!(run.get_output().stdout.starts_with(b"@stdlib/blas/base/daxpy\n"));
    assert!(trouble(run).contains("error: cannot write missing/chart.svg"));
}

#[test]
fn nothing_to_compare_is_trouble() {
    let stderr = |args, tap: &str| trouble(compare(args).write_stdin(tap).assert());
    assert!(stderr(&[], "gcc -o a a.c\n").contains("stdin: no results"));
    assert!(stderr(&[], "# c::a\nnot ok 1\n").contains("every benchmark failed or was skipped"));
    assert!(stderr(&[DAXPY, "--filter", "r::"], "").contains("no benchmark matches"));
}
