//! Moves into one part, as they go from one process to another.

use crate::budget::Gauge;
use crate::engine::large::checkpoint::error::RunError;
use crate::engine::large::partitioned::chunk::Chunk;
use crate::engine::large::partitioned::column::{Column, Shape};
use crate::engine::large::partitioned::part::part_of;
use crate::engine::large::partitioned::sources::Position;
use crate::weight::Weight;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::hash::Hash;
use std::vec::Vec;

pub(super) const HASHES_DIFFER: &str = "it hashes states otherwise, as another kind of machine can";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Batch {
    pub(super) part: usize,
    pub(super) position: Position,
    shape: Shape,
    state_bytes: usize,
    /// The states, and then the weights or their limbs. `timely`'s own `bincode` writes them, since
    /// its integers have one length, and are read several times as fast as `postcard`'s.
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl Batch {
    /// The first `len` moves of a chunk.
    pub(super) fn new<S, W>(
        part: usize,
        position: Position,
        chunk: &Chunk<S, W>,
        len: usize,
    ) -> Result<Self, RunError>
    where
        S: Eq + Serialize + DeserializeOwned,
        W: Weight + Serialize,
    {
        let (states, shape) = (&chunk.states[..len], chunk.weights.shape());
        let mut bytes = Vec::with_capacity(
            len * (size_of::<S>() + shape.map_or(size_of::<W>(), |width| 8 * width)) + 16,
        );
        bincode::serialize_into(&mut bytes, states).map_err(RunError::unstorable)?;
        if bincode::deserialize::<Vec<S>>(&bytes).map_err(RunError::unstorable)? != states {
            return Err(RunError::unequal_state());
        }
        let state_bytes = bytes.len();
        match &chunk.weights {
            Column::Whole(weights) => bincode::serialize_into(&mut bytes, &weights[..len])
                .map_err(RunError::unstorable)?,
            Column::Packed(counts) => {
                bytes.extend(
                    counts.as_slice()[..len * counts.width()]
                        .iter()
                        .flat_map(|limb| limb.to_le_bytes()),
                );
            }
        }
        Ok(Self { part, position, shape, state_bytes, bytes })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.bytes.len()
    }

    /// The moves, if this process would have put them in the same one of so many parts. What they
    /// own is charged for.
    pub(super) fn moves<S, W>(
        &self,
        sender: usize,
        parts: usize,
        gauge: &mut Gauge<'_>,
    ) -> Result<Chunk<S, W>, RunError>
    where
        S: Hash + DeserializeOwned,
        W: Weight + DeserializeOwned,
    {
        let unreadable = |error| RunError::unreadable(sender, error);
        let (states, rest) = self.bytes.split_at(self.state_bytes.min(self.bytes.len()));
        let states: Vec<S> = bincode::deserialize(states).map_err(unreadable)?;
        if states.iter().any(|state| part_of(state, parts) != self.part) {
            return Err(RunError::other_process(sender, HASHES_DIFFER));
        }
        let mut weights = Column::new(self.shape.filter(|_| W::ARITHMETIC.big_uint.is_some()));
        match &mut weights {
            Column::Whole(weights) => *weights = bincode::deserialize(rest).map_err(unreadable)?,
            Column::Packed(counts) => {
                counts.extend(rest.as_chunks().0.iter().map(|&limb| u64::from_le_bytes(limb)))
            }
        }
        if weights.len() != states.len() {
            return Err(RunError::unreadable(sender, "states without weights"));
        }
        let moves = Chunk { states, weights };
        moves.charge_owned(gauge)?;
        Ok(moves)
    }
}
