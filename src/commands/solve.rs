//! `ttwo solve`: the judge's answer for each map.

use std::fs;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use color_eyre::eyre::{Report, Result, bail, eyre};
use rayon::prelude::*;
use serde::Serialize;
use tempfile::SpooledTempFile;

use super::source::Input;
use super::{BAD_INPUT, load, write_json_line};
use crate::chase::text::{Entry, ParseError, Reader};
use crate::chase::{Chase, Orbit, Size};
use crate::store::gallery::{self, GalleryMap};
use crate::text::{describe_io_error, escape_control_characters, format_count, print_stderr};

/// Maps that one thread solves at a time.
const BATCH: usize = 1024;
/// Maps that are solved while as many more are read.
const ROUND: usize = 4 * BATCH;
/// Bytes of answers that are held in memory. More go to a temporary file.
const HELD: usize = 8 << 20;

/// Print the judge's answer: the minute of the meeting, or 0 for never
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  ttwo solve ttwo.in\n  ttwo solve --json tests/*.in")]
pub struct Args {
    /// Map files; standard input if there is none, or for -
    #[arg(value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// A built-in map; may be repeated
    #[arg(long, value_name = "NAME", value_parser = gallery::create_value_parser())]
    gallery: Vec<&'static GalleryMap>,
    /// Print one JSON object for each map, with its size, lead-ins and periods
    #[arg(long)]
    json: bool,
    /// Read ttwo.in and write ttwo.out, as a USACO submission does; 10x10 only
    #[arg(long, conflicts_with_all = ["maps", "gallery", "json"])]
    usaco: bool,
}

/// Runs the command. A bad file is reported, and the rest are still solved.
pub fn run(mut args: Args) -> Result<ExitCode> {
    if args.usaco {
        return submit();
    }
    if args.maps.is_empty() && args.gallery.is_empty() {
        args.maps.push("-".into());
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let mut status = ExitCode::SUCCESS;
    let is_alone = args.maps.len() + args.gallery.len() == 1;
    let files = args.maps.iter().map(|path| Input::open(path));
    for input in
        files.chain(args.gallery.iter().map(|gallery_map| Ok(Input::built_in(gallery_map))))
    {
        let solved = input.map_err(Failure::Input);
        let remark = match solved.and_then(|input| solve(&input, is_alone, args.json, &mut out)) {
            Ok(None) => continue,
            Ok(Some(doubt)) => doubt,
            Err(Failure::Output(error)) => return Err(error.into()),
            Err(Failure::Input(error)) => {
                status = BAD_INPUT.into();
                error.to_string()
            }
        };
        out.flush()?;
        print_stderr(remark);
    }
    out.flush()?;
    Ok(status)
}

/// A bad input spoils only its own answers, but a bad output ends the command.
enum Failure {
    Input(Report),
    Output(io::Error),
}

/// Prints the answers for `input`, and gives a remark if any map is doubtful.
fn solve(
    input: &Input,
    is_alone: bool,
    json: bool,
    out: &mut impl Write,
) -> Result<Option<String>, Failure> {
    let text = input.text();
    let bad_input = |error| Failure::Input(input.report(error));
    let mut maps = Reader::new(&text);
    let mut round = next_round(&mut maps).map_err(bad_input)?;
    let numbered = round.len() > 1;
    let printer = Printer { file: &input.name, numbered, named: numbered || !is_alone, json };

    // A file with an error gives no answers, so they are held back until all of it has been read.
    let mut answers = BufWriter::new(SpooledTempFile::new(HELD));
    let mut done = 0;
    let mut first_doubt = None;
    let mut doubts = 0_u64;
    while !round.is_empty() {
        for (entry, index) in round.iter().zip(done..) {
            if let Some(doubt) = entry.doubt {
                first_doubt.get_or_insert_with(|| (printer.name(index, entry), doubt));
                doubts += 1;
            }
        }
        let count = round.len();
        let print = || printer.write(done, round, &mut answers);
        // A small file does not repay starting threads.
        let (written, next) = if count < ROUND {
            (print(), Ok(Vec::new()))
        } else {
            rayon::join(print, || next_round(&mut maps))
        };
        written.map_err(Failure::Output)?;
        round = next.map_err(bad_input)?;
        done += count;
    }
    answers.rewind().and_then(|()| io::copy(answers.get_mut(), out)).map_err(Failure::Output)?;
    Ok(first_doubt.map(|(name, doubt)| match doubts {
        1 => format!("{}: {doubt}", escape_control_characters(&name)),
        _ => {
            format!(
                "{}: {doubt} (the first of {})",
                escape_control_characters(&name),
                format_count(doubts, "such map")
            )
        }
    }))
}

fn next_round(maps: &mut Reader<'_>) -> Result<Vec<Entry>, ParseError> {
    maps.take(ROUND).collect()
}

fn submit() -> Result<ExitCode> {
    let (name, maps) = load(Path::new("ttwo.in"))?;
    if maps.map_count() > 1 {
        bail!("{name}: the judge takes one map, and this file has {}", maps.map_count());
    }
    let map = maps.first().map.clone();
    if map.size() != Size::JUDGE {
        bail!("{name}: the judge takes only {} maps, and this one is {}", Size::JUDGE, map.size());
    }
    fs::write("ttwo.out", format!("{}\n", Chase::new(map).answer()))
        .map_err(|error| eyre!("ttwo.out: cannot be written: {}", describe_io_error(&error)))?;
    Ok(ExitCode::SUCCESS)
}

/// How the answers for one file are printed.
struct Printer<'a> {
    file: &'a str,
    /// Whether the file has several maps.
    numbered: bool,
    /// Whether there are several answers in all.
    named: bool,
    json: bool,
}

impl Printer<'_> {
    /// Prints the answers for `entries`, which come after `done` others.
    fn write(&self, done: usize, entries: Vec<Entry>, out: &mut impl Write) -> io::Result<()> {
        if entries.len() <= BATCH {
            return entries
                .into_iter()
                .enumerate()
                .try_for_each(|(index, entry)| self.line(done + index, entry, out));
        }
        let batches = entries.into_par_iter().enumerate().with_min_len(BATCH);
        let texts = batches.try_fold(Vec::new, |mut text, (index, entry)| {
            self.line(done + index, entry, &mut text).map(|()| text)
        });
        texts.collect::<io::Result<Vec<_>>>()?.iter().try_for_each(|text| out.write_all(text))
    }

    fn name(&self, index: usize, entry: &Entry) -> String {
        match &entry.heading {
            Some(heading) => format!("{}: {heading}", self.file),
            None if self.numbered => format!("{}: map {}", self.file, index + 1),
            None => self.file.to_owned(),
        }
    }

    fn line(&self, index: usize, entry: Entry, out: &mut impl Write) -> io::Result<()> {
        let name = self.name(index, &entry);
        let chase = Chase::new(entry.map);
        if !self.json {
            if self.named {
                write!(out, "{}: ", escape_control_characters(&name))?;
            }
            return writeln!(out, "{}", chase.answer());
        }
        write_json_line(&Facts::new(name, &chase), out)
    }
}

/// What `--json` prints for a map.
#[derive(Serialize)]
struct Facts {
    name: String,
    rows: u16,
    cols: u16,
    answer: u64,
    farmer: OrbitFacts,
    cows: OrbitFacts,
}

#[derive(Serialize)]
struct OrbitFacts {
    lead_in: u64,
    period: u64,
}

impl Facts {
    fn new(name: String, chase: &Chase) -> Self {
        let size = chase.map().size();
        let orbits = chase.orbits();
        let of = |orbit: &Orbit| OrbitFacts { lead_in: orbit.lead_in(), period: orbit.period() };
        Self {
            name,
            rows: size.rows(),
            cols: size.cols(),
            answer: chase.answer(),
            farmer: of(orbits.farmer),
            cows: of(orbits.cows),
        }
    }
}
