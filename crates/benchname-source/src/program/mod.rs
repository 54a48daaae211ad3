//! Stage 2: a file as functions, variables and steps, in the same terms for every language.
//!
//! A language's query marks these with the captures in [`capture`]. Its [`Frontend`] lowers
//! expressions to [`Expr`](expr::Expr).
//!
//! The model denies by default. A node of a kind that the front end doesn't list becomes an
//! *unknown region*: a function without a name, which may run at any time and in any order.

mod build;
mod call_graph;
mod capture;
pub(crate) mod expr;
pub(crate) mod frontend;
mod lowering;
mod matches;
mod model;
pub(crate) mod number;
mod scopes;
mod steps;
mod volatility;

pub(crate) use build::build;
#[cfg(test)]
pub(crate) use capture::Capture;
pub(crate) use frontend::{
    FormatCall, FormatWriter, Frontend, Harness, Lower, Lowering, NodeKinds, Preprocessor,
    Semantics, Syntax, Types, Use,
};
pub(crate) use lowering::Argument;
pub(crate) use model::{
    Branching, Call, Clause, Declaration, Declared, Definition, Effect, Exit, FILE, Function,
    FunctionId, LazyExpr, Loop, Maker, MakerInput, Program, Step, StepKind, Test, Variable,
    VariableId,
};
pub use model::{OWN_PACKAGE, PackageNames};
