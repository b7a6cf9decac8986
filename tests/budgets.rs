//! Every puzzle call that takes a `Budget`, against every limit of a budget.
//!
//! It is a program of its own, because it counts the heap of the whole process.

use peak_alloc::PeakAlloc;
use stagewise::housie::{Columns, Dealer, Deals, Game, Hall, Prize};
use stagewise::keypad::{Dialer, Dials};
use stagewise::sliding::{Direction, Goal, Position, Solver, Tables, solve_fast};
use stagewise::{Budget, GaveUp, Leap, Seed, Square, Stage, knight, queens};
use std::fmt::Display;
use std::io;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// What other threads may free while a call is measured.
const NOISE: u64 = 32 << 10;
const A1: Square = Square::new(0, 0);

/// What a call counts, besides the memory and the time that all of them do.
#[derive(Clone, Copy, PartialEq)]
enum Counts {
    StepsAndStates,
    /// It keeps no states: it makes its answer directly, or changes one position in place.
    Steps,
    Neither,
}

type Work = Box<dyn Fn(&Budget) -> Result<(), String> + Sync>;

struct Call {
    name: &'static str,
    counts: Counts,
    work: Work,
}

fn call<T, E: Display>(
    name: &'static str,
    counts: Counts,
    work: impl Fn(&Budget) -> Result<T, E> + Sync + 'static,
) -> Call {
    let work = move |budget: &Budget| work(budget).map(drop).map_err(|error| error.to_string());
    Call { name, counts, work: Box::new(work) }
}

fn stages<S: Stage + Clone + Sync + 'static>(name: &'static str, first: S, steps: u64) -> Call {
    call(name, Counts::StepsAndStates, move |budget| {
        first.clone().after_within(steps, budget).map_err(GaveUp::from)
    })
}

/// An input that is made once, outside what is measured.
fn kept<T>(input: T) -> &'static T {
    Box::leak(Box::new(input))
}

fn keypad_calls() -> Vec<Call> {
    let dialer = kept(Dialer::default());
    vec![
        stages("Dials", Dials::new(), 5_000),
        call("Dialer::numbers", Counts::StepsAndStates, |b| dialer.numbers(500, ['1'], b)),
    ]
}

fn queens_calls() -> Vec<Call> {
    use Counts::StepsAndStates;
    let with_a_queen = |size| {
        let mut board = queens::Board::new(size).unwrap();
        board.place(Square::new(3, 0)).unwrap();
        kept(board)
    };
    let (small, large, shard) = (with_a_queen(10), with_a_queen(40), "2/9".parse().unwrap());
    vec![
        stages("Boards", queens::Boards::new(7).unwrap(), 7),
        call("count", StepsAndStates, |b| queens::count(12, b)),
        call("count_shard", StepsAndStates, move |b| queens::count_shard(15, shard, b)),
        call("count_fundamental", StepsAndStates, |b| queens::count_fundamental(10, b)),
        call("first", StepsAndStates, |b| queens::first(14, b)),
        call("complete", StepsAndStates, |b| large.complete(b)),
        call("completions", StepsAndStates, |b| large.completions(b)),
        call("count_completions", StepsAndStates, |b| small.count_completions(b)),
    ]
}

fn knight_calls() -> Vec<Call> {
    use Counts::{Neither, Steps, StepsAndStates};
    let open = |size: &str| knight::Board::new(size.parse().unwrap()).unwrap();
    let holed = |size| {
        let mut board = open(size);
        [(4, 4), (4, 5)].into_iter().for_each(|at| board.block(at.into()).unwrap());
        kept(board)
    };
    let (square, strip, small) = (kept(open("200")), kept(open("9000x5")), holed("24"));
    let long_leaps = kept(open("200").with_leap(Leap::new(1, 8).unwrap()));
    let (holed, far, end) = (holed("200"), Square::new(199, 190), Square::new(8_999, 0));
    vec![
        call("distances", StepsAndStates, |b| square.distances([A1], b)),
        call("distances, long leaps", StepsAndStates, |b| long_leaps.distances([A1], b)),
        call("distances, many starts", StepsAndStates, |b| {
            square.distances(square.size().squares().skip(1_000), b)
        }),
        call("distance", StepsAndStates, move |b| holed.distance(A1, far, b)),
        call("shortest_walk", StepsAndStates, move |b| holed.shortest_walk(A1, far, b)),
        call("shortest_walk, by formula", Steps, move |b| strip.shortest_walk(A1, end, b)),
        call("count_shortest_walks", StepsAndStates, move |b| {
            holed.count_shortest_walks(A1, far, b)
        }),
        call("shortest_walks", StepsAndStates, move |b| holed.shortest_walks(A1, far, b)),
        call("walks", StepsAndStates, |b| small.walks(A1, A1, 30, b)),
        call("longest_walk", StepsAndStates, |b| holed.longest_walk(b)),
        call("longest_walk, by formula", Neither, |b| strip.longest_walk(b)),
        call("tour, constructed", Steps, |b| square.tour(None, b)),
        call("closed_tour, constructed", Steps, |b| square.closed_tour(None, b)),
        call("tour", StepsAndStates, |b| small.tour(None, b)),
        call("closed_tour", StepsAndStates, |b| small.closed_tour(None, b)),
    ]
}

fn housie_calls() -> Vec<Call> {
    let (dealer, seed) = (kept(Dealer::default()), Seed::new("budgets"));
    let book = dealer.numbered_book(seed, 1);
    vec![
        stages("Deals", Deals::new(Columns::Classic), 3),
        call("Game::new", Counts::Steps, move |b| Game::new(dealer.clone(), seed, 3_000, b)),
        call("Hall::new", Counts::Steps, move |b| {
            Hall::new((1..20_000).map(|number| (number, book)), [Prize::AnyLine], b)
        }),
        call("Hall::new, high numbers", Counts::Steps, move |b| {
            Hall::new([(1, book), (10_000_000, book)], [], b)
        }),
        call("Hall::new, many prizes", Counts::Steps, move |b| {
            Hall::new([(1, book), (2, book)], vec![Prize::FullHouse; 8], b)
        }),
    ]
}

fn sliding_calls() -> Vec<Call> {
    use Counts::{Neither, Steps, StepsAndStates};
    let solved = |size: &str| kept(Goal::BlankLast.position(size.parse().unwrap()).unwrap());
    let rng = || Seed::new("budgets").rng();
    let near = |goal: &Position| {
        kept(goal.after(&goal.random_walk(rng()).take(6).collect::<Vec<_>>()).unwrap())
    };
    let solver = |goal: &Position| Solver::new(goal.clone(), Tables::Compact);
    let (goal, wide_goal, middling_goal) = (solved("4x3"), solved("100x100"), solved("40x40"));
    let (start, wide_start) = (kept(goal.shuffled(&mut rng())), near(wide_goal));
    let middling_start = kept(middling_goal.shuffled(&mut rng()));
    let (ready, wide, mut file) = (kept(solver(goal)), kept(solver(wide_goal)), Vec::new());
    ready.save(&mut file, &Budget::new()).unwrap();
    let (file, many) =
        (kept(file), kept([vec![start.clone()], vec![near(goal).clone(); 2_000]].concat()));
    let folder = tempfile::tempdir().unwrap();
    vec![
        call("Solver::prepare", Neither, move |b| solver(goal).prepare(b)),
        call("Solver::solve", StepsAndStates, |b| ready.solve(start, b)),
        call("Solver::solve, without tables", Steps, |b| wide.solve(wide_start, b)),
        call("Solver::solve_all", StepsAndStates, |b| ready.solve_all(many, b)),
        call("Solver::save", Neither, move |b| solver(goal).save(io::sink(), b)),
        call("Solver::save, built before", Neither, |b| ready.save(io::sink(), b)),
        call("Solver::load", Neither, |b| Solver::load(goal.clone(), &file[..], b)),
        call("Solver::load_or_build", Neither, move |b| {
            let path = folder.path().join("tables");
            let solver = Solver::load_or_build(goal.clone(), Tables::Compact, &path, b);
            solver.inspect(|_| std::fs::remove_file(path).unwrap())
        }),
        call("solve_fast", Steps, |b| solve_fast(middling_start, middling_goal, b)),
        call("solve_fast, near the goal", Steps, |b| solve_fast(wide_start, wide_goal, b)),
    ]
}

fn vast_calls() -> Vec<Call> {
    use Counts::{Neither, Steps, StepsAndStates};
    let open = |size: &str| kept(knight::Board::new(size.parse().unwrap()).unwrap());
    let (square, strip, seed) = (open("10000"), open("20000000x5"), Seed::new("budgets"));
    let book = Dealer::default().numbered_book(seed, 1);
    let solved = |size: &str| kept(Goal::BlankLast.position(size.parse().unwrap()).unwrap());
    let (goal, wide_goal) = (solved("4x4"), solved("500x500"));
    let wide_start = kept(wide_goal.after(&[Direction::Down]).unwrap());
    vec![
        call("Dialer::numbers", StepsAndStates, |b| Dialer::default().numbers(50_000, ['1'], b)),
        stages("Boards", queens::Boards::new(64).unwrap(), 9),
        call("count", StepsAndStates, |b| queens::count(20, b)),
        call("distances", StepsAndStates, |b| square.distances(square.size().squares(), b)),
        call("longest_walk, by formula", Neither, |b| strip.longest_walk(b)),
        call("closed_tour, constructed", Steps, |b| square.closed_tour(None, b)),
        call("Game::new", Steps, move |b| Game::new(Dealer::default(), seed, 10_000_000, b)),
        call("Hall::new", Steps, move |b| {
            let sold = (1..10_000_000).filter(|number| number % 2 == 0);
            Hall::new(sold.map(|number| (number, book)), [], b)
        }),
        call("Solver::prepare", Neither, |b| Solver::new(goal.clone(), Tables::Large).prepare(b)),
        call("solve_fast", Steps, |b| solve_fast(wide_start, wide_goal, b)),
    ]
}

impl Call {
    /// The outcome, and the most bytes that the call held.
    fn measure(&self, budget: &Budget) -> (Result<(), String>, u64) {
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let outcome = (self.work)(budget);
        (outcome, HEAP.peak_usage().saturating_sub(before) as u64)
    }

    /// The most bytes that the call held before it gave up for lack of memory, as it must.
    fn measure_refusal(&self, limit: u64) -> u64 {
        let (outcome, peak) = self.measure(&Budget::new().with_memory(limit));
        let cause = format!("bytes of memory, and the limit is {limit}");
        assert!(outcome.as_ref().is_err_and(|e| e.ends_with(&cause)), "{}: {outcome:?}", self.name);
        peak
    }

    #[track_caller]
    fn assert_ends(&self, budget: &Budget, cause: Option<GaveUp>) {
        assert_eq!(
            (self.work)(budget).err(),
            cause.map(|cause| cause.to_string()),
            "{}",
            self.name
        );
    }
}

/// Runs `check` on each call, and on one at a time in the whole process.
fn for_each_of(tables: &[fn() -> Vec<Call>], check: impl Fn(&Call)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    // With more threads, the steps and the memory would differ from run to run.
    #[cfg(feature = "rayon")]
    let _ = rayon::ThreadPoolBuilder::new().num_threads(1).build_global();
    tables.iter().flat_map(|calls| calls()).for_each(|call| check(&call));
}

fn for_each_call(check: impl Fn(&Call)) {
    for_each_of(&[keypad_calls, queens_calls, knight_calls, housie_calls, sliding_calls], check);
}

#[test]
fn a_call_that_spends_steps_stops_at_their_limit() {
    for_each_call(|call| {
        let budget = Budget::new();
        call.assert_ends(&budget, None);
        let limit = budget.progress().steps() / 2;
        let cause = (call.counts != Counts::Neither).then_some(GaveUp::Steps { limit });
        call.assert_ends(&Budget::new().with_steps(limit), cause);
    });
}

#[test]
fn a_call_that_keeps_states_stops_at_their_limit() {
    for_each_call(|call| {
        let cause = (call.counts == Counts::StepsAndStates).then_some(GaveUp::States { limit: 3 });
        call.assert_ends(&Budget::new().with_states(3), cause);
        call.assert_ends(&Budget::new().with_states(100_000), None);
    });
}

#[test]
fn a_limit_on_memory_is_held_against_what_a_call_really_takes() {
    for_each_call(|call| {
        let peak = call.measure(&Budget::new()).1;
        call.assert_ends(&Budget::new().with_memory(peak * 3 / 2 + NOISE), None);
        call.measure_refusal(peak / 4);
    });
}

#[test]
fn a_call_that_is_far_too_large_stops_near_the_limit_on_memory() {
    const LIMIT: u64 = 4 << 20;
    for_each_of(&[vast_calls], |call| {
        // A list that doubles is counted in its old place and its new one.
        let peak = call.measure_refusal(LIMIT);
        assert!(peak <= 3 * LIMIT + (1 << 16), "{} took {peak} bytes", call.name);
    });
}

#[test]
fn every_call_stops_when_its_time_is_up() {
    let limit = Duration::ZERO;
    for_each_call(|call| {
        call.assert_ends(&Budget::new().with_timeout(limit), Some(GaveUp::Timeout { limit }));
    });
}

#[test]
fn every_call_stops_when_cancelled_before_it_or_at_its_first_step() {
    for_each_call(|call| {
        let budget = Arc::new_cyclic(|own: &Weak<Budget>| {
            let own = own.clone();
            Budget::new().with_progress(move |_| own.upgrade().unwrap().cancel())
        });
        call.assert_ends(&budget, (call.counts != Counts::Neither).then_some(GaveUp::Cancelled));
        budget.cancel();
        call.assert_ends(&budget, Some(GaveUp::Cancelled));
    });
}

#[cfg(feature = "rayon")]
#[test]
fn a_search_uses_the_threads_that_fit_in_its_memory() {
    // The pool lives on, since threads that end would disturb the other tests' measures.
    let crowd = std::cell::LazyCell::new(|| {
        kept(rayon::ThreadPoolBuilder::new().num_threads(16).build().unwrap())
    });
    for_each_of(&[queens_calls], |call| {
        let budget = Budget::new().with_memory(2 * call.measure(&Budget::new()).1 + 2 * NOISE);
        crowd.install(|| call.assert_ends(&budget, None));
    });
}
