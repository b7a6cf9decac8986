//! Every question, over every kind of rule, weight and store, against a list of all the walks.

use crate::oracle::graph::Multigraph;
use stagewise::engine::{AnyRule, Steady};
use stagewise::weight::{Checked, MaxPlus, MinPlus, Mod, Selective, Weight};
use stagewise::{
    BigUint, Budget, Path, Rule, Stage, StepMoves, Tally, WeightedMoves, WeightedStepMoves, rule,
    step_rule, weighted_rule, weighted_step_rule,
};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

const MOVES: usize = 5;

trait Testable: Weight<Context = ()> + PartialEq + Debug {}
impl<W: Weight<Context = ()> + PartialEq + Debug> Testable for W {}

fn graphs() -> impl Iterator<Item = Multigraph> {
    [1, 2, 5, 9, 30, 200, 3_000].into_iter().map(Multigraph::with_states)
}

fn is_goal(state: &usize) -> bool {
    state % 97 == 4
}

/// The moves of a graph as each kind of rule sees them.
#[derive(Clone, Copy)]
struct Moves<'a, W> {
    graph: &'a Multigraph,
    weigh: fn(u64) -> W,
}

impl<W: Testable> Moves<'_, W> {
    fn steady(&self, from: usize) -> Vec<(usize, W)> {
        self.graph.edges[from].iter().map(|&(to, w)| (to, (self.weigh)(w))).collect()
    }

    fn stepped(&self, from: usize, step: usize) -> Vec<(usize, W)> {
        let open = self.graph.edges[from].iter().filter(|(to, _)| !(to + step).is_multiple_of(5));
        open.map(|&(to, w)| (to, (self.weigh)((w + step as u64) % 10))).collect()
    }
}

fn targets<W>(moves: Vec<(usize, W)>) -> impl Iterator<Item = usize> {
    moves.into_iter().map(|(to, _)| to)
}

fn ones<W: Testable>(moves: Vec<(usize, W)>) -> Vec<(usize, W)> {
    targets(moves).map(|to| (to, W::one(&()))).collect()
}

#[derive(Clone)]
struct Walk<W> {
    states: Vec<usize>,
    choices: Vec<usize>,
    weight: W,
}

impl<W> Walk<W> {
    fn end(&self) -> &usize {
        self.states.last().unwrap()
    }

    fn is(&self, path: &Path<usize>) -> bool {
        (path.states(), path.choices()) == (&self.states, &self.choices)
    }
}

/// For each length, every walk that makes no move of weight zero, in order.
struct Walks<W>(Vec<Vec<Walk<W>>>);

impl<W: Testable> Walks<W> {
    fn new(starts: &[usize], moves: &dyn Fn(usize, usize) -> Vec<(usize, W)>) -> Self {
        let stay = |&start| Walk { states: vec![start], choices: vec![], weight: W::one(&()) };
        let mut by_length = vec![starts.iter().map(stay).collect::<Vec<_>>()];
        for step in 0..MOVES {
            let mut longer = Vec::new();
            for walk in &by_length[step] {
                let all = moves(*walk.end(), step).into_iter().enumerate();
                longer.extend(all.filter(|(_, (_, w))| !w.is_zero()).map(|(choice, (to, w))| {
                    Walk {
                        states: [&walk.states[..], &[to]].concat(),
                        choices: [&walk.choices[..], &[choice]].concat(),
                        weight: walk.weight.times(&w, &()),
                    }
                }));
            }
            by_length.push(longer);
        }
        Self(by_length)
    }

    fn weights(&self, moves: usize) -> BTreeMap<usize, W> {
        let mut sums = BTreeMap::new();
        for walk in &self.0[moves] {
            sums.entry(*walk.end()).or_insert(W::zero(&())).plus(&walk.weight, &());
        }
        sums.into_iter().filter(|(_, sum)| !sum.is_zero()).collect()
    }

    fn to_goals(&self, moves: usize) -> Vec<&Walk<W>> {
        self.0[moves].iter().filter(|walk| is_goal(walk.end())).collect()
    }
}

fn ask_any_rule<M: AnyRule<W, State = usize>, W: Testable>(start: &Tally<M, W>, walks: &Walks<W>) {
    let budget = &Budget::new();
    for moves in [0, 1, MOVES] {
        let (weights, steps) = (walks.weights(moves), moves as u64);
        assert_eq!(BTreeMap::from_iter(start.clone().after(steps)), weights);
        assert_eq!(
            BTreeMap::from_iter(start.clone().after_within(steps, budget).unwrap()),
            weights
        );
        // Both dense stores are too short for the largest graph, and one index has collisions.
        let dense = start.clone().dense(2_000, budget).unwrap();
        assert_eq!(BTreeMap::from_iter(dense.after(steps)), weights);
        let indexed = start.clone().dense_by(1_000, |state| state / 2, budget).unwrap();
        assert_eq!(BTreeMap::from_iter(indexed.after_within(steps, budget).unwrap()), weights);

        let (paths, expected) =
            (start.paths(steps, is_goal, budget).unwrap(), walks.to_goals(moves));
        assert_eq!(paths.count(), &expected.len().into());
        for (rank, (path, walk)) in paths.iter().zip(expected).enumerate() {
            assert!(walk.is(&path) && paths.rank(&path) == Some(rank.into()));
            assert_eq!(paths.unrank(rank), Some(path));
        }
    }
    let far_goal = |state: &usize| is_goal(state) && start.get(state).is_zero();
    let to_far_goals = |moves: usize| -> Vec<_> {
        walks.0[moves].iter().filter(|walk| far_goal(walk.end())).collect()
    };
    if let Some(nearest) = (0..=MOVES).map(to_far_goals).find(|found| !found.is_empty()) {
        let (all, one) =
            (start.shortest_paths(far_goal, budget), start.shortest_path(far_goal, budget));
        let (all, one) = (all.unwrap(), one.unwrap().unwrap());
        assert_eq!(all.count(), &nearest.len().into());
        assert!(all.iter().zip(&nearest).all(|(path, walk)| walk.is(&path)));
        assert!(nearest.iter().any(|walk| walk.is(&one)));
    }
}

fn ask_steady_rule<M: AnyRule<W, State = usize> + Steady, W: Testable>(
    start: &Tally<M, W>,
    walks: &Walks<W>,
) {
    let budget = &Budget::new();
    assert_eq!(
        BTreeMap::from_iter(start.jump(MOVES as u64, budget).unwrap()),
        walks.weights(MOVES)
    );
    let (mut seen, graph) = (BTreeSet::new(), start.graph(budget).unwrap());
    let (mut layers, mut bits) = (start.layers(), start.dense_layers(2_000, budget).unwrap());
    for of_length in &walks.0 {
        let ends: BTreeSet<usize> = of_length.iter().map(|walk| *walk.end()).collect();
        let new = &ends - &seen;
        assert_eq!(layers.states().copied().collect::<BTreeSet<_>>(), new);
        assert_eq!(bits.states().copied().collect::<BTreeSet<_>>(), new);
        assert!(new.iter().all(|state| graph.index_of(state).is_some()));
        seen.extend(new);
        (layers, bits) = (layers.next(), bits.next());
    }
    let numbered = graph.by_index().tally(0..start.len()).after(MOVES as u64);
    let named = numbered.into_iter().map(|(index, w)| (*graph.state(index).unwrap(), w));
    assert_eq!(BTreeMap::from_iter(named), walks.weights(MOVES));
}

fn ask_for_the_best<M: AnyRule<W, State = usize>, W: Testable + Selective>(
    start: &Tally<M, W>,
    walks: &Walks<W>,
) {
    let budget = &Budget::new();
    let exactly = (start.best_path(MOVES as u64, is_goal, budget), MOVES);
    let up_to = start.best_path_up_to(MOVES as u64, is_goal, budget).map_err(Into::into);
    for (found, fewest) in [exactly, (up_to, 0)] {
        let rivals: Vec<_> = (fewest..=MOVES).flat_map(|moves| walks.to_goals(moves)).collect();
        let mut best = W::zero(&());
        rivals.iter().for_each(|walk| best.plus(&walk.weight, &()));
        let found = found.unwrap();
        assert_eq!(found.as_ref().map(|(_, w)| w), (!rivals.is_empty()).then_some(&best));
        assert!(found.is_none_or(|(path, w)| rivals.iter().any(|k| k.is(&path) && k.weight == w)));
    }
}

/// Asks the questions in the first list of each kind of rule, and those in the second of the steady kinds.
macro_rules! over_every_rule {
    ($weigh:expr, [$($any:ident),*], [$($steady:ident),*]) => {
        for graph in &graphs().collect::<Vec<_>>() {
            let (moves, starts) = (&Moves { graph, weigh: $weigh }, || graph.starts.clone());

            let walks = &Walks::new(&graph.starts, &|from, _| ones(moves.steady(from)));
            let start = &rule(|from| targets(moves.steady(from))).tally(starts());
            $($any(start, walks);)* $($steady(start, walks);)*

            let walks = &Walks::new(&graph.starts, &|from, _| moves.steady(from));
            let start = &weighted_rule(|from| moves.steady(from)).tally(starts());
            $($any(start, walks);)* $($steady(start, walks);)*

            let walks = &Walks::new(&graph.starts, &|from, step| ones(moves.stepped(from, step)));
            let start = &step_rule(|from, step| targets(moves.stepped(from, step))).tally(starts());
            $($any(start, walks);)*

            let walks = &Walks::new(&graph.starts, &|from, step| moves.stepped(from, step));
            let start = &weighted_step_rule(|from, step| moves.stepped(from, step)).tally(starts());
            $($any(start, walks);)*
        }
    };
}

#[test]
fn exact_counts() {
    over_every_rule!(BigUint::from, [ask_any_rule], [ask_steady_rule]);
}

#[test]
fn modular_counts() {
    // Six has divisors of zero, so a weight can vanish in the middle of a walk.
    over_every_rule!(Mod::<6>::new, [ask_any_rule], [ask_steady_rule]);
}

#[test]
fn chances() {
    // Eighths add and multiply without rounding.
    over_every_rule!(|w| w as f64 / 8.0, [ask_any_rule], [ask_steady_rule]);
}

#[test]
fn costs() {
    let cost = |w| MinPlus::new(w as i64 - 2);
    over_every_rule!(cost, [ask_any_rule, ask_for_the_best], [ask_steady_rule]);
}

#[test]
fn gains_and_reachability() {
    over_every_rule!(MaxPlus::new, [ask_for_the_best], []);
    over_every_rule!(|w| w > 2, [ask_for_the_best], []);
}

#[test]
fn named_and_absorbing_rules() {
    type Count = Checked<u64>;
    struct Named<'a>(Moves<'a, Count>);
    impl WeightedMoves for Named<'_> {
        type State = usize;
        type Weight = Count;
        fn successors(&self, &from: &usize, mut emit: impl FnMut(usize, Count)) {
            self.0.steady(from).into_iter().for_each(|(to, weight)| emit(to, weight));
        }
    }
    impl StepMoves for Named<'_> {
        type State = usize;
        fn successors(&self, &from: &usize, step: usize, emit: impl FnMut(usize)) {
            targets(self.0.stepped(from, step)).for_each(emit);
        }
    }
    impl WeightedStepMoves for Named<'_> {
        type State = usize;
        type Weight = Count;
        fn successors(&self, &from: &usize, step: usize, mut emit: impl FnMut(usize, Count)) {
            self.0.stepped(from, step).into_iter().for_each(|(to, weight)| emit(to, weight));
        }
    }
    for graph in &graphs().collect::<Vec<_>>() {
        let (moves, starts) = (Moves { graph, weigh: Count::new }, || graph.starts.clone());
        let walks = |moves: &dyn Fn(usize, usize) -> _| Walks::new(&graph.starts, moves);
        let ends = |&state: &usize| state % 4 == 0;
        let stays = |at, _| if ends(&at) { vec![(at, Count::new(1))] } else { moves.steady(at) };
        let absorbing = WeightedMoves::tally(Named(moves), starts()).absorbing(ends);
        ask_any_rule(&absorbing, &walks(&stays));
        ask_steady_rule(&absorbing, &walks(&stays));
        let stepped = StepMoves::tally(Named(moves), starts()).after(MOVES as u64);
        let expected = walks(&|from, step| ones(moves.stepped(from, step))).weights(MOVES);
        assert_eq!(BTreeMap::from_iter(stepped), expected);
        let both = WeightedStepMoves::tally(Named(moves), starts()).after(MOVES as u64);
        let expected = walks(&|from, step| moves.stepped(from, step)).weights(MOVES);
        assert_eq!(BTreeMap::from_iter(both), expected);
    }
}
