//! A book as six stages, one for each ticket, with the weight of all the ways on from each state.
//!
//! The state is the extras that each column has left, sorted, since the order of the columns does
//! not change the number of ways. A column of n numbers is dealt in n! / (c₁! … c₆!) ways, where cᵢ
//! is its count on ticket i. The n! is the same for every book, so a ticket weighs its layouts over
//! the factorials of its counts.

use super::shapes::{EXTRAS, KINDS, Shape, Shapes};
use crate::budget::{Budget, GaveUp};
use crate::engine::{Graph, Rule};
use crate::housie::{COLUMNS, Columns, TICKETS_IN_A_BOOK, TicketTemplate};
use crate::random::{below, below_u128};
use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::Range;
use num_bigint::BigUint;
use num_integer::Integer;
use rand_core::Rng;

/// The extras that each column has left.
pub(super) type Left = [u8; COLUMNS];

/// A state: how many columns have 0, 1, 2, … extras left, four bits for each.
type Census = u32;

fn census(left: Left) -> Census {
    left.into_iter().map(|extras| 1 << (4 * extras)).sum()
}

fn sorted(census: Census) -> Left {
    let mut columns =
        (0_u8..8).flat_map(|extras| (0..census >> (4 * extras) & 15).map(move |_| extras));
    from_fn(|_| columns.next().unwrap_or(0))
}

/// What a ticket of this shape leaves, if there is enough for it.
#[inline]
pub(super) fn after(left: Left, shape: &Shape) -> Option<Left> {
    let fits: bool =
        left.iter().zip(shape.extras).fold(true, |fits, (&left, taken)| fits & (taken <= left));
    fits.then(|| from_fn(|column| left[column] - shape.extras[column]))
}

struct NextTicket<'a>(&'a Shapes);

impl Rule for NextTicket<'_> {
    type State = Census;

    fn successors(&self, &state: &Census, emit: impl FnMut(Census)) {
        let left: Left = sorted(state);
        self.0.all.iter().filter_map(|shape| after(left, shape)).map(census).for_each(emit);
    }
}

/// The moves out of a state that are of one kind and lead to one state, and so weigh the same.
struct Class {
    /// The weight of the ways through this class and the state's earlier ones.
    cumulative: u128,
    next: usize,
    /// Where its shapes lie in `members`.
    members: Range<u32>,
}

pub(super) struct Stages {
    pub(super) start: Left,
    graph: Graph<Census>,
    /// The weight of a ticket of each kind.
    pub(super) weights: [u128; KINDS],
    /// What `weights` were multiplied by to make them small whole numbers: a fraction.
    scale: (u32, u32),
    /// For each state, the weight of all the ways from it to a whole book.
    ways: Vec<u128>,
    classes: Vec<Vec<Class>>,
    members: Vec<u16>,
}

impl Stages {
    pub(super) fn new(columns: Columns, shapes: &Shapes, budget: &Budget) -> Result<Self, GaveUp> {
        let start: Left = columns.lens().map(|len| len - TICKETS_IN_A_BOOK as u8);
        let graph: Graph<Census> = NextTicket(shapes).graph([census(start)], budget)?;
        let factorials: [u32; KINDS] =
            from_fn(|threes| 6_u32.pow(threes as u32) << (usize::from(EXTRAS) - 2 * threes));
        let multiple: u32 =
            factorials.iter().fold(1, |multiple, factorials| multiple.lcm(factorials));
        let whole: [u32; KINDS] =
            from_fn(|kind| shapes.layouts(kind as u8) * (multiple / factorials[kind]));
        let divisor: u32 = whole.iter().fold(0, |divisor, weight| divisor.gcd(weight));
        let mut stages = Self {
            start,
            weights: whole.map(|weight| (weight / divisor).into()),
            scale: (multiple, divisor),
            ways: vec![0; graph.len()],
            classes: (0..graph.len()).map(|_| Vec::new()).collect(),
            members: Vec::new(),
            graph,
        };
        // States are numbered stage by stage, so every move leads to a later one.
        (0..stages.graph.len()).rev().for_each(|state| stages.weigh(state, shapes));
        Ok(stages)
    }

    fn weigh(&mut self, state: usize, shapes: &Shapes) {
        let left: Left = self.graph.state(state).map_or([0; COLUMNS], |&census| sorted(census));
        let fitting =
            shapes.all.iter().zip(0_u16..).filter(|(shape, _)| after(left, shape).is_some());
        let mut targets: Vec<usize> = Vec::new();
        self.graph.by_index().successors(&state, |next| targets.push(next));
        let mut moves: Vec<(u16, u8, u16)> = fitting
            .zip(targets)
            .map(|((shape, index), next)| (next as u16, shape.kind, index))
            .collect();
        moves.sort_unstable_by_key(|&(next, kind, index)| {
            u64::from(next) << 24 | u64::from(kind) << 16 | u64::from(index)
        });

        let mut cumulative: u128 = u128::from(left == [0; COLUMNS]);
        for class in moves.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (next, kind): (usize, usize) = (class[0].0.into(), class[0].1.into());
            cumulative += class.len() as u128 * self.weights[kind] * self.ways[next];
            let first: u32 = self.members.len() as u32;
            self.members.extend(class.iter().map(|&(.., index)| index));
            self.classes[state].push(Class {
                cumulative,
                next,
                members: first..self.members.len() as u32,
            });
        }
        self.ways[state] = cumulative;
    }

    pub(super) fn ways(&self, left: Left) -> u128 {
        self.graph.index_of(&census(left)).map_or(0, |state| self.ways[state])
    }

    /// The exact number of ways to deal the tickets that are left.
    pub(super) fn completions(&self, left: Left) -> BigUint {
        let tickets: u8 = left.iter().sum::<u8>() / EXTRAS;
        let factorials = left.into_iter().flat_map(|extras| 1..=extras + tickets);
        let (multiple, divisor) = (BigUint::from(self.scale.0), BigUint::from(self.scale.1));
        factorials.product::<BigUint>() * self.ways(left) * divisor.pow(tickets.into())
            / multiple.pow(tickets.into())
    }

    /// Walks down by cumulative weight, and keeps track of which column is where in the state.
    pub(super) fn sample(
        &self,
        shapes: &Shapes,
        rng: &mut (impl Rng + ?Sized),
    ) -> [TicketTemplate; TICKETS_IN_A_BOOK] {
        let (mut left, mut state): (Left, usize) = (self.start, 0);
        from_fn(|_| {
            let draw: u128 = below_u128(rng, self.ways[state]);
            let classes: &[Class] = &self.classes[state];
            let class: &Class = &classes[classes.partition_point(|class| class.cumulative <= draw)];
            let member: u32 = class.members.start + below(rng, class.members.len() as u32);
            let shape: &Shape = &shapes.all[usize::from(self.members[member as usize])];
            let in_state: TicketTemplate =
                shapes.template(shape, below(rng, shapes.layouts(shape.kind)));

            let keys: [u8; COLUMNS] = from_fn(|column| left[column] << 4 | column as u8);
            let places: [u8; COLUMNS] =
                keys.map(|key| keys.iter().map(|&other| u8::from(other < key)).sum());
            left = from_fn(|column| left[column] - shape.extras[usize::from(places[column])]);
            state = class.next;
            TicketTemplate(places.map(|place| in_state.0[usize::from(place)]))
        })
    }
}
