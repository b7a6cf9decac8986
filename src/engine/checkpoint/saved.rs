//! The stages that a checkpoint can hold.

use super::error::RunError;
use super::file::{self, Header, Reader};
use super::identity::Identity;
use crate::budget::Budget;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::state_map::StateMap;
use crate::engine::tally::Tally;
use crate::weight::Weight;
use alloc::borrow::Cow;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::format;
use std::path::Path;

pub(crate) trait Saved<M, W>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned>,
    W: Weight + Serialize + DeserializeOwned,
{
    /// The rule, the weights' context and the number of the next step.
    fn origin(&self) -> (&M, &W::Context, u64);

    /// The numbers of parts and of entries.
    fn sizes(&self) -> (usize, usize);

    /// In order, and with those of weight zero, so that floats add up as they would have.
    fn entries<'s>(&'s self) -> impl Iterator<Item = (&'s M::State, Cow<'s, W>)>
    where
        M::State: 's,
        W: 's;

    /// Empties the stage for the entries of a file, and moves it on to that file's step.
    fn clear_for(&mut self, header: &Header);

    /// Appends an entry, and returns the bytes that it takes.
    fn append(&mut self, state: M::State, weight: W) -> usize;

    fn identity(&self, name: &str, steps: u64) -> Result<Identity, RunError> {
        let (rule, context, first_step) = self.origin();
        Identity::new(name, (rule, first_step, steps), self.entries(), context)
    }

    fn save(
        &self,
        path: &Path,
        run: &Identity,
        process: (u64, u64),
        done: u64,
    ) -> Result<(), RunError> {
        let (parts, entries) = self.sizes();
        let header = Header {
            run: run.clone(),
            process,
            done,
            parts: parts as u32,
            entries: entries as u64,
        };
        file::write(path, &header, self.entries())
    }

    fn load(
        &mut self,
        header: &Header,
        reader: Reader<'_>,
        budget: &Budget,
    ) -> Result<(), RunError> {
        self.clear_for(header);
        let mut gauge = budget.gauge();
        reader.read(header.entries, |block| {
            block
                .into_iter()
                .for_each(|(state, weight)| gauge.charge(1, self.append(state, weight)));
            Ok(gauge.check().and_then(|()| budget.check())?)
        })
    }
}

/// Opens a checkpoint, if there is one, and refuses it unless this run can go on from it.
pub(crate) fn open<'p>(
    path: &'p Path,
    run: &Identity,
    process: (u64, u64),
    steps: u64,
) -> Result<Option<(Header, Reader<'p>)>, RunError> {
    let Some((header, reader)) = Reader::open(path)? else { return Ok(None) };
    let cause = if let Some(difference) = run.difference(&header.run) {
        difference
    } else if header.process != process {
        let ((theirs, of_theirs), (ours, of_ours)) = (header.process, process);
        format!("it is of process {theirs} of {of_theirs}, and this is process {ours} of {of_ours}")
    } else if header.done > steps {
        format!("it has taken {} steps, and this one is to take only {steps}", header.done)
    } else {
        return Ok(Some((header, reader)));
    };
    Err(RunError::OtherRun { path: path.into(), cause })
}

impl<M, W> Saved<M, W> for Tally<M, W>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned>,
    W: Weight + Serialize + DeserializeOwned,
{
    fn origin(&self) -> (&M, &W::Context, u64) {
        (&self.moves, &self.context, self.steps)
    }

    fn sizes(&self) -> (usize, usize) {
        (0, self.weights.len())
    }

    fn entries<'s>(&'s self) -> impl Iterator<Item = (&'s M::State, Cow<'s, W>)>
    where
        M::State: 's,
        W: 's,
    {
        self.weights.entries().iter().map(|(state, weight)| (state, Cow::Borrowed(weight)))
    }

    fn clear_for(&mut self, header: &Header) {
        *self = self.with_weights(StateMap::default(), header.done);
    }

    fn append(&mut self, state: M::State, weight: W) -> usize {
        let bytes = StateMap::<M::State, W>::ENTRY_BYTES + weight.heap_bytes();
        self.weights.insert(state, weight);
        bytes
    }
}

#[cfg(feature = "rayon")]
impl<M, W> Saved<M, W> for crate::engine::partitioned::ParallelTally<M, W>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned>,
    W: Weight + Serialize + DeserializeOwned,
{
    fn origin(&self) -> (&M, &W::Context, u64) {
        (&self.moves, &self.context, self.steps)
    }

    fn sizes(&self) -> (usize, usize) {
        (self.parts.len(), self.held())
    }

    fn entries<'s>(&'s self) -> impl Iterator<Item = (&'s M::State, Cow<'s, W>)>
    where
        M::State: 's,
        W: 's,
    {
        self.parts.iter().flat_map(|part| part.entries())
    }

    fn clear_for(&mut self, header: &Header) {
        use crate::engine::partitioned::part::{MOST_PARTS, parts_for};
        let stored =
            Some(header.parts as usize).filter(|&n| n.is_power_of_two() && n <= MOST_PARTS);
        self.refill(stored.unwrap_or(parts_for(header.entries)), []);
        self.steps = self.steps.saturating_add(header.done);
    }

    fn append(&mut self, state: M::State, weight: W) -> usize {
        let bytes = size_of::<(M::State, W)>() + weight.heap_bytes();
        self.insert(state, weight);
        bytes
    }
}
