//! The files of git's index or of a revision, read from git's objects.

use std::ffi::OsStr;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use benchname_source::SourceError;
use path_clean::PathClean;

use super::failure::GitFailure;
use super::objects::ObjectReader;
use crate::files::{
    Depth, Disk, FileError, Repository, Store, decode_path, language_of_path, store,
};
use crate::sync::lock;

/// The longest chain of symbolic links that is followed, as in Linux.
const MAX_LINKS: usize = 40;

/// The files that git has recorded, at their paths in the working tree. Paths outside the
/// repository, such as a settings file above it, are read from disk.
pub(crate) struct Snapshot {
    repository: Repository,
    /// Git's listing. Entries point into it, since few of a large repository's are ever used.
    listing: Vec<u8>,
    /// Sorted by the bytes of their paths, as git lists them. Submodules are left out.
    entries: Vec<TreeEntry>,
    /// Started by the first read.
    reader: Mutex<Option<ObjectReader>>,
    failure: GitFailure,
}

struct TreeEntry {
    path: Range<usize>,
    object: Range<usize>,
    is_link: bool,
    has_conflict: bool,
    /// Set if a sparse checkout may leave the file out of the working tree.
    is_sparse: bool,
}

impl Snapshot {
    pub(crate) fn of_index(repository: &Repository, failure: &GitFailure) -> io::Result<Self> {
        let listing = repository.run(&["ls-files", "--stage", "-t", "-z"])?;
        // A record is `TAG MODE OBJECT STAGE`, a tab and the path.
        Ok(Self::new(repository, failure, listing, "H ".len(), "H 100644 ".len()))
    }

    pub(crate) fn of_tree(
        repository: &Repository,
        tree: &str,
        failure: &GitFailure,
    ) -> io::Result<Self> {
        let listing = repository.run(&["ls-tree", "-r", "-z", tree])?;
        // A record is `MODE blob OBJECT`, a tab and the path.
        Ok(Self::new(repository, failure, listing, 0, "100644 blob ".len()))
    }

    fn new(
        repository: &Repository,
        failure: &GitFailure,
        listing: Vec<u8>,
        mode_at: usize,
        object_at: usize,
    ) -> Self {
        let mut next = 0;
        let entries = memchr::memchr_iter(0, &listing).filter_map(|end| {
            let start = std::mem::replace(&mut next, end + 1);
            let head = &listing[start..start + memchr::memchr(b'\t', &listing[start..end])?];
            let mode = head.get(mode_at..mode_at + 6).filter(|&mode| mode != b"160000")?;
            let object = head.get(object_at..)?.split(|&byte| byte == b' ').next()?;
            Some(TreeEntry {
                path: start + head.len() + 1..end,
                object: start + object_at..start + object_at + object.len(),
                is_link: mode == b"120000",
                has_conflict: head.starts_with(b"M "),
                is_sparse: head.starts_with(b"S "),
            })
        });
        let mut entries: Vec<_> = entries.collect();
        // A file with a conflict has one record for each side.
        entries.dedup_by_key(|entry| &listing[entry.path.clone()]);
        Self {
            repository: repository.clone(),
            listing,
            entries,
            reader: Mutex::default(),
            failure: failure.clone(),
        }
    }

    /// `path` as git writes it. `None` outside the repository.
    fn key(&self, path: &Path) -> Option<Vec<u8>> {
        let components = path.strip_prefix(&self.repository.root).ok()?.iter();
        Some(components.map(OsStr::as_encoded_bytes).collect::<Vec<_>>().join(&b'/'))
    }

    fn key_of(&self, entry: &TreeEntry) -> &[u8] {
        &self.listing[entry.path.clone()]
    }

    fn entry(&self, path: &Path) -> Option<&TreeEntry> {
        let key = self.key(path)?;
        let index = self.entries.binary_search_by(|entry| self.key_of(entry).cmp(&key)).ok()?;
        Some(&self.entries[index])
    }

    fn entries_below(&self, folder: &Path) -> &[TreeEntry] {
        if self.repository.root.starts_with(folder) {
            return &self.entries;
        }
        let Some(mut prefix) = self.key(folder) else { return &[] };
        prefix.push(b'/');
        let rest =
            &self.entries[self.entries.partition_point(|entry| self.key_of(entry) < &*prefix)..];
        &rest[..rest.partition_point(|entry| self.key_of(entry).starts_with(&prefix))]
    }

    /// Whether a sparse checkout may leave the file at `path` out of the working tree.
    pub(crate) fn is_sparse(&self, path: &Path) -> bool {
        self.entry(path).is_some_and(|entry| entry.is_sparse)
    }

    /// Those of [`Store::sources`] that a sparse checkout may leave out of the working tree.
    pub(crate) fn sparse_sources(&self, folder: &Path, depth: Depth) -> Vec<PathBuf> {
        let entries = self.entries_below(folder).iter().filter(|entry| entry.is_sparse);
        entries.filter_map(|entry| self.listed_source(entry, folder, depth)).collect()
    }

    fn listed_source(&self, entry: &TreeEntry, folder: &Path, depth: Depth) -> Option<PathBuf> {
        let path = self.repository.root.join(decode_path(self.key_of(entry)));
        let is_alias =
            || self.target(&path, entry).is_ok_and(|target| store::is_alias(&path, &target));
        let is_listed = language_of_path(&path).is_some()
            && store::is_listed(self, &path, folder, depth)
            && !(entry.is_link && is_alias());
        is_listed.then_some(path)
    }

    /// Where the symbolic link at `path` points.
    fn target(&self, path: &Path, link: &TreeEntry) -> io::Result<PathBuf> {
        Ok(path.parent().unwrap_or(path).join(decode_path(&self.content(link)?)).clean())
    }

    fn content(&self, entry: &TreeEntry) -> io::Result<Vec<u8>> {
        if entry.has_conflict {
            return Err(io::Error::other("the file has a merge conflict that is not resolved"));
        }
        let mut reader = lock(&self.reader);
        let id = &self.listing[entry.object.clone()];
        let content = match &mut *reader {
            Some(reader) => reader.read(id),
            None => {
                ObjectReader::start(&self.repository).and_then(|new| reader.insert(new).read(id))
            }
        };
        let content =
            content.inspect_err(|error| self.failure.record(&self.repository.root, error));
        content?.ok_or_else(|| io::Error::other(SourceError::TooLarge))
    }
}

impl Store for Snapshot {
    fn read(&self, path: &Path) -> io::Result<String> {
        let mut path = path.to_owned();
        for links in 0..MAX_LINKS {
            match self.entry(&path) {
                Some(link) if link.is_link => path = self.target(&path, link)?,
                Some(file) => return store::decode(self.content(file)?),
                // A link may lead to a file that git doesn't have.
                None if links > 0 || self.key(&path).is_none() => return Disk.read(&path),
                None => return Err(io::ErrorKind::NotFound.into()),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    fn has(&self, path: &Path) -> bool {
        if path.starts_with(&self.repository.root) {
            self.entry(path).is_some()
        } else {
            Disk.has(path)
        }
    }

    fn is_folder(&self, path: &Path) -> io::Result<bool> {
        if self.has(path) {
            Ok(false)
        } else if !self.entries_below(path).is_empty() || path.is_dir() {
            Ok(true)
        } else {
            Err(io::Error::other("the file is not in git's index; add it with `git add`"))
        }
    }

    fn sources(&self, folder: &Path, depth: Depth) -> Vec<Result<PathBuf, FileError>> {
        let entries = self.entries_below(folder).iter();
        entries.filter_map(|entry| self.listed_source(entry, folder, depth)).map(Ok).collect()
    }
}
