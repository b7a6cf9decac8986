//! Markov chains against their own equations, plain stepping and closed forms.

use crate::support::numbers::{fraction, words};
use stagewise::engine::{AnyRule, Steady};
use stagewise::weight::{Fraction, Prob, Weight};
use stagewise::{Budget, GaveUp, Stage, Tally, weighted_rule};

/// Each state's equally likely targets.
type Targets = Vec<Vec<usize>>;

fn chain<W: Weight<Context = ()>>(
    targets: &Targets,
    share: fn(usize) -> W,
) -> Tally<impl AnyRule<W, State = usize> + Steady, W> {
    weighted_rule(move |at: usize| {
        targets[at].iter().map(move |&to| (to, share(targets[at].len())))
    })
    .tally([0])
}

fn float(among: usize) -> f64 {
    1.0 / among as f64
}

fn assert_near(ours: f64, expected: f64, tolerance: f64) {
    assert!(
        (ours - expected).abs() <= tolerance * expected.abs().max(1.0),
        "{ours} is not {expected}"
    );
}

/// These have ends, traps, periods and several closed sets.
fn small_chains() -> impl Iterator<Item = Targets> {
    let mut words = words();
    (0..300).map(move |n| {
        let size = 2 + n % 8;
        let row =
            |word: u64| (0..1 + word % 3).map(|i| (word >> (8 * i + 8)) as usize % size).collect();
        words.by_ref().take(size).map(row).collect()
    })
}

#[test]
fn small_chains_agree_with_plain_steps() {
    let (budget, mut endless) = (Budget::new(), 0);
    for targets in small_chains() {
        let is_end = |at: &usize| targets[*at].iter().all(|to| to == at);
        let (mut stage, mut steps, mut reward) = (chain(&targets, float), 0.0, 0.0);
        for _ in 0..1_500 {
            steps += stage.total_where(|at| !is_end(at));
            reward += stage
                .iter()
                .filter(|(at, _)| !is_end(at))
                .map(|(&at, chance)| chance * (at as f64 - 3.0))
                .sum::<f64>();
            stage.advance();
        }
        // Every period divides the number of stages in this mean.
        let mut long_run = vec![0.0; targets.len()];
        for _ in 0..840 {
            stage.iter().for_each(|(&at, chance)| long_run[at] += chance / 840.0);
            stage.advance();
        }

        let exact = chain(&targets, |among| fraction(1, among));
        let (ends, shares) =
            (exact.absorption(&budget).unwrap(), exact.stationary(&budget).unwrap());
        let near = chain(&targets, float).stationary(&budget).unwrap();
        assert_eq!(ends.chance_where(|_| true) + ends.chance_of_no_end(), Fraction::ONE);
        let later = shares.clone().after(1);
        for (at, &share) in long_run.iter().enumerate() {
            assert_near(ends.chance(&at).to_f64(), if is_end(&at) { share } else { 0.0 }, 1e-6);
            assert_near(shares.get(&at).to_f64(), share, 1e-6);
            assert_near(near.get(&at), shares.get(&at).to_f64(), 1e-14);
            assert_eq!(later.get(&at), shares.get(&at));
        }

        let each_step = exact.expected_rewards(|_, _| Fraction::ONE, &budget);
        if ends.chance_of_no_end().is_zero() {
            assert_eq!(each_step.unwrap().at_start(), &ends.expected_steps().unwrap());
            assert_near(ends.expected_steps().unwrap().to_f64(), steps, 1e-5);
            let gains = exact.expected_rewards(|&at, _| (at as i32 - 3).into(), &budget).unwrap();
            assert_near(gains.get(&0).unwrap().to_f64(), reward, 1e-5);
        } else {
            assert!(each_step.is_err_and(
                |error| *error.cause() == GaveUp::Endless && long_run[error.states()[0]] > 1e-9
            ));
            assert!(ends.expected_steps().unwrap_err().to_string().contains("for ever"));
            // The chance of an end is still a finite reward.
            let wins =
                exact.expected_rewards(|_, to| u8::from(is_end(to)).into(), &budget).unwrap();
            assert!(is_end(&0) || wins.at_start() == &ends.chance_where(|_| true));
            endless += 1;
        }
    }
    assert!((50..250).contains(&endless));
}

#[test]
fn iteration_agrees_with_elimination() {
    // A lattice, and a graph without any structure. `Prob` is never solved by iteration.
    let lattice = |at: usize| [1, 30, 899, 870, 1].map(|hop| (at + hop) % 900).to_vec();
    let mut words = words();
    let tangle = (0..500).map(|_| words.by_ref().take(4).map(|word| word as usize % 500).collect());
    for mut targets in [Targets::from_iter((0..900).map(lattice)), tangle.collect()] {
        let share = |among| Prob::new(float(among));
        let (quick, slow) = (Budget::new(), Budget::new());
        let shares = chain(&targets, float).stationary(&quick).unwrap();
        for (at, expected) in chain(&targets, share).stationary(&slow).unwrap() {
            assert_near(shares.get(&at), expected.get().unwrap(), 1e-11);
        }
        assert_ne!(quick.progress().steps(), slow.progress().steps());

        drop(shares);
        (100..103).for_each(|end| targets[end].clear());
        let (ours, expected) = (chain(&targets, float), chain(&targets, share));
        let (ends, expected_ends) =
            (ours.absorption(&quick).unwrap(), expected.absorption(&slow).unwrap());
        assert_near(ends.chance(&101), expected_ends.chance(&101).get().unwrap(), 1e-11);
        let steps = ours.expected_rewards(|_, _| -1.0, &quick).unwrap();
        for (at, expected) in expected.expected_rewards(|_, _| Prob::ONE, &slow).unwrap().iter() {
            assert_near(-steps.get(at).unwrap(), expected.get().unwrap(), 1e-10);
        }
    }
}

#[test]
fn a_long_board_with_far_jumps_is_solved_in_little_memory() {
    // Elimination would make it dense. The first rough iteration raises the largest residual here.
    const LEN: u64 = 10_000;
    let scramble = |n: u64| (n + 1).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44;
    let land = move |to: u64| if scramble(to) % 10 == 0 { scramble(to + LEN) % LEN } else { to };
    let throws = weighted_rule(|at: u64| {
        (1..=6).filter(move |_| at < LEN).map(move |face| (land(at + face), 1.0 / 6.0))
    });
    let (game, budget) = (throws.tally([0]), Budget::new().with_memory(1_500 * LEN));
    let from_visits = game.absorption(&budget).unwrap().expected_steps().unwrap();
    let left = game.expected_rewards(|_, _| 1.0, &budget).unwrap();
    assert_near(*left.at_start(), from_visits, 1e-10);
    for (&at, &expected) in left.iter().filter(|&(&at, _)| at < LEN) {
        let onward: f64 = (1..=6).map(|face| left.get(&land(at + face)).unwrap()).sum();
        assert_near(1.0 + onward / 6.0, expected, 1e-12);
    }
}

#[test]
fn slow_games_and_tiny_chances_keep_their_digits() {
    let budget = Budget::new();
    let fair = weighted_rule(|coins: u32| [(coins - 1, 0.5), (coins + 1, 0.5)]);
    let game =
        fair.tally([5_000]).absorbing(|coins| coins % 20_000 == 0).absorption(&budget).unwrap();
    assert_near(game.chance(&20_000), 0.25, 1e-11);
    assert_near(game.expected_steps().unwrap(), 5_000.0 * 15_000.0, 1e-11);

    let unfair =
        weighted_rule(|coins: u32| [(coins - 1, Prob::new(0.75)), (coins + 1, Prob::new(0.25))]);
    let game = unfair.tally([1]).absorbing(|coins| coins % 5_000 == 0).absorption(&budget).unwrap();
    assert_near(game.chance(&5_000).ln(), 2_f64.ln() - 5_000.0 * 3_f64.ln(), 1e-14);

    // The shares of a queue span far more than the range of `f64`.
    let queue =
        weighted_rule(|len: u32| [(len.saturating_sub(1), 0.25), (3_000.min(len + 1), 0.75)]);
    let shares = queue.tally([0]).stationary(&budget).unwrap();
    assert_near(shares.get(&2_900) * 3_f64.powi(100), 2.0 / 3.0, 1e-12);

    let rare = weighted_rule(|done: bool| [(done, 1.0), (true, 1e-30)]);
    assert_near(
        rare.tally([false]).absorption(&budget).unwrap().expected_steps().unwrap(),
        1e30,
        1e-15,
    );
}

#[test]
fn iteration_gets_each_chance_right_relative_to_its_own_size() {
    // Two queues in a row, from one customer until they are empty or one overflows.
    const SIDE: u32 = 60;
    let moves = |(first, second): (u32, u32)| {
        let served = if first > 0 { (first - 1, second + 1) } else { (first, second) };
        let events =
            [((first + 1, second), 0.1), (served, 0.4), ((first, second.saturating_sub(1)), 0.5)];
        events.into_iter().filter(move |_| (1..SIDE).contains(&first.max(second)))
    };
    let exact = weighted_rule(|at| moves(at).map(|(to, chance)| (to, Prob::new(chance))));
    let (quick, slow) = (Budget::new(), Budget::new());
    let expected = exact.tally([(1, 0)]).absorption(&slow).unwrap();
    let ours = weighted_rule(moves).tally([(1, 0)]).absorption(&quick).unwrap();
    assert_ne!(quick.progress().steps(), slow.progress().steps());
    for (end, chance) in expected.ends() {
        assert_near(ours.chance(end) / chance.get().unwrap(), 1.0, 1e-10);
    }
    assert!(ours.chance_where(|&end| end != (0, 0)) < 1e-30);

    let overflows = |to: &(u32, u32)| f64::from(to.0.max(to.1) == SIDE);
    let ours = weighted_rule(moves).tally([(1, 0)]).expected_rewards(|_, to| overflows(to), &quick);
    let expected = exact.tally([(1, 0)]).expected_rewards(|_, to| Prob::new(overflows(to)), &slow);
    for ((_, ours), (_, expected)) in ours.unwrap().iter().zip(expected.unwrap().iter()) {
        let expected = expected.get().unwrap();
        assert!((ours - expected).abs() <= 1e-10 * expected, "{ours} is not {expected}");
    }
}

#[test]
fn hubs_with_many_leaves_are_eliminated() {
    // A walk on a graph is at each node in proportion to its edges. Each leaf touches two of three
    // hubs, and leaves lie in pairs, so that rows both gain and lose moves.
    const LEAVES: usize = 30_000;
    let mut targets = Targets::from(vec![Vec::new(); 3 + LEAVES]);
    for leaf in 3..3 + LEAVES {
        for other in [leaf % 3, (leaf + 1) % 3].into_iter().chain((leaf % 2 == 0).then(|| leaf - 1))
        {
            targets[leaf].push(other);
            targets[other].push(leaf);
        }
    }
    let shares = chain(&targets, float).stationary(&Budget::new()).unwrap();
    for (at, own) in targets.iter().enumerate() {
        assert_near(shares.get(&at) * (5 * LEAVES) as f64, own.len() as f64, 1e-10);
    }
}

#[test]
fn several_starts_are_weighed() {
    let stay = weighted_rule(|at: u8| [(at, 1.0)]);
    let ends = Tally::new(stay, [(1, 1.0), (2, 3.0)], ()).absorption(&Budget::new()).unwrap();
    assert!(ends.ends().eq([(&1, &0.25), (&2, &0.75)]));
    assert_eq!(ends.expected_steps(), Ok(0.0));
}

#[test]
fn what_is_no_chain_is_refused_with_its_cause() {
    let budget = Budget::new();
    let message = |chances: [f64; 2], start: f64| {
        let moves = weighted_rule(move |at: u8| {
            [(1 - at, if at == 0 { 1.0 } else { chances[0] }), (at, chances[1] * f64::from(at))]
        });
        Tally::new(moves, [(0, start)], ()).absorption(&budget).unwrap_err().to_string()
    };
    assert!(message([0.25, 0.5], 1.0).contains("they add up to 0.75 (at 1)"));
    assert!(message([1.5, -0.5], 1.0).contains("it is -0.5 (at 1)"));
    assert!(message([f64::NAN, 0.5], 1.0).contains("it is NaN (at 1)"));
    assert!(message([0.5, 0.5], -2.0).contains("it is -2.0 (at 0)"));
    assert!(message([0.5, 0.5], 0.0).contains("no state to start"));

    let once = vec![vec![1], vec![]];
    let lost = chain(&once, float).expected_rewards(|_, _| f64::NAN, &budget).unwrap_err();
    assert_eq!(lost, GaveUp::NotANumber.into());
}

#[test]
fn a_chain_honours_its_budget() {
    let mut words = words();
    let targets = Targets::from_iter(
        (0..2_000).map(|_| words.by_ref().take(4).map(|word| word as usize % 2_000).collect()),
    );
    let cause = |budget: Budget| match chain(&targets, |among| Prob::new(float(among)))
        .stationary(&budget)
    {
        Err(error) => GaveUp::from(error),
        other => panic!("{:?}", other.map(|_| ())),
    };
    assert_eq!(cause(Budget::new().with_steps(100)), GaveUp::Steps { limit: 100 });
    assert_eq!(cause(Budget::new().with_states(100)), GaveUp::States { limit: 100 });
    assert!(matches!(cause(Budget::new().with_memory(2 << 20)), GaveUp::Memory { .. }));
}
