//! Hidden Markov models and Markov chains, beside the loops that people write by hand.

mod support;

use stagewise::engine::{AnyRule, Trellis};
use stagewise::weight::Prob;
use stagewise::{Budget, weighted_rule, weighted_step_rule};
use support::{is_wanted, race, race_by, report, time};

const STEPS: usize = 10_000;
const SYMBOLS: usize = 8;

fn scramble(n: usize) -> usize {
    ((n as u64 + 1).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44) as usize
}

/// The first state is 0, and each move emits a symbol from its target.
struct Model {
    states: usize,
    /// By source and then by target.
    moves: Vec<f64>,
    /// By symbol and then by state.
    emissions: Vec<f64>,
    symbols: Vec<usize>,
}

impl Model {
    fn new(states: usize) -> Self {
        let chance =
            |n: usize, among: usize| (scramble(n) % 1_000 + 1) as f64 / (500 * among) as f64;
        Self {
            states,
            moves: (0..states * states).map(|n| chance(n, states)).collect(),
            emissions: (0..SYMBOLS * states).map(|n| chance(n + 999, SYMBOLS)).collect(),
            symbols: (0..STEPS).map(|step| scramble(step) % SYMBOLS).collect(),
        }
    }

    fn in_logarithms(&self) -> Self {
        let logs = |chances: &[f64]| chances.iter().map(|chance| chance.ln()).collect();
        let (moves, emissions) = (logs(&self.moves), logs(&self.emissions));
        Self { states: self.states, moves, emissions, symbols: self.symbols.clone() }
    }

    fn row(&self, from: usize) -> &[f64] {
        &self.moves[from * self.states..][..self.states]
    }

    fn emitted(&self, step: usize) -> &[f64] {
        &self.emissions[self.symbols[step] * self.states..][..self.states]
    }

    fn trellis(&self) -> Trellis<impl AnyRule<Prob, State = usize>, Prob> {
        let hmm = weighted_step_rule(|from: usize, step| {
            let chances = self.row(from).iter().zip(self.emitted(step));
            chances.map(|(moves, emits)| Prob::new(moves * emits)).enumerate()
        });
        hmm.tally([0]).trellis(STEPS as u64, |_| true, &Budget::new()).unwrap()
    }

    /// Rabiner's scaled passes. Like the next, it gives the log-likelihood and one posterior.
    fn rescaled(&self) -> (f64, f64) {
        let n = self.states;
        let (mut forward, mut backward) = (vec![0.0; (STEPS + 1) * n], vec![1.0; (STEPS + 1) * n]);
        let (mut scales, mut emitted) = (vec![0.0; STEPS], vec![0.0; n]);
        forward[0] = 1.0;
        for (step, scale) in scales.iter_mut().enumerate() {
            let (before, after) = forward[step * n..][..2 * n].split_at_mut(n);
            for (from, so_far) in before.iter().enumerate() {
                after
                    .iter_mut()
                    .zip(self.row(from))
                    .for_each(|(sum, moves)| *sum += so_far * moves);
            }
            after.iter_mut().zip(self.emitted(step)).for_each(|(sum, emits)| *sum *= emits);
            *scale = after.iter().sum::<f64>().recip();
            after.iter_mut().for_each(|sum| *sum *= *scale);
        }
        for (step, scale) in scales.iter().enumerate().rev() {
            let (before, after) = backward[step * n..][..2 * n].split_at_mut(n);
            for ((product, rest), emits) in emitted.iter_mut().zip(after).zip(self.emitted(step)) {
                *product = *rest * emits * scale;
            }
            for (from, sum) in before.iter_mut().enumerate() {
                *sum = self.row(from).iter().zip(&emitted).map(|(moves, rest)| moves * rest).sum();
            }
        }
        let ln: f64 = scales.iter().map(|scale| -scale.ln()).sum();
        (ln, forward[100 * n] * backward[100 * n])
    }

    /// For a model in logarithms.
    fn by_log_sum_exp(&self) -> (f64, f64) {
        let n = self.states;
        let mut forward = vec![f64::NEG_INFINITY; (STEPS + 1) * n];
        let mut backward = vec![0.0; (STEPS + 1) * n];
        forward[0] = 0.0;
        for step in 0..STEPS {
            let (before, after) = forward[step * n..][..2 * n].split_at_mut(n);
            for (to, (sum, emits)) in after.iter_mut().zip(self.emitted(step)).enumerate() {
                *sum = emits
                    + log_sum_exp((0..n).map(|from| before[from] + self.moves[from * n + to]));
            }
        }
        for step in (0..STEPS).rev() {
            let (before, after) = backward[step * n..][..2 * n].split_at_mut(n);
            for (from, sum) in before.iter_mut().enumerate() {
                let terms = self.row(from).iter().zip(self.emitted(step)).zip(&*after);
                *sum = log_sum_exp(terms.map(|((moves, emits), rest)| moves + emits + rest));
            }
        }
        let ln = log_sum_exp(forward[STEPS * n..].iter().copied());
        (ln, (forward[100 * n] + backward[100 * n] - ln).exp())
    }
}

fn log_sum_exp(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let most = logs.clone().fold(f64::NEG_INFINITY, f64::max);
    most + logs.map(|log| (log - most).exp()).sum::<f64>().ln()
}

fn passes() {
    let digest = |(ln, posterior): (f64, f64)| format!("{ln:.4} {posterior:.5}");
    for states in [4, 20] {
        let model = Model::new(states);
        let logs = model.in_logarithms();
        let ours = || {
            let trellis = model.trellis();
            (trellis.total().ln(), trellis.marginal(100, &0))
        };
        let name = format!("forward and backward, {states} states");
        race_by(&format!("{name} / rescaled f64"), (ours, digest), (|| model.rescaled(), digest));
        race_by(
            &format!("{name} / log-sum-exp"),
            (ours, digest),
            (|| logs.by_log_sum_exp(), digest),
        );
    }
}

fn best_paths() {
    let trellis = Model::new(20);
    let trellis = trellis.trellis();
    let moves_of = |rank: usize| trellis.best_paths().nth(rank).unwrap().0.moves();
    race("the 1,000th best path / the best", || moves_of(999), || moves_of(0));
}

/// The expected moves of a game on the states `0..len`, whose moves are equally likely.
fn absorption<const MOVES: usize>(
    name: &str,
    (len, start): (usize, usize),
    moves: impl Fn(usize) -> Option<[usize; MOVES]>,
) {
    if !is_wanted(name) {
        return;
    }
    let chance = 1.0 / MOVES as f64;
    let game = weighted_rule(|at| moves(at).into_iter().flatten().map(|to| (to, chance)));
    let solve =
        || game.tally([start]).absorption(&Budget::new()).unwrap().expected_steps().unwrap();
    let (expected, ours) = time(solve);

    // Stepping can take minutes, so a few steps are timed and scaled to the mean length of a game.
    // To get nine digits, it would need up to twenty times that many.
    const TIMED_STEPS: u32 = 300;
    let table: Vec<_> = (0..len).map(&moves).collect();
    let (mut now, mut next) = (vec![1.0 / len as f64; len], vec![0.0; len]);
    let (_, some) = time(|| {
        for _ in 0..TIMED_STEPS {
            for (weight, targets) in now.iter_mut().zip(&table) {
                let share = std::mem::take(weight) * chance;
                targets.iter().flatten().for_each(|&to| next[to] += share);
            }
            std::mem::swap(&mut now, &mut next);
        }
        now[start]
    });
    let name = format!("{name}, {expected:.0} moves / as many steps");
    report(&name, ours, some.mul_f64(expected / f64::from(TIMED_STEPS)));
}

fn games() {
    const LEN: usize = 100_000;
    for (name, reach) in [("absorption, short snakes", 50), ("absorption, long snakes", LEN)] {
        let slide = |to: usize| match scramble(to) % 10 {
            0 => (to + scramble(to + LEN) % (2 * reach)).abs_diff(reach) % LEN,
            _ => to,
        };
        let throws = |at: usize| [1, 2, 3, 4, 5, 6].map(|face| slide(at + face).min(LEN));
        absorption(name, (LEN + 1, 0), |at| (at < LEN).then(|| throws(at)));
    }
    const SIDE: usize = 317;
    let is_inside = |at: usize| [at / SIDE, at % SIDE].iter().all(|x| (1..SIDE - 1).contains(x));
    absorption("absorption, walk on a square", (SIDE * SIDE, SIDE * SIDE / 2), |at| {
        is_inside(at).then(|| [at - 1, at + 1, at - SIDE, at + SIDE])
    });
}

fn main() {
    passes();
    best_paths();
    games();
}
