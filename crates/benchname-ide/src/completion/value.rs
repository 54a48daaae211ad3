//! Writes a parameter's value as code: a specifier with its argument, or an interpolation.

use benchname_grammar::{Language, Role, Span};
use benchname_lint::vocabulary::PARAMETERS;
use benchname_source::formats::{Dialect, Selector, Token};
use benchname_source::{Edit, NameAtCursor, apply};
use rustc_hash::FxHashMap;

use super::advice::COUNTS;
use super::arguments::{close_line, end_of_string, items};
use super::candidate::{Candidate, Insertion};
use super::variables::{is_in_identifier, undeclared};
use crate::view::View;

/// The argument in a trial edit. No file declares it.
const TRIAL_ARGUMENT: &str = "benchname_trial";

/// What stdlib calls the constant with the base, in the languages other than JavaScript.
const NAME_CONSTANTS: [&str; 2] = ["NAME", "name"];

/// Writes values at one place in one string.
pub(super) struct ValueWriter<'v> {
    view: View<'v>,
    /// The word at the cursor, which is replaced.
    span: Span,
    /// What is written after the value, to part it from a word that follows.
    separator: &'static str,
    form: Form,
    /// Keyed by parameter.
    precedents: FxHashMap<&'v str, Precedent<'v>>,
}

enum Form {
    /// The code goes into the string, between these.
    Interpolation(&'static str, &'static str),
    /// With no gap, the argument is there already or cannot be added.
    Format(Dialect, Option<Gap>),
}

/// Where an argument goes: `span` is replaced by `before`, the argument, and `after`.
#[derive(Clone)]
struct Gap {
    span: Span,
    before: String,
    after: &'static str,
}

/// How the package already writes the value of a parameter.
#[derive(Default)]
struct Precedent<'v> {
    specifier: Option<&'v str>,
    variable: Option<&'v str>,
}

impl<'v> ValueWriter<'v> {
    /// `None` if the string at `span` takes no code, as in a concatenation. `around` is what will
    /// be written before and after the value, as far as that decides its place in the name.
    pub(super) fn new(
        view: View<'v>,
        at_cursor: &NameAtCursor,
        span: Span,
        around: (&str, &'static str),
    ) -> Option<Self> {
        let text = view.document().text();
        let is_special = |it: &str| at_cursor.encode(it).is_some_and(|encoded| encoded != it);
        let quote = ["'", "\"", "`"].into_iter().find(|it| is_special(it))?;
        let line = view.line_before(span.start);
        let prefix = line.rsplit_once(quote).map_or("", |it| it.0.trim_end_matches(quote));
        let language = view.document().language();
        let dialect = match language {
            Language::Python if is_special("%") => Some(Dialect::Python),
            _ if is_special("%") => Some(Dialect::C),
            Language::Python if is_special("{") && !prefix.ends_with(['f', 'F']) => {
                Some(Dialect::Braces)
            }
            _ => None,
        };
        let form = match (dialect, language) {
            (Some(dialect), _) => {
                let end = end_of_string(text, span.end, quote.chars().next()?);
                let string = &text[span.start - line.len() + prefix.len()..end.unwrap_or(span.end)];
                // A plain specifier doesn't mix with ones that number or name their arguments.
                if selectors(dialect, string).any(|it| it != Selector::Next) {
                    return None;
                }
                Form::Format(
                    dialect,
                    end.and_then(|end| find_gap(Trial { view, dialect, span, around }, end)),
                )
            }
            (_, Language::Python) if is_special("{") => Form::Interpolation("{", "}"),
            (_, Language::JavaScript) if is_special("$") => Form::Interpolation("${", "}"),
            (_, Language::Julia) if is_special("$") => Form::Interpolation("$(", ")"),
            _ => return None,
        };
        Some(Self { view, span, separator: around.1, form, precedents: precedents(view) })
    }

    /// How the value of `parameter` appears in the string.
    pub(super) fn label(&self, parameter: &str) -> String {
        self.spell(self.specifier(parameter), &self.variable(parameter))
    }

    fn spell(&self, specifier: &str, variable: &str) -> String {
        match self.form {
            Form::Interpolation(open, close) => format!("{open}{variable}{close}"),
            Form::Format(Dialect::Braces, _) => "{}".to_owned(),
            Form::Format(..) => specifier.to_owned(),
        }
    }

    /// Writes `prefix` and then the value of `parameter`.
    pub(super) fn insertion(&self, prefix: &str, parameter: &str) -> Insertion {
        self.write(prefix, self.specifier(parameter), &self.variable(parameter))
    }

    /// Writes `prefix` and then the constant that holds the file's base, if the file has one.
    pub(super) fn base(&self, prefix: &str) -> Option<Candidate> {
        let (view, text) = (self.view, self.view.document().text());
        let exists = |variable: &&str| {
            let insertion = self.write(prefix, "%s", variable);
            let mut edits = vec![Edit::new(insertion.span, insertion.text)];
            edits.extend(insertion.other_edits);
            let read = |edits: &[Edit]| undeclared(view, edits, self.span.start);
            let closed = || read(&[&edits[..], &[close_line(text, self.span.start)?]].concat());
            let missing = read(&edits).or_else(closed);
            text.contains(variable)
                && missing.is_some_and(|missing| missing.iter().all(|other| other != variable))
        };
        let variable = NAME_CONSTANTS.into_iter().find(exists)?;
        Some(Candidate {
            label: format!("{prefix}{}", self.spell("%s", variable)),
            role: Some(Role::Base),
            detail: format!("the value of {variable}"),
            advice: None,
            insertion: Insertion { placeholder: None, ..self.write(prefix, "%s", variable) },
        })
    }

    fn write(&self, prefix: &str, specifier: &str, variable: &str) -> Insertion {
        let source = self.view.document().text();
        let text = format!("{prefix}{}{}", self.spell(specifier, variable), self.separator);
        let mut insertion = Insertion::plain(self.span, text);
        let select = |start| Some(Span::new(0, variable.len()).shifted(start));
        match &self.form {
            Form::Interpolation(open, _) => {
                insertion.placeholder = select(prefix.len() + open.len())
            }
            Form::Format(_, None) => {}
            // The edit at the cursor, which alone can place the cursor, must stay on one line.
            Form::Format(_, Some(gap))
                if source[self.span.end..gap.span.end].contains(['\r', '\n']) =>
            {
                insertion.other_edits.push(gap.edit(variable));
            }
            Form::Format(_, Some(gap)) => {
                insertion.final_cursor = Some(insertion.text.len());
                insertion.text += &source[self.span.end..gap.span.start];
                insertion.placeholder = select(insertion.text.len() + gap.before.len());
                insertion.text += &gap.edit(variable).text;
                insertion.span.end = gap.span.end;
            }
        }
        insertion
    }

    fn specifier(&self, parameter: &str) -> &str {
        let is_c = matches!(self.view.document().language(), Language::C | Language::Cpp);
        let is_known = PARAMETERS.iter().any(|it| it.0 == parameter);
        // Elsewhere `%s` prints any value. In C it doesn't, and most parameters are integers.
        let is_integer = COUNTS.contains(&parameter) || (is_c && !is_known);
        let precedent = self.precedents.get(parameter).and_then(|it| it.specifier);
        precedent.unwrap_or(if is_integer { "%d" } else { "%s" })
    }

    fn variable(&self, parameter: &str) -> String {
        let precedent = self.precedents.get(parameter).and_then(|it| it.variable);
        let word = precedent.unwrap_or(parameter).replace(|c| !is_in_identifier(c), "");
        if word.starts_with(|c: char| !c.is_ascii_digit()) { word } else { "value".to_owned() }
    }
}

impl Gap {
    fn edit(&self, argument: &str) -> Edit {
        Edit::new(self.span, format!("{}{argument}{}", self.before, self.after))
    }
}

/// `code`, if it is a specifier such as `%d` or `%.2f`.
pub(super) fn plain_specifier(code: &str) -> Option<&str> {
    let rest = code.strip_prefix('%').filter(|rest| !rest.is_empty())?;
    rest.chars().all(|c| c.is_ascii_alphanumeric() || c == '.').then_some(code)
}

fn selectors(dialect: Dialect, format: &str) -> impl Iterator<Item = Selector> {
    dialect.read(format).into_iter().filter_map(|token| match token {
        Token::Specifier(specifier) => Some(specifier.argument),
        _ => None,
    })
}

/// Specifiers from the package's files in this language, and variables from this file.
fn precedents(view: View<'_>) -> FxHashMap<&str, Precedent<'_>> {
    let mut precedents: FxHashMap<_, Precedent> = FxHashMap::default();
    let siblings =
        view.siblings().filter(|it| it.document().language() == view.document().language());
    for file in [view].into_iter().chain(siblings) {
        let text = file.document().text();
        for name in file.names() {
            for pair in name.parsed.pairs() {
                let Some(value) = pair.value else { continue };
                let Some(operand) = name.operand(value) else { continue };
                let precedent = precedents.entry(&name.parsed.text()[pair.word]).or_default();
                let specifier = plain_specifier(&text[name.locate(value)]);
                let is_variable = file.index == view.index
                    && text[operand].chars().all(is_in_identifier)
                    && !text[operand].starts_with(|c: char| c.is_ascii_digit());
                precedent.specifier = precedent.specifier.or(specifier);
                precedent.variable = precedent.variable.or(is_variable.then(|| &text[operand]));
            }
        }
    }
    precedents
}

/// A specifier that is tried out in the place of `span`.
#[derive(Clone, Copy)]
struct Trial<'t> {
    view: View<'t>,
    dialect: Dialect,
    span: Span,
    /// The text before and after the specifier.
    around: (&'t str, &'t str),
}

/// Where to add the argument for a new specifier, in a string that ends at `end`. Each answer is
/// checked by reading the edited source.
fn find_gap(trial: Trial, end: usize) -> Option<Gap> {
    let Trial { view, dialect, span, .. } = trial;
    let (text, language) = (view.document().text(), view.document().language());
    let after_string = text[end..].trim_start();
    let mut end_of_format = end;
    let mut gaps = Vec::new();
    let gap =
        |at, before: &str, after| Gap { span: Span::at(at), before: before.to_owned(), after };
    let items_from = |from| {
        let closed = || Some(apply(text, [&close_line(text, from)?]));
        items(text, from, language).or_else(|| items(&closed()?, from, language))
    };
    let operands =
        after_string.strip_prefix(if dialect == Dialect::Braces { ".format" } else { "%" });
    let mut arguments = match operands.map(str::trim_start) {
        Some(list) if list.starts_with('(') => {
            let arguments = items_from(text.len() - list.len() + 1)?;
            gaps.push(gap(arguments[0].start, "", if arguments[0].is_empty() { "" } else { ", " }));
            arguments
        }
        // Python's `'…' % a` needs a tuple for a second value.
        Some(operand) => {
            let start = text.len() - operand.len();
            let length =
                operand.find(|c| !is_in_identifier(c) && c != '.').unwrap_or(operand.len());
            let code = &operand[..length];
            let gap = Gap {
                span: Span::new(0, length).shifted(start),
                before: format!("({code}, "),
                after: ")",
            };
            let is_whole = !operand[length..].starts_with(['(', '[']) && length > 0;
            return Some(gap).filter(|gap| is_whole && fits(trial, gap));
        }
        None if dialect == Dialect::C => {
            let mut arguments = items_from(end)?;
            end_of_format = arguments.remove(0).end;
            gaps.push(gap(end_of_format, ", ", ""));
            arguments
        }
        None => return None,
    };
    arguments.retain(|it| !it.is_empty());
    gaps.extend(arguments.iter().map(|it| gap(it.end, ", ", "")));

    if let Some(taken) = bound_argument(trial, None) {
        let index = arguments.iter().position(|it| it.covers(taken))?;
        let later_specifiers = selectors(dialect, &text[span.end..end_of_format]).count();
        let is_there_already = arguments.len() - index > later_specifiers;
        return (!is_there_already).then(|| gaps.swap_remove(index));
    }
    // In a call that has only its string so far, the base comes first.
    let last = gaps.pop()?;
    let base = if language == Language::JavaScript { "pkg" } else { "NAME" };
    let lacks_base = arguments.is_empty() && (base == "pkg" || text.contains(base));
    let with_base =
        lacks_base.then(|| Gap { before: format!("{}{base}, ", last.before), ..last.clone() });
    [last].into_iter().chain(with_base).find(|gap| fits(trial, gap))
}

/// Whether the specifier would take an argument in `gap`.
fn fits(trial: Trial, gap: &Gap) -> bool {
    bound_argument(trial, Some(gap)).is_some_and(|it| {
        it == Span::new(0, TRIAL_ARGUMENT.len()).shifted(gap.span.start + gap.before.len())
    })
}

/// The argument that a specifier at `span` would take, if `gap` were filled too. Its span does not
/// count the change in length at `span`.
fn bound_argument(trial: Trial, gap: Option<&Gap>) -> Option<Span> {
    let Trial { view, dialect, span, around: (before, after) } = trial;
    let specifier = if dialect == Dialect::Braces { "{}" } else { "%s" };
    let specifier = Edit::new(span, format!("{before}{specifier}{after}"));
    let argument = gap.map(|it| it.edit(TRIAL_ARGUMENT));
    let text = view.document().text();
    let read = |closers: Option<&Edit>| {
        let edited = apply(text, [&specifier].into_iter().chain(&argument).chain(closers));
        let document = view.document().update(&edited).ok()?;
        document.facts().names.iter().find_map(|name| {
            let at = name.offset_at(span.start + before.len())?;
            let part = name.parsed.parts().iter().find(|it| it.span.contains(at))?;
            name.operand(part.span)
        })
    };
    // In an editor that doesn't close brackets, the calls around the string are still open.
    let operand = read(None).or_else(|| read(Some(&close_line(text, span.start)?)))?;
    let unshifted = |offset: usize| (offset + span.len()).checked_sub(specifier.text.len());
    Some(Span::new(unshifted(operand.start)?, unshifted(operand.end)?))
}
