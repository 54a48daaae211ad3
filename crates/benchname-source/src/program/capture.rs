//! The marks that a language's query puts on its syntax.

/// The captures that a query may use. Any other fails when the query loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Capture {
    /// An identifier.
    Use,
    /// Text in which every word may be an identifier.
    UseWords,
    /// An identifier that names a member or a keyword, and not a variable.
    NotVariable,

    Function,
    FunctionName,
    /// Its `value` is its default.
    Parameter,
    /// The function at which the program starts.
    Entry,
    /// A block with variables of its own.
    Scope,
    /// Declares a variable of the block.
    Declare,
    /// Declares a variable of the function.
    Hoist,
    /// Declares a variable of the file.
    DeclareFile,
    /// A variable that does not belong to the function.
    Global,
    /// A variable or a function that other files can use.
    Export,

    // The target of a definition: see `Effect`. It gets `value`, or the `member` of `value`.
    Constant,
    Assign,
    Append,
    Update,
    Push,
    Change,
    Mutate,
    /// A declaration that leaves its variable without a value.
    Reset,
    Value,
    Member,

    /// A call or a print statement.
    Call,
    Callee,
    /// A call whose result is not used.
    Statement,
    /// The path of a module or a header that is loaded.
    Load,
    /// Code that reads a clock.
    Clock,

    Break,
    Continue,
    Return,
    /// Ends the program, or throws.
    Stop,

    /// Code that is not followed, although its kind of node is understood.
    Unknown,
    /// Code after which its function goes on at an unknown place or time.
    Jump,
    /// An identifier whose scope is not known, so that it may change any variable of its name.
    Ambiguous,
    /// Code that may reach any variable without naming it.
    Reflection,
    /// Code that may reach the parameters of its function without naming them.
    ReflectionOnParameters,
    /// Code that may reach the variables that the file doesn't declare.
    ReflectionOnUndeclared,
    /// Code that is never compiled.
    Skip,

    // The parts of a branching or a loop. Their patterns must start at the same node.
    /// Code that branches.
    Branch,
    /// Code that branches, where one clause falls through to the next.
    Switch,
    /// Where a further clause starts.
    Clause,
    Else,
    Test,
    TestNot,
    /// The value that each `case` is compared with.
    Subject,
    Case,
    Loop,
    /// A loop that only its test or a `break` ends.
    LoopEndless,
    LoopTest,
    /// A test that follows the body.
    LoopTestLast,
    LoopUpdate,
    /// The list that it iterates over.
    LoopItems,
    LoopItem,
    /// The function that it calls for each item.
    LoopCallback,
    /// A part that runs once, in front of the rest.
    Before,
}
