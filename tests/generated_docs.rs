//! The files that are made from the rules and the settings type. `UPDATE=1` rewrites them.

use std::{env, fs};

use benchname_lint::{Group, Layer, RULES};

fn assert_current(path: &str, expected: &str) {
    if env::var_os("UPDATE").is_some() {
        fs::write(path, expected).unwrap();
    }
    let found = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(found == expected, "{path} is stale: run `UPDATE=1 cargo test --test generated_docs`");
}

#[test]
fn the_rule_reference_is_current() {
    let mut page = "\
<!-- Made from crates/benchname-lint/src/rules by `UPDATE=1 cargo test --test generated_docs`. -->

# Rules

`benchname rule RULE` prints the same text. [Settings](settings.md) change a rule's level, and
comments suppress it. A fix is *safe* when the name has only one plausible reading. `--fix` and an
editor's fix-all make the safe ones; `--unsafe-fixes` and quick fixes reach the others. A fix that
moves an argument with side effects, or edits a string that other code reads, is always unsafe.

| Rule | Level | Reports |
|---|---|---|
"
    .to_owned();
    for rule in RULES {
        page += &format!(
            "| [`{0}`](#{0}) | {1} | {2} |\n",
            rule.name,
            rule.level.as_str(),
            rule.summary
        );
    }
    for (group, heading) in [
        (Group::Grammar, "The grammar"),
        (Group::Style, "Style"),
        (Group::Coverage, "What is not checked"),
        (Group::Truth, "Is the name true?\n\nThese rules skip a name that breaks the grammar."),
        (
            Group::Consistency,
            "Does it line up?\n\nThese rules skip a name that breaks the grammar.",
        ),
    ] {
        page += &format!("\n## {heading}\n");
        for rule in RULES.iter().filter(|rule| rule.group == group) {
            page += &format!("\n{}", rule.documentation(3));
        }
    }
    assert_current("docs/rules.md", &page);
}

#[test]
fn the_schema_is_current() {
    assert_current("docs/benchname.schema.json", &format!("{:#}\n", Layer::schema()));
}
