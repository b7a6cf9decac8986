//! A rule that is a function of its inputs, so that nothing it captures can be left out of a run's
//! identity.

use super::digest::checksum;
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Captures, Sealed, Steady};
use crate::engine::table::Store;
use crate::weight::Weight;
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

/// Starts a tally whose rule depends on some data, for a run with a checkpoint or on a cluster.
///
/// `start` cannot capture anything, so all that the rule knows comes from `inputs`. A checkpoint
/// records a checksum of them, and so does not resume a run that had others. The inputs must be
/// written in the same order each time, so use a `BTreeMap` where you would use a `HashMap`.
///
/// ```
/// use stagewise::engine::{Checkpoint, RunError, from_inputs};
/// use stagewise::{BigUint, Budget, step_rule};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("subsets.checkpoint");
/// let checkpoint = Checkpoint::new(path, "subsets that fit");
/// let count = |sizes: [u32; 4], capacity: u32| {
///     let inputs = (sizes, capacity);
///     let start = from_inputs(&inputs, |&(sizes, capacity)| {
///         let pack = move |load: u32, item: usize| [load, load + sizes[item]].into_iter().filter(move |&load| load <= capacity);
///         step_rule(pack).tally::<BigUint>([0])
///     });
///     start.after_saving(4, &checkpoint, &Budget::new()).map(|loads| loads.total())
/// };
/// assert_eq!(count([3, 5, 7, 9], 12)?, 9_u32.into());
/// assert!(matches!(count([3, 5, 7, 9], 13), Err(RunError::OtherRun { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A rule that captures something in any other way does not compile:
///
/// ```compile_fail
/// use stagewise::{BigUint, Budget, Rule, engine::Checkpoint, rule};
///
/// let stride = std::env::args().count();
/// let start = rule(move |x: usize| [x + 1, x + stride]).tally::<BigUint>([0]);
/// start.after_saving(4, &Checkpoint::new("walks.checkpoint", "walks"), &Budget::new());
/// ```
pub fn from_inputs<'i, I, M, W, K>(
    inputs: &'i I,
    start: fn(&'i I) -> Tally<M, W, K>,
) -> Tally<FromInputs<M>, W, K>
where
    I: Serialize + ?Sized,
    M: AnyRule<W>,
    W: Weight,
    K: Store<M::State>,
{
    start(inputs).with_rule(|rule| FromInputs { rule, checksum: checksum(inputs).ok() })
}

/// The rule of a tally that [`from_inputs`] has made.
pub struct FromInputs<M> {
    rule: Arc<M>,
    /// `None` if the inputs cannot be written.
    checksum: Option<u32>,
}

impl<M> Sealed for FromInputs<M> {
    const CAPTURES: Captures = Captures::Inputs;

    fn checksum_of_inputs(&self) -> Option<u32> {
        self.checksum
    }
}

impl<M: Steady> Steady for FromInputs<M> {}

impl<M: AnyRule<W>, W: Weight> AnyRule<W> for FromInputs<M> {
    type State = M::State;
    const IS_STEADY: bool = M::IS_STEADY;
    const HAS_WEIGHTS: bool = M::HAS_WEIGHTS;

    #[inline(always)]
    fn spread(&self, step: u64, state: &M::State, emit: impl FnMut(M::State, Option<W>)) {
        self.rule.spread(step, state, emit);
    }
}

impl<M> fmt::Debug for FromInputs<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromInputs").finish_non_exhaustive()
    }
}
