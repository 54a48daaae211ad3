//! How a name is shown among the results of a search.

use std::borrow::Cow;

/// An editor's list has room for about twice this, and also shows the file.
const SHORT_ENOUGH: usize = 48;

/// About how many characters fit a row of VS Code's list, whose width is fixed.
const NARROW_ROW: usize = 68;

/// Editors cut a long name at its end, which is the part that tells it from its siblings. So this
/// drops the leading folders of its package instead, except those that `query` needs to match.
///
/// `…/` stands for them. Without it, VS Code would rank every loose match that starts with the
/// query's first word above the names that have all its words.
pub fn search_label<'n>(name: &'n str, query: &str) -> Cow<'n, str> {
    let base = name.split([':', '{']).next().unwrap_or_default();
    let mut label = name;
    for (slash, _) in base.match_indices('/') {
        let rest = &name[slash + 1..];
        if label.len() <= SHORT_ENOUGH || rest.is_empty() || !has_every_word(rest, query) {
            break;
        }
        label = rest;
    }
    if label.len() == name.len() { name.into() } else { format!("…/{label}").into() }
}

/// Shortens a label that would still be cut in a narrow list: `xorder=row-major` becomes
/// `row-major`, and `row` if that is not enough. A number keeps its name, and so does a parameter
/// that `query` asks for.
pub fn narrow_label<'l>(label: &'l str, query: &str) -> Cow<'l, str> {
    if label.chars().count() <= NARROW_ROW {
        return label.into();
    }
    let needs_name = |name: &str, value: &str| {
        value.starts_with(|c: char| c.is_ascii_digit()) || has_every_word(name, query)
    };
    let pieces = label.split_inclusive([':', ',']).map(|piece| match piece.split_once('=') {
        Some((name, value)) if !needs_name(name, value) => value,
        _ => piece,
    });
    let mut narrow: String = pieces.collect();
    if narrow.chars().count() > NARROW_ROW && !has_every_word("-major", query) {
        narrow = narrow.replace("-major", "");
    }
    if has_every_word(&narrow, query) { narrow.into() } else { label.into() }
}

fn has_every_word(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    query.split_whitespace().all(|word| text.contains(&word.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leading_folders_go_unless_the_name_is_short_or_the_query_needs_them() {
        let name = "@stdlib/ndarray/base/any::blocked:ndims=8,ratio=1/2,xorder=column-major";
        assert_eq!(search_label(name, "blocked"), name.replace("@stdlib/ndarray/base", "…"));
        assert_eq!(search_label(name, "any NDarray"), name.replace("@stdlib", "…"));
        assert_eq!(search_label("@stdlib/blas/scal:len=1", "scal"), "@stdlib/blas/scal:len=1");
    }

    #[test]
    fn a_narrow_label_keeps_the_names_of_numbers_and_what_the_query_needs() {
        let label =
            "…/any::blocked:ndims=2,len={len},shape=[{len},2],xorder=row-major,xtype=float64";
        let narrow = |query| narrow_label(label, query);
        assert_eq!(narrow("any"), "…/any::blocked:ndims=2,{len},[{len},2],row-major,float64");
        assert_eq!(narrow("xtype"), narrow("any").replace("float64", "xtype=float64"));
        assert_eq!(narrow("xorder=row"), label);
        assert_eq!(narrow_label("any:xtype=float64", "any"), "any:xtype=float64");
    }

    #[test]
    fn layouts_are_shortened_if_the_end_would_still_be_cut() {
        let label =
            "…/sgemm:ndarray:a=column-major,b=column-major,c=column-major,d=false,e=true,size={n}";
        let expected = "…/sgemm:ndarray:column,column,column,false,true,{n}";
        assert_eq!(narrow_label(label, "sgemm"), expected);
        assert!(narrow_label(label, "column-major").contains("column-major"));
    }
}
