//! Processes of their own, which can be killed and measured.

use super::forwarder::{changing, forward};
use super::free_addresses;
use crate::mix;
use serde::{Deserialize, Serialize};
use stagewise::engine::{Checkpoint, Cluster, RunError};
use stagewise::{BigUint, Budget, Rule, Stage, rule};
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

const ROLE: &str = "STAGEWISE_TEST_PROCESS";
pub const STEPS: u64 = 6;
pub const STALLS_AT: u64 = 4;
/// So many that every stage has a part for each process.
const STARTS: Range<u64> = 0..crate::STATES;

fn is_wanted(state: &u64) -> bool {
    state.is_multiple_of(100)
}

/// What a process says if it had this many steps left to take.
pub fn right_word(steps: u64) -> String {
    format!(
        "{} in {steps} steps",
        mix().tally::<BigUint>(STARTS).after(STEPS).total_where(is_wanted)
    )
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Role {
    pub process: usize,
    pub addresses: Vec<String>,
    pub listens_at: Option<String>,
    pub secret: Option<String>,
    pub patience: Option<Duration>,
    pub folder: Option<PathBuf>,
    pub stalls: bool,
    /// It forwards its address in the list to the one that it listens at, and changes this byte.
    pub changes_byte: Option<usize>,
    /// It takes a wide rule in this much memory, and says how much it has used.
    pub memory: Option<u64>,
}

impl Role {
    fn cluster(&self) -> Cluster {
        let mut cluster = Cluster::new(&self.addresses, self.process);
        cluster = self.listens_at.iter().fold(cluster, Cluster::with_listen_address);
        cluster = self.secret.iter().fold(cluster, Cluster::with_secret);
        cluster = self.patience.into_iter().fold(cluster, Cluster::with_patience);
        let checkpoint = |folder: &PathBuf| {
            Checkpoint::new(folder.join("run"), "paths").with_interval(Duration::ZERO)
        };
        self.folder.iter().map(checkpoint).fold(cluster, Cluster::with_checkpoint)
    }

    fn count_paths(&self) -> Result<String, RunError> {
        if let Some((place, target)) = self.changes_byte.zip(self.listens_at.as_ref()) {
            forward(&self.addresses[self.process], target, changing(place));
        }
        let stalls = self.stalls;
        let budget = Budget::new().with_progress(move |now| {
            if stalls && now.steps() == STALLS_AT {
                println!("\nsays: stalled");
                thread::sleep(Duration::from_secs(600));
            }
        });
        let start = mix().tally::<BigUint>(STARTS).parallel();
        let last = start.after_on(STEPS, is_wanted, &self.cluster(), &budget)?;
        Ok(format!("{} in {} steps", last.total(), budget.progress().steps()))
    }

    /// The last step has a million states and four million moves, of 16 bytes each.
    fn measure(&self, memory: u64) -> Result<String, RunError> {
        let digits = rule(|number: u64| (0..4).map(move |digit| (4 * number + digit) % (1 << 20)));
        let (start, budget) =
            (digits.tally::<BigUint>([0]).parallel(), Budget::new().with_memory(memory));
        let before = peak_bytes();
        assert_eq!(
            start.after_on(11, |&number| number == 7, &self.cluster(), &budget)?.total(),
            4_u32.into()
        );
        Ok((peak_bytes() - before).to_string())
    }

    /// Starts this test program again, by a command that may run it somewhere else.
    pub fn start(&self, launcher: &[&str]) -> Child {
        let program = env::current_exe().unwrap();
        let mut words = launcher.iter().map(|word| word.as_ref()).chain([program.as_os_str()]);
        let child = Command::new(words.next().unwrap())
            .args(words)
            .args(["--nocapture", "a_killed_process_ends_the_others"])
            .env(ROLE, serde_json::to_string(self).unwrap())
            .env("RAYON_NUM_THREADS", "2")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        Child(child.unwrap())
    }
}

/// The peak resident size, less the pages of the program's own code.
fn peak_bytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let bytes = |field| {
        let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
        1_024 * line.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    };
    bytes("VmHWM:") - bytes("RssFile:")
}

/// It is killed when it is dropped.
pub struct Child(process::Child);

impl Child {
    #[cfg(target_os = "linux")]
    pub fn is_running(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    pub fn first_word(&mut self) -> String {
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines();
        lines.find_map(|line| Some(line.unwrap().strip_prefix("says: ")?.to_owned())).unwrap()
    }

    /// Its one word, if it then ends well and no thread has printed a panic.
    pub fn last_word(mut self) -> String {
        let (word, mut complaints) = (self.first_word(), String::new());
        self.0.stderr.as_mut().unwrap().read_to_string(&mut complaints).unwrap();
        assert!(self.0.wait().unwrap().success() && complaints.is_empty(), "{complaints}");
        word
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_killed_process_ends_the_others_and_the_run_resumes() {
    if let Ok(role) = env::var(ROLE) {
        let role: Role = serde_json::from_str(&role).unwrap();
        let word = role.memory.map_or_else(|| role.count_paths(), |memory| role.measure(memory));
        return println!("\nsays: {}", word.unwrap_or_else(|error| error.to_string()));
    }
    let folder = tempfile::tempdir().unwrap();
    let start_all = |stalled: Option<usize>| {
        let all = Role {
            addresses: free_addresses(3),
            folder: Some(folder.path().into()),
            ..Role::default()
        };
        [0, 1, 2].map(|process| {
            Role { process, stalls: stalled == Some(process), ..all.clone() }.start(&[])
        })
    };
    let [first, mut victim, third] = start_all(Some(1));
    assert_eq!(victim.first_word(), "stalled");
    drop(victim);
    for error in [first, third].map(Child::last_word) {
        assert!(error.contains("process 1 of the cluster has died"), "{error}");
    }
    assert_eq!(start_all(None).map(Child::last_word), [&*right_word(STEPS - (STALLS_AT - 1)); 3]);

    for turn in ["run.2a", "run.2b"] {
        fs::remove_file(folder.path().join(turn)).unwrap();
    }
    for error in start_all(None).map(Child::last_word) {
        assert!(error.contains("process 2 of the cluster has no checkpoint"), "{error}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_stays_within_its_budget_and_near_its_share() {
    let peaks = |processes, memory| {
        let all =
            Role { addresses: free_addresses(processes), memory: Some(memory), ..Role::default() };
        let children = Vec::from_iter(
            (0..processes).map(|process| Role { process, ..all.clone() }.start(&[])),
        );
        let peak = |word: String| word.parse::<u64>().expect(&word);
        children.into_iter().map(Child::last_word).map(peak).max().unwrap()
    };
    let (alone, shared, limited) = (peaks(1, 1 << 30), peaks(2, 1 << 30), peaks(2, 30 << 20));
    assert!(shared < alone * 3 / 4 && limited < 45 << 20, "{alone}, {shared} and {limited} bytes");
}
