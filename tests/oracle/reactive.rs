//! The meaning of a network, as lists of occurrences.

/// Each event refers to earlier events, and to any stepper, by number.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Input(usize),
    AddOne(usize),
    Odd(usize),
    Merge(usize, usize),
    /// An event plus the sum of two steppers.
    Snapshot(usize, usize, usize),
    Numbered(usize),
    /// Starts as the first, and then is the event that the second's value names.
    Switch(usize, usize),
    /// The occurrences whose remainder by 3 is the given one.
    Route(usize, usize),
    /// The event that a stepper's value names.
    Select(usize),
}

pub fn mix(a: usize, b: usize) -> usize {
    (3 * a + b) % 101
}

/// Each part's value in each instant. Stepper `s` starts at `s` and follows part `feeds[s]`.
pub fn interpret(
    parts: &[Part],
    feeds: &[usize],
    inputs: &[[Option<usize>; 2]],
) -> Vec<Vec<Option<usize>>> {
    let mut past: Vec<Vec<Option<usize>>> = Vec::new();
    for input in inputs {
        let latest = |event: usize| past.iter().rev().find_map(|instant| instant[event]);
        let stepper = |s: usize| latest(feeds[s]).unwrap_or(s);
        let mut now: Vec<Option<usize>> = Vec::new();
        for (own, &part) in parts.iter().enumerate() {
            now.push(match part {
                Part::Input(which) => input[which],
                Part::AddOne(e) => now[e].map(|value| value + 1),
                Part::Odd(e) => now[e].filter(|value| value % 2 == 1),
                Part::Merge(a, b) => now[a].into_iter().chain(now[b]).reduce(mix),
                Part::Snapshot(e, s, t) => now[e].map(|value| mix(value, stepper(s) + stepper(t))),
                Part::Numbered(e) => {
                    now[e].map(|_| past.iter().filter(|instant| instant[e].is_some()).count())
                }
                Part::Switch(first, e) => now[latest(e).map_or(first, |value| value % own)],
                Part::Route(e, remainder) => now[e].filter(|value| value % 3 == remainder),
                Part::Select(s) => now[stepper(s) % own],
            });
        }
        past.push(now);
    }
    past
}
