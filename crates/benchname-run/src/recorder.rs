//! Writes what the programs give as results files, and reads those back. The verdicts of a run thus
//! come from the same text, and the same code, as those of `compare`.

use std::path::Path;

use benchname_results::{
    Annotation, Event, FailedFile, RUNNING, Repeat, Samples, TapReader, visible,
};

use crate::event::{OnEvent, RunEvent, Side};
use crate::failure::Failure;

pub(crate) struct Recorder<'r> {
    /// The heading of the revision's column.
    revision: Option<&'r str>,
    report: OnEvent<'r>,
    pub(crate) all: Samples,
    /// The part of that which is from the current package.
    pub(crate) package: Samples,
}

/// A path as results files have it.
pub(crate) fn path_text(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

impl<'r> Recorder<'r> {
    pub(crate) fn new(revision: Option<&'r str>, report: OnEvent<'r>) -> Self {
        Self { revision, report, all: Samples::default(), package: Samples::default() }
    }

    pub(crate) fn start_package(&mut self) {
        self.package = Samples::default();
        self.package.begin_input(Side::Revision.label(self.revision));
    }

    pub(crate) fn annotate(&mut self, side: Side, annotation: &Annotation) {
        self.record(Path::new(""), side, format!("{annotation}\n").as_bytes(), &|_| true);
    }

    /// `names` are those that the file may print.
    pub(crate) fn fail(&mut self, path: &Path, side: Side, names: &[String], failure: &Failure) {
        let (path, reason) = (Some(path_text(path)), failure.brief());
        self.annotate(
            side,
            &Annotation::Failed(FailedFile { path, reason, names: names.to_vec() }),
        );
    }

    /// Records one run of a file, and returns its wanted repeats.
    pub(crate) fn add_run(
        &mut self,
        path: &Path,
        side: Side,
        pair: Option<Annotation>,
        tap: &[u8],
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Vec<Repeat> {
        let pair = pair.map(|pair| format!("{pair}\n")).unwrap_or_default();
        let heading = format!("{RUNNING} {}\n{pair}", path_text(path));
        self.record(path, side, &[heading.as_bytes(), tap, b"\n"].concat(), is_wanted)
    }

    fn record(
        &mut self,
        path: &Path,
        side: Side,
        text: &[u8],
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Vec<Repeat> {
        self.all.resume_input(side.label(self.revision));
        self.package.resume_input(side.label(self.revision));
        let mut repeats = Vec::new();
        for event in TapReader::new(text) {
            let event = match event {
                Ok(Event::Repeat(repeat)) if !is_wanted(repeat.name.text()) => continue,
                Ok(event) => event,
                Err(error) => {
                    (self.report)(RunEvent::Warning(path, side, error.to_string()));
                    self.fail(path, side, &[], &Failure::new(error, None));
                    continue;
                }
            };
            match &event {
                Event::Repeat(repeat) => repeats.push(repeat.clone()),
                Event::Warning(warning) => {
                    (self.report)(RunEvent::Warning(path, side, warning.problem.to_string()));
                }
                Event::Annotation(_) | Event::Waiting => {}
            }
            self.package.add(event.clone());
            self.all.add(event);
        }
        (self.report)(RunEvent::Output(side, text, &repeats));
        repeats
    }
}
