//! Builds a C, C++ or Fortran benchmark with the Makefile in its folder.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use benchname_grammar::Language;
use benchname_workspace::{language_of_path, resolve_folders, with_slashes};

use crate::failure::Failure;
use crate::libraries;
use crate::manifest::{BENCHMARK_TASKS, NativeSources};
use crate::selection::{BenchmarkFile, is_header};
use crate::toolchain::{Toolchain, variable};

type Variables = Vec<(&'static str, String)>;

/// The Makefile of one benchmark file.
pub(crate) struct Makefile {
    pub(crate) path: PathBuf,
    text: String,
}

/// A benchmark that is built.
pub(crate) struct Executable {
    variables: Variables,
    /// `make run` starts only the first program of a Makefile that has several.
    own_program: Option<PathBuf>,
}

impl Makefile {
    pub(crate) fn of(file: &BenchmarkFile) -> Result<Self, Failure> {
        let path = file.folder().join("Makefile");
        let text = fs::read(&path).map_err(|error| {
            let advice = "add one with the targets `all` and `run`, as stdlib's benchmarks have";
            Failure::new(format!("cannot read the Makefile in its folder: {error}"), Some(advice))
        })?;
        Ok(Self { path, text: String::from_utf8_lossy(&text).into_owned() })
    }

    /// True if it takes sources or headers from the manifest. A Fortran Makefile lists its own.
    pub(crate) fn uses_manifest(&self, file: &BenchmarkFile) -> bool {
        file.language != Language::Fortran && (self.uses("SOURCE_FILES") || self.uses("INCLUDE"))
    }

    /// Builds from scratch, since the Makefiles do not know that a program depends on `src`.
    pub(crate) fn build(
        &self,
        file: &BenchmarkFile,
        tools: Toolchain,
    ) -> Result<Executable, Failure> {
        let mut variables = self.library_variables(file.folder())?;
        variables.extend(file.package_name.clone().map(|name| ("BENCHMARK_NAME", name)));
        if self.uses_manifest(file) {
            variables.extend(manifest_variables(file, tools)?);
        }
        // As in stdlib's recipes, what the user has set stays.
        variables.retain(|(name, _)| variable(name).is_none());
        let own_program = has_other_sources(file).then(|| file.path.with_extension("out"));

        let mut make = tools.command("make", file.folder());
        make.envs(variables.clone()).arg("--always-make");
        if let Some(name) = own_program.as_deref().and_then(Path::file_name) {
            make.args([OsStr::new("--"), name]);
        }
        tools.output(make).map_err(|failure| failure.because("the build failed"))?;
        Ok(Executable { variables, own_program })
    }

    fn uses(&self, name: &str) -> bool {
        self.text.contains(&format!("$({name})"))
    }

    /// The value that the Makefile gives a variable, if that is not empty.
    fn value(&self, name: &str) -> Option<String> {
        let text = self.text.replace("\r\n", "\n").replace("\\\n", " ");
        let values =
            text.lines().filter_map(|line| Some(line.strip_prefix(name)?.split_once('=')?.1));
        values.map(str::trim).find(|value| !value.is_empty()).map(str::to_owned)
    }

    fn lacks(&self, name: &str) -> bool {
        self.uses(name) && self.value(name).is_none() && variable(name).is_none()
    }

    fn library_variables(&self, folder: &Path) -> Result<Variables, Failure> {
        let mut variables = Vec::new();
        // Without its sources, a benchmark of Cephes' `sin` would build, and measure the C library's.
        if self.lacks("CEPHES_SRC") {
            let advice = "set CEPHES_SRC to its C files. In stdlib, `make install-deps-cephes` downloads them to deps/build";
            let (cephes, sources) = libraries::cephes(folder)
                .ok_or_else(|| Failure::new("it needs the Cephes library", Some(advice)))?;
            variables.push(("CEPHES", words("", &[cephes], folder)));
            variables.push(("CEPHES_SRC", words("", &sources, folder)));
        }
        let mut boost = variable("BOOST").map(|path| folder.join(path));
        if self.lacks("BOOST") {
            let advice = "install it, as with `apt install libboost-dev` or stdlib's `make install-deps-boost`, or set BOOST to the folder that holds `boost/`";
            let found = libraries::boost(folder)
                .ok_or_else(|| Failure::new("it needs Boost", Some(advice)))?;
            variables.push(("BOOST", relative(&found, folder)));
            boost = Some(found);
        }
        if self.uses("BOOST") && boost.as_deref().is_some_and(libraries::boost_needs_newer_cpp) {
            let flags = self.value("CXXFLAGS").map(|flags| flags.replace("++11", "++17"));
            variables.extend(flags.map(|flags| ("CXXFLAGS", flags)));
        }
        Ok(variables)
    }
}

impl Executable {
    pub(crate) fn command(&self, file: &BenchmarkFile, tools: Toolchain) -> Command {
        if let Some(program) = &self.own_program {
            return tools.command(program, file.folder());
        }
        let mut make = tools.command("make", file.folder());
        make.envs(self.variables.clone()).arg("run");
        make
    }
}

fn has_other_sources(file: &BenchmarkFile) -> bool {
    let paths =
        fs::read_dir(file.folder()).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut others = paths.filter(|path| *path != file.path && !is_header(path));
    others.any(|path| {
        let is_benchmark =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"bench"));
        is_benchmark && language_of_path(&path) == Some(file.language)
    })
}

fn manifest_variables(file: &BenchmarkFile, tools: Toolchain) -> Result<Variables, Failure> {
    let mut sources = NativeSources::read(&file.package, BENCHMARK_TASKS, tools)?;
    if let Some(blas) = libraries::blas(&file.package) {
        sources.include.push(blas.clone());
        sources.libpath.push(blas);
    }
    let mut variables = vec![
        ("INCLUDE", words("-I", &sources.include, file.folder())),
        ("SOURCE_FILES", words("", &sources.src, file.folder())),
        ("LIBPATH", words("-L", &sources.libpath, file.folder())),
        ("LIBRARIES", sources.libraries.join(" ")),
    ];
    variables.retain(|(_, value)| !value.is_empty());
    Ok(variables)
}

/// Paths as the value of a variable, which make expands and then hands to a shell.
fn words(flag: &str, paths: &[PathBuf], folder: &Path) -> String {
    let words = paths.iter().filter_map(|path| {
        // Quoting fails only for a NUL, which no path has.
        let quoted = shlex::try_quote(&relative(path, folder)).ok()?.replace('$', "$$");
        Some(format!("{flag}{quoted}"))
    });
    words.collect::<Vec<_>>().join(" ")
}

/// A prerequisite cannot be quoted, and a relative path avoids any blank above the project.
fn relative(path: &Path, folder: &Path) -> String {
    let relative = pathdiff::diff_paths(path, resolve_folders(folder));
    with_slashes(&Path::new(".").join(relative.as_deref().unwrap_or(path)))
}
