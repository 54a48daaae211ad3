//! Python's `{field!conversion:format}`.

use benchname_grammar::Span;

use super::{Conversion, Notation, Scanner, Selector, Specifier, Token};

pub(super) fn read(format: &str) -> Vec<Token> {
    let mut scanner = Scanner { text: format, at: 0 };
    let mut tokens = Vec::new();
    loop {
        scanner.take(|c| c != '{' && c != '}');
        let start = scanner.at;
        let Some(brace) = scanner.next() else { return tokens };
        if scanner.eat(brace) {
            tokens.push(Token::Escape(scanner.since(start)));
            continue;
        }
        let field = (brace == '{').then(|| field(&mut scanner)).flatten();
        let invalid = Specifier { conversion: Conversion::Invalid, ..Specifier::default() };
        tokens.push(Token::Specifier(Specifier {
            span: scanner.since(start),
            ..field.unwrap_or(invalid)
        }));
    }
}

fn field(scanner: &mut Scanner) -> Option<Specifier> {
    let argument = selector(scanner);
    let start = scanner.at;
    let mut extras = Vec::new();
    let mut depth = 1_usize;
    while depth > 0 {
        match scanner.next()? {
            '{' => {
                depth += 1;
                extras.push(selector(scanner));
            }
            '}' => depth -= 1,
            _ => {}
        }
    }
    Some(Specifier { argument, extras, ..options(scanner.text, Span::new(start, scanner.at - 1)) })
}

fn selector(scanner: &mut Scanner) -> Selector {
    let start = scanner.at;
    match scanner.take(|c| c.is_alphanumeric() || c == '_') {
        "" => Selector::Next,
        key => key.parse().map_or(Selector::Keyword(scanner.since(start)), Selector::Index),
    }
}

/// Reads what follows the argument in a field, such as `:>5d`, at `span` of `text`.
pub(crate) fn options(text: &str, span: Span) -> Specifier {
    let options = &text[span];
    let is_number = options.starts_with(':') && options.ends_with(|c| "bdeEfFgGnoxX%".contains(c));
    let conversion = if is_number { Conversion::Number } else { Conversion::Text };
    let mut scanner = Scanner { text: &text[..span.end], at: span.start };
    if options.starts_with("!s") {
        scanner.at += "!s".len();
    }
    let has_colon = scanner.eat(':');
    let start = scanner.at;
    let alignment = scanner.take(|c| "<>^".contains(c));
    let sign_blank = scanner.eat(' ').then(|| scanner.since(scanner.at - 1));
    let has_zeros = scanner.eat('0');
    let width = scanner.number().map(|(width, _)| (width, scanner.since(start)));
    let precision =
        scanner.eat('.').then(|| scanner.number()).flatten().map(|(precision, _)| precision);
    let letter = &scanner.text[scanner.at..];
    if !(has_colon || letter.is_empty()) || !["", "d", "s", "x", "f"].contains(&letter) {
        return Specifier { conversion, alters: true, ..Specifier::default() };
    }
    let digits = width.filter(|_| has_zeros).map_or(0, |(width, _)| width);
    let notation = match (letter, precision) {
        ("d", None) => Some(Notation::Integer { radix: 10, digits, is_signed: true }),
        ("x", None) => Some(Notation::Integer { radix: 16, digits, is_signed: false }),
        ("f", _) if width.is_none() => Some(Notation::Fixed(precision.unwrap_or(6))),
        _ => None,
    };
    Specifier {
        conversion,
        width: width.filter(|_| !has_zeros && precision.is_none()),
        pads_right: alignment == "<" || (alignment.is_empty() && !is_number),
        alters: has_zeros || precision.is_some() || alignment == "^" || letter.contains(['x', 'f']),
        sign_blank,
        notation: notation.filter(|_| alignment.is_empty()),
        ..Specifier::default()
    }
}
