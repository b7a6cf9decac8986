//! What one kind of text looks like: its data, its titles and its labels.

use super::Span;
use super::settings::after_n_equals;
use super::span::is_blank;
use super::words::{is_prose, words};

const LONGEST_TITLE: usize = 1_000;

pub(crate) struct Dialect {
    /// Whether a word could be data, even mistyped.
    pub(crate) could_be_data: fn(&str) -> bool,
    /// Whether `#` starts a comment.
    pub(crate) has_comments: bool,
    /// The names of the data, as a JSON field or before a colon.
    pub(crate) labels: &'static [&'static str],
}

impl Dialect {
    pub(crate) const fn of_numbers(labels: &'static [&'static str]) -> Self {
        let could_be_data = |word: &str| word.contains(char::is_numeric) && !is_prose(word);
        Self { could_be_data, has_comments: true, labels }
    }

    /// Whether a line is words and no row, even a mistyped one: data is at most half of it.
    pub(crate) fn is_title(&self, line: Span<'_>) -> bool {
        if line.as_str().len() > LONGEST_TITLE || line.as_str().contains(['{', '}']) {
            return false;
        }
        let data: usize = words(line).filter(|word| (self.could_be_data)(word)).count();
        let others = || words(line).filter(|word| !(self.could_be_data)(word));
        let has_letters = |word: &&str| word.matches(char::is_alphabetic).count() > 1;
        others().any(is_prose) && others().filter(has_letters).count() >= data
            || after_n_equals(line).is_some()
    }

    /// What follows one of the labels and a colon, or a list's name in a program, if the line
    /// starts so.
    pub(crate) fn after_label<'a>(&self, line: Span<'a>) -> Option<Span<'a>> {
        let is_label = |name: Span| self.labels.iter().any(|label| name.value().is(label));
        match line.split_once(|c| c == ':') {
            Some((name, value)) if is_label(name) => Some(value),
            _ if self.labels.is_empty() => None,
            _ => list_in_a_program(line),
        }
    }
}

/// The list in `start = [1, 0]` or `array([1, 0])`.
fn list_in_a_program(line: Span<'_>) -> Option<Span<'_>> {
    let (name, list) =
        line.take_while(|c| c.is_ascii_alphanumeric() || is_blank(c) || "_.=".contains(c));
    let is_assigned: bool = name.as_str().contains('=') && list.as_str().starts_with(['[', '(']);
    let is_named: bool = name.trim().as_str().starts_with(|c: char| c.is_alphabetic() || c == '_');
    (is_named && (is_assigned || list.as_str().starts_with("(["))).then_some(list)
}

/// The list or string that a JSON object gives for `name`, if it does so just once.
pub(super) fn json_field<'a>(object: Span<'a>, name: &str) -> Option<Span<'a>> {
    let text: &str = object.as_str();
    if !object.trim().as_str().starts_with('{') {
        return None;
    }
    let key: alloc::string::String = alloc::format!("\"{name}\"");
    let (_, after) = object.split_at(text.find(&key)? + key.len());
    let (_, value) = after.take_while(|c| c == ':' || is_blank(c));
    let (mut depth, mut in_string): (usize, bool) = (0, false);
    let last: usize = value.as_str().find(|c: char| {
        in_string ^= c == '"';
        depth = (depth + usize::from(c == '[')).saturating_sub(usize::from(c == ']'));
        depth == 0 && !in_string
    })?;
    let is_whole: bool = value.as_str()[last..].starts_with([']', '"']);
    (is_whole && !after.as_str().contains(&key)).then(|| value.split_at(last + 1).0)
}
