//! The wording of each mistake, from `assets/mistakes.tsv`.

use itertools::Itertools;

/// One line for each mistake: its id, its name with a `{}` for each argument, and its advice.
const CATALOGUE: &str = include_str!("../../../assets/mistakes.tsv");

/// A reference to one line of the catalogue.
pub struct CatalogueEntry {
    pub id: &'static str,
    pub arguments: Vec<String>,
}

impl CatalogueEntry {
    /// Formats the name with its arguments.
    pub fn format_name(&self) -> String {
        let literal_parts = self.get_column(1).split("{}");
        literal_parts.interleave(self.arguments.iter().map(String::as_str)).collect()
    }

    /// Returns the clause that says what to do instead.
    pub fn get_advice(&self) -> &'static str {
        self.get_column(2)
    }

    fn get_column(&self, index: usize) -> &'static str {
        let line = CATALOGUE.lines().find(|line| line.split('\t').next() == Some(self.id));
        let column = line.and_then(|line| line.split('\t').nth(index));
        column.expect("mistakes.tsv has three columns for each id")
    }
}
