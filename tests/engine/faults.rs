//! Rules that die out, never end, blow up or panic.

use stagewise::weight::{Checked, MaxPlus, MinPlus};
use stagewise::{BigUint, Budget, GaveUp, Rule, Stage, rule, weighted_rule, weighted_step_rule};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

const FAR: u64 = 10_u64.pow(18);

#[test]
fn a_stage_that_has_died_out_goes_any_distance_at_once() {
    let (budget, count_to_three) = (&Budget::new(), rule(|x: u8| (x < 3).then_some(x + 1)));
    let start = count_to_three.tally::<bool>([0]);
    for tally in [start.clone(), start.clone().after(5)] {
        let far = tally.jump(FAR, budget).unwrap();
        assert_eq!((far.len(), far.steps()), (0, tally.steps() + FAR));
    }
    assert!(start.clone().after(FAR).is_empty());
    assert!(start.clone().after_within(FAR, budget).unwrap().is_empty());
    assert!(start.clone().dense(4, budget).unwrap().after(FAR).is_empty());
    assert_eq!(start.layers().after(FAR).depth(), FAR);
    assert!(start.frontier().after(FAR).is_empty());
    assert!(start.dense_layers(4, budget).unwrap().after(FAR).is_empty());
    assert_eq!(start.paths(FAR, |_| true, budget).unwrap().count(), &BigUint::ZERO);
    assert_eq!(start.best_path(FAR, |_| true, budget), Ok(None));
}

#[test]
fn a_short_jump_in_an_endless_space_equals_its_steps() {
    let walk = rule(|x: i64| [x - 1, x + 1]).tally::<BigUint>([0]);
    for steps in [0, 3, 200] {
        assert_eq!(walk.jump(steps, &Budget::new()).unwrap(), walk.clone().after(steps));
    }
}

#[test]
fn a_jump_over_many_states_equals_its_steps() {
    let mix = rule(|x: u32| [x + 1, 7 * x + 3, x * x + 1].map(|to| to % 2_000));
    let start = mix.tally::<BigUint>([0]);
    assert_eq!(start.jump(300, &Budget::new()).unwrap(), start.after(300));
}

#[test]
fn a_jump_of_floats_that_overflow_or_vanish_equals_its_steps() {
    let moves = [(0, 0, 0.5), (0, 1, 0.5), (1, 1, 2.0_f64)];
    let grow = weighted_rule(|at: u8| {
        moves.into_iter().filter(move |one| one.0 == at).map(|(_, to, weight)| (to, weight))
    });
    let jumped = grow.tally([0]).jump(5_000, &Budget::new()).unwrap();
    assert_eq!((jumped.get(&0), jumped.get(&1)), (0.0, f64::INFINITY));
    assert_eq!(jumped, grow.tally([0]).after(5_000));

    // The powers of the matrix leave the range of a float, and the answer does not.
    let tiny = stagewise::Tally::new(grow, [(1, 0.5_f64.powi(1_000))], ());
    assert_eq!(tiny.jump(1_500, &Budget::new()).unwrap().total(), 2_f64.powi(500));
}

#[test]
fn a_cycle_of_gains_is_named_only_if_it_leads_to_a_goal() {
    // 0 leads to the goal 1 and to the ring 2, 3, 4, which leads to 5.
    let moves = [(0, 1, 7), (0, 2, 1), (2, 3, 1), (3, 4, 1), (4, 2, -3), (4, 5, 1_i64)];
    let from = |at: u8| moves.into_iter().filter(move |one| one.0 == at);
    let costs = weighted_rule(|at| from(at).map(|(_, to, cost)| (to, MinPlus::new(cost))));
    let gains = weighted_rule(|at| from(at).map(|(_, to, cost)| (to, MaxPlus::new(-cost as f64))));
    let budget = &Budget::new().with_steps(1_000);
    let error = costs.tally([0]).best_path_up_to(u64::MAX, |&at| at == 5, budget).unwrap_err();
    assert!(error.to_string().contains("cycle"), "{error}");
    assert_eq!(gains.tally([0]).best_path_up_to(u64::MAX, |&at| at == 5, budget), Err(error));

    let best = |moves, goal| costs.tally([0]).best_path_up_to(moves, |&at| at == goal, budget);
    assert_eq!(best(u64::MAX, 1).unwrap().unwrap().1, MinPlus::new(7));
    assert_eq!(best(10, 5).unwrap().unwrap().1, MinPlus::new(2), "two laps fit in ten moves");
}

#[test]
fn a_cost_that_is_nan_is_named() {
    let budget = &Budget::new();
    let steady = weighted_rule(|at: u8| [1.0, f64::NAN].map(|cost| (at + 1, MinPlus::new(cost))));
    let stepped = weighted_step_rule(|at: u8, _| [(at + 1, MaxPlus::new(f32::NAN))]);
    let messages = [
        steady.tally([0]).after(2).total().get().unwrap_err().to_string(),
        steady.tally([0]).jump(2, budget).unwrap().total().get().unwrap_err().to_string(),
        steady.tally([0]).best_path(2, |_| true, budget).unwrap_err().to_string(),
        steady.tally([0]).best_path_up_to(3, |&at| at == 2, budget).unwrap_err().to_string(),
        stepped.tally([0]).best_path_up_to(3, |&at| at == 2, budget).unwrap_err().to_string(),
    ];
    assert!(messages.iter().all(|message| message.contains("NaN")), "{messages:?}");
}

#[test]
fn a_timeout_stops_slow_moves_within_a_state() {
    type Question<'a> = &'a dyn Fn(&Budget) -> Option<GaveUp>;
    let expanded = &Cell::new(0);
    let slow = rule(|state: usize| {
        expanded.set(expanded.get() + 1);
        std::thread::sleep(Duration::from_millis(10));
        [state + 500]
    });
    let start = slow.tally::<bool>(0..500);
    let dense = start.clone().dense(1_000, &Budget::new()).unwrap();
    let questions: [Question<'_>; 10] = [
        &|budget| start.clone().advance_within(budget).err(),
        &|budget| dense.clone().advance_within(budget).err(),
        &|budget| start.layers().advance_within(budget).err(),
        &|budget| start.frontier().advance_within(budget).err(),
        &|budget| start.dense_layers(1_000, budget).and_then(|mut all| all.sizes(budget)).err(),
        &|budget| start.graph(budget).err(),
        &|budget| start.jump(9, budget).err(),
        &|budget| start.paths(9, |_| true, budget).err(),
        &|budget| start.best_path(9, |_| true, budget).err(),
        &|budget| start.best_path_up_to(9, |_| true, budget).err().map(GaveUp::from),
    ];
    let limit = Duration::from_millis(25);
    for ask in questions {
        assert_eq!(ask(&Budget::new().with_timeout(limit)), Some(GaveUp::Timeout { limit }));
        // A sleep is never short, so the limit has passed after three states, however slow the machine.
        assert!(expanded.take() <= 3);
    }
}

#[test]
fn a_panic_in_a_rule_leaves_the_stage_whole() {
    let is_armed = &Cell::new(false);
    let fragile = rule(|state: usize| {
        assert!(!(state == 150 && is_armed.replace(false)), "the rule fails once");
        [state + 200]
    });
    fn assert_whole<S: Stage>(mut stage: S, is_armed: &Cell<bool>, len: impl Fn(&S) -> usize) {
        is_armed.set(true);
        assert!(catch_unwind(AssertUnwindSafe(|| stage.advance())).is_err());
        assert_eq!(len(&stage), 200);
        stage.advance();
        assert_eq!(len(&stage), 200);
    }
    let (start, budget) = (fragile.tally::<Checked<u64>>(0..200), &Budget::new());
    assert_whole(start.layers(), is_armed, |layers| layers.len());
    assert_whole(start.frontier(), is_armed, |layers| layers.len());
    assert_whole(start.dense_layers(400, budget).unwrap(), is_armed, |layers| layers.len());
    let total = |sum: Checked<u64>| sum.get().unwrap() as usize;
    assert_whole(start.clone().dense(400, budget).unwrap(), is_armed, |dense| total(dense.total()));
    assert_whole(start.clone(), is_armed, |tally| total(tally.total()));

    let mut stages = start.iterate();
    is_armed.set(true);
    assert!(catch_unwind(AssertUnwindSafe(|| stages.nth(3))).is_err());
    let message = catch_unwind(AssertUnwindSafe(|| stages.next().is_some())).unwrap_err();
    assert!(message.downcast_ref::<String>().unwrap().contains("poisoned"));
}

#[test]
fn the_moves_of_one_state_cannot_run_past_the_memory_limit() {
    use stagewise::weight::Weight;
    const BYTES: usize = 25_000;
    const LIMIT: usize = 32 << 20;
    thread_local!(static LIVE: Cell<(usize, usize)> = const { Cell::new((0, 0)) });

    /// Claims the heap of a count of 200,000 bits, and records the most that were ever alive.
    #[derive(PartialEq)]
    struct Heavy(bool);
    impl Heavy {
        fn new(is_way: bool) -> Self {
            let (now, most) = LIVE.get();
            let now = now + usize::from(is_way);
            LIVE.set((now, most.max(now)));
            Self(is_way)
        }
    }
    impl Drop for Heavy {
        fn drop(&mut self) {
            LIVE.set((LIVE.get().0 - usize::from(self.0), LIVE.get().1));
        }
    }
    impl Clone for Heavy {
        fn clone(&self) -> Self {
            Self::new(self.0)
        }
    }
    impl Weight for Heavy {
        type Context = ();
        fn zero((): &()) -> Self {
            Self::new(false)
        }
        fn one((): &()) -> Self {
            Self::new(true)
        }
        fn is_zero(&self) -> bool {
            !self.0
        }
        fn plus(&mut self, other: &Self, (): &()) {
            *self = Self::new(self.0 || other.0);
        }
        fn times(&self, other: &Self, (): &()) -> Self {
            Self::new(self.0 && other.0)
        }
        fn heap_bytes(&self) -> usize {
            usize::from(self.0) * BYTES
        }
    }
    impl stagewise::weight::Selective for Heavy {}

    let fan = weighted_rule(|_: usize| (0..20_000).map(|to| (to, Heavy::new(true)))).tally([0]);
    let budget = &Budget::new().with_memory(LIMIT as u64);
    let questions: [&dyn Fn() -> Option<GaveUp>; 6] = [
        &|| fan.clone().advance_within(budget).err(),
        &|| fan.clone().dense(20_000, budget).unwrap().advance_within(budget).err(),
        &|| fan.graph(budget).err(),
        &|| fan.jump(1, budget).err(),
        &|| fan.best_path(1, |_| true, budget).err(),
        &|| fan.best_path_up_to(1, |_| true, budget).err().map(GaveUp::from),
    ];
    for ask in questions {
        LIVE.set((LIVE.get().0, 0));
        assert!(matches!(ask(), Some(GaveUp::Memory { .. })));
        assert!((LIMIT / 2..LIMIT * 3 / 2).contains(&(LIVE.get().1 * BYTES)), "{:?}", LIVE.get());
    }
}
