//! An editor's settings: the keys of `benchname.toml`, and a few of the server's own.

use std::time::Duration;

use benchname_lint::Layer;
use benchname_workspace::editor::EditorSettings;
use serde_json::{Map, Value};

use crate::log::LogLevel;

pub(crate) const SECTION: &str = "benchname";
const HINTS: &str = "inlayHints";
const LENSES: &str = "codeLens";
const TOKENS: &str = "semanticTokens";
const DELAY: &str = "typingDelay";
const LOG_LEVEL: &str = "logLevel";
const SCOPE: &str = "diagnosticScope";

/// Keys that editors keep in the same section for themselves.
const CLIENT_KEYS: [&str; 3] = ["server", "trace", "editor"];

/// Longer than the search for a key such as `%`, and short enough to show a mistake within 2 s.
const DEFAULT_DELAY: Duration = Duration::from_millis(1200);

#[derive(PartialEq)]
pub(crate) struct ServerOptions {
    pub(crate) session: EditorSettings,
    pub(crate) shows_hints: bool,
    pub(crate) shows_lenses: bool,
    /// How long after the last key the findings of the typed name are shown.
    pub(crate) typing_delay: Duration,
    pub(crate) log_level: Option<LogLevel>,
    /// What is wrong with the settings and what follows from it, for the user.
    pub(crate) mistakes: Vec<String>,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self::new(&Value::Null, &Value::Null)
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
            || [HINTS, LENSES, TOKENS, DELAY, LOG_LEVEL, SCOPE].contains(&key.as_str())
    };
    let entries = settings.as_object().into_iter().flatten().filter(|(key, _)| is_ours(key));
    Value::Object(entries.map(|(key, value)| (key.clone(), value.clone())).collect())
}

pub(crate) fn wants_semantic_tokens(settings: &Value) -> bool {
    settings[TOKENS] == true
}

impl ServerOptions {
    /// Reads the initialization options, overridden by the settings that came `later`.
    pub(crate) fn new(initial: &Value, later: &Value) -> Self {
        let entries = [initial, later].into_iter().filter_map(Value::as_object).flatten();
        // Lua has one empty table for lists and maps.
        let is_unset = |key: &str, value: &Value| {
            value.is_null()
                || (["rules", "parameters", "facets", "roles"].contains(&key)
                    && value.as_array().is_some_and(Vec::is_empty))
        };
        let given = entries.filter(|(key, value)| !is_unset(key, value));
        let mut keys = Keys {
            given: given.map(|(key, value)| (key.clone(), value.clone())).collect(),
            mistakes: Vec::new(),
        };
        let shows_hints = keys.given.remove(HINTS).is_none_or(|value| value != false);
        let shows_lenses = keys.take(LENSES, "true or false", Value::as_bool).unwrap_or(true);
        let typing_delay = keys.take(DELAY, "a number of milliseconds, 0 or more", delay);
        let log_level = keys.take(LOG_LEVEL, "off, error, warn, info, debug or trace", |value| {
            value.as_str()?.parse().ok()
        });
        let scope = keys.take(SCOPE, "file, package or workspace", |value| {
            serde_json::from_value(value.clone()).ok()
        });
        let Keys { mut given, mut mistakes } = keys;
        given.retain(|key, _| key != TOKENS && !CLIENT_KEYS.contains(&key.as_str()));
        let overrides = Layer::from_json(given.into()).map_err(|error| error.to_string());
        if let Err(error) = &overrides {
            mistakes.push(format!(
                "{error}. Nothing is checked or fixed until the editor's settings are corrected"
            ));
        }
        Self {
            session: EditorSettings { overrides, diagnostic_scope: scope.unwrap_or_default() },
            shows_hints,
            shows_lenses,
            typing_delay: typing_delay.unwrap_or(DEFAULT_DELAY),
            log_level,
            mistakes,
        }
    }
}

struct Keys {
    given: Map<String, Value>,
    mistakes: Vec<String>,
}

impl Keys {
    /// Removes and reads one of the server's own keys. None of them bears on a finding or a fix,
    /// so the default stands in for a bad value.
    fn take<T>(&mut self, key: &str, expected: &str, read: fn(&Value) -> Option<T>) -> Option<T> {
        let value = self.given.remove(key)?;
        read(&value).or_else(|| {
            let mistake = format!("`{key}` must be {expected}, not {value}. The default is used");
            self.mistakes.push(mistake);
            None
        })
    }
}

fn delay(value: &Value) -> Option<Duration> {
    let milliseconds = value.as_f64().filter(|&number| number >= 0.0)?;
    // The cast saturates, at 49 days.
    Some(Duration::from_millis(u64::from(milliseconds as u32)))
}
