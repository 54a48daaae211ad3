use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::context::Context;
use crate::settings::with_suggestion;
use crate::{Level, RULES};

/// One kind of mistake: its check, its level and its documentation.
pub struct Rule {
    /// The name in settings, suppressions and output.
    pub name: &'static str,
    /// What it needs to know.
    pub group: Group,
    /// Its level, unless settings give another.
    pub level: Level,
    /// What it reports, in one sentence.
    pub summary: &'static str,
    /// Why that matters, where the rule stays quiet, and what its fixes do. In Markdown.
    pub details: &'static str,
    /// A mistake and its fix, which a test checks.
    pub example: Example,
    /// Runs for each name.
    pub(crate) check: fn(&mut Context),
}

/// The sections of the rule reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The name breaks the grammar.
    Grammar,
    /// The name is legal, but badly written.
    Style,
    /// The name is legal, but the package shows that it is wrong. These rules skip broken names.
    Package,
}

/// Code that breaks a rule, and the same code after the fix.
pub struct Example {
    /// The path of the file in its package.
    pub file: &'static str,
    /// The code at fault.
    pub wrong: &'static str,
    /// The fixed code. Empty if there is no fix.
    pub right: &'static str,
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Rule {
    /// The rule's section of the reference, in Markdown, under a heading of the given depth.
    pub fn documentation(&self, depth: usize) -> String {
        let Self { name, level, summary, details, example: Example { file, wrong, right }, .. } =
            self;
        let language =
            file.rsplit('.').next().and_then(benchname_source::language_of).unwrap_or_default();
        let heading = "#".repeat(depth);
        let mut text =
            format!("{heading} {name}\n\n{summary} Level: {}.\n\n{details}\n\n", level.as_str());
        text += &format!("In `{file}`:\n\n```{language}\n{wrong}\n```\n");
        if !right.is_empty() {
            text += &format!("\nbecomes\n\n```{language}\n{right}\n```\n");
        }
        text
    }
}

/// The name of a rule that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleName(usize);

impl RuleName {
    /// The rule.
    pub fn rule(self) -> &'static Rule {
        RULES[self.0]
    }
}

impl FromStr for RuleName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = || RULES.iter().map(|rule| rule.name);
        let index = names().position(|known| known == name.trim());
        index
            .map(Self)
            .ok_or_else(|| with_suggestion(format!("unknown rule `{name}`"), name, names()))
    }
}

impl<'de> serde::Deserialize<'de> for RuleName {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl JsonSchema for RuleName {
    fn schema_name() -> Cow<'static, str> {
        "Rule".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": RULES.iter().map(|rule| rule.name).collect::<Vec<_>>() })
    }
}
