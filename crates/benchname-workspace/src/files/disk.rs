//! The files on disk.

use std::cell::LazyCell;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::{fs, io, thread};

use benchname_source::{SourceError, limits};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::error::FileError;
use super::paths::{are_case_variants, language_of_path, resolve_folders};
use super::repository::tracked_files;
use super::retry::while_locked;
use super::store::{Depth, MANIFEST, Store};
use super::walk::{OnFolder, Walk};
use super::{store, walk};

pub(crate) struct Disk;

impl Store for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        // Opening a named pipe would block forever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        if metadata.len() > limits::FILE_SIZE as u64 {
            return Err(io::Error::other(SourceError::TooLarge));
        }
        store::decode(while_locked(|| fs::read(path))?)
    }

    fn has(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_folder(&self, path: &Path) -> io::Result<bool> {
        path.symlink_metadata().map(|_| path.is_dir())
    }

    fn sources(&self, folder: &Path, depth: Depth) -> Vec<Result<PathBuf, FileError>> {
        self.list(folder, depth, &|_| {})
    }
}

impl Disk {
    /// [`Store::sources`]. As in git, ignore files apply only to files that are not tracked.
    pub(super) fn list(
        &self,
        folder: &Path,
        depth: Depth,
        on_folder: OnFolder,
    ) -> Vec<Result<PathBuf, FileError>> {
        let (mut walk, tracked) = match depth {
            Depth::Everything => walk_tree(folder, on_folder),
            Depth::Package | Depth::Folder => {
                // Starting git takes longer than the walk, so it is asked only when it matters.
                let mut walk = walk::part(folder, |inner| depth.enters(self, inner), on_folder);
                let tracked = if walk.has_ignored { tracked_files(folder) } else { Ok(Vec::new()) };
                let tracked = tracked.map_err(|error| walk.errors.push(error));
                (walk, tracked.unwrap_or_default())
            }
        };
        let missed = missed_sources(&walk, &tracked, folder, depth);
        if depth == Depth::Everything {
            // Where a whole package is below an ignored folder, it gets the same files as it does
            // when it is listed by itself.
            let packages: FxHashSet<_> =
                missed.iter().filter_map(|file| package_below(file, folder)).collect();
            let walk_package =
                |root| walk::part(root, |inner| Depth::Package.enters(self, inner), on_folder);
            let walks: Vec<_> = packages.into_par_iter().map(walk_package).collect();
            walks.into_iter().for_each(|package| walk.sources.extend(package.sources));
        }
        walk.sources.extend(missed);
        let sources =
            walk.sources.into_iter().filter(|(path, is_link)| !(*is_link && is_alias(path)));
        sources.map(|(path, _)| Ok(path)).chain(walk.errors.into_iter().map(Err)).collect()
    }
}

/// The walk of `folder`, and the tracked files of every repository in it or around it.
fn walk_tree(folder: &Path, on_folder: OnFolder) -> (Walk, Vec<PathBuf>) {
    let (mut walk, outer) = thread::scope(|scope| {
        let tracked = scope.spawn(|| tracked_files(folder));
        (walk::tree(folder, on_folder), tracked.join().unwrap_or_else(|panic| resume_unwind(panic)))
    });
    let nested = walk.repositories.par_iter().filter(|root| *root != folder);
    let mut listings: Vec<_> = nested.map(|root| (root.as_path(), tracked_files(root))).collect();
    listings.push((folder, outer));
    let mut tracked = Vec::new();
    for (root, listing) in listings {
        match listing {
            Ok(files) => tracked.extend(files),
            // If nothing is ignored, the walk is complete without git.
            Err(_) if !walk::part(root, |_| true, &|_| {}).has_ignored => {}
            Err(error) => walk.errors.push(error),
        }
    }
    (walk, tracked)
}

/// The tracked sources that exist and that `walk` ignored, in the form of [`Walk::sources`].
fn missed_sources(
    walk: &Walk,
    tracked: &[PathBuf],
    folder: &Path,
    depth: Depth,
) -> Vec<(PathBuf, bool)> {
    let missed = tracked.iter().filter(|file| {
        language_of_path(file).is_some()
            && !walk.sources.contains_key(*file)
            && store::is_listed(&Disk, file, folder, depth)
    });
    // Where letter case doesn't count, git may spell a file that the walk has found differently.
    let lowercase = |path: &Path| path.to_string_lossy().to_lowercase();
    let found = LazyCell::new(|| {
        walk.sources.keys().map(|path| (lowercase(path), path)).collect::<FxHashMap<_, _>>()
    });
    let missed = missed.filter(|file| {
        !found.get(&lowercase(file)).is_some_and(|other| are_case_variants(file, other))
    });
    let existing = missed.filter_map(|file| {
        let kind = file.symlink_metadata().ok()?.file_type();
        (!kind.is_dir()).then(|| (file.clone(), kind.is_symlink()))
    });
    existing.collect()
}

fn package_below<'f>((file, _): &'f (PathBuf, bool), folder: &Path) -> Option<&'f Path> {
    let mut folders = file.ancestors().skip(1).take_while(|&parent| parent != folder);
    folders.find(|parent| parent.join(MANIFEST).exists())
}

fn is_alias(link: &Path) -> bool {
    dunce::canonicalize(link).is_ok_and(|target| store::is_alias(&resolve_folders(link), &target))
}
