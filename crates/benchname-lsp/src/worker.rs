//! The thread that owns the state.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};

/// State that puts work off until it is needed.
pub(crate) trait Settle: Send + 'static {
    fn settle(&mut self);
}

type Task<S> = Box<dyn FnOnce(&mut S) + Send>;

pub(crate) struct Worker<S>(mpsc::Sender<Task<S>>);

impl<S> Clone for Worker<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: Settle> Worker<S> {
    pub(crate) fn spawn(mut state: S) -> Self {
        let (sender, tasks) = mpsc::channel::<Task<S>>();
        std::thread::spawn(move || {
            // A burst of edits is analysed once.
            while let Ok(first) = tasks.recv() {
                let burst = [first].into_iter().chain(tasks.try_iter());
                for task in burst.chain([Box::new(S::settle) as Task<S>]) {
                    // The panic is on stderr, and a request that it cut short gets an error.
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
    }

    #[tokio::test]
    async fn a_panic_costs_one_request() {
        let worker = Worker::spawn(0);
        worker.tell(|state| *state = 7);
        assert_eq!(worker.ask(|_| -> u8 { panic!("a bug") }).await, Err(Error::internal_error()));
        assert_eq!(worker.ask(|state| *state).await, Ok(7));
    }
}
