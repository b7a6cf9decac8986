//! The command line past its limits, on a full disk and under signals.
#![cfg(target_os = "linux")]

use crate::command::{Run, command, run};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};

/// Runs a line of the shell in a folder, with the built command as `stagewise`.
fn shell(line: &str, folder: &Path) -> Run {
    let script = format!("stagewise() {{ \"$0\" \"$@\"; }}; {line}");
    let mut shell = Command::new("sh");
    Run::of(
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_stagewise")])
            .current_dir(folder)
            .output()
            .unwrap(),
    )
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn each_limit_refuses_within_a_gigabyte() {
    let folder = tempfile::tempdir().unwrap();
    for (line, cause) in [
        ("stagewise dial 18446744073709551615 1", "the limit of 100000000"),
        ("stagewise dial 1e30", "too large"),
        ("stagewise dial 2^200-1", "too large"),
        ("stagewise housie books 1 --seed ' '", "the seed is blank"),
        ("stagewise dial 5 --mod 0", "the modulus is 0"),
        ("stagewise queens count 28", "the limit is 27"),
        ("stagewise queens count 8 --shard 0/0", "no shard 0/0"),
        ("stagewise queens count 8 --threads 0", "from 1 to 1024"),
        ("stagewise queens random 4e9", "the limit is 10000000"),
        ("stagewise knight tour --board 4000000000x4000000000", "the limit is 100000000"),
        ("stagewise knight tour --leap 0,0", "goes nowhere"),
        ("stagewise knight tour --board 10000x10000", "bytes of memory"),
        ("stagewise knight longest --board 10000x10000 --leap 2,3", "bytes of memory"),
        ("stagewise housie claim corners --books 1e7 --calls 1 --seed s", "bytes of memory"),
        ("stagewise slide shuffle 4000000000x4000000000", "up to 1000"),
        ("stagewise housie books 4e9 --seed s", "from 1 to 10000000"),
        ("stagewise housie books 20001 --format svg", "20000 books"),
        ("yes | stagewise slide solve -", "the limit of 64 MiB"),
        ("stagewise queens merge /dev/zero", "the limit of 64 MiB"),
        ("stagewise housie check - </dev/zero", "the limit of 256 MiB"),
        ("yes [ | head -c 1000000 | stagewise slide solve -", "32 levels of brackets"),
        ("yes [ | head -c 1000000 | stagewise queens complete -", "32 levels of brackets"),
        ("yes [ | head -c 1000000 | stagewise housie check -", "32 levels of brackets"),
        ("yes [ | head -c 1000000 | stagewise queens merge -", "not a whole shard record"),
        ("yes , | tr -d '\\n' | head -c 1000000 | stagewise housie check -", "16384 cells"),
    ] {
        shell(&format!("ulimit -v 1000000; {line}"), folder.path()).assert_refused(cause);
    }
}

#[test]
fn a_full_disk_leaves_the_old_file_and_the_saved_game() {
    let folder = tempfile::tempdir().unwrap();
    let here = |line: &str| shell(line, folder.path());
    here(
        "echo old >books; echo 123/456/708 >start; stagewise housie call game --new; stagewise housie call game",
    );
    let game = fs::read(folder.path().join("game")).unwrap();
    for line in [
        "housie books 99 --seed s -o books",
        "housie call game",
        "housie call game --reveal",
        "slide solve start --tables-file tables",
    ] {
        here(&format!("ulimit -f 0; stagewise {line}")).assert_refused("File too large");
    }
    assert_eq!(names_in(folder.path()), [".game.lock", "books", "game", "start"]);
    assert_eq!(
        (here("cat books").out.as_str(), fs::read(folder.path().join("game")).unwrap()),
        ("old\n", game)
    );

    for line in
        ["dial 4", "housie books 9 --seed s --format pdf", "completions zsh", "dial 4 -o /dev/full"]
    {
        here(&format!("stagewise {line} >/dev/full")).assert_refused("No space left");
    }
    here("stagewise housie call game >/dev/full").assert_refused("--show gives it");
    assert_eq!(here("stagewise dial x 2>/dev/full").code, 2);
}

/// Starts printing many books, and waits until some are in the hidden draft.
fn printing(folder: &Path) -> Child {
    let mut child =
        command("housie books 200000 --seed s -o books").current_dir(folder).spawn().unwrap();
    let has_begun = |name: &String| {
        name.ends_with(".part")
            && fs::metadata(folder.join(name)).is_ok_and(|draft| draft.len() > 0)
    };
    while !names_in(folder).iter().any(has_begun) {
        assert_eq!(child.try_wait().unwrap(), None, "it ended before it could be interrupted");
    }
    child
}

#[test]
fn a_signal_in_mid_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("books"), "old").unwrap();
    for signal in [15, 9] {
        let mut child = printing(folder.path());
        shell(&format!("kill -{signal} {}", child.id()), folder.path());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(fs::read_to_string(folder.path().join("books")).unwrap(), "old");
        assert_eq!(names_in(folder.path()).len(), if signal == 9 { 2 } else { 1 });
    }
    // No process can tidy up after its own kill, so the next one does.
    shell("stagewise dial 4 -o books", folder.path());
    assert_eq!(names_in(folder.path()), ["books"]);
}

#[test]
fn a_timeout_ends_a_stalled_write_and_a_silent_input() {
    for line in ["housie books 9999 --seed s --timeout 0.3", "slide solve - --timeout 0.05"] {
        let mut child = command(line).spawn().unwrap();
        let _kept_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn a_hang_up_leaves_no_draft_and_nohup_survives_it() {
    let folder = tempfile::tempdir().unwrap();
    let hang_up = |handling: &str| {
        let line = format!(
            "env {handling}=HUP \"$0\" housie books 50000 --seed s -o books & \
             until [ -s books ] || [ -s .books.$!-0.part ]; do :; done; kill -HUP $!; wait $!"
        );
        (shell(&line, folder.path()).code, names_in(folder.path()))
    };
    assert_eq!(hang_up("--default-signal"), (129, vec![]));
    assert_eq!(hang_up("--ignore-signal"), (0, vec!["books".into()]));
}

#[test]
fn an_open_log_is_appended_to_and_any_name_can_be_written() {
    let folder = tempfile::tempdir().unwrap();
    let here = |line: &str| shell(line, folder.path()).out;
    assert_eq!(here("echo old >log; stagewise dial 0 -o /dev/stdout >>log; cat log"), "old\n10\n");
    assert_eq!(here(&format!("stagewise dial 0 -o {0}; cat {0}; rm {0}", "n".repeat(255))), "10\n");
    here("touch -d '1 hour ago' .log.1-0.part; touch .log.2-0.part; stagewise dial 0 -o log");
    assert_eq!(names_in(folder.path()), [".log.2-0.part", "log"]);
}

#[test]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let written = shell(
        "mkdir in; ln -s ../real in/link; stagewise dial 0 -o in/link; cat real; readlink in/link",
        folder.path(),
    );
    assert_eq!(written.out, "10\n../real\n");
}

#[test]
fn a_secret_shows_only_at_the_reveal() {
    let folder = tempfile::tempdir().unwrap();
    let here = |line: &str| shell(&format!("umask 0; stagewise {line} 2>&1"), folder.path()).out;
    let mut shown = here("housie call game --new");
    let saved = fs::read_to_string(folder.path().join("game")).unwrap();
    let secret = &saved.lines().nth(1).unwrap()["secret ".len()..];
    for line in [
        "housie call game",
        "housie call game --show --json",
        "housie check game",
        "queens merge game",
        "queens complete game",
        "slide solve game",
        "slide solve game --each-line",
        "knight longest --blocked game",
    ] {
        shown += &here(line);
    }
    shown += &here("housie check - <game");
    shown += &shell("sed -n 2p game | cut -c 8- | stagewise slide solve -", folder.path()).err;
    shown += &run(&format!("housie audit --commitment {secret} --secret {secret}f --calls 1")).err;
    assert!(!shown.contains(&secret[..8]), "{shown}");
    assert_eq!(
        fs::metadata(folder.path().join("game")).unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert!(here("housie call game --reveal").contains(secret));
}
