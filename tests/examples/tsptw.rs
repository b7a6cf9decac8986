use crate::programs::*;
use crate::tsptw_example::answer;

/// The travel time of a tour that is on time, from the file's own numbers and not the model's.
fn drive(text: &str, tour: &[usize]) -> Option<f64> {
    let numbers: Vec<f64> = numbers(text);
    let n = numbers[0] as usize;
    let (travel, windows) = numbers[1..].split_at(n * n);
    assert!(
        tour.len() == n + 1 && tour[0] == 0 && tour[n] == 0 && (0..n).all(|at| tour.contains(&at))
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
    let answer = printed(answer, text);
    let Some(least) = least else { return assert_eq!(answer, "no solution exists\n") };
    let (verdict, tour) = answer.split_once('\n').unwrap();
    assert_eq!(verdict, format!("{least}, optimal"));
    let tour = numbers(tour);
    assert_eq!(drive(text, &tour), Some(least));
}

#[test]
fn small_problems_agree_with_every_order_of_visits() {
    let orders =
        (0..5_usize.pow(5)).map(|code| [1, 5, 25, 125, 625].map(|unit| 1 + code / unit % 5));
    let orders = Vec::from_iter(orders.filter(|order| (1..=5).all(|at| order.contains(&at))));
    let (mut random, mut solved) = (random(), 0);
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
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "3\n0 4 9\n9 0 4\n5 9 0\n0 100\n0 50\n10 60";
    assert_reads_however_saved(answer, clean, "13, optimal\n0 1 2 0\n");
    assert_ends_quietly_on_a_closed_pipe(answer, clean);
}

#[test]
fn decimals_add_up_exactly() {
    let day = "2\n0 1.414214\n1.414214 0\n0 1440\n0 1440";
    assert_eq!(printed(answer, day), "2.828428, optimal\n0 1 0\n");
    assert_eq!(printed(answer, "2\n0 0.1\n0.2 0\n0 0.3\n0 1"), "0.3, optimal\n0 1 0\n");
    assert_eq!(printed(answer, "2\n0 0.1\n0.2 0\n0 0.29\n0 1"), "no solution exists\n");
}

#[test]
fn a_bound_is_in_the_unit_of_the_file() {
    let text = "2\n0 6.25\n1.5 0\n0 99\n0 99";
    assert_eq!(printed_within(0, answer, text).unwrap(), "no solution found yet (bound 7.75)\n");
}

#[test]
fn hundreds_of_places_on_a_line_are_visited_there_and_back() {
    for n in [128_usize, 129, 257] {
        let mut text = n.to_string();
        (0..n * n).for_each(|pair| text += &format!(" {}", (pair / n).abs_diff(pair % n)));
        text += " 0 9999";
        (1..n).for_each(|place| text += &format!(" {place} {}", place + 3));
        assert_proves(&text, Some(2.0 * (n - 1) as f64));
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_cause() {
    assert_refuses(
        answer,
        &[
            ("# nothing", "no line of numbers"),
            ("1025", "from 2 to 1024"),
            ("2.5", "a whole number"),
            ("2\n0 1\n1 0\n0 9 # depot", "4 times of windows, but 6 numbers follow"),
            ("2\n0 1\n1 0\n0 9\n0 9\n7", "but 9 numbers follow"),
            ("2\n0 1\n-1 0\n0 9\n0 9", "line 3: expected a number from 0"),
            ("2\n0 1\n1,500 0\n0 9\n0 9", "separator of thousands"),
            ("2\n0;1\n1.500;0\n0;9\n0;9", "separator of thousands"),
            ("2\n0 1\n1 0\n0 1e30\n0 9", "line 4: expected a number up to"),
            ("2\n0 1.4142135623730951\n1 0\n0 1440\n0 9", "the 16 decimals of line 2"),
            ("3\n0 1 1\n1 0 1\n1 1 0\n0 0 0\n9 9 9", "line 5: expected an earliest and a latest"),
        ],
    );
}

#[test]
#[ignore = "needs STAGEWISE_CORPUS, and a release build"]
fn the_published_optima_are_proved() {
    let list = corpus_file("tsptw.tsv");
    assert_eq!(list.lines().count(), 43);
    for line in list.lines() {
        let fields = Vec::from_iter(line.split('\t'));
        assert_proves(&corpus_file(fields[2]), Some(fields[1].parse().unwrap()));
    }
}
