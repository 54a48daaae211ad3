//! The thread that owns the server's state.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Instant;

use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};

/// State whose tasks only record changes, and which analyses them later in one go.
pub(crate) trait Settle: Send + 'static {
    /// Does the work that earlier tasks left. Runs before each request, and when the queue is empty.
    fn settle(&mut self);

    /// When `settle` has to run even if no task comes.
    fn deadline(&self) -> Instant;
}

type Task<S> = Box<dyn FnOnce(&mut S) + Send>;

pub(crate) struct Worker<S>(mpsc::Sender<Task<S>>);

impl<S> Clone for Worker<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: Settle> Worker<S> {
    /// `create` gets a handle to the worker, for the state's own background threads.
    pub(crate) fn spawn(create: impl FnOnce(Self) -> S) -> Self {
        let (sender, tasks) = mpsc::channel::<Task<S>>();
        let mut state = create(Self(sender.clone()));
        std::thread::spawn(move || {
            loop {
                let wait = state.deadline().saturating_duration_since(Instant::now());
                let first = match tasks.recv_timeout(wait) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    received => received.ok(),
                };
                // A burst of edits is analysed once.
                let burst = first.into_iter().chain(tasks.try_iter());
                for task in burst.chain([Box::new(S::settle) as Task<S>]) {
                    // The panic is printed to stderr, and its request gets an error.
                    catch_unwind(AssertUnwindSafe(|| task(&mut state))).ok();
                }
            }
        });
        Self(sender)
    }

    pub(crate) fn tell(&self, task: impl FnOnce(&mut S) + Send + 'static) {
        // The thread lives as long as this sender.
        self.0.send(Box::new(task)).ok();
    }

    /// Queues `question` at once, and not when the future is first polled.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut S) -> T + Send + 'static,
    ) -> impl Future<Output = Result<T>> {
        let (sender, answer) = oneshot::channel();
        self.tell(move |state| {
            if !sender.is_closed() {
                state.settle();
                sender.send(question(state)).ok();
            }
        });
        async { answer.await.map_err(|_| Error::internal_error()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Settle for u8 {
        fn settle(&mut self) {}

        fn deadline(&self) -> Instant {
            Instant::now() + std::time::Duration::from_secs(60)
        }
    }

    #[tokio::test]
    async fn a_panic_costs_one_request() {
        let worker = Worker::spawn(|_| 0);
        worker.tell(|state| *state = 7);
        assert_eq!(worker.ask(|_| -> u8 { panic!("a bug") }).await, Err(Error::internal_error()));
        assert_eq!(worker.ask(|state| *state).await, Ok(7));
    }
}
