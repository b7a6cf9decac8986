use crate::inputs::{AMINO_ACIDS, DNA, Random};
use crate::on_threads;
use crate::rescore::{MODES, Mode, Problem};
use stagewise::{Budget, GaveUp};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Gotoh's three recurrences, row by row.
fn gotoh<T>(Problem { a, b, score, gaps }: &Problem<'_, T>, mode: Mode) -> i64 {
    let (open, extend, none) = (i64::from(gaps.0), i64::from(gaps.1), i64::MIN / 2);
    let (mut row, mut down) = (vec![none; b.len() + 1], vec![none; b.len() + 1]);
    let mut best: i64 = none;
    for i in 0..=a.len() {
        let (mut diagonal, mut left, mut across) = (none, none, none);
        for j in 0..=b.len() {
            let (may_start, may_end) = match mode {
                Mode::Global => (i + j == 0, i + j == a.len() + b.len()),
                Mode::Infix => (i == 0, i == a.len()),
                Mode::Semiglobal => (i == 0 || j == 0, i == a.len() || j == b.len()),
                Mode::Local => (true, true),
            };
            down[j] = (down[j] - extend).max(row[j] - open);
            across = (across - extend).max(left - open);
            let pair =
                if i * j > 0 { diagonal + i64::from(score(&a[i - 1], &b[j - 1])) } else { none };
            left = pair.max(down[j]).max(across).max(if may_start { 0 } else { none });
            diagonal = std::mem::replace(&mut row[j], left);
            best = best.max(if may_end { left } else { none });
        }
    }
    best
}

fn check<T: Eq + std::hash::Hash + Sync>(problem: &Problem<'_, T>) {
    for mode in MODES {
        let case = (mode, problem.a.len(), problem.b.len(), problem.gaps);
        assert_eq!(problem.checked_score(mode), gotoh(problem, mode), "{case:?}");
    }
}

fn dna(x: &u8, y: &u8) -> i32 {
    if x == y { 2 } else { -3 }
}

/// A matrix that is not symmetric, with gaps that may be free, at a scale that decides the lanes.
fn check_random_scores(random: &mut Random, lens: [usize; 2], scale: usize) {
    let alphabet: &[u8] = random.pick(&[&DNA[..1], &DNA[..2], DNA, AMINO_ACIDS]);
    let a: Vec<u8> = random.sequence(alphabet, lens[0]);
    let b: Vec<u8> = match random.below(3) {
        0 => random.sequence(alphabet, lens[1]),
        _ => {
            let start: usize = random.below(lens[0] / 2);
            random.relative(&a[start..], alphabet, lens[1])
        }
    };
    let matrix: Vec<i32> = (0..32 * 32)
        .map(|at| {
            (random.below(scale + 1) as i32)
                - if at % 33 == 0 { 0 } else { (scale - scale / 4) as i32 }
        })
        .collect();
    let score = |x: &u8, y: &u8| matrix[usize::from(x % 32) * 32 + usize::from(y % 32)];
    let open: usize = random.below(2 * scale);
    let extend: usize = random.below(open + 1) / random.pick(&[1, 4]);
    check(&Problem { a: &a, b: &b, score: &score, gaps: (open as u32, extend as u32) });
}

#[test]
fn short_pairs_agree_with_gotoh_in_every_width_of_lane() {
    let mut random = Random(1);
    for round in 0..2_000 {
        let most: usize = random.pick(&[4, 20, 90]);
        let lens = [random.below(most), random.below(most)];
        check_random_scores(
            &mut random,
            lens,
            [2, 6, 60, 300, 100_000, i32::MAX as usize][round % 6],
        );
    }
}

#[test]
fn pairs_of_several_tiles_agree_with_gotoh() {
    let mut random = Random(2);
    for lens in
        [[1_025, 1_024], [2_060, 1_040], [3, 2_500], [4_200, 40], [30, 16_500], [16_500, 30]]
    {
        for scale in [3, 12, 5_000, 1 << 30] {
            check_random_scores(&mut random, lens, scale);
        }
    }
}

#[test]
fn scores_at_the_limit_of_each_lane_are_exact() {
    let same: Vec<u8> = vec![b'A'; 1_100];
    for len in 253..258 {
        check(&Problem { a: &same[..len], b: &same[..300], score: &|_, _| 1, gaps: (63, 1) });
    }
    for (best, gaps) in
        [(31, (0, 0)), (32, (0, 0)), (1, (10, 10)), (1, (5_200, 0)), (2_097_000, (1, 1))]
    {
        check(&Problem { a: &same, b: &same[..1_030], score: &move |_, _| best, gaps });
    }
    let extremes = |x: &u8, y: &u8| if x == y { i32::MAX } else { i32::MIN };
    check(&Problem { a: b"GATTACA", b: b"GCATGCT", score: &extremes, gaps: (u32::MAX, u32::MAX) });
    let forbidden = |x: &u8, y: &u8| if x == y { 1 } else { i32::MIN };
    check(&Problem { a: b"GATTACA", b: b"GCATGCT", score: &forbidden, gaps: (1, 1) });
}

#[test]
fn a_gap_may_cross_whole_tiles() {
    let mut random = Random(3);
    let long: Vec<u8> = random.sequence(DNA, 3_300);
    let short: Vec<u8> = [&long[..300], &long[3_000..]].concat();
    for (a, b, cigar) in [(&long, &short, "2700I"), (&short, &long, "2700D")] {
        let problem = Problem { a, b, score: &dna, gaps: (9, 0) };
        check(&problem);
        assert!(problem.aligner().local(&Budget::new()).unwrap().cigar().contains(cigar));
    }
}

#[test]
fn an_alphabet_too_large_for_a_kept_profile_agrees_with_gotoh() {
    let (mut random, words) = (Random(4), Vec::from_iter(0..1_000_000_u32));
    let a: Vec<u32> = random.sequence(&words, 2_300);
    let b: Vec<u32> = random.relative(&a, &words, 2_100);
    let score = |x: &u32, y: &u32| if x == y { 1 << 30 } else { -((x ^ y) as i32) };
    let problem = Problem { a: &a, b: &b, score: &score, gaps: (1 << 20, 1_000) };
    assert_eq!(problem.checked_score(Mode::Global), gotoh(&problem, Mode::Global));
}

#[test]
fn threads_find_the_same_alignment() {
    let mut random = Random(5);
    let a: Vec<u8> = random.sequence(DNA, 2_100);
    let b: Vec<u8> = random.relative(&a, DNA, 2_300);
    let problem = Problem { a: &a, b: &b, score: &dna, gaps: (5, 1) };
    for mode in [Mode::Global, Mode::Local] {
        let on = |threads: usize| on_threads(threads, || problem.solve(mode, &Budget::new()));
        assert_eq!(on(3), on(1));
    }
}

/// The usual worked example of the Smith-Waterman algorithm, which comes from Wikipedia.
#[test]
fn a_published_local_alignment_is_written_in_each_form() {
    let score = |x: &u8, y: &u8| if x == y { 3 } else { -3 };
    let problem = Problem { a: b"TGTTACGG", b: b"GGTTGACTA", score: &score, gaps: (2, 2) };
    let found = problem.aligner().local(&Budget::new()).unwrap();
    assert_eq!((found.score(), found.ranges(), &*found.cigar()), (13, (1..6, 1..7), "3=1D2="));
    assert_eq!(found.to_string(), "GTT-AC\n||| ||\nGTTGAC");
    assert_eq!(format!("{found:4}"), "GTT-\n||| \nGTTG\n\nAC\n||\nAC");
}

#[test]
fn nothing_in_common_is_an_empty_local_alignment() {
    let problem = Problem { a: b"AAA", b: b"CC", score: &dna, gaps: (5, 1) };
    let found = problem.aligner().local(&Budget::new()).unwrap();
    assert_eq!((found.score(), found.ranges(), found.operations()), (0, (0..0, 0..0), &[][..]));
    assert_eq!((found.cigar(), found.to_string()), (String::new(), String::new()));
}

#[test]
fn bad_gaps_and_small_budgets_are_errors() {
    let a: Vec<u8> = Random(6).sequence(DNA, 3_000);
    let fault = |gaps, budget: Budget| {
        Problem { a: &a, b: &a, score: &dna, gaps }.solve(Mode::Global, &budget).unwrap_err()
    };
    assert_eq!(fault((1, 5), Budget::new()), GaveUp::GapCosts);
    assert_eq!(
        fault((5, 1), Budget::new().with_steps(8_999_999)),
        GaveUp::Steps { limit: 8_999_999 }
    );
    for bytes in [100, 60_000, 1_000_000] {
        assert!(matches!(fault((5, 1), Budget::new().with_memory(bytes)), GaveUp::Memory { .. }));
    }
    let cancelled = Budget::new();
    cancelled.cancel();
    assert_eq!(fault((5, 1), cancelled), GaveUp::Cancelled);
}

#[test]
fn a_score_that_changes_is_an_error() {
    let calls = AtomicI32::new(0);
    let score = |_: &u8, _: &u8| 100 - calls.fetch_add(1, Relaxed);
    let problem = Problem { a: b"AAAA", b: b"AAAA", score: &score, gaps: (5, 1) };
    assert_eq!(problem.aligner().global(&Budget::new()), Err(GaveUp::UnstableScores));
}
