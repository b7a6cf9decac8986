//! `stagewise slide play`, on a pseudo-terminal.
#![cfg(unix)]

use crate::command::{command, run};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::mpsc;
use std::time::Duration;

/// Plays with this value of `NO_COLOR`, waits for each text after its keys, and then ends the game
/// with a signal or else Ctrl-C. The terminal must be as it was.
fn play(no_color: &str, script: &[(&str, &str)], signal: Option<Signal>) -> ExitStatus {
    let mut keyboard = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let name = ptsname(&keyboard, Vec::new()).unwrap().into_string().unwrap();
    let terminal = File::options().read(true).write(true).open(name).unwrap();
    tcsetwinsize(&terminal, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
    let side = || terminal.try_clone().unwrap();
    let mut child = command("slide play --start 123/456/078 --seed s")
        .env("NO_COLOR", no_color)
        .stdin(side())
        .stdout(side())
        .spawn()
        .unwrap();

    let ((sender, output), mut display) = (mpsc::channel(), keyboard.try_clone().unwrap());
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(len @ 1..) = display.read(&mut bytes)
            && sender.send(bytes[..len].to_vec()).is_ok()
        {}
    });
    // Large enough for the window of whoever runs the tests, which the game may measure instead.
    let mut screen = vt100::Parser::new(300, 600, 0);
    let mut press = |keys: &str, is_shown: &dyn Fn(&vt100::Screen) -> bool| {
        keyboard.write_all(keys.as_bytes()).unwrap();
        for _ in 0..2_000 {
            screen.process(
                &output.recv_timeout(Duration::from_secs(30)).expect("the game went quiet"),
            );
            if is_shown(screen.screen()) {
                return;
            }
        }
        panic!("after {keys:?}:\n{}", screen.screen().contents());
    };
    for (keys, text) in script {
        press(keys, &|screen| screen.contents().contains(text));
    }
    signal.inspect(|&signal| kill_process(Pid::from_child(&child), signal).unwrap());
    press(if signal.is_some() { "" } else { "\x03" }, &|screen| {
        !screen.alternate_screen() && !screen.hide_cursor()
    });
    let status = child.wait().unwrap();
    assert!(
        tcgetattr(&terminal).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    );
    status
}

#[test]
fn a_game_is_played_to_its_end_and_the_terminal_is_restored() {
    let script = [
        ("", "Moves 0"),
        ("h", "Hint: slide 7 left"),
        ("\x1b[D", "Moves 1"),
        ("u", "Moves 0"),
        ("s", "Solved!"),
    ];
    assert!(play("", &script, None).success());
}

#[test]
fn a_kill_restores_the_terminal() {
    let status = play("", &[("", "▀")], Some(Signal::TERM));
    assert_eq!(status.signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn without_colours_the_tiles_are_boxes() {
    assert!(play("1", &[("", "┐┌"), ("", " 8 ")], None).success());
}

#[test]
fn no_terminal_and_bad_images_are_refused() {
    run("slide play").assert_refused("needs a terminal");
    run("slide play --size 51").assert_refused("up to 50");
    let folder = tempfile::tempdir().unwrap();
    let huge =
        b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    for (bytes, cause) in
        [(&huge[..], "too large"), (b"\x89PNG\r\n\x1a\nbroken", "cannot use the image")]
    {
        std::fs::write(folder.path().join("image"), bytes).unwrap();
        let output = command("slide play --image image").current_dir(&folder).output().unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains(cause)
        );
    }
}
