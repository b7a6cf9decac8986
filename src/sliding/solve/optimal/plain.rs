//! IDA* on Manhattan distance and linear conflicts. It needs no tables, and takes any board.

use crate::budget::{Budget, GaveUp};
use crate::sliding::position::solvable::distance;
use crate::sliding::{Direction, Moves, Position};
use alloc::vec;
use alloc::vec::Vec;

/// The fewest moves to a goal that can be reached, or `None` after `most_nodes`.
pub(in crate::sliding) fn search(
    start: &Position,
    goal: &Position,
    most_nodes: u64,
    budget: &Budget,
) -> Result<Option<Moves>, GaveUp> {
    // A word a cell for the board, and another while it is set up.
    let board_bytes: u64 = size_of_val(start.tiles()) as u64;
    budget.hold_bytes(2 * board_bytes)?;
    let (mut board, mut meter) = (Board::new(start, goal), budget.meter());
    let mut bound: usize = board.estimate;
    let (mut path, mut next_way, mut nodes): (Vec<Direction>, usize, u64) = (Vec::new(), 0, 0);
    while board.estimate > 0 {
        let Some(&direction) = Direction::ALL.get(next_way) else {
            next_way = path.last().map_or(0, |&last| last as usize + 1);
            match path.pop() {
                Some(last) => _ = board.slide(last.opposite()),
                // Every way to the goal has the parity of the estimate.
                None => bound += 2,
            }
            continue;
        };
        next_way += 1;
        if path.last() == Some(&direction.opposite()) || board.slide(direction).is_none() {
            continue;
        }
        meter.step()?;
        nodes += 1;
        if nodes > most_nodes {
            return Ok(None);
        }
        if path.len() + 1 + board.estimate <= bound {
            if path.len() == path.capacity() {
                budget.hold_bytes(board_bytes + path.len() as u64)?;
            }
            path.push(direction);
            next_way = 0;
        } else {
            board.slide(direction.opposite());
        }
    }
    Ok(Some(Moves(path)))
}

struct Board {
    width: usize,
    /// For each cell, where its tile belongs.
    homes: Vec<u32>,
    blank: usize,
    /// For each row and then each column, the tiles that must leave it to let the others pass.
    conflicts: Vec<usize>,
    estimate: usize,
    rising: Vec<u32>,
}

impl Board {
    fn new(start: &Position, goal: &Position) -> Self {
        let (width, homes): (usize, Vec<u32>) = (start.width(), start.homes(goal));
        let tiles = homes.iter().enumerate().filter(|&(cell, _)| cell != start.blank);
        let estimate: usize = tiles.map(|(cell, &home)| distance(cell, home as usize, width)).sum();
        let conflicts: Vec<usize> = vec![0; homes.len() / width + width];
        let mut board =
            Self { width, homes, blank: start.blank, conflicts, estimate, rising: Vec::new() };
        (0..board.conflicts.len()).for_each(|line| board.recount(line));
        board
    }

    fn slide(&mut self, direction: Direction) -> Option<()> {
        let (width, target): (usize, usize) = (self.width, self.blank);
        let source: usize = direction.source(target, width, self.homes.len())?;
        let home: usize = self.homes[source] as usize;
        self.homes.swap(source, target);
        self.blank = source;
        // A tile keeps its order in the line that it moves along, and matters only to its home lines.
        let (home_line, from, to): (usize, usize, usize) = match direction {
            Direction::Up | Direction::Down => (home / width, source / width, target / width),
            _ => [home, source, target].map(|cell| self.homes.len() / width + cell % width).into(),
        };
        self.estimate = self.estimate + to.abs_diff(home_line) - from.abs_diff(home_line);
        if home_line == from || home_line == to {
            self.recount(home_line);
        }
        Some(())
    }

    /// All but the longest rising run of a line's own tiles must step out of it and back. Counting
    /// the pairs that are out of order would overestimate that.
    fn recount(&mut self, line: usize) {
        let (width, height): (usize, usize) = (self.width, self.homes.len() / self.width);
        let (first, stride, len) =
            if line < height { (line * width, 1, width) } else { (line - height, width, height) };
        let belongs =
            |home: usize| if line < height { home / width == line } else { home % width == first };
        let mut own_tiles: usize = 0;
        self.rising.clear();
        for cell in (first..).step_by(stride).take(len).filter(|&cell| cell != self.blank) {
            let home: u32 = self.homes[cell];
            if belongs(home as usize) {
                own_tiles += 1;
                match self.rising.partition_point(|&end| end < home) {
                    place if place < self.rising.len() => self.rising[place] = home,
                    _ => self.rising.push(home),
                }
            }
        }
        let conflicts: usize = own_tiles - self.rising.len();
        self.estimate = self.estimate + 2 * conflicts
            - 2 * core::mem::replace(&mut self.conflicts[line], conflicts);
    }
}
