//! The order in which a step takes the chunks of a stage, and its division into jobs.

use super::chunk::Chunk;
use super::part::Part;
use crate::parallel::threads;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;

const JOBS_A_THREAD: usize = 16;

/// A chunk's turn: first come the first chunks of all the parts, then the second ones, and so on.
/// So every process of a cluster has work in any long run of turns.
pub(crate) type Position = u64;

/// Some chunks that follow each other, with their turns. Its position is that of the first.
pub(crate) type Job<'p, S, W> = [(Position, &'p Chunk<S, W>)];

/// The chunks of a stage, in the order of their turns.
pub(crate) struct Sources<'p, S, W> {
    chunks: Vec<(Position, &'p Chunk<S, W>)>,
    parts: Position,
    states: usize,
}

impl<'p, S: Hash, W: Weight> Sources<'p, S, W> {
    pub(crate) fn new(parts: &'p [Part<S, W>]) -> Self {
        let longest = parts.iter().map(Vec::len).max().unwrap_or(0);
        let turns = (0..longest).flat_map(|row| parts.iter().map(move |part| part.get(row)));
        let chunks: Vec<_> =
            (0..).zip(turns).filter_map(|(turn, chunk)| Some((turn, chunk?))).collect();
        Self {
            parts: parts.len() as Position,
            states: chunks.iter().map(|(_, chunk)| chunk.len()).sum(),
            chunks,
        }
    }

    /// No job spans a gap between two rows of turns, since another process may have the chunks that
    /// fill it. Within a row, the parts of one process are neighbours.
    pub(crate) fn jobs(&self) -> Vec<&Job<'p, S, W>> {
        let longest = self.chunks.len().div_ceil(JOBS_A_THREAD * threads());
        let unbroken = self.chunks.chunk_by(|(turn, _), (next, _)| {
            turn + 1 == *next || turn / self.parts == next / self.parts
        });
        unbroken
            .flat_map(|run| run.chunks(run.len().div_ceil(run.len().div_ceil(longest))))
            .collect()
    }

    /// The moves that may wait to be merged, once the next stage has so many states. Each merge
    /// takes a pass over those states.
    pub(crate) fn moves_a_round(&self, next_states: usize) -> usize {
        self.states.max(next_states).saturating_mul(3).max(1 << 20)
    }

    /// An estimate of the bytes of a state and its weight, from the first chunk.
    pub(crate) fn bytes_each(&self) -> usize {
        self.chunks.first().map_or(0, |(_, chunk)| chunk.bytes_each()).max(1)
    }
}
