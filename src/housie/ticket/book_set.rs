//! Which books are in play.

use super::id::{MAX_BOOKS, check_book};
use crate::housie::Error;
use crate::text::words::is_gap;
use crate::text::{Dialect, Page, Span};
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;
use core::str::FromStr;

const A_BOOK: &str = "a book's number, or a range such as 1-120";

/// A set of book numbers, such as those of the books that were sold.
///
/// The set is stored as ranges, and it is printed and parsed as `1-120, 150, 200-260`. A comma
/// always separates two numbers, so write a thousand as `1000`.
///
/// ```
/// use stagewise::housie::BookSet;
///
/// let sold: BookSet = "200-260, 1-120, 121".parse()?;
/// assert_eq!((sold.to_string().as_str(), sold.len()), ("1-121, 200-260", 182));
/// assert!(sold.contains(230) && !sold.contains(150));
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "sold")]
pub struct BookSet(
    /// The first and last book of each range. They ascend, and no two touch.
    Vec<(u32, u32)>,
);

impl BookSet {
    /// Creates the set of the books in any of these ranges, which may overlap.
    ///
    /// ```
    /// let sold = stagewise::housie::BookSet::new([1..=2, 7..=7])?;
    /// assert_eq!(sold.iter().collect::<Vec<u32>>(), [1, 2, 7]);
    /// # Ok::<(), stagewise::housie::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if a book's number is not from 1 to [`MAX_BOOKS`].
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<u32>>) -> Result<Self, Error> {
        let checked = |book: &u32| check_book((*book).into(), MAX_BOOKS);
        let ranges = ranges.into_iter().filter(|range| !range.is_empty());
        let ends = ranges.map(|range| Ok((checked(range.start())?, checked(range.end())?)));
        let mut ends: Vec<(u32, u32)> = ends.collect::<Result<_, Error>>()?;
        ends.sort_unstable();
        ends.dedup_by(|&mut (first, last), (_, end)| {
            let touches: bool = first <= *end + 1;
            *end = if touches { last.max(*end) } else { *end };
            touches
        });
        Ok(Self(ends))
    }

    /// Returns whether the set contains the book with this number, by a binary search of the
    /// ranges.
    ///
    /// ```
    /// use stagewise::housie::{BookSet, TicketId};
    ///
    /// let (sold, claimed): (BookSet, TicketId) = ("1-20, 30".parse()?, "T023-6-1".parse()?);
    /// assert!(!sold.contains(claimed.book()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn contains(&self, book: u32) -> bool {
        let range = self.0.get(self.0.partition_point(|&(_, last)| last < book));
        range.is_some_and(|&(first, _)| first <= book)
    }

    /// Returns the number of books in the set.
    ///
    /// ```
    /// use stagewise::housie::BookSet;
    ///
    /// assert_eq!(BookSet::new([1..=100, 91..=120])?.len(), 120);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn len(&self) -> usize {
        self.0.iter().map(|&(first, last)| (last - first + 1) as usize).sum()
    }

    /// Returns whether the set has no books.
    ///
    /// ```
    /// use stagewise::housie::BookSet;
    ///
    /// assert!(BookSet::new([])?.is_empty());
    /// assert!(!BookSet::new([7..=7])?.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the books' numbers in ascending order.
    ///
    /// ```
    /// use stagewise::housie::BookSet;
    ///
    /// let sold: BookSet = "9, 1-3".parse()?;
    /// assert!(sold.iter().eq([1, 2, 3, 9]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        self.0.iter().flat_map(|&(first, last)| first..=last)
    }
}

impl fmt::Display for BookSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, (first, last))| {
            write!(f, "{}{first}", if index == 0 { "" } else { ", " })?;
            if first < last { write!(f, "-{last}") } else { Ok(()) }
        })
    }
}

impl FromStr for BookSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_dash = |c: char| "-‐‑–—".contains(c);
        let is_range = |word: Span| {
            word.split(is_dash).all(Span::is_whole_number) && word.split(is_dash).count() < 3
        };
        let page = Page::new(Span::new(text), &Dialect::of_numbers(&["sold"]));
        page.without_lost_items(is_range)?.bracket_depth()?;
        let mut ranges: Vec<RangeInclusive<u32>> = Vec::new();
        for mut rest in page.lines() {
            loop {
                rest = rest.take_while(is_gap).1;
                if rest.is_empty() {
                    break;
                }
                let (first, after) = rest.take_while(|c| !is_gap(c) && !is_dash(c));
                let (dash, beyond) = after.trim().take_while(is_dash);
                let (last, after) = match dash.is_empty() {
                    true => (first, after),
                    false => beyond.trim().take_while(|c| !is_gap(c)),
                };
                let range =
                    first.cell_number(MAX_BOOKS, A_BOOK)?..=last.cell_number(MAX_BOOKS, A_BOOK)?;
                if range.is_empty() {
                    return Err(rest
                        .cut_at(last.end())
                        .0
                        .unexpected("a range that goes upwards")
                        .into());
                }
                ranges.push(range);
                rest = after;
            }
        }
        Self::new(ranges)
    }
}
