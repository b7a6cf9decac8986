//! The travelling salesman with time windows: the round trip with the least travel time.
//!
//! ```sh
//! cargo run --release --features rayon,formats --example tsptw -- FILE [SECONDS]
//! ```
//!
//! The file has the number of places n, the n x n travel times, and then each place's earliest and
//! latest time. Place 0 is the depot, and waiting is free. Times may have decimals.

#[allow(dead_code, reason = "each program uses its own part")]
pub(crate) mod common;
#[path = "tsptw/file.rs"]
pub(crate) mod file;

use common::Failure;
use common::set::Set;
use file::{Instance, MOST_PLACES};
use stagewise::engine::Optimized;
use stagewise::weight::MinPlus;
use stagewise::{Budget, weighted_rule};
use std::io::Write;
use std::time::Duration;

const DEPOT: usize = 0;

/// The depot stays among the places that are `left` until the salesman is back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trip<const WORDS: usize> {
    pub left: Set<WORDS>,
    pub at: usize,
    pub time: i64,
}

pub(crate) struct Tsptw<const WORDS: usize> {
    travel: Vec<Vec<i64>>,
    windows: Vec<(i64, i64)>,
    /// For each place, those that it is too late for if it is visited first.
    must_follow: Vec<Set<WORDS>>,
    /// For each place, the times after which others are out of reach from it, the earliest first,
    /// each with all the places that are then lost.
    last_departures: Vec<Vec<(i64, Set<WORDS>)>>,
    cheapest_way_in: Vec<i64>,
}

impl<const WORDS: usize> Tsptw<WORDS> {
    pub(crate) fn new(Instance { travel, windows, .. }: Instance) -> Self {
        let n = travel.len();
        let others = |place: usize| (0..n).filter(move |&other| other != place);
        // A detour can be quicker than the direct way, so reach is judged by the quickest.
        let quickest = quickest_times(travel.clone());
        let last_departures = (0..n).map(|from| {
            let last = |to: usize| (windows[to].1 - quickest[from][to], to);
            let mut departures = Vec::from_iter(others(from).map(last));
            departures.sort_unstable();
            let mut lost = Set::EMPTY;
            Vec::from_iter(departures.into_iter().map(|(time, to)| {
                lost = lost.with(to);
                (time, lost)
            }))
        });
        let way_in = |to: usize| others(to).map(|from| travel[from][to]).min().unwrap_or(0);
        let (last_departures, cheapest_way_in) =
            (last_departures.collect(), (0..n).map(way_in).collect());
        let must_follow = Vec::new();
        let mut problem = Self { travel, windows, must_follow, last_departures, cheapest_way_in };
        problem.must_follow =
            (0..n).map(|at| problem.out_of_reach(at, problem.windows[at].0)).collect();
        problem.must_follow[DEPOT] = problem.start().left.without(DEPOT);
        problem
    }

    fn out_of_reach(&self, from: usize, time: i64) -> Set<WORDS> {
        let departures = &self.last_departures[from];
        let missed = departures.partition_point(|&(last, _)| last < time);
        departures[..missed].last().map_or(Set::EMPTY, |&(_, lost)| lost)
    }

    pub(crate) fn start(&self) -> Trip<WORDS> {
        Trip { left: Set::below(self.travel.len()), at: DEPOT, time: self.windows[DEPOT].0 }
    }

    /// Each visit that is on time and leaves the other places in reach, with its travel time.
    pub(crate) fn moves(&self, trip: Trip<WORDS>) -> impl Iterator<Item = (Trip<WORDS>, i64)> {
        let next =
            trip.left.members().filter(move |&to| trip.left.is_disjoint(&self.must_follow[to]));
        next.filter_map(move |to| {
            let (travel, (earliest, latest)) = (self.travel[trip.at][to], self.windows[to]);
            let (left, time) = (trip.left.without(to), earliest.max(trip.time + travel));
            let is_in_time = time <= latest && left.is_disjoint(&self.out_of_reach(to, time));
            is_in_time.then_some((Trip { left, at: to, time }, travel))
        })
    }

    /// Every place that is left must still be entered.
    pub(crate) fn least_to_travel(&self, trip: &Trip<WORDS>) -> i64 {
        trip.left.members().map(|place| self.cheapest_way_in[place]).sum()
    }

    pub(crate) fn solve(
        &self,
        budget: &Budget,
    ) -> Result<Optimized<Trip<WORDS>, MinPlus<i64>>, Failure> {
        let trips =
            weighted_rule(|trip| self.moves(trip).map(|(to, time)| (to, MinPlus::new(time))));
        let found = trips
            .tally([self.start()])
            .optimize(|trip| trip.left.is_empty())
            .with_bound(|trip| MinPlus::new(self.least_to_travel(trip)))
            .with_dominance(|trip| (trip.left, trip.at), |a, b| a.time <= b.time)
            .run(budget)?;
        Ok(found)
    }
}

/// The algorithm of Floyd and Warshall.
fn quickest_times(mut times: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    for via in 0..times.len() {
        let onwards = times[via].clone();
        for row in &mut times {
            let to_via = row[via];
            row.iter_mut()
                .zip(&onwards)
                .for_each(|(time, rest)| *time = (to_via + rest).min(*time));
        }
    }
    times
}

fn tour<const WORDS: usize>(instance: Instance, budget: &Budget) -> Result<String, Failure> {
    let unit = instance.unit;
    let found = Tsptw::<WORDS>::new(instance).solve(budget)?;
    let verdict = common::verdict(&found, unit)?;
    let Some(tour) = found.path() else { return Ok(verdict) };
    let places = Vec::from_iter(tour.iter().map(|trip| trip.at.to_string()));
    Ok(format!("{verdict}\n{}", places.join(" ")))
}

pub(crate) fn answer(text: &str, timeout: Duration, out: &mut dyn Write) -> Result<(), Failure> {
    let instance = file::read(text)?;
    let tour = match instance.travel.len() {
        ..=128 => tour::<2>,
        129..=256 => tour::<4>,
        _ => tour::<{ MOST_PLACES / 64 }>,
    };
    Ok(writeln!(out, "{}", tour(instance, &Budget::new().with_timeout(timeout))?)?)
}

fn main() -> std::process::ExitCode {
    common::run(answer)
}
