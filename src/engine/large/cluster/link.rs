//! A connection as `timely`'s threads see it: one that never fails.
//!
//! They panic if a read or a write does. So a broken connection is noted for the run to find, and
//! is shown to them as one that its process has closed in good order.

use super::frames::{FrameReader, FrameWriter};
use super::handshake::Connection;
use std::io::ErrorKind::{InvalidData, TimedOut, WouldBlock};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::vec::Vec;
use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::networking::MessageHeader;

/// What has become of a process's connections.
pub(super) struct Health {
    /// Whether any has ended, in good order or not. All that it brought has then been delivered.
    pub(super) has_any_ended: AtomicBool,
    /// The first process whose connection broke, and how.
    pub(super) first_break: OnceLock<(usize, &'static str)>,
    /// The threads of `timely` that still read or write.
    pub(super) busy_threads: AtomicUsize,
    worker: Thread,
}

impl Health {
    pub(super) fn new() -> Self {
        let (has_any_ended, first_break, busy_threads) = Default::default();
        Self { has_any_ended, first_break, busy_threads, worker: thread::current() }
    }
}

pub(super) struct Link {
    shared: Arc<Shared>,
    /// `timely` gives each of its threads a clone, and drops the original.
    is_clone: bool,
}

struct Shared {
    process: usize,
    incoming: Mutex<Incoming>,
    /// It is gone once a write has failed.
    writer: Mutex<Option<FrameWriter>>,
    health: Arc<Health>,
}

/// Only whole messages are handed on, so that a closing one can follow at any time.
struct Incoming {
    reader: FrameReader,
    bytes: Vec<u8>,
    /// How many of the bytes have been handed on, and how many are in whole messages.
    given: usize,
    whole: usize,
    has_ended: bool,
}

impl Link {
    pub(super) fn new(
        Connection { process, reader, writer, .. }: Connection,
        health: &Arc<Health>,
    ) -> Self {
        let incoming = Mutex::new(Incoming {
            reader,
            bytes: Vec::new(),
            given: 0,
            whole: 0,
            has_ended: false,
        });
        let shared = Shared {
            process,
            incoming,
            writer: Mutex::new(Some(writer)),
            health: Arc::clone(health),
        };
        Self { shared: Arc::new(shared), is_clone: false }
    }

    fn note_break(&self, error: &io::Error) {
        let how = match error.kind() {
            InvalidData => "has sent bytes that were changed on the way",
            TimedOut | WouldBlock => "has fallen silent",
            _ => "has died or been cut off",
        };
        let _ = self.shared.health.first_break.set((self.shared.process, how));
    }
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut incoming = self.shared.incoming.lock().unwrap_or_else(PoisonError::into_inner);
        let Incoming { reader, bytes, given, whole, has_ended } = &mut *incoming;
        while given == whole && !*has_ended {
            bytes.drain(..*whole);
            (*given, *whole) = (0, 0);
            if let Err(error) = reader.read(bytes) {
                self.note_break(&error);
                bytes.clear();
                let closing = MessageHeader {
                    channel: 0,
                    source: 0,
                    target_lower: 0,
                    target_upper: 0,
                    length: 0,
                    seqno: 0,
                };
                closing.write_to(bytes)?;
            }
            while !*has_ended && let Some(header) = MessageHeader::try_read(&bytes[*whole..]) {
                (*whole, *has_ended) = (*whole + header.required_bytes(), header.length == 0);
            }
        }
        (&bytes[*given..*whole]).read(buffer).inspect(|len| *given += len)
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut writer = self.shared.writer.lock().unwrap_or_else(PoisonError::into_inner);
        // The reader meets the same break, once it has read what came before.
        if let Some(Err(error)) = writer.as_mut().map(|writer| writer.write(bytes)) {
            self.note_break(&error);
            *writer = None;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        self.shared.health.busy_threads.fetch_add(1, SeqCst);
        Ok(Self { shared: Arc::clone(&self.shared), is_clone: true })
    }

    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    /// The closing message says as much, and some forwarders cut both directions when one ends.
    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if self.is_clone {
            let health = &self.shared.health;
            health.has_any_ended.store(true, SeqCst);
            health.busy_threads.fetch_sub(1, SeqCst);
            health.worker.unpark();
        }
    }
}
