//! How stdlib spells one package: `@stdlib/math/base/assert/is-nan` is also the standalone
//! `@stdlib/math-base-assert-is-nan`, and in other languages `is_nan` or `isnan`.

/// No operation spells out more of its package's path than this.
const MAX_SEGMENTS: usize = 8;

/// Words that end a namespace. In a standalone name, what follows one is a whole package name.
const NAMESPACES: [&str; 6] = ["assert", "base", "dists", "ops", "special", "strided"];

/// The standalone spelling of a package: each `/` becomes `-`.
pub fn identity(package: &str) -> String {
    package.replace('/', "-")
}

/// Lowercases, and strips `-`, `_` and `/`.
pub fn squash(operation: &str) -> String {
    operation.chars().filter(|c| !"-_/".contains(*c)).flat_map(char::to_lowercase).collect()
}

/// A name that other languages may use for a package.
#[derive(Clone, Debug)]
pub struct Alias {
    /// As [`squash`] spells it.
    pub operation: String,
    /// False where it may be only the tail of the last segment, which a standalone name hides.
    pub is_certain: bool,
}

/// The last segments of the package's path (`cdf`, `gamma-cdf`), alone and after the first
/// (`random-beta` for `random/base/beta`).
pub fn aliases(package: &str) -> Vec<Alias> {
    let scoped = package.split_once('/').filter(|(scope, _)| scope.starts_with('@'));
    let path = scoped.map_or(package, |(_, path)| path);
    let is_standalone = scoped.is_some() && !path.contains('/');
    let segments: Vec<&str> = path.split(if is_standalone { '-' } else { '/' }).collect();
    let mut aliases = Vec::new();
    for start in segments.len().saturating_sub(MAX_SEGMENTS)..segments.len() {
        let is_certain = !is_standalone || start < 2 || NAMESPACES.contains(&segments[start - 1]);
        let operation = squash(&segments[start..].concat());
        if start > 1 {
            aliases.push(Alias { operation: squash(segments[0]) + &operation, is_certain });
        }
        aliases.push(Alias { operation, is_certain });
    }
    aliases
}

/// Whether `word` is a spelling of `package`.
pub fn is_called(package: &str, word: &str) -> bool {
    let operation = squash(word);
    identity(package) == identity(word)
        || aliases(package).iter().any(|alias| alias.operation == operation)
}

/// True if a base and a method spell `package` only together. The method is then part of the
/// package's name, and the benchmark measures the main export.
///
/// ```
/// use benchname_grammar::package::is_spelled_by;
///
/// assert!(is_spelled_by("@stdlib/stats/base/dists/beta/cdf", "beta", "cdf"));
/// assert!(!is_spelled_by("@stdlib/blas/base/daxpy", "daxpy", "ndarray"));
/// ```
pub fn is_spelled_by(package: &str, base: &str, method: &str) -> bool {
    is_called(package, &format!("{base}/{method}")) && !is_called(package, base)
}
