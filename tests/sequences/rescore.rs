//! Checks an alignment and scores it again, with nothing from the solver.

use stagewise::engine::{Aligner, Alignment, Operation};
use stagewise::{Budget, GaveUp};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Global,
    Infix,
    Semiglobal,
    Local,
}

pub const MODES: [Mode; 4] = [Mode::Global, Mode::Infix, Mode::Semiglobal, Mode::Local];

/// One type for every test, so that the aligner is compiled once.
type Score<'a, T> = &'a (dyn Fn(&T, &T) -> i32 + Sync);

pub struct Problem<'a, T> {
    pub a: &'a [T],
    pub b: &'a [T],
    pub score: Score<'a, T>,
    pub gaps: (u32, u32),
}

impl<'a, T: Eq + std::hash::Hash + Sync> Problem<'a, T> {
    pub fn aligner(&self) -> Aligner<'a, T, Score<'a, T>> {
        stagewise::align(self.a, self.b, self.score).with_gaps(self.gaps.0, self.gaps.1)
    }

    pub fn solve(&self, mode: Mode, budget: &Budget) -> Result<(Alignment<'a, T>, i64), GaveUp> {
        let aligner = self.aligner();
        Ok(match mode {
            Mode::Global => (aligner.global(budget)?, aligner.global_score(budget)?),
            Mode::Infix => (aligner.infix(budget)?, aligner.infix_score(budget)?),
            Mode::Semiglobal => (aligner.semiglobal(budget)?, aligner.semiglobal_score(budget)?),
            Mode::Local => (aligner.local(budget)?, aligner.local_score(budget)?),
        })
    }

    /// The best score, once the traceback is seen to be an alignment of this mode that earns it.
    pub fn checked_score(&self, mode: Mode) -> i64 {
        let (found, score) = self.solve(mode, &Budget::new()).unwrap();
        let (in_a, in_b) = found.ranges();
        let from_start = [in_a.start == 0, in_b.start == 0];
        let to_end = [in_a.end == self.a.len(), in_b.end == self.b.len()];
        let covers_enough: bool = match mode {
            Mode::Global => from_start == [true; 2] && to_end == [true; 2],
            Mode::Infix => from_start[0] && to_end[0],
            Mode::Semiglobal => from_start.contains(&true) && to_end.contains(&true),
            Mode::Local => true,
        };
        assert!(covers_enough, "{mode:?}: {found:?}");

        let (mut i, mut j, mut total) = (in_a.start, in_b.start, 0_i64);
        let mut previous: Option<Operation> = None;
        for &operation in found.operations() {
            if let Operation::Match | Operation::Mismatch = operation {
                assert_eq!(self.a[i] == self.b[j], operation == Operation::Match);
                total += i64::from((self.score)(&self.a[i], &self.b[j]));
            } else {
                total -=
                    i64::from(if previous == Some(operation) { self.gaps.1 } else { self.gaps.0 });
            }
            i += usize::from(operation != Operation::Deletion);
            j += usize::from(operation != Operation::Insertion);
            previous = Some(operation);
        }
        assert_eq!((i, j, total, found.score()), (in_a.end, in_b.end, score, score), "{mode:?}");
        score
    }
}
