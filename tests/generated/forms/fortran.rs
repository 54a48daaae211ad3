use benchname_grammar::Language;

use super::{Dialect, Line, Slip, form, rigid};
use crate::model::{BASE, Piece, pieces};

pub static FORTRAN: Dialect = Dialect {
    language: Language::Fortran,
    extension: "f90",
    frame: "program generated
  implicit none
  integer, parameter :: ndims = 3
  integer :: len, size
  character(len=16) :: dtype, kind
  len = 10**2
  size = 2**11
  dtype = repeat( 'float64', 1 )
  kind = repeat( 'blocked', 1 )
CALLS
contains
  function text( number )
    integer, intent(in) :: number
    character(len=16) :: text
    write (text, '(I0)') number
  end function
FUNCTIONS
end program
",
    function: |name, body| format!("  subroutine {name}()\n    {body}\n  end subroutine\n"),
    call: "  call FUNCTION()\n  print '(A)', '  ---'\n",
    forms: &[
        form("print", |it| {
            format!(
                "{}print '({})', {}",
                constant(it),
                descriptors(it),
                items(it, '\'', "?").join(NEXT)
            )
        }),
        form("upper", |it| {
            let (format, items) = (descriptors(it).to_lowercase(), items(it, '"', "?").join(NEXT));
            let constant = constant(it).to_uppercase().replace("DAXPY", BASE);
            format!("{constant}WRITE (*, FMT=\"({format})\") {items}")
        }),
        rigid("joined", |it| {
            let items = items(it, '\'', "trim( text( ? ) )").join(" // &\n      ");
            format!("{}write (*, '(A)') {items}", constant(it))
        }),
        rigid("unlimited", |it| {
            let items = items(it, '\'', "trim( text( ? ) )").join(NEXT);
            format!("{}print '(*(A))', {items}", constant(it))
        }),
        form("label", |it| {
            let items = items(it, '\'', "?").join(NEXT);
            format!("{}write (6, 10) {items}\n10  format ({})", constant(it), descriptors(it))
        }),
        rigid("advance", |it| {
            let write = |half: Line, option| {
                let items = items(&half, '\'', "?").join(NEXT);
                format!("write (*, '({})'{option}) {items}", descriptors(&half))
            };
            let (head, tail) = it.halves();
            format!("{}{}\n    {}", constant(it), write(head, ", advance='no'"), write(tail, ""))
        }),
    ],
};

const NEXT: &str = ", &\n      ";

fn constant(line: &Line) -> String {
    let length = BASE.len() - usize::from(line.slip == Slip::ShortConstant);
    format!("character({length}), parameter :: name = '{BASE}'\n    ")
}

fn descriptors(line: &Line) -> String {
    let descriptor = |piece| if matches!(piece, Piece::Number(_)) { "I0" } else { "A" };
    let all: Vec<_> = pieces(&line.text).into_iter().map(descriptor).collect();
    if all.is_empty() { "A".to_owned() } else { all.join(",") }
}

fn items(line: &Line, quote: char, number: &str) -> Vec<String> {
    let trimmed = |item: String| match item.as_str() {
        "dtype" | "kind" => format!("trim( {item} )"),
        _ => item,
    };
    line.operands(quote, number).into_iter().map(trimmed).collect()
}
