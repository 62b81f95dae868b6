//! What a person sees, through a real pseudo-terminal.

use std::io::{Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use pty_process::blocking::{Command, Pty};
use rustix::termios::LocalModes;

use crate::support::*;

pub struct Terminal {
    pub child: Child,
    pty: Arc<Pty>,
    chunks: Receiver<Vec<u8>>,
    pub parser: vt100::Parser,
    /// Everything written, even if it was erased again.
    pub raw: String,
    /// A game redraws itself for ever, so silence can't be what ends a test that is stuck.
    deadline: Instant,
}

impl Terminal {
    pub fn open(arguments: &str) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(40, 100)).unwrap();
        let command = Command::new(GRIDPROOF)
            .args(arguments.split_whitespace())
            .env("TERM", "xterm-256color")
            .env_remove("NO_COLOR");
        let child = command.spawn(pts).unwrap();
        let (pty, (sender, chunks)) = (Arc::new(pty), mpsc::channel());
        let reader = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(len @ 1..) = (&*reader).read(&mut chunk) {
                let _ = sender.send(chunk[..len].to_vec());
            }
        });
        let (parser, deadline) =
            (vt100::Parser::new(40, 100, 0), Instant::now() + Duration::from_secs(120));
        Self { child, pty, chunks, parser, raw: String::new(), deadline }
    }

    pub fn press(&mut self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    pub fn screen(&self) -> String {
        self.parser.screen().contents()
    }

    /// Takes more output; false at its end.
    fn pump(&mut self) -> bool {
        let chunk =
            self.chunks.recv_timeout(self.deadline.saturating_duration_since(Instant::now()));
        assert_ne!(chunk, Err(RecvTimeoutError::Timeout), "{}", self.screen());
        let Ok(chunk) = chunk else { return false };
        self.parser.process(&chunk);
        self.raw += &String::from_utf8_lossy(&chunk);
        true
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        while !self.screen().contains(text) {
            assert!(self.pump(), "never saw {text:?} in\n{}", self.screen());
        }
    }

    /// Whether the program has left the terminal as it found it.
    pub fn is_restored(&self) -> bool {
        let modes = rustix::termios::tcgetattr(&*self.pty).unwrap().local_modes;
        let screen = self.parser.screen();
        modes.contains(LocalModes::ICANON | LocalModes::ECHO)
            && !screen.alternate_screen()
            && !screen.hide_cursor()
    }

    pub fn finish(&mut self) -> ExitStatus {
        while self.pump() {}
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn typed_input_is_answered_at_once_and_nie_gets_its_reason() {
    let mut terminal = Terminal::open("solve szachownica");
    terminal.wait_for("Reading standard input");
    terminal.press("7 25 32 40\n");
    assert!(terminal.finish().success());
    assert!(
        terminal.screen().contains("NIE\nEach domino covers one odd-numbered"),
        "{}",
        terminal.screen()
    );
}

#[test]
fn a_small_region_is_drawn_in_colour() {
    let mut terminal = Terminal::open("domino tile --board 4x1");
    assert!(terminal.finish().success());
    assert_eq!(terminal.screen().trim_end(), "Tiled with 2 dominoes.\n[  ][  ]");
    assert_ne!(terminal.parser.screen().cell(1, 0).unwrap().bgcolor(), vt100::Color::Default);
}

#[test]
fn a_large_region_gets_a_progress_bar_a_summary_and_a_hint() {
    let mut terminal = Terminal::open("domino tile --board 4001x4001");
    assert!(terminal.finish().success());
    assert!(terminal.raw.contains("Tiling ["));
    let screen = terminal.screen();
    assert!(
        screen.starts_with("No tiling: a largest packing has 8004000 dominoes")
            && screen.contains("--output"),
        "{screen}"
    );
}

#[test]
fn a_png_is_kept_off_the_terminal() {
    assert_eq!(Terminal::open("domino tile --board 2x2 --format png").finish().code(), Some(2));
}

#[test]
fn a_long_write_to_a_file_shows_its_time_and_can_be_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("window.txt");
    let mut terminal = Terminal::open(&format!("spiral window 100000 -o {}", file.display()));
    terminal.wait_for("Writing");
    terminal.press("\x03");
    assert!(!terminal.finish().success());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_sample_shows_progress_before_its_first_draw() {
    Terminal::open("domino sample --board 4001x4001 --cut 1,1 --seed 1").wait_for("Preparing [");
}

#[test]
fn one_signal_stops_the_table_of_a_perfect_clear() {
    let arguments = "tetris clear v115@9gF8DeF8DeF8DeF8NeAgH --queue *,*,*,*,* --format csv";
    let mut child = command(arguments).stdout(std::process::Stdio::piped()).spawn().unwrap();
    // The table has begun, and is far longer than a pipe holds.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send_signal(&child, rustix::process::Signal::INT);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(3));
}
