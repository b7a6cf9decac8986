//! Opens a connection to every other process. Each calls those before it, and answers the rest.
//!
//! `timely` can open sockets itself, but lets anyone in, waits for ever for a process that never
//! starts, and prints to standard output meanwhile.

use super::Cluster;
use super::handshake::{self, Connection, Failure, Secret};
use crate::budget::Budget;
use crate::engine::large::checkpoint::error::RunError;
use crate::store;
use socket2::{SockRef, TcpKeepalive};
use std::collections::VecDeque;
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::string::String;
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};
use std::vec::Vec;
use std::{format, io};

const POLL: Duration = Duration::from_millis(2);
const BETWEEN_CALLS: Duration = Duration::from_millis(20);
const LONGEST_CALL: Duration = Duration::from_secs(2);
/// Idle connections beyond these, and one for each process, are dropped, the oldest first.
const MOST_IDLE: usize = 64;

/// A connection for each process but this one.
pub(super) fn connect(
    cluster: &Cluster,
    budget: &Budget,
) -> Result<Vec<Option<Connection>>, RunError> {
    let address = checked_listen_address(cluster)?;
    let listener = TcpListener::bind(&*resolve(address, cluster).map_err(cannot_listen(address))?)
        .and_then(|listener| listener.set_nonblocking(true).map(|()| listener))
        .map_err(cannot_listen(address))?;
    thread::scope(|scope| {
        let peers = cluster.addresses.iter().map(|_| Peer::default()).collect();
        let mut meeting =
            Meeting { cluster, scope, peers, handshakes: VecDeque::new(), refused: None };
        let started = Instant::now();
        while let Some(missing) = meeting.first_missing() {
            if started.elapsed() >= cluster.patience {
                return Err(meeting.absence(missing));
            }
            for callee in 0..cluster.process {
                budget.check()?;
                meeting.call_if_due(callee);
            }
            budget.check()?;
            meeting.answer(&listener);
            thread::sleep(POLL);
            meeting.collect()?;
        }
        Ok(meeting.peers.into_iter().map(|peer| peer.connection).collect())
    })
}

fn cannot_listen(address: &str) -> impl Fn(io::Error) -> store::Error {
    move |cause| store::Error::new(format!("listen on {address}"), cause)
}

/// Where this process listens, if the cluster's settings are sound and safe.
fn checked_listen_address(cluster: &Cluster) -> Result<&str, RunError> {
    let Cluster { addresses, process: own, secret, listen_address, .. } = cluster;
    let refuse = |process, cause| Err(RunError::Process { process, cause });
    let Some(listed) = addresses.get(*own) else {
        return refuse(
            *own,
            format!("has no address: there are {}, numbered from 0", addresses.len()),
        );
    };
    if secret.as_ref().is_some_and(Secret::is_too_short) {
        return refuse(*own, format!("has a secret of fewer than {} bytes", Secret::SHORTEST));
    }
    let listen_address = listen_address.as_ref().unwrap_or(listed);
    for (process, address) in addresses.iter().enumerate().chain([(*own, listen_address)]) {
        // With a secret, a name need not resolve until its host is up.
        match resolve(address, cluster) {
            Err(error) if secret.is_none() || error.kind() == io::ErrorKind::InvalidInput => {
                return refuse(process, format!("cannot be at {address}: {error}"));
            }
            _ => {}
        }
    }
    Ok(listen_address)
}

/// Every address that is used comes from here, so none but loopback is used without a secret.
fn resolve(address: &str, cluster: &Cluster) -> io::Result<Vec<SocketAddr>> {
    let found = Vec::from_iter(address.to_socket_addrs()?);
    if cluster.secret.is_none() && !found.iter().all(|one| one.ip().to_canonical().is_loopback()) {
        return Err(io::Error::other("that is not loopback, so the cluster needs `with_secret`"));
    }
    Ok(found)
}

#[derive(Default)]
struct Peer {
    connection: Option<Connection>,
    /// When and why the last call to it failed.
    unanswered: Option<(Instant, io::Error)>,
}

/// Each handshake has a thread, so that a slow or idle one holds up no other.
struct Handshake<'s> {
    /// The process that was called, or `None` if this one is answering.
    callee: Option<usize>,
    outcome: ScopedJoinHandle<'s, Result<Connection, Failure>>,
    guard: HangUp,
}

/// Ends a connection, and so any thread that waits on it.
struct HangUp(Option<TcpStream>);

impl Drop for HangUp {
    fn drop(&mut self) {
        self.0.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}

struct Meeting<'s, 'c> {
    cluster: &'c Cluster,
    scope: &'s Scope<'s, 'c>,
    peers: Vec<Peer>,
    handshakes: VecDeque<Handshake<'s>>,
    /// Why the last caller was refused. A stranger must not end the wait for the right process.
    refused: Option<String>,
}

impl Meeting<'_, '_> {
    fn first_missing(&self) -> Option<usize> {
        (0..self.peers.len())
            .find(|&at| at != self.cluster.process && self.peers[at].connection.is_none())
    }

    fn absence(&self, process: usize) -> RunError {
        let why = match (&self.peers[process].unanswered, &self.refused) {
            (Some((_, error)), _) => format!(" ({error})"),
            (None, Some(fault)) => format!(" (a caller was refused: {fault})"),
            (None, None) => String::new(),
        };
        let (address, patience) = (&self.cluster.addresses[process], self.cluster.patience);
        RunError::Process {
            process,
            cause: format!("at {address} did not start within {patience:?}{why}"),
        }
    }

    fn call_if_due(&mut self, callee: usize) {
        let Peer { connection, unanswered } = &self.peers[callee];
        if connection.is_none()
            && unanswered.as_ref().is_none_or(|(when, _)| when.elapsed() >= BETWEEN_CALLS)
            && self.handshakes.iter().all(|handshake| handshake.callee != Some(callee))
            && let Err(error) =
                self.dial(callee).and_then(|socket| self.begin(socket, Some(callee)))
        {
            self.peers[callee].unanswered = Some((Instant::now(), error));
        }
    }

    fn dial(&self, callee: usize) -> io::Result<TcpStream> {
        let mut outcome = Err(io::ErrorKind::AddrNotAvailable.into());
        for address in resolve(&self.cluster.addresses[callee], self.cluster)? {
            outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, LONGEST_CALL));
        }
        outcome
    }

    /// A caller that cannot be answered now is dropped, and calls again.
    fn answer(&mut self, listener: &TcpListener) {
        for socket in listener.incoming().map_while(Result::ok).take(MOST_IDLE / 4) {
            if self.handshakes.len() >= MOST_IDLE + self.peers.len() {
                let oldest =
                    self.handshakes.iter().position(|handshake| handshake.callee.is_none());
                oldest.map(|oldest| self.handshakes.remove(oldest));
            }
            let _ = self.begin(socket, None);
        }
    }

    fn begin(&mut self, socket: TcpStream, callee: Option<usize>) -> io::Result<()> {
        let (cluster, guard) = (self.cluster, HangUp(Some(socket.try_clone()?)));
        configure(&socket, cluster.patience)?;
        let outcome = thread::Builder::new().spawn_scoped(self.scope, move || match callee {
            Some(callee) => handshake::call(socket, callee, cluster),
            None => handshake::answer(socket, cluster),
        })?;
        self.handshakes.push_back(Handshake { callee, outcome, guard });
        Ok(())
    }

    /// Takes the outcomes of the handshakes that have ended.
    fn collect(&mut self) -> Result<(), RunError> {
        while let Some(place) = self.handshakes.iter().position(|one| one.outcome.is_finished())
            && let Some(Handshake { callee, outcome, mut guard }) = self.handshakes.remove(place)
        {
            guard.0 = None;
            match (outcome.join().expect("a handshake does not panic"), callee) {
                (Ok(connection), _) => {
                    let peer = &mut self.peers[connection.process];
                    peer.connection = Some(connection);
                }
                (Err(Failure::Refused(fault)), Some(process)) => {
                    let cause = format!(
                        "at {} has refused this one: {fault}",
                        self.cluster.addresses[process]
                    );
                    return Err(RunError::Process { process, cause });
                }
                (Err(Failure::Refused(fault)), None) => self.refused = Some(fault),
                (Err(Failure::Unanswered(error)), Some(callee)) => {
                    self.peers[callee].unanswered = Some((Instant::now(), error));
                }
                (Err(Failure::Unanswered(_)), None) => {}
            }
        }
        Ok(())
    }
}

/// Has the system give up on a host that has not answered for as long as the patience.
fn configure(socket: &TcpStream, patience: Duration) -> io::Result<()> {
    /// Most systems send about ten probes, and take their intervals in whole seconds.
    const PROBES: u32 = 10;
    let interval = (patience / PROBES).clamp(Duration::from_secs(1), Duration::from_secs(3_600));
    let keepalive = TcpKeepalive::new().with_time(interval);
    #[cfg(any(target_os = "linux", target_os = "macos", target_os = "freebsd", windows))]
    let keepalive = keepalive.with_interval(interval);
    SockRef::from(socket).set_tcp_keepalive(&keepalive)?;
    #[cfg(target_os = "linux")]
    SockRef::from(socket)
        .set_tcp_user_timeout(Some(patience.min(Duration::from_millis(i32::MAX as u64))))?;
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)
}
