//! Builds a package's native add-on with node-gyp, and leaves the package as it was.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::failure::Failure;
use crate::libraries;
use crate::manifest::{ADDON_TASKS, NativeSources};
use crate::toolchain::{Toolchain, variable, variable_words};

const NODE_GYP: &str = "node_modules/node-gyp/bin/node-gyp.js";

/// Where stdlib's `binding.gyp` puts the add-on, and node-gyp's own folder.
pub(crate) const ADDON: &str = "src/addon.node";
const BUILD: &str = "build";

/// A folder in the package for the new add-on, and for the user's own build meanwhile.
const SCRATCH: &str = ".benchname-addon";

/// A built add-on. It is not at [`ADDON`], where stdlib would load it in place of the JavaScript
/// from then on, even if this process is killed. Dropping it removes it.
pub(crate) struct Addon {
    package: PathBuf,
}

impl Addon {
    /// Builds from scratch, and checks that the add-on loads.
    pub(crate) fn build(package: &Path, tools: Toolchain) -> Result<Self, Failure> {
        if tools.copy.is_some() {
            // This checks where the sources come from.
            NativeSources::read(package, ADDON_TASKS, tools)?;
        }
        let command = node_gyp(package, tools)?;
        // This undoes what a killed run has left.
        drop(Self { package: package.to_owned() });
        let addon = Self { package: package.to_owned() };
        addon.set_aside_earlier_build()?;
        tools
            .output(command)
            .map_err(|failure| failure.because("node-gyp cannot build the add-on"))?;
        if rename_if_present(&package.join(ADDON), &addon.path())? {
            addon.restore_earlier_build()?;
            // A benchmark would only print `SKIP` for an add-on that does not load.
            let mut command = tools.node(package);
            command.args(["--eval", "require(process.argv[1])"]).arg(addon.path());
            tools.output(command).map_err(|failure| failure.because("the add-on does not load"))?;
        }
        Ok(addon)
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.package.join(SCRATCH).join("addon.node")
    }

    /// While this folder exists, whatever is at [`ADDON`] and [`BUILD`] is not the user's.
    fn earlier_build(&self) -> PathBuf {
        self.package.join(SCRATCH).join("earlier")
    }

    fn set_aside_earlier_build(&self) -> io::Result<()> {
        let scratch = self.package.join(SCRATCH);
        fs::create_dir_all(scratch.join("moving/src"))?;
        fs::write(scratch.join(".gitignore"), "*\n")?;
        for product in [ADDON, BUILD] {
            rename_if_present(&self.package.join(product), &scratch.join("moving").join(product))?;
        }
        fs::rename(scratch.join("moving"), self.earlier_build())
    }

    fn restore_earlier_build(&self) -> io::Result<()> {
        let moving = self.package.join(SCRATCH).join("moving");
        if self.earlier_build().exists() {
            fs::remove_file(self.package.join(ADDON)).ok();
            fs::remove_dir_all(self.package.join(BUILD)).ok();
            fs::rename(self.earlier_build(), &moving)?;
        }
        for product in [ADDON, BUILD] {
            rename_if_present(&moving.join(product), &self.package.join(product))?;
        }
        Ok(())
    }
}

impl Drop for Addon {
    fn drop(&mut self) {
        if self.restore_earlier_build().is_ok() {
            fs::remove_dir_all(self.package.join(SCRATCH)).ok();
        }
    }
}

fn rename_if_present(from: &Path, to: &Path) -> io::Result<bool> {
    if from.symlink_metadata().is_err() {
        return Ok(false);
    }
    fs::rename(from, to).map(|()| true)
}

/// The command that builds the add-on.
fn node_gyp(package: &Path, tools: Toolchain) -> Result<Command, Failure> {
    let mut print_path = tools.node(package);
    print_path.args(["--print", "process.execPath"]);
    let node = PathBuf::from(tools.output(print_path)?.trim_end());
    let mut command = match node_gyp_script(package, &node) {
        Some(script) if variable("NODE_GYP").is_none() => {
            let mut command = tools.node(package);
            command.arg(script);
            command
        }
        _ => tools.tool("NODE_GYP", "node-gyp", package),
    };
    command.args(["rebuild", "--loglevel=error"]).env("GYP_DEFINES", gyp_defines(package));
    // Without this, node-gyp downloads the headers that Node.js already came with.
    let prefix = node.ancestors().nth(2);
    if let Some(prefix) = prefix.filter(|prefix| prefix.join("include/node/common.gypi").is_file())
    {
        command.arg("--nodedir").arg(prefix);
    }
    command.args(variable_words("NODE_GYP_FLAGS"));
    command.env("MAKEFLAGS", make_flags(package));
    Ok(command)
}

/// Overrides for the Makefile that node-gyp writes.
fn make_flags(package: &Path) -> String {
    // The path of an object file repeats each `../` of its source's. From this depth, that of a
    // dependency cannot lead out of `build`.
    let objects = format!("Release/{}obj", "_/".repeat(package.components().count()));
    if package.to_string_lossy().contains(|c: char| !c.is_alphanumeric() && !"/@._-".contains(c)) {
        // It puts these two absolute paths into shell commands without quotes. The commands run in
        // the package, so relative paths do as well.
        return format!("obj={objects} abs_builddir=build/Release abs_obj=build/{objects}");
    }
    format!("obj={objects}")
}

/// The project's own node-gyp, or else the one that comes with npm.
fn node_gyp_script(package: &Path, node: &Path) -> Option<PathBuf> {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let npm =
        env::split_paths(&search_path).find_map(|folder| folder.join("npm").canonicalize().ok());
    // On Unix `npm` is a link to `bin/npm-cli.js` in its package. On Windows that lies beside Node.js.
    let npm = npm.and_then(|script| Some(script.parent()?.parent()?.to_owned()));
    let beside_node = node.with_file_name("node_modules").join("npm");
    let folders = package.ancestors().chain(npm.as_deref()).chain([&*beside_node]);
    folders.map(|folder| folder.join(NODE_GYP)).find(|script| script.is_file())
}

/// What stdlib's recipe defines, and then what the user has, which takes precedence.
fn gyp_defines(package: &Path) -> String {
    let values = [
        ("fortran_compiler", variable("FORTRAN_COMPILER").or_else(|| variable("FC"))),
        ("blas", variable("BLAS")),
        ("blas_dir", libraries::blas(package).map(|path| path.to_string_lossy().into_owned())),
        ("simd", variable("SIMD")),
        ("simd_dir", variable("SIMD_DIR")),
    ];
    let defines = values
        .into_iter()
        .filter_map(|(name, value)| Some(format!("{name}={}", shlex::try_quote(&value?).ok()?)));
    let own = ["NODE_GYP_DEFINES", "GYP_DEFINES"].into_iter().filter_map(variable);
    defines.chain(own).collect::<Vec<_>>().join(" ")
}
