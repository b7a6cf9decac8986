//! What parts values, and what tells the words of a language from data.

use super::Error;
use super::span::{Pieces, Span, is_blank};

pub(super) const DEEPEST_BRACKET: usize = 32;
/// Of two that are equally common in a row, the later one parts its cells.
pub(super) const DELIMITERS: [char; 5] = ['\t', ';', ',', '│', '|'];

pub(crate) fn is_delimiter(symbol: char) -> bool {
    DELIMITERS.contains(&symbol)
}

pub(crate) fn is_bracket(symbol: char) -> bool {
    matches!(symbol, '[' | ']' | '(' | ')' | '{' | '}')
}

/// The depth after a bracket.
pub(crate) fn deeper(depth: usize, bracket: char, span: Span<'_>) -> Result<usize, Error> {
    match bracket {
        ']' | ')' | '}' => depth.checked_sub(1).ok_or_else(|| span.unexpected("an open bracket")),
        _ if depth == DEEPEST_BRACKET => Err(span.too_many("levels of brackets", depth as u64)),
        _ => Ok(depth + 1),
    }
}

pub(crate) fn is_gap(symbol: char) -> bool {
    is_blank(symbol) || is_delimiter(symbol) || is_bracket(symbol) || symbol == '"'
}

/// The items of a list, whatever stands between and around them.
pub(crate) fn items(line: Span<'_>) -> Pieces<'_> {
    Pieces { rest: line, take: |rest| rest.take_word(is_gap).map(Span::value) }
}

pub(crate) fn words(line: Span<'_>) -> impl Iterator<Item = &str> {
    word_spans(line).map(Span::as_str)
}

pub(crate) fn word_spans(line: Span<'_>) -> Pieces<'_> {
    Pieces { rest: line, take: |rest| rest.take_word(|c| is_gap(c) || c == '/') }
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
    let (mut seen, mut count): ([char; 4], usize) = (['\0'; 4], 0);
    for symbol in symbols {
        if count < seen.len() && !seen[..count].contains(&symbol) {
            (seen[count], count) = (symbol, count + 1);
        }
    }
    count
}
