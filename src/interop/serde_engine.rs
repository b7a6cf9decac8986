//! The engine's results as plain structures. Loading checks what their methods rely on.

use crate::engine::store::Store;
use crate::engine::{AnyRule, Graph, Path, Tally};
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path", deny_unknown_fields)]
struct StoredPath<S> {
    states: Vec<S>,
    /// Which of the starts the first state is.
    start: usize,
    choices: Vec<usize>,
}

/// A structure of the `states`, which `start` the first of them is, and the `choices`.
impl<S: Serialize> Serialize for Path<S> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        let start = self.hops().next().map_or(0, |(_, choice)| choice);
        StoredPath { states: self.iter().collect(), start, choices: self.choices().to_vec() }
            .serialize(serializer)
    }
}

impl<'de, S: Deserialize<'de>> Deserialize<'de> for Path<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPath { states, start, choices } = StoredPath::deserialize(deserializer)?;
        if states.len() != choices.len() + 1 {
            return Err(Error::custom(format_args!(
                "a path of {} choices needs {} states, and this one has {}",
                choices.len(),
                choices.len() + 1,
                states.len()
            )));
        }
        Ok(Self::new(states.into_iter().zip([start].into_iter().chain(choices))))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Graph", deny_unknown_fields)]
struct StoredGraph<S, W> {
    states: Vec<S>,
    edges: Vec<(usize, usize, W)>,
}

/// A structure of the `states` and the `edges`, as the methods of those names list them.
impl<S: Clone + Eq + Hash + Serialize, W: Serialize> Serialize for Graph<S, W> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        StoredGraph { states: self.states().collect(), edges: self.edges().collect() }
            .serialize(serializer)
    }
}

impl<'de, S: Clone + Eq + Hash + Deserialize<'de>, W: Deserialize<'de>> Deserialize<'de>
    for Graph<S, W>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGraph { states, edges } = StoredGraph::deserialize(deserializer)?;
        let fault = "a graph lists a state twice, or has an edge whose number is past its states";
        Self::from_parts(states, edges).ok_or_else(|| Error::custom(fault))
    }
}

/// A list of pairs of a state and its weight. A rule cannot be stored, so to load a tally, read the
/// list into a `Vec` and pass that to [`Tally::new`].
impl<M: AnyRule<W, State: Serialize>, W: Weight + Serialize, K: Store<M::State>> Serialize
    for Tally<M, W, K>
{
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        // Compact formats need the length first.
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}
