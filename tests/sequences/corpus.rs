//! The mitochondria of a human and an orangutan, with the scores that `parasail` 1.3.4 gives them.

use crate::rescore::{Mode, Problem};
use stagewise::{Budget, wavefront};

fn genome(file: &str) -> Vec<u8> {
    let corpus = std::env::var_os("STAGEWISE_CORPUS").expect("STAGEWISE_CORPUS names the corpus");
    let text = std::fs::read_to_string(std::path::Path::new(&corpus).join("sequences").join(file));
    let text: String = text.unwrap().to_ascii_uppercase();
    text.lines().filter(|line| !line.starts_with('>')).flat_map(str::bytes).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn two_mitochondria_get_the_published_scores() {
    let (a, b) = (&genome("MT-human.fa"), &genome("MT-orang.fa"));
    let problem = Problem { a, b, score: &|x, y| if x == y { 2 } else { -3 }, gaps: (5, 1) };
    let scores =
        [Mode::Global, Mode::Local, Mode::Semiglobal].map(|mode| problem.checked_score(mode));
    assert_eq!(scores, [19_477, 20_530, 20_530]);

    let edits = wavefront(
        a,
        b,
        |i, j| (i + j) as u32,
        |x, y, near| (near.diagonal + u32::from(x != y)).min(near.up.min(near.left) + 1),
    );
    assert_eq!(edits.last(&Budget::new()), Ok(3_315));
}
