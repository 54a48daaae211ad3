//! The imports that nearly every rule needs.

pub(super) use benchname_grammar::{Component, FaultKind, HOLE, Language, Role, Span};
pub(super) use benchname_source::{Change, Edit, FlawKind, Revision};

pub(super) use super::context::{Context, Wording};
pub(super) use super::reshape::{Reshape, list};
pub(super) use super::shared;
pub(super) use crate::model::{Example, Group, Level, Rule};
pub(super) use crate::resolver::readings::{self, Evidence};
pub(super) use crate::resolver::{Mistake, Verdict};
pub(super) use crate::words::vocabulary::NATIVE;
