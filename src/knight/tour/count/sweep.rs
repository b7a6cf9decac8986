//! The frontier rule: each step gives one square its moves to the squares that come after it.

use super::frontier::{CELLS, Frontier, Mirror};
use crate::budget::{Budget, GaveUp};
use crate::engine::{Rule, StepMoves};
use crate::grid::Square;
use crate::knight::board::Board;
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use smallvec::SmallVec;

/// The steps over a board, row by row. A closed tour is one path from the empty frontier back to it.
pub(super) struct Sweep(pub(super) Vec<Step>);

pub(super) struct Step {
    targets: SmallVec<[Target; 4]>,
    /// The squares from this one on.
    remaining: usize,
    /// Present if the squares after this one are their own mirror image.
    mirror: Option<Mirror>,
}

/// A later square, one move away.
struct Target {
    place: u8,
    /// How many moves it can still take after this step, from those that it must to all that it has.
    can_take: RangeInclusive<u8>,
}

impl Sweep {
    /// `None` if a move reaches further ahead than a frontier can tell.
    pub(super) fn new(board: &Board, budget: &Budget) -> Result<Option<Self>, GaveUp> {
        let width = board.size().width();
        let flip = |square: Square| Square::new(width - 1 - square.x(), square.y());
        // Mirror images come together, from the sides inwards and every other column first. On the
        // boards tried, that holds a fifth of the states that left to right does.
        let turn = |square: Square| {
            let depth = square.x().min(flip(square).x());
            (square.y(), depth % 2, depth, square.x())
        };
        let free = board.free_squares().count();
        budget.hold_bytes(free as u64 * size_of::<(Step, Square)>() as u64)?;
        let mut order: Vec<Square> = board.free_squares().collect();
        order
            .chunk_by_mut(|a, b| a.y() == b.y())
            .for_each(|row| row.sort_unstable_by_key(|&at| turn(at)));
        let is_symmetric = board.blocked_squares().all(|square| board.is_blocked(flip(square)));

        let mut steps: Vec<Step> = budget.reserved(free)?;
        for (index, &square) in order.iter().enumerate() {
            budget.check()?;
            let place = |from: usize, wanted: Square| {
                order[from..].iter().take(CELLS).position(|&at| at == wanted).map(|at| at as u8)
            };
            let later_moves =
                |from: Square| board.moves_from(from).filter(|&to| turn(to) > turn(square));
            let target = |target: Square| {
                let is_forced = |&other: &Square| board.moves_from(other).count() == 2;
                let fewest = later_moves(target).filter(is_forced).count() as u8;
                let most = later_moves(target).count() as u8;
                Some(Target { place: place(index, target)?, can_take: fewest..=most })
            };
            let Some(targets) = later_moves(square).map(target).collect() else { return Ok(None) };
            // A square whose image is too far ahead to have a place is untouched, like its image.
            let image = |own: usize| {
                let image = order.get(index + 1 + own).and_then(|&at| place(index + 1, flip(at)));
                image.unwrap_or(own as u8)
            };
            let mirror = (is_symmetric && square.x() >= flip(square).x())
                .then(|| Mirror::new(core::array::from_fn(image)));
            steps.push(Step { targets, remaining: free - index, mirror });
        }
        Ok(Some(Self(steps)))
    }
}

impl Step {
    #[inline]
    fn successors(&self, frontier: Frontier, mut emit: impl FnMut(Frontier)) {
        // A bit for each target that can take a move from here, and for each that cannot do without.
        let (mut may, mut must) = (0_u32, 0_u32);
        for (bit, target) in self.targets.iter().enumerate() {
            let needs = frontier.needs(target.place);
            may |= u32::from(needs > *target.can_take.start()) << bit;
            must |= u32::from(needs > *target.can_take.end()) << bit;
        }
        let link = |frontier: Frontier, bit: u32| {
            frontier.link(self.targets[bit as usize].place, self.remaining)
        };
        let mut finish = |linked: Option<Frontier>, chosen: u32| {
            if let Some(next) = linked.filter(|_| must & !chosen == 0).map(Frontier::advance) {
                emit(self.mirror.as_ref().map_or(next, |mirror| next.or_mirrored(mirror)));
            }
        };
        let needs = frontier.needs(0);
        if needs == 0 {
            return finish(Some(frontier), 0);
        }
        while may != 0 {
            let first = may.trailing_zeros();
            may &= may - 1;
            let once = link(frontier, first);
            if needs == 1 {
                finish(once, 1 << first);
                continue;
            }
            let mut others = may;
            while others != 0 {
                let second = others.trailing_zeros();
                others &= others - 1;
                finish(once.and_then(|once| link(once, second)), 1 << first | 1 << second);
            }
        }
    }
}

impl StepMoves for Sweep {
    type State = Frontier;

    #[inline]
    fn successors(&self, &frontier: &Frontier, step: usize, emit: impl FnMut(Frontier)) {
        self.0[step].successors(frontier, emit);
    }
}

/// The steps of one row, over and over. A state holds the number of its next step.
pub(super) struct RepeatedRow<'a>(pub(super) &'a [Step]);

impl Rule for RepeatedRow<'_> {
    type State = (Frontier, usize);

    fn successors(&self, &(frontier, step): &Self::State, mut emit: impl FnMut(Self::State)) {
        self.0[step].successors(frontier, |next| emit((next, (step + 1) % self.0.len())));
    }
}
