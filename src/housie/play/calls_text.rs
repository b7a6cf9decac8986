//! Reads calls, as a caller writes them down.

use super::calls::Calls;
use crate::housie::{BALLS, Error};
use crate::text::words::{is_bracket, items};
use crate::text::{self, Dialect, Page, Span};
use alloc::vec::Vec;
use core::str::FromStr;

const CALLS: Dialect = Dialect::of_numbers(&["calls", "so far"]);

impl FromStr for Calls {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let whole = Page::plain(Span::new(text), true).without_lost_items(is_call)?;
        let page = Page::new(labelled_line(whole).unwrap_or(whole.body), &CALLS);
        page.without_lost_items(is_call)?;
        if page.lines().all(|line| split_counter(line).is_none()) {
            page.bracket_depth()?;
            refuse_bare_counter(page)?;
        }
        let mut calls = Self::default();
        for line in page.lines() {
            let numbers: Span = match split_counter(line) {
                Some((counter, rest)) if counter.as_str().parse() == Ok(calls.0.len() + 1) => rest,
                Some((counter, _)) => {
                    return Err(counter.unexpected("the calls counted in order, from 1").into());
                }
                None => line,
            };
            for item in items(numbers) {
                calls.push(read_call(item)?)?;
            }
        }
        Ok(calls)
    }
}

fn read_call(item: Span<'_>) -> Result<u8, text::Error> {
    item.cell_number(BALLS as u32, "a number from 1 to 90").map(|number| number as u8)
}

fn as_call(item: Span<'_>) -> Option<u8> {
    u8::try_from(item.whole_number()?).ok().filter(|&number| usize::from(number) <= BALLS)
}

fn is_call(item: Span<'_>) -> bool {
    as_call(item).is_some()
}

/// The 1 and the 17 of `Call 1: 17`, `1. 17` or `1) 17`.
fn split_counter(line: Span<'_>) -> Option<(Span<'_>, Span<'_>)> {
    let (word, rest) = line.trim_padding().take_while(char::is_alphabetic);
    let (counter, rest) = rest.trim().take_while(|c| c.is_ascii_digit());
    let (stop, rest) = rest.trim().take_while(|c| ".:)".contains(c));
    let is_decimal: bool = stop.is(".") && rest.as_str().starts_with(|c: char| c.is_ascii_digit());
    let is_named: bool = ["", "call", "ball", "draw"].iter().any(|name| word.is(name));
    let has_parts: bool = [counter, stop, rest].iter().all(|part| !part.is_empty());
    (is_named && has_parts && !is_decimal).then_some((counter, rest))
}

/// The line with the calls, in a report whose other lines have labels and no further calls.
fn labelled_line(report: Page<'_>) -> Option<Span<'_>> {
    let labelled: Span = report.lines().find(|&line| CALLS.after_label(line).is_some())?;
    let listed: Vec<u8> = items(labelled).filter_map(as_call).take(BALLS).collect();
    let adds_nothing = |line: Span| match split_counter(line) {
        Some((_, latest)) => {
            items(latest).all(|item| as_call(item).is_some_and(|n| listed.contains(&n)))
        }
        None => line.split_once(|c| c == ':').is_some_and(|(_, value)| !items(value).any(is_call)),
    };
    let mut others = report.lines().filter(|line| line.offset() != labelled.offset());
    others.all(adds_nothing).then_some(labelled)
}

/// A column or a row that counts the calls, up or down and from any start, would pass for more calls.
fn refuse_bare_counter(page: Page<'_>) -> Result<(), text::Error> {
    let rows = page.lines().flat_map(|line| line.split(is_bracket));
    let rows = rows.map(|row| items(row).filter_map(as_call).take(BALLS).collect::<Vec<u8>>());
    let rows: Vec<Vec<u8>> = rows.filter(|row| row.len() > 1).take(BALLS).collect();
    let column = |index: usize| rows.iter().map(|row| row[index]).collect::<Vec<u8>>();
    let has_header: bool = page.titles().last().is_some_and(|title| title.cells().count() == 2);
    let has_counter: bool = match &rows[..] {
        [only] => has_header && only.len() == 2 && only.contains(&1),
        [upper, lower] if upper.len() > 2 => {
            upper.len() == lower.len() && counts(upper) != counts(lower)
        }
        [first, _, _, ..] if first.len() > 2 => counts(&column(0)),
        _ => rows.iter().all(|row| row.len() == 2) && (counts(&column(0)) || counts(&column(1))),
    };
    let expected: &str = "the numbers alone or as in `1. 17`, without a column that counts them";
    if has_counter { Err(page.body.trim().unexpected(expected)) } else { Ok(()) }
}

/// Whether most numbers are one more than the last, or most are one less.
fn counts(numbers: &[u8]) -> bool {
    [1, -1].into_iter().any(|step: i16| {
        let steps =
            numbers.windows(2).filter(|pair| i16::from(pair[1]) - i16::from(pair[0]) == step);
        2 * steps.count() >= numbers.len().max(1)
    })
}
