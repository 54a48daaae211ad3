//! Reduces a word to a form that its other spellings share.

use benchname_grammar::Role;

/// Common abbreviations: the long form in the singular, and the short one.
const ABBREVIATIONS: &[(&str, &str)] = &[
    ("argument", "arg"),
    ("array", "arr"),
    ("buffer", "buf"),
    ("character", "char"),
    ("column", "col"),
    ("dimension", "dim"),
    ("element", "elem"),
    ("func", "fcn"),
    ("function", "fcn"),
    ("fn", "fcn"),
    ("index", "idx"),
    ("iteration", "iter"),
    ("length", "len"),
    ("maximum", "max"),
    ("minimum", "min"),
    ("object", "obj"),
    ("option", "opt"),
    ("parameter", "param"),
    ("property", "prop"),
    ("string", "str"),
    ("value", "val"),
];

/// Plurals that no rule gives, each with its singular.
const IRREGULAR_PLURALS: &[(&str, &str)] =
    &[("axes", "axis"), ("indices", "index"), ("matrices", "matrix"), ("vertices", "vertex")];

/// `word` without differences of case, separators, plurals and common abbreviations. A method
/// keeps its plural, since `stride` and `strides` are two members.
pub(super) fn normal_form(word: &str, role: Role) -> String {
    // The case of a single letter often has a meaning, as in `N` and `n`.
    if word.chars().count() == 1 {
        return word.to_owned();
    }
    let tokens = tokens(word);
    let tokens: Vec<_> = tokens.iter().map(String::as_str).collect();
    // `nrows`, `num_rows`, `numberOfRows` and `row_count` all count rows.
    let (prefix, rest) = match tokens.as_slice() {
        ["num" | "number", "of", rest @ ..]
        | ["num" | "number", rest @ ..]
        | [rest @ .., "count"]
            if !rest.is_empty() =>
        {
            ("n", rest)
        }
        all => ("", all),
    };
    let singular =
        |token: &str| if role == Role::Method { token.to_owned() } else { singular(token) };
    rest.iter().fold(prefix.to_owned(), |form, token| form + &abbreviated(&singular(token)))
}

/// Whether the last part of `word` is a plural.
pub(super) fn is_plural(word: &str) -> bool {
    tokens(word).last().is_some_and(|it| singular(it) != *it)
}

/// Splits `word` at separators and before capitals, in lower case. A separator that is part of a
/// number, as in `-1` or `1.5`, stays.
fn tokens(word: &str) -> Vec<String> {
    let characters: Vec<_> = word.chars().collect();
    let (mut tokens, mut token) = (Vec::new(), String::new());
    for (index, &character) in characters.iter().enumerate() {
        let (before, after) = (characters[..index].last(), characters.get(index + 1));
        let is_separator = matches!(character, '_' | '-' | '.' | ' ')
            && before.zip(after).is_some_and(|(before, after)| {
                before.is_alphanumeric() && !(before.is_numeric() && after.is_numeric())
            });
        if is_separator || (character.is_uppercase() && before.is_some_and(|it| it.is_lowercase()))
        {
            tokens.push(std::mem::take(&mut token));
        }
        if !is_separator {
            token.extend(character.to_lowercase());
        }
    }
    tokens.push(token);
    tokens
}

fn singular(token: &str) -> String {
    if let Some(irregular) = replace_ending(token, IRREGULAR_PLURALS) {
        return irregular;
    }
    let ends_with = |endings: &[&str]| endings.iter().any(|it| token.ends_with(it));
    match token.strip_suffix('s') {
        // `abs`, `cos` and `class` are no plurals.
        Some(stem) if stem.len() < 3 || ends_with(&["ss", "us", "is"]) => token.to_owned(),
        Some(stem) if ends_with(&["ies"]) && stem.len() > 3 => {
            format!("{}y", &stem[..stem.len() - 2])
        }
        Some(stem) if ends_with(&["sses", "xes", "ches", "shes"]) => {
            stem[..stem.len() - 1].to_owned()
        }
        stem => stem.unwrap_or(token).to_owned(),
    }
}

/// The long form may follow a prefix without a separator, as in `ncolumn` or `maxlength`.
fn abbreviated(token: &str) -> String {
    let counted =
        token.strip_prefix("num").filter(|it| it.len() > 2 && !it.starts_with(['b', 'e']));
    let token = counted.map_or_else(|| token.to_owned(), |it| format!("n{it}"));
    replace_ending(&token, ABBREVIATIONS).unwrap_or(token)
}

fn replace_ending(token: &str, endings: &[(&str, &str)]) -> Option<String> {
    endings.iter().find_map(|(old, new)| Some(format!("{}{new}", token.strip_suffix(old)?)))
}

#[cfg(test)]
mod tests {
    use super::Role;

    fn normal_form(word: &str) -> String {
        super::normal_form(word, Role::Facet)
    }

    #[test]
    fn spellings_of_one_word() {
        for words in [
            &["built-in", "builtin", "built_in", "BuiltIn", "builtins"][..],
            &["nrows", "num_rows", "numRows", "numrows", "number-of-rows", "row_count", "n_rows"],
            &["dims", "dimensions", "dim"],
            &["ndims", "num_dimensions", "ndimensions"],
            &["singleton_dims", "singleton_dimensions"],
            &["narrays", "num_arrays"],
            &["entry", "entries"],
            &["index", "indices", "indexes", "idx"],
            &["float64", "float_64", "Float64"],
            &["größe", "Größe"],
        ] {
            for word in words {
                assert_eq!(normal_form(word), normal_form(words[0]), "{word}");
            }
        }
    }

    #[test]
    fn different_words() {
        for (a, b) in [
            ("nrows", "ncols"),
            ("ndims", "dims"),
            ("xtype", "ytype"),
            ("N", "n"),
            ("1d", "2d"),
            ("-1", "1"),
            ("1.5", "15"),
            ("order(A)", "order(B)"),
            ("base", "non-base"),
            ("abs", "ab"),
            ("number", "n"),
            ("count", "n"),
            ("ndims>", "ndims"),
            ("_get", "get"),
        ] {
            assert_ne!(normal_form(a), normal_form(b));
        }
    }
}
