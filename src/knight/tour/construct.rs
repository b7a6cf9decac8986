//! A knight's tour of a rectangle in linear time: a few kinds of small block, copied and joined.
//!
//! The board is cut into small blocks of a few kinds. Each kind is solved once, by a search that
//! requires certain moves at its edges, and is then copied. Neighbouring blocks are joined into one
//! tour by removing those moves and reconnecting their ends across the border.

use super::blocks::Block;
use super::links::Links;
use super::plan::{Joint, Plan, UPWARD};
use super::{NoTour, Tour, TourKind};
use crate::budget::{Budget, GaveUp};
use crate::grid::{Size, Square};
use crate::knight::Walk;
use alloc::vec::Vec;

/// `None` if the board is so small that a search must decide.
pub(super) fn tour(
    size: Size,
    kind: TourKind,
    start: Square,
    budget: &Budget,
) -> Result<Option<Tour>, GaveUp> {
    let is_upright: bool = size.height() > size.width();
    let orient = |at: Square| if is_upright { Square::new(at.y(), at.x()) } else { at };
    let size = Size::at_least_one(size.width().max(size.height()), size.width().min(size.height()));
    let start: Square = orient(start);
    if let Some(reason) = rule_out(size, kind, start) {
        return Ok(Some(Tour::Impossible(reason)));
    }
    budget.hold_bytes(size.area() * (1 + size_of::<Square>() as u64))?;
    let Some(plan) = Plan::new(size, start) else { return Ok(None) };
    let Some(mut links) = assemble(size, &plan, start, budget)? else { return Ok(None) };
    if size.height() == 4 {
        bridge_cycles(&mut links, start);
    }
    Ok(Some(Tour::Found(Walk::new(links.trace(start, orient, budget)?))))
}

/// The size is no higher than it is wide.
pub(super) fn rule_out(size: Size, kind: TourKind, start: Square) -> Option<NoTour> {
    let (is_closed, is_odd): (bool, bool) = (kind == TourKind::Closed, size.area() % 2 == 1);
    let across_four = [(size.width(), start.x()), (size.height(), start.y())];
    let mut across_four = across_four.into_iter().filter(|&(side, _)| side == 4);
    if size.height() <= 2 && size.width() > 1 || size.width() == 3 {
        Some(NoTour::Disconnected)
    } else if is_odd && is_closed {
        Some(NoTour::UnevenColors)
    } else if is_odd && (start.x() + start.y()) % 2 == 1 {
        Some(NoTour::StartOnRarerColor)
    } else if is_closed {
        across_four.next().map(|_| NoTour::FourWide)
    } else {
        across_four.find(|&(_, line)| line == 1 || line == 2).map(|_| NoTour::StartOnInnerLine)
    }
}

/// Each length with the sum of those before it.
fn spans(lengths: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    lengths.iter().scan(0, |end, &len| Some((core::mem::replace(end, *end + len), len)))
}

fn assemble(
    size: Size,
    plan: &Plan,
    start: Square,
    budget: &Budget,
) -> Result<Option<Links>, GaveUp> {
    let mut links = Links::new(size, budget)?;
    let mut solved: Vec<(Block, Links)> = Vec::new();
    let mut meter = budget.meter();
    for (y, height) in spans(&plan.heights) {
        for (x, width) in spans(&plan.widths) {
            meter.step()?;
            let corner = Square::new(x, y);
            let backward: &[Joint] = match (x, y) {
                (0, 0) => &[],
                (0, _) => &UPWARD,
                _ => plan.sideways,
            };
            let rightward: &[Joint] = if x + width < size.width() { plan.sideways } else { &[] };
            let upward: &[Joint] = if x == 0 && y + height < size.height() { &UPWARD } else { &[] };
            let required = (backward
                .iter()
                .filter_map(|joint| place(joint.later, Square::default())))
            .chain(rightward.iter().filter_map(|joint| place(joint.earlier, Square::new(width, 0))))
            .chain(upward.iter().filter_map(|joint| place(joint.earlier, Square::new(0, height))));
            let open_at =
                start.offset((-i64::from(x), -i64::from(y))).filter(|_| width * height % 2 == 1);
            let block = Block {
                size: Size::at_least_one(width, height),
                required: required.collect(),
                open_at,
            };

            if let Some((_, tour)) = solved.iter().rev().find(|(known, _)| *known == block) {
                links.paste(tour, corner);
            } else {
                let Some(tour) = block.solve(budget)? else { return Ok(None) };
                links.paste(&tour, corner);
                solved.push((block, tour));
            }
            for joint in backward {
                if let (Some([a, b]), Some([c, d])) =
                    (place(joint.earlier, corner), place(joint.later, corner))
                {
                    [(a, b), (c, d), (a, c), (b, d)]
                        .into_iter()
                        .for_each(|(from, to)| links.toggle(from, to));
                }
            }
        }
    }
    Ok(Some(links))
}

fn place([a, b]: [(i64, i64); 2], corner: Square) -> Option<[Square; 2]> {
    Some([corner.offset(a)?, corner.offset(b)?])
}

/// Opens the start's cycle, which then ends on an inner line, and hops from there into the other.
fn bridge_cycles(links: &mut Links, start: Square) {
    if let Some(end) = links.cut(start) {
        let entry = Square::new(end.x().checked_sub(2).unwrap_or(end.x() + 2), 3 - end.y());
        links.cut(entry);
        links.toggle(end, entry);
    }
}
