//! A cover of a bipartite graph by cycles, kept up as edges are required and forbidden.
//!
//! A cover gives each vertex two edges, so it is a flow from one side to the other, and finding one
//! is easy. A tour is a cover with only one cycle.

use super::groups::Groups;
use super::hamilton::Vertex;
use crate::budget::{Budget, GaveUp};
use alloc::vec;
use alloc::vec::Vec;
use smallvec::SmallVec;

pub(super) type Edge = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Open,
    Required,
    Forbidden,
}

pub(super) struct Link {
    /// The end on the first side, then that on the second.
    pub(super) ends: [Vertex; 2],
    pub(super) status: Status,
    pub(super) is_in_cover: bool,
}

pub(super) struct Cover {
    links: Vec<Link>,
    edges_at: Vec<SmallVec<[Edge; 8]>>,
    /// On the first side the edges that a vertex lacks, and on the second those it has too many.
    surplus: Vec<i32>,
    /// The edges that are no longer open, in the order in which they were decided.
    decided: Vec<Edge>,
}

const UNSEEN: u32 = u32::MAX;

impl Cover {
    /// The sides must be equally large, and each edge has its end on the first side first.
    pub(super) fn new(is_on_first_side: &[bool], edges: Vec<[Vertex; 2]>) -> Self {
        let links: Vec<Link> = edges
            .into_iter()
            .map(|ends| Link { ends, status: Status::Open, is_in_cover: false })
            .collect();
        let mut edges_at = vec![SmallVec::new(); is_on_first_side.len()];
        for (link, edge) in links.iter().zip(0..) {
            link.ends.iter().for_each(|&end| edges_at[end as usize].push(edge));
        }
        let surplus = is_on_first_side.iter().map(|&first| if first { 2 } else { -2 }).collect();
        Self { links, edges_at, surplus, decided: Vec::new() }
    }

    pub(super) fn vertices(&self) -> usize {
        self.edges_at.len()
    }

    pub(super) fn links(&self) -> &[Link] {
        &self.links
    }

    /// The edges at `vertex`, each with its link and its other end.
    pub(super) fn around(&self, vertex: Vertex) -> impl Iterator<Item = (Edge, &Link, Vertex)> {
        self.edges_at[vertex as usize].iter().map(move |&edge| {
            let link = &self.links[edge as usize];
            (edge, link, link.ends[0] ^ link.ends[1] ^ vertex)
        })
    }

    /// How many edges are decided, to [`reopen`](Self::reopen) the later ones.
    pub(super) fn mark(&self) -> usize {
        self.decided.len()
    }

    pub(super) fn reopen(&mut self, mark: usize) {
        self.decided.drain(mark..).for_each(|edge| self.links[edge as usize].status = Status::Open);
    }

    /// Decides an open edge. The cover may then need [`repair`](Self::repair).
    pub(super) fn decide(&mut self, edge: Edge, is_required: bool) {
        let link = &mut self.links[edge as usize];
        link.status = if is_required { Status::Required } else { Status::Forbidden };
        self.decided.push(edge);
        if link.is_in_cover != is_required {
            self.toggle(edge);
        }
    }

    fn toggle(&mut self, edge: Edge) {
        let link = &mut self.links[edge as usize];
        link.is_in_cover ^= true;
        let flow = if link.is_in_cover { 1 } else { -1 };
        self.surplus[link.ends[0] as usize] -= flow;
        self.surplus[link.ends[1] as usize] += flow;
    }

    /// The open edges along which flow can leave `vertex`, or else those by which it can arrive.
    fn arcs(&self, vertex: Vertex, leaving: bool) -> impl Iterator<Item = (Edge, Vertex)> {
        self.around(vertex).filter_map(move |(edge, link, other)| {
            let leaves = (link.ends[0] == vertex) != link.is_in_cover;
            (link.status == Status::Open && leaves == leaving).then_some((edge, other))
        })
    }

    /// Gives every vertex two edges again, along shortest augmenting paths. Tells whether it could.
    pub(super) fn repair(&mut self, budget: &Budget) -> Result<bool, GaveUp> {
        let mut arrival: Vec<Edge> = vec![UNSEEN; self.vertices()];
        let mut reached: Vec<Vertex> = Vec::new();
        for source in 0..self.vertices() as Vertex {
            while self.surplus[source as usize] > 0 {
                budget.check()?;
                reached.push(source);
                let mut next = 0;
                let mut at = loop {
                    let Some(&at) = reached.get(next) else { return Ok(false) };
                    if self.surplus[at as usize] < 0 {
                        break at;
                    }
                    for (edge, other) in self.arcs(at, true) {
                        if other != source && arrival[other as usize] == UNSEEN {
                            arrival[other as usize] = edge;
                            reached.push(other);
                        }
                    }
                    next += 1;
                };
                while at != source {
                    let edge = arrival[at as usize];
                    let [a, b] = self.links[edge as usize].ends;
                    self.toggle(edge);
                    at ^= a ^ b;
                }
                reached.drain(..).for_each(|vertex| arrival[vertex as usize] = UNSEEN);
            }
        }
        Ok(true)
    }

    /// The parts of the graph that the edges which `joins` accepts hold together.
    pub(super) fn groups(&self, joins: impl Fn(&Link) -> bool) -> Groups {
        let mut groups = Groups::new(self.vertices());
        self.links.iter().filter(|link| joins(link)).for_each(|link| groups.join(link.ends));
        groups
    }

    /// Makes one cycle of two wherever they run side by side, and gives the cycles that are left.
    pub(super) fn splice_cycles(&mut self, budget: &Budget) -> Result<Groups, GaveUp> {
        let mut cycles = self.groups(|link| link.is_in_cover);
        let mut has_spliced = true;
        while core::mem::take(&mut has_spliced) {
            budget.check()?;
            for edge in 0..self.links.len() {
                let Link { ends, status, .. } = self.links[edge];
                if status == Status::Open
                    && cycles.of(ends[0]) != cycles.of(ends[1])
                    && let Some(others) = self.rest_of_square(ends)
                {
                    others.into_iter().chain([edge as Edge]).for_each(|edge| self.toggle(edge));
                    cycles.join(ends);
                    has_spliced = true;
                }
            }
        }
        Ok(cycles)
    }

    /// Three arcs that lead from the second of `ends` back to the first.
    fn rest_of_square(&self, [first, second]: [Vertex; 2]) -> Option<[Edge; 3]> {
        // A vertex that closes an open tour has too many edges to look through each time.
        let is_small = |vertex: Vertex| self.edges_at[vertex as usize].len() <= 16;
        let arcs =
            |from: Vertex| is_small(from).then(|| self.arcs(from, true)).into_iter().flatten();
        arcs(second).find_map(|(a, third)| {
            arcs(third).find_map(|(b, fourth)| {
                arcs(fourth).find_map(|(c, back)| (back == first).then_some([a, b, c]))
            })
        })
    }

    /// Requires the edges that are in every cover, and forbids those that are in none.
    ///
    /// Two covers differ by cycles of arcs, so those are the edges between strongly connected
    /// components (Régin's filter).
    pub(super) fn decide_forced_edges(&mut self) {
        let component = self.strong_components();
        for edge in 0..self.links.len() {
            let Link { ends: [a, b], status, is_in_cover } = self.links[edge];
            if status == Status::Open && component[a as usize] != component[b as usize] {
                self.decide(edge as Edge, is_in_cover);
            }
        }
    }

    /// Kosaraju's algorithm.
    fn strong_components(&self) -> Vec<u32> {
        let mut is_seen = vec![false; self.vertices()];
        let (mut finished, mut path) = (Vec::with_capacity(self.vertices()), Vec::new());
        for root in 0..self.vertices() as Vertex {
            if !core::mem::replace(&mut is_seen[root as usize], true) {
                path.push((root, self.arcs(root, true)));
            }
            while let Some((at, arcs)) = path.last_mut() {
                if let Some((_, other)) = arcs.find(|&(_, other)| !is_seen[other as usize]) {
                    is_seen[other as usize] = true;
                    path.push((other, self.arcs(other, true)));
                } else {
                    finished.push(*at);
                    path.pop();
                }
            }
        }
        let (mut component, mut waiting) = (vec![UNSEEN; self.vertices()], Vec::new());
        for root in finished.into_iter().rev() {
            waiting.push(root);
            while let Some(at) = waiting.pop() {
                if component[at as usize] == UNSEEN {
                    component[at as usize] = root;
                    waiting.extend(self.arcs(at, false).map(|(_, other)| other));
                }
            }
        }
        component
    }
}
