//! The files of a git revision, and which packages differ from it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use benchname_source::{SourceError, limits};

use crate::scopes::lock;
use crate::store::{self, Depth, MANIFEST, Store};
use crate::{Job, Trouble, Workspace, absolute, language_of_path};

/// A revision, beside the working tree. Today's settings apply to both.
pub struct History {
    pub(crate) past: Workspace,
    /// The packages that differ, as the revision has them.
    pub(crate) past_jobs: Vec<Job>,
    /// The homes of today's files that differ.
    changed: BTreeSet<PathBuf>,
}

impl History {
    /// Opens `revision` of the repository that holds `paths`.
    pub fn new(present: &Workspace, revision: &str, paths: &[PathBuf]) -> Result<Self, Trouble> {
        let paths: Vec<_> = paths.iter().map(|path| absolute(path)).collect();
        let first = paths.first().cloned().unwrap_or_else(|| absolute(Path::new(".")));
        let root = first.ancestors().find(|it| it.join(".git").exists());
        let root = root.ok_or_else(|| Trouble::new(&first, "not in a git repository"))?;
        if let Some(stranger) = paths.iter().find(|path| !path.starts_with(root)) {
            return Err(Trouble::new(stranger, "not in the same git repository as the first path"));
        }
        let (tree, differing) = open(root, revision).map_err(|error| Trouble::new(root, error))?;
        let past = Workspace::over(Arc::new(tree), present.scopes.clone());

        let (mut changed, mut old_files) = (BTreeSet::new(), BTreeSet::new());
        let mut old_packages = BTreeSet::new();
        for path in differing {
            changed.extend(present.package_of(&path));
            old_packages.extend(past.package_of(&path));
            if past.store.has(&path) && language_of_path(&path).is_some() {
                old_files.insert(path.clone());
            }
            changed.insert(path);
        }
        old_packages
            .extend(changed.iter().filter(|it| past.store.has(&it.join(MANIFEST))).cloned());
        old_files.retain(|file| past.is_member(file) || paths.contains(file));
        old_files.extend(old_packages.iter().flat_map(|package| past.members(package)));
        // A file moves to another package when a `package.json` comes or goes.
        changed.extend(old_files.iter().map(|file| present.home_of(file)));
        let is_named = |path: &&PathBuf| language_of_path(path).is_some() && past.store.has(path);
        let is_affected =
            |path: &&PathBuf| present.package_of(path).is_some_and(|it| changed.contains(&it));
        old_files.extend(paths.iter().filter(is_named).filter(is_affected).cloned());
        Ok(Self { past_jobs: past.group(old_files), past, changed })
    }

    /// Whether the revision has a source at or below `path`.
    pub fn had(&self, path: &Path) -> bool {
        !self.past.store.sources(path, Depth::Everything).is_empty()
    }

    /// Whether the findings or the names of `job` may differ from the revision's.
    pub fn touches(&self, job: &Job) -> bool {
        job.package.iter().chain(&job.targets).any(|it| self.changed.contains(it))
            || job.targets.iter().any(|it| !self.past.store.has(it))
    }
}

fn git(root: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.current_dir(root).arg("--no-optional-locks").args(arguments);
    command
}

fn output(root: &Path, arguments: &[&str]) -> io::Result<String> {
    let output = git(root, arguments).output();
    let output = output.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The tree of `revision`, and the paths that differ from it, untracked ones included.
fn open(root: &Path, revision: &str) -> io::Result<(Tree, Vec<PathBuf>)> {
    output(root, &["rev-parse", "--git-dir"])?;
    let wanted = format!("{revision}^{{tree}}");
    let id = output(root, &["rev-parse", "--verify", "--end-of-options", &wanted])
        // Before the first commit, a hook has nothing to compare with.
        .or_else(|error| {
            if revision == "HEAD" {
                output(root, &["hash-object", "-t", "tree", "--stdin"])
            } else {
                Err(error)
            }
        })
        .map_err(|_| io::Error::other(format!("git has no revision `{revision}`")))?;
    let id = id.trim();

    let listing = output(root, &["ls-tree", "-r", "-z", id])?;
    let files = listing.split_terminator('\0').filter_map(|line| {
        let (head, path) = line.split_once('\t')?;
        let (mode, blob) = head.split_once(" blob ")?;
        let is_wanted = language_of_path(Path::new(path)).is_some() || path.ends_with(MANIFEST);
        // A link is asked for by its path, so that git follows it.
        let object = if mode == "120000" { format!("{id}:{path}") } else { blob.to_owned() };
        (is_wanted && !object.contains('\n')).then(|| (root.join(path), object))
    });
    let mut reader = git(root, &["cat-file", "--batch", "--follow-symlinks"]);
    let reader = reader.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let tree = Tree { files: files.collect(), reader: Mutex::new(reader) };

    let differing = output(root, &["diff", "--name-only", "--no-renames", "-z", id, "--"])?
        + &output(root, &["ls-files", "--others", "--exclude-standard", "-z"])?;
    Ok((tree, differing.split_terminator('\0').map(|path| root.join(path)).collect()))
}

struct Tree {
    /// For each file, by its path in the working tree: what git calls its content.
    files: BTreeMap<PathBuf, String>,
    reader: Mutex<Child>,
}

impl Store for Tree {
    fn read(&self, path: &Path) -> io::Result<String> {
        let object = self.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        let Child { stdin: Some(requests), stdout: Some(replies), .. } = &mut *lock(&self.reader)
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        requests.write_all(format!("{object}\n").as_bytes())?;
        // Each reply is read to its end, so the buffer holds nothing of the next.
        let mut replies = BufReader::new(replies);
        let mut head = String::new();
        replies.read_line(&mut head)?;
        let size = head.trim_end().rsplit(' ').next().and_then(|it| it.parse::<u64>().ok());
        let size = size.ok_or_else(|| io::Error::other("git cannot read the file"))?;
        let mut content = replies.take(size + 1);
        if size > limits::FILE_SIZE as u64 || !head.contains(" blob ") {
            io::copy(&mut content, &mut io::sink())?;
            let is_link = !head.contains(" blob ");
            let cause = if is_link {
                "a link that leads nowhere".into()
            } else {
                SourceError::TooLarge.to_string()
            };
            return Err(io::Error::other(cause));
        }
        let mut bytes = Vec::new();
        content.read_to_end(&mut bytes)?;
        bytes.pop();
        store::decode(bytes)
    }

    fn has(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    fn sources(&self, folder: &Path, depth: Depth) -> Vec<Result<PathBuf, Trouble>> {
        let below = self.files.range(folder.to_owned()..).map(|it| it.0);
        let is_reached = |file: &&PathBuf| {
            file.ancestors().take_while(|&it| it != folder).all(|it| {
                let is_hidden =
                    it.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
                !is_hidden && (depth == Depth::Everything || !self.has(&it.join(MANIFEST)))
            })
        };
        let files = below.take_while(|file| file.starts_with(folder));
        let sources = files.filter(|file| language_of_path(file).is_some()).filter(is_reached);
        sources.cloned().map(Ok).collect()
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        lock(&self.reader).wait().ok();
    }
}
