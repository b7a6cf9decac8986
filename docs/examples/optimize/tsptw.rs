//! The travelling salesman with time windows: the round trip with the least travel time.
//!
//! ```sh
//! cargo run --release --features rayon,formats --example tsptw -- FILE [SECONDS]
//! ```
//!
//! The file has the number of places n, the n x n travel times, and then each place's earliest and
//! latest time. Place 0 is the depot, and waiting is free. Times may have up to six decimals.

#[allow(dead_code, reason = "each program uses its own part")]
mod common;

use common::{Failure, Numbers, Set, members};
use stagewise::engine::Optimized;
use stagewise::weight::MinPlus;
use stagewise::{Budget, weighted_rule};

const DEPOT: usize = 0;

/// The depot stays among the places that are `left` until the salesman is back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trip {
    pub left: Set,
    pub at: u8,
    pub time: i32,
}

pub(crate) struct Tsptw {
    travel: Vec<Vec<i32>>,
    windows: Vec<(i32, i32)>,
    /// The times are whole numbers of this part of the file's unit.
    scale: f64,
    /// For each place, those that it is too late for if it is visited first.
    must_follow: Vec<Set>,
    /// For each place, the times after which others are out of reach from it, the earliest first,
    /// each with all the places that are then lost.
    last_departures: Vec<Vec<(i32, Set)>>,
    cheapest_way_in: Vec<i32>,
}

impl Tsptw {
    pub(crate) fn parse(text: &str) -> Result<Self, Failure> {
        let mut numbers = Numbers::new(text);
        let n = numbers.read("the number of places", 2..=Set::BITS as usize)?;
        let mut times: Vec<f64> = Vec::new();
        for (what, count) in [("a travel time", n * n), ("a time of a window", 2 * n)] {
            for _ in 0..count {
                times.push(numbers.read(what, 0.0..=1e9)?);
            }
        }
        numbers.finish()?;

        // Whole numbers add up exactly, so a window is met or missed just as it is on paper.
        let fits = |scale: &f64| {
            let mut scaled = times.iter().map(|time| time * scale);
            scaled.all(|time| time <= 1e9 && (time - time.round()).abs() <= time * 1e-14)
        };
        let scale = (0..=6).map(|decimals| 10_f64.powi(decimals)).find(fits);
        let scale = scale.ok_or("the times need more than six decimals, or nine digits in all")?;
        let times = Vec::from_iter(times.iter().map(|time| (time * scale).round() as i32));
        let travel = times[..n * n].chunks(n).map(<[i32]>::to_vec).collect();
        let windows = times[n * n..].chunks(2).map(|window| (window[0], window[1])).collect();
        Ok(Self::new(travel, windows, scale))
    }

    fn new(travel: Vec<Vec<i32>>, windows: Vec<(i32, i32)>, scale: f64) -> Self {
        let n = travel.len();
        let others = |place: usize| (0..n).filter(move |&other| other != place);
        // A detour can be quicker than the direct way, so reach is judged by the quickest.
        let mut quickest = travel.clone();
        for (via, from, to) in (0..n * n * n).map(|i| (i / n / n, i / n % n, i % n)) {
            quickest[from][to] = quickest[from][to].min(quickest[from][via] + quickest[via][to]);
        }
        let last_departures = (0..n).map(|from| {
            let last = |to: usize| (windows[to].1 - quickest[from][to], 1 << to);
            let mut lost: Vec<(i32, Set)> = others(from).map(last).collect();
            lost.sort_unstable();
            (1..lost.len()).for_each(|i| lost[i].1 |= lost[i - 1].1);
            lost
        });
        let way_in = |to: usize| others(to).map(|from| travel[from][to]).min().unwrap_or(0);
        let (last_departures, cheapest_way_in) =
            (last_departures.collect(), (0..n).map(way_in).collect());
        let must_follow = Vec::new();
        let mut problem =
            Self { travel, windows, scale, must_follow, last_departures, cheapest_way_in };
        problem.must_follow =
            (0..n).map(|at| problem.out_of_reach(at, problem.windows[at].0)).collect();
        problem.must_follow[DEPOT] = problem.start().left ^ 1 << DEPOT;
        problem
    }

    fn out_of_reach(&self, from: usize, time: i32) -> Set {
        let departures = &self.last_departures[from];
        let missed = departures.partition_point(|&(last, _)| last < time);
        departures[..missed].last().map_or(0, |&(_, lost)| lost)
    }

    pub(crate) fn start(&self) -> Trip {
        let left = Set::MAX >> (Set::BITS as usize - self.travel.len());
        Trip { left, at: DEPOT as u8, time: self.windows[DEPOT].0 }
    }

    /// Each visit that is on time and leaves the other places in reach, with its travel time.
    pub(crate) fn moves(&self, trip: Trip) -> impl Iterator<Item = (Trip, i32)> {
        let next = members(trip.left).filter(move |&to| trip.left & self.must_follow[to] == 0);
        next.filter_map(move |to| {
            let (travel, (earliest, latest)) =
                (self.travel[trip.at as usize][to], self.windows[to]);
            let (left, time) = (trip.left ^ 1 << to, earliest.max(trip.time + travel));
            let is_in_time = time <= latest && left & self.out_of_reach(to, time) == 0;
            is_in_time.then_some((Trip { left, at: to as u8, time }, travel))
        })
    }

    /// Every place that is left must still be entered.
    pub(crate) fn least_to_travel(&self, trip: &Trip) -> i32 {
        members(trip.left).map(|place| self.cheapest_way_in[place]).fold(0, i32::saturating_add)
    }

    pub(crate) fn solve(&self, budget: &Budget) -> Result<Optimized<Trip, MinPlus<i32>>, Failure> {
        let trips =
            weighted_rule(|trip| self.moves(trip).map(|(to, time)| (to, MinPlus::new(time))));
        let found = trips
            .tally([self.start()])
            .optimize(|trip| trip.left == 0)
            .with_bound(|trip| MinPlus::new(self.least_to_travel(trip)))
            .with_dominance(|trip| (trip.left, trip.at), |a, b| a.time <= b.time)
            .run(budget)?;
        Ok(found)
    }
}

fn answer(text: &str, budget: &Budget) -> Result<String, Failure> {
    let problem = Tsptw::parse(text)?;
    let found = problem.solve(budget)?;
    let Some(tour) = found.path() else { return Ok(found.to_string()) };
    let travel =
        f64::from(found.weight().map_or(Ok(None), MinPlus::get)?.unwrap_or(0)) / problem.scale;
    let proof = match found.gap() {
        Some(gap) if !found.is_optimal() => format!("not proved (gap {:.2}%)", 100.0 * gap),
        _ => "optimal".to_owned(),
    };
    let places = Vec::from_iter(tour.iter().map(|trip| trip.at.to_string()));
    Ok(format!("{travel}, {proof}\n{}", places.join(" ")))
}

fn main() -> std::process::ExitCode {
    common::run(answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The travel time of a tour that is on time, from the file's own numbers and not the model's.
    fn drive(text: &str, tour: &[usize]) -> Option<f64> {
        let numbers =
            Vec::from_iter(text.split_whitespace().map(|word| word.parse::<f64>().unwrap()));
        let n = numbers[0] as usize;
        let (travel, windows) = numbers[1..].split_at(n * n);
        assert!(
            tour.len() == n + 1
                && tour[0] == 0
                && tour[n] == 0
                && (0..n).all(|at| tour.contains(&at))
        );
        let (mut clock, mut total) = (windows[0], 0.0);
        for hop in tour.windows(2) {
            total += travel[hop[0] * n + hop[1]];
            clock = (clock + travel[hop[0] * n + hop[1]]).max(windows[2 * hop[1]]);
            if clock > windows[2 * hop[1] + 1] {
                return None;
            }
        }
        Some(total)
    }

    fn assert_proves(text: &str, least: Option<f64>) {
        let answer = answer(text, &Budget::new()).unwrap();
        let Some(least) = least else { return assert_eq!(answer, "no solution exists") };
        let (verdict, tour) = answer.split_once('\n').unwrap();
        assert_eq!(verdict, format!("{least}, optimal"));
        let tour = Vec::from_iter(tour.split(' ').map(|place| place.parse().unwrap()));
        assert_eq!(drive(text, &tour), Some(least));
    }

    #[test]
    fn small_problems_agree_with_every_order_of_visits() {
        let orders =
            (0..5_usize.pow(5)).map(|code| [1, 5, 25, 125, 625].map(|unit| 1 + code / unit % 5));
        let orders = Vec::from_iter(orders.filter(|order| (1..=5).all(|at| order.contains(&at))));
        let (mut random, mut solved) = (common::random(), 0);
        for _ in 0..60 {
            let mut text = String::from("6");
            (0..36).for_each(|_| text += &format!(" {}", random(80) as f64 / 4.0));
            text += "\n0 90";
            for _ in 1..6 {
                let earliest = random(50);
                text += &format!("\n{earliest} {}", earliest + random(35));
            }
            let costs =
                orders.iter().filter_map(|order| drive(&text, &[&[0], &order[..], &[0]].concat()));
            let least = costs.min_by(f64::total_cmp);
            assert_proves(&text, least);
            solved += usize::from(least.is_some());
        }
        assert!((10..60).contains(&solved), "{solved}");
    }

    #[test]
    fn a_faulty_file_is_refused_with_its_line() {
        let error = |text| answer(text, &Budget::new()).unwrap_err().to_string();
        assert_eq!(error("2\n0 1\n1 0\n0 9 # depot"), "the file ends before a time of a window");
        assert!(error("2\n0 1\n1,5 0\n0 9\n0 9").starts_with("line 3: expected a travel time"));
        assert!(error("2\n0 1\n1 0\n0 9\n0 9\n7").starts_with("line 6: expected the end"));
    }

    #[test]
    #[ignore = "needs STAGEWISE_CORPUS, and a release build"]
    fn the_published_optima_are_proved() {
        let corpus = std::path::PathBuf::from(std::env::var_os("STAGEWISE_CORPUS").unwrap());
        let read = |file: &str| std::fs::read_to_string(corpus.join(file)).unwrap();
        let list = read("tsptw.tsv");
        assert_eq!(list.lines().count(), 43);
        for line in list.lines() {
            let fields = Vec::from_iter(line.split('\t'));
            assert_proves(&read(fields[2]), Some(fields[1].parse().unwrap()));
        }
    }
}
