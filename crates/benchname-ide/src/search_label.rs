//! How a name is shown among the results of a search.

/// An editor's list has room for about twice this, and also shows the file.
const SHORT_ENOUGH: usize = 48;

/// Editors cut a long name at its end, which is the part that tells it from its siblings. So this
/// drops the leading folders of its package instead, except those that `query` needs to match.
pub fn search_label<'n>(name: &'n str, query: &str) -> &'n str {
    let base = name.split([':', '{']).next().unwrap_or_default();
    let still_matches = |rest: &str| {
        let rest = rest.to_lowercase();
        query.split_whitespace().all(|word| rest.contains(&word.to_lowercase()))
    };
    let mut label = name;
    for (slash, _) in base.match_indices('/') {
        let rest = &name[slash + 1..];
        if label.len() <= SHORT_ENOUGH || rest.is_empty() || !still_matches(rest) {
            break;
        }
        label = rest;
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leading_folders_go_unless_the_name_is_short_or_the_query_needs_them() {
        let name = "@stdlib/ndarray/base/any::blocked:ndims=8,ratio=1/2,xorder=column-major";
        assert_eq!(search_label(name, "blocked"), &name["@stdlib/ndarray/base/".len()..]);
        assert_eq!(search_label(name, "any NDarray"), &name["@stdlib/".len()..]);
        assert_eq!(search_label("@stdlib/blas/scal:len=1", "scal"), "@stdlib/blas/scal:len=1");
    }
}
