//! Every question of the engine gives up near its limit on memory, whatever its states and values
//! own, and gives up without aborting when the system refuses it memory.
//!
//! Each case runs in a process of its own, since it is the whole process that is measured or capped.
#![cfg(target_os = "linux")]

use stagewise::weight::{MinPlus, Weight};
use stagewise::{
    BigUint, Budget, GaveUp, Rule, Stage, decision_process, memoize, rule, stage, tree_rule,
    weighted_rule,
};
use std::hash::{Hash, Hasher};
use std::process::Command;

type Case = (&'static str, fn(&Budget) -> Option<GaveUp>);

fn cause<T>(outcome: Result<T, impl Into<GaveUp>>) -> Option<GaveUp> {
    outcome.err().map(Into::into)
}

/// The usual way to make a successor, which leaves it with twice the room that it needs.
fn longer(list: Vec<u32>) -> [Vec<u32>; 2] {
    [0, 1].map(|last| {
        let mut next = list.clone();
        next.push(last);
        next
    })
}

fn lists() -> stagewise::Tally<
    impl stagewise::engine::AnyRule<MinPlus<u32>, State = Vec<u32>>
    + stagewise::engine::Steady
    + Send
    + Sync,
    MinPlus<u32>,
> {
    weighted_rule(|list| longer(list).map(|next| (next, MinPlus::new(1)))).tally([vec![0; 200]])
}

/// Its `Hash` shows nothing of what it owns.
#[derive(Clone, PartialEq, Eq)]
struct Secretive(u64, Vec<u8>);

impl Hash for Secretive {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// It does not tell what it owns.
#[derive(Clone)]
struct Trail(Vec<u8>);

impl Weight for Trail {
    type Context = ();
    fn zero((): &()) -> Self {
        Self(Vec::new())
    }
    fn one((): &()) -> Self {
        Self(vec![1; 1_000])
    }
    fn is_zero(&self) -> bool {
        self.0.is_empty()
    }
    fn plus(&mut self, other: &Self, (): &()) {
        self.0.resize(self.0.len().max(other.0.len()), 1);
    }
    fn times(&self, _: &Self, (): &()) -> Self {
        self.clone()
    }
}

const FAR: u64 = 1 << 40;

const CASES: &[Case] = &[
    ("strings", |b| {
        cause(rule(|s: String| [format!("{s}a")]).shortest_path([String::new()], |_| false, b))
    }),
    ("numbers", |b| cause(rule(|n: u64| [2 * n, 2 * n + 1]).shortest_path([1], |_| false, b))),
    ("numbers by cost", |b| {
        let tree = weighted_rule(|n: u64| [2 * n, 2 * n + 1].map(|to| (to, MinPlus::new(1))));
        cause(tree.tally([1]).dijkstra(|_| false, b))
    }),
    ("secretive states", |b| {
        let line = rule(|Secretive(n, bytes)| [Secretive(n + 1, bytes)]);
        cause(line.shortest_path([Secretive(0, vec![1; 5_000])], |_| false, b))
    }),
    ("secretive weights", |b| {
        cause(rule(|n: u64| [2 * n, 2 * n + 1]).tally::<Trail>([1]).after_within(60, b))
    }),
    ("exact counts", |b| {
        cause(rule(|n: u64| [2 * n, 2 * n + 1]).tally::<BigUint>([1]).after_within(60, b))
    }),
    ("a stage of one's own", |b| {
        let grow =
            |blocks: &Vec<std::rc::Rc<[u8]>>| [&blocks[..], &[vec![1; 1 << 18].into()]].concat();
        cause(stage(Vec::new(), grow).after_within(FAR, b))
    }),
    ("a deep memo", |b| cause(memoize::<u64, u64, _>(|n, sub| sub.get(n + 1)).get(0, b))),
    ("a wide memo", |b| {
        let mut sum = memoize::<u64, u64, _>(|n, sub| {
            if n >= FAR { Ok(1) } else { Ok(sub.get(2 * n)? + sub.get(2 * n + 1)?) }
        });
        cause(sum.get(1, b))
    }),
    ("Fibonacci in one call", |b| cause(fibonacci().get(250_000, b))),
    ("Fibonacci in many calls", |b| {
        let mut memo = fibonacci();
        cause((0..).try_for_each(|n| memo.get_ref(n, b).map(drop)))
    }),
    ("after_within", |b| cause(lists().after_within(FAR, b))),
    ("layers", |b| cause(lists().layers().sizes(b))),
    ("frontier", |b| cause(lists().frontier().sizes(b))),
    ("sweep", |b| cause(lists().sweep(b))),
    ("sweep_by", |b| cause(lists().sweep_by(Vec::len, |_| false, b))),
    ("jump", |b| cause(lists().jump(FAR, b))),
    ("graph", |b| cause(lists().graph(b))),
    ("dijkstra", |b| cause(lists().dijkstra(|_| false, b))),
    ("best_path", |b| cause(lists().best_path(FAR, |_| true, b))),
    ("best_path_up_to", |b| cause(lists().best_path_up_to(FAR, |_| true, b))),
    ("paths", |b| cause(lists().paths(FAR, |_| true, b))),
    ("trellis", |b| cause(lists().trellis(FAR, |_| true, b))),
    ("lattice", |b| cause(lists().lattice(|_| true, b))),
    ("best_trees", |b| {
        let bits = tree_rule(|list: Vec<u32>, ways| {
            let shorter = list.split_first().map(|(_, rest)| rest.to_vec());
            (0..2).for_each(|bit| ways.add(MinPlus::new(bit), shorter.clone()));
        });
        let chart = bits.chart(vec![0; 200], b).unwrap();
        let mut trees = chart.best_trees();
        trees.by_ref().for_each(drop);
        trees.stopped_by().cloned()
    }),
    ("best_paths", |b| {
        let hops = rule(|at: u32| at + 1..=99.min(at + 9)).tally::<BigUint>([0]);
        let lattice = hops.lattice(|&at| at == 99, b).unwrap();
        let mut paths = lattice.best_paths();
        paths.by_ref().for_each(drop);
        paths.stopped_by().cloned()
    }),
    ("best_paths of a trellis", |b| {
        let bits = weighted_rule(|()| [0, 1].map(|cost| ((), MinPlus::new(cost))));
        let trellis = bits.tally([()]).trellis(99, |_| true, b).unwrap();
        let mut paths = trellis.best_paths();
        assert!(paths.nth(usize::MAX).is_none() && paths.next().is_none());
        paths.stopped_by().cloned()
    }),
    ("best_paths by exact counts", |b| {
        let ways = weighted_rule(|()| [2, 3].map(|ways: u32| ((), BigUint::from(ways))));
        let trellis = ways.tally([()]).trellis(1_000, |_| true, b).unwrap();
        let mut paths = trellis.best_paths();
        assert!(paths.nth(usize::MAX).is_none());
        paths.stopped_by().cloned()
    }),
    ("unrank", |b| {
        let halves =
            tree_rule(|n: u32, ways| ways.add(true, (0..2).filter_map(|_| n.checked_sub(1))));
        cause(halves.chart(99, b).unwrap().trees(b).unwrap().unrank(0))
    }),
    ("optimize", |b| {
        let search = lists().optimize(|list| list.len() > 240).with_width(usize::MAX);
        search.run(b).unwrap().stopped_by().cloned()
    }),
    #[cfg(feature = "rayon")]
    ("parallel", |b| cause(lists().parallel().after_within(FAR, b))),
    ("a chain", |b| {
        cause(
            weighted_rule(|list| longer(list).map(|next| (next, 0.5)))
                .tally([vec![0; 200]])
                .absorption(b),
        )
    }),
    ("retrograde", |b| {
        cause(stagewise::retrograde(
            [vec![0; 200]],
            longer,
            |_| stagewise::engine::Outcome::Loss,
            b,
        ))
    }),
    ("decisions", |b| {
        let process = decision_process(|list, actions| {
            actions.add((), longer(list).map(|next| (next, 0.5, 0.0)))
        });
        cause(process.value_iteration([vec![0; 200]], 1e-6, b))
    }),
];

type Fibonacci = fn(
    u32,
    &mut stagewise::engine::Subproblems<'_, u32, BigUint>,
) -> Result<BigUint, stagewise::engine::Interrupted>;

fn fibonacci() -> stagewise::engine::Memo<u32, BigUint, Fibonacci> {
    memoize(|n, sub| if n < 2 { Ok(n.into()) } else { Ok(sub.get(n - 1)? + sub.get(n - 2)?) })
}

fn kibibytes(field: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim().trim_end_matches(" kB").parse().unwrap()
}

/// Runs `check` for each case in a new process, which runs the test of this name again.
fn in_processes(test: &str, check: impl Fn(&Case)) {
    if let Ok(name) = std::env::var("CASE") {
        return check(CASES.iter().find(|case| case.0 == name).unwrap());
    }
    let failures = Vec::from_iter(CASES.iter().filter_map(|(name, _)| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command
            .args(["--exact", test])
            .env("CASE", name)
            .env("RAYON_NUM_THREADS", "2")
            .output()
            .unwrap();
        let said =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()).concat();
        (!output.status.success() || !said.contains("1 passed")).then(|| format!("{name}: {said}"))
    }));
    assert!(failures.is_empty(), "{}", failures.concat());
}

#[test]
fn a_call_stays_near_its_limit() {
    const LIMIT: u64 = 40 << 20;
    in_processes("a_call_stays_near_its_limit", |(_, call)| {
        let before = kibibytes("VmRSS:");
        let cause = call(&Budget::new().with_memory(LIMIT));
        assert!(matches!(cause, Some(GaveUp::Memory { limit: LIMIT, .. })), "{cause:?}");
        let peak = (kibibytes("VmHWM:") - before) << 10;
        assert!((LIMIT / 4..=LIMIT * 3 / 2).contains(&peak), "the peak is {} MiB", peak >> 20);
    });
}

#[test]
fn a_call_gives_up_when_the_system_refuses_it_memory() {
    use rustix::process::{Resource, Rlimit, setrlimit};
    in_processes("a_call_gives_up_when_the_system_refuses_it_memory", |(_, call)| {
        let cap = Some((kibibytes("VmSize:") << 10) + (100 << 20));
        setrlimit(Resource::As, Rlimit { current: cap, maximum: cap }).unwrap();
        let cause = call(&Budget::new());
        assert!(matches!(cause, Some(GaveUp::Allocation { .. })), "{cause:?}");
    });
}

#[test]
fn states_that_share_their_data_are_not_each_charged_for_it() {
    let shared: std::rc::Rc<[u8]> = vec![1; 1 << 20].into();
    let line = rule(|(n, data): (u32, std::rc::Rc<[u8]>)| [(n + 1, data)]);
    let path = line.shortest_path([(0, shared)], |&(n, _)| n == 4_000, &Budget::new());
    assert_eq!(path.map(|path| path.map(|path| path.moves())), Ok(Some(4_000)));
}
