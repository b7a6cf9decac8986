//! Files of numbers, as collections publish them and as spreadsheets save them.

use super::Failure;
use super::number::Number;

pub struct Table<'a> {
    /// There is at least one.
    pub numbers: Vec<Number<'a>>,
    /// The titles, names and headings of columns, each with its line.
    pub headings: Vec<(usize, &'a str)>,
}

impl<'a> Table<'a> {
    pub fn read(text: &'a str) -> Result<Self, Failure> {
        let (mut numbers, mut headings) = (Vec::new(), Vec::new());
        for (line, text) in lines(text) {
            let words = words(text);
            let read = |word: &&'a str| Number::read(word, line);
            let Some(first) = words.first() else { continue };
            // Below the top, a line with a number in it is data, even if it is mistyped.
            let is_heading = first.starts_with(|c: char| c.is_alphabetic() || c == '`')
                && !is_missing_value(first)
                && (numbers.is_empty() || words.iter().all(|word| read(word).is_none()));
            if is_heading {
                headings.push((line, text.trim_matches(|c| is_gap(c) || c == ',' || c == '"')));
                continue;
            }
            for word in &words {
                let number = read(word).ok_or_else(|| {
                    format!(
                        "line {line}: expected a number from 0, such as 1200 or 1.5, found \
                         \"{word:.40}\""
                    )
                })?;
                // Files with semicolons come from countries where a point may mark thousands.
                if has_thousands(word, ',') || has_thousands(word, '.') && text.contains(';') {
                    return Err(format!(
                        "line {line}: the mark in {word} could be a decimal point or a separator \
                         of thousands; remove it, or add a 0 to the decimals"
                    )
                    .into());
                }
                numbers.push(number);
            }
        }
        if numbers.is_empty() {
            return Err("the file has no line of numbers".into());
        }
        Ok(Self { numbers, headings })
    }

    /// Cuts some numbers into records. Each must be a line, or else a file with its columns in
    /// another order would be misread. A file that is one row or one column has no lines to go by.
    pub fn records<const N: usize>(
        &self,
        numbers: &'a [Number<'a>],
        what: &str,
    ) -> Result<&'a [[Number<'a>; N]], Failure> {
        let is_flat = [1, self.numbers.len()].contains(&rows(&self.numbers).count());
        let (records, rest) = numbers.as_chunks();
        let misfit = if is_flat { Some(rest) } else { rows(numbers).find(|row| row.len() != N) };
        match misfit {
            Some(row @ [first, ..]) => Err(format!(
                "line {}: expected {what}, which are {N} numbers, found {}",
                first.line,
                row.len()
            )
            .into()),
            _ => Ok(records),
        }
    }
}

/// What programs write in a cell that has no number. It is neither a heading nor a comment.
fn is_missing_value(word: &str) -> bool {
    let names = "nan inf infinity na n/a null #n/a #ref! #value! #div/0! #name? #num! #null!";
    names.split(' ').any(|name| word.eq_ignore_ascii_case(name))
}

/// The numbers of each line.
pub fn rows<'a>(numbers: &'a [Number<'a>]) -> impl Iterator<Item = &'a [Number<'a>]> {
    numbers.chunk_by(|a, b| a.line == b.line)
}

/// Each line with its number, whatever ends it, and without any comment after `#`.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| match line.find('#').map(|hash| line.split_at(hash)) {
        Some((data, comment)) if !is_missing_value(words(comment)[0]) => data,
        _ => line,
    }))
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ';' | '|' | '\u{feff}')
}

/// Commas part the words too, unless they are in quotes or something else parts them.
fn words(line: &str) -> Vec<&str> {
    let pieces = Vec::from_iter(line.split(is_gap).filter(|piece| !piece.is_empty()));
    let is_comma_between = |pair: &[&str]| pair[0].ends_with(',') || pair[1].starts_with(',');
    let commas_part = !line.contains(';') && pieces.windows(2).all(is_comma_between);
    let mut is_quoted = false;
    let words = line.split(|symbol| {
        is_quoted ^= symbol == '"';
        symbol == '"' || is_gap(symbol) || symbol == ',' && commas_part && !is_quoted
    });
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).collect()
}

/// Whether a number has the shape of `1,200`.
fn has_thousands(number: &str, mark: char) -> bool {
    number.split_once(mark).is_some_and(|(before, after)| {
        let is_group = after.len() == 3 && after.bytes().all(|byte| byte.is_ascii_digit());
        is_group && (1..=3).contains(&before.len()) && !before.starts_with('0')
    })
}
