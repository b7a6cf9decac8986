//! The board that the fast solver works on, and the ways that its blank travels.

use crate::sliding::Direction;
use alloc::vec;
use alloc::vec::Vec;

/// A column and a row, from the top left.
pub(super) type Point = (i32, i32);

pub(super) const STEPS: [Point; 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
/// How far ahead the blank plans on a long way.
const HORIZON: i32 = 48;

pub(super) fn apart(a: Point, b: Point) -> i32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}

/// About the slides that it takes to carry a tile. The longer axis counts most, since a diagonal
/// step costs little more than a straight one.
fn effort(from: Point, to: Point) -> i32 {
    let (dx, dy): (i32, i32) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
    3 * dx.max(dy) + dx.min(dy)
}

#[derive(Clone)]
pub(super) struct Board {
    pub(super) width: i32,
    pub(super) height: i32,
    /// For each cell, where its tile belongs.
    homes: Vec<Point>,
    /// For each home, where its tile is.
    places: Vec<Point>,
    locked: Vec<bool>,
    pub(super) blank: Point,
    pub(super) moves: Vec<Direction>,
    gains: Vec<i32>,
}

impl Board {
    pub(super) fn new(width: usize, homes: &[u32], blank: usize, moves: Vec<Direction>) -> Self {
        let point = |cell: usize| ((cell % width) as i32, (cell / width) as i32);
        let mut places: Vec<Point> = vec![(0, 0); homes.len()];
        homes.iter().enumerate().for_each(|(cell, &home)| places[home as usize] = point(cell));
        Self {
            width: width as i32,
            height: (homes.len() / width) as i32,
            homes: homes.iter().map(|&home| point(home as usize)).collect(),
            locked: vec![false; homes.len()],
            blank: point(blank),
            gains: Vec::new(),
            places,
            moves,
        }
    }

    fn index(&self, (x, y): Point) -> usize {
        (y * self.width + x) as usize
    }

    pub(super) fn home_of(&self, at: Point) -> Point {
        self.homes[self.index(at)]
    }

    pub(super) fn place_of(&self, home: Point) -> Point {
        self.places[self.index(home)]
    }

    pub(super) fn is_open(&self, at: Point) -> bool {
        (0..self.width).contains(&at.0)
            && (0..self.height).contains(&at.1)
            && !self.locked[self.index(at)]
    }

    pub(super) fn set_locked(&mut self, at: Point, is_locked: bool) {
        let index: usize = self.index(at);
        self.locked[index] = is_locked;
    }

    /// Slides the tile on the neighbouring cell `source` into the blank.
    pub(super) fn slide(&mut self, source: Point) {
        let (from, to): (usize, usize) = (self.index(source), self.index(self.blank));
        let tile: usize = self.index(self.homes[from]);
        self.homes.swap(from, to);
        (self.places[tile], self.blank) = (self.blank, source);
        self.record(Direction::between(from, to, self.width as usize));
    }

    pub(super) fn record(&mut self, direction: Direction) {
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }

    /// How much good it does a tile when the blank goes from `blank` to its cell. A tile whose turn
    /// comes soon counts most, since it keeps what it gains.
    fn gain(&self, blank: Point, tile: Point) -> i32 {
        let home: Point = self.home_of(tile);
        (effort(tile, home) - effort(blank, home)) * (self.width - home.0).max(self.height - home.1)
    }

    /// The moves made, and a guess at those to come.
    pub(super) fn outlook(&self) -> usize {
        let tiles = self.homes.iter().filter(|&&home| home != self.home_of(self.blank));
        self.moves.len()
            + tiles.map(|&home| effort(self.place_of(home), home) as usize).sum::<usize>()
    }

    /// Takes the blank to `target` by a shortest way round locked cells: of those, the one that
    /// does the tiles that it passes the most good.
    pub(super) fn move_blank(&mut self, target: Point) {
        while apart(self.blank, target) > 4 && self.approach(target) {}
        let (mut way, mut best): (Vec<Point>, Option<(i32, Vec<Point>)>) = (vec![self.blank], None);
        for len in (apart(self.blank, target)..).step_by(2) {
            self.try_ways(&mut way, (target, len), 0, &mut best);
            if let Some((_, way)) = best {
                return way[1..].iter().for_each(|&next| self.slide(next));
            }
        }
    }

    fn try_ways(
        &self,
        way: &mut Vec<Point>,
        (target, left): (Point, i32),
        gain: i32,
        best: &mut Option<(i32, Vec<Point>)>,
    ) {
        let at: Point = way[way.len() - 1];
        if left == 0 && best.as_ref().is_none_or(|&(most, _)| gain > most) {
            *best = Some((gain, way.clone()));
        }
        for next in STEPS.map(|(dx, dy)| (at.0 + dx, at.1 + dy)) {
            if apart(next, target) < left && self.is_open(next) && !way.contains(&next) {
                way.push(next);
                self.try_ways(way, (target, left - 1), gain + self.gain(at, next), best);
                way.pop();
            }
        }
    }

    /// Goes part of a long way, with a stage for each step. False if every direct way is shut.
    fn approach(&mut self, target: Point) -> bool {
        const SHUT: i32 = i32::MIN / 2;
        let (start, span): (Point, Point) =
            (self.blank, (target.0 - self.blank.0, target.1 - self.blank.1));
        let steps: i32 = (apart(start, target) - 3).min(HORIZON);
        let point = |step: i32, across: i32| {
            (start.0 + across * span.0.signum(), start.1 + (step - across) * span.1.signum())
        };
        let slot = |step: i32, across: i32| (step * (steps + 1) + across) as usize;
        let mut gains: Vec<i32> = core::mem::take(&mut self.gains);
        gains.clear();
        gains.resize(slot(steps + 1, 0), SHUT);
        gains[0] = 0;
        // The gain of the best way into a point, and how far across that way was one step earlier.
        let best_into = |gains: &[i32], step: i32, across: i32| {
            let earlier = [across - 1, across]
                .into_iter()
                .filter(|&earlier| earlier >= 0 && gains[slot(step - 1, earlier)] > SHUT);
            earlier
                .map(|earlier| {
                    (
                        gains[slot(step - 1, earlier)]
                            + self.gain(point(step - 1, earlier), point(step, across)),
                        earlier,
                    )
                })
                .max()
        };
        for step in 1..=steps {
            for across in ((step - span.1.abs()).max(0)..=step.min(span.0.abs()))
                .filter(|&across| self.is_open(point(step, across)))
            {
                gains[slot(step, across)] =
                    best_into(&gains, step, across).map_or(SHUT, |(gain, _)| gain);
            }
        }
        let end: Option<i32> = (0..=steps)
            .filter(|&across| gains[slot(steps, across)] > SHUT)
            .max_by_key(|&across| gains[slot(steps, across)]);
        let earlier = |&(step, across): &(i32, i32)| {
            Some((step - 1, (step > 1).then(|| best_into(&gains, step, across))??.1))
        };
        let way: Vec<Point> = core::iter::successors(end.map(|across| (steps, across)), earlier)
            .map(|(step, across)| point(step, across))
            .collect();
        self.gains = gains;
        way.iter().rev().for_each(|&next| self.slide(next));
        !way.is_empty()
    }
}
