//! Tests of how the binary selects an image protocol, and of what it leaves in the terminal.

use rustix::process::Signal;

use crate::support::TestDirectory;
use crate::support::pty::{Pty, wait_until};
use crate::support::solution::SOLUTION_BINARY;

const KITTY_TILE: &str = "\x1b_Ga=T";
const SIXEL_TILE: &str = "\x1bP9;1q";
const DA1_QUERY: &str = "\x1b[c";
const KITTY_REPLY: &str = "\x1b_Gi=1;OK\x1b\\";
const CELL_SIZE_REPLY: &str = "\x1b[6;20;10t";
const DA1_REPLY: &str = "\x1b[?62c";
const SIXEL_DA1_REPLY: &str = "\x1b[?62;4c";

/// Starts the viewer at minute 0, and answers its queries with `replies`.
fn spawn_viewer(directory: &TestDirectory, variables: &str, options: &str, replies: &str) -> Pty {
    let script = format!("unset TMUX STY; {variables} exec \"$TTWO\" --paused {options}");
    let mut pty = Pty::spawn_shell(directory, &script);
    assert!(wait_until(|| pty.count_in_output(DA1_QUERY) > 0));
    // The key's frame comes after the replies have been handled, however late they are.
    pty.send_input(replies).send_input("g").wait_for_text("Go to minute");
    pty.send_input("0\r").wait_for_text("q quit");
    pty
}

#[test]
fn protocol_follows_replies_environment_and_option() {
    let kitty = format!("{KITTY_REPLY}{CELL_SIZE_REPLY}{DA1_REPLY}");
    let both = format!("{KITTY_REPLY}{CELL_SIZE_REPLY}{SIXEL_DA1_REPLY}");
    let sixel = format!("\x1b[?1;0;256S{CELL_SIZE_REPLY}{SIXEL_DA1_REPLY}");
    let few_registers = format!("\x1b[?1;0;16S{CELL_SIZE_REPLY}{SIXEL_DA1_REPLY}");
    let no_cell_size = format!("{KITTY_REPLY}{SIXEL_DA1_REPLY}");
    let rejected = format!("\x1b_Gi=1;ENOTSUPPORTED\x1b\\{CELL_SIZE_REPLY}{DA1_REPLY}");
    let directory = TestDirectory::with_files(&[]);
    let cases = [
        ("", "", &*kitty, Some(KITTY_TILE)),
        ("", "", &both, Some(KITTY_TILE)),
        ("", "", &sixel, Some(SIXEL_TILE)),
        ("", "", &few_registers, None),
        ("", "", &no_cell_size, None),
        ("", "", &rejected, None),
        ("TMUX=/tmp/socket", "", &both, None),
        ("TERM=screen-256color", "", &both, None),
        ("NO_COLOR=1", "", &both, None),
        ("", "--ascii", &both, None),
        ("", "--graphics off", &both, None),
        ("", "--graphics sixel", &both, Some(SIXEL_TILE)),
        ("TMUX=/tmp/socket", "--graphics kitty", DA1_REPLY, Some(KITTY_TILE)),
    ];
    let check_case = |(variables, options, replies, expected): (&str, &str, &str, Option<&str>)| {
        let pty = spawn_viewer(&directory, variables, options, replies);
        let actual = [KITTY_TILE, SIXEL_TILE].into_iter().find(|it| pty.count_in_output(it) > 0);
        assert_eq!(actual, expected, "{variables} {options} {replies:?}");
        let is_detecting = variables.is_empty() && options.is_empty();
        assert_eq!(pty.count_in_output("a=q"), usize::from(is_detecting));
    };
    // Each case mostly waits, so they overlap.
    std::thread::scope(|scope| _ = cases.map(|case| scope.spawn(move || check_case(case))));
}

#[test]
fn unanswered_frames_stop_images_but_not_text() {
    let directory = TestDirectory::with_files(&[]);
    let mut pty = spawn_viewer(&directory, "", "--graphics kitty", DA1_REPLY);
    pty.send_input("g20\r").wait_for_text("Minute 20");
    pty.send_input("g30\r").wait_for_text("Minute 30");
    let tile_count = pty.count_in_output(KITTY_TILE);
    pty.send_input("g40\r").wait_for_text("Minute 40");
    pty.send_input("g41\r").wait_for_text("Minute 41");
    assert_eq!(pty.count_in_output(KITTY_TILE), tile_count);
    pty.send_input(&DA1_REPLY.repeat(2));
    assert!(wait_until(|| pty.count_in_output(KITTY_TILE) > tile_count));
}

#[test]
fn images_are_drawn_while_the_program_occupies_every_core() {
    let directory = TestDirectory::with_files(&[("pid", "")]);
    let replies = format!("{KITTY_REPLY}{CELL_SIZE_REPLY}{DA1_REPLY}");
    let options = format!("--timeout 600 --program '{}' hang ./pid", SOLUTION_BINARY.display());
    // The viewer is killed during the run, so it cannot delete its temporary files.
    let environment = format!("RAYON_NUM_THREADS=1 TMPDIR='{}'", directory.path().display());
    let mut pty = spawn_viewer(&directory, &environment, &options, &replies);
    assert!(wait_until(|| !directory.read_file("pid").is_empty()));
    let tile_count = pty.count_in_output(KITTY_TILE);
    pty.send_input(&DA1_REPLY.repeat(8)).send_input("t");
    assert!(wait_until(|| pty.count_in_output(KITTY_TILE) > tile_count));
}

#[test]
fn font_zoom_resends_tiles_and_exit_deletes_them() {
    let directory = TestDirectory::with_files(&[]);
    let replies = format!("{KITTY_REPLY}{CELL_SIZE_REPLY}{DA1_REPLY}");
    let mut pty = spawn_viewer(&directory, "", "", &replies);
    assert!(pty.count_in_output("s=40,v=40") > 0);
    pty.send_signal(Signal::WINCH);
    assert!(wait_until(|| pty.count_in_output("\x1b[16t") > 1));
    pty.send_input("\x1b[6;24;12t");
    assert!(wait_until(|| pty.count_in_output("s=48,v=48") > 0));
    // The viewer exits once the query after each frame has been answered.
    pty.send_input("q").send_input(&DA1_REPLY.repeat(20)).assert_clean_exit(0);
    assert_eq!(pty.count_in_output("\x1b_Ga=d,d=A,q=2\x1b\\\x1b[2J\x1b[?2004l"), 1);
}
