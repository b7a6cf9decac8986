//! Errors, and their exit codes.

use stagewise::{GaveUp, grid, housie, keypad, knight, queens, sliding, text};
use std::io::{self, Write};

#[derive(Debug)]
pub enum Failure {
    /// Bad input, or work past a limit.
    Refused(String),
    TimedOut(String),
    /// A picture was asked for, and the answer is "none".
    NothingToDraw(String),
    /// The reader of our output has gone, as `head` does.
    ClosedPipe,
}

impl Failure {
    /// Names the file that a refusal is about.
    pub fn about(self, path: &std::path::Path) -> Self {
        match self {
            Self::Refused(message) => Self::Refused(format!("{}: {message}", path.display())),
            other => other,
        }
    }

    pub fn with_advice(self, advice: &str) -> Self {
        match self {
            Self::Refused(message) => Self::Refused(format!("{message}; {advice}")),
            other => other,
        }
    }

    /// Prints the message, and gives the exit code.
    pub fn report(self) -> u8 {
        let (message, code): (String, u8) = match self {
            Self::Refused(message) => (message, 2),
            Self::TimedOut(message) => (message, 3),
            Self::NothingToDraw(message) => (message, 1),
            Self::ClosedPipe => return 0,
        };
        // If standard error is closed too, the code is all that is left to give.
        let _ = writeln!(io::stderr(), "error: {message}");
        code
    }
}

impl From<GaveUp> for Failure {
    fn from(cause: GaveUp) -> Self {
        match cause {
            GaveUp::Timeout { .. } => Self::TimedOut(cause.to_string()),
            _ => Self::Refused(cause.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Refused(format!("cannot write {error}")),
        }
    }
}

impl From<housie::Error> for Failure {
    fn from(error: housie::Error) -> Self {
        match error {
            housie::Error::GaveUp(cause) => cause.into(),
            housie::Error::Io(error) if error.io_error().kind() == io::ErrorKind::BrokenPipe => {
                Self::ClosedPipe
            }
            _ => Self::Refused(error.to_string()),
        }
    }
}

macro_rules! refusals {
    ($($module:ident $(: $gave_up:ident)?),*) => {$(
        impl From<$module::Error> for Failure {
            fn from(error: $module::Error) -> Self {
                $(if let $module::Error::$gave_up(cause) = error {
                    return cause.into();
                })?
                Self::Refused(error.to_string())
            }
        }
    )*};
}

refusals!(text, grid, keypad: GaveUp, queens: GaveUp, knight: GaveUp, sliding: GaveUp);
