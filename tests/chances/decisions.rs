//! Decision processes against every policy in turn, and against published values.

use crate::numbers::words;
use stagewise::engine::{ModelError, Policy};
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

    fn solve(
        &self,
        discount: f64,
        tolerance: f64,
    ) -> Result<Policy<usize, usize>, ModelError<usize>> {
        let process = decision_process(|state, actions| self.list(state, actions));
        process.with_discount(discount).value_iteration(0..END, tolerance, &Budget::new())
    }

    /// What a policy earns in 3,000 moves. It has a bit for each state.
    fn earnings(&self, policy: usize, discount: f64) -> [f64; END + 1] {
        let step = |values: [f64; END + 1], _| {
            std::array::from_fn(|state| {
                self.actions.get(state).map_or(0.0, |actions| {
                    let ([a, b], reward) = actions[policy >> state & 1];
                    reward + discount * (values[a] + values[b]) / 2.0
                })
            })
        };
        (0..3_000).fold([0.0; END + 1], step)
    }

    /// The best of the first player's policies, against the best reply to each.
    fn values(&self, discount: f64) -> [f64; END] {
        let earnings = Vec::from_iter((0..1 << END).map(|policy| self.earnings(policy, discount)));
        let theirs: usize = (0..END).map(|state| usize::from(self.minimizes[state]) << state).sum();
        let worst = |ours: usize, state: usize| {
            (0..1 << END)
                .map(|reply| earnings[ours & !theirs | reply & theirs][state])
                .fold(f64::MAX, f64::min)
        };
        std::array::from_fn(|state| {
            (0..1 << END).map(|ours| worst(ours, state)).fold(f64::MIN, f64::max)
        })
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
fn values_and_policies_are_within_their_bound_or_the_values_are_endless() {
    let kinds: [(f64, &[f64], u64); 5] = [
        (0.9, &[-2.0, 0.0, 1.0, 3.0], 2),
        (1.0, &[-1.0, -3.0], 1),
        (1.0, &[0.0, 0.0, 0.0, 1.0, -1.0], 1),
        (1.0, &[0.0, 0.0, -1.0], 1),
        (1.0, &[-2.1, -1.3, 0.7, 3.7], 2),
    ];
    for (discount, rewards, players) in kinds {
        let (mut solved, mut refused) = (0, 0);
        for (game, tolerance) in
            Game::samples(rewards, players).zip([1e-9, 1e-3, 0.3].into_iter().cycle())
        {
            let expected = game.values(discount);
            let policy = match game.solve(discount, tolerance) {
                Ok(policy) => policy,
                Err(error) => {
                    assert!(*error.cause() == GaveUp::Endless, "{error}");
                    // A loop whose gains and losses just cancel has no sum, although it stays finite.
                    refused += usize::from(expected.iter().all(|value| value.abs() < 50.0));
                    continue;
                }
            };
            let chosen = (0..END).map(|state| policy.action(&state).unwrap() << state).sum();
            let (earned, bound) = (game.earnings(chosen, discount), policy.error_bound());
            assert!(bound <= tolerance);
            for state in 0..END {
                let value = policy.value(&state).unwrap();
                assert!((value - expected[state]).abs() <= bound + 1e-12, "{value}, {expected:?}");
                assert!((value - earned[state]).abs() <= bound + 1e-12, "{value}, {earned:?}");
            }
            solved += 1;
        }
        let may_cancel = rewards.contains(&1.0) && discount == 1.0;
        assert!(
            solved >= 40 && refused <= if may_cancel { 8 } else { 0 },
            "{rewards:?}: {solved}, {refused}"
        );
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
fn bold_play_is_found_although_a_stake_of_nothing_ties_with_it() {
    // The gambler of Sutton and Barto's example 4.3.
    let gambler = decision_process(|coins: u32, actions| {
        for stake in (0..=coins.min(100 - coins)).filter(|_| !coins.is_multiple_of(100)) {
            actions.add(
                stake,
                [(coins + stake, 0.4, f64::from(coins + stake == 100)), (coins - stake, 0.6, 0.0)],
            );
        }
    });
    let best = gambler.value_iteration([25], 1e-9, &Budget::new()).unwrap();
    for (coins, chance) in [(25, 0.16), (50, 0.4), (75, 0.64)] {
        assert!((best.value(&coins).unwrap() - chance).abs() <= best.error_bound());
    }
    assert!(best.iter().all(|(_, stake, _)| stake != Some(&0)));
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
}

#[test]
fn a_process_honours_its_budget() {
    let ring = decision_process(|at: u32, actions| actions.add((), [((at + 1) % 10, 1.0, 1.0)]))
        .with_discount(0.9999);
    let steps = Budget::new().with_steps(500);
    assert_eq!(
        ring.value_iteration([0], 1e-6, &steps).unwrap_err(),
        GaveUp::Steps { limit: 500 }.into()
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
