//! Reads a knapsack in Pisinger's layout or in Jooken's.

use super::common::Failure;
use super::common::number::{Number, Unit};
use super::common::table::{Table, rows};

const MOST_ITEMS: usize = 1_000_000_000;

pub(crate) struct Item {
    /// The file's own id, or else its place from 1.
    pub id: usize,
    pub value: i64,
    pub weight: i64,
}

pub(crate) struct Instance {
    pub capacity: i64,
    pub items: Vec<Item>,
    pub unit_of_value: Unit,
}

/// An item's id, value and weight.
type Entry<'a> = (usize, Number<'a>, Number<'a>);

pub(crate) fn read(text: &str) -> Result<Instance, Failure> {
    let table = Table::read(text)?;
    refuse_weights_before_values(&table)?;
    let n = table.numbers[0].whole("the number of items", 0..=MOST_ITEMS)?;
    let has_ids = rows(&table.numbers).map(<[_]>::len).take(2).eq([1, 3]);
    let (capacity, entries) = if has_ids { jooken(&table)? } else { pisinger(&table, n)? };
    if entries.len() != n {
        let found = entries.len();
        let expected = format!("the number of items first, and the file lists {found}");
        return Err(table.numbers[0].unexpected(&expected));
    }

    let unit_of_value = Unit::of(entries.iter().map(|&(_, value, _)| value));
    let unit_of_weight = Unit::of(entries.iter().map(|&(_, _, weight)| weight).chain([capacity]));
    // The bound adds the capacity to all the weights, so each has half of the range.
    let item = |&(id, value, weight): &Entry| -> Result<Item, Failure> {
        let value = unit_of_value.count(value, 2 * n)?;
        Ok(Item { id, value, weight: unit_of_weight.count(weight, 2 * n)? })
    };
    let items = entries.iter().map(item).collect::<Result<_, _>>()?;
    Ok(Instance { capacity: unit_of_weight.count(capacity, 2)?, items, unit_of_value })
}

/// The number of items and the capacity, each item's value and weight, and perhaps a solution.
fn pisinger<'a>(table: &'a Table, n: usize) -> Result<(Number<'a>, Vec<Entry<'a>>), Failure> {
    let [count, capacity, rest @ ..] = &table.numbers[..] else {
        return Err("the file ends before the capacity".into());
    };
    let is_one_row = rest.last().is_none_or(|last| last.line == count.line);
    if !is_one_row && rest[0].line == capacity.line {
        return Err(format!(
            "line {}: the header is ambiguous, since {} could be the capacity or not; put the \
             number of items and the capacity alone above the items",
            capacity.line, capacity.text
        )
        .into());
    }
    let (listed, solution) = rest.split_at(rest.len().min(2 * n));
    let is_digit = |number: &Number| matches!(number.to_whole(), Some(0 | 1));
    let is_solution = solution.len() == n && solution.iter().all(is_digit);
    let records = table.records(if is_solution { listed } else { rest }, "a value and a weight")?;
    let entries = (1..).zip(records).map(|(id, &[value, weight])| (id, value, weight));
    Ok((*capacity, entries.collect()))
}

/// The number of items, each item's id, value and weight, and the capacity.
fn jooken<'a>(table: &'a Table) -> Result<(Number<'a>, Vec<Entry<'a>>), Failure> {
    let Some(&[capacity]) = rows(&table.numbers).last() else {
        return Err("the file ends before the capacity, which follows items that have ids".into());
    };
    let listed = &table.numbers[1..table.numbers.len() - 1];
    let mut entries = Vec::new();
    for &[id, value, weight] in table.records(listed, "an id, a value and a weight")? {
        entries.push((id.whole("an item's id", 0..=MOST_ITEMS)?, value, weight));
    }
    Ok((capacity, entries))
}

fn refuse_weights_before_values(table: &Table) -> Result<(), Failure> {
    for &(line, heading) in &table.headings {
        if let Some((_, after)) = heading.to_lowercase().split_once("weight")
            && (after.contains("value") || after.contains("profit"))
        {
            return Err(format!("line {line}: put the values before the weights").into());
        }
    }
    Ok(())
}
