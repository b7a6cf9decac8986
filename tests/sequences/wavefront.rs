use crate::inputs::{DNA, Random};
use crate::on_threads;
use stagewise::engine::{Near, Wavefront};
use stagewise::{Budget, GaveUp, wavefront};
use std::fmt::Debug;

type Border<C> = fn(usize, usize) -> C;
type Cell<C> = fn(&u8, &u8, Near<C>) -> C;
type Key<C> = fn(&C) -> u32;

/// Any slip in any neighbour changes every later cell.
fn mix(x: &u8, y: &u8, near: Near<u32>) -> u32 {
    let sum = near.diagonal.wrapping_mul(3)
        ^ near.up.rotate_left(7)
        ^ near.left.wrapping_mul(0x9e37_79b9);
    sum.wrapping_add(u32::from(*x) * 256 + u32::from(*y))
}

fn numbered(i: usize, j: usize) -> u32 {
    (i * 40_503 + j) as u32
}

fn mixed<'a>(a: &'a [u8], b: &'a [u8]) -> Wavefront<'a, u8, u8, u32, Border<u32>, Cell<u32>> {
    wavefront(a, b, numbered, mix)
}

/// Checks the last cell, the best cell, a walk back and some stray cells against a whole table.
fn check<C: Copy + Send + Sync + PartialEq + Debug>(
    random: &mut Random,
    ([height, width], radius): ([usize; 2], Option<usize>),
    (border, cell, key): (Border<C>, Cell<C>, Key<C>),
) {
    let (a, b) = (random.sequence(DNA, height), random.sequence(DNA, width));
    let (outside, budget, case) = (border(7, 7), Budget::new(), (height, width, radius));
    let is_inside = |i: usize, j: usize| {
        let within = |i: usize, j, extra| radius.is_none_or(|r| i.saturating_sub(j + extra) <= r);
        within(i, j, height.saturating_sub(width)) && within(j, i, width.saturating_sub(height))
    };
    let mut whole: Vec<Vec<C>> = vec![vec![outside; width + 1]; height + 1];
    let near = |whole: &[Vec<C>], i: usize, j: usize| Near {
        diagonal: whole[i - 1][j - 1],
        up: whole[i - 1][j],
        left: whole[i][j - 1],
    };
    let mut best: ((usize, usize), C) = ((0, 0), border(0, 0));
    for i in 0..=height {
        for j in (0..=width).filter(|&j| is_inside(i, j)) {
            let is_border: bool = i == 0 || j == 0;
            let value = if is_border {
                border(i, j)
            } else {
                cell(&a[i - 1], &b[j - 1], near(&whole, i, j))
            };
            whole[i][j] = value;
            best = if key(&value) > key(&best.1) { ((i, j), value) } else { best };
        }
    }

    let mut ours = wavefront(&a, &b, border, cell);
    if let Some(radius) = radius {
        ours = ours.with_band(radius, outside);
    }
    assert_eq!(ours.last(&budget), Ok(whole[height][width]), "{case:?}");
    assert_eq!(ours.max_by_key(key, &budget), Ok(best), "{case:?}");
    let mut table = ours.table(&budget).unwrap();
    let (mut i, mut j) = (height, width);
    while i > 0 && j > 0 {
        let expected = (Ok(whole[i][j]), Ok(near(&whole, i, j)));
        assert_eq!((table.get(i, j), table.near(i, j)), expected, "{case:?} at {i}, {j}");
        let is_up: bool = random.below(i + j) < i;
        (i, j) = if is_up { (i - 1, j) } else { (i, j - 1) };
    }
    for _ in 0..8 {
        let (i, j) = (random.below(height + 1), random.below(width + 1));
        assert_eq!(table.get(i, j), Ok(whole[i][j]), "{case:?} at {i}, {j}");
    }
}

#[test]
fn small_tables_agree_with_a_whole_one() {
    let mut random = Random(1);
    for _ in 0..600 {
        let most: usize = random.pick(&[3, 12, 70]);
        let radius = random.pick(&[None, None, Some(0), Some(1), Some(9), Some(usize::MAX)]);
        let lens = [random.below(most), random.below(most)];
        check(&mut random, (lens, radius), (numbered, mix, |cell| cell % 50));
    }
}

#[test]
fn tables_of_several_tiles_agree_with_a_whole_one() {
    let mut random = Random(2);
    for lens in [[1_030, 2_060], [2, 9_000], [9_000, 20]] {
        for radius in [None, Some(0), Some(300)] {
            check(&mut random, (lens, radius), (numbered, mix, |&cell| cell));
        }
    }
}

/// A large cell has small tiles, so these tables have grids within grids.
#[test]
fn tables_of_large_cells_agree_with_a_whole_one() {
    let border: Border<[u64; 9]> = |i, j| [numbered(i, j).into(); 9];
    let cell: Cell<[u64; 9]> = |x, y, Near { diagonal, up, left }| {
        let near = Near { diagonal: diagonal[8] as u32, up: up[0] as u32, left: left[4] as u32 };
        [mix(x, y, near).into(); 9]
    };
    let mut random = Random(3);
    for lens in [[576, 576], [513, 600], [8_300, 33]] {
        for radius in [None, Some(0), Some(31), Some(32), Some(100)] {
            check(&mut random, (lens, radius), (border, cell, |cell| cell[1] as u32 % 1_000));
        }
    }
}

#[test]
fn a_cell_of_unlike_fields_comes_through_whole() {
    let mut random = Random(4);
    let (a, b) = (random.sequence(DNA, 700), random.sequence(DNA, 1_100));
    let pairs = wavefront(
        &a,
        &b,
        |i, j| (numbered(i, j), 0_u8),
        |x, y, near| {
            let first = Near { diagonal: near.diagonal.0, up: near.up.0, left: near.left.0 };
            (mix(x, y, first), near.diagonal.1.wrapping_add(1))
        },
    );
    let expected: u32 = mixed(&a, &b).last(&Budget::new()).unwrap();
    assert_eq!(pairs.last(&Budget::new()), Ok((expected, (700 % 256) as u8)));
}

#[test]
fn a_key_that_is_not_a_number_loses() {
    let key = |&cell: &u32| if cell % 7 == 3 { f64::from(cell) } else { f64::NAN };
    let (a, budget) = (Random(5).sequence(DNA, 40), Budget::new());
    let expected = mixed(&a, &a).max_by_key(|&cell| (cell % 7 == 3).then_some(cell), &budget);
    assert_eq!(mixed(&a, &a).max_by_key(key, &budget), expected);
}

#[test]
fn threads_give_the_same_cell_for_the_same_steps() {
    let a: Vec<u8> = Random(6).sequence(DNA, 3_200);
    let on = |threads: usize| {
        let budget = Budget::new();
        (on_threads(threads, || mixed(&a[..2_100], &a).last(&budget)), budget.progress())
    };
    let (last, progress) = on(3);
    assert_eq!((progress.steps(), progress.fraction()), (2_100 * 3_200, Some(1.0)));
    assert_eq!((last, progress), on(1));
}

#[test]
fn a_band_and_a_walk_take_linear_work_and_memory() {
    let len: usize = 30_000;
    let (a, budget) = (Random(7).sequence(DNA, len), Budget::new().with_memory(6 << 20));
    let last = mixed(&a, &a).with_band(2, 0).last(&budget);
    assert_eq!(budget.progress().steps(), 5 * len as u64 - 6);
    let mut table = mixed(&a, &a).with_band(2, 0).table(&budget).unwrap();
    assert_eq!(table.get(len, len), last);
    assert!((1..=len).rev().all(|i| table.near(i, i).is_ok()));
    assert!(budget.progress().steps() <= 4 * 5 * len as u64);
}

#[test]
fn small_budgets_and_missing_cells_are_errors() {
    let a: Vec<u8> = Random(8).sequence(DNA, 2_000);
    for len in [10, 2_000] {
        let (table, limit) = (mixed(&a[..len], &a[..len]), (len * len - 1) as u64);
        assert_eq!(table.last(&Budget::new().with_steps(limit)), Err(GaveUp::Steps { limit }));
        assert!(matches!(table.last(&Budget::new().with_memory(30)), Err(GaveUp::Memory { .. })));
    }
    let budget = Budget::new();
    let mut table = mixed(&a[..3], &a[..5]).table(&budget).unwrap();
    assert_eq!(
        [table.get(4, 0), table.get(0, 6)],
        [Err(GaveUp::OutsideTable), Err(GaveUp::OutsideTable)]
    );
    assert_eq!(table.near(0, 1), Err(GaveUp::OutsideTable));
    budget.cancel();
    assert_eq!(table.get(3, 5), Err(GaveUp::Cancelled));
}
