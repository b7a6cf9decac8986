use crate::grid_paths_example::{USAGE, count};

#[test]
fn the_counts_are_the_published_ones() {
    let published =
        [("0", "1"), ("1", "2"), ("2", "12"), ("4", "8512"), ("10", "1568758030464750013214100")];
    for (n, paths) in published {
        assert_eq!(count(&[n]).unwrap().to_string(), paths);
    }
    assert_eq!(count(&["31"]).unwrap_err().to_string(), USAGE);
}
