//! Describes the tools and the machine, for a results file or a pull request.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use benchname_grammar::Language;

use crate::toolchain::{Toolchain, variable};

/// The variables of stdlib's recipes that change what is measured.
const VARIABLES: [&str; 8] =
    ["BLAS", "SIMD", "CFLAGS", "CXXFLAGS", "FFLAGS", "GYP_DEFINES", "NODE", "NODE_OPTIONS"];

/// For each language: what its tool is called, the variable that names it, and the default.
const TOOLS: [(Language, &str, &str, &str); 4] = [
    (Language::JavaScript, "Node.js", "NODE", "node"),
    (Language::C, "C compiler", "C_COMPILER", "gcc"),
    (Language::Cpp, "C++ compiler", "CXX_COMPILER", "g++"),
    (Language::Fortran, "Fortran compiler", "FORTRAN_COMPILER", "gfortran"),
];

/// Node.js and the C compiler are always described, and the others if `languages` has theirs.
pub(crate) fn describe(
    languages: &BTreeSet<Language>,
    tools: Toolchain,
) -> BTreeMap<String, String> {
    let mut facts = vec![("CPU", cpu(tools))];
    for (language, title, name, default) in TOOLS {
        if matches!(language, Language::JavaScript | Language::C) || languages.contains(&language) {
            let mut command = tools.tool(name, default, Path::new("."));
            command.arg("--version");
            facts.push((title, first_line(command, tools)));
        }
    }
    facts.extend(VARIABLES.map(|name| (name, variable(name))));
    facts.into_iter().filter_map(|(title, value)| Some((title.to_owned(), value?))).collect()
}

fn cpu(tools: Toolchain) -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    if let Some((_, model)) =
        info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'))
    {
        return Some(model.trim().to_owned());
    }
    let mut command = tools.node(Path::new("."));
    command.args(["--print", "os.cpus()[0].model"]);
    first_line(command, tools)
}

fn first_line(command: Command, tools: Toolchain) -> Option<String> {
    Some(tools.output(command).ok()?.lines().next()?.trim().to_owned())
}
