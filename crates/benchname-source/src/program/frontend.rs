//! What a language supplies besides its query: constants, the lowering of its expressions, and the
//! parts that only some languages have.

use std::cell::Cell;
use std::ops::Deref;
use std::sync::OnceLock;

use benchname_grammar::{Language, Span};
use tree_sitter_language::LanguageFn;

use super::capture::Capture;
use super::expr::{Expr, Sink};
use super::model::{Call, Declared, Definition, Maker, Program, Variable};
use super::number::{Number, Operation, Power, Precision, Width};
use crate::syntax::Node;
use crate::syntax::edit::Edit;
use crate::syntax::literal::{Escapes, Quoting};
use crate::syntax::query::Query;
use crate::syntax::source_map::Expanded;
use crate::syntax::tree::Grammar;

pub(crate) struct Frontend {
    pub(crate) language: Language,
    pub(crate) parser: LanguageFn,
    /// The texts of its query.
    pub(crate) queries: &'static [&'static str],
    /// The texts of its `.kinds` files. Each lists the understood kinds of node, then a line `---`,
    /// and then the other kinds.
    pub(crate) classifications: &'static [&'static str],
    pub(crate) kinds: NodeKinds,
    pub(crate) syntax: Syntax,
    pub(crate) semantics: Semantics,
    pub(crate) lower: &'static dyn Lower,
    pub(crate) types: Option<&'static dyn Types>,
    pub(crate) harness: Option<&'static dyn Harness>,
    pub(crate) preprocessor: Option<&'static dyn Preprocessor>,
}

/// The kinds of node that shared code has to tell apart in a grammar.
pub(crate) struct NodeKinds {
    pub(crate) identifiers: &'static [&'static str],
    pub(crate) parentheses: &'static [&'static str],
    /// On the left of an assignment: an element or a member of their first child.
    pub(crate) accesses: &'static [&'static str],
    /// On the left of an assignment: the variable with its type or size.
    pub(crate) declarators: &'static [&'static str],
    /// The child of a call that holds its arguments.
    pub(crate) argument_lists: &'static [&'static str],
    /// An argument whose last child is its value, and whose first may be a keyword.
    pub(crate) keyword_arguments: &'static [&'static str],
    /// An argument that stands for any number of arguments.
    pub(crate) spreads: &'static [&'static str],
    /// Named children of a list that are not items.
    pub(crate) separators: &'static [&'static str],
}

/// How the language is written.
pub(crate) struct Syntax {
    /// The operator that joins strings, and what it does to numbers.
    pub(crate) concatenation: (&'static str, Operation),
    /// How stdlib writes a string.
    pub(crate) quoting: Quoting,
    /// What starts a comment that runs to the end of its line.
    pub(crate) comment_prefix: &'static str,
    pub(crate) statement_end: &'static str,
    /// True if `'` after a value is an operator.
    pub(crate) has_transpose: bool,
    pub(crate) ignores_case: bool,
    /// Counts the lines of a source that have more code than the compiler reads.
    pub(crate) overlong_lines: fn(&str) -> usize,
}

/// How the language treats values.
pub(crate) struct Semantics {
    /// True if assigning or passing a list shares it, and false if that copies it.
    pub(crate) shares_lists: bool,
    /// True if a list converts an element that is added to it to the type of the others.
    pub(crate) converts_added_elements: bool,
    /// True if `&&` and `||` give one of their operands, and false if they give a boolean.
    pub(crate) logic_gives_operand: bool,
    /// True if assigning to a variable of an enclosing function needs no declaration.
    pub(crate) assigns_to_outer_variables: bool,
    pub(crate) is_empty_text_false: bool,
    /// The range of a length or an index.
    pub(crate) integer_width: Width,
    /// What a printed list has between its elements, if nothing else is added.
    pub(crate) list_separator: Option<&'static str>,
    /// How a floating-point number prints without a format.
    pub(crate) print_float: fn(f64) -> Option<String>,
    pub(crate) power: Power,
}

/// A program with its front end.
pub(crate) struct Lowering<'p, 't> {
    pub(crate) program: &'p Program<'t>,
    pub(crate) front: &'static Frontend,
    pub(super) depth: Cell<usize>,
}

impl<'t> Deref for Lowering<'_, 't> {
    type Target = Program<'t>;

    fn deref(&self) -> &Program<'t> {
        self.program
    }
}

/// Lowers a language's expressions and print statements.
pub(crate) trait Lower: Sync {
    /// What `node` evaluates to, if it is a kind of expression that is followed.
    fn lower<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<Expr>;

    /// For each call of the program: the sink that it is, if any.
    fn sinks(&self, cx: &Lowering) -> Vec<Option<Sink>>;

    /// The arithmetic that a binary operator does.
    fn operation(&self, operator: &str) -> Option<Operation>;

    /// True for a call of a library that is known to print nothing.
    fn is_silent<'t>(&self, cx: &Lowering<'_, 't>, call: &Call<'t>) -> bool;

    /// The value that a definition gives.
    fn define<'t>(&self, cx: &Lowering<'_, 't>, definition: &Definition<'t>) -> Option<Expr> {
        cx.defined(definition)
    }

    /// The expression whose value `function` returns when it runs to its end.
    fn result<'t>(&self, _function: Node<'t>) -> Option<Node<'t>> {
        None
    }

    /// What the declared type of the result of `function` does to the value that it returns.
    fn result_type<'t>(&self, _: &Lowering<'_, 't>, _function: Node<'t>) -> Option<Declared> {
        None
    }

    /// True for a call of a library that is known to change no list that it is given.
    fn only_reads<'t>(&self, _: &Lowering<'_, 't>, _: &Call<'t>) -> bool {
        false
    }

    /// The known maker that `callee` is, if any.
    fn maker<'t>(&self, _: &Lowering<'_, 't>, _callee: Node<'t>) -> Option<Maker> {
        None
    }

    /// The paths of the modules or headers that the file loads, in the order of the source.
    fn loads(&self, cx: &Lowering) -> Vec<(String, Span)> {
        let unquoted = |path: &Node| cx.text(*path).trim_matches(['"', '<', '>']).to_owned();
        cx.loads.iter().map(|path| (unquoted(path), path.span())).collect()
    }
}

/// For a language whose variables have declared types, and can be changed through references.
pub(crate) trait Types: Sync {
    fn declared<'t>(&self, cx: &Lowering<'_, 't>, variable: &Variable<'t>) -> Option<Declared>;

    /// What the code around `identifier` does with `variable`.
    fn use_of<'t>(
        &self,
        cx: &Lowering<'_, 't>,
        variable: &Variable<'t>,
        identifier: Node<'t>,
    ) -> Use;

    /// The number of elements of an array, from its declaration or its allocation.
    fn array_length<'t>(&self, _: &Lowering<'_, 't>, _: &Variable<'t>) -> Option<Expr> {
        None
    }

    /// True if the variable has room for any text, or else is checked for it.
    fn can_grow<'t>(&self, program: &Program<'t>, variable: &Variable<'t>) -> bool;

    /// True if an operand that is joined with `operator` means the same anywhere in its list.
    fn is_movable(&self, _code: &str, _operator: &str) -> bool {
        true
    }
}

/// What a use of a variable may do to it.
pub(crate) enum Use {
    Read,
    /// It is passed by reference, as the argument at this position of a call.
    Argument {
        call: Span,
        position: usize,
    },
    /// Anything else, so the variable may change at any time.
    Other,
}

/// For a language whose names are given to a harness, and not printed.
pub(crate) trait Harness: Sync {
    /// A quick test on the text of a file. If it fails, the file doesn't use the harness.
    fn may_be_used(&self, source: &str) -> bool;

    /// Where the file imports the harness.
    fn import(&self, cx: &Lowering) -> Option<Span>;

    /// True if the harness or the format function is known to be stdlib's.
    fn is_stdlib(&self, cx: &Lowering) -> bool;

    /// The uses of the harness that are neither a sink nor an alias.
    fn escapes(&self, cx: &Lowering) -> Vec<Span>;

    /// The member that `node` uses, with or without a dot. `Some("")` is a method that is called,
    /// and whose name is computed.
    fn member_used_by<'t>(&self, cx: &Lowering<'_, 't>, node: Node<'t>) -> Option<&'t str>;

    fn format_writer<'a>(&self, cx: &'a Lowering) -> FormatWriter<'a>;
}

pub(crate) trait Preprocessor: Sync {
    /// `source` with its macros expanded, if it has any that need it.
    fn expand(&self, source: &str) -> Option<Expanded>;

    /// True if the argument at `span` may be a macro that is not seen, and so be any code.
    fn may_be_macro(&self, program: &Program, span: Span) -> bool;

    /// Where the comment at `offset` starts, if it is in the body of the macro `node`.
    fn comment_in(&self, source: &str, node: Node, offset: usize) -> Option<usize>;
}

/// A call of the language's format function, ready to be written into a file.
pub(crate) struct FormatCall {
    pub(crate) edits: Vec<Edit>,
    /// True if the function is known to be there when the call runs, and to print a value as a
    /// concatenation does.
    pub(crate) is_sure: bool,
}

/// Writes a call with these arguments in the place of a span.
pub(crate) type FormatWriter<'a> = Box<dyn Fn(Span, &[String]) -> Option<FormatCall> + 'a>;

/// A front end's grammar and query, loaded.
pub(crate) struct Loaded {
    pub(crate) grammar: Grammar,
    pub(crate) query: Query<Capture>,
    /// By the id of a kind of node.
    is_understood: Vec<bool>,
}

impl Syntax {
    pub(crate) const USUAL: Self = Self {
        concatenation: ("+", Operation::Add),
        quoting: Quoting::new('"', Escapes::Backslash),
        comment_prefix: "#",
        statement_end: "",
        has_transpose: false,
        ignores_case: false,
        overlong_lines: |_| 0,
    };
}

impl Semantics {
    pub(crate) const USUAL: Self = Self {
        shares_lists: false,
        converts_added_elements: false,
        logic_gives_operand: false,
        assigns_to_outer_variables: false,
        is_empty_text_false: false,
        integer_width: Width::Signed64,
        list_separator: None,
        print_float: |_| None,
        power: f64::powf,
    };

    /// How a number prints without a format, if that is known.
    pub(crate) fn print_number(&self, number: Number) -> Option<String> {
        match number {
            Number::Integer(value, _) => Some(value.to_string()),
            Number::Float(_, Precision::Approximate) => None,
            Number::Float(value, _) => (self.print_float)(value),
        }
    }
}

impl Frontend {
    pub(crate) fn loaded(&self) -> &'static Loaded {
        type PerLanguage<T> = [OnceLock<T>; Language::ALL.len()];
        static LANGUAGES: PerLanguage<tree_sitter::Language> = [const { OnceLock::new() }; _];
        static LOADED: PerLanguage<Loaded> = [const { OnceLock::new() }; _];
        let index = self.language as usize;
        LOADED[index].get_or_init(|| {
            let grammar = Grammar::new(LANGUAGES[index].get_or_init(|| self.parser.into()));
            let query = Query::new(&grammar, self.queries).expect("a test loads every query");
            let lists = self.classifications.iter().filter_map(|text| text.split("\n---").next());
            let understood: rustc_hash::FxHashSet<_> = lists.flat_map(kind_names).collect();
            let kinds = grammar.kinds().iter();
            let is_understood =
                kinds.map(|(kind, is_named)| !is_named || understood.contains(kind)).collect();
            Loaded { grammar, query, is_understood }
        })
    }
}

impl Loaded {
    pub(crate) fn understands(&self, node: Node) -> bool {
        self.is_understood[usize::from(node.kind_id())]
    }
}

/// The kinds in a part of a `.kinds` file.
pub(crate) fn kind_names(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.starts_with(';')).flat_map(str::split_whitespace)
}
