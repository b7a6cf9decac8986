//! `Prob` beside the two usual ways to keep a hidden Markov model from underflowing.

mod support;

use stagewise::weight::Prob;
use std::iter::Sum;
use std::ops::Mul;
use support::race_by;

const STEPS: usize = 10_000;
const SYMBOLS: usize = 8;

/// The weight of each move, by the symbol that it emits, its source and its target.
struct Model<W> {
    states: usize,
    moves: Vec<W>,
    symbols: Vec<usize>,
}

impl<W: Copy> Model<W> {
    fn new(states: usize, weigh: fn(f64) -> W) -> Self {
        let scramble =
            |n: usize| ((n as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize;
        let chance = |n| (scramble(n) + 1) as f64 / (512 * states * SYMBOLS) as f64;
        Self {
            states,
            moves: (0..SYMBOLS * states * states).map(chance).map(weigh).collect(),
            symbols: (0..STEPS).map(|step| scramble(step) % SYMBOLS).collect(),
        }
    }

    /// Both passes, each keeping every stage. `dot` makes a state's weight, and `finish` sees a stage.
    /// The result is the last stage of each.
    fn passes(
        &self,
        one: W,
        dot: impl Fn(&[W], &[W]) -> W,
        mut finish: impl FnMut(&mut [W]),
    ) -> [Vec<W>; 2] {
        let n = self.states;
        let transposed = |i: usize| self.moves[i / (n * n) * n * n + i % n * n + i / n % n];
        let into_targets: Vec<W> = (0..self.moves.len()).map(transposed).collect();
        let backwards = self.symbols.iter().rev().copied().collect();
        [(&into_targets, &self.symbols), (&self.moves, &backwards)].map(|(moves, symbols)| {
            let mut stages = vec![one; (STEPS + 1) * n];
            for (step, symbol) in symbols.iter().enumerate() {
                let (before, after) = stages[step * n..][..2 * n].split_at_mut(n);
                for (weight, row) in after.iter_mut().zip(moves[symbol * n * n..].chunks(n)) {
                    *weight = dot(before, row);
                }
                finish(after);
            }
            stages.split_off(STEPS * n)
        })
    }
}

fn dot<W: Copy + Mul<Output = W> + Sum>(a: &[W], b: &[W]) -> W {
    a.iter().zip(b).map(|(&a, &b)| a * b).sum()
}

fn log_sum_exp(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let most = logs.clone().fold(f64::NEG_INFINITY, f64::max);
    most + logs.map(|log| (log - most).exp()).sum::<f64>().ln()
}

/// Each of these gives the log-likelihoods of the two passes, added up.
fn with_prob(model: &Model<Prob>) -> f64 {
    model.passes(Prob::ONE, dot, |_| {}).iter().map(|last| last.iter().sum::<Prob>().ln()).sum()
}

fn rescaled(model: &Model<f64>) -> f64 {
    let mut ln = 0.0;
    model.passes(1.0, dot, |stage| {
        let total: f64 = stage.iter().sum();
        stage.iter_mut().for_each(|weight| *weight /= total);
        ln += total.ln();
    });
    ln
}

fn with_logarithms(model: &Model<f64>) -> f64 {
    let dot = |a: &[f64], b: &[f64]| log_sum_exp(a.iter().zip(b).map(|(a, b)| a + b));
    model.passes(0.0, dot, |_| {}).iter().map(|last| log_sum_exp(last.iter().copied())).sum()
}

fn main() {
    let digest = |ln: f64| format!("{ln:.4}");
    for states in [4, 20] {
        let probs = Model::new(states, Prob::new);
        let (floats, logs) = (Model::new(states, |chance| chance), Model::new(states, f64::ln));
        let ours = (|| with_prob(&probs), digest);
        let name = format!("Prob, forward and backward, {states} states");
        race_by(&format!("{name} / rescaled f64"), ours, (|| rescaled(&floats), digest));
        race_by(&format!("{name} / log-sum-exp"), ours, (|| with_logarithms(&logs), digest));
    }
}
