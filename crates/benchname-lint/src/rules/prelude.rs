//! The imports that nearly every rule needs.

pub(super) use benchname_grammar::{Component, FaultKind, HOLE, Language, Role, Span};
pub(super) use benchname_source::{Change, Edit, FlawKind, Revision};

pub(super) use super::readings::{self, Evidence};
pub(super) use crate::context::{Context, Wording};
pub(super) use crate::reshape::{Reshape, list};
pub(super) use crate::rule::{Example, Group, Level, Rule};
