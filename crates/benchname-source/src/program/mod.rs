//! Stage 2: a file as functions, variables and steps, in the same terms for every language.
//!
//! A language's query marks these with the captures that [`captures`] lists. Its [`Frontend`]
//! lowers expressions to [`Expr`].

mod build;
mod calls;
mod captures;
pub(crate) mod expr;
mod frontend;
mod model;
pub(crate) mod number;
mod scopes;
mod steps;

pub(crate) use build::build;
pub(crate) use frontend::{Argument, FormatCall, FormatWriter, Frontend, Lowering, NodeKinds};
pub(crate) use model::{
    Call, Choice, Clause, Code, Declaration, Declared, Definition, Effect, Exit, FILE, FunctionId,
    Loan, Loop, Program, Step, StepKind, Test, Variable, VariableId,
};
