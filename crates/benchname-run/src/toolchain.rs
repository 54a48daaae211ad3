//! Starts the programs of one side, in the environment that stdlib's recipes give them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io, iter};

use tempfile::TempDir;

use crate::changes::MODULES;
use crate::failure::Failure;
use crate::process::{Connection, Interrupt, Process};
use crate::revision::RevisionCopy;

/// The scripts that benchname brings, in a temporary folder.
pub(crate) struct Helpers(TempDir);

impl Helpers {
    pub(crate) fn write() -> io::Result<Self> {
        let helpers = Self(tempfile::Builder::new().prefix("benchname-").tempdir()?);
        fs::write(helpers.preload(), include_str!("scripts/preload.cjs"))?;
        fs::write(helpers.manifest(), include_str!("scripts/manifest.cjs"))?;
        fs::write(helpers.imports(), include_str!("scripts/imports.py"))?;
        Ok(helpers)
    }

    pub(crate) fn preload(&self) -> PathBuf {
        self.0.path().join("preload.cjs")
    }

    pub(crate) fn imports(&self) -> PathBuf {
        self.0.path().join("imports.py")
    }

    pub(crate) fn manifest(&self) -> PathBuf {
        self.0.path().join("manifest.cjs")
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Toolchain<'t> {
    pub(crate) helpers: &'t Helpers,
    pub(crate) interrupt: &'t Interrupt,
    pub(crate) timeout: Duration,
    /// None on the working tree's side.
    pub(crate) copy: Option<&'t RevisionCopy>,
}

/// The value of an environment variable, unless it is empty.
pub(crate) fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// The words of a variable, as a shell splits them.
pub(crate) fn variable_words(name: &str) -> Vec<String> {
    variable(name).and_then(|value| shlex::split(&value)).unwrap_or_default()
}

impl Toolchain<'_> {
    /// A command that runs in `folder`. In the monorepo, `NODE_PATH` starts with its `lib/node_modules`.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>, folder: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(folder).env("PWD", folder).env_remove("MAKEFLAGS");
        command.env("NODE_ENV", variable("NODE_ENV").as_deref().unwrap_or("benchmark"));
        let redirected = self.copy.map(RevisionCopy::variables).unwrap_or_default();
        let node_path: Option<OsString> =
            redirected.get(OsStr::new("NODE_PATH")).cloned().or_else(|| env::var_os("NODE_PATH"));
        command.envs(redirected);
        if let Some(modules) = folder.ancestors().find(|folder| folder.ends_with(MODULES)) {
            let paths =
                iter::once(modules.to_owned()).chain(node_path.iter().flat_map(env::split_paths));
            command.envs(env::join_paths(paths).map(|paths| ("NODE_PATH", paths)));
        }
        command
    }

    /// The program that an environment variable names, with any flags, or else `default`.
    pub(crate) fn tool(&self, name: &str, default: &str, folder: &Path) -> Command {
        if let Some(path) = variable(name).filter(|path| Path::new(path).is_file()) {
            return self.command(std::path::absolute(&path).unwrap_or(path.into()), folder);
        }
        let words = variable_words(name);
        let mut command = self.command(words.first().map_or(default, String::as_str), folder);
        command.args(words.iter().skip(1));
        command
    }

    pub(crate) fn node(&self, folder: &Path) -> Command {
        self.tool("NODE", "node", folder)
    }

    pub(crate) fn start(&self, command: Command, link: Connection) -> Result<Process, Failure> {
        Process::start(command, link, self.timeout, self.interrupt)
    }

    /// Runs a program that has to succeed, and returns its stdout.
    pub(crate) fn output(&self, command: Command) -> Result<String, Failure> {
        let finished = self.start(command, Connection::Pipe)?.finish();
        finished.failure.map_or(Ok(String::from_utf8_lossy(&finished.stdout).into_owned()), Err)
    }

    /// Fails if this is the revision's side, and `file` is code of the working tree.
    pub(crate) fn check_origin(&self, file: &Path) -> Result<(), Failure> {
        if self.copy.is_some_and(|copy| copy.is_foreign(file)) {
            let cause = format!("the revision would load {} from the working tree", file.display());
            return Err(Failure::tainted(cause));
        }
        Ok(())
    }
}
