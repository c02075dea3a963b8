//! The command line: arguments, completions and the man page.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use color_eyre::config::{HookBuilder, Theme};
use color_eyre::eyre::Result;

use crate::commands::{BAD_INPUT, check, export, generate, solve, trace};
use crate::judge::{Submission, run_memory_probe};
use crate::runtime;
use crate::text::{describe_io_error, print_stderr};

/// Watch, debug, edit and solve The Tamworth Two
///
/// A farmer (F) and his cows (C) start facing north. Each minute both step ahead, or turn right at an
/// obstacle (*) or the edge. The answer is the first minute at the end of which they are in the same
/// cell, or 0 if they never are.
///
/// With no subcommand, ttwo opens the viewer, where ? has the keys and the rules.
///
/// The exit status is 0 for success, 1 when check finds a fault, and 2 for bad input or arguments.
#[derive(Debug, Parser)]
#[command(name = "ttwo", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(
    after_help = "Examples:\n  ttwo\n  ttwo ttwo.in --minute 40\n  ttwo --gallery out-of-step\n  ttwo --edit new.in\n  ttwo check sol.cpp\n  ttwo ttwo.in --program sol.cpp"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    viewer: runtime::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    Solve(solve::Args),
    Trace(trace::Args),
    Generate(generate::Args),
    Check(check::Args),
    Export(export::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  ttwo completions fish > ~/.config/fish/completions/ttwo.fish"
    )]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  ttwo man > ttwo.1 && man ./ttwo.1")]
    Man,
}

/// Runs the program. Users' mistakes get a short message; only bugs get color-eyre's report.
pub fn main() -> Result<ExitCode> {
    // Windows shells leave wildcards for the program to expand.
    let argv: Vec<_> = wild::args_os().collect();
    if let Some(exit_code) = run_memory_probe(&argv) {
        return Ok(exit_code);
    }
    let theme = if anstream::AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never {
        Theme::new()
    } else {
        Theme::dark()
    };
    HookBuilder::blank().add_default_filters().theme(theme).install()?;
    Ok(run(Cli::parse_from(attach_source(argv))).unwrap_or_else(|error| {
        match error.downcast_ref::<io::Error>() {
            Some(error) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Some(error) => print_stderr(describe_io_error(error)),
            None => print_stderr(error),
        }
        BAD_INPUT.into()
    }))
}

/// Joins `--program` to a source that follows it. A command takes the rest of the line, but a source
/// has no arguments, so the map and other options may come after it.
fn attach_source(mut words: Vec<OsString>) -> Vec<OsString> {
    let at = words.iter().take_while(|word| *word != "--").position(|word| word == "--program");
    if let Some(at) = at
        && words.get(at + 1).is_some_and(|next| Submission::from_argument(next.as_ref()).is_some())
    {
        let source = words.remove(at + 1);
        words[at].extend(["=".into(), source]);
    }
    words
}

fn run(cli: Cli) -> Result<ExitCode> {
    let mut text = Vec::new();
    match cli.command {
        None => return runtime::run(&cli.viewer),
        Some(Command::Solve(args)) => return solve::run(args),
        Some(Command::Trace(args)) => return trace::run(&args),
        Some(Command::Generate(args)) => return generate::run(&args),
        Some(Command::Check(args)) => return check::run(&args),
        Some(Command::Export(args)) => return export::run(&args),
        Some(Command::Completions { shell }) => text = completions(shell).into(),
        Some(Command::Man) => manual(&mut text)?,
    }
    io::stdout().write_all(&text)?;
    Ok(ExitCode::SUCCESS)
}

fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "ttwo", &mut script);
    let script = String::from_utf8_lossy_owned(script);
    if shell != Shell::Zsh {
        return script;
    }
    // clap's zsh script looks for a subcommand after the viewer's maps. Here it comes instead of
    // them, so the first word offers both, and only a subcommand takes over the rest of the line.
    let names: Vec<_> =
        Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect();
    let places = format!(
        "    local places=(':: :{{_ttwo_commands; _files}}')\n    \
         (( CURRENT > 2 )) && [[ $words[2] == (help|{}) ]] && places+='*::: :->ttwo'\n",
        names.join("|")
    );
    let (viewer, subcommands) = script.split_at(script.find("case $state").unwrap_or(0));
    let viewer = viewer.split_inclusive('\n').map(|line| match line.trim_start() {
        spec if spec.starts_with("'::") || spec.starts_with("\"::") => String::new(),
        spec if spec.starts_with("\"*:::") => "\"${places[@]}\" \\\n".to_owned(),
        call if call.starts_with("_arguments ") => places.clone() + line,
        _ => line.to_owned(),
    });
    viewer.chain([subcommands.replace("$line[3]", "$line[1]")]).collect()
}

/// One page for everything, since there are no pages for the subcommands to refer to.
fn manual(out: &mut Vec<u8>) -> io::Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let page = clap_mangen::Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    for command in std::iter::once(&root).chain(root.get_subcommands()) {
        let page = clap_mangen::Man::new(command.clone());
        let mut text = Vec::new();
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        page.render_extra_section(&mut text)?;
        let mut text =
            String::from_utf8_lossy(&text).replace(".SH EXTRA\n", ".PP\n.nf\n") + ".fi\n";
        if command.get_name() != root.get_name() {
            text = format!(
                ".SH TTWO {}\n{}",
                command.get_name().to_uppercase(),
                text.replace(".SH ", ".SS ")
            );
        }
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}
