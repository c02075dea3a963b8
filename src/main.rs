//! The `ttwo` program.

fn main() -> color_eyre::Result<std::process::ExitCode> {
    ttwo::cli::main()
}
