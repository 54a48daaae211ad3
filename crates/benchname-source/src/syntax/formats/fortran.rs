//! Fortran's format specifications, such as `(A,I0)`.

use benchname_grammar::Span;

use super::Scanner;

/// One edit descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Descriptor {
    /// Where it is written, without a repeat count.
    pub span: Span,
    /// Whether a repeat count makes it stand for several.
    pub is_repeated: bool,
    /// What it does.
    pub edit: DescriptorKind,
}

/// What a [`Descriptor`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DescriptorKind {
    /// Prints the next item.
    Data {
        /// The letter, in lower case.
        letter: char,
        /// The width of the field, if it is padded with blanks.
        width: Option<usize>,
        /// Whether digits follow a `.`.
        has_precision: bool,
    },
    /// Prints the text between its quotes.
    Text,
    /// Prints a blank.
    Blank,
    /// Ends the line.
    Newline,
    /// Ends the output if no item is left.
    Stop,
}

const MOST_DESCRIPTORS: usize = 256;
const DEEPEST_GROUP: usize = 8;

/// The descriptors in the order in which they apply, with repeats written out, up to the 256th.
/// `None` if the format is malformed or uses a descriptor that isn't followed here.
pub fn read(format: &str) -> Option<Vec<Descriptor>> {
    let mut scanner = Scanner { text: format, at: 0 };
    scanner.take(char::is_whitespace);
    scanner.eat('(').then(|| group(&mut scanner, 0))?
}

fn group(scanner: &mut Scanner, depth: usize) -> Option<Vec<Descriptor>> {
    let mut descriptors = Vec::new();
    loop {
        scanner.take(|c| c.is_whitespace() || c == ',' || c == '&');
        let count = if scanner.eat('*') {
            Some(usize::MAX)
        } else {
            scanner.number().map(|(count, _)| count)
        };
        scanner.take(char::is_whitespace);
        let start = scanner.at;
        let once = match scanner.next()?.to_ascii_lowercase() {
            ')' => return Some(descriptors),
            '(' if depth < DEEPEST_GROUP => group(scanner, depth + 1)?,
            first => {
                let edit = edit(scanner, first)?;
                vec![Descriptor { span: scanner.since(start), is_repeated: false, edit }]
            }
        };
        let room = MOST_DESCRIPTORS - descriptors.len();
        let all = once.iter().cycle().take(room.min(once.len().saturating_mul(count.unwrap_or(1))));
        descriptors.extend(all.map(|descriptor| Descriptor {
            is_repeated: descriptor.is_repeated || count.is_some(),
            ..*descriptor
        }));
    }
}

fn edit(scanner: &mut Scanner, first: char) -> Option<DescriptorKind> {
    match first {
        '\'' | '"' => {
            scanner.take(|c| c != first);
            scanner.eat(first).then_some(DescriptorKind::Text)
        }
        'x' => Some(DescriptorKind::Blank),
        '/' => Some(DescriptorKind::Newline),
        ':' => Some(DescriptorKind::Stop),
        'a' | 'd' | 'e' | 'f' | 'g' | 'i' | 'l' => {
            scanner.take(|c| first == 'e' && "sSnN".contains(c));
            let width = scanner.number().map(|(width, _)| width).filter(|&width| width > 0);
            let precision = scanner
                .eat('.')
                .then(|| scanner.number())
                .flatten()
                .map(|(precision, _)| precision);
            scanner.take(|c| c.is_ascii_digit() || (precision.is_some() && "eE".contains(c)));
            let width = width.filter(|_| first != 'i' || width != precision);
            Some(DescriptorKind::Data { letter: first, width, has_precision: precision.is_some() })
        }
        _ => None,
    }
}
