//! An editor's settings: the keys of `benchname.toml`, and a few of the server's own.

use std::time::Duration;

use benchname_lint::Layer;
use serde_json::{Map, Value};

use crate::log::LogLevel;

pub(crate) const SECTION: &str = "benchname";
const HINTS: &str = "inlayHints";
const TOKENS: &str = "semanticTokens";
const DELAY: &str = "typingDelay";
const LOG_LEVEL: &str = "logLevel";

/// Keys that editors keep in the same section for themselves.
const CLIENT_KEYS: [&str; 3] = ["server", "trace", "editor"];

/// Longer than the search for a key such as `%`, and short enough to show a mistake within 2 s.
const DEFAULT_DELAY: Duration = Duration::from_millis(1200);

pub(crate) struct Options {
    pub(crate) layer: Layer,
    pub(crate) shows_hints: bool,
    /// How long after the last key the findings of the typed name are shown.
    pub(crate) typing_delay: Duration,
    pub(crate) log_level: Option<LogLevel>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            layer: Layer::default(),
            shows_hints: true,
            typing_delay: DEFAULT_DELAY,
            log_level: None,
        }
    }
}

/// Our section of all settings, if they are given in sections.
pub(crate) fn section(settings: &Value) -> Option<&Value> {
    settings.get(SECTION).or_else(|| section(settings.get("settings")?))
}

/// Our keys among settings that have no sections.
pub(crate) fn known(settings: &Value) -> Value {
    let schema = Layer::schema();
    let is_ours = |key: &String| {
        schema["properties"].get(key).is_some()
            || [HINTS, TOKENS, DELAY, LOG_LEVEL].contains(&key.as_str())
    };
    let entries = settings.as_object().into_iter().flatten().filter(|it| is_ours(it.0));
    Value::Object(entries.map(|(key, value)| (key.clone(), value.clone())).collect())
}

pub(crate) fn wants_semantic_tokens(settings: &Value) -> bool {
    settings[TOKENS] == true
}

impl Options {
    /// Reads the initialization options, overridden by the settings that came `later`.
    pub(crate) fn new(initial: &Value, later: &Value) -> Result<Self, String> {
        let entries = [initial, later].into_iter().filter_map(Value::as_object).flatten();
        // Lua has one empty table for lists and maps.
        let is_unset = |key: &str, value: &Value| {
            value.is_null()
                || (["rules", "parameters"].contains(&key)
                    && value.as_array().is_some_and(Vec::is_empty))
        };
        let given = entries.filter(|(key, value)| !is_unset(key, value));
        let mut map: Map<_, _> = given.map(|(key, value)| (key.clone(), value.clone())).collect();
        let shows_hints = map.remove(HINTS).is_none_or(|value| value != false);
        let typing_delay = map.remove(DELAY).map_or(Ok(DEFAULT_DELAY), |it| delay(&it))?;
        let log_level = map.remove(LOG_LEVEL).map(|it| log_level(&it)).transpose()?;
        map.retain(|key, _| key != TOKENS && !CLIENT_KEYS.contains(&key.as_str()));
        Ok(Self { layer: Layer::from_json(map.into())?, shows_hints, typing_delay, log_level })
    }
}

fn delay(value: &Value) -> Result<Duration, String> {
    let milliseconds = value.as_f64().filter(|&it| it >= 0.0);
    // The cast saturates, at 49 days.
    let delay = milliseconds.map(|it| Duration::from_millis(u64::from(it as u32)));
    delay.ok_or_else(|| {
        format!("`{DELAY}` must be a number of milliseconds, 0 or more, not {value}")
    })
}

fn log_level(value: &Value) -> Result<LogLevel, String> {
    value.as_str().and_then(|it| it.parse().ok()).ok_or_else(|| {
        format!("`{LOG_LEVEL}` must be off, error, warn, info, debug or trace, not {value}")
    })
}
