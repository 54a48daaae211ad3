//! Writes a parameter's value as code: a specifier with its argument, or an interpolation.

use std::sync::Arc;

use benchname_grammar::vocabulary::PARAMETERS;
use benchname_grammar::{Language, Role, Span};
use benchname_source::formats::{Dialect, Selector};
use benchname_source::{Edit, FlawKind, FormatFlaw, NameAtCursor, Template};
use rustc_hash::{FxHashMap, FxHashSet};

use super::advice::COUNTS;
use super::arguments::{close_line, end_of_string};
use super::gap::{Gap, Trial, find_gap, selectors};
use super::suggestion::{SuggestedEdit, Suggestion};
use super::variables::{is_in_identifier, undeclared};
use crate::view::View;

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
    /// The parameters whose argument would be an integer at this place.
    integers: FxHashSet<String>,
}

enum Form {
    /// The code goes into the string, between these.
    Interpolation(&'static str, &'static str),
    /// With no gap, the argument is there already or cannot be added.
    Format(Dialect, Option<Gap>),
}

/// How the package already writes the value of a parameter.
#[derive(Clone, Copy, Default)]
struct Precedent<'v> {
    specifier: Option<&'v str>,
    variable: Option<&'v str>,
    /// Whether each name of the package that has known values for it has only integers.
    is_integer: Option<bool>,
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
                let start = span.start - line.len() + prefix.len();
                let string = Span::new(start, end.unwrap_or(span.end));
                // A plain specifier doesn't mix with ones that number or name their arguments.
                if selectors(dialect, &text[string]).any(|it| it != Selector::Next) {
                    return None;
                }
                let trial = Trial { view, dialect, span, around };
                Form::Format(dialect, if end.is_some() { find_gap(trial, string) } else { None })
            }
            (_, Language::Python) if is_special("{") => Form::Interpolation("{", "}"),
            (_, Language::JavaScript) if is_special("$") => Form::Interpolation("${", "}"),
            (_, Language::Julia) if is_special("$") => Form::Interpolation("$(", ")"),
            _ => return None,
        };
        let (precedents, integers) = (precedents(view), FxHashSet::default());
        Some(Self { view, span, separator: around.1, form, precedents, integers })
    }

    /// Finds out which of `parameters` would get an integer, if written at the cursor.
    pub(super) fn for_parameters(mut self, parameters: &[&str]) -> Self {
        if let Form::Format(_, None) = self.form {
            // Each would take the argument that is there already.
            if self.takes_integers(&["p0".to_owned()], "p0=%s", "") == [true] {
                self.integers.extend(parameters.iter().map(|&parameter| parameter.to_owned()));
            }
            return self;
        }
        // All are tried in one edit, as `p0=%s,p1=%s`.
        let words = self.view.document().text().split(|c| !is_in_identifier(c));
        let words: FxHashSet<_> = words.collect();
        let tried = parameters.iter().map(|&parameter| (parameter, self.variable(parameter)));
        let (parameters, variables): (Vec<_>, Vec<_>) =
            tried.filter(|(_, variable)| words.contains(variable.as_str())).unzip();
        let keys: Vec<_> = (0..parameters.len()).map(|index| format!("p{index}")).collect();
        let format: Vec<_> = keys.iter().map(|key| format!("{key}=%s")).collect();
        let answers = self.takes_integers(&keys, &format.join(","), &variables.join(", "));
        for (parameter, is_integer) in parameters.into_iter().zip(answers) {
            if is_integer {
                self.integers.insert(parameter.to_owned());
            }
        }
        self
    }

    /// Like [`Self::for_parameters`], for a cursor that follows `parameter=`.
    pub(super) fn for_value_of(mut self, parameter: &str) -> Self {
        if self.takes_integers(&[parameter.to_owned()], "%s", &self.variable(parameter)) == [true] {
            self.integers.insert(parameter.to_owned());
        }
        self
    }

    /// For each of `keys`, whether its value is an integer once `format` and `arguments` are
    /// written. Empty if that can't be told.
    fn takes_integers(&self, keys: &[String], format: &str, arguments: &str) -> Vec<bool> {
        if keys.is_empty() || !matches!(self.form, Form::Format(Dialect::C | Dialect::Python, _)) {
            return Vec::new();
        }
        let [Some((as_text, source)), Some((as_number, _))] = [format, &format.replace("%s", "%d")]
            .map(|format| self.name_after(self.write("", format, arguments)))
        else {
            return Vec::new();
        };
        let is_integer = |key: &String| {
            let mut pairs = as_text.parsed.pairs();
            let pair = pairs.find(|pair| as_text.parsed.text()[pair.word] == **key)?;
            let variable = source.get(as_text.operand(pair.value?)?.range())?;
            // In C, `%s` is wrong for an integer even if its value is not known.
            let prints_digits =
                has_integer_values(&as_text, key) || has_wrong_type(&as_text, variable);
            Some(prints_digits && !has_wrong_type(&as_number, variable))
        };
        keys.iter().map(|key| is_integer(key) == Some(true)).collect()
    }

    /// The name at the cursor once `insertion` is made, and the text of the file then.
    fn name_after(&self, insertion: SuggestedEdit) -> Option<(Template, Arc<str>)> {
        let mut edits = insertion.edits();
        let read = |edits: &[Edit]| {
            let document = self.view.edited(edits)?.document;
            let mut names = document.facts().names.iter();
            let name = names.find(|name| name.offset_at(self.span.start).is_some())?;
            Some((name.clone(), document.shared_text()))
        };
        // In an editor that doesn't close brackets, the calls around the string are still open.
        let as_written = read(&edits);
        if as_written.as_ref().is_some_and(|(name, _)| !name.expansions.is_empty()) {
            return as_written;
        }
        edits.push(close_line(self.view.document().text(), self.span.start)?);
        read(&edits)
    }

    /// Writes the value of `parameter`, whose name and `=` are before the cursor.
    pub(super) fn value(&self, parameter: &str) -> Suggestion {
        Suggestion {
            label: self.spell(self.specifier(parameter), &self.variable(parameter)),
            role: Some(Role::Value),
            detail: "the value of a variable".to_owned(),
            advice: None,
            insertion: self.insertion("", parameter),
        }
    }

    fn spell(&self, specifier: &str, variable: &str) -> String {
        match self.form {
            Form::Interpolation(open, close) => format!("{open}{variable}{close}"),
            Form::Format(Dialect::Braces, _) => "{}".to_owned(),
            Form::Format(..) => specifier.to_owned(),
        }
    }

    /// Writes `prefix` and then the value of `parameter`.
    pub(super) fn insertion(&self, prefix: &str, parameter: &str) -> SuggestedEdit {
        self.write(prefix, self.specifier(parameter), &self.variable(parameter))
    }

    /// Writes `prefix` and then the constant that holds the file's base, if the file has one.
    pub(super) fn base(&self, prefix: &str) -> Option<Suggestion> {
        let (view, text) = (self.view, self.view.document().text());
        let exists = |variable: &&str| {
            let edits = self.write(prefix, "%s", variable).edits();
            let read = |edits: &[Edit]| undeclared(view, edits, self.span.start);
            let closed = || read(&[&edits[..], &[close_line(text, self.span.start)?]].concat());
            let missing = read(&edits).or_else(closed);
            text.contains(variable)
                && missing.is_some_and(|missing| missing.iter().all(|other| other != variable))
        };
        let variable = NAME_CONSTANTS.into_iter().find(exists)?;
        Some(Suggestion {
            label: format!("{prefix}{}", self.spell("%s", variable)),
            role: Some(Role::Base),
            detail: format!("the value of {variable}"),
            advice: None,
            insertion: SuggestedEdit { placeholder: None, ..self.write(prefix, "%s", variable) },
        })
    }

    fn write(&self, prefix: &str, specifier: &str, variable: &str) -> SuggestedEdit {
        let source = self.view.document().text();
        let text = format!("{prefix}{}{}", self.spell(specifier, variable), self.separator);
        let mut insertion = SuggestedEdit::plain(self.span, text);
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
        let precedent = self.precedents.get(parameter).copied().unwrap_or_default();
        if self.integers.contains(parameter) {
            return precedent.specifier.filter(|&specifier| specifier != "%s").unwrap_or("%d");
        }
        let is_c = matches!(self.view.document().language(), Language::C | Language::Cpp);
        let is_known = PARAMETERS.iter().any(|it| it.0 == parameter);
        // Elsewhere `%s` prints any value. In C it doesn't, and most parameters are integers.
        let is_integer = COUNTS.contains(&parameter)
            || precedent.is_integer == Some(true)
            || (is_c && !is_known);
        precedent.specifier.unwrap_or(if is_integer { "%d" } else { "%s" })
    }

    fn variable(&self, parameter: &str) -> String {
        let precedent = self.precedents.get(parameter).and_then(|it| it.variable);
        let word = precedent.unwrap_or(parameter).replace(|c| !is_in_identifier(c), "");
        if word.starts_with(|c: char| !c.is_ascii_digit()) { word } else { "value".to_owned() }
    }
}

/// `code`, if it is a specifier such as `%d` or `%.2f`.
pub(super) fn plain_specifier(code: &str) -> Option<&str> {
    let rest = code.strip_prefix('%').filter(|rest| !rest.is_empty())?;
    rest.chars().all(|c| c.is_ascii_alphanumeric() || c == '.').then_some(code)
}

/// Values from the whole package, specifiers from its files in this language, and variables from
/// this file.
fn precedents(view: View<'_>) -> FxHashMap<&str, Precedent<'_>> {
    let mut precedents: FxHashMap<_, Precedent> = FxHashMap::default();
    for file in [view].into_iter().chain(view.siblings()) {
        let text = file.document().text();
        for name in file.names() {
            for pair in name.parsed.pairs() {
                let Some(value) = pair.value.filter(|value| !value.is_empty()) else { continue };
                let parameter = &name.parsed.text()[pair.word];
                let precedent = precedents.entry(parameter).or_default();
                if precedent.is_integer != Some(false) && !name.values_of(parameter).is_empty() {
                    precedent.is_integer = Some(has_integer_values(name, parameter));
                }
                let Some(operand) = name.operand(value) else { continue };
                if file.document().language() == view.document().language() {
                    let specifier = plain_specifier(&text[name.locate(value)]);
                    precedent.specifier = precedent.specifier.or(specifier);
                }
                if file.index == view.index && is_variable(&text[operand]) {
                    precedent.variable.get_or_insert(&text[operand]);
                }
            }
        }
    }
    precedents
}

fn is_variable(code: &str) -> bool {
    code.chars().all(is_in_identifier) && !code.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether the parameter's values are known in `name`, and all of them are integers.
pub(super) fn has_integer_values(name: &Template, parameter: &str) -> bool {
    let values = name.values_of(parameter);
    !values.is_empty() && values.iter().all(|value| value.parse::<i64>().is_ok())
}

/// Whether `name` gives `variable` to a specifier for another type.
fn has_wrong_type(name: &Template, variable: &str) -> bool {
    name.flaws.iter().any(|flaw| match &flaw.kind {
        FlawKind::Format(FormatFlaw::WrongType { argument, .. }) => argument == variable,
        _ => false,
    })
}
