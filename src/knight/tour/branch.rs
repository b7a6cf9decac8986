//! A cycle through every vertex of a bipartite graph, or a proof that there is none.
//!
//! The search keeps a cover by cycles, and splices those that it can. While several are left, some edge must lead out of each, so
//! it branches on an edge out of the cycle that has the fewest. A node costs a few passes over the
//! graph, but it sees dead ends that a search along one path meets only after millions of moves.

use super::cover::{Cover, Edge, Link, Status};
use super::groups::Groups;
use super::hamilton::{Attempt, Vertex, scramble};
use crate::budget::{Budget, GaveUp, Meter};
use alloc::vec;
use alloc::vec::Vec;

pub(super) struct Brancher {
    cover: Cover,
    /// For each vertex, how often a branch beside it has failed. Such places are tried first.
    failures: Vec<u32>,
}

impl Brancher {
    pub(super) fn new(cover: Cover) -> Self {
        Self { failures: vec![0; cover.vertices()], cover }
    }

    /// Searches up to `most_nodes`. A cycle that it finds starts at the last vertex.
    ///
    /// Each `variant` breaks ties in its own way. What one attempt proves, the next ones keep.
    pub(super) fn attempt(
        &mut self,
        (variant, most_nodes): (u32, u64),
        meter: &mut Meter,
        budget: &Budget,
    ) -> Result<Attempt, GaveUp> {
        // The edges that were required on trial, each with the mark from before it.
        let mut trials: Vec<(Edge, usize)> = Vec::new();
        for _ in 0..most_nodes {
            meter.step()?;
            if self.propagate(budget)? {
                let cycles = self.cover.splice_cycles(budget)?;
                if cycles.are_one() {
                    return Ok(Attempt::Found(self.trace()));
                }
                if let Some(edge) = self.way_out(&cycles, variant) {
                    trials.push((edge, self.cover.mark()));
                    self.cover.decide(edge, true);
                    continue;
                }
            }
            let Some((edge, mark)) = trials.pop() else { return Ok(Attempt::Impossible) };
            for end in self.cover.links()[edge as usize].ends {
                self.failures[end as usize] = self.failures[end as usize].saturating_add(1);
            }
            self.cover.reopen(mark);
            self.cover.decide(edge, false);
        }
        if let Some(&(_, mark)) = trials.first() {
            self.cover.reopen(mark);
        }
        Ok(Attempt::OutOfMoves)
    }

    /// Decides every edge that needs no search, and tells whether a tour may be left.
    fn propagate(&mut self, budget: &Budget) -> Result<bool, GaveUp> {
        loop {
            if !self.cover.repair(budget)? {
                return Ok(false);
            }
            self.cover.decide_forced_edges();
            budget.check()?;
            let paths = self.cover.groups(|link| link.status == Status::Required);
            if paths.are_one() {
                return Ok(true);
            }
            if paths.has_cycle() {
                return Ok(false);
            }
            // An edge between the ends of one required path would close it too soon.
            let mark = self.cover.mark();
            for edge in 0..self.cover.links().len() {
                let link = &self.cover.links()[edge];
                if link.status == Status::Open && paths.of(link.ends[0]) == paths.of(link.ends[1]) {
                    self.cover.decide(edge as Edge, false);
                }
            }
            if self.cover.mark() == mark {
                return Ok(self.is_biconnected());
            }
        }
    }

    /// Whether the edges that are left hold the graph together without any one vertex.
    fn is_biconnected(&self) -> bool {
        let neighbours = |vertex| {
            let left =
                self.cover.around(vertex).filter(|(_, link, _)| link.status != Status::Forbidden);
            left.map(|(.., other)| other)
        };
        // Each vertex's number in a depth-first search, from 1, and the lowest that its subtree touches.
        let mut number = vec![0_u32; self.cover.vertices()];
        let (mut path, mut seen) = (vec![(1, 1, neighbours(0))], 1);
        number[0] = 1;
        while let Some((own, lowest, others)) = path.last_mut() {
            match others.next() {
                Some(other) if number[other as usize] == 0 => {
                    seen += 1;
                    number[other as usize] = seen;
                    path.push((seen, seen, neighbours(other)));
                }
                Some(other) => *lowest = number[other as usize].min(*lowest),
                // The root's first child must have reached everything else.
                None if *own <= 2 => break,
                None => {
                    let below = *lowest;
                    path.pop();
                    match path.last_mut() {
                        Some((parent, lowest, _)) if below < *parent => {
                            *lowest = below.min(*lowest)
                        }
                        _ => return false,
                    }
                }
            }
        }
        seen as usize == number.len()
    }

    /// An open edge out of the cycle that has the fewest, allowing for failures.
    fn way_out(&self, cycles: &Groups, variant: u32) -> Option<Edge> {
        let links = self.cover.links().iter().zip(0..);
        let crossings = links.filter(|(link, _)| {
            link.status == Status::Open && cycles.of(link.ends[0]) != cycles.of(link.ends[1])
        });
        let mut ways_out = vec![0_u32; self.cover.vertices()];
        for end in crossings.clone().flat_map(|(link, _)| link.ends) {
            ways_out[cycles.of(end) as usize] += 1;
        }
        let merit = |&(link, edge): &(&Link, Edge)| {
            let [a, b] = link.ends.map(|end| ways_out[cycles.of(end) as usize]);
            let failures: u64 =
                link.ends.iter().map(|&end| u64::from(self.failures[end as usize])).sum();
            let score = (u64::from(a.min(b)) << 20) / (1 + failures);
            (score, scramble(edge ^ scramble(variant)))
        };
        crossings.min_by_key(merit).map(|(_, edge)| edge)
    }

    /// The vertices along the cover's one cycle.
    fn trace(&self) -> Vec<Vertex> {
        let last = self.cover.vertices() as Vertex - 1;
        let onward = |&(before, at): &(Vertex, Vertex)| {
            let mut around = self.cover.around(at);
            around.find_map(|(_, link, next)| {
                (link.is_in_cover && next != before).then_some((at, next))
            })
        };
        let steps = core::iter::successors(Some((last, last)), onward);
        steps.take(self.cover.vertices()).map(|(_, at)| at).collect()
    }
}
