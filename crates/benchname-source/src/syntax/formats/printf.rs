//! `%[argument][flags][width][.precision][length]letter`, in its six dialects.

use benchname_grammar::Span;

use super::{Conversion, Dialect, Notation, Scanner, Selector, Specifier, Token};

pub(super) fn read(format: &str, dialect: Dialect) -> Vec<Token> {
    let mut scanner = Scanner { text: format, at: 0 };
    let mut tokens = Vec::with_capacity(format.bytes().filter(|&byte| byte == b'%').count());
    loop {
        let Some(offset) = format[scanner.at..].find('%') else { return tokens };
        let start = scanner.at + offset;
        scanner.at = start + 1;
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
    let has_positions = !matches!(dialect, Dialect::Python | Dialect::Julia);
    let flags_start = scanner.at;
    let flags = scanner
        .take(|c| matches!(c, '0' | ' ' | '+' | '-' | '#') || (c == '\'' && dialect == Dialect::C));
    let mut extras = Vec::from_iter(star(scanner, dialect));
    let width = scanner.number();
    let has_precision = scanner.eat('.');
    extras.extend(has_precision.then(|| star(scanner, dialect)).flatten());
    let precision = has_precision.then(|| scanner.number().map_or(0, |(precision, _)| precision));
    let (lengths, numbers, others) = match dialect {
        Dialect::C => ("hlLjztq", "diubBoxXeEfFgGaA", "cp"),
        Dialect::Python => ("hlL", "diuoxXeEfFgG", "cra"),
        Dialect::Julia => ("hlLjztq", "diuoxXeEfFgGaA", "cp"),
        Dialect::R => ("", "dioxXeEfgGaA", ""),
        _ => ("hlL", "diuboxXeEfFgG", "c"),
    };
    // The lengths of Microsoft's C library.
    if dialect == Dialect::C
        && ["I32", "I64"].iter().any(|prefix| scanner.text[scanner.at..].starts_with(prefix))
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
    // If no conversion letter follows, the length modifier is itself the conversion.
    if ahead.peek().is_some_and(|c| c.is_ascii_alphabetic()) {
        *scanner = ahead;
    }
    let letter = scanner.next().filter(|&c| c.is_ascii_alphabetic() || c == '%')?;
    let span = scanner.since(start);
    let conversion = match letter {
        '%' => return Some(Token::Escape(span)),
        _ if matches!(argument, Selector::Index(_)) && !has_positions => Conversion::Invalid,
        's' => Conversion::Text,
        'm' if dialect == Dialect::C => Conversion::Nothing,
        _ if numbers.contains(letter) => Conversion::Number,
        _ if others.contains(letter) => Conversion::Character,
        _ => Conversion::Invalid,
    };
    let pads_right = flags.contains('-');
    let pads_with_zeros = flags.contains('0') && !pads_right;
    let digits = width.filter(|_| pads_with_zeros).map_or(0, |(width, _)| width);
    // In C, `%hd` and `%hhd` drop the high bits.
    let is_cut = dialect == Dialect::C && scanner.text[span].contains('h');
    let is_plain = extras.is_empty() && !flags.contains(['+', '#', '\'']) && !is_cut;
    let is_signed = conversion == Conversion::Number && !"uoxXbB".contains(letter);
    let notation = match (letter, precision) {
        ('d' | 'i' | 'u', None) => Some(Notation::Integer { radix: 10, digits, is_signed }),
        ('x', None) => Some(Notation::Integer { radix: 16, digits, is_signed }),
        ('f', _) if width.is_none() => Some(Notation::Fixed(precision.unwrap_or(6))),
        _ => None,
    };
    let with_flag = |(width, digits): (usize, Span)| {
        (width, Span::new(digits.start - usize::from(flags.ends_with('-')), digits.end))
    };
    let blank = flags.find(' ').filter(|_| is_signed && !flags.contains('+'));
    Some(Token::Specifier(Specifier {
        span,
        argument,
        conversion,
        width: width.filter(|_| !pads_with_zeros && !has_precision).map(with_flag),
        pads_right,
        alters: !"sdiu".contains(letter)
            || is_cut
            || has_precision
            || !extras.is_empty()
            || flags.contains(|c| c != '-' && c != ' '),
        sign_blank: blank.map(|at| Span::new(at, at + 1).shifted(flags_start)),
        notation: notation.filter(|_| is_plain),
        extras,
    }))
}

/// The argument that a `*` takes.
fn star(scanner: &mut Scanner, dialect: Dialect) -> Option<Selector> {
    let is_numbered = matches!(dialect, Dialect::C | Dialect::R);
    scanner.eat('*').then(|| if is_numbered { position(scanner) } else { Selector::Next })
}

fn selector(scanner: &mut Scanner, dialect: Dialect) -> Option<Selector> {
    if dialect == Dialect::Python && scanner.eat('(') {
        let start = scanner.at;
        scanner.take(|c| c != ')' && c != '%');
        let keyword = scanner.since(start);
        return scanner.eat(')').then_some(Selector::Keyword(keyword));
    }
    Some(position(scanner))
}

/// Reads `2$`, if it is there.
fn position(scanner: &mut Scanner) -> Selector {
    let mut ahead = *scanner;
    match ahead.number() {
        Some((position @ 1.., _)) if ahead.eat('$') => {
            *scanner = ahead;
            Selector::Index(position - 1)
        }
        _ => Selector::Next,
    }
}
