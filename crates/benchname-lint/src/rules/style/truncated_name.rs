use benchname_source::Truncation;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "truncated-name",
    group: Group::Style,
    level: Level::Warning,
    summary: "A Fortran `character` is too short for its part of the name.",
    details: "\
Fortran cuts the text off without a word. The unsafe fix corrects the declared length.",
    example: Example {
        file: "benchmark/fortran/benchmark.f",
        wrong: "character(4), parameter :: name = 'daxpy'
print '(A,A)', '# fortran::', name",
        right: "character(5), parameter :: name = 'daxpy'
print '(A,A)', '# fortran::', name",
    },
};

pub(crate) fn check(cx: &mut Context) {
    cx.report_flaws(|kind| match kind {
        FlawKind::Truncated(Truncation::Variable { variable, length, text }) => {
            let cut = &text[..text.floor_char_boundary(*length)];
            Some(Wording::new(
                format!("`{variable}` holds {length} characters, so `{text}` prints as `{cut}`"),
                format!("Change the length to {}", text.len()),
            ))
        }
        FlawKind::Truncated(Truncation::Field { specifier, width, argument, narrow }) => {
            Some(Wording::new(
                format!("`{specifier}` prints only {width} characters of `{argument}`"),
                format!("Use `{narrow}`"),
            ))
        }
        _ => None,
    });
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::testing::*;

    #[test]
    fn every_way_to_declare_a_length() {
        for head in
            ["CHARACTER(LEN=«4→5»), PARAMETER :: NAME", "character*«4→5», parameter :: name"]
        {
            let program =
                format!("program p\n{head} = 'daxpy'\nprint '(A)', '# fortran::' // name\nend\n");
            file("a.f90", &program).has_unsafe_fix(&RULE);
        }
    }
}
