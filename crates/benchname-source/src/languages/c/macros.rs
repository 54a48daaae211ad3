//! Expands the macros that a file defines, and those of stdlib's harness.
//!
//! A macro that is just a string or a number is left in place, and counts as a constant. A macro
//! that is defined under a condition is unknown outside that branch.

use std::borrow::Cow;
use std::rc::Rc;

use benchname_grammar::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{TokenKind, looks_like_macro, rest_of_line, tokens};
use crate::limits;
use crate::syntax::source_map::Expanded;

const HARNESS: &str = include_str!("harness.h");

#[derive(Clone)]
struct MacroToken<'s> {
    kind: TokenKind,
    text: Cow<'s, str>,
    /// The source that has the same text.
    written: Option<Span>,
    /// True if no space separates it from the previous token, even after expansion.
    is_attached: bool,
}

struct Macro<'s> {
    /// The last may be `...`.
    parameters: Option<Vec<&'s str>>,
    body: Vec<MacroToken<'s>>,
    /// How many conditions its definition lies in.
    depth: usize,
}

struct Expander<'s> {
    macros: FxHashMap<&'s str, Rc<Macro<'s>>>,
    /// The macros that are being expanded.
    active: Vec<String>,
    /// How many more tokens the budget allows.
    room: usize,
}

/// `source` with its macros expanded. `None` if it uses none, or they grow past a limit.
pub(super) fn expand(source: &str) -> Option<Expanded> {
    let uses_harness = source.contains("STDLIB_BENCH");
    let mut expander =
        Expander { macros: FxHashMap::default(), active: Vec::new(), room: limits::MACRO_TOKENS };
    let mut definitions = memchr::memmem::find_iter(source.as_bytes(), "define");
    if uses_harness {
        expander.file(HARNESS, false);
    } else if definitions.all(|at| {
        definition(source, at + "define".len(), true)
            .is_none_or(|(_, definition)| definition.is_constant())
    }) {
        return None;
    }
    expander.file(source, true)
}

/// The C++ grammar can't parse a string followed by a macro, as in `"c::" NAME`. This inserts an
/// empty literal before each such macro.
pub(super) fn padded_for_cpp(source: &str, expanded: Option<Expanded>) -> Option<Expanded> {
    let text = expanded.as_ref().map_or(source, |expanded| &expanded.text);
    let (mut offsets, mut last, mut is_directive) = (Vec::new(), None::<Span>, false);
    let mut defined = FxHashSet::default();
    for (kind, span) in tokens(text, 0).filter(|&(kind, _)| kind != TokenKind::Space) {
        let (word, before) = (&text[span], last.map_or("", |previous| &text[previous]));
        if kind == TokenKind::LineEnd {
            last = last.filter(|_| !std::mem::take(&mut is_directive));
            continue;
        }
        is_directive |= word == "#";
        if is_directive {
            defined.extend((before == "define").then_some(word));
        } else if before.ends_with('"') && before != "\"C\"" && kind == TokenKind::Word {
            let is_macro =
                looks_like_macro(word) || word.starts_with("PRI") || defined.contains(word);
            offsets.extend(last.filter(|_| is_macro).map(|previous| previous.end));
        }
        last = Some(span);
    }
    if offsets.is_empty() {
        return expanded;
    }
    Some(
        expanded.unwrap_or_else(|| Expanded::unchanged(source)).with_insertions(&offsets, " \"\" "),
    )
}

/// The name and the macro of the `#define` whose name starts at or after `start`.
fn definition(text: &str, start: usize, is_source: bool) -> Option<(&str, Macro<'_>)> {
    let name = rest_of_line(text, start).next().filter(|&(kind, _)| kind == TokenKind::Word)?.1;
    let mut body_start = name.end;
    let mut parameters = None;
    if text[name.end..].starts_with('(') {
        let close = rest_of_line(text, name.end).find(|&(_, token)| &text[token] == ")")?.1;
        let inside = rest_of_line(text, name.end + 1).take_while(|&(_, token)| token != close);
        parameters = Some(
            inside.map(|(_, token)| &text[token]).filter(|&parameter| parameter != ",").collect(),
        );
        body_start = close.end;
    }
    let line = tokens(text, body_start).take_while(|&(kind, _)| kind != TokenKind::LineEnd);
    let body = trimmed(line.map(|lexed| token(text, lexed, is_source)).collect());
    Some((&text[name], Macro { parameters, body, depth: 0 }))
}

fn token(text: &str, (kind, span): (TokenKind, Span), is_source: bool) -> MacroToken<'_> {
    // Inside an expansion, a comment or a line end is a blank.
    let is_blank = matches!(kind, TokenKind::Space | TokenKind::LineEnd)
        && !text[span].bytes().all(|byte| b" \t".contains(&byte));
    if is_blank {
        return made(TokenKind::Space, " ");
    }
    MacroToken {
        kind,
        text: text[span].into(),
        written: is_source.then_some(span),
        is_attached: false,
    }
}

fn made<'s>(kind: TokenKind, text: impl Into<Cow<'s, str>>) -> MacroToken<'s> {
    MacroToken { kind, text: text.into(), written: None, is_attached: false }
}

fn trimmed(mut tokens: Vec<MacroToken>) -> Vec<MacroToken> {
    tokens.truncate(
        tokens.iter().rposition(|token| token.kind != TokenKind::Space).map_or(0, |at| at + 1),
    );
    tokens.drain(..tokens.iter().take_while(|token| token.kind == TokenKind::Space).count());
    tokens
}

impl Macro<'_> {
    fn words(&self) -> impl Iterator<Item = &MacroToken<'_>> {
        self.body.iter().filter(|token| token.kind != TokenKind::Space)
    }

    /// True if it is one number, or a sequence of strings and other macros.
    fn is_constant(&self) -> bool {
        let words: Vec<_> = self.words().collect();
        let is_part = |token: &&MacroToken| {
            token.kind == TokenKind::Literal
                || (token.kind == TokenKind::Word
                    && (looks_like_macro(&token.text) || token.text.starts_with("PRI")))
        };
        let is_number = matches!(*words, [only] if only.kind == TokenKind::Number);
        self.parameters.is_none() && !words.is_empty() && (is_number || words.iter().all(is_part))
    }
}

impl<'s> Expander<'s> {
    /// Reads the directives of `text`, and expands the code between them.
    fn file(&mut self, text: &'s str, is_source: bool) -> Option<Expanded> {
        let mut expanded = Expanded::default();
        let (mut copied, mut at, mut depth, mut starts_line) = (0, 0, 0_usize, true);
        let mut has_expanded = false;
        let mut conditional = Vec::new();
        while let Some((kind, span)) = tokens(text, at).next() {
            at = span.end;
            let mut replacement = None;
            if starts_line && &text[span] == "#" {
                let mut words = rest_of_line(text, span.end).map(|(_, span)| span);
                let directive = words.next().unwrap_or(span);
                at = tokens(text, span.end)
                    .find(|&(kind, _)| kind == TokenKind::LineEnd)
                    .map_or(text.len(), |(_, span)| span.start);
                match &text[directive] {
                    "define" => {
                        let (name, defined) = definition(text, directive.end, is_source)?;
                        // The definition is blanked out, or its body would count as a use of the
                        // variables that it names.
                        replacement = (depth == 0 && !defined.is_constant()).then(Vec::new);
                        conditional.extend((depth > 0).then_some(name));
                        self.macros.insert(name, Rc::new(Macro { depth, ..defined }));
                    }
                    "undef" => drop(self.macros.remove(&text[words.next()?])),
                    "if" | "ifdef" | "ifndef" => depth += 1,
                    ending @ ("elif" | "else" | "endif") => {
                        while let Some(name) = conditional.pop_if(|name| {
                            self.macros.get(name).is_none_or(|definition| definition.depth >= depth)
                        }) {
                            self.macros.remove(name);
                        }
                        depth = depth.saturating_sub(usize::from(ending == "endif"));
                    }
                    _ => {}
                }
            } else if kind == TokenKind::Word && self.needs_expansion(&text[span], 0) {
                let mut rest = tokens(text, span.end)
                    .inspect(|&(_, span)| at = span.end)
                    .map(|lexed| token(text, lexed, is_source));
                replacement = self.invoke(&text[span], &mut rest)?;
                drop(rest);
                has_expanded |= replacement.is_some();
                at = if replacement.is_some() { at } else { span.end };
            }
            if let Some(replacement) = replacement {
                let before = Span::new(copied, span.start);
                expanded.push(&text[before], Some(before), None);
                write(&mut expanded, &replacement, Span::new(span.start, at));
                copied = at;
            }
            starts_line = kind == TokenKind::LineEnd || (starts_line && kind == TokenKind::Space);
        }
        expanded.push(&text[copied..], Some(Span::new(copied, text.len())), None);
        has_expanded.then_some(expanded)
    }

    fn may_be_macro(&self, token: &MacroToken) -> bool {
        token.kind == TokenKind::Word
            && (self.macros.contains_key(&*token.text) || looks_like_macro(&token.text))
    }

    /// Whether `name` is a macro that is more than a constant.
    fn needs_expansion(&mut self, name: &str, depth: usize) -> bool {
        let Some(definition) = self.macros.get(name).cloned() else { return false };
        self.room = self.room.saturating_sub(1);
        let goes_on = depth < limits::DEPTH && self.room > 0;
        !self.active.iter().any(|active| active == name)
            && (!definition.is_constant()
                || (goes_on
                    && definition.words().any(|word| self.needs_expansion(&word.text, depth + 1))))
    }

    /// The expansion of the macro `name`, whose arguments are the start of `rest`. `Some(None)` if
    /// those don't fit, and `None` past a limit.
    fn invoke(
        &mut self,
        name: &str,
        rest: &mut dyn Iterator<Item = MacroToken<'s>>,
    ) -> Option<Option<Vec<MacroToken<'s>>>> {
        let definition = Rc::clone(self.macros.get(name)?);
        let parameters = definition.parameters.as_deref().unwrap_or_default();
        let arguments = if definition.parameters.is_some() {
            self.arguments(parameters, rest)
        } else {
            Some(Vec::new())
        };
        let Some(arguments) = arguments else { return (self.room > 0).then_some(None) };
        let argument = |token: &MacroToken| {
            let name = if token.text == "__VA_ARGS__" { "..." } else { &token.text };
            parameters
                .iter()
                .position(|parameter| *parameter == name)
                .filter(|_| token.kind == TokenKind::Word)
                .map(|at| &arguments[at])
        };
        let mut result: Vec<MacroToken> = Vec::new();
        for (index, token) in definition.body.iter().enumerate() {
            let is_word = |token: &&MacroToken| token.kind != TokenKind::Space;
            let before =
                definition.body[..index].iter().rfind(is_word).map_or("", |token| &token.text);
            let after =
                definition.body[index + 1..].iter().find(is_word).map_or("", |token| &token.text);
            let mut next = match argument(token) {
                _ if definition.parameters.is_some() && token.text == "#" => continue,
                _ if token.text == "##"
                    || (token.kind == TokenKind::Space && (before == "##" || after == "##")) =>
                {
                    continue;
                }
                // In an argument, string macros stay unexpanded, and macros from headers are
                // unknown.
                Some(given)
                    if before == "#" && given.iter().any(|word| self.may_be_macro(word)) =>
                {
                    vec![made(TokenKind::Word, "STRING_OF_MACRO")]
                }
                Some(given) if before == "#" => stringified(given),
                Some(given) if before == "##" || after == "##" => given.clone(),
                Some(given) => self.rescan(given.clone(), false)?,
                None => vec![token.clone()],
            };
            if before == "##" {
                paste(&mut result, &mut next);
            }
            self.room = self.room.checked_sub(next.len())?;
            result.extend(next);
        }
        self.active.push(name.to_owned());
        let result = self.rescan(result, true);
        self.active.pop();
        result.map(Some)
    }

    /// The arguments in the parentheses that `rest` starts with, one for each of `parameters`.
    fn arguments(
        &mut self,
        parameters: &[&str],
        rest: &mut dyn Iterator<Item = MacroToken<'s>>,
    ) -> Option<Vec<Vec<MacroToken<'s>>>> {
        let mut rest = rest.skip_while(|token| token.kind == TokenKind::Space);
        rest.next().filter(|token| token.text == "(")?;
        let is_variadic = parameters.last() == Some(&"...");
        let (mut arguments, mut depth) = (vec![Vec::new()], 0_usize);
        loop {
            let token = rest.next()?;
            self.room = self.room.checked_sub(1)?;
            match &*token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 && !(is_variadic && arguments.len() == parameters.len()) => {
                    arguments.push(Vec::new())
                }
                text => {
                    depth = depth + usize::from(text == "(") - usize::from(text == ")");
                    arguments.last_mut()?.push(token);
                }
            }
        }
        arguments.extend((is_variadic && arguments.len() + 1 == parameters.len()).then(Vec::new));
        (arguments.len() == parameters.len().max(1))
            .then(|| arguments.into_iter().map(trimmed).collect())
    }

    /// Expands the macros in `tokens`, and the constants too unless `keeps_constants`. An argument
    /// needs the values of constants, because `#` may stringify it later.
    fn rescan(
        &mut self,
        tokens: Vec<MacroToken<'s>>,
        keeps_constants: bool,
    ) -> Option<Vec<MacroToken<'s>>> {
        if self.active.len() > limits::DEPTH {
            return None;
        }
        let mut result = Vec::new();
        let mut rest = tokens.into_iter();
        while let Some(token) = rest.next() {
            let is_number = |definition: &Rc<Macro>| {
                definition.is_constant()
                    && definition.words().all(|word| word.kind != TokenKind::Literal)
            };
            let is_wanted = !keeps_constants
                && self.macros.get(&*token.text).is_some_and(is_number)
                && !self.active.iter().any(|active| *active == token.text);
            if token.kind == TokenKind::Word && (is_wanted || self.needs_expansion(&token.text, 0))
            {
                let mut ahead = rest.by_ref();
                let mut taken = Vec::new();
                self.active.push(String::new());
                let expansion = limits::with_stack(|| {
                    self.invoke(
                        &token.text,
                        &mut (&mut ahead).inspect(|next| taken.push(next.clone())),
                    )
                });
                self.active.pop();
                result.extend(
                    expansion?.unwrap_or_else(|| [token].into_iter().chain(taken).collect()),
                );
            } else {
                result.push(token);
            }
        }
        Some(result)
    }
}

/// Joins the last of `left` and the first of `right`, as `##` does.
fn paste<'s>(left: &mut Vec<MacroToken<'s>>, right: &mut Vec<MacroToken<'s>>) {
    match (left.last(), right.first()) {
        // Before empty variadic arguments, `##` removes the comma.
        (Some(last), None) if last.text == "," => drop(left.pop()),
        (Some(last), Some(first))
            if last.kind == TokenKind::Word
                && matches!(first.kind, TokenKind::Word | TokenKind::Number) =>
        {
            right[0] = made(TokenKind::Word, format!("{}{}", last.text, first.text));
            left.pop();
        }
        (Some(_), Some(_)) => right[0].is_attached = true,
        _ => {}
    }
}

/// The string that `#` makes of `argument`. Its words keep their places in the source.
fn stringified<'s>(argument: &[MacroToken<'s>]) -> Vec<MacroToken<'s>> {
    let inside = argument
        .chunk_by(|a, b| a.kind == TokenKind::Space && b.kind == TokenKind::Space)
        .map(|run| match run[0].kind {
            TokenKind::Space => made(TokenKind::Literal, " "),
            TokenKind::Literal if run[0].text.contains(['"', '\\']) => {
                made(TokenKind::Literal, run[0].text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            _ => MacroToken { kind: TokenKind::Literal, ..run[0].clone() },
        });
    let quote = || made(TokenKind::Literal, "\"");
    // Punctuation inside the string must not delimit arguments when the result is rescanned.
    let hidden = |inner: MacroToken<'s>| match &*inner.text {
        "," => made(TokenKind::Literal, "\\054"),
        "(" => made(TokenKind::Literal, "\\050"),
        ")" => made(TokenKind::Literal, "\\051"),
        _ => inner,
    };
    let rest =
        inside.map(hidden).chain([quote()]).map(|token| MacroToken { is_attached: true, ..token });
    [quote()].into_iter().chain(rest).collect()
}

/// Adds the expansion of the macro that is used at `invocation`.
fn write(expanded: &mut Expanded, tokens: &[MacroToken], invocation: Span) {
    let mut last = None;
    for token in tokens.iter().chain([&made(TokenKind::Space, " ")]) {
        // Punctuation from two sources must stay apart, or `-` and `-1` would become `--1`.
        let is_apart =
            token.written.is_some() && token.written.map(|written| written.start) != last;
        if is_apart && !token.is_attached && token.kind != TokenKind::Space {
            expanded.push(" ", None, Some(invocation));
        }
        expanded.push(&token.text, token.written, Some(invocation));
        last = token.written.map(|written| written.end);
    }
}
