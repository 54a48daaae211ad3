//! A copy of a revision on disk, which git updates. It is a sparse working tree with an index of
//! its own, which the repository does not know of.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::files::{GIT, MANIFEST, Repository, run_git, with_slashes};

/// The folders of a package that no other package loads. They are most of stdlib's monorepo.
const EXTRAS: [&str; 4] = ["benchmark", "docs", "examples", "test"];

const SETTINGS: [&str; 9] = [
    "core.sparseCheckout=true",
    "core.sparseCheckoutCone=false",
    "index.sparse=false",
    "sparse.expectFilesOutsideOfPatterns=true",
    "core.splitIndex=false",
    "core.ignoreStat=false",
    "submodule.recurse=false",
    "checkout.workers=0",
    // Git would run the hook `post-index-change`.
    "core.hooksPath=/dev/null",
];

/// What the copy has in full. Of other packages, it lacks the tests, docs, examples and benchmarks.
#[derive(Default)]
pub struct CopyScope<'s> {
    /// Packages, without those that are nested in them.
    pub packages: Vec<&'s Path>,
    /// Folders, with everything below them.
    pub folders: Vec<&'s Path>,
}

impl Repository {
    /// Creates the folder for the copy. It is on the working tree's file system, since a benchmark
    /// that writes files would otherwise compare two file systems.
    pub fn copy_folder(&self) -> io::Result<PathBuf> {
        let folder = if device(&self.git_folder) == device(&self.root) {
            self.git_folder.join("benchname")
        } else {
            self.root.join(".benchname")
        };
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(".gitignore"), "*\n")?;
        Ok(folder)
    }

    /// Makes `folder/tree` hold the files of `tree` and no others, and returns that path. The caller
    /// has to keep other processes out of `folder`.
    pub fn update_copy(&self, folder: &Path, tree: &str, scope: &CopyScope) -> io::Result<PathBuf> {
        let (git_folder, root) = (folder.join("git"), folder.join("tree"));
        fs::create_dir_all(git_folder.join("info"))?;
        fs::create_dir_all(&root)?;
        let common = fs::read_to_string(self.git_folder.join("commondir")).unwrap_or_default();
        let common = self.git_folder.join(common.trim_end());
        fs::write(git_folder.join("commondir"), common.as_os_str().as_encoded_bytes())?;
        fs::write(git_folder.join("HEAD"), "ref: refs/benchname/none\n")?;
        fs::write(root.join(GIT), "gitdir: ../git\n")?;
        // Only a run that was killed leaves this.
        fs::remove_file(git_folder.join("index.lock")).ok();

        let git = |arguments: &[&str]| {
            let mut command = self.git(&SETTINGS.map(|setting| ["-c", setting]).concat());
            command.current_dir(&root).env("GIT_WORK_TREE", &root).env("GIT_DIR", &git_folder);
            run_git(command.env("GIT_INDEX_FILE", git_folder.join("index")).args(arguments))
        };
        // The state is absent during an update, so that one which is cut short is done again in full.
        let state_file = folder.join("state.json");
        let earlier =
            fs::read(&state_file).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let earlier = earlier.filter(|earlier: &CopyState| earlier.tree == tree);
        fs::remove_file(&state_file).ok();

        let used =
            earlier.as_ref().map_or(".".into(), |earlier| format!(":(literal)./{}", earlier.used));
        git(&["clean", "-ffdxq", "--", &used])?;
        let false_extras = match &earlier {
            Some(earlier) => earlier.false_extras.clone(),
            None => {
                let listing = self.run(&["ls-tree", "-r", "-z", "--name-only", tree])?;
                false_extras(&String::from_utf8_lossy(&listing))
                    .into_iter()
                    .map(String::from)
                    .collect()
            }
        };
        let state = CopyState::new(tree, false_extras, scope, &self.root);
        if earlier.as_ref() != Some(&state)
            || !git_folder.join("index").exists()
            || git(&["diff-files", "--quiet"]).is_err()
        {
            fs::write(git_folder.join("info/sparse-checkout"), state.sparse_patterns())?;
            // In a partial clone, this fetches all missing files at once.
            git(&["read-tree", "--reset", "-u", tree])?;
        }
        fs::write(state_file, serde_json::to_vec(&state)?)?;
        Ok(root)
    }
}

/// What the last update made of the copy.
#[derive(PartialEq, serde::Serialize, serde::Deserialize)]
struct CopyState {
    tree: String,
    false_extras: Vec<String>,
    scope_patterns: Vec<String>,
    /// The folder that holds the whole scope, and so all that builds and benchmarks have written.
    used: String,
}

impl CopyState {
    fn new(tree: &str, false_extras: Vec<String>, scope: &CopyScope, root: &Path) -> Self {
        let (mut scope_patterns, mut used) = (Vec::new(), None);
        for (folders, below) in [(&scope.packages, "/*"), (&scope.folders, "/**")] {
            for folder in folders.iter().filter_map(|folder| folder.strip_prefix(root).ok()) {
                let pattern = format!("/{}{below}", escape(&with_slashes(folder)));
                scope_patterns.push(pattern.replace("//", "/"));
                used = used.unwrap_or(folder).ancestors().find(|common| folder.starts_with(common));
            }
        }
        let used = used.map(with_slashes).unwrap_or_default();
        Self { tree: tree.to_owned(), false_extras, scope_patterns, used }
    }

    /// Git tries each pattern on each file, so these leave the extras out by name, and list the few
    /// exceptions.
    fn sparse_patterns(&self) -> String {
        let mut patterns = vec!["/*".to_owned(), "!README.md".to_owned()];
        patterns.extend(EXTRAS.map(|name| format!("!{name}/")));
        patterns.extend(self.false_extras.iter().map(|folder| format!("/{}/", escape(folder))));
        [patterns.join("\n"), self.scope_patterns.join("\n")].join("\n")
    }
}

/// The folders with the name of an extra that are not directly in a package, or that hold one.
fn false_extras(listing: &str) -> BTreeSet<&str> {
    let (mut folders, mut packages) = (Vec::new(), HashSet::new());
    for (folder, name) in listing.split('\0').map(split_last) {
        if folders.last() != Some(&folder) {
            folders.push(folder);
        }
        if name == MANIFEST {
            packages.insert(folder);
        }
    }
    let mut exceptions = BTreeSet::new();
    for folder in folders {
        let is_package = packages.contains(folder);
        let mut ancestor = folder;
        while !ancestor.is_empty() {
            let (parent, name) = split_last(ancestor);
            if EXTRAS.contains(&name) && (is_package || !packages.contains(parent)) {
                exceptions.insert(ancestor);
            }
            ancestor = parent;
        }
    }
    exceptions
}

fn split_last(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// A pattern that matches `path`. A character with a meaning in patterns becomes a wildcard.
fn escape(path: &str) -> String {
    path.replace(['*', '[', '\\', '\n', '\r'], "?")
}

#[cfg(unix)]
fn device(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|metadata| std::os::unix::fs::MetadataExt::dev(&metadata))
}

#[cfg(not(unix))]
fn device(path: &Path) -> Option<std::path::Component<'_>> {
    path.components().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_an_extra_only_directly_in_a_package_and_with_none_below() {
        let listing = [
            "a/package.json",
            "a/test/data.json",
            "b/docs/c/lib/c.js",
            "b/docs/c/package.json",
            "b/docs/c/test/c.js",
            "b/lib/test/b.js",
            "b/package.json",
            "docs/a.md",
            "package.json",
        ];
        assert_eq!(Vec::from_iter(false_extras(&listing.join("\0"))), ["b/docs", "b/lib/test"]);
    }
}
