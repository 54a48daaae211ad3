//! Builds a C, C++ or Fortran benchmark with the Makefile in its folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use benchname_grammar::Language;
use benchname_workspace::language_of_path;

use crate::failure::Failure;
use crate::node::{Scripts, node};
use crate::process::Interrupt;
use crate::selection::{Benchmark, is_header};

/// What `manifest.cjs` prints.
#[derive(serde::Deserialize)]
struct Manifest {
    include: Vec<String>,
    src: Vec<String>,
    libpath: Vec<String>,
    libraries: Vec<String>,
}

/// Builds from scratch, since the Makefiles do not know that a program depends on `src`. Returns
/// the command that runs the benchmark.
pub(crate) fn build(
    benchmark: &Benchmark,
    scripts: &Scripts,
    interrupt: &Interrupt,
) -> Result<Command, Failure> {
    let folder = benchmark.path.parent().unwrap_or(&benchmark.package);
    let makefile = fs::read(folder.join("Makefile")).map_err(|error| {
        let advice = "add one with the targets `all` and `run`, as stdlib's benchmarks have";
        Failure::new(format!("cannot read the Makefile in its folder: {error}"), Some(advice))
    })?;
    let variables =
        variables(benchmark, folder, &String::from_utf8_lossy(&makefile), scripts, interrupt)?;
    let make = || {
        let mut command = Command::new("make");
        command.current_dir(folder).env_remove("MAKEFLAGS").envs(variables.clone());
        command
    };
    // `make run` starts only the first program of a Makefile that has several.
    let own_program =
        has_other_sources(benchmark, folder).then(|| benchmark.path.with_extension("out"));
    let target =
        own_program.as_deref().and_then(Path::file_name).map(|name| [OsStr::new("--"), name]);
    let built = interrupt.output(make().arg("--always-make").args(target.into_iter().flatten()));
    built.map_err(|failure| failure.because("the build failed"))?;
    let mut command = own_program.as_ref().map_or_else(make, Command::new);
    command.current_dir(folder).args(own_program.is_none().then_some("run"));
    Ok(command)
}

fn has_other_sources(benchmark: &Benchmark, folder: &Path) -> bool {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut others = paths.filter(|path| *path != benchmark.path && !is_header(path));
    others.any(|path| {
        let is_benchmark =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"bench"));
        is_benchmark && language_of_path(&path) == Some(benchmark.language)
    })
}

/// The variables that stdlib's own recipes set, as far as this Makefile uses them.
fn variables(
    benchmark: &Benchmark,
    folder: &Path,
    makefile: &str,
    scripts: &Scripts,
    interrupt: &Interrupt,
) -> Result<Vec<(&'static str, String)>, Failure> {
    let lacks = |variable: &str| {
        let assigns = |line: &str| {
            line.strip_prefix(variable).is_some_and(|rest| {
                rest.split_once('=').is_some_and(|(_, value)| !value.trim().is_empty())
            })
        };
        makefile.contains(&format!("$({variable})"))
            && !makefile.lines().any(assigns)
            && env::var_os(variable).is_none_or(|value| value.is_empty())
    };
    // Without its sources, a benchmark of Cephes' `sin` would build, and measure the C library's.
    if lacks("CEPHES_SRC") {
        let advice = "set CEPHES_SRC to its C files. In stdlib, `make install-deps-cephes` downloads them to deps/build";
        return Err(Failure::new("it needs the Cephes library", Some(advice)));
    }
    let mut variables =
        Vec::from_iter(benchmark.package_name.clone().map(|name| ("BENCHMARK_NAME", name)));
    if lacks("BOOST") {
        let advice = "install it, as with `apt install libboost-dev` or stdlib's `make install-deps-boost`, or set BOOST to the folder that holds `boost/`";
        let boost =
            find_boost(folder).ok_or_else(|| Failure::new("it needs Boost", Some(advice)))?;
        variables.push(("BOOST", boost.to_string_lossy().into_owned()));
    }
    // A Fortran Makefile lists its own sources.
    if benchmark.language != Language::Fortran
        && makefile.contains("$(SOURCE_FILES)")
        && benchmark.package.join("manifest.json").is_file()
    {
        let unreadable = "cannot read the package's manifest.json";
        let json = interrupt.output(node(&benchmark.package).arg(scripts.manifest()).arg(folder));
        let json = json.map_err(|failure| failure.because(unreadable))?;
        let manifest: Manifest = serde_json::from_slice(&json)
            .map_err(|error| Failure::new(format!("{unreadable}: {error}"), None))?;
        variables.extend([
            ("INCLUDE", words("-I", &manifest.include)),
            ("SOURCE_FILES", words("", &manifest.src)),
            ("LIBPATH", words("-L", &manifest.libpath)),
            ("LIBRARIES", manifest.libraries.join(" ")),
        ]);
    }
    Ok(variables)
}

/// Paths as the value of a variable, which make expands and then hands to a shell.
fn words(flag: &str, paths: &[String]) -> String {
    // Quoting fails only for a NUL, which no path has.
    let quoted = paths.iter().filter_map(|path| shlex::try_quote(path).ok());
    quoted.map(|path| format!("{flag}{}", path.replace('$', "$$"))).collect::<Vec<_>>().join(" ")
}

/// The folder that holds `boost/`: stdlib's download, or else the system's. The Makefiles also use it
/// as a prerequisite, where it cannot be quoted, so the download is given by a relative path.
fn find_boost(folder: &Path) -> Option<PathBuf> {
    let downloads = (0..folder.components().count()).flat_map(|depth| {
        let build = PathBuf::from_iter(vec![".."; depth]).join("deps/build");
        let entries = fs::read_dir(folder.join(&build)).into_iter().flatten().flatten();
        entries.map(move |entry| build.join(entry.file_name()))
    });
    let system = ["/usr/include", "/usr/local/include", "/opt/homebrew/include"].map(PathBuf::from);
    downloads
        .chain(system)
        .find(|candidate| folder.join(candidate).join("boost/version.hpp").is_file())
}
