//! What is known of one benchmark's code.

use benchname_grammar::Span;

/// What the benchmark behind a name is given, uses and times.
#[derive(Debug, Default)]
pub struct Benchmark {
    /// The arguments of the call that makes it (JavaScript) or runs it (C). Each
    /// [`Expansion`](crate::Expansion) has their values.
    pub given: Vec<Given>,
    /// Its code, with the definitions of all that it uses. One span may hold another.
    pub code: Vec<Span>,
    /// Its timed code, if that is in this file.
    pub timed: Option<Timed>,
    /// The members that its code uses, set-up included, and the files in `lib` that it loads.
    pub reached: Vec<String>,
    /// True if it calls a member that is chosen at run time, as in `x[ name ]()`.
    pub has_computed_call: bool,
    /// The one-word strings and the constructors in its code, set-up included.
    pub words: Vec<Word>,
}

/// A piece of code or the content of a string, and where it is written.
#[derive(Clone, Debug, Default)]
pub struct Word {
    /// The text.
    pub text: String,
    /// Its source.
    pub span: Span,
}

/// One argument that a benchmark is given.
#[derive(Debug)]
pub struct Given {
    /// The parameter that takes it.
    pub parameter: String,
    /// Its code.
    pub argument: Word,
    /// True if it bounds the timed loop, and so is not an input.
    pub counts_iterations: bool,
    /// True if the benchmark multiplies it by itself, or makes a square shape of it.
    pub is_squared: bool,
}

/// What runs between two readings of the clock, with the functions of the file that it uses.
#[derive(Debug)]
pub struct Timed {
    /// The name of the function that holds it, and the span of the timed code.
    pub function: Word,
    /// Its calls, in the order of the source.
    pub calls: Vec<TimedCall>,
    /// The members that it uses, sorted by [`Access`].
    pub members: Vec<MemberUse>,
}

/// A call in timed code.
#[derive(Debug)]
pub struct TimedCall {
    /// The code of its callee.
    pub callee: Word,
    /// True if that is the package's main export.
    pub is_export: bool,
    /// The strings and named constants that it is sure to get, in order, with those in options.
    /// In JavaScript this is filled only for calls into the package.
    pub arguments: Vec<Word>,
}

/// One use of a method or a property.
#[derive(Clone, Debug)]
pub struct MemberUse {
    /// The name of the member, and the code that uses it.
    pub name: Word,
    /// What it is a member of.
    pub owner: Owner,
    /// What is done with it.
    pub access: Access,
}

/// What is done with a member. An earlier variant is more likely to be what is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Access {
    /// It is called, directly or through `call` or `apply`.
    Call,
    /// Its value is read.
    Read,
    /// It is called or read only to decide whether the benchmark has failed.
    Check,
    /// It is assigned.
    Assign,
    /// The language may use it, as `for…of` uses `iterator`.
    Implicit,
}

/// What a member belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The package's main export.
    Export,
    /// Something that the main export returned or constructed.
    Instance,
    /// No object: the code calls the file `lib/NAME.js`, which may or may not be a method.
    File,
    /// An object whose origin can't be followed.
    Unknown,
    /// An object that does not come from the package.
    Other,
}
