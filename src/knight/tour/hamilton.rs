//! A path through every vertex of a sparse graph: Warnsdorff's rule, with backtracking.

use crate::budget::{GaveUp, Meter};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use smallvec::SmallVec;

pub(super) type Vertex = u32;

#[derive(Clone, Default)]
pub(super) struct Node {
    pub(super) neighbours: SmallVec<[Vertex; 8]>,
    /// Whether the path may end here.
    pub(super) may_end: bool,
    /// Between moves that are otherwise as good, the higher goes first.
    pub(super) urgency: u32,
}

pub(super) enum Attempt {
    Found(Vec<Vertex>),
    Impossible,
    OutOfMoves,
}

/// A search that finds a path soon or gives up, since a bad early choice is rarely mended.
///
/// Each `variant` breaks ties in its own way.
pub(super) fn attempt(
    graph: &[Node],
    start: Vertex,
    (variant, most_moves): (u32, u64),
    meter: &mut Meter,
) -> Result<Attempt, GaveUp> {
    let mut search = Search::new(graph, variant);
    search.enter(start);
    for _ in 0..most_moves {
        meter.step()?;
        if search.path.len() == graph.len() {
            return Ok(Attempt::Found(search.path));
        }
        loop {
            let Some(untried) = search.untried.last_mut() else { return Ok(Attempt::Impossible) };
            match untried.pop() {
                Some(next) => break search.enter(next),
                None => search.leave(),
            }
        }
    }
    Ok(Attempt::OutOfMoves)
}

struct Search<'a> {
    graph: &'a [Node],
    variant: u32,
    path: Vec<Vertex>,
    /// For each vertex of the path, the moves from it that are left, the best last.
    untried: Vec<SmallVec<[Vertex; 8]>>,
    visited: Vec<bool>,
    /// For each vertex, its neighbours that are not yet visited.
    exits: Vec<u8>,
    /// The vertices not yet visited on which the path may end.
    possible_ends: usize,
    /// The vertices not yet visited with one exit or none: each must come next, or last.
    dead_ends: usize,
}

impl<'a> Search<'a> {
    fn new(graph: &'a [Node], variant: u32) -> Self {
        let exits: Vec<u8> = graph.iter().map(|node| node.neighbours.len() as u8).collect();
        Self {
            graph,
            variant,
            path: Vec::new(),
            untried: Vec::new(),
            visited: vec![false; graph.len()],
            possible_ends: graph.iter().filter(|node| node.may_end).count(),
            dead_ends: exits.iter().filter(|&&exits| exits <= 1).count(),
            exits,
        }
    }

    fn enter(&mut self, vertex: Vertex) {
        let node: &Node = &self.graph[vertex as usize];
        self.path.push(vertex);
        self.visited[vertex as usize] = true;
        self.possible_ends -= usize::from(node.may_end);
        self.dead_ends -= usize::from(self.exits[vertex as usize] <= 1);
        let mut moves: SmallVec<[Vertex; 8]> = self.unvisited_around(vertex).collect();
        for &next in &moves {
            self.exits[next as usize] -= 1;
            self.dead_ends += usize::from(self.exits[next as usize] == 1);
        }
        self.keep_hopeful(&mut moves);
        moves.sort_unstable_by_key(|&next| self.merit(next));
        self.untried.push(moves);
    }

    fn leave(&mut self) {
        self.untried.pop();
        let Some(vertex) = self.path.pop() else { return };
        for next in self.unvisited_around(vertex).collect::<SmallVec<[Vertex; 8]>>() {
            self.dead_ends -= usize::from(self.exits[next as usize] == 1);
            self.exits[next as usize] += 1;
        }
        self.dead_ends += usize::from(self.exits[vertex as usize] <= 1);
        self.possible_ends += usize::from(self.graph[vertex as usize].may_end);
        self.visited[vertex as usize] = false;
    }

    fn unvisited_around(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let neighbours = self.graph[vertex as usize].neighbours.iter().copied();
        neighbours.filter(|&next| !self.visited[next as usize])
    }

    /// Drops the moves that would leave a vertex with no way through it.
    fn keep_hopeful(&self, moves: &mut SmallVec<[Vertex; 8]>) {
        let may_end = |vertex: Vertex| self.graph[vertex as usize].may_end;
        let is_dead_end = |vertex: Vertex| self.exits[vertex as usize] <= 1;
        let is_last_move: bool = self.path.len() + 1 == self.graph.len();
        let mut urgent = moves.iter().copied().filter(|&next| is_dead_end(next) && !may_end(next));
        let (must_come_next, another) = (urgent.next(), urgent.next());
        moves.retain(|&mut next| {
            if is_last_move {
                return may_end(next);
            }
            another.is_none()
                && must_come_next.is_none_or(|only| only == next)
                && self.dead_ends - usize::from(is_dead_end(next)) <= 1
                && self.possible_ends > usize::from(may_end(next))
        });
    }

    /// The fewest exits first. A possible end counts as one more, to keep it for later.
    fn merit(&self, vertex: Vertex) -> (Reverse<u8>, u32, u32) {
        let node: &Node = &self.graph[vertex as usize];
        let noise: u32 = scramble(vertex ^ scramble(self.variant));
        // Odd variants ignore the urgency, so that the attempts differ widely.
        let urgency: u32 = if self.variant.is_multiple_of(2) { node.urgency } else { 0 };
        (Reverse(self.exits[vertex as usize] + u8::from(node.may_end)), urgency, noise)
    }
}

pub(super) fn scramble(value: u32) -> u32 {
    let product: u64 = (u64::from(value) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((product ^ product >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}
