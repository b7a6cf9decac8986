//! A way to the goal on a board of any size: one line at a time, from the outside in.
//!
//! It fills the outer row or column, whichever is shorter, tile by tile, and then continues
//! inwards. The last 3x3 cells are solved optimally. Whenever the blank has several equally short
//! routes, it takes the one that moves the tiles along it closest to their goal cells.

mod board;

use super::optimal::plain;
use crate::budget::{Budget, GaveUp};
use crate::engine::{Rule, rule};
use crate::grid::Size;
use crate::sliding::position::solvable::distance;
use crate::sliding::{Direction, Error, Moves, Position};
use alloc::vec::Vec;
use board::{Board, Point, STEPS, apart};

/// On a larger board, filling each line from both ends to keep the better gains too little.
const MOST_CELLS_TO_TRY_BOTH_ENDS: i32 = 1_024;
/// The board's own lists, and the goal and the homes from which it is made.
const BYTES_A_CELL: u64 = size_of::<([Point; 2], [u32; 2])>() as u64;

/// Quickly finds a solution on a board of any size, or returns `None` if there is none. The
/// solution is usually **not the shortest**; use a [`Solver`](crate::sliding::Solver) for that.
///
/// A shuffled n × n board takes fewer than 2n³ moves on average, and each move takes one byte. One
/// step of the budget is one tile moved to its place, or one position examined in the last 3x3
/// cells.
///
/// ```
/// use stagewise::Budget;
/// use stagewise::sliding::{Goal, solve_fast};
///
/// let size = "20x20".parse()?;
/// let (start, goal) = (Goal::Snail.position(size)?, Goal::BlankLast.position(size)?);
/// let moves = solve_fast(&start, &goal, &Budget::new())?;
/// assert_eq!(moves.map(|moves| start.after(&moves)), start.can_reach(&goal).then_some(Ok(goal)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Returns an error if the two positions differ in size, or if the budget runs out. A solution that
/// would not fit in the budget's memory is refused before the work starts.
pub fn solve_fast(
    start: &Position,
    goal: &Position,
    budget: &Budget,
) -> Result<Option<Moves>, Error> {
    if !start.is_solvable_for(goal)? {
        return Ok(None);
    }
    if start.is_one_line() || start == goal {
        return Ok(plain::search(start, goal, u64::MAX, budget)?);
    }
    let board_bytes: u64 = start.size().area() * BYTES_A_CELL;
    budget.hold_bytes(board_bytes)?;
    // Solve for the goal with its blank pushed to the bottom right, and then take that push back.
    let mut cornered: Position = goal.clone();
    let mut push: Vec<Direction> = Vec::new();
    for direction in [Direction::Up, Direction::Left] {
        push.extend(core::iter::from_fn(|| cornered.slide(direction).map(|_| direction)));
    }
    let homes: Vec<u32> = start.homes(&cornered);
    let away = homes.iter().enumerate();
    let away = away.map(|(cell, &home)| distance(cell, home as usize, start.width()) as u64);
    let expected_moves: u64 = away.sum::<u64>() * 7 / 2;
    budget.hold_bytes(board_bytes + expected_moves)?;
    let moves: Vec<Direction> =
        budget.reserved(usize::try_from(expected_moves).unwrap_or(usize::MAX))?;
    let mut board = Board::new(start.width(), &homes, start.blank, moves);

    let mut corner: Point = (0, 0);
    while let (width @ 4.., height) | (width, height @ 4..) =
        (board.width - corner.0, board.height - corner.1)
    {
        let is_row: bool = height >= width;
        let mut from_far_end: Option<Board> =
            (board.width * board.height <= MOST_CELLS_TO_TRY_BOTH_ENDS).then(|| board.clone());
        place_line(&mut board, corner, (is_row, false), budget)?;
        if let Some(other) = &mut from_far_end {
            place_line(other, corner, (is_row, true), budget)?;
            if other.outlook() < board.outlook() {
                core::mem::swap(&mut board, other);
            }
        }
        corner = if is_row { (corner.0, corner.1 + 1) } else { (corner.0 + 1, corner.1) };
    }
    let last: Moves = finish(&board, corner, budget)?;
    last.iter().chain(Moves(push).reversed().iter()).for_each(|&direction| board.record(direction));
    Ok(Some(Moves(board.moves)))
}

/// Fills and locks the row, or the column, that starts at `corner`.
fn place_line(
    board: &mut Board,
    corner: Point,
    (is_row, from_far_end): (bool, bool),
    budget: &Budget,
) -> Result<(), GaveUp> {
    let len: i32 = if is_row { board.width - corner.0 } else { board.height - corner.1 };
    let point = |along: i32, inward: i32| {
        let along: i32 = if from_far_end { len - 1 - along } else { along };
        if is_row {
            (corner.0 + along, corner.1 + inward)
        } else {
            (corner.0 + inward, corner.1 + along)
        }
    };
    for home in (0..len - 2).map(|along| point(along, 0)) {
        budget.spend(1)?;
        let cells: u64 = (board.width * board.height) as u64;
        budget.hold_bytes(cells * BYTES_A_CELL + board.moves.len() as u64)?;
        carry(board, home, home, |at| at == home);
        board.set_locked(home, true);
    }
    // Placed alone, the last tile but one would shut the last one out. So both are brought into a
    // window of six cells, and a search does the rest.
    budget.spend(2)?;
    let pair: [Point; 2] = [point(len - 2, 0), point(len - 1, 0)];
    if pair.map(|home| board.place_of(home)) != pair {
        let window: [Point; 6] = [0, 1, 2, 3, 4, 5].map(|cell| point(len - 2 + cell % 2, cell / 2));
        carry(board, pair[0], pair[1], |at| at == pair[1]);
        board.set_locked(pair[1], true);
        carry(board, pair[1], window[3], |at| window.contains(&at));
        let second: Point = board.place_of(pair[1]);
        if !window.contains(&board.blank) {
            board.set_locked(second, true);
            board.move_blank(if second == window[4] { window[5] } else { window[4] });
            board.set_locked(second, false);
        }
        board.set_locked(pair[1], false);
        let slides = rule(|(blank, tiles): (Point, [Point; 2])| {
            let sources = window.into_iter().filter(move |&source| apart(source, blank) == 1);
            sources
                .map(move |source| (source, tiles.map(|at| if at == source { blank } else { at })))
        });
        // This search is tiny, so it runs outside the caller's count of steps.
        let way = slides.shortest_path(
            [(board.blank, [pair[1], second])],
            |&(_, tiles)| tiles == pair,
            &Budget::new(),
        )?;
        way.iter().flat_map(|way| &way.states()[1..]).for_each(|&(blank, _)| board.slide(blank));
    }
    pair.into_iter().for_each(|home| board.set_locked(home, true));
    Ok(())
}

/// Moves the tile that belongs on `home` towards `target`, until it is far enough.
fn carry(board: &mut Board, home: Point, target: Point, is_far_enough: impl Fn(Point) -> bool) {
    while !is_far_enough(board.place_of(home)) {
        let (at, blank): (Point, Point) = (board.place_of(home), board.blank);
        let nearer = STEPS.map(|(dx, dy)| (at.0 + dx, at.1 + dy)).into_iter();
        let nearer =
            nearer.filter(|&next| apart(next, target) < apart(at, target) && board.is_open(next));
        // The cell that the blank gets to soonest; then the one that leaves the most diagonal way.
        let effort = |&next: &Point| {
            let is_behind: bool =
                (next.0 == blank.0 || next.1 == blank.1) && apart(blank, at) < apart(blank, next);
            (
                apart(blank, next) + 2 * i32::from(is_behind),
                (next.0 - target.0).abs().max((next.1 - target.1).abs()),
            )
        };
        let next: Point = nearer
            .min_by_key(effort)
            .expect("locked cells never lie between a tile and its target");
        board.set_locked(at, true);
        board.move_blank(next);
        board.set_locked(at, false);
        board.slide(at);
    }
}

/// The fewest moves for what is left, which is at most 3x3.
fn finish(board: &Board, corner: Point, budget: &Budget) -> Result<Moves, GaveUp> {
    let size =
        Size::at_least_one((board.width - corner.0) as u32, (board.height - corner.1) as u32);
    let number = |(x, y): Point| {
        ((y - corner.1) as u32 * size.width() + (x - corner.0) as u32 + 1) % size.area() as u32
    };
    let cells = size.squares().map(|at| (corner.0 + at.x() as i32, corner.1 + at.y() as i32));
    let start = Position::trusted(size, cells.clone().map(|at| number(board.home_of(at))));
    let found: Option<Moves> =
        plain::search(&start, &Position::trusted(size, cells.map(number)), u64::MAX, budget)?;
    Ok(found.unwrap_or_default())
}
