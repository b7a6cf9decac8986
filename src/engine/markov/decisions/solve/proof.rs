//! A bound on the error of one term of a part's values, however they were found.
//!
//! Say that no action has an advantage above δ, that the chosen ones have none below −δ, and that the
//! nearly best actions leave the part within t moves on average, however they are mixed. Add δ × t to
//! each value, and no action can raise one any more. So the true values lie below, and in the same way
//! they lie above the values less δ × t. Moves within a group of `ties` have no error, and do not count.

use super::improvement::{Depth, Ending, first_choices, improve};
use super::part::{Amount, BIAS, Part};
use super::play::{Advantage, Play};
use super::real::Real;
use super::sweeps::Sweeps;
use super::ties::{Contest, Groups, Ties};
use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;

/// The expected moves are doubled, so they need only be right to within this for each move.
const ROUGH_MOVES: f64 = 0.25;
/// How often more actions may turn out to be nearly the best.
const ROUNDS: usize = 4;

/// Why there is no proof.
#[derive(PartialEq)]
pub(super) enum Flaw {
    /// A player may do better to stay in a loop.
    Loop,
    /// The errors of the moves add up to too much.
    TooWide,
}

/// The error of each state.
pub(super) type Proof<N> = Result<Vec<N>, Flaw>;

/// What a part may add to the errors of its ways out.
pub(super) struct Allowance<N> {
    pub(super) most: N,
    /// No work is done for a bound below this.
    pub(super) enough: N,
}

impl<N: Real> Contest<'_, N> {
    /// Tidies the values and the choices, and bounds their error. Each move may be off by the `drift`
    /// of its state.
    pub(super) fn prove(
        &self,
        play: &mut Play<N>,
        drift: &[N],
        allowance: &Allowance<N>,
        gauge: &Gauge<'_>,
    ) -> Result<Proof<N>, GaveUp> {
        // The first try treats neighbours of equal value as one state. That mostly tightens the
        // bound, but it can make a loop appear, so a second try goes without.
        let has_plateaus = self.part.graph.every_action().any(|choice| self.is_flat(play, choice));
        for with_plateaus in [true, false].into_iter().skip(usize::from(!has_plateaus)) {
            let gauge = &mut gauge.clone();
            let choices = gauge.collect(play.choices.iter().copied())?;
            let values = gauge.collect(play.terms[self.term].values.iter().cloned())?;
            let proof = match self.ties(play, with_plateaus, gauge)? {
                Some(ties) => self.bound(play, ties, drift, allowance, gauge)?,
                None => Err(Flaw::Loop),
            };
            if proof.is_err() {
                (play.choices, play.terms[self.term].values) = (choices, values);
            }
            if !matches!(proof, Err(Flaw::Loop)) {
                return Ok(proof);
            }
        }
        Ok(Err(Flaw::Loop))
    }

    fn bound(
        &self,
        play: &Play<N>,
        mut ties: Ties<N>,
        drift: &[N],
        allowance: &Allowance<N>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Proof<N>, GaveUp> {
        let part = self.part;
        let room = allowance.most.minus(&ties.slack);
        if room <= N::ZERO || !room.is_finite() {
            return Ok(Err(Flaw::Loop));
        }
        let mut rivals = self.rivals(play, &mut ties, drift, gauge)?;
        for _ in 0..ROUNDS {
            let Some(Worst { delta, inherited, moves }) = self.worst(&rivals, &ties.slack) else {
                return Ok(Err(Flaw::Loop));
            };
            if !delta.is_finite() || !inherited.is_finite() {
                break;
            }
            let fits = |moves: &N| delta.times(moves) <= room;
            let quick = moves.filter(|it| fits(it) && delta.times(it) <= allowance.enough);
            let moves = match quick {
                Some(moves) => gauge.filled(moves, part.graph.len())?,
                None => {
                    match most_moves(part, (&mut ties.groups, &rivals), &room.over(&delta), gauge)?
                    {
                        Ok(moves) if moves.iter().all(fits) => moves,
                        other => return Ok(other.and(Err(Flaw::TooWide))),
                    }
                }
            };
            let mut holds = true;
            for rival in &mut rivals {
                let Rival { state, action, ref excess, .. } = *rival;
                let known = part.leaks[action].times(&inherited);
                let unforeseen = part.payoff(self.term, action).error.minus(&known);
                let rise = delta.times(&most_change(part, &moves, (state, action)));
                let is_bounded = excess.plus(&rise).plus(&unforeseen) <= N::ZERO;
                if !is_bounded && core::mem::replace(&mut rival.is_near, true) {
                    return Ok(Err(Flaw::TooWide));
                }
                holds &= is_bounded;
                gauge.tick()?;
            }
            if holds {
                return Ok(Ok(moves.iter().map(|it| delta.times(it).plus(&inherited)).collect()));
            }
        }
        Ok(Err(Flaw::TooWide))
    }

    fn rivals(
        &self,
        play: &Play<N>,
        ties: &mut Ties<N>,
        drift: &[N],
        gauge: &mut Gauge<'_>,
    ) -> Result<Vec<Rival<N>>, GaveUp> {
        let (graph, underflow) = (&self.part.graph, self.part.precision.number(N::UNDERFLOW));
        let mut rivals = gauge.with_capacity(graph.action_count())?;
        for ((state, action), advantage) in graph.every_action().zip(&ties.advantages) {
            let Some(Advantage { value, rounding, .. }) = advantage else { continue };
            let mut excess =
                if action == play.choices[state] { value.abs() } else { value.clone() };
            excess.add(&rounding.plus(&underflow).plus(drift.get(state).unwrap_or(&N::ZERO)));
            if !ties.is_inner[action] {
                let is_near = ties.is_tied[action] || excess >= N::ZERO;
                rivals.push(Rival { state, action, excess, is_near });
            }
        }
        gauge.free(core::mem::take(&mut ties.advantages));
        Ok(rivals)
    }

    /// It is `None` if an action that is near never moves on.
    fn worst(&self, rivals: &[Rival<N>], slack: &N) -> Option<Worst<N>> {
        let Self { part, term, .. } = *self;
        let (mut delta, mut inherited, mut moves) = (N::ZERO, slack.clone(), Some(N::ZERO));
        for Rival { action, excess, .. } in rivals.iter().filter(|rival| rival.is_near) {
            let leak = &part.leaks[*action];
            let moving_on = Some(&part.moving_on[*action]).filter(|chance| !chance.is_zero())?;
            delta.raise_to(&excess.over(moving_on));
            if leak.is_zero() {
                moves = None;
            } else {
                inherited.raise_to(&part.payoff(term, *action).error.over(leak));
                moves.iter_mut().for_each(|moves| moves.raise_to(&moving_on.over(leak)));
            }
        }
        let rounded_up = part.precision.number(1.0).plus(&part.precision.rounding);
        // A tiny amount is added, because the caller divides by `delta`.
        let delta = delta
            .plus(&delta)
            .plus(&part.precision.number(f64::MIN_POSITIVE).times(&part.precision.tie));
        Some(Worst { delta, inherited: inherited.times(&rounded_up), moves })
    }
}

/// An action whose error counts.
struct Rival<N> {
    state: usize,
    action: usize,
    /// The most by which it may beat the value of its state, or if it is chosen, fall short of it.
    excess: N,
    is_near: bool,
}

/// The worst that is true of any action that is near.
struct Worst<N> {
    /// Twice the excess of a move.
    delta: N,
    /// The error of a way out.
    inherited: N,
    /// The expected moves, if every one has a chance to leave.
    moves: Option<N>,
}

/// A bound on what one action adds to the `moves` that are left. Those of a way out are 0.
fn most_change<N: Real>(part: &Part<N>, moves: &[N], (state, action): (usize, usize)) -> N {
    let mut sum = part.leaks[action].times(&moves[state]).negated();
    let mut spread = sum.abs();
    for (target, chance) in part.moves(action) {
        let change = chance.times(&moves[target].minus(&moves[state]));
        spread.add(&change.abs());
        sum.add(&change);
    }
    sum.plus(&spread.times(&part.precision.rounding))
}

/// Roughly the most moves that play can expect to make from each state by the actions that are near.
/// That is a decision process too, in which each group is one state.
fn most_moves<N: Real>(
    part: &Part<N>,
    (groups, rivals): (&mut Groups, &[Rival<N>]),
    ceiling: &N,
    gauge: &Gauge<'_>,
) -> Result<Result<Vec<N>, Flaw>, GaveUp> {
    let (graph, gauge) = (&part.graph, &mut gauge.clone());
    let mut is_near = gauge.filled(false, graph.action_count())?;
    rivals.iter().for_each(|rival| is_near[rival.action] = rival.is_near);
    let leaders = gauge.collect((0..graph.len()).map(|state| groups.leader(state)))?;
    let mut states = gauge.collect(0..graph.len() as u32)?;
    states.sort_by_key(|&state| leaders[state as usize]);
    let groups = || states.chunk_by(|&a, &b| leaders[a as usize] == leaders[b as usize]);
    let mut group_of = gauge.filled(0, graph.len())?;
    for (members, group) in groups().zip(0..) {
        members.iter().for_each(|&state| group_of[state as usize] = group);
    }
    let mut timing = Part::new(part.precision.clone(), false);
    for (members, group) in groups().zip(0..) {
        let first_action = timing.graph.action_count();
        for (_, action) in graph.actions_of(members).filter(|&(_, action)| is_near[action]) {
            for (target, chance) in part.moves(action).filter(|&(to, _)| group_of[to] != group) {
                timing.push_move(group_of[target], chance.clone(), gauge)?;
            }
            let mut time = Amount::ZERO;
            time.add_exact(&part.moving_on[action]);
            timing.end_action(part.leaks[action].clone(), [Amount::ZERO, time], gauge)?;
        }
        if timing.graph.action_count() == first_action {
            timing.end_action(part.precision.number(1.0), [Amount::ZERO; 2], gauge)?;
        }
        timing.graph.end_state(false, gauge)?;
        gauge.tick()?;
    }
    let (sweeps, mut moves) =
        (Sweeps::new(&timing, gauge)?, gauge.filled(0.0, timing.graph.len())?);
    if sweeps.settle(&mut moves, |pace| pace.change <= ROUGH_MOVES, gauge)?.is_some() {
        let of_group = |&group: &u32| part.precision.number(moves[group as usize]);
        return Ok(Ok(group_of.iter().map(of_group).collect()));
    }
    let mut play = Play::new(&timing, first_choices(&timing, (&sweeps, &moves), gauge)?);
    let ending = improve((&timing, &sweeps), &mut play, (Depth::SHALLOW, Some(ceiling)), gauge)?;
    let of_group = |&group: &u32| play.terms[BIAS].values[group as usize].clone();
    Ok(match ending {
        _ if play.has_gains => Err(Flaw::Loop),
        Ending::Outgrown => Err(Flaw::TooWide),
        _ => Ok(group_of.iter().map(of_group).collect()),
    })
}
