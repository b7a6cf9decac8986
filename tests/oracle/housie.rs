pub type Rows = [[u8; 9]; 3];

pub fn classic_column(number: u8) -> usize {
    usize::from(number / 10).min(8)
}

pub fn is_ticket(rows: &Rows, column_of: impl Fn(u8) -> usize) -> bool {
    let column = |c: usize| rows.iter().map(|row| row[c]).filter(|&n| n != 0).collect::<Vec<_>>();
    rows.iter().all(|row| row.iter().filter(|&&n| n != 0).count() == 5)
        && (0..9).all(|c| {
            let numbers = column(c);
            !numbers.is_empty()
                && numbers.is_sorted_by(|a, b| a < b)
                && numbers.iter().all(|&n| n <= 90 && column_of(n) == c)
        })
}

pub fn is_book(tickets: &[Rows], column_of: impl Fn(u8) -> usize) -> bool {
    let mut numbers: Vec<u8> =
        tickets.iter().flatten().flatten().copied().filter(|&n| n != 0).collect();
    numbers.sort();
    numbers.into_iter().eq(1..=90) && tickets.iter().all(|rows| is_ticket(rows, &column_of))
}
