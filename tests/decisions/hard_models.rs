//! Processes on which value iteration alone stalls, or cannot prove its answer.

use crate::support::numbers::words;
use stagewise::engine::{Actions, Policy};
use stagewise::weight::Prob;
use stagewise::{Budget, GaveUp, decision_process, weighted_rule};
use std::fmt::Debug;
use std::hash::Hash;

const TOLERANCE: f64 = 1e-9;

#[track_caller]
fn solved<S: Clone + Eq + Hash + Debug, A>(
    start: S,
    expected: f64,
    list: impl Fn(S, &mut Actions<S, A>),
) -> Policy<S, A> {
    let process = decision_process(list);
    let policy = process.value_iteration([start.clone()], TOLERANCE, &Budget::new()).unwrap();
    let (value, bound) = (policy.value(&start).unwrap(), policy.error_bound());
    assert!(bound <= TOLERANCE, "{bound}");
    // The chances that are typed here are rounded too.
    assert!((value - expected).abs() <= bound + 1e-14, "{value} is not {expected} to {bound}");
    policy
}

#[test]
fn a_corridor_is_passed_however_slowly() {
    for (len, chances) in [(5, [0.9, 0.1]), (50, [0.1, 0.9]), (20_000, [0.1, 0.9])] {
        solved(0, 1.0, |at: u32, actions| {
            for on in chances.into_iter().filter(|_| at < len) {
                let back = (at.saturating_sub(1), 1.0 - on, 0.0);
                actions.add(on, [(at + 1, on, f64::from(at + 1 == len)), back]);
            }
        });
    }
}

type Cell = (usize, usize);

/// A step goes to one side, ahead or to the other side, as in Gymnasium's `FrozenLake`.
fn slips(lake: &[Vec<u8>], (row, column): Cell, heading: usize) -> [Cell; 3] {
    let last = lake.len() - 1;
    let around = [
        (row, column.saturating_sub(1)),
        (last.min(row + 1), column),
        (row, last.min(column + 1)),
        (row.saturating_sub(1), column),
    ];
    [3, 0, 1].map(|turn| around[(heading + turn) % 4])
}

fn skate(lake: &[Vec<u8>], at: Cell, actions: &mut Actions<Cell, usize>) {
    for heading in (0..4).filter(|_| lake[at.0][at.1] == b'.') {
        let wins = |to: Cell| f64::from(lake[to.0][to.1] == b'G');
        actions.add(heading, slips(lake, at, heading).map(|to| (to, 1.0 / 3.0, wins(to))));
    }
}

#[test]
fn a_slippery_lake_is_crossed_for_sure() {
    let lake = "...H..../.HH...../.......H/......../....H.../..H...../.....H../...HH..G";
    let lake = Vec::from_iter(lake.split('/').map(|row| row.as_bytes().to_vec()));
    solved((0, 0), 1.0, |at, actions| skate(&lake, at, actions));
}

#[test]
fn a_thousand_random_lakes_are_solved() {
    let mut words = words();
    for number in 0..1_000 {
        let (side, holes) = (4 + number % 29, [2, 5, 10, 20][number % 4]);
        let mut cell = |_| if words.next().unwrap() % 100 < holes { b'H' } else { b'.' };
        let mut lake = Vec::from_iter((0..side).map(|_| Vec::from_iter((0..side).map(&mut cell))));
        (lake[0][0], lake[side - 1][side - 1]) = (b'.', b'G');
        let process = decision_process(|at, actions| skate(&lake, at, actions));
        let policy = process.value_iteration([(0, 0)], TOLERANCE, &Budget::new());
        let policy = policy.unwrap_or_else(|error| panic!("lake {number}: {error}"));
        // No action beats a value, so the true ones are no higher. The policy's own chain earns them.
        for (at, _, value) in policy.iter() {
            assert!(policy.action_values(at).all(|(_, other)| other <= value + 2.0 * TOLERANCE));
        }
        if number % 10 == 0 {
            let earned = earned(&lake, &policy, [1.0 / 3.0; 3]);
            assert!((earned - policy.value(&(0, 0)).unwrap()).abs() <= TOLERANCE, "lake {number}");
        }
    }
}

#[test]
fn a_large_lake_that_is_all_but_safe_has_the_values_that_more_digits_give() {
    let mut words = words();
    let mut cell = |_| if words.next().unwrap().is_multiple_of(10) { b'H' } else { b'.' };
    let mut lake = Vec::from_iter((0..36).map(|_| Vec::from_iter((0..36).map(&mut cell))));
    (lake[0][0], lake[35][35]) = (b'.', b'G');
    for sign in [1.0, -1.0] {
        let process = decision_process(|at: (usize, usize), actions| {
            if sign < 0.0 {
                actions.minimize();
            }
            for heading in (0..4).filter(|_| lake[at.0][at.1] == b'.') {
                let slips = slips(&lake, at, heading).into_iter().zip([0.1, 0.8, 0.1]);
                actions
                    .add(heading, slips.map(|(to, it)| (to, it, sign * f64::from(to == (35, 35)))));
            }
        });
        let solve =
            |tolerance| process.value_iteration([(0, 0)], tolerance, &Budget::new()).unwrap();
        let (rough, fine) = (solve(1e-6), solve(2e-16));
        // Only bounds from both sides leave so wide an error.
        assert!((1e-7..1e-6).contains(&rough.error_bound()), "{}", rough.error_bound());
        for ((_, _, ours), (_, _, exact)) in rough.iter().zip(fine.iter()) {
            assert!((ours - exact).abs() <= rough.error_bound(), "{ours} is not {exact}");
        }
        let earned = earned(&lake, &rough, [0.1, 0.8, 0.1]);
        assert!((sign * earned - fine.value(&(0, 0)).unwrap()).abs() <= 1e-6);
    }
}

fn earned(lake: &[Vec<u8>], policy: &Policy<Cell, usize>, chances: [f64; 3]) -> f64 {
    let chain = weighted_rule(|at: Cell| {
        let slips = policy.action(&at).map(|&heading| slips(lake, at, heading));
        slips.into_iter().flatten().zip(chances.map(Prob::new))
    });
    let ends = chain.tally([(0, 0)]).absorption(&Budget::new()).unwrap();
    ends.chance(&(lake.len() - 1, lake.len() - 1)).get().unwrap()
}

#[test]
fn a_player_who_can_pass_still_wins() {
    for (sign, is_first) in [(1.0, true), (-1.0, false)] {
        let policy = solved("mine", sign, |state, actions| {
            if (state == "mine") != is_first {
                actions.minimize();
            }
            match state {
                "mine" => {
                    actions.add("pass", [("theirs", 1.0, 0.0)]);
                    actions.add("win", [("over", 1.0, sign)]);
                }
                "theirs" => actions.add("pass", [("mine", 1.0, 0.0)]),
                _ => {}
            }
        });
        assert_eq!(policy.action(&"mine"), Some(&"win"));
    }
}

#[test]
fn a_trap_is_avoided_however_unlikely() {
    // The ford sinks a traveller only after so many slips in a row.
    for slips in [1, 2_000] {
        let policy = solved(0, -5.0, |at: i32, actions| match at {
            0 => {
                actions.add("ford", [(1, 1.0, 0.0)]);
                actions.add("road", [(-1, 1.0, -5.0)]);
            }
            _ if at > slips => actions.add("sink", [(at, 1.0, -1.0)]),
            1.. => actions.add("wade", [(at + 1, 0.01, 0.0), (-1, 0.99, 0.0)]),
            _ => {}
        });
        assert!(policy.action_values(&0).eq([(&"ford", f64::NEG_INFINITY), (&"road", -5.0)]));
        assert_eq!(policy.value(&1), Some(f64::NEG_INFINITY));
    }
}

#[test]
fn a_long_wait_costs_nothing() {
    for states in [1, 2, 400] {
        solved(0, 0.25, |at: i32, actions| {
            if at >= 0 {
                let stay = ((at + 1) % states, 1.0 - 1e-7, 0.0);
                actions.add((), [stay, (-1, 0.25e-7, 1.0), (-1, 0.75e-7, 0.0)]);
            }
        });
    }
}

#[test]
fn haddad_and_monmeges_chain_gets_its_value() {
    // A walk from the middle must toss n heads in a row, and takes about 2ⁿ moves.
    for n in [10, 100, 400] {
        for may_choose in [false, true] {
            solved(0, 0.7, |at: i32, actions| match at {
                0 => {
                    if may_choose {
                        actions.add((), [(1, 0.6, 0.0), (-1, 0.4, 0.0)]);
                    }
                    actions.add((), [(1, 0.7, 0.0), (-1, 0.3, 0.0)]);
                }
                _ if at.abs() == n => {}
                _ => actions
                    .add((), [(at + at.signum(), 0.5, f64::from(at + 1 == n)), (0, 0.5, 0.0)]),
            });
        }
    }
}

#[test]
fn a_huge_penalty_spoils_no_other_value() {
    let solve = |after_penalty: u8| {
        let process = decision_process(move |state: u8, actions| {
            if state == 0 {
                actions.add("work", [(0, 1.0, 1.0)]);
            }
            actions.add("crash", [(after_penalty, 1.0, -1e8)]);
        });
        process.with_discount(0.95).value_iteration([0], TOLERANCE, &Budget::new()).unwrap()
    };
    let (back, stuck) = (solve(0), solve(1));
    assert!(back.error_bound() <= TOLERANCE);
    for policy in [&back, &stuck] {
        assert!((policy.value(&0).unwrap() - 20.0).abs() <= TOLERANCE);
    }
    // No `f64` is within the tolerance of this one, and the bound says so.
    assert_eq!(stuck.value(&1), Some(-1e8 / (1.0 - 0.95)));
    assert!((TOLERANCE..2e-7).contains(&stuck.error_bound()));
}

#[test]
fn a_fair_gamblers_ruin_takes_steps_in_proportion_to_its_states() {
    for goal in [100, 1_000, 10_000] {
        let ruin = decision_process(|coins: u32, actions| {
            if !coins.is_multiple_of(goal) {
                actions.add(
                    (),
                    [(coins + 1, 0.5, f64::from(coins + 1 == goal)), (coins - 1, 0.5, 0.0)],
                );
            }
        });
        let budget = Budget::new().with_steps(2_000 + 10 * u64::from(goal));
        let policy = ruin.value_iteration([goal / 4], TOLERANCE, &budget).unwrap();
        let exact = |coins| f64::from(coins % goal) / f64::from(goal);
        assert!(policy.iter().all(|(&coins, _, value)| (value - exact(coins)).abs() <= TOLERANCE));
    }
}

#[test]
fn a_corridor_that_needs_more_digits_is_not_swept_in_vain() {
    let ruin = decision_process(|coins: u32, actions| {
        if !coins.is_multiple_of(2_000) {
            actions.add((), [(coins + 1, 0.5, f64::from(coins == 1_999)), (coins - 1, 0.5, 0.0)]);
        }
    });
    let policy = ruin.value_iteration([500], 1e-14, &Budget::new().with_steps(15_000)).unwrap();
    assert!((policy.value(&500).unwrap() - 0.25).abs() <= 1e-14);
}

#[test]
fn the_gambler_stakes_the_least_of_equal_sums_but_never_nothing() {
    // Sutton and Barto's example 4.3.
    for least in [0, 1] {
        let policy = solved(50, 0.4, |coins: u32, actions| {
            for stake in (least..=coins.min(100 - coins)).filter(|_| !coins.is_multiple_of(100)) {
                let win = (coins + stake, 0.4, f64::from(coins + stake == 100));
                actions.add(stake, [win, (coins - stake, 0.6, 0.0)]);
            }
        });
        for (coins, stake, value) in policy.iter().filter(|(_, stake, _)| stake.is_some()) {
            let mut best =
                policy.action_values(coins).filter(|&(&it, worth)| it > 0 && worth > value - 1e-12);
            assert_eq!(stake, best.next().map(|(stake, _)| stake), "{coins}");
        }
        assert_eq!(
            [25, 51, 64].map(|coins| policy.action(&coins)),
            [Some(&25), Some(&1), Some(&11)]
        );
        assert!((policy.value(&25).unwrap() - 0.16).abs() <= TOLERANCE);
    }
}

#[test]
fn rewards_that_are_differences_of_a_height_add_up_to_one_difference() {
    // Every loop cancels, but in floats only nearly.
    let height = |at: i32| 0.1 * f64::from(at * at % 7);
    let goal = 30;
    solved(0, height(goal) + 5.0, |at: i32, actions| {
        for hop in [-2, -1, 1, 3].into_iter().filter(|_| at != goal) {
            let to = [at + hop, at - 1].map(|to| to.clamp(0, goal));
            let reward = |to| height(to) - height(at) + if to == goal { 5.0 } else { 0.0 };
            actions.add(hop, to.map(|to| (to, 0.5, reward(to))));
        }
    });
}

#[test]
fn a_tiny_gain_for_ever_is_no_rounding_error() {
    for other_reward in [0.0, -1e-30] {
        let process = decision_process(|at: u8, actions| {
            if at < 2 {
                actions.add("stop", [(2, 1.0, 1.0)]);
                actions.add("go on", [(1 - at, 1.0, [1e-20, other_reward][usize::from(at)])]);
            }
        });
        let error = process.value_iteration([0], TOLERANCE, &Budget::new()).unwrap_err();
        assert_eq!((error.cause(), error.states()), (&GaveUp::Endless, &[0][..]));
    }
}

#[test]
fn a_long_maze_has_its_expected_cost_to_the_last_digits() {
    // Its values are too large for `f64` to prove, and its parts too large to eliminate at once.
    const SIDE: i32 = 40;
    let maze = decision_process(|(x, y): (i32, i32), actions| {
        actions.minimize();
        let to = |(dx, dy): (i32, i32)| ((x + dx).clamp(0, SIDE), (y + dy).clamp(0, SIDE));
        for (dx, dy) in [(-1, 0), (0, -1), (1, 0), (0, 1)].into_iter().filter(|_| x < SIDE) {
            let ways =
                [((dx, dy), 0.375), ((-dx, -dy), 0.125), ((dy, dx), 0.25), ((-dy, -dx), 0.25)];
            actions.add((dx, dy), ways.map(|(way, chance)| (to(way), chance, 1.0)));
        }
    });
    let policy = maze.value_iteration([(0, 0)], 1e-13, &Budget::new()).unwrap();
    // To go right is best, and from column x the next one is 4 − 4 / 3^(x + 1) moves away.
    for (&(x, _), _, value) in policy.iter() {
        let exact: f64 = (x..SIDE).map(|x| 4.0 - 4.0 / 3_f64.powi(x + 1)).sum();
        assert!((value - exact).abs() <= 3e-13, "{value} is not {exact}");
    }
}

#[test]
fn a_stock_is_kept_at_the_least_average_cost() {
    // Veinott and Wagner (1965): Poisson demand of mean 21, 64 an order, 1 to hold and 9 to owe.
    let chance =
        |demand: i32| (1..=demand).fold((-21.0_f64).exp(), |it, k| it * 21.0 / f64::from(k));
    let chances = Vec::from_iter((0..70).map(chance));
    let shop = decision_process(|stock: i32, actions| {
        actions.minimize();
        for level in stock.max(0)..=90 {
            let cost =
                |left: i32| f64::from(left.max(-9 * left) + if level > stock { 64 } else { 0 });
            let left = (0..).map(|demand| level - demand).zip(&chances);
            actions.add(level, left.map(|(left, &chance)| (left, chance, cost(left))));
        }
    });
    let policy = shop.average_reward([0], TOLERANCE, &Budget::new()).unwrap();
    assert_eq!(format!("{:.3}", policy.value(&0).unwrap()), "50.406");
    assert_eq!([15, 16].map(|stock| policy.action(&stock)), [Some(&65), Some(&16)]);
}
