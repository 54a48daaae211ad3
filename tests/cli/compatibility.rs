//! What scripts and settings that were written for the first release rely on. Later releases may
//! add to each list. `settings.rs` has the keys of the settings file and the suppression comments.

use crate::project::{Project, script};

/// A repository in which `a.js` has a new name with an error, and `a.tap` has one result.
fn project() -> Project {
    let project = Project::package();
    project.start_repository();
    project.benchmark("a.js", script(&["'%s::a::b:len=1', pkg"]));
    let result = "  ---\n  iterations: 1\n  elapsed: 1\n  rate: 1\n  ...\nok 1\n";
    project.write("a.tap", format!("# c::a:len=1\n{result}"));
    project
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

#[test]
fn flags_and_exit_codes() {
    let project = project();
    for (command, code) in [
        ("check --format full --strict --force-exclude --since HEAD", 1),
        ("check --format concise --select duplicate-name,foreign-base --deny-warnings", 0),
        ("check --format github --ignore repeated-facets", 0),
        ("check --format sarif", 1),
        ("check --statistics", 1),
        ("check --diff --unsafe-fixes", 1),
        ("check --stdin-filename a.c", 0),
        ("check absent.js", 2),
        ("list --format text --force-exclude", 0),
        ("diff HEAD --format text --force-exclude", 1),
        ("parse a --format text", 0),
        ("parse a::b::c", 1),
        ("rule duplicate-name", 0),
        ("completions bash", 0),
        ("compare a.tap --filter c::|r:: --col len --chart a.svg --format terminal", 0),
        ("compare a.tap --format text", 0),
        ("compare a.tap --format markdown", 0),
        ("compare a.tap --format md", 0),
        ("results -", 2),
        ("check --fix", 0),
    ] {
        let run = project.run(&words(command));
        assert_eq!(run.code, code, "{command}: {}", run.stderr);
    }
}

#[test]
fn json_fields() {
    let project = project();
    let name = "name language base facets method parameters/0/name parameters/0/value \
        errors/0/rule errors/0/message";
    let result = "name language base facets method parameters errors iterations elapsed rate ok \
        status reason";
    for (command, fields) in [
        ("parse a::b::c:len=1", name),
        ("list", name),
        ("list", "path line column"),
        ("check", "path line column end_line end_column rule severity message"),
        ("check", "fixes/0/title fixes/0/safe"),
        ("check --statistics", "rule severity count fixable"),
        ("diff HEAD", "change components old new/path new/line new/column new/name"),
        ("results a.tap", result),
    ] {
        let record = &project.run(&words(&format!("{command} --format json"))).json()[0];
        for field in words(fields) {
            assert!(record.pointer(&format!("/{field}")).is_some(), "{command}: {field}");
        }
    }
}

#[test]
fn csv_columns_and_their_order() {
    let project = project();
    for (command, columns) in [
        ("list", "path line column name language base facets method parameters errors"),
        (
            "results a.tap",
            "name language base facets method iterations elapsed rate ok status reason errors len",
        ),
        (
            "compare a.tap",
            "subject method row column repeats median min max spread ratio change noise failed \
            skipped runs p verdict",
        ),
    ] {
        let table = project.run(&words(&format!("{command} --format csv"))).stdout;
        let header: Vec<_> = table.lines().next().unwrap().split(',').collect();
        assert!(header.starts_with(&words(columns)), "{command}: {header:?}");
    }
}

/// Each sample is what `run --against HEAD --output` kept for stdlib's daxpy, and its `.csv` is what
/// the same run printed. Never record a sample again: add one for a new version.
#[test]
fn kept_results_of_each_version_open_whole() {
    let project = project();
    for version in [1, 2] {
        let sample = format!("{}/tests/fixtures/tap/version-{version}", env!("CARGO_MANIFEST_DIR"));
        let [before, after] = [("HEAD", ".before"), ("working tree", "")]
            .map(|(label, side)| format!("{label}={sample}{side}.tap"));
        let run = project.run(&["compare", "--format=csv", &before, &after]);
        assert!(run.code == 0 && !run.stderr.contains("warning"), "{}", run.stderr);
        let printed = std::fs::read_to_string(format!("{sample}.csv")).unwrap();
        assert_eq!(run.stdout.lines().count(), printed.lines().count());
        for (now, then) in run.stdout.lines().zip(printed.lines()) {
            assert!(now.starts_with(then), "{now} was {then}");
        }
        let tap = std::fs::read_to_string(format!("{sample}.tap")).unwrap();
        let records = project.pipe(&["results"], &tap).json();
        assert_eq!(records.len(), tap.matches("  rate: ").count());
    }
}

/// What the recorded samples lack. Version 1 is this without the lines of `benchname:`.
#[test]
fn kept_results_with_every_key_open_whole() {
    let project = project();
    let result =
        |rate| format!("  ---\n  iterations: 4\n  elapsed: 2\n  rate: {rate}\n  ...\nok\n");
    let side = |commit: &str, rate: u32| {
        format!(
            r#"benchname: {{"results":{{"version":2,"session":"s","commit":"{commit}","environment":{{"CPU":"Z80"}}}}}}
benchname: {{"edited":"/a/benchmark/a.js"}}
benchname: {{"skipped":["/a/benchmark/b.js"]}}
benchname: {{"failed":{{"path":"/a/benchmark/c.js","reason":"no luck","names":["a:n=4"]}}}}
Running benchmark: /a/benchmark/a.js
benchname: {{"pair":"s-1"}}
TAP version 13
# a:n=1
{}# SKIP a:n=2
# a:n=3
not ok 2 wrong
1..2
"#,
            result(rate)
        )
    };
    let rows = ["-50.0%", "`n=2` | skipped | skipped", "`n=3` | failed | failed"];
    let remarks = ["†", "`b.js`", "`no luck`", "`abc1`", "`abc2`", "`Z80`"];
    for version in [1, 2] {
        for (name, tap) in [("old.tap", side("abc1", 2)), ("new.tap", side("abc2", 1))] {
            let lines = tap.split_inclusive('\n');
            let lines = lines.filter(|line| version == 2 || !line.starts_with("benchname:"));
            project.write(name, lines.collect::<String>());
        }
        let table = project.run(&words("compare old.tap new.tap --format md")).stdout;
        assert!(rows.iter().all(|row| table.contains(row)), "{table}");
        assert!(remarks.iter().all(|remark| table.contains(remark) == (version == 2)), "{table}");
    }
}

#[test]
fn rule_names_and_levels() {
    let rules = "\
        component-order repeated-facets repeated-parameters parameter-in-facets \
        multiple-methods parameter-without-value duplicate-parameter empty-component \
        reserved-character unknown-language missing-language wrong-language format-arguments \
        malformed-tap-line redundant-language stray-whitespace truncated-name bracketed-list \
        string-concatenation library-as-base unused-suppression analysis-limit \
        missing-native-facet stray-native-facet missing-method unused-method method-as-facet \
        duplicate-name foreign-base inconsistent-parameter-name inconsistent-parameter-order";
    let project = project();
    for (level, code) in [("off", 0), ("hint", 0), ("warning", 0), ("error", 1)] {
        let lines = words(rules).into_iter().map(|rule| format!("rules.{rule} = '{level}'\n"));
        project.write("benchname.toml", lines.collect::<String>());
        let run = project.run(&["check"]);
        assert_eq!(run.code, code, "{level}: {}", run.stderr);
    }
}
