//! The `timely` dataflow of a run: an input of batches, their exchange, and a probe.
//!
//! A timestamp is a step and a round of it. The probe tells when a round's batches have all come.
//! An operator cannot borrow, and a rule may, so the rule's work is done between the worker's steps.

use super::Cluster;
use super::batch::Batch;
use super::connect::connect;
use super::link::{Health, Link};
use crate::budget::Budget;
use crate::engine::large::checkpoint::digest::encode;
use crate::engine::large::checkpoint::error::RunError;
use crate::store;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::net::{Shutdown, TcpStream};
use std::rc::Rc;
use std::string::String;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};
use std::vec::Vec;
use std::{format, mem, thread};
use timely::WorkerConfig;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::{
    CommsGuard, initialize_networking_from_sockets,
};
use timely::communication::{Allocator, Hooks};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::vec::Map;
use timely::dataflow::operators::{Operator, Probe};
use timely::dataflow::{InputHandleVec, ProbeHandle};
use timely::worker::Worker;

/// How often a process that waits looks at its budget.
const POLL: Duration = Duration::from_millis(20);
/// How long a process that has failed waits for the others to hear why.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// The bytes of batches that go in one message, which then stays in the cache on its way.
const BYTES_A_MESSAGE: usize = 1 << 18;

/// A step, and a round of it.
type Time = (u64, u64);

#[derive(Clone, Serialize, Deserialize)]
enum Content {
    Moves(Batch),
    /// A value for every process, such as the size of the sender's share.
    Value(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The sender stops, for this reason.
    Failure(String),
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    from: usize,
    to: usize,
    content: Content,
}

/// What has come out of the exchange. A quicker process may already be in the next round.
#[derive(Default)]
struct Arrivals {
    moves: BTreeMap<Time, Vec<(usize, Batch)>>,
    values: BTreeMap<Time, BTreeMap<usize, Vec<u8>>>,
    failures: Vec<(usize, String)>,
}

pub(super) struct Dataflow {
    worker: Worker,
    input: InputHandleVec<Time, (usize, Content)>,
    probe: ProbeHandle<Time>,
    arrivals: Rc<RefCell<Arrivals>>,
    network: Network,
}

/// It is dropped after the worker, since `timely`'s threads go on until that is gone.
struct Network {
    health: Arc<Health>,
    sockets: Vec<TcpStream>,
    _threads: CommsGuard,
}

impl Drop for Network {
    fn drop(&mut self) {
        self.sockets.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}

impl Dataflow {
    pub(super) fn open(cluster: &Cluster, budget: &Budget) -> Result<Self, RunError> {
        let failed = |cause| store::Error::new("set up the cluster's connections", cause);
        let (connections, health) = (connect(cluster, budget)?, Arc::new(Health::new()));
        let sockets = connections.iter().flatten().map(|connection| connection.socket.try_clone());
        let sockets = sockets.collect::<Result<_, _>>().map_err(failed)?;
        let links = connections.into_iter().map(|one| Some(Link::new(one?, &health))).collect();
        let mut hooks = Hooks::default();
        hooks.refill.limit = Some(2);
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (mut builders, _threads) =
            initialize_networking_from_sockets(local, links, cluster.process, 1, hooks)
                .map_err(failed)?;
        let allocator = Allocator::Tcp(builders.remove(0).build());
        // The worker is given a clock, because without one it would spin while it waits.
        let mut worker = Worker::new(WorkerConfig::default(), allocator, Some(Instant::now()));

        let (mut input, probe, arrivals) =
            (InputHandleVec::new(), ProbeHandle::new(), Rc::default());
        let (from, sink) = (cluster.process, Rc::<RefCell<Arrivals>>::clone(&arrivals));
        worker.dataflow::<u64, _, _>(|steps| {
            steps.scoped::<Time, _, _>("Rounds", |rounds| {
                let records =
                    input.to_stream(rounds).map(move |(to, content)| Record { from, to, content });
                let by_receiver = Exchange::new(|record: &Record| record.to as u64);
                records
                    .unary::<CapacityContainerBuilder<Vec<()>>, _, _, _>(
                        by_receiver,
                        "Arrive",
                        |_, _| {
                            move |input, _| {
                                input.for_each(|time, records| {
                                    sink.borrow_mut().add(*time.stamp().expect_singleton(), records)
                                });
                            }
                        },
                    )
                    .probe_with(&probe);
            });
        });
        Ok(Self { worker, input, probe, arrivals, network: Network { health, sockets, _threads } })
    }

    pub(super) fn own(&self) -> usize {
        self.worker.index()
    }

    pub(super) fn processes(&self) -> usize {
        self.worker.peers()
    }

    pub(super) fn health(&self) -> Arc<Health> {
        Arc::clone(&self.network.health)
    }

    pub(super) fn enter_step(&mut self, step: u64) {
        self.input.advance_to((step, 0).max(*self.input.time()));
    }

    /// Sends batches of this round, each to its process.
    pub(super) fn send(&mut self, batches: impl Iterator<Item = (usize, Batch)>) {
        let mut waiting = 0;
        for (to, batch) in batches {
            waiting += batch.bytes();
            self.input.send((to, Content::Moves(batch)));
            if waiting >= BYTES_A_MESSAGE {
                waiting = 0;
                self.flush();
            }
        }
        self.flush();
    }

    fn flush(&mut self) {
        self.input.flush();
        self.worker.step();
    }

    /// The batches of this round that have come so far, each with its sender.
    pub(super) fn received(&mut self) -> Vec<(usize, Batch)> {
        self.arrivals.borrow_mut().moves.remove(self.input.time()).unwrap_or_default()
    }

    /// Gives `value` to every process, and ends the round. It hands `take` the round's batches as
    /// they come, and returns everyone's values once all have.
    pub(super) fn end_round<T: Serialize + DeserializeOwned>(
        &mut self,
        value: &T,
        budget: &Budget,
        mut take: impl FnMut(Vec<(usize, Batch)>) -> Result<(), RunError>,
    ) -> Result<Vec<T>, RunError> {
        self.send_to_all(&Content::Value(encode(value)?));
        let time @ (step, round) = *self.input.time();
        self.input.advance_to((step, round + 1));
        while self.probe.less_equal(&time) {
            self.check()?;
            budget.check()?;
            self.worker.step_or_park(Some(POLL));
            let batches = self.arrivals.borrow_mut().moves.remove(&time);
            batches.map_or(Ok(()), &mut take)?;
        }
        let values = self.arrivals.borrow_mut().values.remove(&time).unwrap_or_default();
        let decode = |(process, bytes): (usize, Vec<u8>)| {
            postcard::from_bytes(&bytes).map_err(|error| RunError::unreadable(process, error))
        };
        values.into_iter().map(decode).collect()
    }

    /// A round that has no moves.
    pub(super) fn all_gather<T: Serialize + DeserializeOwned>(
        &mut self,
        value: &T,
        budget: &Budget,
    ) -> Result<Vec<T>, RunError> {
        self.end_round(value, budget, |_| Ok(()))
    }

    fn send_to_all(&mut self, content: &Content) {
        (0..self.processes()).for_each(|to| self.input.send((to, content.clone())));
    }

    /// Fails if another process has gone. None does so before the run's end, unless it has failed.
    pub(super) fn check(&mut self) -> Result<(), RunError> {
        if !self.network.health.has_any_ended.load(SeqCst) {
            return Ok(());
        }
        self.worker.step();
        let failure = self.arrivals.borrow().failures.first().cloned();
        let (process, cause) = match (failure, self.network.health.first_break.get()) {
            (Some((process, cause)), _) => (process, format!("has stopped: {cause}")),
            (None, Some(&(process, how))) => (process, how.into()),
            (None, None) => (self.own(), "has been left by the others".into()),
        };
        Err(RunError::Process { process, cause })
    }

    /// Waits until the others have all that they need from this process, however slow their links.
    pub(super) fn finish(self, budget: &Budget) {
        let Self { mut worker, input, arrivals, network, .. } = self;
        input.close();
        let is_sound =
            || arrivals.borrow().failures.is_empty() && network.health.first_break.get().is_none();
        while is_sound() && budget.check().is_ok() && worker.step_or_park(Some(POLL)) {}
        drop(worker);
        network.wait_while(|| budget.check().is_ok());
    }

    /// Tells the others why this process stops. Its round never ends, so none can take it for whole.
    pub(super) fn abandon(mut self, cause: String) {
        self.send_to_all(&Content::Failure(cause));
        // When this process gets its own copy, those of the others have been sent.
        while self.arrivals.borrow().failures.iter().all(|&(process, _)| process != self.own()) {
            self.flush();
        }
        let (Self { worker, input, network, .. }, started) = (self, Instant::now());
        drop((worker, input));
        network.wait_while(|| started.elapsed() < LAST_WORDS);
    }
}

impl Network {
    /// Waits for both directions of every connection to end.
    fn wait_while(&self, may_wait: impl Fn() -> bool) {
        while self.health.busy_threads.load(SeqCst) > 0 && may_wait() {
            thread::park_timeout(POLL);
        }
    }
}

impl Arrivals {
    fn add(&mut self, time: Time, records: &mut Vec<Record>) {
        for Record { from, content, .. } in mem::take(records) {
            match content {
                Content::Moves(batch) => self.moves.entry(time).or_default().push((from, batch)),
                Content::Value(bytes) => {
                    _ = self.values.entry(time).or_default().insert(from, bytes)
                }
                Content::Failure(cause) => self.failures.push((from, cause)),
            }
        }
    }
}
