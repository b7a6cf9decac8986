//! Sweeps, against the sum of all of a tally's stages.

use crate::oracle::graph::Multigraph;
use stagewise::engine::{AnyRule, Steady, Sweep, store::Store};
use stagewise::weight::{Checked, MinPlus, Mod, Weight};
use stagewise::{BigUint, Budget, GaveUp, Rule, Stage, Tally, rule, weighted_rule};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Debug;

fn sum_of_stages<M: AnyRule<W, State = usize>, W: Weight<Context = ()>>(
    start: &Tally<M, W>,
) -> BTreeMap<usize, W> {
    let mut sums = BTreeMap::new();
    for stage in start.clone().iterate().take_while(|stage| !stage.is_empty()) {
        for (&state, weight) in stage.iter() {
            sums.entry(state).or_insert(W::zero(&())).plus(weight, &());
        }
    }
    sums.into_iter().filter(|(_, sum)| !sum.is_zero()).collect()
}

/// Graphs whose moves go up, down, or by a rank that is neither.
fn acyclic_graphs() -> impl Iterator<Item = (Multigraph, fn(&usize) -> usize)> {
    let ranks: [fn(&usize) -> usize; 3] = [|&s| s, |&s| usize::MAX - s, |&s| s * 7_919 % 10_007];
    [1, 4, 9, 60, 3_000].into_iter().flat_map(move |len| {
        ranks.map(|rank| {
            let mut graph = Multigraph::with_states(len);
            for (from, moves) in graph.edges.iter_mut().enumerate() {
                moves.retain(|(to, _)| rank(to) > rank(&from));
            }
            (graph, rank)
        })
    })
}

fn check_every_store<M: AnyRule<W, State = usize> + Steady, W>(
    start: Tally<M, W>,
    rank: fn(&usize) -> usize,
) where
    W: Weight<Context = ()> + PartialEq + Debug,
{
    let (expected, budget) = (sum_of_stages(&start), &Budget::new());
    assert_eq!(BTreeMap::from_iter(start.sweep(budget).unwrap()), expected);
    assert_eq!(BTreeMap::from_iter(start.sweep_by(rank, |_| true, budget).unwrap()), expected);
    for len in [50, 3_000] {
        let dense = start.clone().dense(len, budget).unwrap().sweep(budget).unwrap();
        assert!(expected.iter().all(|(state, weight)| dense.get(state) == *weight));
        assert_eq!((dense.len(), dense.get(&9_999)), (expected.len(), W::zero(&())));
    }
    for index in [rank, |state| state / 2] {
        let dense = start.clone().dense_by(10_007, index, budget).unwrap();
        assert_eq!(BTreeMap::from_iter(dense.sweep(budget).unwrap()), expected);
    }
}

#[test]
fn every_store_gives_the_sum_of_the_stages() {
    for (graph, rank) in acyclic_graphs() {
        let starts = || graph.starts.clone();
        check_every_store(rule(|from| graph.targets(from)).tally::<BigUint>(starts()), rank);
        let moves = |from: usize| graph.edges[from].iter().map(|&(to, w)| (to, Mod::<6>::new(w)));
        check_every_store(weighted_rule(moves).tally(starts()), rank);
    }
}

#[test]
fn a_best_path_is_real_and_has_the_best_weight() {
    type Cost = MinPlus<i64>;
    fn check<M: AnyRule<Cost, State = usize>>(
        sweep: Sweep<M, Cost, impl Store<usize>>,
        graph: &Multigraph,
    ) {
        for goals in 0..7 {
            let is_goal = |state: &usize| state % 7 == goals;
            let found = sweep.best_path(is_goal, &Budget::new()).unwrap();
            assert_eq!(found.is_none(), sweep.total_where(is_goal).is_zero());
            let Some((path, cost)) = found else { continue };
            let hops = path.states().windows(2).zip(path.choices());
            let paid = hops.map(|(hop, &choice)| {
                assert_eq!(graph.edges[hop[0]][choice].0, hop[1]);
                graph.edges[hop[0]][choice].1 as i64 - 5
            });
            assert_eq!((cost, cost), (MinPlus::new(paid.sum()), sweep.total_where(is_goal)));
            assert!(graph.starts.contains(path.start()) && is_goal(path.end()));
        }
    }
    let budget = &Budget::new();
    for (graph, _) in acyclic_graphs() {
        let moves =
            |from: usize| graph.edges[from].iter().map(|&(to, w)| (to, Cost::new(w as i64 - 5)));
        let start = weighted_rule(moves).tally(graph.starts.clone());
        check(start.sweep(budget).unwrap(), &graph);
        check(start.dense(3_000, budget).unwrap().sweep(budget).unwrap(), &graph);
    }
}

#[test]
fn each_state_is_expanded_once_unless_a_late_move_goes_back() {
    const LAST: usize = 200_000;
    let (calls, budget) = (&Cell::new(0), &Budget::new());
    let hops = |offsets: [usize; 2]| {
        let hop = move |at: usize| {
            calls.set(calls.get() + 1);
            // The last hops come long first, so that a later state arrives before an earlier one.
            let offsets = if at + 50 < LAST { offsets } else { [offsets[1] + 1, 1] };
            offsets.map(|offset| at + offset).into_iter().filter(|&to| to <= LAST)
        };
        rule(hop).tally::<Mod<1_000_000_007>>([0])
    };
    for (offsets, most_calls) in [([2, 1], LAST + 1), ([1, 2], 2 * LAST)] {
        let dense = hops(offsets).dense(LAST + 1, budget).unwrap().sweep(budget).unwrap();
        assert_eq!(calls.take(), LAST + 1);
        let ranked = hops(offsets).sweep_by(|&at| at, |&at| at == LAST, budget).unwrap();
        assert_eq!((calls.take(), ranked.len()), (LAST + 1, 1));
        let hashed = hops(offsets).sweep(budget).unwrap();
        assert!((LAST + 1..=most_calls).contains(&calls.take()));
        assert_eq!((hashed.get(&LAST), ranked.total()), (dense.get(&LAST), dense.get(&LAST)));
    }
}

#[test]
fn moves_that_arrive_in_order_are_not_held() {
    let hop =
        weighted_rule(|at: u32| (at + 1..30_000.min(at + 100)).map(|to| (to, MinPlus::new(1_u64))));
    // Three million moves would take 60 MB.
    let sweep = hop.tally([0]).sweep(&Budget::new().with_memory(12 << 20)).unwrap();
    assert_eq!(sweep.get(&29_999), MinPlus::new(29_999_u64.div_ceil(99)));
}

#[test]
fn a_cycle_and_a_move_against_the_rank_are_shown() {
    // 0 to 9 lead into the ring of 10 to 14, which leads on to 15 to 20.
    let lasso =
        rule(|at: usize| (at == 14).then_some(10).into_iter().chain((at < 20).then_some(at + 1)));
    let (start, budget) = (lasso.tally::<Checked<u64>>([0]), &Budget::new());
    let dense = start.clone().dense(21, budget).unwrap();
    for error in [start.sweep(budget).unwrap_err(), dense.sweep(budget).unwrap_err()] {
        assert_eq!((error.cause(), error.states()), (&GaveUp::Cycle, &[10, 11, 12, 13, 14][..]));
    }
    let error = start.sweep_by(|&at| at, |_| true, budget).unwrap_err();
    assert_eq!(error.to_string(), "gave up: a move does not raise the rank (at 14, 10)");
    let stay = rule(|()| [()]).tally::<bool>([()]);
    assert_eq!(stay.sweep(budget).map_err(GaveUp::from).unwrap_err(), GaveUp::Cycle);
}

#[test]
fn a_sweep_honours_the_whole_budget() {
    let line = rule(|at: usize| [at + 1]).tally::<bool>([0]);
    let cancelled = Budget::new();
    cancelled.cancel();
    let limits = [
        Budget::new().with_steps(99),
        Budget::new().with_states(9_999),
        Budget::new().with_memory(50_000),
    ];
    let kept = line.sweep_by(|&at| at, |_| true, &Budget::new().with_states(99).with_steps(999));
    assert_eq!(kept.unwrap_err().cause(), &GaveUp::States { limit: 99 });
    for budget in limits.iter().chain([&cancelled]) {
        let dense = line.clone().dense(100_000, &Budget::new()).unwrap();
        assert!(line.sweep(budget).is_err_and(|error| error.cause().is_out_of_budget()));
        assert!(
            line.sweep_by(|&at| at, |_| true, budget)
                .is_err_and(|error| error.cause().is_out_of_budget())
        );
        assert!(dense.sweep(budget).is_err_and(|error| error.cause().is_out_of_budget()));
    }
}

#[test]
fn a_grid_numbers_each_cell_and_hashes_the_rest() {
    let spread = rule(|(a, b, c): (i8, bool, u64)| [(a - 1, b, c), (a + 1, !b, c), (a, b, c + 3)]);
    let start = spread.tally::<Checked<u64>>([(2, false, 0)]);
    let expected = BTreeMap::from_iter(start.clone().after(7));
    for sides in [[0, 2, 5], [1, 1, 1], [5, 2, 7], [300, 3, 22], [7, 1, 1_000]] {
        let dense = start.clone().dense_grid(sides, &Budget::new()).unwrap();
        assert_eq!(BTreeMap::from_iter(dense.after(7)), expected);
    }
    assert!(matches!(
        start.dense_grid([usize::MAX; 3], &Budget::new()),
        Err(GaveUp::Memory { .. })
    ));
}
