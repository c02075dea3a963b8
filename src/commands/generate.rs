//! `ttwo generate`: maps to order, test sets, and the search for the longest chase.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, bail, eyre};
use rayon::prelude::*;

use super::{catch_interrupts, parse_seconds, progress};
use crate::chase::generate::{Find, MAX_SEARCH_SIDE, Order, Outcome, Search, seeded};
use crate::chase::{Chase, Map, Size};
use crate::judge::generate_suite;
use crate::store;
use crate::text::{describe_io_error, escape_path, format_thousands, parse_number, print_stderr};

/// Make maps: random ones, ones with a chosen answer, or the longest chase that can be found
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  ttwo generate --seed 7 | ttwo\n  ttwo generate --count 10 --min-answer 500 --out tests\n  ttwo generate --suite --out tests\n  ttwo generate --longest --seconds 10"
)]
pub struct Args {
    /// Rows and columns
    #[arg(long, value_name = "ROWSxCOLS", default_value = "10x10")]
    size: Size,
    /// The share of cells that are obstacles, as 0.2 or 20% [default: about 0.15]
    #[arg(long, value_name = "SHARE", value_parser = parse_density)]
    density: Option<f64>,
    /// The same seed gives the same maps on every platform [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many maps to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=u32::MAX.into()))]
    count: u64,
    /// Whether the walkers must meet
    #[arg(long, value_enum)]
    outcome: Option<OutcomeOption>,
    /// The walkers must meet at this minute or later
    #[arg(long, value_name = "N", value_parser = parse_number)]
    min_answer: Option<u64>,
    /// The walkers must meet at this minute or earlier
    #[arg(long, value_name = "N", value_parser = parse_number)]
    max_answer: Option<u64>,
    /// Write 1.in, 1.out and so on into this directory, skipping numbers that are taken
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write up to twelve 10x10 tests that together catch every mistake that check knows
    #[arg(long, requires = "out", conflicts_with_all = ["size", "density", "count", "outcome", "min_answer", "max_answer", "longest"])]
    suite: bool,
    /// Search on all cores for the latest first meeting, up to 64x64; Ctrl-C stops early with the best so far
    #[arg(long, conflicts_with_all = ["count", "outcome", "min_answer", "max_answer"])]
    longest: bool,
    /// How long --longest searches
    #[arg(long, value_name = "N", default_value = "10", requires = "longest", value_parser = parse_seconds)]
    seconds: Duration,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum OutcomeOption {
    Meet,
    Never,
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.parse::<f64>().ok().map(|number| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("a density is from 0 to 1, or from 0% to 100%")
}

/// Runs the command.
pub fn run(args: &Args) -> Result<ExitCode> {
    let outcome = match (args.outcome, args.min_answer.unwrap_or(0), args.max_answer) {
        (None, 0, None) => Outcome::Any,
        (Some(OutcomeOption::Never), 0, None) => Outcome::Never,
        (Some(OutcomeOption::Never), ..) => {
            bail!(
                "walkers that never meet have no answer for --min-answer or --max-answer to bound"
            )
        }
        (_, min, None) => Outcome::MeetFrom(min),
        (_, min, Some(max)) if max < min.max(1) => {
            bail!(
                "--max-answer is {max}, but it must be at least {}, the lowest answer allowed",
                min.max(1)
            )
        }
        (_, min, Some(max)) => Outcome::MeetBetween(min.max(1), max),
    };
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    if args.seed.is_none() && !args.longest && io::stdout().is_terminal() {
        print_stderr(format_args!("seed {seed}"));
    }
    if let Some(output_directory) = &args.out {
        let name = escape_path(output_directory);
        // An unusable directory is reported now, and not after a long search.
        fs::create_dir_all(output_directory)
            .and_then(|()| tempfile::tempfile_in(output_directory))
            .map_err(|error| {
                eyre!("{name}: cannot be used as a directory: {}", describe_io_error(&error))
            })?;
    }
    let mut writer = MapWriter {
        out: BufWriter::new(io::stdout().lock()),
        output_directory: args.out.as_deref(),
        written: 0,
    };
    let result = if args.longest {
        let find = longest(args, seed)?;
        writer.put(find.map).inspect(|()| {
            print_stderr(format_args!("they meet at minute {}", format_thousands(find.minute)))
        })
    } else if args.suite {
        generate_suite(seed).into_iter().try_for_each(|test| {
            writer.put(test.chase.map().clone())?;
            Ok(test
                .mistake_names
                .iter()
                .try_for_each(|name| writeln!(writer.out, "  catches {name}"))?)
        })
    } else {
        to_order(
            Order { size: args.size, density: args.density, outcome },
            args.count,
            seed,
            &mut writer,
        )
    };
    writer.out.flush()?;
    result.map(|()| ExitCode::SUCCESS)
}

fn to_order(order: Order, count: u64, seed: u64, writer: &mut MapWriter<'_>) -> Result<()> {
    let bar = progress(count, "making maps [{bar:30}] {pos}/{len} {elapsed}");
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    // Batches grow, so that a request that cannot be met fails early.
    let threads = rayon::current_num_threads() as u64;
    let largest = threads * (1 + (1 << 16) / order.size.count() as u64);
    let mut made = 0;
    while made < count {
        let batch = made..count.min(made + made.clamp(threads, largest));
        made = batch.end;
        let fill = |index| order.fill(&mut seeded(seed, index)).inspect(|_| bar.inc(1));
        let maps: Vec<_> = batch.into_par_iter().map(fill).collect();
        bar.suspend(|| {
            maps.into_iter().try_for_each(|map| writer.put(map?))?;
            Ok::<_, color_eyre::Report>(writer.out.flush()?)
        })?;
    }
    Ok(())
}

fn longest(args: &Args, seed: u64) -> Result<Find> {
    let interrupted = catch_interrupts()?;
    let bar = progress(args.seconds.as_millis() as u64, "searching [{bar:30}] {elapsed} {msg}");
    let started = Instant::now();
    let record = AtomicU64::new(0);
    let finds = rayon::broadcast(|thread| {
        let mut search = Search::new(args.size, args.density, seeded(seed, thread.index() as u64))?;
        loop {
            let best = search.run(500);
            if let Some(find) =
                best.filter(|find| record.fetch_max(find.minute, Relaxed) < find.minute)
            {
                bar.set_message(format!(
                    "latest meeting: minute {}",
                    format_thousands(find.minute)
                ));
            }
            bar.set_position(started.elapsed().as_millis() as u64);
            if started.elapsed() >= args.seconds || interrupted.load(Relaxed) {
                return Some(best.cloned());
            }
        }
    });
    let Some(finds) = finds.into_iter().collect::<Option<Vec<_>>>() else {
        bail!("--longest takes maps of up to {MAX_SEARCH_SIDE} cells a side");
    };
    let best = finds.into_iter().flatten().max_by_key(|find| find.minute);
    best.ok_or_else(|| eyre!("found no such map on which the walkers meet"))
}

/// Where maps go: to standard output, or into a directory as numbered tests.
struct MapWriter<'a> {
    out: BufWriter<io::StdoutLock<'static>>,
    output_directory: Option<&'a Path>,
    /// The number of the last map written.
    written: u64,
}

impl MapWriter<'_> {
    fn put(&mut self, map: Map) -> Result<()> {
        self.written += 1;
        let Some(output_directory) = self.output_directory else {
            return Ok(write!(self.out, "{}{map}", if self.written > 1 { "\n" } else { "" })?);
        };
        let paths = |number: u64| {
            ["in", "out"].map(|extension| output_directory.join(format!("{number}.{extension}")))
        };
        while paths(self.written).iter().any(|path| path.symlink_metadata().is_ok()) {
            self.written += 1;
        }
        let [input, output] = paths(self.written);
        let name = escape_path(&input);
        let chase = Chase::new(map);
        let write_file = |path: &Path, text: String| {
            store::write_new_file(path, &text).map_err(|error| {
                eyre!("{}: cannot be written: {}", escape_path(path), describe_io_error(&error))
            })
        };
        // The answer comes first, so that no interruption leaves a test without one.
        write_file(&output, format!("{}\n", chase.answer()))?;
        write_file(&input, chase.map().to_string())
            .inspect_err(|_| drop(fs::remove_file(&output)))?;
        Ok(writeln!(self.out, "{name}: {}", chase.answer())?)
    }
}
