//! A parallel tally whose parts are shared among processes, which talk through `timely`.

mod connect;
mod generations;
mod links;
mod run;
mod trouble;

use super::checkpoint::Checkpoint;
use std::string::String;
use std::time::Duration;
use std::vec::Vec;

/// The processes that share one run, and which of them this is.
///
/// Start the same program once for each address, with the same list and its own number, and have
/// each call [`Tally::after_on`](crate::Tally::after_on). The connections have no
/// encryption and no authentication, so the network must be one that you trust. The manual's page
/// on [large stages](crate::guide::large_stages) has a whole program.
///
/// ```no_run
/// use stagewise::engine::{Checkpoint, Cluster};
/// use stagewise::{BigUint, Budget, Rule, rule};
///
/// let process = std::env::args().nth(1).ok_or("which process is this?")?.parse()?;
/// let cluster = Cluster::new(["10.0.0.1:2101", "10.0.0.2:2101"], process)
///     .with_patience(std::time::Duration::from_secs(300))
///     .with_checkpoint(Checkpoint::new("walks.checkpoint", "walks on a line"));
/// let start = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel();
/// let home = start.after_on(10, |&x| x == 0, &cluster, &Budget::new())?;
/// assert_eq!(home.total(), 252_u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("distributed", "timely"))]
pub struct Cluster {
    addresses: Vec<String>,
    process: usize,
    patience: Duration,
    checkpoint: Option<Checkpoint>,
}

impl Cluster {
    /// A cluster with a process at each `host:port`, of which this one has the number `process`,
    /// from 0. Nothing is connected until a run starts.
    pub fn new(addresses: impl IntoIterator<Item: Into<String>>, process: usize) -> Self {
        let addresses = addresses.into_iter().map(Into::into).collect();
        Self { addresses, process, patience: Duration::from_secs(60), checkpoint: None }
    }

    /// Sets how long to wait for a process that has not started, or that has fallen silent. That
    /// is a minute unless you set it, and never under a second. A long step is not silence.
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
