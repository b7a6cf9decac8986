//! All the trees, best first, by the lazy algorithm of Huang and Chiang (2005).
//!
//! The next tree of a state either begins with a new way, or differs from an earlier one in that one
//! part has moved on to its own next tree. Parts move on from left to right and never back, so each
//! tree follows from exactly one other, and no set is needed to weed out repeats.

use super::listing::Listing;
use super::{Forest, Recurrence};
use crate::budget::{Backstop, Gauge, GaveUp};
use crate::engine::trees::tree::{Children, Tree};
use crate::weight::{Ranked, Selective, Weight};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::hash::Hash;
use core::ops::Range;
use core::{iter, mem};

/// One tree of some state.
#[derive(Clone, Copy)]
enum Link {
    /// The best tree of a slot, which may not have been worked out yet.
    Best(u32),
    /// An index into the trees that have been found.
    Found(u32),
}

/// A way with a tree for each of its parts.
#[derive(Clone)]
struct Built<V> {
    score: V,
    weight: V,
    choice: usize,
    links: Range<usize>,
    /// The part that was the last to move on, if any has.
    moved: Option<u32>,
}

struct Found<S, V: Selective> {
    state: S,
    slot: u32,
    built: Built<V>,
    next: Next<V>,
    /// The number of the last output that holds this tree, and where its children are in that.
    copied: (u64, Children),
}

/// The tree of the same state that comes after one that has been found.
enum Next<V: Selective> {
    /// It is the best tree, and the state's other ways have not been queued.
    Unlisted,
    /// It is among these, or among the trees that follow from this one.
    Among(BinaryHeap<Candidate<V>>),
    Known(Option<u32>),
}

/// Its links are still those of the tree that it follows from. The best is the greatest, and of
/// equals, that of the earlier way, and then the one queued first.
struct Candidate<V: Selective> {
    built: Built<V>,
    number: u64,
    context: V::Context,
}

struct Ranking<'f, R, S, W: Ranked> {
    forest: &'f Forest<R, S, W>,
    /// The best score of each slot, if its value does not tell.
    scores: Vec<W::Score>,
    /// For each slot, one more than the index of its best tree, or 0.
    firsts: Vec<u32>,
    found: Vec<Found<S, W::Score>>,
    links: Vec<Link>,
    queued: u64,
    outputs: u64,
    /// The trees whose next one is wanted, or those of an output's nodes.
    work: Vec<u32>,
    /// The products of the last parts of a way, so that one with many takes only linear time.
    tails: Vec<W::Score>,
    listing: Listing<S, W>,
    gauge: Gauge<'f>,
}

impl<R: Recurrence<State = S, Weight = W>, S: Clone + Eq + Hash, W: Ranked> Forest<R, S, W> {
    /// The iterator must not be asked again after its end, or after an error.
    pub(crate) fn best_trees(&self) -> impl Iterator<Item = Result<(Tree<S>, W), GaveUp>> {
        let (mut ranking, mut last) = (Ranking::new(self), None);
        let mut backstop = Backstop::default();
        iter::from_fn(move || {
            // What the caller allocates between two trees is not the ranking's.
            if mem::needs_drop::<(S, W)>() {
                ranking.gauge.resume(backstop);
            }
            let output = ranking.output_after(&mut last);
            if mem::needs_drop::<(S, W)>() {
                backstop = ranking.gauge.pause();
            }
            output.transpose()
        })
    }
}

impl<'f, R, S, W> Ranking<'f, R, S, W>
where
    R: Recurrence<State = S, Weight = W>,
    S: Clone + Eq + Hash,
    W: Ranked,
{
    fn new(forest: &'f Forest<R, S, W>) -> Self {
        let (scores, firsts, found, links, queued, outputs, work, tails) = Default::default();
        let (listing, gauge) = (Listing::new(), forest.gauge());
        Self { forest, scores, firsts, found, links, queued, outputs, work, tails, listing, gauge }
    }

    fn output_after(&mut self, last: &mut Option<u32>) -> Result<Option<(Tree<S>, W)>, GaveUp> {
        *last = match *last {
            Some(last) => self.next(last)?,
            None => {
                self.firsts = self.gauge.filled(0, self.forest.slots.len())?;
                self.score_slots()?;
                let root = Link::Best(self.forest.root());
                if self.score(root).is_zero() { None } else { Some(self.resolve(root)?) }
            }
        };
        let Some(id) = *last else { return Ok(None) };
        Ok(Some((self.output(id)?, W::from_score(self.score(Link::Found(id))))))
    }

    /// Finds the best score of each state, for a weight whose values are only sums.
    fn score_slots(&mut self) -> Result<(), GaveUp> {
        let forest = self.forest;
        if forest.value(forest.root()).best_score().is_some() {
            return Ok(());
        }
        self.scores = self.gauge.filled(W::Score::zero(&forest.context), forest.slots.len())?;
        for &slot in &forest.order {
            if let Some((_, score)) = self.best_way(slot)? {
                self.scores[slot as usize] = self.gauge.keep(score)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn score(&self, link: Link) -> W::Score {
        match link {
            Link::Found(id) => self.found[id as usize].built.score.clone(),
            Link::Best(slot) => match self.scores.get(slot as usize) {
                Some(score) => score.clone(),
                None => self.forest.value(slot).best_score().expect("scores are kept otherwise"),
            },
        }
    }

    /// The score of the best tree that begins with a way.
    #[inline]
    fn score_of_way(&self, weight: &W, parts: &[u32]) -> W::Score {
        let times = |score: W::Score, &part: &u32| {
            score.times(&self.score(Link::Best(part)), &self.forest.context)
        };
        parts.iter().fold(weight.clone().into_score(), times)
    }

    /// Lists the ways of a state, and finds the first of the best.
    fn best_way(&mut self, slot: u32) -> Result<Option<(usize, W::Score)>, GaveUp> {
        self.forest.list(slot, &mut self.listing, &mut self.gauge)?;
        let context = &self.forest.context;
        let better =
            |a: (_, W::Score), b: (_, W::Score)| if b.1.is_better(&a.1, context) { b } else { a };
        let scores = self.listing.iter().map(|(way, parts)| self.score_of_way(&way.weight, parts));
        Ok(scores.enumerate().filter(|(_, score)| !score.is_zero()).reduce(better))
    }

    /// A listed way with the best tree of each part.
    fn build(&mut self, place: usize, score: W::Score) -> Result<Built<W::Score>, GaveUp> {
        let ((way, parts), first) = (self.listing.get(place), self.links.len());
        self.gauge.reserve(&mut self.links, parts.len())?;
        self.links.extend(parts.iter().copied().map(Link::Best));
        let (weight, links) = (way.weight.clone().into_score(), first..self.links.len());
        let (score, weight) = (self.gauge.keep(score)?, self.gauge.keep(weight)?);
        Ok(Built { score, weight, choice: way.choice, links, moved: None })
    }

    #[inline]
    fn resolve(&mut self, link: Link) -> Result<u32, GaveUp> {
        match link {
            Link::Found(id) => Ok(id),
            Link::Best(slot) => match self.firsts[slot as usize] {
                0 => self.find_first(slot),
                first => Ok(first - 1),
            },
        }
    }

    #[inline(never)]
    fn find_first(&mut self, slot: u32) -> Result<u32, GaveUp> {
        let (place, score) = self.best_way(slot)?.ok_or(GaveUp::UnstableMoves)?;
        let built = self.build(place, score)?;
        let id = self.keep(slot, built, Next::Unlisted)?;
        self.firsts[slot as usize] = id + 1;
        Ok(id)
    }

    fn keep(
        &mut self,
        slot: u32,
        built: Built<W::Score>,
        next: Next<W::Score>,
    ) -> Result<u32, GaveUp> {
        let (state, copied) = (self.forest.state(slot), Default::default());
        self.gauge.count(1)?;
        self.gauge.own_state(&state)?;
        self.gauge.push(&mut self.found, Found { state, slot, built, next, copied })?;
        Ok(self.found.len() as u32 - 1)
    }

    /// The next tree of the same state, if that has been settled.
    #[inline]
    fn known_next(&self, id: u32) -> Option<Option<u32>> {
        if let Next::Known(next) = self.found[id as usize].next { Some(next) } else { None }
    }

    /// The next tree of the same state. Those of its parts are settled first.
    fn next(&mut self, id: u32) -> Result<Option<u32>, GaveUp> {
        self.work.clear();
        self.gauge.push(&mut self.work, id)?;
        while let Some(&top) = self.work.last() {
            let (built, before) = (&self.found[top as usize].built, self.work.len());
            if self.known_next(top).is_none() {
                for link in built.links.clone().skip(built.moved.unwrap_or(0) as usize) {
                    let part = self.resolve(self.links[link])?;
                    if self.known_next(part).is_none() {
                        self.gauge.push(&mut self.work, part)?;
                    }
                }
            }
            if self.work.len() == before {
                self.work.pop();
                self.settle_next(top)?;
            }
        }
        Ok(self.known_next(id).flatten())
    }

    fn settle_next(&mut self, id: u32) -> Result<(), GaveUp> {
        let Found { slot, next, built, .. } = &mut self.found[id as usize];
        let (slot, built) = (*slot, built.clone());
        let mut queue = match mem::replace(next, Next::Known(None)) {
            Next::Unlisted => self.other_ways(slot, built.choice)?,
            Next::Among(queue) => queue,
            known => {
                *next = known;
                return Ok(());
            }
        };
        self.queue_followers(&built, &mut queue)?;
        let Some(Candidate { mut built, .. }) = queue.pop() else {
            self.gauge.free(queue.into_vec());
            return Ok(());
        };
        if let Some(moved) = built.moved {
            let first = self.links.len();
            self.gauge.reserve(&mut self.links, built.links.len())?;
            self.links.extend_from_within(built.links);
            built.links = first..self.links.len();
            let link = first + moved as usize;
            self.links[link] = self.moved_on(link)?.expect("it was queued for its next tree");
        }
        let next = self.keep(slot, built, Next::Among(queue))?;
        self.found[id as usize].next = Next::Known(Some(next));
        Ok(())
    }

    fn moved_on(&mut self, link: usize) -> Result<Option<Link>, GaveUp> {
        let part = self.resolve(self.links[link])?;
        Ok(self.known_next(part).flatten().map(Link::Found))
    }

    fn other_ways(
        &mut self,
        slot: u32,
        taken: usize,
    ) -> Result<BinaryHeap<Candidate<W::Score>>, GaveUp> {
        self.forest.list(slot, &mut self.listing, &mut self.gauge)?;
        let mut queue = self.gauge.with_capacity(self.listing.len())?;
        for place in 0..self.listing.len() {
            let (way, parts) = self.listing.get(place);
            let score = self.score_of_way(&way.weight, parts);
            if way.choice != taken && !score.is_zero() {
                let built = self.build(place, score)?;
                queue.push(self.candidate(built));
            }
        }
        Ok(queue.into())
    }

    /// Queues the trees that differ from `built` in that one part has moved on.
    fn queue_followers(
        &mut self,
        built: &Built<W::Score>,
        queue: &mut BinaryHeap<Candidate<W::Score>>,
    ) -> Result<(), GaveUp> {
        let context = &self.forest.context;
        self.gauge.reserve_in_heap(queue, built.links.len())?;
        for link in built.links.clone().skip(1).rev() {
            let score = self.score(self.links[link]);
            let tail = self.tails.last().map(|tail| score.times(tail, context)).unwrap_or(score);
            let tail = self.gauge.keep(tail)?;
            self.gauge.push(&mut self.tails, tail)?;
        }
        let mut head = built.weight.clone();
        for (link, place) in built.links.clone().zip(0..) {
            let tail = self.tails.pop().inspect(|tail| self.gauge.forget(tail));
            if built.moved.is_none_or(|moved| place >= moved)
                && let Some(next) = self.moved_on(link)?
            {
                let score = head.times(&self.score(next), context);
                let mut score = tail.map(|tail| score.times(&tail, context)).unwrap_or(score);
                // Floats that are multiplied in another order may round the other way.
                if score.is_better(&built.score, context) && !score.has_overflowed() {
                    score = built.score.clone();
                }
                if !score.is_zero() {
                    let (score, weight) =
                        (self.gauge.keep(score)?, self.gauge.keep(built.weight.clone())?);
                    let (choice, links, moved) = (built.choice, built.links.clone(), Some(place));
                    queue.push(self.candidate(Built { score, weight, choice, links, moved }));
                }
            }
            head = head.times(&self.score(self.links[link]), context);
        }
        Ok(())
    }

    fn candidate(&mut self, built: Built<W::Score>) -> Candidate<W::Score> {
        self.queued += 1;
        Candidate { built, number: self.queued, context: self.forest.context.clone() }
    }

    /// Copies a tree out. A subtree that occurs twice is stored once, so the copy is never larger
    /// than what has been found.
    fn output(&mut self, root: u32) -> Result<Tree<S>, GaveUp> {
        self.outputs += 1;
        // The copy is the caller's, so it is charged for only while it is made.
        let gauge = &mut self.gauge.clone();
        let mut tree = Tree::of_root(self.found[root as usize].state.clone());
        self.work.clear();
        self.gauge.push(&mut self.work, root)?;
        let mut node = 0;
        while let Some(&id) = self.work.get(node) {
            let id = id as usize;
            if self.found[id].copied.0 != self.outputs {
                let first = self.work.len();
                for link in self.found[id].built.links.clone() {
                    let part = self.resolve(self.links[link])?;
                    self.gauge.push(&mut self.work, part)?;
                }
                let parts = self.work[first..].iter().map(|&part| &self.found[part as usize]);
                let children = tree.push(parts.map(|part| part.state.clone()), gauge)?;
                self.found[id].copied = (self.outputs, children);
            }
            tree.join(node, self.found[id].built.choice, self.found[id].copied.1);
            node += 1;
        }
        Ok(tree)
    }
}

impl<V: Selective> Ord for Candidate<V> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let (ours, theirs) = (&self.built.score, &other.built.score);
        let by_score =
            ours.is_better(theirs, &self.context).cmp(&theirs.is_better(ours, &self.context));
        by_score.then((other.built.choice, other.number).cmp(&(self.built.choice, self.number)))
    }
}

impl<V: Selective> PartialOrd for Candidate<V> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<V: Selective> PartialEq for Candidate<V> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl<V: Selective> Eq for Candidate<V> {}
