use stagewise::Square;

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

/// Every way to add `more` queens to those `placed`, from these squares in their order.
pub fn placements(free: &[Square], placed: &[Square], more: u32) -> Vec<Vec<Square>> {
    if more == 0 {
        return vec![placed.to_vec()];
    }
    let in_line = |a: Square, b: Square| {
        let (dx, dy) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
        dx == 0 || dy == 0 || dx == dy
    };
    let safe = (0..free.len()).filter(|&at| !placed.iter().any(|&queen| in_line(queen, free[at])));
    safe.flat_map(|at| placements(&free[at + 1..], &[placed, &[free[at]]].concat(), more - 1))
        .collect()
}
