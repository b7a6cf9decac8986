//! Runs on several processes, and on threads that stand in for them, over loopback.

use crate::grid_paths::{END, GridPaths, START};
use crate::{chances, mix};
use stagewise::engine::{Checkpoint, Cluster, RunError, from_inputs};
use stagewise::{BigUint, Budget, GaveUp, Rule, Stage, StepMoves, WeightedMoves};
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

fn free_addresses(len: usize) -> Vec<String> {
    let listeners: Vec<_> = (0..len).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
    listeners.iter().map(|listener| listener.local_addr().unwrap().to_string()).collect()
}

fn together<T: Send>(len: usize, run: impl Fn(usize, Cluster) -> T + Sync) -> Vec<T> {
    let (addresses, run) = (&free_addresses(len), &run);
    thread::scope(|scope| {
        let start = |process| scope.spawn(move || run(process, Cluster::new(addresses, process)));
        (0..len).map(start).collect::<Vec<_>>().into_iter().map(|one| one.join().unwrap()).collect()
    })
}

#[test]
fn every_process_gets_the_result_of_one_to_the_last_digit() {
    let start = chances().tally(0..30_000).parallel();
    let expected: Vec<_> =
        start.clone().after(4).into_iter().filter(|(state, _)| state % 3 == 0).collect();
    for processes in [1, 2, 3] {
        let run = |_, cluster| {
            start.clone().after_on(4, |state| state % 3 == 0, &cluster, &Budget::new())
        };
        for result in together(processes, run) {
            assert!(Vec::from_iter(result.unwrap()) == expected, "{processes} processes");
        }
    }
}

#[test]
fn each_process_holds_about_its_share() {
    // A stage must be this large to have a part for each of four processes.
    let start = mix().tally::<BigUint>(0..crate::STATES).parallel();
    let run = |_, cluster| {
        let budget = Budget::new().with_memory(4_500_000);
        start.clone().after_on(2, |&state| state == 1, &cluster, &budget).map(|last| last.total())
    };
    assert!(matches!(together(1, run)[0], Err(RunError::GaveUp(GaveUp::Memory { .. }))));
    assert_eq!(together(4, run), vec![Ok(start.clone().after(2).get(&1)); 4]);
}

#[test]
fn a_process_that_gives_up_or_disagrees_stops_them_all() {
    let run = |cluster: Cluster, start, budget: Budget| {
        let outcome =
            mix().tally::<BigUint>([start]).parallel().after_on(9, |_| true, &cluster, &budget);
        outcome.unwrap_err().to_string()
    };
    let errors = together(3, |process, cluster| {
        run(cluster, 5, Budget::new().with_steps(if process == 1 { 4 } else { 9 }))
    });
    assert!(
        errors.iter().all(|error| error.ends_with("gave up at the limit of 4 steps")),
        "{errors:?}"
    );
    let errors = together(2, |process, cluster| run(cluster, process as u64, Budget::new()));
    assert!(errors.iter().all(|error| error.ends_with("it has other starts")), "{errors:?}");

    let addresses = free_addresses(2);
    for process in [0, 1] {
        let alone = Cluster::new(&addresses, process).with_patience(Duration::ZERO);
        let missing = format!(
            "process {} of the cluster at {} did not start",
            1 - process,
            addresses[1 - process]
        );
        assert!(run(alone, 5, Budget::new()).starts_with(&missing));
    }
    assert!(run(Cluster::new(&addresses, 2), 5, Budget::new()).contains("has no address"));
}

const ROLE: &str = "STAGEWISE_TEST_PROCESS";
const STALLS_AT: u64 = 60;

/// The part of a child: its role is its number, whether it stalls, a folder and the addresses.
fn be_a_process(role: &str) {
    let role: Vec<&str> = role.split('\n').collect();
    let (process, stalls) = (role[0].parse().unwrap(), role[1] == "true");
    let checkpoint =
        Checkpoint::new(format!("{}/run", role[2]), "paths").with_interval(Duration::ZERO);
    let cluster = Cluster::new(role[3..].to_vec(), process).with_checkpoint(checkpoint);
    let budget = Budget::new().with_progress(move |now| {
        if stalls && now.steps() == STALLS_AT {
            println!("\nsays: stalled");
            thread::sleep(Duration::from_secs(600));
        }
    });
    let rule = GridPaths::new(10);
    let start = from_inputs(&10, |&n| GridPaths::new(n).tally::<BigUint>([START])).parallel();
    match start.after_on(rule.steps(), |&state| state == END, &cluster, &budget) {
        Ok(last) => println!("\nsays: {} in {} steps", last.total(), budget.progress().steps()),
        Err(error) => println!("\nsays: {error}"),
    }
}

fn first_word(child: &mut Child) -> String {
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    lines.find_map(|line| Some(line.unwrap().strip_prefix("says: ")?.to_owned())).unwrap()
}

#[test]
fn a_killed_process_ends_the_others_and_the_run_resumes() {
    if let Ok(role) = env::var(ROLE) {
        return be_a_process(&role);
    }
    let folder = tempfile::tempdir().unwrap();
    let start_all = |stalled: Option<usize>| {
        let addresses = free_addresses(3).join("\n");
        [0, 1, 2].map(|process| {
            let stalls = stalled == Some(process);
            Command::new(env::current_exe().unwrap())
                .args(["--nocapture", "a_killed_process_ends_the_others"])
                .env(ROLE, format!("{process}\n{stalls}\n{}\n{addresses}", folder.path().display()))
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap()
        })
    };
    let last_word = |mut child: Child| {
        let word = first_word(&mut child);
        assert!(child.wait().unwrap().success());
        word
    };
    let [first, mut victim, third] = start_all(Some(1));
    assert_eq!(first_word(&mut victim), "stalled");
    victim.kill().and_then(|()| victim.wait()).unwrap();
    for error in [first, third].map(last_word) {
        assert!(error.contains("process 1 of the cluster has died"), "{error}");
    }
    let answer = format!("1568758030464750013214100 in {} steps", 121 - (STALLS_AT - 1));
    assert_eq!(start_all(None).map(last_word), [&*answer; 3]);

    for turn in ["run.2a", "run.2b"] {
        fs::remove_file(folder.path().join(turn)).unwrap();
    }
    for error in start_all(None).map(last_word) {
        assert!(error.contains("process 2 of the cluster has no checkpoint"), "{error}");
    }
}
