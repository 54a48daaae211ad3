//! The name is legal, but badly written.

pub(super) mod bracketed_list;
pub(super) mod duplicate_facet;
pub(super) mod library_as_base;
pub(super) mod redundant_language;
pub(super) mod stray_whitespace;
pub(super) mod string_concatenation;
pub(super) mod truncated_name;
