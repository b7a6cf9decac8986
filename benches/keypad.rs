//! `count_dials` beside a matrix power and beside the plain stages.

mod support;

use stagewise::keypad::{Dials, Key};
use stagewise::{BigUint, Stage, count_dials};
use std::array::from_fn;
use std::hint::black_box;
use support::race;

type Matrix = [[BigUint; 10]; 10];

fn product(a: &Matrix, b: &Matrix) -> Matrix {
    from_fn(|i| from_fn(|j| (0..10).map(|k| &a[i][k] * &b[k][j]).sum()))
}

/// Squares from the top bit down, so that its other products are by the small matrix.
fn matrix_power(fuel: u64) -> BigUint {
    let is_move =
        |from: usize, to: usize| Key::ALL[from].neighbors().any(|key| key == Key::ALL[to]);
    let step: Matrix = from_fn(|from| from_fn(|to| u8::from(is_move(from, to)).into()));
    let mut power: Matrix = step.clone();
    for bit in (0..fuel.ilog2()).rev() {
        power = product(&power, &power);
        if fuel >> bit & 1 == 1 {
            power = product(&power, &step);
        }
    }
    power[1].iter().sum()
}

fn main() {
    let tuned = |fuel: u64| move || count_dials(black_box(fuel), 1).unwrap();
    race("count_dials, fuel 10^6 / 10x10 matrix power", tuned(1_000_000), || {
        matrix_power(1_000_000)
    });
    race("count_dials, fuel 10^5 / plain stages", tuned(100_000), || {
        Dials::new().after(100_000).count(Key::One)
    });
}
