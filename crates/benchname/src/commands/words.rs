use benchname_workspace::Job;
use benchname_workspace::commands::{Selection, Vocabulary};

use super::files::{self, Files};
use super::{Status, TextJsonOrCsv};
use crate::output::words::WordsOutput;
use crate::output::{self, count};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// How to write the words
    #[arg(long, value_enum, default_value_t = TextJsonOrCsv::Text)]
    format: TextJsonOrCsv,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut selection = Selection::new(args.files.request())?;
    selection.merge_by_package();
    let (packages, errors) = files::each(&selection, |job| {
        let loaded = selection.workspace.load(&Job { is_complete: true, ..job.clone() });
        (vec![loaded.count_words()], loaded.errors)
    });
    let vocabulary = Vocabulary::new(packages);
    let words = WordsOutput { vocabulary: &vocabulary, paths: &args.files.paths };
    output::to_stdout(|out| match args.format {
        TextJsonOrCsv::Text => words.write_text(out),
        TextJsonOrCsv::Json => words.write_json(out),
        TextJsonOrCsv::Csv => words.write_csv(out),
    })?;
    let summary = format!(
        "Found {} in {} of {}: {} of variants, and {} of parameters in both orders.",
        count(vocabulary.words.len(), "word"),
        count(vocabulary.names, "name"),
        count(selection.jobs.len(), "package"),
        count(vocabulary.groups.len(), "group"),
        count(vocabulary.order_conflicts.len(), "pair"),
    );
    files::conclude(&selection, &errors, &summary);
    Ok(Status::of(&errors, false))
}
