//! Runs the service over stdin and stdout, and ends it when the protocol says so.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf, Stdin, Stdout};
use tower::ServiceExt;
use tower_lsp::LspService;
use tower_lsp::jsonrpc::Request;

use crate::server::Server;

#[derive(Default)]
struct Ending {
    is_shut_down: AtomicBool,
    has_exited: AtomicBool,
}

/// Serves one client until it leaves. Says whether it asked for a shutdown first.
pub fn serve() -> io::Result<bool> {
    let ending = Arc::new(Ending::default());
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    runtime.block_on(async {
        let (service, socket) = LspService::new(Server::new);
        let mender = ending.clone();
        let service = service.map_request(move |request| mender.mend(request));
        let input = Input { stdin: tokio::io::stdin(), ending: ending.clone() };
        let server = tower_lsp::Server::new(input, Output(tokio::io::stdout()), socket);
        // Handlers only wait for the worker, and one that is held back cannot be cancelled.
        server.concurrency_level(64).serve(service).await;
    });
    // A read of stdin may be under way, and would never return.
    runtime.shutdown_background();
    Ok(ending.is_shut_down.load(Ordering::Relaxed))
}

impl Ending {
    fn mend(&self, request: Request) -> Request {
        match (request.method(), request.id()) {
            // tower-lsp rejects the `null` and `{}` that Emacs's clients send as parameters.
            ("shutdown", Some(id)) => {
                self.is_shut_down.store(true, Ordering::Relaxed);
                Request::build("shutdown").id(id.clone()).finish()
            }
            // On `exit` it drops the answers that are due, and reads on. So `exit` ends the input,
            // and what it gets is a notification that it ignores.
            ("exit", _) => {
                self.has_exited.store(true, Ordering::Relaxed);
                Request::build("$/exit").finish()
            }
            _ => request,
        }
    }
}

/// Stdin, up to `exit`.
struct Input {
    stdin: Stdin,
    ending: Arc<Ending>,
}

impl AsyncRead for Input {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.ending.has_exited.load(Ordering::Relaxed) {
            return Poll::Ready(Ok(()));
        }
        Pin::new(&mut self.stdin).poll_read(cx, buffer)
    }
}

/// Stdout. When that fails the client is gone, and tower-lsp would panic.
struct Output(Stdout);

fn or_leave<T>(poll: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
    poll.map_err(|_| std::process::exit(1))
}

impl AsyncWrite for Output {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        or_leave(Pin::new(&mut self.0).poll_write(cx, bytes))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        or_leave(Pin::new(&mut self.0).poll_flush(cx))
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.poll_flush(cx)
    }
}
