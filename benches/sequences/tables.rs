//! `wavefront` beside a plain loop over rows with the same cell function, and beside edit distances.

use crate::inputs::{DNA, Random};
use crate::timing::race;
use stagewise::engine::Near;
use stagewise::{Budget, wavefront};
use std::fmt::Debug;
use std::hint::black_box;

/// The loop that one writes by hand: one row, updated in place, with two neighbours in registers.
fn by_rows<T, C: Copy>(
    (a, b): (&[T], &[T]),
    border: impl Fn(usize, usize) -> C,
    cell: impl Fn(&T, &T, Near<C>) -> C,
) -> C {
    let mut row: Vec<C> = (0..b.len() + 1).map(|j| border(0, j)).collect();
    for (i, x) in a.iter().enumerate() {
        let mut left: C = border(i + 1, 0);
        let mut diagonal: C = std::mem::replace(&mut row[0], left);
        for (y, up) in b.iter().zip(&mut row[1..]) {
            left = cell(x, y, Near { diagonal, up: *up, left });
            diagonal = std::mem::replace(up, left);
        }
    }
    row[b.len()]
}

fn beside_rows<T: Sync, C: Copy + Send + Sync + PartialEq + Debug>(
    name: &str,
    (a, b): (&[T], &[T]),
    border: impl Fn(usize, usize) -> C + Copy,
    cell: impl Fn(&T, &T, Near<C>) -> C + Copy + Sync,
) {
    let budget = Budget::new();
    race(
        &format!("wavefront: {name}, {}", a.len()),
        || wavefront(black_box(a), black_box(b), border, cell).last(&budget).unwrap(),
        || by_rows(black_box((a, b)), border, cell),
    );
}

pub fn edit(x: &u8, y: &u8, near: Near<u32>) -> u32 {
    (near.diagonal + u32::from(x != y)).min(near.up.min(near.left) + 1)
}

fn common(x: &u8, y: &u8, near: Near<u32>) -> u32 {
    if x == y { near.diagonal + 1 } else { near.up.max(near.left) }
}

/// The best score, and the best that end with a gap in each sequence.
fn affine(x: &u8, y: &u8, near: Near<[i32; 3]>) -> [i32; 3] {
    let down: i32 = (near.up[0] - 5).max(near.up[1] - 1);
    let across: i32 = (near.left[0] - 5).max(near.left[2] - 1);
    [(near.diagonal[0] + if x == y { 2 } else { -3 }).max(down).max(across), down, across]
}

fn warp(x: &f32, y: &f32, near: Near<f32>) -> f32 {
    (x - y).abs() + near.diagonal.min(near.up).min(near.left)
}

pub fn run() {
    let (mut random, budget) = (Random(1), Budget::new());
    for len in [5_000, 100, 10] {
        let (a, b) = (random.sequence(DNA, len), random.sequence(DNA, len));
        beside_rows("edit distance", (&a, &b), |i, j| (i + j) as u32, edit);
        beside_rows("common subsequence", (&a, &b), |_, _| 0, common);
        let gap = |i, j| [if i + j == 0 { 0 } else { -4 - (i + j) as i32 }, -1 << 30, -1 << 30];
        beside_rows("affine score", (&a, &b), gap, affine);
        let [x, y] = [(); 2].map(|()| Vec::from_iter((0..len).map(|_| random.unit() as f32)));
        let start = |i, j| if i + j == 0 { 0.0 } else { f32::INFINITY };
        beside_rows("time warping", (&x, &y), start, warp);

        let edits = wavefront(&a, &b, |i, j| (i + j) as u32, edit);
        let ours = || black_box(&edits).last(&budget).unwrap() as usize;
        race(&format!("edit distance: strsim, {len}"), ours, || {
            strsim::generic_levenshtein(&a, &b)
        });
        race(&format!("edit distance: rapidfuzz, {len}"), ours, || {
            rapidfuzz::distance::levenshtein::distance(a.iter().copied(), b.iter().copied())
        });
    }
}
