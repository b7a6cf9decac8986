//! A tally and layers in parts, on any number of threads.

use crate::{by_hand, by_state, chance, chances, mix, nearly_full};
use stagewise::{
    BigUint, Budget, GaveUp, Rule, Stage, Tally, WeightedMoves, WeightedStepMoves, rule,
};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn no_digit_of_a_float_depends_on_the_threads() {
    let run = || Vec::from_iter(chances().tally([5]).parallel().after(14));
    let (alone, expected) = (on_threads(1, run), by_hand(vec![(5, 1.0)], 14, chance));
    assert!(alone.len() == expected.len() && alone.len() > 50_000);
    let ours = by_state(alone.clone());
    let is_near = |&(state, weight): &(u64, f64)| {
        (ours[state as usize].unwrap() / weight - 1.0).abs() < 1e-12
    };
    assert!(expected.iter().all(is_near));
    for threads in [2, 3, 7] {
        assert!(on_threads(threads, run) == alone, "{threads} threads");
    }
}

#[test]
fn exact_counts_are_those_of_the_plain_loop_at_every_width() {
    for limbs in [1, 3, 4, 16, 17] {
        let expected = by_hand(nearly_full(limbs), 5, |_| BigUint::ONE);
        let tally = on_threads(3, || Tally::new(mix(), nearly_full(limbs), ()).parallel().after(5));
        assert!(expected.len() > 1 << 15, "it is too small for several parts");
        assert!(expected.iter().step_by(500).all(|(state, count)| tally.get(state) == *count));
        let total = expected.iter().map(|(_, count)| count).sum();
        assert_eq!((tally.total(), tally.len()), (total, expected.len()));
        assert!(by_state(tally) == by_state(expected), "{limbs} limbs");
    }
}

#[test]
fn states_that_are_taken_in_groups_each_move_once() {
    let start = || crate::flips().tally(0..70_000_u64);
    let run = || Vec::from_iter(start().parallel().after(5));
    let (alone, expected) = (on_threads(1, run), start().after(5));
    assert!(alone.iter().all(|(state, weight)| (weight / expected.get(state) - 1.0).abs() < 1e-12));
    assert!(alone.len() == expected.len() && on_threads(5, run) == alone);
}

#[test]
fn states_of_any_kind_and_any_hash_are_merged() {
    fn check<S: Clone + Ord + Hash + Send + Sync>(
        make: fn(u64) -> S,
        number: fn(&S) -> u64,
        starts: u64,
    ) {
        let moves = rule(move |state: S| crate::targets(number(&state)).map(make));
        let start = moves.tally::<BigUint>((0..starts).map(make));
        let parallel = on_threads(3, || start.clone().parallel().after(2));
        assert!(BTreeMap::from_iter(parallel) == BTreeMap::from_iter(start.after(2)));
    }

    #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
    struct Colliding(u64);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            hasher.write_u64(self.0 % 7);
        }
    }

    check(|number| number.to_string(), |text| text.parse().unwrap(), 40_000);
    check(u64::to_le_bytes, |&bytes| u64::from_le_bytes(bytes), 40_000);
    check(Colliding, |state| state.0, 300);
    let many = rule(|()| std::iter::repeat_n((), 100_000)).tally::<BigUint>([()]);
    assert_eq!(many.parallel().after(5).total(), BigUint::from(10_u32).pow(25));
}

#[test]
fn a_rule_of_many_moves_is_merged_in_rounds() {
    let fan = rule(|state: u64| (0..200).map(move |to| (state * 31 + to * to) % 20_011));
    let start = Tally::new(fan, (0..20_011).map(|state| (state, chance(state))), ());
    // The four million moves of the step would take 80 MB.
    let budget = Budget::new().with_memory(50 << 20);
    let run = || Vec::from_iter(start.clone().parallel().after_within(1, &budget).unwrap());
    let (alone, expected) = (on_threads(1, run), start.next());
    assert!(alone.iter().all(|(state, weight)| (weight / expected.get(state) - 1.0).abs() < 1e-12));
    assert!(alone.len() == expected.len() && on_threads(4, run) == alone);
}

#[test]
fn a_step_that_gives_up_or_panics_leaves_the_stage_whole() {
    let start = mix().tally::<BigUint>(0..1_000).parallel();
    let limits = [
        Budget::new().with_steps(3),
        Budget::new().with_states(20_000),
        Budget::new().with_memory(1 << 20),
    ];
    for budget in limits {
        let unfinished = on_threads(3, || start.clone().after_within(50, &budget).unwrap_err());
        let steps = unfinished.steps();
        assert_eq!(budget.progress().fraction(), Some(steps as f64 / 50.0));
        assert!(
            Vec::from_iter(unfinished.into_stage().after(1))
                == Vec::from_iter(start.clone().after(steps + 1))
        );
    }

    let (budget, calls) = (&Budget::new(), &AtomicU32::new(0));
    let fragile = rule(|state: u64| {
        match calls.fetch_add(1, Relaxed) {
            1_000 => budget.cancel(),
            40_000 => panic!("the rule fails once"),
            _ => {}
        }
        [state + 1]
    });
    let mut tally = fragile.tally::<bool>(0..50_000).parallel();
    assert_eq!(on_threads(2, || tally.advance_within(budget)), Err(GaveUp::Cancelled));
    assert!(calls.load(Relaxed) < 39_000);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| tally.advance())).is_err());
    assert!(
        tally
            .after(1)
            .into_iter()
            .map(|(state, _)| state)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .eq(1..50_001)
    );
}

#[test]
fn layers_in_parts_have_the_same_states() {
    let whole = mix().layers([5]).after(3);
    let (mut plain, mut parts) = (whole.clone(), whole.parallel());
    while !plain.is_empty() {
        let alone = on_threads(1, || parts.next());
        on_threads(3, || parts.advance());
        plain.advance();
        assert!(parts.states().eq(alone.states()));
        assert!(BTreeSet::from_iter(parts.states()) == BTreeSet::from_iter(plain.states()));
    }
    assert!(plain.seen().all(|(state, depth)| parts.depth_of(state) == Some(depth)));

    let (flip, budget) =
        (rule(|bits: u32| (0..17).map(move |bit| bits ^ 1 << bit)), &Budget::new());
    let mut frontier = flip.frontier([0]).after(2).parallel();
    assert_eq!(frontier.sizes(budget), flip.frontier([0]).after(2).sizes(budget));
    assert_eq!(frontier.depth_of(&1), None);
    let mut limited = mix().layers([5]).parallel();
    assert_eq!(
        limited.sizes(&Budget::new().with_states(5_000)),
        Err(GaveUp::States { limit: 5_000 })
    );
    assert_eq!(limited.sizes(budget), mix().layers([5]).after(limited_depth(5_000)).sizes(budget));
}

/// The last depth at which the search of `mix` has seen no more than this many states.
fn limited_depth(states: usize) -> u64 {
    mix().layers([5]).iterate().take_while(|layers| layers.seen().count() <= states).count() as u64
        - 1
}
