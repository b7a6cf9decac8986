//! A tour of any board by any leaper, or a proof that there is none.
//!
//! Two complete searches take turns, each with restarts:
//!
//! - Warnsdorff's rule, with backtracking, soon finds a tour of a board that has many.
//! - A branch-and-propagate search keeps a set of cycles that covers the board (a 2-factor), which
//!   it finds as a flow between the two colours. It fixes the moves that are in every such cover
//!   and removes those that are in none. It also removes moves that would close a cycle too early,
//!   and checks that no single square cuts the board in two. Then it merges cycles that run side by
//!   side, and branches on a move that leaves one of the remaining cycles.

use super::branch::Brancher;
use super::cover::{Cover, Edge};
use super::hamilton::{Attempt, Node, Vertex, attempt};
use super::{NoTour, Tour, TourKind};
use crate::budget::{Budget, GaveUp};
use crate::grid::Square;
use crate::knight::distance::field::Extent;
use crate::knight::{Board, DistanceField, Walk};
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::cmp::Ordering;

/// The graph's node, the search's stack and the lists of squares.
const BYTES_FOR_A_SQUARE: usize = 192;
/// The same, with the cover by cycles and the passes over it.
const BYTES_WITH_A_COVER: usize = 512;
/// The branches of the shortest attempt, which then takes a few times as long as one of Warnsdorff's.
const FEWEST_BRANCHES: u64 = 4;

/// Whether connectivity or the colours forbid a closed tour.
pub(super) fn rules_out_closed(board: &Board, budget: &Budget) -> Result<bool, GaveUp> {
    let Some(origin) = board.free_squares().next() else { return Ok(true) };
    let field = DistanceField::search(board, [origin].into(), Extent::Everywhere, budget)?;
    Ok(Colours::of(&field).rule_out(TourKind::Closed, None).is_some())
}

/// Two complete searches take turns. Warnsdorff's rule is quick to find a tour of a roomy board, and
/// the [`Brancher`] finds the rare ones and proves that there is none.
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
    let found = |mut path: Vec<Vertex>| {
        // Only a cycle can start elsewhere, or hold vertices that are no squares.
        let first = start.and_then(|start| path.iter().position(|&at| at == vertex(start)));
        let first = first.unwrap_or(0);
        path.rotate_left(first);
        if path.get(1).is_some_and(|&second| second as usize >= squares.len()) {
            path[1..].reverse();
        }
        let on_board = path.iter().filter_map(|&at| squares.get(at as usize).copied());
        Tour::Found(Walk::new(on_board.collect()))
    };
    let mut brancher: Option<Brancher> = None;
    let mut variant: u32 = 0;
    while let Some(first) = starts.pop_front() {
        // An attempt that fails at its first move has still passed over the whole board.
        budget.check()?;
        aim(&mut graph, &squares, squares[first as usize], kind, &colours);
        // Mostly short attempts, with ever longer ones between them, so that a proof can finish.
        let effort: u64 = 1 << (variant + 1).trailing_zeros();
        match attempt(&graph, first, (variant, 4 * squares.len() as u64 * effort), &mut meter)? {
            Attempt::Found(path) => return Ok(found(path)),
            Attempt::OutOfMoves => starts.push_back(first),
            Attempt::Impossible => continue,
        }
        if brancher.is_none() && budget.hold(squares.len() + 2, BYTES_WITH_A_COVER).is_ok() {
            let sides = squares.iter().map(|&square| colours.of_square(square) == 0).collect();
            brancher = Some(Brancher::new(as_cycle(&graph, sides, kind, start.map(vertex))));
        }
        if let Some(brancher) = &mut brancher {
            match brancher.attempt((variant, FEWEST_BRANCHES * effort), &mut meter, budget)? {
                Attempt::Found(cycle) => return Ok(found(cycle)),
                Attempt::OutOfMoves => {}
                Attempt::Impossible => break,
            }
        }
        variant = (variant + 1) % (1 << 30);
    }
    Ok(Tour::Impossible(NoTour::Exhausted))
}

/// The graph whose cycles through every vertex are the tours.
///
/// An open tour is closed through one or two more vertices, as many as even out the sides. Each is
/// joined to all of the other side.
fn as_cycle(graph: &[Node], mut sides: Vec<bool>, kind: TourKind, start: Option<Vertex>) -> Cover {
    let mut edges: Vec<[Vertex; 2]> = Vec::new();
    for (node, from) in graph.iter().zip(0..).filter(|&(_, from)| sides[from as usize]) {
        edges.extend(node.neighbours.iter().map(|&to| [from, to]));
    }
    let on_first_side = sides.iter().filter(|&&is_first| is_first).count();
    let added: &[bool] = match (kind, (2 * on_first_side).cmp(&graph.len())) {
        (TourKind::Closed, _) => &[],
        (TourKind::Open, Ordering::Less) => &[true],
        (TourKind::Open, Ordering::Equal) => &[true, false],
        (TourKind::Open, Ordering::Greater) => &[false],
    };
    let mut required: Vec<Edge> = Vec::new();
    for &side in added {
        let new = sides.len() as Vertex;
        for other in (0..new).filter(|&other| sides[other as usize] != side) {
            if Some(other) == start || other as usize >= graph.len() {
                required.push(edges.len() as Edge);
            }
            edges.push(if side { [new, other] } else { [other, new] });
        }
        sides.push(side);
    }
    let mut cover = Cover::new(&sides, edges);
    required.into_iter().for_each(|edge| cover.decide(edge, true));
    cover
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
