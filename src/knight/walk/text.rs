//! Reads a walk, from a list of squares or a grid of step numbers.

use super::Walk;
use crate::grid::{File, Leap, Square};
use crate::knight::{Error, MAX_SQUARES};
use crate::text::words::items;
use crate::text::{self, Dialect, Page, Span};
use alloc::string::ToString;
use alloc::vec::Vec;
use core::str::FromStr;

const A_COORDINATE: &str = "a coordinate from 0, as in [[0, 0], [1, 2]]";

impl FromStr for Walk {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let page = Page::new(Span::new(text), &Dialect::of_numbers(&["path"]));
        let listed = read_squares(page).map_err(Error::from).and_then(checked);
        listed.or_else(|error| checked(read_grid(page).ok_or(error)??))
    }
}

fn checked(squares: Vec<Square>) -> Result<Walk, Error> {
    let first: Option<Leap> = squares.get(1).and_then(|&to| Leap::between(squares[0], to));
    for (pair, number) in squares.windows(2).zip(1..) {
        if first.is_none() || Leap::between(pair[0], pair[1]) != first {
            return Err(Error::NotALeap { number, from: pair[0], to: pair[1] });
        }
    }
    Ok(Walk::new(squares))
}

/// At least one square.
fn read_squares(page: Page<'_>) -> Result<Vec<Square>, text::Error> {
    // Any word that ends in digits names some square, but few boards are wider than z.
    let has_a_square = |word: Span| {
        names_in(word).any(|name| Square::read(name).is_ok_and(|square| square.x() < 26))
    };
    let mut items = page.without_lost_items(has_a_square)?.items()?;
    let mut squares: Vec<Square> = Vec::new();
    while let Some(item) = items.next() {
        if squares.len() as u64 >= MAX_SQUARES {
            return Err(item.too_many("squares", MAX_SQUARES));
        } else if item.is_whole_number() {
            let y: Span = items.next().unwrap_or(item.end());
            let [x, y] = [item, y].map(|number| number.cell_number(u32::MAX, A_COORDINATE));
            squares.push(Square::new(x?, y?));
        } else {
            for name in names_in(item) {
                squares.push(Square::read(name)?);
            }
        }
    }
    if squares.is_empty() {
        Err(page.body.trim().unexpected("a list of squares"))
    } else {
        Ok(squares)
    }
}

/// The squares of `a1-c2` or `a1->c2`.
fn names_in(item: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    item.split(|c| "->→".contains(c)).filter(|name| !name.is_empty())
}

/// The squares of a grid in the order of their steps, or `None` if the text is no such grid.
fn read_grid(page: Page<'_>) -> Option<Result<Vec<Square>, text::Error>> {
    let rows = page.rows().map(|(row, _)| row);
    let rows = rows.filter(|&row| items(row).next().is_some());
    // A drawn board has letters for its files, and may then have numbers for its ranks.
    let files: Option<usize> =
        rows.clone().find(|&row| names_files(row)).map(|row| items(row).count());
    let rows = rows.filter(|&row| !names_files(row));
    let (width, height): (usize, usize) =
        (items(rows.clone().next()?).count(), rows.clone().count());
    let margin: usize = files.map_or(0, |files| usize::from(width > files));
    let cells = rows.clone().zip((0..height as u32).rev()).flat_map(|(row, y)| {
        items(row).skip(margin).zip(0..).map(move |(cell, x)| (cell, Square::new(x, y)))
    });
    let is_off_the_walk = |cell: Span| {
        let is_minus_one = || cell.starts_with("-") && cell.split_at(1).1.whole_number() == Some(1);
        [".", "_", "-", "x"].iter().any(|mark| cell.is(mark)) || is_minus_one()
    };
    let mut steps: Vec<(u32, Square)> = Vec::new();
    for (cell, square) in cells.clone().filter(|&(cell, _)| !is_off_the_walk(cell)) {
        steps.push((cell.cell_number(MAX_SQUARES as u32, "a step").ok()?, square));
    }
    steps.sort_unstable();
    // Coordinates come in twos, and repeat their numbers.
    let repeats: usize = steps.windows(2).filter(|pair| pair[0].0 == pair[1].0).count();
    if width < 3 || height < 2 || repeats > 1 + steps.len() / 10 {
        return None;
    }
    if let Some(row) = rows.clone().find(|&row| items(row).count() != width) {
        let (at, found) = (row.trim().location(), items(row).count());
        return Some(Err(text::Error::RaggedRow { at, found, expected: width }));
    }
    let first: u32 = steps.first()?.0.min(1);
    if let Some((&(_, wrong), _)) = steps.iter().zip(first..).find(|((step, _), due)| step != due) {
        let (cell, _) = cells.clone().find(|&(_, square)| square == wrong)?;
        return Some(Err(cell.unexpected("steps from 0 or 1, with none twice and none left out")));
    }
    Some(page.bracket_depth().map(|_| steps.into_iter().map(|(_, square)| square).collect()))
}

fn names_files(row: Span<'_>) -> bool {
    items(row).zip(0..).all(|(name, x)| name.is(&File(x).to_string()))
}
