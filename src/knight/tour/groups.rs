//! The connected parts that some edges make of a graph's vertices: a union-find.

use super::hamilton::Vertex;
use alloc::vec::Vec;
use core::cell::Cell;

pub(super) struct Groups {
    parents: Vec<Cell<Vertex>>,
    count: usize,
    has_cycle: bool,
}

impl Groups {
    pub(super) fn new(vertices: usize) -> Self {
        let parents = (0..vertices as Vertex).map(Cell::new).collect();
        Self { parents, count: vertices, has_cycle: false }
    }

    /// The vertex that stands for the group of `vertex`.
    pub(super) fn of(&self, mut vertex: Vertex) -> Vertex {
        let parent = |vertex: Vertex| &self.parents[vertex as usize];
        while parent(vertex).get() != vertex {
            parent(vertex).set(parent(parent(vertex).get()).get());
            vertex = parent(vertex).get();
        }
        vertex
    }

    pub(super) fn join(&mut self, ends: [Vertex; 2]) {
        let [a, b] = ends.map(|end| self.of(end));
        self.parents[a.max(b) as usize].set(a.min(b));
        self.count -= usize::from(a != b);
        self.has_cycle |= a == b;
    }

    pub(super) fn are_one(&self) -> bool {
        self.count == 1
    }

    /// Whether some edge has joined a group to itself.
    pub(super) fn has_cycle(&self) -> bool {
        self.has_cycle
    }
}
