//! The best way on from each node, and the detours from it in a few groups.
//!
//! The best ways form a tree, whose nodes are studied only when a path visits them. Each node heads
//! a *span* of 2^k - 1 nodes along its way: itself alone, or itself and the next two spans (Myers's
//! skew-binary lists). So a way is a logarithmic number of spans, and a span splits in three.
//!
//! These tables grow no faster than the trellis, so they are not charged to its budget. If they were, a
//! trellis that only just fits would have no best path.

use crate::budget::{GaveUp, uncharged};
use crate::engine::moves::{AnyRule, ToScore};
use crate::engine::paths::trellis::backward::backward;
use crate::engine::paths::trellis::weighted::{Hop, Node, Trellis};
use crate::weight::{Ranked, Selective, Weight};
use alloc::vec::Vec;

pub(super) struct BestWays<'a, M: AnyRule<W>, W: Ranked> {
    pub(super) trellis: &'a Trellis<M, W>,
    /// For each node, the weight of its best way to an end.
    onward: Vec<W::Score>,
    /// For each node, its place in `spans`, or a number past the end if it has none.
    span_of: Vec<u32>,
    spans: Vec<Span<W::Score>>,
}

struct Span<V> {
    head: Node,
    /// The best hop out of the head, and the weight of the best way that takes another.
    turn: Turn<V>,
    runner_up: V,
    len: usize,
    /// The node after the span, and the weight of the way there.
    end: Node,
    factor: V,
    /// The weight of the best way from the head that takes a detour within the span.
    best_detour: V,
}

/// A hop with its own weight, and that of the best way to an end that starts with it.
#[derive(Clone)]
pub(super) struct Turn<V> {
    pub(super) hop: Hop,
    pub(super) factor: V,
    onward: V,
}

/// The turns out of a node are ordered by the weight of their best way, and then by their choice.
pub(super) struct Rank<V> {
    onward: V,
    choice: usize,
}

pub(super) enum Detours<V> {
    /// The hops out of a node, or into the starts, that come `after` a rank.
    At { node: Option<Node>, after: Option<Rank<V>> },
    /// Every hop but the best, out of each node of a span.
    Along(usize),
}

pub(super) struct Group<V> {
    pub(super) detours: Detours<V>,
    /// The weight of the path up to the group's first node.
    pub(super) before: V,
    /// The weight of the best whole path that takes one of the detours. It is zero if none does.
    pub(super) best: V,
}

impl<V: Clone> Turn<V> {
    fn rank(&self) -> Rank<V> {
        Rank { onward: self.onward.clone(), choice: self.hop.choice }
    }
}

impl<'a, M: AnyRule<W>, W: Ranked> BestWays<'a, M, W> {
    /// Makes the backward pass and studies the best path. The group is the starts, as the detours
    /// from no path.
    pub(super) fn new(trellis: &'a Trellis<M, W>) -> Result<(Self, Group<W::Score>), GaveUp> {
        let (gauge, context) = (&mut uncharged(), &trellis.origin.context);
        let scored = trellis.origin.converted::<ToScore<W>>(context.clone(), gauge)?;
        let onward = backward(&scored, &trellis.shape, &trellis.is_end, gauge)?;
        let span_of = gauge.filled(u32::MAX, onward.len())?;
        let mut ways = Self { trellis, onward, span_of, spans: Vec::new() };
        let (before, (first, _)) = (W::Score::one(context), ways.best_turn(None, None));
        first.iter().try_for_each(|turn| ways.study(turn.hop.to))?;
        let best = first.map_or_else(|| W::Score::zero(context), |turn| turn.onward);
        Ok((ways, Group { detours: Detours::At { node: None, after: None }, before, best }))
    }

    pub(super) fn context(&self) -> &'a W::Context {
        &self.trellis.origin.context
    }

    /// The best of the detours at one node, and the group of the others.
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    pub(super) fn take(
        &self,
        node: Option<Node>,
        after: Option<Rank<W::Score>>,
        before: &W::Score,
    ) -> Option<(Turn<W::Score>, Group<W::Score>)> {
        let (turn, runner_up) = self.best_turn(node, after);
        let turn = turn?;
        let others = Detours::At { node, after: Some(turn.rank()) };
        Some((turn, self.group(others, before.clone(), &runner_up)))
    }

    /// The best hop out of a node that some path has visited. A node of the last level has none.
    pub(super) fn best_hop(&self, node: Node) -> Option<Hop> {
        Some(self.spans[self.span_at(node)?].turn.hop)
    }

    /// All the detours from the best way on from `node`, for a path that has the weight `before`
    /// there.
    pub(super) fn detours_from(
        &mut self,
        mut node: Node,
        mut before: W::Score,
    ) -> Result<Vec<Group<W::Score>>, GaveUp> {
        self.study(node)?;
        let mut groups = Vec::new();
        while let Some(number) = self.span_at(node) {
            let span = &self.spans[number];
            groups.push(self.along(number, before.clone()));
            (node, before) = (span.end, before.times(&span.factor, self.context()));
        }
        Ok(groups)
    }

    /// The parts of a span: the one with the best detour, and the others.
    pub(super) fn split(
        &self,
        number: usize,
        before: W::Score,
    ) -> (Group<W::Score>, Vec<Group<W::Score>>) {
        let (span, context) = (&self.spans[number], self.context());
        let at_head = Detours::At { node: Some(span.head), after: Some(span.turn.rank()) };
        let mut so_far = before.times(&span.turn.factor, context);
        let (mut best, mut others) = (self.group(at_head, before, &span.runner_up), Vec::new());
        for half in self.halves(span.turn.hop.to).filter(|_| span.len > 1).into_iter().flatten() {
            let mut part = self.along(half, so_far.clone());
            if part.best.is_better(&best.best, context) {
                core::mem::swap(&mut part, &mut best);
            }
            others.push(part);
            so_far = so_far.times(&self.spans[half].factor, context);
        }
        (best, others)
    }

    fn along(&self, span: usize, before: W::Score) -> Group<W::Score> {
        self.group(Detours::Along(span), before, &self.spans[span].best_detour)
    }

    fn group(
        &self,
        detours: Detours<W::Score>,
        before: W::Score,
        onward: &W::Score,
    ) -> Group<W::Score> {
        Group { detours, best: before.times(onward, self.context()), before }
    }

    fn span_at(&self, node: Node) -> Option<usize> {
        Some(self.span_of[self.trellis.number(node)] as usize)
            .filter(|&span| span < self.spans.len())
    }

    /// The next two spans from `node` on, if they are equally long.
    fn halves(&self, node: Node) -> Option<[usize; 2]> {
        let first = self.span_at(node)?;
        let second = self.span_at(self.spans[first].end)?;
        (self.spans[first].len == self.spans[second].len).then_some([first, second])
    }

    /// Gives a span to each node on the best way from `node` that has none.
    fn study(&mut self, mut node: Node) -> Result<(), GaveUp> {
        let (first_new, context) = (self.spans.len(), self.context());
        while !self.trellis.is_last(node)
            && self.span_at(node).is_none()
            && let (Some(turn), runner_up) = self.best_turn(Some(node), None)
        {
            let (head, end) = (node, turn.hop.to);
            let (factor, best_detour) = (turn.factor.clone(), runner_up.clone());
            self.span_of[self.trellis.number(head)] = self.spans.len() as u32;
            let span = Span { head, turn, runner_up, len: 1, end, factor, best_detour };
            uncharged().push(&mut self.spans, span)?;
            node = end;
        }
        for number in (first_new..self.spans.len()).rev() {
            for half in self.halves(self.spans[number].end).into_iter().flatten() {
                let (span, half) = (&self.spans[number], &self.spans[half]);
                let detour = span.factor.times(&half.best_detour, context);
                let longer =
                    (span.len + half.len, half.end, span.factor.times(&half.factor, context));
                let span = &mut self.spans[number];
                span.best_detour.plus(&detour, context);
                (span.len, span.end, span.factor) = longer;
            }
        }
        Ok(())
    }

    /// The best turn out of a node that comes `after` a rank, and the weight of the next one's way.
    fn best_turn(
        &self,
        node: Option<Node>,
        after: Option<Rank<W::Score>>,
    ) -> (Option<Turn<W::Score>>, W::Score) {
        let context = self.context();
        let (mut best, mut runner_up): (Option<Turn<W::Score>>, _) =
            (None, W::Score::zero(context));
        self.trellis.for_each_hop(node, |hop, weight, target| {
            let factor = weight.into_score();
            let onward = factor.times(&self.onward[target], context);
            let comes_after = |rank: &Rank<W::Score>| match rank.onward == onward {
                true => hop.choice > rank.choice,
                false => rank.onward.is_better(&onward, context),
            };
            if !onward.is_better(&runner_up, context) || !after.as_ref().is_none_or(comes_after) {
                return;
            }
            if best.as_ref().is_some_and(|best| !onward.is_better(&best.onward, context)) {
                runner_up = onward;
            } else if let Some(beaten) = best.replace(Turn { hop, factor, onward }) {
                runner_up = beaten.onward;
            }
        });
        (best, runner_up)
    }
}
