//! Reference implementation: simulates the puzzle statement minute by minute, and shares no code
//! with the engine.

use std::collections::{HashMap, HashSet};

/// A walker's row, column and heading. The heading is the number of right turns from north.
pub type WalkerState = (usize, usize, usize);

pub struct BruteForce {
    /// The states of the farmer and the cows at each minute, from 0 to the end minute inclusive.
    pub states_by_minute: Vec<[WalkerState; 2]>,
    /// The sizes of the visited sets at each minute, in the order pair, farmer, cows.
    pub visited_counts: Vec<[usize; 3]>,
    pub meeting_minute: Option<usize>,
    /// Each walker's lead-in length in minutes, and the states of its loop.
    pub loops: [(usize, Vec<WalkerState>); 2],
}

/// Parses the map `text` into the walkers' initial states and the state transition function.
fn parse_map(text: &str) -> ([WalkerState; 2], impl Fn(WalkerState) -> WalkerState) {
    let grid: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let initial_states = b"FC".map(|letter| {
        let mut rows = grid.iter().enumerate();
        rows.find_map(|(row, cells)| Some((row, cells.iter().position(|&cell| cell == letter)?, 0)))
            .unwrap()
    });
    let get_next_state = move |(row, col, heading): WalkerState| {
        let (next_row, next_col) = [
            (row.wrapping_sub(1), col),
            (row, col + 1),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
        ][heading];
        match grid.get(next_row).and_then(|cells| cells.get(next_col)) {
            None | Some(b'*') => (row, col, (heading + 1) % 4),
            Some(_) => (next_row, next_col, heading),
        }
    };
    (initial_states, get_next_state)
}

impl BruteForce {
    /// Each walker's lead-in length in minutes, and the states of its loop.
    pub fn find_loops(text: &str) -> [(usize, Vec<WalkerState>); 2] {
        let (initial_states, get_next_state) = parse_map(text);
        initial_states.map(|mut state| {
            let (mut path, mut minute_by_state) = (Vec::new(), HashMap::new());
            while *minute_by_state.entry(state).or_insert(path.len()) == path.len() {
                path.push(state);
                state = get_next_state(state);
            }
            (minute_by_state[&state], path.split_off(minute_by_state[&state]))
        })
    }

    pub fn new(text: &str) -> Self {
        let ((mut states, get_next_state), loops) = (parse_map(text), Self::find_loops(text));
        let mut brute_force = Self {
            states_by_minute: Vec::new(),
            visited_counts: Vec::new(),
            meeting_minute: None,
            loops,
        };
        let (mut visited_pairs, mut visited_by_farmer, mut visited_by_cows) =
            (HashSet::new(), HashSet::new(), HashSet::new());
        loop {
            let is_new = visited_pairs.insert(states);
            visited_by_farmer.insert(states[0]);
            visited_by_cows.insert(states[1]);
            brute_force.states_by_minute.push(states);
            brute_force.visited_counts.push([
                visited_pairs.len(),
                visited_by_farmer.len(),
                visited_by_cows.len(),
            ]);
            if get_cell(states[0]) == get_cell(states[1]) {
                brute_force.meeting_minute = Some(brute_force.get_end_minute());
            }
            if !is_new || brute_force.meeting_minute.is_some() {
                return brute_force;
            }
            states = states.map(&get_next_state);
        }
    }

    pub fn get_end_minute(&self) -> usize {
        self.states_by_minute.len() - 1
    }

    pub fn get_answer(&self) -> usize {
        self.meeting_minute.unwrap_or(0)
    }

    /// Whether a walker steps, in `minute`, into the cell that the other has just left.
    pub fn has_near_miss_at(&self, minute: usize) -> bool {
        let Some(previous_minute) = minute.checked_sub(1) else { return false };
        let [before, after] =
            [previous_minute, minute].map(|it| self.states_by_minute[it].map(get_cell));
        after[0] != after[1] && (after[0] == before[1] || after[1] == before[0])
    }

    pub fn has_pass_through_at(&self, minute: usize) -> bool {
        let ([farmer_before, cows_before], [farmer_after, cows_after]) =
            (self.states_by_minute[minute.saturating_sub(1)], self.states_by_minute[minute]);
        get_cell(farmer_before) == get_cell(cows_after)
            && get_cell(cows_before) == get_cell(farmer_after)
    }
}

pub fn get_cell((row, col, _): WalkerState) -> (usize, usize) {
    (row, col)
}
