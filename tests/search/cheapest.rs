use crate::network::{Network, Plain, Walk};
use crate::support::{check, widest::Widest};
use stagewise::engine::AnyRule;
use stagewise::weight::{MaxPlus, MinPlus, Selective};
use stagewise::{Budget, GaveUp, Path, Rule, Tally, rule, weighted_rule};
use std::time::Duration;

/// Holds every search but `cheapest_paths` to the list of all paths.
fn agrees_with_the_list<M: AnyRule<W, State = usize>, W: Plain + Selective + std::fmt::Debug>(
    network: &Network,
    tally: &Tally<M, W>,
    weigh: fn(i32) -> W,
    is_stepped: bool,
) {
    let (solutions, budget, is_goal) =
        (network.solutions(is_stepped), Budget::new(), network.is_goal());
    let follow = |(path, weight): (Path<usize>, W)| {
        let walk = network.follow(&path, is_stepped);
        assert_eq!(weight, weigh(walk.cost));
        assert!(solutions.contains(&walk), "{walk:?}");
        walk
    };
    let cost_of = |found: Result<Option<_>, GaveUp>| found.unwrap().map(|found| follow(found).cost);
    let least = solutions.first().map(|walk| walk.cost);
    assert_eq!(cost_of(tally.dijkstra(is_goal, &budget)), least);

    // Exact, inconsistent, and negative at the goals.
    let rest = network.costs_to_go();
    for lower in [|_, rest| rest, |node, rest| rest * (node as i32 % 2), |_, rest| rest - 3] {
        let lower: fn(usize, i32) -> i32 = lower;
        let heuristic =
            |&node: &usize| rest[node].map_or(W::zero(&()), |rest| weigh(lower(node, rest)));
        assert_eq!(cost_of(tally.astar(is_goal, heuristic, &budget)), least);
        assert_eq!(cost_of(tally.idastar(is_goal, heuristic, &budget)), least);
    }

    for k in [0, 1, 3, usize::MAX] {
        let found = tally.k_cheapest_paths(k, is_goal, &budget).unwrap();
        let mut walks = Vec::from_iter(found.into_iter().map(follow));
        assert!(
            walks.iter().map(|walk| walk.cost).eq(solutions.iter().take(k).map(|walk| walk.cost))
        );
        walks.sort();
        assert!(walks.windows(2).all(|pair| pair[0] != pair[1]));
    }

    let (tree, walks) = (tally.dijkstra_all(&budget).unwrap(), network.walks(is_stepped));
    let least_to =
        |node| walks.iter().filter(|walk| walk.end() == node).map(|walk| walk.cost).min();
    for node in 0..network.moves.len() {
        assert_eq!(tree.get(&node), least_to(node).map_or(W::zero(&()), weigh));
        let walk = tree.path_to(&node).map(|path| network.follow(&path, is_stepped));
        assert_eq!(
            walk.map(|walk| (walk.end(), walk.cost)),
            least_to(node).map(|cost| (node, cost))
        );
    }
    assert_eq!(tree.len(), (0..network.moves.len()).filter_map(least_to).count());
    assert!(tree.iter().all(|(&node, cost)| *cost == tree.get(&node)));
}

#[test]
fn every_search_agrees_with_the_list_of_paths() {
    fn property(network: Network) {
        agrees_with_the_list(&network, &network.steady(MinPlus::new), MinPlus::new, false);
        let float = |cost| MaxPlus::new(f64::from(cost) / -4.0);
        agrees_with_the_list(&network, &network.steady(float), float, false);
        // This one is too wide for the buckets, and goes in the heap.
        let wide = |cost| MinPlus::new(i128::from(cost) << 80);
        agrees_with_the_list(&network, &network.stepped(wide), wide, true);
    }
    check(10, property as fn(_));
}

/// Whether a cycle of free moves passes through some state of a walk, before its goal.
fn can_idle(network: &Network, walk: &Walk) -> bool {
    let free = |&node: &usize| {
        let moves = network.moves[node].iter().filter(move |_| !network.goals[node]);
        moves.filter(|(_, cost)| *cost == Some(0)).map(|&(to, _)| to)
    };
    walk.states.iter().any(|node| pathfinding::prelude::bfs_loop(node, free).is_some())
}

#[test]
fn the_cheapest_paths_are_those_of_the_list_in_order() {
    fn property(network: Network) {
        let (budget, is_goal) = (Budget::new(), network.is_goal());
        let steady = network.steady(MinPlus::new).cheapest_paths(is_goal, &budget);
        let stepped = network.stepped(MinPlus::new).cheapest_paths(is_goal, &budget);
        for (found, is_stepped) in [(steady, false), (stepped, true)] {
            let mut cheapest = network.solutions(is_stepped);
            let least = cheapest.first().map(|walk| walk.cost);
            cheapest.retain(|walk| Some(walk.cost) == least);
            if !is_stepped && cheapest.iter().any(|walk| can_idle(&network, walk)) {
                assert_eq!(found.unwrap_err(), GaveUp::FreeCycle);
                continue;
            }
            let found = found.unwrap();
            assert_eq!(found.as_ref().map(|&(_, cost)| cost), least.map(MinPlus::new));
            let Some((paths, _)) = found else { continue };
            assert_eq!(*paths.count(), cheapest.len().into());
            assert!(paths.iter().map(|path| network.follow(&path, is_stepped)).eq(cheapest));
            if !is_stepped {
                let one = network.steady(MinPlus::new).dijkstra(is_goal, &budget).unwrap().unwrap();
                assert!(paths.rank(&one.0).is_some());
            }
        }
    }
    check(10, property as fn(_));
}

#[test]
fn large_searches_with_costs_of_every_magnitude_agree_with_pathfinding() {
    const STATES: u64 = 30_000;
    let scatter =
        |n: u64| (n + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23).wrapping_mul(77);
    for bits in [1, 5, 13, 52] {
        let moves = |from: u64| {
            (3 * from..3 * from + 3)
                .map(move |n| (scatter(n) % STATES, scatter(!n - 1) >> (64 - bits)))
        };
        let mut least = pathfinding::prelude::dijkstra_all(&0, |&from| moves(from));
        least.insert(0, (0, 0));
        let roads = weighted_rule(|from| moves(from).map(|(to, cost)| (to, MinPlus::new(cost))));
        let (roads, budget) = (roads.tally([0]), Budget::new());
        let tree = roads.dijkstra_all(&budget).unwrap();
        assert!(tree.len() == least.len() && tree.len() > 20_000);
        assert!(tree.iter().all(|(state, &cost)| cost == least[state].1.into()));
        // A queue that is out of order would get the same costs, by expanding states again.
        assert_eq!(budget.progress().steps(), tree.len() as u64);

        // The cost of the goal less that of a state is never too high, and this is inconsistent too.
        let (&goal, &(_, far)) =
            least.iter().max_by_key(|&(&state, &(_, cost))| (cost, state)).unwrap();
        let heuristic = |at: &u64| MinPlus::new((far - least[at].1) / (1 + at % 3));
        let found = roads.astar(|&at| at == goal, heuristic, &budget).unwrap();
        assert_eq!(found.unwrap().1, far.into());
    }
}

#[test]
fn a_selective_weight_of_ones_own_is_searched() {
    let pipes = [vec![(3, 2), (1, 9)], vec![(0, 9), (2, 5), (3, 4)], vec![(3, 7)], vec![]];
    let flow = weighted_rule(|at: usize| pipes[at].iter().map(|&(to, width)| (to, Widest(width))));
    let (path, width) = flow.tally([0]).dijkstra(|&at| at == 3, &Budget::new()).unwrap().unwrap();
    assert_eq!((path.states(), width), (&[0, 1, 2, 3][..], Widest(5)));
}

#[test]
fn endless_free_moves_do_not_starve_the_goal() {
    let plane = rule(|(x, y): (i32, i32)| [(x + 1, y), (x, y + 1)]);
    let budget = Budget::new().with_steps(1_000);
    let found = plane.tally::<MinPlus<u32>>([(0, 0)]).dijkstra(|&at| at == (5, 5), &budget);
    assert_eq!(found.unwrap().unwrap().0.moves(), 10);
    let found = plane.tally::<bool>([(0, 0)]).dijkstra(|&at| at == (5, 5), &budget);
    assert_eq!(found.unwrap().unwrap().0.moves(), 10);
}

/// What each search makes of the way from 0 to `goal`: whether there is one, or why it gave up.
fn outcomes<M: AnyRule<MinPlus<f32>, State = usize>>(
    tally: &Tally<M, MinPlus<f32>>,
    goal: usize,
    budget: impl Fn() -> Budget,
) -> [Result<bool, GaveUp>; 6] {
    let (is_goal, blind) = (|&at: &usize| at == goal, |_: &usize| MinPlus::new(0.0));
    [
        tally.dijkstra(is_goal, &budget()).map(|found| found.is_some()),
        tally.astar(is_goal, blind, &budget()).map(|found| found.is_some()),
        tally.idastar(is_goal, blind, &budget()).map(|found| found.is_some()),
        tally.cheapest_paths(is_goal, &budget()).map(|found| found.is_some()),
        tally.k_cheapest_paths(1, is_goal, &budget()).map(|found| !found.is_empty()),
        tally.dijkstra_all(&budget()).map(|tree| tree.path_to(&goal).is_some()),
    ]
}

type Line = Box<dyn Fn(usize) -> Vec<(usize, MinPlus<f32>)>>;

fn line(moves: Line) -> Tally<impl AnyRule<MinPlus<f32>, State = usize>, MinPlus<f32>> {
    weighted_rule(moves).tally([0])
}

#[test]
fn bad_costs_are_errors_and_differ_from_no_path() {
    for (costs, expected) in [
        ([1.0, 2.0], Ok(true)),
        ([1.0, f32::INFINITY], Ok(false)),
        ([5.0, -1.0], Err(GaveUp::NegativeMove)),
        ([1e30, -1e-30], Err(GaveUp::NegativeMove)),
        ([1.0, f32::NAN], Err(GaveUp::NotANumber)),
        ([1.0, f32::NEG_INFINITY], Err(GaveUp::Overflow)),
        ([f32::MAX, f32::MAX], Err(GaveUp::Overflow)),
    ] {
        let moves =
            move |at: usize| Vec::from_iter(costs.get(at).map(|&c| (at + 1, MinPlus::new(c))));
        assert_eq!(
            outcomes(&line(Box::new(moves)), 2, Budget::new),
            [(); 6].map(|()| expected.clone())
        );
    }
    assert!(GaveUp::NegativeMove.to_string().contains("best_path_up_to"));
}

#[test]
fn an_overflow_on_a_way_that_is_not_the_best_is_harmless() {
    let costs =
        [vec![(1, 200_u8), (2, 210)], vec![(3, 100), (0, 100)], vec![(3, 43)], vec![(2, 9)]];
    let roads = weighted_rule(|at: usize| costs[at].iter().map(|&(to, c)| (to, MinPlus::new(c))));
    let (roads, budget) = (roads.tally([0]), Budget::new());
    assert_eq!(roads.dijkstra_all(&budget).unwrap().get(&3), MinPlus::new(253));
    assert_eq!(roads.dijkstra(|&at| at == 4, &budget), Ok(None));
    assert_eq!(roads.k_cheapest_paths(1, |&at| at == 3, &budget).unwrap().len(), 1);
    assert_eq!(roads.k_cheapest_paths(2, |&at| at == 3, &budget), Err(GaveUp::Overflow));
}

#[test]
fn every_limit_stops_every_search_of_an_endless_space() {
    let endless = line(Box::new(|at| vec![(at + 1, MinPlus::new(1.0))]));
    let causes =
        |budget: fn() -> Budget| outcomes(&endless, usize::MAX, budget).map(Result::unwrap_err);
    for cause in causes(|| Budget::new().with_steps(500)) {
        assert_eq!(cause, GaveUp::Steps { limit: 500 });
    }
    for cause in causes(|| Budget::new().with_states(100)) {
        assert_eq!(cause, GaveUp::States { limit: 100 });
    }
    for cause in causes(|| Budget::new().with_memory(10_000)) {
        assert!(matches!(cause, GaveUp::Memory { limit: 10_000, .. }));
    }
    for cause in causes(|| Budget::new().with_timeout(Duration::from_millis(2))) {
        assert!(matches!(cause, GaveUp::Timeout { .. }));
    }
}

#[test]
fn idastar_holds_only_a_path() {
    let tree =
        line(Box::new(|at| [2 * at + 1, 2 * at + 2].map(|to| (to, MinPlus::new(1.0))).into()));
    let [dijkstra, _, idastar, ..] = outcomes(&tree, 5_000, || Budget::new().with_states(30));
    assert_eq!((dijkstra, idastar), (Err(GaveUp::States { limit: 30 }), Ok(true)));
}
