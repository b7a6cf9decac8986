//! The scores of random pairs, against those of `bio` and `parasail`.

#[path = "../../tests/sequences/rescore.rs"]
mod rescore;

use crate::inputs::{AMINO_ACIDS, DNA, Random};
use crate::parasail::{Matrix, Method};
use bio::alignment::pairwise::Aligner;
use rescore::{MODES, Problem};

#[test]
fn random_pairs_score_as_in_bio_and_parasail() {
    let mut random = Random(1);
    let kinds = [
        (DNA, Matrix::dna(2, -3)),
        (DNA, Matrix::dna(5, -4)),
        (AMINO_ACIDS, Matrix::named(c"blosum62")),
        (AMINO_ACIDS, Matrix::named(c"pam250")),
    ];
    let methods = ["nw", "sg_dx", "sg", "sw"].map(Method::named);
    for round in 0..4_000 {
        let (alphabet, matrix) = random.pick(&kinds);
        let most: usize = if round % 200 == 0 { 3_000 } else { 200 };
        let [height, width] = [(); 2].map(|()| 1 + random.below(most));
        let a: &[u8] = &random.sequence(alphabet, height);
        let b: &[u8] = &random.relative(if round % 3 == 0 { &[] } else { a }, alphabet, width);
        let (open, table) = (1 + random.below(14), matrix.table());
        let gaps = (open as u32, 1 + random.below(open.min(4)) as u32);
        let score = |x: u8, y: u8| table[usize::from(x)][usize::from(y)];
        let problem = Problem { a, b, score: &|&x, &y| score(x, y), gaps };
        let ours: [i64; 4] = MODES.map(|mode| problem.checked_score(mode));

        // Where an end is free, `parasail` does not consider aligning no pair at all.
        let no_pairs = [i64::MIN, -i64::from(gaps.0 + (height as u32 - 1) * gaps.1), 0, 0];
        let theirs =
            |mode: usize| methods[mode].score(a, b, gaps, matrix).unwrap().max(no_pairs[mode]);
        assert_eq!(ours, std::array::from_fn(theirs), "parasail, round {round}");

        // What `bio` calls semiglobal is an infix here.
        let mut bio = Aligner::new(-(gaps.0 as i32), -(gaps.1 as i32), score);
        let theirs = [bio.global(a, b), bio.semiglobal(a, b), bio.local(a, b)];
        assert_eq!(
            [ours[0], ours[1], ours[3]],
            theirs.map(|found| i64::from(found.score)),
            "bio, round {round}"
        );
    }
}
