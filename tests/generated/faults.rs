//! The ways to break a name, each with the rule that reports it and the name that its fix gives.

use benchname_grammar::Language;
use fastrand::Rng;

use crate::forms::{Dialect, Form, Line, Slip};
use crate::model::{BASE, Name, PACKAGE, filled};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fix {
    Safe,
    Unsafe,
    Missing,
}

pub struct Fault {
    pub rule: Option<&'static str>,
    fix: Fix,
    /// Whether the fix moves or removes what may be an argument.
    moves: bool,
    /// How many facets, methods and parameters the name needs.
    needs: [usize; 3],
    slip: Slip,
    /// Turns a random name into what the fix is to give, and gives the broken text.
    make: fn(&mut Name) -> Option<String>,
}

/// One benchmark.
pub struct Case {
    /// The index in [`FAULTS`].
    pub fault: usize,
    pub rule: Option<&'static str>,
    pub fix: Fix,
    pub moves: bool,
    /// The name of its function, and the function.
    pub function: String,
    pub code: String,
    /// What it prints as it is, and once it is fixed.
    pub before: String,
    pub after: String,
}

const fn fault(
    rule: &'static str,
    fix: Fix,
    needs: [usize; 3],
    make: fn(&mut Name) -> Option<String>,
) -> Fault {
    Fault { rule: Some(rule), fix, moves: false, needs, slip: Slip::None, make }
}

const fn moving(fault: Fault) -> Fault {
    Fault { moves: true, ..fault }
}

/// A fault in the spelling of a right name.
const fn slip(rule: &'static str, fix: Fix, slip: Slip) -> Fault {
    Fault { slip, ..fault(rule, fix, [0; 3], |name| Some(name.text())) }
}

pub const FAULTS: &[Fault] = {
    use Fix::{Missing, Safe, Unsafe};
    &[
        Fault { rule: None, ..slip("", Missing, Slip::None) },
        moving(fault("component-order", Safe, [1, 1, 0], |it| order(it, [0, 1, 3, 2, 4]))),
        moving(fault("component-order", Safe, [0, 1, 1], |it| order(it, [0, 1, 2, 4, 3]))),
        moving(fault("component-order", Safe, [1, 0, 1], |it| order(it, [0, 1, 3, 4, 2]))),
        fault("repeated-facets", Safe, [2, 0, 0], |it| respell(it, 2, ",", "::")),
        fault("repeated-parameters", Safe, [0, 0, 2], |it| respell(it, 4, ",", ":")),
        moving(fault("parameter-in-facets", Safe, [0, 0, 1], |it| {
            let [language, base, facets, method, parameters] = it.components();
            let lead = if facets.is_empty() { "::" } else { "," };
            Some(format!("{language}{base}{facets}{lead}{}{method}", &parameters[1..]))
        })),
        moving(fault("multiple-methods", Unsafe, [0, 1, 0], |it| {
            let broken = respell(it, 3, ":", ":native:");
            it.facets.push("native".into());
            broken
        })),
        moving(fault("parameter-without-value", Unsafe, [0, 0, 1], |it| {
            let broken = it.text() + ",sorted";
            it.facets.push("sorted".into());
            Some(broken)
        })),
        fault("duplicate-parameter", Safe, [0; 3], |it| added(it, "seed=1", "seed=1,seed=1")),
        moving(fault("duplicate-parameter", Unsafe, [0; 3], |it| {
            it.parameters.retain(|parameter| !parameter.starts_with("size"));
            added(it, "size={size}", "size={size},size={size}")
        })),
        fault("empty-component", Safe, [0; 3], |it| Some(it.text() + ":")),
        fault("empty-component", Safe, [2, 0, 0], |it| respell(it, 2, ",", ",,")),
        fault("empty-component", Safe, [0, 0, 1], |it| Some(it.text() + ",")),
        fault("empty-component", Missing, [0; 3], |it| added(it, "seed=", "seed=")),
        fault("reserved-character", Unsafe, [0; 3], |it| added(it, "shape=2x3", "shape=2,3")),
        fault("reserved-character", Missing, [0; 3], |it| added(it, "expr=a=b", "expr=a=b")),
        fault("unknown-language", Safe, [0; 3], |it| {
            let aliases = [("cpp", "c++"), ("python", "py"), ("julia", "jl"), ("fortran", "f90")];
            let language = it.language.as_str();
            let alias = aliases.iter().find(|it| it.0 == language).map(|it| it.1.to_owned());
            prefixed(it, &(alias.unwrap_or(language.to_uppercase()) + "::"))
                .filter(|_| it.language != Language::JavaScript)
        }),
        fault("missing-language", Safe, [1, 0, 0], |it| prefixed(it, "")),
        fault("wrong-language", Unsafe, [0; 3], |it| {
            prefixed(it, if it.language == Language::C { "cpp::" } else { "c::" })
        }),
        slip("format-arguments", Unsafe, Slip::SurplusArgument),
        slip("malformed-tap-line", Safe, Slip::Prefix("#")),
        slip("malformed-tap-line", Safe, Slip::Prefix("")),
        slip("malformed-tap-line", Safe, Slip::NoNewline),
        fault("redundant-language", Safe, [0; 3], |it| {
            prefixed(it, "javascript::").filter(|_| it.language == Language::JavaScript)
        }),
        fault("duplicate-facet", Safe, [0; 3], |name| {
            name.facets = vec!["sorted".into()];
            Some(name.text().replace("::sorted", "::sorted,sorted"))
        }),
        fault("stray-whitespace", Safe, [0, 0, 2], |it| respell(it, 4, ",", ", ")),
        fault("stray-whitespace", Safe, [0; 3], |it| Some(it.text() + " ")),
        slip("truncated-name", Unsafe, Slip::ShortConstant),
        fault("bracketed-list", Unsafe, [0; 3], |it| added(it, "shape=[2x3]", "shape=[2,3]")),
        moving(fault("library-as-base", Unsafe, [0; 3], |it| {
            it.facets = vec!["cephes".into()];
            Some(it.text().replace("{name}::cephes", "cephes::{name}"))
        })),
        fault("inconsistent-parameter-name", Unsafe, [0; 3], |it| {
            it.parameters = vec!["len={len}".into(), "size=1".into()];
            respell(it, 4, "len=", "length=")
        }),
        moving(fault("inconsistent-parameter-order", Safe, [0, 0, 2], |it| {
            let mut broken = it.clone();
            broken.parameters.rotate_left(1);
            Some(broken.text())
        })),
        moving(fault("inconsistent-parameter-order", Safe, [0, 0, 3], |it| {
            let mut broken = it.clone();
            broken.parameters.reverse();
            Some(broken.text())
        })),
    ]
};

fn order(name: &Name, order: [usize; 5]) -> Option<String> {
    Some(order.map(|index| name.components()[index].clone()).concat())
}

/// With `new` for the first `old` in one component.
fn respell(name: &Name, component: usize, old: &str, new: &str) -> Option<String> {
    let mut components = name.components();
    components[component] = components[component].replacen(old, new, 1);
    Some(components.concat())
}

/// With another language in front, unless that is the right one.
fn prefixed(name: &Name, prefix: &str) -> Option<String> {
    let [own, rest @ ..] = name.components();
    (own != prefix).then(|| prefix.to_owned() + &rest.concat())
}

/// Adds the `right` parameter to `name`, and gives it with the `wrong` one.
fn added(name: &mut Name, right: &str, wrong: &str) -> Option<String> {
    let mut broken = name.clone();
    broken.parameters.push(wrong.to_owned());
    name.parameters.push(right.to_owned());
    Some(broken.text())
}

/// The rules that have a fault here, for `--select`.
pub fn rules() -> String {
    FAULTS.iter().filter_map(|fault| fault.rule).collect::<Vec<_>>().join(",")
}

/// A benchmark in `form` for each fault that the form can have.
pub fn cases(dialect: &Dialect, form: &Form, random: &mut Rng) -> Vec<Case> {
    let base = if dialect.language == Language::JavaScript { PACKAGE } else { BASE };
    let case = |(index, fault): (usize, &Fault)| {
        let mut name = Name::random(dialect.language, fault.needs, random);
        let broken = (fault.make)(&mut name)?;
        let function = format!("{}_{index}", form.name);
        let spell =
            |slip| (dialect.function)(&function, &(form.spell)(&Line::new(dialect, &broken, slip)));
        let code = spell(fault.slip);
        if fault.slip != Slip::None && code == spell(Slip::None) {
            return None;
        }
        let lost = usize::from(fault.slip == Slip::ShortConstant);
        let before = filled(&broken.replace("{name}", &base[..base.len() - lost]));
        let after = filled(&name.text().replace("{name}", base));
        let Fault { rule, fix, moves, .. } = *fault;
        Some(Case { fault: index, rule, fix, moves, function, code, before, after })
    };
    FAULTS.iter().enumerate().filter_map(case).collect()
}
