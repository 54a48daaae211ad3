//! The words that stdlib uses in names. No other module lists any.

/// stdlib's parameter names, the most used first, each with its known values.
pub const PARAMETERS: &[(&str, &[&str])] = &[
    ("len", &[]),
    ("dtype", DTYPES),
    ("size", &[]),
    ("ndims", &[]),
    ("xtype", DTYPES),
    ("highWaterMark", &[]),
    ("xorder", ORDERS),
    ("shape", &[]),
    ("order", ORDERS),
    ("seed", &[]),
    ("ytype", DTYPES),
    ("dims", &[]),
    ("mode", &["throw", "normalize", "wrap", "clamp"]),
    ("yorder", ORDERS),
    ("order(A)", ORDERS),
    ("order(B)", ORDERS),
    ("order(C)", ORDERS),
    ("trans(A)", BOOLEANS),
    ("trans(B)", BOOLEANS),
    ("uplo", TRIANGLES),
    ("side", SIDES),
];

/// stdlib's facets, the most used first.
pub const FACETS: &[&str] = &[
    NATIVE,
    "blocked",
    "base",
    FACTORY,
    "2d",
    "instantiation",
    "get",
    "iteration",
    "non-base",
    "throughput",
    "accessors",
    "broadcast",
];

/// The methods whose benchmarks stdlib keeps in files such as `benchmark.ndarray.js`.
pub const USUAL_METHODS: [&str; 2] = [NDARRAY, "assign"];

/// A method of strided functions, and a kind of input for others.
pub(crate) const NDARRAY: &str = "ndarray";

/// The facet of a benchmark of the native add-on, and the word for it in a path.
pub const NATIVE: &str = "native";

/// stdlib writes this word as a facet and as a method, over the same code.
pub(crate) const FACTORY: &str = "factory";

/// Members that a benchmark may time without naming them as its method.
pub(crate) const UNNAMED_METHODS: [&str; 3] = [FACTORY, "apply", "main"];

/// The facets that make the method a property.
pub(crate) const ACCESSORS: [&str; 2] = ["get", "set"];

/// The parameters that give the size of a benchmark's input.
pub(crate) const SIZES: [&str; 4] = ["len", "size", "N", "M"];

/// Words that are one letter from a usual parameter, and mean something else.
pub(crate) const NO_TYPOS: [&str; 12] = [
    "dime", "model", "more", "move", "scape", "send", "shade", "share", "sine", "site", "slide",
    "speed",
];

/// How the names of stdlib's C functions start.
pub(crate) const C_PREFIXES: [&str; 2] = ["stdlib_", "c_"];

/// The constants of CBLAS, each with the word that JavaScript has for it.
pub(crate) const CBLAS: [(&str, &str); 9] = [
    ("CblasRowMajor", "row-major"),
    ("CblasColMajor", "column-major"),
    ("CblasNoTrans", "no-transpose"),
    ("CblasTrans", "transpose"),
    ("CblasConjTrans", "conjugate-transpose"),
    ("CblasUpper", "upper"),
    ("CblasLower", "lower"),
    ("CblasLeft", "left"),
    ("CblasRight", "right"),
];

pub(super) const BOOLEANS: &[&str] = &["true", "false"];
pub(super) const TRANSPOSITIONS: &[&str] = &["no-transpose", "transpose", "conjugate-transpose"];
pub(super) const TRIANGLES: &[&str] = &["upper", "lower"];
pub(super) const SIDES: &[&str] = &["left", "right"];
pub(super) const ORDERS: &[&str] = &["row-major", "column-major"];
pub(super) const DTYPES: &[&str] = &[
    "float64",
    "float32",
    "float16",
    "complex128",
    "complex64",
    "int32",
    "uint32",
    "int16",
    "uint16",
    "int8",
    "uint8",
    "uint8c",
    "bool",
    "generic",
];
