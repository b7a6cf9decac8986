//! Tells the words of a language from data.

use super::Span;
use super::span::is_blank;
use super::symbols::{is_bracket, is_delimiter};
use smallvec::SmallVec;

pub(crate) fn words(line: Span<'_>) -> impl Iterator<Item = &str> {
    word_spans(line).map(Span::as_str)
}

pub(crate) fn word_spans(line: Span<'_>) -> impl Iterator<Item = Span<'_>> + Clone {
    let is_gap = |c: char| is_blank(c) || is_delimiter(c) || is_bracket(c) || "\"/".contains(c);
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// Whether a word is of some language, and not a slip such as `l2` or a row such as `ooQo`.
pub(crate) fn is_prose(word: &str) -> bool {
    word.split(|c: char| !c.is_alphabetic()).any(|letters| {
        let has_vowel: bool = letters.contains(|c: char| "aeiouyAEIOUY".contains(c));
        match different(letters.chars()) {
            0 | 1 => false,
            2 => !letters.is_ascii(),
            _ => has_vowel || !letters.is_ascii(),
        }
    })
}

/// How many different characters there are, counted up to four.
pub(crate) fn different(symbols: impl Iterator<Item = char>) -> usize {
    let mut seen: SmallVec<[char; 4]> = SmallVec::new();
    for symbol in symbols {
        if seen.len() < seen.inline_size() && !seen.contains(&symbol) {
            seen.push(symbol);
        }
    }
    seen.len()
}
