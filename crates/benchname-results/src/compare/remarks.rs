//! What the annotations of the inputs add to a comparison.

use benchname_grammar::BenchmarkPath;
use indexmap::{IndexMap, IndexSet};

use super::{NameSelector, Options, Samples};
use crate::{Annotation, FailedFile};

/// What a reader of the tables has to know about the files behind them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remarks {
    /// Why each file that failed did so, by a short path with its input.
    pub failures: IndexMap<String, String>,
    /// The short paths of the files that the change cannot reach.
    pub skipped: IndexSet<String>,
    /// The commits, the tools and the CPU, each after its name.
    pub environment: IndexSet<(String, String)>,
}

impl Samples {
    /// The remarks of all inputs, without the failures of files that the filters exclude.
    pub fn remarks(&self, options: &Options) -> Remarks {
        let mut remarks = Remarks::default();
        let mut environment = Vec::new();
        for (input, annotation) in self.annotations() {
            match annotation {
                Annotation::Results(header) => {
                    let commit = header.commit.clone().map(|commit| (input.to_owned(), commit));
                    remarks.environment.extend(commit);
                    environment.extend(header.environment.clone());
                }
                Annotation::Failed(failure) if is_wanted(failure, options) => {
                    let file = match failure.path.as_deref().map(short_path) {
                        Some(path) if self.inputs().len() > 1 => format!("{path} ({input})"),
                        Some(path) => path,
                        None => input.to_owned(),
                    };
                    // The first reason is the cause. Output that is cut off only follows from it.
                    remarks.failures.entry(file).or_insert_with(|| failure.reason.clone());
                }
                Annotation::Skipped(paths) => {
                    remarks.skipped.extend(distinct_paths(paths));
                }
                Annotation::Failed(_) | Annotation::Pair(_) | Annotation::Edited(_) => {}
            }
        }
        remarks.environment.extend(environment);
        remarks
    }
}

fn is_wanted(failure: &FailedFile, options: &Options) -> bool {
    let selector = NameSelector { options, package: None, source: failure.path.as_deref() };
    failure.names.is_empty() || failure.names.iter().any(|name| selector.may_keep(name))
}

/// Short paths, which leave out the package too if all are in one.
fn distinct_paths(paths: &[String]) -> Vec<String> {
    let files: Vec<BenchmarkPath> = paths.iter().map(BenchmarkPath::new).collect();
    if files.windows(2).all(|pair| pair[0].package_folder() == pair[1].package_folder()) {
        return files.iter().map(|file| file.within_benchmarks().to_owned()).collect();
    }
    paths.iter().map(|path| short_path(path)).collect()
}

/// The path from the package, after the package's name where the path shows one.
pub(super) fn short_path(path: &str) -> String {
    let path = BenchmarkPath::new(path);
    match (path.package(), path.package_folder()) {
        (Some(package), _) => format!("{package}/benchmark/{}", path.within_benchmarks()),
        (None, Some(_)) => format!("benchmark/{}", path.within_benchmarks()),
        (None, None) => path.file_name().to_owned(),
    }
}
