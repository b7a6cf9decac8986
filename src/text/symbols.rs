//! The characters that part and enclose values.

/// Of two that are equally common in a row, the later one parts its cells.
pub(super) const DELIMITERS: [char; 5] = ['\t', ';', ',', '│', '|'];

pub(crate) fn is_delimiter(symbol: char) -> bool {
    DELIMITERS.contains(&symbol)
}

pub(crate) fn is_bracket(symbol: char) -> bool {
    matches!(symbol, '[' | ']' | '(' | ')' | '{' | '}')
}
