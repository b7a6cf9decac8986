//! Actions that are equally good, and the loops that they form.
//!
//! Such a loop satisfies the equations with any value, so the proof needs a second reason to believe
//! in it. In a *free* loop, which has no rewards, the player who would lose by staying must be able to
//! force a way out. In any other, the next term of the series tells what staying is worth.

use super::part::{BIAS, GAIN, Part};
use super::play::{Advantage, Play};
use super::real::Real;
use crate::budget::{Gauge, GaveUp};
use crate::engine::markov::decisions::graph::{Attractor, Loops};
use crate::engine::markov::decisions::model::TIED;
use alloc::vec::Vec;

/// The rewards of a loop cancel if no action is further off than this share of the largest.
const NEARLY_CANCELLED: f64 = 16.0 * TIED;

pub(super) struct Ties<N> {
    /// The advantage of each action that is allowed.
    pub(super) advantages: Vec<Option<Advantage<N>>>,
    pub(super) is_tied: Vec<bool>,
    /// For each action, whether it stays within its group, and has no advantage at all.
    pub(super) is_inner: Vec<bool>,
    pub(super) groups: Groups,
    /// A bound on what either player can get by staying in a loop, beyond its value.
    pub(super) slack: N,
}

/// Sets of states that are given one error bound, each named by its first state.
pub(super) struct Groups(Vec<u32>);

impl Groups {
    #[inline]
    pub(super) fn leader(&mut self, mut state: usize) -> usize {
        while self.0[state] as usize != state {
            self.0[state] = self.0[self.0[state] as usize];
            state = self.0[state] as usize;
        }
        state
    }

    #[inline]
    fn join(&mut self, state: usize, other: usize) {
        let (a, b) = (self.leader(state), self.leader(other));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// Gives each state the very value of its leader.
    fn level<N: Clone>(&mut self, values: &mut [N]) {
        (0..values.len()).for_each(|state| values[state] = values[self.leader(state)].clone());
    }
}

/// The actions that compete in one term of a part's values.
#[derive(Clone, Copy)]
pub(super) struct Contest<'p, N> {
    pub(super) part: &'p Part<N>,
    pub(super) term: usize,
    pub(super) allowed: &'p [bool],
}

impl<N: Real> Contest<'_, N> {
    fn is_free(&self, play: &Play<N>, (state, action): (usize, usize)) -> bool {
        self.part.leaks[action].is_zero()
            && self.part.payoff(self.term, action).size.is_zero()
            && (self.term == GAIN || play.terms[GAIN].values[state].is_zero())
    }

    /// Whether an action is free, and moves among states of one value. Play may dawdle on such a
    /// plateau for longer than any number of digits could make up for.
    pub(super) fn is_flat(&self, play: &Play<N>, (state, action): (usize, usize)) -> bool {
        let term = &play.terms[self.term];
        let margin = || play.tie.times(&term.sizes[state]);
        let is_level =
            |target: usize| term.values[target].minus(&term.values[state]).abs() <= margin();
        let mut targets = self.part.graph.targets(action);
        self.allowed[action]
            && targets.len() > 0
            && targets.all(is_level)
            && self.is_free(play, (state, action))
    }

    /// Finds the ties, with each plateau as a group if `with_plateaus`. The states of a group get one
    /// value, and in the bias each state chooses the first of its best actions that makes headway. It
    /// is `None` if a loop casts doubt on the values.
    pub(super) fn ties(
        &self,
        play: &mut Play<N>,
        with_plateaus: bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<Option<Ties<N>>, GaveUp> {
        let Self { part, term, .. } = *self;
        let graph = &part.graph;
        let mut groups = Groups(gauge.collect(0..graph.len() as u32)?);
        let mut is_inner = gauge.filled(false, graph.action_count())?;
        if with_plateaus {
            for (state, action) in graph.every_action().filter(|&it| self.is_flat(play, it)) {
                graph.targets(action).for_each(|target| groups.join(state, target));
                is_inner[action] = true;
            }
            groups.level(&mut play.terms[term].values);
        }
        let advantages = self.advantages(play, gauge)?;
        let is_tied = self.tied(play, &advantages, &is_inner, gauge)?;
        let mut ties = Ties { advantages, is_tied, is_inner, groups, slack: N::ZERO };

        let stays = |(&is_tied, leak): (&bool, &N)| is_tied && leak.is_zero();
        let stays = gauge.collect(ties.is_tied.iter().zip(&part.leaks).map(stays))?;
        let loops = stays.contains(&true).then(|| Loops::find(graph, stays, gauge)).transpose()?;
        let is_sound = match loops.filter(|loops| loops.is_looping.contains(&true)) {
            Some(loops) => self.weigh_loops(play, &mut ties, &loops, gauge)?,
            None if term == BIAS => {
                (0..graph.len()).for_each(|state| play.choices[state] = self.first(&ties, state));
                true
            }
            None => true,
        };
        Ok(is_sound.then_some(ties))
    }

    fn advantages(
        &self,
        play: &Play<N>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Vec<Option<Advantage<N>>>, GaveUp> {
        let mut advantages = gauge.with_capacity(self.allowed.len())?;
        for (state, action) in self.part.graph.every_action() {
            let advantage = || play.advantage(self.part, self.term, (state, action));
            advantages.push(self.allowed[action].then(advantage));
            gauge.tick()?;
        }
        Ok(advantages)
    }

    /// For each action, whether it may be as good as the one that is chosen.
    fn tied(
        &self,
        play: &Play<N>,
        advantages: &[Option<Advantage<N>>],
        is_inner: &[bool],
        gauge: &mut Gauge<'_>,
    ) -> Result<Vec<bool>, GaveUp> {
        let Self { part, term, .. } = *self;
        let is_tied = |(state, action): (usize, usize)| {
            let chosen = play.choices[state];
            let Some(own) = &advantages[action] else { return false };
            let doubt = part.payoff(term, action).error.plus(&part.payoff(term, chosen).error);
            let margin =
                play.margin(part, term, own).plus(&part.precision.benefit_of(&doubt, &own.size));
            action == chosen || is_inner[action] || own.value.plus(&margin) >= N::ZERO
        };
        let mut tied = gauge.with_capacity(advantages.len())?;
        tied.extend(part.graph.every_action().map(is_tied));
        Ok(tied)
    }

    fn first(&self, ties: &Ties<N>, state: usize) -> usize {
        let mut actions = self.part.graph.actions(state);
        actions.clone().find(|&action| ties.is_tied[action]).or(actions.next()).unwrap_or(0)
    }

    /// Makes a group of each loop, and tells whether no player gains much by staying in one.
    fn weigh_loops(
        &self,
        play: &mut Play<N>,
        ties: &mut Ties<N>,
        loops: &Loops,
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let Self { part, term, .. } = *self;
        let graph = &part.graph;
        let looping = |members| graph.actions_of(members).filter(|&(_, it)| loops.is_looping[it]);
        let is_free = |members| looping(members).all(|choice| self.is_free(play, choice));
        let (free, paying): (Vec<_>, Vec<_>) = loops.members(graph).partition(|&it| is_free(it));
        let join = |loops: &[&[u32]], groups: &mut Groups| {
            for members in loops {
                members.iter().for_each(|&state| groups.join(members[0] as usize, state as usize));
            }
        };
        join(&free, &mut ties.groups);
        ties.groups.level(&mut play.terms[term].values);
        join(&paying, &mut ties.groups);
        ties.advantages = self.advantages(play, &mut gauge.clone())?;
        ties.is_inner.iter_mut().zip(&loops.is_looping).for_each(|(inner, loops)| *inner |= loops);

        for &members in &paying {
            let (mut largest, mut furthest) = (N::ZERO, N::ZERO);
            for (state, action) in looping(members) {
                largest.raise_to(&play.earning(part, term, (state, action)).size);
                let Advantage { value, rounding, .. } = play.advantage(part, term, (state, action));
                furthest.raise_to(&value.abs().plus(&rounding));
            }
            let cancels = furthest <= largest.times(&part.precision.number(NEARLY_CANCELLED));
            if !cancels || play.terms.len() <= term + 1 {
                return Ok(false);
            }
        }
        let by_next_term = if term == GAIN { &free } else { &paying };
        for (state, action) in by_next_term.iter().flat_map(|members| looping(members)) {
            let Advantage { value, rounding, .. } = play.advantage(part, term + 1, (state, action));
            let gain = if action == play.choices[state] { value.abs() } else { value };
            ties.slack.raise_to(&gain.plus(&rounding));
        }
        if term == GAIN {
            return Ok(true);
        }
        self.steer_out(play, ties, loops, (&free, &paying), gauge)
    }

    /// Chooses the first of the best actions, but so that a free loop is left unless it is worth
    /// nothing. Tells whether that can be done, whatever the player who would rather stay does.
    fn steer_out(
        &self,
        play: &mut Play<N>,
        ties: &mut Ties<N>,
        loops: &Loops,
        (free, paying): (&[&[u32]], &[&[u32]]),
        gauge: &Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let (graph, gauge) = (&self.part.graph, &mut gauge.clone());
        let (values, sizes) = (&play.terms[BIAS].values, &play.terms[BIAS].sizes);
        let mut must_leave = gauge.filled(false, graph.len())?;
        for &members in free {
            let leader = members[0] as usize;
            if values[leader].abs() <= play.tie.times(&sizes[leader]) {
                ties.slack.raise_to(&values[leader].abs());
            } else {
                members.iter().for_each(|&state| must_leave[state as usize] = true);
            }
        }
        let mut wishes = gauge.collect((0..graph.len()).map(|state| self.first(ties, state)))?;
        for state in paying.iter().copied().flatten().map(|&state| state as usize) {
            wishes[state] = play.choices[state];
        }
        let leaves = |state: usize, action: usize| !must_leave[state] || !loops.is_looping[action];
        let resists =
            |state: usize| must_leave[state] && graph.minimizes(state) == (values[state] > N::ZERO);
        let steering =
            (|state: usize, action| action == wishes[state], |_, _: &[Option<usize>]| 0.0);
        let attractor = Attractor::new(graph, &loops.is_looping, gauge)?;
        let reached = attractor.steer(&ties.is_tied, leaves, resists, steering, gauge)?;
        for (state, way) in reached.ways.into_iter().enumerate() {
            let Some(way) = way else { return Ok(false) };
            play.choices[state] = if resists(state) { wishes[state] } else { way };
        }
        Ok(true)
    }
}
