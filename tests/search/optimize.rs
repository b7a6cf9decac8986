use crate::network::Network;
use crate::support::check;
use quickcheck::{Arbitrary, Gen};
use stagewise::engine::{ModelError, Optimized, Status, Weighted};
use stagewise::weight::{MaxPlus, MinPlus, Tropical};
use stagewise::{Budget, GaveUp, Path, Tally, WeightedMoves, weighted_rule};
use std::fmt::Debug;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

/// Jobs with deadlines, in an order whose changeovers cost or gain.
#[derive(Clone, Debug)]
struct Jobs {
    /// From each job to each: the cost and the time.
    changeovers: Vec<Vec<(i32, u32)>>,
    deadlines: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Shop {
    left: u32,
    last: usize,
    time: u32,
}

impl Arbitrary for Jobs {
    fn arbitrary(g: &mut Gen) -> Self {
        let (len, slack) = (*g.choose(&[3, 7, 8, 8]).unwrap(), *g.choose(&[1, 4, 20]).unwrap());
        Self::random(len, slack, g)
    }
}

impl Jobs {
    fn random(len: u32, slack: u32, g: &mut Gen) -> Self {
        let mut below = |n: u32| *g.choose(&Vec::from_iter(0..n)).unwrap();
        let mut row = || Vec::from_iter((0..len).map(|_| (below(30) as i32 - 8, 1 + below(5))));
        let changeovers = (0..len).map(|_| row()).collect();
        Self { changeovers, deadlines: (0..len).map(|_| len + below(slack * len)).collect() }
    }

    fn large() -> Self {
        Self::random(12, 20, &mut Gen::from_size_and_seed(10, 7))
    }

    fn start(&self) -> Shop {
        Shop { left: (1 << self.deadlines.len()) - 2, last: 0, time: 0 }
    }

    fn moves(&self, shop: Shop) -> impl Iterator<Item = (Shop, i32)> {
        let jobs = (0..self.deadlines.len()).filter(move |job| shop.left >> job & 1 == 1);
        jobs.filter_map(move |last| {
            let (cost, time) = self.changeovers[shop.last][last];
            let next = Shop { left: shop.left ^ 1 << last, last, time: shop.time + time };
            (next.time <= self.deadlines[last]).then_some((next, cost))
        })
    }

    fn least_by_trying_all(&self, shop: Shop) -> Option<i32> {
        let costs =
            self.moves(shop).filter_map(|(to, cost)| Some(cost + self.least_by_trying_all(to)?));
        costs.chain((shop.left == 0).then_some(0)).min()
    }

    /// It is true, but some states get a weaker one than the states that they dominate.
    fn bound(&self, shop: &Shop) -> i32 {
        let jobs = (0..self.deadlines.len()).filter(|job| shop.left >> job & 1 == 1);
        let way_in = |job: usize| self.changeovers.iter().map(|row| row[job].0).min().unwrap();
        jobs.map(way_in).sum::<i32>() - (shop.time % 3) as i32
    }

    fn cost_of(&self, path: &Path<Shop>) -> i32 {
        assert!(*path.start() == self.start() && path.end().left == 0);
        let hops = path.states().windows(2).zip(path.choices());
        hops.map(|(hop, &choice)| {
            let (to, cost) = self.moves(hop[0]).nth(choice).unwrap();
            assert!(to == hop[1]);
            cost
        })
        .sum()
    }
}

struct Rules<'a, W>(&'a Jobs, fn(i32) -> W);

impl<W: Tropical> WeightedMoves for Rules<'_, W> {
    type State = Shop;
    type Weight = W;

    fn successors(&self, &shop: &Shop, mut emit: impl FnMut(Shop, W)) {
        self.0.moves(shop).for_each(|(to, cost)| emit(to, self.1(cost)));
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Options {
    bound: bool,
    dominance: bool,
    width: Option<usize>,
    known: Option<i32>,
}

const GUIDED: Options = Options { bound: true, dominance: true, width: None, known: None };

/// The result, and the cost of each solution that was reported on the way.
fn optimize<W: Tropical + Debug>(
    jobs: &Jobs,
    weigh: fn(i32) -> W,
    options: Options,
    budget: &Budget,
) -> (Optimized<Shop, W>, Vec<i32>) {
    // The test is a strict one, so equal states must merge without it.
    type Key = fn(&Shop) -> (u32, usize);
    let (key, is_earlier): (Key, fn(&Shop, &Shop) -> bool) =
        (|s| (s.left, s.last), |a, b| a.time < b.time);
    let bound = |shop: &Shop| weigh(jobs.bound(shop));
    let tally: Tally<Weighted<Rules<'_, W>>, W> = Rules(jobs, weigh).tally([jobs.start()]);
    let mut plain = tally.optimize(|shop| shop.left == 0);
    if let Some(width) = options.width {
        plain = plain.with_width(width);
    }
    if let Some(known) = options.known {
        plain = plain.with_incumbent(weigh(known));
    }
    let mut costs = Vec::new();
    let report = |found: &Optimized<Shop, W>| {
        costs.push(jobs.cost_of(found.path().unwrap()));
        assert_eq!(found.weight(), costs.last().copied().map(weigh));
    };
    let found = match (options.bound, options.dominance) {
        (false, false) => plain.run_with(report, budget),
        (true, false) => plain.with_bound(bound).run_with(report, budget),
        (false, true) => plain.with_dominance(key, is_earlier).run_with(report, budget),
        (true, true) => {
            plain.with_bound(bound).with_dominance(key, is_earlier).run_with(report, budget)
        }
    };
    let found = found.unwrap();
    assert!(costs.is_sorted_by(|earlier, later| earlier > later));
    assert_eq!(found.path().map(|path| jobs.cost_of(path)), costs.last().copied());
    assert_eq!(found.weight(), costs.last().copied().or(options.known).map(weigh));
    (found, costs)
}

fn number(weight: Option<MinPlus<i32>>) -> Option<i32> {
    weight.and_then(|weight| weight.get().unwrap())
}

/// Whatever a search claims must be true, however early it was stopped.
fn assert_honest(found: &Optimized<Shop, MinPlus<i32>>, least: Option<i32>) {
    let (cost, bound) = (number(found.weight()), number(found.bound()));
    match found.status() {
        Status::Optimal => assert_eq!((cost, bound, found.gap()), (least, least, Some(0.0))),
        Status::Infeasible => assert_eq!((cost, bound, least), (None, None, None)),
        Status::Feasible => {
            assert!(least.is_some() && cost >= least && bound <= least && bound < cost)
        }
        Status::Unknown => assert!(cost.is_none() && (least.is_none() || bound <= least)),
    }
}

fn all_options() -> impl Iterator<Item = Options> {
    (0..4).map(|bits| Options { bound: bits & 1 == 1, dominance: bits > 1, ..Options::default() })
}

#[test]
fn the_optimum_is_that_of_exhaustive_search() {
    static INFEASIBLE: AtomicU32 = AtomicU32::new(0);
    static IMPROVED: AtomicU32 = AtomicU32::new(0);
    fn property(jobs: Jobs) {
        let least = jobs.least_by_trying_all(jobs.start());
        let status = if least.is_some() { Status::Optimal } else { Status::Infeasible };
        INFEASIBLE.fetch_add(least.is_none().into(), Relaxed);
        for options in all_options() {
            let (found, costs) = optimize(&jobs, MinPlus::new, options, &Budget::new());
            assert_eq!((found.status(), found.stopped_by()), (status, None));
            assert_honest(&found, least);
            IMPROVED.fetch_add((costs.len() > 1).into(), Relaxed);

            let gain = |cost| MaxPlus::new(f64::from(cost) / -8.0);
            let (found, _) = optimize(&jobs, gain, options, &Budget::new());
            assert_eq!((found.status(), found.weight()), (status, least.map(gain)));
        }
    }
    check(10, property as fn(_));
    let counts = [&INFEASIBLE, &IMPROVED].map(|count| count.load(Relaxed));
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn a_search_that_is_cut_short_claims_only_what_is_true() {
    fn property(jobs: Jobs) {
        let least = jobs.least_by_trying_all(jobs.start());
        for options in all_options() {
            for width in [0, 3, 40] {
                let options = Options { width: Some(width), ..options };
                let (found, _) = optimize(&jobs, MinPlus::new, options, &Budget::new());
                assert_honest(&found, least);
                assert_eq!(found.stopped_by(), None);
            }
            let budgets = [0, 30, 150].map(|steps| Budget::new().with_steps(steps));
            let small = [Budget::new().with_states(50), Budget::new().with_memory(20_000)];
            for budget in budgets.into_iter().chain(small) {
                let (found, _) = optimize(&jobs, MinPlus::new, options, &budget);
                assert_honest(&found, least);
                let is_proved = matches!(found.status(), Status::Optimal | Status::Infeasible);
                assert_eq!(found.stopped_by().is_none(), is_proved);
                assert_eq!(found.bound().is_some(), is_proved || options.bound);
            }
        }
    }
    check(10, property as fn(_));
}

#[test]
fn a_known_cost_is_beaten_or_else_confirmed() {
    fn property(jobs: Jobs) {
        let Some(least) = jobs.least_by_trying_all(jobs.start()) else { return };
        for (options, known) in
            all_options().flat_map(|options| [(options, least), (options, least + 1)])
        {
            let options = Options { known: Some(known), ..options };
            let (found, _) = optimize(&jobs, MinPlus::new, options, &Budget::new());
            assert_eq!((found.is_optimal(), number(found.weight())), (true, Some(least)));
            assert_eq!(found.into_path().is_some(), known > least);
        }
    }
    check(10, property as fn(_));
}

#[test]
fn cycles_step_rules_and_several_starts_agree_with_the_list_of_paths() {
    fn property(network: Network) {
        let (budget, rest) = (Budget::new().with_steps(10_000), network.costs_to_go());
        let weigh = |cost: i32| MinPlus::new(f64::from(cost));
        let bound =
            |&node: &usize| MinPlus::new(rest[node].map_or(f64::INFINITY, |c| f64::from(c / 2)));
        let steady = || network.steady(weigh).optimize(network.is_goal());
        let stepped = network.stepped(weigh).optimize(network.is_goal());
        for (found, is_stepped) in [
            (steady().run(&budget), false),
            (steady().with_bound(bound).run(&budget), false),
            (stepped.run(&budget), true),
        ] {
            let (found, least) =
                (found.unwrap(), network.solutions(is_stepped).first().map(|w| w.cost));
            assert_eq!((found.stopped_by(), found.weight()), (None, least.map(weigh)));
            assert_eq!(found.path().map(|path| network.follow(path, is_stepped).cost), least);
        }
    }
    check(10, property as fn(_));
}

type Weight = MinPlus<i64>;
type Fault = ModelError<i64>;

/// Optimises from 0 under any moves between integers, with one copy of the search for all tests.
fn from_zero(
    moves: &(dyn Fn(i64) -> Vec<(i64, i64)> + Sync),
    accept: &(dyn Fn(&i64) -> bool + Sync),
    bound: Option<&(dyn Fn(&i64) -> i64 + Sync)>,
    budget: &Budget,
) -> Result<Optimized<i64, Weight>, Fault> {
    let rule = weighted_rule(|at| moves(at).into_iter().map(|(to, cost)| (to, MinPlus::new(cost))));
    let search = rule.tally([0]).optimize(accept);
    match bound {
        Some(bound) => search.with_bound(bound).run(budget),
        None => search.run(budget),
    }
}

#[test]
fn a_grid_full_of_cycles_agrees_with_dijkstra() {
    const SIDE: i64 = 45;
    let moves = |at: i64| {
        let around = [
            (at % SIDE > 0, at - 1),
            (at % SIDE < SIDE - 1, at + 1),
            (true, at - SIDE),
            (true, at + SIDE),
        ];
        let inside = around.into_iter().filter(|&(ok, to)| ok && (0..SIDE * SIDE).contains(&to));
        inside.map(|(_, to)| (to, to * to % 97 % 10)).collect::<Vec<_>>()
    };
    let is_goal = |&at: &i64| at == SIDE * SIDE - 1;
    let least = pathfinding::prelude::dijkstra(&0, |&at| moves(at), is_goal).unwrap().1;
    for bound in [None, Some(&(|_: &i64| 0_i64) as _)] {
        let found = from_zero(&moves, &is_goal, bound, &Budget::new().with_steps(100_000)).unwrap();
        assert_eq!((found.is_optimal(), found.weight()), (true, Some(MinPlus::new(least))));
    }
}

#[test]
fn a_path_goes_on_through_accepted_states_however_long_it_is() {
    let moves = |at: i64| {
        if at < 100_000 { vec![(at + 1, if at < 90_000 { -1 } else { 1 })] } else { vec![] }
    };
    let found = from_zero(&moves, &|_| true, None, &Budget::new()).unwrap();
    assert_eq!((found.is_optimal(), found.path().unwrap().moves()), (true, 90_000));
}

#[test]
fn a_narrow_beam_that_goes_astray_among_endless_states_is_widened() {
    // Of forty roads that never end, only the dearest leads to the goal.
    let moves =
        |at: i64| if at == 0 { (1..=40).map(|to| (to, to)).collect() } else { vec![(at + 100, 1)] };
    let found = from_zero(&moves, &|&at| at == 540, Some(&|_| 0), &Budget::new()).unwrap();
    assert_eq!((found.is_optimal(), found.weight()), (true, Some(MinPlus::new(45))));
}

#[test]
fn a_wrong_bound_is_reported_with_the_last_state_at_which_it_is_wrong() {
    let moves = |at: i64| vec![(at + 1, 2)];
    let bound = |&at: &i64| 2 * (5 - at) + i64::from(at == 1 || at == 3);
    let error = from_zero(&moves, &|&at| at == 5, Some(&bound), &Budget::new()).unwrap_err();
    assert_eq!(error.states(), [3]);
    let detail = "it allows nothing better than 5, but the rest of a solution comes to 4 (at 3)";
    assert!(error.to_string().ends_with(detail), "{error}");
    assert_eq!(GaveUp::from(error), GaveUp::WrongBound);
}

#[test]
fn a_bound_that_differs_only_by_rounding_is_not_wrong() {
    let tenths = weighted_rule(|left: u32| left.checked_sub(1).map(|to| (to, MinPlus::new(0.1))));
    let search = |each: f64| {
        let search = tenths.tally([1_000]).optimize(|&left| left == 0);
        search
            .with_bound(move |&left| MinPlus::new(f64::from(left.max(1)) * each))
            .run(&Budget::new())
    };
    assert!(search(0.1).unwrap().is_optimal());
    assert_eq!(search(0.100_001).unwrap_err().cause(), &GaveUp::WrongBound);
    assert!(search(f64::NEG_INFINITY).unwrap().is_optimal());
    assert_eq!(search(f64::NAN).unwrap_err(), GaveUp::NotANumber.into());
}

#[test]
fn other_faults_of_the_model_are_errors() {
    let error = |moves: &(dyn Fn(i64) -> Vec<(i64, i64)> + Sync)| {
        from_zero(moves, &|&at| at == 3, None, &Budget::new()).unwrap_err()
    };
    let cycle = error(&|at| vec![((at + 1) % 5, at - 3)]);
    assert_eq!((cycle.cause(), cycle.states()), (&GaveUp::NegativeCycle, &[0, 1, 2, 3, 4][..]));
    assert_eq!(error(&|at| vec![(at + 1, i64::MAX / 2)]), GaveUp::Overflow.into());
    let calls = AtomicU32::new(0);
    let fickle =
        |at| Vec::from_iter((at < 3).then(|| (at + 1, calls.fetch_add(1, Relaxed).into())));
    assert_eq!(error(&fickle), GaveUp::UnstableMoves.into());
}

#[test]
fn an_unsigned_overflow_matters_only_if_there_is_no_other_solution() {
    let least = |last: u8| {
        let costs = [vec![(1, 200), (2, 100)], vec![(3, 200)], vec![(3, last)], vec![]];
        let roads =
            weighted_rule(|at: usize| costs[at].iter().map(|&(to, c)| (to, MinPlus::new(c))));
        let found = roads
            .tally([0])
            .optimize(|&at| at == 3)
            .with_bound(|&at| MinPlus::new(153 * u8::from(at == 2)));
        found.run(&Budget::new()).map(|found| found.to_string()).map_err(GaveUp::from)
    };
    assert_eq!((least(153), least(154)), (Ok("253, optimal".into()), Err(GaveUp::Overflow)));
}

#[test]
fn a_limit_on_memory_stops_the_growth_and_keeps_the_solution() {
    let (jobs, blind) = (Jobs::large(), Options::default());
    let least = number(optimize(&jobs, MinPlus::new, GUIDED, &Budget::new()).0.weight());
    let [narrow, wide] = [20_000, 1 << 20].map(|bytes| Budget::new().with_memory(bytes));
    let [small, large] =
        [&narrow, &wide].map(|budget| optimize(&jobs, MinPlus::new, blind, budget).0);
    assert!(
        matches!(small.stopped_by(), Some(GaveUp::Memory { limit: 20_000, needed }) if *needed > 20_000)
    );
    for found in [&small, &large] {
        assert_eq!(found.status(), Status::Feasible);
        assert_honest(found, least);
    }
    assert!(wide.progress().steps() > 10 * narrow.progress().steps());
    let (few, _) = optimize(&jobs, MinPlus::new, blind, &Budget::new().with_states(500));
    assert_eq!(
        (few.status(), few.stopped_by()),
        (Status::Feasible, Some(&GaveUp::States { limit: 500 }))
    );
}

#[test]
fn time_and_cancellation_end_an_endless_search() {
    let moves = |at: i64| vec![(at + 1, 1), (at + 2, 3)];
    let limit = Duration::from_millis(5);
    let found = from_zero(&moves, &|&at| at < 0, None, &Budget::new().with_timeout(limit)).unwrap();
    assert_eq!(found.stopped_by(), Some(&GaveUp::Timeout { limit }));
    assert_eq!(
        (found.status(), found.to_string()),
        (Status::Unknown, "no solution found yet".into())
    );

    let budget = Budget::new();
    let cancel_at_goal = |&at: &i64| (at == 50).then(|| budget.cancel()).is_some() || at == 10;
    let found = from_zero(&moves, &cancel_at_goal, None, &budget).unwrap();
    assert_eq!(
        (found.to_string(), found.stopped_by()),
        ("10, not proved".into(), Some(&GaveUp::Cancelled))
    );
}

#[cfg(feature = "rayon")]
#[test]
fn the_number_of_threads_changes_nothing() {
    let jobs = Jobs::large();
    let blind = Options::default();
    let runs: [(Options, fn() -> Budget); 4] = [
        (Options { dominance: true, ..blind }, Budget::new),
        (Options { bound: true, width: Some(12_000), ..blind }, Budget::new),
        (blind, || Budget::new().with_steps(50_000)),
        (blind, || Budget::new().with_memory(3 << 20)),
    ];
    for (options, budget) in runs {
        let results = [1, 3].map(|threads| {
            let (pool, budget) = (rayon::ThreadPoolBuilder::new().num_threads(threads), budget());
            let found =
                pool.build().unwrap().install(|| optimize(&jobs, MinPlus::new, options, &budget));
            (found, budget.progress().steps())
        });
        assert!(results[0].1 > 10_000, "{options:?} is too small for threads");
        assert!(results[0] == results[1], "{options:?}");
    }
}

/// The value of a knapsack whose states of a stage all share one key, with the tests of dominance.
fn correlated_knapsack(width: Option<usize>, budget: &Budget) -> (Option<MaxPlus<u64>>, u32) {
    let next = |x: &u64| Some(x.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let numbers = std::iter::successors(Some(2026), next).step_by(2).take(100);
    let mut sizes = Vec::from_iter(numbers.map(|x| (x >> 33) % 1_000 + 1));
    sizes.sort_unstable();
    // Each item is worth its size and 100 more, so the smallest are the best for their size.
    let most_to_gain = |&(next, room): &(usize, u64)| {
        let (mut left, mut bonus) = (room, 0);
        for &size in &sizes[next..] {
            bonus += 100 * left.min(size) / size;
            left = left.saturating_sub(size);
        }
        MaxPlus::new(room - left + bonus)
    };
    let pack = weighted_rule(|(next, room): (usize, u64)| {
        let choices = sizes.get(next).into_iter().flat_map(|&size| [(0, 0), (size, size + 100)]);
        let fitting = choices.filter(move |&(size, _)| size <= room);
        fitting.map(move |(size, value)| ((next + 1, room - size), MaxPlus::new(value)))
    });
    let tests = AtomicU32::new(0);
    let has_more_room = |a: &(usize, u64), b: &(usize, u64)| {
        tests.fetch_add(1, Relaxed);
        a.1 >= b.1
    };
    let search = pack.tally([(0, 25_000)]).optimize(|&(next, _)| next == sizes.len());
    let search = search.with_bound(most_to_gain).with_dominance(|&(next, _)| next, has_more_room);
    let search = if let Some(width) = width { search.with_width(width) } else { search };
    (search.run(budget).unwrap().weight(), tests.load(Relaxed))
}

#[test]
fn many_states_of_one_key_keep_the_exact_stages_narrow() {
    // Stages of 32 times the width would take over 300 million tests.
    let (value, tests) = correlated_knapsack(None, &Budget::new());
    assert_eq!(value, Some(MaxPlus::new(31_900)));
    assert!(tests < 20_000_000, "{tests}");
}

#[cfg(feature = "rayon")]
#[test]
fn many_states_of_one_key_meet_the_same_rivals_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| correlated_knapsack(Some(4_096), &Budget::new().with_steps(6_000)))
    });
    assert!(one == three && one.1 > 1_000_000, "{one:?} {three:?}");
}
