//! What the types of C and C++ say about values.

use crate::program::number::{self, Number, Precision, Width};
use crate::program::{Declaration, Declared, Effect, Program, Variable};
use crate::syntax::Node;
use crate::syntax::words::words;

pub(super) fn number(literal: &str) -> Option<Number> {
    let literal = literal.to_ascii_lowercase();
    let (sign, text) = literal.strip_prefix('-').map_or((1, &*literal), |rest| (-1, rest));
    if !text.starts_with("0x") && text.contains(['.', 'e']) {
        let precision = if text.ends_with('f') { Precision::Single } else { Precision::Double };
        return Number::float(literal.trim_end_matches('f').parse().ok()?, precision);
    }
    let digits = text.trim_end_matches(['u', 'l']);
    let is_octal = digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit());
    let value = sign
        * if is_octal {
            i64::from_str_radix(digits, 8).ok()
        } else {
            number::parse_integer(digits)
        }?;
    let (narrow, wide) = if text.contains('u') {
        (Width::Unsigned32, Width::Unsigned64)
    } else if digits.starts_with('0') && !Width::Signed32.holds(value) {
        // In another base than ten, a literal may be unsigned without saying so.
        return None;
    } else {
        (Width::Signed32, Width::Signed64)
    };
    Number::integer(value, narrow).filter(|_| !text.contains('l')).or(Number::integer(value, wide))
}

/// How the type `name` converts a number, or the numbers in a container.
pub(super) fn of_name(name: &str) -> Option<Declared> {
    let has = |wanted: &[&str]| words(name).any(|word| wanted.contains(&&name[word]));
    let integer =
        |signed, unsigned| Declared::Integer(if has(&["unsigned"]) { unsigned } else { signed });
    Some(match () {
        () if has(&["auto"]) => return None,
        () if has(&["char", "int8_t", "uint8_t", "map", "pair", "tuple"])
            || has(&["long"]) && has(&["double"]) =>
        {
            Declared::Opaque
        }
        () if has(&["double"]) => Declared::Float(Precision::Double),
        () if has(&["float"]) => Declared::Float(Precision::Single),
        () if has(&["short", "int16_t", "uint16_t"]) => Declared::Integer(Width::Small),
        () if has(&["size_t", "uint64_t"]) => Declared::Integer(Width::Unsigned64),
        () if has(&["uint32_t"]) => Declared::Integer(Width::Unsigned32),
        () if has(&["long", "int64_t"]) => integer(Width::Signed64, Width::Unsigned64),
        () if has(&["int", "int32_t", "unsigned", "CBLAS_INT"]) => {
            integer(Width::Signed32, Width::Unsigned32)
        }
        () => Declared::Opaque,
    })
}

/// How the type of `variable` converts what is assigned to it.
pub(super) fn declared(program: &Program, variable: &Variable) -> Option<Declared> {
    let ty = program.text(variable.declarations.first()?.statement.field("type")?);
    let mut writes =
        program.definitions_of(variable).filter(|write| write.effect != Effect::Mutate);
    let (first, second) = (writes.next(), writes.next());
    if ty != "auto" || second.is_none() {
        return of_name(ty);
    }
    // With `auto`, the first value gives the type of the later ones.
    Some(match first?.value.and_then(|value| number(program.text(value))) {
        Some(Number::Integer(_, width)) => Declared::Integer(width),
        Some(Number::Float(_, precision)) => Declared::Float(precision),
        None => Declared::Opaque,
    })
}

/// The declarator of `declaration`, without its value.
pub(super) fn shape<'t>(declaration: &Declaration<'t>) -> Node<'t> {
    let node = declaration.declarator;
    let is_wrapped =
        node.kind() == "init_declarator" || node.kind().ends_with("parameter_declaration");
    node.field("declarator").filter(|_| is_wrapped).unwrap_or(node)
}

/// The type and qualifiers before a variable's name in its declaration.
pub(super) fn head<'t>(program: &Program<'t>, declaration: &Declaration<'t>) -> &'t str {
    let before = &program.source[..declaration.identifier.start_byte()];
    before.rsplit([';', ',', '(', '{', '}', '\n']).next().unwrap_or_default()
}

/// Whether `node` is known to be a number, a character or a pointer.
pub(super) fn is_primitive<'t>(program: &Program<'t>, node: Node<'t>) -> bool {
    let declares_primitive = |declaration: &Declaration<'t>| {
        let head = head(program, declaration);
        let is_number = matches!(of_name(head), Some(Declared::Integer(_) | Declared::Float(_)));
        is_number || words(head).any(|word| ["char", "define"].contains(&&head[word]))
    };
    match node.kind() {
        "char_literal" | "concatenated_string" | "number_literal" | "string_literal" => true,
        "identifier" => program
            .variable(node.span())
            .is_some_and(|variable| variable.declarations.first().is_some_and(declares_primitive)),
        _ => false,
    }
}
