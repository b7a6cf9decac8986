//! Strangers, secrets, and links that are slow, late or wrong.

use super::forwarder::{Passing, changing, forward};
use super::{SECRET, free_addresses, together};
use crate::mix;
use stagewise::engine::Cluster;
use stagewise::{BigUint, Budget, Rule, Stage, rule};
use std::io::Write;
use std::net::TcpStream;
use std::sync::{Arc, Mutex};
use std::thread::{self, sleep};
use std::time::Duration;

type Outcome = Result<BigUint, String>;

fn count(cluster: Cluster) -> Outcome {
    let last = mix().tally::<BigUint>(0..20_000).parallel().after_on(
        2,
        |_| true,
        &cluster,
        &Budget::new(),
    );
    last.map(|last| last.total()).map_err(|error| error.to_string())
}

fn right() -> Outcome {
    Ok(mix().tally::<BigUint>(0..20_000).after(2).total())
}

/// Two processes, of which the first is behind a forwarder.
fn forwarded<T: Send>(
    meddle: impl Fn(Passing<'_>) + Send + Sync + 'static,
    run: impl Fn(usize, Cluster) -> T + Sync,
) -> Vec<T> {
    let addresses = free_addresses(3);
    forward(&addresses[0], &addresses[2], meddle);
    together(2, |process, _| {
        let cluster = Cluster::new(&addresses[..2], process);
        run(
            process,
            if process == 0 { cluster.with_listen_address(&addresses[2]) } else { cluster },
        )
    })
}

#[test]
fn a_forwarder_may_accept_before_its_target_listens() {
    let late = |process, cluster| {
        sleep(Duration::from_millis(if process == 0 { 300 } else { 0 }));
        count(cluster)
    };
    assert_eq!(forwarded(|_| {}, late), [right(), right()]);
}

#[test]
fn a_greeting_may_be_late() {
    let late = |passing: Passing<'_>| {
        if passing.is_to_target && passing.offset == 0 {
            sleep(Duration::from_millis(1_200));
        }
    };
    assert_eq!(forwarded(late, |_, cluster| count(cluster)), [right(), right()]);
}

#[test]
fn the_first_to_finish_waits_for_a_slow_link() {
    for is_to_target in [false, true] {
        // The result's 600 kB take twice the patience.
        let slow = move |passing: Passing<'_>| {
            if passing.is_to_target == is_to_target {
                sleep(Duration::from_micros(3 * passing.bytes.len() as u64));
            }
        };
        let start = rule(|state: u64| [state])
            .tally::<bool>((0..120_000).map(|state| state << 40))
            .parallel();
        let run = |_, cluster: Cluster| {
            let cluster = cluster.with_patience(Duration::from_secs(1));
            start.clone().after_on(0, |_| true, &cluster, &Budget::new()).map(|all| all.len())
        };
        assert_eq!(forwarded(slow, run), [Ok(120_000), Ok(120_000)]);
    }
}

fn connect_when_it_listens(address: &str) -> TcpStream {
    let tries = (0..2_000)
        .map(|_| TcpStream::connect(address).inspect_err(|_| sleep(Duration::from_millis(5))));
    tries.flatten().next().unwrap()
}

#[test]
fn idle_and_babbling_connections_hold_nobody_up() {
    for idle in [8, 100] {
        let addresses = free_addresses(2);
        let cluster =
            |process| Cluster::new(&addresses, process).with_patience(Duration::from_secs(5));
        thread::scope(|scope| {
            let first = scope.spawn(|| count(cluster(0)));
            let mut sockets =
                Vec::from_iter((0..idle + 2).map(|_| connect_when_it_listens(&addresses[0])));
            sockets[idle].write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
            sockets[idle + 1]
                .write_all(&[b"stagewise cluster 2\n", &[7; 99][..]].concat())
                .unwrap();
            assert_eq!([count(cluster(1)), first.join().unwrap()], [right(), right()]);
        });
    }
}

#[test]
fn a_process_of_another_job_is_refused_and_the_run_goes_on() {
    let all = free_addresses(3);
    let ours = |process| Cluster::new(&all[..2], process);
    let strangers = [
        (Cluster::new([&all[0], &all[2]], 1).with_secret(SECRET), "other lists of addresses"),
        (Cluster::new(&all, 1).with_secret(SECRET), "lists of 3 and 2 addresses"),
        (ours(1).with_secret("the secret of another job"), "not have the same secret"),
        (ours(1), "not have the same secret"),
    ];
    thread::scope(|scope| {
        let first = scope.spawn(|| count(ours(0).with_secret(SECRET)));
        for (stranger, cause) in strangers {
            let error = count(stranger).unwrap_err();
            assert!(error.contains("has refused this one") && error.contains(cause), "{error}");
        }
        assert_eq!([count(ours(1).with_secret(SECRET)), first.join().unwrap()], [right(), right()]);
    });
}

#[test]
fn only_loopback_may_do_without_a_secret() {
    // Each is refused before any socket is opened.
    let (here, away) = ("127.0.0.1:0", "192.0.2.1:2101");
    let cases = [
        (
            Cluster::new([here, away], 0),
            "process 1 of the cluster cannot be at 192.0.2.1:2101: that is not loopback",
        ),
        (Cluster::new([here], 0).with_listen_address(away), "the cluster needs `with_secret`"),
        (Cluster::new([here], 0).with_secret("password"), "a secret of fewer than 16 bytes"),
        (
            Cluster::new([here, "127.0.0.1"], 0).with_secret(SECRET),
            "cannot be at 127.0.0.1: invalid",
        ),
    ];
    for (cluster, cause) in cases {
        let error = count(cluster).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        format!("{:?}", Cluster::new([here], 0).with_secret(SECRET))
            .contains("Some(Secret { .. })")
    );
}

#[test]
fn a_secret_hides_the_states() {
    const STATE: &[u8] = b"a private state";
    for has_secret in [false, true] {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let record = Arc::clone(&seen);
        let run = |_, cluster: Cluster| {
            let cluster = if has_secret { cluster.with_secret(SECRET) } else { cluster };
            let start = rule(|state: Vec<u8>| [state]).tally::<bool>([STATE.to_vec()]).parallel();
            start.after_on(1, |_| true, &cluster, &Budget::new()).map(|last| last.get(STATE))
        };
        let listen =
            move |passing: Passing<'_>| record.lock().unwrap().extend_from_slice(passing.bytes);
        assert_eq!(forwarded(listen, run), [Ok(true), Ok(true)]);
        assert_eq!(
            seen.lock().unwrap().windows(STATE.len()).any(|bytes| bytes == STATE),
            !has_secret
        );
    }
}

#[test]
fn a_changed_byte_is_an_error_and_never_a_count() {
    for place in [30, 200, 1_000, 50_000] {
        for has_secret in [false, true] {
            let run = |_, cluster: Cluster| {
                let cluster = if has_secret { cluster.with_secret(SECRET) } else { cluster };
                count(cluster.with_patience(Duration::from_secs(if place < 68 { 1 } else { 60 })))
            };
            let errors =
                Vec::from_iter(forwarded(changing(place), run).into_iter().map(Result::unwrap_err));
            assert!(errors[0].contains("changed on the way"), "{place}: {errors:?}");
        }
    }
}
