//! Small random processes and games against every pair of policies, each solved exactly.

use crate::support::numbers::{fraction, words};
use stagewise::engine::{Actions, Policy};
use stagewise::num_bigint::BigInt;
use stagewise::weight::Fraction;
use stagewise::{Budget, GaveUp, decision_process};

/// The oracle's discount for a process without one is 1 − 2^-`NEARLY_ONE`.
const NEARLY_ONE: u32 = 100;

/// An action has four equally likely outcomes, each a target and a reward. The state after the last
/// is the end.
#[derive(Debug)]
struct Game {
    actions: Vec<Vec<[(usize, i32); 4]>>,
    minimizes: Vec<bool>,
}

fn games(rewards: &[i32], players: usize) -> impl Iterator<Item = Game> {
    let mut words = words();
    (0..150).map(move |number| {
        let mut draw = |bound: usize| words.next().unwrap() as usize % bound;
        let len = 2 + number % 4;
        let mut actions = vec![Vec::new(); len];
        for own in &mut actions {
            for _ in 0..1 + draw(3) {
                // Some games have no end, and many actions are sure.
                let mut outcome = || (draw(len + number % 3 % 2), rewards[draw(rewards.len())]);
                let (a, b) = (outcome(), outcome());
                own.push([[a; 4], [a; 4], [a, a, b, b], [a, a, a, (b.0, a.1)]][draw(4)]);
            }
        }
        Game { actions, minimizes: (0..len).map(|_| draw(players) == 1).collect() }
    })
}

impl Game {
    fn list(&self, state: usize, actions: &mut Actions<usize, usize>) {
        if self.minimizes.get(state) == Some(&true) {
            actions.minimize();
        }
        for (action, outcomes) in self.actions.get(state).into_iter().flatten().enumerate() {
            actions.add(action, outcomes.map(|(to, reward)| (to, 0.25, reward.into())));
        }
    }

    fn policies(&self) -> Vec<Vec<usize>> {
        self.actions.iter().fold(vec![vec![]], |policies, own| {
            let longer = |policy: &Vec<usize>| {
                Vec::from_iter((0..own.len()).map(|action| [&policy[..], &[action]].concat()))
            };
            policies.iter().flat_map(longer).collect()
        })
    }

    /// What a policy earns with the discount 1 − 2^-`halvings`, by Bareiss's elimination. It is in
    /// units of 2^-`NEARLY_ONE`.
    fn earnings(&self, policy: &[usize], halvings: u32) -> Vec<BigInt> {
        let (len, whole) = (policy.len(), BigInt::from(1) << halvings);
        let mut rows = vec![vec![BigInt::ZERO; len + 1]; len];
        for (state, row) in rows.iter_mut().enumerate() {
            for (to, reward) in self.actions[state][policy[state]] {
                row[state] += &whole;
                row[len] += &whole * reward;
                if to < len {
                    row[to] -= &whole - 1;
                }
            }
        }
        let mut last = BigInt::from(1);
        for step in 0..len {
            let pivot = rows[step].clone();
            for (_, row) in rows.iter_mut().enumerate().filter(|&(place, _)| place != step) {
                let factor = row[step].clone();
                for (entry, above) in row.iter_mut().zip(&pivot) {
                    *entry = (&*entry * &pivot[step] - &factor * above) / &last;
                }
            }
            last = pivot[step].clone();
        }
        rows.iter().map(|row| (&row[len] << NEARLY_ONE) / &last).collect()
    }

    /// The value of each state, and what each player is sure of by keeping to `chosen`.
    fn values(&self, chosen: &[usize], halvings: u32) -> Vec<[Fraction; 3]> {
        let policies = self.policies();
        let earnings = Vec::from_iter(policies.iter().map(|it| self.earnings(it, halvings)));
        let replies = |policy: &[usize], minimizer: bool, state: usize| {
            let keeps_to = |other: &[usize]| {
                (0..policy.len())
                    .all(|at| self.minimizes[at] != minimizer || other[at] == policy[at])
            };
            let all = policies.iter().zip(&earnings).filter(|(other, _)| keeps_to(other));
            Vec::from_iter(all.map(|(_, earnings)| &earnings[state]))
        };
        let least =
            |policy: &[usize], state| replies(policy, false, state).into_iter().min().unwrap();
        let of_state = |state| {
            let value = policies.iter().map(|policy| least(policy, state)).max().unwrap();
            let most = replies(chosen, true, state).into_iter().max().unwrap();
            [value, least(chosen, state), most]
                .map(|units| fraction(units.clone(), BigInt::from(1) << NEARLY_ONE))
        };
        (0..self.actions.len()).map(of_state).collect()
    }

    fn chosen(&self, policy: &Policy<usize, usize>) -> Vec<usize> {
        (0..self.actions.len()).map(|state| *policy.action(&state).unwrap()).collect()
    }
}

fn kinds() -> impl Iterator<Item = (Game, f64)> {
    let rewards: [&[i32]; 5] =
        [&[-1, -3], &[0, 0, -1], &[0, 0, 0, 1], &[0, 0, 0, 1, -1], &[-2, 0, 1, 3]];
    let games = rewards.into_iter().flat_map(|rewards| games(rewards, 1).chain(games(rewards, 2)));
    games.zip([1e-9, 1e-3, 1e-14, 0.3, 1e-9].into_iter().cycle())
}

fn is_near(ours: f64, exact: &Fraction, bound: f64) -> bool {
    let unit = 2_f64.powi(NEARLY_ONE as i32);
    (fraction((ours * unit) as i128, unit as i128) - exact).to_f64().abs() <= bound + 1e-22
}

#[test]
fn totals_and_policies_are_within_their_bound_and_only_an_infinite_start_is_refused() {
    let (mut finite, mut infinite) = (0, 0);
    for (game, tolerance) in kinds() {
        // An extra start may go to each state or stop, as suits whoever loses by an infinite total.
        let len = game.actions.len();
        let process = decision_process(|state: usize, actions| match state.checked_sub(len + 1) {
            None => game.list(state, actions),
            Some(watch) => {
                if watch % 2 == 1 {
                    actions.minimize();
                }
                actions.add(0, [(len, 1.0, 0.0)]);
                actions.add(1, [(watch / 2, 1.0, 0.0)]);
            }
        });
        let totals = game.values(&vec![0; len], NEARLY_ONE);
        let total = |state: usize| totals[state][0].to_f64();
        let alone = process.value_iteration([0], tolerance, &Budget::new());
        if total(0).abs() > 1e15 {
            let error = alone.unwrap_err();
            assert_eq!((error.cause(), error.states()), (&GaveUp::Endless, &[0][..]), "{game:?}");
            assert_eq!(error.to_string().contains("-inf"), total(0) < 0.0);
        } else {
            alone.unwrap_or_else(|error| panic!("{error}: {game:?}"));
        }

        let watches = (0..len).map(|state| len + 1 + 2 * state + usize::from(total(state) > 0.0));
        let policy = process.value_iteration(watches, tolerance, &Budget::new());
        let policy = policy.unwrap_or_else(|error| panic!("{error}: {game:?}"));
        assert!(policy.error_bound() <= tolerance);
        for (state, exact) in game.values(&game.chosen(&policy), NEARLY_ONE).iter().enumerate() {
            let value = policy.value(&state).unwrap();
            let agrees = |exact: &Fraction| match value.is_finite() {
                true => is_near(value, exact, policy.error_bound()),
                false => exact.to_f64() * value.signum() > 1e15,
            };
            assert!(
                exact.iter().all(agrees),
                "{state} of {game:?}: {value}, {:?}",
                exact.clone().map(|it| it.to_f64())
            );
            let action = *policy.action(&state).unwrap();
            let (_, of_action) = policy.action_values(&state).nth(action).unwrap();
            assert!(of_action == value || (of_action - value).abs() <= 1e-9, "{state} of {game:?}");
            *if value.is_finite() { &mut finite } else { &mut infinite } += 1;
        }
    }
    assert!(finite > 1_000 && infinite > 1_000, "{finite}, {infinite}");
}

#[test]
fn discounted_values_are_within_their_bound_and_the_first_best_action_is_chosen() {
    for (game, tolerance) in kinds().step_by(3) {
        let process = decision_process(|state, actions| game.list(state, actions));
        let starts = 0..game.actions.len();
        let policy =
            process.with_discount(0.875).value_iteration(starts, tolerance, &Budget::new());
        let policy = policy.unwrap_or_else(|error| panic!("{error}: {game:?}"));
        let exact = game.values(&game.chosen(&policy), 3);
        for (state, own) in exact.iter().enumerate() {
            let value = policy.value(&state).unwrap();
            assert!(own.iter().all(|own| is_near(value, own, policy.error_bound())), "{game:?}");
            let after = |to: usize| exact.get(to).map_or(0.0, |it| it[0].to_f64());
            let worth = game.actions[state].iter().map(|outcomes| {
                outcomes.iter().map(|&(to, gain)| (f64::from(gain) + 0.875 * after(to)) / 4.0).sum()
            });
            let worth: Vec<f64> = worth.collect();
            let ours = policy.action_values(&state);
            assert!(
                ours.len() == worth.len() && ours.zip(&worth).all(|(a, b)| (a.1 - b).abs() < 1e-9)
            );
            let first = worth.iter().position(|worth| (worth - value).abs() < 1e-9);
            assert_eq!(policy.action(&state), first.as_ref(), "{state} of {game:?}");
        }
    }
}

#[test]
fn averages_and_their_policies_are_within_their_bound() {
    let rate = fraction(1, BigInt::from(1) << NEARLY_ONE);
    for (game, tolerance) in kinds() {
        let process = decision_process(|state, actions| game.list(state, actions));
        let policy = process.average_reward(0..game.actions.len(), tolerance, &Budget::new());
        let policy = policy.unwrap_or_else(|error| panic!("{error}: {game:?}"));
        assert!(policy.error_bound() <= tolerance);
        for (state, exact) in game.values(&game.chosen(&policy), NEARLY_ONE).iter().enumerate() {
            let value = policy.value(&state).unwrap();
            let agrees = |total: &Fraction| is_near(value, &(total * &rate), policy.error_bound());
            assert!(exact.iter().all(agrees), "{state} of {game:?}: {value}");
            let sign = if game.minimizes[state] { -1.0 } else { 1.0 };
            for (action, worth) in policy.action_values(&state) {
                let lead = sign * (worth - value);
                let is_chosen = Some(action) == policy.action(&state);
                assert!(lead <= 1e-9 && (!is_chosen || lead >= -1e-9), "{state} of {game:?}");
            }
        }
    }
}
