//! Two hosts on one machine: network namespaces of the test's own, joined by a virtual cable.

use super::SECRET;
use super::children::{Child, Role, STALLS_AT, STEPS, right_word};
use std::process::{self, Command};
use std::time::Duration;

struct Hosts([String; 2]);

fn ip(arguments: &str) {
    let status = Command::new("ip").args(arguments.split(' ')).status().unwrap();
    assert!(status.success(), "ip {arguments}");
}

impl Hosts {
    fn new() -> Self {
        let hosts = Self([0, 1].map(|host| format!("stagewise-{}-{host}", process::id())));
        let [first, second] = &hosts.0;
        hosts.0.iter().for_each(|host| ip(&format!("netns add {host}")));
        ip(&format!("-n {first} link add cable type veth peer name cable netns {second}"));
        for (host, number) in hosts.0.iter().zip(1..) {
            ip(&format!("-n {host} address add 10.0.0.{number}/24 dev cable"));
            ip(&format!("-n {host} link set cable up"));
            ip(&format!("-n {host} link set lo up"));
        }
        hosts
    }

    fn start(&self, roles: [Role; 2]) -> [Child; 2] {
        let addresses = Vec::from(["10.0.0.1:2101", "10.0.0.2:2101"].map(String::from));
        [0, 1].map(|process| {
            let role = Role { process, addresses: addresses.clone(), ..roles[process].clone() };
            role.start(&["ip", "netns", "exec", &self.0[process]])
        })
    }
}

impl Drop for Hosts {
    fn drop(&mut self) {
        self.0
            .iter()
            .for_each(|host| _ = Command::new("ip").args(["netns", "delete", host]).status());
    }
}

#[test]
#[ignore = "it needs `ip netns`, and so root"]
fn a_run_across_two_hosts_is_safe_and_resumes() {
    let (hosts, folder) = (Hosts::new(), tempfile::tempdir().unwrap());
    let run = |roles| hosts.start(roles).map(Child::last_word);
    let plain = || Role {
        secret: Some(SECRET.into()),
        patience: Some(Duration::from_secs(3)),
        ..Role::default()
    };
    let fails = |roles, cause: &str| {
        let errors: [String; 2] = run(roles);
        assert!(errors[0].contains(cause) && errors[1].starts_with("process "), "{errors:?}");
    };

    assert_eq!(
        run([Role { listens_at: Some("0.0.0.0:2101".into()), ..plain() }, plain()]),
        [&*right_word(STEPS); 2]
    );
    fails([Role::default(), Role::default()], "needs `with_secret`");
    fails(
        [plain(), Role { secret: Some("the secret of another job".into()), ..plain() }],
        "the same secret",
    );
    let meddler = Role {
        listens_at: Some("127.0.0.1:2102".into()),
        changes_byte: Some(1_000_000),
        ..plain()
    };
    fails([meddler, plain()], "changed on the way");

    let saving = || Role { folder: Some(folder.path().into()), ..plain() };
    let [survivor, mut victim] = hosts.start([saving(), Role { stalls: true, ..saving() }]);
    assert_eq!(victim.first_word(), "stalled");
    drop(victim);
    assert_eq!(survivor.last_word(), "process 1 of the cluster has died or been cut off");
    assert_eq!(run([saving(), saving()]), [&*right_word(STEPS - (STALLS_AT - 1)); 2]);

    // A step that takes longer than the patience is not silence, but a cut cable is.
    let [mut waiting, mut slow] = hosts.start([plain(), Role { stalls: true, ..plain() }]);
    assert_eq!(slow.first_word(), "stalled");
    std::thread::sleep(Duration::from_secs(5));
    assert!(waiting.is_running());
    ip(&format!("-n {} link set cable down", hosts.0[1]));
    assert_eq!(waiting.last_word(), "process 1 of the cluster has fallen silent");
}
