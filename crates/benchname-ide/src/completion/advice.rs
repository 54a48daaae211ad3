//! When to use stdlib's common words.

use benchname_grammar::Role;
use benchname_grammar::vocabulary::NATIVE;

/// The parameters whose value is always an integer.
pub(super) const COUNTS: [&str; 5] = ["len", "size", "ndims", "highWaterMark", "stride"];

pub(super) fn advice(role: Role, word: &str) -> Option<&'static str> {
    Some(match (role, word) {
        (Role::Parameter, "len") => "For vectors: the number of elements",
        (Role::Parameter, "size") => "For matrices: the number of elements",
        (Role::Parameter, "ndims") => "The number of dimensions of an ndarray",
        (Role::Parameter, "shape") => "The size of each dimension of an ndarray",
        (Role::Parameter, "dims") => "The dimensions that an operation works along",
        (Role::Parameter, "dtype") => "The data type, when all arrays have the same",
        (Role::Parameter, "xtype") => "The data type of x, when the arrays may differ",
        (Role::Parameter, "ytype") => "The data type of y, when the arrays may differ",
        (Role::Parameter, "order") => "The memory layout, when all arrays have the same",
        (Role::Parameter, "xorder") => "The memory layout of x, when the arrays may differ",
        (Role::Parameter, "yorder") => "The memory layout of y, when the arrays may differ",
        (Role::Parameter, "order(A)" | "order(B)" | "order(C)") => {
            "For BLAS: the memory layout of that matrix"
        }
        (Role::Parameter, "trans(A)" | "trans(B)") => "For BLAS: whether that matrix is transposed",
        (Role::Parameter, "uplo") => "For BLAS: which triangle of a matrix is used",
        (Role::Parameter, "side") => "For BLAS: which side the matrix is multiplied from",
        (Role::Parameter, "mode") => "How an index that is out of bounds is treated",
        (Role::Parameter, "seed") => "The seed of a random number generator",
        (Role::Parameter, "highWaterMark") => "For streams: the size of the buffer",
        (Role::Facet | Role::Base, NATIVE) => "For the native add-on, or the C code behind it",
        (Role::Facet, "blocked") => "For the variant that works block by block",
        (Role::Facet | Role::Method, "factory") => "For what the package's factory creates",
        (Role::Facet, "2d") => "For two-dimensional input",
        (Role::Facet, "instantiation") => "For creating an instance",
        (Role::Facet, "get") => "For reading a property",
        (Role::Facet, "set") => "For writing a property",
        (Role::Facet, "iteration") => "For stepping through an iterator",
        (Role::Facet, "throughput") => "For the rate at which data goes through a stream",
        (Role::Facet, "accessors") => "For arrays that are read with get and set",
        (Role::Facet, "broadcast") => "For input that has to be broadcast",
        (Role::Method, "ndarray") => "For the method that takes strides and offsets",
        (Role::Method, "assign") => "For the method that writes to a given array",
        _ => return None,
    })
}
