//! The loops that one would write by hand. Each walks its best tree, and returns its size.

use crate::support::terrain::numbers;

/// The nodes of a tree in which `parts` gives the children of each.
fn nodes<S>(root: S, parts: impl Fn(S) -> Vec<S>) -> usize {
    let (mut waiting, mut nodes) = (vec![root], 0);
    while let Some(state) = waiting.pop() {
        waiting.extend(parts(state));
        nodes += 1;
    }
    nodes
}

/// The spans of at least `least` items, each after those inside it.
fn spans(n: usize, least: usize) -> impl DoubleEndedIterator<Item = (usize, usize)> {
    (0..=n).rev().flat_map(move |i| (i + least..=n).map(move |j| (i, j)))
}

pub fn matrix_chain(side: &[u64]) -> (u64, usize) {
    let (n, width) = (side.len() - 1, side.len());
    let mut table = vec![0; width * width];
    let cost = |table: &[u64], i: usize, k: usize, j: usize| {
        table[i * width + k] + table[k * width + j] + side[i] * side[k] * side[j]
    };
    for (i, j) in spans(n, 2) {
        table[i * width + j] = (i + 1..j).fold(u64::MAX, |best, k| best.min(cost(&table, i, k, j)));
    }
    let parts = |(i, j)| {
        let cut = (i + 1..j).find(|&k| cost(&table, i, k, j) == table[i * width + j]);
        cut.map_or(Vec::new(), |k| vec![(i, k), (k, j)])
    };
    (table[n], nodes((0, n), parts))
}

pub const SYMBOLS: usize = 8;
const RULES_OF_A_SYMBOL: usize = 8;

pub struct Grammar {
    pub rules: Vec<Vec<(usize, usize, f64)>>,
    /// For each word of the sentence, the chance that each symbol gives it.
    pub emits: Vec<[f64; SYMBOLS]>,
}

type Span = (usize, usize, usize);

impl Grammar {
    pub fn random(words: usize) -> Self {
        let mut random = numbers(10_000, 1_000).into_iter().map(|number| number as usize);
        let mut next = || random.next().unwrap();
        let mut rule = |_| (next() % SYMBOLS, next() % SYMBOLS, (1 + next()) as f64 / 8e3);
        let rules = (0..SYMBOLS).map(|_| (0..RULES_OF_A_SYMBOL).map(&mut rule).collect()).collect();
        let emits = (0..words).map(|_| [(); SYMBOLS].map(|()| (1 + next()) as f64 / 2e4)).collect();
        Self { rules, emits }
    }

    fn cell(&self, (symbol, i, j): Span) -> usize {
        let width = self.emits.len() + 1;
        (symbol * width + i) * width + j
    }

    /// Each symbol over each span, after those inside it.
    fn items(&self) -> impl DoubleEndedIterator<Item = Span> {
        spans(self.emits.len(), 1).flat_map(|(i, j)| (0..SYMBOLS).map(move |symbol| (symbol, i, j)))
    }

    fn word_chance(&self, (symbol, i, j): Span) -> f64 {
        if j == i + 1 { self.emits[i][symbol] } else { 0.0 }
    }

    /// The chances of the sentence and of its best parse.
    pub fn best_parse(&self) -> ([f64; 2], usize) {
        let mut table = vec![[0.0; 2]; self.cell((SYMBOLS, 0, 0))];
        for item @ (symbol, i, j) in self.items() {
            let [mut sum, mut best] = [self.word_chance(item); 2];
            for &(left, right, chance) in &self.rules[symbol] {
                for k in i + 1..j {
                    let (a, b) = (table[self.cell((left, i, k))], table[self.cell((right, k, j))]);
                    sum += chance * a[0] * b[0];
                    let tree = chance * a[1] * b[1];
                    best = if best > tree { best } else { tree };
                }
            }
            table[self.cell(item)] = [sum, best];
        }
        let best = |item| table[self.cell(item)][1];
        let parts = |item @ (symbol, i, j): Span| {
            let mut ways = self.rules[symbol].iter().flat_map(|&(left, right, chance)| {
                (i + 1..j).map(move |k| (chance, (left, i, k), (right, k, j)))
            });
            let way = ways.find(|&(chance, a, b)| chance * best(a) * best(b) == best(item));
            way.map_or(Vec::new(), |(_, a, b)| vec![a, b])
        };
        let root = (0, 0, self.emits.len());
        (table[self.cell(root)], nodes(root, parts))
    }

    pub fn marginal(&self, asked: Span) -> f64 {
        let mut inside = vec![0.0; self.cell((SYMBOLS, 0, 0))];
        let mut outside = inside.clone();
        for item @ (symbol, i, j) in self.items() {
            let mut sum = self.word_chance(item);
            for &(left, right, chance) in &self.rules[symbol] {
                for k in i + 1..j {
                    sum +=
                        chance * inside[self.cell((left, i, k))] * inside[self.cell((right, k, j))];
                }
            }
            inside[self.cell(item)] = sum;
        }
        let root = self.cell((0, 0, self.emits.len()));
        outside[root] = 1.0;
        for item @ (symbol, i, j) in self.items().rev() {
            for &(left, right, chance) in &self.rules[symbol] {
                let above = outside[self.cell(item)] * chance;
                for k in i + 1..j {
                    let (a, b) = (self.cell((left, i, k)), self.cell((right, k, j)));
                    outside[a] += above * inside[b];
                    outside[b] += above * inside[a];
                }
            }
        }
        inside[self.cell(asked)] * outside[self.cell(asked)] / inside[root]
    }
}

pub const PAIR_WEIGHT: f64 = 1.5;

/// The bases are A, C, G and U.
pub fn can_pair(a: u8, b: u8) -> bool {
    a + b == 3 || a + b == 5
}

pub fn most_pairs(rna: &[u8]) -> (i32, usize) {
    let (n, width) = (rna.len(), rna.len() + 1);
    let mut table = vec![0; width * width];
    let paired = |table: &[i32], i: usize, k: usize, j: usize| {
        1 + table[(i + 1) * width + k] + table[(k + 1) * width + j]
    };
    for (i, j) in spans(n, 1) {
        let mut best = table[(i + 1) * width + j];
        for k in i + 4..j {
            if can_pair(rna[i], rna[k]) {
                best = best.max(paired(&table, i, k, j));
            }
        }
        table[i * width + j] = best;
    }
    let parts = |(i, j): (usize, usize)| {
        let best = table[i * width + j];
        if i == j || best == table[(i + 1) * width + j] {
            return Vec::from_iter((i < j).then_some((i + 1, j)));
        }
        let is_best = |&k: &usize| can_pair(rna[i], rna[k]) && paired(&table, i, k, j) == best;
        (i + 4..j).find(is_best).map_or(Vec::new(), |k| vec![(i + 1, k), (k + 1, j)])
    };
    (table[n], nodes((0, n), parts))
}

pub fn fold_marginal(rna: &[u8], asked: (usize, usize)) -> f64 {
    let n = rna.len();
    let cell = |i: usize, j: usize| i * (n + 1) + j;
    let (mut inside, mut outside) = (vec![1.0; cell(n + 1, 0)], vec![0.0; cell(n + 1, 0)]);
    for (i, j) in spans(n, 1) {
        let mut sum = inside[cell(i + 1, j)];
        for k in i + 4..j {
            if can_pair(rna[i], rna[k]) {
                sum += PAIR_WEIGHT * inside[cell(i + 1, k)] * inside[cell(k + 1, j)];
            }
        }
        inside[cell(i, j)] = sum;
    }
    outside[cell(0, n)] = 1.0;
    for (i, j) in spans(n, 1).rev() {
        let above = outside[cell(i, j)];
        outside[cell(i + 1, j)] += above;
        for k in i + 4..j {
            if can_pair(rna[i], rna[k]) {
                outside[cell(i + 1, k)] += above * PAIR_WEIGHT * inside[cell(k + 1, j)];
                outside[cell(k + 1, j)] += above * PAIR_WEIGHT * inside[cell(i + 1, k)];
            }
        }
    }
    inside[cell(asked.0, asked.1)] * outside[cell(asked.0, asked.1)] / inside[cell(0, n)]
}

/// The least sum of the rows of the joins, where `rows` has those of each set of tables.
pub fn join_order(rows: &[u64]) -> (u64, usize) {
    let mut table = vec![0; rows.len()];
    let rights = |set: usize| {
        let rest = set & (set - 1);
        std::iter::successors(Some(rest), move |&right| Some(right.wrapping_sub(1) & rest))
            .take_while(|&right| right != 0)
    };
    for set in (1..rows.len()).filter(|set| !set.is_power_of_two()) {
        let costs = rights(set).map(|right| rows[set] + table[set ^ right] + table[right]);
        table[set] = costs.fold(u64::MAX, u64::min);
    }
    let parts = |set: usize| {
        let is_best = |&right: &usize| rows[set] + table[set ^ right] + table[right] == table[set];
        rights(set).find(is_best).map_or(Vec::new(), |right| vec![set ^ right, right])
    };
    (table[rows.len() - 1], nodes(rows.len() - 1, parts))
}
