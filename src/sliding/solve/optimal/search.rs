//! IDA* on pattern databases.
//!
//! Nearly all of the time goes to waiting for the tables. So the search takes many nodes off its
//! stack at once, and makes all their look-ups back to back, where the waits overlap.

use super::database::Database;
use super::frame::Frame;
use super::node::{Change, Node, Views};
use crate::budget::{Budget, GaveUp};
use crate::cpu::{Cpu, with_best_cpu};
use crate::parallel;
use crate::sliding::{Direction, Error};
use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

const BATCH: usize = 32;
const NODES_BETWEEN_PAYMENTS: u64 = 1 << 12;
/// After a round this long, the next is shared between threads, in about so many parts.
const NODES_WORTH_SHARING: u64 = 1 << 16;
const PARTS_FOR_A_THREAD: usize = 512;

pub(super) const MISLEADING: Error =
    Error::BadTables { cause: "their distances do not lead to the goal" };

/// The cell of the blank after each of the fewest moves. `homes` must be solvable.
pub(super) fn search(
    database: &Database,
    homes: &[usize],
    budget: &Budget,
) -> Result<Vec<usize>, Error> {
    if database.frame.has_reflection() {
        deepen::<2>(database, homes, budget)
    } else {
        deepen::<1>(database, homes, budget)
    }
}

fn deepen<const VIEWS: usize>(
    database: &Database,
    homes: &[usize],
    budget: &Budget,
) -> Result<Vec<usize>, Error> {
    let (views, exits) = (Views::<VIEWS>::new(database), Exits::new(database.frame));
    let root: Node<VIEWS> = views.root(homes).ok_or(MISLEADING)?;
    let mut last_round: u64 = 0;
    for bound in (root.estimate()..u8::MAX / 4 * 3).step_by(2) {
        let round =
            Round { views: &views, exits: &exits, bound, is_over: AtomicBool::new(false), budget };
        let mut walk =
            Walk { stack: vec![root], trail: vec![(0, root.blank)], nodes: 0, goal: None };
        walk.goal = (root.estimate() == 0).then_some(0);
        if last_round > NODES_WORTH_SHARING && parallel::threads() > 1 {
            walk = round.share(walk)?;
        } else {
            round.run(&mut walk, None)?;
        }
        if let Some(goal) = walk.goal {
            let before = |&place: &u32| (place != 0).then(|| walk.trail[place as usize].0);
            let mut cells: Vec<usize> = core::iter::successors(Some(goal), before)
                .map(|place| walk.trail[place as usize].1.into())
                .collect();
            cells.reverse();
            return Ok(cells);
        }
        last_round = walk.nodes;
    }
    Err(MISLEADING)
}

/// The moves that are worth making.
struct Exits {
    /// For each cell of the blank and each way: the cell whose tile slides, if there is one.
    sources: [[u8; 4]; 16],
    ways: [u8; 16],
    /// For the last five moves, the ways that do not repeat what another sequence does.
    useful: [u8; 1 << 10],
}

impl Exits {
    fn new(frame: Frame) -> Self {
        let mut exits = Self {
            sources: [[0; 4]; 16],
            ways: [0; 16],
            useful: core::array::from_fn(|history| 15 ^ (1 << ((history % 4) ^ 1))),
        };
        for (blank, way) in
            (0..frame.cells).flat_map(|blank| Direction::ALL.map(|way| (blank, way)))
        {
            if let Some(source) = way.source(blank, frame.width, frame.cells) {
                exits.sources[blank][way as usize] = source as u8;
                exits.ways[blank] |= 1 << way as u8;
            }
        }
        // Six moves round a 2x2 block do the same in either direction, so one direction is enough.
        for (across, up) in [(2, 0), (2, 1), (3, 0), (3, 1)] {
            let five: usize = [across, up, across ^ 1, up ^ 1, across]
                .into_iter()
                .fold(0, |history, way| history << 2 | way);
            exits.useful[five] &= !(1 << up);
        }
        exits
    }

    #[inline(always)]
    fn source<const VIEWS: usize>(&self, node: &Node<VIEWS>, way: u8) -> u8 {
        self.sources[usize::from(node.blank) % 16][usize::from(way)]
    }

    #[inline(always)]
    fn of<const VIEWS: usize>(&self, node: &Node<VIEWS>) -> u8 {
        let useful: u8 = match node.depth {
            0 => 15,
            1..5 => self.useful[usize::from(node.history % 4)],
            _ => self.useful[usize::from(node.history) % self.useful.len()],
        };
        useful & self.ways[usize::from(node.blank) % 16]
    }
}

#[derive(Clone)]
struct Walk<const VIEWS: usize> {
    stack: Vec<Node<VIEWS>>,
    /// For each node that is or was on the stack, its parent's place here and its blank.
    trail: Vec<(u32, u8)>,
    nodes: u64,
    goal: Option<u32>,
}

const MOST_CHILDREN: usize = 4 * BATCH;

/// The children of one batch, as arrays that each pass reads in order.
struct Children<'a, const VIEWS: usize> {
    /// The moves that are still within the bound: four times the parent's place, plus the way.
    moves: [u8; MOST_CHILDREN],
    /// For each of those, its change in the current view and the word that it waits for.
    probes: [(Change, &'a u64); MOST_CHILDREN],
    words: [u64; MOST_CHILDREN],
    /// By move: its change in each view, and what that adds to the estimate.
    changes: [[(Change, u8); VIEWS]; MOST_CHILDREN],
}

/// One search to a bound.
struct Round<'a, const VIEWS: usize> {
    views: &'a Views<'a, VIEWS>,
    exits: &'a Exits,
    bound: u8,
    is_over: AtomicBool,
    budget: &'a Budget,
}

impl<'a, const VIEWS: usize> Round<'a, VIEWS> {
    fn share(&self, mut top: Walk<VIEWS>) -> Result<Walk<VIEWS>, GaveUp> {
        self.run(&mut top, Some(PARTS_FOR_A_THREAD * parallel::threads()))?;
        let parts: Vec<Node<VIEWS>> = core::mem::take(&mut top.stack);
        let walks: Vec<Walk<VIEWS>> = parallel::share(parts.len(), |mut queue| {
            let mut walk: Walk<VIEWS> = top.clone();
            while let Some(part) = queue.next().filter(|_| !self.is_over.load(Relaxed)) {
                walk.stack.push(parts[part]);
                walk.trail.clone_from(&top.trail);
                self.run(&mut walk, None)?;
            }
            Ok(walk)
        })?;
        Ok(walks
            .into_iter()
            .chain([top])
            .max_by_key(|walk| (walk.goal.is_some(), walk.nodes))
            .expect("there is the top"))
    }

    /// Depth first to the end, or breadth first until the stack holds `parts` nodes.
    fn run(&self, walk: &mut Walk<VIEWS>, parts: Option<usize>) -> Result<(), GaveUp> {
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || self.run_here(walk, parts)
        ))
    }

    #[inline(always)]
    fn run_here(&self, walk: &mut Walk<VIEWS>, parts: Option<usize>) -> Result<(), GaveUp> {
        let mut parents: Vec<Node<VIEWS>> = Vec::with_capacity(BATCH);
        let mut children: Children<VIEWS> = Children {
            moves: [0; MOST_CHILDREN],
            probes: [(Change::default(), &0); MOST_CHILDREN],
            words: [0; MOST_CHILDREN],
            changes: [[(Change::default(), 0); VIEWS]; MOST_CHILDREN],
        };
        let mut unpaid: u64 = 0;
        while let Some(top) = walk.stack.last().filter(|_| walk.goal.is_none()) {
            let len: usize = walk.stack.len();
            parents.clear();
            match parts {
                Some(parts) if len >= parts => break,
                Some(_) => parents.extend(walk.stack.drain(..len.min(BATCH))),
                None => {
                    // Whatever was recorded after the top of the stack has been searched to its end.
                    walk.trail.truncate(top.trail as usize + 1);
                    parents.extend_from_slice(&walk.stack[len.saturating_sub(BATCH)..]);
                    walk.stack.truncate(len.saturating_sub(BATCH));
                }
            }
            let made: u64 = self.expand(&parents, &mut children, walk) as u64;
            (walk.nodes, unpaid) = (walk.nodes + made, unpaid + made);
            if unpaid >= NODES_BETWEEN_PAYMENTS {
                self.pay(core::mem::take(&mut unpaid), walk)?;
                if self.is_over.load(Relaxed) {
                    break;
                }
            }
        }
        self.is_over.fetch_or(walk.goal.is_some(), Relaxed);
        self.pay(unpaid, walk)
    }

    /// Pays for `nodes` new nodes, and asks whether the walk may keep what it holds.
    fn pay(&self, nodes: u64, walk: &Walk<VIEWS>) -> Result<(), GaveUp> {
        self.budget.spend(nodes)?;
        let stack: usize = walk.stack.capacity() * size_of::<Node<VIEWS>>();
        self.budget.hold_bytes((stack + size_of_val(&walk.trail[..])) as u64)?;
        self.budget.hold(walk.stack.len(), 0)
    }

    /// Pushes the children within the bound, and gives the number of all children.
    ///
    /// Each pass writes every item and keeps a few, since a branch there could not be predicted.
    #[inline(always)]
    fn expand(
        &self,
        parents: &[Node<VIEWS>],
        children: &mut Children<'a, VIEWS>,
        walk: &mut Walk<VIEWS>,
    ) -> usize {
        let mut made: usize = 0;
        for (index, parent) in parents.iter().enumerate() {
            let ways: u8 = self.exits.of(parent);
            for way in 0..4 {
                children.moves[made % MOST_CHILDREN] = 4 * index as u8 + way;
                made += usize::from(ways >> way & 1);
            }
        }
        let mut kept: usize = self.sift(0, parents, children, made);
        if VIEWS > 1 {
            kept = self.sift(VIEWS - 1, parents, children, kept);
        }
        for &code in &children.moves[..kept] {
            let (parent, trail): (&Node<VIEWS>, u32) =
                (&parents[usize::from(code / 4)], walk.trail.len() as u32);
            let (source, changes) = (
                self.exits.source(parent, code % 4),
                &children.changes[usize::from(code) % MOST_CHILDREN],
            );
            walk.trail.push((parent.trail, source));
            // Changed where it will stay: a copy after small writes would have to wait for them.
            walk.stack.push(*parent);
            if let Some(node) = walk.stack.last_mut() {
                node.slide(parent, (code % 4, source), changes);
                node.trail = trail;
            }
            if parent.estimates[0].wrapping_add(changes[0].1) == 0 {
                walk.goal = Some(trail);
            }
        }
        made
    }

    /// Keeps those of the first `len` moves that this view leaves within the bound.
    #[inline(always)]
    fn sift(
        &self,
        view: usize,
        parents: &[Node<VIEWS>],
        children: &mut Children<'a, VIEWS>,
        len: usize,
    ) -> usize {
        let Children { moves, probes, words, changes } = children;
        for (probe, &code) in probes.iter_mut().zip(&moves[..len]) {
            let parent: &Node<VIEWS> = &parents[usize::from(code / 4)];
            *probe = self.views.probe(view, parent, self.exits.source(parent, code % 4));
        }
        for (word, (_, waiting)) in words.iter_mut().zip(&probes[..len]) {
            *word = **waiting;
        }
        let mut kept: usize = 0;
        for index in 0..len.min(MOST_CHILDREN) {
            let (code, change): (u8, Change) = (moves[index], probes[index].0);
            let (parent, added): (&Node<VIEWS>, u8) =
                (&parents[usize::from(code / 4)], change.read(words[index]));
            let is_within: bool =
                parent.estimates[view].wrapping_add(added) < self.bound - parent.depth;
            changes[usize::from(code) % MOST_CHILDREN][view] = (change, added);
            moves[kept % MOST_CHILDREN] = code;
            kept += usize::from(is_within);
        }
        kept
    }
}
