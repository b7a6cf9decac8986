//! Shard records as lines of JSON.

use super::record::ShardRecord;
use crate::queens::Error;
use crate::text::{Dialect, Page, Span, is_blank};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

impl ShardRecord {
    /// Parses any number of records, written one after another or as one JSON list.
    ///
    /// Use it on the joined output of several shards.
    ///
    /// ```
    /// use stagewise::{Budget, queens::{ShardRecord, count_shard, merge}};
    ///
    /// let first = count_shard(8, "1/2".parse()?, &Budget::new())?;
    /// let second = count_shard(8, "2/2".parse()?, &Budget::new())?;
    /// assert_eq!(merge(&ShardRecord::parse_all(&format!("{first}\n{second}\n"))?)?, 92);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if some of the text is not a whole record, as when a file was cut short. The error
    /// gives its line.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Error> {
        let json: String = plain_json(text);
        if Span::new(&json).trim().as_str().starts_with('[') {
            let refusal = |error: serde_json::Error| Error::BadRecord {
                line: error.line(),
                cause: abridged(&error),
            };
            return serde_json::from_str(&json).map_err(refusal);
        }
        let mut stream = serde_json::Deserializer::from_str(&json).into_iter::<Self>();
        let mut records: Vec<Self> = Vec::new();
        loop {
            let (_, rest) = Span::new(&json).split_at(stream.byte_offset());
            match stream.next() {
                Some(Ok(record)) => records.push(record),
                Some(Err(error)) => return Err(bad_record(rest.trim(), &error)),
                None => return Ok(records),
            }
        }
    }
}

/// The data alone, each line where it was, and without the blanks that JSON does not allow.
fn plain_json(text: &str) -> String {
    let (mut json, mut last): (String, usize) = (String::new(), 1);
    let page = Page::new(Span::new(text), &Dialect::of_numbers(&[]));
    for (number, line) in Span::lines_of(page.lines()).zip(page.lines()) {
        json.extend(core::iter::repeat_n('\n', number - core::mem::replace(&mut last, number)));
        json.extend(line.as_str().chars().map(|c| if is_blank(c) { ' ' } else { c }));
    }
    json
}

fn bad_record(record: Span<'_>, error: &serde_json::Error) -> Error {
    let is_cut_short: bool = record.as_str().starts_with('{')
        && !error.is_data()
        && record.lines().next().is_some_and(|line| !line.trim().as_str().ends_with('}'));
    let cause: String = if is_cut_short { "it is cut short".into() } else { abridged(error) };
    Error::BadRecord { line: record.location().line, cause }
}

/// The message without its middle, if it quotes a long string.
fn abridged(error: &serde_json::Error) -> String {
    const KEPT_AT_EACH_END: usize = 60;
    let message: String = error.to_string();
    let starts = || message.char_indices().map(|(start, _)| start);
    match starts().nth(KEPT_AT_EACH_END).zip(starts().nth_back(KEPT_AT_EACH_END)) {
        Some((cut, rest)) if cut < rest => {
            alloc::format!("{}…{}", &message[..cut], &message[rest..])
        }
        _ => message,
    }
}

impl FromStr for ShardRecord {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let only: Result<[Self; 1], _> = Self::parse_all(text)?.try_into();
        let [record] = only.map_err(|_| Span::new(text).trim().unexpected("one shard record"))?;
        Ok(record)
    }
}

impl fmt::Display for ShardRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
