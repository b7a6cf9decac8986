//! What underflow and rounding must not do to an answer.

use crate::support::widest::Widest;
use stagewise::weight::{Checked, Counted, MinPlus, Polynomial, Prob, Weight};
use stagewise::{Budget, GaveUp, Stage, tree_rule, weighted_rule, weighted_step_rule};

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-11 * expected.abs(), "{found:e} is not {expected:e}");
}

#[test]
fn weights_that_underflow_never_show_as_plausible_numbers() {
    let decay = weighted_rule(|state: u8| [(state, [0.9, 0.6][usize::from(state)])]).tally([0, 1]);
    let end = decay.clone().after(8_000);
    assert_eq!((end.get(&0), end.get(&1), end.total()), (0.0, 0.0, 0.0));
    assert_eq!(decay.after_within(8_000, &Budget::new()).unwrap_err().cause(), &GaveUp::Underflow);
    assert_eq!(end.trellis(1, |_| true, &Budget::new()).unwrap_err(), GaveUp::Underflow);

    let paired = weighted_rule(|()| [((), (0.9, true))]).tally([()]);
    assert_eq!(paired.after(8_000).total(), (0.0, true));
}

#[test]
fn a_total_that_underflows_is_an_error_of_every_call_with_a_budget() {
    let budget = &Budget::new();
    let line = weighted_rule(|at: usize| (at < 600).then_some((at + 1, 0.25))).tally([0]);
    let dense = line.clone().dense(601, budget).unwrap();
    let causes = [
        line.clone().after_within(600, budget).err().map(GaveUp::from),
        dense.clone().after_within(600, budget).err().map(GaveUp::from),
        line.sweep(budget).err().map(GaveUp::from),
        dense.sweep(budget).err().map(GaveUp::from),
        line.sweep_by(|&at| at, |&at| at == 600, budget).err().map(GaveUp::from),
        line.jump(600, budget).err(),
        line.trellis(600, |_| true, budget).err(),
        line.best_path(600, |_| true, budget).err(),
    ];
    assert_eq!(causes, [const { Some(GaveUp::Underflow) }; 8]);
    assert_eq!(line.jump(500, budget).unwrap().total(), 0.25_f64.powi(500));
}

#[test]
fn a_far_tail_is_harmless() {
    let budget = &Budget::new();
    let toss = weighted_rule(|(heads, tails): (u16, u16)| {
        [((heads + 1, tails), 1e-3), ((heads, tails + 1), 0.999)]
            .into_iter()
            .filter(move |_| heads + tails < 200)
    });
    let (start, likeliest) = (toss.tally([(0, 0)]), 0.999_f64.powi(200));
    let stepped = start.clone().after_within(200, budget).unwrap();
    assert_near(stepped.total(), 1.0);
    assert_near(stepped.get(&(0, 200)), likeliest);
    assert_eq!(stepped.get(&(200, 0)), 0.0);
    assert_near(start.sweep(budget).unwrap().get(&(0, 200)), likeliest);
    assert_near(start.jump(200, budget).unwrap().get(&(0, 200)), likeliest);
}

#[test]
fn a_weight_that_leaves_the_range_and_comes_back_is_right() {
    let budget = &Budget::new();
    let factor = |step: usize| if (200..700).contains(&step) { 100.0 } else { 0.01 };
    let swing = weighted_step_rule(|state: u8, step| {
        [(state, if state == 0 { 1.0 } else { factor(step) })]
    });
    let start = swing.tally([0, 1]);
    let trellis = start.trellis(900, |_| true, budget).unwrap();
    assert_near(trellis.total(), 1e200);
    assert_near(trellis.marginal(200, &1), 1.0);
    assert_near(trellis.marginal(700, &0), 1e-200);
    assert_near(start.best_path(900, |_| true, budget).unwrap().unwrap().1, 1e200);
    assert_near(start.clone().dense(2, budget).unwrap().after(900).total(), 1e200);

    let mut by_hand = start.after(200);
    by_hand.retain(|&state, _| state == 1);
    assert!(by_hand.is_empty());
    (0..700).for_each(|_| by_hand.advance());
    assert_near(by_hand.total(), 1e200);

    let line = weighted_rule(|at: usize| (at < 900).then(|| (at + 1, factor(at))));
    assert_near(line.tally([0]).sweep(budget).unwrap().get(&900), 1e200);
}

/// Asks every question with the float inside another weight. `wrap` makes the weight of a move from
/// its factor, and `read` gives the float back.
fn check_nested<W: Weight<Context = ()>>(wrap: impl Fn(f64) -> W, read: impl Fn(W) -> f64) {
    let budget = &Budget::new();
    let answers = |len: usize, factor: fn(usize) -> f64| {
        let moves = |at: usize| (at < len).then(|| (at + 1, wrap(factor(at))));
        let (line, is_end) = (weighted_rule(moves).tally([0]), |&at: &usize| at == len);
        let (dense, steps) = (line.clone().dense(len + 1, budget).unwrap(), len as u64);
        let trees = tree_rule(|at: usize, ways| match moves(at) {
            Some((to, weight)) => ways.add(weight, [to]),
            None => ways.add(W::one(&()), []),
        });
        let dense_trees = trees.dense_grid([len + 1], budget).unwrap();
        let totals: [Result<W, GaveUp>; 10] = [
            line.clone().after_within(steps, budget).map(|end| end.total()).map_err(Into::into),
            dense.clone().after_within(steps, budget).map(|end| end.total()).map_err(Into::into),
            line.sweep(budget).map(|all| all.get(&len)).map_err(Into::into),
            dense.sweep(budget).map(|all| all.get(&len)).map_err(Into::into),
            line.sweep_by(|&at| at, is_end, budget).map(|end| end.total()).map_err(Into::into),
            line.jump(steps, budget).map(|end| end.total()),
            line.trellis(steps, is_end, budget).map(|all| all.total()),
            line.lattice(is_end, budget).map(|all| all.total()).map_err(Into::into),
            trees.chart(0, budget).map(|all| all.total()).map_err(Into::into),
            dense_trees.chart(0, budget).map(|all| all.total()).map_err(Into::into),
        ];
        (totals.map(|total| total.map(&read)), read(line.after(steps).total()))
    };
    assert_eq!(answers(600, |_| 0.25), ([const { Err(GaveUp::Underflow) }; 10], 0.0));
    let (totals, stepped) = answers(900, |at| if (200..700).contains(&at) { 100.0 } else { 0.01 });
    totals.into_iter().chain([Ok(stepped)]).for_each(|total| assert_near(total.unwrap(), 1e200));
}

#[test]
fn a_float_within_another_weight_is_as_safe_as_one_alone() {
    check_nested(
        |factor| (Checked::new(1_u32), (1.0, factor)),
        |(ways, (one, float))| {
            assert_eq!((ways.get(), one), (Ok(1), 1.0));
            float
        },
    );
    check_nested(
        |factor| Polynomial::monomial(1, (Counted::with_ways(MinPlus::new(2_u64), factor), true)),
        |scores| {
            let (moves, (cheapest, is_reached)) = scores.terms().next().unwrap();
            assert!(*is_reached && *cheapest.best() == MinPlus::new(2 * moves));
            *cheapest.ways().unwrap()
        },
    );
}

#[test]
fn each_coefficient_has_a_range_of_its_own() {
    let budget = &Budget::new();
    // Heads are rare for 200 tosses, and then every score is multiplied by 10^300.
    fn toss<W: Weight<Context = ()>>(step: usize, wrap: fn(f64) -> W) -> [((), Polynomial<W>); 1] {
        let terms = if step < 200 { [(0, 0.999), (1, 1e-3)] } else { [(0, 1e300), (1, 0.0)] };
        [((), terms.map(|(heads, chance)| (heads, wrap(chance))).into_iter().collect())]
    }
    let floats = weighted_step_rule(|(), step| toss(step, f64::from)).tally([()]);
    let exact = weighted_step_rule(|(), step| toss(step, Prob::new)).tally([()]);
    for (steps, is_tail_shown) in [(200, false), (201, true)] {
        let found = floats.clone().after_within(steps, budget).unwrap().total();
        assert_eq!(found.degree() == Some(200), is_tail_shown);
        for (heads, chance) in exact.clone().after(steps).total().terms() {
            let shown = chance.get().ok().filter(|chance| chance.is_normal());
            assert_near(found.coefficient(heads), shown.unwrap_or(0.0));
        }
    }
}

#[test]
fn only_the_cheapest_paths_decide_whether_their_chance_is_lost() {
    let budget = &Budget::new();
    let end = |costs: [u32; 2]| {
        let stay = |at: usize| Counted::with_ways(MinPlus::new(costs[at]), [0.25, 1.0][at]);
        let start = weighted_rule(|at: usize| [(at, stay(at))]).tally([0, 1]);
        let end = start.after_within(600, budget).map_err(GaveUp::from);
        end.map(|end| *end.total().ways().unwrap())
    };
    assert_eq!([end([1, 2]), end([2, 1])], [Err(GaveUp::Underflow), Ok(1.0)]);
}

#[test]
fn a_start_that_is_too_light_to_show_still_counts() {
    let budget = &Budget::new();
    // Lane 1 is down to 10^-400 after 200 moves, and at 10^200 after 500.
    let lanes = weighted_rule(|(lane, at): (usize, u32)| {
        let factor = [1.0, if at < 200 { 0.01 } else { 100.0 }][lane];
        (at < 500).then_some(((lane, at + 1), factor))
    });
    let (start, is_end) = (lanes.tally([(0, 0), (1, 0)]).after(200), |&(_, at): &_| at == 500);
    assert_eq!(start.len(), 1);
    let trellis = start.trellis(300, is_end, budget).unwrap();
    assert_near(trellis.total(), 1e200);
    let best = [
        trellis.best_paths().next(),
        start.best_path(300, is_end, budget).unwrap(),
        start.best_path_up_to(300, is_end, budget).unwrap(),
        start.sweep(budget).unwrap().best_path(is_end, budget).unwrap(),
    ];
    for (path, weight) in best.map(Option::unwrap) {
        assert_eq!(path.end(), &(1, 500));
        assert_near(weight, 1e200);
    }
    assert_eq!(start.lattice(is_end, budget).unwrap_err().cause(), &GaveUp::Underflow);
    assert_eq!(start.lattice(|&(_, at)| at == 210, budget).unwrap().total(), 1.0);
}

#[test]
fn the_best_path_of_chances_is_the_likeliest() {
    let budget = &Budget::new();
    // Two unlikely moves into state 1 outweigh the one into state 2, but neither is as likely.
    let moves = [vec![(1, 0.3), (1, 0.3), (2, 0.4)], vec![(3, 1.0)], vec![(3, 1.0)], vec![]];
    let start =
        weighted_rule(|at: usize| moves[at].iter().map(|&(to, p)| (to, Prob::new(p)))).tally([0]);
    let found = [
        start.best_path(2, |_| true, budget).unwrap(),
        start.best_path_up_to(9, |&at| at == 3, budget).unwrap(),
        start.sweep(budget).unwrap().best_path(|&at| at == 3, budget).unwrap(),
    ];
    for (path, chance) in found.map(Option::unwrap) {
        assert_eq!((path.states(), chance), (&[0, 2, 3][..], Prob::new(0.4)));
    }
}

#[test]
fn counts_of_ties_allow_for_rounding_and_own_up_to_paths_that_catch_up() {
    let blocks = weighted_rule(|(x, y): (u8, u8)| {
        [((x + 1, y), 0.1), ((x, y + 1), 0.2)]
            .map(|(to, cost)| (to, Counted::new(MinPlus::new(cost))))
    });
    assert_eq!(blocks.tally([(0, 0)]).after(20).get(&(10, 10)).ways(), Ok(&184_756_u32.into()));

    let roads = |last: u64| {
        let widths = [vec![5, 9], vec![last]];
        let road = weighted_step_rule(|(), step| {
            widths[step].iter().map(|&w| ((), Counted::new(Widest(w))))
        });
        road.tally([()]).after(2).total().ways().cloned().map_err(GaveUp::from)
    };
    assert_eq!([roads(7), roads(3)], [Ok(1_u32.into()), Err(GaveUp::LostTies)]);
}
