//! Reads bin packings in the layouts of BPPLIB and of OR-Library.

use super::common::Failure;
use super::common::number::{Number, Unit};
use super::common::table::{Table, lines, rows};

pub(crate) const MOST_ITEMS: usize = 8_192;

pub(crate) struct Instance {
    /// Only the problems of a collection have names.
    pub name: Option<String>,
    pub capacity: i64,
    pub sizes: Vec<i64>,
    pub unit: Unit,
}

pub(crate) fn read(text: &str) -> Result<Vec<Instance>, Failure> {
    refuse_doubtful_commas(text)?;
    let table = Table::read(text)?;
    let numbers = &table.numbers[..];
    let counts = |number: &Number, items: &[Number]| number.to_whole() == Some(items.len());
    match Vec::from_iter(rows(numbers).take(2))[..] {
        [[_], [capacity, _, _]] if name_above(capacity, &table).is_some() => collection(&table),
        [[first, second, _], _] if counts(second, &numbers[3..]) => {
            if counts(first, &numbers[2..]) {
                return Err(format!(
                    "line {}: the header is ambiguous, since the capacity could be {} as in \
                     OR-Library or {} as in BPPLIB; put the number of items and the capacity alone \
                     above the sizes",
                    first.line, first.text, second.text
                )
                .into());
            }
            Ok(vec![instance(*first, &numbers[3..])?])
        }
        _ => Ok(vec![bpplib(&table)?]),
    }
}

/// The number of sizes and the capacity, and then each size, alone or with its demand.
fn bpplib(table: &Table) -> Result<Instance, Failure> {
    let [count, capacity, listed @ ..] = &table.numbers[..] else {
        return Err("the file ends before the capacity".into());
    };
    let n = count.whole("the number of items", 1..=MOST_ITEMS)?;
    let is_pairs = !listed.is_empty() && rows(listed).all(|row| row.len() == 2);
    let pairs: &[[Number; 2]] = if is_pairs { listed.as_chunks().0 } else { &[] };
    if pairs.len() == n {
        return instance(*capacity, &repeat_by_demand(pairs)?);
    }
    if listed.len() != n {
        let found = if is_pairs { pairs.len() } else { listed.len() };
        let expected = format!("the number of sizes first, and the file lists {found}");
        return Err(count.unexpected(&expected));
    }
    if repeat_by_demand(pairs).is_ok_and(|sizes| sizes.len() == n) {
        return Err(format!(
            "line {}: the header is ambiguous, since {n} could count the numbers below or add up \
             their demands; give the number of lines, and on each a size alone or with its demand",
            count.line
        )
        .into());
    }
    instance(*capacity, listed)
}

fn repeat_by_demand<'a>(pairs: &[[Number<'a>; 2]]) -> Result<Vec<Number<'a>>, Failure> {
    let counts_up = |([first, _], place): (&[Number; 2], usize)| first.to_whole() == Some(place);
    if pairs.len() > 2 && [0, 1].iter().any(|&start| pairs.iter().zip(start..).all(counts_up)) {
        return Err(format!(
            "line {}: the first column could be sizes or ids; put the largest size first, or \
             remove the ids",
            pairs[0][0].line
        )
        .into());
    }
    let mut sizes = Vec::new();
    for &[size, demand] in pairs {
        sizes.extend(vec![size; demand.whole("a demand", 0..=MOST_ITEMS)?]);
        if sizes.len() > MOST_ITEMS {
            return Err(demand.unexpected(&format!("demands for {MOST_ITEMS} items at most")));
        }
    }
    Ok(sizes)
}

/// The number of problems. Each has a name, a header and its sizes.
fn collection(table: &Table) -> Result<Vec<Instance>, Failure> {
    let (count, numbers) = (table.numbers[0], &table.numbers[1..]);
    let mut instances = Vec::new();
    for problem in numbers.chunk_by(|a, b| a.line == b.line || name_above(b, table).is_none()) {
        let [capacity, n, _best_known, sizes @ ..] = problem else {
            return Err(problem[0].unexpected("a capacity, a number of items and a number of bins"));
        };
        if n.to_whole() != Some(sizes.len()) {
            let found = sizes.len();
            return Err(n.unexpected(&format!("the number of items, and the problem has {found}")));
        }
        let name = name_above(capacity, table).map(str::to_owned);
        instances.push(Instance { name, ..instance(*capacity, sizes)? });
    }
    if count.to_whole() != Some(instances.len()) {
        let found = instances.len();
        return Err(count.unexpected(&format!("the number of problems, and the file has {found}")));
    }
    Ok(instances)
}

/// The heading between a number and those of the line before.
fn name_above<'a>(number: &Number, table: &Table<'a>) -> Option<&'a str> {
    let headings = table.headings.partition_point(|&(line, _)| line < number.line);
    let &(line, name) = table.headings[..headings].last()?;
    let first_below = table.numbers.partition_point(|other| other.line < line);
    (table.numbers[first_below].line == number.line).then_some(name)
}

fn instance(capacity: Number, sizes: &[Number]) -> Result<Instance, Failure> {
    if let Some(extra) = sizes.get(MOST_ITEMS) {
        return Err(extra.unexpected(&format!("no more than {MOST_ITEMS} items")));
    }
    let (unit, terms) = (Unit::of(sizes.iter().copied().chain([capacity])), sizes.len() + 2);
    let room = unit.count(capacity, terms)?;
    if room == 0 {
        return Err(capacity.unexpected("a capacity above 0"));
    }
    let fitting = |&size: &Number| match unit.count(size, terms)? {
        count if count <= room => Ok(count),
        _ => Err(size.unexpected(&format!("a size up to the capacity of {}", capacity.text))),
    };
    let sizes = sizes.iter().map(fitting).collect::<Result<_, _>>()?;
    Ok(Instance { name: None, capacity: room, sizes, unit })
}

/// Refuses a line such as `36,6`, unless another shows that commas part the cells.
fn refuse_doubtful_commas(text: &str) -> Result<(), Failure> {
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let data = lines(text).map(|(line, text)| (line, text.trim()));
    let data = Vec::from_iter(data.filter(|(_, text)| starts_with_digit(text)));
    let is_one_number = |text: &str| Number::read(text, 0).is_some() && !text.ends_with(',');
    let with_commas = Vec::from_iter(data.iter().filter(|(_, text)| text.contains(',')));
    match with_commas.first() {
        Some(&&(line, text))
            if line != data[0].0 && with_commas.iter().all(|(_, text)| is_one_number(text)) =>
        {
            Err(format!(
                "line {line}: \"{text:.40}\" could be one number or two; write decimals with a \
                 point, thousands with no mark, and a space before a demand"
            )
            .into())
        }
        _ => Ok(()),
    }
}
