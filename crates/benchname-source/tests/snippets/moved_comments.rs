//! A comment beside an argument moves with it.

use crate::support::{edits, swapped};

#[track_caller]
fn swaps(extension: &str, marked: &str) {
    edits(marked, |source| swapped(extension, source));
}

const CALL: &str = "bench( format( 'a:«n→s»=%d,«s→n»=%d',";

#[test]
fn a_block_comment_on_either_side() {
    swaps(
        "js",
        &format!("{CALL} «/* rows */ n→s /* step */», «s /* step */→/* rows */ n» ), f );"),
    );
}

#[test]
fn a_comment_at_the_end_of_its_line() {
    swaps("js", &format!("{CALL}\n\t«n, // rows→s,»\n\t«s→n // rows»\n), f );"));
    swaps(
        "js",
        &format!("{CALL}\r\n\t«n, // rows→s, // step»\r\n\t«s // step→n // rows»\r\n), f );"),
    );
    swaps(
        "py",
        "print('# python::a:«n→s»=%d,«s→n»=%d' % (\n    «n,  # rows→s,  # step»\n    «s,  # step→n,  # rows»\n))",
    );
}

#[test]
fn a_comment_on_the_line_above() {
    swaps("js", &format!("{CALL}\n«\t// rows\n\tn→\ts»,\n«\ts→\t// rows\n\tn»\n), f );"));
}

#[test]
fn a_comment_on_a_line_of_several_arguments_stays() {
    swaps("js", &format!("{CALL}\n\t«n→s», «s→n» // sizes\n), f );"));
}

#[test]
fn with_no_room_for_the_comment_the_fix_is_unsafe() {
    swaps("js", &format!("†{CALL}\n\t«n→s», // rows\n\t«s→n» ), f );"));
}
