//! Python's `{field!conversion:format}`.

use super::{Conversion, Scanner, Selector, Specifier, Token};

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
    let start = scanner.at;
    let argument = match scanner.take(|c| c.is_alphanumeric() || c == '_') {
        "" => Selector::Next,
        key => key.parse().map_or(Selector::Keyword(scanner.since(start)), Selector::Index),
    };
    let start = scanner.at;
    let mut depth = 1_usize;
    while depth > 0 {
        match scanner.next()? {
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
    }
    let options = &scanner.text[start..scanner.at - 1];
    let is_number = options.starts_with(':') && options.ends_with(|c| "bdeEfFgGnoxX%".contains(c));
    Some(Specifier {
        argument,
        stars: options.matches("{}").count(),
        conversion: if is_number { Conversion::Number } else { Conversion::Text },
        alters: !matches!(options, "" | "!s" | ":" | ":d" | ":s"),
        ..Specifier::default()
    })
}
