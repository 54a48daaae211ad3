//! The result of reading a benchmark's timed code.

use rustc_hash::FxHashSet;

/// What one benchmark times: in JavaScript the code between `tic` and `toc`, with the functions
/// of the file that it uses; in C the loop between two readings of the clock.
#[derive(Debug, Default)]
pub struct Timed<'d> {
    /// The functions that the timed code calls by name.
    pub functions: Vec<&'d str>,
    /// The members that it uses, ordered by [`Access`].
    pub members: Vec<MemberUse<'d>>,
    /// True if it calls the package's main export itself.
    pub calls_export: bool,
    /// True if the benchmark calls a member that is chosen at run time, as in `x[ name ]()`.
    pub has_computed_call: bool,
    /// The identifiers, numbers and contents of strings in all of a JavaScript benchmark's code,
    /// set-up included.
    pub words: FxHashSet<&'d str>,
}

/// One use of a method or a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberUse<'d> {
    /// The name of the member.
    pub name: &'d str,
    /// What it is a member of.
    pub owner: Owner,
    /// What is done with it.
    pub access: Access,
}

/// What is done with a member. The earlier variant is more likely to be what is measured.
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
