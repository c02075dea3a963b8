//! Converts values to and from the text that users read and type.

mod error;
mod escape;
mod never;
mod number;
mod outcome;

pub use error::{describe_io_error, print_stderr, quote_parse_error};
pub use escape::{escape_control_characters, escape_path, format_excerpt, format_file_name};
pub use never::{NeverReason, explain_never};
pub use number::{
    ParseNumberError, format_count, format_thousands, parse_number, parse_seconds, parse_speed,
};
pub use outcome::{
    format_answer, format_judge_answer, format_outcome, format_target, format_visited_counts,
    get_arrow, get_edge_name,
};
