//! `align` beside `bio` and the fastest function of `parasail`.

use crate::inputs::{AMINO_ACIDS, DNA, Random};
use crate::parasail::{Matrix, Method};
use crate::timing::{is_wanted, race, seconds};
use bio::alignment::pairwise::Aligner;
use stagewise::{Budget, align};

/// The name of the quickest function that gives the right score, of every layout and width.
fn fastest(prefix: &str, expected: i64, score: impl Fn(&Method) -> Option<i64>) -> String {
    let names = ["striped", "scan", "diag"]
        .into_iter()
        .flat_map(|layout| [8, 16, 32].map(|bits| format!("{prefix}_{layout}_{bits}")));
    let timed = names.filter_map(|name| {
        let method = Method::named(&name);
        let time = || seconds(1, || score(&method));
        (score(&method) == Some(expected)).then(|| (time().min(time()), name))
    });
    timed.min_by(|one, other| one.0.total_cmp(&other.0)).expect("32 bits are enough").1
}

fn beside_peers(pair: &str, (a, b): (&[u8], &[u8]), gaps: (u32, u32), matrix: Matrix) {
    let (table, budget) = (matrix.table(), Budget::new());
    let score = |x: u8, y: u8| table[usize::from(x)][usize::from(y)];
    let aligner = align(a, b, |&x, &y| score(x, y)).with_gaps(gaps.0, gaps.1);
    let calls: [(&str, &str, &dyn Fn() -> i64); 4] = [
        ("global score", "nw", &|| aligner.global_score(&budget).unwrap()),
        ("local score", "sw", &|| aligner.local_score(&budget).unwrap()),
        ("global traceback", "nw_trace", &|| aligner.global(&budget).unwrap().score()),
        ("local traceback", "sw_trace", &|| aligner.local(&budget).unwrap().score()),
    ];
    for (call, prefix, ours) in calls {
        let name: String = format!("align: {pair}, {call}, parasail");
        if is_wanted(&name) {
            let theirs = |method: &Method| method.score(a, b, gaps, matrix);
            let function: String = fastest(prefix, ours(), theirs);
            let method = Method::named(&function);
            race(&format!("{name} {function}"), ours, || theirs(&method).unwrap());
        }
    }
    let bio = || Aligner::new(-(gaps.0 as i32), -(gaps.1 as i32), score);
    let name = |call: &str| format!("align: {pair}, {call}, bio");
    race(&name(calls[2].0), calls[2].2, || bio().global(a, b).score.into());
    race(&name(calls[3].0), calls[3].2, || bio().local(a, b).score.into());
}

pub fn run() {
    let mut random = Random(2);
    let dna = ("DNA", DNA, (5, 1), Matrix::dna(2, -3));
    let protein = ("protein", AMINO_ACIDS, (11, 1), Matrix::named(c"blosum62"));
    for len in [5_000, 1_000, 300] {
        for (kind, alphabet, gaps, matrix) in [dna, protein] {
            let a: Vec<u8> = random.sequence(alphabet, len);
            let b: Vec<u8> = random.relative(&a, alphabet, len);
            beside_peers(&format!("similar {kind}, {len}"), (&a, &b), gaps, matrix);
            let b: Vec<u8> = random.sequence(alphabet, len);
            beside_peers(&format!("unrelated {kind}, {len}"), (&a, &b), gaps, matrix);
        }
    }
}
