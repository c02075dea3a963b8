//! Where one map ends among rows that blank lines cut into pieces.
//!
//! A piece is a map by itself, unless pieces together are one double-spaced map or one square map,
//! or the piece is several square maps.

use super::row::Row;
use crate::chase::{MAX_SIDE, Pair};

/// Rows that must be in hand to tell where the first map among them ends.
pub const LOOKAHEAD: usize = 2 * MAX_SIDE as usize + 2;

const ONE_EACH: Pair<u16> = Pair { farmer: 1, cows: 1 };

/// How many of `rows`, of which there is at least one, belong to the first map.
///
/// `mid_run` says that evenly spaced rows came just before, so that only a square is sure to be whole.
pub fn first_map(rows: &[Row<'_>], mid_run: bool) -> usize {
    let ends_piece = |count: usize| rows.get(count).is_none_or(|next| next.blanks_before > 0);
    let square = square_map(rows);
    // Square maps need no gap between them, as long as neither has one inside.
    if let Some(side) = square.filter(|&side| !(1..=side).any(ends_piece)) {
        let next = square_map(&rows[side..]).filter(|next| !(side..side + next).any(ends_piece));
        if next.is_some() || mid_run && rows[0].blanks_before == 0 {
            return side;
        }
    }
    let square = square.filter(|&side| ends_piece(side));
    let piece = (1..rows.len()).find(|&count| ends_piece(count)).unwrap_or(rows.len());
    if piece > 1 || mid_run {
        return square.unwrap_or(piece);
    }

    // Double-spaced rows go on to a wider gap, unless the next map starts sooner.
    let is_end =
        |&count: &usize| rows.get(count).is_none_or(|it| it.blanks_before > rows[1].blanks_before);
    let run = (1..=until_second_walker(rows).0).take_while(|&count| ends_piece(count)).count();
    match ((1..=run).find(is_end), square) {
        (Some(end), Some(side)) if end < side || rows[end - 1].cells.len() != side => side,
        (Some(count), _) | (None, Some(count)) => count,
        (None, None) if rows[0].walkers == ONE_EACH => 1,
        // Nothing marks the end: take in the second walker, so that the error names it.
        (None, None) => run + usize::from(ends_piece(run + 1)),
    }
}

/// Whether `rows` go on into `after` with nothing to mark the break.
pub fn runs_on(rows: &[Row<'_>], after: &[Row<'_>]) -> bool {
    rows.get(1).zip(after.first()).is_some_and(|(a, b)| a.blanks_before == b.blanks_before)
}

/// The side of the square map that `rows` start with, if they do.
fn square_map(rows: &[Row<'_>]) -> Option<usize> {
    let side = rows.first()?.cells.len();
    let rows = rows.get(..side)?;
    let is_whole = until_second_walker(rows) == (side, ONE_EACH);
    (is_whole && rows.iter().all(|row| row.cells.len() == side)).then_some(side)
}

/// How many rows come before a walker's second letter, and the letters in them.
fn until_second_walker(rows: &[Row<'_>]) -> (usize, Pair<u16>) {
    let mut seen = Pair::default();
    for (count, row) in rows.iter().enumerate() {
        let next = Pair::from_fn(|walker| seen[walker] + row.walkers[walker]);
        if next.farmer > 1 || next.cows > 1 {
            return (count, seen);
        }
        seen = next;
    }
    (rows.len(), seen)
}
