//! Ordinary problems on which a careless search is wrong or takes far too long.

use stagewise::engine::Weighted;
use stagewise::weight::{MaxPlus, MinPlus};
use stagewise::{Budget, GaveUp, Tally, WeightedMoves, weighted_rule, weighted_step_rule};

/// Any moves between numbers, so that one copy of each search serves all the tests.
struct Moves<'a, T>(&'a (dyn Fn(u32) -> Vec<(u32, T)> + Sync));

impl<T: stagewise::weight::Cost> WeightedMoves for Moves<'_, T> {
    type State = u32;
    type Weight = MinPlus<T>;

    fn successors(&self, &at: &u32, mut emit: impl FnMut(u32, MinPlus<T>)) {
        self.0(at).into_iter().for_each(|(to, cost)| emit(to, MinPlus::new(cost)));
    }
}

fn from_zero<T: stagewise::weight::Cost>(
    moves: &(dyn Fn(u32) -> Vec<(u32, T)> + Sync),
) -> Tally<Weighted<Moves<'_, T>>, MinPlus<T>> {
    Moves(moves).tally([0])
}

/// The cost that A* finds, and the states that it expands.
fn astar(
    moves: &(dyn Fn(u32) -> Vec<(u32, u64)> + Sync),
    goal: u32,
    estimate: &dyn Fn(&u32) -> MinPlus<u64>,
) -> Result<(u64, u64), GaveUp> {
    let budget = Budget::new().with_steps(1_000_000);
    let (_, cost) = from_zero(moves).astar(|&at| at == goal, estimate, &budget)?.unwrap();
    Ok((cost.value()?, budget.progress().steps()))
}

fn terrain(at: u32) -> Vec<(u32, u64)> {
    let (x, y) = (at % 200, at / 200);
    let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
    let cells = around.into_iter().filter(|&(x, y)| x < 200 && y < 200).map(|(x, y)| y * 200 + x);
    cells.map(|to| (to, 1 + u64::from(to.wrapping_mul(2_654_435_761) >> 8) % 9)).collect()
}

#[test]
fn an_inconsistent_estimate_expands_each_state_about_once() {
    let (least, _) = astar(&terrain, 39_999, &|_| 0.into()).unwrap();
    let estimate =
        |&at: &u32| if at == 0 { least } else { u64::from(398 - at % 200 - at / 200) }.into();
    let (cost, expanded) = astar(&terrain, 39_999, &estimate).unwrap();
    assert!(cost == least && expanded <= 40_000, "{cost} in {expanded} steps");

    // Each rung has a direct way, and a cheaper one round a state whose estimate is high.
    let ladder = |at: u32| match at {
        80 => vec![(81, 1 << 50)],
        _ if at.is_multiple_of(2) => vec![(at + 2, 2 << (40 - at / 2)), (at + 1, 0)],
        _ => vec![(at + 1, 0)],
    };
    let estimate =
        |&at: &u32| if at % 2 == 1 && at < 81 { 4_u64 << (40 - at / 2) } else { 0 }.into();
    let (cost, expanded) = astar(&ladder, 81, &estimate).unwrap();
    assert!(cost == 1 << 50 && expanded <= 82 * 82, "{cost} in {expanded} steps");
}

#[test]
fn an_estimate_that_is_shown_to_be_wrong_is_an_error() {
    let line = |at: u32| vec![(at + 1, 2_u64)];
    let goal_is_a_dead_end = |&at: &u32| if at == 5 { MinPlus::no_path() } else { 0.into() };
    let too_high = |&at: &u32| MinPlus::new(3 * u64::from(5 - at.min(5)));
    for estimate in [&goal_is_a_dead_end as &dyn Fn(&u32) -> _, &too_high] {
        let (start, budget) = (from_zero(&line), &Budget::new());
        assert_eq!(astar(&line, 5, estimate), Err(GaveUp::WrongBound));
        assert_eq!(start.idastar(|&at| at == 5, estimate, budget), Err(GaveUp::WrongBound));
    }
    let search = from_zero(&line).optimize(|&at| at == 5).with_bound(goal_is_a_dead_end);
    assert_eq!(search.run(&Budget::new()).unwrap_err().states(), [5]);
}

#[test]
fn a_limit_on_the_cost_ends_a_search_of_endless_states() {
    let hops = |at: u32| vec![(at + 1, 2_u64), (at + 2, 5)];
    let (near, budget) = (from_zero(&hops).within(11), &Budget::new().with_steps(1_000));
    let all = near.dijkstra_all(budget).unwrap();
    assert!(
        all.iter()
            .map(|(&at, cost)| (at, cost.value().unwrap()))
            .eq((0..=5).map(|at| (at, 2 * u64::from(at))))
    );
    for (goal, least) in [(5, Some(MinPlus::new(10))), (6, None)] {
        let is_goal = |&at: &u32| at == goal;
        let estimate = |&at: &u32| u64::from(goal.saturating_sub(at));
        let found = [
            near.dijkstra(is_goal, budget),
            near.astar(is_goal, estimate, budget),
            near.idastar(is_goal, estimate, budget),
        ];
        assert_eq!(found.map(|found| found.unwrap().map(|(_, cost)| cost)), [least; 3]);
        assert_eq!(near.cheapest_paths(is_goal, budget).unwrap().map(|(_, cost)| cost), least);
        // One path costs 10, and four cost 11.
        assert_eq!(
            near.k_cheapest_paths(99, is_goal, budget).unwrap().len(),
            if goal == 5 { 5 } else { 0 }
        );
    }
}

#[test]
fn a_cycle_whose_float_costs_cancel_is_no_gain() {
    let roads = [vec![(1, 0.1)], vec![(2, 0.4), (3, 0.0)], vec![(1, -0.4)], vec![]];
    let moves = |at: u32| roads[at as usize].clone();
    let (start, budget) = (from_zero(&moves), &Budget::new());
    let (path, cost) = start.best_path_up_to(u64::MAX, |&at| at == 3, budget).unwrap().unwrap();
    assert_eq!((path.states(), cost.value()), (&[0, 1, 3][..], Ok(0.1)));
    let found = start.optimize(|&at| at == 3).run(budget).unwrap();
    assert_eq!((found.is_optimal(), found.path(), found.weight()), (true, Some(&path), Some(cost)));

    let gaining = |at: u32| moves(at).into_iter().map(|(to, cost)| (to, cost - 1e-12)).collect();
    let error = from_zero(&gaining).best_path_up_to(u64::MAX, |&at| at == 3, budget).unwrap_err();
    assert_eq!((error.cause(), error.states()), (&GaveUp::NegativeCycle, &[1, 2][..]));
}

#[test]
fn the_negative_cycle_in_an_error_is_one_that_leads_to_the_goal() {
    let roads = [
        vec![(1, 0.0), (3, 0.0)],
        vec![(2, -1.0)],
        vec![(1, 0.0)],
        vec![(4, -1.0)],
        vec![(3, 0.0), (5, 0.0)],
        vec![(6, 0.0)],
        vec![],
    ];
    let moves = |at: u32| roads[at as usize].clone();
    let error =
        from_zero(&moves).best_path_up_to(u64::MAX, |&at| at == 6, &Budget::new()).unwrap_err();
    assert_eq!(error.states(), [3, 4]);
}

#[test]
fn float_sums_tie_within_their_rounding_error_and_no_further() {
    let count = |across: f64, down: &(dyn Fn(u32) -> f64 + Sync)| {
        let moves = |at: u32| {
            let right = (at % 11 < 10).then_some((at + 1, across));
            right.into_iter().chain((at < 110).then(|| (at + 11, down(at)))).collect()
        };
        let (paths, _) =
            from_zero(&moves).cheapest_paths(|&at| at == 120, &Budget::new()).unwrap().unwrap();
        paths.count().to_string()
    };
    assert_eq!(count(0.1, &|_| 0.2), "184756");
    assert_eq!(count(0.1, &|at| if at == 0 { 0.2 + 1e-13 } else { 0.2 }), "92378");
    assert_eq!(count(1e14, &|at| if at == 0 { 2.0 } else { 1.0 }), "92378");
}

#[test]
fn a_beam_breaks_ties_towards_what_it_has_gained() {
    let sizes = [1, 2, 10];
    let pack = weighted_step_rule(|(room, _): (u32, bool), item| {
        let choices = sizes.get(item).into_iter().flat_map(|&size| [0, size]);
        choices.filter_map(move |size| {
            Some(((room.checked_sub(size)?, item == 2), MaxPlus::new(size)))
        })
    });
    let search =
        pack.tally([(3, false)]).optimize(|&(_, is_done)| is_done).with_bound(|&(room, _)| room);
    assert_eq!(search.with_width(1).run(&Budget::new()).unwrap().weight(), Some(MaxPlus::new(3)));
}

#[test]
fn the_second_path_of_a_long_line_takes_a_few_states_for_each_of_its_own() {
    /// Counts how often the search copies or hashes a state.
    #[derive(Debug, PartialEq, Eq)]
    struct Counting(u32);
    thread_local!(static TOUCHES: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    impl Clone for Counting {
        fn clone(&self) -> Self {
            TOUCHES.set(TOUCHES.get() + 1);
            Self(self.0)
        }
    }
    impl std::hash::Hash for Counting {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.clone().0.hash(hasher);
        }
    }
    let line = weighted_rule(|Counting(at)| {
        [at + 1, at.saturating_sub(1)].map(|to| (Counting(to), MinPlus::new(1)))
    });
    let found =
        line.tally([Counting(0)]).k_cheapest_paths(2, |at| at.0 == 30_000, &Budget::new()).unwrap();
    assert!(found.len() == 1 && TOUCHES.get() < 40 * 30_000, "{}", TOUCHES.get());
}

#[test]
fn an_exact_estimate_leads_straight_to_a_far_goal() {
    let walk = weighted_rule(|(x, y): (i32, i32)| {
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, MinPlus::new(1_u32)))
    });
    let (budget, distance) =
        (Budget::new(), |&(x, y): &(i32, i32)| x.abs_diff(9_000) + y.abs_diff(6_000));
    walk.tally([(0, 0)]).astar(|&at| at == (9_000, 6_000), distance, &budget).unwrap().unwrap();
    assert_eq!(budget.progress().steps(), 15_000);
}
