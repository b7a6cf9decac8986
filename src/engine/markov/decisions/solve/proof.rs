//! A bound on the error of one term of a part's values, however they were found.
//!
//! Say that no action has an advantage above δ, that the chosen ones have none below −δ, and that the
//! nearly best actions leave the part within t moves on average, however they are mixed. Add δ × t to
//! each value, and no action can raise one any more. So the true values lie below, and in the same way
//! they lie above the values less δ × t. Moves within a group of `ties` have no error, and do not count.

use super::improvement::{Depth, first_choices, improve};
use super::part::{Amount, BIAS, Part};
use super::play::Play;
use super::real::Real;
use super::sweeps::Sweeps;
use super::ties::{Contest, Ties};
use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;

/// The expected moves are doubled, so they need only be right to within this for each move.
const ROUGH_MOVES: f64 = 0.25;
/// How often more actions may turn out to be nearly the best.
const ROUNDS: usize = 4;

pub(super) struct Bound<N> {
    /// For each state.
    pub(super) errors: Vec<N>,
    /// The most that this part adds to the errors of its ways out.
    pub(super) own: N,
}

impl<N: Real> Contest<'_, N> {
    /// Tidies the values and the choices, and bounds their error. Each move may be off by the `drift`
    /// of its state. Less work is done if that leaves an own error within `enough`.
    pub(super) fn prove(
        &self,
        play: &mut Play<N>,
        drift: &[N],
        enough: &N,
        gauge: &Gauge<'_>,
    ) -> Result<Option<Bound<N>>, GaveUp> {
        // To level the plateaus mostly helps, but it can join states so that a loop seems to be there.
        if self.part.graph.every_action().any(|choice| self.is_flat(play, choice)) {
            let gauge = &mut gauge.clone();
            gauge.make_room(play.choices.len() * (2 * play.terms.len() + 1) * size_of::<N>())?;
            let mut levelled = play.clone();
            if let Some(ties) = self.ties(&mut levelled, true, gauge)?
                && let Some(bound) = self.bound(&levelled, ties, drift, enough, gauge)?
            {
                *play = levelled;
                return Ok(Some(bound));
            }
        }
        let (gauge, choices) = (&mut gauge.clone(), play.choices.clone());
        let bound = match self.ties(play, false, gauge)? {
            Some(ties) => self.bound(play, ties, drift, enough, gauge)?,
            None => None,
        };
        if bound.is_none() {
            play.choices = choices;
        }
        Ok(bound)
    }

    fn bound(
        &self,
        play: &Play<N>,
        mut ties: Ties<N>,
        drift: &[N],
        enough: &N,
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<Bound<N>>, GaveUp> {
        let Self { part, term, .. } = *self;
        let (graph, number) = (&part.graph, |value| part.precision.number(value));
        let (mut rivals, mut is_near) = (Vec::new(), gauge.filled(false, graph.action_count())?);
        for ((state, action), advantage) in graph.every_action().zip(&ties.advantages) {
            if let Some(advantage) = advantage.as_ref().filter(|_| !ties.is_inner[action]) {
                let is_chosen = action == play.choices[state];
                let mut excess =
                    if is_chosen { advantage.value.abs() } else { advantage.value.clone() };
                excess.add(&advantage.rounding.plus(&number(N::UNDERFLOW)));
                drift.get(state).into_iter().for_each(|drift| excess.add(drift));
                is_near[action] = ties.is_tied[action] || excess >= N::ZERO;
                gauge.push(&mut rivals, (state, action, excess))?;
            }
        }
        gauge.free(core::mem::take(&mut ties.advantages));
        for _ in 0..ROUNDS {
            let (mut delta, mut inherited, mut longest) =
                (N::ZERO, ties.slack.clone(), Some(N::ZERO));
            for (_, action, excess) in rivals.iter().filter(|&&(_, action, _)| is_near[action]) {
                let (leak, moving_on) = (&part.leaks[*action], &part.moving_on[*action]);
                if moving_on.is_zero() {
                    return Ok(None);
                }
                delta.raise_to(&excess.over(moving_on));
                if leak.is_zero() {
                    longest = None;
                } else {
                    inherited.raise_to(&part.payoff(term, *action).error.over(leak));
                    longest.iter_mut().for_each(|longest| longest.raise_to(&moving_on.over(leak)));
                }
            }
            let delta = delta.times(&number(2.0));
            let inherited = inherited.times(&number(1.0).plus(&part.precision.rounding));
            let moves = match longest.filter(|longest| delta.times(longest) <= *enough) {
                Some(longest) => gauge.filled(longest, graph.len())?,
                None => match most_moves(part, &mut ties, &is_near, gauge)? {
                    Some(moves) => moves,
                    None => return Ok(None),
                },
            };
            let mut holds = true;
            for &(state, action, ref excess) in &rivals {
                let leak = &part.leaks[action];
                let mut rise = leak.times(&moves[state]).negated();
                let mut spread = rise.abs();
                for (target, chance) in part.moves(action) {
                    let change = chance.times(&moves[target].minus(&moves[state]));
                    spread.add(&change.abs());
                    rise.add(&change);
                }
                rise.add(&spread.times(&part.precision.rounding));
                let unforeseen = part.payoff(term, action).error.minus(&leak.times(&inherited));
                let is_bounded = excess.plus(&delta.times(&rise)).plus(&unforeseen) <= N::ZERO;
                if !is_bounded && core::mem::replace(&mut is_near[action], true) {
                    return Ok(None);
                }
                holds &= is_bounded;
                gauge.tick()?;
            }
            if holds {
                let mut own = N::ZERO;
                moves.iter().for_each(|moves| own.raise_to(&delta.times(moves)));
                let errors =
                    moves.iter().map(|moves| delta.times(moves).plus(&inherited)).collect();
                own.add(&ties.slack);
                return Ok(
                    (own.is_finite() && inherited.is_finite()).then_some(Bound { errors, own })
                );
            }
        }
        Ok(None)
    }
}

/// Roughly the most moves that play can expect to make from each state by the actions that are near.
/// That is a decision process too, in which each group is one state.
fn most_moves<N: Real>(
    part: &Part<N>,
    ties: &mut Ties<N>,
    is_near: &[bool],
    gauge: &Gauge<'_>,
) -> Result<Option<Vec<N>>, GaveUp> {
    let (graph, gauge) = (&part.graph, &mut gauge.clone());
    let leaders = gauge.collect((0..graph.len()).map(|state| ties.groups.leader(state)))?;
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
        return Ok(Some(group_of.iter().map(of_group).collect()));
    }
    let mut play = Play::new(&timing, first_choices(&timing, (&sweeps, &moves), gauge)?);
    let is_finite =
        improve((&timing, &sweeps), &mut play, Depth::SHALLOW, gauge)? && !play.has_gains;
    let of_group = |&group: &u32| play.terms[BIAS].values[group as usize].clone();
    Ok(is_finite.then(|| group_of.iter().map(of_group).collect()))
}
