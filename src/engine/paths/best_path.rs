//! The best path of a given length: levels that keep only the best move into each node.

use super::complete;
use super::flat::Flat;
use super::unrolled::Unrolled;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Found, Origin, Step, ToScore, extended};
use crate::engine::search::{BestEnd, unscored};
use crate::engine::table::{Arena, Link, Path, Store};
use crate::weight::{Ranked, Selective};
use alloc::vec::Vec;
use core::mem;

impl<M: AnyRule<W>, W: Ranked, K: Store<M::State>> Tally<M, W, K> {
    /// Finds the best path of exactly `moves` moves to a state for which `accept` returns true,
    /// with its weight. Returns `None` if there is no such path.
    ///
    /// This is the Viterbi algorithm: it finds the cheapest path for costs, and the likeliest for
    /// probabilities. It holds eight bytes for each state at each step, and the states of each step
    /// at which they change. If several paths are equally good, it is unspecified which one you get.
    ///
    /// ```
    /// use stagewise::{Budget, weight::Prob, weighted_rule};
    ///
    /// let next_day = |is_wet: bool| if is_wet { [(true, 0.7), (false, 0.3)] } else { [(true, 0.6), (false, 0.4)] };
    /// let weather = weighted_rule(|is_wet| next_day(is_wet).map(|(to, chance)| (to, Prob::new(chance))));
    /// let (days, chance) = weather.tally([false]).best_path(3, |&is_wet| !is_wet, &Budget::new())?.unwrap();
    /// assert_eq!(days.states(), [false, true, true, false]);
    /// assert_eq!(format!("{chance:.3}"), "0.126");
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, where each of the `moves` costs one step. It also fails if the weight of
    /// a path that might be the best overflows, is NaN, or is too small for `f64`.
    #[doc(alias = "viterbi")]
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    pub fn best_path(
        &self,
        moves: u64,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp> {
        let (origin, mut gauge) = self.origin(budget)?;
        let origin = origin.converted::<ToScore<W>>(self.context.clone(), &mut gauge)?;
        unscored(viterbi(&origin, moves, accept, &mut gauge)?)
    }
}

fn viterbi<M: AnyRule<W>, W: Selective>(
    origin: &Origin<M, W>,
    moves: u64,
    mut accept: impl FnMut(&M::State) -> bool,
    gauge: &mut Gauge<'_>,
) -> Found<M::State, W> {
    let (context, mut meter) = (&origin.context, gauge.budget().meter());
    let (levels, starts) = Unrolled::new(origin.states(), gauge)?;
    let (links, next, flat, floats, factors, sources) = Default::default();
    let weights = gauge.collect(origin.weights())?;
    let mut pass =
        Viterbi { levels, links, weights, next, context, flat, floats, factors, sources };
    starts.into_iter().try_for_each(|choice| pass.links.push(Link::start(choice), gauge))?;
    // After a level that was not complete, the next few are not tried.
    let mut next_try = 0;
    for done in 0..moves {
        if pass.weights.iter().all(W::is_zero) {
            return Ok(None);
        }
        meter.stage(pass.weights.len(), done, moves)?;
        let is_tried = pass.levels.has_repeated() && done >= next_try;
        if !(is_tried && pass.repeat(origin.step(done), gauge)?) {
            next_try = if is_tried { done + 16 } else { next_try };
            pass.discover(origin.step(done), gauge)?;
        }
        pass.weights.drain(..).for_each(|weight| gauge.forget(&weight));
        mem::swap(&mut pass.weights, &mut pass.next);
    }
    let (Viterbi { levels, links, weights, .. }, mut best) = (pass, BestEnd::new(context));
    for ((state, weight), node) in
        levels.newest().iter().zip(&weights).zip(levels.nodes(levels.depth()))
    {
        if !weight.is_zero() && accept(state) {
            best.offer(node, weight, context);
        }
    }
    gauge.budget().report(1, 1);
    let Some((end, weight)) = best.checked()? else { return Ok(None) };
    let hops = links.ancestry(end).zip((0..=levels.depth()).rev()).map(|(node, level)| {
        (levels.states(level)[node - levels.nodes(level).start].clone(), links.choice(node))
    });
    Ok(Some((Path::from_reversed(hops, gauge)?, weight)))
}

struct Viterbi<'c, S, W: Selective> {
    levels: Unrolled<S>,
    links: Arena,
    /// The weight of the best path to each state of the last level, and of the coming one.
    weights: Vec<W>,
    next: Vec<W>,
    context: &'c W::Context,
    flat: Flat,
    floats: Vec<f64>,
    factors: Vec<f64>,
    sources: Vec<usize>,
}

impl<S: Clone + Eq + core::hash::Hash, W: Selective> Viterbi<'_, S, W> {
    /// Adds a level by looking up each move's target.
    fn discover<M: AnyRule<W, State = S>>(
        &mut self,
        step: Step<'_, M, W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let Self { levels, links, weights, next, context, .. } = self;
        let nodes = levels.nodes(levels.depth());
        levels.expand(
            step,
            |place| !weights[place].is_zero(),
            gauge,
            |source, hop, gauge| {
                let weight = extended(&weights[source], hop.weight.as_ref(), context);
                let link = Link::new(nodes.start + source, hop.choice);
                match next.get_mut(hop.to) {
                    Some(best) if weight.is_better(best, context) => {
                        links.relink(nodes.end + hop.to, link);
                        gauge.plus(best, &weight, context)
                    }
                    Some(_) => Ok(()),
                    None => {
                        let first = gauge.keep(weight.into_owned())?;
                        gauge.push(next, first)?;
                        links.push(link, gauge)
                    }
                }
            },
        )?;
        if levels.coming_is_same() {
            levels.repeat_coming(gauge)
        } else {
            levels.close_level(gauge)
        }
    }

    /// Adds a level if every state moves to every state in order, and tells whether they do.
    fn repeat<M: AnyRule<W, State = S>>(
        &mut self,
        step: Step<'_, M, W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let Self { levels, links, weights, next, context, flat, floats, factors, sources } = self;
        let (states, first_node) = (levels.newest(), levels.nodes(levels.depth()).start);
        gauge.resize(sources, states.len(), 0)?;
        if flat.load(weights, gauge)? {
            if !complete::likeliest(
                step,
                (states, &flat.floats),
                (floats, sources),
                factors,
                gauge,
            )? {
                return Ok(false);
            }
            gauge.reserve(next, states.len())?;
            next.extend(floats.iter().map_while(|&best| flat.weight(best)));
        }
        if next.len() < states.len() {
            next.clear();
            gauge.resize(next, states.len(), W::zero(context))?;
            if !complete::best(step, (states, weights), (next, sources), context, gauge)? {
                next.clear();
                return Ok(false);
            }
            gauge.hold_weights(next.iter())?;
        }
        sources.iter().enumerate().try_for_each(|(choice, source)| {
            links.push(Link::new(first_node + source, choice), gauge)
        })?;
        levels.repeat_level(gauge).map(|()| true)
    }
}
