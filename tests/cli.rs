//! The command line: its fields, its exit codes and its manners.
#![cfg(feature = "cli")]

mod support;

use serde_json::json;
use support::command::{command, run};

#[test]
fn dial_counts_from_one_key_or_all() {
    assert_eq!(run("dial 100 1").out, "844717965965394256507071038618599424\n");
    assert_eq!(run("dial 3 --json").json(), json!({"count": "104"}));
    assert_eq!(
        run("--json dial 10^18 1 --mod 1,000,000,007").json(),
        json!({"count": "701328257"})
    );
    assert_eq!(run("dial 4999 --mod 1000000007").out, "406880451\n");
    run("dial 1e9 1").assert_refused("--mod M");
    run("dial 4 10").assert_refused("the keys are 0 to 9");
    run("dial 4 1 --mod 0").assert_refused("the modulus is 0");
}

#[test]
fn queens_are_found_and_counted() {
    assert_eq!(run("queens count 8 --json").json(), json!({"count": "92"}));
    assert_eq!(run("queens first 4 --json").json(), json!({"columns": [1, 3, 0, 2]}));
    assert!(run("queens first 4").out.starts_with("_ Q _ _"));
    let none = run("queens first 3 --json");
    assert_eq!((none.code, none.json()), (1, json!({"columns": null})));
    run("queens first 65").assert_refused("the limit is 64");
}

#[test]
fn knights_walk() {
    let expected = json!({"moves": 1, "walks": "1", "path": [[0, 0], [1, 2]]});
    assert_eq!(run("knight walk a1 1,2 --json").json(), expected);
    assert_eq!(run("knight walk a1 h8 --json").json()["walks"], "108");
    assert_eq!(run("knight longest --json").json()["moves"], 6);
    run("knight walk a1 i9").assert_refused("i9 is not on the 8x8 board");
}

#[test]
fn a_timeout_stops_a_search_and_a_huge_product() {
    for line in ["queens count 24 --timeout 0.05", "dial 1e8 1 --timeout 0.05"] {
        let stopped = run(line);
        assert_eq!((stopped.code, stopped.out.as_str()), (3, ""));
        assert!(stopped.err.contains("time limit"));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command("dial 1e6 1").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
