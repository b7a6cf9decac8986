use quickcheck::{Arbitrary, Gen};

/// A small graph with loops, repeated edges and repeated starts. Each edge has a weight.
#[derive(Clone, Debug)]
pub struct Multigraph {
    pub edges: Vec<Vec<(usize, u64)>>,
    pub starts: Vec<usize>,
}

/// The states of a walk, which edge it took from each, and the weights of those edges.
#[derive(Clone, Debug)]
pub struct Walk {
    pub states: Vec<usize>,
    pub choices: Vec<usize>,
    pub weights: Vec<u64>,
}

impl Walk {
    pub fn end(&self) -> usize {
        *self.states.last().unwrap()
    }
}

fn below(g: &mut Gen, bound: usize) -> usize {
    u32::arbitrary(g).reverse_bits() as usize / 7 % bound
}

impl Arbitrary for Multigraph {
    fn arbitrary(g: &mut Gen) -> Self {
        let len = 1 + below(g, 7);
        let edges = (0..len)
            .map(|_| (0..below(g, 4)).map(|_| (below(g, len), below(g, 10) as u64)).collect())
            .collect();
        Self { edges, starts: (0..below(g, 4)).map(|_| below(g, len)).collect() }
    }
}

impl Multigraph {
    /// The same graph of this size in every run. A third of its states are starts, each once.
    pub fn with_states(len: usize) -> Self {
        let g = &mut Gen::from_size_and_seed(1, len as u64);
        let edges = (0..len)
            .map(|_| (0..below(g, 5)).map(|_| (below(g, len), below(g, 10) as u64)).collect())
            .collect();
        Self { edges, starts: (0..len).step_by(3).collect() }
    }

    pub fn targets(&self, from: usize) -> impl Iterator<Item = usize> {
        self.edges[from].iter().map(|&(to, _)| to)
    }

    /// Every walk of this length, in order.
    pub fn walks(&self, moves: usize) -> Vec<Walk> {
        if moves == 0 {
            let stay = |&start| Walk { states: vec![start], choices: vec![], weights: vec![] };
            return self.starts.iter().map(stay).collect();
        }
        let mut longer = Vec::new();
        for walk in self.walks(moves - 1) {
            for (choice, &(to, weight)) in self.edges[walk.end()].iter().enumerate() {
                let mut walk = walk.clone();
                walk.states.push(to);
                walk.choices.push(choice);
                walk.weights.push(weight);
                longer.push(walk);
            }
        }
        longer
    }

    pub fn distance(&self, to: usize) -> Option<usize> {
        (0..self.edges.len()).find(|&moves| self.walks(moves).iter().any(|walk| walk.end() == to))
    }
}
