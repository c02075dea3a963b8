//! `ttwo export`: the chase as a GIF or a PNG, drawn by the same code as the viewer.

mod encode;
mod page;
mod schedule;
mod text_cursor;

use std::path::PathBuf;
use std::process::ExitCode;

use color_eyre::eyre::{Result, bail, eyre};

use super::{OneMap, catch_interrupts, check_minutes};
use crate::chase::ChaseIndex;
use crate::render::Moment;
use crate::store::{self, Overwrite, SaveError};
use crate::text::{
    escape_control_characters, escape_path, format_count, format_thousands, parse_number,
    parse_speed, print_stderr,
};
use page::{Page, PageOptions};
use schedule::Schedule;

/// Write the chase as a looping GIF, or one minute of it as a PNG
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  ttwo export ttwo.in --out chase.gif\n  ttwo export --gallery out-of-step --orbits --plot --out never.png"
)]
pub struct Args {
    #[command(flatten)]
    map: OneMap,
    /// The file to write, ending in .gif or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The minute of a PNG [default: the end of the chase]
    #[arg(long, value_name = "N", value_parser = parse_number, conflicts_with_all = ["from", "to", "speed"])]
    minute: Option<u64>,
    /// The first minute of a GIF [default: 0]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    from: Option<u64>,
    /// The last minute of a GIF [default: the end of the chase]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    to: Option<u64>,
    /// How many minutes a GIF plays each second, at least 0.5 [default: 5]
    #[arg(long, value_name = "MINUTES_PER_SECOND", value_parser = parse_speed)]
    speed: Option<f64>,
    #[command(flatten)]
    page_options: PageOptions,
    /// Replace FILE if it exists
    #[arg(long)]
    force: bool,
}

/// Runs the command. Nothing is written until the whole picture is ready.
pub fn run(args: &Args) -> Result<ExitCode> {
    let file_name = escape_path(&args.out);
    let is_animated = is_animated(args, &file_name)?;
    let overwrite = if args.force { Overwrite::Always } else { Overwrite::Never };
    let describe_error = |error| match error {
        SaveError::Io(_) => eyre!("{file_name}: cannot be written: {error}"),
        SaveError::Conflict { .. } => eyre!("{file_name}: it already exists; --force replaces it"),
    };
    store::check_writable(&args.out, overwrite).map_err(describe_error)?;

    let (name, map) = args.map.load_or_sample()?;
    let index = ChaseIndex::new(map);
    let end = index.chase().end();
    let (bytes, contents) = if is_animated {
        let (first, last) = check_minutes("--from", args.from.unwrap_or(0), args.to, end)?;
        let schedule = Schedule::new(first, last, args.speed, index.chase().meeting());
        if let Some(speed) = schedule.sampled_speed {
            print_stderr(format_args!(
                "the limit is {} frames, so it plays faster, at about {} a second; use --from and --to to export only a part",
                schedule::MAX_FRAME_COUNT,
                format_count(speed.ceil() as u64, "minute")
            ));
        }
        let page = Page::new(&index, page::GIF_BOARD_SIZE, args.page_options);
        let frames = format_count(schedule.moments.len() as u64, "frame");
        let contents = format!(
            "minutes {} to {}, in {frames}",
            format_thousands(first),
            format_thousands(last)
        );
        (encode::encode_gif(&page, &schedule, args.page_options.theme)?, contents)
    } else {
        let default_minute = if args.page_options.hide_outcome { 0 } else { end };
        let minute = args.minute.unwrap_or(default_minute);
        let (minute, _) = check_minutes("--minute", minute, None, end)?;
        let page = Page::new(&index, page::PNG_BOARD_SIZE, args.page_options);
        (
            encode::encode_png(&page.draw_frame(Moment::from_minute(minute)))?,
            format!("minute {}", format_thousands(minute)),
        )
    };
    // A signal during the write would leave its temporary file behind.
    catch_interrupts()?;
    store::save_file(&args.out, &bytes, overwrite).map_err(describe_error)?;
    print_stderr(format_args!(
        "wrote {file_name}: {}, {contents}",
        escape_control_characters(&name)
    ));
    Ok(ExitCode::SUCCESS)
}

/// Returns whether `--out` names a GIF. It fails if another option is for the other format.
fn is_animated(args: &Args, file_name: &str) -> Result<bool> {
    let has_extension =
        |extension| args.out.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let has_range = args.from.is_some() || args.to.is_some() || args.speed.is_some();
    match (has_extension("gif"), has_extension("png")) {
        (true, _) if args.minute.is_some() => {
            bail!("--minute is for a PNG; a GIF takes --from and --to")
        }
        (_, true) if has_range => {
            bail!("--from, --to and --speed are for a GIF; a PNG takes --minute")
        }
        (false, false) => bail!("{file_name}: the name must end in .gif or .png"),
        (is_gif, _) => Ok(is_gif),
    }
}
