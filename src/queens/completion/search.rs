//! The depth-first search for completions.
//!
//! The search tracks the safe squares of every row and column that still needs a queen. Where such
//! a line has only one safe square, it places a queen there at once. Otherwise it estimates the
//! size of the search below each square, from how many safe squares a queen there would take from
//! lines that have few left. It branches on the line whose estimates have the smallest sum, and
//! first tries the square that leaves the most room.

use super::branching::Branches;
use super::lines::{Cell, Lines, Outlook};
use crate::budget::{Budget, GaveUp, Meter};
use crate::cpu::Cpu;
use crate::parallel;
use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The completions that a search met.
#[derive(Default)]
pub(super) struct Found {
    pub(super) count: u64,
    /// One of them: the column of each row's queen.
    pub(super) example: Option<[u8; 64]>,
}

/// Searches until it has met `enough` completions, or all of them.
pub(super) fn search(
    root: &Lines,
    enough: Option<u32>,
    cpu: impl Cpu,
    budget: &Budget,
) -> Result<Found, GaveUp> {
    let parts: Vec<Lines> = split(root, cpu, budget)?;
    let hold_for = |workers: usize| {
        budget.hold(parts.len() + workers * (root.queens_left() + 1), size_of::<Lines>())
    };
    let workers: usize = parallel::threads_that(|workers| hold_for(workers).is_ok());
    hold_for(workers)?;
    let wanted = Wanted { enough, met: AtomicU32::new(0) };
    let by_thread: Vec<Found> = parallel::share_among(workers, parts.len(), |queue| {
        let stack: Vec<(Lines, Branches)> = vec![(*root, Branches::NONE); root.queens_left() + 1];
        let mut walk =
            Walk { stack, wanted: &wanted, meter: budget.meter(), found: Found::default() };
        for part in queue {
            cpu.run(
                #[inline(always)]
                || walk.explore(&parts[part], cpu),
            )?;
        }
        Ok(walk.found)
    })?;
    Ok(by_thread.into_iter().fold(Found::default(), |all, found| Found {
        count: all.count + found.count,
        example: all.example.or(found.example),
    }))
}

/// Cuts the search into enough parts to keep the threads busy, the most promising first.
fn split(root: &Lines, cpu: impl Cpu, budget: &Budget) -> Result<Vec<Lines>, GaveUp> {
    let wanted: usize = 64 * (parallel::threads() - 1);
    let (mut parts, mut meter): (Vec<Lines>, Meter) = (vec![*root], budget.meter());
    while parts.len() < wanted
        && !parts.is_empty()
        && parts.iter().all(|part| part.queens_left() > 0)
        // A part has at most 64 branches, and the stacks need room too.
        && budget.hold(2 * 64 * parts.len(), size_of::<Lines>()).is_ok()
    {
        for part in core::mem::take(&mut parts) {
            let mut branches = Branches::NONE;
            branches.choose(&part);
            while let Some(queen) = branches.pop() {
                let mut child: Lines = part;
                parts.extend(follow(&mut child, queen, cpu, &mut meter)?.then_some(child));
            }
        }
    }
    Ok(parts)
}

/// Places a queen and all that she forces. False if a line is left with no square.
#[inline(always)]
fn follow(
    lines: &mut Lines,
    mut queen: Cell,
    cpu: impl Cpu,
    meter: &mut Meter,
) -> Result<bool, GaveUp> {
    loop {
        meter.step()?;
        match lines.place(queen, cpu) {
            Outlook::Forced(next) => queen = next,
            Outlook::Stuck => return Ok(false),
            Outlook::Open => return Ok(true),
        }
    }
}

/// Tells every thread when the search may stop.
struct Wanted {
    enough: Option<u32>,
    met: AtomicU32,
}

struct Walk<'a> {
    stack: Vec<(Lines, Branches)>,
    wanted: &'a Wanted,
    meter: Meter<'a>,
    found: Found,
}

impl Walk<'_> {
    #[inline(always)]
    fn explore(&mut self, part: &Lines, cpu: impl Cpu) -> Result<(), GaveUp> {
        self.stack[0].0.copy_from(part);
        let (mut depth, mut is_new): (usize, bool) = (0, true);
        while self.wanted.enough.is_none_or(|enough| self.wanted.met.load(Relaxed) < enough) {
            let ((lines, branches), deeper) = match &mut self.stack[depth..] {
                [frame, deeper @ ..] => (frame, deeper),
                [] => break,
            };
            if is_new && lines.queens_left() == 0 {
                self.found.count += 1;
                self.found.example.get_or_insert(lines.queens);
                if self.wanted.enough.is_some() {
                    self.wanted.met.fetch_add(1, Relaxed);
                }
            } else if is_new {
                branches.choose(lines);
            }
            is_new = false;
            if let Some(queen) = branches.pop() {
                let child: &mut Lines = &mut deeper[0].0;
                child.copy_from(lines);
                is_new = follow(child, queen, cpu, &mut self.meter)?;
                depth += usize::from(is_new);
            } else if depth > 0 {
                depth -= 1;
            } else {
                break;
            }
        }
        Ok(())
    }
}
