//! A git repository with the package `sum`, in either of stdlib's layouts.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Standalone,
    Monorepo,
}

pub struct Checkout {
    folder: TempDir,
    pub root: PathBuf,
    pub package: PathBuf,
    /// The C library that the package depends on.
    pub dependency: PathBuf,
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Each standalone name, and the monorepo's.
const NAMES: [(&str, &str); 4] = [
    ("@stdlib/bench-harness", "@stdlib/bench"),
    ("@stdlib/utils-library-manifest", "@stdlib/utils/library-manifest"),
    ("@stdlib/demo-sum", "@stdlib/demo/sum"),
    ("@stdlib/demo-term", "@stdlib/demo/term"),
];

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

pub fn replace(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(old), "{} lacks {old}", path.display());
    write(path, &text.replace(old, new));
}

pub fn eventually(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "timed out until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

pub fn spawn(command: &mut Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("kill")
            .args(["-s", name, &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
}

/// Waits for the end of the process whose id is in this file.
pub fn assert_ends(id_file: &Path) {
    let id = fs::read_to_string(id_file).unwrap();
    eventually("the process has ended", || {
        let state = Command::new("ps").args(["-o", "stat=", "-p", id.trim()]).output().unwrap();
        matches!(state.stdout.trim_ascii().first(), None | Some(b'Z'))
    });
}

fn copy(from: &Path, to: &Path, layout: Layout) {
    if from.is_dir() {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()), layout);
        }
        return;
    }
    let names = NAMES.iter().filter(|_| layout == Layout::Monorepo);
    write(
        to,
        &names.fold(fs::read_to_string(from).unwrap(), |text, (old, new)| text.replace(old, new)),
    );
}

impl Checkout {
    pub fn new(layout: Layout) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("it's a $clone");
        fs::create_dir(folder.path().join("tmp")).unwrap();
        let sources = root.join("lib/node_modules");
        let (package, dependency) = match layout {
            Layout::Standalone => (root.clone(), root.join("node_modules").join(NAMES[3].0)),
            Layout::Monorepo => (sources.join(NAMES[2].1), sources.join(NAMES[3].1)),
        };
        let fixtures = Path::new(ROOT).join("tests/run/fixtures");
        copy(&fixtures.join("sum"), &package, layout);
        copy(&fixtures.join("term"), &dependency, layout);
        write(&root.join(".gitignore"), "/node_modules/\nbuild/\n*.out\n*.node\n");
        fs::create_dir_all(root.join("node_modules/@stdlib")).unwrap();
        for (standalone, nested) in &NAMES[..2] {
            let installed = Path::new(ROOT).join("tests/toolchains/node_modules").join(standalone);
            assert!(installed.is_dir(), "run these tests with tests/run/run");
            symlink(installed, root.join("node_modules").join(standalone)).unwrap();
            if layout == Layout::Monorepo {
                write(&sources.join(nested).join("package.json"), r#"{ "main": "./lib" }"#);
                write(
                    &sources.join(nested).join("lib/index.js"),
                    &format!("module.exports = require('{standalone}');"),
                );
            }
        }
        let checkout = Self { folder, root, package, dependency };
        checkout.git(&["init", "--quiet"]);
        checkout.commit();
        checkout
    }

    /// A standalone package with one JavaScript file, whose clock shows what `lib/costs.js` says. Its
    /// verdicts do not depend on the machine.
    pub fn clocked() -> Self {
        let checkout = Self::new(Layout::Standalone);
        fs::remove_dir_all(checkout.package.join("benchmark")).unwrap();
        copy(
            &Path::new(ROOT).join("tests/run/fixtures/clocked"),
            &checkout.package,
            Layout::Standalone,
        );
        checkout.commit();
        checkout
    }

    pub fn write(&self, path: &str, text: &str) {
        write(&self.package.join(path), text);
    }

    pub fn replace(&self, path: &str, old: &str, new: &str) {
        replace(&self.package.join(path), old, new);
    }

    /// Changes a JavaScript or C file, and nothing that it does.
    pub fn touch(&self, path: &str) {
        self.write(
            path,
            &(fs::read_to_string(self.package.join(path)).unwrap() + "// A comment.\n"),
        );
    }

    /// `benchname run --against HEAD`, with its table as CSV.
    pub fn against_head(&self, arguments: &[&str]) -> Run {
        self.run(&[&["--against", "HEAD"], arguments].concat())
    }

    /// The lines that the benchmarks have logged.
    pub fn log(&self) -> Vec<String> {
        let log = fs::read_to_string(self.outside("started")).unwrap_or_default();
        log.lines().map(str::to_owned).collect()
    }

    /// A command that runs in the package, apart from the user's git settings.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("GIT_")) {
            command.env_remove(name);
        }
        command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", "/dev/null");
        command.env("STARTED_LOG", self.outside("started")).env("TMPDIR", self.outside("tmp"));
        command.env_remove("CLICOLOR_FORCE").current_dir(&self.package);
        command
    }

    /// A path beside the repository.
    pub fn outside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
        let run = Run::from(
            self.command("git")
                .current_dir(&self.root)
                .args(identity)
                .args(arguments)
                .output()
                .unwrap(),
        );
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        run.stdout
    }

    pub fn commit(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--message", "Change"]);
    }

    pub fn benchname(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_benchname"));
        command.args(arguments);
        command
    }

    /// `benchname run`, with its table as CSV.
    pub fn run(&self, arguments: &[&str]) -> Run {
        self.benchname(&["run", "--format", "csv"]).args(arguments).output().unwrap().into()
    }

    /// The JavaScript benchmarks that have run since the last call, each without its package.
    pub fn started(&self) -> Vec<String> {
        let log = fs::read_to_string(self.outside("started")).unwrap_or_default();
        write(&self.outside("started"), "");
        let mut names: Vec<String> =
            log.lines().map(|name| name.split_once("sum").unwrap().1.to_owned()).collect();
        names.sort();
        names.dedup();
        names
    }

    pub fn temporary_files(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.outside("tmp")).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.to_string_lossy().contains("/benchname-")).collect()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    /// The lines of the CSV, keyed by `row column`.
    pub fn cells(&self) -> BTreeMap<String, BTreeMap<String, String>> {
        let lines = csv::Reader::from_reader(self.stdout.as_bytes()).into_deserialize();
        let lines = lines.map(Result::<BTreeMap<String, String>, _>::unwrap);
        lines
            .map(|cell| (format!("{} {}", cell["row"], cell["column"]).trim().to_owned(), cell))
            .collect()
    }

    /// The files that it has started, without `benchmark/`.
    pub fn files(&self) -> Vec<&str> {
        let paths = self
            .stderr
            .lines()
            .filter_map(|line| line.split_once("] Running ")?.1.split(',').next());
        let mut files: Vec<&str> =
            paths.map(|path| path.rsplit_once("benchmark/").unwrap().1).collect();
        files.sort();
        files.dedup();
        files
    }

    #[track_caller]
    pub fn assert_cells(&self, expected: &[&str]) {
        assert_eq!(Vec::from_iter(self.cells().keys()), expected, "{}", self.stderr);
    }

    #[track_caller]
    pub fn assert_says(&self, code: i32, messages: &[&str]) {
        let has_messages = messages.iter().all(|message| self.stderr.contains(message));
        assert!(self.code == Some(code) && has_messages, "{:?}\n{}", self.code, self.stderr);
    }
}
