/// Every solution whose queens are all `allowed` by row and column, in order.
pub fn solutions(size: u32, allowed: &impl Fn(u32, u32) -> bool) -> Vec<Vec<u32>> {
    let mut partial: Vec<Vec<u32>> = vec![vec![]];
    for row in 0..size {
        let mut longer = Vec::new();
        for above in partial {
            for column in (0..size).filter(|&column| allowed(row, column)) {
                if above.iter().zip(0..).all(|(&c, r)| c != column && c.abs_diff(column) != row - r)
                {
                    longer.push([&above[..], &[column]].concat());
                }
            }
        }
        partial = longer;
    }
    partial
}
