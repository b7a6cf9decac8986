//! The states of the coming stage that no other dominates, for one share of the keys.

use super::model::{Model, SumOf};
use super::revisits::Revisits;
use super::sum::{Guesswork, better};
use crate::budget::{Gauge, GaveUp, uncharged};
use crate::engine::table::{Link, make_room_in};
use alloc::vec::Vec;
use core::mem;
use hashbrown::HashTable;

/// A successor that has yet to meet its rivals.
pub(super) struct Candidate<P: Model> {
    pub(super) state: P::State,
    pub(super) cost: SumOf<P>,
    pub(super) link: Link,
}

pub(super) struct Node<P: Model> {
    pub(super) state: P::State,
    pub(super) cost: SumOf<P>,
    pub(super) estimate: SumOf<P>,
    pub(super) link: Link,
    /// The link of the first state that had this place. It orders the nodes of all shards as one
    /// shard would have.
    pub(super) arrival: Link,
    /// The next node of the same key, or `LAST`, or `DEAD`.
    next: u32,
    /// Until this is set, `estimate` means nothing.
    is_estimated: bool,
}

const LAST: u32 = u32::MAX;
const DEAD: u32 = u32::MAX - 1;
/// After this many rivals, the bound is likely to be quicker than the rest of them.
const FEW_RIVALS: u64 = 16;

/// The less, the more promising. Of equal estimates, that with the least guesswork goes first.
pub(super) type Rank<P> = (SumOf<P>, Guesswork<<P as Model>::Weight>, Link);

impl<P: Model> Node<P> {
    #[inline]
    pub(super) fn rank(&self) -> Rank<P> {
        (self.estimate, self.estimate.guesswork(self.cost), self.arrival)
    }

    /// Whether the bound allows a better solution through this node.
    #[inline]
    fn can_win(&mut self, filter: &Filter<'_, P>) -> Result<bool, GaveUp> {
        if !self.is_estimated {
            let Some(rest) = filter.model.rest(&self.state)? else { return Ok(false) };
            (self.estimate, self.is_estimated) = (self.cost.estimate(rest), true);
        }
        Ok(filter.to_beat.is_none_or(|to_beat| self.estimate.beats(to_beat)))
    }
}

/// What a candidate must pass, apart from its rivals.
pub(super) struct Filter<'a, P: Model> {
    pub(super) model: &'a P,
    pub(super) revisits: &'a Revisits<P>,
    /// An estimate must be better than this, or it leads to no better solution.
    pub(super) to_beat: Option<SumOf<P>>,
    /// The best rank for which the beam has had no room.
    pub(super) cutoff: Option<Rank<P>>,
}

pub(super) struct Shard<P: Model> {
    /// In the order of arrival.
    nodes: Vec<Node<P>>,
    /// The first node of each key. The keys are in the states, so they are not stored again.
    heads: HashTable<u32>,
    /// The best estimate of the states that were dropped for lack of room.
    pub(super) dropped: Option<SumOf<P>>,
    /// How many rivals the candidates have met, since the beam last took this number.
    pub(super) comparisons: u64,
}

impl<P: Model> Shard<P> {
    /// With the room to grow, a place in the table, and a rank while the beam is cut.
    pub(super) const NODE_BYTES: usize =
        size_of::<Node<P>>() * 5 / 4 + 3 * size_of::<u32>() + size_of::<Rank<P>>();

    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), heads: HashTable::new(), dropped: None, comparisons: 0 }
    }

    /// The nodes that take room, some of which may be dead.
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn ranks(&self) -> impl Iterator<Item = Rank<P>> {
        self.nodes.iter().map(Node::rank)
    }

    /// Keeps a candidate unless a rival dominates it, in the place of any that it dominates.
    ///
    /// Most candidates are dominated, so the bound, which can be slow, is asked last unless the
    /// rivals are many. One that replaces another is likely to be replaced in turn, so its bound
    /// waits for [`Self::settle`].
    #[inline]
    pub(super) fn offer(
        &mut self,
        new: Candidate<P>,
        filter: &Filter<'_, P>,
    ) -> Result<(), GaveUp> {
        let (model, Candidate { state, cost, link }) = (filter.model, new);
        let hash = model.hash_key(&state);
        let is_rival = |&head: &u32| model.have_one_key(&self.nodes[head as usize].state, &state);
        let head = self.heads.find(hash, is_rival).copied();
        let (next, is_estimated) = (LAST, false);
        let mut node =
            Node { state, cost, estimate: cost, link, arrival: link, next, is_estimated };
        let (mut at, mut beats_some) = (head.unwrap_or(LAST), false);
        let many = self.comparisons + FEW_RIVALS;
        while let Some(rival) = self.nodes.get(at as usize) {
            self.comparisons += 1;
            if rival.cost <= cost && model.dominates(&rival.state, &node.state) {
                return Ok(());
            }
            beats_some =
                beats_some || cost <= rival.cost && model.dominates(&node.state, &rival.state);
            at = rival.next;
            if self.comparisons == many && !self.admits(&mut node, filter)? {
                return Ok(());
            }
        }
        if filter.revisits.has_seen_as_good(&node.state, cost) {
            return Ok(());
        }
        if let Some(head) = head.filter(|_| beats_some) {
            self.replace_dominated(head, node, model);
        } else if self.admits(&mut node, filter)? {
            if self.nodes.len() == self.nodes.capacity() {
                // The nodes are most of the memory, so they grow by less than the usual doubling.
                let capacity = self.nodes.len() + self.nodes.len() / 4 + 16;
                uncharged().reserve_to(&mut self.nodes, capacity)?;
            }
            if self.heads.len() == self.heads.capacity() {
                let rehash = |&head: &u32| model.hash_key(&self.nodes[head as usize].state);
                make_room_in(&mut self.heads, rehash, &mut uncharged())?;
            }
            self.nodes.push(node);
            self.link_in(self.nodes.len() - 1, head, hash, model);
        }
        Ok(())
    }

    /// Whether a node can win, and the beam may have room for it.
    #[inline]
    fn admits(&mut self, node: &mut Node<P>, filter: &Filter<'_, P>) -> Result<bool, GaveUp> {
        if !node.can_win(filter)? {
            return Ok(false);
        }
        let is_cut = filter.cutoff.is_some_and(|cutoff| node.rank() >= cutoff);
        if is_cut {
            self.dropped = better(self.dropped, Some(node.estimate));
        }
        Ok(!is_cut)
    }

    /// Puts `new` in the place of the first rival that it dominates, and kills the others.
    #[inline]
    fn replace_dominated(&mut self, head: u32, new: Node<P>, model: &P) {
        let beats =
            |a: &Node<P>, b: &Node<P>| a.cost <= b.cost && model.dominates(&a.state, &b.state);
        let mut place = head as usize;
        while self.nodes[place].next != LAST && !beats(&new, &self.nodes[place]) {
            place = self.nodes[place].next as usize;
        }
        let Node { arrival, next, .. } = self.nodes[place];
        self.nodes[place] = Node { arrival, next, ..new };
        let mut last_kept = place;
        while let Some(rival) = self.nodes.get(self.nodes[last_kept].next as usize) {
            let at = self.nodes[last_kept].next as usize;
            if beats(&self.nodes[place], rival) {
                self.nodes[last_kept].next = mem::replace(&mut self.nodes[at].next, DEAD);
            } else {
                last_kept = at;
            }
        }
    }

    /// Makes a node the head of its key, or else puts it just after that.
    #[inline]
    fn link_in(&mut self, place: usize, head: Option<u32>, hash: u64, model: &P) {
        self.nodes[place].next = match head {
            Some(head) => mem::replace(&mut self.nodes[head as usize].next, place as u32),
            None => {
                let rehash = |&head: &u32| model.hash_key(&self.nodes[head as usize].state);
                self.heads.insert_unique(hash, place as u32, rehash);
                LAST
            }
        };
    }

    /// Estimates every node, and drops those that are dead or cannot win. [`Self::relink`] must
    /// follow before the next offer, as it must after [`Self::cut`].
    pub(super) fn settle(
        &mut self,
        filter: &Filter<'_, P>,
        mut gauge: Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let mut outcome = Ok(());
        self.nodes.retain_mut(|node| {
            if node.next == DEAD || outcome.is_err() {
                return false;
            }
            match gauge.tick().and_then(|()| node.can_win(filter)) {
                Ok(can_win) => can_win,
                Err(cause) => {
                    outcome = Err(cause);
                    false
                }
            }
        });
        outcome
    }

    /// Drops the nodes for which the beam has no room.
    pub(super) fn cut(&mut self, cutoff: Rank<P>) {
        self.nodes.retain(|node| node.rank() < cutoff);
        self.dropped = better(self.dropped, Some(cutoff.0));
    }

    pub(super) fn relink(&mut self, model: &P) {
        self.heads.clear();
        for place in 0..self.nodes.len() {
            let state = &self.nodes[place].state;
            let hash = model.hash_key(state);
            let is_rival =
                |&head: &u32| model.have_one_key(&self.nodes[head as usize].state, state);
            self.link_in(place, self.heads.find(hash, is_rival).copied(), hash, model);
        }
    }

    /// Empties the shard for the next stage.
    pub(super) fn drain(&mut self) -> alloc::vec::Drain<'_, Node<P>> {
        // Clearing costs as much as the capacity, which a stage that has shrunk must not go on paying.
        if self.heads.capacity() > 64 * self.nodes.len().max(16) {
            self.heads = HashTable::new();
        }
        self.heads.clear();
        self.dropped = None;
        self.nodes.drain(..)
    }
}
