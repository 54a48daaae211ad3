//! The methods that a JavaScript module exports.

use std::sync::LazyLock;

use benchname_grammar::Language;

use super::JavaScript;
use crate::languages::Frontend;
use crate::query::{Query, Visit};
use crate::{SourceError, parse};

/// A method or property that a module defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    /// Its name.
    pub name: String,
    /// Whether it belongs to instances, and not to the export itself.
    pub is_of_instances: bool,
}

/// The methods and properties that a module defines on what it exports, or on its instances.
pub fn exported_methods(source: &str) -> Result<Vec<Method>, SourceError> {
    static QUERY: LazyLock<Query> = LazyLock::new(|| {
        let query = include_str!("../../../queries/javascript-exports.scm");
        Query::new(&JavaScript.grammar(), &[query]).expect("a test reads every query")
    });
    let tree = parse::parse(Language::JavaScript, source)?;
    let mut methods = Vec::new();
    QUERY.run(
        tree.root_node(),
        source,
        |_, _| false,
        |hit| {
            let text = |capture| hit.get(capture).map(|node| &source[node.byte_range()]);
            let defines = text("definer")
                .is_none_or(|it| it.starts_with("set") && it.len() > 3 || it.starts_with("define"));
            let member = text("member").filter(|it| {
                !it.starts_with('_') && !["exports", "constructor", "prototype"].contains(it)
            });
            let is_of_instances =
                text("owner").is_none_or(|it| it == "this" || it.ends_with("prototype"));
            methods.extend(
                member
                    .filter(|_| defines)
                    .map(|it| Method { name: it.to_owned(), is_of_instances }),
            );
            Visit::Children
        },
    );
    Ok(methods)
}
