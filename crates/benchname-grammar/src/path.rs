//! What the path of a benchmark file says, by stdlib's conventions.

use crate::vocabulary::NATIVE;

/// The path of a benchmark file, with `/` or `\` between its folders.
///
/// ```
/// use benchname_grammar::BenchmarkPath;
///
/// let path = BenchmarkPath::new("blas/daxpy/benchmark/benchmark.ndarray.native.js");
/// assert_eq!(path.package_folder(), Some("blas/daxpy"));
/// assert_eq!(path.qualifiers().collect::<Vec<_>>(), ["ndarray", "native"]);
/// assert!(path.is_native());
/// assert!(BenchmarkPath::new(r"benchmark\c\native\benchmark.c").is_native());
/// assert!(!BenchmarkPath::new("native/benchmark/benchmark.js").is_native());
/// ```
#[derive(Clone, Debug)]
pub struct BenchmarkPath(String);

impl BenchmarkPath {
    /// Reads a path. It need not exist.
    pub fn new(path: impl AsRef<std::path::Path>) -> Self {
        Self(path.as_ref().to_string_lossy().replace('\\', "/"))
    }

    /// The last component.
    pub fn file_name(&self) -> &str {
        self.0.rsplit_once('/').map_or(&self.0, |(_, name)| name)
    }

    /// The parts of the file name between the first dot and the extension.
    pub fn qualifiers(&self) -> impl Iterator<Item = &str> {
        let stem = self.file_name().rsplit_once('.').map_or("", |(stem, _)| stem);
        stem.split('.').skip(1)
    }

    /// True if the file measures the native add-on or its C code: `*.native.js`, or a C file in
    /// `c/native` or up to two folders below it.
    pub fn is_native(&self) -> bool {
        let name = self.file_name().to_ascii_lowercase();
        match name.rsplit_once('.') {
            Some((stem, "js" | "cjs" | "mjs")) => stem.rsplit('.').next() == Some(NATIVE),
            Some((_, "c" | "h")) => {
                let folders: Vec<&str> = self.0.rsplit('/').skip(1).take(4).collect();
                folders.windows(2).any(|pair| pair == [NATIVE, "c"])
            }
            _ => false,
        }
    }

    /// The folder that holds the innermost `benchmark` folder.
    pub fn package_folder(&self) -> Option<&str> {
        self.0.rsplit_once("/benchmark/").map(|(folder, _)| folder)
    }

    /// The scoped package that the folders spell, as in stdlib's monorepo.
    pub fn package(&self) -> Option<&str> {
        let folder = self.package_folder()?;
        let package = &folder[folder.rfind("/@").map_or(0, |slash| slash + 1)..];
        (package.starts_with('@') && package.contains('/')).then_some(package)
    }

    /// The path from the `benchmark` folder, or else the file name.
    pub fn within_benchmarks(&self) -> &str {
        self.0.rsplit_once("/benchmark/").map_or(self.file_name(), |(_, rest)| rest)
    }
}
