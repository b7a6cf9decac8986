//! Respells as JSON the objects that people type, and those that Python and JavaScript print.
//!
//! Everything keeps its place, since only the shape is read from the JSON. The names and values
//! are then taken from the text itself.

use super::comments::{is_comment, is_frame};
use super::{Span, is_blank};
use alloc::string::String;
use core::iter::repeat_n;

/// One line of JSON that is as long as the text.
pub(super) fn as_json(text: Span<'_>) -> String {
    let mut json: String = String::with_capacity(text.as_str().len());
    let pad = |json: &mut String, up_to: Span| {
        json.extend(repeat_n(' ', up_to.offset() - text.offset() - json.len()));
    };
    let first_name = text.as_str().split_once('{').map(|(_, rest)| rest.trim_matches(is_blank));
    let is_literal: bool = first_name.is_some_and(|name| !name.starts_with('"'));
    for (mut rest, _) in text.lines().filter(|&line| !is_frame(line)).map(split_comment) {
        while !rest.is_empty() {
            let (word, after) = rest.take_while(|c| !is_mark(c));
            let (word, (mark, after)) = (word.trim(), after.split_at(after.as_str().len().min(1)));
            pad(&mut json, word);
            push_word(&mut json, word.as_str(), is_literal, mark.is(":"));
            pad(&mut json, mark);
            push_mark(&mut json, mark.as_str());
            rest = if mark.is("[") { past_bare_numbers(after) } else { after };
        }
    }
    pad(&mut json, text.end());
    without_bare_items(json)
}

fn is_mark(c: char) -> bool {
    matches!(c, '{' | '}' | '[' | ']' | '(' | ')' | ':' | ',')
}

/// Skips to the end of a list that has only numbers, which would be respelt and then emptied.
fn past_bare_numbers(items: Span<'_>) -> Span<'_> {
    let (_, after) = items.take_while(|c| matches!(c, '0'..='9' | ',' | ' '));
    if after.starts_with("]") { after } else { items }
}

/// Empties each list that has no string or object, since a puzzle reads many forms of those.
fn without_bare_items(json: String) -> String {
    let (mut bytes, mut start, mut depth) = (json.into_bytes(), 0, 0_usize);
    for at in 0..bytes.len() {
        match (bytes[at], depth) {
            (b'[', 0) => (start, depth) = (at + 1, 1),
            (b'[', _) => depth += 1,
            (b']', 2..) => depth -= 1,
            (b']', 1) => {
                bytes[start..at].fill(b' ');
                depth = 0;
            }
            (b'"' | b'{' | b'}', _) => depth = 0,
            _ => {}
        }
    }
    String::from_utf8(bytes).expect("only whole characters were replaced")
}

/// What stands before a `#` that follows the line's last string, and the comment.
pub(super) fn split_comment(line: Span<'_>) -> (Span<'_>, Span<'_>) {
    let unquoted: usize = line.as_str().rfind(['"', '\'']).unwrap_or(0);
    let comment: Span = line.split_at(unquoted).1.take_while(|c| c != '#').1;
    line.cut_at(if is_comment(line) { line } else { comment })
}

/// A bare value, such as `None`, `_` or `1 2 3`, becomes a number.
fn push_word(json: &mut String, word: &str, is_literal: bool, is_before_colon: bool) {
    let is_name = |json: &str| is_before_colon && json.trim_end().ends_with(['{', ',']);
    if word.contains('"') || word.is_empty() {
        json.push_str(word);
    } else if is_literal && (word.starts_with('\'') || word.ends_with('\'')) {
        let is_quote = |at: usize, c: char| c == '\'' && (at == 0 || at + 1 == word.len());
        json.extend(word.char_indices().map(|(at, c)| if is_quote(at, c) { '"' } else { c }));
    } else if is_literal && is_name(json) && (word.len() > 1 || json.ends_with(' ')) {
        // A name of one letter needs the space before it for its second quote.
        json.truncate(json.len() - usize::from(word.len() == 1));
        json.extend(['"'].into_iter().chain(repeat_n(' ', word.len().max(2) - 2)).chain(['"']));
    } else {
        json.extend(repeat_n('1', word.len()));
    }
}

/// A tuple becomes a list, and a last comma goes.
fn push_mark(json: &mut String, mark: &str) {
    if matches!(mark, "]" | ")" | "}")
        && let Some(comma) = json.trim_end().strip_suffix(',').map(str::len)
    {
        json.replace_range(comma..=comma, " ");
    }
    json.push_str(match mark {
        "(" => "[",
        ")" => "]",
        other => other,
    });
}
