//! Builds a package's native add-on with node-gyp.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::failure::Failure;
use crate::node::{in_package, node};
use crate::process::Interrupt;

const NODE_GYP: &str = "node_modules/node-gyp/bin/node-gyp.js";

/// The Makefile that node-gyp writes puts these two absolute paths into shell commands without
/// quotes. The commands run in the package, so relative paths do as well.
const RELATIVE_PATHS: &str = "abs_builddir=build/Release abs_obj=build/Release/obj";

/// True if the package has an add-on to build.
pub(crate) fn has_recipe(package: &Path) -> bool {
    package.join("binding.gyp").is_file()
}

/// Where stdlib's `binding.gyp` puts the add-on.
pub(crate) fn path(package: &Path) -> PathBuf {
    package.join("src").join("addon.node")
}

/// Builds the add-on from scratch, and checks that it loads.
pub(crate) fn build(package: &Path, interrupt: &Interrupt) -> Result<(), Failure> {
    let executable = interrupt.output(node(package).args(["--print", "process.execPath"]))?;
    let executable = PathBuf::from(String::from_utf8_lossy(&executable).trim_end());
    let mut command = node_gyp(package, &executable);
    command.args(["rebuild", "--loglevel=error"]).env_remove("MAKEFLAGS");
    // Without this, node-gyp downloads the headers that Node.js already came with.
    let prefix = executable.ancestors().nth(2);
    if let Some(prefix) = prefix.filter(|prefix| prefix.join("include/node/common.gypi").is_file())
    {
        command.arg("--nodedir").arg(prefix);
    }
    if package.to_string_lossy().contains(|c: char| !c.is_alphanumeric() && !"/@._-".contains(c)) {
        command.env("MAKEFLAGS", RELATIVE_PATHS);
    }
    interrupt
        .output(&mut command)
        .map_err(|failure| failure.because("node-gyp cannot build the add-on"))?;

    // A benchmark would only print `SKIP` for an add-on that does not load.
    if path(package).exists() {
        let loaded =
            interrupt.output(node(package).args(["--eval", "require('./src/addon.node')"]));
        loaded.map_err(|failure| failure.because("the add-on does not load"))?;
    }
    Ok(())
}

/// The project's own node-gyp, else the one that comes with npm, else the one on `PATH`.
fn node_gyp(package: &Path, node_executable: &Path) -> Command {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let npm =
        env::split_paths(&search_path).find_map(|folder| folder.join("npm").canonicalize().ok());
    // On Unix `npm` is a link to `bin/npm-cli.js` in its package. On Windows that lies beside Node.js.
    let npm = npm.and_then(|script| Some(script.parent()?.parent()?.to_owned()));
    let beside_node = node_executable.with_file_name("node_modules").join("npm");
    let mut folders = package.ancestors().chain(npm.as_deref()).chain([&*beside_node]);
    let Some(script) =
        folders.find_map(|folder| Some(folder.join(NODE_GYP)).filter(|script| script.is_file()))
    else {
        let mut command = Command::new("node-gyp");
        in_package(&mut command, package);
        return command;
    };
    let mut command = node(package);
    command.arg(script);
    command
}
