//! The imports that nearly every rule needs.

pub(super) use benchname_grammar::vocabulary::NATIVE;
pub(super) use benchname_grammar::{Component, FaultKind, HOLE, Language, Role, Span};
pub(super) use benchname_source::{Change, Chunk, Edit, FlawKind, Reshape, Revision};

pub(super) use super::context::{Context, Wording};
pub(super) use super::shared;
pub(super) use crate::model::{Example, Group, Level, Rule};
pub(super) use crate::resolver::readings::{self, Evidence};
pub(super) use crate::resolver::{Mistake, Verdict};
