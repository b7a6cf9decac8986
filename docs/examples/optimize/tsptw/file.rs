//! Reads the travel times and the windows of a travelling salesman.

use super::common::Failure;
use super::common::number::{Number, Unit};
use super::common::table::Table;

pub(crate) const MOST_PLACES: usize = 1_024;

pub(crate) struct Instance {
    pub travel: Vec<Vec<i64>>,
    /// Each place's earliest and latest time.
    pub windows: Vec<(i64, i64)>,
    pub unit: Unit,
}

pub(crate) fn read(text: &str) -> Result<Instance, Failure> {
    let table = Table::read(text)?;
    let (count, times) = (table.numbers[0], &table.numbers[1..]);
    let n = count.whole("the number of places", 2..=MOST_PLACES)?;
    if times.len() != n * n + 2 * n {
        return Err(format!(
            "line {}: {n} places need {} travel times and {} times of windows, but {} numbers follow",
            count.line,
            n * n,
            2 * n,
            times.len()
        )
        .into());
    }
    let (travel, windows) = times.split_at(n * n);
    let windows = table.records(windows, "an earliest and a latest time")?;

    let unit = Unit::of(times.iter().copied());
    // An estimate is a part of a trip and a bound on the rest, which have n times in all.
    let time = |&time: &Number| unit.count(time, n + 1);
    let row = |row: &[Number]| row.iter().map(time).collect();
    let window = |[earliest, latest]: &[Number; 2]| Ok((time(earliest)?, time(latest)?));
    Ok(Instance {
        travel: travel.chunks(n).map(row).collect::<Result<_, _>>()?,
        windows: windows.iter().map(window).collect::<Result<_, Failure>>()?,
        unit,
    })
}
