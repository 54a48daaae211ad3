//! A rule's name as settings and flags give it.

use std::str::FromStr;

use crate::model::Rule;
use crate::rules::RULES;
use crate::words::spelling::unknown;

/// The name of a rule that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, schemars::JsonSchema)]
#[schemars(inline, with = "String", extend("enum" = Vec::from_iter(names())))]
pub struct RuleName(usize);

fn names() -> impl Iterator<Item = &'static str> {
    RULES.iter().map(|rule| rule.name)
}

impl RuleName {
    /// The rule.
    pub fn rule(self) -> &'static Rule {
        RULES[self.0]
    }
}

impl FromStr for RuleName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let index = names().position(|known| known == name.trim());
        index.map(Self).ok_or_else(|| unknown("rule", name, names()))
    }
}

impl<'de> serde::Deserialize<'de> for RuleName {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
