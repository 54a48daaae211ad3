//! The lenses that run a benchmark. The server only supplies the arguments: the client saves, and
//! starts `benchname` in its terminal.

use std::path::{Path, PathBuf};

use benchname_workspace::repository_root;
use serde_json::json;
use tower_lsp::lsp_types::*;

use crate::abilities::RUN_COMMAND;
use crate::state::ServerState;
use crate::uris::path_of;

pub(crate) fn of_document(state: &ServerState, uri: &Url) -> Option<Vec<CodeLens>> {
    let path = path_of(uri)?;
    let is_wanted = state.abilities.runs_benchmarks && state.options.at(&path).shows_lenses;
    let (view, text) = state.view_of(&path).filter(|_| is_wanted)?;
    let short_path = PathBuf::from(view.loaded.short_path(&path));
    let folder = path.ancestors().nth(short_path.components().count())?.to_str()?;
    // The dot keeps a file name from being read as an option.
    let file = Path::new(".").join(short_path);
    let file = file.to_str()?;

    let mut kinds = vec![("Run", &[][..])];
    kinds.extend(repository_root(&path).map(|_| ("Compare with HEAD", &["--against", "HEAD"][..])));
    let benchmarks = benchname_ide::benchmarks(view);
    let mut starts: Vec<_> =
        benchmarks.iter().map(|benchmark| text.position(benchmark.span.start)).collect();
    starts.sort();
    starts.dedup_by_key(|start| start.line);
    let lenses = starts.into_iter().flat_map(|start| {
        kinds.iter().map(move |&(title, options)| {
            let target = format!("{file}:{}", start.line + 1);
            let args = [&["run", &target], options].concat();
            let argument = json!({ "cwd": folder, "args": args });
            let command =
                Command::new(title.to_owned(), RUN_COMMAND.to_owned(), Some(vec![argument]));
            CodeLens { range: Range::new(start, start), command: Some(command), data: None }
        })
    });
    Some(lenses.collect())
}
