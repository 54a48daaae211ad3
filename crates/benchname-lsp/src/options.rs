//! An editor's settings: the keys of `benchname.toml`, and two of the server's own.

use benchname_lint::Layer;
use serde_json::{Map, Value};

pub(crate) const SECTION: &str = "benchname";
const HINTS: &str = "inlayHints";
const TOKENS: &str = "semanticTokens";

/// Keys that editors keep in the same section for themselves.
const OF_CLIENTS: [&str; 2] = ["server", "trace"];

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Options {
    pub(crate) layer: Layer,
    pub(crate) hides_hints: bool,
}

/// Our section of all settings, if they are given in sections.
pub(crate) fn section(settings: &Value) -> Option<&Value> {
    settings.get(SECTION).or_else(|| section(settings.get("settings")?))
}

/// The part of settings without sections that is meant for this server.
pub(crate) fn known(settings: &Value) -> Value {
    let schema = Layer::schema();
    let is_ours = |key: &String| {
        schema["properties"].get(key).is_some() || [HINTS, TOKENS].contains(&key.as_str())
    };
    let entries = settings.as_object().into_iter().flatten().filter(|it| is_ours(it.0));
    Value::Object(entries.map(|(key, value)| (key.clone(), value.clone())).collect())
}

pub(crate) fn wants_semantic_tokens(settings: &Value) -> bool {
    settings[TOKENS] == true
}

impl Options {
    /// Reads `later` over what was given at the start.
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
        let hides_hints = map.remove(HINTS).is_some_and(|value| value == false);
        map.retain(|key, _| key != TOKENS && !OF_CLIENTS.contains(&key.as_str()));
        Ok(Self { layer: Layer::from_json(map.into())?, hides_hints })
    }
}
