//! `Trellis` against a list of every path, and against exact arithmetic on long models.

use crate::support::numbers::{fraction, two_to, words};
use crate::support::widest::Widest;
use stagewise::engine::AnyRule;
use stagewise::weight::{
    Checked, Counted, Fraction, MaxPlus, MinPlus, Mod, Polynomial, Prob, Proportional, Ranked,
    Weight,
};
use stagewise::{
    BigUint, Budget, GaveUp, Path, Rule, Stage, Tally, WeightedStepMoves, rule, weighted_rule,
    weighted_step_rule,
};
use std::collections::HashSet;
use std::fmt::Debug;

const STATES: usize = 4;
const STARTS: [usize; 2] = [2, 0];

/// For each step and state, the targets of its moves with small labels. Label 0 is no move.
struct Model(Vec<[Vec<(usize, u64)>; STATES]>);

/// The states and the choices of a path.
type Route = (Vec<usize>, Vec<usize>);

impl Model {
    /// Most steps keep the moves of the one before with new labels, and some change a few.
    fn new(steps: usize, words: &mut impl Iterator<Item = u64>) -> Self {
        let mut draw = |bound: usize| words.next().unwrap() as usize % bound;
        let mut moves = [(); STATES].map(|()| Vec::new());
        for _ in 0..4 + draw(8) {
            moves[draw(STATES)].push((draw(STATES), 1));
        }
        let next_step = |_| {
            let row = &mut moves[draw(STATES)];
            match draw(12) {
                0 => drop(row.pop()),
                1 => row.push((draw(STATES), 1)),
                2 => row.reverse(),
                3 => row.iter_mut().take(1).for_each(|(_, label)| *label ^= 1),
                _ => {}
            }
            let mut step = moves.clone();
            step.iter_mut().flatten().for_each(|(_, label)| *label *= 1 + draw(4) as u64);
            step
        };
        Self((0..steps).map(next_step).collect())
    }

    fn samples(count: usize) -> impl Iterator<Item = Self> {
        let mut words = words();
        (0..count).map(move |n| Self::new(n % 8, &mut words))
    }

    fn tally<W: Weight<Context = ()>>(
        &self,
        weigh: fn(u64) -> W,
    ) -> stagewise::Tally<impl stagewise::engine::AnyRule<W, State = usize>, W> {
        let weigh_move = move |&(to, label): &(usize, u64)| {
            (to, if label == 0 { W::zero(&()) } else { weigh(label) })
        };
        let rule =
            weighted_step_rule(move |at: usize, step| self.0[step][at].iter().map(weigh_move));
        stagewise::Tally::new(rule, STARTS.map(|start| (start, weigh(start as u64 + 1))), ())
    }

    fn every_path<W: Weight<Context = ()>>(&self, weigh: fn(u64) -> W) -> Vec<(Route, W)> {
        let mut paths = Vec::from(STARTS.map(|at| ((vec![at], vec![]), weigh(at as u64 + 1))));
        for step in &self.0 {
            let mut longer = Vec::new();
            for ((states, choices), weight) in &paths {
                let moves = step[states[states.len() - 1]].iter().enumerate();
                for (choice, &(to, label)) in moves.filter(|(_, (_, label))| *label > 0) {
                    let route = ([states, &[to][..]].concat(), [choices, &[choice][..]].concat());
                    longer.push((route, weight.times(&weigh(label), &())));
                }
            }
            paths = longer;
        }
        paths.retain(|((states, _), _)| accepts(&states[self.0.len()]));
        paths
    }
}

fn accepts(state: &usize) -> bool {
    *state != 1
}

fn route(path: &Path<usize>) -> Route {
    (path.states().to_vec(), path.choices().to_vec())
}

fn assert_sums<W: Weight<Context = ()> + PartialEq + Debug>(weigh: fn(u64) -> W) {
    for model in Model::samples(300) {
        let (steps, paths) = (model.0.len(), model.every_path(weigh));
        let sum = |passes: &dyn Fn(&Route) -> bool| {
            let mut sum = W::zero(&());
            paths.iter().filter(|(route, _)| passes(route)).for_each(|(_, w)| sum.plus(w, &()));
            sum
        };
        let trellis = model.tally(weigh).trellis(steps as u64, accepts, &Budget::new()).unwrap();
        assert_eq!(trellis.total(), sum(&|_| true));
        let mut tally = model.tally(weigh);
        for step in 0..=steps {
            for state in 0..=STATES {
                assert_eq!(
                    trellis.weight_through(step, &state),
                    sum(&|path| path.0[step] == state)
                );
                assert_eq!(trellis.forward(step, &state), tally.get(&state));
            }
            let mut all = W::zero(&());
            for used in trellis.transitions(step) {
                let makes_it = |(states, choices): &Route| {
                    states[step..=step + 1] == [*used.source(), *used.target()]
                        && choices[step] == used.choice()
                };
                assert_eq!(used.weight_through(), &sum(&makes_it));
                all.plus(used.weight_through(), &());
            }
            assert_eq!(all, sum(&|_| step < steps));
            if step < steps {
                tally.advance();
            }
        }
        assert!(trellis.weight_through(steps + 1, &0).is_zero());
        assert_eq!(trellis.transitions(usize::MAX).count(), 0);
    }
}

/// The words that paths spell. Their product does not commute.
#[derive(Clone, Debug, PartialEq)]
struct Spelt(Vec<Vec<u64>>);

impl Weight for Spelt {
    type Context = ();

    fn zero((): &()) -> Self {
        Self(vec![])
    }

    fn one((): &()) -> Self {
        Self(vec![vec![]])
    }

    fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    fn plus(&mut self, other: &Self, (): &()) {
        for word in &other.0 {
            self.0.insert(self.0.binary_search(word).unwrap_or_else(|place| place), word.clone());
        }
    }

    fn times(&self, other: &Self, (): &()) -> Self {
        let mut words = Vec::from_iter(
            self.0.iter().flat_map(|a| other.0.iter().map(move |b| [&a[..], b].concat())),
        );
        words.sort();
        Self(words)
    }
}

#[test]
fn sums_agree_with_a_list_of_every_path() {
    assert_sums(|label| Spelt(vec![vec![label]]));
    // Weights that cancel.
    assert_sums(Mod::<5>::new);
    // Powers of two keep the sums exact: near 1, then leaving the range of `f64`, then beyond it.
    assert_sums(|label| Prob::new(label as f64));
    assert_sums(|label| Prob::new(label as f64) * two_to(-400));
    assert_sums(|label| Prob::new(label as f64) * two_to(1_000));
    assert_sums(|label| Prob::new(label as f64) * two_to(-5_000));
}

/// `key` is least for the best weight.
fn assert_order<W: Ranked<Context = ()> + PartialEq + Debug>(
    weigh: fn(u64) -> W,
    key: fn(&W) -> f64,
) {
    for model in Model::samples(200) {
        let trellis =
            model.tally(weigh).trellis(model.0.len() as u64, accepts, &Budget::new()).unwrap();
        let mut ours = Vec::from_iter(trellis.best_paths().map(|(path, w)| (route(&path), w)));
        assert!(ours.is_sorted_by_key(|(_, weight)| key(weight)), "{ours:?}");
        let middle = trellis.best_paths().nth(ours.len() / 2).map(|(path, w)| (route(&path), w));
        assert_eq!(middle.as_ref(), ours.get(ours.len() / 2));

        let mut expected = model.every_path(weigh);
        for paths in [&mut ours, &mut expected] {
            paths.sort_by(|a, b| a.0.cmp(&b.0));
        }
        assert_eq!(ours, expected);
    }
}

#[test]
fn best_paths_are_every_path_in_order() {
    assert_order(
        |label| MinPlus::new(label as i32 - 2),
        |cost| cost.get().unwrap().unwrap().into(),
    );
    assert_order(Widest, |width| -(width.0 as f64));
    assert_order(|label| fraction(label, 7), |chance| -chance.to_f64());
    assert_order(|label| Prob::new(label as f64) * two_to(-400), |chance| -chance.ln());
}

#[test]
fn a_long_trellis_gives_the_best_weights_that_a_list_for_each_state_does() {
    const KEPT: usize = 300;
    let costs: Vec<u64> = words().map(|word| word % 1_000).take(700 * 9).collect();
    let cost = |from: usize, to: usize, step: usize| costs[step * 9 + from * 3 + to];
    let mut lists = [vec![0], vec![], vec![]];
    let best_of = |mut sums: Vec<u64>| {
        sums.sort_unstable();
        sums.truncate(KEPT);
        sums
    };
    for step in 0..700 {
        let into = |to| {
            (0..3)
                .flat_map(|from| lists[from].iter().map(move |sum| sum + cost(from, to, step)))
                .collect()
        };
        lists = [0, 1, 2].map(into).map(best_of);
    }
    let moves = weighted_step_rule(|from, step| {
        [0, 1, 2].map(|to| (to, MinPlus::new(cost(from, to, step))))
    });
    let trellis = moves.tally([0]).trellis(700, |_| true, &Budget::new()).unwrap();
    let mut seen = HashSet::new();
    for ((path, weight), expected) in trellis.best_paths().zip(best_of(lists.concat())) {
        let sum: u64 =
            path.states().windows(2).zip(0..).map(|(hop, step)| cost(hop[0], hop[1], step)).sum();
        assert_eq!((sum, weight), (expected, MinPlus::new(expected)));
        seen.insert(path);
    }
    assert_eq!(seen.len(), KEPT);
}

#[test]
fn paths_that_tie_or_nearly_tie_come_once_and_in_order() {
    let coin =
        weighted_step_rule(|_: bool, step| [false, true].map(|to| (to, 0.1 + step as f64 / 7e3)));
    let trellis = coin.tally([false]).trellis(300, |_| true, &Budget::new()).unwrap();
    let (paths, chances): (HashSet<_>, Vec<f64>) = trellis.best_paths().take(500).unzip();
    assert!(paths.len() == 500 && chances.is_sorted_by(|a, b| a >= b));

    // Each path is too unlikely for `f64`, and they are still told apart.
    let bent = weighted_rule(|_: bool| [(false, 0.4), (true, 0.6)]);
    let trellis = bent.tally([true]).trellis(3_000, |_| true, &Budget::new()).unwrap();
    let tails = |(path, _): (Path<bool>, f64)| path.iter().filter(|&&heads| !heads).count();
    assert!(trellis.best_paths().take(3).map(tails).eq([0, 1, 1]));
}

#[test]
fn a_trellis_that_only_just_fits_has_its_best_paths() {
    let bent = weighted_rule(|()| [0.4, 0.6].map(|chance| ((), Prob::new(chance)))).tally([()]);
    let within = |bytes: u64| bent.trellis(20_000, |_| true, &Budget::new().with_memory(bytes));
    let trellis = (10..).find_map(|power| within(1 << power).ok()).unwrap();
    let tails = |(path, _): (Path<()>, _)| path.choices().iter().filter(|&&it| it == 0).count();
    assert_eq!(Vec::from_iter(trellis.best_paths().take(3).map(tails)), [0, 1, 1]);
}

#[test]
fn paths_whose_cost_overflows_come_last_and_say_so() {
    let tolls = weighted_rule(|()| [1, 200].map(|toll: u8| ((), MinPlus::new(toll))));
    let trellis = tolls.tally([()]).trellis(2, |_| true, &Budget::new()).unwrap();
    let mut paths = trellis.best_paths();
    let costs = Vec::from_iter(paths.by_ref().map(|(_, cost)| cost.to_string()));
    assert_eq!(costs, ["2", "201", "201", "overflow"]);
    assert_eq!(paths.stopped_by(), None);
}

#[test]
fn chances_of_every_size_agree_with_exact_fractions() {
    // The states drift apart by far more than the range of `f64`, and together again.
    let mut words = words();
    for model in (0..12).map(|_| Model::new(30, &mut words)) {
        let exact = model
            .tally(|label| fraction(3, BigUint::ONE << [0, 2, 300, 700, 1_100][label as usize]));
        let near =
            model.tally(|label| Prob::new(3.0) * two_to(-[0, 2, 300, 700, 1_100][label as usize]));
        let exact = exact.trellis(30, accepts, &Budget::new()).unwrap();
        let near = near.trellis(30, accepts, &Budget::new()).unwrap();
        for (step, state) in
            (0..=30).step_by(5).flat_map(|step| (0..STATES).map(move |state| (step, state)))
        {
            let (ours, expected): (Prob, Fraction) =
                (near.weight_through(step, &state), exact.weight_through(step, &state));
            let shift = expected.denominator().bits() as i64 - expected.numerator().bits() as i64;
            let unit = fraction(1, BigUint::ONE << shift.max(0));
            let (ours, expected) =
                (ours.share_of(&two_to(-shift.max(0))), expected.share_of(&unit));
            assert!((ours - expected).abs() <= 1e-13 * expected, "{ours}, {expected}");
            assert!((near.marginal(step, &state) - exact.marginal(step, &state)).abs() < 1e-13);
        }
    }
}

#[test]
fn wide_levels_are_found_in_any_order_and_from_any_step() {
    // The order in which the states arrive turns with each step.
    let ring = stagewise::step_rule(|x: u32, step| {
        [(x + 1) % 3_000, (x * 7 + u32::from(step == 25)) % 3_000]
    });
    let tally = ring.tally::<Checked<u64>>([0]).after(3);
    let trellis = tally.trellis(30, |&x| x < 10, &Budget::new()).unwrap();
    let paths = tally.paths(30, |&x| x < 10, &Budget::new()).unwrap();
    assert_eq!(&BigUint::from(trellis.total().get().unwrap()), paths.count());
    for step in [1, 18, 22, 23, 30] {
        let later = tally.clone().after(step as u64);
        assert!(later.iter().all(|(x, ways)| trellis.forward(step, x) == *ways));
        assert!((trellis.marginals(step).map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-12);
    }
}

#[cfg(feature = "seed")]
#[test]
fn steps_that_break_the_pattern_of_all_to_all_agree_with_exact_fractions() {
    // Three states, and every seventh step or so differs in one way from those around it.
    let moves = |from: usize, step: usize| {
        let mut moves = Vec::from_iter((0..3).map(|to| (to, 1 + (from + 2 * to + step) % 5)));
        match (step % 7 == 6).then_some(step / 7) {
            Some(0) if from == 1 => moves.swap(0, 2),
            Some(1) if from == 2 => moves.truncate(2),
            Some(2) if from == 0 => moves.push((1, 3)),
            Some(3) if from == 1 => moves[1].1 = 0,
            Some(4) => moves[2].1 = 0,
            Some(5) => moves.push((3, 0)),
            _ => {}
        }
        moves
    };
    fn check<M: AnyRule<Prob, State = usize>>(
        ours: Tally<M, Prob>,
        moves: impl Fn(usize, usize) -> Vec<(usize, usize)>,
    ) {
        let exact = weighted_step_rule(|from, step| {
            moves(from, step).into_iter().map(|(to, weight)| (to, Fraction::from(weight)))
        });
        let exact = exact.tally([0]).trellis(46, |&at| at != 1, &Budget::new()).unwrap();
        let ours = ours.trellis(46, |&at| at != 1, &Budget::new()).unwrap();
        let is_near = |ours: Prob, exact: Fraction| {
            (ours.get().unwrap() - exact.to_f64()).abs() <= 1e-13 * exact.to_f64()
        };
        for (step, at) in (0..=46).flat_map(|step| (0..4).map(move |at| (step, at))) {
            assert!(is_near(ours.forward(step, &at), exact.forward(step, &at)), "{step}");
            assert!(is_near(ours.backward(step, &at), exact.backward(step, &at)), "{step}");
        }
        let mut best = ours.best_paths().zip(exact.best_paths()).take(20);
        assert!(best.all(|(ours, exact)| is_near(ours.1, exact.1)));
    }
    let chances = |from, step| {
        moves(from, step).into_iter().map(|(to, weight)| (to, Prob::new(weight as f64)))
    };
    // An iterator that knows its length, one that does not, and a rule behind its trait.
    check(weighted_step_rule(chances).tally([0]), moves);
    check(weighted_step_rule(|from, step| chances(from, step).filter(|_| true)).tally([0]), moves);
    check(WeightedStepMoves::tally(weighted_step_rule(chances), [0]), moves);
}

#[test]
fn samples_follow_the_weights() {
    let mut rng = stagewise::Seed::new("trellis").rng();
    let weigh = |label| Prob::new(label as f64) * two_to(-900);
    let mut tested = 0;
    for model in Model::samples(40).filter(|model| model.0.len() <= 3) {
        let trellis =
            model.tally(weigh).trellis(model.0.len() as u64, accepts, &Budget::new()).unwrap();
        let paths = model.every_path(weigh);
        assert_eq!(trellis.sample(&mut rng).is_none(), paths.is_empty());
        if paths.len() > 1 {
            let mut counts = vec![0; paths.len()];
            for _ in 0..5_000 {
                let drawn = route(&trellis.sample(&mut rng).unwrap());
                counts[paths.iter().position(|(route, _)| *route == drawn).unwrap()] += 1;
            }
            let shares = Vec::from_iter(paths.iter().map(|(_, w)| w.share_of(&trellis.total())));
            assert!(crate::support::fits_shares(&counts, &shares));
            tested += 1;
        }
    }
    assert!(tested >= 10);
}

#[test]
fn a_lost_total_is_an_error_that_names_the_cause() {
    fn total<W: Weight<Context = ()>>(usual: W, odd: W) -> Result<W, GaveUp> {
        let moves =
            weighted_step_rule(|(), step| [((), if step == 300 { &odd } else { &usual }.clone())]);
        Ok(moves.tally([()]).trellis(600, |_| true, &Budget::new())?.total())
    }
    let quarter = Prob::new(0.25);
    assert_eq!(total(quarter, quarter), Ok(two_to(-1_200)));
    assert_eq!(total(quarter, Prob::new(f64::NAN)), Err(GaveUp::NotANumber));
    assert_eq!(total(quarter, Prob::new(-1.5)), Err(GaveUp::NegativeProbability));
    assert_eq!(total(quarter, Prob::ZERO), Ok(Prob::ZERO));
    assert_eq!(total(0.25, 0.25), Err(GaveUp::Underflow));
    assert_eq!(total(4.0, 4.0), Err(GaveUp::Overflow));
    assert_eq!(total(1.0, f64::NAN), Err(GaveUp::NotANumber));
    assert_eq!(total(0.25, 0.0), Ok(0.0));
    assert_eq!(total(MaxPlus::new(1_u8), MaxPlus::new(1)), Err(GaveUp::Overflow));

    let nan = Prob::new(f64::NAN);
    assert_eq!(total((true, quarter), (true, nan)), Err(GaveUp::NotANumber));
    assert_eq!(total((quarter, true), (nan, true)), Err(GaveUp::NotANumber));
    let scores = |chance| Polynomial::monomial(1, chance);
    assert_eq!(total(scores(quarter), scores(nan)), Err(GaveUp::NotANumber));
    let ties = |cost: u8, ways: u8| Counted::with_ways(MinPlus::new(cost), Checked::new(ways));
    assert_eq!(total(ties(0, 1), ties(5, 2)), Ok(ties(5, 2)));
    assert_eq!(total(ties(1, 1), ties(1, 1)), Err(GaveUp::Overflow));
    assert_eq!(total(ties(0, 2), ties(0, 2)), Err(GaveUp::Overflow));

    let signed = weighted_rule(|()| [((), 1.0), ((), -1.0)]).tally([()]);
    assert_eq!(signed.trellis(3, |_| true, &Budget::new()).unwrap().total(), 0.0);
}

#[test]
fn a_trellis_honours_its_budget() {
    let ring = rule(|x: u32| [(x + 1) % 50, (x + 2) % 50]).tally::<BigUint>([0]);
    let cause = |budget: Budget| ring.trellis(u64::MAX, |_| true, &budget).unwrap_err();
    assert_eq!(cause(Budget::new().with_steps(100)), GaveUp::Steps { limit: 100 });
    assert_eq!(cause(Budget::new().with_states(10_000)), GaveUp::States { limit: 10_000 });
    assert!(matches!(cause(Budget::new().with_memory(1 << 20)), GaveUp::Memory { .. }));
    let cancelled = Budget::new();
    cancelled.cancel();
    assert_eq!(cause(cancelled), GaveUp::Cancelled);

    let enough = Budget::new().with_steps(100);
    assert!(ring.trellis(100, |_| true, &enough).is_ok());
    assert_eq!((enough.progress().steps(), enough.progress().fraction()), (100, Some(1.0)));

    let dies_out = rule(|x: u8| x.checked_sub(1)).tally::<Prob>([5]);
    let empty = dies_out.trellis(u64::MAX, |_| true, &Budget::new()).unwrap();
    assert_eq!(
        (empty.total(), empty.marginal(2, &3), empty.best_paths().count()),
        (Prob::ZERO, 0.0, 0)
    );
}
