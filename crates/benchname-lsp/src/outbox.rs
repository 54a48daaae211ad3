//! Carries messages from threads to the client, in order.

use tokio::sync::{mpsc, oneshot};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

pub(crate) enum Message {
    Diagnostics(Url, Vec<Diagnostic>, Option<i32>),
    Error(String),
    /// The reports of one piece of work, once the client has agreed to them.
    Progress(ProgressToken, mpsc::UnboundedReceiver<WorkDoneProgress>),
    RefreshHints,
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
                deliver(&client, message).await;
            }
        });
        Self(sender)
    }

    pub(crate) fn send(&self, message: Message) {
        // It is closed only when the server ends.
        self.0.send(message).ok();
    }
}

/// Requests get a task of their own, since a client may never answer.
async fn deliver(client: &Client, message: Message) {
    match message {
        Message::Diagnostics(uri, list, version) => {
            client.publish_diagnostics(uri, list, version).await
        }
        Message::Error(text) => client.show_message(MessageType::ERROR, text).await,
        Message::Progress(token, reports) => {
            drop(tokio::spawn(report(client.clone(), token, reports)))
        }
        Message::RefreshHints => {
            let client = client.clone();
            tokio::spawn(async move { client.inlay_hint_refresh().await });
        }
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
