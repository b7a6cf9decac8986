//! Which process has failed, and how.

use crate::engine::checkpoint::error::RunError;
use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::string::String;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use timely_communication::allocator::zero_copy::stream::Stream;

/// The first thing that went wrong with another process.
#[derive(Default)]
pub(super) struct Trouble {
    pub(super) has_come: AtomicBool,
    error: OnceLock<RunError>,
}

impl Trouble {
    pub(super) fn report(&self, process: usize, cause: String) {
        let _ = self.error.set(RunError::Process { process, cause });
        self.has_come.store(true, Relaxed);
    }

    pub(super) fn check(&self) -> Result<(), RunError> {
        self.error.get().cloned().map_or(Ok(()), Err)
    }
}

/// A socket that says whose it was when it breaks, which `timely`'s panic does not.
pub(super) struct Watched {
    pub(super) socket: TcpStream,
    pub(super) process: usize,
    pub(super) trouble: Arc<Trouble>,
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
                outcome => return outcome,
            }
        }
    }
}

/// `timely` panics if a read or a write fails, or if the stream ends without its closing message.
impl Drop for Watched {
    fn drop(&mut self) {
        if thread::panicking() {
            self.trouble.report(self.process, "has died or been cut off".into());
        }
    }
}

impl Write for Watched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush()
    }
}

impl Stream for Watched {
    fn try_clone(&self) -> io::Result<Self> {
        let trouble = Arc::clone(&self.trouble);
        Ok(Self { socket: self.socket.try_clone()?, process: self.process, trouble })
    }

    fn set_nonblocking(&self, is_nonblocking: bool) -> io::Result<()> {
        self.socket.set_nonblocking(is_nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.socket.shutdown(how)
    }
}
