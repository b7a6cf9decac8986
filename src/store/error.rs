//! A failed read or write.

use std::io;
use std::string::String;
use std::sync::Arc;

/// An I/O error, together with a description of what was being read or written.
///
/// Two errors are equal if they have the same description and the same [`io::ErrorKind`].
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

    /// Returns the underlying error of the operating system.
    pub fn io_error(&self) -> &io::Error {
        &self.cause
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (&self.action, self.cause.kind()) == (&other.action, other.cause.kind())
    }
}
