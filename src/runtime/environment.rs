//! Detects the terminal's capabilities from environment variables.

use crate::ui::{Capabilities, Charset, ColorDepth};

/// The build of Windows 11 22H2, in which Windows Terminal became the default terminal.
const WINDOWS_TERMINAL_DEFAULT_BUILD: u32 = 22621;

/// Detects the capabilities of this process's terminal.
pub fn detect_capabilities() -> Capabilities {
    // On Windows, the kernel version is the build number.
    let windows_build = cfg!(windows).then(|| {
        sysinfo::System::kernel_version().ok().and_then(|it| it.parse().ok()).unwrap_or(0)
    });
    infer_capabilities(get_environment_variable, windows_build)
}

/// Whether the process is inside tmux or GNU screen, which do not pass images on.
pub fn is_multiplexed() -> bool {
    // Only `TERM` crosses an SSH connection.
    let terminal_name = get_environment_variable("TERM");
    ["TMUX", "STY"].into_iter().any(|name| !get_environment_variable(name).is_empty())
        || ["tmux", "screen"].into_iter().any(|name| terminal_name.starts_with(name))
}

fn get_environment_variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

/// `get_variable` returns an environment variable's value, or an empty string if it is not set.
/// `windows_build` is `None` on other systems.
fn infer_capabilities(
    get_variable: impl Fn(&str) -> String,
    windows_build: Option<u32>,
) -> Capabilities {
    let is_set = |name| !get_variable(name).is_empty();
    // Every Windows console that accepts escape codes has 24-bit colour, and none advertises it.
    let is_windows_console =
        windows_build.is_some() || is_set("WT_SESSION") || is_set("WSL_DISTRO_NAME");
    let has_true_color =
        is_windows_console || matches!(&*get_variable("COLORTERM"), "truecolor" | "24bit");
    // GNU screen passes COLORTERM on, but corrupts 24-bit colours.
    let is_gnu_screen = is_set("STY");
    let color_depth = if is_set("NO_COLOR") {
        ColorDepth::Monochrome
    } else if has_true_color && !is_gnu_screen {
        ColorDepth::TrueColor
    } else {
        ColorDepth::Indexed
    };
    // A newer terminal sets one of these, unless Windows started it as the default terminal.
    let is_legacy_console = windows_build
        .is_some_and(|build| build < WINDOWS_TERMINAL_DEFAULT_BUILD)
        && !["WT_SESSION", "TERM_PROGRAM", "TERM"].into_iter().any(is_set);
    let is_linux_console = get_variable("TERM") == "linux";
    let charset =
        if is_legacy_console || is_linux_console { Charset::Basic } else { Charset::Full };
    Capabilities { charset, color_depth }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn capabilities_follow_environment_variables() {
        for (variables, windows_build, charset, color_depth) in [
            ("TERM=xterm", None, Charset::Full, ColorDepth::Indexed),
            ("COLORTERM=truecolor", None, Charset::Full, ColorDepth::TrueColor),
            ("COLORTERM=truecolor NO_COLOR=", None, Charset::Full, ColorDepth::TrueColor),
            ("COLORTERM=24bit NO_COLOR=1", None, Charset::Full, ColorDepth::Monochrome),
            ("COLORTERM=truecolor STY=41.pts-0", None, Charset::Full, ColorDepth::Indexed),
            ("TERM=linux", None, Charset::Basic, ColorDepth::Indexed),
            ("", Some(19045), Charset::Basic, ColorDepth::TrueColor),
            ("WT_SESSION=5f1c", Some(19045), Charset::Full, ColorDepth::TrueColor),
            ("", Some(26100), Charset::Full, ColorDepth::TrueColor),
            ("WT_SESSION=5f1c TERM=xterm-256color", None, Charset::Full, ColorDepth::TrueColor),
            ("WSL_DISTRO_NAME=Ubuntu", None, Charset::Full, ColorDepth::TrueColor),
            ("TERM_PROGRAM=vscode", Some(19045), Charset::Full, ColorDepth::TrueColor),
        ] {
            let get_variable = |name: &str| {
                let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|pair| pair.0 == name).map_or("", |pair| pair.1).to_owned()
            };
            let actual = infer_capabilities(get_variable, windows_build);
            assert_eq!((actual.charset, actual.color_depth), (charset, color_depth), "{variables}");
        }
    }
}
