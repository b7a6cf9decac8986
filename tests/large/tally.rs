//! A large `Tally` has the weights and the order of the plain loop.

use crate::grid_paths::{END, GridPaths, START};
use crate::{by_hand, chance, chances, mix, nearly_full};
use stagewise::weight::Mod;
use stagewise::{BigUint, Budget, GaveUp, Rule, Stage, StepMoves, Tally, WeightedMoves};

#[test]
fn batches_keep_the_order_and_every_digit_of_a_float() {
    let expected = by_hand(vec![(5, 1.0)], 16, chance);
    assert!(expected.len() > 50_000);
    assert_eq!(Vec::from_iter(chances().tally([5]).after(16)), expected);
    // Modulo 3, a third of the states drop out at each step.
    let expected =
        by_hand((0..50_000).map(|state| (state, Mod::<3>::new(1))).collect(), 3, |_| Mod::new(1));
    assert_eq!(Vec::from_iter(mix().tally(0..50_000).after(3)), expected);
}

#[test]
fn packed_counts_widen_and_unpack_exactly() {
    for limbs in [1, 2, 4, 5, 16, 17] {
        let mut starts = nearly_full(limbs);
        starts.push((901, BigUint::ZERO));
        let expected = by_hand(starts.clone(), 5, |_| BigUint::ONE);
        let start = Tally::new(mix(), starts, ());
        assert_eq!(Vec::from_iter(start.clone().after(5)), expected, "{limbs} limbs");
        assert_eq!(Vec::from_iter(start.after_within(5, &Budget::new()).unwrap()), expected);
    }
}

#[test]
fn a_packed_run_that_gives_up_keeps_its_last_whole_stage() {
    let start = mix().tally::<BigUint>(0..1_000);
    let limits = [
        Budget::new().with_steps(3),
        Budget::new().with_states(20_000),
        Budget::new().with_memory(1 << 20),
    ];
    for budget in limits {
        let unfinished = start.clone().after_within(50, &budget).unwrap_err();
        let steps = unfinished.steps();
        assert!((1..6).contains(&steps) && !matches!(unfinished.cause(), GaveUp::Cancelled));
        let expected = by_hand(Vec::from_iter(start.clone()), steps, |_| BigUint::ONE);
        assert_eq!(unfinished.stage().steps(), steps);
        assert_eq!(Vec::from_iter(unfinished.into_stage()), expected);
    }
}

#[test]
fn paths_across_a_grid_are_the_published_ones() {
    let rule = GridPaths::new(10);
    let paths = (&rule).tally::<BigUint>([START]).after(rule.steps()).get(&END);
    assert_eq!(paths.to_string(), "1568758030464750013214100");
}
