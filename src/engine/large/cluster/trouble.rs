//! Which process has failed, and how.

use crate::engine::large::checkpoint::error::RunError;
use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::string::String;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::vec::Vec;
use timely_communication::allocator::zero_copy::stream::Stream;

/// The first thing that went wrong with another process.
#[derive(Default)]
pub(super) struct Trouble {
    pub(super) has_come: AtomicBool,
    error: OnceLock<RunError>,
    /// The processes whose connections have ended without a closing message so far, in that order.
    /// One death ends the others too, and the panics that follow can come in any order.
    ended: Mutex<Vec<usize>>,
}

impl Trouble {
    pub(super) fn report(&self, process: usize, cause: String) {
        let _ = self.error.set(RunError::Process { process, cause });
        self.has_come.store(true, Relaxed);
    }

    /// Blames the process whose connection ended first, or else `suspect`.
    pub(super) fn report_break(&self, suspect: usize) {
        let first = self.ended().first().copied();
        self.report(first.unwrap_or(suspect), "has died or been cut off".into());
    }

    fn ended(&self) -> MutexGuard<'_, Vec<usize>> {
        self.ended.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn check(&self) -> Result<(), RunError> {
        self.error.get().cloned().map_or(Ok(()), Err)
    }
}

/// A socket that says whose it was when it breaks, which `timely`'s panic does not.
pub(super) struct Watched {
    socket: TcpStream,
    process: usize,
    trouble: Arc<Trouble>,
    has_ended: bool,
}

impl Watched {
    pub(super) fn new(socket: TcpStream, process: usize, trouble: &Arc<Trouble>) -> Self {
        Self { socket, process, trouble: Arc::clone(trouble), has_ended: false }
    }

    fn note_end(&mut self) {
        if !core::mem::replace(&mut self.has_ended, true) {
            self.trouble.ended().push(self.process);
        }
    }
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.socket.read(buffer) {
                Err(error) if error.kind() == Interrupted => {}
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut) => {
                    self.trouble.report(self.process, "has fallen silent".into());
                    return Err(error);
                }
                outcome @ (Ok(0) | Err(_)) => {
                    self.note_end();
                    return outcome;
                }
                outcome => return outcome,
            }
        }
    }
}

/// `timely` panics if a read or a write fails, or if the stream ends without its closing message.
impl Drop for Watched {
    fn drop(&mut self) {
        if thread::panicking() {
            self.trouble.report_break(self.process);
        } else if self.has_ended {
            self.trouble.ended().retain(|&process| process != self.process);
        }
    }
}

impl Write for Watched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.socket.write(bytes);
        if outcome.as_ref().is_err_and(|error| error.kind() != Interrupted) {
            self.note_end();
        }
        outcome
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush()
    }
}

impl Stream for Watched {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(self.socket.try_clone()?, self.process, &self.trouble))
    }

    fn set_nonblocking(&self, is_nonblocking: bool) -> io::Result<()> {
        self.socket.set_nonblocking(is_nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.socket.shutdown(how)
    }
}
