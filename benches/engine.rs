//! The engine beside hand-written loops, `cached` and `pathfinding`.

mod support;

use pathfinding::prelude::{count_paths, dijkstra_all};
use stagewise::weight::{Checked, Mod};
use stagewise::{BigUint, Budget, Rule, Stage, rule};
use support::dominoes::{self, array_loop, dense_tally, hash_loop, tally};
use support::race;

const PRIME: u64 = 1_000_000_007;

fn tallies() {
    let checked = |sum: &mut u128, more: &u128| *sum = sum.checked_add(*more).unwrap();
    let big = |sum: &mut BigUint, more: &BigUint| *sum += more;
    let hashed = || tally::<Checked<u128>, 16>().get().unwrap();
    race("tally, dominoes 16x16, u128 / hash-map loop", hashed, || hash_loop::<_, 16>(1, checked));
    race("tally, dominoes 16x16, BigUint / hash-map loop", tally::<BigUint, 16>, || {
        hash_loop::<_, 16>(BigUint::ONE, big)
    });
    race(
        "dense, dominoes 16x16, u128 / array loop",
        || dense_tally::<Checked<u128>, 16>().get().unwrap(),
        || array_loop::<_, 16>((0, 1), checked),
    );
    race("dense, dominoes 16x16, BigUint / array loop", dense_tally::<BigUint, 16>, || {
        array_loop::<_, 16>((BigUint::ZERO, BigUint::ONE), big)
    });
    race("tally, dominoes 16x16, u128 / cached", hashed, dominoes::memoised);
    race(
        "tally, dominoes 12x12, usize / pathfinding count_paths",
        || tally::<Checked<usize>, 12>().get().unwrap(),
        || {
            let moves = |&(cell, covered): &(u32, u32)| {
                let all = dominoes::moves(covered, cell as usize, 12).map(move |to| (cell + 1, to));
                all.filter(move |_| cell < 144)
            };
            count_paths((0, 0), moves, |&state| state == (144, 0))
        },
    );
}

/// The slides of an 8-puzzle position, which has four bits for each cell and then the blank's cell.
fn slides(position: u64) -> impl Iterator<Item = u64> {
    let blank: u64 = position >> 36;
    let cells = [
        (!blank.is_multiple_of(3)).then(|| blank - 1),
        (blank % 3 < 2).then_some(blank + 1),
        blank.checked_sub(3),
        (blank < 6).then_some(blank + 3),
    ];
    cells.into_iter().flatten().map(move |cell| {
        let tile: u64 = position >> (4 * cell) & 15;
        position ^ tile << (4 * cell) ^ tile << (4 * blank) ^ (blank ^ cell) << 36
    })
}

fn layers() {
    const SOLVED: u64 = 8 << 36 | 0x8765_4321;
    race(
        "layers, 8-puzzle / pathfinding dijkstra_all",
        || rule(slides).layers([SOLVED]).sizes(&Budget::new()).unwrap().iter().sum(),
        || dijkstra_all(&SOLVED, |&position| slides(position).map(|next| (next, 1_u32))).len() + 1,
    );
}

fn domino_rows(above: u32) -> impl Iterator<Item = u32> {
    let pairs_up = |free: u32| free.is_multiple_of(3) && (free / 3) & (free / 3 * 2) == 0;
    (0..1024).filter(move |below| above & below == 0 && pairs_up(1023 ^ above ^ below))
}

/// Over the reachable states alone, with one remainder for each entry of a product.
fn matrix_power(mut steps: u64) -> u64 {
    let graph = rule(domino_rows).graph([0], &Budget::new()).unwrap();
    let side: usize = graph.len();
    let mut power: Vec<u64> = vec![0; side * side];
    (0..side)
        .for_each(|from| graph.by_index().successors(&from, |to| power[from * side + to] += 1));
    let product = |rows: &[u64], square: &[u64]| -> Vec<u64> {
        let columns: Vec<u64> =
            (0..side * side).map(|i| square[i % side * side + i / side]).collect();
        let dot =
            |a: &[u64], b: &[u64]| a.iter().zip(b).map(|(a, b)| u128::from(a * b)).sum::<u128>();
        let entries =
            rows.chunks(side).flat_map(|row| columns.chunks(side).map(|column| dot(row, column)));
        entries.map(|sum| (sum % u128::from(PRIME)) as u64).collect()
    };
    let mut counts: Vec<u64> = (0..side).map(|state| u64::from(state == 0)).collect();
    while steps > 0 {
        if steps & 1 == 1 {
            counts = product(&counts, &power);
        }
        power = product(&power, &power);
        steps >>= 1;
    }
    counts[0]
}

/// Jumps that no matrix or recurrence can shorten, so that the choice of method is all their cost.
fn jumps_that_must_step() {
    let mix = rule(|x: u32| [x + 1, 7 * x + 3, x * x + 1].map(|to| to % 2_000));
    let (exact, modular) = (mix.tally::<BigUint>([0]), mix.tally::<Mod<PRIME>>([0]));
    let jump = || exact.jump(10_000, &Budget::new()).unwrap().get(&0);
    race("jump, 2,000 states, BigUint, 10^4 / steps", jump, || exact.clone().after(10_000).get(&0));
    for steps in [30, 1_000, 10_000] {
        let jump = || modular.jump(steps, &Budget::new()).unwrap().get(&0);
        let name = format!("jump, 2,000 states, modular, {steps} / steps");
        race(&name, jump, || modular.clone().after(steps).get(&0));
    }
    let (walk, line) = (rule(|x: i64| [x - 1, x + 1]), rule(|x: u64| [x + 1]));
    let (walk, line) = (walk.tally::<Mod<PRIME>>([0]), line.tally::<Mod<PRIME>>([0]));
    let jump = || walk.jump(2_000, &Budget::new()).unwrap().get(&0);
    race("jump, an endless walk, 2,000 / steps", jump, || walk.clone().after(2_000).get(&0));
    let jump = || line.jump(100_000, &Budget::new()).unwrap().total();
    race("jump, no state twice, 10^5 / steps", jump, || line.clone().after(100_000).total());
}

fn main() {
    tallies();
    layers();
    jumps_that_must_step();
    let far: u64 = 10_u64.pow(18);
    let start = rule(domino_rows).tally_mod([0], PRIME).unwrap();
    race(
        "jump, dominoes 10 x 10^18 / matrix power",
        || start.jump(far, &Budget::new()).unwrap().get(&0).get(),
        || matrix_power(far),
    );
}
