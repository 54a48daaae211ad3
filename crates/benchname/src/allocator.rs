//! mimalloc, for Rust and for tree-sitter, whose many small allocations are much of a check.

use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Must be the first thing that `main` does.
#[expect(unsafe_code, reason = "tree-sitter has no safe way to set its allocator")]
pub fn install() {
    let allocator = tree_sitter::Allocator {
        malloc: mi_malloc,
        calloc: mi_calloc,
        realloc: mi_realloc,
        free: mi_free,
    };
    // SAFETY: the four functions are of one allocator, and neither a tree-sitter object nor a
    // second thread exists yet.
    unsafe { tree_sitter::set_allocator(Some(allocator)) }
}

/// Huge pages speed up a short run. In a long one they gain nothing, and nearly double the memory.
pub fn expect_long_run() {
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(true).ok();
}
