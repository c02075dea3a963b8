//! End-to-end tests of the binary in a pseudo-terminal.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::pty::{Pty, wait_until};
use crate::support::viewer::Viewer;
use crate::support::{LONG_CHASE_MAP, PASS_THROUGH_MAP, SAMPLE_MAP, TestDirectory};

fn create_sample_directory() -> TestDirectory {
    TestDirectory::with_files(&[("a.in", SAMPLE_MAP)])
}

#[test]
fn viewer_plays_sample_to_meeting() {
    Pty::spawn_ttwo(&create_sample_directory(), "--speed 100")
        .wait_for_text("Minute 49")
        .wait_for_text("MET")
        .send_input("q")
        .assert_clean_exit(0);
}

#[test]
fn keyboard_input_works_with_map_on_stdin() {
    for script in ["cat a.in | \"$TTWO\" --paused", "\"$TTWO\" - --paused < a.in"] {
        let directory = create_sample_directory();
        Pty::spawn_shell(&directory, script)
            .wait_for_text("stdin")
            .send_input("\x1b[C\x1b[C")
            .wait_for_text("Minute 2")
            .send_input("\x03")
            .assert_clean_exit(0);
    }
}

#[test]
fn invalid_map_is_reported_before_entering_alternate_screen() {
    let directory = TestDirectory::with_files(&[("a.in", "F.#.\n...C\n")]);
    Pty::spawn_shell(&directory, "\"$TTWO\" a.in")
        .wait_for_text("a.in: line 1, column 3")
        .assert_clean_exit(2);
}

#[test]
fn paused_viewer_writes_no_redundant_frames() {
    let directory = create_sample_directory();
    let mut pty = Pty::spawn_ttwo(&directory, "--paused a.in");
    pty.send_input(&"\x1b[<35;10;10M".repeat(300));
    directory.write_file("other.txt", "not ours");
    // Input events and file events are each handled in order, so the next two frames follow any
    // frames caused by the events above.
    pty.send_input("l").wait_for_text("Minute 1");
    directory.write_file("a.in", LONG_CHASE_MAP);
    pty.wait_for_text("Meet at minute 2,765");
    let frames = pty.render_frames();
    assert!(frames.len() >= 2);
    assert!(
        frames.array_windows().all(|[before, after]| before != after),
        "two consecutive frames are identical"
    );
}

#[test]
fn viewer_handles_resize_and_bracketed_paste() {
    let directory = create_sample_directory();
    let mut pty = Pty::spawn_ttwo(&directory, "--minute 7");
    pty.resize(20, 5).wait_for_text("too small").resize(120, 40).wait_for_text("Minute 7");
    pty.send_input(&format!("\x1b[200~{}\x1b[201~", LONG_CHASE_MAP.replace('\n', "\r")))
        .wait_for_text("Meet at minute 2,765");
}

#[test]
fn viewer_suspends_and_resumes() {
    let directory = create_sample_directory();
    let mut pty =
        Pty::spawn_shell(&directory, "set -m; \"$TTWO\" --minute 5; echo stopped; read line; fg");
    pty.wait_for_text("Minute 5")
        .send_input("\x1a")
        .wait_for_text("stopped")
        .wait_for_restored_modes();
    pty.send_input("\n")
        .wait_for_text("Minute 5")
        .send_input("l")
        .wait_for_text("Minute 6")
        .send_input("q")
        .assert_clean_exit(0);
}

#[test]
fn sigtstp_restores_terminal_and_sigterm_ends_stopped_job() {
    let directory = create_sample_directory();
    let script = "set -m; sh -c 'echo $$ >pid; exec \"$TTWO\" --edit a.in'; echo stopped; read line; kill %1; kill -CONT %1; read line";
    let mut pty = Pty::spawn_shell(&directory, script);
    pty.wait_for_text("EDIT").send_input("l ").wait_for_text("unsaved");
    let pid = Pid::from_raw(directory.read_file("pid").trim().parse().unwrap()).unwrap();
    kill_process(pid, Signal::TSTP).unwrap();
    pty.wait_for_text("stopped")
        .wait_for_restored_modes()
        .send_input("\n")
        .wait_for_text("the unsaved map is in");
    assert_eq!(directory.list_names(), ["a.in", "a.in.save", "pid"]);
}

#[test]
fn live_reload_survives_ancestor_directory_replacement() {
    let directory = TestDirectory::with_files(&[
        ("top/maps/a.in", SAMPLE_MAP),
        ("new/maps/a.in", PASS_THROUGH_MAP),
    ]);
    let mut pty = Pty::spawn_ttwo(&directory, "top/maps/a.in --paused");
    fs::rename(directory.join("top"), directory.join("old")).unwrap();
    fs::rename(directory.join("new"), directory.join("top")).unwrap();
    pty.wait_for_text("Meet at minute 20");
    directory.write_file("top/maps/a.in", LONG_CHASE_MAP);
    pty.wait_for_text("Meet at minute 2,765");
}

#[test]
fn live_reload_detects_repeated_external_writes() {
    let directory = TestDirectory::with_files(&[("maps/a.in", SAMPLE_MAP)]);
    let mut pty = Pty::spawn_ttwo(&directory, "maps/a.in --minute 9");
    for _ in 0..2 {
        directory.write_file("maps/a.in", LONG_CHASE_MAP);
        pty.wait_for_text("Meet at minute 2,765");
        directory.write_file("maps/a.tmp", PASS_THROUGH_MAP);
        fs::rename(directory.join("maps/a.tmp"), directory.join("maps/a.in")).unwrap();
        pty.wait_for_text("Meet at minute 20").wait_for_text("Minute 9");
    }
    fs::remove_dir_all(directory.join("maps")).unwrap();
    pty.wait_for_text("a.in: cannot be read").wait_for_text("Meet at minute 20");
    directory.write_file("maps/a.in", SAMPLE_MAP);
    pty.wait_for_text("Meet at minute 49")
        .wait_for_screen("the error to clear", |screen| !screen.contents().contains("cannot"));
}

#[test]
fn parse_error_replaces_the_reloaded_message() {
    let directory = create_sample_directory();
    let mut pty = Pty::spawn_ttwo(&directory, "a.in --paused");
    directory.write_file("a.in", LONG_CHASE_MAP);
    pty.wait_for_text("Reloaded").wait_for_text("Was 49");
    directory.write_file("a.in", "F.C\n..\n");
    pty.wait_for_screen("the error alone", |screen| {
        screen.contents().contains("The file") && !screen.contents().contains("Reloaded")
    });
}

#[test]
fn live_reload_preserves_unsaved_edits() {
    let directory = create_sample_directory();
    let mut pty = Pty::spawn_ttwo(&directory, "--edit a.in");
    pty.send_input("l s").wait_for_text("Saved a.in");
    pty.send_input("u").wait_for_text("unsaved");
    directory.write_file("a.in", LONG_CHASE_MAP);
    pty.wait_for_text("changed on disk")
        .wait_for_text("Meet at minute 49")
        .send_input("ry")
        .wait_for_text("Meet at minute 2,765");
}

#[test]
fn signal_restores_terminal_and_writes_recovery_file() {
    let directory = TestDirectory::with_files(&[("maps/a.in", SAMPLE_MAP)]);
    for (signal, exit_code, recovery_file) in [
        (Signal::TERM, 143, "a.in.save"),
        (Signal::HUP, 129, "a.in.save.1"),
        (Signal::ALARM, 142, "a.in.save.2"),
        (Signal::XCPU, 152, "a.in.save.3"),
    ] {
        Pty::spawn_ttwo(&directory, "--edit maps/a.in")
            .send_input("l ")
            .wait_for_text("unsaved")
            .send_signal(signal)
            .assert_clean_exit(exit_code)
            .wait_for_text(recovery_file);
        assert_eq!(
            directory.read_file(&format!("maps/{recovery_file}")),
            SAMPLE_MAP.replace("F.", "F*")
        );
    }
    assert_eq!(directory.read_file("maps/a.in"), SAMPLE_MAP);
    Pty::spawn_ttwo(&directory, "--edit")
        .send_input("l ")
        .wait_for_text("unsaved")
        .send_input("\x03\x03")
        .assert_clean_exit(0)
        .wait_for_text("ttwo.save");
    Pty::spawn_ttwo(&directory, "--edit").send_input("l qy").assert_clean_exit(0);
    assert_eq!(directory.list_names(), ["maps", "ttwo.save"]);
}

#[test]
fn save_over_file_size_limit_preserves_original_file() {
    let directory = create_sample_directory();
    let mut pty = Pty::spawn_shell(&directory, "ulimit -f 0; exec \"$TTWO\" --edit a.in");
    pty.wait_for_text("q quit")
        .send_input("l s")
        .wait_for_text("Not saved: file too large")
        .wait_for_text("unsaved")
        .send_input("qy")
        .assert_clean_exit(0);
    assert_eq!(
        (directory.list_names().len(), directory.read_file("a.in")),
        (1, SAMPLE_MAP.to_owned())
    );
}

#[test]
fn viewer_exits_on_terminal_close_with_sighup_ignored() {
    use std::io::{Read, Write};

    let directory = create_sample_directory();
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new("sh");
    command.args([
        "-c",
        "trap '' HUP; \"$0\" --edit a.in; echo $? > status",
        crate::support::TTWO_BINARY,
    ]);
    command.cwd(directory.path());
    let mut child = pair.slave.spawn_command(command).unwrap();
    let (mut reader, mut writer) =
        (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
    // The pseudo-terminal closes only when `reader` is dropped, so the thread exits once it has
    // read the expected output.
    let input_thread = std::thread::spawn(move || {
        let mut read_until = |text: &[u8]| {
            let mut received = Vec::new();
            while !received.ends_with(text) {
                received.push(0);
                reader.read_exact(received.last_chunk_mut::<1>().unwrap()).unwrap();
            }
        };
        read_until(b"quit");
        writer.write_all(b"l ").unwrap();
        read_until(b"unsaved");
    });
    assert!(
        wait_until(|| input_thread.is_finished()),
        "timed out waiting for the edit to be displayed"
    );
    input_thread.join().unwrap();
    drop(pair);
    assert!(wait_until(|| child.try_wait().unwrap().is_some()));
    assert_eq!(directory.list_names(), ["a.in", "a.in.save", "status"]);
}

#[test]
fn unbracketed_paste_runs_no_commands() {
    for line_ending in ["\r", "\n", "\r\n"] {
        let directory = create_sample_directory();
        let mut pty = Pty::spawn_ttwo(&directory, "--edit a.in");
        pty.send_input("l")
            .wait_for_text("col 7")
            .send_input(&format!("# test case 1\n{LONG_CHASE_MAP}").replace('\n', line_ending));
        pty.wait_for_text("Meet at minute 2,765")
            .wait_for_text("pasted")
            .send_input("q")
            .assert_clean_exit(0);
        assert_eq!(directory.read_file("a.in"), SAMPLE_MAP);
    }
}

#[test]
fn scripted_key_burst_is_not_treated_as_paste() {
    Pty::spawn_ttwo(&create_sample_directory(), "--paused")
        .send_input("g40\r....")
        .wait_for_text("Minute 44");
}

fn get_background_color(screen: &vt100::Screen) -> vt100::Color {
    screen.cell(0, 0).unwrap().bgcolor()
}

#[test]
fn theme_detection_accepts_any_response_framing() {
    let responses: [&[&str]; 3] = [
        &["\x1b[1;6R\x1b]11;rgb:ffff/ffff/dddd\x07"],
        &["\x1b]11;rgb:fdfd/f6f6/e3e3\x1b\\"],
        &["\x1b]11;rgb:ff", "ff/ffff/ffff\x1b", "\\"],
    ];
    for chunks in responses {
        let directory = create_sample_directory();
        let mut pty = Pty::spawn_ttwo(&directory, "--minute 3 a.in");
        pty.wait_for_screen("the dark theme", |screen| {
            get_background_color(screen) == vt100::Color::Idx(233)
        })
        .send_input("l")
        .wait_for_text("Minute 4");
        for chunk in chunks {
            pty.send_input(chunk);
            // The delay makes separate reads of the chunks likely. The test also passes if they are
            // coalesced.
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
        pty.wait_for_screen("the light theme", |screen| {
            get_background_color(screen) == vt100::Color::Idx(231)
        });
        pty.send_input("l")
            .wait_for_text("Minute 5")
            .wait_for_text("paused")
            .wait_for_text("a.in")
            .send_input("q")
            .assert_clean_exit(0);
    }
}

#[test]
fn explicit_theme_and_truecolor_apply_from_first_frame() {
    let directory = create_sample_directory();
    let mut pty =
        Pty::spawn_shell(&directory, "COLORTERM=truecolor exec \"$TTWO\" --paused --theme light");
    pty.wait_for_text("q quit")
        .send_input("\x1b[1;6R\x1b]11;rgb:0000/0000/0000\x07l")
        .wait_for_text("Minute 1");
    pty.wait_for_screen("the light theme", |screen| {
        get_background_color(screen) == vt100::Color::Rgb(0xf8, 0xf7, 0xf2)
    });
}

#[test]
fn double_width_symbols_trigger_ascii_fallback() {
    let directory = create_sample_directory();
    let mut pty = Pty::spawn_ttwo(&directory, "--paused");
    pty.wait_for_text("F↑")
        .send_input("\x1b[1;11R")
        .wait_for_text("F^")
        .wait_for_screen("ASCII-only output", |screen| screen.contents().is_ascii());
}

#[test]
fn gnu_screen_uses_256_colors() {
    let directory = create_sample_directory();
    let mut pty =
        Pty::spawn_shell(&directory, "STY=1.pts-0 COLORTERM=truecolor exec \"$TTWO\" --paused");
    pty.wait_for_text("q quit").wait_for_screen("an indexed background color", |screen| {
        get_background_color(screen) == vt100::Color::Idx(233)
    });
}

#[test]
fn zero_terminal_size_defaults_to_80_by_24() {
    let directory = create_sample_directory();
    Pty::spawn_shell(&directory, "stty rows 0 cols 0; exec \"$TTWO\" --paused")
        .wait_for_text("Minute 0")
        .wait_for_text("q quit");
}

#[test]
fn dumb_terminal_is_rejected_with_error() {
    let directory = create_sample_directory();
    let mut pty = Pty::spawn_shell(&directory, "TERM=dumb \"$TTWO\"");
    pty.wait_for_text("cannot draw on this terminal").assert_clean_exit(2);
    assert_eq!(pty.count_in_output("\x1b"), 0);
}

#[test]
fn tilde_expands_to_home_directory() {
    let directory = TestDirectory::with_files(&[("home/far.in", LONG_CHASE_MAP)]);
    let mut pty = Pty::spawn_shell(&directory, "HOME=$PWD/home exec \"$TTWO\" --paused");
    pty.wait_for_text("q quit")
        .send_input("o~/far.in")
        .wait_for_text("▸ far.in")
        .send_input("\r")
        .wait_for_text("far.in · ");
    pty.send_input("S~/copy.in\r").wait_for_text("Saved");
    assert_eq!(directory.read_file("home/copy.in"), LONG_CHASE_MAP);
}

#[test]
fn signal_writes_recovery_file_for_deleted_map() {
    let directory = create_sample_directory();
    let mut pty = Pty::spawn_ttwo(&directory, "a.in");
    fs::remove_file(directory.join("a.in")).unwrap();
    pty.send_signal(Signal::TERM).assert_clean_exit(143);
    assert_eq!(directory.read_file("a.in.save"), SAMPLE_MAP);
}

/// No input makes the binary panic, so this test re-executes itself in a pseudo-terminal and panics
/// there.
#[test]
fn panic_restores_terminal_and_writes_recovery_file() {
    if std::env::var_os("TTWO_TEST_PANICS").is_some() {
        let mut viewer = Viewer::from_map("F.C");
        let _ = ttwo::runtime::run_in_terminal(
            &mut viewer.press_keys("e → Space").session,
            |session, terminal| {
                terminal.measure_screen(session)?;
                terminal.draw_frame(session)?;
                panic!("a bug");
            },
        );
    }
    let directory = TestDirectory::with_files(&[]);
    let script = format!(
        "TTWO_TEST_PANICS=1 RUST_BACKTRACE=0 exec '{}' panic_restores_terminal --nocapture",
        std::env::current_exe().unwrap().display()
    );
    Pty::spawn_shell(&directory, &script)
        .assert_clean_exit(101)
        .wait_for_text("a bug")
        .wait_for_text("ttwo.save");
    assert_eq!(directory.read_file("ttwo.save"), "F*C\n");
}

#[test]
fn first_frame_has_the_theme_of_a_terminal_that_answers() {
    let has_light_first_frame = || {
        let directory = create_sample_directory();
        let mut pty = Pty::spawn_shell(&directory, "exec \"$TTWO\" --paused");
        // A key before the replies and a key among them must both be handled.
        pty.send_input("l\x1b[1;6R\x1b]11;rgb:ffff/ffff/ffff\x07l\x1b[?62;4c");
        pty.wait_for_text("Minute 2");
        pty.count_in_output("48;5;233") == 0 && pty.count_in_output("48;5;231") > 0
    };
    // A loaded machine can delay the replies past the first frame's timeout.
    assert!((0..10).any(|_| has_light_first_frame()));
}

#[test]
fn late_replies_and_alt_bracket_change_no_key() {
    let directory = create_sample_directory();
    let mut pty = Pty::spawn_ttwo(&directory, "--minute 3 a.in");
    pty.send_input("\x1b[1;6R\x1b[?62;4c\x1b]11;rgb:0000/0000/0000\x1b\\l")
        .wait_for_text("Minute 4");
    pty.send_input("\x1b]eg").wait_for_text("Go to cell").wait_for_text("a.in");
}

#[test]
fn wide_characters_are_replaced_cleanly() {
    let directory = TestDirectory::with_files(&[
        ("地图 a.in", SAMPLE_MAP),
        ("地图地 图b.in", SAMPLE_MAP),
        ("x 图.in", SAMPLE_MAP),
    ]);
    let mut pty = Pty::spawn_ttwo(&directory, "--paused 'x 图.in'");
    for name in ["地图 a.in", "地图地 图b.in", "x 图.in"] {
        pty.send_input("\t").wait_for_text(&format!(" {name} · 10×10"));
    }
}
