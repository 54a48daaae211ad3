//! `benchname.toml`, editor settings and flags, and what results when they are laid over each other.

use std::collections::BTreeMap;
use std::path::Path;

use benchname_grammar::{LIBRARIES, Role, validate};
use benchname_source::LineIndex;
use globset::{GlobBuilder, GlobSet};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Rule, RuleName, Severity};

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

/// How a rule's findings are treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Not reported.
    Off,
    /// Shown in editors, and counted on the command line.
    Hint,
    /// Reported.
    Warning,
    /// Reported, and fails the check.
    Error,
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

/// The settings that apply to a file.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The libraries that may stand in the place of the base.
    pub libraries: Vec<String>,
    pub(crate) order: Vec<String>,
    pub(crate) aliases: BTreeMap<String, String>,
    include: GlobSet,
    exclude: GlobSet,
    levels: BTreeMap<&'static str, Level>,
    is_selected: bool,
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

impl Level {
    /// The word for it.
    pub const fn as_str(self) -> &'static str {
        match self.severity() {
            Some(severity) => severity.as_str(),
            None => "off",
        }
    }

    const fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Hint => Some(Severity::Hint),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

impl Layer {
    /// Reads a `benchname.toml`.
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        toml::from_str(text).map_err(|error| {
            let (line, column) =
                LineIndex::new(text).position(error.span().map_or(0, |it| it.start));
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
        Some("unknown variant") => "level",
        _ => return message.trim().to_owned(),
    };
    let word = words.next().unwrap_or_default();
    with_suggestion(format!("unknown {what} `{word}`"), word, words)
}

pub(crate) fn nearest<'w>(word: &str, known: impl Iterator<Item = &'w str>) -> Option<&'w str> {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness =
        |known: &str| strsim::jaro_winkler(&word, known) + strsim::sorensen_dice(&word, known);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

pub(crate) fn with_suggestion<'w>(
    message: String,
    word: &str,
    known: impl Iterator<Item = &'w str>,
) -> String {
    match nearest(word, known) {
        Some(known) => format!("{message}; the nearest is `{known}`"),
        None => message,
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(&[])
    }
}

impl Settings {
    /// The defaults under `layers`, of which a later one wins.
    pub fn new(layers: &[&Layer]) -> Self {
        fn last<'l, T: 'l>(
            layers: &[&'l Layer],
            key: impl Fn(&'l Layer) -> Option<T>,
        ) -> Option<T> {
            layers.iter().rev().find_map(|layer| key(layer))
        }
        let globs = |patterns: Vec<Pattern>| {
            GlobSet::new(patterns.iter().map(|it| &it.0)).unwrap_or_default()
        };
        let benchmarks = || {
            let globs = ["**/benchmark/**", "**/benchmarks/**", "**/bench*.*"].into_iter();
            globs.filter_map(|glob| glob.to_owned().try_into().ok()).collect()
        };
        let aliases = last(layers, |it| it.parameters.as_ref()?.aliases.as_ref())
            .map(|aliases| aliases.iter().map(|(from, to)| (from.clone(), to.0.clone())).collect());

        let mut levels: BTreeMap<_, _> =
            crate::RULES.iter().map(|rule| (rule.name, rule.level)).collect();
        let given = layers.iter().flat_map(|layer| layer.rules.iter().flatten());
        levels.extend(given.map(|(name, &level)| (name.rule().name, level)));
        let select = last(layers, |it| it.select.as_ref());
        let is_strict = last(layers, |it| it.strict) == Some(true);
        for (&name, level) in &mut levels {
            let lists = |rules: &[RuleName]| rules.iter().any(|it| it.rule().name == name);
            if layers.iter().any(|it| lists(&it.ignore)) || select.is_some_and(|it| !lists(it)) {
                *level = Level::Off;
            } else if select.is_some() && *level == Level::Off {
                *level = Level::Hint;
            }
            if is_strict && name == "bracketed-list" && *level != Level::Off {
                *level = Level::Error;
            }
        }
        Self {
            libraries: last(layers, |it| it.libraries.clone())
                .unwrap_or_else(|| LIBRARIES.map(String::from).into()),
            order: last(layers, |it| it.parameters.as_ref()?.order.clone()).unwrap_or_default(),
            aliases: aliases.unwrap_or_else(|| [("length".into(), "len".into())].into()),
            include: globs(last(layers, |it| it.include.clone()).unwrap_or_else(benchmarks)),
            exclude: globs(last(layers, |it| it.exclude.clone()).unwrap_or_default()),
            levels,
            is_selected: select.is_some(),
        }
    }

    /// The severity of a rule's findings, or `None` if it is off.
    pub fn severity(&self, rule: &Rule) -> Option<Severity> {
        self.levels.get(rule.name)?.severity()
    }

    /// Whether a finding is printed and fixed in bulk. A hint is, only if its rule was selected.
    pub fn acts_on(&self, severity: Severity) -> bool {
        severity > Severity::Hint || self.is_selected
    }

    /// Whether a walk takes the file at `path`, which is relative to where the settings apply.
    pub fn includes(&self, path: &Path) -> bool {
        self.include.is_match(path) && !self.excludes(path)
    }

    /// Whether `exclude` matches `path` or a folder above it.
    pub fn excludes(&self, path: &Path) -> bool {
        !self.exclude.is_empty() && path.ancestors().any(|it| self.exclude.is_match(it))
    }
}
