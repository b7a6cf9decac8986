//! A tally to its file and back.

use super::digest::{Digest, encode_checked};
use super::error::RunError;
use super::file::{self, ENTRIES_A_BLOCK, Header, LastStep, Reader, Run};
use super::format_1;
use super::identity::Identity;
use crate::budget::{Budget, Gauge};
use crate::engine::count::{Tally, owned};
use crate::engine::moves::{AnyRule, Step};
use crate::engine::table::{Store, Table};
use crate::weight::Weight;
use crate::weight::wide::has_floats;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::hash::Hash;
use std::path::Path;
use std::vec::Vec;
use std::{format, iter};

/// The moves of a whole step, with the states that they leave, once those are no longer the stage.
pub(crate) struct Witness {
    last_step: LastStep,
    blocks: Vec<Vec<u8>>,
}

impl<M, W, K> Tally<M, W, K>
where
    M: AnyRule<W, State: Serialize + DeserializeOwned>,
    W: Weight + Serialize + DeserializeOwned,
    K: Store<M::State>,
{
    /// The states whose true weight is not zero.
    pub(crate) fn live_states(&self) -> impl Iterator<Item = Cow<'_, M::State>> {
        let wide = self.wide.iter().flat_map(|wide| wide.entries().map(|(state, _)| state));
        wide.chain(self.table.entries().map(|(state, _)| state).take_while(|_| self.wide.is_none()))
    }

    fn digest_of_coming_step(&self) -> Result<Digest, RunError> {
        let (step, mut digest) = (Step::new(&*self.rule, self.steps), Digest::default());
        self.live_states()
            .try_for_each(|state| digest.add_moves(step, &state, drop))
            .map(|()| digest)
    }

    /// Records the coming step, because it is the run's last and no step can follow it in the file.
    pub(crate) fn witness(&self, budget: &Budget) -> Result<Witness, RunError> {
        let (mut states, mut bytes, mut kept) = (0, 0, Vec::new());
        for block in blocks(
            self.live_states().map(|state| (state.into_owned(), ())).inspect(|_| states += 1),
        ) {
            let block = block?;
            bytes += block.capacity() as u64;
            budget.hold_bytes(bytes)?;
            kept.push(block);
        }
        let last_step = LastStep {
            number: self.steps,
            moves: self.digest_of_coming_step()?,
            states: Some(states),
        };
        Ok(Witness { last_step, blocks: kept })
    }

    /// Saves the stage after `done` of `steps` steps. The witness is that of the last of them.
    pub(crate) fn save(
        &self,
        path: &Path,
        (run, process): (&Identity, (u64, u64)),
        (done, steps): (u64, u64),
        witness: Option<Witness>,
    ) -> Result<(), RunError> {
        let (last_step, states) = match witness.filter(|_| done == steps) {
            Some(Witness { last_step, blocks }) => (Some(last_step), blocks),
            None if done == steps => (None, Vec::new()),
            None => (
                Some(LastStep {
                    number: self.steps,
                    moves: self.digest_of_coming_step()?,
                    states: None,
                }),
                Vec::new(),
            ),
        };
        let (parts, entries) = match &self.wide {
            Some(wide) => (wide.parts(), wide.entries().count()),
            None => (self.table.parts(), self.table.entries().count()),
        };
        let (run, is_wide) = (Run::Format2(run.clone()), self.wide.is_some());
        let header = Header {
            run,
            process,
            done,
            parts: parts as u32,
            entries: entries as u64,
            is_wide,
            last_step,
        };
        let states = states.into_iter().map(Ok);
        match &self.wide {
            Some(wide) if const { has_floats::<W>() } => {
                file::write(path, &header, blocks(owned(wide)).chain(states))
            }
            _ => file::write(path, &header, blocks(owned(&self.table)).chain(states)),
        }
    }

    /// Opens a checkpoint, if there is one, and refuses it unless a run from this stage can go on
    /// from it.
    pub(crate) fn open<'p>(
        &self,
        path: &'p Path,
        (run, process): (&Identity, (u64, u64)),
        steps: u64,
    ) -> Result<Option<(Header, Reader<'p>)>, RunError> {
        let Some((header, reader)) = Reader::open(path)? else { return Ok(None) };
        let difference = match &header.run {
            Run::Format1(theirs) => {
                format_1::Identity::new(&run.name, self, steps)?.difference(theirs)
            }
            Run::Format2(theirs) => run.difference(theirs),
        };
        let cause = if let Some(difference) = difference {
            difference
        } else if header.process != process {
            let ((theirs, of_theirs), (ours, of_ours)) = (header.process, process);
            format!(
                "it is of process {theirs} of {of_theirs}, and this is process {ours} of {of_ours}"
            )
        } else if header.done > steps {
            format!("it has taken {} steps, and this one is to take only {steps}", header.done)
        } else {
            return Ok(Some((header, reader)));
        };
        Err(reader.other_run(cause))
    }

    /// The stage in a file, if the rule still makes the moves of its last step.
    pub(crate) fn loaded(
        &self,
        header: &Header,
        mut reader: Reader<'_>,
        budget: &Budget,
    ) -> Result<Self, RunError> {
        let gauge = &mut budget.gauge();
        let mut tally = self.with_weights([], header.done, gauge)?;
        if header.is_wide && const { has_floats::<W>() } {
            tally.wide = Some(read_table(&self.store, header, &mut reader, &self.context, gauge)?);
            tally.show_wide(gauge)?;
        } else {
            tally.table = read_table(&self.store, header, &mut reader, &self.context, gauge)?;
        }
        if let Some(LastStep { number, moves, states }) = header.last_step {
            let mut found =
                if states.is_none() { tally.digest_of_coming_step()? } else { Digest::default() };
            for entry in reader.entries::<(M::State, ())>(states.unwrap_or(0)) {
                found.add_moves(Step::new(&*self.rule, number), &entry?.0, drop)?;
                gauge.tick()?;
            }
            if !found.matches(&moves) {
                return Err(reader.other_run(format!("its rule has other moves at step {number}")));
            }
        }
        reader.finish().map(|()| tally)
    }
}

fn blocks<S, V>(
    mut entries: impl Iterator<Item = (S, V)>,
) -> impl Iterator<Item = Result<Vec<u8>, RunError>>
where
    S: Eq + Serialize + DeserializeOwned,
    V: Serialize + DeserializeOwned,
{
    iter::from_fn(move || {
        let some = Vec::from_iter(entries.by_ref().take(ENTRIES_A_BLOCK));
        (!some.is_empty()).then(|| encode_checked(&some))
    })
}

fn read_table<
    S: Clone + Eq + Hash + DeserializeOwned,
    K: Store<S>,
    W: Weight + DeserializeOwned,
>(
    store: &K,
    header: &Header,
    reader: &mut Reader<'_>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<K::Table<W>, RunError> {
    let (mut outcome, budget) = (Ok(()), gauge.budget());
    let entries = reader.entries::<(S, W)>(header.entries).map_while(|entry| {
        let entry = entry.and_then(|entry| Ok(budget.check().map(|()| entry)?));
        entry.map_err(|error| outcome = Err(error)).ok()
    });
    let table = store.restored(entries, (header.parts as usize, header.entries), context, gauge)?;
    outcome.map(|()| table)
}
