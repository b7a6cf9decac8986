//! A failed read or write.

use std::io;
use std::string::String;
use std::sync::Arc;

/// A read or a write that failed, and what it was for.
///
/// Two are equal when they were for the same thing and are of the same kind.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot {action}: {cause}")]
pub struct Error {
    action: String,
    cause: Arc<io::Error>,
}

impl Error {
    pub(crate) fn new(action: impl Into<String>, cause: io::Error) -> Self {
        Self { action: action.into(), cause: Arc::new(cause) }
    }

    /// Makes the errors of one action on one file.
    pub(crate) fn of(verb: &str, path: &std::path::Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::new(std::format!("{verb} {}", path.display()), cause)
    }

    /// The system's error.
    pub fn io_error(&self) -> &io::Error {
        &self.cause
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (&self.action, self.cause.kind()) == (&other.action, other.cause.kind())
    }
}
