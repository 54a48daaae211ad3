//! Shows the progress of a scan of the workspace.

use benchname_workspace::editor::ScanProgress;
use tokio::sync::mpsc;
use tower_lsp::lsp_types::*;

use crate::outbox::{Message, Outbox};

/// Progress is reported in steps of this many percent.
const STEP: usize = 5;

#[derive(Default)]
pub(crate) struct ProgressBar {
    /// How many scans have been shown.
    count: usize,
    /// Where the reports of the running scan go, and the percentage that was last sent.
    running: Option<(mpsc::UnboundedSender<WorkDoneProgress>, usize)>,
}

impl ProgressBar {
    pub(crate) fn show(&mut self, progress: ScanProgress, outbox: &Outbox) {
        if let ScanProgress::Started = progress {
            let (reports, receiver) = mpsc::unbounded_channel();
            let token = NumberOrString::String(format!("benchname/index/{}", self.count));
            outbox.send(Message::Progress(token, receiver));
            (self.running, self.count) = (Some((reports, 0)), self.count + 1);
        }
        let Some((reports, shown)) = &mut self.running else { return };
        let report = match progress {
            ScanProgress::Started => WorkDoneProgress::Begin(WorkDoneProgressBegin {
                title: "Reading benchmark names".to_owned(),
                percentage: Some(0),
                ..Default::default()
            }),
            ScanProgress::Read { done, total } => {
                let percentage = done * 100 / total.max(1) / STEP * STEP;
                if percentage <= *shown {
                    return;
                }
                *shown = percentage;
                WorkDoneProgress::Report(WorkDoneProgressReport {
                    message: Some(format!("{done}/{total} files")),
                    percentage: Some(percentage as u32),
                    cancellable: None,
                })
            }
            ScanProgress::Finished => WorkDoneProgress::End(WorkDoneProgressEnd::default()),
        };
        reports.send(report).ok();
    }
}
