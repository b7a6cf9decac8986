//! `segments` beside `ckmeans` and a hand-written PELT.

use crate::inputs::{Random, squared_error};
use crate::timing::race;
use stagewise::{Budget, segments};

/// The ends of the classes. Like `ckmeans`, it starts from numbers that are not sorted.
fn natural_breaks(values: &[f64], classes: u8) -> Vec<usize> {
    let mut sorted: Vec<f64> = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let classes = segments(sorted.len(), squared_error(&sorted)).exactly(classes.into()).monge();
    classes.best(&Budget::new()).unwrap().unwrap().0.iter().map(|class| class.end).collect()
}

fn change_points(signal: &[f64], penalty: f64) -> Vec<usize> {
    let levels = segments(signal.len(), squared_error(signal)).with_penalty(penalty).pelt();
    levels.best(&Budget::new()).unwrap().unwrap().0.iter().map(|level| level.end).collect()
}

fn pelt_by_hand(signal: &[f64], penalty: f64) -> Vec<usize> {
    let (error, len) = (squared_error(signal), signal.len());
    let (mut least, mut starts) = (vec![0.0; len + 1], vec![0; len + 1]);
    let mut candidates: Vec<(usize, f64)> = vec![(0, 0.0)];
    for end in 1..=len {
        let mut best: (usize, f64) = (0, f64::INFINITY);
        for (start, value) in &mut candidates {
            *value = least[*start] + error(*start, end);
            if *value < best.1 {
                best = (*start, *value);
            }
        }
        (starts[end], least[end]) = (best.0, best.1 + penalty);
        candidates.retain(|&(_, value)| value < best.1 + penalty);
        candidates.push((end, 0.0));
    }
    let back =
        std::iter::successors(Some(len), |&end| Some(starts[end]).filter(|&start| start > 0));
    Vec::from_iter(back).into_iter().rev().collect()
}

pub fn run() {
    let mut random = Random(3);
    let uniform: Vec<f64> = (0..100_000).map(|_| random.unit()).collect();
    let mixed: Vec<f64> = random.signal(100_000, 10_000);
    let skewed: Vec<f64> = mixed.iter().map(|value| (value / 2.0).exp()).collect();
    for (kind, values) in [("uniform", uniform), ("mixed", mixed), ("skewed", skewed)] {
        for classes in [10, 100] {
            race(
                &format!("segments: {classes} natural breaks, {kind}, ckmeans"),
                || natural_breaks(&values, classes),
                || {
                    let (_, ranges) = ckmeans::ckmeans_indices(&values, classes).unwrap();
                    ranges.iter().map(|&(_, last)| last + 1).collect()
                },
            );
        }
    }
    for spacing in [20, 100, 1_000] {
        let (signal, penalty) = (random.signal(100_000, spacing), 2.0 * 1e5_f64.ln());
        race(
            &format!("segments: a change in every {spacing}, PELT by hand"),
            || change_points(&signal, penalty),
            || pelt_by_hand(&signal, penalty),
        );
    }
}
