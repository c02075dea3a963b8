//! `ttwo generate`.

use ttwo::chase::Size;
use ttwo::chase::generate::{Search, seeded};

use crate::support::brute_force::BruteForce;
use crate::support::fixture;
use crate::support::{TestDirectory, assert_contains, run_ttwo};

fn generate(options: &str) -> Vec<String> {
    let output = run_ttwo(&format!("generate --seed 3 {options}"), "");
    assert_eq!(output.exit_code, 0, "{output:?}");
    output.stdout.split("\n\n").map(str::to_owned).collect()
}

#[test]
fn a_seed_fixes_the_maps() {
    insta::assert_snapshot!(
        run_ttwo("generate --seed 7 --size 4x12 --count 2", "").stdout
            + "\n"
            + &run_ttwo("generate --seed 7 --min-answer 900", "").stdout
    );
}

#[test]
fn maps_are_made_to_order() {
    for map in generate("--size 7x20 --density 25% --count 20 --outcome never") {
        assert_eq!(
            (map.lines().count(), map.matches('*').count(), BruteForce::new(&map).meeting_minute),
            (7, 35, None)
        );
    }
    for (options, least) in [
        ("--outcome meet", 1),
        ("--min-answer 700 --density 0.2", 700),
        ("--size 90x70 --min-answer 2000", 2000),
    ] {
        let maps = generate(&format!("--count 3 {options}"));
        assert!(
            maps.len() == 3 && maps.iter().all(|map| BruteForce::new(map).get_answer() >= least),
            "{options}"
        );
    }
}

#[test]
fn the_density_gives_way_unless_it_was_asked_for() {
    let map = run_ttwo("generate --size 1x4096 --min-answer 100 --seed 1", "").stdout;
    assert!(BruteForce::new(&map).get_answer() >= 100);
    let maps = run_ttwo("generate --size 2x2 --outcome never --seed 5 --count 2", "").stdout;
    let meetings: Vec<_> =
        maps.split("\n\n").map(|map| BruteForce::new(map).meeting_minute).collect();
    assert_eq!(meetings, [None, None]);
    assert_eq!(run_ttwo("generate --size 1x4096 --min-answer 100 --density 15%", "").exit_code, 2);
}

#[test]
fn a_suite_fails_every_mistake() {
    let mistakes = "400 3000 lcm headings either both rare-key swap free-turns left late walls edge else-if mute one-per-row wraps+4000";
    let directory = TestDirectory::with_files(&[]);
    let output = directory.run_ttwo(&["generate", "--suite", "--seed", "2", "--out", "."], "");
    assert_contains(&output.stdout, "  catches turning left\n");
    let tests: Vec<_> = (1..=directory.list_names().len() / 2)
        .map(|number| {
            ["in", "out"].map(|ending| directory.read_file(&format!("{number}.{ending}")))
        })
        .collect();
    assert!(tests.len() <= 12);
    let passes = |mistake: &str| {
        tests.iter().all(|[map, answer]| {
            let mut output = fixture::Output::default();
            fixture::run_solution(map, mistake, "", &mut output).is_ok() && output.stdout == *answer
        })
    };
    assert!(passes("none"));
    assert_eq!(mistakes.split(' ').find(|mistake| passes(mistake)), None);
}

#[test]
fn an_order_that_cannot_be_met_says_so() {
    let cases = [
        ("--size 1x2 --outcome never", "found no such map"),
        ("--min-answer 999999", "can last that long"),
        ("--outcome never --min-answer 3", "never meet"),
        ("--size 4097x2", "4096"),
        ("--density 2", "from 0 to 1"),
        ("--longest --size 65x65", "up to 64"),
    ];
    for (options, cause) in cases {
        let output = run_ttwo(&format!("generate {options}"), "");
        assert_eq!((output.exit_code, output.stdout.as_str()), (2, ""));
        assert_contains(&output.stderr, cause);
    }
}

#[test]
fn a_test_set_replaces_nothing() {
    let directory = TestDirectory::with_files(&[("2.out", "mine")]);
    assert_eq!(directory.run_ttwo(&["generate", "--count", "2", "--out", "."], "").exit_code, 0);
    assert_eq!(directory.list_names(), ["1.in", "1.out", "2.out", "3.in", "3.out"]);
    assert_eq!(directory.read_file("2.out"), "mine");
    assert_eq!(
        directory.read_file("3.out"),
        format!("{}\n", BruteForce::new(&directory.read_file("3.in")).get_answer())
    );
}

#[test]
fn the_search_prints_its_best_map() {
    let output = run_ttwo("generate --longest --size 5x5 --seconds 0.2", "");
    assert_contains(
        &output.stderr,
        &format!("they meet at minute {}\n", BruteForce::new(&output.stdout).get_answer()),
    );
}

#[test]
fn the_search_leaves_random_maps_far_behind() {
    let mut search = Search::new(Size::JUDGE, None, seeded(0, 0)).unwrap();
    let find = search.run(400_000).unwrap();
    assert!(find.minute > 1600, "{}", find.minute);
    assert_eq!(BruteForce::new(&find.map.to_string()).get_answer() as u64, find.minute);
}

#[cfg(unix)]
#[test]
fn generate_leaves_no_half_of_a_test_when_a_write_fails() {
    // The first limit fails both writes, and the second only that of the map.
    for block_count in [0, 1] {
        let directory = crate::support::TestDirectory::with_files(&[]);
        let script = format!(
            "trap '' XFSZ; ulimit -f {block_count}; \"$TTWO\" generate --size 99x99 --out ."
        );
        crate::support::pty::Pty::spawn_shell(&directory, &script)
            .wait_for_text("too large")
            .assert_clean_exit(2);
        assert_eq!(directory.list_names(), [""; 0]);
    }
}

#[test]
fn max_answer_bounds_the_meeting() {
    for (options, range) in [
        ("--max-answer 5", 1..=5),
        ("--min-answer 200 --max-answer 300", 200..=300),
        ("--min-answer 700 --max-answer 900", 700..=900),
    ] {
        for map in generate(&format!("--count 3 {options}")) {
            assert!(range.contains(&BruteForce::new(&map).get_answer()), "{options}\n{map}");
        }
    }
    let output = run_ttwo("generate --min-answer 9 --max-answer 8", "");
    assert_contains(&output.stderr, "--max-answer is 8");
}

#[test]
fn small_max_answer_is_reached_on_a_large_map() {
    let output = run_ttwo("generate --seed 1 --size 200x200 --max-answer 1", "");
    assert_eq!(run_ttwo("solve", output.stdout).stdout, "1\n");
}
