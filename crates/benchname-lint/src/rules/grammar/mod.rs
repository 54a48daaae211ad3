//! The name breaks the grammar, or the code that prints it is broken.

pub(super) mod component_order;
pub(super) mod duplicate_parameter;
pub(super) mod empty_component;
pub(super) mod format_arguments;
pub(super) mod malformed_tap_line;
pub(super) mod missing_language;
pub(super) mod multiple_methods;
pub(super) mod parameter_in_facets;
pub(super) mod parameter_without_value;
pub(super) mod repeated_facets;
pub(super) mod repeated_parameters;
pub(super) mod reserved_character;
pub(super) mod unknown_language;
pub(super) mod wrong_language;
