//! Tokenizes debug lines into rows of numbers, and groups the rows by shape.

/// Words and symbols that may name a heading. Each is read as a distinct number.
const HEADING_TOKENS: [&str; 24] = [
    "N", "E", "S", "W", "U", "R", "D", "L", "north", "east", "south", "west", "up", "right",
    "down", "left", "^", ">", "v", "<", "↑", "→", "↓", "←",
];
/// The number for the first of [`HEADING_TOKENS`]. It is too large to be a coordinate.
const FIRST_HEADING_NUMBER: i64 = 1 << 40;
/// A line with more numbers than this is ignored.
const MAX_COLUMN_COUNT: usize = 14;

/// A line that has numbers.
pub struct Row<'a> {
    pub text: &'a str,
    pub numbers: Vec<i64>,
    /// The words that are not headings, in order.
    words: Vec<&'a str>,
}

/// Selects the rows that have `column_count` numbers and start with `leading_words`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub column_count: usize,
    leading_words: Vec<String>,
}

impl Shape {
    /// The shape of any line with four numbers.
    pub const FOUR_NUMBERS: Self = Self { column_count: 4, leading_words: Vec::new() };
}

impl<'a> Row<'a> {
    /// Parses the rows among the first `max_line_count` lines of `text`.
    pub fn parse_all(text: &'a str, max_line_count: usize) -> Vec<Self> {
        let rows = text.lines().take(max_line_count).map(Self::parse);
        rows.filter(|row| (1..=MAX_COLUMN_COUNT).contains(&row.numbers.len())).collect()
    }

    fn parse(text: &'a str) -> Self {
        let is_digit = |character: char| character.is_ascii_digit();
        let mut row = Self { text, numbers: Vec::new(), words: Vec::new() };
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            // A dash is a sign unless it directly follows a digit.
            let follows_digit = text[..text.len() - rest.len()].ends_with(is_digit);
            let is_sign = first == '-' && !follows_digit && rest[1..].starts_with(is_digit);
            let after_first = &rest[first.len_utf8()..];
            let after_token = match first {
                _ if is_sign || is_digit(first) => after_first.trim_start_matches(is_digit),
                _ if first.is_alphabetic() => after_first.trim_start_matches(char::is_alphabetic),
                _ => after_first,
            };
            let token = &rest[..rest.len() - after_token.len()];
            rest = after_token;
            let is_heading =
                |name: &&str| *name == token || token.len() > 1 && name.eq_ignore_ascii_case(token);
            match (token.parse(), HEADING_TOKENS.iter().position(is_heading)) {
                (Ok(number), _) => row.numbers.push(number),
                (_, Some(index)) => row.numbers.push(FIRST_HEADING_NUMBER + index as i64),
                _ if first.is_alphabetic() => row.words.push(token),
                _ => {}
            }
        }
        row
    }

    /// Lists shapes that this row has, the strictest first.
    pub fn list_shapes(&self) -> impl Iterator<Item = Shape> {
        let word_count = self.words.len();
        let lengths = (0..=word_count).rev().filter(move |&it| it <= 2 || it == word_count);
        lengths.map(|length| Shape {
            column_count: self.numbers.len(),
            leading_words: self.words[..length].iter().map(|&word| word.to_owned()).collect(),
        })
    }

    /// Whether `shape` selects this row.
    pub fn has_shape(&self, shape: &Shape) -> bool {
        let leading_words = self.words.get(..shape.leading_words.len());
        self.numbers.len() == shape.column_count
            && leading_words.is_some_and(|words| words == shape.leading_words)
    }
}
