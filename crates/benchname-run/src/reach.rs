//! Decides whether a change can affect a benchmark file. In doubt, it can.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use benchname_grammar::Language;
use benchname_grammar::vocabulary::NATIVE;
use benchname_workspace::{MANIFEST, Workspace, language_of_path};

use crate::changes::ChangedFiles;
use crate::failure::Failure;
use crate::makefile::Makefile;
use crate::manifest::{ADDON_TASKS, BENCHMARK_TASKS, NativeSources};
use crate::process::Connection;
use crate::script::{self, ScriptMode, ScriptProcess};
use crate::selection::{BenchmarkFile, is_header};
use crate::toolchain::{Toolchain, variable};

/// The extensions of files that no compiler reads.
const NEVER_COMPILED: [&str; 8] = ["js", "cjs", "mjs", "ts", "md", "tap", "py", "jl"];

/// The folders of a package whose code no benchmark imports.
const NEVER_IMPORTED: [&str; 5] = ["benchmark", "docs", "examples", "scripts", "test"];

/// With one of these, a recipe may take a source that it does not name.
const WILDCARDS: [&str; 4] = ["wildcard", "*.c", "*.f", "find "];

pub(crate) struct ChangeReach<'r> {
    pub(crate) changes: &'r ChangedFiles,
    pub(crate) workspace: &'r Workspace,
}

impl ChangeReach<'_> {
    /// Takes the revision's version of a file, and then the working tree's. A file that cannot be
    /// examined counts as reached, so that its failure is reported.
    pub(crate) fn includes(
        &self,
        [old, file]: [&BenchmarkFile; 2],
        [old_tools, tools]: [Toolchain; 2],
    ) -> bool {
        if self.changes.iter().next().is_none() {
            return false;
        }
        // Loaded files are known by their real paths, so a link may now lead to any of them.
        if self.changes.touch(&file.path) || self.changes.iter().any(Path::is_symlink) {
            return true;
        }
        match file.language {
            Language::JavaScript => {
                // Only the revision can show that it loads a file which has since been deleted.
                let has_deletion = self.changes.iter().any(|path| !path.exists());
                self.includes_addon(file, tools).unwrap_or(true)
                    || self.is_loaded_by(file, tools)
                    || (has_deletion && self.is_loaded_by(old, old_tools))
            }
            Language::C | Language::Cpp | Language::Fortran => {
                self.includes_executable(file, tools).unwrap_or(true)
            }
            Language::Python | Language::Julia | Language::R => {
                self.changes.iter().any(|changed| self.may_import(file, changed))
            }
        }
    }

    /// Runs a JavaScript file of either side, with one iteration of each benchmark, until it loads
    /// or reads a changed file.
    fn is_loaded_by(&self, file: &BenchmarkFile, tools: Toolchain) -> bool {
        let command = script::command(file, ScriptMode::Trace, None, true, tools);
        let Ok(process) = tools.start(command, Connection::Messages) else { return true };
        let on_load = |path: &Path| {
            let path = tools.copy.map_or(path.to_owned(), |copy| copy.path_in_working_tree(path));
            // Node.js reads the `package.json` unseen.
            let manifest = self.workspace.package_of(&path).map(|root| root.join(MANIFEST));
            if self.changes.touch(&path) || manifest.is_some_and(|path| self.changes.touch(&path)) {
                return Err(Failure::new("it loads a changed file", None));
            }
            Ok(())
        };
        let mut script =
            ScriptProcess { process, wants: Box::new(|_| true), on_load: Box::new(on_load) };
        while let Some(batch) = script.next_batch() {
            // With a stub for the add-on, a benchmark could fail for no reason of its own.
            for (index, registered) in batch.iter().enumerate() {
                if !registered.is_skipped && !file.needs_addon {
                    script.sample(index, 1).ok();
                }
            }
            script.end_batch();
        }
        script.process.finish().failure.is_some()
    }

    fn includes_addon(&self, file: &BenchmarkFile, tools: Toolchain) -> Result<bool, Failure> {
        if !file.needs_addon || !self.has_compiled_file() {
            return Ok(false);
        }
        let recipes = ["binding.gyp", "include.gypi"].map(|name| file.package.join(name));
        let mut sources = NativeSources::read(&file.package, ADDON_TASKS, tools)?;
        sources.src.push(file.package.join("src/addon.c"));
        Ok(self.includes_build(&file.package, &recipes, &sources))
    }

    fn includes_executable(&self, file: &BenchmarkFile, tools: Toolchain) -> Result<bool, Failure> {
        if !self.has_compiled_file() {
            return Ok(false);
        }
        let makefile = Makefile::of(file)?;
        let mut sources = NativeSources::default();
        if makefile.uses_manifest(file) && !times_another_library(file) {
            sources = NativeSources::read(&file.package, BENCHMARK_TASKS, tools)?;
        }
        sources.src.push(file.path.clone());
        Ok(self.includes_build(&file.package, &[makefile.path], &sources))
    }

    fn has_compiled_file(&self) -> bool {
        self.changes.iter().any(may_be_compiled)
    }

    /// True if a changed file is an input of a build, or one that an input may include.
    fn includes_build(&self, package: &Path, recipes: &[PathBuf], sources: &NativeSources) -> bool {
        let inputs = || recipes.iter().chain(&sources.src);
        if inputs()
            .chain(&sources.include)
            .chain(&sources.manifests)
            .any(|path| self.changes.touch(path))
        {
            return true;
        }
        let mut recipe: String = recipes.iter().map(|path| code_of(path)).collect();
        recipe.extend(["SOURCE_FILES", "INCLUDE"].into_iter().filter_map(variable));
        let has_wildcard = WILDCARDS.iter().any(|wildcard| recipe.contains(wildcard));
        let includes: String = sources.src.iter().map(|path| include_lines(path)).collect();
        // A header may include another, and a recipe may have sources and include folders of its own.
        let may_use_any_header =
            includes.contains('"') || includes.contains("<stdlib/") || recipe.contains("../");
        self.changes.iter().filter(|changed| may_be_compiled(changed)).any(|changed| {
            if mentions(&recipe, changed) || mentions(&includes, changed) {
                return true;
            }
            if is_header(changed) {
                let is_beside_source =
                    sources.src.iter().any(|path| path.parent() == changed.parent());
                return is_beside_source || (may_use_any_header && changed.starts_with(package));
            }
            has_wildcard && language_of_path(changed).is_some() && changed.starts_with(package)
        })
    }

    /// Benchmarks in these languages time other people's libraries, but may have helpers.
    fn may_import(&self, file: &BenchmarkFile, changed: &Path) -> bool {
        let is_same_language = language_of_path(changed) == Some(file.language);
        if changed.parent() == Some(file.folder()) && language_of_path(changed).is_none() {
            return true;
        }
        let Some(package) = self.workspace.package_of(changed) else { return is_same_language };
        let is_apart = NEVER_IMPORTED.iter().any(|name| changed.starts_with(package.join(name)));
        is_same_language && (!is_apart || changed.starts_with(file.folder()))
    }
}

fn may_be_compiled(path: &Path) -> bool {
    !path.extension().and_then(OsStr::to_str).is_some_and(|text| NEVER_COMPILED.contains(&text))
}

/// Beside `c/native`, a C file that includes no header of the project times the C library.
fn times_another_library(file: &BenchmarkFile) -> bool {
    let includes = include_lines(&file.path);
    file.folder().join(NATIVE).is_dir() && !includes.contains("stdlib/") && !includes.contains('"')
}

/// The lines of a recipe that are no comments.
fn code_of(recipe: &Path) -> String {
    lines_where(recipe, |line| !line.starts_with('#'))
}

fn include_lines(source: &Path) -> String {
    lines_where(source, |line| {
        line.trim_start_matches(['#', ' ', '\t']).to_lowercase().starts_with("include")
    })
}

fn lines_where(path: &Path, is_wanted: fn(&str) -> bool) -> String {
    let bytes = fs::read(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.split_inclusive('\n')
        .filter(|line| is_wanted(line.trim_start_matches(['\u{FEFF}', ' ', '\t'])))
        .collect()
}

/// True if `text` has the name of the file as a word of its own.
fn mentions(text: &str, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_in_word = |c: char| c.is_alphanumeric() || "._-".contains(c);
    text.match_indices(&*name).any(|(start, _)| {
        !text[..start].ends_with(is_in_word) && !text[start + name.len()..].starts_with(is_in_word)
    })
}
