//! The name does not line up with the package's other names.

pub(super) mod duplicate_name;
pub(super) mod inconsistent_facet_name;
pub(super) mod inconsistent_parameter_name;
pub(super) mod inconsistent_parameter_order;
pub(super) mod inconsistent_role;
pub(super) mod unmatched_name;
