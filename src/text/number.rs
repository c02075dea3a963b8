//! Formats and parses numbers with thousands separators.

use std::time::Duration;

use super::escape::escape_control_characters;

/// Formats `1234567` as `1,234,567`.
pub fn format_thousands(number: impl Into<u64>) -> String {
    let mut text = number.into().to_string();
    for index in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(index, ',');
    }
    text
}

/// Formats `count` with a regular `noun`: `1 cell`, `2 cells`.
pub fn format_count(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", format_thousands(count), if count == 1 { "" } else { "s" })
}

/// The text that [`parse_number`] rejected.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{}' is not a whole number", escape_control_characters(.0))]
pub struct ParseNumberError(String);

/// Parses a whole number that may have `,` or `_` separators. It saturates at `u64::MAX`.
pub fn parse_number(text: &str) -> Result<u64, ParseNumberError> {
    let digits = strip_separators(text.trim());
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseNumberError(text.trim().to_owned()));
    }
    // Only overflow can fail here, and a minute that large is past the end of any chase.
    Ok(digits.parse().unwrap_or(u64::MAX))
}

/// Parses a playback speed in minutes per second.
pub fn parse_speed(text: &str) -> Result<f64, &'static str> {
    let speed = strip_separators(text).parse().ok().filter(|speed| (0.5..=1e15).contains(speed));
    speed.ok_or("a speed is from 0.5 to 1e15 minutes a second")
}

/// Parses a positive number of seconds.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|seconds| !seconds.is_zero()).ok_or("a time is a number of seconds above 0")
}

/// Removes commas only if each precedes three digits, so that `0,5` is an error and not 5.
fn strip_separators(number: &str) -> String {
    let has_three_digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let has_thousands_commas = number.split(',').skip(1).all(has_three_digits);
    number.replace(|character| character == '_' || character == ',' && has_thousands_commas, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_thousands_round_trips_through_parse_number() {
        let formatted = [0_u64, 999, 1000, 123_456, 3_288_108_779_512].map(format_thousands);
        assert_eq!(formatted, ["0", "999", "1,000", "123,456", "3,288,108,779,512"]);
        assert_eq!(parse_number(&formatted[4]), Ok(3_288_108_779_512));
    }

    #[test]
    fn parsers_reject_a_decimal_comma() {
        assert!(parse_number("1,5").is_err() && parse_number("1,5000").is_err());
        assert!(parse_speed("0,5").is_err());
        assert_eq!(parse_speed("1,000.5"), Ok(1000.5));
    }
}
