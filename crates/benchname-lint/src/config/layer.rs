//! Reads `benchname.toml`, editor settings and flags, and merges them into [`Settings`].

use std::collections::BTreeMap;

use benchname_grammar::{LIBRARIES, Role, validate};
use benchname_source::LineIndex;
use globset::{GlobBuilder, GlobSet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::rule_name::RuleName;
use crate::model::{Level, Settings};
use crate::rules::RULES;
use crate::words::spelling::unknown;

/// The settings of benchname.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "benchname.toml")]
pub struct Layer {
    /// Hold names to the letter of the naming guide: `bracketed-list` becomes an error.
    pub strict: Option<bool>,
    /// The files to check in a folder, as globs relative to this file.
    include: Option<Vec<Pattern>>,
    /// The files to leave out of those, as globs relative to this file.
    exclude: Option<Vec<Pattern>>,
    /// The libraries that may stand in the place of the base, as in `c::cephes::sin`.
    libraries: Option<Vec<String>>,
    /// The level of each rule.
    rules: Option<BTreeMap<RuleName, Level>>,
    /// How parameters are named and ordered.
    parameters: Option<Parameters>,
    /// How facets are named.
    facets: Option<Facets>,
    /// Words that must always be the method, or always a facet, such as `factory = "method"`.
    #[schemars(with = "Option<BTreeMap<String, WordRole>>")]
    roles: Option<BTreeMap<FacetName, WordRole>>,
    /// Runs just these rules. Only flags set it.
    #[serde(skip)]
    pub select: Option<Vec<RuleName>>,
    /// Turns these rules off. Only flags set it.
    #[serde(skip)]
    pub ignore: Vec<RuleName>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Parameters {
    /// The order that these parameters must keep. Without it, a package's commonest order holds.
    order: Option<Vec<String>>,
    /// Parameter names to replace, each with the name to use.
    aliases: Option<BTreeMap<String, ParameterName>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Facets {
    /// Facets to replace, each with the facet to use.
    #[schemars(with = "Option<BTreeMap<String, String>>")]
    aliases: Option<FacetAliases>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<FacetName, FacetName>")]
struct FacetAliases(BTreeMap<String, String>);

/// A word that can be a facet or a method.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct FacetName(String);

/// The place of a word in a name.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum WordRole {
    /// After `::`.
    Facet,
    /// After a single `:`.
    Method,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline)]
struct Pattern(#[schemars(with = "String")] globset::Glob);

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline)]
struct ParameterName(String);

/// What is wrong with a settings file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct SettingsError {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
}

impl TryFrom<String> for Pattern {
    type Error = globset::Error;

    fn try_from(glob: String) -> Result<Self, Self::Error> {
        let glob = glob.trim_start_matches("./").trim_matches('/');
        GlobBuilder::new(glob).literal_separator(true).case_insensitive(true).build().map(Self)
    }
}

impl TryFrom<String> for ParameterName {
    type Error = benchname_grammar::BuildError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        validate(Role::Parameter, &name).map(|()| Self(name))
    }
}

impl TryFrom<String> for FacetName {
    type Error = benchname_grammar::BuildError;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        validate(Role::Facet, &word).map(|()| Self(word))
    }
}

impl TryFrom<BTreeMap<FacetName, FacetName>> for FacetAliases {
    type Error = String;

    fn try_from(given: BTreeMap<FacetName, FacetName>) -> Result<Self, String> {
        let pairs = given.into_iter().filter(|(from, to)| from != to);
        let aliases: BTreeMap<_, _> = pairs.map(|(from, to)| (from.0, to.0)).collect();
        match aliases.iter().find(|(_, to)| aliases.contains_key(*to)) {
            Some((from, to)) => Err(format!(
                "`{from}` is replaced by `{to}`, which is replaced too; give the final spelling"
            )),
            None => Ok(Self(aliases)),
        }
    }
}

impl Layer {
    /// Reads a `benchname.toml`.
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        toml::from_str(text).map_err(|error| {
            let (line, column) =
                LineIndex::new(text).position(error.span().map_or(0, |span| span.start));
            SettingsError { line, column, message: explain(error.message()) }
        })
    }

    /// Reads an editor's settings.
    pub fn from_json(value: serde_json::Value) -> Result<Self, String> {
        serde_json::from_value(value).map_err(|error| explain(&error.to_string()))
    }

    /// The JSON Schema of `benchname.toml`.
    pub fn schema() -> serde_json::Value {
        let generator = schemars::generate::SchemaSettings::draft07().into_generator();
        generator.into_root_schema_for::<Self>().to_value()
    }
}

/// Turns serde's "unknown field `a`, expected one of `b`, `c`" into the nearest of those.
fn explain(message: &str) -> String {
    let mut words = message.split('`').skip(1).step_by(2);
    let what = match message.split(" `").next() {
        Some("unknown field") => "key",
        Some("unknown variant") if message.ends_with("`facet` or `method`") => "role",
        Some("unknown variant") => "level",
        _ => return message.trim().to_owned(),
    };
    let word = words.next().unwrap_or_default();
    unknown(what, word, words)
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(&[])
    }
}

impl Settings {
    /// Applies `layers` to the defaults. A later layer overrides an earlier one.
    pub fn new(layers: &[&Layer]) -> Self {
        let usual = ["**/benchmark/**", "**/benchmarks/**", "**/bench*.*"].into_iter();
        let usual = usual.filter_map(|glob| glob.to_owned().try_into().ok());
        let include =
            last(layers, |layer| layer.include.clone()).unwrap_or_else(|| usual.collect());
        let aliases = last(layers, |layer| layer.parameters.as_ref()?.aliases.as_ref())
            .map(|aliases| aliases.iter().map(|(from, to)| (from.clone(), to.0.clone())).collect());

        let roles = layers.iter().flat_map(|layer| layer.roles.iter().flatten());
        let roles = roles.map(|(word, role)| match role {
            WordRole::Facet => (word.0.clone(), Role::Facet),
            WordRole::Method => (word.0.clone(), Role::Method),
        });

        let mut levels: BTreeMap<_, _> = RULES.iter().map(|rule| (rule.name, rule.level)).collect();
        let given = layers.iter().flat_map(|layer| layer.rules.iter().flatten());
        levels.extend(given.map(|(name, &level)| (name.rule().name, level)));
        let select = last(layers, |layer| layer.select.as_ref());
        let is_strict = last(layers, |layer| layer.strict) == Some(true);
        let mut unselected = BTreeMap::new();
        for (&name, level) in &mut levels {
            let lists = |rules: &[RuleName]| rules.iter().any(|rule| rule.rule().name == name);
            if layers.iter().any(|layer| lists(&layer.ignore)) {
                *level = Level::Off;
            } else if select.is_some_and(|selected| !lists(selected)) {
                unselected.insert(name, std::mem::replace(level, Level::Off));
            } else if select.is_some() && *level == Level::Off {
                *level = Level::Hint;
            }
            if is_strict && name == "bracketed-list" && *level != Level::Off {
                *level = Level::Error;
            }
        }
        Self {
            libraries: last(layers, |layer| layer.libraries.clone())
                .unwrap_or_else(|| LIBRARIES.map(String::from).into()),
            order: last(layers, |layer| layer.parameters.as_ref()?.order.clone())
                .unwrap_or_default(),
            parameter_aliases: aliases.unwrap_or_else(|| [("length".into(), "len".into())].into()),
            facet_aliases: last(layers, |layer| layer.facets.as_ref()?.aliases.clone())
                .map_or_else(BTreeMap::new, |aliases| aliases.0),
            roles: roles.collect(),
            include: globs(include),
            exclude: globs(last(layers, |layer| layer.exclude.clone()).unwrap_or_default()),
            levels,
            unselected,
            is_selected: select.is_some(),
        }
    }
}

/// The value of a key in the last layer that sets it.
fn last<'l, T: 'l>(layers: &[&'l Layer], key: impl Fn(&'l Layer) -> Option<T>) -> Option<T> {
    layers.iter().rev().find_map(|layer| key(layer))
}

fn globs(patterns: Vec<Pattern>) -> GlobSet {
    GlobSet::new(patterns.iter().map(|pattern| &pattern.0)).unwrap_or_default()
}
