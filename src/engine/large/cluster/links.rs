//! Ordered messages between the processes, and news of their failure.
//!
//! `timely` reports a broken connection by a panic in its threads and in whichever uses its
//! channels. So the channels live on a thread of their own, which also sends a heartbeat while the
//! run is busy with a long step.

use super::Cluster;
use super::connect::connect;
use super::trouble::{Trouble, Watched};
use crate::budget::Budget;
use crate::engine::large::checkpoint::error::RunError;
use crate::store;
use std::collections::VecDeque;
use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::string::String;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::vec::Vec;
use std::{format, mem};
use timely_communication::allocator::ProcessBuilder;
use timely_communication::allocator::zero_copy::allocator::TcpBuilder;
use timely_communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely_communication::{Allocator, Bytesable, Hooks};

const HEARTBEAT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Data,
    Heartbeat,
    /// The sender stops, for the reason in the message.
    Failure,
}

struct Message {
    sender: usize,
    kind: Kind,
    bytes: Vec<u8>,
}

impl Bytesable for Message {
    fn from_bytes(bytes: timely_bytes::arc::Bytes) -> Self {
        let (&[kind, a, b, c, d], rest) = bytes.split_first_chunk().unwrap_or((&[u8::MAX; 5], &[]));
        let kind = *[Kind::Data, Kind::Heartbeat].get(usize::from(kind)).unwrap_or(&Kind::Failure);
        Self { sender: u32::from_le_bytes([a, b, c, d]) as usize, kind, bytes: rest.into() }
    }

    fn length_in_bytes(&self) -> usize {
        5 + self.bytes.len()
    }

    fn into_bytes<W: Write>(&self, writer: &mut W) {
        for part in [&[self.kind as u8][..], &(self.sender as u32).to_le_bytes(), &self.bytes] {
            writer.write_all(part).expect("timely has made room for the message");
        }
    }
}

pub(super) struct Links {
    pub(super) own: usize,
    pub(super) trouble: Arc<Trouble>,
    outgoing: Option<Sender<(usize, Message)>>,
    incoming: Receiver<Message>,
    /// What each process has sent that has not been asked for yet.
    waiting: Vec<VecDeque<Vec<u8>>>,
    sockets: Vec<TcpStream>,
    carrier: JoinHandle<()>,
}

impl Links {
    pub(super) fn open(cluster: &Cluster, budget: &Budget) -> Result<Self, RunError> {
        let (own, trouble, mut sockets) = (cluster.process, Arc::<Trouble>::default(), Vec::new());
        let failed = |cause| store::Error::new("set up the cluster's connections", cause);
        let mut watched = Vec::new();
        for (process, socket) in connect(cluster, budget)?.into_iter().enumerate() {
            if let Some(socket) = &socket {
                socket.set_nodelay(true).map_err(failed)?;
                socket.set_read_timeout(Some(cluster.patience)).map_err(failed)?;
                sockets.push(socket.try_clone().map_err(failed)?);
            }
            watched.push(socket.map(|socket| Watched::new(socket, process, &trouble)));
        }
        let waiting = watched.iter().map(|_| VecDeque::new()).collect();
        let hooks = Hooks::default();
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (mut builders, network) =
            initialize_networking_from_sockets(local, watched, own, 1, hooks).map_err(failed)?;
        let ((outgoing, to_send), (received, incoming)) = (mpsc::channel(), mpsc::channel());
        let (builder, news) = (builders.remove(0), Arc::clone(&trouble));
        let carry = move || {
            // After a failure, `network` would panic again as it is dropped, and that would abort.
            let network = mem::ManuallyDrop::new(network);
            carry(builder, &to_send, &received, &news);
            drop(mem::ManuallyDrop::into_inner(network));
        };
        let carrier =
            thread::Builder::new().name("stagewise-links".into()).spawn(carry).map_err(failed)?;
        Ok(Self { own, trouble, outgoing: Some(outgoing), incoming, waiting, sockets, carrier })
    }

    pub(super) fn processes(&self) -> usize {
        self.waiting.len()
    }

    pub(super) fn send(&self, process: usize, bytes: Vec<u8>) {
        self.post(process, Kind::Data, bytes);
    }

    fn post(&self, process: usize, kind: Kind, bytes: Vec<u8>) {
        // If the carrier has stopped, the next `receive` says why.
        let message = Message { sender: self.own, kind, bytes };
        let _ = self.outgoing.as_ref().map(|outgoing| outgoing.send((process, message)));
        self.carrier.thread().unpark();
    }

    /// The next message from one process.
    pub(super) fn receive(&mut self, process: usize, budget: &Budget) -> Result<Vec<u8>, RunError> {
        loop {
            if let Some(bytes) = self.waiting[process].pop_front() {
                return Ok(bytes);
            }
            match self.incoming.recv_timeout(HEARTBEAT) {
                Ok(Message { sender, bytes, .. }) => {
                    if let Some(queue) = self.waiting.get_mut(sender) {
                        queue.push_back(bytes);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.trouble.check().and_then(|()| Ok(budget.check()?))?
                }
                Err(RecvTimeoutError::Disconnected) => {
                    self.trouble.report_break(process);
                    self.trouble.check()?;
                }
            }
        }
    }

    /// Tells the others of a failure, if there was one, and waits a while for all to be delivered.
    pub(super) fn close(mut self, failure: Option<&RunError>, patience: Duration) {
        let others = (0..self.processes()).filter(|&process| process != self.own);
        for (process, failure) in others.filter_map(|process| Some(process).zip(failure)) {
            self.post(process, Kind::Failure, format!("{failure}").into_bytes());
        }
        self.outgoing = None;
        self.carrier.thread().unpark();
        let started = Instant::now();
        let patience = if failure.is_some() { 5 * HEARTBEAT } else { patience };
        while !self.carrier.is_finished() && started.elapsed() < patience {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Whatever has happened, also a panic of the rule, the others learn of it and no thread lingers.
impl Drop for Links {
    fn drop(&mut self) {
        self.sockets.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}

/// Moves messages between the run and `timely`, until the run or another process ends.
fn carry(
    builder: TcpBuilder,
    to_send: &Receiver<(usize, Message)>,
    received: &Sender<Message>,
    trouble: &Trouble,
) {
    let mut allocator = Allocator::Tcp(builder.build());
    let (mut pushers, mut puller) = allocator.allocate::<Message>(0);
    let (sender, mut last_beat) = (allocator.index(), Instant::now());
    while !trouble.has_come.load(Relaxed) {
        allocator.receive();
        while let Some(message) = puller.recv() {
            match message.kind {
                Kind::Data => _ = received.send(message),
                Kind::Heartbeat => {}
                Kind::Failure => {
                    let cause = String::from_utf8_lossy(&message.bytes);
                    return trouble.report(message.sender, format!("has stopped: {cause}"));
                }
            }
        }
        allocator.events().borrow_mut().clear();
        loop {
            match to_send.try_recv() {
                Ok((process, message)) => pushers[process].send(message),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return,
            }
        }
        if last_beat.elapsed() >= HEARTBEAT {
            let beat = || Message { sender, kind: Kind::Heartbeat, bytes: Vec::new() };
            pushers.iter_mut().for_each(|pusher| pusher.send(beat()));
            last_beat = Instant::now();
        }
        pushers.iter_mut().for_each(|pusher| pusher.done());
        allocator.release();
        allocator.await_events(Some(HEARTBEAT));
    }
}
