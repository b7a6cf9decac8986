//! What a note could change in a position: its tiles, its size and its goal.

use super::rows::A_CELL;
use crate::grid::Size;
use crate::text::comments::is_comment;
use crate::text::notes::{mention, numbers_the_title};
use crate::text::words::{is_prose, word_spans, words};
use crate::text::{Error, Page, Span};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;

/// Refuses a note that holds a position or another blank. Where the size is unknown, the board is
/// `open_width` wide, and a note that could be one more row is refused too.
pub(super) fn refuse_tiles(
    page: Page<'_>,
    tiles: &[u32],
    open_width: Option<usize>,
) -> Result<(), Error> {
    let cells: usize = tiles.len();
    let is_row = |&title: &Span| open_width.is_some_and(|width| could_be_a_row(title, width));
    if let Some(title) = page.titles().find(is_row) {
        return Err(title.trim().unexpected("a row of tiles, or # before a title"));
    }
    let has_blank: bool = tiles.contains(&0);
    for note in page.notes().filter(|&note| goal_in(note).is_none()).map(Span::trim) {
        let blank: Option<Span> = mention(note, "blank", "").map(|(_, number)| number);
        if !has_blank && blank.is_some_and(|blank| blank.whole_number() != Some(cells as u128)) {
            return Err(note.unexpected("the blank written as 0"));
        } else if !is_comment(note) && holds_tiles(note, cells) {
            return Err(note.unexpected("one position, or # before a title"));
        } else if open_width.is_some_and(|width| has_hash_for_blank(note, width, cells)) {
            return Err(note.take_while(|c| c == '#').0.unexpected(A_CELL));
        }
    }
    Ok(())
}

/// Whether a title is as wide as a row, and all numbers but for one word.
fn could_be_a_row(title: Span<'_>, width: usize) -> bool {
    let has_letters = |word: &&str| word.contains(char::is_alphabetic);
    width > 1
        && words(title).count() == width
        && words(title).filter(has_letters).count() == 1
        && !word_spans(title).any(|word| numbers_the_title(word, title))
}

/// The numbers that stand as words in a note, or else their digits.
fn numbers_in(note: Span<'_>, is_packed: bool) -> Vec<usize> {
    let words = word_spans(note).flat_map(|word| word.split(|c| "#:=x_".contains(c)));
    match is_packed {
        true => words
            .filter(|word| word.is_digits())
            .flat_map(|word| word.as_str().bytes())
            .map(|digit| (digit - b'0').into())
            .collect(),
        false => words.filter_map(|word| word.whole_number()?.try_into().ok()).collect(),
    }
}

/// Whether a note lists the tiles of a board of so many cells, even with a slip.
fn holds_tiles(note: Span<'_>, cells: usize) -> bool {
    [false, cells <= 10].into_iter().any(|is_packed| {
        let numbers: Vec<usize> = numbers_in(note, is_packed);
        let tiles: BTreeSet<&usize> = numbers.iter().filter(|&&tile| tile <= cells).collect();
        numbers.len() <= cells + 2 && tiles.len() >= (cells - 1).max(3)
    })
}

/// Whether a comment has no words, and goes on with the tiles where a board of `cells` ends.
fn has_hash_for_blank(note: Span<'_>, width: usize, cells: usize) -> bool {
    let goes_on = |is_packed: bool| {
        let numbers: Vec<usize> = numbers_in(note, is_packed);
        numbers.len() + 1 >= width.clamp(2, 3)
            && numbers.iter().all(|number| (cells..=cells + numbers.len() + 1).contains(number))
    };
    is_comment(note)
        && !note.as_str().contains(char::is_alphabetic)
        && (goes_on(false) || goes_on(true))
}

/// One side of a board, as a note names it. `2x8` and `2 by 8` name both.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Width(u32),
    Height(u32),
    Both(u32, u32),
}

/// A word such as `rows` counts for the number before it and for the one after it.
pub(super) fn sides_in(note: Span<'_>) -> Vec<Side> {
    let mut sides: Vec<Side> = Vec::new();
    for number in note.split(|c| !c.is_ascii_digit()) {
        let Ok(side) = number.as_str().parse() else { continue };
        let (before, after) = (note.cut_at(number).0.as_str(), note.after(number).as_str());
        let (is_gap, ends_a_word) = (|c: char| !c.is_alphanumeric(), |c: char| !c.is_alphabetic());
        let last = before.trim_end_matches(is_gap).rsplit(ends_a_word).next();
        let next = after.trim_start_matches(is_gap).split(ends_a_word).next();
        for word in last.into_iter().chain(next) {
            match word.to_ascii_lowercase().as_str() {
                "width" | "wide" | "columns" | "cols" => sides.push(Side::Width(side)),
                "height" | "high" | "tall" | "rows" => sides.push(Side::Height(side)),
                _ => {}
            }
        }
        let times = ["x", "X", "×", "*", "by", "-by-"];
        let rest = times.iter().find_map(|times| after.trim_start().strip_prefix(times));
        let digits =
            rest.and_then(|rest| rest.trim_start().split(|c: char| !c.is_ascii_digit()).next());
        sides.extend(
            digits.and_then(|digits| digits.parse().ok()).map(|height| Side::Both(side, height)),
        );
    }
    sides
}

/// The boards of so many cells that a note suggests, each once for every side that it names.
fn sizes_in(note: Span<'_>, cells: usize) -> impl Iterator<Item = Size> + use<> {
    let other = move |side: u32| (cells as u32).checked_div(side).unwrap_or(0);
    let sizes = sides_in(note).into_iter().flat_map(move |side| match side {
        Side::Width(width) => core::iter::repeat_n((width, other(width)), 1),
        Side::Height(height) => core::iter::repeat_n((other(height), height), 1),
        Side::Both(width, height) => core::iter::repeat_n((width, height), 2),
    });
    let sizes = sizes.filter_map(|(width, height)| Size::new(width, height).ok());
    sizes.filter(move |size| size.area() == cells as u64)
}

/// The one size of so many cells whose both sides the titles and fields name.
pub(super) fn mentioned_size<'a>(
    notes: impl Iterator<Item = Span<'a>>,
    cells: usize,
) -> Option<Size> {
    let stating = notes.filter(|&note| !is_comment(note));
    let mut sizes: Vec<Size> = stating.flat_map(|note| sizes_in(note, cells)).collect();
    sizes.sort_unstable_by_key(|size| size.width());
    let mut named = sizes.chunk_by(PartialEq::eq).filter(|sides| sides.len() > 1);
    named.next().filter(|_| named.next().is_none()).map(|sides| sides[0])
}

/// Refuses a note that suggests another shape for a flat list.
pub(super) fn refuse_other_sizes<'a>(
    mut notes: impl Iterator<Item = Span<'a>>,
    size: Size,
) -> Result<(), Error> {
    let sizes = |note: Span| sizes_in(note, size.area() as usize);
    match notes.find(|&note| sizes(note).next().is_some() && sizes(note).all(|other| other != size))
    {
        Some(note) => Err(note
            .trim()
            .unexpected("one size for this list, on a line such as: size WIDTHxHEIGHT")),
        None => Ok(()),
    }
}

pub(super) fn names_the_goal(word: Span<'_>) -> bool {
    word.is("goal") || word.is("target")
}

/// What a note gives as the goal, readable or not. `Goal: win in 20 moves` gives none.
pub(super) fn goal_in(note: Span<'_>) -> Option<Span<'_>> {
    let rest: Span =
        note.after(note.split(|c| !c.is_alphabetic()).find(|&word| names_the_goal(word))?);
    let labelled: Option<Span> = rest.split_once(|c| c == ':' || c == '=').map(|(_, value)| value);
    let value: Span = labelled.unwrap_or(rest).trim();
    let is_name = |word: &str| {
        ["first", "last", "snail", "spiral"].iter().any(|name| word.eq_ignore_ascii_case(name))
    };
    let digits: usize = value.as_str().matches(|c: char| c.is_ascii_digit()).count();
    let is_tiles: bool =
        digits > 3 || digits > 0 && words(value).nth(1).is_some() && !words(value).any(is_prose);
    let is_field: bool = rest.starts_with("\":") && !value.is("null");
    let goes_on_below: bool = is_comment(note) && labelled.is_some() && value.is_empty();
    (words(value).any(is_name) || is_tiles || is_field || goes_on_below).then_some(value)
}
