use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// A flag that tells work on any thread to stop. Every `poll` method checks one. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct CancellationToken(Arc<TokenState>);

#[derive(Debug, Default)]
struct TokenState {
    is_cancelled: AtomicBool,
    parent: Option<CancellationToken>,
}

/// The payload with which cancelled work unwinds.
pub(crate) struct Cancelled;

impl CancellationToken {
    /// Returns a token that is cancelled with this one, and can also be cancelled alone.
    #[must_use]
    pub fn create_child(&self) -> Self {
        Self(Arc::new(TokenState { is_cancelled: false.into(), parent: Some(self.clone()) }))
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }

    pub(crate) fn unwind_if_cancelled(&self) {
        if self.is_cancelled() {
            resume_unwind(Box::new(Cancelled));
        }
    }
}
