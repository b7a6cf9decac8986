use crate::inputs::{Random, squared_error};
use stagewise::engine::{ModelError, Segmenter};
use stagewise::{Budget, GaveUp, segments};
use std::ops::Range;

type Cost<'a, C> = &'a dyn Fn(usize, usize) -> C;

/// One type of closure for every test, so that the solvers are compiled once for each cost.
fn floats(len: usize, cost: Cost<'_, f64>) -> Segmenter<f64, Cost<'_, f64>> {
    segments(len, cost)
}

fn integers(len: usize, cost: Cost<'_, i64>) -> Segmenter<i64, Cost<'_, i64>> {
    segments(len, cost)
}

/// The least total for each number of pieces, from every piece of every prefix.
fn least_totals(len: usize, cost: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut least: Vec<Vec<f64>> = vec![vec![f64::INFINITY; len + 2]; len + 1];
    least[0][0] = 0.0;
    for end in 1..=len {
        for start in 0..end {
            let piece: f64 = cost(start, end);
            for count in 0..=start {
                least[end][count + 1] = least[end][count + 1].min(least[start][count] + piece);
            }
        }
    }
    least.swap_remove(len)
}

#[derive(Clone, Copy, Debug)]
enum Promise {
    Nothing,
    Monge,
    Pelt,
}

/// Checks random limits and penalties, for any number of pieces and for several fixed numbers.
fn check<C: stagewise::engine::PieceCost>(
    random: &mut Random,
    (len, cost): (usize, Cost<'_, f64>),
    promise: Promise,
    narrow: fn(f64) -> C,
    widen: fn(C) -> f64,
) {
    let shortest: usize = random.pick(&[0, 1, 1, 2, 5]);
    let longest: usize = random.pick(&[usize::MAX, usize::MAX, 1 + len / 2, 7, 3]);
    let (lengths, penalty) =
        (shortest.max(1)..=longest, random.pick(&[0.0, 1.0, 9.0, 200.0, -3.0]));
    let limited = |start: usize, end: usize| match lengths.contains(&(end - start)) {
        true => cost(start, end) + penalty,
        false => f64::INFINITY,
    };
    let totals: Vec<f64> = least_totals(len, limited);
    let narrowed: Cost<'_, C> = &|start, end| {
        assert!(lengths.contains(&(end - start)) && end <= len);
        narrow(cost(start, end))
    };
    let counts = [0, 1, 2, 3, 4, len, len + 1, random.below(len), random.below(len / 3)];
    for count in counts.map(Some).into_iter().chain([None]) {
        let mut cut =
            segments(len, narrowed).with_lengths(shortest..=longest).with_penalty(narrow(penalty));
        cut = match promise {
            Promise::Nothing => cut,
            Promise::Monge => cut.monge(),
            Promise::Pelt => cut.pelt(),
        };
        let mut expected: f64 = totals.iter().copied().fold(f64::INFINITY, f64::min);
        if let Some(count) = count {
            (cut, expected) =
                (cut.exactly(count), totals.get(count).copied().unwrap_or(f64::INFINITY));
        }
        let case: String = format!("{len} {lengths:?} {penalty} {count:?} {promise:?}");
        let Some((pieces, total)) = cut.best(&Budget::new()).expect(&case) else {
            assert_eq!(expected, f64::INFINITY, "{case}");
            continue;
        };
        let end = pieces.iter().try_fold(0, |end, piece| (piece.start == end).then_some(piece.end));
        assert_eq!((end, pieces.len()), (Some(len), count.unwrap_or(pieces.len())), "{case}");
        let again: f64 = pieces.iter().map(|piece| limited(piece.start, piece.end)).sum();
        for total in [widen(total), again] {
            assert!((total - expected).abs() < 1e-7, "{case}: {total} for {expected}");
        }
    }
}

fn check_floats(random: &mut Random, problem: (usize, Cost<'_, f64>), promise: Promise) {
    check::<f64>(random, problem, promise, |cost| cost, |cost| cost);
}

fn check_both(random: &mut Random, problem: (usize, Cost<'_, f64>), promise: Promise) {
    check::<i64>(random, problem, promise, |cost| cost as i64, |cost| cost as f64);
    check_floats(random, problem, promise);
}

fn running_sums(random: &mut Random, len: usize) -> Vec<f64> {
    let most: usize = random.pick(&[1, 2, 3, 30]);
    let sums =
        (0..=len).scan(0, |sum, _| Some(std::mem::replace(sum, *sum + random.below(most)) as f64));
    sums.collect()
}

#[test]
fn any_cost_agrees_with_the_whole_table() {
    let mut random = Random(1);
    for len in (0..200).map(|round| round % 25) {
        let costs = Vec::from_iter((0..32 * 32).map(|_| random.below(40) as f64 - 9.0));
        check_both(&mut random, (len, &|start, end| costs[start * 32 + end]), Promise::Nothing);
        let holed = |start: usize, end: usize| match costs[start * 32 + end] {
            cost if cost % 2.0 == 0.0 => f64::INFINITY,
            cost => cost,
        };
        check_floats(&mut random, (len, &holed), Promise::Nothing);
    }
}

#[test]
fn monge_costs_with_many_ties_agree_with_the_whole_table() {
    let mut random = Random(2);
    for len in (0..600).map(|round| if round % 50 == 0 { 170 } else { round % 41 }) {
        let (sums, width) = (running_sums(&mut random, len), random.below(40) as f64);
        let bend: fn(f64) -> f64 = random.pick(&[f64::abs, |x| x * x, |x| x.max(0.0), |x| x]);
        let cost = |start: usize, end: usize| bend(sums[end] - sums[start] - width);
        check_both(&mut random, (len, &cost), Promise::Monge);
        let fits = |start: usize, end: usize| sums[end] - sums[start] <= width;
        let capped = |start, end| if fits(start, end) { cost(start, end) } else { f64::INFINITY };
        check_floats(&mut random, (len, &capped), Promise::Monge);
    }
}

#[test]
fn natural_breaks_and_change_points_agree_with_the_whole_table() {
    let mut random = Random(3);
    for len in (0..300).map(|round| round % 100) {
        let mut values: Vec<f64> = random.signal(len, 12);
        check_floats(&mut random, (len, &squared_error(&values)), Promise::Pelt);
        values.sort_by(f64::total_cmp);
        check_floats(&mut random, (len, &squared_error(&values)), Promise::Monge);
        let sums: Vec<f64> = running_sums(&mut random, len);
        check_both(
            &mut random,
            (len, &|start, end| (sums[end] - sums[start]).powi(2)),
            Promise::Pelt,
        );
    }
}

#[test]
fn a_search_from_coarser_problems_agrees_with_no_promise() {
    let (mut random, budget) = (Random(8), Budget::new());
    for round in 0..40 {
        let (len, count) = (750 + random.below(200), 3 + round % 3);
        let mut values: Vec<f64> = random.signal(len, 300);
        values[round] = -500.0;
        values.sort_by(f64::total_cmp);
        let lengths = random.pick(&[1, 5, 13, 140])..=random.pick(&[len, 400, len / count + 9]);
        let error = squared_error(&values);
        let cut = floats(len, &error).exactly(count).with_lengths(lengths);
        assert_eq!(cut.clone().monge().best(&budget), cut.best(&budget));
    }
}

#[test]
fn promises_make_the_work_near_linear() {
    let (len, mut random) = (20_000, Random(4));
    let mut values: Vec<f64> = random.signal(len, 50);
    let budget = || Budget::new().with_steps(150 * len as u64);
    assert!(floats(len, &squared_error(&values)).with_penalty(20.0).pelt().best(&budget()).is_ok());
    assert!(floats(len, &squared_error(&values)).with_lengths(..100).best(&budget()).is_ok());
    values.sort_by(f64::total_cmp);
    let few_values = Vec::from_iter(values.iter().map(|value| value.round()));
    for values in [values, few_values] {
        let found = floats(len, &squared_error(&values)).exactly(1_000).monge().best(&budget());
        assert_eq!(found.unwrap().unwrap().0.len(), 1_000);
    }
}

#[test]
fn rounding_breaks_no_promise() {
    let mut random = Random(5);
    for (level, noise) in [(0.1, 0.0), (1_000.0, 1.0), (0.0, 1e-9), (0.0, 1e12)] {
        let mut values = Vec::from_iter((0..2_000).map(|_| level + noise * random.unit()));
        values.sort_by(f64::total_cmp);
        let error = squared_error(&values);
        assert!(floats(2_000, &error).exactly(5).monge().best(&Budget::new()).is_ok());
        assert!(floats(2_000, &error).with_penalty(1.0).pelt().best(&Budget::new()).is_ok());
    }
}

fn fault<T: std::fmt::Debug>(outcome: Result<T, ModelError<Range<usize>>>) -> GaveUp {
    outcome.unwrap_err().into()
}

#[test]
fn a_broken_promise_shows_the_pieces_that_break_it() {
    let error = squared_error(&Random(6).signal(500, 20));
    let costs =
        |pieces: &[Range<usize>]| pieces.iter().map(|at| error(at.start, at.end)).sum::<f64>();
    let unsorted = floats(500, &error).exactly(5).monge().best(&Budget::new()).unwrap_err();
    let [one, other, union, common] = unsorted.states() else { panic!("{unsorted}") };
    assert_eq!((union, common), (&(one.start..other.end), &(other.start..one.end)));
    assert!(costs(&unsorted.states()[..2]) > costs(&unsorted.states()[2..]));
    assert_eq!(unsorted.cause(), &GaveUp::NotMonge);

    assert_eq!(
        integers(2, &|_, _| 1).pelt().best(&Budget::new()).unwrap_err().to_string(),
        "gave up: cutting a piece in two raises its cost, which `pelt` promised it would not; \
         the first two pieces cost 2 together, and the whole only 1 (at 0..1, 1..2, 0..2)"
    );
    let only_long = |start: usize, end: usize| if end - start < 9 { f64::INFINITY } else { 1.0 };
    assert_eq!(fault(floats(99, &only_long).monge().best(&Budget::new())), GaveUp::NotMonge);
}

#[test]
fn a_breach_at_the_answer_alone_is_found() {
    let cost = |start: usize, end: usize| {
        ((end - start) as i64).pow(2) - if (start, end) == (3_000, 6_000) { 50 } else { 0 }
    };
    assert_eq!(
        fault(integers(9_000, &cost).exactly(3).monge().best(&Budget::new())),
        GaveUp::NotMonge
    );
}

#[test]
fn costs_that_cannot_be_added_up_are_errors() {
    let budget = Budget::new();
    for (bad, cause) in [(f64::NAN, GaveUp::NotANumber), (f64::NEG_INFINITY, GaveUp::Overflow)] {
        let cost = |start: usize, end: usize| if (start, end) == (2, 5) { bad } else { 1.0 };
        let error = floats(9, &cost).best(&budget).unwrap_err();
        assert_eq!((error.cause(), error.states()), (&cause, std::slice::from_ref(&(2..5))));
        assert_eq!(fault(floats(9, &|_, _| 1.0).with_penalty(bad).best(&budget)), cause);
    }
    assert_eq!(fault(floats(9, &|_, _| f64::MAX).exactly(2).best(&budget)), GaveUp::Overflow);
    assert_eq!(fault(integers(9, &|_, _| i64::MAX).exactly(2).best(&budget)), GaveUp::Overflow);
    // Only the best total has to fit.
    let mostly_huge = |start: usize, end: usize| if end - start == 3 { 1 } else { i64::MAX };
    assert_eq!(integers(6, &mostly_huge).best(&budget), Ok(Some((vec![0..3, 3..6], 2))));
}

#[test]
fn small_budgets_and_huge_lengths_are_errors() {
    let zero: Cost<'_, i64> = &|_, _| 0;
    for cut in [integers(900, zero), integers(900, zero).exactly(9), integers(900, zero).monge()] {
        assert_eq!(fault(cut.best(&Budget::new().with_steps(500))), GaveUp::Steps { limit: 500 });
        assert!(matches!(
            fault(cut.best(&Budget::new().with_memory(9_000))),
            GaveUp::Memory { .. }
        ));
    }
    assert!(matches!(
        fault(integers(usize::MAX, zero).best(&Budget::new())),
        GaveUp::Memory { .. }
    ));
    let nothing = integers(0, zero).with_lengths(usize::MAX..).pelt().best(&Budget::new());
    assert_eq!(nothing, Ok(Some((vec![], 0))));
    assert_eq!(integers(9, zero).exactly(usize::MAX).best(&Budget::new()), Ok(None));
    assert_eq!(integers(9, zero).with_lengths(usize::MAX..).best(&Budget::new()), Ok(None));
}

/// The three samples of problem Z of AtCoder's Educational DP Contest.
#[test]
fn the_third_frog_gets_the_published_answers() {
    let samples: [(&[i64], i64, i64); 3] = [
        (&[1, 2, 3, 4, 5], 6, 20),
        (&[500_000, 1_000_000], 1_000_000_000_000, 1_250_000_000_000),
        (&[1, 3, 4, 5, 10, 11, 12, 13], 5, 62),
    ];
    for (heights, toll, answer) in samples {
        let jump = |from: usize, to: usize| (heights[to] - heights[from]).pow(2);
        let best =
            integers(heights.len() - 1, &jump).with_penalty(toll).monge().best(&Budget::new());
        assert_eq!(best.unwrap().unwrap().1, answer);
    }
}

/// The ends that `Pelt(model="l2", min_size=m, jump=1).predict(pen=p)` gives in `ruptures` 1.1.10.
#[test]
fn change_points_are_those_of_ruptures() {
    let error = squared_error(&Random(7).signal(600, 60));
    let answers: [(usize, f64, &[usize]); 3] = [
        (1, 12.0, &[173, 200, 230, 318, 382, 386, 424, 478, 493, 519, 524, 589, 600]),
        (
            2,
            6.0,
            &[173, 191, 200, 230, 318, 320, 382, 386, 424, 446, 478, 483, 493, 519, 524, 589, 600],
        ),
        (30, 12.0, &[170, 200, 230, 318, 356, 387, 424, 480, 519, 600]),
    ];
    for (shortest, penalty, ends) in answers {
        let cut = floats(600, &error).with_lengths(shortest..).with_penalty(penalty).pelt();
        let (pieces, _) = cut.best(&Budget::new()).unwrap().unwrap();
        assert_eq!(Vec::from_iter(pieces.iter().map(|piece| piece.end)), ends);
    }
}
