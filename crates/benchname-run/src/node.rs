//! Starts Node.js, with the two scripts that benchname brings.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io, iter};

use tempfile::TempDir;

pub(crate) const MODULES: &str = "node_modules";

/// Starts the line with which `preload.cjs` asks whether to run a benchmark. The name follows.
pub(crate) const QUESTION: &[u8] = b"benchname?";

/// The scripts, in a temporary folder.
pub(crate) struct Scripts(TempDir);

impl Scripts {
    pub(crate) fn write() -> io::Result<Self> {
        let scripts = Self(tempfile::Builder::new().prefix("benchname-").tempdir()?);
        fs::write(scripts.preload(), include_str!("scripts/preload.cjs"))?;
        fs::write(scripts.manifest(), include_str!("scripts/manifest.cjs"))?;
        Ok(scripts)
    }

    pub(crate) fn preload(&self) -> PathBuf {
        self.0.path().join("preload.cjs")
    }

    pub(crate) fn manifest(&self) -> PathBuf {
        self.0.path().join("manifest.cjs")
    }
}

/// The program that an environment variable names, as in stdlib's recipes, or else `default`.
pub(crate) fn program(variable: &str, default: &str) -> Command {
    Command::new(env::var_os(variable).filter(|path| !path.is_empty()).unwrap_or(default.into()))
}

/// Node.js, in the folder of a package.
pub(crate) fn node(package: &Path) -> Command {
    let mut command = program("NODE", "node");
    in_package(&mut command, package);
    command
}

/// Makes `command` run in `package`. In the monorepo, `NODE_PATH` starts with its `lib/node_modules`.
pub(crate) fn in_package(command: &mut Command, package: &Path) {
    command.current_dir(package);
    if let Some(modules) = package.ancestors().find(|folder| folder.ends_with(MODULES)) {
        let inherited = env::var_os("NODE_PATH");
        let paths =
            iter::once(modules.to_owned()).chain(inherited.iter().flat_map(env::split_paths));
        command.envs(env::join_paths(paths).map(|paths| ("NODE_PATH", paths)));
    }
}
