//! Runs the service over stdin and stdout, and ends it when the protocol says so.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{
    AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader,
    DuplexStream, Stdout,
};
use tower_lsp::LspService;
use tower_lsp::jsonrpc::{Request, Response};

use crate::log::{self, LogLevel};
use crate::repair;
use crate::server::Server;

const BUFFER_SIZE: usize = 1 << 16;

/// Serves one client until it leaves. Returns whether it asked for a shutdown first.
pub fn serve(log_level: LogLevel) -> io::Result<bool> {
    log::start(log_level);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let was_shut_down = runtime.block_on(async {
        let (service, socket) = LspService::new(Server::new);
        let (sender, input) = tokio::io::duplex(BUFFER_SIZE);
        let reader = tokio::spawn(forward_stdin(sender));
        let server = tower_lsp::Server::new(input, ClientPipe(tokio::io::stdout()), socket);
        // Handlers only wait for the worker, and one that has not started cannot be cancelled.
        server.concurrency_level(64).serve(service).await;
        reader.abort();
        reader.await.unwrap_or(false)
    });
    // A read of stdin may be under way, and would never return.
    runtime.shutdown_background();
    Ok(was_shut_down)
}

/// Passes messages on until `exit` or the end of stdin. Returns whether `shutdown` was among them.
///
/// tower-lsp stops reading at the first message that it cannot decode, so it gets only valid ones.
/// It never gets `exit`, on which it would drop the answers that are due and then read on.
async fn forward_stdin(mut service: DuplexStream) -> bool {
    let mut stdin = BufReader::with_capacity(BUFFER_SIZE, tokio::io::stdin());
    let mut was_shut_down = false;
    while let Some(body) = read_body(&mut stdin).await {
        let mut text = repair::unicode(&body);
        match serde_json::from_str::<Request>(&text) {
            Ok(request) if request.method() == "exit" => break,
            Ok(request) => {
                was_shut_down |= request.method() == "shutdown";
                text = repair::request(&request).map_or(text, |repaired| repaired.to_string());
            }
            Err(_) if serde_json::from_str::<Response>(&text).is_ok() => {}
            Err(error) => {
                tracing::error!("skipped a message that is not JSON-RPC: {error}");
                continue;
            }
        }
        let framed = format!("Content-Length: {}\r\n\r\n{text}", text.len());
        if service.write_all(framed.as_bytes()).await.is_err() {
            break;
        }
    }
    was_shut_down
}

/// The body of the next message. `None` at the end of the input.
async fn read_body(input: &mut (impl AsyncBufRead + Unpin)) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).await.ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.split_once("content-length:") {
            length = value.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).await.ok()?;
            return Some(body);
        }
    }
}

/// Stdout. When that fails the client is gone, and tower-lsp would panic.
struct ClientPipe(Stdout);

fn exit_on_error<T>(poll: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
    poll.map_err(|_| std::process::exit(1))
}

impl AsyncWrite for ClientPipe {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        exit_on_error(Pin::new(&mut self.0).poll_write(cx, bytes))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        exit_on_error(Pin::new(&mut self.0).poll_flush(cx))
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.poll_flush(cx)
    }
}
