//! An alignment, and the ways to write one down.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::ops::Range;

/// One column of an [`Alignment`]. As in the SAM format, `a` is the query and `b` the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// An element of `a` with an equal one of `b`, written `=`.
    Match,
    /// An element of `a` with a different one of `b`, written `X`.
    Mismatch,
    /// An element of `a` alone, written `I`.
    Insertion,
    /// An element of `b` alone, written `D`.
    Deletion,
}

/// An alignment without its sequences.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Trace {
    pub(super) score: i64,
    pub(super) ranges: (Range<usize>, Range<usize>),
    pub(super) operations: Vec<Operation>,
}

/// A best alignment of two sequences, from [`align`](fn@super::align).
///
/// For bytes or characters it prints as three lines: `a`, then `|` under each match and `.` under
/// each mismatch, and then `b`. A gap is `-`. With a width, as in `{:60}`, it prints in blocks of
/// that many columns.
#[derive(Clone, PartialEq, Eq)]
pub struct Alignment<'a, T> {
    a: &'a [T],
    b: &'a [T],
    trace: Trace,
}

impl<'a, T> Alignment<'a, T> {
    /// Tells the mismatches of a trace from its matches.
    pub(super) fn new(a: &'a [T], b: &'a [T], mut trace: Trace) -> Self
    where
        T: Eq,
    {
        let (mut xs, mut ys) = (a[trace.ranges.0.clone()].iter(), b[trace.ranges.1.clone()].iter());
        for operation in &mut trace.operations {
            if let (Some(x), Some(y)) = operation.take(&mut xs, &mut ys)
                && x != y
            {
                *operation = Operation::Mismatch;
            }
        }
        Self { a, b, trace }
    }

    /// Returns the scores of the pairs, less the costs of the gaps.
    pub fn score(&self) -> i64 {
        self.trace.score
    }

    /// Returns the parts of `a` and of `b` that are aligned. Ends that were free are not in them.
    pub fn ranges(&self) -> (Range<usize>, Range<usize>) {
        self.trace.ranges.clone()
    }

    /// Returns the columns that cover those [ranges](Self::ranges), in order.
    pub fn operations(&self) -> &[Operation] {
        &self.trace.operations
    }

    /// Returns the runs of operations as a CIGAR string, such as `3=1X2I4=`. It has no clips.
    pub fn cigar(&self) -> String {
        let mut cigar = String::new();
        for run in self.operations().chunk_by(PartialEq::eq) {
            let letter: char = match run[0] {
                Operation::Match => '=',
                Operation::Mismatch => 'X',
                Operation::Insertion => 'I',
                Operation::Deletion => 'D',
            };
            // Writing to a string cannot fail.
            let _ = write!(cigar, "{}{letter}", run.len());
        }
        cigar
    }

    /// Returns the columns in order, as the element of each sequence. A gap is `None`.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (Option<&'a T>, Option<&'a T>)> {
        let (in_a, in_b) = self.ranges();
        let (mut xs, mut ys) = (self.a[in_a].iter(), self.b[in_b].iter());
        self.operations().iter().map(move |operation| operation.take(&mut xs, &mut ys))
    }
}

impl Operation {
    /// Takes the elements of this column from what is left of each sequence.
    fn take<I: Iterator>(self, a: &mut I, b: &mut I) -> (Option<I::Item>, Option<I::Item>) {
        let x = if self == Self::Deletion { None } else { a.next() };
        (x, if self == Self::Insertion { None } else { b.next() })
    }
}

impl<T: Copy + Into<char>> fmt::Display for Alignment<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pairs = self.pairs();
        let shown = |element: Option<&T>| element.map_or('-', |&element| element.into());
        let width: usize = f.width().filter(|&width| width > 0).unwrap_or(usize::MAX);
        for (index, block) in self.operations().chunks(width).enumerate() {
            let [mut top, mut middle, mut bottom] = [const { String::new() }; 3];
            for (operation, (x, y)) in block.iter().zip(&mut pairs) {
                top.push(shown(x));
                bottom.push(shown(y));
                middle.push(match operation {
                    Operation::Match => '|',
                    Operation::Mismatch => '.',
                    Operation::Insertion | Operation::Deletion => ' ',
                });
            }
            write!(f, "{}{top}\n{middle}\n{bottom}", if index == 0 { "" } else { "\n\n" })?;
        }
        Ok(())
    }
}

impl<T> fmt::Debug for Alignment<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Alignment")
            .field("score", &self.score())
            .field("ranges", &self.ranges())
            .field("cigar", &self.cigar())
            .finish()
    }
}
