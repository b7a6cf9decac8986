//! Small random graphs with costs, and the slow, obvious list of their paths.

use quickcheck::{Arbitrary, Gen};
use stagewise::engine::{Weighted, WeightedStepped};
use stagewise::weight::Weight;
use stagewise::{Path, Tally, WeightedMoves, WeightedStepMoves};

/// It has loops, parallel moves, moves that cannot be made, and starts that cost something.
#[derive(Clone, Debug)]
pub struct Network {
    pub moves: Vec<Vec<(usize, Option<i32>)>>,
    pub starts: Vec<(usize, i32)>,
    pub goals: Vec<bool>,
}

impl Arbitrary for Network {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut below = |n: usize| *g.choose(&Vec::from_iter(0..n)).unwrap();
        let (len, least) = (1 + below(8), below(2));
        let mut moves = vec![Vec::new(); len];
        for _ in 0..below(4 * len) {
            let cost = (least + below(4)) as i32;
            moves[below(len)].push((below(len), (below(12) > 0).then_some(cost)));
        }
        let starts = (0..len.min(1 + below(3))).map(|start| (start, below(4) as i32)).collect();
        let goals = (0..len).map(|node| below(if node + 1 == len { 12 } else { 2 }) > 0);
        let goals = Vec::from_iter(goals).into_iter().enumerate();
        let goals = goals.map(|(node, is_goal)| is_goal && node + 2 >= len).collect();
        Self { moves, starts, goals }
    }
}

/// A path in a form that sorts as `Paths` does, with the cost first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Walk {
    pub cost: i32,
    pub start: usize,
    pub choices: Vec<usize>,
    pub states: Vec<usize>,
}

/// Under the step rule, moves cost more at odd steps, and there are none after this many.
pub const STEPS: usize = 4;

impl Network {
    pub fn is_goal(&self) -> impl Fn(&usize) -> bool + Copy + Sync {
        |&node| self.goals[node]
    }

    fn moves_at(&self, node: usize, step: Option<usize>) -> Vec<(usize, Option<i32>)> {
        let toll = |cost: i32| cost * (1 + 2 * (step.unwrap_or(0) % 2) as i32);
        let moves = self.moves[node].iter().filter(|_| step.is_none_or(|step| step < STEPS));
        moves.map(|&(to, cost)| (to, cost.map(toll))).collect()
    }

    /// Every path from a start, shortest first. Those of a steady rule visit no state twice.
    pub fn walks(&self, is_stepped: bool) -> Vec<Walk> {
        let start = |&(start, cost)| Walk { cost, start, choices: vec![], states: vec![start] };
        let mut walks = Vec::from_iter(self.starts.iter().map(start));
        let mut done = 0;
        while let Some(walk) = walks.get(done).cloned() {
            done += 1;
            let moves = self.moves_at(walk.end(), is_stepped.then_some(walk.choices.len()));
            for (choice, (to, cost)) in moves.into_iter().enumerate() {
                if let Some(cost) = cost.filter(|_| is_stepped || !walk.states.contains(&to)) {
                    let mut longer = Walk { cost: walk.cost + cost, ..walk.clone() };
                    longer.choices.push(choice);
                    longer.states.push(to);
                    walks.push(longer);
                }
            }
        }
        walks
    }

    /// The paths that end at their first goal, the cheapest first.
    pub fn solutions(&self, is_stepped: bool) -> Vec<Walk> {
        let mut walks = self.walks(is_stepped);
        walks
            .retain(|walk| walk.states.iter().position(self.is_goal()) == Some(walk.choices.len()));
        walks.sort();
        walks
    }

    /// Follows the choices of a path, and checks that they lead through its states.
    pub fn follow(&self, path: &Path<usize>, is_stepped: bool) -> Walk {
        let (start, mut cost) = self.starts[*path.start()];
        for (step, (hop, &choice)) in path.states().windows(2).zip(path.choices()).enumerate() {
            let (to, more) = self.moves_at(hop[0], is_stepped.then_some(step))[choice];
            assert_eq!(to, hop[1]);
            cost += more.unwrap();
        }
        Walk { cost, start, choices: path.choices().to_vec(), states: path.states().to_vec() }
    }

    /// The least cost from each state to a goal under the steady rule, by Bellman's equation.
    pub fn costs_to_go(&self) -> Vec<Option<i32>> {
        let mut rest = vec![None; self.moves.len()];
        for node in (0..rest.len() * rest.len()).map(|turn| turn % self.moves.len()) {
            let onward = self.moves[node].iter().filter_map(|&(to, cost)| Some(cost? + rest[to]?));
            rest[node] = onward.chain(self.goals[node].then_some(0)).min();
        }
        rest
    }

    pub fn steady<W: Plain>(&self, weigh: fn(i32) -> W) -> Tally<Weighted<Moves<'_, W>>, W> {
        Tally::new(Weighted(Moves(self, weigh)), self.weighed_starts(weigh), ())
    }

    pub fn stepped<W: Plain>(
        &self,
        weigh: fn(i32) -> W,
    ) -> Tally<WeightedStepped<Moves<'_, W>>, W> {
        Tally::new(WeightedStepped(Moves(self, weigh)), self.weighed_starts(weigh), ())
    }

    fn weighed_starts<W>(&self, weigh: fn(i32) -> W) -> impl Iterator<Item = (usize, W)> {
        self.starts.iter().map(move |&(start, cost)| (start, weigh(cost)))
    }
}

impl Walk {
    pub fn end(&self) -> usize {
        self.states[self.choices.len()]
    }
}

pub trait Plain: Weight<Context = ()> {}

impl<W: Weight<Context = ()>> Plain for W {}

pub struct Moves<'a, W>(&'a Network, fn(i32) -> W);

impl<W: Plain> Moves<'_, W> {
    fn emit(&self, node: usize, step: Option<usize>, mut emit: impl FnMut(usize, W)) {
        for (to, cost) in self.0.moves_at(node, step) {
            emit(to, cost.map_or(W::zero(&()), self.1));
        }
    }
}

impl<W: Plain> WeightedMoves for Moves<'_, W> {
    type State = usize;
    type Weight = W;

    fn successors(&self, &node: &usize, emit: impl FnMut(usize, W)) {
        self.emit(node, None, emit);
    }
}

impl<W: Plain> WeightedStepMoves for Moves<'_, W> {
    type State = usize;
    type Weight = W;

    fn successors(&self, &node: &usize, step: usize, emit: impl FnMut(usize, W)) {
        self.emit(node, Some(step), emit);
    }
}
