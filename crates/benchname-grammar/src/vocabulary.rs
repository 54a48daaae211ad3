//! The words that stdlib uses in names. The lists follow its practice, and so change with it.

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

/// The libraries that stdlib writes in the place of the base, as in `c::cephes::sin`.
pub const LIBRARIES: [&str; 5] = [NATIVE, "cephes", "boost", "scipy", "numpy"];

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
pub const NDARRAY: &str = "ndarray";

/// The facet of a benchmark of the native add-on, and the word for it in a path.
pub const NATIVE: &str = "native";

/// stdlib writes this word as a facet and as a method, over the same code.
pub const FACTORY: &str = "factory";

/// Members that a benchmark may time without naming them as its method.
pub const UNNAMED_METHODS: [&str; 3] = [FACTORY, "apply", "main"];

/// The facets that make the method a property.
pub const ACCESSORS: [&str; 2] = ["get", "set"];

/// The parameters that give the size of a benchmark's input.
pub const SIZES: [&str; 4] = ["len", "size", "N", "M"];

/// Words that are one letter from a usual parameter, and mean something else.
pub const NO_TYPOS: [&str; 12] = [
    "dime", "model", "more", "move", "scape", "send", "shade", "share", "sine", "site", "slide",
    "speed",
];

/// How the names of stdlib's C functions start.
pub const C_PREFIXES: [&str; 2] = ["stdlib_", "c_"];

/// The constants of CBLAS, each with the word that JavaScript has for it.
pub const CBLAS: [(&str, &str); 9] = [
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

/// The values of a flag.
pub const BOOLEANS: &[&str] = &["true", "false"];
/// The values of `trans` in BLAS.
pub const TRANSPOSITIONS: &[&str] = &["no-transpose", "transpose", "conjugate-transpose"];
/// The values of `uplo`.
pub const TRIANGLES: &[&str] = &["upper", "lower"];
/// The values of `side`.
pub const SIDES: &[&str] = &["left", "right"];
/// The memory orders.
pub const ORDERS: &[&str] = &["row-major", "column-major"];
/// The data types.
pub const DTYPES: &[&str] = &[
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
