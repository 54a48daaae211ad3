//! A name is not checked, or a suppression does nothing.

pub(crate) mod analysis_limit;
pub(crate) mod no_name_found;
pub(crate) mod unused_suppression;
