//! TdZdd's `countPaths`, through the small program that the benchmarks page describes.

use stagewise::BigUint;
use std::io::Write;
use std::process::Command;
use std::time::Duration;

/// The count of `paths` or `cycles` in a graph, and the time that it took, if `STAGEWISE_TDZDD` names
/// the program. Each vertex is a list of its neighbours, which are numbered from 0.
pub fn count(kind: &str, graph: impl Iterator<Item = Vec<usize>>) -> Option<(BigUint, Duration)> {
    let Some(program) = std::env::var_os("STAGEWISE_TDZDD") else {
        println!("{kind} / TdZdd: set STAGEWISE_TDZDD");
        return None;
    };
    let mut file = tempfile::NamedTempFile::new().unwrap();
    for neighbours in graph {
        let numbers = Vec::from_iter(neighbours.iter().map(|vertex| (vertex + 1).to_string()));
        writeln!(file, "{}", numbers.join(" ")).unwrap();
    }
    let (output, taken) =
        super::time(|| Command::new(program).arg(kind).arg(file.path()).output().unwrap());
    Some((String::from_utf8(output.stdout).unwrap().trim().parse().unwrap(), taken))
}
