//! Maps as people save them: each form gives the clean map, or an error that names the place.

use proptest::prelude::*;
use ttwo::chase::text::{Reader, parse};
use ttwo::chase::{Cell, Map, Size, Walker};
use ttwo::store::{parse_maps, read_file};

use crate::support::viewer::Viewer;
use crate::support::{
    LONG_CHASE_MAP, PASS_THROUGH_MAP, SAMPLE_MAP, TestDirectory, assert_contains,
    create_proptest_config, run_ttwo,
};

fn maps(text: &str) -> Vec<String> {
    let sheet = parse(text).unwrap_or_else(|error| panic!("{error} in:\n{text}"));
    sheet.entries.iter().map(|entry| entry.map.to_string()).collect()
}

fn error(text: &str) -> String {
    parse(text)
        .map(|sheet| panic!("read {} maps in:\n{text}", sheet.entries.len()))
        .unwrap_err()
        .to_string()
}

/// The sample with line `number` replaced.
fn with_line(number: usize, line: &str) -> String {
    SAMPLE_MAP
        .lines()
        .zip(1..)
        .map(|(row, at)| if at == number { line } else { row }.to_owned() + "\n")
        .collect()
}

fn spaced(map: &str, gap: &str) -> String {
    map.replace("", gap)
}

#[test]
fn spacing_case_and_line_ends_do_not_matter() {
    let forms = [
        SAMPLE_MAP.trim_end().to_owned(),
        SAMPLE_MAP.replace('\n', "\r\n"),
        SAMPLE_MAP.replace('\n', "\r"),
        SAMPLE_MAP.replace('\n', "\r\r\n"),
        SAMPLE_MAP.replace('\n', " \t\n    "),
        SAMPLE_MAP.replace('\n', "\n\n"),
        SAMPLE_MAP.replace('\n', "\n \n\n"),
        SAMPLE_MAP.replace('\n', " "),
        SAMPLE_MAP.replace('\n', "\u{a0}\u{200b}\n"),
        SAMPLE_MAP.replacen('\n', "\n\n", 1),
        SAMPLE_MAP.replacen('\n', "\n\n", 8),
        SAMPLE_MAP.to_lowercase(),
        SAMPLE_MAP.replace("...", "…"),
        SAMPLE_MAP.replace('.', "．").replace('*', "＊").replace('F', "Ｆ"),
        spaced(SAMPLE_MAP, " "),
        spaced(SAMPLE_MAP, "\t"),
        spaced(SAMPLE_MAP, " ").replace('\n', "\u{2028}"),
        format!("\n\n{SAMPLE_MAP}\n\n\u{1a}"),
    ];
    for form in forms {
        assert_eq!(maps(&form), [SAMPLE_MAP], "{form:?}");
    }
}

/// The sample with `between` among the cells of each row, and the rest around them.
fn framed(before: &str, between: &str, after: &str) -> String {
    let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(between);
    SAMPLE_MAP.lines().flat_map(|row| [before.to_owned(), cells(row), after.to_owned()]).collect()
}

#[test]
fn separators_are_set_aside_and_kept_from_being_saved_over() {
    let forms = [
        framed("", ",", "\n"),
        framed(",", ",", ",,\n"),
        framed("\"", "\";\"", "\"\n"),
        framed("| ", " | ", " |\n"),
        framed("|", "|", "|\n").replacen('\n', "\n|---|:-:|\n", 1),
        framed("> > ", "", "\n>\n"),
        framed("“", "", "”，\n"),
        format!("char grid[10][11] = {{\n{}}};\n", framed("  \"", "", "\",\n")),
        format!("[{}]", framed("\"", "", "\",")),
        format!("[{}]", framed("['", "', '", "'], ")),
    ];
    for form in forms {
        assert_eq!(
            maps(&format!("{form}\n\n{LONG_CHASE_MAP}")),
            [SAMPLE_MAP, LONG_CHASE_MAP],
            "{form}"
        );
        assert!(parse(&form).unwrap().has_notes, "{form}");
    }
}

#[test]
fn a_map_in_another_notation_is_never_skipped() {
    let forms = [
        framed("// ", "", "\n"),
        framed("grid.push(\"", "", "\");\n"),
        framed("row: ", " ", "\n"),
        SAMPLE_MAP.replace('*', "#"),
        SAMPLE_MAP.replace('.', "。"),
        spaced(SAMPLE_MAP, " ").replace('.', "0").replace('*', "1"),
        SAMPLE_MAP.replace('.', "-").replace('*', "#").to_lowercase(),
        SAMPLE_MAP.replace('.', "_").replace('*', "X").replace('F', "@").replace('C', "&"),
        SAMPLE_MAP.replace('.', "0").replace('*', "1").replace('\n', "\n\n"),
        "J--#\n-#-B\n".to_owned(),
    ];
    for form in forms {
        assert_contains(
            &error(&format!("{LONG_CHASE_MAP}\nAnother map\n{form}")),
            "line 13, column",
        );
        assert_contains(&error(&format!("{form}\nAnother map\nF.C\n")), "is not a cell");
    }
}

#[test]
fn a_damaged_judge_map_is_answered_with_a_doubt() {
    let doubt = |text: &str| parse(text).unwrap().entries[0].doubt.map(|doubt| doubt.to_string());
    let with_rows = |rows: usize| format!("F........C\n{}", "..........\n".repeat(rows - 1));
    let doubted: Vec<_> = (1..20).filter(|&rows| doubt(&with_rows(rows)).is_some()).collect();
    assert_eq!(doubted, [8, 9, 11, 12]);
    let with_cols = |cols: usize| Map::empty(Size::new(10, cols).unwrap()).to_string();
    let doubted: Vec<_> = (1..20).filter(|&cols| doubt(&with_cols(cols)).is_some()).collect();
    assert_eq!(doubted, [8, 9, 11, 12]);
    assert_contains(
        &doubt(&with_cols(9)).unwrap(),
        "read as 10×9; the judges use 10×10, so columns may be missing",
    );
    assert_contains(&doubt(&SAMPLE_MAP.replace('\n', "")).unwrap(), "read as 1×100");
    assert_eq!(doubt(&format!("9 10\n{}", with_rows(9))), None);

    let (nine, remark) =
        (with_rows(9), "read as 9×10; the judges use 10×10, so rows may be missing");
    let (output, stated) = (run_ttwo("solve", &*nine), run_ttwo("solve", format!("9 10\n{nine}")));
    assert_eq!(
        (output.exit_code, output.stdout, output.stderr),
        (0, stated.stdout, format!("ttwo: stdin: {remark}\n"))
    );
    let several = run_ttwo("solve", [SAMPLE_MAP, &nine, &nine].join("\n")).stderr;
    assert_eq!(several, format!("ttwo: stdin: map 2: {remark} (the first of 2 such maps)\n"));
    assert_contains(&run_ttwo("trace", &*nine).stderr, remark);

    let directory = TestDirectory::with_files(&[("a.in", &nine)]);
    let mut viewer = Viewer::open(&["--paused", &directory.get_path_string("a.in")]);
    viewer.assert_screen_contains(remark);
    directory.write_file("a.in", with_rows(11));
    viewer
        .press_keys("r")
        .assert_screen_contains("read as 11×10")
        .paste_text(&with_rows(8))
        .assert_screen_contains("read as 8×10");
}

#[test]
fn byte_order_marks_choose_the_encoding() {
    let marked = format!("\u{feff}{SAMPLE_MAP}");
    let wide =
        |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(parse_maps(&bytes).unwrap().first().map.to_string(), SAMPLE_MAP);
    }
}

#[test]
fn notes_in_an_older_encoding_are_only_notes() {
    let bytes = [&[0xca; 10][..], b"\nF........C\n\xe9t\xe9\n"].concat();
    assert_eq!(parse_maps(&bytes).unwrap().first().map.to_string(), "F........C\n");
}

#[test]
fn ordinary_notes_are_skipped() {
    let notes = [
        "SAMPLE INPUT (file ttwo.in)",
        "49",
        "1.",
        "#1",
        "10 10",
        "10x10",
        "10",
        "```text",
        "----------",
        "*** 2 ***",
        "**Case 1**",
        "/* test */",
        "输入样例",
        "Loading...",
        "1234567890",
        "SampleCase",
        "// answer: 49",
        "1.in",
        "********** Case 1 **********",
        "********** Test 2.1 **********",
        "/**********/",
        "2024-01-15",
        "15.01.2024",
        "(5,6),(8,3)",
        "Name: ..................",
        "size: 10x10",
        "rows 3 and 4 swapped",
        "(c)",
        "```c",
        "a.c",
        "F=5,6",
        "***Case1***",
        "--- F ---",
        "etc.....",
        ",,,,,,,,,",
        "======\n------",
    ];
    for note in notes {
        for text in [
            format!("{note}\n{SAMPLE_MAP}"),
            format!("{SAMPLE_MAP}{note}\n"),
            format!("{note}\n\n{SAMPLE_MAP}\n{note}"),
        ] {
            assert_eq!(maps(&text), [SAMPLE_MAP], "{note}");
        }
    }
}

#[test]
fn a_mistyped_row_is_never_skipped() {
    let rows = [
        ("..*..x*...", 6),
        ("##########", 1),
        ("#########", 1),
        ("..#....#..", 3),
        ("0010010000", 1),
        ("----------", 1),
        ("oo*ooo*ooo", 1),
        ("..*abc*...", 4),
        ("..*,..*...", 4),
        (". . * x . . * . . .", 7),
        (",,,,,,,,,,", 1),
        ("…*…*x.", 5),
        ("..........  last", 13),
        ("..*...*... last row", 12),
        ("Input: ..*...*...", 1),
        ("10 ..*...*...", 1),
        (".*.*..... // last row", 11),
        (".*.*..,... // last", 12),
        ("*…*….. <- top", 8),
        (".*.*.....第十行", 10),
        (". * . * . . . . . last", 19),
        ("row 1: *...*....", 1),
        ("....#..... wall", 5),
        ("..x", 3),
        ("/*********", 1),
        ("**********/", 11),
        ("**ab******", 3),
        (".,*,,,.,.,.,.,.,.", 5),
        ("#,#,#,#,#,#,#,#,#,#", 1),
    ];
    for (row, column) in rows {
        for line in [1, 3, 10] {
            assert_contains(
                &error(&with_line(line, row)),
                &format!("line {line}, column {column}: "),
            );
        }
    }
}

#[test]
fn several_maps_are_told_apart_and_named() {
    let all = [SAMPLE_MAP, LONG_CHASE_MAP, PASS_THROUGH_MAP];
    let double = |map: &str| map.replace('\n', "\n\n");
    for text in [
        all.join("\n"),
        all.concat(),
        all.join("next\n"),
        all.map(double).join("\n"),
        all.map(double).concat(),
        all.map(|map| map.replacen('\n', "\n\n", 1)).join("\n"),
    ] {
        assert_eq!(maps(&text), all);
    }
    assert_eq!(
        maps(&format!("{SAMPLE_MAP}F.\n.C\n{LONG_CHASE_MAP}")),
        [SAMPLE_MAP, "F.\n.C\n", LONG_CHASE_MAP]
    );
    let tall = format!("{SAMPLE_MAP}..........\n");
    assert_eq!(maps(&format!("{}\n{LONG_CHASE_MAP}", double(&tall))), [&tall, LONG_CHASE_MAP]);
    assert_eq!(maps("FC\n..\n**\n\nCF\n"), ["FC\n..\n**\n", "CF\n"]);
    assert_eq!(maps("F.C\n\nC*F\n"), ["F.C\n", "C*F\n"]);
    assert_eq!(maps("F..\n\n.*.\n\n..C\n\n*..\n"), ["F..\n.*.\n..C\n*..\n"]);

    let sheet = parse(&format!(
        "--- one ---\nexpected 49\n{SAMPLE_MAP}49\n{LONG_CHASE_MAP}\n## Three:\n```\n{PASS_THROUGH_MAP}```\n"
    ))
    .unwrap();
    let headings: Vec<_> = sheet.entries.iter().map(|entry| entry.heading.as_deref()).collect();
    assert_eq!(headings, [Some("one"), None, Some("Three")]);
}

#[test]
fn more_maps_than_the_lookahead_are_all_read() {
    for gap in ["\n", ""] {
        assert_eq!(maps(&vec![SAMPLE_MAP; 4000].join(gap)), vec![SAMPLE_MAP; 4000]);
    }
}

#[test]
fn a_reader_ends_at_the_first_error() {
    let text = format!("{SAMPLE_MAP}\nF..\n\n{LONG_CHASE_MAP}");
    let read: Vec<_> = Reader::new(&text).take(9).map(|entry| entry.is_ok()).collect();
    assert_eq!(read, [true, false]);
}

#[test]
fn solve_answers_more_maps_than_it_holds_but_none_if_the_last_is_wrong() {
    let many = "FC\n\n".repeat(450_000);
    let output = run_ttwo("solve", format!("{many}{SAMPLE_MAP}"));
    assert_eq!(output.stdout.lines().count(), 450_001);
    assert_eq!(output.stdout.lines().last(), Some("stdin: map 450001: 49"));
    let output = run_ttwo("solve", many + "F.\n");
    assert_eq!((output.exit_code, output.stdout.len()), (2, 0));
}

#[test]
fn errors_name_the_cause() {
    let nine_rows = &SAMPLE_MAP[..99];
    let double = |map: &str| map.replace('\n', "\n\n");
    let cases = [
        (String::new(), "no map found"),
        (".x\nF..\n.*.\n..C\n".to_owned(), "line 1, column 2"),
        (with_line(10, ">>*>>>>>"), "line 10, column 4: this row has 1 cell,"),
        ("|F| |\n| |C|\n".to_owned(), "line 2, column 3: this row has an empty cell"),
        ("F,,\n,,C\n".to_owned(), "line 2, column 2: this row has an empty cell"),
        ("hello\n".to_owned(), "no map found"),
        (format!("{SAMPLE_MAP}\0"), "binary file"),
        (SAMPLE_MAP.replace('C', "."), "line 1, column 1: the map from here to line 10 has no C"),
        (with_line(2, "..F......."), "line 5, column 6: a second F, after the one on line 2"),
        (format!("{SAMPLE_MAP}{nine_rows}"), "line 15, column 6: a second F"),
        (SAMPLE_MAP.repeat(2) + "..........\n", "line 21, column 1: the map from here to line 21"),
        (format!("F C{}", " ..".repeat(5000)), "too many rows"),
        (
            with_line(1, "*...*...."),
            "line 1, column 10: this row has 9 cells, but the row on line 2 has 10",
        ),
        (with_line(4, "..........."), "line 4, column 11: this row has 11 cells"),
        (
            format!("{SAMPLE_MAP}\n{}", "..........\n".repeat(10)),
            "line 12, column 1: the map from here to line 21 has no F",
        ),
        (format!("10 10\n{nine_rows}"), "says 10×10, but the map is 9×10"),
        (format!("10\n{nine_rows}"), "says 10×10"),
        (format!("# 10x10\n{nine_rows}"), "says 10×10"),
        (format!("Input: {}", SAMPLE_MAP.replace('\n', " ")), "line 1, column 1"),
        (
            "F. ..\n.. ..\n.. ..\n.. .C\n".to_owned(),
            "line 1, column 3: a space here splits the row",
        ),
        (double(nine_rows) + "\n\n" + &"..........\n\n".repeat(10), "has no F"),
        (SAMPLE_MAP.replace('*', "#"), "line 1, column 1: '#' is not a cell; obstacles are *"),
        ("F..\n...\n\n..C\n...\n".to_owned(), "has no C"),
        (double(&SAMPLE_MAP[11..]) + &double(SAMPLE_MAP), "line 21, column 1"),
        (
            format!("FC{}\n", ".".repeat(4095)),
            "line 1, column 4097: this row is too wide; the limit is 4096",
        ),
        (
            format!("F\nC\n{}", ".\n".repeat(4095)),
            "line 4097, column 1: this map has too many rows; the limit is 4096",
        ),
        (format!("F\n\nC\n\n{}", ".\n\n".repeat(20_000)), "the limit is 4096"),
    ];
    for (text, cause) in cases {
        assert_contains(&error(&text), cause);
    }
}

#[test]
fn an_error_quotes_its_line_as_text() {
    let error = parse_maps(with_line(3, "\t...*.\x1b.*..").as_bytes()).unwrap_err();
    assert_contains(&error.to_string(), r"'\u{1b}' is not a cell");
    assert_eq!(error.quote().unwrap(), [r" ...*.\u{1b}.*..", "      ^"]);
}

/// A map whose obstacles repeat the bits of `pattern`.
fn drawn(rows: usize, cols: usize, pattern: u64, starts: [(u16, u16); 2]) -> Map {
    let size = Size::new(rows, cols).unwrap();
    let mut map = Map::empty(size);
    // The editor refuses the same changes.
    for (walker, (row, col)) in Walker::BOTH.into_iter().zip(starts) {
        let _ = map.place(walker, Cell::new(row % size.rows(), col % size.cols()));
    }
    for (index, cell) in size.area().cells().enumerate() {
        let _ = map.set_obstacle(cell, pattern >> (index % 61) & 1 == 1);
    }
    map
}

fn opens_as_itself(map: &Map) -> bool {
    let sheet = parse(&map.to_string()).unwrap();
    !sheet.has_notes && sheet.entries.iter().map(|entry| &entry.map).eq([map])
}

#[test]
fn the_largest_and_thinnest_maps_open_as_themselves() {
    for (rows, cols) in [(1, 2), (2, 1), (1, 4096), (4096, 1), (4096, 4096)] {
        assert!(opens_as_itself(&drawn(rows, cols, 0x9e37_79b9, [(0, 0), (1, 1)])));
    }
}

proptest! {
    #![proptest_config(create_proptest_config(2000))]

    #[test]
    fn every_rectangle_opens_as_itself(
        (rows, cols) in prop_oneof![98 => (1..25_usize, 1..25_usize), 1 => (1..=4096_usize, 1..9_usize), 1 => (1..9_usize, 1..=4096_usize)],
        pattern in prop_oneof![Just(0), Just(u64::MAX), any::<u64>()],
        starts: [(u16, u16); 2],
    ) {
        prop_assume!(rows * cols > 1);
        prop_assert!(opens_as_itself(&drawn(rows, cols, pattern, starts)));
    }

    #[test]
    fn one_wrong_key_is_an_error_on_its_line(rows in 3..14_usize, cols in 3..14_usize, pattern: u64, at: usize, key in "[!-~&&[^.*FCfc]]") {
        let mut text = drawn(rows, cols, pattern, [(1, 0), (1, 1)]).to_string();
        let (row, col) = (at % rows, at / rows % cols);
        let at = row * (cols + 1) + col;
        text.replace_range(at..=at, &key);
        prop_assert_eq!(parse(&text).err().and_then(|error| error.place).map(|place| place.line), Some(row + 1), "\n{}", text);
    }

    /// One slip of the hand may be refused, but must never give a map of another size.
    #[test]
    fn one_typo_never_loses_a_row(at in 0..SAMPLE_MAP.len(), typo in "[ -~\n…，]?", removed in 0..2_usize) {
        let mut text = SAMPLE_MAP.to_owned();
        text.replace_range(at..at + removed, &typo);
        if let Ok(sheet) = parse(&text) {
            let sizes: Vec<_> = sheet.entries.iter().map(|entry| entry.map.size().to_string()).collect();
            prop_assert_eq!(sizes, ["10×10"], "\n{}", text);
        }
    }

    #[test]
    fn any_text_gives_maps_that_read_back_or_an_error(text in "([.*]{0,3}[FC]?[ .x…1,|＊]?[\n\r]{0,2}){0,10}") {
        for entry in parse(&text).map_or_default(|sheet| sheet.entries) {
            prop_assert_eq!(maps(&entry.map.to_string()), [entry.map.to_string()]);
        }
    }
}

#[test]
fn map_list_holds_the_same_entries_as_a_sheet() {
    let nine_rows = &SAMPLE_MAP[11..];
    let text =
        format!("First\nF.C\n\nC\nF\n\n# Third\n{SAMPLE_MAP}\n{nine_rows}\n9 10\n{nine_rows}");
    let list = parse_maps(text.as_bytes()).unwrap();
    assert_eq!(list.iter().collect::<Vec<_>>(), parse(&text).unwrap().entries);
    assert_eq!((list.map_count(), list.has_other_content()), (5, true));
}

/// A file this large is read in chunks, of which the last is partial.
#[test]
fn read_file_returns_all_of_a_large_file() {
    let directory = TestDirectory::with_files(&[]);
    let bytes: Vec<_> = (0..5_000_000).map(|index| (index % 251) as u8).collect();
    directory.write_file("large", &bytes);
    assert!(read_file(&directory.join("large")).unwrap() == bytes);
}
