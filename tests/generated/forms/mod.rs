//! The ways to spell a name in each language, and the program around them.

mod c;
mod fortran;
mod javascript;
mod julia;
mod python;
mod r;

use benchname_grammar::Language;

use crate::faults::Case;
use crate::model::{Piece, pieces};

pub struct Dialect {
    pub language: Language,
    pub extension: &'static str,
    /// A program with `FUNCTIONS` and `CALLS` to fill in.
    frame: &'static str,
    /// A function with a name and a body.
    pub function: fn(&str, &str) -> String,
    /// The call of `FUNCTION`, and the line of TAP that follows a name.
    call: &'static str,
    pub forms: &'static [Form],
}

pub struct Form {
    pub name: &'static str,
    /// Whether a fix that moves arguments may be withheld, or be unsafe.
    pub is_rigid: bool,
    pub spell: fn(&Line) -> String,
}

/// A fault in the code around a name. A form that can't have it takes no notice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    None,
    Prefix(&'static str),
    NoNewline,
    SurplusArgument,
    ShortConstant,
}

/// What a statement is to print.
#[derive(Clone)]
pub struct Line {
    text: String,
    slip: Slip,
    language: Language,
}

pub fn dialect(language: Language) -> &'static Dialect {
    match language {
        Language::C => &c::C,
        Language::Cpp => &c::CPP,
        Language::Fortran => &fortran::FORTRAN,
        Language::JavaScript => &javascript::JAVASCRIPT,
        Language::Julia => &julia::JULIA,
        Language::Python => &python::PYTHON,
        Language::R => &r::R,
    }
}

const fn form(name: &'static str, spell: fn(&Line) -> String) -> Form {
    Form { name, is_rigid: false, spell }
}

const fn rigid(name: &'static str, spell: fn(&Line) -> String) -> Form {
    Form { name, is_rigid: true, spell }
}

impl Dialect {
    pub fn program(&self, cases: &[Case]) -> String {
        let functions: String = cases.iter().map(|case| case.code.as_str()).collect();
        let calls: String =
            cases.iter().map(|it| self.call.replace("FUNCTION", &it.function)).collect();
        self.frame.replace("CALLS\n", &calls).replace("FUNCTIONS\n", &functions)
    }
}

impl Line {
    pub fn new(dialect: &Dialect, name: &str, slip: Slip) -> Self {
        let (prefix, base) = match (dialect.language, slip) {
            (Language::JavaScript, Slip::Prefix(prefix)) => (prefix, "{pkg}"),
            (Language::JavaScript, _) => ("", "{pkg}"),
            (_, Slip::Prefix(prefix)) => (prefix, "{name}"),
            _ => ("# ", "{name}"),
        };
        let text = prefix.to_owned() + &name.replace("{name}", base);
        Self { text, slip, language: dialect.language }
    }

    /// With the newline that the statement does not add itself.
    fn ended(&self) -> Self {
        let end = if self.slip == Slip::NoNewline { "" } else { "\n" };
        Self { text: self.text.clone() + end, ..self.clone() }
    }

    /// Up to the end of the base, and the rest.
    fn halves(&self) -> (Self, Self) {
        let (head, tail) = self.text.split_at(self.text.find('}').map_or(0, |at| at + 1));
        let half = |text: &str| Self { text: text.to_owned(), slip: Slip::None, ..self.clone() };
        (half(head), half(tail))
    }

    /// `text` as it is written between two of `quote`.
    fn escaped(&self, text: &str, quote: char) -> String {
        let escape = |c: char| match (self.language, c) {
            (Language::Fortran, _) if c == quote => format!("{c}{c}"),
            (Language::Fortran, _) => c.to_string(),
            (Language::Julia, '$') | (_, '\\') => format!("\\{c}"),
            (_, '\n') => "\\n".to_owned(),
            _ if c == quote => format!("\\{c}"),
            _ => c.to_string(),
        };
        text.chars().map(escape).collect()
    }

    /// Literals and variables. In `number`, `?` stands for a variable that is a number.
    fn operands(&self, quote: char, number: &str) -> Vec<String> {
        let operand = |piece| match piece {
            Piece::Text(text) => format!("{quote}{}{quote}", self.escaped(text, quote)),
            Piece::Word(variable) => variable.to_owned(),
            Piece::Number(variable) => number.replace('?', variable),
        };
        let operands: Vec<_> = pieces(&self.text).into_iter().map(operand).collect();
        if operands.is_empty() { vec![format!("{quote}{quote}")] } else { operands }
    }

    /// One literal, with a pattern for each word and number. In those, `?` stands for the
    /// variable and `#` for its position from 1. A `%` in a pattern makes it a format string.
    fn literal(&self, quote: char, [word, number]: [&str; 2]) -> String {
        let mut position = 0;
        let mut place = |pattern: &str, variable| {
            position += 1;
            pattern.replace('#', &position.to_string()).replace('?', variable)
        };
        let spelled = pieces(&self.text).into_iter().map(|piece| match piece {
            Piece::Text(text) if word.contains('%') => self.escaped(text, quote).replace('%', "%%"),
            Piece::Text(text) => self.escaped(text, quote),
            Piece::Word(variable) => place(word, variable),
            Piece::Number(variable) => place(number, variable),
        });
        format!("{quote}{}{quote}", spelled.collect::<String>())
    }

    fn arguments(&self) -> Vec<String> {
        let variables = pieces(&self.text).into_iter().filter_map(|piece| match piece {
            Piece::Text(_) => None,
            Piece::Word(variable) | Piece::Number(variable) => Some(variable),
        });
        let surplus = (self.slip == Slip::SurplusArgument).then_some("dtype");
        variables.chain(surplus).map(String::from).collect()
    }

    /// A format string and its arguments.
    fn formatted(&self, quote: char, patterns: [&str; 2]) -> Vec<String> {
        [vec![self.literal(quote, patterns)], self.arguments()].concat()
    }

    fn printf(&self, quote: char) -> String {
        self.formatted(quote, ["%s", "%d"]).join(", ")
    }
}
