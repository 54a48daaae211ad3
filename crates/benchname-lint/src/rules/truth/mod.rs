//! The name's code or path shows that it is false.

pub(super) mod contradicted_value;
pub(super) mod foreign_base;
pub(super) mod method_as_facet;
pub(super) mod missing_method;
pub(super) mod missing_native_facet;
pub(super) mod stale_package_name;
pub(super) mod stray_native_facet;
pub(super) mod unused_method;
pub(super) mod wrong_argument;
