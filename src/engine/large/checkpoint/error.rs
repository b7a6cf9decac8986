//! Why a run that uses files or other processes has no answer.

use crate::budget::GaveUp;
use crate::store;
use std::fmt::Display;
use std::path::PathBuf;
use std::string::String;

/// Why a run with a [`Checkpoint`](super::Checkpoint), or on a cluster, has no answer.
///
/// No error changes or removes a checkpoint that is already there.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The budget ran out. The run can go on from its checkpoint.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// A checkpoint cannot be read or written, or an address cannot be listened on.
    #[error(transparent)]
    Io(#[from] store::Error),
    /// The file is not a whole checkpoint of a version that this release knows.
    #[error("cannot resume from {}: {cause}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The file is a checkpoint of another run.
    #[error("cannot resume from {}, which is of another run: {cause}", path.display())]
    #[non_exhaustive]
    OtherRun {
        /// The file.
        path: PathBuf,
        /// How the runs differ.
        cause: String,
    },
    /// A state or a weight does not survive being written with `serde` and read back.
    #[error("the states and weights cannot be stored: {cause}")]
    #[non_exhaustive]
    Unstorable {
        /// What `serde` reported.
        cause: String,
    },
    /// A process of the cluster is set up wrongly, never started, has died, has failed or is running
    /// something else.
    #[error("process {process} of the cluster {cause}")]
    #[non_exhaustive]
    Process {
        /// Its number, from 0.
        process: usize,
        /// What became of it.
        cause: String,
    },
}

/// A fault of a file or of another process keeps its message only as a `RunError`.
impl From<RunError> for GaveUp {
    fn from(error: RunError) -> Self {
        if let RunError::GaveUp(cause) = error { cause } else { Self::RunFailed }
    }
}

impl RunError {
    pub(crate) fn unstorable(cause: impl Display) -> Self {
        Self::Unstorable { cause: std::format!("{cause}") }
    }

    pub(crate) fn unequal_state() -> Self {
        let cause = "a state does not read back equal to itself, as happens if a field is skipped";
        Self::Unstorable { cause: cause.into() }
    }

    #[cfg(feature = "timely")]
    pub(crate) fn unreadable(process: usize, cause: impl Display) -> Self {
        Self::Process {
            process,
            cause: std::format!("has sent what this process cannot read ({cause})"),
        }
    }

    #[cfg(feature = "timely")]
    pub(crate) fn other_process(process: usize, difference: &str) -> Self {
        Self::Process { process, cause: std::format!("is on another run: {difference}") }
    }
}
