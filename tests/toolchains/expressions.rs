//! Random arithmetic and ranges, without the parentheses that would hide a wrong precedence. Each
//! value that is listed is the one that the real language prints.

use std::collections::BTreeMap;

use benchname_grammar::Language;
use fastrand::Rng;

use crate::expression_syntax::{Syntax, syntax};
use crate::package::rounds;
use crate::project::Project;
use crate::running::output;

/// How many statements one program has.
const STATEMENTS: usize = 1500;

struct Generator {
    syntax: Syntax,
    random: Rng,
}

impl Generator {
    /// One of the parts in `lists`.
    fn pick(&mut self, lists: &[&'static str]) -> &'static str {
        let parts: Vec<_> = lists.iter().flat_map(|list| list.split(" ¦ ")).collect();
        parts[self.random.usize(..parts.len())].trim()
    }

    /// `template` with an expression for each `§`, and one of integers for each `¤`.
    fn fill(&mut self, template: &str, depth: usize) -> String {
        let mut code = String::new();
        for c in template.chars() {
            match c {
                '§' | '¤' => code += &self.expression(c == '¤', depth),
                _ => code.push(c),
            }
        }
        code
    }

    fn expression(&mut self, is_integer: bool, depth: usize) -> String {
        let Syntax { operators, integer_operators, .. } = self.syntax;
        let is_integer = is_integer || self.random.u8(..3) == 0;
        let operators = [operators, if is_integer { integer_operators } else { operators }];
        let mut code = self.operand(is_integer, depth);
        for _ in 0..self.random.usize(..=depth + 1) {
            code = format!("{code} {} {}", self.pick(&operators), self.operand(is_integer, depth));
        }
        code
    }

    fn operand(&mut self, is_integer: bool, depth: usize) -> String {
        let Syntax { integers, reals, integer_calls, real_calls, .. } = self.syntax;
        let is_nested = depth > 0 && self.random.u8(..4) == 0;
        let lists = if is_nested { [integer_calls, real_calls] } else { [integers, reals] };
        let template = self.pick(if is_integer { &lists[..1] } else { &lists });
        self.fill(template, depth.saturating_sub(1))
    }

    /// A statement that prints names with the base `e{index}`.
    fn statement(&mut self, index: usize) -> String {
        let template = self.pick(&[self.syntax.statements]).replace("BASE", &format!("e{index}"));
        let depth = if template.matches(['§', '¤']).count() > 1 { 0 } else { 2 };
        loop {
            let statement = self.fill(&template, depth);
            // Fortran's lines are limited.
            if self.syntax.extension != "f90" || statement.lines().all(|line| line.len() <= 132) {
                return statement;
            }
        }
    }
}

/// The values of the names in `text`, by the index in their base.
fn values(text: &str) -> BTreeMap<usize, Vec<String>> {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for (head, value) in text.lines().filter_map(|line| line.split_once(":v=")) {
        let index = head.rsplit_once('e').unwrap().1.parse().unwrap();
        values.entry(index).or_default().push(value.to_owned());
    }
    for of_statement in values.values_mut() {
        of_statement.sort();
        of_statement.dedup();
    }
    values
}

/// Returns how many statements were compared.
fn compare(language: Language, seed: u64) -> usize {
    let mut generator = Generator { syntax: syntax(language), random: Rng::with_seed(seed) };
    let statements: Vec<_> = (0..STATEMENTS).map(|index| generator.statement(index)).collect();
    let Syntax { extension, program, .. } = generator.syntax;
    let (files, path) = (Project::new(), format!("benchmark/expressions.{extension}"));
    files.write(&path, program.replace("BODY", &statements.join("\n")));
    let mut listed = values(&files.run(&["list", "--expand"]).stdout);
    // A statement with a hole is not run: it may divide by zero or overflow.
    listed.retain(|_, values| values.iter().all(|value| !value.contains('{')));
    assert!(listed.len() > STATEMENTS / 5, "{language} {seed}: only {} are known", listed.len());
    let known: Vec<_> = listed.keys().map(|&index| statements[index].as_str()).collect();
    files.write(&path, program.replace("BODY", &known.join("\n")));
    let mut printed = values(&output(&files, language, &path));
    let mut wrong = Vec::new();
    for (index, listed) in &listed {
        let printed = printed.remove(index).unwrap_or_default();
        if printed != *listed {
            wrong.push(format!("{} prints {printed:?}, not {listed:?}", statements[*index]));
        }
    }
    assert!(wrong.is_empty(), "{language} {seed}: {} wrong\n{}", wrong.len(), wrong.join("\n"));
    listed.len()
}

fn holds(language: Language) {
    let compared: usize = rounds().map(|seed| compare(language, seed)).sum();
    println!("{language}: {compared} of {} statements compared", STATEMENTS * rounds().count());
}

for_each_language!(holds);
