use stagewise::rand_core::Rng;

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

/// The plain way to a valid book: guess eighteen rows of five slots until they fit, then fill them.
///
/// It makes every template equally likely, and so it is biased between books.
pub fn guess_and_check(rng: &mut impl Rng) -> [Rows; 6] {
    let patterns: Vec<u32> = (0..512).filter(|slots: &u32| slots.count_ones() == 5).collect();
    // Each slot in a byte of its own, so that one sum counts all the columns.
    let spread: Vec<u128> = patterns
        .iter()
        .map(|slots| (0..9).map(|c| u128::from(slots >> c & 1) << (8 * c)).sum())
        .collect();
    let needed: u128 = (1..=90).map(|number| 1 << (8 * classic_column(number))).sum();
    let mut below = |bound: usize| ((u64::from(rng.next_u32()) * bound as u64) >> 32) as usize;
    let rows = loop {
        let rows: [usize; 18] = std::array::from_fn(|_| below(patterns.len()));
        let is_full =
            |three: &[usize]| three.iter().fold(0, |all, &row| all | patterns[row]) == 511;
        if rows.iter().map(|&row| spread[row]).sum::<u128>() == needed
            && rows.chunks(3).all(is_full)
        {
            break rows.map(|row| patterns[row]);
        }
    };
    let mut book = [[[0; 9]; 3]; 6];
    for column in 0..9 {
        let mut left: Vec<u8> =
            (1..=90).filter(|&number| classic_column(number) == column).collect();
        for (ticket, slots) in book.iter_mut().zip(rows.chunks(3)) {
            let filled = || (0..3).filter(|&row| slots[row] >> column & 1 == 1);
            let mut drawn: Vec<u8> =
                filled().map(|_| left.swap_remove(below(left.len()))).collect();
            drawn.sort();
            filled().zip(drawn).for_each(|(row, number)| ticket[row][column] = number);
        }
    }
    book
}
