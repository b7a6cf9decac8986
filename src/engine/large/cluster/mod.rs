//! A parallel tally whose parts are shared among processes, which are the workers of a `timely`
//! dataflow.

mod batch;
mod connect;
mod dataflow;
mod frames;
mod generations;
mod handshake;
mod link;
mod run;
mod step;

use super::checkpoint::Checkpoint;
use handshake::Secret;
use std::string::String;
use std::time::Duration;
use std::vec::Vec;

/// The processes that share one run, and which of them this is.
///
/// Start the same program once for each address, with the same list and its own number, and have
/// each call [`Tally::after_on`](crate::Tally::after_on). Unless every address is loopback, they
/// need a [secret](Self::with_secret). The manual's page on
/// [large stages](crate::guide::large_stages) has a whole program.
///
/// ```no_run
/// use stagewise::engine::{Checkpoint, Cluster};
/// use stagewise::{BigUint, Budget, Rule, rule};
///
/// let process = std::env::args().nth(1).ok_or("which process is this?")?.parse()?;
/// let cluster = Cluster::new(["10.0.0.1:2101", "10.0.0.2:2101"], process)
///     .with_secret(std::fs::read("cluster.secret")?)
///     .with_patience(std::time::Duration::from_secs(300))
///     .with_checkpoint(Checkpoint::new("walks.checkpoint", "walks on a line"));
/// let start = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel();
/// let home = start.after_on(10, |&x| x == 0, &cluster, &Budget::new())?;
/// assert_eq!(home.total(), 252_u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Each process calls those before it in the list, and calls again until they answer.
///
/// # When something goes wrong
///
/// | What happens | Result |
/// |---|---|
/// | a process dies, panics or gives up | the others stop at once, with an error that names it |
/// | a process never starts, or its host falls silent | the same, after a minute or the time set by `with_patience` |
/// | a process is slow or suspended | the others wait for it, until their budgets run out |
/// | a caller has another secret, or is not at the address that the list gives it | it gets an error, and the run goes on waiting for the right one |
/// | a byte is changed on the way | the processes stop with an error |
/// | the processes have different runs | each stops before the first step, and says how they differ |
/// | two hosts hash a state differently, as 32-bit and 64-bit ones do a list of `usize` | the processes stop with an error |
/// | the same processes are started again | they go on from the last step that all of them saved |
///
/// Silence is found by TCP's keepalive. Only Linux lets it be timed exactly, and it reaches only as
/// far as a forwarder, so give `ssh` a `ServerAliveInterval`.
///
/// No process ever returns a partial count. Each saves its share on its own disk, so a run can
/// resume only with the same number of processes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("distributed", "timely"))]
pub struct Cluster {
    addresses: Vec<String>,
    process: usize,
    listen_address: Option<String>,
    secret: Option<Secret>,
    patience: Duration,
    checkpoint: Option<Checkpoint>,
}

impl Cluster {
    /// A cluster with a process at each `host:port`, of which this one has the number `process`,
    /// from 0. Nothing is connected until a run starts.
    pub fn new(addresses: impl IntoIterator<Item: Into<String>>, process: usize) -> Self {
        let addresses = addresses.into_iter().map(Into::into).collect();
        let patience = Duration::from_secs(60);
        Self { addresses, process, listen_address: None, secret: None, patience, checkpoint: None }
    }

    /// Lets only processes that have the same secret join, and encrypts all that they send.
    ///
    /// A run is refused without one, unless every address is loopback. It must have at least 16
    /// bytes, and should be random, as the output of `openssl rand -hex 32` is. On a machine that
    /// other people use, give a cluster on loopback a secret too.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, engine::Cluster, rule};
    ///
    /// let start = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel();
    /// let open = Cluster::new(["10.0.0.1:2101", "10.0.0.2:2101"], 0);
    /// let refused = start.after_on(10, |_| true, &open, &Budget::new()).unwrap_err();
    /// assert!(refused.to_string().ends_with("the cluster needs `with_secret`"));
    /// ```
    #[must_use]
    #[doc(alias("password", "key", "encryption", "tls"))]
    pub fn with_secret(mut self, secret: impl AsRef<[u8]>) -> Self {
        self.secret = Some(Secret::new(secret.as_ref()));
        self
    }

    /// Has this process listen at this `host:port`, and not at its own address in the list.
    ///
    /// The list says where the others reach it. That is another place behind NAT or a forwarder, and
    /// on a host that resolves its own name to loopback. `0.0.0.0` means every IPv4 interface.
    ///
    /// ```
    /// use stagewise::engine::Cluster;
    ///
    /// let cluster = Cluster::new(["first.example:2101", "second.example:2101"], 0)
    ///     .with_listen_address("0.0.0.0:2101");
    /// ```
    ///
    /// | The host | Its entry in the list | It listens at |
    /// |---|---|---|
    /// | resolves its own name to `127.0.1.1`, as Debian does | `first.example:2101` | `0.0.0.0:2101` |
    /// | is behind NAT | the router's address and forwarded port | `0.0.0.0:2101` |
    /// | is reached through `ssh -L 2101:localhost:3101` | `127.0.0.1:2101` | `127.0.0.1:3101` |
    #[must_use]
    #[doc(alias("bind", "nat"))]
    pub fn with_listen_address(mut self, address: impl Into<String>) -> Self {
        self.listen_address = Some(address.into());
        self
    }

    /// Sets how long to wait for a process that has not started, or whose host has fallen
    /// silent. That is a minute unless you set it, and never under a second. A long step is
    /// not silence, and nor is a process that has been suspended.
    #[must_use]
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.patience =
            patience.clamp(Duration::from_secs(1), Duration::from_secs(u32::MAX.into()));
        self
    }

    /// Has each process save its share of the stage, so that the same cluster can go on from it.
    ///
    /// Process 2 writes the checkpoint's path with `.2a` and `.2b` added, in turns, so that there
    /// is always one step that every process has. The disks need not be shared. Process 0's
    /// interval decides when they all save.
    #[must_use]
    pub fn with_checkpoint(mut self, checkpoint: Checkpoint) -> Self {
        self.checkpoint = Some(checkpoint);
        self
    }
}
