//! Problems in the code that prints a name, as opposed to problems in the name.

use benchname_grammar::Span;

use crate::syntax::edit::Edit;
use crate::syntax::revision::Revision;

/// A problem in the code that prints a name. A rule words the message for it.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// The source at fault.
    pub span: Span,
    /// How to fix it, if a way is known.
    pub change: Option<Change>,
    /// True if `change` is the only plausible reading.
    pub is_certain: bool,
}

/// The kinds of [`Flaw`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// A format string and its arguments disagree.
    Format(FormatFlaw),
    /// The line is no TAP comment.
    TapLine(LineFlaw),
    /// The language puts blanks into the name.
    Blank(BlankCause),
    /// A length cuts the name short.
    Truncated(Truncation),
    /// A name is built with `+`, in a language that has a format function for names.
    Concatenation,
    /// The analysis stopped at one of its limits.
    Limit(Limit),
}

/// How a format string and its arguments disagree. Strings in it are code, shortened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum FormatFlaw {
    /// `specifier` does not exist. The change writes `replacement`, or else escapes it.
    UnknownSpecifier { specifier: String, replacement: Option<&'static str> },
    /// `specifier` `needs` another type than `argument` `has`. The change writes `replacement`.
    WrongType {
        specifier: String,
        needs: ValueType,
        argument: String,
        has: ValueType,
        replacement: &'static str,
    },
    /// There are fewer `arguments` than `specifiers`. The change passes `pkg` first.
    TooFewArguments { specifiers: usize, arguments: usize },
    /// There are more `arguments` than `specifiers`. The change removes the last ones.
    TooManyArguments { specifiers: usize, arguments: usize },
    /// No specifier takes an argument, though one takes a later argument.
    SkippedArgument,
    /// Some fields have numbers and others have none, which the language refuses.
    MixedNumbering,
    /// A Fortran format has `room` for fewer than its `items`. The change adds descriptors.
    TooManyItems { room: usize, items: usize },
    /// A harness gets a format string and its arguments. The change wraps them in a call.
    MissingCall,
}

/// The type that a specifier needs, or that a value has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum ValueType {
    String,
    Integer,
    Number,
    Boolean,
}

/// Why a line is no TAP comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineFlaw {
    /// The name that a harness gets starts with `#`.
    HashInName,
    /// The name that a harness gets ends with a newline.
    NewlineAfterName,
    /// The line has no `#`.
    NoHash,
    /// No blank follows the `#`.
    NoBlankAfterHash,
    /// Something stands in front of the `#`, or more than one blank behind it.
    WrongStart,
    /// The language starts the line with a blank.
    StartsWithBlank(BlankCause),
    /// A newline stands inside the name.
    NewlineInName,
    /// The line has no end.
    Unended,
}

/// What puts blanks into a name. The change removes the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum BlankCause {
    /// `function` separates its arguments. The change writes `remedy`: an option or a function.
    Separator { function: String, remedy: String },
    /// `specifier` fills a field of `width`. The change writes `narrow`, or else drops the width.
    Width { specifier: String, width: usize, narrow: Option<String> },
    /// `specifier` has the flag that puts a blank in the place of a plus sign.
    Sign { specifier: String },
    /// Fortran's `X` descriptor.
    Skip,
    /// Fortran's `print *`. The change writes `format`.
    ListDirected { format: String },
    /// `variable` is filled to its `length`. The change wraps it in `trim`.
    Untrimmed { variable: String, length: usize },
    /// The constant `variable` has a greater `length` than its text `needs`.
    LongConstant { variable: String, length: usize, needs: usize },
}

/// What cuts a name short.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Truncation {
    /// `variable` holds only `length` bytes of `text`. The change corrects the length.
    Variable { variable: String, length: usize, text: String },
    /// `specifier` prints only `width` bytes of `argument`. The change writes `narrow`.
    Field { specifier: String, width: usize, argument: String, narrow: String },
}

/// A limit from [`crate::limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// A name has too many parts, or nests too deep.
    Depth,
    /// A name is too long.
    NameLength,
    /// A statement prints too many names.
    NamesPerSite,
    /// Blocks nest too deep. Nothing is known of the file.
    Nesting,
    /// Brackets nest too deep for the parser.
    Brackets,
    /// The file takes too many steps.
    Steps,
}

/// What is to be done to one name.
#[derive(Clone, Debug)]
pub struct Change(pub(crate) ChangeKind);

#[derive(Clone, Debug)]
pub(crate) enum ChangeKind {
    Name(Revision),
    /// A revision of all that the statement prints, and the name that results.
    Line(Revision, String),
    /// Edits that remove a flaw.
    Code(Vec<Edit>),
    /// Edits of code that a hole comes from.
    Holes(Vec<Edit>),
    /// Turns the concatenation at this span into a call of the format function.
    Convert(Span),
    /// Wraps these arguments in a call of the format function.
    Wrap(Vec<Span>),
    /// A revision, and for some ranges that it keeps, the code that is to fill them.
    Fill(Revision, Vec<(Span, String)>),
    /// What is added at each of these offsets of the name.
    Insert(Vec<(usize, Vec<Insertion>)>),
}

/// A part of what is added to a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Insertion {
    /// This text.
    Text(String),
    /// The integer that this code gives.
    Integer(String),
    /// Whatever this code gives.
    Value(String),
}

impl From<Revision> for Change {
    fn from(revision: Revision) -> Self {
        Self(ChangeKind::Name(revision))
    }
}

impl Change {
    /// Edits of code that a hole comes from, such as the separator of a `join`.
    pub fn of_holes(edits: Vec<Edit>) -> Self {
        Self(ChangeKind::Holes(edits))
    }

    /// Makes `revision`, and gives each range of the name in `arguments` another argument.
    pub fn filling(revision: Revision, arguments: Vec<(Span, String)>) -> Self {
        Self(ChangeKind::Fill(revision, arguments))
    }

    /// Adds text and arguments at offsets of the name.
    pub fn inserting(insertions: Vec<(usize, Vec<Insertion>)>) -> Self {
        Self(ChangeKind::Insert(insertions))
    }
}

impl Flaw {
    pub(crate) fn new(kind: FlawKind, span: Span) -> Self {
        Self { kind, span, change: None, is_certain: false }
    }

    pub(crate) fn changed(self, change: ChangeKind, is_certain: bool) -> Self {
        Self { change: Some(Change(change)), is_certain, ..self }
    }

    /// Adds an edit that is the only plausible fix.
    pub(crate) fn fixed(self, edit: impl Into<Option<Edit>>) -> Self {
        Self { is_certain: true, ..self.guessed(edit) }
    }

    /// Adds an edit that is a likely fix.
    pub(crate) fn guessed(self, edit: impl Into<Option<Edit>>) -> Self {
        Self { change: edit.into().map(|edit| Change(ChangeKind::Code(vec![edit]))), ..self }
    }
}
