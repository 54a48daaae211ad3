//! The version is `workspace.package.version` in `Cargo.toml`. The npm packages and the VSIX read it
//! when they are built. These files have no build, so they repeat it.

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[test]
fn the_emacs_package_has_the_version_of_the_program() {
    let header = format!(";; Version: {VERSION}");
    let has_header =
        include_str!("../editors/emacs/benchname.el").lines().any(|line| line == header);
    assert!(has_header, "editors/emacs/benchname.el needs the line `{header}`");
}

#[test]
fn the_recipe_for_pre_commit_names_the_tag_of_this_version() {
    let rev = format!("rev: v{VERSION} ");
    assert!(include_str!("../docs/ci.md").contains(&rev), "docs/ci.md needs `{rev}`");
}
