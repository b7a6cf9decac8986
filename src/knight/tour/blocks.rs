//! Tours of small blocks that have the links which their joints will cut.

use super::hamilton::{Attempt, Node, Vertex, attempt};
use super::links::Links;
use crate::budget::{Budget, GaveUp};
use crate::grid::{Leap, Size, Square};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// Attempts at a block before the caller turns to a search of the whole board.
const ATTEMPTS: u32 = 1 << 12;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) size: Size,
    /// Pairs of squares that must follow each other.
    pub(super) required: SmallVec<[[Square; 2]; 4]>,
    /// Where the tour starts, if it is a path and not a cycle.
    pub(super) open_at: Option<Square>,
}

impl Block {
    pub(super) fn solve(&self, budget: &Budget) -> Result<Option<Links>, GaveUp> {
        let mut links = Links::new(self.size, budget)?;
        // In a block that is four high, the outer squares of one colour and the inner squares of
        // the other form a cycle of their own.
        let part_of = |at: Square| match self.size.height() {
            4 => (at.x() + at.y() / 2) % 2,
            _ => 0,
        };
        for part in 0..=part_of(Square::new(1, 0)) {
            let squares: Vec<Square> =
                self.size.squares().filter(|&at| part_of(at) == part).collect();
            let Some(order) = self.visit(&squares, budget)? else { return Ok(None) };
            order.windows(2).for_each(|pair| links.toggle(pair[0], pair[1]));
            if self.open_at.is_none() {
                links.toggle(order[0], order[order.len() - 1]);
            }
        }
        Ok(Some(links))
    }

    /// An order in which to visit `squares`, which are sorted.
    fn visit(&self, squares: &[Square], budget: &Budget) -> Result<Option<Vec<Square>>, GaveUp> {
        let vertex =
            |square: Square| squares.binary_search(&square).ok().map(|index| index as Vertex);
        let node = |square: &Square| Node {
            neighbours: Leap::KNIGHT
                .offsets()
                .filter_map(|way| vertex(square.offset(way)?))
                .collect(),
            may_end: true,
            urgency: 0,
        };
        let mut graph: Vec<Node> = squares.iter().map(node).collect();
        for pair in &self.required {
            if let [Some(a), Some(b)] = pair.map(vertex) {
                require(&mut graph, [a, b]);
            }
        }
        let start: Vertex = self.open_at.and_then(vertex).unwrap_or(0);
        let colour = |square: Square| (square.x() + square.y()) % 2;
        for (index, node) in graph.iter_mut().enumerate() {
            let square: Option<Square> = squares.get(index).copied();
            node.may_end = match self.open_at {
                Some(open_at) => square.is_some_and(|square| colour(square) == colour(open_at)),
                None => node.neighbours.contains(&start),
            };
            let home: Square = squares[start as usize];
            node.urgency =
                square.map_or(0, |at| at.x().abs_diff(home.x()) + at.y().abs_diff(home.y()));
        }

        let mut meter = budget.meter();
        for variant in 0..ATTEMPTS {
            let most_moves: u64 = (4 * graph.len() as u64) << (variant + 1).trailing_zeros();
            match attempt(&graph, start, (variant, most_moves), &mut meter)? {
                Attempt::Found(path) => {
                    return Ok(Some(
                        path.iter().filter_map(|&at| squares.get(at as usize).copied()).collect(),
                    ));
                }
                Attempt::Impossible => break,
                Attempt::OutOfMoves => {}
            }
        }
        Ok(None)
    }
}

/// Puts a new vertex between two others. A path through every vertex must then join them.
fn require(graph: &mut Vec<Node>, ends: [Vertex; 2]) {
    let between: Vertex = graph.len() as Vertex;
    for end in ends {
        let neighbours = &mut graph[end as usize].neighbours;
        neighbours.retain(|other| !ends.contains(other));
        neighbours.push(between);
    }
    graph.push(Node { neighbours: ends.into_iter().collect(), ..Node::default() });
}
