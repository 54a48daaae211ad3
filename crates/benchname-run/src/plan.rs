//! Decides which files to start, and in which order.

use std::path::{Path, PathBuf};

use benchname_results::Options;
use benchname_workspace::FileError;

use crate::checkout::Checkout;
use crate::error::Error;
use crate::process::Interrupt;
use crate::selection::{self, Benchmark, Query, Target};

/// What to run.
pub struct Request<'r> {
    /// The files, folders and lines.
    pub targets: &'r [Target],
    /// The git revision to run as well.
    pub against: Option<&'r str>,
    /// The filters, with the settings that they depend on.
    pub options: &'r Options,
}

/// Which version of the code a benchmark measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// The revision of [`Request::against`].
    Revision,
    /// The files as they are on disk.
    WorkingTree,
}

/// One file of one side.
pub(crate) struct Program {
    pub(crate) side: Side,
    /// The file's path in the working tree, whichever the side.
    pub(crate) path: PathBuf,
    pub(crate) benchmark: Benchmark,
}

/// The programs of one round. Dropping it removes the copy of the revision.
pub struct Plan<'r> {
    /// The files that could not be read, and so are not run.
    pub errors: Vec<FileError>,
    /// True if a file is left out because of a filter or a line.
    pub has_unwanted: bool,
    /// The two sides of a file are neighbours, so that a busy period slows both.
    pub(crate) programs: Vec<Program>,
    pub(crate) options: &'r Options,
    pub(crate) checkout: Option<Checkout>,
}

impl<'r> Plan<'r> {
    /// Finds the files, and copies the revision. No code of the project runs yet.
    pub fn new(request: &Request<'r>, interrupt: &Interrupt) -> Result<Self, Error> {
        let options = request.options;
        let queries = request.targets.iter().map(|target| Query::new(target, options));
        let queries = queries.collect::<Result<Vec<_>, _>>()?;
        let found = selection::find(&queries, options)?;
        let programs = found.benchmarks.into_iter().map(|(path, benchmark)| Program {
            side: Side::WorkingTree,
            path,
            benchmark,
        });
        let mut plan = Self {
            errors: found.errors,
            has_unwanted: found.has_unwanted,
            programs: programs.collect(),
            options,
            checkout: None,
        };
        if let Some(revision) = request.against.filter(|_| !plan.is_empty()) {
            plan.add_revision(revision, &queries, interrupt)?;
        }
        plan.programs.sort_by_cached_key(|program| {
            let Benchmark { package, language, .. } = &program.benchmark;
            let package = plan
                .checkout
                .as_ref()
                .map_or_else(|| package.clone(), |copy| copy.path_in_working_tree(package));
            (package, *language, program.path.clone(), program.side)
        });
        Ok(plan)
    }

    fn add_revision(
        &mut self,
        revision: &str,
        queries: &[Query],
        interrupt: &Interrupt,
    ) -> Result<(), Error> {
        let paths: Vec<&Path> = queries.iter().map(|query| &*query.path).collect();
        let mut checkout = Checkout::new(revision, &paths, interrupt)?;
        // The revision's files are found by their names too, as they may have been split or renamed.
        let queries: Vec<Query> =
            queries.iter().map(|query| query.moved(|path| checkout.path_in_copy(path))).collect();
        let found = selection::find(&queries, self.options)?;
        self.errors.extend(found.errors);
        for (path, benchmark) in found.benchmarks {
            checkout.share_dependencies(&benchmark.package)?;
            let path = checkout.path_in_working_tree(&path);
            self.programs.push(Program { side: Side::Revision, path, benchmark });
        }
        self.checkout = Some(checkout);
        Ok(())
    }

    /// True if there is nothing to run.
    pub fn is_empty(&self) -> bool {
        self.programs.is_empty()
    }
}
