//! The functions of JavaScript and stdlib that make a benchmark's arrays.

use super::imports::Import;
use crate::program::MakerInput::{self, Argument, Fixed};
use crate::program::{Maker, Program};

/// Each data type that has a package `array/TYPE`, with the name of its constructor.
const TYPED_ARRAYS: [(&str, &str); 13] = [
    ("float64", "Float64Array"),
    ("float32", "Float32Array"),
    ("float16", "Float16Array"),
    ("complex128", "Complex128Array"),
    ("complex64", "Complex64Array"),
    ("int32", "Int32Array"),
    ("uint32", "Uint32Array"),
    ("int16", "Int16Array"),
    ("uint16", "Uint16Array"),
    ("int8", "Int8Array"),
    ("uint8", "Uint8Array"),
    ("uint8c", "Uint8ClampedArray"),
    ("bool", "BooleanArray"),
];

/// The maker that `import` is. stdlib's are matched by their whole path.
pub(super) fn of(program: &Program, import: &Import) -> Option<Maker> {
    if let Some(name) = import.global() {
        let (dtype, _) = TYPED_ARRAYS.iter().find(|(_, constructor)| *constructor == name)?;
        return Some(vector(0, Fixed(dtype), None));
    }
    let path = import.stdlib_package(program)?;
    let (option, generic) = (MakerInput::Option, Fixed("generic"));
    Some(match path.split('/').collect::<Vec<_>>()[..] {
        ["array", "zeros" | "ones" | "nans" | "empty"] | ["array", "zero" | "one", "to"] => {
            vector(0, Argument(1), None)
        }
        ["array", "typed"] | ["array", "filled", "by"] => vector(0, Argument(1), None),
        ["array", "full"] => vector(0, Argument(2), Some(1)),
        ["array", "filled"] => vector(1, Argument(2), Some(0)),
        ["array", name] => {
            let (dtype, _) = TYPED_ARRAYS.iter().find(|(dtype, _)| *dtype == name)?;
            vector(0, Fixed(dtype), None)
        }
        ["array", "base", "zero" | "one", "to"] => vector(0, generic, None),
        ["array", "base", name, ref rest @ ..] => match (without_rank(name), rest) {
            ("zeros" | "ones", []) | ("filled", ["by"]) => vector(0, generic, None),
            ("filled", []) => vector(1, generic, Some(0)),
            _ => return None,
        },
        ["random", "array", name, ..] if name != "tools" => vector(0, option, None),
        ["random", "uniform" | "bernoulli" | "normal" | "exponential"]
        | ["random", "discrete", "uniform"]
        | ["ndarray", "zeros" | "ones" | "empty"] => ndarray([Argument(0), option, option], None),
        ["ndarray", "array"] => ndarray([option; 3], Some(0)),
        ["ndarray", "base", "zeros" | "ones" | "empty"] => {
            ndarray([Argument(1), Argument(0), Argument(2)], None)
        }
        ["ndarray", "ctor"] | ["ndarray", "base", "ctor"] => {
            ndarray([Argument(2), Argument(0), Argument(5)], Some(1))
        }
        ["complex", _, "ctor"] | ["random", "base", ..] => Maker::Scalar,
        _ => return None,
    })
}

fn vector(size: usize, dtype: MakerInput, shared: Option<usize>) -> Maker {
    Maker::Array { size: Argument(size), dtype, order: MakerInput::None, shared }
}

fn ndarray([size, dtype, order]: [MakerInput; 3], shared: Option<usize>) -> Maker {
    Maker::Array { size, dtype, order, shared }
}

/// `zeros2d` and `zerosnd` are `zeros` for nested arrays.
fn without_rank(name: &str) -> &str {
    ["2d", "3d", "4d", "5d", "nd"].iter().find_map(|rank| name.strip_suffix(rank)).unwrap_or(name)
}
