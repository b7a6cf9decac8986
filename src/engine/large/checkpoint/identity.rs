//! What tells one run from another, given that closures cannot be compared.

use super::digest::{Digest, checksum, encode_checked};
use super::error::RunError;
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Captures, Step};
use crate::engine::table::{Store, Table};
use crate::weight::Weight;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::format;
use std::string::String;
use std::vec::Vec;

const SAMPLED_STEPS: u64 = 1_000;
const SAMPLED_STATES: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(super) name: String,
    weight_type: String,
    modulus: Option<u64>,
    inputs: Option<u32>,
    first_step: u64,
    starts: Digest,
    /// The moves out of a few states at each of the first steps.
    moves: Vec<Digest>,
}

impl Identity {
    /// The rule is asked only about states that a run of `steps` steps can reach. No weights are
    /// added or multiplied, so none can overflow.
    pub(crate) fn new<M, W, K>(
        name: &str,
        tally: &Tally<M, W, K>,
        steps: u64,
    ) -> Result<Self, RunError>
    where
        M: AnyRule<W, State: Serialize + DeserializeOwned>,
        W: Weight + Serialize + DeserializeOwned,
        K: Store<M::State>,
    {
        const {
            let has_plain_context =
                size_of::<W::Context>() == 0 || W::ARITHMETIC.integers.is_some();
            assert!(
                matches!(M::CAPTURES, Captures::Inputs)
                    || matches!(M::CAPTURES, Captures::Nothing) && has_plain_context,
                "this rule holds data that a checkpoint or another process cannot compare: \
                 make the tally with `stagewise::engine::from_inputs(&data, |data| ...)`"
            );
        }
        let inputs = tally.rule.checksum_of_inputs();
        if inputs.is_none() && matches!(M::CAPTURES, Captures::Inputs) {
            return Err(RunError::Unstorable {
                cause: "the rule's inputs cannot be written".into(),
            });
        }
        let (mut starts, mut sample) = (Digest::default(), Sample::new(0));
        for (state, weight) in tally.table.entries() {
            starts.add(&*state, Some(&*weight))?;
            let start = [(state.into_owned(), weight.into_owned())];
            encode_checked(&start)?;
            start.into_iter().for_each(|(state, _)| sample.offer(state));
        }
        let mut moves = Vec::new();
        for done in 0..steps.min(SAMPLED_STEPS) {
            let (mut digest, mut next) = (Digest::default(), Sample::new(done + 1));
            // A state that cannot be stored shows now, and not at the first save.
            encode_checked(&sample.lowest)?;
            for (state, _) in &sample.lowest {
                let step = Step::new(&*tally.rule, tally.steps.saturating_add(done));
                digest.add_moves(step, state, |to| next.offer(to))?;
            }
            moves.push(digest);
            sample = next;
        }
        let modulus =
            W::ARITHMETIC.integers.and_then(|integers| (integers.modulus)(&tally.context));
        let (weight_type, modulus) = (short_type_name::<W>(), modulus.map(u64::from));
        Ok(Self {
            name: name.into(),
            weight_type,
            modulus,
            inputs,
            first_step: tally.steps,
            starts,
            moves,
        })
    }

    /// How another run differs from this one, if that shows.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let step =
            self.moves.iter().zip(&other.moves).position(|(ours, theirs)| !ours.matches(theirs));
        Some(if self.name != other.name {
            format!("it is named {:?}, and this one {:?}", other.name, self.name)
        } else if self.weight_type != other.weight_type {
            format!("its weights are {}, and these are {}", other.weight_type, self.weight_type)
        } else if self.modulus != other.modulus {
            "it has another modulus".into()
        } else if self.inputs != other.inputs {
            "its rule has other inputs".into()
        } else if self.first_step != other.first_step {
            format!("it began at step {}, and this one at {}", other.first_step, self.first_step)
        } else if !self.starts.matches(&other.starts) {
            "it has other starts".into()
        } else {
            format!("its rule has other moves at step {}", self.first_step + step? as u64)
        })
    }
}

/// The few states with the lowest checksums, which depends on no order. Each step has its own salt,
/// so that the sample wanders through the states.
struct Sample<S> {
    lowest: Vec<(S, u64)>,
    salt: u64,
}

impl<S: Serialize> Sample<S> {
    fn new(salt: u64) -> Self {
        Self { lowest: Vec::new(), salt }
    }

    fn offer(&mut self, state: S) {
        let own =
            crate::random::scrambled(self.salt << 32 | u64::from(checksum(&state).unwrap_or(0)));
        if let Err(place) = self.lowest.binary_search_by_key(&own, |&(_, other)| other) {
            self.lowest.insert(place, (state, own));
            self.lowest.truncate(SAMPLED_STATES);
        }
    }
}

/// A type's name without the paths of its modules, which may change.
fn short_type_name<T>() -> String {
    let pieces = core::any::type_name::<T>()
        .split_inclusive(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
    pieces.filter_map(|piece| piece.rsplit("::").next()).collect()
}
