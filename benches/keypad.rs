//! `count_dials` at every size, each beside the obvious way to it.

mod support;

use stagewise::keypad::{Dials, Key, count_dials_mod};
use stagewise::{BigUint, Budget, Rule, Stage, count_dials, rule, to_decimal};
use std::array::from_fn;
use std::hint::black_box;
use std::time::Duration;
use support::{is_wanted, median, race, time};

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

/// The ten counts in `u128`, with the moves written out.
fn plain_loop(fuel: u64, key: usize) -> u128 {
    let mut c = [1_u128; 10];
    for _ in 0..fuel {
        c = [
            c[4] + c[6],
            c[6] + c[8],
            c[7] + c[9],
            c[4] + c[8],
            c[0] + c[3] + c[9],
            0,
            c[0] + c[1] + c[7],
            c[2] + c[6],
            c[1] + c[3],
            c[2] + c[4],
        ];
    }
    c[key]
}

/// The count from key 1 at an even fuel, which is 2^(fuel/2 - 1) F(fuel + 3).
#[inline(always)]
fn plain_doubling(
    fuel: u64,
    add: impl Fn(u64, u64) -> u64,
    mul: impl Fn(u64, u64) -> u64,
    modulus: u64,
) -> u64 {
    let (index, shift) = (fuel + 3, fuel / 2 - 1);
    let (mut at, mut after, mut power) = (0, 1, 1);
    for bit in (0..=index.ilog2()).rev() {
        let even = mul(at, add(add(after, after), modulus - at));
        let odd = add(mul(at, at), mul(after, after));
        (at, after) = if index >> bit & 1 == 0 { (even, odd) } else { (odd, add(even, odd)) };
        power = mul(power, power);
        if shift >> bit & 1 == 1 {
            power = add(power, power);
        }
    }
    mul(at, power)
}

/// `%` on the narrowest type that holds a product.
#[inline(always)]
fn plain_mod(fuel: u64, m: u64) -> u64 {
    let add = |a: u64, b: u64| if a >= m - b { a - (m - b) } else { a + b };
    if m <= u32::MAX.into() {
        plain_doubling(fuel, add, |a, b| a * b % m, m)
    } else {
        plain_doubling(fuel, add, |a, b| (u128::from(a) * u128::from(b) % u128::from(m)) as u64, m)
    }
}

fn small_fuels() {
    let calls = || (0..10).flat_map(|_| 1..=100).map(black_box);
    let low_word = |count: BigUint| count.iter_u64_digits().next().unwrap_or(0);
    race(
        "1,000 x count_dials, fuel 1 to 100 / u128 loop",
        || {
            calls()
                .map(|fuel| low_word(count_dials(fuel, black_box(1)).unwrap()))
                .fold(0, u64::wrapping_add)
        },
        || {
            calls()
                .map(|fuel| black_box(plain_loop(fuel, black_box(1))) as u64)
                .fold(0, u64::wrapping_add)
        },
    );
}

fn moduli() {
    let fuels = || (0..1_000).map(|call| black_box(10_u64.pow(18) + 2 * call));
    let ours = |m: u64| {
        move || {
            fuels().map(|fuel| count_dials_mod(fuel, 1, black_box(m)).unwrap()).collect::<Vec<_>>()
        }
    };
    for m in [10, 1_000_000_007, 1 << 32, 10_u64.pow(18), u64::MAX] {
        race(&format!("1,000 x count_dials_mod {m} / doubling with %"), ours(m), || {
            fuels().map(|fuel| plain_mod(fuel, black_box(m))).collect()
        });
    }
    race("1,000 x count_dials_mod 10^9 + 7 / % by a constant", ours(1_000_000_007), || {
        fuels().map(|fuel| plain_mod(fuel, 1_000_000_007)).collect()
    });
}

/// Run it with the feature `fast-bigint`, or the largest fuel takes minutes.
fn growth() {
    let mut before: Option<[Duration; 2]> = None;
    for (fuel, rounds) in [(1_000_000, 9), (10_000_000, 3), (100_000_000, 1)] {
        let name = format!("growth, fuel {fuel}.");
        if is_wanted(&name) {
            let (mut counting, mut printing) = (Vec::new(), Vec::new());
            for _ in 0..rounds {
                let (count, taken) = time(|| count_dials(fuel, 1).unwrap());
                counting.push(taken);
                printing.push(time(|| to_decimal(&count)).1);
            }
            let (counting, printing) = (median(&mut counting), median(&mut printing));
            println!("{name:<62} count {counting:>9.2?}   digits {printing:>9.2?}");
            let now = [counting, counting + printing];
            if let Some(before) = before.replace(now) {
                let [alone, printed] = [0, 1].map(|i| now[i].div_duration_f64(before[i]));
                println!("    {alone:.1}x as long as the last, or {printed:.1}x with digits");
            }
        }
    }
}

fn main() {
    small_fuels();
    moduli();
    growth();
    let bits = rule(|last: u8| 0..=1 - last).tally::<BigUint>([0]);
    if is_wanted("exact jump") {
        let (_, taken) = time(|| bits.jump(10_000_000, &Budget::new()).unwrap());
        println!("{:<62} ours {taken:>9.2?}", "exact jump, two states, 10^7 steps");
    }
    let tuned = |fuel: u64| move || count_dials(black_box(fuel), 1).unwrap();
    race("count_dials, fuel 10^6 / 10x10 matrix power", tuned(1_000_000), || {
        matrix_power(1_000_000)
    });
    race("count_dials, fuel 10^5 / plain stages", tuned(100_000), || {
        Dials::new().after(100_000).count(Key::One)
    });
}
