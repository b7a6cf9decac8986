//! Pads as text.

use super::{Error, Pad};
use crate::grid::{Size, Square};
use crate::text::{self, Dialect, Page, Span};
use alloc::vec::Vec;
use bitvec::vec::BitVec;
use core::fmt;
use core::str::FromStr;

const GAP: char = '_';
const MOST_PLACES: usize = 1_000_000;
const KEYS: Dialect = Dialect { has_comments: false, ..Dialect::of_numbers(&[]) };

impl FromStr for Pad {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = Span::new(text);
        if text.symbols().nth(MOST_PLACES).is_some() {
            return Err(text.too_many("characters in a pad", MOST_PLACES as u64).into());
        }
        let rows: Vec<Row> = rows_below_titles(text)?;
        let expected: usize = rows.first().map_or(0, |(_, keys)| keys.len());
        let size = Size::at_least_one(expected as u32, rows.len() as u32);
        let (mut squares, mut is_used): (Vec<(char, Square)>, BitVec) = Default::default();
        for ((row, keys), y) in rows.into_iter().zip((0..size.height()).rev()) {
            if keys.len() != expected {
                let (at, found) = (row.location(), keys.len());
                return Err(text::Error::RaggedRow { at, found, expected }.into());
            }
            for (&(key, span), x) in keys.iter().zip(0..).filter(|((key, _), _)| *key != GAP) {
                squares.push((key, Square::new(x, y)));
                is_used.resize(is_used.len().max(key as usize + 1), false);
                if is_used.replace(key as usize, true) {
                    return Err(span.unexpected("a key not used before, or _ for a gap").into());
                }
            }
        }
        if squares.is_empty() {
            return Err(text.trim().unexpected("a pad with at least one key").into());
        }
        squares.sort_unstable_by_key(|&(key, _)| key);
        Ok(Self::new(size, squares))
    }
}

/// A row's text, and each of its keys and gaps.
type Row<'a> = (Span<'a>, Vec<(char, Span<'a>)>);

/// Any letter can be a key, so words are a title only if they look unlike the rows below.
fn rows_below_titles(text: Span<'_>) -> Result<Vec<Row<'_>>, text::Error> {
    let page = Page::new(text, &KEYS);
    let rows: Vec<Row> = rows_of(page);
    let (body, width) = (page.body.as_str(), rows.first().map_or(0, |(_, keys)| keys.len()));
    let (has_letters, has_small_letters) =
        (body.contains(char::is_alphabetic), body.contains(char::is_lowercase));
    for title in page.titles() {
        let words: &str = title.trim_padding().as_str();
        let is_capitalised: bool = words.starts_with(char::is_uppercase)
            && words.contains(char::is_lowercase)
            && !has_small_letters;
        match (is_capitalised, title.symbols().count().abs_diff(width)) {
            (true, 0) => return Err(title.trim().unexpected("spaces between keys, or no title")),
            (true, _) => {}
            (false, 2..) if !has_letters => {}
            (false, _) => return Ok(rows_of(Page::plain(text, false))),
        }
    }
    Ok(rows)
}

fn rows_of(page: Page<'_>) -> Vec<Row<'_>> {
    let rows = page.grid_lines().flat_map(|line| line.split(|c| c == '/'));
    // No key comes twice, so a delimiter that does is a spreadsheet's.
    let comes_twice = |delimiter: char| page.body.as_str().matches(delimiter).nth(1).is_some();
    let is_one_key = |cell: Span| cell.symbols().nth(1).is_none();
    let is_table: bool = rows.clone().find_map(Span::delimiter).is_some_and(comes_twice)
        && rows.clone().all(|row| row.cells().all(is_one_key));
    let read =
        |row| (row, if is_table { keys_in_cells(row) } else { Span::symbols(row).collect() });
    rows.filter(|row| !row.trim().is_empty() || is_table && row.as_str().contains('\t'))
        .map(read)
        .collect()
}

/// Each cell holds one key at most, and an empty one is a gap.
fn keys_in_cells(row: Span<'_>) -> Vec<(char, Span<'_>)> {
    let mut keys: Vec<(char, Span)> = Vec::new();
    for cell in row.without_border().cells() {
        keys.push(cell.symbols().next().unwrap_or((GAP, cell)));
    }
    keys
}

impl fmt::Display for Pad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size: Size = self.size();
        for y in (0..size.height()).rev() {
            for x in 0..size.width() {
                let end: char = if x + 1 == size.width() { '\n' } else { ' ' };
                write!(f, "{}{end}", self.key_at(Square::new(x, y)).unwrap_or(GAP))?;
            }
        }
        Ok(())
    }
}
