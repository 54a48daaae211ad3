//! `%[argument][flags][width][.precision][length]letter`, in its six dialects.

use super::{Conversion, Dialect, Scanner, Selector, Specifier, Token};

pub(super) fn read(format: &str, dialect: Dialect) -> Vec<Token> {
    let mut scanner = Scanner { text: format, at: 0 };
    let mut tokens = Vec::new();
    loop {
        scanner.take(|c| c != '%');
        let start = scanner.at;
        if !scanner.eat('%') {
            return tokens;
        }
        let mut ahead = scanner;
        let token = match dialect {
            _ if ahead.eat('%') => Some(Token::Escape(ahead.since(start))),
            Dialect::Node => node(&mut ahead, start).map(Token::Specifier),
            _ => specifier(&mut ahead, start, dialect),
        };
        if let Some(token) = token {
            tokens.push(token);
            scanner = ahead;
        } else if !matches!(dialect, Dialect::Stdlib | Dialect::Node) {
            let span = scanner.since(start);
            let invalid =
                Specifier { span, conversion: Conversion::Invalid, ..Specifier::default() };
            tokens.push(Token::Specifier(invalid));
        }
    }
}

fn node(scanner: &mut Scanner, start: usize) -> Option<Specifier> {
    let letter = scanner.next().filter(|&letter| "sdifjoOc".contains(letter))?;
    let conversion = if "dif".contains(letter) { Conversion::Number } else { Conversion::Text };
    let alters = !"sdi".contains(letter);
    Some(Specifier { span: scanner.since(start), conversion, alters, ..Specifier::default() })
}

fn specifier(scanner: &mut Scanner, start: usize, dialect: Dialect) -> Option<Token> {
    let argument = selector(scanner, dialect)?;
    let flags = scanner.take(|c| "0 +-#".contains(c) || (c == '\'' && dialect == Dialect::C));
    let mut stars = usize::from(scanner.eat('*'));
    let width = scanner.number();
    let has_precision = scanner.eat('.');
    if has_precision {
        stars += usize::from(scanner.eat('*'));
        scanner.number();
    }
    let (lengths, numbers, others) = match dialect {
        Dialect::C => ("hlLjztq", "diuoxXeEfFgGaA", "cp"),
        Dialect::Python => ("hlL", "diuoxXeEfFgG", "cra"),
        Dialect::Julia => ("hlLjztq", "diuoxXeEfFgGaA", "cp"),
        Dialect::R => ("", "dioxXeEfgGaA", ""),
        _ => ("hlL", "diuboxXeEfFgG", "c"),
    };
    // The lengths of Microsoft's C library.
    if dialect == Dialect::C
        && ["I32", "I64"].iter().any(|it| scanner.text[scanner.at..].starts_with(it))
    {
        scanner.at += "I64".len();
    }
    let mut ahead = *scanner;
    let longest = if matches!(dialect, Dialect::C | Dialect::Julia) { 2 } else { 1 };
    for _ in 0..longest {
        if ahead.peek().is_some_and(|c| lengths.contains(c)) {
            ahead.next();
        }
    }
    // With no letter after it, a length is the letter itself.
    if ahead.peek().is_some_and(|c| c.is_ascii_alphabetic()) {
        *scanner = ahead;
    }
    let letter = scanner.next().filter(|&c| c.is_ascii_alphabetic() || c == '%')?;
    let span = scanner.since(start);
    let conversion = match letter {
        '%' => return Some(Token::Escape(span)),
        's' => Conversion::Text,
        _ if numbers.contains(letter) => Conversion::Number,
        _ if others.contains(letter) => Conversion::Character,
        _ => Conversion::Invalid,
    };
    let pads_right = flags.contains('-');
    let pads_with_zeros = flags.contains('0') && !pads_right;
    Some(Token::Specifier(Specifier {
        span,
        argument,
        stars,
        conversion,
        width: width.filter(|_| !pads_with_zeros && !has_precision),
        pads_right,
        alters: !"sdiu".contains(letter)
            || has_precision
            || stars > 0
            || flags.contains(|c| c != '-'),
    }))
}

fn selector(scanner: &mut Scanner, dialect: Dialect) -> Option<Selector> {
    if dialect == Dialect::Python && scanner.eat('(') {
        let start = scanner.at;
        scanner.take(|c| c != ')' && c != '%');
        let keyword = scanner.since(start);
        return scanner.eat(')').then_some(Selector::Keyword(keyword));
    }
    let mut ahead = *scanner;
    match ahead.number() {
        Some((position @ 1.., _)) if ahead.eat('$') => {
            *scanner = ahead;
            Some(Selector::Index(position - 1))
        }
        _ => Some(Selector::Next),
    }
}
