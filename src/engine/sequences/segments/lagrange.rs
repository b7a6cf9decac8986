//! A fixed number of pieces under a Monge cost, by a search for the penalty that gives that number.
//!
//! The least cost is convex in the number of pieces (Aggarwal, Schieber and Tokuyama), so each number
//! is the best under some penalty. A few passes find it, however many pieces there are. The first
//! guess comes from the same search over every so many positions.

use super::cost::Sum;
use super::pass::Promise;
use super::problem::{Cuts, Fault, Problem};
use super::tables::Tables;
use crate::budget::{Budget, GaveUp};

/// A search that takes more passes than this is not converging.
const MOST_PASSES: usize = 64;
/// A coarser problem has one in this many positions, and at least this many for each piece.
const COARSENING: usize = 12;
/// Penalties that are this many times the costs would round away too much of them.
const MOST_PENALTY_OVER_COST: f64 = 1e6;

/// The best cuts under one penalty.
struct Trial<S> {
    penalty: S,
    cuts: Cuts,
}

/// The best cuts into `count` pieces. `None` means that the search could not tell.
pub(super) fn search<S: Sum, F: Fn(usize, usize) -> S>(
    problem: &Problem<F>,
    count: usize,
    budget: &Budget,
) -> Result<Option<Cuts>, Fault> {
    // Memory is asked for first, so that a problem that is too large fails at once.
    let mut tables: Tables<S> = Tables::new(problem.len, 1, budget)?;
    let guess: S = coarse_penalty(problem, count, &mut tables, budget)?;
    let Some(Trial { penalty, cuts }) = refine(problem, count, guess, &mut tables, budget)? else {
        return Ok(None);
    };
    let size: f64 = problem.total(&cuts, magnitude).to_f64();
    let is_accurate: bool = penalty.to_f64().abs() * count as f64 <= MOST_PENALTY_OVER_COST * size;
    Ok((S::IS_EXACT || is_accurate).then_some(cuts))
}

fn magnitude<S: Sum>(value: S) -> S {
    if value < S::default() { S::default() - value } else { value }
}

/// The penalty that gives `count` pieces when few positions may be cut, refined as they grow denser.
fn coarse_penalty<S: Sum, F: Fn(usize, usize) -> S>(
    problem: &Problem<F>,
    count: usize,
    tables: &mut Tables<S>,
    budget: &Budget,
) -> Result<S, Fault> {
    let Problem { len, shortest, longest, .. } = *problem;
    let place = |index: usize, of: usize| (index as u64 * len as u64 / of as u64) as usize;
    let even = (0..count).map(|piece| problem.cost(place(piece, count), place(piece + 1, count)));
    let finite = even.filter(|&cost| cost < S::INFINITY);
    let mut penalty: S = finite.fold(S::default(), |sum, cost| sum + cost).shared_by(count);

    let levels: u32 = (len / count).ilog(COARSENING);
    for stride in (1..levels).rev().map(|level| COARSENING.pow(level)) {
        // The last position takes what is left over, so a piece may be up to a stride longer.
        let coarse_len: usize = len / stride;
        let at = |index: usize| if index == coarse_len { len } else { index * stride };
        let most: usize = if longest == len { len } else { (longest / stride).saturating_sub(1) };
        let cost = |start: usize, end: usize| problem.cost(at(start), at(end));
        let coarse = Problem::new(coarse_len, shortest.div_ceil(stride), most, cost);
        if coarse.allows(count) {
            let found: Option<Trial<S>> = refine(&coarse, count, penalty, tables, budget)?;
            penalty = found.map_or(penalty, |trial| trial.penalty);
        }
    }
    Ok(penalty)
}

/// Gallops from `penalty` until it has trials on each side of `count`, and then takes chords.
fn refine<S: Sum, F: Fn(usize, usize) -> S>(
    problem: &Problem<F>,
    count: usize,
    mut penalty: S,
    tables: &mut Tables<S>,
    budget: &Budget,
) -> Result<Option<Trial<S>>, Fault> {
    let (mut fewer, mut more): (Option<Cuts>, Option<Cuts>) = (None, None);
    let mut stride: f64 = 0.0;
    for _ in 0..MOST_PASSES {
        if !penalty.is_in_range() {
            break;
        }
        let Some(cuts) = tables.penalised(problem, Promise::Monge, penalty, budget)? else { break };
        let pieces: usize = cuts.len() - 1;
        if pieces == count {
            return Ok(Some(Trial { penalty, cuts }));
        }
        if let (Some(fewer), Some(more)) = (&fewer, &more)
            && !(fewer.len() + 1..more.len()).contains(&cuts.len())
        {
            // Nothing lies below the chord, so both of its ends are the best under this penalty.
            return Ok(Some(Trial { penalty, cuts: splice(fewer, more, count, budget)? }));
        }
        *(if pieces < count { &mut fewer } else { &mut more }) = Some(cuts);
        penalty = if let (Some(fewer), Some(more)) = (&fewer, &more) {
            // A pass breaks ties towards more pieces, so a whole penalty is rounded up.
            let saving: S = problem.total(fewer, |cost| cost) - problem.total(more, |cost| cost);
            saving.shared_by(more.len() - fewer.len())
        } else {
            // For squared errors the penalty goes as the inverse cube of the number of pieces.
            let ratio: f64 = pieces as f64 / count as f64;
            let wanted: f64 = penalty.to_f64().abs() * (ratio * ratio * ratio - 1.0).abs();
            stride = wanted.max(4.0 * stride);
            if stride == 0.0 || (S::IS_EXACT && stride < 1.0) {
                stride = 1.0;
            }
            let change: S = S::from_f64(stride);
            if !change.is_in_range() {
                break;
            }
            if pieces < count { penalty - change } else { penalty + change }
        };
    }
    Ok(None)
}

/// Joins the start of `more` to the end of `fewer`, where a piece of one lies within a piece of the
/// other. If both are the best under one penalty, then by the Monge inequality so is the result.
#[inline]
fn splice(fewer: &[usize], more: &[usize], count: usize, budget: &Budget) -> Result<Cuts, GaveUp> {
    let extra: usize = count + 1 - fewer.len();
    let join: usize =
        (1..fewer.len()).take_while(|&cut| more[cut + extra] > fewer[cut]).count() + 1;
    let mut cuts: Cuts = budget.reserved(count + 1)?;
    cuts.extend(more[..join + extra].iter().chain(&fewer[join..]));
    Ok(cuts)
}
