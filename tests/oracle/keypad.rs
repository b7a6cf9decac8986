const NEIGHBOURS: [&str; 10] = ["46", "68", "79", "48", "039", "", "017", "26", "13", "24"];

/// Every number that the knight dials, in ascending order.
pub fn numbers(fuel: u64, key: char) -> Vec<String> {
    if fuel == 0 {
        return vec![key.to_string()];
    }
    let neighbours = NEIGHBOURS[key.to_digit(10).unwrap() as usize].chars();
    neighbours.flat_map(|next| numbers(fuel - 1, next)).map(|rest| format!("{key}{rest}")).collect()
}
