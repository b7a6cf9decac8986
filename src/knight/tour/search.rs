//! A tour of any board by any leaper, or a proof that there is none.

use super::hamilton::{Attempt, Node, Vertex, attempt};
use super::{NoTour, Tour, TourKind};
use crate::budget::{Budget, GaveUp};
use crate::grid::Square;
use crate::knight::distance::field::Extent;
use crate::knight::{Board, DistanceField, Walk};
use alloc::collections::VecDeque;
use alloc::vec::Vec;

/// The graph's node, the search's stack and the lists of squares.
const BYTES_FOR_A_SQUARE: usize = 192;

pub(super) fn tour(
    board: &Board,
    kind: TourKind,
    start: Option<Square>,
    budget: &Budget,
) -> Result<Tour, GaveUp> {
    let Some(origin) = board.free_squares().next() else {
        return Ok(Tour::Impossible(NoTour::NoSquares));
    };
    let field = DistanceField::search(board, [origin].into(), Extent::Everywhere, budget)?;
    let colours = Colours::of(&field);
    if let Some(reason) = colours.rule_out(kind, start) {
        return Ok(Tour::Impossible(reason));
    }
    budget.hold(colours.squares[0] + colours.squares[1], BYTES_FOR_A_SQUARE)?;
    let squares: Vec<Square> = board.free_squares().collect();
    let vertex = |square: Square| squares.partition_point(|&other| other < square) as Vertex;
    let mut graph: Vec<Node> = Vec::with_capacity(squares.len());
    for &square in &squares {
        budget.check()?;
        graph.push(Node {
            neighbours: board.moves_from(square).map(vertex).collect(),
            ..Node::default()
        });
    }

    let mut starts: Vec<Vertex> = (0..).take(squares.len()).collect();
    starts.sort_by_key(|&start| graph[start as usize].neighbours.len());
    let fewest_moves: usize = graph[starts[0] as usize].neighbours.len();
    match (kind, start) {
        (TourKind::Closed, _) if fewest_moves < 2 => starts.clear(),
        // A closed tour passes every square, so one start stands for all.
        (TourKind::Closed, _) => starts.truncate(1),
        (TourKind::Open, Some(start)) => starts = [vertex(start)].into(),
        // A square with one move must be an end.
        (TourKind::Open, None) if fewest_moves < 2 => starts.truncate(1),
        (TourKind::Open, None) => {
            starts.retain(|&start| colours.may_start(squares[start as usize]))
        }
    }

    let (mut starts, mut meter): (VecDeque<Vertex>, _) = (starts.into(), budget.meter());
    let mut variant: u32 = 0;
    while let Some(first) = starts.pop_front() {
        // An attempt that fails at its first move has still passed over the whole board.
        budget.check()?;
        aim(&mut graph, &squares, squares[first as usize], kind, &colours);
        // Mostly short attempts, with ever longer ones between them, so that a proof can finish.
        let most_moves: u64 = (4 * squares.len() as u64) << (variant + 1).trailing_zeros();
        match attempt(&graph, first, (variant, most_moves), &mut meter)? {
            Attempt::Found(mut path) => {
                let turn = start.and_then(|start| path.iter().position(|&at| at == vertex(start)));
                path.rotate_left(turn.unwrap_or(0));
                return Ok(Tour::Found(Walk::new(
                    path.iter().map(|&at| squares[at as usize]).collect(),
                )));
            }
            Attempt::OutOfMoves => starts.push_back(first),
            Attempt::Impossible => continue,
        }
        variant = (variant + 1) % (1 << 30);
    }
    Ok(Tour::Impossible(NoTour::Exhausted))
}

/// Marks where a tour from `start` may end, and sends it to far squares first.
fn aim(graph: &mut [Node], squares: &[Square], start: Square, kind: TourKind, colours: &Colours) {
    let size = colours.field.board().size();
    // An open tour does best to clear the rim first, and a closed one to save its way home.
    let home: Square = match kind {
        TourKind::Open => Square::new(size.width() / 2, size.height() / 2),
        TourKind::Closed => start,
    };
    let end_colour: usize = (colours.of_square(start) + squares.len() - 1) % 2;
    for (node, &square) in graph.iter_mut().zip(squares) {
        let (dx, dy): (u32, u32) = (square.x().abs_diff(home.x()), square.y().abs_diff(home.y()));
        node.urgency = dx.saturating_mul(dx).saturating_add(dy.saturating_mul(dy));
        node.may_end = match kind {
            TourKind::Open => colours.of_square(square) == end_colour,
            TourKind::Closed => node.neighbours.iter().any(|&next| squares[next as usize] == start),
        };
    }
}

/// The two colours, which are the odd and the even distances from any one square.
struct Colours<'a> {
    field: &'a DistanceField,
    squares: [usize; 2],
}

impl<'a> Colours<'a> {
    fn of(field: &'a DistanceField) -> Self {
        let mut squares = [0_usize; 2];
        field.iter().for_each(|(_, distance)| squares[distance as usize % 2] += 1);
        Self { field, squares }
    }

    fn of_square(&self, square: Square) -> usize {
        self.field.get(square).unwrap_or(0) as usize % 2
    }

    fn may_start(&self, square: Square) -> bool {
        self.squares[self.of_square(square)] >= self.squares[1 - self.of_square(square)]
    }

    fn rule_out(&self, kind: TourKind, start: Option<Square>) -> Option<NoTour> {
        let [even, odd] = self.squares;
        if even + odd < self.field.board().free_squares().count() {
            Some(NoTour::Disconnected)
        } else if even.abs_diff(odd) > usize::from(kind == TourKind::Open) {
            Some(NoTour::UnevenColors)
        } else {
            start.filter(|&start| !self.may_start(start)).map(|_| NoTour::StartOnRarerColor)
        }
    }
}
