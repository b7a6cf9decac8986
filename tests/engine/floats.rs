//! What underflow and rounding must not do to an answer.

use crate::support::widest::Widest;
use stagewise::weight::{Counted, MinPlus, Prob};
use stagewise::{Budget, GaveUp, Stage, weighted_rule, weighted_step_rule};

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
