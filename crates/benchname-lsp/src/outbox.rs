//! Carries messages from threads to the client, in order.

use tokio::sync::{mpsc, oneshot};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

/// The `source` of our diagnostics.
pub(crate) const SOURCE: &str = "benchname";

pub(crate) enum Message {
    Diagnostics(Url, Vec<Diagnostic>, Option<i32>),
    Show(MessageType, String),
    Register(Registration),
    Edit(WorkspaceEdit),
    /// Progress reports, which are sent once the client has accepted the token.
    Progress(ProgressToken, mpsc::UnboundedReceiver<WorkDoneProgress>),
    RefreshHints,
    RefreshLenses,
    /// Dropped once all earlier messages are on their way.
    Marker(oneshot::Sender<()>),
}

#[derive(Clone)]
pub(crate) struct Outbox(mpsc::UnboundedSender<Message>);

impl Outbox {
    pub(crate) fn new(client: Client) -> Self {
        let (sender, mut messages) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(message) = messages.recv().await {
                deliver(client.clone(), message).await;
            }
        });
        Self(sender)
    }

    pub(crate) fn send(&self, message: Message) {
        // It is closed only when the server ends.
        self.0.send(message).ok();
    }

    /// Shows `text` to the user, and logs it.
    pub(crate) fn show(&self, kind: MessageType, text: String) {
        tracing::warn!("{text}");
        self.send(Message::Show(kind, text));
    }
}

/// Requests get a task of their own, since a client may never answer.
async fn deliver(client: Client, message: Message) {
    fn spawn<T: Send + 'static>(request: impl Future<Output = T> + Send + 'static) {
        tokio::spawn(request);
    }
    match message {
        Message::Diagnostics(uri, list, version) => {
            client.publish_diagnostics(uri, list, version).await
        }
        Message::Show(kind, text) => client.show_message(kind, text).await,
        Message::Register(method) => {
            spawn(async move { client.register_capability(vec![method]).await })
        }
        Message::Edit(edit) => spawn(async move { client.apply_edit(edit).await }),
        Message::Progress(token, reports) => spawn(report(client, token, reports)),
        Message::RefreshHints => spawn(async move { client.inlay_hint_refresh().await }),
        Message::RefreshLenses => spawn(async move { client.code_lens_refresh().await }),
        Message::Marker(marker) => drop(marker),
    }
}

async fn report(
    client: Client,
    token: ProgressToken,
    mut reports: mpsc::UnboundedReceiver<WorkDoneProgress>,
) {
    let params = WorkDoneProgressCreateParams { token: token.clone() };
    if client.send_request::<WorkDoneProgressCreate>(params).await.is_ok() {
        while let Some(report) = reports.recv().await {
            let value = ProgressParamsValue::WorkDone(report);
            client
                .send_notification::<Progress>(ProgressParams { token: token.clone(), value })
                .await;
        }
    }
}
