//! Large tables from the obvious rule, each beside what a user would otherwise write or call.

mod support;

use hashbrown::HashMap;
use stagewise::weight::{MinPlus, Prob};
use stagewise::{Budget, memoize, weighted_rule, weighted_step_rule};
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;
use support::terrain::numbers;
use support::{is_wanted, median, race, report, time};

static BUDGET: Budget = Budget::new();

/// The cheapest way down a picture, by steps to one of the three pixels below.
fn seam() {
    let n = black_box(3_000);
    let energy: &Vec<u32> = &numbers(n * n, 256).into_iter().map(|value| value as u32).collect();
    let ours = || {
        let down = weighted_rule(|(y, x): (usize, usize)| {
            [x.wrapping_sub(1), x, x + 1]
                .into_iter()
                .filter(move |&x| y + 1 < n && x < n)
                .map(move |x| ((y + 1, x), MinPlus::new(energy[(y + 1) * n + x])))
        });
        let top = (0..n).map(|x| ((0, x), MinPlus::new(energy[x])));
        let table = stagewise::Tally::new(down, top, ()).dense_grid([n, n], &BUDGET).unwrap();
        let table = table.sweep(&BUDGET).unwrap();
        (0..n).map(|x| table.get(&(n - 1, x)).value().unwrap()).min()
    };
    race("dense sweep, a seam down 3000x3000 / a loop", ours, || {
        let mut cost = vec![0; n * n];
        cost[..n].copy_from_slice(&energy[..n]);
        for y in 1..n {
            let (above, row) = cost[(y - 1) * n..].split_at_mut(n);
            for x in 0..n {
                let least = above[x.saturating_sub(1)].min(above[x]).min(above[(x + 1).min(n - 1)]);
                row[x] = least + energy[y * n + x];
            }
        }
        cost[(n - 1) * n..].iter().copied().min()
    });
}

fn matrix_chain() {
    fn least(first: usize, end: usize, sides: &[u64], memo: &mut [u64]) -> u64 {
        if memo[first * sides.len() + end] != u64::MAX {
            return memo[first * sides.len() + end];
        }
        let mut best = if end - first == 1 { 0 } else { u64::MAX };
        for cut in first + 1..end {
            let parts = least(first, cut, sides, memo) + least(cut, end, sides, memo);
            best = best.min(parts + sides[first] * sides[cut] * sides[end]);
        }
        memo[first * sides.len() + end] = best;
        best
    }
    let (sides, n) = (&numbers(501, 100), black_box(500));
    let ours = || {
        let cost = memoize::<_, u64, _>(|(first, end): (usize, usize), sub| {
            let mut best = if end - first == 1 { 0 } else { u64::MAX };
            for cut in first + 1..end {
                let parts = sub.get((first, cut))? + sub.get((cut, end))?;
                best = best.min(parts + sides[first] * sides[cut] * sides[end]);
            }
            Ok(best)
        });
        cost.dense_grid([n + 1; 2], &BUDGET).unwrap().get((0, n), &BUDGET).unwrap()
    };
    race("dense memoize, intervals of 500 matrices / a recursion over an array", ours, || {
        least(0, n, sides, &mut vec![u64::MAX; (n + 1) * (n + 1)])
    });
}

fn time_warping() {
    type Memo = HashMap<(usize, usize), u64, foldhash::fast::FixedState>;
    fn least((i, j): (usize, usize), (a, b): (&[u64], &[u64]), memo: &mut Memo) -> u64 {
        if let Some(&known) = memo.get(&(i, j)) {
            return known;
        }
        let before =
            match (i, j) {
                (0, 0) => 0,
                (0, _) => least((0, j - 1), (a, b), memo),
                (_, 0) => least((i - 1, 0), (a, b), memo),
                _ => (least((i - 1, j), (a, b), memo).min(least((i, j - 1), (a, b), memo)))
                    .min(least((i - 1, j - 1), (a, b), memo)),
            };
        memo.insert((i, j), before + a[i].abs_diff(b[j]));
        before + a[i].abs_diff(b[j])
    }
    let (signals, n) = (numbers(2_400, 1_000), black_box(1_200));
    let ((a, b), end) = (signals.split_at(n), (n - 1, n - 1));
    let by_hand = || least(end, (a, b), &mut Memo::default());
    let sweep = || {
        let warp = weighted_rule(|(i, j): (usize, usize)| {
            [(i + 1, j), (i, j + 1), (i + 1, j + 1)]
                .into_iter()
                .filter(|&(i, j)| i < n && j < n)
                .map(|(i, j)| ((i, j), MinPlus::new(a[i].abs_diff(b[j]))))
        });
        let table = warp.tally([(0, 0)]).sweep(&BUDGET).unwrap();
        table.get(&end).value().unwrap() + a[0].abs_diff(b[0])
    };
    race("hashed sweep, time warping 1200x1200 / a hashbrown memo", sweep, by_hand);
    let memoized = || {
        let mut cost = memoize::<_, u64, _>(|(i, j): (usize, usize), sub| {
            let before = match (i, j) {
                (0, 0) => 0,
                (0, _) => sub.get((0, j - 1))?,
                (_, 0) => sub.get((i - 1, 0))?,
                _ => sub.get((i - 1, j))?.min(sub.get((i, j - 1))?).min(sub.get((i - 1, j - 1))?),
            };
            Ok(before + a[i].abs_diff(b[j]))
        });
        cost.get(end, &BUDGET).unwrap()
    };
    race("hashed memoize, time warping 1200x1200 / a hashbrown memo", memoized, by_hand);
}

/// It reads the model, and prints the log of the best path's chance and the seconds that it took.
const HMMLEARN: &str = "
import json, sys, time, numpy
from hmmlearn.hmm import CategoricalHMM
moves, emits, symbols = map(numpy.array, json.load(sys.stdin))
hmm = CategoricalHMM(len(moves))
hmm.startprob_, hmm.transmat_, hmm.emissionprob_ = moves[0], moves, emits
def decode():
    started = time.perf_counter()
    return hmm.decode(symbols[:, None])[0], time.perf_counter() - started
print(*sorted((decode() for _ in range(7)), key=lambda run: run[1])[3])
";

/// `STAGEWISE_PYTHON` must name a Python that has `hmmlearn`.
fn viterbi() {
    let name = "best_path, 20 states and 100,000 steps / hmmlearn";
    let Some(python) = std::env::var_os("STAGEWISE_PYTHON").filter(|_| is_wanted(name)) else {
        return;
    };
    let chances = |columns: usize| -> Vec<Vec<f64>> {
        let row = |row: &[u64]| {
            let total = row.iter().map(|&n| n as f64 + 1.0).sum::<f64>();
            row.iter().map(|&n| (n as f64 + 1.0) / total).collect()
        };
        numbers(20 * columns, 1_000).chunks(columns).map(row).collect()
    };
    let (moves, emits, symbols) = (&chances(20), &chances(8), &numbers(100_000, 8));
    let by_indices = || {
        let hmm = weighted_step_rule(|from: usize, step| {
            let symbol = symbols[step] as usize;
            (0..moves.len()).map(move |to| (to, Prob::new(moves[from][to] * emits[to][symbol])))
        });
        hmm.tally([0]).best_path(symbols.len() as u64, |_| true, &BUDGET).unwrap().unwrap().1.ln()
    };
    let by_slices = || {
        let column = |symbol: usize| emits.iter().map(|row| row[symbol]).collect();
        let emitters: Vec<Vec<f64>> = (0..8).map(column).collect();
        let hmm = weighted_step_rule(|from: usize, step| {
            let chances = moves[from].iter().zip(&emitters[symbols[step] as usize]);
            chances.map(|(moves, emits)| Prob::new(moves * emits)).enumerate()
        });
        hmm.tally([0]).best_path(symbols.len() as u64, |_| true, &BUDGET).unwrap().unwrap().1.ln()
    };
    let mut peer = Command::new(python);
    let peer = peer.args(["-c", HMMLEARN]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut peer = peer.spawn().unwrap();
    let model = format!("[{moves:?}, {emits:?}, {symbols:?}]");
    peer.stdin.take().unwrap().write_all(model.as_bytes()).unwrap();
    let printed = String::from_utf8(peer.wait_with_output().unwrap().stdout).unwrap();
    let [ln, seconds]: [f64; 2] =
        Vec::from_iter(printed.split_whitespace().map(|n| n.parse().unwrap())).try_into().unwrap();
    for (form, ours) in [("indices", &by_indices as &dyn Fn() -> f64), ("slices", &by_slices)] {
        assert!((ours() / ln - 1.0).abs() < 1e-9, "{name}: the answers differ");
        let our_time = median(&mut [(); 7].map(|()| time(ours).1));
        report(&format!("{name}, by {form}"), our_time, Duration::from_secs_f64(seconds));
    }
}

fn main() {
    seam();
    matrix_chain();
    time_warping();
    viterbi();
}
