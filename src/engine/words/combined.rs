//! Rules that are made from labelled rules.

use super::LabeledMoves;
use crate::engine::rule::Rule;
use alloc::vec::Vec;

/// The rule that [`LabeledMoves::product`] makes.
#[derive(Clone, Copy, Debug)]
pub struct Product<A, B>(pub(super) A, pub(super) B);

/// The rule that [`LabeledMoves::determinize`] makes. Its moves come in the order of their labels.
#[derive(Clone, Copy, Debug)]
pub struct Determinized<R>(pub(super) R);

/// The rule that [`LabeledMoves::unlabeled`] makes.
#[derive(Clone, Copy, Debug)]
pub struct Unlabeled<R>(pub(super) R);

pub(super) fn moves<R: LabeledMoves>(rule: &R, state: &R::State) -> Vec<(R::Label, R::State)> {
    let mut moves = Vec::new();
    rule.labeled_successors(state, |label, next| moves.push((label, next)));
    moves
}

impl<A: LabeledMoves, B: LabeledMoves<Label = A::Label>> LabeledMoves for Product<A, B> {
    type State = (A::State, B::State);
    type Label = A::Label;

    fn labeled_successors(
        &self,
        (first, second): &Self::State,
        mut emit: impl FnMut(A::Label, Self::State),
    ) {
        let mut partners = moves(&self.1, second);
        partners.sort_by(|a, b| a.0.cmp(&b.0));
        self.0.labeled_successors(first, |label, next| {
            let from_label = &partners[partners.partition_point(|(other, _)| *other < label)..];
            for (_, partner) in from_label.iter().take_while(|(other, _)| *other == label) {
                emit(label.clone(), (next.clone(), partner.clone()));
            }
        });
    }
}

impl<R: LabeledMoves> LabeledMoves for Determinized<R> {
    type State = Vec<R::State>;
    type Label = R::Label;

    fn labeled_successors(
        &self,
        states: &Self::State,
        mut emit: impl FnMut(R::Label, Self::State),
    ) {
        let mut moves = Vec::new();
        for state in states {
            self.0.labeled_successors(state, |label, next| moves.push((label, next)));
        }
        moves.sort_unstable();
        moves.dedup();
        for alike in moves.chunk_by(|a, b| a.0 == b.0) {
            emit(alike[0].0.clone(), alike.iter().map(|(_, next)| next.clone()).collect());
        }
    }
}

impl<R: LabeledMoves> Rule for Unlabeled<R> {
    type State = R::State;

    #[inline]
    fn successors(&self, state: &R::State, mut emit: impl FnMut(R::State)) {
        self.0.labeled_successors(state, |_, next| emit(next));
    }
}
