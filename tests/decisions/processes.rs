//! Decision processes against the whole tree of a horizon, published values and bad input.

use crate::support::numbers::words;
use stagewise::{Budget, GaveUp, decision_process};

const END: usize = 4;

/// Four states with two actions each. An action has two equally likely targets and a reward.
struct Game {
    actions: [[([usize; 2], f64); 2]; END],
    minimizes: [bool; END],
}

impl Game {
    fn samples(rewards: &[f64], players: u64) -> impl Iterator<Item = Self> {
        let mut words = words();
        (0..150).map(move |_| {
            let mut draw = |bound: usize| words.next().unwrap() as usize % bound;
            let actions = [(); END].map(|()| {
                [(); 2].map(|()| ([draw(END + 1), draw(END + 1)], rewards[draw(rewards.len())]))
            });
            Self { actions, minimizes: [(); END].map(|()| draw(players as usize) == 1) }
        })
    }

    fn list(&self, state: usize, actions: &mut stagewise::engine::Actions<usize, usize>) {
        if state < END {
            if self.minimizes[state] {
                actions.minimize();
            }
            for (action, (targets, reward)) in self.actions[state].iter().enumerate() {
                actions.add(action, targets.map(|to| (to, 0.5, *reward)));
            }
        }
    }

    fn best_within(&self, state: usize, moves: u32) -> f64 {
        let Some(actions) = self.actions.get(state).filter(|_| moves > 0) else { return 0.0 };
        let [a, b] = actions.map(|(targets, reward)| {
            reward
                + 0.5 * targets.map(|to| 0.5 * self.best_within(to, moves - 1)).iter().sum::<f64>()
        });
        if self.minimizes[state] { a.min(b) } else { a.max(b) }
    }
}

#[test]
fn a_horizon_agrees_with_the_whole_tree() {
    for game in Game::samples(&[-2.0, 0.0, 1.0, 3.0], 2) {
        let process =
            decision_process(|state, actions| game.list(state, actions)).with_discount(0.5);
        let plan = process.backward_induction([0], 5, &Budget::new()).unwrap();
        assert_eq!((plan.len(), plan[0].iter().len()), (5, 1));
        for (policy, left) in plan.iter().zip((1..=5).rev()) {
            assert!(policy.iter().all(|(&state, _, value)| value == game.best_within(state, left)));
        }
    }

    // The states have no end.
    let bets = decision_process(|coins: u64, actions| {
        actions.add("wait", [(coins, 1.0, 0.0)]);
        actions.add("bet", [(2 * coins, 0.75, coins as f64), (0, 0.25, -(coins as f64))]);
    });
    let plan = bets.backward_induction([1], 4, &Budget::new()).unwrap();
    assert_eq!(
        (plan[0].value(&1), plan[3].action(&8), plan[2].value(&8)),
        (Some(4.0625), Some(&"bet"), None)
    );
    assert!(bets.backward_induction([1], 0, &Budget::new()).unwrap().is_empty());
}

#[test]
fn a_horizon_takes_the_first_of_actions_that_differ_by_rounding() {
    let sums = decision_process(|at: u8, actions| match at {
        0 => {
            actions.add("at once", [(2, 1.0, 0.3)]);
            actions.add("in parts", [(1, 1.0, 0.1)]);
        }
        1 => actions.add("the rest", [(2, 1.0, 0.2)]),
        _ => {}
    });
    let plan = sums.backward_induction([0], 2, &Budget::new()).unwrap();
    assert_eq!(plan[0].action(&0), Some(&"at once"));
    assert!(plan[0].action_values(&0).eq([(&"at once", 0.3), (&"in parts", 0.1 + 0.2)]));
    assert_eq!((plan[0].action_values(&1).len(), plan[1].action_values(&1).len()), (0, 1));
}

/// The first player's chance to win Pig. To hold before any throw is allowed if `may_pass`.
fn pig(goal: u8, may_pass: bool) -> f64 {
    let game = decision_process(|(own, other, turn, is_first): (u8, u8, u8, bool), actions| {
        if own + turn >= goal {
            return;
        }
        if !is_first {
            actions.minimize();
        }
        let outcome = |face| match face {
            1 => ((other, own, 0, !is_first), 1.0 / 6.0, 0.0),
            _ if own + turn + face >= goal => ((goal, 0, 0, true), 1.0 / 6.0, f64::from(is_first)),
            _ => ((own, other, turn + face, is_first), 1.0 / 6.0, 0.0),
        };
        actions.add("throw", (1..=6).map(outcome));
        if turn > 0 || may_pass {
            actions.add("hold", [((other, own + turn, 0, !is_first), 1.0, 0.0)]);
        }
    });
    game.value_iteration([(0, 0, 0, true)], 1e-9, &Budget::new())
        .unwrap()
        .value(&(0, 0, 0, true))
        .unwrap()
}

#[test]
fn the_first_player_wins_pig_as_often_as_neller_and_presser_found() {
    assert_eq!(format!("{:.7}", pig(100, false)), "0.5305927");
    assert!((pig(25, true) - pig(25, false)).abs() < 2e-9);
}

#[test]
fn a_costly_way_out_is_found_behind_a_cheap_loop() {
    let wait = decision_process(|is_out: bool, actions| {
        actions.minimize();
        if !is_out {
            actions.add("wait", [(false, 1.0, 0.001)]);
            actions.add("pay", [(true, 1.0, 50.0)]);
        }
    });
    let best = wait.value_iteration([false], 0.1, &Budget::new()).unwrap();
    assert_eq!((best.action(&false), best.value(&false)), (Some(&"pay"), Some(50.0)));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let message = |chance: f64, reward: f64, discount: f64, tolerance: f64| {
        let process = decision_process(move |(), actions| actions.add((), [((), chance, reward)]));
        process
            .with_discount(discount)
            .value_iteration([()], tolerance, &Budget::new())
            .unwrap_err()
            .to_string()
    };
    assert!(message(0.9, 1.0, 0.5, 1e-6).contains("action 0 add up to 0.9 (at ())"));
    assert!(message(-1.0, 1.0, 0.5, 1e-6).contains("chance -1.0"));
    assert!(message(1.0, f64::NAN, 0.5, 1e-6).contains("reward NaN"));
    assert!(message(1.0, 1.0, 1.5, 1e-6).contains("discount is 1.5"));
    assert!(message(1.0, 1.0, f64::NAN, 1e-6).contains("discount is NaN"));
    assert!(message(1.0, 1.0, 0.5, 0.0).contains("tolerance is 0.0"));
    assert!(message(1.0, 1.0, 0.9, 1e-20).contains("finer than f64"));
    assert!(message(1.0, 1.0, 1.0, 1e-6).contains("for ever"));
    assert!(message(1.0, -1.0, 1.0, 1e-6).contains("for ever"));
    assert!(message(1.0, f64::MAX, 0.9, 1e-6).contains("does not fit"));
    let pension = decision_process(|(), actions| actions.add((), [((), 1.0, 1.0)]));
    let error = pension.with_discount(0.5).average_reward([()], 1e-6, &Budget::new()).unwrap_err();
    assert!(error.to_string().contains("the discount is 0.5, and an average reward has none"));
    assert_eq!(pension.value_iteration([], 1e-6, &Budget::new()).unwrap().iter().len(), 0);
}

#[test]
fn a_process_honours_its_budget() {
    let ring = decision_process(|at: u32, actions| actions.add((), [((at + 1) % 10, 1.0, 1.0)]))
        .with_discount(0.9999);
    let steps = Budget::new().with_steps(20);
    assert_eq!(
        ring.value_iteration([0], 1e-6, &steps).unwrap_err(),
        GaveUp::Steps { limit: 20 }.into()
    );
    let states = Budget::new().with_states(5);
    assert_eq!(
        ring.value_iteration([0], 1e-6, &states).unwrap_err(),
        GaveUp::States { limit: 5 }.into()
    );
    for horizon in [10_000, u64::MAX] {
        let error =
            ring.backward_induction([0], horizon, &Budget::new().with_memory(1 << 20)).unwrap_err();
        assert!(matches!(error.cause(), GaveUp::Memory { .. }));
    }
}
