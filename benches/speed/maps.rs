//! Hard maps of any size. Random ones are easy: a walker falls into a tiny loop at once.

use std::fmt;

use ttwo::chase::generate::{random_map, seeded};
use ttwo::chase::{Cell, Grid, Map, Pair, Size};

/// A kind of map, and the cells on its side.
#[derive(Clone, Copy)]
pub enum Family {
    Sample,
    Random(u16),
    /// Two long loops of long straight legs, which cross in two cells.
    Combs(u16),
    /// The same, with a turn every few cells.
    Curls(u16),
}

pub const FAMILIES: [Family; 5] = [
    Family::Sample,
    Family::Combs(400),
    Family::Random(4096),
    Family::Combs(4096),
    Family::Curls(4096),
];

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sample => write!(f, "sample"),
            Self::Random(side) => write!(f, "random {side}"),
            Self::Combs(side) => write!(f, "combs {side}"),
            Self::Curls(side) => write!(f, "curls {side}"),
        }
    }
}

impl Family {
    pub fn map(self) -> Map {
        let square = |side: u16| Size::new(side.into(), side.into()).unwrap();
        let (side, curly) = match self {
            Self::Sample => return include_str!("../../assets/maps/sample.in").parse().unwrap(),
            Self::Random(side) => return random_map(square(side), 0.1, &mut seeded(1, 0)),
            Self::Combs(side) => (side, false),
            Self::Curls(side) => (side, true),
        };
        // The west loop reaches over the east loop's tall back, in the clear rows at the top.
        let middle = side / 2;
        let mut west = comb(24, side - 2, 1, middle - 4, curly);
        west.splice(
            ..1,
            [
                (8, 1),
                (8, middle + 4),
                (14, middle + 4),
                (14, 4),
                (12, 4),
                (12, 6),
                (26, 6),
                (26, 5),
                (24, 5),
            ],
        );
        let mut east = comb(40, side - 2, middle + 2, side - 2, curly);
        east.splice(
            ..1,
            [
                (2, middle + 2),
                (2, middle + 7),
                (42, middle + 7),
                (42, middle + 6),
                (40, middle + 6),
            ],
        );

        let mut obstacles = Grid::new(square(side));
        for corners in [west, east] {
            for (&(from_row, from_col), &(row, col)) in
                corners.iter().zip(corners.iter().cycle().skip(1))
            {
                let past = |from: u16, to: u16| to.wrapping_add_signed(to.cmp(&from) as i16);
                obstacles.set(Cell::new(past(from_row, row), past(from_col, col)), true);
            }
        }
        Map::new(obstacles, Pair { farmer: Cell::new(100, 1), cows: Cell::new(103, middle + 2) })
            .unwrap()
    }
}

/// The corners of a clockwise loop that sweeps a box east and west, eight rows at a time.
fn comb(top: u16, bottom: u16, left: u16, right: u16, curly: bool) -> Vec<(u16, u16)> {
    let mut corners = vec![(top, left)];
    for (lap, row) in (top..bottom - 13).step_by(8).enumerate() {
        for col in (left + 12..right - 16).step_by(7).filter(|_| curly) {
            corners.extend([(row, col), (row + 1, col), (row + 1, col - 1), (row - 2, col - 1)]);
            corners.extend([
                (row - 2, col + 4),
                (row + 1, col + 4),
                (row + 1, col + 3),
                (row, col + 3),
            ]);
        }
        let end = right - 2 * (lap % 2) as u16;
        corners.extend([(row, end), (row + 12, end), (row + 12, left + 2), (row + 8, left + 2)]);
    }
    corners.pop();
    corners.last_mut().unwrap().1 = left;
    corners
}
