//! `ttwo trace`: every minute of a chase, for diffing against one's own program.

use core::fmt::NumBuffer;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use color_eyre::eyre::Result;
use serde::Serialize;

use super::{OneMap, check_minutes, write_json_line};
use crate::chase::{Cell, Chase, Map, Pair, State, Walker};
use crate::text::parse_number;

const HEADER: &str = "minute,farmer_row,farmer_col,farmer_heading,cows_row,cows_col,cows_heading\n";

/// Bytes gathered for each write: as many as a pipe holds.
const BUFFER: usize = 1 << 16;

/// Print both walkers' cells and headings for every minute
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  ttwo trace ttwo.in | diff - mine.csv\n  ttwo trace ttwo.in --from 40 --to 49 --format grid"
)]
pub struct Args {
    #[command(flatten)]
    map: OneMap,
    /// The first minute to print
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_number)]
    from: u64,
    /// The last minute to print [default: the end of the chase]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    to: Option<u64>,
    /// How each minute is printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Count rows and columns from 0
    #[arg(long)]
    zero_based: bool,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// A header, then a line for each minute
    #[default]
    Csv,
    /// An object for each minute, with the CSV's columns as keys
    Json,
    /// The board for each minute, with X for the meeting
    Grid,
}

/// Runs the command, in constant memory.
pub fn run(args: &Args) -> Result<ExitCode> {
    let chase = Chase::new(args.map.load()?.1);
    let (first, last) = check_minutes("--from", args.from, args.to, chase.end())?;
    let mut minutes = (first..last + 1).zip(chase.states_from(first));
    let record = |(minute, states)| Record::new(minute, states, (!args.zero_based).into());
    let mut out = BufWriter::with_capacity(BUFFER, io::stdout().lock());
    match args.format {
        Format::Csv => {
            out.write_all(HEADER.as_bytes())?;
            minutes.try_for_each(|minute| record(minute).write_csv(&mut out))
        }
        Format::Json => minutes.try_for_each(|minute| write_json_line(&record(minute), &mut out)),
        Format::Grid => write_boards(chase.map(), minutes, &mut out),
    }?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// One minute, with the fields that [`HEADER`] names.
#[derive(Serialize)]
struct Record {
    minute: u64,
    farmer_row: u16,
    farmer_col: u16,
    farmer_heading: char,
    cows_row: u16,
    cows_col: u16,
    cows_heading: char,
}

impl Record {
    /// Rows and columns count from `base`.
    fn new(minute: u64, Pair { farmer, cows }: Pair<State>, base: u16) -> Self {
        Self {
            minute,
            farmer_row: farmer.cell.row + base,
            farmer_col: farmer.cell.col + base,
            farmer_heading: farmer.heading.letter().into(),
            cows_row: cows.cell.row + base,
            cows_col: cows.cell.col + base,
            cows_heading: cows.heading.letter().into(),
        }
    }

    /// It uses `format_into`, since `write!` takes several times as long.
    fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(self.minute.format_into(&mut NumBuffer::new()).as_bytes())?;
        for (row, col, heading) in [
            (self.farmer_row, self.farmer_col, self.farmer_heading),
            (self.cows_row, self.cows_col, self.cows_heading),
        ] {
            for place in [row, col] {
                out.write_all(b",")?;
                out.write_all(place.format_into(&mut NumBuffer::new()).as_bytes())?;
            }
            out.write_all(&[b',', heading as u8])?;
        }
        out.write_all(b"\n")
    }
}

fn write_boards(
    map: &Map,
    minutes: impl Iterator<Item = (u64, Pair<State>)>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut board = map.to_string().into_bytes();
    // Each row ends in a line feed.
    let offset = |cell: Cell| map.size().index(cell) + usize::from(cell.row);
    let mut drawn = map.starts();
    for (minute, states @ Pair { farmer, cows }) in minutes {
        board[offset(drawn.farmer)] = b'.';
        board[offset(drawn.cows)] = b'.';
        drawn = Pair { farmer: farmer.cell, cows: cows.cell };
        for walker in Walker::BOTH {
            let symbol = if farmer.cell == cows.cell { 'X' } else { walker.letter() };
            board[offset(states[walker].cell)] = symbol as u8;
        }
        writeln!(out, "minute {minute}: farmer {}, cows {}", farmer.heading, cows.heading)?;
        out.write_all(&board)?;
        writeln!(out)?;
    }
    Ok(())
}
