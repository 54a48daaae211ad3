//! The version is `workspace.package.version` in `Cargo.toml`. The npm packages and the VSIX read it
//! when they are built. An Emacs package has no build, so its header repeats it.

#[test]
fn the_emacs_package_has_the_version_of_the_program() {
    let header = concat!(";; Version: ", env!("CARGO_PKG_VERSION"));
    let has_header =
        include_str!("../editors/emacs/benchname.el").lines().any(|line| line == header);
    assert!(has_header, "editors/emacs/benchname.el needs the line `{header}`");
}
