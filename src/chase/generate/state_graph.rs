//! Every loop that a set of obstacles has, which scores all pairs of starts at once.
//!
//! Two looping walkers go round a cycle of pairs of states, in which only some pairs share a cell.
//! The longest stretch between two such pairs is about the latest that any two starts can meet.

use num_integer::Integer;

use crate::chase::meeting::first_meeting;
use crate::chase::visits::Congruence;
use crate::chase::{Cell, Grid, Heading, Map, Orbit, Pair, State, Visits};

/// The longest wait between meetings on two loops.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gap {
    pub minutes: u64,
    loops: Pair<usize>,
}

/// A set of obstacles with its successor function, on states numbered `cell * 4 + heading`.
#[derive(Debug)]
pub struct StateGraph {
    obstacles: Grid,
    next: Vec<u16>,
    /// For each state, the number of the walk that found it; 0 for none.
    walk: Vec<u16>,
    /// For each walk, the loop that it ran into.
    loop_of_walk: Vec<usize>,
    /// A state of each loop, and its period.
    loops: Vec<(u16, u64)>,
    /// For each state of the loop being compared, one more than its place on that loop.
    place: Vec<u16>,
    /// The places on the two loops of each pair of states in one cell.
    crossings: Vec<Pair<u64>>,
    /// For each crossing: which cycle of pairs it is on, and where.
    meetings: Vec<(u64, u64)>,
}

impl StateGraph {
    pub fn new(obstacles: Grid) -> Self {
        let size = obstacles.size();
        let table = || vec![0; size.count() * 4];
        let mut graph = Self {
            obstacles,
            next: table(),
            walk: table(),
            place: table(),
            loop_of_walk: Vec::new(),
            loops: Vec::new(),
            crossings: Vec::new(),
            meetings: Vec::new(),
        };
        for cell in size.area().cells() {
            for heading in Heading::ALL {
                graph.link(State { cell, heading });
            }
        }
        graph
    }

    pub fn obstacles(&self) -> &Grid {
        &self.obstacles
    }

    pub fn toggle(&mut self, cell: Cell) {
        self.obstacles.set(cell, !self.obstacles.contains(cell));
        for state in State::all_facing(cell) {
            if self.obstacles.size().contains(state.cell) {
                self.link(state);
            }
        }
    }

    /// How promising the best two loops are, and the widest gap if it is wider than `record`.
    /// Loops that can reach neither `floor` nor `record` are passed over.
    pub fn assess(&mut self, floor: f64, record: u64) -> (f64, Option<Gap>) {
        self.find_loops();
        let mut score = 0.0_f64;
        let mut widest = Gap { minutes: record, ..Gap::default() };
        for farmer in 0..self.loops.len() {
            for cows in 0..=farmer {
                let loops = Pair { farmer, cows };
                let periods = Pair::from_fn(|walker| self.loops[loops[walker]].1);
                // Periods are even, so half their product bounds the cycle of pairs.
                let bound =
                    if farmer == cows { periods.cows } else { periods.farmer * periods.cows / 2 };
                if (bound as f64) < floor && bound <= widest.minutes {
                    continue;
                }
                self.find_crossings(loops);
                score = score.max(bound as f64 * self.crossing_weight());
                if bound > widest.minutes && periods.farmer.lcm(&periods.cows) > widest.minutes {
                    let minutes = self.widest_gap(periods);
                    if minutes > widest.minutes {
                        widest = Gap { minutes, loops };
                    }
                }
            }
        }
        (score, (widest.minutes > record).then_some(widest))
    }

    /// The map that meets latest among those that start on the way to `gap`'s loops, and when.
    pub fn best_starts(&self, gap: Gap) -> Option<(u64, Map)> {
        /// Starts tried for each walker, which bounds the work on larger maps.
        const MOST_STARTS: usize = 64;
        let size = self.obstacles.size();
        let orbits = Pair::from_fn(|walker| {
            let leads_there = |&cell: &Cell| {
                let walk = self.walk[self.number(State::start(cell))];
                !self.obstacles.contains(cell)
                    && self.loop_of_walk.get(usize::from(walk)) == Some(&gap.loops[walker])
            };
            let starts = size.area().cells().filter(leads_there).take(MOST_STARTS);
            starts.map(|cell| (cell, Orbit::new(&self.obstacles, cell))).collect::<Vec<_>>()
        });
        let pairs = orbits
            .farmer
            .iter()
            .flat_map(|farmer| orbits.cows.iter().map(move |cows| (farmer, cows)));
        let meetings = pairs.filter_map(|((his, farmer), (theirs, cows))| {
            Some((
                first_meeting(Pair { farmer, cows }, size)?,
                Pair { farmer: *his, cows: *theirs },
            ))
        });
        let (minute, starts) = meetings.max_by_key(|&(minute, _)| minute)?;
        Some((minute, Map::new(self.obstacles.clone(), starts).ok()?))
    }

    fn number(&self, state: State) -> usize {
        self.obstacles.size().index(state.cell) * 4 + state.heading as usize
    }

    fn link(&mut self, state: State) {
        let from = self.number(state);
        self.next[from] = self.number(state.next(&self.obstacles)) as u16;
    }

    fn find_loops(&mut self) {
        self.walk.fill(0);
        self.loops.clear();
        self.loop_of_walk.clear();
        self.loop_of_walk.push(usize::MAX);
        for (index, cell) in self.obstacles.size().area().cells().enumerate() {
            let mut state = index * 4;
            if self.walk[state] != 0 || self.obstacles.contains(cell) {
                continue;
            }
            let walk = self.loop_of_walk.len() as u16;
            while self.walk[state] == 0 {
                self.walk[state] = walk;
                state = self.next[state].into();
            }
            if self.walk[state] == walk {
                self.loop_of_walk.push(self.loops.len());
                self.loops.push((state as u16, lap(&self.next, state as u16).count() as u64));
            } else {
                self.loop_of_walk.push(self.loop_of_walk[usize::from(self.walk[state])]);
            }
        }
    }

    fn find_crossings(&mut self, loops: Pair<usize>) {
        self.place.fill(0);
        lap(&self.next, self.loops[loops.cows].0)
            .zip(1..)
            .for_each(|(state, place)| self.place[state] = place);
        self.crossings.clear();
        for (state, farmer) in lap(&self.next, self.loops[loops.farmer].0).zip(0..) {
            let in_cell = self.place[state & !3..][..4].iter().filter(|&&place| place != 0);
            self.crossings
                .extend(in_cell.map(|&place| Pair { farmer, cows: u64::from(place - 1) }));
        }
    }

    /// 1 where the loops could meet in just one way, and gently less for more ways or none.
    /// The gap itself is too rugged to climb: one more step on a loop changes the gcd.
    fn crossing_weight(&self) -> f64 {
        // Two given starts keep their parity, so they can use only the odd crossings or the even.
        let odd = self.crossings.iter().filter(|at| (at.farmer + at.cows) % 2 == 1).count();
        let weight =
            |ways: usize| if ways == 0 { 0.7 } else { (ways as f64).sqrt().sqrt().recip() };
        weight(odd).max(weight(self.crossings.len() - odd))
    }

    fn widest_gap(&mut self, periods: Pair<u64>) -> u64 {
        let congruence = Congruence::new(periods.farmer, periods.cows);
        self.meetings.clear();
        self.meetings.extend(self.crossings.iter().filter_map(|at| {
            let cycle = (at.farmer + periods.cows - at.cows) % congruence.gcd;
            let farmer = Visits { first: at.farmer, every: Some(periods.farmer) };
            let cows = Visits { first: at.cows + cycle, every: Some(periods.cows) };
            Some((cycle, congruence.coincide(farmer, cows)? % congruence.lcm))
        }));
        self.meetings.sort_unstable();
        let widest = |cycle: &[(u64, u64)]| {
            let around = cycle[0].1 + congruence.lcm - cycle[cycle.len() - 1].1;
            cycle.windows(2).map(|pair| pair[1].1 - pair[0].1).fold(around, u64::max)
        };
        self.meetings.chunk_by(|a, b| a.0 == b.0).map(widest).max().unwrap_or(0)
    }
}

/// The states of the loop through `start`, once round.
fn lap(next: &[u16], start: u16) -> impl Iterator<Item = usize> {
    let after = move |&state: &u16| Some(next[usize::from(state)]).filter(|&next| next != start);
    std::iter::successors(Some(start), after).map(usize::from)
}
