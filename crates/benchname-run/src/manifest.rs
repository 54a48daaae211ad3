//! Reads a package's `manifest.json` with stdlib's own resolver.

use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::toolchain::Toolchain;

/// The tasks of a C benchmark, and those of an add-on. The first that has sources counts.
pub(crate) const BENCHMARK_TASKS: &[&str] = &["benchmark"];
pub(crate) const ADDON_TASKS: &[&str] = &["build", "benchmark"];

/// What a build takes from the package and its dependencies. `manifest.cjs` prints it.
#[derive(Default, serde::Deserialize)]
pub(crate) struct NativeSources {
    pub(crate) include: Vec<PathBuf>,
    pub(crate) src: Vec<PathBuf>,
    pub(crate) libpath: Vec<PathBuf>,
    pub(crate) libraries: Vec<String>,
    /// The manifests that were read.
    pub(crate) manifests: Vec<PathBuf>,
}

impl NativeSources {
    /// Empty if the package has no manifest.
    pub(crate) fn read(package: &Path, tasks: &[&str], tools: Toolchain) -> Result<Self, Failure> {
        if !package.join("manifest.json").is_file() {
            return Ok(Self::default());
        }
        let unreadable = "cannot read the package's manifest.json";
        let mut command = tools.node(package);
        command.arg(tools.helpers.manifest()).args(tasks);
        let json = tools.output(command).map_err(|failure| failure.because(unreadable))?;
        let sources: Self = serde_json::from_str(json.lines().last().unwrap_or_default())
            .map_err(|error| Failure::new(format!("{unreadable}: {error}"), None))?;
        sources.src.iter().chain(&sources.include).try_for_each(|path| tools.check_origin(path))?;
        Ok(sources)
    }
}
